#include "ld65x/compile/ssa/range.h"

#include "ld65x/compile/ssa/patterns.h"

#include <sys/param.h>

Range full_range(unsigned width) {
    int64_t most = (int64_t)(width_mask(width) >> 1);
    return (Range){0, width_mask(width), -most - 1, most, 0, 0, (uint8_t)width};
}

Range exact_range(unsigned width, uint64_t number) {
    number &= width_mask(width);
    int64_t with_sign = signed_number(number, width);
    return (Range){number, number,        with_sign, with_sign, ~number & width_mask(width),
                   number, (uint8_t)width};
}

// The numbers of one sign, as unsigned. It is empty if low > high.
typedef struct {
    uint64_t low, high;
} Half;

static Half tighten_half(const Range *range, uint64_t sign, uint64_t low, uint64_t high) {
    const Half none = {1, 0};
    uint64_t below_sign = width_mask(range->width) >> 1;
    if ((sign ? range->zeros : range->ones) & ~below_sign)
        return none;
    low = MAX(MAX(low, range->low), range->ones | sign);
    high = MIN(MIN(high, range->high), (~range->zeros & below_sign) | sign);
    if (low > high)
        return none;
    // Known low bits set a stride, which the ends must be on.
    uint64_t known = range->zeros | range->ones, stride_mask = known & ~(known + 1);
    uint64_t up = (range->ones - low) & stride_mask, down = (high - range->ones) & stride_mask;
    return up > high - low ? none : (Half){low + up, high - down};
}

Range tighten_range(Range range) {
    if (!range.width || range.zeros & range.ones || range.signed_low > range.signed_high)
        return (Range){0};
    uint64_t mask = width_mask(range.width);
    Half plus = {1, 0}, minus = {1, 0};
    if (range.signed_high >= 0)
        plus = tighten_half(&range, 0, (uint64_t)MAX(range.signed_low, 0),
                            (uint64_t)range.signed_high);
    if (range.signed_low < 0)
        minus = tighten_half(&range, sign_bit(range.width), (uint64_t)range.signed_low & mask,
                             (uint64_t)MIN(range.signed_high, -1) & mask);
    bool has_plus = plus.low <= plus.high, has_minus = minus.low <= minus.high;
    if (!has_plus && !has_minus)
        return (Range){0};
    range.low = has_plus ? plus.low : minus.low;
    range.high = has_minus ? minus.high : plus.high;
    range.signed_low = signed_number(has_minus ? minus.low : plus.low, range.width);
    range.signed_high = signed_number(has_plus ? plus.high : minus.high, range.width);
    uint64_t common = ~filled_below(range.low ^ range.high) & mask;
    range.zeros |= ~range.low & common;
    range.ones |= range.low & common;
    return range.zeros & range.ones ? (Range){0} : range;
}

// Narrows the bounds to those of the integers from `low` to `high`, where they do not wrap.
static void bound(Range *range, Wide low, Wide high) {
    unsigned bits = range->width * 8U;
    uint64_t mask = width_mask(range->width), sign = sign_bit(range->width);
    if (low >> bits == high >> bits) {
        range->low = MAX(range->low, (uint64_t)low & mask);
        range->high = MIN(range->high, (uint64_t)high & mask);
    }
    if ((low + sign) >> bits == (high + sign) >> bits) {
        range->signed_low = MAX(range->signed_low, signed_number((uint64_t)low, range->width));
        range->signed_high = MIN(range->signed_high, signed_number((uint64_t)high, range->width));
    }
}

Range wrapped_range(unsigned width, Wide low, Wide high) {
    Range range = full_range(width);
    bound(&range, low, high);
    return low > high ? (Range){0} : tighten_range(range);
}

Range unsigned_range(unsigned width, uint64_t low, uint64_t high) {
    return wrapped_range(width, low, high);
}

Range signed_range(unsigned width, int64_t low, int64_t high) {
    return wrapped_range(width, low, high);
}

Range range_union(Range a, Range b) {
    if (!a.width || !b.width)
        return a.width ? a : b;
    return (Range){MIN(a.low, b.low),
                   MAX(a.high, b.high),
                   MIN(a.signed_low, b.signed_low),
                   MAX(a.signed_high, b.signed_high),
                   a.zeros & b.zeros,
                   a.ones & b.ones,
                   a.width};
}

Range range_intersection(Range a, Range b) {
    return tighten_range((Range){MAX(a.low, b.low), MIN(a.high, b.high),
                                 MAX(a.signed_low, b.signed_low), MIN(a.signed_high, b.signed_high),
                                 a.zeros | b.zeros, a.ones | b.ones, b.width ? a.width : 0});
}

bool range_includes(Range outer, Range inner) {
    return !inner.width ||
           (outer.width && outer.low <= inner.low && inner.high <= outer.high &&
            outer.signed_low <= inner.signed_low && inner.signed_high <= outer.signed_high &&
            !(outer.zeros & ~inner.zeros) && !(outer.ones & ~inner.ones));
}

unsigned unsigned_width(Range range) {
    return bytes_to_hold(range.high);
}

