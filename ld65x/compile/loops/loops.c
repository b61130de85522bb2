// The order of the passes over loops.
#include "ld65x/compile/loops/loops.h"

#include "ld65x/compile/loops/passes.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/whole/improve.h"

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
        number_values(nest.function);
        remove_dead_code(nest.function);
    }
    clean_flow(nest.function);
    ir_compact(nest.function);
    return nest.changed;
}

void optimise_loops(Compilation *compilation, FunctionId id) {
    IrFunction *function = function_at(compilation, id)->ir;
    if (!may_be_optimised(function) || !has_loops(function))
        return;
    if (run(compilation, id, promote_globals))
        optimise_function(compilation, id);
    bool changed = run(compilation, id, move_tests_last);
    changed |= run(compilation, id, hoist_invariants);
    if (changed)
        optimise_function(compilation, id);
    refresh_frequencies(function);
}
