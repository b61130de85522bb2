// The 6502 has no `bra`, so a routine often ends in a branch that is always taken:
//
//             bcs higher
//             bcc lower
//     rates:  .byte 1, 2, 4
//
// If execution were thought to go on, it would run into a table or into another routine. The same
// goes for a call that never returns. So this asks what is known of the flag: of the block itself,
// then of the few blocks that lead to it, and of the returns of a routine that was just called.
//
// Code that has no other way in keeps its edge. Its author expects it to run, and may know of
// something that the graph does not show.
#include "ld65x/analysis/flow/taken.h"

#include "ld65x/analysis/flow/carriers.h"
#include "ld65x/analysis/flow/targets.h"

enum {
    MOST_STEPS_BACK = 12,
    MOST_NESTED_CALLEES = 6,
    MOST_TURNS = 128, // of a loop that saves bytes
};

typedef enum {
    UNASKED,
    UNCLEAR, // it may return to some other place than after its call
    RETURNS,
    NEVER_RETURNS,
} Ending;

typedef struct {
    Graph *graph;
    Groups predecessors; // a callee has NO_NODE among them
    uint32_t *known;     // by node: where `states` has what holds after its items, or 0
    VECTOR(KnownRegisters) states;
    uint8_t *endings; // by callee
} Prover;

Skip skip_at(const Graph *graph, NodeId node) {
    const Block *block = node_block(graph, node);
    if (node_is_virtual(graph, node) || block->end != block->first + 1 || block->named ||
        !node_is_data(graph, node))
        return (Skip){0};
    Skip skip = find_skip(node_unit(graph, node), block->first);
    return patches_at(graph, block->unit, block->first) ? (Skip){0} : skip;
}

// The instruction that a byte of the item spells, or NULL.
static const Instruction *decode(const Unit *unit, const Item *item, uint32_t offset) {
    bool is_number = item->kind == ITEM_VALUE && !item->operand.symbol && item->size == 1;
    if (item->kind != ITEM_BYTES && !is_number)
        return NULL;
    const Instruction *instruction =
        &INSTRUCTIONS[is_number ? (uint8_t)item->operand.addend
                                : unit->bytes.at[item->first_byte + offset - item->offset]];
    return instruction->size && instruction->flow < FLOW_BREAK ? instruction : NULL;
}

DataRun run_data(const Graph *graph, NodeId node) {
    const Unit *unit = node_unit(graph, node);
    uint32_t start = node_offset(graph, node), at = start;
    const Item *item = node_first_item(graph, node), *end = unit->items.at + unit->items.count;
    DataRun run = {.first = decode(unit, item, at)};
    for (; item < end && !item_is_instruction(item); item++)
        while (at < item->offset + item->size) {
            const Instruction *instruction = decode(unit, item, at);
            run.count++;
            if (!instruction || instruction->flow == FLOW_JUMP ||
                instruction->flow >= FLOW_RETURN) {
                run.end = !instruction                     ? DATA_STOPS
                          : instruction->flow == FLOW_JUMP ? DATA_JUMPS
                                                           : DATA_RETURNS;
                return run;
            }
            run.may_leave |= instruction->flow != FLOW_NEXT;
            at += instruction->size;
        }
    run.size = item < end ? item->offset - start : 0;
    run.end = item == end ? DATA_ENDS_UNIT : at == item->offset ? DATA_MEETS_CODE : DATA_SKIPS_CODE;
    return run;
}

const Instruction *final_branch(const Graph *graph, NodeId node) {
    const Item *last = node_is_code(graph, node) ? node_last_item(graph, node) : NULL;
    bool is_plain = last && last->kind == ITEM_INSTRUCTION && !(last->flags & ITEM_HIDDEN) &&
                    instruction_of(last)->flow == FLOW_BRANCH && instruction_of(last)->reads &&
                    !item_is_patched(graph, node, last);
    return is_plain ? instruction_of(last) : NULL;
}

