// A proc with `returns:` says which registers hold its results. To read another that it has changed
// is likely a mistake:
//
//     ldx #0
//     jsr random      ; returns:a, and changes X
//     sta table,x
//
// Liveness shows that such a read exists. Two searches then find it and the change, for the
// warning.
#include "ld65x/analysis/registers/registers.h"

#include "ld65x/program/target.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_CALLS_SHOWN = 16,
    MAX_WARNINGS = 50,
};

typedef struct {
    const Graph *graph;
    const Liveness *liveness;
    uint32_t *seen; // by node: the search that last met it
    NodeId *came_from;
    uint32_t search;
    Indexes queue;
    RegisterSet reg;
} Tracer;

static void begin_search(Tracer *tracer) {
    tracer->search++;
    tracer->queue.count = 0;
}

static void enqueue(Tracer *tracer, NodeId node, NodeId from) {
    if (tracer->seen[node] == tracer->search)
        return;
    tracer->seen[node] = tracer->search;
    tracer->came_from[node] = from;
    VECTOR_PUSH(tracer->graph->arena, &tracer->queue, node);
}

// The first item of a node that reads the register, or that changes it.
static Location find_item(const Tracer *tracer, NodeId node, bool reading) {
    const Graph *graph = tracer->graph;
    const Block *block = node_block(graph, node);
    for (uint32_t i = block->first; i < block->end && !node_is_virtual(graph, node); i++) {
        Effect effect = plain_effect(tracer->liveness, node, i);
        if ((reading ? effect.reads : lasting_changes(effect)) & tracer->reg)
            return graph->program->units.at[block->unit].items.at[i].where;
    }
    return node_location(graph, node);
}

static void go_on_after(Tracer *tracer, NodeId node) {
    const Graph *graph = tracer->graph;
    FOR_SUCCESSORS (next, graph, node)
        if (live_before(tracer->liveness, next) & tracer->reg)
            enqueue(tracer, next, NO_NODE);
    if (!node_has(graph, node, NODE_RETURNS))
        return;
    FOR_GROUP (site, &graph->call_sites, graph->nodes.at[node].routine)
        if (live_after(tracer->liveness, *site) & tracer->reg)
            enqueue(tracer, *site, node);
}

static Location find_read(Tracer *tracer, NodeId call) {
    const Liveness *liveness = tracer->liveness;
    begin_search(tracer);
    go_on_after(tracer, call);
    for (uint32_t next = 0; next < tracer->queue.count; next++) {
        NodeId node = tracer->queue.at[next];
        NodeId callee = tracer->graph->nodes.at[node].callee;
        bool returned_to = tracer->came_from[node];
        if (!returned_to && liveness->effects[node].reads & tracer->reg)
            return find_item(tracer, node, true);
        if (!returned_to && liveness->needs[callee] & ~liveness->calls[node].omitted & tracer->reg)
            enqueue(tracer, callee, NO_NODE);
        else
            go_on_after(tracer, node);
    }
    return node_location(tracer->graph, call);
}

// Breadth first over routines; `came_from` of an entry is the call to it.
static NodeId find_change(Tracer *tracer, NodeId entry) {
    const Graph *graph = tracer->graph;
    begin_search(tracer);
    enqueue(tracer, entry, NO_NODE);
    for (uint32_t next = 0; next < tracer->queue.count; next++) {
        FOR_GROUP (node, &graph->routine_nodes, graph->nodes.at[tracer->queue.at[next]].routine) {
            NodeId callee = nested_callee(graph, *node);
            if (lasting_changes(tracer->liveness->effects[*node]) & tracer->reg)
                return *node;
            if (callee && visible_changes(graph, tracer->liveness->changes, callee) & tracer->reg)
                enqueue(tracer, callee, *node);
        }
    }
    return entry;
}

static void explain_change(Tracer *tracer, NodeId entry, char letter) {
    const Graph *graph = tracer->graph;
    Diagnostics *diagnostics = graph->link->diagnostics;
    NodeId culprit = find_change(tracer, entry);
    tracer->queue.count = 0;
    for (NodeId call = culprit; (call = tracer->came_from[routine_of(graph, call)->entry]);)
        if (graph->nodes.at[call].block && !node_is_in_slot(graph, call))
            VECTOR_PUSH(graph->arena, &tracer->queue, call);
    for (uint32_t shown = 0; tracer->queue.count && shown < MAX_CALLS_SHOWN; shown++) {
        NodeId call = tracer->queue.at[--tracer->queue.count];
        report_note(diagnostics, node_location(graph, call), "'%s' makes this call",
                    node_name(graph, call));
    }
    const Proc *declared = node_is_virtual(graph, culprit) ? specs_at(graph, culprit) : NULL;
    if (declared)
        report_note(diagnostics, declared->where, "'%s' is not declared to preserve %c",
                    proc_name(graph->program, declared), letter);
    else if (node_has(graph, culprit, NODE_FOREIGN | NODE_IMPRECISE))
        report_note(diagnostics, node_location(graph, culprit), "unknown code may change %c here",
                    letter);
    else
        report_note(diagnostics, find_item(tracer, culprit, false), "'%s' changes %c here",
                    node_name(graph, culprit), letter);
}

