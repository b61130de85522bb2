// Turns a function's IR into 6502 instructions.
//
// The CPU has three registers, and no two can do the same things. Which instruction is best depends
// on what they hold, and what they should hold depends on the instructions, so both are chosen
// together, by a search. Each byte that must leave the registers has a *home* in memory. A register
// is *dirty* while its value is not yet in its home, and is stored only if it is needed for
// something else first.
//
//   prepare.c, schedule.c   put each block's operations into a good order
//   rereads.c               reads an array again where that beats keeping its byte
//   lives.c, homes.c        choose the homes, so that few bytes need copying
//   steps.c                 knows the ways to do each operation
//   blocks.c, search.c      find the cheapest way through one block, and through all
//   known.c, dead.c         remove the instructions that turn out needless
//   fusions.c               uses the instructions that only some CPUs have
//   tails.c, layout.c       share the ends of blocks, and order them
#ifndef LD65X_COMPILE_SELECT_SELECT_H
#define LD65X_COMPILE_SELECT_SELECT_H

#include "ld65x/compile/core/compilation.h"

// Reads the function's IR and convention. Fills in its code, and the registers that it changes.
void select_code(Compilation *compilation, FunctionId id);

#endif
