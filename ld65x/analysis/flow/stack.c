// An rts need not return to the caller. After two `pha` it jumps to the pushed address, and after
// two `pla` it leaves the caller too. To find such returns, this follows the depth of the stack
// through each routine.
//
// Depths count from the last origin: a place that is called, or entered from outside. A node's
// depth is a range, and one that keeps growing is widened to ENDLESS, so that loops settle.
#include "common/specs.h"
#include "ld65x/analysis/flow/sources.h"
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/flow/taken.h"
#include "ld65x/analysis/flow/targets.h"

enum {
    WIDEN_AFTER = 8
};

typedef struct {
    Graph *graph;
    Depth *entries;
    Depth *exits;
    uint8_t *updates; // 0 until it is reached
    bool *has_piled_address;
    Indexes pending;
} Follower;

static int32_t shifted(int32_t depth, int32_t change) {
    return depth >= ENDLESS || depth <= -ENDLESS ? depth : depth + change;
}

static int32_t pushes_of(const Graph *graph, NodeId node, const Instruction *instruction) {
    // A return that .calls has turned into a jump pulls its target.
    if (instruction->flow == FLOW_RETURN && !node_has(graph, node, NODE_RETURNS))
        return -RETURN_ADDRESS_SIZE;
    if (instruction->flow == FLOW_RETURN_FROM_INTERRUPT && !node_has(graph, node, NODE_RETURNS))
        return -INTERRUPT_FRAME_SIZE;
    return instruction->pushes;
}

// Generated code says by a note what its txs, or a callee that cleans up, does to the depth.
static Depth run_item(const Graph *graph, NodeId node, const Item *item, Depth depth) {
    const Instruction *instruction = instruction_of(item);
    int32_t pushes =
        item->kind == ITEM_STACK_FIX ? item->pushes : pushes_of(graph, node, instruction);
    if (item->kind == ITEM_STACK_FIX || instruction->mnemonic != OP_TXS ||
        item->flags & ITEM_GENERATED)
        return (Depth){shifted(depth.least, pushes), shifted(depth.most, pushes)};
    if (node_has(graph, node, NODE_SETS_STACK))
        return (Depth){0, 0};
    return (Depth){-ENDLESS, is_unwinding(graph, node) ? 0 : ENDLESS};
}

static bool items_move_stack(const Graph *graph, NodeId node) {
    const Block *block = node_block(graph, node);
    return !node_is_virtual(graph, node) &&
           (block->is_intricate | (block->has_rts & !node_has(graph, node, NODE_RETURNS)));
}

static Depth run_items(Graph *graph, NodeId id, Depth depth) {
    Node *node = &graph->nodes.at[id];
    const Block *block = node_block(graph, id);
    const Item *items = node_unit(graph, id)->items.at;
    depth = (Depth){shifted(depth.least, node->pushes), shifted(depth.most, node->pushes)};
    node->peak_depth = depth.most;
    node->flags &= ~(uint32_t)NODE_PULLS_RETURN;
    bool is_uneventful =
        node_is_virtual(graph, id) || (!items_move_stack(graph, id) && depth.least >= 0);
    for (uint32_t i = block->first; !is_uneventful && i < block->end; i++) {
        if (!item_is_instruction(&items[i]) && items[i].kind != ITEM_STACK_FIX)
            continue;
        depth = run_item(graph, id, &items[i], depth);
        if (depth.most > node->peak_depth)
            node->peak_depth = depth.most;
        if (depth.least < 0 && !(items[i].flags & ITEM_GENERATED))
            node->flags |=
                depth.least > -ENDLESS ? NODE_MAY_DROP | NODE_PULLS_RETURN : NODE_MAY_DROP;
    }
    node->least_depth = depth.least;
    node->exit_depth = depth.most;
    return depth;
}

static Depth run_turns(Graph *graph, NodeId id, Depth depth) {
    if (turns_of(graph, id) == STACK_SIZE) {
        run_items(graph, id, depth);
        graph->nodes.at[id].least_depth = depth.least;
        graph->nodes.at[id].exit_depth = depth.most;
        return depth;
    }
    int32_t peak = depth.most;
    for (uint32_t turn = 1; turn < turns_of(graph, id); turn++) {
        depth = run_items(graph, id, depth);
        peak = graph->nodes.at[id].peak_depth > peak ? graph->nodes.at[id].peak_depth : peak;
    }
    depth = run_items(graph, id, depth);
    if (peak > graph->nodes.at[id].peak_depth)
        graph->nodes.at[id].peak_depth = peak;
    return depth;
}

