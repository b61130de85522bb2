// A *run* is a few `.let`s in a row that are compiled as one fragment. A value can then go from one
// to the next in a register, and what must be pushed is pushed once. The back end may reorder their
// loads and stores, so a run holds only plain variables that nothing else can see meanwhile.
//
// A *choice* is a comparison with one `.let` for either outcome, or for one, that clamps what was
// compared. As one fragment, it can load the limit or subtract it before it branches. Other
// conditions are as well served by what is known after them.
#include "ld65x/generate/statements/runs.h"

#include "ld65x/generate/builder/overlap.h"

typedef VECTOR(MemoryByte) Variables;

uint32_t *count_labels(const Generator *generator) {
    const Graph *graph = generator->graph;
    uint32_t *labels = ARENA_ARRAY(generator->arena, uint32_t, graph->blocks.blocks.count);
    for (SymbolId id = 1; id < generator->written_symbols; id++) {
        const Symbol *label = &graph->program->symbols.at[id];
        if (label->kind == SYMBOL_LABEL && label->unit < generator->written_units &&
            generator->link->units[label->unit].has_formulas &&
            blocks_cover(&graph->blocks, label->unit) &&
            label->item < graph->program->units.at[label->unit].items.count)
            labels[block_of(&graph->blocks, label->unit, label->item)]++;
    }
    return labels;
}

