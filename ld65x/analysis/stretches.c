#include "ld65x/analysis/stretches.h"

#include "ld65x/analysis/analysis.h"

// The object reader has made sure that stretches nest.
uint32_t end_of_stretch(const Item *items, uint32_t start) {
    uint32_t end = start;
    for (int open = 1; open > 0;) {
        end++;
        open += (items[end].kind == ITEM_CYCLES) - (items[end].kind == ITEM_END_CYCLES);
    }
    return end;
}

// The analysis speaks of the start of a block, so a change of D within it is looked at here.
static bool may_be_decimal(const Graph *graph, const bool *decimal, UnitId unit, uint32_t item) {
    NodeId node = block_of(&graph->blocks, unit, item);
    const Item *change = find_last_write(graph, node, item, FLAG_D);
    while (change && change->flags & ITEM_GENERATED && instruction_of(change)->mnemonic == OP_PLP &&
           change != node_unit(graph, node)->items.at && change[-1].flags & ITEM_GENERATED &&
           instruction_of(change - 1)->mnemonic == OP_PHP) // as in a delay
        change =
            find_last_write(graph, node, unit_index_of(node_unit(graph, node), change), FLAG_D);
    if (change)
        return instruction_of(change)->mnemonic != OP_CLD;
    return !graph->nodes.at[node].routine || decimal[node];
}

Stretches stretches_of(const Link *link, UnitId id) {
    Stretches stretches = {0};
    const Graph *graph = analyzed_graph(link);
    if (!link->units[id].has_timing || !blocks_cover(&graph->blocks, id))
        return stretches;
    const bool *decimal = analyzed_decimal_mode(link, true).before;
    const Items *items = &link->program.units.at[id].items;
    for (uint32_t i = 0; i < items->count; i++)
        if (items->at[i].kind == ITEM_CYCLES)
            VECTOR_PUSH(link->arena, &stretches,
                        (Stretch){link->units[id].concluded_id, i, end_of_stretch(items->at, i),
                                  may_be_decimal(graph, decimal, id, i)});
    return stretches;
}
