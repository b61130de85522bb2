// A library has many procs that a program never uses. This keeps only the units that a root refers
// to, directly or through others. It marks outward from the roots breadth first, so that the chain
// of references that the map shows for a unit is a shortest one.
#include "ld65x/analysis/reachability/prune.h"

#include "common/flow.h"
#include "common/names.h"
#include "common/specs.h"
#include "ld65x/analysis/neighbours/neighbours.h"
#include "ld65x/analysis/numbers/numbers.h"
#include "ld65x/analysis/reachability/start_up.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/resolve/fold.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/options.h"
#include "ld65x/program/phases.h"
#include "ld65x/program/walk.h"

#include <string.h>

static void join_proc(Link *link, UnitId id) {
    const Unit *units = link->program.units.at, *unit = &units[id];
    const Symbol *target = &link->program.symbols.at[unit->then];
    const Unit *next = &units[target->kind == SYMBOL_LABEL ? target->unit : NO_UNIT];
    if (next->kind != UNIT_PROC || unit_offset_of(next, target->item) != 0) {
        report_error(link->diagnostics, unit->where,
                     "'%s' cannot fall into '%s', which is not the start of a proc", unit->name,
                     target->name);
    } else if (strcmp(unit->segment, next->segment) != 0) {
        report_error(link->diagnostics, unit->where,
                     "'%s' in segment %s cannot fall into '%s' in segment %s", unit->name,
                     unit->segment, next->name, next->segment);
    } else if (link->units[target->unit].falls_from) {
        const Unit *other = &units[link->units[target->unit].falls_from];
        report_error(link->diagnostics, unit->where, "both '%s' and '%s' fall into '%s'",
                     other->name, unit->name, next->name);
        report_note(link->diagnostics, other->where, "'%s' is here", other->name);
    } else {
        chain_units(link, id, target->unit);
        return;
    }
    report_note(link->diagnostics, NOWHERE, "end it with 'jmp %s' instead", target->name);
}

static void mark_chain(const Link *link, UnitId first, bool *seen) {
    for (UnitId id = first; id && !seen[id]; id = link->units[id].falls_into)
        seen[id] = true;
}

// No unit has two predecessors, so one that no chain's head leads to is in a circle.
static void check_circles(const Link *link) {
    uint32_t count = link->program.units.count;
    bool *seen = ARENA_ARRAY(link->arena, bool, count);
    for (UnitId id = 1; id < count; id++)
        if (!link->units[id].falls_from)
            mark_chain(link, id, seen);
    for (UnitId id = 1; id < count; id++) {
        if (seen[id])
            continue;
        const Unit *unit = &link->program.units.at[id];
        report_error(link->diagnostics, unit->where, "following 'then' from '%s' leads back to it",
                     unit->name);
        report_note(link->diagnostics, NOWHERE, "close the circle with a jmp");
        mark_chain(link, id, seen);
    }
}

static void join_procs(Link *link) {
    for (UnitId id = 1; id < link->program.units.count; id++)
        if (link->program.units.at[id].then)
            join_proc(link, id);
    check_circles(link);
}

// Why the unit cannot be placed wherever loose code happens to end, or NULL.
static const char *find_obstacle(const Link *link, UnitId loose, UnitId next) {
    if (link->units[next].falls_from)
        return link->program.units.at[link->units[next].falls_from].then
                   ? "another proc falls into it"
                   : "the program counts on what is written before it";
    if (link->units[loose].falls_into)
        return "the program counts on the section that is written next";
    for (UnitId id = next; id && link->program.units.at[id].kind == UNIT_PROC;
         id = link->units[id].falls_into) {
        const Unit *unit = &link->program.units.at[id];
        if (unit->flags & UNIT_PINNED || unit->align > 1 || unit->within)
            return "at, align or within decides its place";
    }
    return NULL;
}