unsigned signed_width(Range range) {
    uint64_t low = (uint64_t)(range.signed_low < 0 ? ~range.signed_low : range.signed_low);
    uint64_t high = (uint64_t)(range.signed_high < 0 ? ~range.signed_high : range.signed_high);
    return bytes_to_hold((low | high) << 1);
}

IrOp opposite_comparison(IrOp comparison) {
    return (IrOp)(IR_EQUAL + ((comparison - IR_EQUAL) ^ 1));
}

static Range without_number(Range range, Range number) {
    if (range_is_exact(range))
        return range.low == number.low ? (Range){0} : range;
    range.low += range.low == number.low;
    range.high -= range.high == number.low;
    range.signed_low += range.signed_low == number.signed_low;
    range.signed_high -= range.signed_high == number.signed_low;
    return tighten_range(range);
}

Range range_given(IrOp comparison, bool a_is_first, Range a, Range b) {
    if (!a.width || !b.width)
        return (Range){0};
    if (comparison == IR_EQUAL)
        return range_intersection(a, b);
    if (comparison == IR_NOT_EQUAL)
        return range_is_exact(b) ? without_number(a, b) : a;
    bool is_strict = unsigned_comparison(comparison) == IR_LESS;
    bool is_signed = is_signed_comparison(comparison);
    Wide low = is_signed ? (Wide)a.signed_low : (Wide)a.low;
    Wide high = is_signed ? (Wide)a.signed_high : (Wide)a.high;
    if (is_strict == a_is_first)
        high = MIN(high, (is_signed ? (Wide)b.signed_high : (Wide)b.high) - is_strict);
    else
        low = MAX(low, (is_signed ? (Wide)b.signed_low : (Wide)b.low) + is_strict);
    bound(&a, low, high);
    return low > high ? (Range){0} : tighten_range(a);
}

// A bit of the sum is known if both operands' are, and the carry into it is the same for the least
// sum and the greatest.
static void add_bits(Range *sum, Range a, uint64_t b_zeros, uint64_t b_ones, bool carry) {
    uint64_t most = ~a.zeros + ~b_zeros + carry, least = a.ones + b_ones + carry;
    uint64_t carries = ~(most ^ a.zeros ^ b_zeros) | (least ^ a.ones ^ b_ones);
    uint64_t known = (a.zeros | a.ones) & (b_zeros | b_ones) & carries;
    sum->zeros = ~most & known;
    sum->ones = least & known;
}

static void bound_by_corners(Range *range, Wide a, Wide b, Wide c, Wide d) {
    bound(range, MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d)));
}

static void multiply(Range *product, Range a, Range b) {
    if (!(a.high & b.high & sign_bit(MAX_WIDTH)))
        bound(product, (Wide)a.low * b.low, (Wide)a.high * b.high);
    bound_by_corners(product, (Wide)a.signed_low * b.signed_low, (Wide)a.signed_low * b.signed_high,
                     (Wide)a.signed_high * b.signed_low, (Wide)a.signed_high * b.signed_high);
    uint64_t lowest = (~a.zeros & (a.zeros + 1)) * (~b.zeros & (b.zeros + 1));
    product->zeros = (lowest - 1) & width_mask(product->width);
}

static void divide_signed(Range *result, IrOp op, Range a, Range b) {
    Wide low = a.signed_low, high = a.signed_high;
    if (op == IR_REMAINDER_SIGNED) {
        Wide most = MAX(-(Wide)b.signed_low, (Wide)b.signed_high) - 1;
        bound(result, MAX(MIN(low, 0), -most), MIN(MAX(high, 0), most));
    } else if (b.signed_low >= 0 || b.signed_high <= 0) {
        Wide first = b.signed_low ? b.signed_low : 1, last = b.signed_high ? b.signed_high : -1;
        bound_by_corners(result, low / first, low / last, high / first, high / last);
    } else {
        bound_by_corners(result, low, high, -low, -high);
    }
}

static Range shifted(IrOp op, Range a, unsigned count) {
    Range result = full_range(a.width);
    uint64_t mask = width_mask(a.width);
    if (op == IR_SHIFT_RIGHT_SIGNED) {
        count = MIN(count, a.width * 8U - 1);
        bound(&result, a.signed_low >> count, a.signed_high >> count);
        result.zeros = (uint64_t)(signed_number(a.zeros, a.width) >> count) & mask;
        result.ones = (uint64_t)(signed_number(a.ones, a.width) >> count) & mask;
    } else if (count >= a.width * 8U) {
        return exact_range(a.width, 0);
    } else if (op == IR_SHIFT_RIGHT) {
        bound(&result, a.low >> count, a.high >> count);
        result.zeros = ~((~a.zeros & mask) >> count) & mask;
        result.ones = a.ones >> count;
    } else {
        multiply(&result, a, exact_range(a.width, (uint64_t)1 << count));
        result.zeros = ~(~a.zeros << count) & mask;
        result.ones = a.ones << count & mask;
    }
    return tighten_range(result);
}

