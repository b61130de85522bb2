// What all the calls of a function agree on holds for its parameters: a constant, or a range. So it
// is with all the stores to a global, and all the returns of a function. Nothing is assumed and
// later withdrawn, so what each round finds is true, and the next may sharpen it.
#include "ld65x/compile/ssa/ranges.h"
#include "ld65x/compile/whole/improve.h"

// All that has been passed for one parameter.
typedef struct {
    Range range;
    IrValue constant; // IR_DELETED while nothing has been
    bool varies;
} Passed;

typedef struct {
    Passed *parameters;
    bool is_misused;
} Callee;

typedef struct {
    Range range;
    bool is_unknown, has_moved_bytes;
} Stored;

typedef struct {
    Program *program;
    Callee *callees; // by FunctionId
    Stored *stored;  // by GlobalId
} Propagator;

static bool is_same_constant(const IrValue *a, const IrValue *b) {
    return a->op == b->op && (a->op == IR_CONSTANT ? a->number == b->number
                                                   : operands_are_equal(a->address, b->address));
}

static void note_argument(Passed *passed, const IrValue *argument, Range range) {
    passed->range = range_union(passed->range, range);
    if (argument->op != IR_CONSTANT && argument->op != IR_ADDRESS)
        passed->varies = true;
    else if (passed->constant.op)
        passed->varies |= !is_same_constant(&passed->constant, argument);
    else
        passed->constant = *argument;
}

static void note_call(const Propagator *propagator, const IrFunction *caller, const Ranges *ranges,
                      const IrValue *call, FunctionId id) {
    const IrFunction *function = function_at(propagator->program->compilation, id)->ir;
    Callee *callee = &propagator->callees[id];
    callee->is_misused |= !call_suits(caller, call, function);
    for (uint32_t i = 0; i < function->parameters.count && !callee->is_misused; i++) {
        const IrValue *argument = ir_value(caller, call->operands[i + 1]);
        if (function != caller || argument->op != IR_PARAMETER || argument->index != i)
            note_argument(&callee->parameters[i], argument,
                          range_in(ranges, call->operands[i + 1], call->block));
    }
}

static void note_write(const Propagator *propagator, const IrFunction *function,
                       const Ranges *ranges, const Aliases *aliases, const IrValue *write,
                       GlobalId id) {
    const Global *global = &propagator->program->compilation->globals.at[id];
    const IrValue *address = ir_value(function, write->operands[0]);
    Stored *stored = &propagator->stored[id];
    const IrValue *value = ir_value(function, write->operands[1]);
    bool is_whole = write->op == IR_STORE && address->op == IR_ADDRESS &&
                    !address->address.addend && value->width == global->size;
    stored->is_unknown |= write->op == IR_MOVE || write->flags & IR_VOLATILE ||
                          !(is_whole || value->width == 1) ||
                          (stored->range.width && stored->range.width != value->width);
    // A byte that only moves within an array brings nothing new.
    Provenance from = value->op == IR_LOAD && value->width == 1
                          ? origin_of(aliases, value->operands[0])
                          : (Provenance){0};
    if (from.kind == ORIGIN_GLOBAL && from.object == id)
        stored->has_moved_bytes = true;
    else if (!stored->is_unknown)
        stored->range =
            range_union(stored->range, range_in(ranges, write->operands[1], write->block));
}

// Either its calls within its cycle, or all else.
static void survey(const Propagator *propagator, FunctionId id, bool is_for_cycle) {
    const Compilation *compilation = propagator->program->compilation;
    const Function *caller = function_at(compilation, id);
    const IrFunction *function = caller->ir;
    Arena *scratch = arena_create_within(propagator->program->arena);
    IrGraph graph = ir_graph(scratch, function);
    const Ranges *ranges = find_ranges(scratch, compilation, function, &graph);
    const Aliases *aliases = find_aliases(scratch, compilation, function);
    FOR_CODE (user, function) {
        const IrValue *value = ir_value(function, *user);
        if (value->op == IR_CALL) {
            FunctionId callee = direct_callee(compilation, function, value);
            bool is_inner =
                caller->cycle && function_at(compilation, callee)->cycle == caller->cycle;
            if (callee && is_inner == is_for_cycle)
                note_call(propagator, function, ranges, value, callee);
        } else if (ir_is(value, IR_WRITES_MEMORY) && !is_for_cycle) {
            Provenance to = origin_of(aliases, value->operands[0]);
            if (to.kind == ORIGIN_GLOBAL)
                note_write(propagator, function, ranges, aliases, value, to.object);
        }
    }
    arena_destroy(scratch);
}

// True if it is news.
static bool sharpen(Range *known, Range found) {
    if (range_is_empty(found) || range_includes(found, *known))
        return false;
    Range both = range_intersection(*known, found);
    *known = range_is_empty(both) ? found : both;
    return true;
}

