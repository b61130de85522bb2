// Sums, shifts and comparisons of several bytes, as chains of operations on one.
#ifndef LD65X_COMPILE_BYTES_ARITHMETIC_H
#define LD65X_COMPILE_BYTES_ARITHMETIC_H

#include "ld65x/compile/bytes/fold.h"

typedef struct {
    ValueId at[MAX_WIDTH + 1]; // low byte first; a shift needs one to spare
    unsigned count;
} Multibyte;

Multibyte wide_add(ByteBuilder *builder, Multibyte a, Multibyte b);
Multibyte wide_add_in_chain(ByteBuilder *builder, Multibyte a, Multibyte b, ValueId carry);
Multibyte wide_subtract(ByteBuilder *builder, Multibyte a, Multibyte b);
Multibyte wide_subtract_in_chain(ByteBuilder *builder, Multibyte a, Multibyte b);
Multibyte wide_shift(ByteBuilder *builder, IrOp op, Multibyte a, unsigned distance);

// The low byte of a shift to the right; or NO_VALUE if that is no cheaper than all of it.
ValueId low_byte_of_shift(ByteBuilder *builder, Multibyte a, unsigned distance);
// These give the carry that comes out.
ValueId subtract_all(ByteBuilder *builder, Multibyte *a, Multibyte b);
ValueId rotate_all(ByteBuilder *builder, IrOp op, Multibyte *a, ValueId carry);

// True if it is 0 or 1, and likely to be still in the carry flag.
bool is_fresh_carry(const ByteBuilder *builder, const Multibyte *a);

// The outcome of a comparison, in the form that is cheapest to get.
typedef struct {
    ValueId byte;
    bool is_sign;     // its top bit is the answer; or else it is 0 or 1
    bool is_inverted; // the comparison is true if that is 0
} Truth;

// The top byte of a number whose other bytes are 0; or else -1.
int lone_top_byte(const ByteBuilder *builder, const Multibyte *wide);

// For the four comparisons of order. A number is cheaper on the right, and this gives the
// comparison that holds once it is there.
IrOp put_number_right(ByteBuilder *builder, IrOp op, Multibyte *a, Multibyte *b);
Truth wide_order(ByteBuilder *builder, IrOp op, Multibyte a, Multibyte b);

// Pairs of bytes, of which one differs if `a` and `b` do. It may leave none.
void reduce_differences(ByteBuilder *builder, Multibyte *a, Multibyte *b);

// Any comparison, as 0 or 1.
ValueId wide_compare(ByteBuilder *builder, IrOp op, Multibyte a, Multibyte b);

#endif
