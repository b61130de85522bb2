// Checks that each unit lies in its area, meets its constraints and overlaps no other. Most faults
// come from constraints that cannot be met, like two pins on the same bytes, which the placer
// leaves to be found here. Any other would be the placer's own.
#include "common/sort.h"
#include "ld65x/place/verify/verify.h"
#include "ld65x/program/layout.h"

// Bytes that a unit runs in, or is loaded into.
typedef struct {
    int32_t area;
    uint32_t start, end;
    UnitId unit;
    bool is_temporary, is_phased, overwrites;
} Span;

typedef VECTOR(Span) Spans;

static void report_misplaced(const Link *link, UnitId id, const char *fault) {
    report_error(link->diagnostics, link->program.units.at[id].where, "%s at $%04X %s",
                 unit_title(link, id), link->units[id].run_address, fault);
}

static void check_alignment(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    if (link->units[id].run_address % unit->align == 0)
        return;
    if (unit->kind != UNIT_SEGMENT) {
        report_misplaced(link, id, arena_format(link->arena, "is not aligned to %u", unit->align));
        return;
    }
    report_warning(link->diagnostics, WARN_SEGMENT_ALIGNMENT, unit->where,
                   "%s needs an alignment of %u, which the start of its segment lacks",
                   unit_title(link, id), unit->align);
    report_note(link->diagnostics, link->layout->segments.at[link->units[id].segment].where,
                "add 'align = %u' here", unit->align);
}

static void check_constraints(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    const LinkedUnit *linked = &link->units[id];
    uint32_t start = linked->run_address, end = start + unit->size;
    Arena *arena = link->arena;
    check_alignment(link, id);
    if (unit->flags & UNIT_PINNED && start != unit->address)
        report_misplaced(link, id,
                         arena_format(arena,
                                      "is pinned to $%04X, but its 'then' chain "
                                      "cannot put it there",
                                      unit->address));
    if (unit->within && unit->size && start / unit->within != (end - 1) / unit->within)
        report_misplaced(
            link, id,
            arena_format(arena, "has %u bytes, and is not within %u", unit->size, unit->within));
    if (must_lie_in_zero_page(link, unit) && unit->size && end > ZERO_PAGE_END)
        report_misplaced(link, id, "is declared zero page, but does not end below $0100");
    const LinkedUnit *next = &link->units[linked->falls_into];
    if (linked->falls_into &&
        (!next->kept || next->run_address != end || next->area != linked->area))
        report_misplaced(link, id, "is not followed by the unit that it falls into");
}

static void check_bounds(const Link *link, Span span) {
    if (span.area == NO_AREA) {
        uint32_t file = link->program.units.at[span.unit].file;
        uint32_t end = address_space_of(link->program.files.at[file].cpus);
        if (span.end > end)
            report_misplaced(link, span.unit, arena_format(link->arena, "runs past $%X", end - 1));
        return;
    }
    const Area *area = &link->layout->areas.at[span.area];
    if (span.start < area->start.value || span.end > area_end(area))
        report_misplaced(link, span.unit,
                         arena_format(link->arena, "is not inside memory area %s", area->name));
}

static void add_spans(const Link *link, UnitId id, Spans *spans) {
    const LinkedUnit *unit = &link->units[id];
    uint32_t size = link->program.units.at[id].size;
    if (!size || unit->is_in_scratch) // verify_sharing sees to that
        return;
    const Segment *segment = placed_segment(link, id);
    Span span = {unit->area, unit->run_address, unit->run_address + size, .unit = id};
    span.is_temporary = link->program.units.at[id].kind == UNIT_TEMPORARY;
    span.is_phased = unit->phases;
    span.overwrites = segment && segment->overwrites;
    VECTOR_PUSH(link->arena, spans, span);
    if (unit->load_area == NO_AREA || unit->load_area == unit->area || unit->is_stray)
        return;
    span.area = unit->load_area;
    span.start = unit->load_address;
    span.end = unit->load_address + size;
    VECTOR_PUSH(link->arena, spans, span);
}

