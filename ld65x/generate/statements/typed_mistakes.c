// Typed formulas that cannot be computed exactly, or would not do what they seem to say.
#include "common/formulas.h"
#include "ld65x/generate/statements/terms.h"

static double real_value(Wide units, unsigned scale) {
    return (double)units / (double)((Wide)1 << scale);
}

static void note_bounds(const Link *link, const char *what, Quantity quantity) {
    report_note(link->diagnostics, NOWHERE, "%s is from %.10g to %.10g", what,
                real_value(quantity.least, quantity.scale),
                real_value(quantity.most, quantity.scale));
}

static bool lies_within(Quantity inner, Quantity outer) {
    inner = at_scale(inner, outer.scale);
    return inner.least >= outer.least && inner.most <= outer.most;
}

static bool has_wide_operand(const Term *term) {
    if (!term || !is_leaf(term))
        return term && (has_wide_operand(term->left) || has_wide_operand(term->right));
    return !is_plain_number(term) && quantity_width(at_scale(term->quantity, 0)) > 1;
}

static void check_term(const Link *link, const Term *term);

static void check_operand(const Link *link, const Term *term) {
    const Item *note = term->note;
    if (note->flags & (ITEM_LOW_ONLY | ITEM_NEGATIVE) && !note->type) {
        report_error(link->diagnostics, note->where, "this statement is typed, and this %s",
                     note->flags & ITEM_NEGATIVE ? "byte was declared negative"
                                                 : "may be more than a byte");
        report_note(link->diagnostics, NOWHERE, "give it a type, as in u8[...] or i8[...]");
    }
    check_term(link, term->index);
    const Symbol *array = term->index ? operand_label(link, note->operand) : NULL;
    if (array && symbol_length(array) && is_plain_number(term->index) &&
        note->operand.addend + at_scale(term->index->quantity, 0).least >= symbol_length(array))
        report_error(link->diagnostics, term->index->note->where,
                     "'%s' has elements 0 to %u, and this is past them", array->name,
                     symbol_length(array) - 1);
    if (term->index && has_wide_operand(term->index) &&
        at_scale(term->index->quantity, 0).most > UINT8_MAX) {
        report_error(link->diagnostics, term->index->note->where,
                     "an index is one byte, but this may be more than 255");
        report_note(link->diagnostics, NOWHERE, "write & $ff if its low byte is meant");
    }
}

static void check_operation(const Link *link, const Term *term) {
    Operator op = operator_of(term);
    Location where = term->note->where;
    bool shifts = op == EXPR_SHIFT_LEFT || op == EXPR_SHIFT_RIGHT;
    if (term->quantity.is_too_wide && !term->left->quantity.is_too_wide &&
        !(term->right && term->right->quantity.is_too_wide)) {
        report_error(link->diagnostics, where, "this may need more than 64 bits");
        report_note(link->diagnostics, NOWHERE,
                    op == EXPR_SHIFT_LEFT ? "limit the count, as in 1 << ([n] & 7)"
                                          : "assign a part of it to a variable first");
    } else if (term->note->flags & ITEM_TAKES_BYTE &&
               (term->left->quantity.fraction || is_decimal(term->left))) {
        report_error(link->diagnostics, where, "'<' and '>' take a byte of a binary integer");
        report_note(link->diagnostics, NOWHERE, "write [name.lo] or [name.hi] for a byte of this");
    } else if (shifts && term->right && term->right->quantity.fraction) {
        report_error(link->diagnostics, where, "the count of a shift must be an integer");
    }
}

// A counter that wraps round before it comes to the last value would never stop.
static void check_counter(const Link *link, const Term *test) {
    Quantity counter = test->left->left->quantity,
             last = at_scale(test->right->quantity, counter.scale);
    if (operator_of(test) == EXPR_LESS_EQUAL ? last.most <= counter.most
                                             : last.least >= counter.least)
        return;
    report_error(link->diagnostics, test->note->where,
                 "the counter cannot hold every value that this may have");
    note_bounds(link, "the counter", counter);
    report_note(link->diagnostics, NOWHERE,
                "give the counter a type that holds it, or limit this with &");
}

static void check_comparison(const Link *link, const Term *term) {
    Operator op = operator_of(term);
    Quantity left = at_scale(term->left->quantity, term->quantity.scale);
    Quantity right = at_scale(term->right->quantity, term->quantity.scale);
    Wide least = left.least - right.most, most = left.most - right.least; // of the difference
    int64_t lowest, highest;
    operator_apply(op, (least > 0) - (least < 0), 0, &lowest);
    operator_apply(op, (most > 0) - (most < 0), 0, &highest);
    bool is_decided =
        op == EXPR_EQUAL || op == EXPR_NOT_EQUAL ? least > 0 || most < 0 : lowest == highest;
    if (term->note->flags & ITEM_ENDS_FOR && term->left->left) {
        check_counter(link, term);
    } else if (term->note->is_on_literal && is_decided &&
               is_plain_number(term->left) != is_plain_number(term->right)) {
        report_error(link->diagnostics, term->note->where, "this comparison is always %s",
                     lowest ? "true" : "false");
        note_bounds(link, "the value", is_plain_number(term->left) ? right : left);
    }
}

static void check_term(const Link *link, const Term *term) {
    if (!term || tested_flag(term->note))
        return;
    if (is_leaf(term)) {
        check_operand(link, term);
        return;
    }
    check_term(link, term->left);
    check_term(link, term->right);
    if (!operator_is_logical(operator_of(term)))
        check_operation(link, term);
    if (operator_compares(operator_of(term)) && !term->quantity.is_too_wide)
        check_comparison(link, term);
}

// A value is cut to its target, but a constant must fit. Bytes with no type hold negative ones too,
// unless they count for a .for.
static void check_assignment(const Link *link, const Term *target, const Term *value) {
    const Item *note = target->note;
    Quantity room = target->quantity;
    if (!note->type && !(note->flags & ITEM_EXACT))
        room.least = -(room.most + 1) / 2;
    if (lies_within(value->quantity, room))
        return;
    if (is_plain_number(value)) {
        report_error(link->diagnostics, value->note->where, "%.10g does not fit: %s",
                     real_value(value->quantity.least, value->quantity.scale),
                     type_bounds_text(type_of_operand(target)).text);
    } else if (is_leaf(value) && value->note->form == ARGUMENT_VALUE &&
               quantity_width(at_scale(room, 0)) < value->width) {
        report_error(link->diagnostics, value->note->where,
                     "this address does not fit in what it is assigned to");
        report_note(link->diagnostics, NOWHERE, "'<' takes its low byte and '>' its high byte");
    } else if (!argument_width(note) && has_wide_operand(value)) {
        report_error(link->diagnostics, note->where,
                     "the value may not fit in a byte, and nothing says how wide this is");
        report_note(link->diagnostics, NOWHERE, "write byte[...], word[...] or a type");
    }
}

void check_typed_formula(const Link *link, const Term *target, const Term *formula) {
    check_term(link, formula);
    if (!target)
        return;
    if (target->index)
        check_operand(link, target);
    check_assignment(link, target, formula);
}