// Joins loose code that runs off its end to the next proc or loose unit of its segment, if that can
// be placed straight after it.
static void join_loose_code(Link *link, UnitId loose, UnitId next, bool is_run) {
    const Unit *unit = &link->program.units.at[loose], *follower = &link->program.units.at[next];
    if (link->units[loose].falls_into == next || (!is_run && must_come_first(link, next)) ||
        (follower->kind == UNIT_SEGMENT && follower->align > 1))
        return;
    const char *obstacle = find_obstacle(link, loose, next);
    if (!obstacle)
        chain_units(link, loose, next);
    if (!obstacle || !is_run)
        return;
    report_fault(link->diagnostics, WARN_FALL_THROUGH,
                 unit->items.count ? VECTOR_LAST(&unit->items).where : unit->where,
                 "this code runs on, but %s cannot follow it: %s", unit_title(link, next),
                 obstacle);
    report_note(link->diagnostics, follower->where,
                "add 'jmp %s' before this, or .unreachable if the code never gets here",
                follower->kind == UNIT_PROC ? follower->name : "LABEL");
}

typedef struct {
    UnitId last_code; // the latest proc or loose unit, while successors are found
    UnitId named;     // the first unit that was put `in` it
    bool is_used;
} SegmentUse;

typedef struct {
    Link *link;
    Walk walk;
    Indexes labels;
    Indexes queue; // every kept unit but the temporaries, which lead nowhere
    bool keeps_any;
    uint32_t scanned;
    SegmentUse *segments; // by NameId; there are no more of them than units
    NameId *segment_of;   // by UnitId
    UnitId *successors;   // by UnitId: the next proc or loose unit of its segment
    // Compact copies of what the search asks most often, for the sake of the cache.
    UnitId *homes; // by SymbolId: the unit of a label from which nothing can run off
    bool *is_kept, *is_temporary, *is_run_off; // by UnitId
} Pruner;

// The target's code and the tests are left out, as nothing should run into them or warn of them.
static void note_segment_use(Pruner *pruner, UnitId id) {
    const Unit *unit = &pruner->link->program.units.at[id];
    SegmentUse *use = &pruner->segments[pruner->segment_of[id]];
    if (is_support_file(pruner->link, unit->file) || unit->flags & UNIT_TEST ||
        id == pruner->link->program.symbols.at[pruner->link->test_driver].unit)
        return;
    if (unit->flags & UNIT_SEGMENT_NAMED && !use->named)
        use->named = id;
    if (unit->kind == UNIT_SEGMENT || unit->kind == UNIT_PROC) {
        pruner->successors[use->last_code] = id;
        use->last_code = id;
    }
}

static void survey_segments(Pruner *pruner) {
    Link *link = pruner->link;
    pruner->segment_of = ARENA_ARRAY(link->arena, NameId, link->program.units.count);
    pruner->successors = ARENA_ARRAY(link->arena, UnitId, link->program.units.count);
    pruner->segments = ARENA_ARRAY(link->arena, SegmentUse, link->program.units.count);
    pruner->is_temporary = ARENA_ARRAY(link->arena, bool, link->program.units.count);
    pruner->is_run_off = ARENA_ARRAY(link->arena, bool, link->program.units.count);
    NameTable names;
    names_init(&names, link->arena);
    FOR_EACH (id, &link->order) {
        const char *name = link->program.units.at[*id].segment;
        pruner->segment_of[*id] = names_intern(&names, name, strlen(name));
        pruner->is_temporary[*id] = link->program.units.at[*id].kind == UNIT_TEMPORARY;
        note_segment_use(pruner, *id);
    }
}

static UnitId *find_homes(const Link *link) {
    UnitId *homes = ARENA_ARRAY(link->arena, UnitId, link->program.symbols.count), *next = homes;
    FOR_EACH (label, &link->program.symbols) {
        const Unit *unit = &link->program.units.at[label->unit];
        bool is_inside = label->kind == SYMBOL_LABEL && label->item < unit->items.count &&
                         (unit->kind != UNIT_SEGMENT || VECTOR_LAST(&unit->items).size);
        *next++ = is_inside ? label->unit : NO_UNIT;
    }
    return homes;
}

