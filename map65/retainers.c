// The linker keeps loose code and library members whole, so its own record of what kept a unit is
// too coarse. So we search again, breadth first, through the references between pieces. The search
// starts from the most telling roots, such as the entry, and each piece gets the first reason
// found.
#include "map65/retainers.h"

#include "common/declarations.h"
#include "common/names.h"

#include <string.h>

// A true reason that would mislead if there is any other.
typedef struct {
    PieceId piece;
    Reason reason;
} WeakReason;

typedef struct {
    const Report *report;
    const LinkedFile *file;
    Retainers retainers;
    Indexes queue;
    uint32_t scanned, joined; // how far references, and members, have been followed
    VECTOR(WeakReason) weak;
    uint32_t weak_taken;
    Indexes *kept_units; // by UnitId: those that the linker kept for it
    bool *is_table;      // by UnitId: of constructors
    NameTable member_names;
    Indexes *member_pieces; // by NameId; emptied once they are explained
} Search;

static const Piece *piece_at(const Search *search, PieceId id) {
    return &search->retainers.pieces.all.at[id];
}

static const PlacedUnit *unit_of(const Search *search, PieceId id) {
    return &search->file->units.at[piece_at(search, id)->unit];
}

static PieceId first_piece(const Search *search, UnitId id) {
    return id ? search->retainers.pieces.of[search->file->units.at[id].first_item] : NO_PIECE;
}

static bool is_open(const Search *search, PieceId id) {
    return id && !search->retainers.reasons[id].phrase;
}

static void explain(Search *search, PieceId id, Reason reason) {
    if (!is_open(search, id))
        return;
    PieceId *first = &search->retainers.first_kept[piece_at(search, id)->unit];
    *first = *first ? *first : id;
    search->retainers.reasons[id] = reason;
    VECTOR_PUSH(search->report->arena, &search->queue, id);
}

static bool holds_code(const Search *search, PieceId id) {
    return piece_at(search, id)->kind == PIECE_ROUTINE || unit_of(search, id)->kind == UNIT_PROC;
}

// The code that gives C's variables their first values names them because they are kept, and not
// the other way round.
static bool only_initialises(const Search *search, PieceId from, PieceId to) {
    return strcmp(piece_at(search, from)->name, C_START_NAME) == 0 && !holds_code(search, to);
}

static void offer(Search *search, PieceId id, Reason reason, bool is_weak) {
    if (is_weak)
        VECTOR_PUSH(search->report->arena, &search->weak, (WeakReason){id, reason});
    else
        explain(search, id, reason);
}

static void explain_by(Search *search, PieceId id, PieceId retainer, const char *verb,
                       const char *object, const char *place) {
    bool is_weak = only_initialises(search, retainer, id);
    offer(search, id,
          (Reason){retainer,
                   arena_format(search->report->arena, "%s %s",
                                is_weak ? "gives a first value to" : verb, object),
                   place},
          is_weak);
}

// Code runs on into what follows it. Data is only tied to that, which matters if nothing names it.
static void explain_follower(Search *search, PieceId id, PieceId before, bool runs,
                             Location where) {
    const Report *report = search->report;
    if (is_open(search, id))
        offer(search, id,
              (Reason){before,
                       arena_format(report->arena, "%s %s",
                                    runs ? "runs on into" : "must lie straight before",
                                    piece_at(search, id)->name),
                       spell_source(report, unit_of(search, before), where)},
              !runs);
}

static const char *path_of(const LinkedFile *file, Location where) {
    return file->origins.at[where.origin].path;
}

// Code that was inlined from another file has that file's lines. The nearest line of the function's
// own then shows which call it was.
static const char *place_of_reference(const Search *search, const PlacedUnit *unit,
                                      uint32_t index) {
    const LinkedFile *file = search->file;
    Location where = written_line(file, unit->first_item + index);
    const char *place = spell_source(search->report, unit, where);
    const char *own = path_of(file, unit->where);
    if (!(unit->flags & UNIT_FROM_C) || !where.origin || strcmp(path_of(file, where), own) == 0)
        return place;
    while (index && strcmp(path_of(file, unit->items.at[index].where), own) != 0)
        index--;
    return arena_format(search->report->arena, "%s, inlined near %s", place,
                        spell_source(search->report, unit, unit->items.at[index].where));
}

