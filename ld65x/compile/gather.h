#ifndef LD65X_COMPILE_GATHER_H
#define LD65X_COMPILE_GATHER_H

#include "ld65x/compile/core/compilation.h"

// Lists the functions and the globals, and finds how the rest of the program bears on each.
void gather(Compilation *compilation);

#endif
