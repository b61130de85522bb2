// Decides where the indirect transfers that have no .calls of their own may lead.
//
// Such a transfer may reach all code whose address is taken, through one hub so that the graph
// stays linear. The exception is a trampoline whose callers all say where it leads: each of their
// calls already leads there, and one caller's targets should not become another's.
#include "ld65x/analysis/flow/carriers.h"

// The loader keeps the addresses of its own code to itself.
static bool is_private_to_support(const Graph *graph, NodeId node) {
    if (!node_is_support(graph, node))
        return false;
    FOR_EACH (escape, &graph->escapes)
        if (escape->code == node && !node_is_support(graph, escape->by))
            return false;
    return node_has(graph, node, NODE_NAMED);
}

// As does a switch of C.
static bool is_case_of_c(const Graph *graph, NodeId node) {
    const Block *block = node_block(graph, node);
    return is_from_c(graph->link, block->unit) && block->kind != BLOCK_ENTRY &&
           node_has(graph, node, NODE_NAMED);
}

static NodeId add_hub(Graph *graph) {
    NodeId hub = add_virtual_node(graph, NO_NODE, NODE_ORIGIN | NODE_MAY_RETURN, NO_NODE);
    bool any = false;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!node_has(graph, node, NODE_ADDRESS_TAKEN) || node_has(graph, node, NODE_CAN_RTI) ||
            is_private_to_support(graph, node) || is_case_of_c(graph, node))
            continue;
        bool restarts = node == graph->entry;
        add_edge(graph, hub, restarts ? add_virtual_node(graph, hub, NODE_RESTART, node) : node);
        any |= !restarts;
    }
    if (!any)
        graph->nodes.at[hub].flags |= NODE_RETURNS;
    return hub;
}

// By node: it can be reached other than through a call whose .calls says where it leads.
static bool *find_unvouched(Graph *graph, NodeId hub) {
    NodeId *direct = ARENA_ARRAY(graph->arena, NodeId, graph->trampolines.count);
    for (uint32_t i = 0; i < graph->trampolines.count; i++) {
        Node *start = &graph->nodes.at[graph->trampolines.at[i]];
        direct[i] = start->callee;
        start->callee = NO_NODE;
    }
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes found = {0};
    FOR_EACH (context, &graph->contexts)
        flood(graph, context->root, FOLLOW_CALLS, seen, &found);
    flood(graph, hub, FOLLOW_CALLS, seen, &found);
    FOR_EACH (node, &graph->anytime)
        flood(graph, *node, FOLLOW_CALLS, seen, &found);
    for (uint32_t i = 0; i < graph->trampolines.count; i++)
        graph->nodes.at[graph->trampolines.at[i]].callee = direct[i];
    return seen;
}

// Scratch that the block has just written was not held.
static bool reads_a_temporary(const Graph *graph, NodeId node) {
    const Object *program = graph->program;
    Carriers written = {0};
    FOR_ITEMS (item, graph, node) {
        const Symbol *symbol = &program->symbols.at[item->operand.symbol];
        if (symbol->kind != SYMBOL_EXPRESSION &&
            (symbol->kind != SYMBOL_LABEL ||
             program->units.at[symbol->unit].kind != UNIT_TEMPORARY))
            continue;
        ByteKey key = accessed_key(graph->link, item);
        if (key <= BEHIND_A_POINTER || item_is_indexed(item))
            return true;
        if (instruction_of(item)->access == ACCESS_WRITE)
            set_carrier(&written, key, true);
        else if (!is_carried_in(&written, key))
            return true;
    }
    return false;
}

