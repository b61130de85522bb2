// The default view: how full each memory area is, then every unit by address, with those that
// phases bring in under each phase, then those dropped.
#include "map65/views.h"

#include "common/modules.h"
#include "common/text.h"
#include "map65/grid.h"
#include "map65/pieces.h"
#include "map65/sharing.h"
#include "map65/stack.h"
#include "map65/usage.h"
#include "map65/variables.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_SHARERS_NAMED = 4,
    MOST_USERS_NAMED = 8,
};

typedef struct {
    const Report *report;
    Arena *arena;
    const LinkedFile *file;
    FILE *stream;
    Usage usage;
    const Timing *timings; // by routine
    Variables variables;
    Pieces pieces;
} TextMap;

static const char *range(const TextMap *map, uint32_t start, uint32_t size) {
    return size ? arena_format(map->arena, "$%04X-$%04X", start, start + size - 1)
                : spell_address(map->report, start);
}

static const char *source_of(const TextMap *map, const PlacedUnit *unit) {
    if (unit->flags & UNIT_SCRATCH && !unit->where.origin)
        return "--scratch";
    return spell_source(map->report, unit, unit->where);
}

static void print_some_units(const TextMap *map, const char *heading, Indexes units) {
    Grid grid = {.arena = map->arena, .alignments = "lrlll"};
    for (uint32_t i = 0; i < units.count && i < MOST_USERS_NAMED; i++) {
        const PlacedUnit *unit = &map->file->units.at[units.at[i]];
        GRID_ROW(&grid, "", spell_count(map->report, unit->size), kind_of(unit), name_of(unit),
                 source_of(map, unit));
    }
    if (units.count)
        fprintf(map->stream, "  %s%s:\n", heading,
                units.count > MOST_USERS_NAMED
                    ? arena_format(map->arena, " (%d of %u)", MOST_USERS_NAMED, units.count)
                    : "");
    grid_print(&grid, map->stream);
}

static void print_failure(const TextMap *map) {
    fputs("THE LINK FAILED, and no program was written. This is how far it got.\n", map->stream);
    for (int32_t area = 0; area < (int32_t)map->file->areas.count; area++) {
        if (!map->usage.areas[area].excess)
            continue;
        fprintf(map->stream, "\n%s is too small by %s.\n",
                printable(map->arena, map->file->areas.at[area].name),
                spell_bytes(map->report, map->usage.areas[area].excess));
        print_some_units(map, "What did not fit", misfits_by_size(map->arena, map->file, area));
        print_some_units(map, "Its largest users", users_by_size(map->arena, map->file, area));
    }
    fputc('\n', map->stream);
}

// Rounded up, but 100% only when no byte is free.
static const char *percentage(const TextMap *map, const PlacedArea *area, const AreaUsage *usage) {
    if (!area->size)
        return "";
    uint64_t percent = ((uint64_t)usage->used * 100 + area->size - 1) / area->size;
    return arena_format(map->arena, "%" PRIu64 "%%", percent - (percent == 100 && usage->free));
}

static void print_areas(const TextMap *map) {
    Grid grid = {.arena = map->arena, .alignments = "llrrrrr"};
    GRID_ROW(&grid, "Area", "Addresses", "Size", "Used", "Free", "Full", "Largest gap");
    for (uint32_t i = 0; i < map->file->areas.count; i++) {
        const PlacedArea *area = &map->file->areas.at[i];
        const AreaUsage *usage = &map->usage.areas[i];
        if (!area_is_shown(map->file, area))
            continue;
        GRID_ROW(&grid, area->name,
                 area_is_memory(map->file, area) ? range(map, area->start, area->size)
                                                 : "file only",
                 spell_count(map->report, area->size), spell_count(map->report, usage->used),
                 spell_count(map->report, usage->free), percentage(map, area, usage),
                 usage->gap ? arena_format(map->arena, "%u at $%04X", usage->gap, usage->gap_start)
                            : "");
    }
    fputs("Memory\n", map->stream);
    grid_print(&grid, map->stream);
}

