// The order of the scalar passes. Each makes work for others, so they go round a few times.
#include "ld65x/compile/ssa/ssa.h"

enum {
    MOST_ROUNDS = 4
};

static bool may_optimise(const IrFunction *function) {
    return function->level != LEVEL_NONE && !(function->flags & FUNCTION_CALLS_SETJMP);
}

// The quick passes, which need no analysis of ranges or of memory.
static void clean(const Compilation *compilation, IrFunction *function) {
    simplify(compilation, function);
    number_values(function);
    remove_dead_code(function);
    bool is_narrower = narrow_to_demanded_bits(function);
    if (clean_flow(function) || is_narrower) {
        simplify(compilation, function);
        number_values(function);
        remove_dead_code(function);
        clean_flow(function);
    }
}

static bool optimise_memory(const Compilation *compilation, IrFunction *function) {
    bool changed = promote_slots(function);
    mark_volatile_accesses(compilation, function);
    changed |= forward_loads(compilation, function);
    changed |= convert_pointers_to_offsets(compilation, function);
    return eliminate_dead_stores(compilation, function) || changed;
}

static void shape(const Compilation *compilation, IrFunction *function) {
    if (shape_addresses(compilation, function)) {
        clean(compilation, function);
        if (optimise_memory(compilation, function))
            clean(compilation, function);
    }
    hoist_common_values(function);
    sink_values(function);
    ir_compact(function);
}

void optimise_function(Compilation *compilation, FunctionId id) {
    IrFunction *function = function_at(compilation, id)->ir;
    ir_tidy(function);
    if (!may_optimise(function)) {
        mark_volatile_accesses(compilation, function);
        ir_compact(function);
        return;
    }
    promote_slots(function);
    // A load that nothing uses must be known to be volatile before dead code goes.
    mark_volatile_accesses(compilation, function);
    clean(compilation, function);
    bool (*const STEPS[])(const Compilation *, IrFunction *) = {optimise_memory, narrow_to_ranges,
                                                                thread_branches};
    for (unsigned step = 0, idle = 0;
         step < MOST_ROUNDS * COUNT_OF(STEPS) && idle < COUNT_OF(STEPS); step++) {
        ir_compact(function);
        idle = STEPS[step % COUNT_OF(STEPS)](compilation, function) ? 0 : idle + 1;
        if (!idle)
            clean(compilation, function);
    }
    shape(compilation, function);
}

void finish_addresses(Compilation *compilation) {
    compilation->is_propagated = true;
    FOR_EACH (function, &compilation->functions)
        if (function->ir && may_optimise(function->ir)) {
            ir_tidy(function->ir);
            shape(compilation, function->ir);
        }
}

void clean_function(Compilation *compilation, FunctionId id) {
    IrFunction *function = function_at(compilation, id)->ir;
    ir_tidy(function);
    mark_volatile_accesses(compilation, function);
    if (may_optimise(function)) {
        clean(compilation, function);
        if (narrow_to_ranges(compilation, function))
            clean(compilation, function);
    }
    ir_compact(function);
}
