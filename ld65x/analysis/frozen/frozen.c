// Finds what -O must leave alone: code that the program has measured, timed, placed or patched, or
// that cannot be followed; and all that was written by hand, unless the program is closed.
#include "ld65x/analysis/frozen/frozen.h"
#include "common/specs.h"
#include "ld65x/input/read/inputs.h"

#include <string.h>

enum {
    OPCODE_TSX = 0xba
};

static bool reads_stack_pointer(const Graph *graph, NodeId node) {
    FOR_ITEMS (item, graph, node)
        if (item_is_instruction(item) && instruction_of(item)->mnemonic == OP_TSX)
            return true;
    return false;
}

// Code of cc65 that could not be decoded may do so, if any of its bytes could be a tsx.
static bool may_read_stack_pointer(const Graph *graph, NodeId foreign) {
    const Item *last = node_last_item(graph, graph->nodes.at[foreign].block);
    const Symbol *label = last ? operand_label(graph->link, last->operand) : NULL;
    if (!label || !unit_is_opaque(graph->program, label->unit))
        return false;
    const Bytes *bytes = &graph->program->units.at[label->unit].bytes;
    return bytes->count && memchr(bytes->at, OPCODE_TSX, bytes->count);
}

static bool has_stack_parameters(const Graph *graph, NodeId entry) {
    const Proc *proc = specs_at(graph, entry);
    return proc && has_stack_arguments(graph->program, proc);
}

static uint8_t own_habits(const Graph *graph, NodeId node) {
    if (node_has(graph, node, NODE_IMPRECISE | NODE_MAY_DROP) ||
        (node_is_code(graph, node) && reads_stack_pointer(graph, node)) ||
        has_stack_parameters(graph, node))
        return HABIT_LOOKS;
    if (node_is_in_slot(graph, node))
        return HABIT_LEAVES;
    if (!node_has(graph, node, NODE_FOREIGN) || specs_at(graph, node))
        return 0;
    return may_read_stack_pointer(graph, node) ? HABIT_LOOKS | HABIT_LEAVES : HABIT_LEAVES;
}

static uint8_t inherited_habits(const Graph *graph, NodeId site, uint8_t habits) {
    if (node_has(graph, site, NODE_TAIL_CALL))
        return habits;
    return (habits & HABIT_GENERATES) |
           (habits & (HABIT_LOOKS | HABIT_CALLEE_LOOKS) ? HABIT_CALLEE_LOOKS : 0);
}

const uint8_t *find_habits(const Graph *graph) {
    uint8_t *habits = ARENA_ARRAY(graph->arena, uint8_t, graph->routines.count);
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        const Item *last = node_last_item(graph, node); // a placeholder ends its block
        if (graph->nodes.at[node].routine)
            habits[graph->nodes.at[node].routine] |=
                own_habits(graph, node) |
                (last && item_is_generated_later(last) ? HABIT_GENERATES : 0);
    }
    spread_to_callers(graph, habits, inherited_habits);
    return habits;
}

bool callee_reads_stack(const Graph *graph, const uint8_t *habits, NodeId call) {
    NodeId callee = nested_callee(graph, call);
    return callee && habits[graph->nodes.at[callee].routine] & HABIT_LOOKS &&
           !has_stack_parameters(graph, callee);
}

typedef struct {
    const Graph *graph;
    bool *is_frozen;
    bool *is_led_to, *is_in_stretch; // by node
    bool *has_assembly;              // by proc
} Freezer;

// Both ends are included.
static void freeze_items(const Freezer *freezer, UnitId unit, uint32_t one, uint32_t other) {
    for (uint32_t i = one < other ? one : other; i <= one || i <= other; i++)
        freezer->is_frozen[slot_of(&freezer->graph->blocks, unit, i)] = true;
}

static void freeze_node(const Freezer *freezer, NodeId node) {
    const Block *block = node_block(freezer->graph, node);
    if (!node_is_virtual(freezer->graph, node) && block->first < block->end)
        freeze_items(freezer, block->unit, block->first, block->end - 1);
}

static bool begins_stretch(const Graph *graph, NodeId node) {
    const Block *block = node_block(graph, node);
    return block->named || block->first == 0 || block->kind == BLOCK_END;
}

// From the last label with a name to the next.
static void freeze_stretch(const Freezer *freezer, NodeId node) {
    const Graph *graph = freezer->graph;
    if (freezer->is_in_stretch[node])
        return;
    while (!begins_stretch(graph, node))
        node--;
    do {
        freeze_node(freezer, node);
        freezer->is_in_stretch[node++] = true;
    } while (!node_is_virtual(graph, node) && !begins_stretch(graph, node));
}

static void freeze_reach(const Freezer *freezer, UnitId id, uint32_t item, int32_t distance) {
    const Unit *unit = &freezer->graph->program->units.at[id];
    Landing landing = find_landing(unit, id, item, distance);
    if (landing.unit)
        freeze_items(freezer, id, item, skip_notes(unit, landing.item));
}

// Whatever the value is, it may count on the bytes between those of its labels that share a unit.
static void freeze_expression(const Freezer *freezer, Operand operand) {
    const Graph *graph = freezer->graph;
    const Symbol *symbols = graph->program->symbols.at;
    Members labels = labels_of(graph->link, operand, false);
    for (uint32_t i = 1; i < labels.count; i++) {
        const Symbol *label = &symbols[labels.at[i]];
        uint32_t other = i - 1;
        while (other > 0 && symbols[labels.at[other]].unit != label->unit)
            other--;
        const Symbol *before = &symbols[labels.at[other]];
        if (before->unit == label->unit && blocks_cover(&graph->blocks, label->unit))
            freeze_items(freezer, label->unit, before->item, label->item);
    }
}