static void print_summary(const TextMap *map) {
    const LinkedFile *file = map->file;
    const Usage *usage = &map->usage;
    fputc('\n', map->stream);
    if (usage->temporary_count)
        fprintf(map->stream, "Zero-page temporaries: %s packed into %" PRIu64 " (lower bound %u)\n",
                spell_bytes(map->report, usage->temporaries_declared), usage->temporaries_used,
                file->zero_page_bound);
    fprintf(map->stream, "Stack depth: %s\n",
            file->stack_depth == UNBOUNDED_DEPTH
                ? "unbounded"
                : spell_bytes(map->report, (uint32_t)file->stack_depth));
    if (file->stack_obstacle)
        fprintf(map->stream, "In the way of a bound: %s\n", file->stack_obstacle);
}

static void print_savings(const TextMap *map) {
    const Usage *usage = &map->usage;
    int64_t saved = map->file->bytes_saved;
    fprintf(map->stream, "-O %s %s of code", saved < 0 ? "added" : "saved",
            spell_bytes(map->report, (uint64_t)(saved < 0 ? -saved : saved)));
    if (usage->inferred_count)
        fprintf(map->stream,
                ", and packed %s of variables into %" PRIu64 " (%" PRIu64 " in zero page)",
                spell_bytes(map->report, usage->inferred_declared),
                usage->inferred_zero_page + usage->inferred_memory, usage->inferred_zero_page);
    fputc('\n', map->stream);
    if (map->file->opening)
        fprintf(map->stream, "Hand-written code was left alone: %s\n", map->file->opening);
}

static void print_stack_steps(const TextMap *map) {
    Grid grid = {.arena = map->arena, .alignments = "rlll"};
    FOR_EACH (step, &map->file->stack_steps) {
        StackWords words = spell_stack_step(map->file, &map->pieces, step);
        GRID_ROW(&grid, spell_count(map->report, step->depth), words.name, words.verb,
                 spell_line(map->report, words.where));
    }
    grid_print_under(&grid, "Deepest stack", map->stream);
}

static const char *sharing_remark(const TextMap *map, const Sweep *sweep, uint32_t count) {
    uint32_t named = count > MOST_SHARERS_NAMED ? MOST_SHARERS_NAMED - 1 : count;
    const char *text = "shares with";
    for (uint32_t i = 0; i < named; i++)
        text = arena_format(map->arena, "%s%s %s", text, i ? "," : "",
                            name_of(&map->file->units.at[sweep_sharer(sweep, i)]));
    return named < count ? arena_format(map->arena, "%s and %u more", text, count - named) : text;
}

static const char *routine_remark(const TextMap *map, const PlacedRoutine *routine) {
    return routine ? spell_routine(map->report, routine,
                                   &map->timings[routine - map->file->routines.at])
                   : "";
}

static const char *writers_remark(const TextMap *map, const PlacedUnit *unit) {
    Indexes writers = writers_of(map->report, (UnitId)(unit - map->file->units.at));
    uint32_t named = writers.count > MOST_SHARERS_NAMED ? MOST_SHARERS_NAMED - 1 : writers.count;
    const char *text = named ? "written in" : "never written";
    for (uint32_t i = 0; i < named; i++)
        text = arena_format(map->arena, "%s%s %s", text, i ? "," : "",
                            map->file->routines.at[writers.at[i]].name);
    return named < writers.count
               ? arena_format(map->arena, "%s and %u more", text, writers.count - named)
               : text;
}

static const char *phases_remark(const TextMap *map, const PlacedUnit *unit) {
    if (!unit->needed_in)
        return "";
    const char *text =
        arena_format(map->arena, "in %s",
                     spell_phases(map->report, unit->phases ? unit->phases : unit->needed_in));
    if (unit->flags & UNIT_TRANSIENT)
        return joined(map->report, text, "transient");
    return unit->residence && unit->needed_in != PHASE_BIT(map->file->phases.count) - 1
               ? arena_format(map->arena, "%s; resident, as %s", text, unit->residence)
               : text;
}

