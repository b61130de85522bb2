#include "map65/variables.h"

#include <string.h>

Variables index_variables(Arena *arena, const LinkedFile *file) {
    Variables index = {ARENA_ARRAY(arena, const PlacedVariable *, file->units.count),
                       ARENA_ARRAY(arena, Indexes, file->routines.count)};
    FOR_EACH (variable, &file->variables) {
        UnitId id = locate_item(file, variable->item).unit;
        if (variable->is_inferred || variable->is_promoted)
            index.of_temporary[id] = variable;
        if (variable->is_inferred && variable->owner != NO_OWNER)
            VECTOR_PUSH(arena, &index.inferred[variable->owner], id);
    }
    return index;
}

const char *spell_promotion(const PlacedUnit *temporary, const PlacedVariable *variable) {
    if (variable && variable->is_promoted)
        return "moved to zero page";
    return temporary->address < ZERO_PAGE_END ? "declared in zero page" : "left absolute";
}

const PlacedVariable *placed_variable_at(const LinkedFile *file, ItemNumber item) {
    FOR_EACH (variable, &file->variables)
        if (variable->item == item)
            return variable;
    return NULL;
}

static bool is_scratch_segment(const PlacedUnit *unit) {
    return strcmp(unit->segment, "BSS") == 0 || strcmp(unit->segment, "ZEROPAGE") == 0;
}

// In cc65's objects, code may look like data.
static bool is_data(const PlacedUnit *unit, uint32_t item) {
    if (unit->is_opaque || unit->flags & UNIT_DECODED)
        return !unit->bytes || is_scratch_segment(unit) || strcmp(unit->segment, "DATA") == 0;
    return item < unit->items.count && !item_is_instruction(&unit->items.at[item]) &&
           !item_is_note(&unit->items.at[item]);
}

static const char *why_not_considered(const Report *report, const PlacedUnit *unit) {
    if (unit->is_opaque || unit->flags & UNIT_DECODED)
        return "it comes from a library or an object of cc65's";
    if (unit->flags & UNIT_PINNED)
        return "it is pinned to its address";
    if (unit->flags & UNIT_ROOT)
        return "it is in a root";
    if (!is_scratch_segment(unit))
        return arena_format(report->arena, "it is in %s, and only BSS and ZEROPAGE are considered",
                            unit->segment);
    return "it is under .org, or is no whole variable";
}

const char *spell_obstacle(const Report *report, ItemNumber item, const PlacedVariable *variable) {
    if (variable && variable->refusal)
        return variable->refusal;
    ItemRef ref = locate_item(report->file, item);
    const PlacedUnit *unit = &report->file->units.at[ref.unit];
    return unit->kept && unit->kind != UNIT_TEMPORARY && is_data(unit, ref.item)
               ? why_not_considered(report, unit)
               : NULL;
}
