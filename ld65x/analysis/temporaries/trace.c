// Records the live range that the walk finds for each slice, in the form that the packer needs. It
// also reports what the range shows to be wrong: a value that a recursive call would overwrite.
#include "ld65x/analysis/temporaries/walk.h"

enum {
    MAX_CYCLE_SHOWN = 12
};

typedef struct {
    LiveRanges *ranges;
    const Graph *graph;
    RangeWalk walk;
    SliceId slice;
    Indexes components;
    Memberships present;
    Memberships above;
} Tracer;

static void add_span(Tracer *tracer, uint32_t first, uint32_t end) {
    LiveRanges *ranges = tracer->ranges;
    if (first == end)
        return;
    if (ranges->spans.count && VECTOR_LAST(&ranges->spans).slice == tracer->slice &&
        VECTOR_LAST(&ranges->spans).first == end)
        VECTOR_LAST(&ranges->spans).first = first;
    else
        VECTOR_PUSH(ranges->arena, &ranges->spans, (Span){tracer->slice, first, end});
}

static void add_spans_around_uses(Tracer *tracer, Members uses) {
    const LiveRanges *ranges = tracer->ranges;
    for (uint32_t i = uses.count; i > 0;) {
        NodeId node = ranges->uses.at[uses.at[i - 1]].node;
        bool live = walk_is_live_out(&tracer->walk, node);
        uint32_t end = ranges->first_write[node + 1];
        for (; i > 0 && ranges->uses.at[uses.at[i - 1]].node == node; i--) {
            const Use *use = &ranges->uses.at[uses.at[i - 1]];
            if (live)
                add_span(tracer, use->writes_before, end);
            live = use->effects & USE_READS || (live && !(use->effects & USE_KILLS));
            end = use->writes_before;
        }
        if (live)
            add_span(tracer, ranges->first_write[node], end);
    }
}

// The routines that hold the slice count too.
static void flush_components(Tracer *tracer, Members holders, Memberships *into) {
    Indexes *components = &tracer->components;
    FOR_EACH (routine, &holders)
        add_component(tracer->graph, components, tracer->graph->routines.at[*routine].entry);
    sort_indexes(components);
    for (uint32_t i = 0; i < components->count; i++)
        if (i == 0 || components->at[i] != components->at[i - 1])
            VECTOR_PUSH(tracer->ranges->arena, into,
                        (Membership){tracer->slice, components->at[i]});
    components->count = 0;
}

static void record_components(Tracer *tracer, Members uses, Members holders) {
    LiveRanges *ranges = tracer->ranges;
    FOR_EACH (use, &uses)
        add_component(tracer->graph, &tracer->components, ranges->uses.at[*use].node);
    FOR_EACH (node, &tracer->walk.live_out)
        add_component(tracer->graph, &tracer->components, *node);
    flush_components(tracer, holders, &tracer->present);

    FOR_EACH (call, &tracer->walk.crossed) {
        VECTOR_PUSH(ranges->arena, &ranges->crossings, (Crossing){tracer->slice, *call});
        add_component(tracer->graph, &tracer->components, tracer->graph->nodes.at[*call].callee);
    }
    flush_components(tracer, holders, &tracer->above);
}

// Notes each call on a shortest way from `call` round to the routine that makes it.
static void explain_cycle(const Graph *graph, NodeId call) {
    NodeId *leads_on = ARENA_ARRAY(graph->arena, NodeId, graph->routines.count);
    Indexes queue = {0};
    RoutineId home = graph->nodes.at[call].routine;
    VECTOR_PUSH(graph->arena, &queue, home);
    for (uint32_t next = 0; next < queue.count; next++) {
        FOR_GROUP (site, &graph->call_sites, queue.at[next]) {
            RoutineId caller = graph->nodes.at[*site].routine;
            if (leads_on[caller] || node_has(graph, *site, NODE_RESTART))
                continue;
            leads_on[caller] = *site;
            VECTOR_PUSH(graph->arena, &queue, caller);
        }
    }
    for (unsigned shown = 0; shown < MAX_CYCLE_SHOWN;) {
        RoutineId callee = callee_routine(graph, call);
        if (callee == home)
            break;
        call = leads_on[callee];
        if (!graph->nodes.at[call].block)
            continue;
        report_note(
            graph->link->diagnostics, node_location(graph, call),
            node_has(graph, call, NODE_INDIRECT)
                ? "from '%s' this may lead to any code whose address is taken, without .calls"
                : "the cycle goes on from '%s'",
            node_name(graph, call));
        const Item *last = node_last_item(graph, graph->nodes.at[call].block);
        if (last && item_is_instruction(last) && instruction_of(last)->flow == FLOW_BRANCH)
            report_note(graph->link->diagnostics, NOWHERE,
                        "if that branch is always taken, write .unreachable after it");
        shown++;
    }
}

