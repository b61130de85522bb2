#include "ld65x/analysis/temporaries/walk.h"

#include "ld65x/analysis/flow/switches.h"

enum {
    // Of a node.
    USED = 1,
    KILLS = 2,
    LIVE_IN = 4,
    LIVE_OUT = 8,
    LIVE_AFTER_CALL = 16,
    PROBED = 32,
    WAITS_FOR_CALLEE = 64,
    // Of a routine.
    TRANSPARENT = 1,
    DESCENDED = 2,
};

static bool has(const RangeWalk *walk, const Marks *marks, uint8_t bit) {
    return marks->walk == walk->number && marks->bits & bit;
}

// True if the mark is new.
static bool mark(const RangeWalk *walk, Marks *marks, uint8_t bit) {
    if (marks->walk != walk->number)
        *marks = (Marks){walk->number, 0};
    bool is_new = !(marks->bits & bit);
    marks->bits |= bit;
    return is_new;
}

bool walk_is_live_out(const RangeWalk *walk, NodeId node) {
    return has(walk, &walk->node_marks[node], LIVE_OUT);
}

bool walk_is_live_in(const RangeWalk *walk, NodeId node) {
    return has(walk, &walk->node_marks[node], LIVE_IN);
}

bool walk_uses_node(const RangeWalk *walk, NodeId node) {
    return has(walk, &walk->node_marks[node], USED);
}

static bool kills(const RangeWalk *walk, const Use *use) {
    return walk->is_write ? walk->is_write(walk->ranges, use) : use->effects & USE_KILLS;
}

// A temporary that one proc alone names holds nothing when that proc is entered.
static bool is_fresh_entry(const RangeWalk *walk, NodeId node) {
    const Block *block = node_block(walk->graph, node);
    return block->kind == BLOCK_ENTRY && block->proc == walk->temporary->sole_proc &&
           !node_is_virtual(walk->graph, node);
}

static bool may_be_skipped(const RangeWalk *walk, NodeId call) {
    return !walk->is_write && node_has(walk->graph, call, NODE_IMPRECISE);
}

static void probe(RangeWalk *walk, NodeId node) {
    if (mark(walk, &walk->node_marks[node], PROBED) && !has(walk, &walk->node_marks[node], KILLS) &&
        !is_fresh_entry(walk, node))
        VECTOR_PUSH(walk->graph->arena, &walk->probes, node);
}

static bool known_transparent(const RangeWalk *walk, NodeId callee) {
    bool may_overwrite = may_reach(walk->graph, routine_of(walk->graph, callee)->component,
                                   (Members){walk->killers.at, walk->killers.count});
    return !may_overwrite ||
           has(walk, &walk->routine_marks[walk->graph->nodes.at[callee].routine], TRANSPARENT);
}

// True if some path through the callee leaves the slice as it was. The search runs forwards; at a
// call it waits until such a path through that callee turns up.
static bool is_transparent(RangeWalk *walk, NodeId entry) {
    const Graph *graph = walk->graph;
    if (known_transparent(walk, entry))
        return true;
    probe(walk, entry);
    while (walk->probes.count) {
        NodeId node = walk->probes.at[--walk->probes.count];
        NodeId callee = nested_callee(graph, node);
        if (callee && !may_be_skipped(walk, node) && !known_transparent(walk, callee)) {
            mark(walk, &walk->node_marks[node], WAITS_FOR_CALLEE);
            probe(walk, callee);
            continue;
        }
        RoutineId routine = graph->nodes.at[node].routine;
        uint32_t returns = walk->is_write ? NODE_RETURNS : NODE_RETURNS | NODE_MAY_RETURN;
        if (node_has(graph, node, returns) &&
            mark(walk, &walk->routine_marks[routine], TRANSPARENT))
            FOR_GROUP (site, &graph->call_sites, routine)
                if (has(walk, &walk->node_marks[*site], WAITS_FOR_CALLEE))
                    VECTOR_PUSH(graph->arena, &walk->probes, *site);
        FOR_SUCCESSORS (next, graph, node)
            probe(walk, next);
    }
    return known_transparent(walk, entry);
}

static void live_in(RangeWalk *walk, NodeId node) {
    if (is_fresh_entry(walk, node)) {
        walk->reached_start = true;
    } else if (mark(walk, &walk->node_marks[node], LIVE_IN)) {
        VECTOR_PUSH(walk->graph->arena, &walk->pending, node);
    }
}

static void live_out(RangeWalk *walk, NodeId node) {
    if (!mark(walk, &walk->node_marks[node], LIVE_OUT))
        return;
    VECTOR_PUSH(walk->graph->arena, &walk->live_out, node);
    if (!has(walk, &walk->node_marks[node], KILLS))
        live_in(walk, node);
}