static void keep(Pruner *pruner, UnitId id, UnitId by, Location where) {
    if (!id || pruner->is_kept[id])
        return;
    LinkedUnit *unit = &pruner->link->units[id];
    pruner->keeps_any = pruner->is_kept[id] = unit->kept = true;
    unit->kept_by = by;
    unit->kept_at = where;
    pruner->segments[pruner->segment_of[id]].is_used = true;
    if (!pruner->is_temporary[id])
        VECTOR_PUSH(pruner->link->arena, &pruner->queue, id);
}

// `is_run` is false for a label that only stands there.
static void run_off(Pruner *pruner, UnitId id, bool is_run, Location where) {
    LinkedUnit *loose = &pruner->link->units[id];
    if (pruner->is_run_off[id] || (loose->runs_off && !is_run))
        return;
    loose->runs_off = true;
    pruner->is_run_off[id] = is_run;
    if (pruner->successors[id])
        join_loose_code(pruner->link, id, pruner->successors[id], is_run);
    keep(pruner, loose->falls_into, id, where);
}

// A loose label with nothing after it leads into the next unit, if it is jumped to or stands alone.
static void reach_label(Pruner *pruner, SymbolId id, bool is_jump, UnitId by, Location where) {
    const Symbol *label = &pruner->link->program.symbols.at[id];
    const Unit *unit = &pruner->link->program.units.at[label->unit];
    keep(pruner, label->unit, by, where);
    if (unit->kind == UNIT_SEGMENT && (is_jump || !unit->size) &&
        unit_offset_of(unit, label->item) == unit->size)
        run_off(pruner, label->unit, is_jump, label->where);
}

static void reach_operand(Pruner *pruner, Operand operand, bool is_jump, UnitId by,
                          Location where) {
    if (pruner->homes[operand.symbol]) {
        keep(pruner, pruner->homes[operand.symbol], by, where);
        return;
    }
    pruner->labels.count = 0;
    walk_labels(pruner->link, &pruner->walk, operand, &pruner->labels);
    FOR_EACH (label, &pruner->labels)
        reach_label(pruner, *label, is_jump, by, where);
}

// The common case: the item names a label inside a unit that is already kept.
static bool changes_nothing(const Pruner *pruner, const Item *item) {
    return pruner->is_kept[pruner->homes[item->operand.symbol]] &&
           !item_is_nmos_indirect_jump(item);
}

static void scan_item(Pruner *pruner, UnitId id, const Item *item) {
    Link *link = pruner->link;
    bool is_jump = goes_to_operand(item) && !item->operand.addend;
    reach_operand(pruner, item->operand, is_jump, id, item->where);
    if (item_is_nmos_indirect_jump(item) && operand_label(link, item->operand))
        VECTOR_PUSH(link->arena, &link->pointers, item->operand);
}

// Generated code stores the parameters, whether or not the proc itself names them.
static void reach_parameters(Pruner *pruner, UnitId id, const Item *item) {
    const Object *program = &pruner->link->program;
    bool is_call = item->kind == ITEM_CALL;
    uint32_t index = (uint32_t)(item - program->units.at[id].items.at);
    ProcId proc = is_call ? callee_of(pruner->link, id, index) : entry_proc(item - 1);
    Parameters parameters = proc_parameters(program, &program->procs.at[proc]);
    FOR_EACH (parameter, &parameters) {
        if (is_call == (parameter->role == PARAMETER_COUNT))
            continue;
        reach_operand(pruner, parameter->low.address, false, id, item->where);
        reach_operand(pruner, parameter->high.address, false, id, item->where);
    }
}

static void reach_check_failed(Pruner *pruner, UnitId id, const Item *item) {
    Link *link = pruner->link;
    if (link->has_checks || (item->kind == ITEM_ENTRY &&
                             !proc_asks_for_checks(&link->program.procs.at[entry_proc(item)])))
        return;
    link->has_checks = true;
    link->check_failed = exported_operand(link, CHECK_FAILED);
    reach_operand(pruner, link->check_failed, true, id, item->where);
}