bool add_to_body(Body *body, NodeId node, int32_t depth) {
    for (uint32_t i = 0; i < body->count; i++)
        if (body->nodes[i] == node)
            return body->depths[i] == depth;
    if (body->count == MOST_CALLEE_NODES)
        return false;
    body->nodes[body->count] = node;
    body->depths[body->count++] = depth;
    return true;
}

bool follow_pushes(const Graph *graph, NodeId node, int32_t *depth) {
    FOR_ITEMS (item, graph, node) {
        if (!item_is_instruction(item) && item->kind != ITEM_STACK_FIX)
            continue;
        Mnemonic mnemonic = instruction_of(item)->mnemonic;
        if (item->kind == ITEM_STACK_FIX || item_is_generated_later(item) || mnemonic == OP_TSX ||
            mnemonic == OP_RTI || (*depth += instruction_of(item)->pushes) < 0)
            return false;
    }
    return true;
}

bool returns_level(const Graph *graph, NodeId entry) {
    Body body;
    body.count = 0;
    add_to_body(&body, entry, 0);
    for (uint32_t i = 0; i < body.count; i++) {
        NodeId node = body.nodes[i];
        const Proc *specs = specs_at(graph, node);
        int32_t depth = body.depths[i];
        if (!node_is_code(graph, node) || node_block(graph, node)->sets_stack ||
            (specs && specs->flags & PROC_CLEANSTACK) || node_has(graph, node, NODE_IMPRECISE) ||
            !follow_pushes(graph, node, &depth) || (node_block(graph, node)->has_rts && depth))
            return false;
        FOR_SUCCESSORS (next, graph, node)
            if (!add_to_body(&body, next, depth))
                return false;
    }
    return true;
}

static Ending ending_of(Prover *prover, NodeId callee, unsigned nesting);

// Lists all that the entry leads to without a call. After a txs nothing may return.
static Ending list_body(Prover *prover, NodeId entry, unsigned nesting, Body *body) {
    const Graph *graph = prover->graph;
    Ending ending = NEVER_RETURNS;
    bool sets_stack = false;
    add_to_body(body, entry, 0);
    for (uint32_t i = 0; i < body->count; i++) {
        NodeId node = body->nodes[i], callee = graph->nodes.at[node].callee;
        int32_t depth = body->depths[i];
        if (node_has(graph, node, NODE_RESTART))
            continue;
        if (!node_is_code(graph, node) || node_has(graph, node, NODE_IMPRECISE) ||
            (node_block(graph, node)->is_intricate && !follow_pushes(graph, node, &depth)) ||
            (node_block(graph, node)->has_rts && (depth || !node_has(graph, node, NODE_RETURNS))) ||
            (callee && ending_of(prover, callee, nesting + 1) == UNCLEAR))
            return UNCLEAR;
        ending = node_has(graph, node, NODE_RETURNS) ? RETURNS : ending;
        sets_stack |= node_block(graph, node)->sets_stack;
        if (callee && prover->endings[callee] == NEVER_RETURNS)
            continue;
        FOR_SUCCESSORS (next, graph, node)
            if (!add_to_body(body, next, node_block(graph, node)->sets_stack ? 0 : depth))
                return UNCLEAR;
    }
    return sets_stack && ending == RETURNS ? UNCLEAR : ending;
}

static Ending ending_of(Prover *prover, NodeId callee, unsigned nesting) {
    if (!prover->endings[callee]) {
        if (nesting > MOST_NESTED_CALLEES)
            return UNCLEAR;
        Body body;
        body.count = 0;
        prover->endings[callee] = UNCLEAR; // for a call of itself
        prover->endings[callee] = (uint8_t)list_body(prover, callee, nesting, &body);
    }
    return prover->endings[callee];
}

KnownRegisters known_in_common(KnownRegisters one, KnownRegisters other) {
    for (size_t i = 0; i < COUNT_OF(one.of); i++)
        one.of[i] =
            (KnownBits){one.of[i].ones & other.of[i].ones, one.of[i].zeros & other.of[i].zeros};
    return one;
}