static bool can_reenter(const RangeWalk *walk, NodeId call, ProcId proc) {
    const Graph *graph = walk->graph;
    uint32_t component = routine_of(graph, call)->component;
    if (!proc || callee_component(graph, call) != component ||
        (node_has(graph, call, NODE_TAIL_CALL) && node_has(graph, call, NODE_RETURNS)))
        return false;
    FOR_GROUP (node, &walk->ranges->proc_nodes, proc)
        if (node_block(graph, *node)->kind == BLOCK_ENTRY &&
            routine_of(graph, *node)->component == component)
            return true;
    return false;
}

static bool is_recursive_proc(const RangeWalk *walk, ProcId proc) {
    return walk->graph->program->procs.at[proc].flags & PROC_RECURSIVE;
}

// A module may enter the caller again through a pointer, which no edge shows.
static bool may_be_called_back(const RangeWalk *walk, NodeId call) {
    const Graph *graph = walk->graph;
    ProcId proc = walk->temporary->sole_proc;
    return routine_of(graph, call)->is_lent && proc && node_block(graph, call)->proc == proc &&
           routine_of(graph, nested_callee(graph, call))->comes_back &&
           !node_has(graph, call, NODE_TAIL_CALL);
}

// A call statement can keep its proc's own temporaries on the stack.
static bool can_spill(const RangeWalk *walk, NodeId call) {
    const Item *last = node_last_item(walk->graph, call);
    ProcId proc = walk->temporary->sole_proc;
    return last && last->flags & ITEM_GENERATED && !walk->temporary->owned &&
           !walk->temporary->is_inferred && !routine_of(walk->graph, call)->doubt.kind &&
           node_block(walk->graph, call)->proc == proc;
}

// A result may be valid only on a flag, which the caller tests at once.
static bool may_give_result(const RangeWalk *walk, NodeId call) {
    const Graph *graph = walk->graph;
    NodeId next = graph->edges.at[graph->nodes.at[call].first_edge].to;
    const Item *test = node_last_item(graph, next);
    return test && item_is_instruction(test) && instruction_of(test)->flow == FLOW_BRANCH &&
           !find_last_write(graph, next, node_block(graph, next)->end,
                            instruction_of(test)->reads) &&
           may_reach(graph, callee_component(graph, call),
                     (Members){walk->killers.at, walk->killers.count});
}

static bool may_pass_through(RangeWalk *walk, NodeId call) {
    if (walk->is_write && !walk->temporary->sole_proc && may_give_result(walk, call))
        return false;
    return may_be_skipped(walk, call) || is_transparent(walk, nested_callee(walk->graph, call));
}

// The proc that must not be re-entered while the slice is live across this call, if there is one.
static ProcId home_during(RangeWalk *walk, NodeId call) {
    const Temporary *temporary = walk->temporary;
    if (temporary->sole_proc)
        return temporary->sole_proc;
    ProcId owner = temporary_unit(walk->ranges, temporary)->owner;
    // What a proc reads from its own parameter is not a result of the call before.
    bool is_own_parameter = temporary->is_parameter && node_block(walk->graph, call)->proc == owner;
    return is_own_parameter || may_pass_through(walk, call) ? owner : NO_PROC;
}

static void note_switch(RangeWalk *walk, NodeId call) {
    const Graph *graph = walk->graph;
    uint8_t marks = routine_switches(graph, callee_routine(graph, call));
    ProcId proc = node_block(graph, call)->proc;
    if (marks & SWITCH_RETURNS_LATE && graph->nodes.at[call].block && !walk->late_return)
        walk->late_return = call;
    if (marks & SWITCH_SUSPENDS && proc && home_during(walk, call) == proc &&
        routine_switches(graph, graph->nodes.at[call].routine) & SWITCH_IN_TWO_TASKS)
        walk->shared_suspension = call;
}

