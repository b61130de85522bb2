#ifndef LD65X_COMPILE_DECLARATIONS_H
#define LD65X_COMPILE_DECLARATIONS_H

#include "ld65x/compile/core/compilation.h"

// Reports files of C that give one name types which disagree.
void check_declarations(Compilation *compilation);

#endif
