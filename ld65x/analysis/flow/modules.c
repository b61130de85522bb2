// A call to a module that is linked apart may call back into our own exports, and the graph needs
// edges for that.
//
// It surely may if the callee's library file says that it depends on them. But a library file may
// be written by hand, or be that of another module which this one stands in for. So other exports
// count as callbacks too, wherever that costs only sharing and cannot make the program an error.
// The rest get no edge, and nor does an indirect call, which may lead into another module too,
// or code whose address a module may have been given. Those calls are marked NODE_COMES_BACK, and
// what is live across them shares with nothing.
#include "ld65x/analysis/flow/targets.h"
#include "ld65x/program/linkage.h"

typedef struct {
    Graph *graph;
    const Linkage *linkage;
    bool *calls_out;    // by way: an export that leads to a slot
    bool *under_export; // by node
    bool *in_interrupt; // by node, as far as can be told yet
    bool lends_code;    // some that is not a handler's has its address taken
} Survey;

static bool is_offered(const Graph *graph, const Way *way) {
    const Link *link = graph->link;
    return !way->slot && link->units[link->linkage->linked.at[way->module].table].kept &&
           !parameter_in_own_memory(graph->program, &graph->program->procs.at[way->export.proc]);
}

bool node_is_in_slot(const Graph *graph, NodeId node) {
    const Link *link = graph->link;
    return link->linkage &&
           link->linkage->ways.at[link->units[node_block(graph, node)->unit].last_way].slot;
}

static void survey_exports(Survey *survey) {
    Graph *graph = survey->graph;
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes found = {0};
    for (uint32_t i = 1; i < survey->linkage->ways.count; i++) {
        const Way *way = &survey->linkage->ways.at[i];
        if (!is_offered(graph, way))
            continue;
        found.count = 0;
        flood(graph, node_of_label(graph, way->label), FOLLOW_CALLS, seen, &found);
        FOR_EACH (node, &found) {
            seen[*node] = false;
            survey->under_export[*node] = true;
            survey->calls_out[i] |=
                node_is_in_slot(graph, *node) || node_has(graph, *node, NODE_INDIRECT);
        }
    }
}

static bool may_be_lent(const Graph *graph, NodeId node) {
    const Proc *proc = specs_at(graph, node);
    return node_has(graph, node, NODE_ADDRESS_TAKEN) && !(proc && proc->flags & PROC_INTERRUPT) &&
           !node_is_support(graph, node);
}

static void survey_interrupts(Survey *survey) {
    const Graph *graph = survey->graph;
    Indexes found = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        const Proc *proc = specs_at(graph, node);
        bool is_taken = node_has(graph, node, NODE_ADDRESS_TAKEN);
        bool is_handler = proc && proc->flags & PROC_INTERRUPT;
        if (is_taken || is_handler)
            flood(graph, node, FOLLOW_CALLS, survey->in_interrupt, &found);
        survey->lends_code |= may_be_lent(graph, node);
    }
}

static Indexes list_callbacks(const Survey *survey, const Way *slot, NodeId entry,
                              uint32_t *left_out) {
    Graph *graph = survey->graph;
    const Linkage *linkage = survey->linkage;
    const bool *depends = modules_reached_by(graph->link, graph->arena, slot);
    Indexes callbacks = {0};
    for (uint32_t i = 1; i < linkage->ways.count; i++) {
        const Way *way = &linkage->ways.at[i];
        bool is_harmless =
            !survey->in_interrupt[entry] && !(survey->under_export[entry] && survey->calls_out[i]);
        if (!is_offered(graph, way))
            continue;
        if (depends[way->module] || is_harmless)
            VECTOR_PUSH(graph->arena, &callbacks, node_of_label(graph, way->label));
        else
            ++*left_out;
    }
    if (linkage->unbound && (linkage->linked.at[slot->module].mode != CALL_FIXED ||
                             (linkage->has_full_loader && graph->link->units[linkage->lists].kept)))
        VECTOR_PUSH(graph->arena, &callbacks, node_of_label(graph, linkage->unbound));
    if (linkage->demand && !survey->in_interrupt[entry])
        VECTOR_PUSH(graph->arena, &callbacks, node_of_label(graph, linkage->demand));
    return callbacks;
}

