// Some code runs with no call to it in the program: the start, interrupt handlers, and code whose
// address is handed to a ROM. This finds those roots and gives each context one virtual root that
// calls them. It also finds restarts, such as `ldx #$ff / txs / jmp menu`, after which no caller is
// ever returned to.
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/analysis/flow/taken.h"
#include "ld65x/program/exports.h"

#include <string.h>

static bool leads_to(const Graph *graph, NodeId node, uint32_t flag) {
    FOR_SUCCESSORS (next, graph, node)
        if (node_has(graph, next, flag))
            return true;
    return false;
}

static void mark(Graph *graph, NodeId node, uint32_t flag, Indexes *pending) {
    if (node_has(graph, node, flag))
        return;
    graph->nodes.at[node].flags |= flag;
    VECTOR_PUSH(graph->arena, pending, node);
}

static void spread_among(Graph *graph, const Indexes *undecided, uint32_t flag) {
    Memberships pairs = {0};
    Indexes pending = {0};
    FOR_EACH (node, undecided)
        FOR_SUCCESSORS (next, graph, *node)
            VECTOR_PUSH(graph->arena, &pairs, (Membership){next, *node});
    Groups predecessors = groups_build(graph->arena, &pairs, graph->nodes.count);
    FOR_EACH (node, undecided)
        if (leads_to(graph, *node, flag))
            mark(graph, *node, flag, &pending);
    while (pending.count) {
        FOR_GROUP (node, &predecessors, pending.at[--pending.count])
            mark(graph, *node, flag, &pending);
    }
}

// Sets the flag `to` on each node that leads to one with `from`. Most edges lead forwards, so one
// sweep from the end decides nearly all nodes.
static void spread_backwards(Graph *graph, uint32_t from, uint32_t to) {
    if (!some_node_has(graph, from))
        return;
    Indexes undecided = {0};
    for (NodeId node = graph->nodes.count - 1; node > 0; node--) {
        if (node_has(graph, node, from) || leads_to(graph, node, to))
            graph->nodes.at[node].flags |= to;
        else if (graph->nodes.at[node].first_edge)
            VECTOR_PUSH(graph->arena, &undecided, node);
    }
    if (undecided.count)
        spread_among(graph, &undecided, to);
}

static void make_restart(Graph *graph, NodeId from, uint32_t edge) {
    NodeId restart = add_virtual_node(graph, from, NODE_RESTART, graph->edges.at[edge].to);
    graph->edges.at[edge].to = restart;
}

static bool is_jumped_to(const Graph *graph, NodeId node) {
    FOR_EACH (edge, &graph->edges)
        if (edge->to == node)
            return true;
    return false;
}

// A jump to the entry from a callee or a handler abandons the stack. One from the entry's own code
// is a loop, and one from code that runs before it is how the program begins.
static void find_restarts(Graph *graph) {
    uint32_t count = graph->nodes.count;
    bool *seen = ARENA_ARRAY(graph->arena, bool, count);
    Indexes own = {0};
    Indexes others = {0};
    flood(graph, graph->entry, FOLLOW_JUMPS, seen, &own);
    FOR_EACH (node, &own)
        flood(graph, graph->nodes.at[*node].callee, FOLLOW_CALLS, seen, &others);
    flood(graph, graph->check_failed, FOLLOW_CALLS, seen, &others);
    FOR_EACH (escape, &graph->escapes)
        flood(graph, escape->code, FOLLOW_CALLS, seen, &others);
    FOR_EACH (node, &others)
        FOR_EDGES (edge, graph, *node)
            if (graph->edges.at[edge].to == graph->entry)
                make_restart(graph, *node, edge);
}

static bool sets_stack_to_constant(const Graph *graph, NodeId node) {
    if (!node_block(graph, node)->sets_stack)
        return false;
    const Item *load = node_last_item(graph, node);
    do
        load = find_last_write(graph, node, unit_index_of(node_unit(graph, node), load), REG_X);
    while (load &&
           (instruction_of(load)->mnemonic == OP_DEX || instruction_of(load)->mnemonic == OP_INX));
    return load && instruction_of(load)->mnemonic == OP_LDX &&
           instruction_of(load)->mode == MODE_IMMEDIATE && !item_is_patched(graph, node, load);
}

// Code that resets the stack and never returns has left all of its callers for good. A target's
// start-up code has none.
static void find_stack_resets(Graph *graph) {
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!sets_stack_to_constant(graph, node))
            continue;
        graph->nodes.at[node].flags |= NODE_SETS_STACK;
        if (node_has(graph, node, NODE_CAN_RETURN))
            graph->nodes.at[node].flags |= NODE_MAY_DROP;
        else if (!node_is_support(graph, node))
            make_restart(graph, node, graph->nodes.at[node].first_edge);
    }
}