// The number that the node's block leaves in A, or -1 if that is not plain to see.
static int32_t constant_in_a(const Graph *graph, NodeId node) {
    const Item *load = find_last_write(graph, node, node_block(graph, node)->end, REG_A);
    bool is_constant = load && instruction_of(load)->mnemonic == OP_LDA &&
                       instruction_of(load)->mode == MODE_IMMEDIATE && !load->operand.symbol &&
                       !item_is_patched(graph, node, load);
    return is_constant ? (uint8_t)load->operand.addend : -1;
}

// What `count` optional arguments take of the stack.
static int32_t optional_stack_bytes(const Object *program, const Proc *proc, int32_t count) {
    uint32_t first =
        (uint32_t)(proc_count_parameter(program, proc) - proc_parameters(program, proc).at);
    uint32_t bytes = 0;
    for (int32_t i = 0; i < count; i++) {
        const Parameter *parameter = parameter_of_argument(program, proc, first + (uint32_t)i);
        if (parameter && parameter->low.kind == PLACE_STACK)
            bytes += parameter_width(parameter);
    }
    return (int32_t)bytes;
}

// A plain jsr to a proc that removes its arguments takes away what the caller pushed by hand.
static Depth run_callee(const Graph *graph, NodeId node, Depth depth) {
    NodeId callee = graph->nodes.at[node].callee;
    const Proc *proc = callee ? specs_at(graph, callee) : NULL;
    const Item *call = proc && proc->flags & PROC_CLEANSTACK ? node_last_item(graph, node) : NULL;
    if (!call || call->kind == ITEM_CALL || call->flags & ITEM_GENERATED)
        return depth;
    int32_t bytes = (int32_t)proc_fixed_stack_bytes(graph->program, proc);
    int32_t count = proc_has_optional_stack(graph->program, proc) ? constant_in_a(graph, node) : 0;
    if (count > 0)
        bytes += optional_stack_bytes(graph->program, proc, count);
    return (Depth){count < 0 ? -ENDLESS : shifted(depth.least, -bytes),
                   shifted(depth.most, -bytes)};
}

StackUse find_stack_use(const Graph *graph, NodeId node) {
    int32_t left = graph->nodes.at[node].pushes;
    StackUse use = {.peak = left};
    Depth depth = {left, left};
    uint32_t turns = assumed_turns_of(graph, node) % STACK_SIZE;
    for (uint32_t turn = 0; items_move_stack(graph, node) && (!turn || turn < turns); turn++)
        FOR_ITEMS (item, graph, node) {
            if (item->kind == ITEM_STACK_FIX ||
                (item_is_instruction(item) && instruction_of(item)->mnemonic != OP_TXS))
                depth = run_item(graph, node, item, depth);
            use.peak = depth.most > use.peak ? depth.most : use.peak;
        }
    use.at_end = turns_of(graph, node) == STACK_SIZE ? 0 : depth.most;
    use.after_call = run_callee(graph, node, (Depth){use.at_end, use.at_end}).most;
    return use;
}

static void arrive(Follower *follower, NodeId node, Depth depth) {
    Depth *known = &follower->entries[node];
    if (follower->updates[node] == 0) {
        *known = depth;
    } else {
        if (depth.least >= known->least && depth.most <= known->most)
            return;
        bool widen = follower->updates[node] >= WIDEN_AFTER;
        if (depth.least < known->least)
            known->least = widen ? -ENDLESS : depth.least;
        if (depth.most > known->most)
            known->most = widen ? ENDLESS : depth.most;
    }
    follower->updates[node]++;
    VECTOR_PUSH(follower->graph->arena, &follower->pending, node);
}

