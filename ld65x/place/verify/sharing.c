// Checks that no two temporaries on the same bytes interfere. It goes by the final addresses and
// the live ranges, with none of the packer's code or tables. Only two pinned temporaries should
// ever fail it.
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/temporaries/wipes.h"
#include "ld65x/place/verify/aliases.h"
#include "ld65x/place/verify/verify.h"
#include "ld65x/program/scratch.h"
#include "ld65x/program/values.h"

enum {
    SCRATCH_AREA = NO_AREA - 1
};

// Where a slice has come to lie. Banks have the same addresses and different bytes.
typedef struct {
    int32_t area;
    uint32_t start, end;
} Storage;

typedef struct {
    const LiveRanges *ranges;
    const Graph *graph;
    const Storage *storage; // by slice
    bool *reported;         // by temporary
} Verifier;

static const Storage *find_storage(const LiveRanges *ranges) {
    Storage *storage = ARENA_ARRAY(ranges->arena, Storage, ranges->slices.count), *next = storage;
    FOR_EACH (slice, &ranges->slices) {
        const LinkedUnit *unit =
            &ranges->link->units[ranges->temporaries.at[slice->temporary].unit];
        uint32_t start = unit->run_address + slice->offset;
        // A scratch byte's uses include those of a temporary that the program has pinned there.
        *next++ = (Storage){unit->is_scratch || unit->is_in_scratch ? SCRATCH_AREA : unit->area,
                            start, start + slice->size};
    }
    return storage;
}

static bool overlap(const Verifier *verifier, SliceId a, SliceId b) {
    const Storage *one = &verifier->storage[a], *other = &verifier->storage[b];
    return one->start < other->end && other->start < one->end && a != b && one->area == other->area;
}

static void report_clash(const Verifier *verifier, SliceId victim, SliceId culprit, Location where,
                         const char *reason) {
    const LiveRanges *ranges = verifier->ranges;
    Diagnostics *diagnostics = ranges->link->diagnostics;
    bool *reported = &verifier->reported[ranges->slices.at[victim].temporary];
    if (*reported ||
        (temporary_of_slice(ranges, victim)->is_foreign &&
         temporary_unit(ranges, temporary_of_slice(ranges, culprit))->flags & UNIT_PINNED))
        return;
    *reported = true;
    const Unit *first = temporary_unit(ranges, temporary_of_slice(ranges, victim));
    const Unit *second = temporary_unit(ranges, temporary_of_slice(ranges, culprit));
    bool pinned = first->flags & second->flags & UNIT_PINNED;
    report_error(diagnostics, where.origin ? where : second->where,
                 "%sthe temporaries '%s' and '%s' overlap at $%04X, but %s",
                 pinned ? "" : "internal fault: ", first->name, second->name,
                 verifier->storage[victim].start, reason);
    report_note(diagnostics, first->where, "'%s' is declared here", first->name);
    if (pinned)
        report_note(diagnostics, NOWHERE,
                    "move one, or take away its `at` and let the linker choose");
}

static void verify_spans(const Verifier *verifier) {
    const LiveRanges *ranges = verifier->ranges;
    FOR_EACH (span, &ranges->spans) {
        for (uint32_t write = span->first; write < span->end; write++) {
            const Use *use = &ranges->uses.at[ranges->writes.at[write]];
            if (overlap(verifier, span->slice, use->slice))
                report_clash(verifier, span->slice, use->slice, use->where,
                             "this writes the second while the first is live");
        }
    }
}

// For one address at a time: up to two different slices on it that each component leads to.
typedef struct {
    uint32_t address; // plus one; the rest is stale if it differs
    uint32_t count;
    SliceId slices[2];
} Finding;

typedef struct {
    Finding *findings; // by component
    Indexes pending;
    uint32_t address;
    uint32_t highest; // no component above this outlasts any of them
} Search;

static bool add_finding(Search *search, uint32_t component, SliceId slice) {
    Finding *finding = &search->findings[component];
    if (finding->address != search->address + 1)
        *finding = (Finding){.address = search->address + 1};
    if (finding->count == 2 || (finding->count == 1 && finding->slices[0] == slice))
        return false;
    finding->slices[finding->count++] = slice;
    return true;
}