// Whether this is a table of constructors referring to a library's member. That explains nothing:
// the member is in the table only because something else brought it in.
static bool lists_member(const Search *search, PieceId from, PieceId to) {
    return search->is_table[piece_at(search, from)->unit] &&
           unit_of(search, to)->kind == UNIT_SEGMENT &&
           search->retainers.members[piece_at(search, to)->unit];
}

static void follow_reference(Search *search, PieceId from, uint32_t index) {
    ItemNumber target = search->file->referents.at[unit_of(search, from)->first_item + index];
    const Pieces *pieces = &search->retainers.pieces;
    PieceId to = target == NO_ITEM ? NO_PIECE : pieces->of[target];
    if (!is_open(search, to) || lists_member(search, from, to))
        return;
    const Piece *piece = piece_at(search, to);
    const PlacedUnit *unit = unit_of(search, to);
    const char *name = piece->name;
    if (pieces->labels[target] &&
        placed_offset(unit, target - unit->first_item) != placed_offset(unit, piece->first_item))
        name =
            arena_format(search->report->arena, "%s (in %s)", pieces->labels[target]->name, name);
    explain_by(search, to, from,
               search->is_table[piece_at(search, from)->unit] ? "is a table of constructors with"
                                                              : "refers to",
               name, place_of_reference(search, unit_of(search, from), index));
}

static bool runs_on(const Item *item) {
    Flow flow = item_is_instruction(item) ? INSTRUCTIONS[item->instruction].flow : FLOW_JUMP;
    return flow != FLOW_JUMP && flow != FLOW_RETURN && flow != FLOW_RETURN_FROM_INTERRUPT;
}

// An operand that is an expression has no single target to follow, so this falls back on the
// linker's own record of which units this one kept.
static void follow_linker(Search *search, PieceId id) {
    const PlacedUnit *unit = unit_of(search, id);
    if (unit->kind == UNIT_SEGMENT)
        return;
    FOR_EACH (kept, &search->kept_units[piece_at(search, id)->unit]) {
        const PlacedUnit *other = &search->file->units.at[*kept];
        if (unit->falls_into != *kept && is_open(search, first_piece(search, *kept)))
            explain_by(search, first_piece(search, *kept), id, "refers to", name_of(other),
                       spell_source(search->report, unit, other->kept_at));
    }
}

static void scan_piece(Search *search, PieceId id) {
    const Piece *piece = piece_at(search, id);
    const PlacedUnit *unit = unit_of(search, id);
    const Item *last = NULL;
    for (uint32_t i = piece->first_item; i < piece->end_item; i++) {
        const Item *item = &unit->items.at[i];
        follow_reference(search, id, i);
        last = item->size || item->kind == ITEM_UNREACHABLE ? item : last;
    }
    follow_linker(search, id);
    bool ends_unit = piece->end_item == unit->items.count;
    PieceId next = ends_unit ? first_piece(search, unit->falls_into) : id + 1;
    if (ends_unit || (last && runs_on(last)))
        explain_follower(search, next, id, holds_code(search, id) || (last && runs_on(last)),
                         last ? last->where : unit->where);
}

static Indexes *pieces_of_member(Search *search, const Demand *demand) {
    return &search->member_pieces[names_intern(&search->member_names, demand->member,
                                               strlen(demand->member))];
}

// Whether the unit is kept as soon as its object is linked, even if nothing refers to it.
static bool stays(const PlacedUnit *unit) {
    return !unit->kept_by;
}

// A library's member is linked whole, so one piece of it explains the others that always stay.
static void join_member(Search *search, PieceId id) {
    const Demand *demand = search->retainers.members[piece_at(search, id)->unit];
    if (!demand)
        return;
    Indexes *others = pieces_of_member(search, demand);
    FOR_EACH (other, others)
        if (is_open(search, *other) && stays(unit_of(search, *other)))
            explain(
                search, *other,
                (Reason){id,
                         arena_format(search->report->arena, "brings %s with it, as both are in %s",
                                      piece_at(search, *other)->name, demand->member),
                         ""});
    others->count = 0;
}

