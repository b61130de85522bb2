#include "ld65x/place/temporaries/fit.h"

#include "ld65x/analysis/temporaries/wipes.h"

#include <string.h>

enum {
    WORD_BITS = 64,
    LAST_IN_PAGE = 0xff,
};

static void extend(Arena *arena, Bits *bits, uint32_t words) {
    while (bits->count < words)
        VECTOR_PUSH(arena, bits, 0);
}

bool bits_add_range(Arena *arena, Bits *bits, uint32_t first, uint32_t count) {
    uint32_t end = first + count;
    extend(arena, bits, (end + WORD_BITS - 1) / WORD_BITS);
    uint64_t added = 0;
    while (first < end) {
        uint32_t shift = first % WORD_BITS;
        uint32_t length = end - first < WORD_BITS - shift ? end - first : WORD_BITS - shift;
        uint64_t mask = UINT64_MAX >> (WORD_BITS - length) << shift;
        added |= mask & ~bits->at[first / WORD_BITS];
        bits->at[first / WORD_BITS] |= mask;
        first += length;
    }
    return added != 0;
}

static void bits_add_all(Arena *arena, Bits *bits, const Bits *other) {
    extend(arena, bits, other->count);
    for (uint32_t i = 0; i < other->count; i++)
        bits->at[i] |= other->at[i];
}

// The first member from `from` on, or UINT32_MAX. With all bits of `flip` set, the first
// non-member.
static uint32_t next_set(const Bits *bits, uint32_t from, uint64_t flip) {
    uint64_t mask = UINT64_MAX << from % WORD_BITS;
    for (uint32_t i = from / WORD_BITS; i < bits->count; i++, mask = UINT64_MAX) {
        uint64_t word = (bits->at[i] ^ flip) & mask;
        if (word)
            return i * WORD_BITS + (uint32_t)__builtin_ctzll(word);
    }
    return UINT32_MAX;
}

static uint32_t bits_next_gap(const Bits *bits, uint32_t from) {
    uint32_t gap = next_set(bits, from, UINT64_MAX);
    uint32_t end = bits->count * WORD_BITS;
    if (gap != UINT32_MAX)
        return gap;
    return from > end ? from : end;
}

uint32_t slot_address(const Slots *slots, uint32_t slot) {
    uint32_t last = slots->addresses.count - 1;
    return slot <= last ? slots->addresses.at[slot] : slots->addresses.at[last] + (slot - last);
}

static Groups find_neighbours(const LiveRanges *ranges) {
    Memberships pairs = {0};
    uint32_t *last_met = ARENA_ARRAY(ranges->arena, uint32_t, ranges->slices.count);
    FOR_EACH (span, &ranges->spans) {
        for (uint32_t write = span->first; write < span->end; write++) {
            SliceId other = written_slice(ranges, write);
            if (last_met[other] == span->slice + 1 ||
                ranges->slices.at[other].temporary == ranges->slices.at[span->slice].temporary)
                continue;
            last_met[other] = span->slice + 1;
            VECTOR_PUSH(ranges->arena, &pairs, (Membership){span->slice, other});
            VECTOR_PUSH(ranges->arena, &pairs, (Membership){other, span->slice});
        }
    }
    return groups_build(ranges->arena, &pairs, ranges->slices.count);
}

static Groups find_callers(const Graph *graph) {
    Memberships calls = {0};
    for (uint32_t component = 0; component < graph->component_count; component++)
        FOR_GROUP (callee, &graph->component_callees, component)
            VECTOR_PUSH(graph->arena, &calls, (Membership){*callee, component});
    return groups_build(graph->arena, &calls, graph->component_count);
}

void fitter_init(Fitter *fitter, const LiveRanges *ranges) {
    uint32_t components = ranges->graph->component_count;
    *fitter =
        (Fitter){.ranges = ranges,
                 .neighbours = find_neighbours(ranges),
                 .callers = find_callers(ranges->graph),
                 .below = ARENA_ARRAY(ranges->arena, Bits, components),
                 .above = ARENA_ARRAY(ranges->arena, Bits, components),
                 .needed_until = ARENA_ARRAY(ranges->arena, uint32_t, components),
                 .slots_given = ARENA_ARRAY(ranges->arena, uint32_t, ranges->temporaries.count)};
}

