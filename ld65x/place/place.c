// Addresses, sizes and the layout's own expressions depend on one another, so placement goes in
// rounds. Each takes the values that the one before left. Once a round changes none, branches that
// do not reach grow, and it all starts again; they never shrink, so this ends.
#include "ld65x/place/place.h"

#include "common/sort.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/reachability/prune.h"
#include "ld65x/place/phases.h"
#include "ld65x/place/placer.h"
#include "ld65x/place/start_up.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/heat.h"
#include "ld65x/program/options.h"
#include "ld65x/program/packing.h"
#include "ld65x/program/scratch.h"
#include "ld65x/program/values.h"

enum {
    SPARE_ROUNDS = 16,
    MOST_SCRATCH_MOVES = 4,
};

// Without a circle, each round settles at least one more area or segment.
static bool settle(Placer *placer) {
    Link *link = placer->link;
    uint32_t rounds = 2 * (link->layout->areas.count + link->layout->segments.count) + SPARE_ROUNDS;
    do {
        placer->unsettled = false;
        find_vectors(link);
        place_pins(placer);
        place_areas(placer);
        publish_layout_symbols(link);
        placer->unsettled |= evaluate_settings(link);
    } while (placer->unsettled && --rounds);
    return !placer->unsettled;
}

// The start-up code's tables describe the placed program, of which they are a part.
static bool store_units(Placer *placer) {
    Link *link = placer->link;
    assign_load_addresses(placer);
    bool has_grown = store_in_blocks(placer);
    publish_layout_symbols(link);
    forget_values(link);
    has_grown |= link->packing && repack_sections(link);
    has_grown |= link->packing && fill_nmi_catcher(link);
    has_grown |=
        link->phases && phase_source(link->options) == PHASES_IN_ROM && fill_phase_store(link);
    return fill_guard_table(link) || has_grown;
}

void place_units(Link *link) {
    evaluate_settings(link);
    Placer placer = {.link = link, .area_for_strays = find_area_for_strays(link)};
    plan_placement(&placer);
    if (link_has_failed(link))
        return;
    find_hot_spans(&placer);
    // Keep off less and less of what numeric arrays may reach, until there is room.
    for (uint32_t cut = 0;
         keep_off_arrays(link, cut) && settle(&placer) && some_unit_is_crowded_out(link);)
        cut = cut ? 2 * cut : 1;
    do {
        if (!settle(&placer)) {
            report_error(link->diagnostics, NOWHERE,
                         "%s does not settle: an address or a size in it depends on itself",
                         link->layout->path);
            return;
        }
    } while (grow_branches(link) || (store_units(&placer) && !link_has_failed(link)));

    check_settings(link);
    check_pins(&placer);
}

void locate_scratch(Link *link) {
    evaluate_settings(link);
    Placer placer = {
        .link = link, .area_for_strays = find_area_for_strays(link), .omits_temporaries = true};
    plan_placement(&placer);
    if (link_has_failed(link))
        return;
    settle(&placer);
    forget_values(link);
    pin_scratch(link);
    drop_facts(link);
}

static bool covers_scratch(const Link *link, uint32_t start, uint32_t size) {
    for (uint32_t address = start; address < ZERO_PAGE_END && address - start < size; address++)
        if (is_scratch_address(link, address))
            return true;
    return false;
}

// Places the program. True if that has moved a variable into the scratch bytes, or within them.
static bool moves_scratch(Link *link) {
    uint32_t *before = ARENA_ARRAY(link->arena, uint32_t, link->program.units.count);
    FOR_KEPT (id, link)
        before[*id] = link->units[*id].run_address;
    pack_into_scratch(analyzed_ranges(link));
    place_units(link);
    FOR_KEPT (id, link) {
        const Unit *unit = &link->program.units.at[*id];
        uint32_t now = link->units[*id].run_address;
        if (unit->kind != UNIT_TEMPORARY && now != before[*id] &&
            (covers_scratch(link, before[*id], unit->size) ||
             covers_scratch(link, now, unit->size)))
            return true;
    }
    return false;
}

// Temporaries that are left over go into their segment, which may push on the one that follows.
void place_program(Link *link) {
    if (!link->scratch) {
        place_units(link);
        return;
    }
    for (unsigned moves = 1; moves_scratch(link) && !link_has_failed(link); moves++) {
        bool is_last = link->scratch->is_unsettled;
        link->scratch->is_unsettled |= moves == MOST_SCRATCH_MOVES;
        pin_scratch(link);
        drop_facts(link);
        analyze_again(link);
        if (is_last)
            break;
    }
}

// Generated code takes its scratch bytes in zero page, where they are quickest. If zero page then
// overflows, that is the linker's doing, so it gives those bytes up and generates the code again.
enum {
    SELECTIVE_ROUNDS = 3
};

static uint64_t runs_of_proc(const void *runs, ProcId proc) {
    return ((const uint64_t *)runs)[proc];
}

// By a profile, the half of the procs whose scratch bytes are used most keep them for now.
static void spare_hotter_half(const LiveRanges *ranges, Indexes *procs) {
    const Link *link = ranges->link;
    uint64_t *runs = ARENA_ARRAY(ranges->arena, uint64_t, link->program.procs.count);
    FOR_EACH (use, &ranges->uses) {
        UnitId id = ranges->temporaries.at[ranges->slices.at[use->slice].temporary].unit;
        if (link->units[id].is_generated)
            runs[link->program.units.at[id].owner] +=
                heat_at(link, node_item(ranges->graph, use->node, use->item)->where).runs;
    }
    sort_by_key(ranges->arena, procs, runs_of_proc, runs);
    procs->count -= procs->count / 2;
}

// `chosen` is by ProcId, or NULL for all. False if generated code took no zero page in any of them.
static bool demote(Link *link, const bool *chosen) {
    const LiveRanges *ranges = analyzed_ranges(link);
    bool *is_listed = ARENA_ARRAY(ranges->arena, bool, link->program.procs.count);
    Indexes procs = {0};
    for (UnitId id = 1; id < link->program.units.count; id++) {
        const Unit *unit = &link->program.units.at[id];
        if (link->units[id].is_generated && unit->flags & UNIT_ZEROPAGE &&
            (!chosen || chosen[unit->owner]) && !is_listed[unit->owner] &&
            !was_decided(&link->decisions, DEMOTED, unit->owner)) {
            is_listed[unit->owner] = true;
            VECTOR_PUSH(ranges->arena, &procs, unit->owner);
        }
    }
    if (link->heat && procs.count)
        spare_hotter_half(ranges, &procs);
    FOR_EACH (proc, &procs)
        decide(link->arena, &link->decisions, DEMOTED, *proc);
    return procs.count > 0;
}

// First only the procs that run when most is live give up their zero page. If that is not enough,
// all do.
void demote_scratch(Link *link) {
    if (evict_scratch(link) || !zero_page_overflows(link))
        return;
    const LiveRanges *ranges = analyzed_ranges(link);
    bool *at_peak = ARENA_ARRAY(ranges->arena, bool, link->program.procs.count);
    if (++link->decisions.overflows <= SELECTIVE_ROUNDS && has_temporaries(ranges))
        mark_procs_at_peak(ranges, at_peak);
    if (!demote(link, at_peak))
        demote(link, NULL);
}
