// A *run* is a few `.let`s in a row that are compiled as one fragment. A value can then go from one
// to the next in a register, and what must be pushed is pushed once. The back end may reorder their
// loads and stores, so a run holds only plain variables that nothing else can see meanwhile.
#include "ld65x/generate/statements/runs.h"

#include "ld65x/generate/builder/overlap.h"

typedef VECTOR(MemoryByte) Variables;

bool *find_labelled_items(const Generator *generator) {
    const Graph *graph = generator->graph;
    bool *is_labelled = ARENA_ARRAY(generator->arena, bool, graph->blocks.blocks.count);
    for (SymbolId id = 1; id < generator->written_symbols; id++) {
        const Symbol *label = &graph->program->symbols.at[id];
        if (label->kind == SYMBOL_LABEL && label->unit < generator->written_units &&
            generator->link->units[label->unit].has_formulas &&
            blocks_cover(&graph->blocks, label->unit) &&
            label->item < graph->program->units.at[label->unit].items.count)
            is_labelled[block_of(&graph->blocks, label->unit, label->item)] = true;
    }
    return is_labelled;
}

// Adds the bytes that the term names. False if it names more than plain variables.
static bool list_variables(const Generator *generator, const Term *term, Variables *variables) {
    if (!term || !is_leaf(term))
        return !term || (list_variables(generator, term->left, variables) &&
                         list_variables(generator, term->right, variables));
    const Graph *graph = generator->graph;
    unsigned source = term->note->form & ARGUMENT_SOURCE;
    if (source != ARGUMENT_MEMORY)
        return source >= ARGUMENT_A || (source == ARGUMENT_VALUE && !term->note->operand.symbol);
    bool is_alone = graph->contexts.count <= MAIN_CONTEXT + 1 && !graph->switches;
    for (uint32_t i = 0; i < term->width; i++) {
        MemoryByte named = argument_memory(generator->link, term->note, i);
        Operand byte = named.address;
        if (!operand_label(generator->link, byte) || fixed_address(generator->link, byte) >= 0 ||
            !(is_alone || names_temporary(generator->link, byte)))
            return false;
        FOR_EACH (other, variables)
            if ((other->address.symbol != byte.symbol || other->mode != named.mode ||
                 other->column != named.column) &&
                may_overlap(generator, other->address, byte, MODE_ABS))
                return false;
        VECTOR_PUSH(generator->arena, variables, named);
    }
    return true;
}

// True of a `.let` that only the statement before it leads to, with nothing between them.
static bool follows_straight(const Generator *generator, const Site *site,
                             const bool *is_labelled) {
    const Graph *graph = generator->graph;
    if (site == generator->sites.at + generator->sites.count || site->unit != site[-1].unit ||
        site->node != site[-1].node + 1 || site_item(generator, site)->kind != ITEM_LET)
        return false;
    const Unit *unit = &graph->program->units.at[site->unit];
    return site->item - formula_of(unit, site->item).count == site[-1].item + 1 &&
           !is_labelled[site->node] && group_members(&graph->predecessors, site->node).count == 1 &&
           site->context == site[-1].context &&
           site_is_cmos(generator, site) == site_is_cmos(generator, site - 1) &&
           !node_has(graph, site->node, NODE_IMPRECISE);
}

Run find_run(const Generator *generator, const Site *first, const bool *is_labelled) {
    Run run = {0};
    Variables variables = {0};
    for (const Site *site = first; run.count < LONGEST_RUN; site++) {
        if (run.count && !follows_straight(generator, site, is_labelled))
            break;
        Assignment *next = &run.at[run.count];
        next->where = site_item(generator, site)->where;
        next->value = build_terms(
            generator, formula_of(&generator->link->program.units.at[site->unit], site->item),
            &next->target);
        bool is_plain = list_variables(generator, next->target, &variables) &&
                        list_variables(generator, next->value, &variables);
        run.count += is_plain || !run.count;
        if (!is_plain)
            break;
    }
    VECTOR_RELEASE(generator->arena, &variables);
    return run;
}

// The place of each instruction in the IR is just the number of its statement, so that runs of one
// shape can share their code.
void lower_run(Lowering *lowering, const void *what) {
    const Run *run = what;
    for (uint32_t i = 0; i < run->count; i++) {
        lowering->builder.where = (Location){NO_ORIGIN + 1, i};
        lower_assignment(lowering, run->at[i].target, run->at[i].value);
    }
    finish_lowering(lowering, NO_VALUE);
}
