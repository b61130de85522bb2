// A txs may put anything in S, but programs use it in few ways. Besides starting afresh and going
// back to a saved S, they make room or drop bytes:
//
//     tsx
//     inx
//     inx
//     txs
//
// And a raster interrupt of the C64 becomes exact by letting a second one in, whose handler begins
// with a txs of the X that the first has filled with `tsx / cli`.
#include "ld65x/analysis/flow/txs.h"

#include "ld65x/analysis/flow/carriers.h"
#include "ld65x/analysis/flow/definitions.h"
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/flow/taken.h"

enum {
    MOST_COUNTINGS = 4,     // of inx and dex, between the constant and the txs
    LARGEST_IDLE_LOOP = 64, // in nodes
};

// True if the register's value comes from constants alone.
static bool is_constant(Graph *graph, UnitId unit, const Item *item, unsigned countings) {
    Definitions found = find_register_definitions(graph, unit, item, REG_X);
    bool is = !found.is_partial && found.count;
    FOR_EACH (definition, &found) {
        Mnemonic mnemonic = instruction_of(definition->item)->mnemonic;
        bool counts = mnemonic == OP_INX || mnemonic == OP_DEX;
        is = is &&
             (counts ? definition->item == item ||
                           (countings < MOST_COUNTINGS &&
                            is_constant(graph, definition->unit, definition->item, countings + 1))
                     : definition_is_immediate(definition));
    }
    return is;
}

// A cartridge may switch banks by a store to its own `ldx #$ff`. Whatever that loads, it is no S
// if the program never reads S.
static bool is_patched_constant(const Graph *graph, NodeId node) {
    const Item *load = find_last_write(graph, node, node_block(graph, node)->end, REG_X);
    bool is = load && instruction_of(load)->mnemonic == OP_LDX &&
              instruction_of(load)->mode == MODE_IMMEDIATE &&
              !node_has(graph, node, NODE_CAN_RETURN);
    for (NodeId other = 1; is && other < graph->blocks.blocks.count; other++)
        is = !reads_s(graph, other);
    return is;
}

// A loop that blinks an error code for ever may use S as one more register.
static bool ends_use_of_stack(const Graph *graph, NodeId node) {
    Trail trail = {.graph = graph};
    begin_trail(&trail, (Waypoint){.node = node}, LARGEST_IDLE_LOOP);
    for (uint32_t i = 0; i < trail.steps.count; i++) {
        NodeId here = trail.steps.at[i].node;
        const Node *at = &graph->nodes.at[here];
        bool is_jump = at->flags & NODE_RESTART || node_behind(graph, here) != here;
        StackUse use = find_stack_use(graph, here);
        if (!is_jump && (!node_is_code(graph, here) || at->callee || at->flags & NODE_RETURNS ||
                         (i && (use.peak || use.at_end))))
            return false;
        if (at->callee)
            extend_trail(&trail, (Waypoint){0}, at->callee);
        FOR_SUCCESSORS (next, graph, here)
            extend_trail(&trail, (Waypoint){0}, next);
    }
    return !trail.is_cut_short;
}

// How far below the present S the block's txs puts it, if the block begins with this S.
static Txs try_move(const Graph *graph, NodeId node, uint8_t s) {
    KnownRegisters known = {0};
    FOR_ITEMS (item, graph, node) {
        if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->mnemonic == OP_TSX)
            evaluate_instruction(instruction_of(item), &known, exact_bits(s));
        else
            known = known_after(graph, node, item, known);
        s = (uint8_t)(s - (item->kind == ITEM_INSTRUCTION ? instruction_of(item)->pushes : 0));
        known.of[register_number(FLAG_D)] = exact_bits(0); // nobody counts bytes in decimal
    }
    KnownBits x = known.of[register_number(REG_X)];
    return (Txs){bits_are_exact(x) ? TXS_MOVES : TXS_UNKNOWN, (int8_t)(s - x.ones)};
}

// True if no way through the routine changes X before the node's txs.
static bool has_x_of_handler(const Graph *graph, NodeId node) {
    NodeId entry = routine_of(graph, node)->entry;
    bool is_handler = false;
    FOR_EACH (handler, &graph->handlers)
        is_handler |= *handler == entry;
    for (NodeId before = entry; is_handler && before <= node; before++)
        is_handler =
            !(node_block(graph, before)->changes & REG_X) && !graph->nodes.at[before].callee;
    return is_handler && entry <= node;
}

bool hands_on_s(const Graph *graph, NodeId node) {
    if (!node_ends_in(graph, node, OP_CLI) || !node_has(graph, node + 1, NODE_REENTRANT))
        return false;
    const Item *load = find_last_write(graph, node, node_block(graph, node)->end, REG_X);
    return load && instruction_of(load)->mnemonic == OP_TSX;
}

static bool some_handler_hands_on_s(const Graph *graph) {
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (hands_on_s(graph, node))
            return true;
    return false;
}

Txs judge_txs(Graph *graph, NodeId node) {
    if (node_is_virtual(graph, node) || !node_block(graph, node)->sets_stack)
        return (Txs){.kind = TXS_NONE};
    const Item *txs = node_last_item(graph, node);
    if (txs->flags & ITEM_GENERATED)
        return (Txs){.kind = TXS_NONE};
    if (node_has(graph, node, NODE_SETS_STACK))
        return (Txs){.kind = TXS_STARTS};
    if (comes_back_to_saved_s(graph, node))
        return (Txs){.kind = TXS_UNWINDS};
    // Two values of S with no bit in common tell a sum from a mask.
    Txs one = try_move(graph, node, 0x55), other = try_move(graph, node, 0xaa);
    if (one.kind == TXS_MOVES && other.kind == TXS_MOVES && one.pushes == other.pushes)
        return one;
    if (is_constant(graph, node_block(graph, node)->unit, txs, 0) ||
        is_patched_constant(graph, node) || ends_use_of_stack(graph, node))
        return (Txs){.kind = TXS_STARTS};
    bool drops = has_x_of_handler(graph, node) && some_handler_hands_on_s(graph);
    return (Txs){.kind = drops ? TXS_DROPS : TXS_UNKNOWN};
}