typedef struct {
    Graph *graph;
    bool *reached;
    Indexes found;
    Indexes outer; // entered by whoever runs the program, one after the other
} WaysIn;

static void add_way_in(WaysIn *ways, NodeId node, Indexes *kind) {
    Graph *graph = ways->graph;
    VECTOR_PUSH(graph->arena, node_has(graph, node, NODE_CAN_RTI) ? &graph->handlers : kind, node);
    graph->nodes.at[node].flags |= NODE_ORIGIN;
    flood(graph, node, FOLLOW_CALLS, ways->reached, &ways->found);
}

static const Proc *interrupt_at(const Graph *graph, NodeId node) {
    const Proc *proc = specs_at(graph, node);
    return proc && proc->flags & PROC_INTERRUPT ? proc : NULL;
}

static bool is_only_reset(const Graph *graph, NodeId node) {
    if (!node_has(graph, node, NODE_ADDRESS_TAKEN) || !is_reset_code(graph, node))
        return false;
    int64_t other_uses = 0;
    FOR_EACH (escape, &graph->escapes)
        other_uses += escape->code == node && !may_be_chance(graph, escape);
    FOR_EACH (reset, &graph->resets)
        other_uses -= *reset == node;
    return other_uses <= 0;
}

static void add_taken_code(WaysIn *ways) {
    Graph *graph = ways->graph;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        bool is_handler = interrupt_at(graph, node) ||
                          (vectors_of(graph, node) && node_has(graph, node, NODE_CAN_RTI) &&
                           node != graph->entry);
        if (is_handler)
            graph->nodes.at[node].flags |= NODE_CAN_RTI;
        if (!is_handler && node != graph->entry && is_only_reset(graph, node))
            add_way_in(ways, node, &ways->outer);
        else if (is_handler ||
                 (node_has(graph, node, NODE_ADDRESS_TAKEN) && !node_has(graph, node, NODE_NAMED) &&
                  node != graph->entry &&
                  !graph->link->units[node_block(graph, node)->unit].has_known_callers))
            add_way_in(ways, node, &graph->anytime);
        if (node_has(graph, node, NODE_C_MAIN))
            add_way_in(ways, node, &ways->outer);
    }
}

bool *find_entered(const Graph *graph) {
    bool *entered = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    FOR_EACH (edge, &graph->edges)
        entered[edge->to] = true;
    FOR_EACH (node, &graph->nodes)
        entered[node->callee] = true;
    return entered;
}

// Code in a root unit that nothing reaches is there for whoever runs the program. In any other unit
// it is dead, as is what has no label and follows an .unreachable.
static void add_unreached_roots(WaysIn *ways, const bool *skipped) {
    Graph *graph = ways->graph;
    bool is_ruled_out = false;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        const Block *block = &graph->blocks.blocks.at[node];
        is_ruled_out = block->kind == BLOCK_STOP ||
                       (is_ruled_out && block->kind == BLOCK_CODE && !block->named);
        if (is_ruled_out || ways->reached[node] || (skipped && skipped[node]))
            continue;
        if (!node_is_code(graph, node) || graph->link->units[block->unit].kept_by ||
            is_data_proc(graph, node))
            continue;
        bool is_operand = !block->named && skip_at(graph, node - 1).instruction;
        if (block->kind == BLOCK_ENTRY || (!block->proc && !is_operand))
            add_way_in(ways, node, &ways->outer);
    }
}

// A trampoline that only dead code calls would be a way in of its own, and then lead anywhere. So
// it is entered as those calls do.
static void add_dead_far_calls(WaysIn *ways) {
    const Graph *graph = ways->graph;
    FOR_EACH (loop, &graph->trampolines) {
        NodeId entry = graph->nodes.at[*loop].callee;
        if (node_is_code(graph, entry) && !ways->reached[entry] &&
            !graph->link->units[node_block(graph, entry)->unit].kept_by)
            add_way_in(ways, *loop, &ways->outer);
    }
}

static void add_context(Graph *graph, NodeId first, const Indexes *repeated, NodeId handler) {
    NodeId root = add_callback_loop(graph, NO_NODE, first, repeated);
    graph->nodes.at[root].flags |= NODE_ORIGIN;
    // Whoever calls a module's table of jumps loads the registers afresh.
    if (graph->link->linkage && !handler)
        graph->nodes.at[root + 1].flags |= NODE_FORGETS;
    VECTOR_PUSH(graph->arena, &graph->contexts, (Context){root, handler, 1});
}

