// The optimiser of loops.
#ifndef LD65X_COMPILE_LOOPS_LOOPS_H
#define LD65X_COMPILE_LOOPS_LOOPS_H

#include "ld65x/compile/core/compilation.h"

// It needs find_calls' facts, and leaves them true.
void optimise_loops(Compilation *compilation, FunctionId id);

#endif
