#include "map65/report.h"

#include "common/names.h"
#include "common/sort.h"
#include "common/text.h"

#include <inttypes.h>
#include <string.h>

Location written_line(const LinkedFile *file, ItemNumber item) {
    Location in_c = c_line_of(file, item);
    return in_c.origin ? in_c : written_location(&file->origins, item_location(file, item));
}

void say(const Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_vformat(report->arena, format, arguments);
    va_end(arguments);
    fprintf(report->stream, "%s\n", printable(report->arena, line));
}

const char *spell_count(const Report *report, uint64_t count) {
    return arena_format(report->arena, "%" PRIu64, count);
}

const char *spell_bytes(const Report *report, uint64_t count) {
    return arena_format(report->arena, "%" PRIu64 " byte%s", count, plural(count));
}

const char *spell_address(const Report *report, uint32_t address) {
    return arena_format(report->arena, "$%04X", address);
}

const char *spell_registers(const Report *report, RegisterSet set) {
    return arena_format(report->arena, "%s", register_names(set).text);
}

const char *spell_line(const Report *report, Location where) {
    uint32_t line = location_line(where);
    if (where.origin == NO_ORIGIN || !line)
        return "";
    return arena_format(report->arena, "%s:%u", origins_of(report)->at[where.origin].path, line);
}

const char *spell_source(const Report *report, const PlacedUnit *unit, Location where) {
    const char *line = spell_line(report, written_location(origins_of(report), where));
    return *line ? line : unit->source;
}

const char *spell_cycles(const Report *report, Cycles cycles) {
    return cycles.least == cycles.most
               ? spell_count(report, cycles.least)
               : arena_format(report->arena, "%" PRIu64 "-%" PRIu64, cycles.least, cycles.most);
}

const char *spell_refusal(const Report *report, const Timing *timing) {
    const char *line = spell_line(report, timing->refused_at);
    return arena_format(report->arena, "%s%s%s", cause_of_refusal(timing->refusal),
                        *line ? " at " : "", line);
}

const char *joined(const Report *report, const char *first, const char *second) {
    return arena_format(report->arena, "%s%s%s", first, *first && *second ? "; " : "", second);
}

const char *spell_routine(const Report *report, const PlacedRoutine *routine,
                          const Timing *timing) {
    Arena *arena = report->arena;
    const char *text = routine->specs;
    if (routine->item == NO_ITEM)
        return text;
    RegisterNames changes = register_names(routine->changes & REGS_AXY);
    if (*changes.text)
        text = joined(report, text, arena_format(arena, "changes %s", changes.text));
    text = joined(report, text,
                  routine->stack_depth == UNBOUNDED_DEPTH
                      ? "stack unbounded"
                      : arena_format(arena, "stack %d", routine->stack_depth));
    if (timing->refusal)
        return text;
    return joined(report, text,
                  arena_format(arena, "%s cycles", spell_cycles(report, timing->cycles)));
}

static uint64_t listed_key(const void *keys, UnitId id) {
    return ((const uint64_t *)keys)[id];
}

Indexes units_in_map_order(const Report *report) {
    const LinkedFile *file = report->file;
    NameTable segments; // numbers them in the layout's order
    names_init(&segments, report->arena);
    FOR_EACH (segment, &file->segments)
        names_intern(&segments, segment->name, strlen(segment->name));
    Indexes order = units_in_address_order(report->arena, file);
    uint64_t *keys = ARENA_ARRAY(report->arena, uint64_t, file->units.count), place = 0;
    const PlacedUnit *previous = NULL;
    FOR_EACH (id, &order) {
        const PlacedUnit *unit = &file->units.at[*id];
        place += previous && (previous->area != unit->area || previous->address != unit->address);
        keys[*id] = (place + 1) << 32 | names_find(&segments, unit->segment, strlen(unit->segment));
        if (lies_in_scratch(unit)) // these come first, as they are in no area
            keys[*id] = 2 * unit->address + !(unit->flags & UNIT_SCRATCH);
        previous = unit;
    }
    sort_by_key(report->arena, &order, listed_key, keys);
    return order;
}

const PlacedRoutine *routine_of_proc(const LinkedFile *file, const PlacedUnit *unit) {
    uint32_t index = first_routine_from(file, unit->first_item);
    if (unit->kind != UNIT_PROC || index == file->routines.count)
        return NULL;
    const PlacedRoutine *routine = &file->routines.at[index];
    return routine->item - unit->first_item < unit->items.count ? routine : NULL;
}

Indexes writers_of(const Report *report, UnitId id) {
    Indexes routines = {0};
    FOR_EACH (interference, &report->file->interferences)
        if (interference->temporary == id && interference->kind == INTERFERENCE_WRITE)
            VECTOR_PUSH(report->arena, &routines, interference->other);
    return routines;
}

const char *spell_phases(const Report *report, PhaseSet phases) {
    const LinkedFile *file = report->file;
    if (phases == PHASE_BIT(file->phases.count) - 1 && file->phases.count > 1)
        return "all phases";
    const char *list = "";
    for (uint32_t i = 0; i < file->phases.count; i++)
        if (phases & PHASE_BIT(i))
            list = arena_format(report->arena, "%s%s%s", list, *list ? ", " : "",
                                file->phases.at[i].name);
    return list;
}
