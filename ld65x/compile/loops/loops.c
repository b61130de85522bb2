// The order of the passes over loops.
#include "ld65x/compile/loops/loops.h"

#include "ld65x/compile/loops/passes.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/whole/improve.h"

enum {
    MOST_LEVELS_DISSOLVED = 3
};

static bool has_loops(const IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    bool found = ir_graph(scratch, function).loops.count > 1;
    arena_destroy(scratch);
    return found;
}

static bool run(Compilation *compilation, FunctionId id, void (*pass)(Nest *)) {
    Nest nest;
    open_nest(&nest, compilation, id, pass == promote_globals);
    pass(&nest);
    close_nest(&nest);
    if (nest.changed) {
        simplify(compilation, nest.function);
        number_values(nest.function);
    }
    remove_dead_code(nest.function);
    clean_flow(nest.function);
    ir_compact(nest.function);
    return nest.changed;
}

typedef bool Transformation(Induction *);

// Gives each innermost loop to the first of the list that takes it.
static void transform_innermost(Nest *nest, Transformation *const *list) {
    Induction induction = start_induction(nest);
    FOR_EACH (loop, &nest->loops) {
        if (loop->height)
            continue;
        study_loop(&induction, loop);
        Transformation *const *next = list;
        while (*next && !(*next)(&induction))
            next++;
        nest->changed |= *next != NULL;
    }
}

static void dissolve_loops(Nest *nest) {
    transform_innermost(nest, (Transformation *const[]){replace_by_block_operation, unroll_fully,
                                                        merge_counters, unswitch, NULL});
}

static void thin_out_tests(Nest *nest) {
    transform_innermost(nest, (Transformation *const[]){unroll_partly, reverse_loop, NULL});
}

static float guess_cycles(const Compilation *compilation) {
    float cycles = 1;
    FOR_EACH (function, &compilation->functions)
        if (function->ir)
            cycles += function->frequency *
                      cost_of_body(compilation->arena, function->ir, NULL, NULL).cycles;
    return cycles;
}

void optimise_loops(Compilation *compilation, FunctionId id) {
    IrFunction *function = function_at(compilation, id)->ir;
    if (!may_be_optimised(function) || !has_loops(function))
        return;
    if (compilation->guessed_cycles <= 0)
        compilation->guessed_cycles = guess_cycles(compilation);
    if (run(compilation, id, promote_globals))
        optimise_function(compilation, id);
    bool changed = run(compilation, id, move_tests_last);
    changed |= run(compilation, id, hoist_invariants);
    for (unsigned i = 0; i < MOST_LEVELS_DISSOLVED && run(compilation, id, dissolve_loops); i++) {
        optimise_function(compilation, id);
        changed = run(compilation, id, hoist_invariants);
    }
    changed |= run(compilation, id, reduce_strength);
    if (changed)
        optimise_function(compilation, id);
    // This comes last, so that the copies of a round go on sharing their pointers.
    run(compilation, id, thin_out_tests);
    refresh_frequencies(function);
}

void separate_addresses(Compilation *compilation, FunctionId id) {
    IrFunction *function = function_at(compilation, id)->ir;
    if (!may_be_optimised(function) || !has_loops(function))
        return;
    Nest nest;
    open_nest(&nest, compilation, id, false);
    recompute_addresses_at_exits(&nest);
    close_nest(&nest);
    merge_equal_inputs(function);
    remove_dead_code(function);
    clean_flow(function);
    ir_compact(function);
}
