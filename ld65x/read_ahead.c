// One record leads to the next, so each is asked for some steps earlier than what it points to.
#include "ld65x/read_ahead.h"

#include "common/prefetch.h"
#include "common/specs.h"

enum {
    MOST_DECLARED = 16, // in one proc
};

_Static_assert(HOP <= NEIGHBOURHOOD, "a hop back from a neighbour stays in the table");

static void fetch_parameters(const Object *program, const Proc *proc) {
    Parameters parameters = proc_parameters(program, proc);
    prefetch_bytes(parameters.at, parameters.count * sizeof(Parameter));
}

static void fetch_call_lists(const LinkedUnit *unit) {
    prefetch(unit->calls.at);
    prefetch(unit->callees.at);
}

static void fetch_own(const Link *link, const Proc *proc, unsigned wanted) {
    UnitId soon = proc[STEPS_AHEAD].unit, later = proc[STEPS_AHEAD + HOP].unit;
    if (wanted & OWN_ITEMS) {
        prefetch(&link->program.units.at[later].items);
        prefetch_items(link->program.units.at[soon].items);
    }
    if (wanted & OWN_CALLS) {
        prefetch(&link->units[later].calls);
        prefetch(&link->units[later].callees);
        fetch_call_lists(&link->units[soon]);
    }
}

// What a proc declares follows it in each table, up to the next proc.
static uint32_t declared_between(uint32_t first, uint32_t next) {
    return next - first < MOST_DECLARED ? next - first : 1;
}

static void fetch_neighbour(const Link *link, const Proc *proc, unsigned wanted) {
    const Object *program = &link->program;
    uint32_t units = declared_between(proc->unit, proc[1].unit);
    if (wanted & NEAR_PARAMETERS)
        fetch_parameters(program, proc);
    if (wanted & NEAR_ENTRIES) {
        prefetch(&program->units.at[proc->unit].items);
        const Items *items = &program->units.at[proc[-HOP].unit].items;
        prefetch_item(items, 0);
        prefetch_item(items, 1);
    }
    if (wanted & NEAR_SYMBOLS)
        prefetch_bytes(&program->symbols.at[proc->symbol],
                       declared_between(proc->symbol, proc[1].symbol) * sizeof(Symbol));
    if (wanted & NEAR_UNITS)
        prefetch_bytes(&program->units.at[proc->unit], units * sizeof(Unit));
    for (uint32_t i = 0; i < units && wanted & NEAR_ADDRESSES; i++)
        prefetch(&link->units[proc->unit + i].run_address);
}

static bool has_neighbourhood(const Link *link, ProcId id) {
    return id + NEIGHBOURHOOD + HOP < link->program.procs.count;
}

void read_ahead(const Link *link, ProcId id, unsigned wanted) {
    if (!has_neighbourhood(link, id))
        return;
    const Proc *proc = &link->program.procs.at[id];
    PREFETCH(proc + NEIGHBOURHOOD + HOP);
    fetch_own(link, proc, wanted);
    if (wanted >= NEAR_PARAMETERS)
        fetch_neighbour(link, proc + NEIGHBOURHOOD, wanted);
}

void read_graph_ahead(const Graph *graph, ProcId id, unsigned wanted) {
    if (!has_neighbourhood(graph->link, id))
        return;
    read_ahead(graph->link, id, wanted);
    const Blocks *blocks = &graph->blocks;
    NodeId entry = blocks->first_of_proc[id + NEIGHBOURHOOD];
    PREFETCH(&blocks->blocks.at[entry]);
    PREFETCH(&graph->nodes.at[entry]);
    if (wanted & NEAR_SYMBOLS) {
        const Proc *proc = &graph->program->procs.at[id + NEIGHBOURHOOD];
        prefetch(&blocks->first_slot[proc->unit]);
        prefetch(&blocks->block_of_slot[blocks->first_slot[proc[-HOP].unit]]);
    }
}

void prefetch_units(const Link *link, const Indexes *units, uint32_t now) {
    const Object *program = &link->program;
    UnitId id = queued_after(units, now, 4 * STEPS_AHEAD);
    PREFETCH(&program->units.at[id]);
    PREFETCH(&link->units[id]);
    id = queued_after(units, now, 3 * STEPS_AHEAD);
    prefetch_items(program->units.at[id].items);
    prefetch(&program->procs.at[program->units.at[id].owner].flags);
    fetch_call_lists(&link->units[id]);
    FOR_EACH (callee, &link->units[queued_after(units, now, 2 * STEPS_AHEAD)].callees)
        prefetch(&program->procs.at[*callee].first_parameter);
    FOR_EACH (callee, &link->units[queued_after(units, now, STEPS_AHEAD)].callees)
        fetch_parameters(program, &program->procs.at[*callee]);
}

void prefetch_code(const Graph *graph, const Indexes *entries, uint32_t now) {
    const Unit *units = graph->program->units.at;
    NodeId later = queued_after(entries, now, 3 * STEPS_AHEAD);
    PREFETCH(node_block(graph, later));
    PREFETCH(&graph->nodes.at[later]);
    prefetch(&units[node_block(graph, queued_after(entries, now, 2 * STEPS_AHEAD))->unit].items);
    prefetch_items(units[node_block(graph, queued_after(entries, now, STEPS_AHEAD))->unit].items);
}

void prefetch_calls(const Graph *graph, const Indexes *nodes, uint32_t now) {
    NodeId later = queued_after(nodes, now, 2 * HOP), soon = queued_after(nodes, now, HOP);
    prefetch(node_block(graph, later));
    prefetch(&graph->nodes.at[later].callee);
    prefetch(node_last_item(graph, soon));
    prefetch(&graph->nodes.at[graph->nodes.at[soon].callee].routine);
}

static Members nodes_of_first_routine(const Graph *graph, uint32_t component) {
    if (component >= graph->component_count)
        return (Members){0};
    Members routines = group_members(&graph->component_routines, component);
    return group_members(&graph->routine_nodes, routines.count ? routines.at[0] : NO_ROUTINE);
}

void prefetch_components(const Graph *graph, uint32_t now, int step) {
    prefetch(nodes_of_first_routine(graph, now + (uint32_t)(step * HOP)).at);
    Members nodes = nodes_of_first_routine(graph, now + (uint32_t)(step * STEPS_AHEAD));
    if (nodes.count)
        prefetch_bytes(&graph->nodes.at[nodes.at[0]], nodes.count * sizeof(Node));
}
