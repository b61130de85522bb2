// A site is an operation that has to be expanded, and a way is one form of code for it.
#ifndef LD65X_COMPILE_EXPAND_WAYS_H
#define LD65X_COMPILE_EXPAND_WAYS_H

#include "ld65x/compile/expand/emitter.h"
#include "ld65x/compile/ssa/range.h"

enum {
    MOST_ROWS = 3
};

typedef struct {
    IrOp op; // a remainder counts as its division
    unsigned width;
    IrFlags flags;
    Number operands[3];
    Range ranges[3];
    // The values to replace. A division may have either, or both.
    ValueId result, remainder;
    // If the result is only ever added to constant addresses: those sums, the address first.
    ValueId rows[MOST_ROWS];
    unsigned variant; // tells apart the forms that one way has
} Site;

// False, before it has built anything, if it does not suit the site. A way that does for a dry
// emitter does for a real one.
typedef bool Way(Emitter *emitter, const Site *site);

static inline bool is_signed_operation(IrOp op) {
    return op == IR_DIVIDE_SIGNED || op == IR_FLOAT_FROM_SIGNED || op == IR_SHIFT_RIGHT_SIGNED;
}

// multiply.c
Way multiply_by_shifts, multiply_by_bits;
// `a`, which is at most `most`, times a constant.
Number emit_product(Emitter *emitter, Number a, uint64_t most, uint64_t factor, unsigned width);

// factor / 2^shift, which is below 1.
typedef struct {
    uint64_t factor;
    unsigned shift;
} Fraction;

// Rounded down. `x` is at most `most`, and so many of its low bytes are 0.
Number emit_scaled(Emitter *emitter, Number x, uint64_t most, Fraction by, unsigned zero_bytes);

// scales.c: `x` is a byte of at most `most`. Of width 0, with nothing built, if it finds no way.
Number emit_byte_quotient(Emitter *emitter, Number x, unsigned most, unsigned divisor);

// divide.c
Way divide_by_constant;

// lookups.c
Way look_up_result, look_up_rows;

// shifts.c
Way shift_in_line, shift_in_loop;

// floats.c
Way compare_float_bits;
// Turns the site into a cheaper one with the same result.
void simplify_float(Emitter *emitter, Site *site);

// memory.c
enum {
    SWEEP_VARIANTS = 6
};
Way copy_in_line, copy_in_sweep, copy_in_loop;

#endif