static void spread(Search *search) {
    while (search->joined < search->queue.count)
        if (search->scanned < search->queue.count)
            scan_piece(search, search->queue.at[search->scanned++]);
        else
            join_member(search, search->queue.at[search->joined++]);
}

static void take_weak_reasons(Search *search) {
    while (search->weak_taken < search->weak.count) {
        WeakReason weak = search->weak.at[search->weak_taken++];
        explain(search, weak.piece, weak.reason);
        spread(search);
    }
}

static Reason reason_of_demand(const Report *report, const Demand *demand) {
    static const char *const ASKERS[DEMAND_KIND_COUNT] = {
        [DEMAND_IMPORT] = "imported",
        [DEMAND_FORCEIMPORT] = "asked for by .forceimport",
        [DEMAND_LAYOUT] = "asked for by the layout",
        [DEMAND_OPTION] = "asked for by -u",
        [DEMAND_EXPORT] = "exported by a module, and so always kept",
        [DEMAND_START_UP] = "part of the target's start-up code",
        [DEMAND_TABLE] = "the layout's table of constructors",
    };
    const char *phrase = arena_format(report->arena, "is %s", ASKERS[demand->kind]);
    if (demand->member && *demand->name)
        phrase = arena_format(report->arena, "is in %s, which is linked as %s %s", demand->member,
                              demand->name, phrase);
    else if (demand->member && demand->kind == DEMAND_IMPORT)
        phrase = arena_format(report->arena,
                              "is in %s, which has the entry, a handler or a part of a module",
                              demand->member);
    return (Reason){NO_PIECE, phrase, spell_line(report, demand->where)};
}

static void explain_as_root(Search *search, PieceId id) {
    const PlacedUnit *unit = unit_of(search, id);
    const Demand *member = search->retainers.members[piece_at(search, id)->unit];
    const char *phrase = "is asked for: by -u, .forceimport, the layout or a module";
    if (unit->flags & UNIT_PINNED)
        phrase = "is pinned to its address";
    else if (unit->kind == UNIT_SEGMENT)
        phrase = "is outside any proc or section, and so always kept";
    else if (unit->flags & UNIT_ROOT)
        phrase = "is a root";
    else if (unit->area != NO_AREA && search->file->areas.at[unit->area].is_video)
        phrase = "is for the video chip, and so always kept";
    else if (search->file->modules.count && search->file->demands.count)
        phrase = "is what the loader offers to the modules that it loads";
    explain(search, id,
            member ? reason_of_demand(search->report, member) : (Reason){NO_PIECE, phrase, ""});
}

static void explain_entry(Search *search) {
    const LinkedFile *file = search->file;
    const PlacedUnit *unit = &file->units.at[file->entry];
    uint32_t item = 0;
    while (item < unit->items.count &&
           placed_address(file, (ItemRef){file->entry, item}) != file->entry_address)
        item++;
    if (file->entry)
        explain(
            search,
            search->retainers.pieces.of[unit->first_item + (item < unit->items.count ? item : 0)],
            (Reason){NO_PIECE, "is the entry", ""});
}

static void begin_at_roots(Search *search) {
    const LinkedFile *file = search->file;
    const Pieces *pieces = &search->retainers.pieces;
    explain_entry(search);
    for (UnitId id = 1; id < file->units.count; id++)
        if (file->units.at[id].flags & (UNIT_PINNED | UNIT_ROOT) && !search->retainers.members[id])
            explain_as_root(search, first_piece(search, id));
    FOR_EACH (demand, &file->demands) {
        const PlacedUnit *unit = unit_of(search, pieces->of[demand->item]);
        if (demand->member ? demand->kind != DEMAND_IMPORT && stays(unit) && unit->size
                           : demand->kind != DEMAND_TABLE)
            explain(search, pieces->of[demand->item], reason_of_demand(search->report, demand));
    }
    spread(search);
}

