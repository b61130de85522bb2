// --why: what keeps a unit in the program, and a temporary from sharing its bytes.
#include "common/declarations.h"
#include "common/names.h"
#include "common/text.h"
#include "map65/grid.h"
#include "map65/query.h"
#include "map65/retainers.h"
#include "map65/variables.h"
#include "map65/views.h"

#include <string.h>

// Something that has a name: a unit, a label or a variable.
typedef struct {
    const char *name;
    ItemRef ref;
    Location where; // of a variable
} Named;

typedef VECTOR(Named) NamedThings;

static bool is_in_file(const LinkedFile *file, Query query, const Named *thing) {
    const PlacedUnit *unit = &file->units.at[thing->ref.unit];
    return ends_in_file(unit->source, query.file) ||
           ends_in_file(file->origins.at[unit->where.origin].path, query.file) ||
           ends_in_file(file->origins.at[thing->where.origin].path, query.file);
}

static NamedThings list_named(Arena *arena, const LinkedFile *file) {
    NamedThings things = {0};
    for (UnitId id = 1; id < file->units.count; id++)
        VECTOR_PUSH(arena, &things, (Named){file->units.at[id].name, {id, 0}, NOWHERE});
    FOR_EACH (symbol, &file->symbols)
        if (symbol->unit)
            VECTOR_PUSH(arena, &things,
                        (Named){symbol->name, {symbol->unit, symbol->item}, NOWHERE});
    FOR_EACH (variable, &file->variables)
        VECTOR_PUSH(arena, &things,
                    (Named){variable->name, locate_item(file, variable->item), variable->where});
    return things;
}

// C has no underscore or library's prefix in front, and no function's name before that of a local.
static bool is_name_in_c(const char *name, const char *wanted, bool has_locals) {
    const char *dot = has_locals ? strrchr(name, '.') : NULL;
    bool has_prefix = skip_prefix(&name, C_LIBRARY_PREFIX) || skip_prefix(&name, "_");
    return (has_prefix && strcmp(name, wanted) == 0) || (dot && strcmp(dot + 1, wanted) == 0);
}

// The names that the query may mean, each once.
static NameTable find_meanings(const Report *report, const NamedThings *things, Query query) {
    NameTable exact, loose;
    names_init(&exact, report->arena);
    names_init(&loose, report->arena);
    FOR_EACH (thing, things) {
        if (!is_in_file(report->file, query, thing))
            continue;
        if (strcmp(thing->name, query.name) == 0)
            names_intern(&exact, thing->name, strlen(thing->name));
        else if (is_name_in_c(thing->name, query.name, report->file->is_optimised))
            names_intern(&loose, thing->name, strlen(thing->name));
    }
    return exact.names.count > 1 ? exact : loose;
}

static void explain_keeping(const Report *report, const Retainers *retainers, PieceId id) {
    const Piece *pieces = retainers->pieces.all.at;
    UnitId unit = pieces[id].unit;
    bool stays_anyway = retainers->reasons[id].retainer && !retainers->members[unit] &&
                        report->file->units.at[unit].kind == UNIT_SEGMENT &&
                        !report->file->is_optimised;
    say(report, "It is kept because");
    for (; id; id = retainers->reasons[id].retainer)
        say(report, "  %s", spell_reason(report, retainers, id));
    if (stays_anyway)
        say(report, "Even without that, what is outside any proc or section is always kept.");
    if (retainers->members[unit])
        say(report, "It comes from %s.", retainers->members[unit]->member);
}

static bool overlap(const PlacedUnit *a, const PlacedUnit *b) {
    return a->address < b->address + b->size && b->address < a->address + a->size;
}

static void print_list(const Report *report, const char *heading, const Grid *grid) {
    if (!grid->cells.count)
        return;
    say(report, "%s", heading);
    grid_print(grid, report->stream);
}