static void announce_to_callers(const Verifier *verifier, Search *search, SliceId slice) {
    const Graph *graph = verifier->graph;
    append_members(graph->arena, &search->pending,
                   group_members(&verifier->ranges->present, slice));
    while (search->pending.count) {
        uint32_t component = search->pending.at[--search->pending.count];
        if (component > search->highest || !add_finding(search, component, slice))
            continue;
        FOR_GROUP (routine, &graph->component_routines, component)
            FOR_GROUP (site, &graph->call_sites, *routine)
                if (!node_has(graph, *site, NODE_RESTART))
                    VECTOR_PUSH(graph->arena, &search->pending,
                                routine_of(graph, *site)->component);
    }
}

static Location crossing_into(const Verifier *verifier, SliceId slice, uint32_t component) {
    const Graph *graph = verifier->graph;
    FOR_EACH (crossing, &verifier->ranges->crossings)
        if (crossing->slice == slice && callee_component(graph, crossing->call) == component)
            return node_location(graph, crossing->call);
    return NOWHERE;
}

static void verify_calls_of(const Verifier *verifier, const Search *search, SliceId slice) {
    FOR_GROUP (component, &verifier->ranges->above, slice) {
        const Finding *finding = &search->findings[*component];
        for (uint32_t i = 0; finding->address == search->address + 1 && i < finding->count; i++)
            if (overlap(verifier, slice, finding->slices[i]) &&
                !verifier->reported[verifier->ranges->slices.at[slice].temporary])
                report_clash(verifier, slice, finding->slices[i],
                             crossing_into(verifier, slice, *component),
                             "the first is live while code that uses the second runs");
    }
}

static void verify_contexts(const Verifier *verifier, SliceId slice, SliceId other) {
    const Temporary *a = temporary_of_slice(verifier->ranges, slice);
    const Temporary *b = temporary_of_slice(verifier->ranges, other);
    if ((a->is_scratch && !a->exclusive && !has_uses(verifier->ranges, a)) ||
        (b->is_scratch && !b->exclusive && !has_uses(verifier->ranges, b)))
        return;
    if (b->is_foreign && temporary_unit(verifier->ranges, a)->flags & UNIT_PINNED)
        return; // the program's own name for the byte
    // A doubt only limits the linker's own choices, and it made none for two that are pinned.
    bool are_pinned = temporary_unit(verifier->ranges, a)->flags &
                      temporary_unit(verifier->ranges, b)->flags & UNIT_PINNED;
    bool may_clash = are_pinned ? a->context && b->context && a->context != b->context
                                : a->exclusive || sharing_class(a) != sharing_class(b);
    if (may_clash && overlap(verifier, slice, other))
        report_clash(verifier, slice, other, NOWHERE,
                     "one may be used while the other is interrupted");
}

static void verify_address(const Verifier *verifier, Search *search, Members slices) {
    search->highest = 0;
    SliceId model = slices.at ? slices.at[0] : 0; // one with a context, if any has
    FOR_EACH (slice, &slices) {
        verify_contexts(verifier, model, *slice);
        if (temporary_of_slice(verifier->ranges, *slice)->is_scratch)
            FOR_EACH (guest, &slices)
                verify_contexts(verifier, *slice, *guest);
        if (!temporary_of_slice(verifier->ranges, model)->context)
            model = *slice;
        Members outlasted = group_members(&verifier->ranges->above, *slice);
        if (outlasted.count && VECTOR_LAST(&outlasted) > search->highest)
            search->highest = VECTOR_LAST(&outlasted);
    }
    FOR_EACH (slice, &slices)
        announce_to_callers(verifier, search, *slice);
    FOR_EACH (slice, &slices)
        verify_calls_of(verifier, search, *slice);
}

// Two slices that overlap both hold the first byte of one of them, so only those bytes are listed.
static Groups slices_by_address(const Verifier *verifier, Extent bank) {
    const LiveRanges *ranges = verifier->ranges;
    bool *is_first = ARENA_ARRAY(ranges->arena, bool, extent_size(bank));
    for (SliceId slice = 0; slice < ranges->slices.count; slice++)
        if (extent_holds(bank, verifier->storage[slice].start))
            is_first[verifier->storage[slice].start - bank.start] = true;
    Memberships bytes = {0};
    for (SliceId slice = 0; slice < ranges->slices.count; slice++) {
        uint32_t first = verifier->storage[slice].start;
        for (uint32_t byte = first; byte < first + ranges->slices.at[slice].size; byte++)
            if (extent_holds(bank, byte) && is_first[byte - bank.start])
                VECTOR_PUSH(ranges->arena, &bytes, (Membership){byte - bank.start, slice});
    }
    return groups_build(ranges->arena, &bytes, extent_size(bank));
}

