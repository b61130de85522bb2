// What a term of a typed formula can be; see chain65-types(7). Its arithmetic is exact, so each
// term has bounds, from which its width follows.
#ifndef LD65X_GENERATE_STATEMENTS_QUANTITIES_H
#define LD65X_GENERATE_STATEMENTS_QUANTITIES_H

#include "common/object.h"
#include "common/wide.h"

typedef Wide __attribute__((aligned(8))) StoredWide; // an arena aligns no further

typedef struct {
    StoredWide least, most; // in units of 2 to the power of -scale
    unsigned scale;
    unsigned fraction; // the bits after the point that its type has; those past `scale` are 0
    bool is_too_wide;  // it, or what it is computed from, needs more than 64 bits
} Quantity;

Quantity quantity_of_type(NumberType type);
Quantity quantity_of_constant(Wide units, unsigned fraction);

// `right` is ignored by a unary operator. A quotient of fixed-point numbers has at least
// `target_fraction` bits after the point.
Quantity quantity_of_operation(Operator op, Quantity left, Quantity right,
                               unsigned target_fraction);

// Rounded down, if the scale is less than its own.
Quantity at_scale(Quantity quantity, unsigned scale);
// What may be either, at the greater scale.
Quantity either_quantity(Quantity one, Quantity other);
// The operands and the result of a division or a remainder, which share a width and a sign.
Quantity division_quantity(Operator op, Quantity left, Quantity right, Quantity result);

// The fewest bytes that hold it, with a sign if it may be negative.
unsigned quantity_width(Quantity quantity);

#endif
