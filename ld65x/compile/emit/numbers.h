// A handler in C returns in the way that its vector asks for. The analysis sees a store to a vector
// by its name, but not one through a pointer. So it is told which numbers a pointer may hold.
#ifndef LD65X_COMPILE_EMIT_NUMBERS_H
#define LD65X_COMPILE_EMIT_NUMBERS_H

#include "ld65x/compile/core/compilation.h"

// Fills Link.passed_numbers.
void note_passed_numbers(const Compilation *compilation);

#endif
