// Keeps the facts about the program. Each function here asks for the facts that its own rests on.
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/interrupts.h"

#include "ld65x/analysis/flow/heights.h"
#include "ld65x/analysis/flow/stack_reach.h"
#include "ld65x/analysis/frozen/frozen.h"
#include "ld65x/analysis/temporaries/wipes.h"
#include "ld65x/analysis/values/patches.h"
#include "ld65x/analysis/values/tables.h"

#include <string.h>

// Each is zero until it is asked for.
struct Facts {
    Graph graph;
    Changes changes, lasting_changes;
    Liveness liveness[CAUTION_COUNT];
    Cells cells;
    MappedBanks banks;
    Occupied *occupied;
    LiveRanges ranges;
    DecimalMode decimal_mode[2]; // without leftovers, and with them
    const int32_t *stack_reaches;
    const Heights *heights;
    const uint32_t *loop_depths;
    const uint8_t *habits;
    const bool *fixed_items, *frozen_items;
};

static Facts *facts_of(const Link *link) {
    FactCache *cache = link->facts;
    if (!cache->known) {
        // An arena of their own costs fresh pages, and the first round's facts are seldom dropped.
        bool will_last = link->is_generated && !link->decisions.count;
        cache->arena = will_last ? link->arena : arena_create_within(link->arena);
        cache->known = ARENA_NEW(cache->arena, Facts);
        Graph *graph = &cache->known->graph;
        RemotePatches patches = {0};
        do
            build_graph(graph, cache->link, cache->arena, patches, NULL);
        while (!link_has_failed(link) && find_remote_patches(graph, &patches));
        const BlockId *ends = link_has_failed(link) ? NULL : find_table_ends(graph, cache->arena);
        if (ends)
            build_graph(graph, cache->link, cache->arena, patches, ends);
        find_nesting(graph);
    }
    return cache->known;
}

// A plain program never needs the graph's edges backwards.
static Facts *with_predecessors(const Link *link) {
    Facts *facts = facts_of(link);
    list_predecessors(&facts->graph);
    return facts;
}

Graph *analyzed_graph(const Link *link) {
    return &facts_of(link)->graph;
}

const Changes *analyzed_changes(const Link *link) {
    Facts *facts = facts_of(link);
    if (!facts->changes.by_routine)
        facts->changes = find_changes(&facts->graph, true);
    return &facts->changes;
}

const Changes *analyzed_lasting_changes(const Link *link) {
    Facts *facts = facts_of(link);
    if (!facts->lasting_changes.by_routine)
        facts->lasting_changes = find_changes(&facts->graph, false);
    return &facts->lasting_changes;
}

bool has_statements(const Link *link) {
    FOR_KEPT (id, link)
        if (link->units[*id].has_formulas)
            return true;
    return false;
}

const Liveness *analyzed_liveness(const Link *link, Caution caution) {
    Facts *facts = with_predecessors(link);
    Liveness *liveness = &facts->liveness[caution];
    if (liveness->graph)
        return liveness;
    bool omits_borrowed = caution == PLAIN_READS && has_statements(link); // only those borrow
    find_liveness(liveness, &facts->graph,
                  omits_borrowed ? analyzed_lasting_changes(link) : analyzed_changes(link),
                  caution);
    return liveness;
}

const Cells *analyzed_cells(const Link *link) {
    Facts *facts = with_predecessors(link);
    if (!facts->cells.first_cell)
        find_cells(&facts->cells, &facts->graph);
    return &facts->cells;
}

const MappedBanks *analyzed_banks(const Link *link) {
    Facts *facts = with_predecessors(link);
    if (!facts->banks.graph)
        facts->banks = find_mapped_banks(&facts->graph);
    return &facts->banks;
}

const Occupied *occupied_memory(const Link *link) {
    Facts *facts = facts_of(link);
    if (!facts->occupied)
        facts->occupied = find_occupied(&facts->graph);
    return facts->occupied;
}

const LiveRanges *analyzed_ranges(const Link *link) {
    Facts *facts = facts_of(link);
    LiveRanges *ranges = &facts->ranges;
    if (ranges->graph)
        return ranges;
    occupied_memory(link);
    find_uses(ranges, &facts->graph, facts->occupied);
    if (has_temporaries(ranges)) {
        with_predecessors(link);
        check_contexts(ranges);
        trace_ranges(ranges);
        check_nesting(ranges);
        find_wipe_conflicts(ranges);
    }
    return ranges;
}

DecimalMode analyzed_decimal_mode(const Link *link, bool with_leftovers) {
    Facts *facts = facts_of(link);
    if (!facts->decimal_mode[with_leftovers].after)
        facts->decimal_mode[with_leftovers] = find_decimal_mode(&facts->graph, with_leftovers);
    return facts->decimal_mode[with_leftovers];
}

const bool *analyzed_fixed_items(const Link *link) {
    Facts *facts = facts_of(link);
    if (!facts->fixed_items)
        facts->fixed_items = find_fixed_items(&facts->graph);
    return facts->fixed_items;
}

const int32_t *analyzed_stack_reaches(const Link *link) {
    Facts *facts = facts_of(link);
    if (!facts->stack_reaches)
        facts->stack_reaches = find_stack_reaches(&facts->graph);
    return facts->stack_reaches;
}

const Heights *analyzed_heights(const Link *link) {
    Facts *facts = facts_of(link);
    if (!facts->heights)
        facts->heights = find_heights(&facts->graph);
    return facts->heights;
}

const uint32_t *analyzed_loop_depths(const Link *link) {
    Facts *facts = with_predecessors(link);
    if (!facts->loop_depths)
        facts->loop_depths = find_loop_depths(&facts->graph);
    return facts->loop_depths;
}

const uint8_t *analyzed_habits(const Link *link) {
    Facts *facts = with_predecessors(link);
    if (!facts->habits)
        facts->habits = find_habits(&facts->graph);
    return facts->habits;
}

const bool *analyzed_frozen_items(const Link *link) {
    Facts *facts = with_predecessors(link);
    if (!facts->frozen_items)
        facts->frozen_items = find_frozen(&facts->graph);
    return facts->frozen_items;
}

bool is_patched(const Link *link, UnitId id, const Item *item) {
    const Graph *graph = analyzed_graph(link);
    uint32_t index = unit_index_of(&link->program.units.at[id], item);
    return patches_at(graph, id, index);
}

int32_t stack_depth_of(const Link *link, RoutineId routine) {
    int32_t depth = routine_height(analyzed_graph(link), analyzed_heights(link), routine);
    return depth >= ENDLESS ? UNBOUNDED_DEPTH : depth;
}

static void analyze(Link *link, bool is_repeat) {
    Diagnostics *diagnostics = link->diagnostics;
    bool silenced[WARNING_COUNT];
    memcpy(silenced, diagnostics->silenced, sizeof silenced);
    if (is_repeat) // it would only repeat the warnings
        memset(diagnostics->silenced, true, sizeof silenced);

    const Graph *graph = analyzed_graph(link);
    link->stack_depth = worst_stack_depth(graph, analyzed_heights(link));
    record_changes(graph, analyzed_changes(link));
    const LiveRanges *ranges = analyzed_ranges(link);
    if (has_temporaries(ranges))
        link->zero_page_bound = zero_page_peak(ranges);
    memcpy(diagnostics->silenced, silenced, sizeof silenced);
}

void analyze_program(Link *link) {
    analyze(link, link->decisions.count);
}

void analyze_again(Link *link) {
    analyze(link, true);
}