// A stray must also keep clear of all in an area that it reaches into.
static void add_spans_of_stray(const Link *link, UnitId id, Spans *spans) {
    const Layout *layout = link->layout;
    Extent extent = unit_extent(link, id);
    for (int32_t i = 0; i < (int32_t)layout->areas.count && extent.start < extent.end; i++)
        if (extents_overlap(extent, area_extent(&layout->areas.at[i])) &&
            !area_is_video(&layout->areas.at[i]))
            VECTOR_PUSH(link->arena, spans, (Span){i, extent.start, extent.end, .unit = id});
}

static uint64_t unit_key(const void *spans, uint32_t index) {
    return ((const Span *)spans)[index].unit;
}

static uint64_t place_key(const void *spans, uint32_t index) {
    const Span *span = (const Span *)spans + index;
    return (uint64_t)(span->area - NO_AREA) << 32 | span->start;
}

static Indexes order_spans(Arena *arena, const Spans *spans) {
    Indexes order = {ARENA_ARRAY(arena, uint32_t, spans->count), spans->count, spans->count};
    for (uint32_t i = 0; i < order.count; i++)
        order.at[i] = i;
    sort_by_key(arena, &order, unit_key, spans->at);
    sort_by_key(arena, &order, place_key, spans->at);
    return order;
}

static bool check_apart(const Link *link, const Span *earlier, const Span *span) {
    if (!earlier || earlier->area != span->area || earlier->end <= span->start)
        return true;
    const char *other = unit_title(link, earlier->unit);
    report_misplaced(link, span->unit,
                     arena_format(link->arena, "overlaps %s ($%04X-$%04X)", other, earlier->start,
                                  earlier->end - 1));
    report_note(link->diagnostics, link->program.units.at[earlier->unit].where, "%s is here",
                other);
    if (link->phases && link->program.units.at[span->unit].flags & UNIT_PINNED &&
        link->program.units.at[earlier->unit].flags & UNIT_PINNED)
        report_note(link->diagnostics, NOWHERE,
                    "pinned sections of different phases share addresses if both are 'transient'");
    return false;
}

// Temporaries may overlap one another; whether those ones may is for verify_sharing to say. The
// same goes for what phases bring in, and verify_phases.
static void check_overlaps(const Link *link, const Spans *spans) {
    const Span *furthest_lasting = NULL, *furthest_temporary = NULL, *furthest_phased = NULL;
    Indexes order = order_spans(link->arena, spans);
    FOR_EACH (index, &order) {
        const Span *span = &spans->at[*index];
        if (span->overwrites)
            continue;
        if (check_apart(link, furthest_lasting, span) &&
            (span->is_temporary || check_apart(link, furthest_temporary, span)) && !span->is_phased)
            check_apart(link, furthest_phased, span);
        const Span **furthest = span->is_temporary ? &furthest_temporary
                                : span->is_phased  ? &furthest_phased
                                                   : &furthest_lasting;
        if (!*furthest || (*furthest)->area != span->area || (*furthest)->end < span->end)
            *furthest = span;
    }
}

void verify_placement(const Link *link) {
    Spans spans = {0};
    VECTOR_RESERVE(link->arena, &spans, link->order.count);
    FOR_KEPT (id, link) {
        check_constraints(link, *id);
        add_spans(link, *id, &spans);
    }
    FOR_EACH (span, &spans)
        check_bounds(link, *span);
    Spans in_files = {0};
    FOR_KEPT (id, link) {
        const LinkedUnit *unit = &link->units[*id];
        Span stored = {unit->load_area, unit->file_offset,
                       unit->file_offset + link->program.units.at[*id].size, .unit = *id};
        if (unit->is_stray && unit->area == NO_AREA)
            add_spans_of_stray(link, *id, &spans);
        // Where blocks are stored away from their addresses, no two may have the same bytes of the
        // file.
        if (stored.start != stored.end && stored.area != NO_AREA &&
            (unit->is_stray || link->layout->areas.at[stored.area].is_packed))
            VECTOR_PUSH(link->arena, &in_files, stored);
    }
    check_overlaps(link, &spans);
    if (in_files.count && !link_has_failed(link))
        check_overlaps(link, &in_files);
}
