#ifndef LD65X_COMPILE_ZEROPAGE_H
#define LD65X_COMPILE_ZEROPAGE_H

#include "ld65x/compile/core/compilation.h"

// Before selection.
void move_globals_to_zeropage(Compilation *compilation);

// After it.
void share_out_zeropage(Compilation *compilation);

#endif
