// Numbers of the type bcd, with two decimal digits in each byte. The CPU of the NES has no decimal
// mode, so a sum is binary, and each digit is then corrected by 6 according to its carry. Any other
// operation goes through a binary number.
#include "ld65x/generate/statements/lowering.h"

#include <sys/param.h>

enum {
    PAIR = 100, // the values of a byte
    UNUSED = 6, // the values of four bits that are no digit
};

static ValueId with_number(Lowering *lowering, IrOp op, ValueId value, uint64_t number) {
    unsigned width = op == IR_SHIFT_RIGHT || op == IR_SHIFT_RIGHT_SIGNED
                         ? 1
                         : ir_value(lowering->builder.function, value)->width;
    return lowered_operation(lowering, op, value, lowered_number(lowering, width, number));
}

unsigned digit_bytes(Wide most) {
    unsigned size = 1;
    for (; most >= PAIR; most /= PAIR)
        size++;
    return size;
}

ValueId binary_of_digits(Lowering *lowering, ValueId digits) {
    unsigned size = ir_value(lowering->builder.function, digits)->width;
    ValueId sum = NO_VALUE;
    for (unsigned i = size; i-- > 0;) {
        ValueId byte = byte_of_value(lowering, digits, i);
        ValueId excess = with_number(lowering, IR_MULTIPLY,
                                     with_number(lowering, IR_SHIFT_RIGHT, byte, 4), UNUSED);
        ValueId pair = resized_value(
            lowering, lowered_operation(lowering, IR_SUBTRACT, byte, excess), size - i);
        sum = sum ? lowered_operation(lowering, IR_ADD, pair,
                                      with_number(lowering, IR_MULTIPLY,
                                                  resized_value(lowering, sum, size - i), PAIR))
                  : pair;
    }
    return sum;
}

// The term's whole part, brought to 0 or more by a multiple of `count`.
static ValueId lower_natural(Lowering *lowering, const Term *term, int64_t count,
                             Quantity *bounds) {
    *bounds = at_scale(term->quantity, 0);
    if (bounds->least >= 0)
        return lower_at_scale(lowering, term, 0, quantity_width(*bounds));
    unsigned width = quantity_width(either_quantity(*bounds, quantity_of_constant(count, 0)));
    ValueId rest = with_number(lowering, IR_REMAINDER_SIGNED,
                               lower_at_scale(lowering, term, 0, width), (uint64_t)count);
    ValueId sign = with_number(lowering, IR_SHIFT_RIGHT_SIGNED, rest, 8 * width - 1);
    *bounds = (Quantity){.most = count - 1};
    rest = lowered_operation(lowering, IR_ADD, rest,
                             with_number(lowering, IR_AND, sign, (uint64_t)count));
    return resized_value(lowering, rest, quantity_width(*bounds));
}

static ValueId digits_of_binary(Lowering *lowering, const Term *term, NumberType type) {
    Quantity bounds;
    ValueId rest = lower_natural(lowering, term, type_most(type) + 1, &bounds), digits = NO_VALUE;
    for (unsigned i = 0; i < type.size && (!i || bounds.most); i++) {
        ValueId pair = resized_value(
            lowering, bounds.most < PAIR ? rest : with_number(lowering, IR_REMAINDER, rest, PAIR),
            1);
        ValueId excess =
            with_number(lowering, IR_MULTIPLY, with_number(lowering, IR_DIVIDE, pair, 10), UNUSED);
        digits =
            with_higher_byte(lowering, digits, lowered_operation(lowering, IR_ADD, pair, excess));
        bounds.most /= PAIR;
        rest = resized_value(lowering, with_number(lowering, IR_DIVIDE, rest, PAIR),
                             quantity_width(bounds));
    }
    return resized_value(lowering, digits, type.size);
}

// Takes `excess` from the byte if the bit of `carries` says so.
static ValueId corrected(Lowering *lowering, ValueId byte, ValueId carries, unsigned bit, IrOp test,
                         unsigned excess) {
    ValueId carry =
        with_number(lowering, IR_AND, byte_of_value(lowering, carries, bit / 8), 1U << bit % 8);
    Fork fork = fork_on(lowering, with_number(lowering, test, carry, 0), 0);
    return join_arms(lowering, fork, with_number(lowering, IR_SUBTRACT, byte, excess), byte);
}

// With 6 added to each digit, a sum carries where a decimal one would, and a digit that gives no
// carry is 6 too much. In a difference, that holds of one that borrows.
static ValueId add_digits(Lowering *lowering, IrOp op, ValueId left, ValueId right, unsigned size) {
    if (op == IR_ADD)
        right = with_number(lowering, IR_ADD, right, 0x66666666);
    left = resized_value(lowering, left, size + 1);
    right = resized_value(lowering, right, size + 1);
    ValueId sum = lowered_operation(lowering, op, left, right), digits = NO_VALUE;
    ValueId carries =
        lowered_operation(lowering, IR_XOR, lowered_operation(lowering, IR_XOR, left, right), sum);
    IrOp test = op == IR_ADD ? IR_EQUAL : IR_NOT_EQUAL;
    for (unsigned i = 0; i < size; i++) {
        ValueId byte =
            corrected(lowering, byte_of_value(lowering, sum, i), carries, 8 * i + 4, test, UNUSED);
        digits = with_higher_byte(lowering, digits,
                                  corrected(lowering, byte, carries, 8 * i + 8, test, UNUSED << 4));
    }
    return digits;
}

static bool is_sum_of_digits(const Term *term) {
    Operator op = operator_of(term);
    return is_decimal(term) || ((op == EXPR_ADD || op == EXPR_SUBTRACT) && !term->quantity.scale &&
                                (is_sum_of_digits(term->left) || is_sum_of_digits(term->right)));
}

ValueId lower_digits(Lowering *lowering, const Term *term, unsigned size) {
    NumberType type = {(uint8_t)size, .is_decimal = true};
    if (is_plain_number(term)) {
        Wide count = type_most(type) + 1;
        Wide number = (at_scale(term->quantity, 0).least % count + count) % count;
        return lowered_number(lowering, size, stored_number(type, (int64_t)number));
    }
    if (!is_sum_of_digits(term))
        return digits_of_binary(lowering, term, type);
    if (is_leaf(term))
        return resized_value(lowering, read_typed_operand(lowering, term), size);
    ValueId left = lower_digits(lowering, term->left, size);
    return add_digits(lowering, IR_OF[operator_of(term)], left,
                      lower_digits(lowering, term->right, size), size);
}
