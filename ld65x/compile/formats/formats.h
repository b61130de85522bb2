// printf and scanf bring in only the conversions that the program's formats need. Calls of printf
// and strlen with plain constant text become simpler.
#ifndef LD65X_COMPILE_FORMATS_FORMATS_H
#define LD65X_COMPILE_FORMATS_FORMATS_H

#include "ld65x/compile/core/compilation.h"

// It runs before any function is optimised, as that would use the constants as they stand.
void trim_formatting(Compilation *compilation);

#endif
