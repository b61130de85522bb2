// An interrupt may come while the main program has a value in a temporary. So a temporary belongs
// to one context, and shares only with others of that context. This gives each its context, refuses
// one that two contexts use, and lets one share with nothing if it is unknown when its code runs.
// It also sees to those that a handler needs while it is interrupted by itself.
#include "ld65x/analysis/flow/interrupts.h"
#include "common/text.h"
#include "ld65x/analysis/temporaries/ranges.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/packing.h"

// Where a temporary was first seen in a context.
typedef struct {
    RoutineId routine;
    Location where;
    bool is_masked; // it passes an argument to a .masked call
} Sighting;

typedef struct {
    LiveRanges *ranges;
    const Graph *graph;
    Sighting *sightings;        // by temporary
    Sighting *masked_sightings; // by a handler
    Location *taken_at;         // by node, if any code may be entered at any moment
    NodeId first_anytime;
    bool *is_numbered; // by node: data may spell its address by chance, which is worth no warning
} Checker;

bool serves_c(const Link *link, UnitId temporary) {
    return is_from_c(link, temporary) ||
           (has_c(link) && is_support_file(link, link->program.units.at[temporary].file));
}

bool is_saved_on_demand(const Link *link, UnitId temporary) {
    return serves_c(link, temporary) || belongs_to_decoder(link, temporary) ||
           link->units[temporary].is_intermediate;
}

static void report_two_contexts(const Checker *checker, TemporaryId id, ContextId other,
                                Sighting second) {
    const Graph *graph = checker->graph;
    Diagnostics *diagnostics = graph->link->diagnostics;
    Temporary *temporary = &checker->ranges->temporaries.at[id];
    const Sighting *first = &checker->sightings[id];
    temporary->reported = true;
    Link *link = checker->ranges->link;
    bool is_savable =
        is_saved_on_demand(link, temporary->unit) && !link->units[temporary->unit].is_generated;
    if (is_savable && link->generator && !was_decided(&link->decisions, STACKED, temporary->unit)) {
        decide(link->arena, &link->decisions, STACKED, temporary->unit);
        return;
    }
    report_error(diagnostics, second.where, "the temporary '%s' is used by both %s and %s",
                 temporary_unit(checker->ranges, temporary)->name,
                 context_name(graph, temporary->context), context_name(graph, other));
    report_note(diagnostics, first->where, "%s uses it here",
                context_name(graph, temporary->context));
    explain_arrival(graph, first->routine, temporary->context);
    report_note(diagnostics, second.where, "%s uses it here", context_name(graph, other));
    explain_arrival(graph, second.routine, other);
    report_note(
        diagnostics, NOWHERE,
        is_savable
            ? "the linker can save it for a handler that has the spec 'interrupt' and is not naked"
            : "give each its own temporary and its own copy of the code, or have the handler "
              "push it and put it back, or use .res for a variable that they are meant to share");
    if (serves_c(link, temporary->unit))
        report_note(diagnostics, NOWHERE,
                    "or have the handler call a function of C with no parameters and no result");
}

void make_exclusive(const LiveRanges *ranges, Temporary *temporary, Doubt doubt) {
    if (!temporary->exclusive)
        ranges->link->units[temporary->unit].unshared = doubt;
    temporary->exclusive = true;
}

static void see_in_context(Checker *checker, TemporaryId id, Sighting sighting, ContextId context) {
    Temporary *temporary = &checker->ranges->temporaries.at[id];
    if (sighting.is_masked) {
        temporary->masked |= context == MAIN_CONTEXT ? MASKED_BY_MAIN : MASKED_BY_HANDLER;
    } else if (!temporary->context) {
        temporary->context = context;
        checker->sightings[id] = sighting;
    } else if (context != temporary->context && temporary->is_foreign) {
        DoubtKind kind = temporary->is_scratch ? DOUBT_TWO_CONTEXTS : DOUBT_FOREIGN_IN_TWO_CONTEXTS;
        make_exclusive(checker->ranges, temporary, (Doubt){kind, sighting.where});
    } else if (context != temporary->context && !temporary->reported) {
        report_two_contexts(checker, id, context, sighting);
    }
}