static void follow_from(Follower *follower, NodeId origin) {
    Graph *graph = follower->graph;
    arrive(follower, origin, (Depth){0, 0});
    while (follower->pending.count) {
        NodeId node = follower->pending.at[--follower->pending.count];
        Depth depth = run_callee(graph, node, run_turns(graph, node, follower->entries[node]));
        follower->exits[node] = depth;
        FOR_SUCCESSORS (next, graph, node)
            if (!counts_depth_afresh(graph, next) && (next != node || !turns_of(graph, node)))
                arrive(follower, next, depth);
    }
}

// Marks what follows a push of a code address, where a loop has left the depth with no bound.
static void find_piled_addresses(Follower *follower) {
    const Graph *graph = follower->graph;
    SourceFinder *finder = NULL;
    Route unused = {0};
    Indexes found = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (follower->exits[node].most < ENDLESS)
            continue;
        for (uint32_t i = node_block(graph, node)->first; i < end_of_items(graph, node); i++) {
            const Item *item = node_item(graph, node, i);
            if (item->kind != ITEM_INSTRUCTION || instruction_of(item)->pushes != 1)
                continue;
            finder = finder ? finder : create_source_finder(graph);
            if (stores_code_address(finder, (Spot){node, i}, &unused))
                flood(graph, node, FOLLOW_JUMPS, follower->has_piled_address, &found);
        }
    }
}

// True if what has been pushed may be an address to return to. An odd byte more than an address is
// taken for data, and so is what a loop pushes, unless it is seen to be an address of code.
static bool may_hold_address(const Follower *follower, NodeId node, int32_t size) {
    Depth depth = follower->exits[node];
    if (depth.most >= ENDLESS)
        return follower->has_piled_address[node];
    return depth.most >= size && (depth.least < depth.most || (depth.most - size) % 2 == 0);
}

static void check_return(const Follower *follower, NodeId node) {
    Graph *graph = follower->graph;
    Depth depth = follower->exits[node];
    bool is_rti = node_has(graph, node, NODE_RTI);
    graph->nodes.at[node].flags |= NODE_LEAVES;
    // A handler behind a ROM vector pulls what the ROM has pushed.
    if (depth.least < 0 && !is_rti)
        doubt_node(graph, node, DOUBT_UNBALANCED_STACK, node_location(graph, node));
    if (depth.most <= 0 || node_has(graph, node, NODE_DECLARED))
        return;
    doubt_node(graph, node, DOUBT_UNBALANCED_STACK, node_location(graph, node));
    if (may_hold_address(follower, node, is_rti ? INTERRUPT_FRAME_SIZE : RETURN_ADDRESS_SIZE))
        add_edge(graph, node, add_indirect_node(graph, node));
}

// The exit that handlers share pulls their registers, and so leaves no address to return to.
static bool is_interrupt_exit(const Graph *graph, NodeId origin, Depth depth) {
    if (!node_has(graph, origin, NODE_CAN_RTI))
        return false;
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes found = {0};
    flood(graph, origin, FOLLOW_JUMPS, seen, &found);
    bool is_exit = true;
    FOR_EACH (node, &found)
        if (node_has(graph, *node, NODE_RETURNS | NODE_MAY_RETURN))
            is_exit &= node_has(graph, *node, NODE_RTI) &&
                       depth.most + graph->nodes.at[*node].exit_depth <= 0;
    VECTOR_RELEASE(graph->arena, &found);
    ARENA_RELEASE(graph->arena, seen, graph->nodes.count);
    return is_exit;
}

// With an address on the stack, a jump to a routine is a call that returns to that address.
static void check_jump_to_origin(const Follower *follower, NodeId node, uint32_t edge) {
    Graph *graph = follower->graph;
    Depth depth = follower->exits[node];
    NodeId origin = graph->edges.at[edge].to;
    if (!node_has(graph, origin, NODE_CAN_RETURN))
        return;
    graph->nodes.at[node].flags |= NODE_LEAVES;
    doubt_node(graph, node, DOUBT_UNBALANCED_STACK, node_location(graph, node));
    if (!may_hold_address(follower, node, RETURN_ADDRESS_SIZE) ||
        is_interrupt_exit(graph, origin, depth))
        return;
    NodeId call = add_virtual_node(graph, node, NODE_TAIL_CALL | NODE_MAY_RETURN, origin);
    graph->nodes.at[call].exit_depth = depth.most;
    add_edge(graph, call, add_indirect_node(graph, node));
    graph->edges.at[edge].to = call;
}

