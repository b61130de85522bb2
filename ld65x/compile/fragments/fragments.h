// Compiles a *fragment*: a little IR that stands in the midst of assembly, such as a `.let`. Its
// parameters are A, X and Y. Each IR_RETURN gives the registers that the code after it needs, and
// its `index` is 0 to run on, or 1 to jump. Its slots stand for memory that the caller knows.
#ifndef LD65X_COMPILE_FRAGMENTS_FRAGMENTS_H
#define LD65X_COMPILE_FRAGMENTS_FRAGMENTS_H

#include "ld65x/compile/core/machine.h"
#include "ld65x/program/link.h"

typedef struct Fragments Fragments;

// In its code, the blocks past the last are the two ways out.
typedef struct {
    MachineCode code;
    float cost;
    uint32_t cells; // how many bytes it needs for intermediate values
} CompiledFragment;

Fragments *start_fragments(Arena *arena, Link *link);

// It may change the IR. Fragments of the same shape are compiled only once.
const CompiledFragment *compile_fragment(Fragments *fragments, IrFunction *ir, RegisterSet results,
                                         const Surroundings *surroundings);

const Storage *storage_of_fragment(const Fragments *fragments, StorageId id);

#endif
