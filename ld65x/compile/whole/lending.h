// The functions that a module which is linked apart may call through a pointer.
#ifndef LD65X_COMPILE_WHOLE_LENDING_H
#define LD65X_COMPILE_WHOLE_LENDING_H

#include "ld65x/compile/ssa/alias.h"

// True if the link writes, loads or calls such a module.
bool meets_modules(const Link *link);

// FunctionIds, rising. `aliases` is by FunctionId.
Indexes list_lent_functions(Arena *arena, const Compilation *compilation, Aliases *const *aliases);

#endif