KnownRegisters known_after(const Graph *graph, NodeId node, const Item *item,
                           KnownRegisters registers) {
    if (item->kind != ITEM_INSTRUCTION || item->flags & ITEM_HIDDEN ||
        item_is_patched(graph, node, item))
        return (KnownRegisters){0};
    const Instruction *instruction = instruction_of(item);
    bool has_number = instruction->mode == MODE_IMMEDIATE && !item->operand.symbol &&
                      item->operand.part == PART_WHOLE;
    if (instruction->flow == FLOW_NEXT)
        evaluate_instruction(instruction, &registers,
                             has_number ? exact_bits((uint8_t)item->operand.addend)
                                        : (KnownBits){0});
    return registers;
}

KnownRegisters known_after_block(const Graph *graph, NodeId node, KnownRegisters registers) {
    FOR_ITEMS (item, graph, node)
        registers = known_after(graph, node, item, registers);
    return registers;
}

static KnownRegisters after_items(Prover *prover, NodeId node, unsigned steps);

static KnownRegisters after_call(Prover *prover, NodeId callee, unsigned steps) {
    KnownRegisters known = {0};
    Body body;
    body.count = 0;
    if (ending_of(prover, callee, 0) != RETURNS || list_body(prover, callee, 0, &body) != RETURNS)
        return known;
    for (uint32_t i = 0, returns = 0; i < body.count; i++) {
        if (!node_has(prover->graph, body.nodes[i], NODE_RETURNS))
            continue;
        KnownRegisters here = after_items(prover, body.nodes[i], steps);
        known = returns++ ? known_in_common(known, here) : here;
    }
    return known;
}

// True if both Z and C are still those of one comparison at the end of the block.
static bool ends_in_comparison(const Graph *graph, NodeId node) {
    const Item *setter =
        find_last_write(graph, node, node_block(graph, node)->end, FLAG_Z | FLAG_C);
    bool does = setter && operation_of(instruction_of(setter)) == OPERATION_COMPARE;
    for (const Item *item = setter; does && item <= node_last_item(graph, node); item++)
        does = item->kind == ITEM_INSTRUCTION && !(item->flags & ITEM_HIDDEN);
    return does;
}

// Adds what a branch tells by going one way. What is equal is not less, and what is less not equal.
static void assume_flag(const Graph *graph, NodeId branch, RegisterSet flag, bool is_set,
                        KnownRegisters *known) {
    known->of[register_number(flag)] = exact_bits(is_set);
    if (flag == (is_set ? FLAG_Z : FLAG_C) && ends_in_comparison(graph, branch))
        known->of[register_number(is_set ? FLAG_C : FLAG_Z)] = exact_bits(is_set);
}

static KnownRegisters along_edge(Prover *prover, NodeId from, NodeId to, unsigned steps) {
    const Graph *graph = prover->graph;
    if (!from || !node_is_code(graph, from))
        return (KnownRegisters){0};
    if (graph->nodes.at[from].callee)
        return after_call(prover, graph->nodes.at[from].callee, steps);
    KnownRegisters known = after_items(prover, from, steps);
    const Instruction *branch = final_branch(graph, from);
    uint32_t falls = 0;
    FOR_SUCCESSORS (next, graph, from)
        falls += next == from + 1;
    if (branch && falls < 2 && !node_has(graph, from, NODE_IMPRECISE))
        assume_flag(graph, from, branch->reads, (to != from + 1) == branches_if_set(branch),
                    &known);
    return known;
}

// Data and the ends of units have no edges yet, and lead a little way into what follows.
static bool has_unseen_way_in(const Graph *graph, NodeId node) {
    return node == graph->entry || node_block(graph, node)->kind == BLOCK_ENTRY ||
           node_has(graph, node, NODE_ADDRESS_TAKEN | NODE_IMPRECISE | NODE_C_MAIN) ||
           (graph->link->linkage && node_block(graph, node)->named) ||
           !node_is_code(graph, node - 1) ||
           (node > 2 && !node_is_code(graph, node - 2) &&
            node_offset(graph, node) - node_offset(graph, node - 1) <= LONGEST_OPCODE_TRICK) ||
           (node > 3 && !node_is_code(graph, node - 3) &&
            node_offset(graph, node) - node_offset(graph, node - 2) <= LONGEST_OPCODE_TRICK);
}

