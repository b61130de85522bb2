// Real numbers in expressions. They are always constants, and never reach the object.
//
// `i / 256 * .pi` is 0 for every i of a table, as the division is one of integers. So an integer
// remembers that a division in it dropped a remainder, and may then not become a real.
#include "as65/assembler.h"

Value real_value(Assembler *as, Real real, Location where) {
    if (real.exponent > LARGEST_EXPONENT)
        FAIL(as, where, "this real number is too large: the limit is 2 to the power of %d",
             LARGEST_EXPONENT);
    VECTOR_PUSH(as->arena, &as->symbols.reals, real);
    return (Value){.number = as->symbols.reals.count - 1, .base = REAL_BASE};
}

// Drops the reals from the `mark`th on, except that of the value, which it returns anew.
Value keep_only(Assembler *as, Value value, uint32_t mark) {
    if (is_real(value) && value.number >= mark) {
        as->symbols.reals.at[mark] = as->symbols.reals.at[value.number];
        value.number = mark++;
    }
    as->symbols.reals.count = mark;
    return value;
}

void fail_real(Assembler *as, Location where) {
    FAIL(as, where,
         "an integer is needed here, not a real number; write .round(...), .floor(...) or "
         ".ceil(...)");
}

// The same value, as a plain number.
Value require_constant(Assembler *as, Value value, Location where) {
    int64_t number;
    if (is_real(value))
        return value;
    if (!try_constant(as, value, &number))
        fail_not_constant(as, value, where);
    return with_tree(number_value(number), tree_of(resolve(as, value)));
}

Real real_of(Assembler *as, Value value, Location where) {
    if (is_real(value))
        return as->symbols.reals.at[value.number];
    value = require_constant(as, value, where);
    if (value.tree_low != EXACT) {
        report_error(as->diagnostics, where,
                     "this takes a real number from a division of integers, which has dropped its "
                     "remainder");
        report_note(as->diagnostics, NOWHERE,
                    "write 'n * 1.0 / d' or 'n / 8.0' to keep it, or '.floor(n / d)' to drop it");
        abandon_line(as);
    }
    return real_from_integer(value.number);
}

int64_t round_real(Assembler *as, Real real, Rounding rounding, Location where) {
    int64_t integer;
    if (!real_to_integer(real, rounding, &integer))
        FAIL(as, where, "this real number does not fit in an integer of 64 bits");
    return integer;
}

int64_t scale_constant(Assembler *as, Value value, unsigned fraction_bits, Location where) {
    if (!fraction_bits && !is_real(value))
        return require_constant(as, value, where).number;
    return round_real(as, real_scale(real_of(as, value, where), (int32_t)fraction_bits),
                      ROUND_NEAREST, where);
}

Real divide_reals(Assembler *as, Real dividend, Real divisor, Location where) {
    if (!real_sign(divisor))
        FAIL(as, where, "division by zero");
    return real_divide(dividend, divisor);
}

static bool takes_reals(Operator op) {
    switch (op) {
    case EXPR_NEGATE:
    case EXPR_ADD:
    case EXPR_SUBTRACT:
    case EXPR_MULTIPLY:
    case EXPR_DIVIDE:
    case EXPR_MIN:
    case EXPR_MAX: return true;
    default: return false;
    }
}

static bool is_comparison(Operator op) {
    return op == EXPR_EQUAL || op == EXPR_NOT_EQUAL || op == EXPR_LESS || op == EXPR_LESS_EQUAL ||
           op == EXPR_GREATER || op == EXPR_GREATER_EQUAL;
}

// One side at least is real.
Value combine_reals(Assembler *as, Operator op, Value left, Value right, Location where) {
    if (!takes_reals(op) && !is_comparison(op))
        fail_real(as, where);
    Real x = real_of(as, left, where), y = real_of(as, right, where);
    switch (op) {
    case EXPR_NEGATE: return real_value(as, real_negate(x), where);
    case EXPR_ADD: return real_value(as, real_add(x, y), where);
    case EXPR_SUBTRACT: return real_value(as, real_subtract(x, y), where);
    case EXPR_MULTIPLY: return real_value(as, real_multiply(x, y), where);
    case EXPR_DIVIDE: return real_value(as, divide_reals(as, x, y, where), where);
    default: break;
    }
    int order = real_sign(real_subtract(x, y));
    if (is_comparison(op))
        return combine(as, op, number_value(order), number_value(0));
    return real_value(as, (order < 0) == (op == EXPR_MIN) ? x : y, where);
}

// Of an operation on two plain integers. Any that reals lack shows that an integer is meant.
Exactness exactness_of(Operator op, Value left, Value right) {
    if ((left.tree_low || right.tree_low) && takes_reals(op))
        return FROM_QUOTIENT;
    if (op != EXPR_DIVIDE || right.number == -1 || left.number % right.number == 0)
        return EXACT;
    return (left.number < 0) == (right.number < 0) ? FLOORED_QUOTIENT : FROM_QUOTIENT;
}