static void warn(Tracer *tracer, NodeId call, const Proc *proc) {
    const Graph *graph = tracer->graph;
    Diagnostics *diagnostics = graph->link->diagnostics;
    char lower = register_names(tracer->reg).text[0];
    char letter = (char)toupper(lower);
    const char *name = proc_name(graph->program, proc);
    if (graph->link->phases && strcmp(node_unit(graph, call)->name, BRING_IN) == 0) {
        report_warning(diagnostics, WARN_CLOBBERED, find_read(tracer, call),
                       "this reads %c, which a transition changes", letter);
        report_note(diagnostics, NOWHERE, "pass the value to the phase in a variable");
        return;
    }
    report_warning(diagnostics, WARN_CLOBBERED, find_read(tracer, call),
                   "this reads %c, which '%s' changes and does not return", letter, name);
    report_note(diagnostics, node_location(graph, call), "'%s' is called here", name);
    explain_change(tracer, graph->nodes.at[call].callee, letter);
    report_note(diagnostics, NOWHERE,
                "give '%s' the spec preserve:%c, or add %c to its returns:", name, lower, lower);
}

bool declares_results(const Object *program) {
    FOR_EACH (proc, &program->procs)
        if (proc->flags & PROC_HAS_RETURNS)
            return true;
    return false;
}

void warn_of_clobbers(const Liveness *plain) {
    const Graph *graph = plain->graph;
    Tracer tracer = {.graph = graph,
                     .liveness = plain,
                     .seen = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count),
                     .came_from = ARENA_ARRAY(graph->arena, NodeId, graph->nodes.count)};

    unsigned warnings = 0;
    for (NodeId node = 1; node < graph->nodes.count && warnings < MAX_WARNINGS; node++) {
        NodeId callee = nested_callee(graph, node);
        const Proc *proc = callee && graph->nodes.at[node].block ? specs_at(graph, callee) : NULL;
        if (!proc || !(proc->flags & PROC_HAS_RETURNS) ||
            is_from_c(graph->link, node_block(graph, node)->unit))
            continue;
        RegisterSet lost = live_after(plain, node) & (RegisterSet)~proc->returns &
                           visible_changes(graph, plain->changes, callee);
        for (tracer.reg = REG_A; tracer.reg <= REG_Y; tracer.reg = (RegisterSet)(tracer.reg << 1)) {
            if (lost & tracer.reg && !is_read_only_if_unchanged(plain, node, tracer.reg)) {
                warn(&tracer, node, proc);
                warnings++;
            }
        }
    }
}

static void warn_of_counter(Tracer *tracer, const Item *counter, Location where, NodeId callee) {
    Diagnostics *diagnostics = tracer->graph->link->diagnostics;
    char lower = register_names(tracer->reg).text[0];
    char letter = (char)toupper(lower);
    report_warning(diagnostics, WARN_CLOBBERED, where, "this changes %c, in which a .for counts",
                   letter);
    report_note(diagnostics, counter->where, "the .for is here");
    if (!callee) {
        report_note(diagnostics, NOWHERE, "save and restore %c, or count in a variable", letter);
        return;
    }
    explain_change(tracer, callee, letter);
    report_note(diagnostics, NOWHERE, "give '%s' the spec preserve:%c, or count in a variable",
                node_name(tracer->graph, callee), lower);
}

void warn_of_lost_counters(const Liveness *visible) {
    const Graph *graph = visible->graph;
    Tracer tracer = {.graph = graph,
                     .liveness = visible,
                     .seen = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count),
                     .came_from = ARENA_ARRAY(graph->arena, NodeId, graph->nodes.count)};
    CounterSearch *search = NULL;
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        const Item *last = node_is_virtual(graph, node) ? NULL : node_last_item(graph, node);
        const Unit *unit = last && last->kind == ITEM_TEST ? node_unit(graph, node) : NULL;
        const Item *counter = unit ? counter_in(unit, unit_index_of(unit, last)) : NULL;
        if (!counter || !graph->nodes.at[node].routine)
            continue;
        search = search ? search : open_counter_search(visible);
        tracer.reg = argument_registers(counter);
        LostCounter lost;
        if (find_lost_counter(search, counter, node, &lost))
            warn_of_counter(&tracer, counter, lost.where, lost.callee);
    }
}