// find_fixed_items has seen to `label+4`. What is left is `label-1`, and code that is read.
static void freeze_what_is_named(const Freezer *freezer, const Item *item) {
    const Graph *graph = freezer->graph;
    const Symbol *symbol = &graph->program->symbols.at[item->operand.symbol];
    bool is_address = item_is_instruction(item) && !item_uses_value(item);
    if (!item->operand.symbol)
        return;
    if (symbol->kind != SYMBOL_LABEL) {
        freeze_expression(freezer, item->operand);
    } else if (node_is_code(graph, node_of_label(graph, item->operand.symbol)) ||
               (item->operand.addend < 0 && blocks_cover(&graph->blocks, symbol->unit))) {
        bool is_read = is_address ? instruction_of(item)->access
                                  : item->kind == ITEM_ARGUMENT && !item_uses_value(item);
        if (is_read || (is_address && item->operand.addend))
            freeze_reach(freezer, symbol->unit, symbol->item, item->operand.addend);
    }
}

// A note speaks of the instruction beside it.
static void freeze_annotated(const Freezer *freezer, UnitId id, uint32_t index) {
    const Unit *unit = &freezer->graph->program->units.at[id];
    ItemKind kind = unit->items.at[index].kind;
    if (kind == ITEM_CALLS || kind == ITEM_OWN || kind == ITEM_MASKED || kind == ITEM_BREAKPOINT ||
        kind == ITEM_BOUND)
        freeze_items(freezer, id, index, skip_notes(unit, index));
    else if ((kind == ITEM_UNREACHABLE || kind == ITEM_DISPLACEMENT) && index > 0)
        freeze_items(freezer, id, index - 1, index);
}

// In a compiled proc, this can only come from an asm statement.
static bool is_beyond_compilers(const Item *item) {
    switch (item_is_instruction(item) ? instruction_of(item)->mnemonic : OP_LDA) {
    case OP_NOP:
    case OP_BRK:
    case OP_RTI:
    case OP_TSX:
    case OP_TXS: return true;
    default: return false;
    }
}

static void freeze_in_unit(const Freezer *freezer, UnitId id) {
    const Graph *graph = freezer->graph;
    const Unit *unit = &graph->program->units.at[id];
    if (!unit->file || is_support_file(graph->link, unit->file) || unit->flags & UNIT_PINNED ||
        graph->link->units[id].org_items.count)
        freeze_items(freezer, id, 0, unit->items.count);
    for (uint32_t i = 0; i < unit->items.count; i++) {
        uint32_t slot = slot_of(&graph->blocks, id, i);
        freezer->is_frozen[slot] |= graph->patches[slot] != 0;
        freezer->has_assembly[node_block(graph, block_of(&graph->blocks, id, i))->proc] |=
            graph->patches[slot] || is_beyond_compilers(&unit->items.at[i]);
        freeze_what_is_named(freezer, &unit->items.at[i]);
        freeze_annotated(freezer, id, i);
    }
}

static bool is_lone_jump(const Graph *graph, NodeId node) {
    return node_is_code(graph, node) && node_items(graph, node).count == 1 &&
           node_ends_in(graph, node, OP_JMP);
}

// Two jumps in a row are a table, even with a proc round each.
static void freeze_rows(const Freezer *freezer, NodeId node) {
    const Graph *graph = freezer->graph;
    NodeId next = node + 1 + (node_block(graph, node + 1)->kind == BLOCK_ENTRY);
    if (is_lone_jump(graph, node) && is_lone_jump(graph, next)) {
        freeze_node(freezer, node);
        freeze_node(freezer, next);
    }
}

static void freeze_code(const Freezer *freezer, NodeId node) {
    const Graph *graph = freezer->graph;
    const Block *block = node_block(graph, node);
    if (routine_of(graph, node)->doubt.kind || is_from_c(graph->link, block->unit) ||
        graph->program->procs.at[block->proc].flags & (PROC_EXACT | PROC_SELFMODIFY))
        freeze_node(freezer, node);
    if (is_compiled(graph->program, block->proc) && !freezer->has_assembly[block->proc])
        return;
    if (graph->link->opening.kind)
        freeze_node(freezer, node);
    // Whoever runs a closed program may still count its way in.
    freeze_rows(freezer, node);
    if (!freezer->is_led_to[node] && !begins_stretch(graph, node))
        freeze_stretch(freezer, node);
}

// By node: the program's own code leads to it. Whoever runs the program does not count.
static bool *find_led_to(const Graph *graph) {
    bool *is_led_to = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        is_led_to[node] |= node == graph->entry || node_has(graph, node, NODE_ADDRESS_TAKEN);
        if (!graph->nodes.at[node].block)
            continue;
        is_led_to[graph->nodes.at[node].callee] = true;
        FOR_SUCCESSORS (next, graph, node)
            is_led_to[next] = true;
    }
    return is_led_to;
}

const bool *find_frozen(const Graph *graph) {
    Freezer freezer = {graph, find_fixed_items(graph), .is_led_to = find_led_to(graph),
                       .is_in_stretch = ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                       .has_assembly =
                           ARENA_ARRAY(graph->arena, bool, graph->program->procs.count)};
    for (UnitId id = 1; id < graph->program->units.count; id++)
        if (blocks_cover(&graph->blocks, id))
            freeze_in_unit(&freezer, id);
    FOR_EACH (remote, &graph->remote_patches) {
        const Symbol *label = &graph->program->symbols.at[remote->label];
        freeze_reach(&freezer, label->unit, label->item, remote->distance);
    }
    FOR_EACH (assertion, &graph->program->assertions)
        freeze_expression(&freezer, assertion->condition);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (node_is_code(graph, node))
            freeze_code(&freezer, node);
    return freezer.is_frozen;
}
