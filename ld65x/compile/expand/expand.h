// Takes out of the IR every operation that the 6502 lacks: multiplying, dividing, shifts by a
// variable, floats, switches, moves and fills. Each becomes simpler operations, a table, or a call
// of a routine of runtime/c/arithmetic/.
#ifndef LD65X_COMPILE_EXPAND_EXPAND_H
#define LD65X_COMPILE_EXPAND_EXPAND_H

#include "ld65x/compile/core/compilation.h"

// It takes the whole program, since a routine's bytes are paid once for all its callers.
void expand_operations(Compilation *compilation);

#endif
