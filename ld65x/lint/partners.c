// Where a routine plays with its stack, as an interpreter does, its depth shows nothing. But a row
// of pushes or pulls that has lost one of them shows that by itself:
//
//     lda text+1          pla
//     lda text            sta text
//     pha                 sta text+1
#include "common/semantics.h"
#include "ld65x/lint/balance.h"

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

// A load that the next overwrites, beside a push. To read a chip may be an end in itself.
static bool lacks_push(Lint *lint, NodeId node, uint32_t index) {
    const Graph *graph = lint->graph;
    const Item *load = instruction_in(graph, node, index);
    if (!has_mnemonic(load, OP_LDA) || item_is_patched(graph, node, load))
        return false;
    uint32_t next = index + 1;
    if (has_mnemonic(instruction_in(graph, node, next), OP_INY) ||
        has_mnemonic(instruction_in(graph, node, next), OP_DEY))
        next++;
    return has_mnemonic(instruction_in(graph, node, next), OP_LDA) &&
           (has_mnemonic(instruction_in(graph, node, index - 1), OP_PHA) ||
            has_mnemonic(instruction_in(graph, node, next + 1), OP_PHA)) &&
           (!item_accesses_memory(load) || effect_at(lint, node, index)->read.end);
}

// A store of a byte that was just pulled, and has gone to the next address already.
static bool lacks_pull(Lint *lint, NodeId node, uint32_t index) {
    const Graph *graph = lint->graph;
    const Item *store = instruction_in(graph, node, index),
               *before = instruction_in(graph, node, index - 1);
    if (!has_mnemonic(store, OP_STA) || !has_mnemonic(before, OP_STA) || !writes_directly(store) ||
        !writes_directly(before))
        return false;
    const Item *pull = find_last_write(graph, node, index, REG_A);
    VariableRange one = effect_at(lint, node, index - 1)->written,
                  other = effect_at(lint, node, index)->written;
    if (!has_mnemonic(pull, OP_PLA) || !one.end || !other.end)
        return false;
    const Variable *variables = lint_contracts(lint)->variables.at;
    uint32_t first = variables[one.first].address, second = variables[other.first].address;
    return first + 1 == second || second + 1 == first;
}

void check_partners(Lint *lint, NodeId node) {
    const Block *block = node_block(lint->graph, node);
    for (uint32_t index = block->first; index < block->end; index++) {
        Location where = node_item(lint->graph, node, index)->where;
        if (lacks_push(lint, node, index))
            add_finding(lint, WARN_STACK_BALANCE, block->unit, where,
                        "nothing uses what this loads among pushes; a pha may be missing after it");
        else if (lacks_pull(lint, node, index))
            add_finding(lint, WARN_STACK_BALANCE, block->unit, where,
                        "this stores one pulled byte to both halves of a word; a pla may be "
                        "missing before it");
    }
}