static void keep_tied_units(Pruner *pruner) {
    Neighbours *neighbours = pruner->link->neighbours;
    FOR_EACH (tied, &neighbours->tied)
        keep(pruner, tied->unit, tied->by, tied->where);
    neighbours->tied.count = 0;
}

static void meet_claims(Pruner *pruner, UnitId user) {
    Neighbours *neighbours = pruner->link->neighbours;
    if (!neighbours || !neighbours->claims.count)
        return;
    FOR_GROUP (claim, &neighbours->claims_by_user, user)
        meet_claim(neighbours, neighbours->claims.at[*claim]);
    keep_tied_units(pruner);
}

static void scan_unit(Pruner *pruner, UnitId id) {
    const Unit *unit = &pruner->link->program.units.at[id];
    FOR_EACH (item, &unit->items) {
        if (item->operand.symbol && !changes_nothing(pruner, item) &&
            (!item_is_note(item) || item->kind == ITEM_ARGUMENT || item->kind == ITEM_EXECREG))
            scan_item(pruner, id, item);
        if (item->kind == ITEM_CALL || item->kind == ITEM_PROLOGUE)
            reach_parameters(pruner, id, item);
        if (item->kind == ITEM_CHECK || item->kind == ITEM_ENTRY)
            reach_check_failed(pruner, id, item);
    }
    if (unit->kind == UNIT_SEGMENT && can_run_off(unit))
        run_off(pruner, id, true, VECTOR_LAST(&unit->items).where);
    meet_claims(pruner, id);
    keep(pruner, pruner->link->units[id].falls_into, id, unit->where);
}

static void scan_queue(Pruner *pruner) {
    for (; pruner->scanned < pruner->queue.count; pruner->scanned++)
        scan_unit(pruner, pruner->queue.at[pruner->scanned]);
}

static void keep_roots(Pruner *pruner) {
    Link *link = pruner->link;
    keep(pruner, link->program.symbols.at[link->entry].unit, NO_UNIT, NOWHERE);
    FOR_EACH (id, &link->order) {
        const Unit *unit = &link->program.units.at[*id];
        // An empty stretch needs no entry in the layout.
        bool is_loose = unit->kind == UNIT_SEGMENT &&
                        (unit->size || segment_named(link->layout, unit->segment));
        if (!is_optional_start_up(link, unit) &&
            (is_loose || unit->flags & (UNIT_ROOT | UNIT_PINNED) ||
             is_video_segment(link, unit->segment)))
            keep(pruner, *id, NO_UNIT, NOWHERE);
    }
    reach_operand(pruner, (Operand){.symbol = link->entry}, true, NO_UNIT, NOWHERE);
    FOR_EACH (symbol, &link->required)
        reach_operand(pruner, (Operand){.symbol = *symbol}, false, NO_UNIT, NOWHERE);
    FOR_EACH (window, &link->layout->windows) {
        const Operand *used[] = {&window->select, &window->current, &window->latch, &window->table};
        for (size_t i = 0; i < COUNT_OF(used); i++)
            reach_operand(pruner, *used[i], used[i] == &window->select, NO_UNIT, NOWHERE);
    }
}

// The loader offers the program's modules to those that it loads.
static void keep_jump_tables_if_needed(Pruner *pruner) {
    const Linkage *linkage = pruner->link->linkage;
    if (!linkage || !pruner->link->units[linkage->lists].kept)
        return;
    FOR_EACH (module, &linkage->linked)
        keep(pruner, module->table, NO_UNIT, NOWHERE);
    scan_queue(pruner);
    // The lists, which are written later, lead to these.
    size_t ways = kept_loader_call(pruner->link, "modload.on_demand") ? UNBOUND_WAY_COUNT
                                                                      : FIRST_FETCHING_WAY;
    for (size_t i = 0; i < ways && linkage->has_full_loader; i++)
        keep(pruner, pruner->link->program.symbols.at[linkage->unbound_ways[i]].unit,
             linkage->lists, NOWHERE);
    scan_queue(pruner);
}

