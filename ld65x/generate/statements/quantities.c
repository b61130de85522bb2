#include "ld65x/generate/statements/quantities.h"

#include "common/ir/ir.h"

#include <sys/param.h>

enum {
    MOST_BITS = 8 * MAX_WIDTH,
};

static Wide power_of_two(unsigned bits) {
    return (Wide)1 << bits;
}

static bool fits(Quantity quantity, unsigned bits) {
    if (quantity.least >= 0)
        return quantity.most < power_of_two(bits);
    return quantity.least >= -power_of_two(bits - 1) && quantity.most < power_of_two(bits - 1);
}

unsigned quantity_width(Quantity quantity) {
    unsigned width = 1;
    while (width < MAX_WIDTH && !fits(quantity, 8 * width))
        width++;
    return width;
}

// One that is too wide is an error. It keeps bounds that later arithmetic can work with.
static Quantity checked(Quantity quantity) {
    if (fits(quantity, MOST_BITS) && quantity.fraction <= MOST_BITS)
        return quantity;
    return (Quantity){INT64_MIN, INT64_MAX, MIN(quantity.scale, MOST_BITS),
                      MIN(quantity.fraction, MOST_BITS), .is_too_wide = true};
}

// Of numbers within 64 bits; or else some number that is not.
static Wide product(Wide left, Wide right) {
    Wide result;
    return __builtin_mul_overflow(left, right, &result) ? power_of_two(MOST_BITS) : result;
}

static Wide shifted_left(Wide number, unsigned count) {
    return product(number, power_of_two(MIN(count, MOST_BITS + 1)));
}

static Wide shifted_right(Wide number, unsigned count) {
    return number >> MIN(count, MOST_BITS);
}

Quantity quantity_of_type(NumberType type) {
    return (Quantity){type_least(type), type_most(type), type.fraction, .fraction = type.fraction};
}

// 0.25 is 1 at a scale of 2, so that a product with it costs nothing.
Quantity quantity_of_constant(Wide units, unsigned fraction) {
    unsigned scale = fraction;
    for (; scale && units % 2 == 0; scale--)
        units /= 2;
    return checked((Quantity){units, units, scale, .fraction = fraction});
}

Quantity at_scale(Quantity quantity, unsigned scale) {
    bool grows = scale >= quantity.scale;
    Wide (*shifted)(Wide, unsigned) = grows ? shifted_left : shifted_right;
    unsigned count = grows ? scale - quantity.scale : quantity.scale - scale;
    return checked((Quantity){shifted(quantity.least, count), shifted(quantity.most, count), scale,
                              quantity.fraction, quantity.is_too_wide});
}

static Quantity covering(Quantity one, Quantity other) {
    return checked((Quantity){MIN(one.least, other.least), MAX(one.most, other.most), one.scale,
                              MAX(one.fraction, other.fraction),
                              one.is_too_wide || other.is_too_wide});
}

Quantity either_quantity(Quantity one, Quantity other) {
    unsigned scale = MAX(one.scale, other.scale);
    return covering(at_scale(one, scale), at_scale(other, scale));
}

Quantity division_quantity(Operator op, Quantity left, Quantity right, Quantity result) {
    if (op == EXPR_DIVIDE)
        return covering(covering(at_scale(left, result.scale + right.scale), right), result);
    return either_quantity(left, right);
}

static Quantity between_corners(Quantity quantity, Wide a, Wide b, Wide c, Wide d) {
    quantity.least = MIN(MIN(a, b), MIN(c, d));
    quantity.most = MAX(MAX(a, b), MAX(c, d));
    return quantity;
}

static Wide magnitude(Quantity quantity) {
    return MAX(-quantity.least, quantity.most);
}

static Quantity of_bits(Operator op, Quantity left, Quantity right) {
    Quantity result = covering(left, right);
    Wide ones = 0;
    while (ones < result.most || -ones - 1 > result.least)
        ones = 2 * ones + 1;
    result.least = result.least < 0 ? -ones - 1 : 0;
    result.most = ones;
    if (op == EXPR_BIT_AND && (left.least >= 0 || right.least >= 0)) {
        result.least = 0;
        result.most = MIN(left.least >= 0 ? left.most : ones, right.least >= 0 ? right.most : ones);
    }
    return result;
}

