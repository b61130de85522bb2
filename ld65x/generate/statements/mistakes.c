// Formulas that could be compiled, but would not do what they seem to say. Run-time values are
// unsigned, so `[dx] < 0` is never true, and a byte that holds -2 widens to 254.
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/statements/terms.h"

static uint32_t all_ones(uint32_t width) {
    return width == 1 ? UINT8_MAX : UINT16_MAX;
}

// The number with all bits set up to the highest of `number`.
static uint32_t ones_up_to(uint32_t number) {
    return number ? UINT32_MAX >> __builtin_clz(number) : 0;
}

static bool comparison_holds(Operator op, int64_t left, int64_t right) {
    int64_t truth = 0;
    operator_apply(op, left, right, &truth);
    return truth;
}

#include <sys/param.h>

// What a value can be.
typedef struct {
    uint32_t least, most;
    uint32_t bits; // that may be set
} Range;

static Range range_between(uint32_t least, uint32_t most) {
    return (Range){least, most, least == most ? most : ones_up_to(most)};
}

static Range range_of_bits(Operator op, Range left, Range right) {
    uint32_t bits = op == EXPR_BIT_AND ? left.bits & right.bits : left.bits | right.bits;
    if (op == EXPR_BIT_AND)
        return (Range){0, MIN(MIN(left.most, right.most), bits), bits};
    return (Range){op == EXPR_BIT_OR ? MAX(left.least, right.least) : 0, bits, bits};
}

static Range range_of_operation(Operator op, Range left, Range right, uint32_t ones) {
    bool is_short_shift = right.least == right.most && right.most < 16;
    if (op >= EXPR_BIT_AND && op <= EXPR_BIT_XOR)
        return range_of_bits(op, left, right);
    if (op == EXPR_ADD && left.most + right.most <= ones)
        return range_between(left.least + right.least, left.most + right.most);
    if (op == EXPR_SUBTRACT && left.least >= right.most)
        return range_between(left.least - right.most, left.most - right.least);
    if (op == EXPR_MULTIPLY && left.most * right.most <= ones)
        return range_between(left.least * right.least, left.most * right.most);
    if (op == EXPR_DIVIDE && right.least)
        return range_between(left.least / right.most, left.most / right.least);
    if (op == EXPR_MODULO)
        return range_between(0, right.least ? MIN(left.most, right.most - 1) : left.most);
    if (op == EXPR_SHIFT_RIGHT)
        return is_short_shift ? (Range){left.least >> right.most, left.most >> right.most,
                                        left.bits >> right.most}
                              : range_between(0, left.most);
    if (op == EXPR_SHIFT_LEFT && is_short_shift)
        return (Range){0, left.bits << right.most & ones, left.bits << right.most & ones};
    return range_between(0, ones);
}

static Range range_of(const Term *term, uint32_t ones) {
    if (is_plain_number(term)) {
        uint32_t number = (uint32_t)term->note->operand.addend & ones;
        return range_between(number, number);
    }
    if (!term->right)
        return range_between(0, is_leaf(term) ? all_ones(term->width) : ones);
    return range_of_operation(operator_of(term), range_of(term->left, ones),
                              range_of(term->right, ones), ones);
}

static bool is_run_time(const Term *term) {
    return !is_leaf(term) || term->note->form != ARGUMENT_VALUE;
}

static bool holds_for(Operator op, uint32_t value, uint32_t number, bool number_is_first) {
    return number_is_first ? comparison_holds(op, number, value)
                           : comparison_holds(op, value, number);
}

static bool is_decided(Operator op, Range value, uint32_t number, bool number_is_first) {
    if (op == EXPR_EQUAL || op == EXPR_NOT_EQUAL)
        return number < value.least || number > value.most || number & ~value.bits ||
               value.least == value.most;
    return holds_for(op, value.least, number, number_is_first) ==
           holds_for(op, value.most, number, number_is_first);
}

static void check_comparison(const Link *link, const Term *term) {
    Operator op = operator_of(term);
    bool number_is_first = is_plain_number(term->left);
    const Term *constant = number_is_first ? term->left : term->right;
    const Term *value = number_is_first ? term->right : term->left;
    if (!is_plain_number(constant) || !is_run_time(value))
        return;
    int32_t written = constant->note->operand.addend;
    uint32_t ones = all_ones(term->width), number = (uint32_t)written & ones;
    Range range = range_of(value, ones);
    if (written < 0 && op != EXPR_EQUAL && op != EXPR_NOT_EQUAL) {
        report_error(link->diagnostics, term->note->where,
                     "run-time values are unsigned, so they cannot be ordered against %d", written);
        report_note(link->diagnostics, NOWHERE,
                    "write %u if that is meant; to compare with signs, add $%X to both sides",
                    number, ones / 2 + 1);
    } else if (term->note->is_on_literal && is_decided(op, range, number, number_is_first)) {
        report_error(link->diagnostics, term->note->where, "this comparison is always %s",
                     holds_for(op, range.least, number, number_is_first) ? "true" : "false");
        if (number == 0 && op != EXPR_EQUAL && op != EXPR_NOT_EQUAL)
            report_note(link->diagnostics, NOWHERE,
                        "run-time values are unsigned; a negative one is >= $%X", ones / 2 + 1);
        else
            report_note(link->diagnostics, NOWHERE,
                        "the value is from %u to %u, with no bits outside $%X", range.least,
                        range.most, range.bits);
    }
}

