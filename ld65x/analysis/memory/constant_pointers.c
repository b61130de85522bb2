// A pointer that is loaded with a plain number names memory just as an operand does:
//
//             lda #0
//             sta p
//             ldx #7
//     page:   stx p+1
//     byte:   sta (p),y       ; $0000 to $07FF
//
// A store through it counts as a wipe of those bytes. A read, or a short store in zero page, is a
// use of an array. The number may come from a table, and the pointer may be an operand that is
// patched. A pointer that is made from a label or is computed is none of our business here.
#include "common/landing.h"
#include "common/semantics.h"
#include "ld65x/analysis/flow/definitions.h"
#include "ld65x/analysis/memory/occupied.h"
#include "ld65x/analysis/values/values.h"
#include "ld65x/program/scratch.h"

typedef struct {
    Graph *graph;
    Occupied *occupied;
    NodeId node;
    UnitId unit;
    const Item *item;
    uint32_t end;        // of the addresses at which an array matters
    Operand pointer;     // its low byte
    bool is_fixed[2];    // by half: the item's own operand gives it, and no store changes that
    bool is_page_stored; // into that operand, and not merely stepped
} PointerUse;

static Operand half_of(const PointerUse *use, int32_t which) {
    return (Operand){use->pointer.symbol, use->pointer.addend + which, use->pointer.part};
}

static Definitions definitions_of(const PointerUse *use, int32_t which) {
    return use->is_fixed[which]
               ? (Definitions){0}
               : find_byte_definitions(use->graph, use->unit, use->item, half_of(use, which));
}

static Values single(unsigned value) {
    return (Values){.least = (uint8_t)value, .most = (uint8_t)value};
}

static NodeId node_of_definition(const Graph *graph, const ReachingDefinition *definition) {
    return block_of(&graph->blocks, definition->unit,
                    unit_index_of(&graph->program->units.at[definition->unit], definition->item));
}

static bool is_step(const ReachingDefinition *definition) {
    Operation operation = operation_of(instruction_of(definition->item));
    return operation == OPERATION_INCREMENT || operation == OPERATION_DECREMENT;
}

static Values pointer_byte(const PointerUse *use, int32_t which) {
    if (use->is_fixed[which])
        return single((unsigned)use->item->operand.addend >> 8 * which);
    return assumed_byte_values(use->graph, use->node,
                               unit_index_of(node_unit(use->graph, use->node), use->item),
                               half_of(use, which));
}

// A routine with several callers has the low byte that is set beside the page in hand.
static Values low_byte(const PointerUse *use, NodeId beside) {
    Values values = pointer_byte(use, 0);
    if (values.least == values.most || !beside)
        return values;
    Definitions lows = definitions_of(use, 0);
    uint8_t number;
    FOR_EACH (low, &lows)
        if (is_step(low))
            return values;
    FOR_EACH (low, &lows)
        if (node_of_definition(use->graph, low) == beside && find_defined_number(low, &number))
            return single(number);
    return values;
}

// The page of a label in zero page is a plain 0 too, so there the low byte must be a number.
static bool has_numeric_low_byte(const PointerUse *use, NodeId beside) {
    Definitions lows = definitions_of(use, 0);
    bool has_number = use->is_fixed[0];
    uint8_t number;
    FOR_EACH (low, &lows) {
        if (node_of_definition(use->graph, low) == beside)
            return find_defined_number(low, &number);
        has_number |= find_defined_number(low, &number);
    }
    return has_number;
}

// Zeros that are written over a null pointer leave it as it was.
static bool spares_pointer(const PointerUse *use, Values low) {
    RegisterSet stored = input_register(instruction_of(use->item));
    uint32_t index = unit_index_of(node_unit(use->graph, use->node), use->item);
    return !low.least && stored && !register_values(use->graph, use->node, index, stored).most;
}

static bool may_matter(const PointerUse *use, uint32_t first, uint32_t count) {
    return instruction_of(use->item)->access != ACCESS_READ || first * PAGE_BYTES < use->end ||
           (first + count + 1) * PAGE_BYTES >= ADDRESS_SPACE;
}