static void explain_sharing(const Report *report, UnitId id) {
    const LinkedFile *file = report->file;
    const PlacedUnit *unit = &file->units.at[id];
    const char **conflicts = explain_interference(report, id);
    Grid sharers = {.arena = report->arena, .alignments = "ll"}, apart = sharers, free = sharers;
    for (UnitId other = 1; other < file->units.count; other++) {
        const PlacedUnit *rival = &file->units.at[other];
        if (other == id || !rival->kept || rival->kind != UNIT_TEMPORARY || !rival->size ||
            (rival->area != unit->area &&
             !(rival->flags & UNIT_SCRATCH && unit->flags & UNIT_ZEROPAGE)) ||
            rival->flags & unit->flags & UNIT_SCRATCH)
            continue;
        if (overlap(unit, rival) || !conflicts[other])
            GRID_ROW(overlap(unit, rival) ? &sharers : &free, name_of(rival),
                     spell_address(report, rival->address));
        else
            GRID_ROW(&apart, name_of(rival), conflicts[other]);
    }
    if (!sharers.cells.count)
        say(report, "It shares with nothing%s.",
            apart.cells.count || free.cells.count ? "" : ": its area has no other temporary");
    print_list(report, "It shares bytes with", &sharers);
    print_list(report, "It is kept apart from", &apart);
    print_list(report, "These have no conflict with it, but were put elsewhere:", &free);
}

static bool is_named_by_an_item(const LinkedFile *file, const PlacedUnit *unit) {
    FOR_EACH (item, &file->referents)
        if (*item - unit->first_item <= unit->items.count)
            return true;
    return false;
}

static void explain_promotion(const Report *report, const PlacedUnit *unit) {
    const PlacedVariable *variable = placed_variable_at(report->file, unit->first_item);
    if (variable && variable->is_inferred)
        say(report, "It was written as a variable, and -O made it a temporary.");
    if (variable && variable->is_promoted)
        say(report, "-O moved it to zero page.");
    else if (unit->address >= ZERO_PAGE_END)
        say(report, "It stayed absolute: %s.",
            is_named_by_an_item(report->file, unit)
                ? "zero page had no room for it, or it may not move"
                : "no instruction names it");
}

static void explain_obstacle(const Report *report, const char *name, ItemNumber item) {
    const PlacedVariable *variable = placed_variable_at(report->file, item);
    const char *obstacle = spell_obstacle(report, item, variable);
    if (!obstacle)
        return;
    const char *line = !variable
                           ? ""
                           : spell_line(report, variable->refused_at.origin ? variable->refused_at
                                                                            : variable->where);
    say(report, "-O did not make %s a temporary: %s%s.", variable ? variable->name : name, obstacle,
        *line ? arena_format(report->arena, " (%s)", line) : "");
}

static void explain_scratch(const Report *report, UnitId id) {
    Grid writers = {.arena = report->arena, .alignments = "ll"};
    FOR_EACH (write, &report->file->interferences)
        if (write->temporary == id && write->kind == INTERFERENCE_WRITE)
            GRID_ROW(&writers, report->file->routines.at[write->other].name,
                     spell_line(report, write->where));
    say(report, "%s is a scratch byte of the old code.", report->file->units.at[id].name);
    print_list(report, "It is written in", &writers);
}

static void introduce_piece(const Report *report, const Pieces *pieces, const Piece *piece) {
    const LinkedFile *file = report->file;
    const PlacedUnit *unit = &file->units.at[piece->unit];
    say(report, "The %s %s (%s) has %s at %s, in %s.", kind_of_piece(file, piece), piece->name,
        spell_source(report, unit, line_of_piece(file, pieces, piece)),
        spell_bytes(report, piece_size(file, piece)),
        spell_address(report, piece_address(file, piece)), name_of(unit));
}

// `is_part`: the question was about that piece of loose code, and not about the whole unit.
static void explain_unit(const Report *report, const Retainers *retainers, UnitId id, PieceId piece,
                         bool is_part) {
    const PlacedUnit *unit = &report->file->units.at[id];
    const char *where = spell_source(report, unit, unit->where);
    if (!unit->kept) {
        say(report, "The %s %s (%s) was dropped%s: nothing that is kept refers to it.",
            kind_of(unit), name_of(unit), where, unit->is_unreached ? " by -O" : "");
        return;
    }
    if (unit->flags & UNIT_SCRATCH) {
        explain_scratch(report, id);
    } else {
        if (is_part)
            introduce_piece(report, &retainers->pieces, &retainers->pieces.all.at[piece]);
        else
            say(report, "The %s %s (%s) has %s at %s.", kind_of(unit), name_of(unit), where,
                spell_bytes(report, unit->size), spell_address(report, unit->address));
        if (report->file->is_optimised && unit->kind == UNIT_TEMPORARY)
            explain_promotion(report, unit);
        explain_keeping(report, retainers, piece);
    }
    if (unit->held_reason)
        say(report, "It %s: %s.",
            unit->kind == UNIT_TEMPORARY ? "shares less than it might"
                                         : "is tied to its neighbours",
            unit->held_reason);
    if (unit->shares_reason)
        say(report, "It shares with nothing: %s.", unit->shares_reason);
    else if (unit->kind == UNIT_TEMPORARY)
        explain_sharing(report, id);
}