// The program's own loose code: first the pieces that nothing refers to, as chains begin there.
static void begin_at_loose_code(Search *search) {
    const Pieces *pieces = &search->retainers.pieces;
    bool *is_entered = ARENA_ARRAY(search->report->arena, bool, pieces->all.count);
    for (ItemNumber item = 1; item < search->file->referents.count; item++) {
        ItemNumber target = search->file->referents.at[item];
        if (target != NO_ITEM && pieces->of[target] != pieces->of[item])
            is_entered[pieces->of[target]] = true;
    }
    for (int takes_any = 0; takes_any <= 1; takes_any++) {
        for (PieceId id = 1; id < search->retainers.pieces.all.count; id++) {
            const PlacedUnit *unit = unit_of(search, id);
            if (!is_open(search, id) || !stays(unit) || (is_entered[id] && !takes_any) ||
                search->retainers.members[piece_at(search, id)->unit])
                continue;
            explain_as_root(search, id);
            spread(search);
        }
    }
}

// What is still unexplained was linked for a reference that has since been dropped or optimised
// away, or that is no plain operand. Each round accepts a weaker reason than the one before.
static void explain_the_rest(Search *search) {
    for (int takes_any = 0; takes_any <= 2; takes_any++) {
        for (PieceId id = 1; id < search->retainers.pieces.all.count; id++) {
            const PlacedUnit *unit = unit_of(search, id);
            PieceId retainer = search->retainers.first_kept[unit->kept_by];
            if (!is_open(search, id))
                continue;
            if (retainer)
                explain(search, id,
                        (Reason){retainer,
                                 arena_format(search->report->arena,
                                              "is in loose code that refers to %s", name_of(unit)),
                                 spell_source(search->report, unit_of(search, retainer),
                                              unit->kept_at)});
            else if (takes_any == 2 || (takes_any && stays(unit)))
                explain_as_root(search, id);
            spread(search);
            take_weak_reasons(search);
        }
    }
}

static void survey(Search *search) {
    const LinkedFile *file = search->file;
    Arena *arena = search->report->arena;
    Retainers *retainers = &search->retainers;
    FOR_EACH (demand, &file->demands) {
        UnitId unit = locate_item(file, demand->item).unit;
        search->is_table[unit] |= demand->kind == DEMAND_TABLE;
        if (demand->member)
            retainers->members[unit] = demand;
    }
    for (UnitId id = 1; id < file->units.count; id++)
        VECTOR_PUSH(arena, &search->kept_units[file->units.at[id].kept_by], id);
    for (PieceId id = 1; id < retainers->pieces.all.count; id++) {
        const Demand *member = retainers->members[piece_at(search, id)->unit];
        Indexes *pieces = member ? pieces_of_member(search, member) : NULL;
        if (pieces)
            VECTOR_PUSH(arena, pieces, id);
    }
}

Retainers find_retainers(const Report *report) {
    const LinkedFile *file = report->file;
    Arena *arena = report->arena;
    Pieces pieces = cut_into_pieces(arena, file);
    Search search = {report,
                     file,
                     .retainers = {pieces, ARENA_ARRAY(arena, Reason, pieces.all.count),
                                   ARENA_ARRAY(arena, PieceId, file->units.count),
                                   ARENA_ARRAY(arena, const Demand *, file->units.count)},
                     .kept_units = ARENA_ARRAY(arena, Indexes, file->units.count),
                     .is_table = ARENA_ARRAY(arena, bool, file->units.count),
                     .member_pieces = ARENA_ARRAY(arena, Indexes, file->demands.count + 1)};
    names_init(&search.member_names, arena);
    survey(&search);
    begin_at_roots(&search);
    begin_at_loose_code(&search);
    take_weak_reasons(&search);
    explain_the_rest(&search);
    return search.retainers;
}

const char *spell_reason(const Report *report, const Retainers *retainers, PieceId id) {
    const Reason *reason = &retainers->reasons[id];
    return arena_format(report->arena, "%s %s%s%s",
                        retainers->pieces.all.at[reason->retainer ? reason->retainer : id].name,
                        reason->phrase, *reason->place ? " at " : "", reason->place);
}
