#include "map65/diff/changes.h"

#include "common/names.h"
#include "common/sort.h"

#include <stdlib.h>
#include <string.h>

// The linker and the compiler number what they make, as in `main.(3)` and `(literal2)`.
static bool is_made_up(const char *name) {
    return strchr(name, '(');
}

static Entry entry_in(const LinkedFile *file, const PlacedUnit *unit, const char *name) {
    return (Entry){.name = name,
                   .source = unit->source,
                   .area = unit->area == NO_AREA ? NULL : file->areas.at[unit->area].name};
}

// In the order of the map. Made-up temporaries count only in the totals.
static Entries list_pieces(const Side *side) {
    const LinkedFile *file = side->report->file;
    const Pieces *pieces = &side->retainers.pieces;
    Indexes order = units_in_map_order(side->report);
    Entries entries = {0};
    FOR_EACH (unit_id, &order) {
        const PlacedUnit *unit = &file->units.at[*unit_id];
        if (unit->flags & UNIT_SCRATCH || (unit->kind == UNIT_TEMPORARY && is_made_up(unit->name)))
            continue;
        for (PieceId id = pieces->of[unit->first_item];
             id < pieces->all.count && pieces->all.at[id].unit == *unit_id; id++) {
            const Piece *piece = &pieces->all.at[id];
            Entry entry = entry_in(file, unit, piece->name);
            entry.kind = kind_of_piece(file, piece);
            entry.where = line_of_piece(file, pieces, piece);
            entry.address = piece_address(file, piece);
            entry.piece = id;
            entry.size = piece_size(file, piece);
            entry.bytes = unit->bytes ? unit->bytes + piece_offset(file, piece) : NULL;
            if (entry.size)
                VECTOR_PUSH(side->report->arena, &entries, entry);
        }
    }
    return entries;
}

// A name like `draw+12` may mean other code after an edit, so those are left out.
static Entries list_routines(const Side *side) {
    const LinkedFile *file = side->report->file;
    const Timing *timings = time_routines(side->report->arena, file);
    Entries entries = {0};
    FOR_EACH (routine, &file->routines) {
        if (routine->item == NO_ITEM || strchr(routine->name, '+'))
            continue;
        const PlacedUnit *unit = &file->units.at[locate_item(file, routine->item).unit];
        Entry entry = entry_in(file, unit, routine->name);
        entry.kind = unit->kind == UNIT_PROC ? "proc" : "routine";
        entry.where = line_of_routine(file, &side->retainers.pieces, routine);
        entry.address = routine->address;
        entry.timing = &timings[routine - file->routines.at];
        entry.stack_depth = routine->stack_depth;
        VECTOR_PUSH(side->report->arena, &entries, entry);
    }
    return entries;
}

// What two entries must have in common to be the same thing, from the surest to the loosest.
typedef enum {
    SAME_MADE_UP_BYTES, // a literal is renumbered when another comes before it
    SAME_PATH,
    SAME_FILE_NAME, // built in another folder
    SAME_NAME,      // moved to another file
    LIKENESS_COUNT,
} Likeness;

// NULL if it cannot be matched in that way.
static const char *key_of(Arena *arena, const Entry *entry, Likeness likeness) {
    if (likeness == SAME_MADE_UP_BYTES)
        return is_made_up(entry->name) && entry->bytes
                   ? arena_format(arena, "%u %u", entry->size,
                                  image_checksum(entry->bytes, entry->size))
                   : NULL;
    if (likeness == SAME_NAME) // loose code without a label is named after its segment
        return strcmp(entry->kind, name_of_kind(UNIT_SEGMENT)) == 0 ? NULL : entry->name;
    return arena_format(arena, "%s\n%s", entry->name,
                        likeness == SAME_PATH ? entry->source : basename(entry->source));
}

typedef struct {
    Entries before, after;
    const Entry **earlier; // by index in `after`; or NULL
    bool *is_matched;      // by index in `before`
} Matching;