static void report_unknown(const Report *report, Query query) {
    const LinkedFile *file = report->file;
    Suggestion suggestion = {.wanted = query.name};
    const PlacedUnit *namesake = NULL;
    bool has_c = false;
    FOR_EACH (unit, &file->units) {
        has_c |= unit->flags & UNIT_FROM_C;
        const char *dot = strrchr(unit->name, '.');
        if (!namesake && strcmp(dot && !*query.file ? dot + 1 : unit->name, query.name) == 0)
            namesake = unit;
        suggestion_consider(&suggestion, unit->name);
    }
    report_error(report->diagnostics, NOWHERE, "there is no unit or label '%s'", report->argument);
    if (namesake && *namesake->name)
        report_note(report->diagnostics, NOWHERE, "did you mean '%s:%s'?", namesake->source,
                    namesake->name);
    else if (suggestion.best)
        report_note(report->diagnostics, NOWHERE, "did you mean '%s'?", suggestion.best);
    else if (has_c)
        report_note(report->diagnostics, NOWHERE,
                    "a name of C has none if it was inlined, or its value is known or unused");
}

// By UnitId: the items that the query names, each once.
static const Indexes *find_items(const Report *report, const NamedThings *things, Query query) {
    Indexes *items = ARENA_ARRAY(report->arena, Indexes, report->file->units.count);
    FOR_EACH (thing, things) {
        if (strcmp(thing->name, query.name) != 0 || !is_in_file(report->file, query, thing))
            continue;
        bool is_new = true;
        FOR_EACH (item, &items[thing->ref.unit])
            is_new &= *item != thing->ref.item;
        if (is_new)
            VECTOR_PUSH(report->arena, &items[thing->ref.unit], thing->ref.item);
    }
    return items;
}

static void explain_name(const Report *report, const Retainers *retainers, const char *name,
                         UnitId id, const Indexes *items) {
    const PlacedUnit *unit = &report->file->units.at[id];
    bool is_unit = strcmp(name, unit->name) == 0;
    PieceId id_of_piece =
        is_unit ? retainers->first_kept[id] : retainers->pieces.of[unit->first_item + items->at[0]];
    const Piece *piece = &retainers->pieces.all.at[id_of_piece];
    bool is_part = !is_unit && piece->kind != PIECE_UNIT;
    const char *around = is_part ? piece->name : name_of(unit);
    if (strcmp(name, around) != 0 && !is_unit)
        say(report, "%s is a label in %s.", name, around);
    // Loose code is named after its segment, which is no variable.
    if (report->file->is_optimised && !(is_unit && unit->kind == UNIT_SEGMENT))
        FOR_EACH (item, items)
            explain_obstacle(report, name, unit->first_item + *item);
    explain_unit(report, retainers, id, id_of_piece, is_part);
}

void print_reasons(const Report *report) {
    Query query = parse_query(report->arena, report->argument);
    NamedThings things = list_named(report->arena, report->file);
    NameTable meanings = find_meanings(report, &things, query);
    if (meanings.names.count == 1) {
        report_unknown(report, query);
        return;
    }
    if (meanings.names.count > 2) {
        report_error(report->diagnostics, NOWHERE, "more than one name ends in '%s'",
                     report->argument);
        for (NameId id = 1; id < meanings.names.count; id++)
            report_note(report->diagnostics, NOWHERE, "did you mean '%s'?",
                        meanings.names.at[id].text);
        return;
    }
    query.name = meanings.names.at[1].text;
    const Indexes *items = find_items(report, &things, query);
    Retainers retainers = find_retainers(report);
    unsigned count = 0;
    for (UnitId id = 1; id < report->file->units.count; id++) {
        if (!items[id].count)
            continue;
        if (count++)
            fputc('\n', report->stream);
        explain_name(report, &retainers, query.name, id, &items[id]);
    }
}
