// Appends items to the current unit. Code outside any proc or section goes to a unit of its
// segment, which is made only when there is something to put in it.
#include "as65/assembler.h"

enum {
    LONG_UNIT = 1024 // items
};

UnitId create_unit(Assembler *as, Unit unit) {
    if (as->object.units.count > MAX_UNITS_PER_OBJECT)
        FATAL(as, unit.where, "the source has more than %d procs, sections and temporaries",
              MAX_UNITS_PER_OBJECT);
    unit.part = as->code.part;
    UnitId id = object_add_unit(&as->object, unit);
    while (as->code.units.count <= id)
        VECTOR_PUSH(as->arena, &as->code.units, (UnitState){0});
    return id;
}

void set_unit_width(Assembler *as, UnitId id, Width width) {
    Unit *unit = unit_at(as, id);
    if (unit->kind != UNIT_PROC && unit->address >= ADDRESS_SPACE)
        width = WIDTH_FAR;
    as->code.units.at[id].width = width;
    unit->flags &= ~(UnitFlags)UNIT_LONG_ADDRESSES;
    unit->flags |= width >= WIDTH_FAR ? UNIT_LONG_ADDRESSES : 0;
}

static void check_size(Assembler *as, const Unit *unit, uint32_t more) {
    if (more > MAX_UNIT_SIZE - unit->size)
        FATAL(as, as->code.statement.where, "this makes a unit larger than %d bytes",
              MAX_UNIT_SIZE);
}

// The first unit to grow long is likely to be most of the source.
OUT_OF_LINE static void grow_items(Assembler *as, Items *items) {
    if (items->count >= LONG_UNIT) {
        VECTOR_RESERVE(as->arena, items, as->code.expected_items);
        as->code.expected_items = 0;
    }
    VECTOR_RESERVE(as->arena, items, 1);
}

// Returns a new last item, of which only the offset and the kind are set.
static Item *add_item(Assembler *as, UnitId id, ItemKind kind, Location where, uint32_t size,
                      bool is_late) {
    Unit *unit = unit_at(as, id);
    check_size(as, unit, size);
    if (++as->code.item_count > MAX_ITEMS)
        FATAL(as, where, "the source makes more than %d instructions and values", MAX_ITEMS);
    if (is_late)
        VECTOR_PUSH(as->arena, &as->code.units.at[id].late, unit->items.count);
    if (as->listing.is_wanted)
        VECTOR_PUSH(as->arena, &as->listing.items,
                    (Position){id, unit->items.count, as->code.units.at[id].org_end});
    if (as->debugging.is_on)
        record_item(as, id, where);
    if (unit->items.count == unit->items.capacity)
        grow_items(as, &unit->items);
    Item *item = &unit->items.at[unit->items.count++];
    item->offset = unit->size;
    item->type = UNTYPED;
    unit_change_kind(unit, item, kind);
    unit->size += size;
    as->code.run_is_open = false;
    return item;
}

void emit_into(Assembler *as, UnitId id, Item item) {
    item.offset = unit_at(as, id)->size;
    *add_item(as, id, item.kind, item.where, item.size, item_is_late(&item)) = item;
}

Position end_of_unit(const Assembler *as, UnitId unit) {
    return (Position){unit, unit_at(as, unit)->items.count, as->code.units.at[unit].org_end};
}

// .org outlasts a change of segment, so the next unit counts on from where the last one stopped.
static void carry_address_over(Assembler *as, Org *org) {
    Position end = end_of_unit(as, org->unit);
    int64_t address;
    if (take_number(as, label_at(as, end), &address)) {
        org->address = (uint32_t)address;
        return;
    }
    report_error(as->diagnostics, as->code.statement.where,
                 "the .org address here depends on a size that is not known yet");
    note_late_piece(as, late_between(as, end.unit, end.org_end, end.item));
}

static void follow_org(Assembler *as, UnitId unit) {
    Org *org = current_org(as);
    Item item = {.where = as->code.statement.where, .kind = ITEM_RELOC};
    if (!org->is_active && as->code.units.at[unit].org_end) {
        emit_into(as, unit, item);
        as->code.units.at[unit].org_end = 0;
    } else if (org->is_active && org->unit != unit) {
        if (org->unit)
            carry_address_over(as, org);
        org->unit = unit;
        item.kind = ITEM_ORG;
        item.org_address = org->address;
        emit_into(as, unit, item);
        as->code.units.at[unit].org_end = unit_at(as, unit)->items.count;
    }
}

