// Places the units of one segment. Each chain has constraints: an alignment, a page to stay within,
// bytes to keep off, a jump vector that must not lie at $xxFF, labels that must share a page. To
// fit one, we lay it down and move it on by as much as the first broken constraint asks.
//
// Chains follow one another in link order, around the pins. Where a constraint or a pin leaves a
// gap, later procs and sections that fit go into it. Temporaries take what is left.
#include "ld65x/analysis/analysis.h"
#include "ld65x/place/placer.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/values.h"

#include <string.h>

enum {
    MOST_TRIES_FOR_VECTORS = 2 * PAGE_BYTES,
    MOST_TRIES = 2 * MAX_ALIGNMENT,
    MOST_PADDING = 2 * PAGE_BYTES, // that a profile adds to one segment
};

// Padding stops once the unit is too large, which is reported later.
static void pad_unit(Link *link, UnitId id, uint32_t address) {
    uint32_t base = address, offset = 0;
    FOR_EACH (item, &link->program.units.at[id].items) {
        if (item->kind == ITEM_ORG)
            base = item->org_address - offset;
        else if (item->kind == ITEM_RELOC)
            base = address;
        else if (item->kind == ITEM_ALIGN && item_is_late(item))
            resize_item(link, id, item,
                        offset > MAX_UNIT_SIZE ? 0 : padding_to(base + offset, item->alignment));
        offset += item->size;
    }
    update_offsets(link);
}

void lay_chain(Link *link, Chain *chain, uint32_t start) {
    chain->extent = (Extent){start, start};
    for (UnitId id = chain->first; id; id = link->units[id].falls_into) {
        const Unit *unit = &link->program.units.at[id];
        link->units[id].run_address = chain->extent.end;
        if (chain->has_padding)
            pad_unit(link, id, chain->extent.end);
        chain->extent.end = address_after(chain->extent.end, unit->size);
    }
}

// How far the unit must at least move. One too large for its `within` stays, to be reported.
static uint32_t unit_shortfall(const Unit *unit, uint32_t address, uint32_t origin) {
    uint32_t padding = padding_to(address - (unit->kind == UNIT_SEGMENT ? origin : 0), unit->align);
    if (!padding && unit->within && unit->size <= unit->within &&
        address % unit->within + unit->size > unit->within)
        return padding_to(address, unit->within);
    return padding;
}

static bool splits_vector(const LinkedUnit *unit) {
    FOR_EACH (offset, &unit->vectors)
        if ((unit->run_address + *offset) % PAGE_BYTES == PAGE_BYTES - 1)
            return true;
    return false;
}

// How far the unit must move to bring the two ends of each of its ties into one page.
static uint32_t page_shortfall(const Link *link, const LinkedUnit *unit) {
    FOR_EACH (index, &unit->page_ties) {
        const PageTie *tie = &link->page_ties.at[*index];
        uint32_t one = (uint32_t)operand_value(link, tie->one).number;
        uint32_t other = (uint32_t)operand_value(link, tie->other).number;
        uint32_t low = one < other ? one : other, high = one < other ? other : one;
        if (high - low < PAGE_BYTES && low / PAGE_BYTES != high / PAGE_BYTES)
            return padding_to(low, PAGE_BYTES);
    }
    return 0;
}

// How far the chain must move to begin after the last occupied byte that it covers.
static uint32_t occupied_shortfall(const Link *link, const Chain *chain) {
    for (uint32_t end = extent_below(chain->extent, chain->avoids_below).end;
         end > chain->extent.start; end--)
        if (occupied_memory(link)->bytes[end - 1] & chain->avoids)
            return end - chain->extent.start;
    return 0;
}

// How far the chain must move to lie in one bank of the 65816, if its area goes on in the next.
static uint32_t bank_shortfall(const Link *link, const Chain *chain) {
    uint32_t rest = ADDRESS_SPACE - chain->extent.start % ADDRESS_SPACE;
    uint32_t size = extent_size(chain->extent);
    if (size <= rest || size > ADDRESS_SPACE || chain->is_loose)
        return 0;
    for (UnitId id = chain->first; id; id = link->units[id].falls_into) {
        const Segment *segment = placed_segment(link, id);
        if (must_stay_in_bank(link, &link->program.units.at[id]) && segment &&
            area_end(&link->layout->areas.at[segment->run]) > chain->extent.start + rest)
            return rest;
    }
    return 0;
}

static uint32_t chain_shortfall(const Link *link, const Chain *chain, uint32_t origin,
                                bool minds_vectors) {
    for (UnitId id = chain->first; id; id = link->units[id].falls_into) {
        const LinkedUnit *linked = &link->units[id];
        uint32_t shortfall =
            unit_shortfall(&link->program.units.at[id], linked->run_address, origin);
        if (shortfall)
            return shortfall;
        if (minds_vectors && splits_vector(linked))
            return 1;
        if (minds_vectors && (shortfall = page_shortfall(link, linked)))
            return shortfall;
    }
    uint32_t shortfall = bank_shortfall(link, chain);
    return shortfall ? shortfall : occupied_shortfall(link, chain);
}

static bool search(Link *link, Chain *chain, Extent range, uint32_t origin, bool minds_vectors) {
    uint32_t start = range.start;
    for (int tries = minds_vectors ? MOST_TRIES_FOR_VECTORS : MOST_TRIES; tries > 0; tries--) {
        lay_chain(link, chain, start);
        if (chain->extent.end > range.end)
            return false;
        uint32_t shortfall = chain_shortfall(link, chain, origin, minds_vectors);
        if (!shortfall)
            return true;
        start = address_after(start, shortfall);
        if (start - range.start > MOST_TRIES)
            break;
    }
    return false;
}