static void add_bytes(const PointerUse *use, uint32_t first, uint32_t count, Values low,
                      NodeId set_in) {
    Graph *graph = use->graph;
    // In C such a pointer is null, or some other mark, give or take a member's offset.
    if (is_from_c(graph->link, use->unit) && (!first || first == UINT8_MAX))
        return;
    Values index = index_values(graph, use->node, use->item);
    Footprint bytes = {first * PAGE_BYTES + low.least, index.set, .pages = count};
    if (low.most > low.least)
        for (unsigned offset = 0; offset + low.least < PAGE_BYTES; offset++)
            if (offset + low.least <= (unsigned)low.most + index.most)
                byte_set_add(&bytes.offsets, (uint8_t)offset);
    bool fills_buffer = !first && count == 1 && byte_set_count(&bytes.offsets) < SHORTEST_LATE_WIPE;
    // A null pointer is tested before it is read through.
    bool is_array = instruction_of(use->item)->access != ACCESS_WRITE || fills_buffer;
    if (bytes.base && is_array)
        add_array(graph->arena, use->occupied, use->item, &bytes);
    // But $00 is the commonest scratch byte, and a pointer that is given no other page means it.
    if (graph->link->scratch && is_array && (bytes.base || definitions_of(use, 1).count <= 1))
        mark_unseen(use->occupied, footprint_extent(&bytes),
                    (Doubt){DOUBT_POINTED_AT, use->item->where});
    if (!(instruction_of(use->item)->access & ACCESS_WRITE))
        return;
    Wipe wipe = {use->item, use->node, .bytes = bytes, .spares_pointer = spares_pointer(use, low)};
    NodeId callee = set_in ? nested_callee(graph, set_in) : NO_NODE;
    if (callee && graph->nodes.at[callee].routine == graph->nodes.at[use->node].routine)
        wipe.call = set_in;
    VECTOR_PUSH(graph->arena, &use->occupied->wipes, wipe);
}

static uint32_t first_of_mirrors(const PointerUse *use, uint32_t page) {
    return unmirrored(use->occupied->has_mirrors, page * PAGE_BYTES) / PAGE_BYTES;
}

static void add_pages(const PointerUse *use, uint32_t first, uint32_t count, NodeId set_in) {
    uint32_t page = first_of_mirrors(use, first);
    if (may_matter(use, page, count) && (first || has_numeric_low_byte(use, set_in)))
        add_bytes(use, page, count, low_byte(use, set_in), set_in);
}

// Entry `index` of the table of plain numbers that the definition loads from, which ends at the
// next label. A definition that loads a number has that for each entry.
static bool find_entry(const Graph *graph, const ReachingDefinition *load, uint32_t index,
                       uint8_t *number) {
    if (find_defined_number(load, number))
        return true;
    const Instruction *instruction = instruction_of(load->item);
    NodeId table = node_of_label(graph, load->item->operand.symbol);
    if (!loaded_register(instruction) || !item_is_indexed(load->item) ||
        mode_reads_pointer(instruction->mode) || !table || !node_is_data(graph, table))
        return false;
    const Unit *unit = node_unit(graph, table);
    const Block *block = node_block(graph, table);
    Landing landing =
        find_landing(unit, block->unit, block->first, (int64_t)load->item->operand.addend + index);
    uint32_t at = landing.unit ? skip_notes(unit, landing.item) : block->end;
    if (at < block->first || at >= block->end)
        return false;
    const Item *item = &unit->items.at[at];
    bool is_bytes = item->kind == ITEM_BYTES;
    *number = value_on_arrival(load, is_bytes ? unit->bytes.at[item->first_byte + landing.skew]
                                              : item->operand.addend >> 8 * landing.skew);
    return is_bytes || (item->kind == ITEM_VALUE && !item->operand.symbol);
}

