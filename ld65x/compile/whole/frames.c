// Decides how each cycle of calls keeps its frames; see frames.h.
#include "ld65x/compile/whole/frames.h"

#include "ld65x/compile/ssa/ssa.h"

#include <sys/param.h>

enum {
    MOST_WAYS = UINT8_MAX,
    MOST_MERGED_IN_BANK = 1000, // values
};

// The cycles that calls by name make by themselves.
static Components find_named_cycles(Arena *arena, const Compilation *compilation,
                                    const Sites *calls) {
    Memberships edges = {0};
    FOR_FUNCTIONS (callee, compilation)
        FOR_EACH (site, &calls[callee])
            if (function_at(compilation, callee)->cycle &&
                !is_entered_otherwise(compilation, callee))
                VECTOR_PUSH(arena, &edges, (Membership){site->function, callee});
    Groups callees = groups_build(arena, &edges, compilation->functions.count);
    return find_components(arena, &callees, compilation->functions.count, 0);
}

static bool can_be_merged(const Compilation *compilation, const Components *cycles, uint32_t cycle,
                          const Sites *calls) {
    Members members = group_members(&cycles->members, cycle);
    uint32_t size = 0;
    FOR_EACH (id, &members) {
        const IrFunction *function = function_at(compilation, *id)->ir;
        uint32_t inner_calls = 0;
        FOR_EACH (site, &calls[*id]) {
            const IrFunction *caller = function_at(compilation, site->function)->ir;
            if (cycles->of[site->function] != cycle)
                continue;
            inner_calls++;
            if (!call_suits(caller, ir_value(caller, site->value), function))
                return false;
        }
        if (!inner_calls || inner_calls > MOST_WAYS || function->flags & FUNCTION_CALLS_SETJMP ||
            is_entered_otherwise(compilation, *id))
            return false;
        if (*id != members.at[0] && !(may_share_code(compilation, *id, members.at[0]) &&
                                      may_share_code(compilation, members.at[0], *id)))
            return false;
        size += function->values.count;
    }
    return members.count <= MOST_WAYS &&
           (members.count == 1 || size <= MOST_MERGED_IN_BANK || !has_banks(compilation));
}

// Assembly may save the pointer, as setjmp does, and malloc must keep clear of it.
static bool looks_at_stack(const Recursion *recursion, uint32_t node) {
    Compilation *compilation = recursion->compilation;
    if (node >= compilation->functions.count)
        return !compilation->targets.at[node - compilation->functions.count].is_complete;
    const Function *function = function_at(compilation, node);
    if (!function->ir)
        return false;
    SymbolId pointer = stack_pointer(compilation);
    FOR_EACH (value, &function->ir->values)
        if (value->op == IR_ADDRESS && value->address.symbol == pointer)
            return true;
    return false;
}

typedef struct {
    bool uses_stack;
    uint32_t height;
} Below; // a component of the call graph, with all that it leads to

static void survey_component(Recursion *recursion, uint32_t component, Below *below) {
    const CallGraph *graph = &recursion->graph;
    uint32_t function_count = recursion->compilation->functions.count;
    Below *own = &below[component];
    bool is_cycle = false, reenters_by_call = false;
    FOR_GROUP (node, &graph->components.members, component) {
        own->uses_stack |= looks_at_stack(recursion, *node);
        FOR_GROUP (callee, &graph->callees, *node) {
            uint32_t other = graph->components.of[*callee];
            if (other != component) {
                own->uses_stack |= below[other].uses_stack;
                own->height = MAX(own->height, below[other].height + (*callee < function_count));
                continue;
            }
            is_cycle = true;
            if (*node < function_count &&
                (*callee >= function_count || !is_merged_call(recursion, *node, *callee)))
                reenters_by_call = recursion->frames[*node].reenters_by_call = true;
        }
    }
    FOR_GROUP (node, &graph->components.members, component)
        if (*node < function_count) {
            recursion->frames[*node].is_public =
                own->uses_stack || reenters_by_call || recursion->is_in_handler;
            recursion->frames[*node].height = own->height;
        }
    own->uses_stack |= is_cycle;
}

// Nothing here may move a load or share a value across a call.
static void finish(IrFunction *function) {
    ir_tidy(function);
    if (function->level != LEVEL_NONE && !(function->flags & FUNCTION_CALLS_SETJMP)) {
        promote_slots(function);
        remove_dead_code(function);
        clean_flow(function);
    }
    ir_compact(function);
}

static void add_to_cycles(Recursion *recursion) {
    Compilation *compilation = recursion->compilation;
    Arena *arena = recursion->arena;
    const Sites *calls = find_call_sites(arena, compilation);
    Components named = find_named_cycles(arena, compilation, calls);
    Indexes merged = {0};
    for (uint32_t cycle = 0; cycle < named.count; cycle++) {
        if (!can_be_merged(compilation, &named, cycle, calls))
            continue;
        VECTOR_PUSH(arena, &merged, cycle);
        FOR_GROUP (id, &named.members, cycle)
            recursion->frames[*id].group = merged.count;
    }
    Below *below = ARENA_ARRAY(arena, Below, recursion->graph.components.count);
    for (uint32_t component = 0; component < recursion->graph.components.count; component++)
        survey_component(recursion, component, below);
    FOR_FUNCTIONS (id, compilation) {
        const Function *function = function_at(compilation, id);
        if (!function->cycle)
            continue;
        fill_frame(recursion, id);
        open_frame(recursion, id);
        if (!recursion->frames[id].group)
            finish(function->ir);
    }
    FOR_EACH (cycle, &merged)
        finish(merge_group(recursion, group_members(&named.members, *cycle), calls));
}

void add_frames(Compilation *compilation) {
    Recursion recursion = {.compilation = compilation};
    bool has_cycle = false;
    FOR_FUNCTIONS (id, compilation) {
        const Function *function = function_at(compilation, id);
        has_cycle |= function->cycle != 0;
        recursion.is_in_handler |= function->cycle && function->is_in_handler;
    }
    if (!has_cycle)
        return;
    recursion.arena = arena_create_within(compilation->arena);
    make_recursion_direct(recursion.arena, compilation);
    recursion.graph = order_functions(recursion.arena, compilation);
    recursion.frames = ARENA_ARRAY(recursion.arena, Frame, compilation->functions.count);
    add_to_cycles(&recursion);
    order_functions(recursion.arena, compilation);
    arena_destroy(recursion.arena);
}