bool fit_chain(Link *link, Chain *chain, Extent range, uint32_t origin) {
    // A vector or a page tie may be split only if no address at all can help it, and not just to
    // fill a gap.
    return search(link, chain, range, origin, !chain->is_loose) ||
           (range.end == ADDRESS_LIMIT && search(link, chain, range, origin, false));
}

// Only the largest gaps stay open, so that the time for a unit does not grow with the program.
enum {
    MOST_GAPS = 64
};

typedef struct {
    Link *link;
    const AreaPlan *area;
    uint32_t origin; // that loose code is aligned from
    uint32_t cursor;
    uint32_t padding; // so far, for hot spans
    bool runs_on;     // the code before the cursor does, so the space after it is not free
    Extent gaps[MOST_GAPS];
    int gap_count;
} Filler;

static void open_gap(Filler *filler, Extent gap) {
    if (gap.start >= gap.end)
        return;
    if (filler->gap_count < MOST_GAPS) {
        filler->gaps[filler->gap_count++] = gap;
        return;
    }
    Extent *smallest = filler->gaps;
    for (int i = 1; i < MOST_GAPS; i++)
        if (extent_size(filler->gaps[i]) < extent_size(*smallest))
            smallest = &filler->gaps[i];
    if (extent_size(*smallest) < extent_size(gap))
        *smallest = gap;
}

static void open_gaps_up_to(Filler *filler, uint32_t end) {
    for (uint32_t start = filler->cursor; start < end;) {
        const Extent *blocked = next_blocked(filler->area, start);
        open_gap(filler, (Extent){start, blocked && blocked->start < end ? blocked->start : end});
        start = blocked ? blocked->end : end;
    }
}

static bool fill_gap(Filler *filler, Chain *chain) {
    if (!filler->gap_count || chain->is_loose || chain->keeps_turn || chain->has_padding)
        return false;
    lay_chain(filler->link, chain, filler->cursor);
    uint32_t size = extent_size(chain->extent);
    for (int i = 0; i < filler->gap_count && size; i++) {
        Extent gap = filler->gaps[i];
        if (size > extent_size(gap) || !fit_chain(filler->link, chain, gap, filler->origin) ||
            (chain->hot_spans.count && page_penalty(filler->link, chain) > 0))
            continue;
        filler->gaps[i].start = chain->extent.end;
        open_gap(filler, (Extent){gap.start, chain->extent.start});
        return true;
    }
    return false;
}

// A chain whose constraints cannot be met is laid down anyway, for verification to report.
static void append_chain(Filler *filler, Chain *chain) {
    Link *link = filler->link;
    uint32_t padding = 0;
    if (chain->hot_spans.count && !filler->runs_on)
        padding = choose_padding(link, chain, filler->cursor, filler->origin,
                                 MOST_PADDING - filler->padding);
    filler->padding += padding;
    for (uint32_t from = address_after(filler->cursor, padding);;) {
        if (!fit_chain(link, chain, (Extent){from, ADDRESS_LIMIT}, filler->origin))
            lay_chain(link, chain, from);
        const Extent *blocked = next_blocked(filler->area, chain->extent.start);
        if (!blocked || blocked->start >= chain->extent.end)
            break;
        from = blocked->end;
    }
    if (!filler->runs_on)
        open_gaps_up_to(filler, chain->extent.start);
    filler->cursor = chain->extent.end;
    for (UnitId id = chain->first; id; id = link->units[id].falls_into)
        filler->runs_on = link->units[id].runs_off;
}

static void take(Placer *placer, const Room *room, Extent extent) {
    uint32_t start = extent.start > room->first ? extent.start : room->first;
    uint32_t end = extent.end < room->end ? extent.end : room->end;
    if (start < end)
        memset(placer->taken.at + (start - room->first), true, end - start);
}

static uint32_t place_temporaries(Placer *placer, uint32_t index, uint32_t start) {
    Link *link = placer->link;
    int32_t area = link->layout->segments.at[index].run;
    uint32_t end = area_end(&link->layout->areas.at[area]);
    uint32_t limit = start < ADDRESS_SPACE ? ADDRESS_SPACE : LONG_ADDRESS_SPACE;
    end = end < limit ? end : limit;
    Room room = {.segment = index, .area = area, .first = start, .end = end > start ? end : start};
    VECTOR_RESERVE(link->arena, &placer->taken, room.end - room.first + 1);
    memset(placer->taken.at, false, room.end - room.first);
    room.taken = placer->taken.at;
    FOR_EACH (blocked, &placer->areas[area].blocked)
        take(placer, &room, *blocked);
    take(placer, &room, occupied_memory(link)->shown);
    FOR_EACH (chain, &placer->segments[index].chains)
        take(placer, &room, chain->extent);
    if (!placer->fitter.ranges)
        fitter_init(&placer->fitter, analyzed_ranges(link));
    return pack_temporaries(&placer->fitter, &room);
}

uint32_t place_segment(Placer *placer, uint32_t index, uint32_t start) {
    Link *link = placer->link;
    SegmentPlan *plan = &placer->segments[index];
    if (link->layout->segments.at[index].is_phased)
        return place_phased_segment(placer, index, start);
    // ld65 aligns each object's piece from the segment's start, and leaves that to the layout.
    Filler filler = {.link = link,
                     .area = &placer->areas[link->layout->segments.at[index].run],
                     .origin = link->layout->is_built_in ? 0 : start,
                     .cursor = start};
    FOR_EACH (chain, &plan->chains)
        if (!fill_gap(&filler, chain))
            append_chain(&filler, chain);
    uint32_t end = plan->has_temporaries ? place_temporaries(placer, index, start) : start;
    return end > filler.cursor ? end : filler.cursor;
}
