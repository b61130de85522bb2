// Optimising across functions. Each step opens the way for the others, so they run in a few rounds.
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/whole/improve.h"

// A large program must still fit.
static const float LEAST_GROWTH = 600, GROWTH_SHARE = 0.08F;

enum {
    MOST_ROUNDS = 4
};

void mark_stale(Program *program, FunctionId id) {
    while (program->is_stale.count <= id)
        VECTOR_PUSH(program->compilation->arena, &program->is_stale, false);
    program->is_stale.at[id] = true;
}

void refresh(Program *program, FunctionId id) {
    IrFunction *function = function_at(program->compilation, id)->ir;
    if (!function || id >= program->is_stale.count || !program->is_stale.at[id])
        return;
    program->is_stale.at[id] = false;
    optimise_function(program->compilation, id);
    refresh_frequencies(function);
}

static void refresh_all(Program *program) {
    FOR_FUNCTIONS (id, program->compilation)
        refresh(program, id);
}

// False if another round would gain little.
static bool run_round(Program *program, bool is_last) {
    Compilation *compilation = program->compilation;
    bool has_changed = loop_tail_calls(program);
    has_changed |= cut_dead_ends(program);
    has_changed |= improve_globals(program);
    uint32_t global_count = compilation->globals.count;
    has_changed |= part_members(program);
    has_changed |= make_slots_global(program);
    if (compilation->globals.count > global_count)
        find_calls(compilation); // or every call would seem to leave the new globals alone
    has_changed |= make_calls_direct(program);
    if (has_changed) {
        refresh_all(program);
        find_calls(compilation);
    }
    propagate_arguments(program);
    propagate_results(program);
    trim_signatures(program);
    has_changed = !is_last && inline_calls(program);
    refresh_all(program);
    if (!is_last && !has_changed)
        has_changed = clone_functions(program);
    find_calls(compilation);
    return has_changed;
}

void optimise_whole_program(Compilation *compilation) {
    bool is_wanted = false;
    FOR_FUNCTIONS (id, compilation) {
        const IrFunction *function = function_at(compilation, id)->ir;
        is_wanted |= may_be_optimised(function) || function->flags & FUNCTION_ALWAYS_INLINE;
    }
    if (!is_wanted)
        return;
    Program program = {.compilation = compilation, .growth_left = LEAST_GROWTH};
    find_calls(compilation);
    FOR_FUNCTIONS (id, compilation) {
        mark_stale(&program, id); // now that variables are values, far less escapes
        Cost cost = cost_of_body(compilation->arena, function_at(compilation, id)->ir, NULL, NULL);
        program.growth_left += GROWTH_SHARE * cost.bytes;
    }
    bool goes_on = true;
    for (unsigned round = 1; goes_on; round++) {
        program.arena = arena_create_within(compilation->arena);
        goes_on = run_round(&program, round == MOST_ROUNDS);
        arena_destroy(program.arena);
    }
}
