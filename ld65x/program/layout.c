#include "ld65x/program/layout.h"

#include "ld65x/program/options.h"
#include "ld65x/program/values.h"

bool is_standard_segment(const char *name) {
    static const char *const NAMES[] = {"CODE", "RODATA", "DATA", "BSS", "ZEROPAGE"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(name, NAMES[i]) == 0)
            return true;
    return false;
}

bool is_video_segment(const Link *link, const char *name) {
    const char *prefix = has_start_up(link->options) ? link->options->target->video_prefix : NULL;
    return prefix && strncmp(name, prefix, strlen(prefix)) == 0;
}

uint32_t find_segment(const Layout *layout, const char *name) {
    NameId id = names_find(&layout->segment_names, name, strlen(name));
    return id ? id - 1 : NO_SEGMENT;
}

Segment *segment_named(const Layout *layout, const char *name) {
    uint32_t index = find_segment(layout, name);
    return index == NO_SEGMENT ? NULL : &layout->segments.at[index];
}

uint32_t segment_to_place_in(const Link *link, UnitId id) {
    uint32_t assigned = link->units[id].assigned;
    return assigned ? assigned - 1 : find_segment(link->layout, link->program.units.at[id].segment);
}

int32_t bank_of_unit(const Link *link, UnitId id) {
    uint32_t segment = id ? segment_to_place_in(link, id) : NO_SEGMENT;
    int32_t area = segment == NO_SEGMENT ? NO_AREA : link->layout->segments.at[segment].run;
    const Window *window = window_of(link->layout, area);
    return window && !window->is_steady ? area : NO_AREA;
}

static bool lets_units_move(const Layout *layout, const Segment *segment) {
    return segment->is_banked && segment_is_stored(segment) && !window_of(layout, segment->run);
}

bool may_move_to_bank(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    uint32_t specs = unit->kind == UNIT_PROC ? link->program.procs.at[unit->owner].flags : 0;
    if ((unit->kind != UNIT_PROC && unit->kind != UNIT_SECTION) || unit->part ||
        unit->flags &
            (UNIT_PINNED | UNIT_SEGMENT_NAMED | UNIT_ZEROPAGE | UNIT_TRANSIENT | UNIT_DECODED) ||
        specs & (PROC_SELFMODIFY | PROC_TRANSITION) || link->units[id].org_items.count ||
        link->program.files.at[unit->file].is_opaque)
        return false;
    const Segment *segment = segment_named(link->layout, unit->segment);
    return segment && lets_units_move(link->layout, segment);
}

uint32_t first_banked_segment(const Layout *layout) {
    for (uint32_t i = 0; i < layout->segments.count; i++)
        if (lets_units_move(layout, &layout->segments.at[i]))
            return i;
    return NO_SEGMENT;
}

bool has_steady_window(const Layout *layout) {
    FOR_EACH (window, &layout->windows)
        if (window->is_steady)
            return true;
    return false;
}

void align_units_by_segment(Link *link) {
    FOR_EACH (segment, &link->layout->segments) {
        if (!segment->align_each)
            continue;
        FOR_EACH (unit, &link->program.units)
            if (unit->segment && unit->align < segment->align_each &&
                strcmp(unit->segment, segment->name) == 0)
                unit->align = segment->align_each;
    }
}

const bool *find_image_areas(const Link *link) {
    bool *is_image = ARENA_ARRAY(link->arena, bool, link->layout->areas.count);
    FOR_EACH (segment, &link->layout->segments)
        is_image[segment->run] |= segment_is_stored(segment) && !segment_is_copied(segment);
    FOR_EACH (segment, &link->layout->segments)
        is_image[segment->run] &= segment->type != SEGMENT_ZERO_PAGE;
    return is_image;
}

bool area_has_variables(const Layout *layout, int32_t area, SegmentType type) {
    FOR_EACH (segment, &layout->segments)
        if (segment->run == area && segment->type == type && !layout->areas.at[area].read_only)
            return true;
    return false;
}

bool area_is_ram(const Layout *layout, int32_t area) {
    return area != NO_AREA && (area_has_variables(layout, area, SEGMENT_BSS) ||
                               area_has_variables(layout, area, SEGMENT_READ_WRITE));
}