OUT_OF_LINE static void enter_unit(Assembler *as) {
    Segment *segment = &as->code.segments.at[as->code.segment];
    if (!segment->unit)
        segment->unit =
            create_unit(as, (Unit){.name = segment->name,
                                   .segment = segment->name,
                                   .where = as->code.statement.where,
                                   .align = 1,
                                   .kind = UNIT_SEGMENT,
                                   .flags = (segment->width == WIDTH_ZEROPAGE ? UNIT_ZEROPAGE : 0) |
                                            (as->native ? 0 : UNIT_CA65)});
    as->code.unit = segment->unit;
    set_unit_width(as, segment->unit, segment->width);
    as->code.run_is_open = false;
    follow_org(as, segment->unit);
}

UnitId current_unit(Assembler *as) {
    if (!as->code.unit)
        enter_unit(as);
    return as->code.unit;
}

Position current_position(Assembler *as) {
    UnitId unit = current_unit(as);
    as->code.run_is_open = false;
    return end_of_unit(as, unit);
}

static bool is_outside_all_but_scopes(const Assembler *as) {
    FOR_EACH (block, &as->code.blocks)
        if (block->kind != BLOCK_SCOPE)
            return false;
    return true;
}

// Loose code goes on after a section. But two names with only sections between them may be meant to
// enclose those, so the second begins a new stretch, and their distance is left to the linker.
Position position_to_name(Assembler *as, Location where) {
    Segment *segment = &as->code.segments.at[as->code.segment];
    if (segment->unit &&
        as->code.units.at[segment->unit].parted_end ==
            unit_at(as, segment->unit)->items.count + 1 &&
        !current_org(as)->unit && !as->object.origins.at[where.origin].macro &&
        is_outside_all_but_scopes(as)) {
        as->code.unit = segment->unit = NO_UNIT;
        segment->stretch_count++;
    }
    Position here = current_position(as);
    as->code.units.at[here.unit].named_end = here.item + 1;
    return here;
}

// An unnamed label.
Value label_at(Assembler *as, Position position) {
    Entry label = {.position = position, .where = as->code.statement.where, .kind = ENTRY_LABEL};
    return entry_value(add_entry(as, label));
}

void emit_here(Assembler *as, Item item) {
    UnitId unit = current_unit(as);
    if (as->code.notes.count)
        emit_notes_for(as, unit,
                       item_is_instruction(&item) ? INSTRUCTIONS[item.instruction].flow : FLOW_NEXT,
                       item.operand.symbol != NO_ENTRY);
    emit_into(as, unit, item);
}

// As emit_here, but built in place: most lines come this way. The caller may add flags.
Item *emit_opcode(Assembler *as, ItemKind kind, InstructionId id, Value value, Location where) {
    value = narrow_value(as, value);
    UnitId unit = current_unit(as);
    if (as->code.notes.count)
        emit_notes_for(as, unit, INSTRUCTIONS[id].flow, value.base != NO_ENTRY);
    uint32_t size = INSTRUCTIONS[id].size;
    Item *item = add_item(as, unit, kind, where, size, kind != ITEM_INSTRUCTION);
    item->operand = (Operand){value.base, (int32_t)value.number, value.part};
    item->where = where;
    item->size = size;
    item->instruction = id;
    item->flags = 0;
    return item;
}

// Returns room for literal bytes, which is good until the next call.
uint8_t *emit_bytes(Assembler *as, uint32_t size) {
    UnitId id = current_unit(as);
    Unit *unit = unit_at(as, id);
    if (!as->code.run_is_open)
        emit_into(as, id,
                  (Item){.first_byte = unit->bytes.count,
                         .where = as->code.statement.where,
                         .kind = ITEM_BYTES});
    as->code.run_is_open = true;
    check_size(as, unit, size);
    as->code.data_size += size;
    if (as->code.data_size > MAX_DATA_SIZE)
        FATAL(as, as->code.statement.where, "the source makes more than %d bytes of data",
              MAX_DATA_SIZE);
    VECTOR_RESERVE(as->arena, &unit->bytes, size);
    VECTOR_LAST(&unit->items).size += size;
    unit->size += size;
    unit->bytes.count += size;
    return unit->bytes.at + unit->bytes.count - size;
}