static const char *group_of(const Graph *graph, NodeId handler) {
    const Proc *proc = interrupt_at(graph, handler);
    return proc ? proc->group : "";
}

// Handlers that take turns in one vector are a group, unless their specs name different ones.
static bool belongs_to_group(const Graph *graph, const Indexes *group, NodeId handler) {
    const char *name = group_of(graph, handler);
    const Proc *proc = interrupt_at(graph, handler);
    Vectors vectors = vectors_of(graph, handler);
    bool has_one_vector = vectors && !(vectors & (vectors - 1)), shares_vector = false;
    FOR_EACH (member, group) {
        if (proc && proc == interrupt_at(graph, *member))
            return true;
        if (*name && *group_of(graph, *member))
            return strcmp(name, group_of(graph, *member)) == 0;
        shares_vector |= has_one_vector && vectors == vectors_of(graph, *member);
    }
    return shares_vector;
}

static void add_contexts(WaysIn *ways, NodeId first) {
    Graph *graph = ways->graph;
    VECTOR_PUSH(graph->arena, &graph->contexts, (Context){0});
    add_context(graph, first, &ways->outer, NO_NODE);
    bool *is_grouped = ARENA_ARRAY(graph->arena, bool, graph->handlers.count);
    Indexes group = {0};
    for (uint32_t leader = 0; leader < graph->handlers.count; leader++) {
        if (is_grouped[leader])
            continue;
        group.count = 0;
        for (uint32_t i = leader; i < graph->handlers.count; i++) {
            if (is_grouped[i] ||
                (i != leader && !belongs_to_group(graph, &group, graph->handlers.at[i])))
                continue;
            is_grouped[i] = true;
            VECTOR_PUSH(graph->arena, &group, graph->handlers.at[i]);
        }
        add_context(graph, NO_NODE, &group, group.at[0]);
    }
}

// The way in that runs first, and once: start-up code that leads to the entry, or else the entry.
static NodeId take_start(WaysIn *ways) {
    const Graph *graph = ways->graph;
    if (!graph->entry)
        return ways->outer.count == 1 ? ways->outer.at[--ways->outer.count] : NO_NODE;
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    FOR_EACH (way, &ways->outer) {
        NodeId start = *way;
        flood(graph, start, FOLLOW_CALLS, seen, &ways->found);
        if (seen[graph->entry]) {
            *way = ways->outer.at[--ways->outer.count];
            return start;
        }
    }
    return graph->entry;
}

// The ways in other than the start, which is the first if nothing says otherwise. Those in cc65's
// code are left out, as its own start-up code leads to them.
static void list_side_entries(const WaysIn *ways, NodeId start) {
    Graph *graph = ways->graph;
    bool has_start = start || find_export(graph->link, "__STARTUP__");
    FOR_EACH (way, &ways->outer) {
        const Unit *unit = node_unit(graph, *way);
        if (node_has(graph, *way, NODE_C_MAIN) || is_reset_code(graph, *way) ||
            unit->flags & UNIT_DECODED)
            continue;
        if (has_start)
            VECTOR_PUSH(graph->arena, &graph->side_entries, *way);
        has_start = true;
    }
}

void find_ways_in(Graph *graph) {
    if (graph->entry && is_jumped_to(graph, graph->entry))
        find_restarts(graph);
    spread_backwards(graph, NODE_RETURNS | NODE_MAY_RETURN, NODE_CAN_RETURN);
    spread_backwards(graph, NODE_RTI, NODE_CAN_RTI);
    find_stack_resets(graph);
    find_installed_handlers(graph);

    WaysIn ways = {.graph = graph, .reached = ARENA_ARRAY(graph->arena, bool, graph->nodes.count)};
    VECTOR_RESERVE(graph->arena, &ways.found, graph->nodes.count);
    add_taken_code(&ways);
    if (graph->check_failed)
        add_way_in(&ways, graph->check_failed, &graph->anytime);
    flood(graph, graph->entry, FOLLOW_CALLS, ways.reached, &ways.found);
    FOR_EACH (way, &graph->spare_ways)
        add_way_in(&ways, *way, &ways.outer);
    // First what nothing leads to, so that its callees do not count as ways in themselves.
    add_unreached_roots(&ways, find_entered(graph));
    add_dead_far_calls(&ways);
    add_unreached_roots(&ways, NULL);

    NodeId start = take_start(&ways);
    list_side_entries(&ways, start);
    add_contexts(&ways, start);
}