static Doubt anytime_doubt(const Checker *checker, NodeId code) {
    const Graph *graph = checker->graph;
    Location taken = checker->taken_at[code];
    return (Doubt){code == graph->check_failed ? DOUBT_CHECK_FAILED : DOUBT_ANYTIME,
                   taken.origin ? taken : node_location(graph, code)};
}

static void see(Checker *checker, TemporaryId id, Sighting sighting) {
    Temporary *temporary = &checker->ranges->temporaries.at[id];
    const Routine *routine = &checker->graph->routines.at[sighting.routine];
    if (temporary->is_inferred) {
        // Nothing says that a handler without specs cannot interrupt itself.
        temporary->context = MAIN_CONTEXT;
        if (!is_only_for_main(routine))
            make_exclusive(checker->ranges, temporary,
                           routine->anytime ? anytime_doubt(checker, routine->anytime)
                                            : (Doubt){DOUBT_IN_INTERRUPT, sighting.where});
        return;
    }
    if (routine->anytime &&
        !is_from_c(checker->graph->link, node_block(checker->graph, routine->anytime)->unit) &&
        !temporary->exclusive && !checker->first_anytime &&
        routine->anytime != checker->graph->check_failed && !temporary->is_foreign &&
        !node_selects_banks(checker->graph, routine->anytime) &&
        !node_has(checker->graph, routine->anytime, NODE_UNSEEN_USE) &&
        !checker->is_numbered[routine->anytime])
        checker->first_anytime = routine->anytime;
    if (routine->anytime)
        make_exclusive(checker->ranges, temporary, anytime_doubt(checker, routine->anytime));
    if (temporary->is_saved)
        return;
    temporary->masked |= routine->masked;
    if (routine->masking_handler)
        checker->masked_sightings[id] = sighting;
    for (size_t i = 0; i < COUNT_OF(routine->arrivals) && routine->arrivals[i].context; i++)
        see_in_context(checker, id, sighting, routine->arrivals[i].context);
}

// .masked keeps interrupts out of a call. It does not keep a handler out of the main program's.
static void settle_context(const Checker *checker, TemporaryId id) {
    Temporary *temporary = &checker->ranges->temporaries.at[id];
    Sighting masked = checker->masked_sightings[id];
    if (masked.routine && temporary->context == MAIN_CONTEXT && !temporary->reported &&
        !temporary->is_foreign)
        report_two_contexts(checker, id,
                            checker->graph->routines.at[masked.routine].masking_handler, masked);
    if (temporary->masked & MASKED_BY_HANDLER ||
        (temporary->masked && temporary->context > MAIN_CONTEXT))
        make_exclusive(checker->ranges, temporary,
                       (Doubt){DOUBT_MASKED_CALL,
                               masked.routine ? masked.where : checker->sightings[id].where});
    // One that only dead code names can lie anywhere.
    if (!temporary->context && !temporary->exclusive)
        temporary->context = MAIN_CONTEXT;
}

static void report_reentry(const LiveRanges *ranges, Temporary *temporary, NodeId node,
                           Location where, const char *when, const char *cure) {
    const Graph *graph = ranges->graph;
    if (temporary->is_scratch && temporary->context > MAIN_CONTEXT)
        make_exclusive(ranges, temporary, (Doubt){DOUBT_UNGUARDED, where});
    if (temporary->reported || temporary->is_saved || temporary->context <= MAIN_CONTEXT)
        return;
    temporary->reported = true;
    report_error(graph->link->diagnostics, where,
                 "the temporary '%s' is live %s, where %s can be re-entered",
                 temporary_unit(ranges, temporary)->name, when,
                 context_name(graph, temporary->context));
    explain_arrival(graph, graph->nodes.at[node].routine, temporary->context);
    report_note(graph->link->diagnostics, NOWHERE,
                "%s, or keep the value on the stack, as a handler does that is 'interrupt "
                "recursive' and not naked",
                cure);
}

