// The calls, pushes and interrupts that make up the program's stack depth, in words.
#ifndef MAP65_STACK_H
#define MAP65_STACK_H

#include "map65/pieces.h"

typedef struct {
    PieceId piece; // or NO_PIECE
    const char *name, *verb;
    Location where;
} StackWords;

StackWords spell_stack_step(const LinkedFile *file, const Pieces *pieces, const StackStep *step);

#endif
