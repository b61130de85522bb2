// Turns items into bytes, now that every address is known. Only here can an operand be found too
// large, or a branch out of range. After an overflow of memory the addresses mean little, so such
// errors are not reported.
#include "common/inlining.h"
#include "ld65x/output/emit/emit.h"
#include "ld65x/program/packing.h"
#include "ld65x/program/values.h"

#include <string.h>

typedef struct {
    const Link *link;
    UnitId id;
    const Unit *unit;
    uint8_t fill;
} Encoder;

static int64_t number_of(const Link *link, const Item *item) {
    Value value = operand_value(link, item->operand);
    if (value.fault && !link->overflowed)
        require_value(link, value, item->where);
    return value.number;
}

OUT_OF_LINE static void report_range(const Link *link, const Item *item, int64_t number,
                                     uint32_t size) {
    static const char *const WIDTHS[] = {"", "a byte", "a word", "three bytes", "four bytes"};
    bool is_address = item_is_instruction(item) && size == 1 &&
                      INSTRUCTIONS[item->instruction].mode != MODE_IMMEDIATE;
    const char *shown = number < 0 ? arena_format(link->arena, "%lld", (long long)number)
                                   : arena_format(link->arena, "$%llX", (long long)number);
    if (is_address)
        report_error(link->diagnostics, item->where,
                     "this needs a zero-page address, but its operand is %s", shown);
    else
        report_error(link->diagnostics, item->where, "%s does not fit in %s", shown, WIDTHS[size]);
    if (!is_address && size == 1 && operand_label(link, item->operand))
        report_note(link->diagnostics, NOWHERE, "'<' and '>' take the bytes of an address");
}

// The lowest value that an operand may have. `table-1,x` may be negative if the table was placed at
// address 0, and is right all the same, as the index wraps round.
static int64_t least_value(const Link *link, const Item *item, int64_t limit) {
    if (item->flags & ITEM_SIGNED)
        return -limit / 2;
    return item_is_indexed(item) && operand_label(link, item->operand) ? -UINT8_MAX : 0;
}

static void put_operand(const Encoder *encoder, const Item *item, uint8_t *out, uint32_t size) {
    const Link *link = encoder->link;
    int64_t number = number_of(link, item), limit = (int64_t)1 << 8 * size;
    bool fits = number < limit && (number >= 0 || number >= least_value(link, item, limit));
    bool wraps = size == 2 && encoder->unit->flags & UNIT_FROM_C; // as its pointers do
    if (!fits && !wraps && !link->overflowed)
        report_range(link, item, number, size);
    for (uint64_t rest = (uint64_t)number; size--; rest >>= 8)
        *out++ = (uint8_t)rest;
}

OUT_OF_LINE static void report_distance(const Link *link, const Item *item, int64_t distance) {
    bool is_forward = distance > 0;
    report_error(link->diagnostics, item->where,
                 "the branch is out of range: its target is %llu bytes %s, and it reaches %d",
                 is_forward ? (unsigned long long)distance : -(unsigned long long)distance,
                 is_forward ? "ahead" : "back", is_forward ? INT8_MAX : -INT8_MIN);
    if (item->kind != ITEM_INSTRUCTION)
        return;
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    if (instruction->flow == FLOW_BRANCH)
        report_note(link->diagnostics, NOWHERE, "use j%s, which grows when it has to",
                    mnemonic_name(instruction->mnemonic) + 1);
    else
        report_note(link->diagnostics, NOWHERE, "use jmp");
}

static uint8_t displacement(const Encoder *encoder, const Item *item) {
    const Link *link = encoder->link;
    uint32_t index = unit_index_of(encoder->unit, item);
    int64_t distance = branch_distance(link, encoder->id, index, number_of(link, item));
    if ((distance < INT8_MIN || distance > INT8_MAX) && !link->overflowed)
        report_distance(link, item, distance);
    return (uint8_t)distance;
}

static void encode_instruction(const Encoder *encoder, const Item *item, uint8_t *out) {
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    out[0] = instruction->opcode;
    if (item_has_grown(item)) {
        uint8_t *jump = out + item->size - JMP_SIZE;
        if (jump > out) {
            out[0] = INSTRUCTIONS[branch_inverted(item->instruction)].opcode;
            out[1] = JMP_SIZE;
        }
        jump[0] = OPCODE_JMP;
        put_operand(encoder, item, jump + 1, 2);
    } else if (instruction->mode == MODE_RELATIVE) {
        out[1] = displacement(encoder, item);
    } else if (item->size > 1) {
        put_operand(encoder, item, out + 1, item->size - 1);
    }
}

static void encode_item(const Encoder *encoder, const Item *item, uint8_t *out) {
    if (item->kind == ITEM_INSTRUCTION || item->kind == ITEM_LONG_BRANCH) {
        encode_instruction(encoder, item, out);
        return;
    }
    switch (item->kind) {
    case ITEM_DISPLACEMENT: *out = displacement(encoder, item); break;
    case ITEM_BYTES: memcpy(out, encoder->unit->bytes.at + item->first_byte, item->size); break;
    case ITEM_VALUE: put_operand(encoder, item, out, item->size); break;
    default: {
        bool has_own_fill = item->kind == ITEM_ALIGN && !(item->flags & ITEM_DEFAULT_FILL);
        memset(out, has_own_fill ? (uint8_t)item->fill : encoder->fill, item->size);
    }
    }
}

// The byte for gaps in a unit: its segment's, or its area's if it is pinned outside that segment's.
static uint8_t fill_of(const Link *link, const LinkedUnit *unit) {
    const Layout *layout = link->layout;
    if (unit->segment != NO_SEGMENT && layout->segments.at[unit->segment].run == unit->area)
        return (uint8_t)layout->segments.at[unit->segment].fill_value.value;
    return unit->area == NO_AREA ? 0 : (uint8_t)layout->areas.at[unit->area].fill_value.value;
}

FLATTENED static const uint8_t *encode_unit(const Encoder *encoder) {
    uint8_t *bytes = arena_alloc(encoder->link->arena, encoder->unit->size);
    FOR_EACH (item, &encoder->unit->items)
        if (item->size)
            encode_item(encoder, item, bytes + item->offset);
    return bytes;
}

// The stream has these already, so this only reports those that do not fit.
static void check_packed_values(const Encoder *encoder, const uint32_t *offsets) {
    const Unit *unit = encoder->unit;
    uint8_t unused[sizeof(uint32_t)];
    for (uint32_t i = 0; i < unit->items.count; i++)
        if (unit->items.at[i].kind == ITEM_VALUE)
            put_operand(encoder, &unit->items.at[i], unused, offsets[i + 1] - offsets[i]);
}

void encode_units(Link *link) {
    FOR_EACH (id, &link->order) {
        const Unit *unit = &link->program.units.at[*id];
        LinkedUnit *linked = &link->units[*id];
        if (!linked->kept || unit_only_reserves(unit))
            continue;
        Encoder encoder = {link, *id, unit, fill_of(link, linked)};
        linked->bytes = encode_unit(&encoder);
        if (linked->packed)
            check_packed_values(&encoder, linked->packed->offsets);
    }
}

void draft_phased_units(Link *link) {
    Link silent = *link;
    silent.overflowed = true;
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        LinkedUnit *linked = &link->units[*id];
        if (linked->phases && !unit_only_reserves(unit))
            linked->bytes = encode_unit(&(Encoder){&silent, *id, unit, fill_of(link, linked)});
    }
}