static bool has_exit_code(const Graph *graph, ContextId context) {
    FOR_EACH (handler, &graph->handlers) {
        const Proc *proc = specs_at(graph, *handler);
        if (routine_of(graph, *handler)->arrivals[0].context == context &&
            (!proc || (proc->flags & (PROC_INTERRUPT | PROC_NAKED)) != PROC_INTERRUPT))
            return false;
    }
    return true;
}

// True if the next round will have the handler push it. That would undo a write which is meant to
// outlast the handler, so it must be one that is empty when its proc is called.
static bool try_stacking(const LiveRanges *ranges, Temporary *temporary) {
    Link *link = ranges->link;
    uint32_t bytes = link->decisions.stacked_bytes + temporary->size;
    bool is_empty = (temporary->sole_proc || temporary->is_parameter) && !temporary->owned;
    for (SliceId slice = temporary->first_slice; slice < temporary->end_slice; slice++)
        FOR_GROUP (index, &ranges->slice_uses, slice) {
            const Use *use = &ranges->uses.at[*index];
            is_empty &= !(use->effects & USE_WRITES &&
                          item_is_indexed(node_item(ranges->graph, use->node, use->item)));
        }
    if (!link->generator || !is_empty || bytes > MOST_STACKED_BYTES ||
        !has_exit_code(ranges->graph, temporary->context))
        return false;
    link->decisions.stacked_bytes = bytes;
    decide(link->arena, &link->decisions, STACKED, temporary->unit);
    return temporary->reported = true;
}

// `passing` has, by temporary, a write that an NMI makes though it finds its guard set.
static void check_nested_use(const LiveRanges *ranges, const Use *use, const Use **passing) {
    const Graph *graph = ranges->graph;
    Temporary *temporary = temporary_of_slice(ranges, use->slice);
    if (temporary->is_saved || is_unseen(temporary) || !(use->effects & USE_READS))
        return;
    const Use *write = passing[ranges->slices.at[use->slice].temporary];
    bool is_guarded = nesting_has(graph, use->node, BEHIND_GUARD) && !temporary->exclusive;
    if (node_has(graph, use->node, NODE_REENTRANT) && !is_guarded) {
        report_reentry(ranges, temporary, use->node, use->where, "after a cli",
                       "finish with it before the cli, or use it only behind a busy flag");
    } else if (nesting_has(graph, use->node, NESTS_FREELY)) {
        report_reentry(ranges, temporary, use->node, use->where, "in a recursive handler",
                       "guard the handler with a busy flag in place of 'recursive'");
    } else if (write && nesting_has(graph, use->node, BEHIND_GUARD) && !temporary->reported &&
               !try_stacking(ranges, temporary)) {
        report_reentry(ranges, temporary, use->node, use->where, "behind a busy flag",
                       "give the two sides of the flag a temporary each");
        if (temporary->reported)
            report_note(graph->link->diagnostics, write->where,
                        "an interrupt that finds the flag set still writes it here");
    }
}

static void assign_guards(const LiveRanges *ranges) {
    const Graph *graph = ranges->graph;
    bool *is_seen = ARENA_ARRAY(ranges->arena, bool, ranges->temporaries.count);
    FOR_EACH (use, &ranges->uses) {
        TemporaryId id = ranges->slices.at[use->slice].temporary;
        Temporary *temporary = &ranges->temporaries.at[id];
        if (temporary->is_saved || is_unseen(temporary) || temporary->context <= MAIN_CONTEXT)
            continue;
        if (nesting_has(graph, use->node, UNGUARDED) ||
            (is_seen[id] && temporary->guards != graph->guards[use->node]))
            make_exclusive(ranges, temporary, (Doubt){DOUBT_UNGUARDED, use->where});
        // Its push reads what nothing has written, and its pull writes on both sides of the flag.
        temporary->reported |= was_decided(&ranges->link->decisions, STACKED, temporary->unit);
        temporary->guards = graph->guards[use->node];
        is_seen[id] = true;
    }
}