// An entry in zero page may be a field of a record, and so is no reason for an error. But to close
// a scratch byte is harmless.
static void close_listed_scratch(const PointerUse *use, const ReachingDefinition *low,
                                 const ReachingDefinition *page) {
    Operand lows = low->item->operand, pages = page->item->operand;
    if (!lows.symbol || lows.symbol != pages.symbol || pages.addend != lows.addend + 1)
        return;
    Values index = index_values(use->graph, node_of_definition(use->graph, low), low->item);
    uint8_t offset, number;
    for (uint32_t i = 0; i < BYTE_VALUES; i += 2) {
        if (!byte_set_has(&index.set, (uint8_t)i) || !find_entry(use->graph, low, i, &offset) ||
            !find_entry(use->graph, page, i, &number) || number || !offset ||
            !is_scratch_address(use->graph->link, offset))
            continue;
        Footprint bytes = {offset, index_values(use->graph, use->node, use->item).set, .pages = 1};
        mark_unseen(use->occupied, footprint_extent(&bytes),
                    (Doubt){DOUBT_POINTED_AT, use->item->where});
    }
}

// Both halves are set in one block, and at least one from a table. Null entries are no addresses.
static void add_table(const PointerUse *use, const ReachingDefinition *low,
                      const ReachingDefinition *page) {
    Operand lows = low->item->operand, pages = page->item->operand;
    uint32_t step = lows.symbol == pages.symbol && pages.addend == lows.addend + 1 ? 2 : 1;
    const ReachingDefinition *load = definition_is_immediate(low) ? page : low;
    Values index = index_values(use->graph, node_of_definition(use->graph, load), load->item);
    ByteSet seen = {0};
    Values in_page[BYTE_VALUES];
    uint8_t offset, number;
    for (uint32_t i = 0; i < BYTE_VALUES && find_entry(use->graph, low, i, &offset) &&
                         find_entry(use->graph, page, i, &number);
         i += step) {
        if ((!offset && !number) || !byte_set_has(&index.set, (uint8_t)i))
            continue;
        Values *range = &in_page[number];
        if (!byte_set_has(&seen, number))
            *range = single(offset);
        byte_set_add(&seen, number);
        range->least = offset < range->least ? offset : range->least;
        range->most = offset > range->most ? offset : range->most;
    }
    // In a table of records, a small number among addresses is more likely another field.
    bool has_fields = step == 2 && !index.is_counted && byte_set_count(&seen) > 1;
    FOR_BYTES(first, &seen) {
        uint32_t own = first_of_mirrors(use, first);
        if (may_matter(use, own, 1) && (own || !has_fields))
            add_bytes(use, own, 1, in_page[first], NO_NODE);
    }
}

// True if the page goes with a low byte from a table.
static bool follow_tables(const PointerUse *use, const ReachingDefinition *page) {
    uint8_t number;
    if (use->graph->link->scratch) {
        Definitions lows = definitions_of(use, 0);
        FOR_EACH (low, &lows)
            close_listed_scratch(use, low, page);
    }
    if (!find_entry(use->graph, page, 0, &number) || (definition_is_immediate(page) && number))
        return false;
    Definitions lows = definitions_of(use, 0);
    bool has_table = false;
    FOR_EACH (low, &lows)
        if (node_of_definition(use->graph, low) == node_of_definition(use->graph, page) &&
            !(definition_is_immediate(low) && definition_is_immediate(page)) &&
            find_entry(use->graph, low, 0, &number)) {
            add_table(use, low, page);
            has_table = true;
        }
    return has_table;
}

// In `inc p+1 / dex / bne`, the pages are as many as the values of the counter. 1 if there is none.
static uint32_t count_pages(Graph *graph, const ReachingDefinition *step) {
    NodeId node = node_of_definition(graph, step);
    uint32_t last = node_block(graph, node)->end - 1;
    const Item *test = find_last_write(graph, node, last, FLAG_Z);
    RegisterSet counter = test ? input_register(instruction_of(test)) & (REG_X | REG_Y) : 0;
    if (!counter || instruction_of(node_item(graph, node, last))->flow != FLOW_BRANCH)
        return 1;
    Values values = register_values(graph, node, last, counter);
    return values.is_bounded ? byte_set_count(&values.set) : 1;
}

static uint32_t first_page(uint8_t start, uint32_t count, bool goes_down) {
    return !goes_down ? start : start >= count ? start + 1U - count : 0;
}

