// What runs round the entry of a program with C: code that gives static storage its first values,
// and code that hands main its arguments and takes its result. Each is there only if it is needed.
#ifndef LD65X_COMPILE_START_H
#define LD65X_COMPILE_START_H

#include "ld65x/compile/core/compilation.h"

// Once the functions are known, and before it is known which are visible.
void wrap_main(Compilation *compilation);

// Once they are emitted.
void write_start(Compilation *compilation);

#endif