static void apply(const Propagator *propagator, FunctionId id) {
    Compilation *compilation = propagator->program->compilation;
    Function *callee = function_at(compilation, id);
    IrFunction *function = callee->ir;
    if (has_unseen_callers(callee) || is_entered_otherwise(compilation, id) ||
        propagator->callees[id].is_misused || !may_be_optimised(function) ||
        !function->parameters.count)
        return;
    const Passed *passed = propagator->callees[id].parameters;
    Range *ranges = ARENA_ARRAY(compilation->arena, Range, function->parameters.count);
    bool is_news = false;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        ranges[i] = callee->parameter_ranges ? callee->parameter_ranges[i]
                                             : full_range(function->parameters.at[i].width);
        is_news |= sharpen(&ranges[i], passed[i].range);
        if (passed[i].constant.op && !passed[i].varies) {
            ValueId parameter = ir_parameter(function, i);
            ir_replace(function, parameter, ir_intern(function, passed[i].constant));
            is_news = true;
        }
    }
    callee->parameter_ranges = ranges;
    if (is_news) {
        ir_tidy(function);
        mark_stale(propagator->program, id);
    }
}

// Of all of it, or with a width of 1 of each byte.
static Range initial_range(const Compilation *compilation, GlobalId id, unsigned width) {
    const Global *global = &compilation->globals.at[id];
    if (unit_only_reserves(&compilation->link->program.units.at[global->unit]))
        return exact_range(width, 0);
    Range range = {0}, full = full_range(width);
    for (uint32_t at = 0; at < global->size && !range_includes(range, full); at += width)
        range = range_union(range, entry_range(compilation, id, at, width));
    return range;
}

// True if it is news.
static bool set_range_of_global(Compilation *compilation, GlobalId id, Stored stored) {
    Global *global = &compilation->globals.at[id];
    unsigned width = stored.range.width;
    if (stored.is_unknown || global->escapes || global->is_shared || global->is_constant ||
        !global->size || !width || (stored.has_moved_bytes && width > 1))
        return false;
    Range range =
        global->range && global->range->width == width ? *global->range : full_range(width);
    if (range_includes(stored.range, range) ||
        !sharpen(&range, range_union(stored.range, initial_range(compilation, id, width))))
        return false;
    Range *kept = ARENA_NEW(compilation->arena, Range);
    *kept = range;
    global->range = kept;
    return true;
}

static void conclude_globals(const Propagator *propagator) {
    Compilation *compilation = propagator->program->compilation;
    bool *is_news = ARENA_ARRAY(propagator->program->arena, bool, compilation->globals.count);
    for (GlobalId id = 1; id < compilation->globals.count; id++)
        is_news[id] = set_range_of_global(compilation, id, propagator->stored[id]);
    mark_users_stale(propagator->program, is_news);
}

void propagate_arguments(Program *program) {
    Compilation *compilation = program->compilation;
    Propagator propagator = {program,
                             ARENA_ARRAY(program->arena, Callee, compilation->functions.count),
                             ARENA_ARRAY(program->arena, Stored, compilation->globals.count)};
    FOR_FUNCTIONS (id, compilation)
        propagator.callees[id].parameters = ARENA_ARRAY(
            program->arena, Passed, function_at(compilation, id)->ir->parameters.count + 1);
    FOR_FUNCTIONS (id, compilation)
        if (function_at(compilation, id)->cycle)
            survey(&propagator, id, true);
    for (uint32_t i = compilation->order.count; i-- > 0;) {
        apply(&propagator, compilation->order.at[i]);
        refresh(program, compilation->order.at[i]);
        survey(&propagator, compilation->order.at[i], false);
    }
    conclude_globals(&propagator);
}

// True if it is news.
static bool find_result_range(const Program *program, FunctionId id) {
    Compilation *compilation = program->compilation;
    Function *callee = function_at(compilation, id);
    const IrFunction *function = callee->ir;
    Arena *scratch = arena_create_within(program->arena);
    IrGraph graph = ir_graph(scratch, function);
    const Ranges *ranges = find_ranges(scratch, compilation, function, &graph);
    Range found = {0};
    FOR_EACH (block, &graph.order) {
        const IrValue *last = ir_value(function, ir_terminator(function, *block));
        if (last->op == IR_RETURN)
            found = range_union(found, range_in(ranges, last->operands[0], *block));
    }
    arena_destroy(scratch);
    Range range = callee->result_range ? *callee->result_range : full_range(function->result_width);
    if (!sharpen(&range, found))
        return false;
    Range *kept = ARENA_NEW(compilation->arena, Range);
    *kept = range;
    callee->result_range = kept;
    return true;
}

void propagate_results(Program *program) {
    Compilation *compilation = program->compilation;
    const Sites *sites = find_call_sites(program->arena, compilation);
    FOR_EACH (id, &compilation->order) {
        const IrFunction *function = function_at(compilation, *id)->ir;
        if (function && function->result_width && may_be_optimised(function) &&
            find_result_range(program, *id))
            FOR_EACH (site, &sites[*id])
                mark_stale(program, site->function);
    }
}