// Of operands at one scale.
static Quantity of_aligned(Operator op, Quantity left, Quantity right) {
    Quantity result = {.scale = left.scale,
                       .fraction = MAX(left.fraction, right.fraction),
                       .is_too_wide = left.is_too_wide || right.is_too_wide};
    if (op >= EXPR_BIT_AND && op <= EXPR_BIT_XOR)
        return of_bits(op, left, right);
    if (op == EXPR_MODULO) {
        Wide limit = MAX(magnitude(right) - 1, 0);
        result.least = MAX(MIN(left.least, 0), -limit);
        result.most = MIN(MAX(left.most, 0), limit);
        result.is_too_wide |= covering(left, right).is_too_wide;
    } else {
        result.least = op == EXPR_ADD ? left.least + right.least : left.least - right.most;
        result.most = op == EXPR_ADD ? left.most + right.most : left.most - right.least;
    }
    return result;
}

static Quantity of_quotient(Quantity left, Quantity right, unsigned target_fraction) {
    unsigned fraction = MAX(left.fraction, right.fraction);
    fraction = fraction ? MAX(fraction, target_fraction) : 0;
    Quantity dividend = at_scale(left, fraction + right.scale);
    Quantity result = {.scale = fraction, .fraction = fraction};
    // The divisors nearest to 0, on each side.
    Wide above = right.most > 0 ? MAX(right.least, 1) : MIN(right.most, -1);
    Wide below = right.least < 0 ? MIN(right.most, -1) : above;
    result = between_corners(result, dividend.least / above, dividend.most / above,
                             dividend.least / below, dividend.most / below);
    result.least = MIN(result.least, 0);
    result.most = MAX(result.most, 0);
    result.is_too_wide = division_quantity(EXPR_DIVIDE, left, right, result).is_too_wide;
    return result;
}

// The count is its low byte.
static Quantity of_shift(Operator op, Quantity left, Quantity count) {
    bool is_byte = count.least >= 0 && count.most <= UINT8_MAX;
    unsigned least = is_byte ? (unsigned)count.least : 0;
    unsigned most = is_byte ? (unsigned)count.most : UINT8_MAX;
    Wide (*shifted)(Wide, unsigned) = op == EXPR_SHIFT_LEFT ? shifted_left : shifted_right;
    left = op == EXPR_SHIFT_LEFT ? left : at_scale(left, left.fraction);
    return between_corners(left, shifted(left.least, least), shifted(left.least, most),
                           shifted(left.most, least), shifted(left.most, most));
}

static Quantity of_operation(Operator op, Quantity left, Quantity right, unsigned target_fraction) {
    switch (op) {
    case EXPR_NEGATE:
        return between_corners(left, -left.least, -left.most, -left.least, -left.most);
    case EXPR_COMPLEMENT:
        left = at_scale(left, left.fraction);
        return between_corners(left, ~left.least, ~left.most, ~left.least, ~left.most);
    case EXPR_MULTIPLY:
        return between_corners((Quantity){.scale = left.scale + right.scale,
                                          .fraction = left.fraction + right.fraction},
                               product(left.least, right.least), product(left.least, right.most),
                               product(left.most, right.least), product(left.most, right.most));
    case EXPR_DIVIDE: return of_quotient(left, right, target_fraction);
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT: return of_shift(op, left, right);
    default: {
        unsigned scale = MAX(left.scale, right.scale);
        return of_aligned(op, at_scale(left, scale), at_scale(right, scale));
    }
    }
}

Quantity quantity_of_operation(Operator op, Quantity left, Quantity right,
                               unsigned target_fraction) {
    Quantity result = checked(of_operation(op, left, right, target_fraction));
    result.is_too_wide |= left.is_too_wide || right.is_too_wide;
    return result;
}
