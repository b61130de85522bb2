// Turns machine code into items, and storage into temporaries. What comes out is what a programmer
// could have written, so the rest of the link treats it as it does assembly.
#ifndef LD65X_COMPILE_EMIT_EMIT_H
#define LD65X_COMPILE_EMIT_EMIT_H

#include "ld65x/compile/core/compilation.h"

void emit_functions(Compilation *compilation);

#endif
