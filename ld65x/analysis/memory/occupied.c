#include "ld65x/analysis/memory/occupied.h"

#include "ld65x/analysis/memory/systems.h"
#include "ld65x/program/options.h"
#include "ld65x/program/packing.h"
#include "ld65x/program/scratch.h"
#include "ld65x/program/values.h"

#include <string.h>

void mark_bytes(Occupied *occupied, Extent extent, ByteMarks marks) {
    for (uint32_t address = extent.start; address < extent.end; address++)
        occupied->bytes[address] |= marks;
}

void mark_unseen(Occupied *occupied, Extent bytes, Doubt doubt) {
    uint32_t end = occupied->has_mirrors ? NES_MIRRORS_END : ZERO_PAGE_END;
    for (uint32_t address = bytes.start; address < bytes.end && address < end; address++)
        if (unmirrored(occupied->has_mirrors, address) < ZERO_PAGE_END)
            add_doubt(&occupied->unseen[unmirrored(occupied->has_mirrors, address)], doubt);
}

bool has_mark(const Occupied *occupied, Extent extent, ByteMarks marks) {
    for (uint32_t address = extent.start; address < extent.end && address < ADDRESS_SPACE;
         address++)
        if (occupied->bytes[address] & marks)
            return true;
    return false;
}

void mark_if_pinned(const Unit *unit, bool marks[ZERO_PAGE_END]) {
    uint32_t end = unit->flags & UNIT_PINNED ? unit->address + unit->size : 0;
    for (uint32_t address = unit->address; address < end && address < ZERO_PAGE_END; address++)
        marks[address] = true;
}

bool is_pinned_at(const Link *link, uint32_t address) {
    FOR_EACH (id, &link->order) {
        const Unit *unit = &link->program.units.at[*id];
        if (unit->flags & UNIT_PINNED && link->units[*id].kept &&
            address - unit->address < unit->size && !unit_only_reserves(unit))
            return true;
    }
    return false;
}

Extent footprint_extent(const Footprint *reach) {
    Extent extent = {ADDRESS_SPACE, 0};
    FOR_BYTES(offset, &reach->offsets) {
        uint32_t first = footprint_address(reach, 0, offset);
        uint32_t end = first + (reach->pages - 1) * PAGE_BYTES + 1;
        extent = (Extent){first < extent.start ? first : extent.start,
                          end > extent.end ? end : extent.end};
    }
    return extent_below(extent, ADDRESS_SPACE);
}

// As ld65 would place it, by `start`, or by giving it a whole area.
bool is_placed_by_layout(const Link *link, const Segment *segment, const Unit *unit) {
    return !link->layout->is_built_in &&
           (link->options->is_ld65 || unit->flags & UNIT_CA65 ||
            link->program.files.at[unit->file].is_opaque || segment_is_fixed(segment) ||
            unit->size == link->layout->areas.at[segment->run].size.value);
}

bool linker_chooses_address(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    if (unit->flags & UNIT_PINNED || !unit->size)
        return false;
    if (unit->kind == UNIT_TEMPORARY)
        return true;
    const Segment *segment =
        unit_only_reserves(unit) ? segment_named(link->layout, unit->segment) : NULL;
    return segment && !is_placed_by_layout(link, segment, unit) &&
           (link->layout->is_built_in || segment_is_for_zero_page(segment));
}

bool is_opaque_code(const Object *program, UnitId id) {
    static const char *const CODE_SEGMENTS[] = {"CODE", "LOWCODE", "ONCE", "STARTUP"};
    for (size_t i = 0; i < COUNT_OF(CODE_SEGMENTS) && unit_is_opaque(program, id); i++)
        if (strcmp(program->units.at[id].segment, CODE_SEGMENTS[i]) == 0)
            return true;
    return false;
}

// A label under .org is a number by another name.
static bool find_number(const Link *link, Operand operand, uint32_t *number) {
    *number = (uint16_t)operand.addend;
    if (!operand.symbol)
        return true;
    const Symbol *label = operand_label(link, operand);
    if (!label || !is_under_org(link, label->unit, label->item))
        return false;
    *number = (uint16_t)(*number + label_address(link, label));
    return *number < ZERO_PAGE_END;
}

