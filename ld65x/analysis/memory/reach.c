#include "ld65x/analysis/memory/reach.h"

#include "common/formulas.h"
#include "ld65x/analysis/values/values.h"

static Reach instruction_reach(const Item *item) {
    const Instruction *instruction = instruction_of(item);
    bool is_pointer = mode_reads_pointer(instruction->mode);
    return (Reach){.access = is_pointer ? ACCESS_READ : instruction->access,
                   .is_indexed = item_is_indexed(item) || instruction->mode == MODE_ABS_X_INDIRECT,
                   .width = is_pointer ? 2 : 1};
}

// The first note of a .let is its target. That is written by the .let itself, after the reads.
static Reach argument_reach(const Unit *unit, const Item *note) {
    uint32_t source = note->form & ARGUMENT_SOURCE;
    uint32_t width = source == ARGUMENT_INDIRECT_Y ? 2 : argument_width(note);
    uint32_t statement = skip_notes(unit, unit_index_of(unit, note));
    bool is_target = source != ARGUMENT_INDIRECT_Y && statement < unit->items.count &&
                     unit->items.at[statement].kind == ITEM_LET &&
                     formula_of(unit, statement).at == note;
    if (source == ARGUMENT_VALUE || source > ARGUMENT_INDIRECT_Y || is_target)
        return (Reach){0};
    return (Reach){.access = ACCESS_READ,
                   .is_indexed = source == ARGUMENT_MEMORY_X || source == ARGUMENT_MEMORY_Y,
                   .width = width ? width : 2};
}

static Reach let_reach(const Unit *unit, const Item *item) {
    const Item *target = formula_of(unit, unit_index_of(unit, item)).at;
    uint32_t source = target->form & ARGUMENT_SOURCE;
    if (source < ARGUMENT_MEMORY || source > ARGUMENT_MEMORY_Y)
        return (Reach){0};
    return (Reach){.access = ACCESS_WRITE,
                   .is_indexed = source != ARGUMENT_MEMORY,
                   .width = argument_width(target) ? argument_width(target) : 1};
}

// In zero page the sum wraps round, so that `lda table+1,x` with X = 255 reads `table`.
static int64_t wrapped(const Graph *graph, const Reach *reach, int64_t offset) {
    if (!reach->label)
        return offset % BYTE_VALUES;
    bool is_far = offset >= graph->program->units.at[reach->unit].size && offset >= BYTE_VALUES / 2;
    return is_far ? offset - BYTE_VALUES : offset;
}

static void add_index(Graph *graph, NodeId node, const Item *item, Reach *reach) {
    reach->kind = REACH_OPEN;
    // Compiled code stays inside its objects, so the work would be wasted.
    if (item->kind != ITEM_INSTRUCTION || !graph->nodes.at[node].routine ||
        node_proc(graph, node)->flags & PROC_COMPILED || is_within_c(graph, node, reach->unit))
        return;
    Mode mode = instruction_of(item)->mode;
    Values values = register_values(graph, node, unit_index_of(node_unit(graph, node), item),
                                    index_of_mode(mode) == REG_Y ? REG_Y : REG_X);
    if (!values.is_bounded)
        return;
    bool wraps = mode == MODE_ZP_X || mode == MODE_ZP_Y || mode == MODE_ZP_X_INDIRECT;
    int64_t least = INT64_MAX, most = INT64_MIN;
    FOR_BYTES(index, &values.set) {
        int64_t offset = wraps ? wrapped(graph, reach, reach->first + index) : reach->first + index;
        least = offset < least ? offset : least;
        most = offset > most ? offset : most;
    }
    reach->kind = least == most ? REACH_EXACT : REACH_BOUNDED;
    reach->first = least;
    reach->end = most + reach->width;
}

// The bytes of an element lie a column apart, with those of other elements between them.
static void spread_over_columns(const Graph *graph, const Unit *unit, const Item *item,
                                Reach *reach) {
    const Item *note =
        item->kind == ITEM_LET ? formula_of(unit, unit_index_of(unit, item)).at : item;
    uint32_t stride = argument_stride(graph->program, note);
    if (stride == 1 || reach->width == 1 || (note->form & ARGUMENT_SOURCE) == ARGUMENT_INDIRECT_Y)
        return;
    reach->width = (reach->width - 1) * stride + 1;
    reach->is_indexed = true;
}

Reach item_reach(Graph *graph, NodeId node, const Item *item) {
    const Unit *unit = node_unit(graph, node);
    Reach reach = item->kind == ITEM_ARGUMENT  ? argument_reach(unit, item)
                  : item->kind == ITEM_LET     ? let_reach(unit, item)
                  : item_accesses_memory(item) ? instruction_reach(item)
                                               : (Reach){0};
    if (!reach.access)
        return reach;
    if (item->kind == ITEM_ARGUMENT || item->kind == ITEM_LET)
        spread_over_columns(graph, unit, item, &reach);
    Operand operand = item->operand;
    const Symbol *symbol = &graph->program->symbols.at[operand.symbol];
    bool is_address = symbol->kind == SYMBOL_LABEL &&
                      (operand.part == PART_WHOLE ||
                       (operand.part == PART_LOW &&
                        graph->program->units.at[symbol->unit].flags & UNIT_ZEROPAGE));
    if ((operand.symbol && !is_address) || item_is_patched(graph, node, item)) {
        reach.kind = REACH_UNKNOWN;
        return reach;
    }
    reach.kind = REACH_EXACT;
    reach.label = operand.symbol;
    reach.unit = operand.symbol ? symbol->unit : NO_UNIT;
    reach.first = operand.symbol ? operand_offset(graph->link, operand) : (uint16_t)operand.addend;
    reach.end = reach.first + reach.width;
    if (reach.is_indexed)
        add_index(graph, node, item, &reach);
    return reach;
}
