#include "common/linked.h"

#include "common/sort.h"

#include <string.h>

static uint32_t group_start(const LinkedFile *file, const PlacedUnit *unit) {
    return unit->area == NO_AREA ? unit->address : file->areas.at[unit->area].start;
}

// A unit's sort keys, copied out because a sort jumps about, and the units themselves are large.
typedef struct {
    uint32_t group_start, area, address;
} Rank;

static uint64_t address_key(const void *ranks, UnitId id) {
    return ((const Rank *)ranks)[id].address;
}

static uint64_t group_key(const void *ranks, UnitId id) {
    const Rank *rank = (const Rank *)ranks + id;
    return (uint64_t)rank->group_start << 32 | rank->area;
}

Indexes units_in_address_order(Arena *arena, const LinkedFile *file) {
    Indexes order = {0};
    VECTOR_RESERVE(arena, &order, file->units.count);
    Rank *ranks = ARENA_ARRAY(arena, Rank, file->units.count);
    for (UnitId id = 1; id < file->units.count; id++) {
        const PlacedUnit *unit = &file->units.at[id];
        if (!unit->kept)
            continue;
        ranks[id] =
            (Rank){group_start(file, unit), (uint32_t)(unit->area - NO_AREA), unit->address};
        VECTOR_PUSH(arena, &order, id);
    }
    sort_by_key(arena, &order, address_key, ranks);
    sort_by_key(arena, &order, group_key, ranks);
    ARENA_RELEASE(arena, ranks, file->units.count);
    return order;
}

// The index of the first element whose key is `least` or more. Keys ascend.
#define FIRST_FROM(vector, field, least)                                                           \
    first_from((vector)->at, (vector)->count, sizeof *(vector)->at,                                \
               offsetof(__typeof__(*(vector)->at), field), least)

static uint32_t first_from(const void *elements, uint32_t count, size_t size, size_t key_offset,
                           uint32_t least) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2, key;
        memcpy(&key, (const char *)elements + middle * size + key_offset, sizeof key);
        if (key < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t number_items(LinkedFile *file) {
    uint32_t count = 0;
    FOR_EACH (unit, &file->units) {
        unit->first_item = count;
        count += unit->items.count + 1;
    }
    return count;
}

ItemRef locate_item(const LinkedFile *file, ItemNumber item) {
    UnitId unit = FIRST_FROM(&file->units, first_item, item + 1) - 1;
    return (ItemRef){unit, item - file->units.at[unit].first_item};
}

Location item_location(const LinkedFile *file, ItemNumber item) {
    ItemRef ref = locate_item(file, item);
    const PlacedUnit *unit = &file->units.at[ref.unit];
    return ref.item < unit->items.count ? unit->items.at[ref.item].where : unit->where;
}

Traits traits_of(const LinkedFile *file, ItemNumber item) {
    uint32_t first = FIRST_FROM(&file->traits, item, item);
    uint32_t count = FIRST_FROM(&file->traits, item, item + 1) - first;
    return (Traits){count ? file->traits.at + first : NULL, count};
}

Location c_line_of(const LinkedFile *file, ItemNumber item) {
    uint32_t after = FIRST_FROM(&file->c_lines, first, item + 1);
    return after && item < file->c_lines.at[after - 1].end ? file->c_lines.at[after - 1].where
                                                           : NOWHERE;
}

RoutineCalls calls_from(const LinkedFile *file, uint32_t routine) {
    uint32_t first = FIRST_FROM(&file->calls, from, routine);
    uint32_t count = FIRST_FROM(&file->calls, from, routine + 1) - first;
    return (RoutineCalls){count ? file->calls.at + first : NULL, count};
}

uint32_t first_routine_from(const LinkedFile *file, ItemNumber item) {
    return FIRST_FROM(&file->routines, item, item);
}

uint32_t placed_address(const LinkedFile *file, ItemRef ref) {
    const PlacedUnit *unit = &file->units.at[ref.unit];
    uint32_t offset = placed_offset(unit, ref.item);
    uint32_t after = FIRST_FROM(&file->org_notes, item, item_number(file, ref));
    if (!after || file->org_notes.at[after - 1].item < unit->first_item)
        return unit->address + offset;
    const OrgNote *note = &file->org_notes.at[after - 1];
    return note->address + offset - placed_offset(unit, note->item - unit->first_item);
}

uint32_t placed_operand(const LinkedFile *file, ItemRef ref) {
    const PlacedUnit *unit = &file->units.at[ref.unit];
    const Item *item = &unit->items.at[ref.item];
    if (item->size < 2 && item->kind != ITEM_DISPLACEMENT)
        return 0;
    const uint8_t *last = unit->bytes + item->offset + item->size - 1;
    if (item->size > 2)
        return (uint32_t)(last[-1] | *last << 8);
    if (item->kind != ITEM_DISPLACEMENT && INSTRUCTIONS[item->instruction].mode != MODE_RELATIVE)
        return *last;
    return (uint16_t)((int64_t)placed_address(file, ref) + item->size + (int8_t)*last);
}

Breakpoints list_breakpoints(Arena *arena, const LinkedFile *file) {
    Breakpoints breakpoints = {0};
    Indexes order = units_in_address_order(arena, file);
    FOR_EACH (id, &order) {
        const PlacedUnit *unit = &file->units.at[*id];
        FOR_EACH (item, &unit->items) {
            ItemRef ref = {*id, (uint32_t)(item - unit->items.at)};
            if (item->kind == ITEM_BREAKPOINT)
                VECTOR_PUSH(
                    arena, &breakpoints,
                    (Breakpoint){*id, item->offset, placed_address(file, ref), item->where});
        }
    }
    return breakpoints;
}

UnitId written_entry(const LinkedFile *file) {
    return file->phases.count ? locate_item(file, file->phases.at[0].entry).unit : file->entry;
}

uint32_t image_checksum(const uint8_t *bytes, size_t size) {
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ bytes[i]) * 16777619U;
    return sum ? sum : 1;
}

uint32_t row_begun_by(const LinkedFile *file, uint32_t flow_routine) {
    const FlowRoutine *routine = &file->flow.routines.at[flow_routine];
    const FlowNode *entry = &file->flow.nodes.at[routine->entry];
    return routine->row != NO_OWNER && !(entry->flags & FLOW_NODE_VIRTUAL) &&
                   entry->item != NO_ITEM && entry->item == file->routines.at[routine->row].item
               ? routine->row
               : NO_OWNER;
}