// A loop that wipes memory stores through an index, and `lda $00,x` reads the variable whose
// address is in X. Neither says that the base is the program's.
static ByteMarks marks_of(const Item *item, uint32_t address) {
    const Instruction *instruction = instruction_of(item);
    bool is_pointer = mode_reads_pointer(instruction->mode);
    ByteMarks marks = is_pointer || instruction->access & ACCESS_READ ? BYTE_READ : 0;
    if (!is_pointer && instruction->access & ACCESS_WRITE)
        marks |= BYTE_WRITTEN;
    if (!item_is_indexed(item))
        return marks;
    return address && marks & BYTE_READ ? marks | BYTE_INDEXED : BYTE_INDEXED;
}

void mark_operand(Occupied *occupied, const Item *item, uint32_t address) {
    occupied->bytes[address] |= marks_of(item, address);
    if (mode_reads_pointer(instruction_of(item)->mode))
        occupied->bytes[(address + 1) % ADDRESS_SPACE] |= marks_of(item, address);
}

// It goes through a pointer, or it is a store to a label that may patch code or run past the end.
static bool may_hide_number(const Graph *graph, const Item *item) {
    const Instruction *instruction = instruction_of(item);
    return instruction->mode == MODE_ZP_INDIRECT_Y || instruction->mode == MODE_ZP_INDIRECT ||
           (instruction->access & ACCESS_WRITE && item->operand.symbol &&
            (graph->has_patches || item_is_indexed(item)));
}

static void scan_block(const Graph *graph, NodeId node, bool has_org, Occupied *occupied) {
    FOR_ITEMS (item, graph, node) {
        const Instruction *instruction = instruction_of(item);
        uint32_t address;
        if (item->kind != ITEM_INSTRUCTION || instruction->mode < MODE_ZP)
            continue;
        if (may_hide_number(graph, item))
            VECTOR_PUSH(graph->arena, &occupied->indirect,
                        (NumericAccess){item, node_block(graph, node)->unit, .node = node});
        // An operand that the program patches is only a placeholder.
        if ((item->operand.symbol && !has_org) ||
            !find_number(graph->link, item->operand, &address) ||
            item_is_patched(graph, node, item))
            continue;
        NumericAccess access = {item, node_block(graph, node)->unit, node, address};
        if (!item_accesses_memory(item)) {
            VECTOR_PUSH(graph->arena, &occupied->transfers, access);
            continue;
        }
        access.address = unmirrored(occupied->has_mirrors, address);
        VECTOR_PUSH(graph->arena, &occupied->accesses, access);
        mark_operand(occupied, item, access.address);
    }
}

// Generated code has made a pinned temporary of each byte of `uses:`, and of each exec register.
// The system keeps values in its own bytes even before the first call and after the last.
static void mark_used_bytes(const Link *link, Occupied *occupied) {
    const Target *target = link->options->target;
    for (UnitId id = 1; id < link->program.units.count; id++) {
        if (!link->units[id].is_foreign || link->units[id].unshared.kind)
            continue;
        uint32_t address = link->program.units.at[id].address;
        occupied->bytes[address] |= BYTE_USED;
        if (target && extent_holds(target->system_zero_page, address))
            occupied->bytes[address] |= BYTE_HELD;
    }
}

// `sta FR0,x` and `lda FR0-1,x` may touch any of the routine's bytes that follow.
static void hold_indexed_registers(Occupied *occupied) {
    ByteMarks *bytes = occupied->bytes;
    bool is_reached = false;
    for (uint32_t address = 1; address < ZERO_PAGE_END; address++) {
        is_reached |=
            bytes[address] & BYTE_INDEXED || (address > 1 && bytes[address - 1] & BYTE_INDEXED);
        is_reached &= (bytes[address] & BYTE_USED) != 0;
        if (is_reached)
            bytes[address] |= BYTE_HELD;
    }
}

