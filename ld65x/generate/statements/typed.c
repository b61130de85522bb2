// Lowers typed formulas. A term is an integer at the scale of its Quantity. It is worked out at the
// width that its bounds need, or at a smaller one where only its low bytes are wanted.
#include "common/formulas.h"
#include "ld65x/generate/statements/lowering.h"

#include <sys/param.h>

static ValueId lower_exactly(Lowering *lowering, const Term *term, unsigned width);

static unsigned width_of(const Lowering *lowering, ValueId value) {
    return ir_value(lowering->builder.function, value)->width;
}

static ValueId extended(Lowering *lowering, ValueId value, unsigned width, bool is_signed) {
    if (is_signed && width > width_of(lowering, value))
        return IR_BUILD(&lowering->builder, IR_EXTEND_SIGNED, width, value);
    return resized_value(lowering, value, width);
}

static ValueId shifted_by(Lowering *lowering, IrOp op, ValueId value, unsigned count) {
    return count ? lowered_operation(lowering, op, value, lowered_number(lowering, 1, count))
                 : value;
}

static IrOp right_shift_of(Quantity quantity) {
    return quantity.least < 0 ? IR_SHIFT_RIGHT_SIGNED : IR_SHIFT_RIGHT;
}

ValueId lower_at_scale(Lowering *lowering, const Term *term, unsigned scale, unsigned width) {
    Quantity own = term->quantity;
    if (is_plain_number(term))
        return lowered_number(lowering, width, (uint64_t)at_scale(own, scale).least);
    if (scale >= own.scale)
        return shifted_by(lowering, IR_SHIFT_LEFT, lower_exactly(lowering, term, width),
                          scale - own.scale);
    unsigned dropped = own.scale - scale;
    ValueId value =
        lower_exactly(lowering, term, MIN(quantity_width(own), width + (dropped + 7) / 8));
    return extended(lowering, shifted_by(lowering, right_shift_of(own), value, dropped), width,
                    own.least < 0);
}

ValueId read_typed_operand(Lowering *lowering, const Term *operand) {
    ValueId index =
        operand->index ? lower_at_scale(lowering, operand->index, 0, 1) : lowering->target_index;
    return read_operand(lowering, operand, index);
}

// The least number divided by -1 needs a byte more than its operands, but only for its sign.
static ValueId lower_quotient(Lowering *lowering, const Term *term, unsigned wanted) {
    Operator op = operator_of(term);
    Quantity divisor = term->right->quantity;
    Quantity all = division_quantity(op, term->left->quantity, divisor, term->quantity);
    Quantity operands = division_quantity(op, term->left->quantity, divisor,
                                          (Quantity){.scale = term->quantity.scale});
    unsigned width = quantity_width(wanted <= quantity_width(operands) ? operands : all);
    ValueId left = lower_at_scale(lowering, term->left, all.scale, width);
    ValueId right =
        lower_at_scale(lowering, term->right, op == EXPR_DIVIDE ? divisor.scale : all.scale, width);
    if (all.least < 0)
        return lowered_operation(
            lowering, op == EXPR_DIVIDE ? IR_DIVIDE_SIGNED : IR_REMAINDER_SIGNED, left, right);
    return lowered_operation(lowering, op == EXPR_DIVIDE ? IR_DIVIDE : IR_REMAINDER, left, right);
}

static ValueId lower_shift(Lowering *lowering, const Term *term, unsigned width) {
    Quantity left = at_scale(term->left->quantity, term->quantity.scale);
    bool goes_left = operator_of(term) == EXPR_SHIFT_LEFT;
    ValueId value =
        lower_at_scale(lowering, term->left, left.scale, goes_left ? width : quantity_width(left));
    return lowered_operation(lowering, goes_left ? IR_SHIFT_LEFT : right_shift_of(left), value,
                             lower_at_scale(lowering, term->right, 0, 1));
}

// The result has at least `width` bytes, or all that its bounds need.
static ValueId lower_operation(Lowering *lowering, const Term *term, unsigned width) {
    Operator op = operator_of(term);
    if (op == EXPR_DIVIDE || op == EXPR_MODULO)
        return lower_quotient(lowering, term, width);
    if (op == EXPR_SHIFT_LEFT || op == EXPR_SHIFT_RIGHT)
        return lower_shift(lowering, term, width);
    unsigned scale = op == EXPR_MULTIPLY ? term->left->quantity.scale : term->quantity.scale;
    ValueId left = lower_at_scale(lowering, term->left, scale, width);
    if (!term->right)
        return lower_unary(lowering, op, left);
    scale = op == EXPR_MULTIPLY ? term->right->quantity.scale : scale;
    return lowered_operation(lowering, IR_OF[op], left,
                             lower_at_scale(lowering, term->right, scale, width));
}

// The low `width` bytes of the term, at its own scale.
static ValueId lower_exactly(Lowering *lowering, const Term *term, unsigned width) {
    ValueId value =
        !is_leaf(term) ? lower_operation(lowering, term, MIN(width, quantity_width(term->quantity)))
                       : read_typed_operand(lowering, term);
    if (is_decimal(term))
        value = binary_of_digits(lowering, value);
    return extended(lowering, value, width, term->quantity.least < 0);
}

void lower_typed_assignment(Lowering *lowering, const Term *target, const Term *value) {
    if (target->index)
        lowering->target_index = lower_at_scale(lowering, target->index, 0, 1);
    if (lower_sum_in_place(lowering, target, value))
        return;
    ValueId bytes = is_decimal(target)
                        ? lower_digits(lowering, value, target->width)
                        : lower_at_scale(lowering, value, target->quantity.scale, target->width);
    write_target(lowering, target, lowering->target_index, bytes);
}

// A .for compares `counter + step` with its last value, and mostly the sum can be left out.
static Operator drop_step(Operator op, Term *left, Term *right) {
    if (operator_of(left) != EXPR_ADD || !is_plain_number(left->right))
        return op;
    Quantity step = left->right->quantity;
    if (is_plain_number(right)) {
        right->quantity = quantity_of_operation(EXPR_SUBTRACT, right->quantity, step, 0);
        *left = *left->left;
    } else if (!left->quantity.scale && !right->quantity.scale &&
               step.least == (op == EXPR_LESS_EQUAL ? 1 : -1)) {
        *left = *left->left;
        return op == EXPR_LESS_EQUAL ? EXPR_LESS : EXPR_GREATER;
    }
    return op;
}

// Digits are in the same order as the numbers that they spell.
static bool has_digits(const Term *term) {
    Quantity most = quantity_of_type((NumberType){MAX_NUMBER_SIZE, .is_decimal = true});
    return is_decimal(term) || (is_plain_number(term) && !term->quantity.scale &&
                                term->quantity.least >= 0 && term->quantity.most <= most.most);
}

ValueId lower_typed_comparison(Lowering *lowering, const Term *comparison, ValueId sides[2]) {
    Term left = *comparison->left, right = *comparison->right;
    Operator op = operator_of(comparison);
    if (comparison->note->flags & ITEM_ENDS_FOR)
        op = drop_step(op, &left, &right);
    Quantity both = either_quantity(left.quantity, right.quantity);
    bool by_digits =
        (is_decimal(&left) || is_decimal(&right)) && has_digits(&left) && has_digits(&right);
    unsigned width = by_digits ? digit_bytes(both.most) : quantity_width(both);
    for (int side = 0; side < 2; side++) {
        const Term *term = side ? &right : &left;
        sides[side] = by_digits ? lower_digits(lowering, term, width)
                                : lower_at_scale(lowering, term, both.scale, width);
    }
    return compare_sides(lowering, op, sides, both.least < 0);
}