// Finds the last turn that asks about each component, so that nothing is spread into one that is
// done with. With callees first nothing is spread at all, and a deep chain of calls stays cheap.
static void plan_turns(Fitter *fitter, const Indexes *order) {
    const LiveRanges *ranges = fitter->ranges;
    const Graph *graph = ranges->graph;
    memset(fitter->needed_until, 0, graph->component_count * sizeof *fitter->needed_until);
    for (uint32_t turn = 0; turn < order->count; turn++) {
        const Temporary *temporary = &ranges->temporaries.at[order->at[turn]];
        for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++)
            FOR_GROUP (component, &ranges->present, slice)
                fitter->needed_until[*component] = turn + 1;
    }
    for (uint32_t component = 0; component < graph->component_count; component++) {
        fitter->below[component].count = fitter->above[component].count = 0;
        FOR_GROUP (callee, &graph->component_callees, component)
            if (fitter->needed_until[*callee] > fitter->needed_until[component])
                fitter->needed_until[component] = fitter->needed_until[*callee];
    }
}

static const Bits *used_below(Fitter *fitter, uint32_t component) {
    for (; fitter->gathered <= component; fitter->gathered++)
        FOR_GROUP (callee, &fitter->ranges->graph->component_callees, fitter->gathered)
            bits_add_all(fitter->ranges->arena, &fitter->below[fitter->gathered],
                         &fitter->below[*callee]);
    return &fitter->below[component];
}

static void spread_up(Fitter *fitter, Members present, uint32_t slot, uint32_t size) {
    append_members(fitter->ranges->arena, &fitter->pending, present);
    while (fitter->pending.count) {
        uint32_t component = fitter->pending.at[--fitter->pending.count];
        if (bits_add_range(fitter->ranges->arena, &fitter->below[component], slot, size) &&
            component < fitter->gathered)
            append_members(fitter->ranges->arena, &fitter->pending,
                           group_members(&fitter->callers, component));
    }
}

static void spread_down(Fitter *fitter, Members outlasted, uint32_t slot, uint32_t size) {
    append_members(fitter->ranges->arena, &fitter->pending, outlasted);
    while (fitter->pending.count) {
        uint32_t component = fitter->pending.at[--fitter->pending.count];
        if (fitter->needed_until[component] > fitter->turn &&
            bits_add_range(fitter->ranges->arena, &fitter->above[component], slot, size))
            append_members(fitter->ranges->arena, &fitter->pending,
                           group_members(&fitter->ranges->graph->component_callees, component));
    }
}

static void give_slot(Fitter *fitter, TemporaryId id, uint32_t slot) {
    const LiveRanges *ranges = fitter->ranges;
    const Temporary *temporary = &ranges->temporaries.at[id];
    uint32_t size = temporary->size;
    fitter->slots_given[id] = slot;
    bits_add_range(ranges->arena, &fitter->used, slot, size);
    if (temporary->exclusive)
        bits_add_range(ranges->arena, &fitter->foreign, slot, size);
    while (fitter->slot_classes.count < slot + size)
        VECTOR_PUSH(ranges->arena, &fitter->slot_classes, 0);
    for (uint32_t i = 0; i < size; i++)
        fitter->slot_classes.at[slot + i] = sharing_class(temporary);
    for (SliceId slice = temporary->first_slice;
         slice < temporary->end_slice && !temporary->exclusive; slice++) {
        const Slice *bytes = &ranges->slices.at[slice];
        spread_up(fitter, group_members(&ranges->present, slice), slot + bytes->offset,
                  bytes->size);
        spread_down(fitter, group_members(&ranges->above, slice), slot + bytes->offset,
                    bytes->size);
    }
}

static void enter_class(Fitter *fitter, const Slots *slots, SharingClass class) {
    Arena *arena = fitter->ranges->arena;
    fitter->foreign.count = 0;
    bits_add_all(arena, &fitter->foreign, &slots->barriers);
    for (uint32_t slot = 0; slot < fitter->slot_classes.count; slot++) {
        SharingClass user = fitter->slot_classes.at[slot];
        if (user && (user != class || user == NO_SHARING))
            bits_add_range(arena, &fitter->foreign, slot, 1);
    }
}

static void find_forbidden(Fitter *fitter, SliceId slice, Bits *forbidden) {
    const LiveRanges *ranges = fitter->ranges;
    forbidden->count = 0;
    bits_add_all(ranges->arena, forbidden, &fitter->foreign);
    FOR_GROUP (component, &ranges->above, slice)
        bits_add_all(ranges->arena, forbidden, used_below(fitter, *component));
    FOR_GROUP (component, &ranges->present, slice)
        bits_add_all(ranges->arena, forbidden, &fitter->above[*component]);
    FOR_GROUP (neighbour, &fitter->neighbours, slice) {
        const Slice *other = &ranges->slices.at[*neighbour];
        uint32_t slot = fitter->slots_given[other->temporary];
        if (slot != NO_SLOT)
            bits_add_range(ranges->arena, forbidden, slot + other->offset, other->size);
    }
}