static void keep_start_of_phases(Pruner *pruner) {
    const Link *link = pruner->link;
    FOR_KEPT (id, link)
        if (unit_concerns_phases(&link->program.units.at[*id]))
            keep(pruner, link->phases->start, NO_UNIT, NOWHERE);
    scan_queue(pruner);
}

// A unit in a row keeps those before it, as its address rests on them.
static void keep_row_at(Pruner *pruner, const FixedCodes *rows, UnitId by, const NumberUse *use) {
    Location where = pruner->link->program.units.at[by].items.at[use->item].where;
    bool is_needed = false;
    for (uint32_t i = rows->count; i-- > 0;) {
        is_needed |= rows->at[i].address == use->address;
        if (is_needed)
            keep(pruner, rows->at[i].unit, by, where);
        is_needed &= rows->at[i].follows;
    }
}

// Nothing may name the procs of a bank but `jsr $8000` and `jsr $8003`.
static void keep_numbered_code(Pruner *pruner) {
    Link *link = pruner->link;
    bool *is_used = NULL;
    for (NameId name = 1; name < link->program.units.count; name++) {
        const SegmentUse *use = &pruner->segments[name];
        uint32_t index =
            use->named && !use->is_used
                ? find_segment(link->layout, link->program.units.at[use->named].segment)
                : NO_SEGMENT;
        if (index == NO_SEGMENT)
            continue;
        if (!is_used)
            is_used = memset(ARENA_ARRAY(link->arena, bool, link->layout->segments.count), true,
                             link->layout->segments.count);
        is_used[index] = false;
    }
    if (!is_used)
        return;
    FixedCodes rows = list_unused_rows(link, link->arena, is_used);
    NumberSearch search = {0};
    FOR_EACH (code, &rows)
        if (link->program.units.at[code->unit].kind == UNIT_PROC)
            want_number(&search, code->address);
    for (uint32_t i = 0; i < pruner->queue.count; i++) {
        UnitId id = pruner->queue.at[i];
        find_numbers(&search, link->arena, &link->program.units.at[id]);
        FOR_EACH (use, &search.found)
            keep_row_at(pruner, &rows, id, use);
        scan_queue(pruner);
    }
}

// What an index reaches may be a table of procs, whose indexes reach further.
static void keep_indexed_neighbours(Pruner *pruner) {
    Link *link = pruner->link;
    for (uint32_t kept = 0; kept < pruner->queue.count && !link_has_failed(link) &&
                            indexes_matter_early(link->neighbours);) {
        kept = pruner->queue.count;
        tie_indexed_neighbours(link);
        drop_facts(link);
        keep_tied_units(pruner);
        scan_queue(pruner);
    }
}

// No code names the CPU's vectors, a file's header or a cartridge's tiles. What shows that they are
// wanted is that the layout gives their segment a fixed start, or an area of its own.
static bool is_read_from_outside(const Layout *layout, const Unit *unit) {
    const Segment *segment = segment_named(layout, unit->segment);
    if (!segment || !segment_is_stored(segment) || is_standard_segment(segment->name))
        return false;
    bool is_alone = !segment->optional && unit->kind == UNIT_SECTION;
    FOR_EACH (other, &layout->segments)
        is_alone &= other == segment || other->load != segment->load;
    return is_alone || segment_is_fixed(segment);
}

static void keep_segments_read_from_outside(Pruner *pruner) {
    Link *link = pruner->link;
    Indexes wanted = {0};
    FOR_EACH (id, &link->order) {
        const SegmentUse *use = &pruner->segments[pruner->segment_of[*id]];
        const Unit *unit = &link->program.units.at[*id];
        if (use->named && !use->is_used && !is_support_file(link, unit->file) &&
            is_read_from_outside(link->layout, unit))
            VECTOR_PUSH(link->arena, &wanted, *id);
    }
    FOR_EACH (id, &wanted)
        keep(pruner, *id, NO_UNIT, NOWHERE);
    scan_queue(pruner);
}

