// A call statement or a .let must not destroy a register that the program still needs. So we find
// what is live once, in the program as it was written. Generated code uses only what is dead, and
// so changes none of those answers, however many rounds the link takes.
#include "ld65x/generate/generate.h"

#include "ld65x/analysis/sizes/sizes.h"
#include "ld65x/generate/checks/checks.h"

#include <string.h>

static bool needs_generator(const Link *link) {
    FOR_KEPT (id, link)
        if (link->units[*id].calls.count || link->units[*id].has_formulas ||
            unit_may_hold(&link->program.units.at[*id], ITEM_DELAY))
            return true;
    FOR_EACH (proc, &link->program.procs)
        if ((link->units[proc->unit].kept || proc->flags & PROC_IMPORTED) &&
            (proc->parameter_count || proc->preserves || proc_uses_any(proc) ||
             proc->flags & (PROC_HAS_RETURNS | PROC_CLEANSTACK | PROC_SAVES_SHARED)))
            return true;
    return link->has_checks;
}

// Lists the sites, and on the way notes the units whose address is taken.
static void find_sites(Generator *generator) {
    const Graph *graph = generator->graph;
    generator->address_taken = ARENA_ARRAY(generator->arena, bool, graph->program->units.count);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        const Block *block = node_block(graph, node);
        const Item *items = graph->program->units.at[block->unit].items.at;
        for (uint32_t i = block->first; i < block->end; i++) {
            Members labels = {0};
            if (item_uses_value(&items[i]) && items[i].operand.symbol)
                labels = labels_of(generator->link, items[i].operand, true);
            FOR_EACH (label, &labels)
                generator->address_taken[graph->program->symbols.at[*label].unit] = true;
            if ((item_is_generated_later(&items[i]) && !item_switches_bank(&items[i]) &&
                 items[i].kind != ITEM_DELAY) ||
                is_watched_item(generator, node, i))
                VECTOR_PUSH(generator->arena, &generator->sites,
                            (Site){.unit = block->unit,
                                   .item = i,
                                   .node = node,
                                   .is_call = items[i].kind == ITEM_CALL,
                                   .context = sole_context(generator, node)});
        }
    }
    generator->first_sites =
        ARENA_ARRAY(generator->arena, uint32_t, graph->program->units.count + 1);
    for (uint32_t unit = 0, site = 0; unit <= graph->program->units.count; unit++) {
        while (site < generator->sites.count && generator->sites.at[site].unit < unit)
            site++;
        generator->first_sites[unit] = site;
    }
}

void plan_code(Link *link) {
    if (!needs_generator(link))
        return;
    check_operands(link);
    const Graph *graph = link_has_failed(link) ? NULL : analyzed_graph(link);
    if (!graph || link_has_failed(link))
        return;
    check_skips(graph, GENERATED_CODE);
    const Liveness *visible = has_statements(link) ? analyzed_liveness(link, VISIBLE_READS) : NULL;
    if (visible) {
        check_flags_after_lets(visible);
        warn_of_lost_counters(visible);
    }
    if (declares_results(&link->program))
        warn_of_clobbers(analyzed_liveness(link, PLAIN_READS));
    check_memory_parameters(link);

    Generator *generator = link->generator = ARENA_NEW(graph->arena, Generator);
    *generator = (Generator){.link = link,
                             .arena = graph->arena,
                             .graph = graph,
                             .liveness = analyzed_liveness(link, ASSUME_WORST),
                             .visible = visible,
                             .decimal = ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                             .is_cyclic = ARENA_ARRAY(graph->arena, bool, graph->component_count),
                             .written_units = link->program.units.count,
                             .written_symbols = link->program.symbols.count};
    memcpy(generator->decimal, analyzed_decimal_mode(link, true).after,
           graph->nodes.count * sizeof(bool));
    FOR_EACH (call, &graph->calls)
        generator->is_cyclic[routine_of(graph, *call)->component] |=
            is_recursive_call(graph, *call);
    if (link->has_checks)
        plan_checks(generator);
    find_sites(generator);
    find_bytes_with_values(generator);
    solver_init(&generator->solver, generator->arena);
    save_program(link);
}

static void begin_round(Generator *generator) {
    generator->pool = (ScratchPool){0};
    if (generator->checks)
        memset(generator->checks->ledgers, 0, sizeof generator->checks->ledgers);
    FOR_EACH (site, &generator->sites) {
        site->code.count = site->labels.count = site->spills.count = 0;
        site->after_prologue = NO_SYMBOL;
    }
    FOR_EACH (spill, &generator->link->decisions.spills) {
        Site *site = find_site(generator, spill->unit, spill->call);
        VECTOR_PUSH(generator->arena, &site->spills, spill->byte);
    }
}

void generate_code(Link *link) {
    Generator *generator = link->generator;
    if (generator) {
        begin_round(generator);
        reserve_foreign_bytes(generator);
        generate_procs(generator);
        generate_calls(generator);
        generate_formulas(generator);
        insert_code(generator);
    }
    link->is_generated = true;
}

void spill_temporaries(Link *link) {
    const LiveRanges *ranges = analyzed_ranges(link);
    FOR_EACH (crossing, &ranges->spills) {
        const Slice *slice = &ranges->slices.at[crossing->slice];
        const Block *block = node_block(ranges->graph, crossing->call);
        FarCall call = {block->unit, .item = block->end - 1};
        for (uint32_t i = link->far_calls.count; i-- > 0 && is_thunk(link, call.unit);)
            if (link->far_calls.at[i].thunk == call.unit)
                call = link->far_calls.at[i];
        Site *site = find_site(link->generator, call.unit, 0);
        while (!site->is_call || site->code.count == 0 || site->call != call.item)
            site++; // to the call statement whose jsr ends the block
        Spill spill = {site->unit, site->item, node_location(ranges->graph, crossing->call),
                       ranges->temporaries.at[slice->temporary].start};
        spill.byte.addend += (int32_t)slice->offset;
        for (uint32_t i = 0; i < slice->size; i++, spill.byte.addend++) {
            decide_to_spill(link->arena, &link->decisions, spill);
            VECTOR_PUSH(link->generator->arena, &site->spills, spill.byte);
        }
        if (site->spills.count > MAX_STACK_ARGUMENT_BYTES) {
            report_error(link->diagnostics, spill.where,
                         "more than %d bytes of temporaries are live across this recursive call, "
                         "which is too much for the stack",
                         MAX_STACK_ARGUMENT_BYTES);
            return;
        }
    }
}

void release_generator(Link *link) {
    link->generator = NULL;
    discard_saved_program(link);
}