static Range shifted_by_range(IrOp op, Range a, Range counts) {
    unsigned bits = a.width * 8U;
    unsigned first = (unsigned)MIN(counts.low, bits), last = (unsigned)MIN(counts.high, bits);
    if (first == last)
        return shifted(op, a, first);
    // The bounds move one way as the count grows, and only the bits that come in stay known.
    Range ends = range_union(shifted(op, a, first), shifted(op, a, last));
    Range result = full_range(a.width);
    if (op == IR_SHIFT_RIGHT) {
        bound(&result, ends.low, ends.high);
    } else if (op == IR_SHIFT_RIGHT_SIGNED) {
        bound(&result, ends.signed_low, ends.signed_high);
    } else if (last < bits) {
        Range factors = unsigned_range(a.width, (uint64_t)1 << first, (uint64_t)1 << last);
        multiply(&result, a, factors);
    }
    return tighten_range(result);
}

static Range compared(IrOp op, Range a, Range b) {
    if (range_is_empty(range_given(op, true, a, b)))
        return exact_range(1, 0);
    if (range_is_empty(range_given(opposite_comparison(op), true, a, b)))
        return exact_range(1, 1);
    return (Range){0, 1, 0, 1, UINT8_MAX - 1, 0, 1};
}

static void change_width(Range *result, IrOp op, Range a) {
    uint64_t mask = width_mask(result->width);
    if (op != IR_EXTEND_SIGNED)
        bound(result, a.low, a.high);
    if (op != IR_EXTEND)
        bound(result, a.signed_low, a.signed_high);
    bool has_sign = op == IR_EXTEND_SIGNED;
    result->zeros =
        (has_sign ? (uint64_t)signed_number(a.zeros, a.width) : a.zeros | ~width_mask(a.width)) &
        mask;
    result->ones = (has_sign ? (uint64_t)signed_number(a.ones, a.width) : a.ones) & mask;
}

static void combine_bits(Range *result, IrOp op, Range a, Range b) {
    if (op == IR_AND) {
        result->zeros = a.zeros | b.zeros;
        result->ones = a.ones & b.ones;
        result->high = MIN(a.high, b.high);
    } else if (op == IR_OR) {
        result->zeros = a.zeros & b.zeros;
        result->ones = a.ones | b.ones;
        bound(result, MAX(a.low, b.low), MIN((Wide)a.high + b.high, (Wide)result->high));
    } else {
        result->zeros = (a.zeros & b.zeros) | (a.ones & b.ones);
        result->ones = (a.zeros & b.ones) | (a.ones & b.zeros);
    }
    // High bits that are all alike in both operands are so in the result.
    int64_t most = MAX(MAX(a.signed_high, ~a.signed_low), MAX(b.signed_high, ~b.signed_low));
    bound(result, -(Wide)filled_below((uint64_t)most) - 1, filled_below((uint64_t)most));
}

Range range_of_operation(IrOp op, unsigned width, Range a, Range b) {
    bool is_binary = IR_OPS[op].operand_count > 1;
    if (!a.width || (is_binary && !b.width))
        return (Range){0};
    uint64_t number;
    if (range_is_exact(a) && (!is_binary || range_is_exact(b)) && op < IR_FIRST_UNSTORED)
        return ir_fold(op, width, a.width, (uint64_t[]){a.low, b.low}, &number)
                   ? exact_range(width, number)
                   : full_range(width);
    if (IR_OPS[op].classes & IR_IS_COMPARISON)
        return compared(op, a, b);
    Range result = full_range(width);
    if (op >= IR_DIVIDE && op <= IR_REMAINDER_SIGNED && !b.high)
        return result;
    switch (op) {
    case IR_COPY: return a;
    case IR_ADD:
        bound(&result, (Wide)a.low + b.low, (Wide)a.high + b.high);
        bound(&result, (Wide)a.signed_low + b.signed_low, (Wide)a.signed_high + b.signed_high);
        add_bits(&result, a, b.zeros, b.ones, false);
        break;
    case IR_SUBTRACT:
        bound(&result, (Wide)a.low - b.high, (Wide)a.high - b.low);
        bound(&result, (Wide)a.signed_low - b.signed_high, (Wide)a.signed_high - b.signed_low);
        add_bits(&result, a, b.ones, b.zeros, true);
        break;
    case IR_MULTIPLY: multiply(&result, a, b); break;
    case IR_DIVIDE: bound(&result, a.low / b.high, a.high / MAX(b.low, 1)); break;
    case IR_REMAINDER: bound(&result, 0, MIN(a.high, b.high - 1)); break;
    case IR_DIVIDE_SIGNED:
    case IR_REMAINDER_SIGNED: divide_signed(&result, op, a, b); break;
    case IR_AND:
    case IR_OR:
    case IR_XOR: combine_bits(&result, op, a, b); break;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_SIGNED: return shifted_by_range(op, a, b);
    case IR_TRUNCATE:
    case IR_EXTEND:
    case IR_EXTEND_SIGNED: change_width(&result, op, a); break;
    case IR_FLOAT_EQUAL:
    case IR_FLOAT_LESS:
    case IR_FLOAT_LESS_EQUAL: bound(&result, 0, 1); break;
    default: return result;
    }
    return tighten_range(result);
}