static const char *remarks_on(const TextMap *map, const PlacedUnit *unit, const char *sharing) {
    const char *text = unit_fits(map->file, unit) ? "" : "DOES NOT FIT";
    if (unit->flags & UNIT_SCRATCH)
        text = writers_remark(map, unit);
    else if (unit->flags & UNIT_PINNED)
        text = joined(map->report, text, "pinned");
    if (unit->unpacked_size)
        text = joined(map->report, text,
                      arena_format(map->arena, "packed from %u bytes", unit->unpacked_size));
    text = joined(map->report, text, phases_remark(map, unit));
    const PlacedVariable *variable = map->variables.of_temporary[unit - map->file->units.at];
    if (variable && variable->is_promoted && !variable->is_inferred)
        text = joined(map->report, text, spell_promotion(unit, variable));
    if (unit->load_area != NO_AREA && unit->load_address != unit->address)
        text = joined(map->report, text,
                      arena_format(map->arena, "stored at $%04X", unit->load_address));
    text = joined(map->report, text, routine_remark(map, routine_of_proc(map->file, unit)));
    if (unit->shares_reason && !*sharing)
        sharing = arena_format(map->arena, "shares with nothing: %s", unit->shares_reason);
    text = joined(map->report, text, sharing);
    return unit->held_reason
               ? joined(map->report, text,
                        arena_format(map->arena, "%s: %s",
                                     unit->kind == UNIT_TEMPORARY ? "shares less" : "tied",
                                     unit->held_reason))
               : text;
}

static const char *heading_of(const TextMap *map, const PlacedUnit *unit) {
    if (lies_in_scratch(unit))
        return "Scratch bytes";
    if (unit->area == NO_AREA)
        return "Outside the memory areas";
    return arena_format(map->arena, "%s in %s", unit->segment,
                        map->file->areas.at[unit->area].name);
}

static bool has_same_heading(const PlacedUnit *a, const PlacedUnit *b) {
    return a->area == b->area && lies_in_scratch(a) == lies_in_scratch(b) &&
           (a->area == NO_AREA || strcmp(a->segment, b->segment) == 0);
}

static void add_inferred(const TextMap *map, Grid *grid, uint32_t routine, const char *kind) {
    FOR_EACH (id, &map->variables.inferred[routine]) {
        const PlacedUnit *unit = &map->file->units.at[*id];
        GRID_ROW(grid, spell_address(map->report, unit->address),
                 spell_count(map->report, unit->size), kind, name_of(unit), source_of(map, unit),
                 spell_promotion(unit, map->variables.of_temporary[*id]));
    }
}

// `routine` begins the piece, or is NULL.
static void add_piece_row(const TextMap *map, Grid *grid, const Piece *piece,
                          const PlacedRoutine *routine) {
    const LinkedFile *file = map->file;
    if (piece->kind != PIECE_UNIT && piece_size(file, piece))
        GRID_ROW(grid, spell_address(map->report, piece_address(file, piece)),
                 spell_count(map->report, piece_size(file, piece)),
                 arena_format(map->arena, "  %s", kind_of_piece(file, piece)), piece->name,
                 spell_source(map->report, &file->units.at[piece->unit],
                              line_of_piece(file, &map->pieces, piece)),
                 routine_remark(map, routine));
}

