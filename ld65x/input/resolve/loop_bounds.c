#include "ld65x/input/resolve/loop_bounds.h"

#include "common/formulas.h"
#include "common/landing.h"
#include "ld65x/input/resolve/split_arrays.h"

typedef struct {
    const Link *link;
    UnitId id;
    const Unit *unit;
    const Item *counter; // in the statement that sets it first
    uint32_t first, end; // the items of the body
} Loop;

// The step has the line of the .for.
static uint32_t find_step(const Loop *loop) {
    uint32_t i = loop->first;
    for (; i < loop->unit->items.count; i++)
        if (note_is_counter(&loop->unit->items.at[i]) &&
            locations_are_equal(loop->unit->items.at[i].where, loop->counter->where))
            break;
    return i;
}

static Flow flow_of(const Item *item) {
    return item_is_instruction(item) ? (Flow)INSTRUCTIONS[item->instruction].flow : FLOW_NEXT;
}

static bool has_early_exit(const Loop *loop) {
    for (uint32_t i = loop->first; i < loop->end; i++) {
        const Item *item = &loop->unit->items.at[i];
        if (flow_of(item) == FLOW_NEXT || flow_of(item) == FLOW_CALL)
            continue;
        const Symbol *target = operand_label(loop->link, item->operand);
        if (!target || target->unit != loop->id || target->item < loop->first ||
            target->item > loop->end)
            return true;
    }
    return false;
}

// An instruction may go through all the bytes of a whole array.
static bool goes_past(const Loop *loop, const Item *item) {
    const Symbol *array = operand_label(loop->link, item->operand);
    if (!array || array->type != TYPE_COLUMNS)
        return false;
    int64_t last = (int64_t)item->operand.addend + loop->counter->operand.addend;
    bool takes_elements =
        item->kind == ITEM_ARGUMENT && argument_width(item) == number_type(array->number).size;
    if (last < (takes_elements ? symbol_length(array) : array->size))
        return false;
    Diagnostics *diagnostics = loop->link->diagnostics;
    report_error(diagnostics, item->where, "'%s' has elements 0 to %u, but this gets to %lld",
                 array->name, symbol_length(array) - 1, (long long)last);
    report_note(diagnostics, loop->counter->where,
                "a .for includes its last value, so write .to LENGTH - 1");
    return true;
}

// A condition is taken to have changed it, since what follows that may not run.
static bool may_change_counter(const Loop *loop, uint32_t index) {
    const Item *item = &loop->unit->items.at[index];
    if (item->kind == ITEM_LET) {
        ArgumentForm form = formula_of(loop->unit, index).at->form;
        return (form & ARGUMENT_SOURCE) == loop->counter->form || form & ARGUMENT_HIGH;
    }
    return flow_of(item) != FLOW_NEXT ||
           (item_is_instruction(item) && INSTRUCTIONS[item->instruction].writes &
                                             (loop->counter->form == ARGUMENT_X ? REG_X : REG_Y));
}

static bool stops_early(const Item *item) {
    return item->kind == ITEM_OPERATOR && (item->op == EXPR_AND || item->op == EXPR_OR);
}

static void check_loop(Loop loop) {
    loop.end = find_step(&loop);
    if (has_early_exit(&loop))
        return;
    uint32_t sure = loop.first; // the items before this run in each round
    for (uint32_t i = loop.first; i < loop.end && !stops_early(&loop.unit->items.at[i]); i++) {
        if (!item_is_note(&loop.unit->items.at[i]))
            sure = i + 1;
        if (may_change_counter(&loop, i))
            break;
    }
    for (uint32_t i = loop.first; i < sure; i++)
        if (is_indexed_by(&loop.unit->items.at[i], loop.counter->form == ARGUMENT_X) &&
            goes_past(&loop, &loop.unit->items.at[i]))
            return;
}

void check_loop_indexes(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    FOR_EACH (item, &unit->items)
        if (note_is_counter(item) && item->operand.addend > 0)
            check_loop((Loop){link, id, unit, item,
                              .first = skip_notes(unit, unit_index_of(unit, item)) + 1});
}