static void check_balance(const Follower *follower, NodeId node) {
    Graph *graph = follower->graph;
    Depth depth = follower->exits[node];
    if (depth.least == 0 && depth.most == 0)
        return;
    if (node_has(graph, node, NODE_REHEARSED)) {
        graph->nodes.at[node].flags |= node_has(graph, node, NODE_RETURNS) ? NODE_LEAVES : 0;
        return;
    }
    if (depth.least != depth.most && node_has(graph, node, NODE_CAN_RETURN))
        doubt_node(graph, node, DOUBT_UNBALANCED_STACK, node_location(graph, node));
    FOR_EDGES (edge, graph, node)
        if (counts_depth_afresh(graph, graph->edges.at[edge].to))
            check_jump_to_origin(follower, node, edge);
    if (node_has(graph, node, NODE_RETURNS))
        check_return(follower, node);
}

// Only where something moves the stack, or regions meet. Elsewhere every depth stays 0.
static Indexes list_origins_to_follow(Graph *graph, bool has_heirs) {
    const Regions *regions = find_regions(graph);
    bool *moves = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        NodeId callee = graph->nodes.at[node].callee;
        const Proc *proc = callee ? specs_at(graph, callee) : NULL;
        if (items_move_stack(graph, node) || (proc && proc->flags & PROC_CLEANSTACK))
            moves[regions->origin_of[node]] = true;
    }
    Indexes origins = {0};
    FOR_EACH (origin, &regions->all)
        if ((has_heirs || moves[*origin] || regions->is_tangled[*origin]) &&
            counts_depth_afresh(graph, *origin))
            VECTOR_PUSH(graph->arena, &origins, *origin);
    return origins;
}

// A trampoline may leave a byte for its targets, which jump to other code that pulls it. Procs on
// that way are not called, so their depths must not count from 0. True if any bytes are left so.
static bool mark_heirs(Graph *graph) {
    Indexes heirs = {0};
    bool *seen = NULL;
    for (NodeId node = graph->blocks.blocks.count; node < graph->nodes.count; node++) {
        if (!graph->nodes.at[node].pushes)
            continue;
        seen = seen ? seen : ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
        add_if_unseen(graph->arena, node, seen, &heirs);
    }
    for (uint32_t i = 0; i < heirs.count; i++)
        FOR_SUCCESSORS (next, graph, heirs.at[i]) {
            const Proc *proc = specs_at(graph, next);
            if (node_has(graph, next, NODE_ORIGIN) ||
                (proc && (proc_needs_exit_code(graph->program, proc) ||
                          has_stack_arguments(graph->program, proc))))
                continue;
            graph->nodes.at[next].flags |= proc ? NODE_INHERITS : 0;
            add_if_unseen(graph->arena, next, seen, &heirs);
        }
    return heirs.count;
}

void follow_stack(Graph *graph) {
    Node *nodes = graph->nodes.at;
    FOR_EACH (node, &graph->nodes)
        if (node->callee)
            nodes[node->callee].flags |= NODE_ORIGIN;
    bool has_heirs = mark_heirs(graph);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (graph->blocks.blocks.at[node].kind == BLOCK_ENTRY)
            nodes[node].flags |= NODE_ORIGIN;
    Indexes origins = list_origins_to_follow(graph, has_heirs);
    if (!origins.count)
        return;
    uint32_t count = graph->nodes.count;
    Follower follower = {.graph = graph,
                         .entries = ARENA_ARRAY(graph->arena, Depth, count),
                         .exits = ARENA_ARRAY(graph->arena, Depth, count),
                         .updates = ARENA_ARRAY(graph->arena, uint8_t, count),
                         .has_piled_address = ARENA_ARRAY(graph->arena, bool, count)};
    for (uint32_t i = 0; i < origins.count; i++)
        follow_from(&follower, origins.at[i]);
    if (graph->escapes.count)
        find_piled_addresses(&follower);
    for (NodeId node = 1; node < count; node++)
        check_balance(&follower, node);
    ARENA_RELEASE(graph->arena, follower.entries, count);
    ARENA_RELEASE(graph->arena, follower.exits, count);
}
