// The optimiser of loops.
#ifndef LD65X_COMPILE_LOOPS_LOOPS_H
#define LD65X_COMPILE_LOOPS_LOOPS_H

#include "ld65x/compile/core/compilation.h"

// It needs find_calls' facts, and leaves them true.
void optimise_loops(Compilation *compilation, FunctionId id);

// An address that is also needed after its loop is computed there, and not in each round. This
// comes after the last value numbering, which would undo it.
void separate_addresses(Compilation *compilation, FunctionId id);

#endif
