// What happens before modload.init. Until then a dynamic call is not yet a jsr, a slot in BSS is
// not yet a jmp, and the loader's own state is whatever RAM held.
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/modules/modules.h"

#include <string.h>

Start follow_start(const Link *link) {
    const Graph *graph = analyzed_graph(link);
    const Symbol *label = kept_loader_call(link, "modload.init");
    Start start = {NO_NODE, ARENA_ARRAY(link->arena, bool, graph->nodes.count),
                   ARENA_ARRAY(link->arena, bool, graph->nodes.count)};
    if (!label)
        return start;
    NodeId init = start.init = node_of_label(graph, (SymbolId)(label - link->program.symbols.at));
    Indexes pending = {0}, found = {0};
    VECTOR_PUSH(link->arena, &pending, graph->nodes.at[init].routine);
    const bool *initializes = find_transitive_callers(graph, &pending, true);
    if (!initializes[graph->nodes.at[graph->entry].routine])
        return start; // it is called in a way that we cannot follow
    add_if_unseen(link->arena, graph->entry, start.before, &pending);
    while (pending.count) {
        NodeId node = pending.at[--pending.count], callee = graph->nodes.at[node].callee;
        if (callee != init)
            add_if_unseen(link->arena, callee, start.before, &pending);
        FOR_SUCCESSORS (next, graph, node) {
            if (initializes[graph->nodes.at[callee].routine])
                flood(graph, next, FOLLOW_CALLS, start.after, &found);
            else
                add_if_unseen(link->arena, next, start.before, &pending);
        }
    }
    return start;
}

static bool needs_init(const Link *link, const Graph *graph, NodeId callee) {
    const Linkage *linkage = link->linkage;
    UnitId unit = node_block(graph, callee)->unit;
    const Way *way = &linkage->ways.at[link->units[unit].last_way];
    if (way->slot)
        return linkage->linked.at[way->module].mode != CALL_FIXED &&
               strcmp(link->program.units.at[unit].segment, "BSS") == 0;
    for (size_t i = 1; i < LOADER_CALL_COUNT; i++) { // the first is modload.init
        const Symbol *label = kept_loader_call(link, LOADER_CALLS[i].name);
        if (label && label->unit == unit)
            return true;
    }
    return false;
}

// A call that can come both before and after may well be guarded by a flag. One that does not lead
// on to modload.init may count on an earlier run of the program.
void check_start(const Link *link, Start start) {
    const Graph *graph = analyzed_graph(link);
    bool *follows = ARENA_ARRAY(link->arena, bool, graph->nodes.count);
    Indexes found = {0};
    FOR_EACH (call, &graph->calls) {
        if (!start.before[*call] || start.after[*call] || node_is_virtual(graph, *call) ||
            node_is_support(graph, *call) ||
            !needs_init(link, graph, graph->nodes.at[*call].callee))
            continue;
        flood(graph, *call, FOLLOW_CALLS, follows, &found);
        if (!follows[start.init])
            continue;
        report_error(link->diagnostics, node_location(graph, *call),
                     "this call comes before modload.init, which has to prepare for it");
        return;
    }
}