static void follow_pointer(const PointerUse *use) {
    Definitions pages = definitions_of(use, 1);
    const ReachingDefinition *step = NULL;
    uint32_t starts = 0;
    uint8_t number;
    FOR_EACH (page, &pages) {
        step = is_step(page) ? page : step;
        starts += find_defined_number(page, &number);
    }
    Values all = step ? pointer_byte(use, 1) : (Values){0};
    if (all.is_bounded && byte_set_count(&all.set) < BYTE_VALUES) {
        for (unsigned first = all.least; first < BYTE_VALUES;) {
            unsigned end = first;
            while (end < BYTE_VALUES && byte_set_has(&all.set, (uint8_t)end))
                end++;
            add_pages(use, first, end - first, NO_NODE);
            first = byte_set_next(&all.set, end);
        }
        return;
    }
    // A patched operand that is only stepped begins as it is written.
    bool is_own_page = !mode_reads_pointer(instruction_of(use->item)->mode) &&
                       !use->item->operand.symbol && !use->is_page_stored;
    uint32_t count = step && starts + is_own_page == 1 ? count_pages(use->graph, step) : 1;
    bool goes_down = step && operation_of(instruction_of(step->item)) == OPERATION_DECREMENT;
    FOR_EACH (page, &pages)
        if (!follow_tables(use, page) && find_defined_number(page, &number))
            add_pages(use, first_page(number, count, goes_down), count,
                      node_of_definition(use->graph, page));
    if (is_own_page)
        add_pages(use, first_page((uint8_t)(use->item->operand.addend >> 8), count, goes_down),
                  count, NO_NODE);
}

typedef struct {
    VECTOR(PointerUse) uses;
    uint32_t *of_slot; // the number of an instruction's use, from 1; made when first needed
} PatchedOperands;

// If the store changes the address of an access to memory, that is a pointer.
static void note_patch(PointerUse use, const Item *store, PatchedOperands *patched) {
    Graph *graph = use.graph;
    const Symbol *label = operand_label(graph->link, store->operand);
    if (!label || !node_is_code(graph, node_of_label(graph, store->operand.symbol)))
        return;
    const Unit *unit = &graph->program->units.at[label->unit];
    Landing landing = find_landing(unit, label->unit, label->item, store->operand.addend);
    if (!landing.unit || !landing.skew)
        return;
    use.unit = label->unit;
    use.item = &unit->items.at[landing.item];
    use.node = block_of(&graph->blocks, use.unit, landing.item);
    if (use.item->kind != ITEM_INSTRUCTION || !item_accesses_memory(use.item) ||
        mode_reads_pointer(instruction_of(use.item)->mode) || !graph->nodes.at[use.node].routine)
        return;
    if (!patched->of_slot)
        patched->of_slot = ARENA_ARRAY(graph->arena, uint32_t, graph->blocks.slot_count);
    uint32_t *number = &patched->of_slot[node_slot(graph, use.node, landing.item)];
    if (!*number || !patched->uses.at) {
        use.pointer = store->operand;
        use.pointer.addend -= (int32_t)landing.skew - 1;
        use.is_fixed[0] = use.is_fixed[1] = !use.item->operand.symbol;
        VECTOR_PUSH(graph->arena, &patched->uses, use);
        *number = patched->uses.count;
    }
    PointerUse *known = &patched->uses.at[*number - 1];
    known->is_fixed[landing.skew - 1] = false;
    known->is_page_stored |= landing.skew == 2 && instruction_of(store)->access == ACCESS_WRITE;
}

void find_numeric_pointers(Graph *graph, Occupied *occupied, uint32_t end) {
    PatchedOperands patched = {0};
    FOR_EACH (access, &occupied->indirect) {
        const Item *item = access->item;
        PointerUse use = {
            graph, occupied, access->node, access->unit, item, end, .pointer = item->operand};
        if (!graph->nodes.at[access->node].routine)
            continue;
        if (writes_directly(item))
            note_patch(use, item, &patched);
        else if (!item_is_indexed(item))
            follow_pointer(&use);
        else if (!mode_reads_pointer(instruction_of(item)->mode))
            find_overrun(graph, occupied, access->node, item);
    }
    FOR_EACH (use, &patched.uses)
        follow_pointer(use);
}
