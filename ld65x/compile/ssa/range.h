// What is known of a number: its bounds as unsigned, its bounds as signed, and some of its bits.
#ifndef LD65X_COMPILE_SSA_RANGE_H
#define LD65X_COMPILE_SSA_RANGE_H

#include "common/ir/ir.h"
#include "common/wide.h"

// The number meets all three. A zeroed Range is empty, as for a value that is never computed.
typedef struct Range {
    uint64_t low, high;
    int64_t signed_low, signed_high;
    uint64_t zeros, ones; // the bits known to be so; none above the width
    uint8_t width;        // 0 if it is empty
} Range;

Range full_range(unsigned width);
Range exact_range(unsigned width, uint64_t number);
Range unsigned_range(unsigned width, uint64_t low, uint64_t high);
Range signed_range(unsigned width, int64_t low, int64_t high);
// Lets each of the three kinds of knowledge sharpen the others.
Range tighten_range(Range range);

Range range_union(Range a, Range b);
Range range_intersection(Range a, Range b);
bool range_includes(Range outer, Range inner);

static inline bool range_is_empty(Range range) {
    return !range.width;
}

static inline bool range_is_exact(Range range) {
    return range.width && range.low == range.high;
}

// The fewest bytes, at least 1, of which it is the extension with zeros, or with the sign.
unsigned unsigned_width(Range range);
unsigned signed_width(Range range);

// The integers from `low` to `high`, each cut to the width.
Range wrapped_range(unsigned width, Wide low, Wide high);

// What a pure operation may give. One with a single operand ignores `b`. A divisor is
// taken not to be 0.
Range range_of_operation(IrOp op, unsigned width, Range a, Range b);

// What is left of `a` once a comparison of it with `b` has come out true.
Range range_given(IrOp comparison, bool a_is_first, Range a, Range b);

// The comparison of integers that is true when this one is false.
IrOp opposite_comparison(IrOp comparison);

static inline bool is_equality(IrOp op) {
    return op == IR_EQUAL || op == IR_NOT_EQUAL;
}

static inline bool is_signed_comparison(IrOp op) {
    return op == IR_LESS_SIGNED || op == IR_NOT_LESS_SIGNED;
}

static inline IrOp unsigned_comparison(IrOp op) {
    return op == IR_LESS_SIGNED ? IR_LESS : op == IR_NOT_LESS_SIGNED ? IR_NOT_LESS : op;
}

#endif
