// printf and scanf bring in only the conversions that the program's formats need.
#ifndef LD65X_COMPILE_FORMATS_FORMATS_H
#define LD65X_COMPILE_FORMATS_FORMATS_H

#include "ld65x/compile/core/compilation.h"

// It runs before any function is optimised, as that would use the constants as they stand.
void trim_formatting(Compilation *compilation);

#endif