// False if the linker chooses no address that a numeric operand could clash with, as when it only
// lays code and data in a row. The scan is then left out.
static bool may_matter(const Link *link) {
    if (link->linkage || link->scratch ||
        (has_start_up(link->options) && !link->layout->is_built_in))
        return true;
    const bool *is_image = find_image_areas(link);
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        if (!unit->size)
            continue;
        const Segment *segment = segment_named(link->layout, unit->segment);
        if (unit->kind == UNIT_TEMPORARY || unit->flags & UNIT_PINNED || unit->align > 1 ||
            (segment && !is_image[segment->run]))
            return true;
    }
    return false;
}

// The end of the memory in which the linker chooses addresses, so that it matters how far an index
// or a pointer goes there. 0 if there is none.
static uint32_t end_of_choice(const Link *link) {
    if (link->phases && may_hide_phases(link->options))
        return ADDRESS_SPACE;
    const bool *is_image = find_image_areas(link);
    uint32_t end = link->linkage || link->scratch ? ZERO_PAGE_END : 0;
    for (UnitId id = 1; id < link->program.units.count; id++) {
        const Unit *unit = &link->program.units.at[id];
        if (!link->units[id].kept || !linker_chooses_address(link, id))
            continue;
        const Segment *segment = segment_named(link->layout, unit->segment);
        if (segment && !segment_is_for_zero_page(segment) &&
            (unit->kind == UNIT_TEMPORARY || !is_image[segment->run]))
            return ADDRESS_SPACE;
        end = ZERO_PAGE_END;
    }
    return end;
}

// Only temporaries go into scratch bytes, and by a packing of their own. All else keeps off those
// that are given by number; the others lie in a variable.
static void hold_scratch(const Link *link, Occupied *occupied) {
    for (uint32_t address = 0; address < ZERO_PAGE_END; address++)
        if (occupied->bytes[address] & (BYTE_USED | BYTE_HELD) || occupied->undecoded.count)
            add_doubt(&occupied->unseen[address], (Doubt){DOUBT_USED_UNSEEN, NOWHERE});
    FOR_EACH (byte, &link->scratch->bytes)
        if (!byte->name.symbol)
            occupied->bytes[byte->name.addend] |= BYTE_HELD;
}

// To C, a pointer to address 0 is null.
static bool c_points_into_zero_page(const Link *link) {
    FOR_KEPT (id, link) {
        const Items *items = &link->program.units.at[*id].items;
        for (uint32_t i = 0; is_from_c(link, *id) && i < items->count; i++) {
            const Symbol *label = operand_label(link, whole_address(items->at[i].operand));
            if (label && item_uses_value(&items->at[i]) &&
                link->program.units.at[label->unit].flags & UNIT_ZEROPAGE)
                return true;
        }
    }
    return false;
}

Occupied *find_occupied(Graph *graph) {
    const Link *link = graph->link;
    Occupied *occupied = ARENA_NEW(graph->arena, Occupied);
    NodeId end = may_matter(link) ? graph->blocks.blocks.count : 0;
    occupied->has_mirrors = end && is_for_nes(link);
    bool has_org = false;
    for (UnitId id = 1; end && id < link->program.units.count; id++)
        has_org |= link->units[id].org_items.count;
    for (NodeId node = 1; node < end; node++)
        if (node_block(graph, node)->kind == BLOCK_CODE && !node_is_support(graph, node))
            scan_block(graph, node, has_org, occupied);
    mark_used_bytes(link, occupied);
    if (has_c(link) && c_points_into_zero_page(link))
        occupied->bytes[0] |= BYTE_HELD;
    if (link->packing)
        FOR_EACH (destination, &link->packing->destinations)
            mark_bytes(occupied, destination->bytes, BYTE_WRITTEN | BYTE_IN_ARRAY);
    hold_indexed_registers(occupied);
    occupy_for_system(graph, occupied);
    uint32_t choice = end ? end_of_choice(link) : 0;
    if (choice) {
        decode_binaries(graph, occupied);
        find_numeric_arrays(graph, occupied, choice);
        find_numeric_pointers(graph, occupied, choice);
    }
    // Generated code and -O then take no zero page. For the rest, placement reports an error.
    if (occupied->undecoded.count)
        mark_bytes(occupied, (Extent){0, ZERO_PAGE_END}, BYTE_INDEXED);
    if (link->scratch)
        hold_scratch(link, occupied);
    mark_bytes(occupied, occupied->shown, BYTE_SHOWN);
    return occupied;
}