static KnownRegisters after_items(Prover *prover, NodeId node, unsigned steps) {
    const Graph *graph = prover->graph;
    if (prover->known[node])
        return prover->states.at[prover->known[node]];
    KnownRegisters known = {0};
    if (steps > MOST_STEPS_BACK || node_has(graph, node, NODE_IMPRECISE))
        return known;
    prover->known[node] = prover->states.count;
    VECTOR_PUSH(graph->arena, &prover->states, known); // for a loop that leads back here
    Members ways = group_members(&prover->predecessors, node);
    for (uint32_t i = 0; i < ways.count && (i || !has_unseen_way_in(graph, node)); i++) {
        KnownRegisters here = along_edge(prover, ways.at[i], node, steps + 1);
        known = i ? known_in_common(known, here) : here;
    }
    return prover->states.at[prover->known[node]] = known_after_block(graph, node, known);
}

// Most branches test what has just come from memory, and need no closer look.
static bool may_be_decided(const Graph *graph, NodeId node, RegisterSet flag) {
    const Item *setter = find_last_write(graph, node, node_block(graph, node)->end, flag);
    if (!setter)
        return true;
    const Instruction *instruction = instruction_of(setter);
    if (instruction->access)
        return instruction->mnemonic == OP_ORA || instruction->mnemonic == OP_AND ||
               instruction->mnemonic == OP_LSR || instruction->mnemonic == OP_ROR;
    return operation_of(instruction) != OPERATION_COMPARE;
}

static bool never_falls(Prover *prover, NodeId node) {
    const Graph *graph = prover->graph;
    NodeId callee = graph->nodes.at[node].callee;
    if (callee)
        return ending_of(prover, callee, 0) == NEVER_RETURNS;
    const Instruction *branch = final_branch(graph, node);
    if (!branch || !may_be_decided(graph, node, branch->reads))
        return false;
    KnownBits flag = after_items(prover, node, 0).of[register_number(branch->reads)];
    return bits_are_exact(flag) && (flag.ones != 0) == branches_if_set(branch);
}

// True if the item may write the byte, whatever names it goes by.
static bool may_change(const Graph *graph, NodeId node, const Item *item, ByteKey key) {
    ByteKey other = accessed_key(graph->link, item);
    return instruction_of(item)->access & ACCESS_WRITE &&
           (!writes_directly(item) || item_is_patched(graph, node, item) || !other ||
            other == key || !unit_of_key(other) != !unit_of_key(key));
}

// A loop may keep its count in a byte that the block before it has set.
static KnownBits count_in_memory(const Graph *graph, NodeId loop, const Item *step) {
    ByteKey key = accessed_key(graph->link, step);
    KnownBits count = {0};
    KnownRegisters known = {0};
    if (!writes_directly(step) || !key || !node_is_code(graph, loop - 1) ||
        graph->nodes.at[loop - 1].callee)
        return count;
    FOR_ITEMS (item, graph, loop - 1) {
        RegisterSet stored = stored_register(instruction_of(item));
        if (may_change(graph, loop - 1, item, key))
            count = stored && writes_directly(item) && accessed_key(graph->link, item) == key
                        ? known.of[register_number(stored)]
                        : (KnownBits){0};
        known = known_after(graph, loop - 1, item, known);
    }
    FOR_ITEMS (item, graph, loop)
        if (item != step && may_change(graph, loop, item, key))
            return (KnownBits){0};
    return count;
}

