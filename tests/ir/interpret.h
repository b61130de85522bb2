// Runs IR, to say what a program means before and after a pass.
#ifndef TESTS_IR_INTERPRET_H
#define TESTS_IR_INTERPRET_H

#include "ld65x/compile/core/compilation.h"

// Runs main, and returns a line for each thing that the world outside could see: a call of
// assembly, which gives 0; an access below $200, or from $C000 to $DFFF; and the end.
// With `has_static_frames` a function has one set of values and slots, as on the 6502.
const char *interpret(Arena *arena, const Compilation *compilation, bool has_static_frames);

#endif
