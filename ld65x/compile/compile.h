// The back end of the C compiler. It replaces the stand-in of each function by its code.
#ifndef LD65X_COMPILE_COMPILE_H
#define LD65X_COMPILE_COMPILE_H

#include "ld65x/program/link.h"

#include <stdio.h>

void compile_program(Link *link);

// The back end has passes of its own, which --dump-after and --time-passes know too.
bool is_compiler_pass(const char *name);
void list_compiler_passes(FILE *out);

#endif
