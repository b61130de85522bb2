#include "common/formulas.h"

#include "common/expression.h"
#include "common/landing.h"

Arguments formula_of(const Unit *unit, uint32_t index) {
    const Item *items = unit->items.at;
    uint32_t first = index;
    while (first > 0 &&
           (items[first - 1].kind == ITEM_ARGUMENT || items[first - 1].kind == ITEM_OPERATOR))
        first--;
    return (Arguments){items + first, index - first};
}

bool formula_has_call(Arguments notes) {
    FOR_EACH (note, &notes)
        if (note_calls(note))
            return true;
    return false;
}

bool has_computed_argument(Arguments notes) {
    FOR_EACH (note, &notes)
        if (note->kind == ITEM_OPERATOR)
            return true;
    return false;
}

bool is_passed_whole(const Unit *unit, uint32_t index) {
    uint32_t statement = skip_notes(unit, index);
    return unit->items.at[index].flags & ITEM_PASSED ||
           (unit->items.at[statement].kind == ITEM_CALL &&
            !has_computed_argument(formula_of(unit, statement)));
}

bool formula_is_typed(Arguments notes) {
    FOR_EACH (note, &notes)
        if (note->flags & (ITEM_EXACT | ITEM_BY_VALUE) ||
            (note->type && note->form != ARGUMENT_VALUE))
            return true;
    return false;
}

void check_is_exact(Diagnostics *diagnostics, const Item *constant) {
    if (!(constant->flags & ITEM_INEXACT))
        return;
    report_error(diagnostics, constant->where,
                 "this takes a fixed-point number from a division of integers, which has dropped "
                 "its remainder");
    report_note(diagnostics, NOWHERE, "write 'n / 4.0' to keep it, or '.floor(n / 4)' to drop it");
}

void check_wide_constants(Diagnostics *diagnostics, Arguments notes) {
    if (formula_has_call(notes)) // the linker checks its parts
        return;
    FOR_EACH (note, &notes) {
        if (!note->type || formula_is_typed(notes))
            continue;
        report_error(diagnostics, note->where, "%lld does not fit in a word",
                     (long long)constant_units(note));
    }
}

typedef enum {
    RESULT_NUMBER,
    RESULT_TRUTH,
    RESULT_ARRAY, // that awaits its index
    RESULT_CALLEE,
} Result;

// The stack of a formula's evaluation, of which only the sorts are kept.
typedef struct {
    Result at[MAX_FORMULA_TERMS];
    uint32_t count;
} Results;

static bool take(Results *results, Result result) {
    return results->count && results->at[--results->count] == result;
}

static bool apply_note(Results *results, const Item *note) {
    RegisterSet flag = tested_flag(note);
    Operator op = note->op;
    Result result = RESULT_TRUTH;
    if (note->kind == ITEM_ARGUMENT) {
        result = note->flags & ITEM_CALLEE ? RESULT_CALLEE
                 : awaits_index(note)      ? RESULT_ARRAY
                                           : RESULT_NUMBER;
    } else if (note_calls(note)) {
        for (uint32_t i = 0; i < note->argument_count; i++)
            if (!take(results, RESULT_NUMBER))
                return false;
        if (!take(results, RESULT_CALLEE))
            return false;
        result = note->op == OPERATOR_CALL ? RESULT_NUMBER : RESULT_TRUTH;
    } else if (flag) {
        if (note->op != FIRST_FLAG_TEST + (uint32_t)flag ||
            (flag != FLAG_C && flag != FLAG_Z && flag != FLAG_N && flag != FLAG_V))
            return false;
    } else if (note->op == OPERATOR_INDEX) {
        if (!take(results, RESULT_NUMBER) || !take(results, RESULT_ARRAY))
            return false;
        result = RESULT_NUMBER;
    } else {
        Result operand = operator_is_logical(op) ? RESULT_TRUTH : RESULT_NUMBER;
        if (!(operator_is_logical(op) || operator_compares(op) || operator_computes(op)) ||
            !take(results, operand) || (operator_is_binary(op) && !take(results, operand)))
            return false;
        result = operator_computes(op) ? RESULT_NUMBER : RESULT_TRUTH;
    }
    results->at[results->count++] = result;
    return true;
}

bool formula_is_sound(const Unit *unit, uint32_t index) {
    const Item *item = &unit->items.at[index];
    Arguments notes = formula_of(unit, index);
    Results results = {0};
    if (notes.count > MAX_FORMULA_TERMS)
        return false;
    bool has_index = item->kind == ITEM_LET && notes.count && notes.at[0].flags & ITEM_BY_VALUE;
    for (uint32_t i = item->kind == ITEM_LET; i < notes.count; i++)
        if ((notes.at[i].flags & ITEM_AS_TARGET && !has_index) ||
            !apply_note(&results, &notes.at[i]))
            return false;
    if (item->kind != ITEM_LET)
        return notes.count ? take(&results, RESULT_TRUTH) && !results.count
                           : INSTRUCTIONS[item->instruction].flow == FLOW_JUMP;
    return take(&results, RESULT_NUMBER) && (!has_index || take(&results, RESULT_NUMBER)) &&
           !results.count && notes.at[0].kind == ITEM_ARGUMENT &&
           (notes.at[0].form & ARGUMENT_SOURCE) != ARGUMENT_VALUE;
}

bool call_is_sound(const Unit *unit, uint32_t index) {
    Arguments notes = formula_of(unit, index);
    Results results = {0};
    bool is_computed = has_computed_argument(notes);
    if (is_computed && notes.count > MAX_FORMULA_TERMS)
        return false;
    FOR_EACH (note, &notes)
        if (note->flags & ITEM_AS_TARGET ||
            (is_computed ? !apply_note(&results, note) : note->flags & ITEM_BY_VALUE))
            return false;
    while (results.count)
        if (!take(&results, RESULT_NUMBER))
            return false;
    return true;
}

bool dispatch_is_sound(const Unit *unit, uint32_t index) {
    Arguments targets = call_arguments(unit, index);
    FOR_EACH (target, &targets)
        if (target->form != ARGUMENT_VALUE || target->operand.part != PART_WHOLE)
            return false;
    return targets.count > 0 && targets.count <= MAX_DISPATCH;
}

Mnemonic branch_mnemonic(RegisterSet flag, bool is_set) {
    switch (flag) {
    case FLAG_C: return is_set ? OP_BCS : OP_BCC;
    case FLAG_Z: return is_set ? OP_BEQ : OP_BNE;
    case FLAG_N: return is_set ? OP_BMI : OP_BPL;
    default: return is_set ? OP_BVS : OP_BVC;
    }
}
