// Finds the items that must keep their size: those that an address such as `label+4` counts past,
// that the program reads or writes, and that a timed stretch runs.
#include "ld65x/analysis/frozen/frozen.h"

static void fix_between(const Graph *graph, UnitId unit, uint32_t one, uint32_t other,
                        bool *is_fixed) {
    for (uint32_t i = one < other ? one : other; i < one || i < other; i++)
        is_fixed[slot_of(&graph->blocks, unit, i)] = true;
}

// `label+4` counts the bytes between. `label-1` is for an rts or an index, and counts none.
static void fix_span(const Graph *graph, Operand operand, bool *is_fixed) {
    const Symbol *label = &graph->program->symbols.at[operand.symbol];
    if (label->kind != SYMBOL_LABEL || !blocks_cover(&graph->blocks, label->unit) ||
        operand.addend == 0 || operand.addend == -1)
        return;
    const Unit *unit = &graph->program->units.at[label->unit];
    Landing landing = find_landing(unit, label->unit, label->item, operand.addend);
    if (!landing.unit)
        landing.item = operand.addend < 0 ? 0 : unit->items.count;
    fix_between(graph, label->unit, label->item,
                landing.item + (operand.addend > 0 && landing.skew), is_fixed);
}

// An access to a label means the instruction that was written there, so nothing may come before it.
static void fix_accessed_label(const Graph *graph, Operand operand, bool *is_fixed) {
    const Symbol *label = operand_label(graph->link, operand);
    if (!label || !blocks_cover(&graph->blocks, label->unit))
        return;
    const Items *items = &graph->program->units.at[label->unit].items;
    for (uint32_t i = label->item; i < items->count && !items->at[i].size; i++)
        is_fixed[slot_of(&graph->blocks, label->unit, i)] = true;
}

static bool accesses_memory(const Item *item) {
    if (item->kind == ITEM_ARGUMENT)
        return !item_uses_value(item);
    return item_is_instruction(item) && instruction_of(item)->access != ACCESS_NONE;
}

static void fix_measured(const Graph *graph, UnitId id, bool *is_fixed) {
    const Items *items = &graph->program->units.at[id].items;
    for (uint32_t i = 0; i < items->count; i++) {
        const Item *item = &items->at[i];
        is_fixed[slot_of(&graph->blocks, id, i)] |= (item->flags & ITEM_RIGID) != 0;
        fix_span(graph, item->operand, is_fixed);
        const Symbol *target =
            item->kind == ITEM_DISPLACEMENT ? operand_label(graph->link, item->operand) : NULL;
        if (target && target->unit == id) // bbr and bbs cannot grow
            fix_between(graph, id, i, target->item, is_fixed);
        if (accesses_memory(item))
            fix_accessed_label(graph, item->operand, is_fixed);
    }
}

bool *find_measured_items(const Graph *graph) {
    bool *is_fixed = ARENA_ARRAY(graph->arena, bool, graph->blocks.slot_count);
    for (UnitId id = 1; id < graph->program->units.count; id++)
        if (blocks_cover(&graph->blocks, id))
            fix_measured(graph, id, is_fixed);
    FOR_EACH (parameter, &graph->program->parameters) {
        fix_span(graph, parameter->low.address, is_fixed);
        fix_span(graph, parameter->high.address, is_fixed);
    }
    return is_fixed;
}

typedef struct {
    bool *is_timed, *is_called; // by node
    Indexes timed;
    Indexes stretches; // the nodes of their own items
} Timing;

// A stretch's own nodes are marked first, so that no flood runs on past its end.
static void survey_unit(const Graph *graph, UnitId id, bool *is_fixed, Timing *timing) {
    const Items *items = &graph->program->units.at[id].items;
    int32_t open_stretches = 0;
    for (uint32_t i = 0; i < items->count; i++) {
        const Item *item = &items->at[i];
        NodeId node = block_of(&graph->blocks, id, i);
        open_stretches += item->kind == ITEM_CYCLES;
        is_fixed[slot_of(&graph->blocks, id, i)] |= open_stretches > 0;
        timing->is_timed[node] |= open_stretches > 0;
        open_stretches -= item->kind == ITEM_END_CYCLES;
        if (open_stretches > 0 && i + 1 == node_block(graph, node)->end)
            VECTOR_PUSH(graph->arena, &timing->stretches, node);
    }
}

bool *find_fixed_items(const Graph *graph) {
    bool *is_fixed = find_measured_items(graph);
    Timing timing = {.is_timed = ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                     .is_called = ARENA_ARRAY(graph->arena, bool, graph->nodes.count)};
    for (UnitId id = 1; id < graph->program->units.count; id++)
        if (blocks_cover(&graph->blocks, id))
            survey_unit(graph, id, is_fixed, &timing);
    FOR_EACH (node, &timing.stretches) {
        flood(graph, graph->nodes.at[*node].callee, FOLLOW_CALLS, timing.is_called, &timing.timed);
        FOR_SUCCESSORS (next, graph, *node)
            flood(graph, next, FOLLOW_CALLS, timing.is_timed, &timing.timed);
    }
    FOR_EACH (node, &timing.timed) {
        const Block *block = node_block(graph, *node);
        for (uint32_t i = block->first; i < block->end && !node_is_virtual(graph, *node); i++)
            is_fixed[slot_of(&graph->blocks, block->unit, i)] = true;
    }
    return is_fixed;
}