// In ca65's syntax, procs are parts of the loose code around them.
static void add_piece(const TextMap *map, Grid *grid, const Piece *piece) {
    const LinkedFile *file = map->file;
    const PlacedUnit *unit = &file->units.at[piece->unit];
    const PlacedRoutine *head = routine_of_piece(file, piece);
    if (!head || head->kind != ROUTINE_PROC)
        add_piece_row(map, grid, piece, head);
    for (uint32_t i = first_routine_from(file, unit->first_item + piece->first_item);
         i < file->routines.count && file->routines.at[i].item < unit->first_item + piece->end_item;
         i++) {
        const PlacedRoutine *routine = &file->routines.at[i];
        bool is_inner = routine != routine_of_proc(file, unit);
        if (routine->kind == ROUTINE_PROC && is_inner)
            GRID_ROW(grid, spell_address(map->report, routine->address),
                     routine->size ? spell_count(map->report, routine->size) : "",
                     routine->size ? "  proc" : "  entry", routine->name,
                     spell_source(map->report, unit, line_of_routine(file, &map->pieces, routine)),
                     routine_remark(map, routine));
        add_inferred(map, grid, i, is_inner ? "    local" : "  local");
    }
}

static void add_unit(const TextMap *map, Grid *grid, const PlacedUnit *unit, const char *sharing) {
    GRID_ROW(grid, spell_address(map->report, unit->address), spell_count(map->report, unit->size),
             kind_of(unit), name_of(unit), source_of(map, unit), remarks_on(map, unit, sharing));
    const Pieces *pieces = &map->pieces;
    for (PieceId id = pieces->of[unit->first_item];
         id <= pieces->of[unit->first_item + unit->items.count]; id++)
        add_piece(map, grid, &pieces->all.at[id]);
}

static void add_resident_units(const TextMap *map, Grid *grid, const Indexes *order) {
    Sweep sweep = sweep_start(map->arena, map->file, order);
    const PlacedUnit *previous = NULL;
    FOR_EACH (id, order) {
        const PlacedUnit *unit = &map->file->units.at[*id];
        uint32_t sharers = sweep_visit(&sweep, *id);
        if (unit->phases)
            continue;
        if (!previous || !has_same_heading(previous, unit))
            grid_add_heading(grid, heading_of(map, unit));
        add_unit(map, grid, unit, sharers ? sharing_remark(map, &sweep, sharers) : "");
        previous = unit;
    }
}

static void add_units_of_phase(const TextMap *map, Grid *grid, const Indexes *order, uint32_t phase,
                               bool in_zero_page) {
    bool is_first = true;
    FOR_EACH (id, order) {
        const PlacedUnit *unit = &map->file->units.at[*id];
        if (!(unit->phases & PHASE_BIT(phase)) ||
            unit_is_in_zero_page(map->file, unit) != in_zero_page)
            continue;
        if (is_first)
            grid_add_heading(grid, arena_format(map->arena, "Phase %s: %s",
                                                map->file->phases.at[phase].name,
                                                in_zero_page ? "zero page" : "memory"));
        add_unit(map, grid, unit, "");
        is_first = false;
    }
}

static void add_placed_units(const TextMap *map, Grid *grid) {
    Indexes order = units_in_map_order(map->report);
    add_resident_units(map, grid, &order);
    for (uint32_t phase = 0; phase < map->file->phases.count; phase++) {
        add_units_of_phase(map, grid, &order, phase, true);
        add_units_of_phase(map, grid, &order, phase, false);
    }
}

static void add_dropped_units(const TextMap *map, Grid *grid) {
    bool is_first = true;
    for (UnitId id = 1; id < map->file->units.count; id++) {
        const PlacedUnit *unit = &map->file->units.at[id];
        if (unit->kept)
            continue;
        if (is_first)
            grid_add_heading(grid, "Dropped, as nothing uses them");
        GRID_ROW(grid, "-", spell_count(map->report, unit->size), kind_of(unit), name_of(unit),
                 source_of(map, unit), unit->is_unreached ? "by -O" : "");
        is_first = false;
    }
}