// Whether this operand makes the high byte of the other one count for nothing.
static bool hides_high_byte(Operator op, const Term *operand, bool is_second) {
    if (!operand || !is_plain_number(operand))
        return false;
    uint16_t number = (uint16_t)operand->note->operand.addend;
    return (op == EXPR_BIT_AND && number <= UINT8_MAX) ||
           (op == EXPR_MULTIPLY && !(uint8_t)number) ||
           (op == EXPR_SHIFT_LEFT && is_second && number >= 8);
}

// `is_wide` if the high byte of the term's value can affect the outcome.
static void check_widening(const Link *link, const Term *term, bool is_wide, uint32_t width) {
    Operator op = operator_of(term);
    if (is_leaf(term)) {
        if (is_wide && term->width == 1)
            check_may_widen(link->diagnostics, term->note);
        return;
    }
    bool pulls_down = op == EXPR_DIVIDE || op == EXPR_MODULO || op == EXPR_SHIFT_RIGHT;
    is_wide = width == 2 && (is_wide || pulls_down);
    check_widening(link, term->left, is_wide && !hides_high_byte(op, term->right, true), width);
    if (term->right)
        check_widening(link, term->right, is_wide && !hides_high_byte(op, term->left, false),
                       width);
}

static void check_divisors(const Link *link, const Term *term) {
    if (!term)
        return;
    check_divisors(link, term->index);
    check_divisors(link, term->left);
    check_divisors(link, term->right);
    if ((operator_of(term) == EXPR_DIVIDE || operator_of(term) == EXPR_MODULO) && term->right &&
        is_plain_number(term->right) && !term->right->note->operand.addend)
        report_error(link->diagnostics, term->right->note->where, "division by zero");
}

static void check_condition(const Link *link, const Term *term) {
    if (!term || is_leaf(term))
        return;
    if (operator_is_logical(operator_of(term))) {
        check_condition(link, term->left);
        check_condition(link, term->right);
        return;
    }
    check_comparison(link, term);
    check_widening(link, term->left, term->width == 2, term->width);
    check_widening(link, term->right, term->width == 2, term->width);
}

// The label outside zero page that the value is, or is some way from; or NULL.
static const Term *address_in(const Link *link, const Term *term) {
    Operator op = operator_of(term);
    if (is_leaf(term)) {
        Operand value = term->note->operand;
        const Symbol *label = is_run_time(term) ? NULL : operand_label(link, value);
        return label && !(label->flags & SYMBOL_ZEROPAGE) ? term : NULL;
    }
    if (op == EXPR_SUBTRACT) // less a word it may be a distance
        return term->right->width == 1 || is_plain_number(term->right)
                   ? address_in(link, term->left)
                   : NULL;
    if (op != EXPR_ADD && op != EXPR_BIT_OR)
        return NULL;
    const Term *left = address_in(link, term->left);
    return left ? left : address_in(link, term->right);
}

static void check_narrowing(const Link *link, const Term *target, const Term *value) {
    const Item *note = target->note;
    const Term *address = address_in(link, value);
    bool has_no_width = argument_width(note) == 0;
    if (has_no_width && range_of(value, UINT16_MAX).most > UINT8_MAX) {
        report_error(link->diagnostics, note->where,
                     "the value is a word, but nothing says whether this holds a byte or a word");
        report_note(link->diagnostics, NOWHERE, "write byte[...] or word[...]");
    } else if (address) {
        report_error(link->diagnostics, address->note->where,
                     "this address does not fit in the byte that it is assigned to");
        report_note(link->diagnostics, NOWHERE,
                    "'<' takes its low byte and '>' its high byte, and word[...] holds both");
    } else if (is_plain_number(value)) {
        report_error(link->diagnostics, value->note->where, "%d does not fit in a byte",
                     value->note->operand.addend);
    }
}

// A chip's register is a byte.
static void check_copy_to_word(const Link *link, const Item *value) {
    unsigned source = value->form & ARGUMENT_SOURCE;
    if (source == ARGUMENT_VALUE || argument_width(value) ||
        (source != ARGUMENT_INDIRECT_Y && may_be_hardware(link, value->operand, MODE_ABS)))
        return;
    report_error(link->diagnostics, value->where,
                 "the target is a word, but nothing says whether this is a byte or a word");
    report_note(link->diagnostics, NOWHERE, "write byte[...] or word[...]");
}

void check_formula(const Link *link, const Term *target, const Term *formula) {
    if (!check_constants(link, target, formula))
        return;
    check_divisors(link, formula);
    if (formula && formula->is_typed) {
        check_typed_formula(link, target, formula);
        if (target && target->width > 1 && is_leaf(formula))
            check_copy_to_word(link, formula->note);
        return;
    }
    if (!target) {
        check_condition(link, formula);
        return;
    }
    if (target->width < formula->width)
        check_narrowing(link, target, formula);
    else if (target->width == 2 && is_leaf(formula))
        check_copy_to_word(link, formula->note);
    check_widening(link, formula, target->width == 2,
                   target->width > formula->width ? target->width : formula->width);
}