// Those with the same key are paired in their order.
static void match_by(Arena *arena, Matching *matching, Likeness likeness) {
    NameTable keys;
    names_init(&keys, arena);
    Indexes *waiting = ARENA_ARRAY(arena, Indexes, matching->before.count + 1); // by NameId
    for (uint32_t i = matching->before.count; i-- > 0;) {
        const char *key =
            matching->is_matched[i] ? NULL : key_of(arena, &matching->before.at[i], likeness);
        Indexes *alike = key ? &waiting[names_intern(&keys, key, strlen(key))] : NULL;
        if (alike)
            VECTOR_PUSH(arena, alike, i);
    }
    for (uint32_t i = 0; i < matching->after.count; i++) {
        const char *key =
            matching->earlier[i] ? NULL : key_of(arena, &matching->after.at[i], likeness);
        Indexes *alike = &waiting[key ? names_find(&keys, key, strlen(key)) : NO_NAME];
        if (!alike->count)
            continue;
        uint32_t earlier = alike->at[--alike->count];
        matching->earlier[i] = &matching->before.at[earlier];
        matching->is_matched[earlier] = true;
    }
}

static Matching match(Arena *arena, Entries before, Entries after) {
    Matching matching = {before, after, ARENA_ARRAY(arena, const Entry *, after.count),
                         ARENA_ARRAY(arena, bool, before.count)};
    for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
        match_by(arena, &matching, likeness);
    return matching;
}

static void add_change(Difference *difference, Change change) {
    change.remark = change.remark ? change.remark : "";
    VECTOR_PUSH(difference->after.report->arena, &difference->changes, change);
}

static int64_t growth(int64_t before, int64_t after) {
    return before != after && (before == NO_BOUND || after == NO_BOUND) ? NO_BOUND : after - before;
}

static void compare_pieces(Difference *difference, const Entry *before, const Entry *after) {
    int64_t by = growth(before->size, after->size), shift = growth(before->address, after->address);
    if (by)
        add_change(difference,
                   (Change){by > 0 ? CHANGE_GREW : CHANGE_SHRANK, before, after, .by = by});
    if (strcmp(before->area ? before->area : "", after->area ? after->area : "") != 0)
        add_change(difference, (Change){CHANGE_MOVED, before, after, .by = after->size});
    else if (shift && strcmp(after->kind, name_of_kind(UNIT_TEMPORARY)) != 0)
        add_change(difference, (Change){CHANGE_SHIFTED, before, after, .by = shift});
}

static void add_changes_of_pieces(Difference *difference) {
    const Report *report = difference->after.report;
    Matching matching =
        match(report->arena, list_pieces(&difference->before), list_pieces(&difference->after));
    for (uint32_t i = 0; i < matching.after.count; i++) {
        const Entry *after = &matching.after.at[i];
        if (matching.earlier[i])
            compare_pieces(difference, matching.earlier[i], after);
        else
            add_change(difference,
                       (Change){CHANGE_GREW, NULL, after, after->size,
                                spell_reason(report, &difference->after.retainers, after->piece)});
    }
    NameTable dropped;
    names_init(&dropped, report->arena);
    FOR_EACH (unit, &report->file->units)
        if (!unit->kept)
            names_intern(&dropped, unit->name, strlen(unit->name));
    for (uint32_t i = 0; i < matching.before.count; i++) {
        const Entry *before = &matching.before.at[i];
        bool was_dropped = names_find(&dropped, before->name, strlen(before->name));
        if (!matching.is_matched[i])
            add_change(difference, (Change){CHANGE_SHRANK, before, NULL, -(int64_t)before->size,
                                            was_dropped ? "dropped, as nothing uses it" : ""});
    }
}

static int64_t most_cycles(const Entry *routine) {
    return routine->timing->refusal ? NO_BOUND : (int64_t)routine->timing->cycles.most;
}

static int64_t most_stack(const Entry *routine) {
    return routine->stack_depth == UNBOUNDED_DEPTH ? NO_BOUND : routine->stack_depth;
}