// Adds the bytes that the term names. False if it names more than plain variables.
static bool list_variables(const Generator *generator, const Term *term, Variables *variables) {
    if (!term || !is_leaf(term))
        return !term || (list_variables(generator, term->left, variables) &&
                         list_variables(generator, term->right, variables));
    unsigned source = term->note->form & ARGUMENT_SOURCE;
    if (source != ARGUMENT_MEMORY)
        return source >= ARGUMENT_A || (source == ARGUMENT_VALUE && !term->note->operand.symbol);
    for (uint32_t i = 0; i < term->width; i++) {
        MemoryByte named = argument_memory(generator->link, term->note, i);
        Operand byte = named.address;
        if (!operand_label(generator->link, byte) || fixed_address(generator->link, byte) >= 0 ||
            !is_unshared(generator, byte))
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

// True of a statement with nothing between it and the one before, and only one way in.
static bool follows_straight(const Generator *generator, const Site *site, ItemKind kind) {
    const Graph *graph = generator->graph;
    if (site == generator->sites.at + generator->sites.count || site->unit != site[-1].unit ||
        site->node != site[-1].node + 1 || site_item(generator, site)->kind != kind)
        return false;
    const Unit *unit = &graph->program->units.at[site->unit];
    return site->item - formula_of(unit, site->item).count == site[-1].item + 1 &&
           group_members(&graph->predecessors, site->node).count == 1 &&
           site->context == site[-1].context &&
           site_is_cmos(generator, site) == site_is_cmos(generator, site - 1) &&
           !node_has(graph, site->node, NODE_IMPRECISE | NODE_ADDRESS_TAKEN) &&
           routine_of(graph, site->node)->entry != site->node;
}

static Assignment assignment_at(const Generator *generator, const Site *site) {
    Assignment assignment = {.where = site_item(generator, site)->where};
    assignment.value = build_terms(
        generator, formula_of(&generator->link->program.units.at[site->unit], site->item),
        &assignment.target);
    return assignment;
}

Run find_run(const Generator *generator, const Site *first, const uint32_t *labels) {
    Run run = {0};
    Variables variables = {0};
    for (const Site *site = first; run.count < LONGEST_RUN; site++) {
        if (run.count && (!follows_straight(generator, site, ITEM_LET) || labels[site->node]))
            break;
        Assignment *next = &run.at[run.count];
        *next = assignment_at(generator, site);
        bool is_plain = !suits_decimal_mode(generator, site, *next) &&
                        list_variables(generator, next->target, &variables) &&
                        list_variables(generator, next->value, &variables);
        run.count += is_plain || !run.count;
        if (!is_plain)
            break;
    }
    VECTOR_RELEASE(generator->arena, &variables);
    return run;
}

static bool leads_past(const Generator *generator, const Site *branch, const Site *last) {
    Operand operand = site_item(generator, branch)->operand;
    const Symbol *label = operand_label(generator->link, operand);
    return label && !operand.addend && label->unit == last->unit && label->item == last->item + 1;
}

static bool is_same_leaf(const Term *one, const Term *other) {
    return is_leaf(one) && is_leaf(other) && !one->index && !other->index &&
           one->note->form == other->note->form &&
           operands_are_equal(one->note->operand, other->note->operand);
}

// True if the arm runs when its target has passed a limit, and brings it back by that limit.
static bool is_clamp(const Run *run, uint32_t index) {
    const Term *test = run->at[0].value, *target = run->at[index].target;
    const Term *value = run->at[index].value;
    Operator op = operator_of(test);
    if (op == EXPR_EQUAL || op == EXPR_NOT_EQUAL || is_decimal(target))
        return false;
    bool if_true = run->skips_if_true != (index == 1);
    bool is_left_greater = (op == EXPR_GREATER || op == EXPR_GREATER_EQUAL) == if_true;
    const Term *limit = is_left_greater ? test->right : test->left;
    if (!is_same_leaf(is_left_greater ? test->left : test->right, target))
        return false;
    if (operator_of(value) == EXPR_SUBTRACT)
        return !is_plain_number(limit) && is_same_leaf(value->left, target) &&
               is_same_leaf(value->right, limit);
    return target->width == 1 && is_plain_number(limit) && is_same_leaf(value, limit);
}

// An address may have a `.own` of its own statement.
static bool has_address(const Term *term) {
    return term &&
           ((is_leaf(term) && term->note->form == ARGUMENT_VALUE && term->note->operand.symbol) ||
            has_address(term->left) || has_address(term->right) || has_address(term->index));
}

// False unless the site is a `.let` that suits a choice.
static bool add_arm(const Generator *generator, Run *run, const Site *site) {
    if (!follows_straight(generator, site, ITEM_LET))
        return false;
    Assignment arm = run->at[run->count++] = assignment_at(generator, site);
    return (arm.target->note->form & ARGUMENT_SOURCE) < ARGUMENT_A && !arm.target->index &&
           !has_address(arm.value) && !may_read_chip(generator->link, arm.value);
}

Run find_choice(const Generator *generator, const Site *first, const Term *condition,
                const uint32_t *labels) {
    Run run = {.count = 1, .skips_if_true = true};
    for (; operator_of(condition) == EXPR_NOT; condition = condition->left)
        run.skips_if_true = !run.skips_if_true;
    run.at[0] = (Assignment){.value = condition, .where = site_item(generator, first)->where};
    if (!operator_compares(operator_of(condition)) || has_address(condition) ||
        may_read_chip(generator->link, condition) || !add_arm(generator, &run, first + 1) ||
        labels[first[1].node])
        return (Run){0};
    if (leads_past(generator, first, first + 1))
        return is_clamp(&run, 1) ? run : (Run){0};
    const Site *jump = first + 2;
    if (!follows_straight(generator, jump, ITEM_TEST) || labels[jump->node] ||
        INSTRUCTIONS[site_item(generator, jump)->instruction].flow != FLOW_JUMP ||
        formula_of(&generator->link->program.units.at[jump->unit], jump->item).count ||
        !leads_past(generator, first, jump))
        return (Run){0};
    run.at[run.count++] = (Assignment){.where = site_item(generator, jump)->where};
    return add_arm(generator, &run, jump + 1) && labels[jump[1].node] == 1 &&
                   leads_past(generator, jump, jump + 1) && (is_clamp(&run, 1) || is_clamp(&run, 3))
               ? run
               : (Run){0};
}

// The place of each instruction in the IR is just the number of its statement, so that runs of one
// shape can share their code.
static void lower_element(Lowering *lowering, const Run *run, uint32_t index) {
    lowering->builder.where = (Location){NO_ORIGIN + 1, index};
    lower_assignment(lowering, run->at[index].target, run->at[index].value);
}

static void lower_choice(Lowering *lowering, const Run *run) {
    ValueId sides[2], truth = lower_comparison(lowering, run->at[0].value, sides);
    lowering->test_block = lowering->builder.block;
    Fork fork = fork_on(lowering, truth, 0);
    for (uint32_t i = 1; i < run->count; i += 2) {
        BlockId *arm = &fork.arms[run->skips_if_true == (i == 1)];
        lowering->builder.block = *arm;
        lower_element(lowering, run, i);
        *arm = lowering->builder.block;
    }
    join_arms(lowering, fork, NO_VALUE, NO_VALUE);
}

void lower_run(Lowering *lowering, const void *what) {
    const Run *run = what;
    if (!run->at[0].target)
        lower_choice(lowering, run);
    for (uint32_t i = 0; run->at[0].target && i < run->count; i++)
        lower_element(lowering, run, i);
    finish_lowering(lowering, NO_VALUE);
}
