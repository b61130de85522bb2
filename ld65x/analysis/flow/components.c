// Most facts about a routine need those of its callees first, and recursion makes cycles. So this
// groups the routines into the strongly connected components of the call graph, and numbers those
// callees first.
#include "common/components.h"
#include "ld65x/analysis/flow/graph.h"

static void number_components(Graph *graph) {
    Memberships calls = {0};
    for (RoutineId id = 1; id < graph->routines.count; id++)
        FOR_GROUP (node, &graph->routine_calls, id) {
            RoutineId callee = graph->nodes.at[nested_callee(graph, *node)].routine;
            if (callee)
                VECTOR_PUSH(graph->arena, &calls, (Membership){id, callee});
        }
    Groups callees = groups_build(graph->arena, &calls, graph->routines.count);
    Components found =
        find_components(graph->arena, &callees, graph->routines.count,
                        graph->nodes.at[graph->contexts.at[MAIN_CONTEXT].root].routine);
    for (RoutineId id = 1; id < graph->routines.count; id++)
        graph->routines.at[id].component = found.of[id];
    graph->component_count = found.count;
    graph->component_routines = found.members;
}

static void link_components(Graph *graph) {
    Memberships calls = {0};
    FOR_EACH (node, &graph->calls) {
        NodeId callee = nested_callee(graph, *node);
        Membership call = {routine_of(graph, *node)->component,
                           routine_of(graph, callee)->component};
        if (callee && call.group != call.member)
            VECTOR_PUSH(graph->arena, &calls, call);
    }
    graph->component_callees = groups_build(graph->arena, &calls, graph->component_count);
}

void order_components(Graph *graph) {
    number_components(graph);
    link_components(graph);
    uint32_t *lowest = ARENA_ARRAY(graph->arena, uint32_t, graph->component_count);
    for (uint32_t component = 0; component < graph->component_count; component++) {
        lowest[component] = component;
        FOR_GROUP (callee, &graph->component_callees, component)
            if (lowest[*callee] < lowest[component])
                lowest[component] = lowest[*callee];
    }
    graph->lowest_reached = lowest;
}

bool may_reach(const Graph *graph, uint32_t component, Members sorted) {
    uint32_t first = first_not_below(sorted, graph->lowest_reached[component]);
    return first < sorted.count && sorted.at[first] <= component;
}