// The slice is live after the node's call. Either it may pass through the callee and is live before
// the call too, or the callee always writes it and the second phase goes on from its returns.
static void live_after_call(RangeWalk *walk, NodeId node) {
    NodeId callee = nested_callee(walk->graph, node);
    if (!callee) {
        live_out(walk, node);
        return;
    }
    if (!mark(walk, &walk->node_marks[node], LIVE_AFTER_CALL))
        return;
    if (walk->graph->switches)
        note_switch(walk, node);
    bool reenters = !walk->reentering_call && can_reenter(walk, node, home_during(walk, node));
    bool is_called_back = may_be_called_back(walk, node);
    bool is_declared = is_recursive_proc(walk, walk->temporary->sole_proc);
    // Where the edges show a cycle, the proc must say that it is recursive.
    if ((reenters ? is_declared : is_called_back) && can_spill(walk, node)) {
        VECTOR_PUSH(walk->graph->arena, &walk->spilled, node);
        live_out(walk, node);
        return;
    }
    if (reenters || (is_called_back && is_declared && !walk->reentering_call))
        walk->reentering_call = node;
    if (may_pass_through(walk, node)) {
        VECTOR_PUSH(walk->graph->arena, &walk->crossed, node);
        live_out(walk, node);
    } else {
        VECTOR_PUSH(walk->graph->arena, &walk->descents, walk->graph->nodes.at[callee].routine);
    }
}

static void climb_into_callers(RangeWalk *walk, NodeId entry) {
    const Graph *graph = walk->graph;
    Members sites = calls_to(graph, entry);
    // The hub of indirect jumps has no callers either if all those are dead, but starts nothing.
    walk->reached_start |= sites.count == 0 && !graph->nodes.at[entry].block &&
                           routine_of(graph, entry)->arrivals[0].context;
    FOR_EACH (site, &sites)
        live_out(walk, *site);
}

static void spread(RangeWalk *walk, bool may_climb) {
    const Graph *graph = walk->graph;
    while (walk->pending.count) {
        NodeId node = walk->pending.at[--walk->pending.count];
        FOR_GROUP (predecessor, &graph->predecessors, node)
            live_after_call(walk, *predecessor);
        if (may_climb && routine_of(graph, node)->entry == node)
            climb_into_callers(walk, node);
    }
}

void walk_from_top(RangeWalk *walk, NodeId node) {
    live_in(walk, node);
    spread(walk, true);
}

static void walk_from_read(RangeWalk *walk, Members uses, uint32_t position) {
    const Use *all = walk->ranges->uses.at;
    NodeId node = all[uses.at[position]].node;
    // An earlier read in the node has asked the same question.
    while (position-- > 0 && all[uses.at[position]].node == node)
        if (kills(walk, &all[uses.at[position]]) || all[uses.at[position]].effects & USE_READS)
            return;
    walk_from_top(walk, node);
}

void walk_begin(RangeWalk *walk, SliceId slice, FirstWrite *is_write) {
    const LiveRanges *ranges = walk->ranges;
    walk->number++;
    walk->temporary = temporary_of_slice(ranges, slice);
    walk->is_write = is_write;
    walk->killers.count = walk->descents.count = 0;
    walk->live_out.count = walk->crossed.count = walk->spilled.count = 0;
    walk->reentering_call = walk->late_return = walk->shared_suspension = NO_NODE;
    walk->reached_start = false;

    FOR_GROUP (index, &ranges->slice_uses, slice) {
        const Use *use = &ranges->uses.at[*index];
        mark(walk, &walk->node_marks[use->node], kills(walk, use) ? USED | KILLS : USED);
        if (kills(walk, use))
            add_component(walk->graph, &walk->killers, use->node);
    }
    Members home = group_members(&ranges->proc_nodes, walk->temporary->sole_proc);
    if (home.count)
        add_component(walk->graph, &walk->killers, home.at[0]);
    sort_indexes(&walk->killers);
}

void walk_init(RangeWalk *walk, const LiveRanges *ranges) {
    const Graph *graph = ranges->graph;
    *walk = (RangeWalk){.ranges = ranges,
                        .graph = graph,
                        .node_marks = ARENA_ARRAY(graph->arena, Marks, graph->nodes.count),
                        .routine_marks = ARENA_ARRAY(graph->arena, Marks, graph->routines.count)};
}

void walk_range(RangeWalk *walk, SliceId slice) {
    const LiveRanges *ranges = walk->ranges;
    Members uses = group_members(&ranges->slice_uses, slice);
    Members holders = group_members(&ranges->holders, ranges->slices.at[slice].temporary);
    walk_begin(walk, slice, NULL);
    for (uint32_t i = 0; i < uses.count; i++)
        if (ranges->uses.at[uses.at[i]].effects & USE_READS)
            walk_from_read(walk, uses, i);
    for (uint32_t i = 0; i < holders.count && walk->temporary->owned; i++)
        walk_from_top(walk, walk->graph->routines.at[holders.at[i]].entry);
    while (walk->descents.count) {
        RoutineId routine = walk->descents.at[--walk->descents.count];
        if (!mark(walk, &walk->routine_marks[routine], DESCENDED))
            continue;
        FOR_GROUP (node, &walk->graph->routine_returns, routine)
            live_after_call(walk, *node);
        spread(walk, false);
    }
}