// Hand-written code may count on its address, so -O must not put start-up code before it.
static bool may_be_promoted(const Link *link, const Unit *unit) {
    if (unit->flags & UNIT_FROM_C)
        return unit->kind == UNIT_TEMPORARY;
    return link->options->optimises && link->program.procs.at[unit->owner].flags & PROC_COMPILED &&
           (unit->kind == UNIT_TEMPORARY ||
            (unit->kind == UNIT_SECTION && unit_only_reserves(unit)));
}

static bool takes_zero_page(const Pruner *pruner) {
    FOR_EACH (id, &pruner->link->order) {
        const Unit *unit = &pruner->link->program.units.at[*id];
        if (pruner->is_kept[*id] && unit->size &&
            (unit->flags & UNIT_ZEROPAGE || strcmp(unit->segment, "ZEROPAGE") == 0 ||
             may_be_promoted(pruner->link, unit)))
            return true;
    }
    return false;
}

static void warn_of_dropped_segments(const Pruner *pruner) {
    for (NameId name = 1; name < pruner->link->program.units.count; name++) {
        const SegmentUse *segment = &pruner->segments[name];
        if (!segment->named || segment->is_used)
            continue;
        const Unit *unit = &pruner->link->program.units.at[segment->named];
        report_warning(pruner->link->diagnostics, WARN_DROPPED_SEGMENT, unit->where,
                       "everything in segment %s is dropped, as nothing refers to it",
                       unit->segment);
        report_note(pruner->link->diagnostics, NOWHERE, "mark '%s' as root to keep it", unit->name);
    }
}

void prune_units(Link *link) {
    join_procs(link);
    if (link_has_failed(link))
        return;
    link->neighbours = find_neighbours(link);
    Pruner pruner = {.link = link,
                     .walk = walk_create(link),
                     .homes = find_homes(link),
                     .is_kept = ARENA_ARRAY(link->arena, bool, link->program.units.count)};
    survey_segments(&pruner);
    keep_roots(&pruner);
    scan_queue(&pruner);
    keep_numbered_code(&pruner);
    keep_segments_read_from_outside(&pruner);
    keep_jump_tables_if_needed(&pruner);
    if (link->neighbours) {
        keep_indexed_neighbours(&pruner);
        link->neighbours->is_pruning = false;
    }
    if (link->phases)
        keep_start_of_phases(&pruner);
    pin_org_units(link);
    bool is_guarded = link->inputs->guard_file && takes_zero_page(&pruner);
    link->zero_page_is_unguarded = link->inputs->guard_file && !is_guarded;
    Indexes units = choose_start_up(link, is_guarded);
    FOR_EACH (id, &units)
        keep(&pruner, *id, NO_UNIT, NOWHERE);
    scan_queue(&pruner);
    FOR_EACH (id, &link->order) {
        LinkedUnit *unit = &link->units[*id];
        if (unit->kept)
            continue;
        const Unit *dropped = &link->program.units.at[*id];
        unit->unlisted |=
            is_support_file(link, dropped->file) ||
            (is_from_c(link, *id) && (dropped->kind == UNIT_TEMPORARY || !dropped->file));
        link->units[unit->falls_into].falls_from = NO_UNIT;
    }
    warn_of_dropped_segments(&pruner);
    if (!pruner.keeps_any && link->order.count) {
        report_fault(link->diagnostics, WARN_EMPTY_PROGRAM, NOWHERE,
                     "everything is dropped, as there is no 'main' and no other root");
        report_note(link->diagnostics, NOWHERE, "name the first proc to run with --entry");
    }
    tie_pages(link);
    find_vectors(link);
}

void find_vectors(Link *link) {
    FOR_EACH (pointer, &link->pointers)
        link->units[operand_label(link, *pointer)->unit].vectors.count = 0;
    FOR_EACH (pointer, &link->pointers) {
        Indexes *vectors = &link->units[operand_label(link, *pointer)->unit].vectors;
        int64_t offset = operand_offset(link, *pointer);
        if (offset >= 0 && (!vectors->count || VECTOR_LAST(vectors) != offset))
            VECTOR_PUSH(link->arena, vectors, (uint32_t)offset);
    }
}