// A handler saves a row of variables so:
//
//             ldx #7
//     save:   lda scratch,x
//             pha
//             dex
//             bpl save
static uint16_t count_turns(Prover *prover, NodeId node) {
    const Graph *graph = prover->graph;
    const Instruction *branch = final_branch(graph, node);
    Members ways = group_members(&prover->predecessors, node);
    if (!branch || ways.count != 2 || ways.at[0] != node - 1 || ways.at[1] != node ||
        has_unseen_way_in(graph, node))
        return 0;
    KnownRegisters known = along_edge(prover, node - 1, node, 0);
    const Item *step = find_last_write(graph, node, node_block(graph, node)->end, branch->reads);
    KnownBits count = step ? count_in_memory(graph, node, step) : (KnownBits){0};
    for (unsigned turns = 1; turns <= STACK_SIZE; turns++) {
        FOR_ITEMS (item, graph, node)
            if (item == step && bits_are_exact(count))
                count = evaluate_instruction(instruction_of(item), &known, count);
            else
                known = known_after(graph, node, item, known);
        KnownBits flag = known.of[register_number(branch->reads)];
        if (!bits_are_exact(flag))
            break;
        if ((flag.ones != 0) == branches_if_set(branch))
            continue;
        if (bits_are_exact(count))
            return turns <= MOST_TURNS ? (uint16_t)(turns | TURNS_IN_MEMORY) : 0;
        return turns <= MOST_TURNS || turns == STACK_SIZE ? (uint16_t)turns : 0;
    }
    return 0;
}

static void count_loops(Prover *prover) {
    Graph *graph = prover->graph;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        uint16_t turns = node_block(graph, node)->is_intricate ? count_turns(prover, node) : 0;
        if (turns && !graph->turns)
            graph->turns = ARENA_ARRAY(graph->arena, uint16_t, graph->blocks.blocks.count);
        if (turns)
            graph->turns[node] = turns;
    }
}

// Short data may be an opcode that skips an instruction, and code in bytes has no label.
static bool stands_alone(const Prover *prover, NodeId node) {
    const Graph *graph = prover->graph;
    const Block *block = node_block(graph, node);
    if (node_is_code(graph, node))
        return group_members(&prover->predecessors, node).count > 1 ||
               node_has(graph, node, NODE_ADDRESS_TAKEN);
    return block->kind == BLOCK_END ||
           (block->kind == BLOCK_DATA && block->named &&
            (!node_is_code(graph, node + 1) ||
             node_offset(graph, node + 1) - node_offset(graph, node) > LONGEST_OPCODE_TRICK));
}

void drop_false_falls(Graph *graph) {
    uint32_t count = graph->nodes.count;
    Prover prover = {graph, .known = ARENA_ARRAY(graph->arena, uint32_t, count),
                     .endings = ARENA_ARRAY(graph->arena, uint8_t, count)};
    Memberships ways = {0};
    VECTOR_RESERVE(graph->arena, &ways, graph->edges.count + count);
    for (NodeId node = 1; node < count; node++) {
        if (graph->nodes.at[node].callee)
            VECTOR_PUSH(graph->arena, &ways, (Membership){graph->nodes.at[node].callee, NO_NODE});
        FOR_SUCCESSORS (next, graph, node)
            VECTOR_PUSH(graph->arena, &ways, (Membership){next, node});
    }
    prover.predecessors = groups_build(graph->arena, &ways, count);
    VECTOR_PUSH(graph->arena, &prover.states, (KnownRegisters){0});
    count_loops(&prover);
    Indexes found = {0};
    for (NodeId node = 1; node + 1 < graph->blocks.blocks.count; node++) {
        const Edge *fall = &graph->edges.at[graph->nodes.at[node].first_edge]; // it was added last
        if (fall->to == node + 1 && (fall->next || graph->nodes.at[node].callee) &&
            stands_alone(&prover, node + 1) && !node_has(graph, node, NODE_IMPRECISE) &&
            never_falls(&prover, node))
            VECTOR_PUSH(graph->arena, &found, node);
    }
    FOR_EACH (node, &found) {
        uint32_t *first = &graph->nodes.at[*node].first_edge;
        graph->edges.at[*first].to = NO_NODE;
        *first = graph->edges.at[*first].next;
    }
    ARENA_RELEASE(graph->arena, prover.known, count);
}