static void check_nested_uses(const LiveRanges *ranges) {
    const Use **passing = ARENA_ARRAY(ranges->arena, const Use *, ranges->temporaries.count);
    FOR_EACH (use, &ranges->uses)
        if (use->effects & USE_WRITES && nesting_has(ranges->graph, use->node, PASSES_BY_GUARD))
            passing[ranges->slices.at[use->slice].temporary] = use;
    FOR_EACH (use, &ranges->uses)
        check_nested_use(ranges, use, passing);
}

void check_nesting(const LiveRanges *ranges) {
    if (!ranges->graph->nesting)
        return;
    check_nested_uses(ranges);
    FOR_EACH (crossing, &ranges->crossings)
        if (nesting_has(ranges->graph, crossing->call, NESTS_BY_BRK))
            report_reentry(ranges, temporary_of_slice(ranges, crossing->slice), crossing->call,
                           node_location(ranges->graph, crossing->call), "across a brk",
                           "finish with it before the brk");
}

static void warn_of_exclusive(const Checker *checker) {
    const Graph *graph = checker->graph;
    const LiveRanges *ranges = checker->ranges;
    unsigned count = 0;
    unsigned bytes = 0;
    FOR_EACH (temporary, &ranges->temporaries) {
        if (!temporary->exclusive || temporary->is_foreign || temporary->is_inferred)
            continue;
        count++;
        bytes += temporary->size;
    }
    report_warning(graph->link->diagnostics, WARN_ADDRESS_TAKEN,
                   anytime_doubt(checker, checker->first_anytime).where,
                   "code whose address is taken, like '%s' here, may be entered at any moment, so "
                   "%u byte%s in %u %s can share with nothing",
                   node_name(graph, checker->first_anytime), bytes, plural(bytes), count,
                   count == 1 ? "temporary" : "temporaries");
    report_note(
        graph->link->diagnostics, NOWHERE,
        "name it with .calls before the jump or call that leads to it; if the program starts "
        "there, link with --entry");
}

void check_contexts(LiveRanges *ranges) {
    const Graph *graph = ranges->graph;
    uint32_t count = ranges->temporaries.count;
    Checker checker = {ranges, graph, ARENA_ARRAY(ranges->arena, Sighting, count),
                       ARENA_ARRAY(ranges->arena, Sighting, count), .first_anytime = NO_NODE};
    uint32_t node_count = graph->anytime.count ? graph->nodes.count : 1;
    checker.is_numbered = ARENA_ARRAY(ranges->arena, bool, node_count);
    checker.taken_at = ARENA_ARRAY(ranges->arena, Location, node_count);
    if (graph->anytime.count) {
        FOR_EACH (node, &graph->numbered)
            checker.is_numbered[*node] = true;
        for (uint32_t i = graph->escapes.count; i-- > 0;)
            checker.taken_at[graph->escapes.at[i].code] = graph->escapes.at[i].where;
    }
    if (graph->handlers.count)
        find_saved_temporaries(ranges);
    FOR_EACH (use, &ranges->uses) {
        Sighting sighting = {graph->nodes.at[use->node].routine, use->where,
                             use->effects & USE_MASKED};
        see(&checker, ranges->slices.at[use->slice].temporary, sighting);
    }
    for (TemporaryId id = 1; id < count; id++)
        FOR_GROUP (routine, &ranges->holders, id)
            see(&checker, id,
                (Sighting){*routine, node_location(graph, graph->routines.at[*routine].entry),
                           false});
    // The cure is a .calls at the jump, which cannot be written into cc65's code.
    if (checker.first_anytime && !has_opaque_file(graph->program))
        warn_of_exclusive(&checker);
    for (TemporaryId id = 1; id < count; id++)
        settle_context(&checker, id);
    if (graph->handlers.count)
        assign_guards(ranges);
}
