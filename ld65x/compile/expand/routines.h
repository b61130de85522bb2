// What the compiler knows of the routines in runtime/c/arithmetic/.
#ifndef LD65X_COMPILE_EXPAND_ROUTINES_H
#define LD65X_COMPILE_EXPAND_ROUTINES_H

#include "common/ir/ir.h"

typedef struct {
    const char *name;
    uint8_t op; // IrOp: IR_DIVIDE for all divisions, IR_FLOAT_FROM_SIGNED for both conversions, and
                // IR_FLOAT_LESS for all comparisons
    int8_t left, right; // the operands' widths, negated where they are signed
    // For each byte that the call returns, a hex digit that says which byte of the answer it is.
    // The answer of a division is its quotient and then its remainder.
    const char *order;
    uint16_t bytes;       // without those of the routines that it calls
    uint16_t least, most; // cycles, for small operands and for large ones
    const char *calls[2];
} Routine;

enum {
    ROUTINE_COUNT = 56
};

extern const Routine ROUTINES[ROUTINE_COUNT];

// True of those that have no table.
bool can_be_copied(const Routine *routine);

#endif
