// An asm statement is a proc of the object, whose items take the place of each call.
#ifndef LD65X_COMPILE_EMIT_SPLICE_H
#define LD65X_COMPILE_EMIT_SPLICE_H

#include "ld65x/compile/emit/writer.h"

typedef struct Splicer Splicer;

Splicer *new_splicer(Compilation *compilation);

// False if the proc is no such statement, or must stay whole, and so is to be called.
bool splice(Splicer *splicer, const Writer *writer, ProcId proc);

#endif
