#include "map65/usage.h"

#include "common/sort.h"
#include "map65/report.h"

#include <stdlib.h>

typedef struct {
    int32_t area;
    uint32_t start, end;
} Span;

typedef VECTOR(Span) Spans;

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static int by_area_and_start(const void *a, const void *b) {
    const Span *left = a, *right = b;
    if (left->area != right->area)
        return left->area < right->area ? -1 : 1;
    return (left->start > right->start) - (left->start < right->start);
}

// Trims each span to the bytes that no earlier one has.
static void remove_overlaps(Spans *spans) {
    if (spans->count)
        qsort(spans->at, spans->count, sizeof *spans->at, by_area_and_start);
    for (uint32_t i = 1; i < spans->count; i++) {
        Span *span = &spans->at[i], *before = span - 1;
        if (span->area != before->area || span->start >= before->end)
            continue;
        span->start = before->end;
        if (span->end < span->start)
            span->end = span->start;
    }
}

static uint32_t bytes_below(Span span, uint32_t limit) {
    return least(span.end, limit) - least(span.start, limit);
}

static uint32_t end_of(const PlacedArea *area) {
    return area->start + area->size;
}

// What overflows an area that lies wholly in zero page still counts as zero page.
static uint32_t zero_page_bytes(const LinkedFile *file, Span span) {
    if (span.area == NO_AREA)
        return bytes_below(span, ZERO_PAGE_END);
    const PlacedArea *area = &file->areas.at[span.area];
    if (!area->is_zero_page)
        return 0;
    return bytes_below(span, end_of(area) <= ZERO_PAGE_END ? UINT32_MAX : ZERO_PAGE_END);
}

static void tally(const LinkedFile *file, Span span, uint64_t *zero_page, uint64_t *memory) {
    if (span.area != NO_AREA && !area_is_memory(file, &file->areas.at[span.area]))
        return;
    uint32_t low = zero_page_bytes(file, span);
    *zero_page += low;
    *memory += span.end - span.start - low;
}

static Span run_span(const PlacedUnit *unit) {
    return (Span){unit->area, unit->address, unit->address + unit->size};
}

bool unit_is_in_zero_page(const LinkedFile *file, const PlacedUnit *unit) {
    return zero_page_bytes(file, run_span(unit)) > 0;
}

// Empty unless the unit is stored in one area and runs in another.
static Span load_span(const PlacedUnit *unit) {
    bool is_copied = unit->load_area != NO_AREA && unit->load_area != unit->area;
    return is_copied ? (Span){unit->load_area, unit->load_address, unit->load_address + unit->size}
                     : (Span){.area = NO_AREA};
}

static bool span_fits(const LinkedFile *file, Span span) {
    return span.area == NO_AREA || span.start == span.end ||
           span.end <= end_of(&file->areas.at[span.area]);
}

bool unit_fits(const LinkedFile *file, const PlacedUnit *unit) {
    return span_fits(file, run_span(unit)) && span_fits(file, load_span(unit));
}

static uint64_t largest_first(const void *units, UnitId id) {
    return UINT32_MAX - ((const PlacedUnit *)units)[id].size;
}

Indexes users_by_size(Arena *arena, const LinkedFile *file, int32_t area) {
    Indexes users = {0};
    for (UnitId id = 1; id < file->units.count; id++) {
        const PlacedUnit *unit = &file->units.at[id];
        if (unit->kept && unit->size && (unit->area == area || unit->load_area == area))
            VECTOR_PUSH(arena, &users, id);
    }
    sort_by_key(arena, &users, largest_first, file->units.at);
    return users;
}

Indexes misfits_by_size(Arena *arena, const LinkedFile *file, int32_t area) {
    Indexes users = users_by_size(arena, file, area), misfits = {0};
    FOR_EACH (id, &users) {
        const PlacedUnit *unit = &file->units.at[*id];
        if (!span_fits(file, unit->area == area ? run_span(unit) : load_span(unit)))
            VECTOR_PUSH(arena, &misfits, *id);
    }
    return misfits;
}

static void measure_areas(const LinkedFile *file, Usage *usage) {
    for (uint32_t i = 0; i < file->areas.count; i++) {
        const PlacedArea *area = &file->areas.at[i];
        Span whole = {(int32_t)i, area->start, end_of(area)};
        tally(file, whole, &usage->zero_page.size, &usage->memory.size);
        usage->areas[i].free = area->size;
        usage->areas[i].excess = area->last - least(area->last, whole.end);
    }
}