// The worst case decides, and where that is the same, the best.
static void compare_costs(Difference *difference, const Entry *before, const Entry *after) {
    int64_t old = most_cycles(before), new = most_cycles(after);
    if (old == new &&new != NO_BOUND) {
        old = (int64_t)before->timing->cycles.least;
        new = (int64_t)after->timing->cycles.least;
    }
    if (old != new)
        add_change(difference,
                   (Change){new > old ? CHANGE_SLOWER : CHANGE_FASTER, before, after,
                            growth(old, new),
                            new == NO_BOUND ? spell_refusal(difference->after.report, after->timing)
                                            : ""});
    old = most_stack(before);
    new = most_stack(after);
    if (old != new)
        add_change(difference, (Change){new > old ? CHANGE_DEEPER : CHANGE_SHALLOWER, before, after,
                                        .by = growth(old, new)});
}

static void add_changes_of_routines(Difference *difference) {
    Matching matching = match(difference->after.report->arena, list_routines(&difference->before),
                              list_routines(&difference->after));
    for (uint32_t i = 0; i < matching.after.count; i++)
        if (matching.earlier[i])
            compare_costs(difference, matching.earlier[i], &matching.after.at[i]);
}

static bool areas_differ(const AreaPair *pair) {
    const AreaUsage *before = pair->usages[0], *after = pair->usages[1];
    return !before || !after || before->used != after->used || before->free != after->free ||
           before->excess != after->excess;
}

static void add_areas(Difference *difference) {
    Arena *arena = difference->after.report->arena;
    const Side *sides[] = {&difference->before, &difference->after};
    AreaPair *pairs = ARENA_ARRAY(arena, AreaPair,
                                  sides[0]->report->file->areas.count +
                                      sides[1]->report->file->areas.count + 1); // by NameId
    NameTable names;
    names_init(&names, arena);
    for (int side = 1; side >= 0; side--) {
        const LinkedFile *file = sides[side]->report->file;
        FOR_EACH (area, &file->areas) {
            if (!area_is_shown(file, area))
                continue;
            AreaPair *pair = &pairs[names_intern(&names, area->name, strlen(area->name))];
            pair->name = area->name;
            pair->areas[side] = area;
            pair->usages[side] = &sides[side]->usage.areas[area - file->areas.at];
        }
    }
    for (NameId id = 1; id < names.names.count; id++)
        if (areas_differ(&pairs[id]))
            VECTOR_PUSH(arena, &difference->areas, pairs[id]);
}

static uint64_t importance_key(const void *changes, uint32_t index) {
    const uint64_t most = ((uint64_t)1 << 56) - 1;
    const Change *change = (const Change *)changes + index;
    uint64_t amount = change->kind == CHANGE_SHIFTED ? 0 : (uint64_t)llabs(change->by);
    return (uint64_t)change->kind << 56 | (amount < most ? most - amount : 0);
}

static Changes by_importance(Arena *arena, Changes changes) {
    if (!changes.at)
        return changes;
    Indexes order = {0};
    for (uint32_t i = 0; i < changes.count; i++)
        VECTOR_PUSH(arena, &order, i);
    sort_by_key(arena, &order, importance_key, changes.at);
    Changes sorted = {0};
    FOR_EACH (index, &order)
        VECTOR_PUSH(arena, &sorted, changes.at[*index]);
    return sorted;
}

static Side side_of(const Report *report) {
    return (Side){report, measure_usage(report->arena, report->file), find_retainers(report)};
}

Difference find_difference(const Report *report) {
    Difference difference = {side_of(report->older), side_of(report),
                             .compares_costs = report->older->file->is_first_format ==
                                               report->file->is_first_format};
    add_areas(&difference);
    add_changes_of_pieces(&difference);
    if (difference.compares_costs)
        add_changes_of_routines(&difference);
    difference.changes = by_importance(report->arena, difference.changes);
    return difference;
}