static void report_reentry(Tracer *tracer, Temporary *temporary, NodeId call) {
    const Graph *graph = tracer->graph;
    Diagnostics *diagnostics = tracer->ranges->link->diagnostics;
    temporary->reported = true;
    report_error(diagnostics, node_location(graph, call),
                 "the temporary '%s' is live across this call, which can re-enter '%s'",
                 temporary_unit(tracer->ranges, temporary)->name, node_name(graph, call));
    if (diagnostics->error_count > MAX_ERRORS_SHOWN)
        return;
    if (is_recursive_call(graph, call))
        explain_cycle(graph, call);
    else
        report_note(diagnostics, NOWHERE, "a module may call it back through a pointer");
    if (graph->link->units[temporary->unit].is_intermediate) {
        report_note(diagnostics, NOWHERE,
                    "it holds a part of the statement; give '%s' the spec 'recursive'",
                    node_name(graph, call));
        return;
    }
    report_note(
        diagnostics, NOWHERE,
        "keep the value on the stack during the call; a call statement in a recursive proc does "
        "that for a temporary that only this proc names and whose address is not taken");
}

// An owned temporary is live during every call that its owner makes.
static NodeId recursive_call_of_owner(const Tracer *tracer, Members holders) {
    const Graph *graph = tracer->graph;
    FOR_EACH (routine, &holders) {
        const Routine *owner = &graph->routines.at[*routine];
        if (node_block(graph, owner->entry)->kind != BLOCK_ENTRY)
            continue;
        FOR_GROUP (node, &graph->routine_calls, *routine)
            if (is_recursive_call(graph, *node) && !node_has(graph, *node, NODE_TAIL_CALL))
                return *node;
    }
    return NO_NODE;
}

// A node where the slice is live, and which may come back by a way that the graph does not show.
static NodeId find_hidden_callback(const Tracer *tracer, Members holders) {
    const Graph *graph = tracer->graph;
    FOR_EACH (call, &tracer->walk.crossed)
        if (routine_of(graph, graph->nodes.at[*call].callee)->comes_back)
            return *call;
    FOR_EACH (node, &tracer->walk.live_out)
        if (node_has(graph, *node, NODE_COMES_BACK))
            return *node;
    FOR_EACH (routine, &holders)
        if (graph->routines.at[*routine].comes_back)
            return graph->routines.at[*routine].entry;
    return NO_NODE;
}

static void check_reentry(Tracer *tracer, Temporary *temporary, Members holders) {
    const LiveRanges *ranges = tracer->ranges;
    if (ranges->link->linkage && !temporary->exclusive && !is_unseen(temporary)) {
        NodeId callback = find_hidden_callback(tracer, holders);
        if (callback)
            make_exclusive(
                ranges, temporary,
                (Doubt){DOUBT_MODULE_CALLS_BACK, node_location(tracer->graph, callback)});
    }

    NodeId call = tracer->walk.reentering_call;
    if (!call && temporary->owned)
        call = recursive_call_of_owner(tracer, holders);
    if (call && temporary->is_inferred)
        make_exclusive(ranges, temporary,
                       (Doubt){DOUBT_REENTERED, node_location(tracer->graph, call)});
    if (call && !temporary->reported && !ranges->link->units[temporary->unit].is_framed)
        report_reentry(tracer, temporary, call);
}

// A handler that puts a value back may also have used it, at whatever moment it came.
static void check_saved(const Tracer *tracer, Temporary *temporary) {
    FOR_EACH (handler, &tracer->graph->handlers)
        if (walk_is_live_in(&tracer->walk, *handler))
            make_exclusive(tracer->ranges, temporary,
                           (Doubt){DOUBT_READ_BY_HANDLER, node_location(tracer->graph, *handler)});
}

static void trace_slice(Tracer *tracer) {
    LiveRanges *ranges = tracer->ranges;
    RangeWalk *walk = &tracer->walk;
    TemporaryId id = ranges->slices.at[tracer->slice].temporary;
    Temporary *temporary = &ranges->temporaries.at[id];
    Members uses = group_members(&ranges->slice_uses, tracer->slice);
    Members holders = group_members(&ranges->holders, id);

    walk_range(walk, tracer->slice);
    FOR_EACH (call, &walk->spilled)
        VECTOR_PUSH(ranges->arena, &ranges->spills, (Crossing){tracer->slice, *call});
    add_spans_around_uses(tracer, uses);
    FOR_EACH (node, &walk->live_out)
        if (!walk_uses_node(walk, *node))
            add_span(tracer, ranges->first_write[*node], ranges->first_write[*node + 1]);
    record_components(tracer, uses, holders);
    if (tracer->graph->switches)
        keep_across_switches(walk, temporary, holders);
    check_reentry(tracer, temporary, holders);
    if (temporary->is_saved)
        check_saved(tracer, temporary);
    if (walk->reached_start && !temporary->comes_from_outside &&
        !serves_c(ranges->link, temporary->unit))
        check_unwritten_reads(walk, temporary, tracer->slice);
}

void trace_ranges(LiveRanges *ranges) {
    Tracer tracer = {.ranges = ranges, .graph = ranges->graph};
    walk_init(&tracer.walk, ranges);
    for (tracer.slice = 0; tracer.slice < ranges->slices.count; tracer.slice++)
        trace_slice(&tracer);
    ranges->present = groups_build(ranges->arena, &tracer.present, ranges->slices.count);
    ranges->above = groups_build(ranges->arena, &tracer.above, ranges->slices.count);
    FOR_EACH (temporary, &ranges->temporaries) {
        temporary->lowest = UINT32_MAX;
        for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++) {
            Members present = group_members(&ranges->present, slice);
            if (present.count && present.at[0] < temporary->lowest)
                temporary->lowest = present.at[0];
            if (present.count && VECTOR_LAST(&present) > temporary->highest)
                temporary->highest = VECTOR_LAST(&present);
        }
    }
}