// Where slices begin in the 64 KB from the lowest one that is not below `from`; empty if none is.
static Extent next_bank(const Verifier *verifier, uint32_t from) {
    const Storage *first = verifier->storage, *end = first + verifier->ranges->slices.count;
    Extent bank = {UINT32_MAX, 0};
    for (const Storage *own = first; own < end; own++)
        if (own->start >= from && own->start < bank.start)
            bank.start = own->start;
    for (const Storage *own = first; own < end; own++)
        if (own->start >= bank.start && own->start - bank.start < ADDRESS_SPACE &&
            own->start >= bank.end)
            bank.end = own->start + 1;
    return bank.end ? bank : (Extent){0};
}

static void verify_addresses(const Verifier *verifier) {
    const LiveRanges *ranges = verifier->ranges;
    for (Extent bank = next_bank(verifier, 0); bank.end; bank = next_bank(verifier, bank.end)) {
        Groups by_address = slices_by_address(verifier, bank);
        Search search = {.findings =
                             ARENA_ARRAY(ranges->arena, Finding, ranges->graph->component_count)};
        for (search.address = 0; search.address < extent_size(bank); search.address++) {
            Members slices = group_members(&by_address, search.address);
            if (slices.count > 1)
                verify_address(verifier, &search, slices);
        }
    }
}

// The packer keeps a temporary clear of the wipes that it is live across.
static void verify_wipes(const LiveRanges *ranges) {
    FOR_EACH (temporary, &ranges->temporaries) {
        uint32_t address = ranges->link->units[temporary->unit].run_address;
        const Wipe *wipe = find_harmful_wipe(ranges, temporary, (Extent){address, address + 1});
        if (wipe && !temporary->is_inferred)
            report_error(ranges->link->diagnostics, wipe->item->where,
                         "internal fault: this may write the live temporary '%s' at $%04X",
                         temporary_unit(ranges, temporary)->name, address);
    }
}

// True if the operand leads straight to a scratch byte at its final address, and is no temporary's.
static bool names_scratch(const Link *link, const Item *item) {
    if (!item_accesses_memory(item) || item_is_indexed(item) ||
        !is_scratch_address(link, operand_value(link, item->operand).number))
        return false;
    Members labels = labels_of(link, item->operand, true);
    FOR_EACH (label, &labels)
        if (link->units[link->program.symbols.at[*label].unit].is_in_scratch)
            return false;
    return true;
}

// The lives of the scratch bytes were found before placement, and must have missed no instruction.
static void verify_scratch(const LiveRanges *ranges) {
    const Graph *graph = ranges->graph;
    const Link *link = ranges->link;
    bool has_guests = false;
    FOR_KEPT (id, link) {
        Extent bytes = unit_extent(link, *id);
        has_guests |= link->units[*id].is_in_scratch;
        for (uint32_t at = bytes.start; link->units[*id].is_in_scratch && at < bytes.end; at++)
            if (!is_scratch_address(link, at))
                report_error(link->diagnostics, link->program.units.at[*id].where,
                             "internal fault: %s leaves the scratch bytes", unit_title(link, *id));
    }
    bool *is_counted = ARENA_ARRAY(ranges->arena, bool, graph->blocks.slot_count);
    FOR_EACH (use, &ranges->uses)
        is_counted[node_slot(graph, use->node, use->item)] |=
            temporary_of_slice(ranges, use->slice)->is_scratch;
    for (NodeId node = 1; has_guests && node < graph->blocks.blocks.count; node++)
        FOR_ITEMS (item, graph, node)
            if (graph->nodes.at[node].routine && names_scratch(link, item) &&
                !item_is_patched(graph, node, item) &&
                !is_counted[node_slot(graph, node, unit_index_of(node_unit(graph, node), item))])
                report_error(link->diagnostics, item->where,
                             "this has come to name a scratch byte, which temporaries share");
}

void verify_sharing(const Link *link) {
    const LiveRanges *ranges = analyzed_ranges(link);
    if (!has_temporaries(ranges))
        return;
    Verifier verifier = {ranges, ranges->graph, find_storage(ranges),
                         ARENA_ARRAY(ranges->arena, bool, ranges->temporaries.count)};
    if (!ranges->slices.count)
        return;
    verify_spans(&verifier);
    verify_addresses(&verifier);
    verify_wipes(ranges);
    if (link->scratch)
        verify_scratch(ranges);
    warn_of_reads_by_number(ranges);
}
