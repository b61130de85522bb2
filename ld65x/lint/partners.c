// Where a routine plays with its stack, as an interpreter does, its depth shows nothing. But a row
// of pushes or pulls that has lost one of them shows that by itself:
//
//     lda text+1          pla
//     lda text            sta text
//     pha                 sta text+1
#include "common/semantics.h"
#include "ld65x/lint/balance.h"

enum {
    FARTHEST_USE = 12, // in instructions
    ROW = 2,           // other pulls to variables, on either side
};

// NULL at either end of the block, and for a note.
static const Item *instruction_in(const Graph *graph, NodeId node, uint32_t index) {
    const Block *block = node_block(graph, node);
    bool is_inside = index >= block->first && index < block->end;
    return is_inside && item_is_instruction(node_item(graph, node, index))
               ? node_item(graph, node, index)
               : NULL;
}

static bool has_mnemonic(const Item *item, Mnemonic mnemonic) {
    return item && instruction_of(item)->mnemonic == mnemonic;
}

static const ItemEffect *effect_at(Lint *lint, NodeId node, uint32_t index) {
    ItemNumber first = lint->file->flow.nodes.at[node].item;
    return &lint_contracts(lint)->effects[first + index - node_block(lint->graph, node)->first];
}

// True if A and the flags of a load are overwritten before anything looks at them.
static bool is_unused(Lint *lint, NodeId node, uint32_t index) {
    const Graph *graph = lint->graph;
    RegisterSet held = REG_A | FLAG_Z;
    for (uint32_t steps = 0; steps < FARTHEST_USE && node_is_code(graph, node); steps++) {
        if (++index < node_block(graph, node)->end) {
            const Item *item = instruction_in(graph, node, index);
            if (!item || instruction_of(item)->reads & held ||
                instruction_of(item)->flow == FLOW_BRANCH)
                return false;
            held &= (RegisterSet)~instruction_of(item)->writes;
            if (!held)
                return true;
            continue;
        }
        Members nexts = flow_successors(&lint->file->flow, node);
        RoutineId callee = lint->file->flow.nodes.at[node].callee;
        if (callee) {
            const Contract *contract = &lint_contracts(lint)->of_routines[callee];
            return !contract->unknown && !(set_registers(contract->reads) & (held | FLAG_N)) &&
                   contract->can_return && !(held & ~set_registers(contract->kills));
        }
        if (nexts.count != 1 || !nexts.at)
            return false;
        node = is_jump(graph, *nexts.at) ? graph->nodes.at[*nexts.at].callee : *nexts.at;
        index = node_block(graph, node)->first - 1;
    }
    return false;
}

// A load that nothing uses, among pushes and pulls. To read a chip may be an end in itself.
static bool lacks_push(Lint *lint, NodeId node, uint32_t index) {
    const Graph *graph = lint->graph;
    const Item *load = instruction_in(graph, node, index);
    if (!load || loaded_register(instruction_of(load)) != REG_A || instruction_of(load)->pushes ||
        instruction_of(load)->mode == MODE_IMMEDIATE || item_is_patched(graph, node, load))
        return false;
    const ItemEffect *effect = effect_at(lint, node, index);
    bool reads_chip = item_accesses_memory(load) && !effect->read.end &&
                      !node_is_data(graph, node_of_label(graph, load->operand.symbol));
    return !reads_chip && is_unused(lint, node, index);
}

// Of `pla / sta variable`.
static bool pulls_to_variable(const Graph *graph, NodeId node, uint32_t index) {
    return has_mnemonic(instruction_in(graph, node, index), OP_PLA) &&
           has_mnemonic(instruction_in(graph, node, index + 1), OP_STA);
}

// A second store of a byte that was just pulled: to the next address, or amid a row of pulls.
static bool lacks_pull(Lint *lint, NodeId node, uint32_t index) {
    const Graph *graph = lint->graph;
    const Item *store = instruction_in(graph, node, index),
               *before = instruction_in(graph, node, index - 1);
    if (!has_mnemonic(store, OP_STA) || !has_mnemonic(before, OP_STA) || !writes_directly(store) ||
        !writes_directly(before))
        return false;
    const Item *pull = find_last_write(graph, node, index, REG_A);
    Members sources = group_members(&graph->predecessors, node);
    if (!pull && sources.count == 1 && node_is_code(graph, *sources.at) &&
        !graph->nodes.at[*sources.at].callee)
        pull = find_last_write(graph, *sources.at, node_block(graph, *sources.at)->end, REG_A);
    VariableRange one = effect_at(lint, node, index - 1)->written,
                  other = effect_at(lint, node, index)->written;
    if (!has_mnemonic(pull, OP_PLA))
        return false;
    if (!one.end || !other.end) // a chip that takes a word byte by byte
        return operands_are_equal(before->operand, store->operand);
    const Variable *variables = lint_contracts(lint)->variables.at;
    uint32_t first = variables[one.first].address, second = variables[other.first].address;
    if (first + 1 == second || second + 1 == first)
        return true;
    int row = 0;
    for (uint32_t pair = 0; pair < ROW; pair++)
        row += pulls_to_variable(graph, node, index - 4 - 2 * pair) +
               pulls_to_variable(graph, node, index + 1 + 2 * pair);
    return row >= ROW && pull + 1 == before;
}

static void check_node(Lint *lint, NodeId node) {
    const Block *block = node_block(lint->graph, node);
    for (uint32_t index = block->first; index < block->end; index++) {
        Location where = node_item(lint->graph, node, index)->where;
        if (lacks_push(lint, node, index))
            add_finding(lint, WARN_STACK_BALANCE, block->unit, where,
                        "nothing uses what this loads among pushes; a pha may be missing after it");
        else if (lacks_pull(lint, node, index))
            add_finding(lint, WARN_STACK_BALANCE, block->unit, where,
                        "this stores a pulled byte a second time; a pla may be missing before it");
    }
}

static bool pushes_or_pulls(const Graph *graph, RoutineId routine) {
    FOR_GROUP (node, &graph->routine_nodes, routine)
        if (node_is_code(graph, *node))
            FOR_ITEMS (item, graph, *node)
                if (item_is_instruction(item) && instruction_of(item)->flow == FLOW_NEXT &&
                    instruction_of(item)->pushes)
                    return true;
    return false;
}

void check_partners(Lint *lint, RoutineId routine, const bool *is_real) {
    if (!pushes_or_pulls(lint->graph, routine))
        return;
    FOR_GROUP (node, &lint->graph->routine_nodes, routine)
        if (node_is_code(lint->graph, *node) && is_real[*node])
            check_node(lint, *node);
}
