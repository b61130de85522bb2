// A switch as tests, a table of jumps, or a table of the constants that it picks.
#ifndef LD65X_COMPILE_EXPAND_SWITCHES_H
#define LD65X_COMPILE_EXPAND_SWITCHES_H

#include "ld65x/compile/expand/emitter.h"
#include "ld65x/compile/ssa/range.h"

// The switch ends the emitter's block, and `range` is that of its operand.
void expand_switch(Arena *scratch, Emitter *emitter, Range range);

#endif