bool can_leave_out_gaps(const Layout *layout, int32_t index) {
    const Area *area = &layout->areas.at[index];
    FOR_EACH (segment, &layout->segments)
        if (segment->load == index &&
            (segment->overwrites || segment->fill_value.value != area->fill_value.value))
            return false;
    return !area->fill && *area->file;
}

// A layout's numbers may be expressions over symbols, as in `start = __RAM_LAST__`, and it defines
// such symbols in turn. Placement evaluates them afresh in each round.
typedef struct {
    const char *name;
    int64_t least, most;
} Limits;

typedef bool Visitor(const Link *link, Setting *setting, Limits limits);

// True if any visit says so.
static bool visit_settings(const Link *link, Visitor *visit) {
    bool any = visit(link, &link->layout->run_address, (Limits){"runad", 0, UINT16_MAX});
    FOR_EACH (area, &link->layout->areas) {
        any |= visit(link, &area->start, (Limits){"start", 0, MAX_LAYOUT_VALUE});
        any |= visit(link, &area->size, (Limits){"size", 0, MAX_LAYOUT_VALUE});
        any |= visit(link, &area->fill_value, (Limits){"fillval", 0, UINT8_MAX});
        any |= visit(link, &area->bank, (Limits){"bank", 0, UINT32_MAX});
        any |= visit(link, &area->bank_size, (Limits){"bank_size", 1, MAX_LAYOUT_VALUE});
        any |= visit(link, &area->init_address, (Limits){"initad", 0, UINT16_MAX});
    }
    FOR_EACH (segment, &link->layout->segments) {
        any |= visit(link, &segment->start, (Limits){"start", 0, MAX_LAYOUT_VALUE});
        any |= visit(link, &segment->offset, (Limits){"offset", 0, MAX_LAYOUT_VALUE});
        any |= visit(link, &segment->align, (Limits){"align", 1, MAX_ALIGNMENT});
        any |= visit(link, &segment->align_load, (Limits){"align_load", 1, MAX_ALIGNMENT});
        any |= visit(link, &segment->fill_value, (Limits){"fillval", 0, UINT8_MAX});
        if (!segment->fill_value.expression)
            segment->fill_value.value = link->layout->areas.at[segment->load].fill_value.value;
    }
    return any;
}

// A value can be out of range just because the round before was far off, so it is only clamped.
static bool evaluate(const Link *link, Setting *setting, Limits limits) {
    if (!setting->expression)
        return false;
    int64_t number = expression_value(link, setting->expression).number;
    uint32_t before = setting->value;
    setting->value = (uint32_t)(number < limits.least  ? limits.least
                                : number > limits.most ? limits.most
                                                       : number);
    return setting->value != before;
}

static bool check(const Link *link, Setting *setting, Limits limits) {
    if (!setting->expression)
        return false;
    Value value = expression_value(link, setting->expression);
    if (require_value(link, value, setting->where) && value.number != setting->value)
        report_error(link->diagnostics, setting->where, "'%s' is %lld, but must be %lld to %lld",
                     limits.name, (long long)value.number, (long long)limits.least,
                     (long long)limits.most);
    return false;
}

bool evaluate_settings(Link *link) {
    forget_values(link);
    bool changed = visit_settings(link, evaluate);
    forget_values(link); // those that took a bank's number
    return changed;
}

void check_settings(Link *link) {
    visit_settings(link, check);
}

static void publish(Link *link, const SymbolId *symbols, const uint32_t *values, int count) {
    for (int i = 0; i < count && symbols[i]; i++)
        link->program.symbols.at[symbols[i]].value = (int32_t)values[i];
}

void publish_layout_symbols(Link *link) {
    FOR_EACH (area, &link->layout->areas) {
        uint32_t values[] = {area->start.value, area->size.value,
                             link->options->is_newer_ld65 ? area->last : area->stated_last,
                             area->file_offset};
        publish(link, area->symbols, values, AREA_SYMBOL_COUNT);
    }
    FOR_EACH (segment, &link->layout->segments) {
        uint32_t values[] = {segment->load_address, segment->run_address, segment->size};
        publish(link, segment->symbols, values, SEGMENT_SYMBOL_COUNT);
    }
    FOR_EACH (window, &link->layout->windows)
        publish(link, &window->count_symbol, &window->stored_count, 1);
}