// The slot's own specs say what its callers keep.
static void connect_slot(const Survey *survey, const Way *slot) {
    Graph *graph = survey->graph;
    NodeId entry = node_of_label(graph, slot->label), jump = entry + 1;
    uint32_t left_out = 0;
    Indexes callbacks = list_callbacks(survey, slot, entry, &left_out);
    // Keeping its temporaries apart would not save the one export that makes the call from itself.
    // Only the main program fetches a module, so a slot that a handler may use has no edge for
    // that.
    if (left_out > survey->under_export[entry] || survey->lends_code ||
        (survey->linkage->demand && survey->in_interrupt[entry]))
        graph->nodes.at[jump].flags |= NODE_COMES_BACK;
    NodeId callee = add_foreign_node(graph, jump);
    graph->nodes.at[callee].declared = node_block(graph, entry)->proc;
    NodeId loop = add_callback_loop(graph, jump, callee, &callbacks);
    graph->nodes.at[loop + 1].flags |= NODE_FORGETS;
    graph->nodes.at[loop + 2].flags |= NODE_FORGETS;
    graph->edges.at[graph->nodes.at[jump].first_edge].to = loop;
}

void connect_modules(Graph *graph) {
    const Linkage *linkage = graph->link->linkage;
    Survey survey = {graph,
                     linkage,
                     ARENA_ARRAY(graph->arena, bool, linkage->ways.count),
                     ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                     ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                     false};
    survey_exports(&survey);
    survey_interrupts(&survey);
    bool offers_any = false;
    for (const Way *way = linkage->ways.at + 1; way <= &VECTOR_LAST(&linkage->ways); way++) {
        offers_any |= is_offered(graph, way);
        if (!way->slot)
            graph->nodes.at[node_of_label(graph, way->label)].flags |= NODE_EXPORTED;
        else if (graph->link->units[way->slot].kept)
            connect_slot(&survey, way);
    }
    FOR_EACH (module, &graph->link->linkage->linked) {
        uint32_t jumps = graph->program->units.at[module->table].items.count;
        for (uint32_t i = 0; i < jumps && graph->link->units[module->table].kept; i++)
            graph->nodes.at[block_of(&graph->blocks, module->table, i)].flags |= NODE_TO_EXPORT;
    }
    FOR_EACH (node, &graph->nodes)
        if (offers_any && node->flags & NODE_INDIRECT)
            node->flags |= NODE_COMES_BACK;
}

// C sees to its own functions.
static void mark_lent_routines(Graph *graph) {
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes found = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (may_be_lent(graph, node))
            flood(graph, node, FOLLOW_CALLS, seen, &found);
    FOR_EACH (node, &found)
        if (!node_is_virtual(graph, *node) && !node_is_support(graph, *node) &&
            !(node_unit(graph, *node)->flags & UNIT_FROM_C))
            routine_of(graph, *node)->is_lent = true;
}

void mark_module_routines(Graph *graph) {
    mark_lent_routines(graph);
    const Linkage *linkage = graph->link->linkage;
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes found = {0};
    for (const Way *way = linkage->ways.at + 1; way <= &VECTOR_LAST(&linkage->ways); way++)
        if (is_offered(graph, way) &&
            graph->program->procs.at[way->export.proc].flags & PROC_RECURSIVE)
            flood(graph, node_of_label(graph, way->label), FOLLOW_CALLS, seen, &found);
    FOR_EACH (node, &found)
        routine_of(graph, *node)->is_shared = true;
    Indexes routines = {0};
    FOR_EACH (node, &graph->nodes)
        if (node->flags & NODE_COMES_BACK)
            VECTOR_PUSH(graph->arena, &routines, node->routine);
    const bool *comes_back = find_transitive_callers(graph, &routines, false);
    for (RoutineId id = 1; id < graph->routines.count; id++)
        graph->routines.at[id].comes_back = comes_back[id];
}