// A temporary that the linker made is its own risk, so it keeps off the base of an indexed operand
// too.
static ByteMarks marks_to_avoid(const LiveRanges *ranges, const Slots *slots,
                                const Temporary *temporary) {
    if (slots->are_scratch)
        return 0;
    ByteMarks marks = BYTE_CLOSED;
    if (ranges->link->units[temporary->unit].is_generated)
        marks |= BYTE_INDEXED;
    if (slots->avoids_used && slots->avoids_used[temporary - ranges->temporaries.at])
        marks |= BYTE_USED;
    return marks;
}

static bool suits(const LiveRanges *ranges, const Slots *slots, const Temporary *temporary,
                  uint32_t address) {
    const Unit *unit = temporary_unit(ranges, temporary);
    if (address % unit->align != 0 ||
        has_mark(ranges->occupied, (Extent){address, address + unit->size},
                 marks_to_avoid(ranges, slots, temporary)))
        return false;
    // What was written as a variable is meant to be wiped where it lies, but not in a new place.
    if (ranges->wipes && (!temporary->is_inferred || slots->limit) &&
        find_harmful_wipe(ranges, temporary, (Extent){address, address + 1}))
        return false;
    if (unit->within >= unit->size && unit->size &&
        address / unit->within != (address + unit->size - 1) / unit->within)
        return false;
    // Placement reports what cannot be helped, so the search must end all the same.
    FOR_EACH (vector, &ranges->link->units[temporary->unit].vectors)
        if (((address + *vector) & LAST_IN_PAGE) == LAST_IN_PAGE && unit->align == 1 &&
            unit->size <= LAST_IN_PAGE)
            return false;
    return true;
}

// The slot itself if the temporary fits there, or else the next that is worth a try.
static uint32_t try_slot(const Fitter *fitter, const Temporary *temporary, uint32_t slot) {
    for (SliceId id = temporary->first_slice; id < temporary->end_slice; id++) {
        const Slice *slice = &fitter->ranges->slices.at[id];
        const Bits *forbidden = &fitter->forbidden.at[id - temporary->first_slice];
        uint32_t clash = next_set(forbidden, slot + slice->offset, 0);
        if (clash < slot + slice->offset + slice->size)
            return bits_next_gap(forbidden, clash) - slice->offset;
    }
    return slot;
}

static uint32_t first_fit(Fitter *fitter, const Slots *slots, const Temporary *temporary) {
    while (fitter->forbidden.count < temporary->end_slice - temporary->first_slice)
        VECTOR_PUSH(fitter->ranges->arena, &fitter->forbidden, (Bits){0});
    for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++)
        find_forbidden(fitter, slice, &fitter->forbidden.at[slice - temporary->first_slice]);
    for (uint32_t slot = 0;;) {
        uint32_t next = try_slot(fitter, temporary, slot);
        uint32_t address = slot_address(slots, slot);
        if (next == slot &&
            (address >= LONG_ADDRESS_SPACE || suits(fitter->ranges, slots, temporary, address)))
            return slot;
        slot = next == slot ? slot + 1 : next;
    }
}

uint32_t fit_in_order(Fitter *fitter, const Slots *slots, const Memberships *pinned,
                      const Indexes *order) {
    const LiveRanges *ranges = fitter->ranges;
    plan_turns(fitter, order);
    memset(fitter->slots_given, 0xff, ranges->temporaries.count * sizeof *fitter->slots_given);
    fitter->gathered = fitter->turn = fitter->used.count = fitter->slot_classes.count = 0;
    FOR_EACH (pin, pinned)
        give_slot(fitter, pin->group, pin->member);

    SharingClass class = 0;
    FOR_EACH (id, order) {
        const Temporary *temporary = &ranges->temporaries.at[*id];
        if (sharing_class(temporary) != class)
            enter_class(fitter, slots, class = sharing_class(temporary));
        uint32_t slot = first_fit(fitter, slots, temporary);
        fitter->turn++;
        if (!slots->limit || slot + temporary->size <= slots->limit)
            give_slot(fitter, *id, slot);
    }
    uint32_t count = 0;
    FOR_EACH (word, &fitter->used)
        count += (uint32_t)__builtin_popcountll(*word);
    return count;
}