static void consider_gap(const PlacedArea *area, AreaUsage *usage, uint32_t start, uint32_t end) {
    end = least(end, end_of(area));
    if (start < end && end - start > usage->gap) {
        usage->gap_start = start;
        usage->gap = end - start;
    }
}

// The spans are in order, and do not overlap.
static void measure_gaps(const LinkedFile *file, const Spans *spans, Usage *usage) {
    uint32_t next = 0;
    for (int32_t i = 0; i < (int32_t)file->areas.count; i++) {
        const PlacedArea *area = &file->areas.at[i];
        uint32_t start = area->start;
        for (; next < spans->count && spans->at[next].area <= i; next++) {
            Span span = spans->at[next];
            if (span.area != i || span.start == span.end || span.end <= start)
                continue;
            consider_gap(area, &usage->areas[i], start, span.start);
            start = span.end;
        }
        consider_gap(area, &usage->areas[i], start, end_of(area));
    }
}

static void measure_units(Arena *arena, const LinkedFile *file, Usage *usage) {
    Spans spans = {0};
    FOR_EACH (unit, &file->units) {
        if (unit->kept && !lies_in_scratch(unit)) {
            VECTOR_PUSH(arena, &spans, run_span(unit));
            VECTOR_PUSH(arena, &spans, load_span(unit));
        }
    }
    remove_overlaps(&spans);
    measure_gaps(file, &spans, usage);
    FOR_EACH (span, &spans) {
        tally(file, *span, &usage->zero_page.used, &usage->memory.used);
        if (span->area == NO_AREA)
            continue;
        const PlacedArea *area = &file->areas.at[span->area];
        usage->areas[span->area].used += span->end - span->start;
        usage->areas[span->area].free -=
            bytes_below(*span, end_of(area)) - bytes_below(*span, area->start);
    }
}

static void measure_temporaries(Arena *arena, const LinkedFile *file, Usage *usage) {
    Spans spans = {0};
    FOR_EACH (unit, &file->units) {
        if (unit->kept && unit->kind == UNIT_TEMPORARY &&
            (unit->flags & (UNIT_ZEROPAGE | UNIT_SCRATCH)) == UNIT_ZEROPAGE) {
            VECTOR_PUSH(arena, &spans, run_span(unit));
            usage->temporaries_declared += unit->size;
        }
    }
    usage->temporary_count = spans.count;
    remove_overlaps(&spans);
    FOR_EACH (span, &spans)
        usage->temporaries_used += span->end - span->start;
}

static void measure_inferred(Arena *arena, const LinkedFile *file, Usage *usage) {
    Spans spans = {0};
    FOR_EACH (variable, &file->variables) {
        const PlacedUnit *unit = &file->units.at[locate_item(file, variable->item).unit];
        if (variable->is_inferred) {
            VECTOR_PUSH(arena, &spans, run_span(unit));
            usage->inferred_declared += unit->size;
        }
    }
    usage->inferred_count = spans.count;
    remove_overlaps(&spans);
    FOR_EACH (span, &spans)
        tally(file, *span, &usage->inferred_zero_page, &usage->inferred_memory);
}

PhaseUsage measure_phase(Arena *arena, const LinkedFile *file, uint32_t phase) {
    PhaseUsage usage = {0};
    Spans spans = {0};
    FOR_EACH (unit, &file->units) {
        if (unit->phases & PHASE_BIT(phase))
            tally(file, run_span(unit), &usage.own_zero_page, &usage.own_memory);
        else if (unit->phases || !unit->kept || lies_in_scratch(unit))
            continue;
        VECTOR_PUSH(arena, &spans, run_span(unit));
        VECTOR_PUSH(arena, &spans, load_span(unit));
    }
    remove_overlaps(&spans);
    FOR_EACH (span, &spans)
        tally(file, *span, &usage.zero_page, &usage.memory);
    return usage;
}

Usage measure_usage(Arena *arena, const LinkedFile *file) {
    Usage usage = {.areas = ARENA_ARRAY(arena, AreaUsage, file->areas.count)};
    measure_areas(file, &usage);
    measure_units(arena, file, &usage);
    measure_temporaries(arena, file, &usage);
    measure_inferred(arena, file, &usage);
    return usage;
}