// Those of the nodes that may run after one of their calls has led to foreign code. In large code
// that is taken to be all. `marks` is true of just these nodes, before and after.
static Indexes list_code_after_targets(const Graph *graph, const Indexes *code, bool *marks) {
    if (code->count > LARGEST_TRAMPOLINE)
        return *code;
    bool *is_harmless = marks; // it does not lead to foreign code
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (node, code) {
            NodeId callee = graph->nodes.at[*node].callee;
            bool leads = node_has(graph, *node, NODE_FOREIGN) || (callee && !is_harmless[callee]);
            FOR_SUCCESSORS (next, graph, *node)
                leads |= !is_harmless[next];
            has_changed |= leads && is_harmless[*node];
            is_harmless[*node] &= !leads;
        }
    }
    Indexes calls = {0}, after = {0};
    FOR_EACH (node, code)
        if (graph->nodes.at[*node].callee && !is_harmless[graph->nodes.at[*node].callee])
            VECTOR_PUSH(graph->arena, &calls, *node);
    FOR_EACH (node, code)
        marks[*node] = false;
    FOR_EACH (call, &calls)
        FOR_SUCCESSORS (next, graph, *call)
            flood(graph, next, FOLLOW_CALLS, marks, &after);
    FOR_EACH (node, code)
        marks[*node] = true;
    return after;
}

static bool takes_ownership(const Graph *graph, NodeId node) {
    FOR_ITEMS (item, graph, node)
        if (item->kind == ITEM_OWN)
            return true;
    return false;
}

// True if the code may still need a temporary of its own after the targets have run. So may exit
// code that is yet to be generated, which then saves on the stack if the calls nest.
static bool may_hold_temporaries(const Graph *graph, const Indexes *code, bool *marks) {
    Indexes after = list_code_after_targets(graph, code, marks);
    bool calls = false, holds = false;
    FOR_EACH (node, code) {
        calls |= graph->nodes.at[*node].callee != NO_NODE;
        holds = holds || takes_ownership(graph, *node);
    }
    FOR_EACH (node, &after)
        if (!node_is_virtual(graph, *node))
            holds = holds || reads_a_temporary(graph, *node) ||
                    (!graph->link->is_generated && node_proc(graph, *node)->preserves);
    return calls && holds;
}

// A trampoline that holds temporaries is still running when its targets do. So each of its jumps to
// foreign code is paired with each target, in `inner`.
static void list_inner_targets(const Graph *graph, NodeId loop, bool *seen, Indexes *code,
                               Memberships *inner) {
    code->count = 0;
    flood(graph, graph->nodes.at[loop].callee, FOLLOW_CALLS, seen, code);
    bool holds = may_hold_temporaries(graph, code, seen);
    NodeId choice = graph->edges.at[graph->nodes.at[loop].first_edge].to;
    FOR_EACH (node, code) {
        seen[*node] = false;
        if (!holds || !node_has(graph, *node, NODE_FOREIGN))
            continue;
        FOR_SUCCESSORS (next, graph, choice) {
            NodeId target = graph->nodes.at[next].callee;
            if (target)
                VECTOR_PUSH(graph->arena, inner, (Membership){*node, target});
        }
    }
}

static void connect_trampolines(Graph *graph, const bool *unvouched) {
    uint32_t count = graph->nodes.count;
    bool *seen = ARENA_ARRAY(graph->arena, bool, count);
    Indexes scratch = {0};
    Memberships inner = {0};
    FOR_EACH (loop, &graph->trampolines)
        list_inner_targets(graph, *loop, seen, &scratch, &inner);
    Groups targets = groups_build(graph->arena, &inner, count);
    for (NodeId node = 1; node < count; node++) {
        Members members = group_members(&targets, node);
        if (members.count == 0 || (node_has(graph, node, NODE_INDIRECT) && unvouched[node]))
            continue;
        scratch.count = 0;
        append_members(graph->arena, &scratch, members);
        NodeId loop = add_callback_loop(graph, node, NO_NODE, &scratch);
        graph->nodes.at[loop].flags |= NODE_ORIGIN;
        graph->nodes.at[node].callee = loop;
    }
}

void connect_indirect_transfers(Graph *graph) {
    NodeId hub = some_node_has(graph, NODE_INDIRECT) ? add_hub(graph) : NO_NODE;
    if (!hub && graph->trampolines.count == 0)
        return;
    uint32_t count = graph->nodes.count;
    bool *unvouched = find_unvouched(graph, hub);
    connect_trampolines(graph, unvouched);
    for (NodeId node = 1; node < count; node++)
        if (node_has(graph, node, NODE_INDIRECT) && unvouched[node])
            graph->nodes.at[node].callee = hub;
}