static void print_phases(const TextMap *map) {
    Grid grid = {.arena = map->arena, .alignments = "lrrrr"};
    GRID_ROW(&grid, "Phase", "Zero page", "Its own", "Memory", "Its own");
    for (uint32_t i = 0; i < map->file->phases.count; i++) {
        PhaseUsage usage = measure_phase(map->arena, map->file, i);
        GRID_ROW(&grid, map->file->phases.at[i].name, spell_count(map->report, usage.zero_page),
                 spell_count(map->report, usage.own_zero_page),
                 spell_count(map->report, usage.memory),
                 spell_count(map->report, usage.own_memory));
    }
    grid_print_under(&grid, "Phases", map->stream);
}

static void print_modules(const TextMap *map) {
    Grid grid = {.arena = map->arena, .alignments = "lrrllll"};
    GRID_ROW(&grid, "Alias", "Version", "Exports", "Code", "Address", "Link", "Name");
    FOR_EACH (module, &map->file->modules)
        GRID_ROW(&grid, module->alias, spell_count(map->report, module->version),
                 spell_count(map->report, module->export_count), role_of(module),
                 module->address ? spell_address(map->report, module->address) : "any",
                 CALL_MODE_NAMES[module->mode],
                 joined(map->report, module->name, module->copyright));
    grid_print_under(&grid, "Modules", map->stream);
}

static void print_module_calls(const TextMap *map) {
    Grid grid = {.arena = map->arena, .alignments = "lllll"};
    FOR_EACH (call, &map->file->module_calls) {
        const PlacedUnit *unit = &map->file->units.at[call->unit];
        GRID_ROW(&grid, spell_address(map->report, call->address), call->name,
                 CALL_MODE_NAMES[call->mode], arena_format(map->arena, "from %s", name_of(unit)),
                 spell_source(map->report, unit, call->where));
    }
    grid_print_under(&grid, "Calls to modules", map->stream);
}

static void print_far_calls(const TextMap *map) {
    const LinkedFile *file = map->file;
    Grid grid = {.arena = map->arena, .alignments = "lllllrl"};
    FOR_EACH (call, &file->far_calls) {
        ItemRef site = locate_item(file, call->site);
        const PlacedUnit *unit = &file->units.at[site.unit];
        GRID_ROW(&grid, spell_address(map->report, placed_address(file, site)), name_of(unit),
                 call->callee,
                 arena_format(map->arena, "%s to %s", name_of_area(file, unit->area),
                              name_of_area(file, call->to)),
                 name_of_far_kind(call->kind),
                 arena_format(map->arena, "%s+%u cycles", call->is_least ? "at least " : "",
                              call->cycles),
                 spell_source(map->report, unit, item_location(file, call->site)));
    }
    grid_print_under(&grid, "Far calls", map->stream);
}

static void print_breakpoints(const TextMap *map) {
    Breakpoints breakpoints = list_breakpoints(map->arena, map->file);
    Grid grid = {.arena = map->arena, .alignments = "lll"};
    FOR_EACH (breakpoint, &breakpoints) {
        const PlacedUnit *unit = &map->file->units.at[breakpoint->unit];
        GRID_ROW(&grid, spell_address(map->report, breakpoint->address), name_of(unit),
                 spell_source(map->report, unit, breakpoint->where));
    }
    grid_print_under(&grid, "Breakpoints", map->stream);
}

void print_text_map(const Report *report) {
    Arena *arena = report->arena;
    const LinkedFile *file = report->file;
    TextMap map = {report,
                   arena,
                   file,
                   report->stream,
                   measure_usage(arena, file),
                   time_routines(arena, file),
                   index_variables(arena, file),
                   cut_into_pieces(arena, file)};
    if (file->failed)
        print_failure(&map);
    print_areas(&map);
    print_summary(&map);
    if (file->is_optimised)
        print_savings(&map);
    print_stack_steps(&map);
    if (file->phases.count)
        print_phases(&map);
    if (file->modules.count)
        print_modules(&map);
    print_module_calls(&map);
    print_far_calls(&map);
    print_breakpoints(&map);
    Grid units = {.arena = arena, .alignments = "lrllll"};
    add_placed_units(&map, &units);
    add_dropped_units(&map, &units);
    grid_print(&units, report->stream);
}
