// A module's temporaries were packed for one context, so only its re-entrant exports, which have
// none, may be called from a second.
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/modules/modules.h"

#include <string.h>

typedef struct {
    ContextId context;
    RoutineId routine; // none for the callers that a written module's link cannot see
    bool is_reported;
} Caller;

typedef struct {
    const Graph *graph;
    NameTable aliases;
    VECTOR(Caller) first; // by NameId, less 1
} Checker;

static Location call_location(const Graph *graph, Caller caller) {
    const Arrival *arrivals = graph->routines.at[caller.routine].arrivals;
    return node_location(graph, arrivals[arrivals[1].context == caller.context].site);
}

static void note_cure(const Graph *graph) {
    report_note(
        graph->link->diagnostics, NOWHERE,
        "put .masked before a call that no interrupt can occur in; or declare the export "
        "'recursive' and without temporaries, so that its library file marks it re-entrant");
}

static Caller *first_caller(Checker *checker, const char *alias) {
    const Link *link = checker->graph->link;
    NameId id = names_intern(&checker->aliases, alias, strlen(alias));
    if (id > checker->first.count)
        VECTOR_PUSH(link->arena, &checker->first,
                    (Caller){.context = link->linkage->written ? MAIN_CONTEXT : NO_CONTEXT});
    return &checker->first.at[id - 1];
}

static void note_caller(Checker *checker, const char *alias, Caller caller) {
    const Graph *graph = checker->graph;
    Caller *first = first_caller(checker, alias);
    if (!first->context)
        *first = caller;
    if (!caller.context || first->context == caller.context || first->is_reported)
        return;
    first->is_reported = true;
    report_error(graph->link->diagnostics, call_location(graph, caller),
                 "the module '%s' is called by both %s and %s", alias,
                 context_name(graph, first->context), context_name(graph, caller.context));
    explain_arrival(graph, first->routine, first->context);
    explain_arrival(graph, caller.routine, caller.context);
    note_cure(graph);
}

static void check_slot(Checker *checker, const Way *way) {
    const Graph *graph = checker->graph;
    NodeId entry = node_of_label(graph, way->label);
    const Routine *routine = routine_of(graph, entry);
    ContextId contexts[] = {routine->arrivals[0].context, routine->arrivals[1].context,
                            routine->masking_handler};
    const char *own = module_at(graph->link, way->module)->alias;
    NameTable reached = find_dependencies(graph->link, way);
    names_intern(&reached, own, strlen(own));
    for (NameId id = 1; id < reached.names.count; id++) {
        const char *alias = reached.names.at[id].text;
        if (module_at(graph->link, module_named(graph->link, alias))->is_defined)
            continue;
        for (size_t i = 0; i < COUNT_OF(contexts); i++)
            note_caller(checker, alias,
                        (Caller){contexts[i], graph->nodes.at[entry].routine, false});
    }
    if (!node_has(graph, entry, NODE_REENTRANT) || first_caller(checker, own)->is_reported)
        return;
    report_error(graph->link->diagnostics,
                 call_location(graph, (Caller){contexts[0], graph->nodes.at[entry].routine, false}),
                 "'%s' is called after a cli, where %s can be re-entered",
                 export_name(graph->program, &way->export), context_name(graph, contexts[0]));
    note_cure(graph);
}

void check_module_contexts(const Link *link) {
    const Linkage *linkage = link->linkage;
    Checker checker = {.graph = analyzed_graph(link)};
    names_init(&checker.aliases, link->arena);
    FOR_EACH (way, &linkage->ways)
        if (link->units[way->slot].kept &&
            !(link->program.procs.at[way->export.proc].flags & PROC_RECURSIVE))
            check_slot(&checker, way);
    // The loader tells a handler's call by the I flag.
    FOR_EACH (way, &linkage->ways) {
        if (!linkage->demand || !link->units[way->slot].kept)
            continue;
        NodeId entry = node_of_label(checker.graph, way->label);
        if (!node_has(checker.graph, entry, NODE_REENTRANT) || link_has_failed(link))
            continue;
        report_error(link->diagnostics, node_location(checker.graph, entry),
                     "a handler calls '%s' after a cli, so modload.on_demand would take it for "
                     "the main program",
                     export_name(&link->program, &way->export));
        report_note(link->diagnostics, NOWHERE, "call modules while interrupts are disabled");
    }
}

// A callback that the library file does not foresee would enter an export of the program while
// that runs. It does harm only if the export keeps a temporary across the call.
void find_calls_that_must_not_come_back(Link *link) {
    const Graph *graph = analyzed_graph(link);
    const LiveRanges *ranges = analyzed_ranges(link);
    if (!has_temporaries(ranges))
        return;
    bool *in_export = ARENA_ARRAY(link->arena, bool, graph->nodes.count);
    bool *is_outlasted = ARENA_ARRAY(link->arena, bool, graph->nodes.count);
    Indexes found = {0};
    FOR_EACH (way, &link->linkage->ways)
        if (way->module && !way->slot)
            flood(graph, node_of_label(graph, way->label), FOLLOW_CALLS, in_export, &found);
    FOR_EACH (crossing, &ranges->crossings)
        if (in_export[crossing->call])
            flood(graph, graph->nodes.at[crossing->call].callee, FOLLOW_CALLS, is_outlasted,
                  &found);
    for (TemporaryId id = 1; id < ranges->temporaries.count; id++)
        FOR_GROUP (routine, &ranges->holders, id)
            if (in_export[graph->routines.at[*routine].entry])
                flood(graph, graph->routines.at[*routine].entry, FOLLOW_CALLS, is_outlasted,
                      &found);
    FOR_EACH (way, &link->linkage->ways)
        way->counts_on_depends =
            link->units[way->slot].kept && is_outlasted[node_of_label(graph, way->label)];
}
