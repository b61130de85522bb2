// The instructions of each block that touch memory, for passes that search along them from a load
// or a store. Each search has a budget, so that time stays linear.
#ifndef LD65X_COMPILE_SSA_ACCESSES_H
#define LD65X_COMPILE_SSA_ACCESSES_H

#include "ld65x/compile/ssa/alias.h"

typedef struct {
    ValueId id;
    uint8_t op;     // IrOp, as it was at first; IR_DELETED once it is gone
    bool is_plain;  // a load, a store or a fill that is not volatile, and so touches only `place`
    bool has_place; // that has been worked out
    Footprint place;
} MemoryAccess;

typedef struct {
    const IrFunction *function;
    const Aliases *aliases;
    VECTOR(MemoryAccess) all;
    uint32_t *first; // by BlockId, and one more: where the block's begin in `all`
    uint32_t *seen;  // by BlockId: the search that last came to it
    uint32_t search;
    unsigned budget;
} MemoryAccesses;

MemoryAccesses find_memory_accesses(Arena *arena, const Compilation *compilation,
                                    const IrFunction *function);
const Footprint *footprint_of(const MemoryAccesses *accesses, MemoryAccess *access);

void begin_search(MemoryAccesses *accesses);
// False once the budget is spent.
bool take_search_step(MemoryAccesses *accesses);
// True only the first time in each search.
bool visit_block(MemoryAccesses *accesses, BlockId block);

// True if the block computes part of the address, so that it is another place before the block.
bool defines_place(const IrFunction *function, BlockId block, const Footprint *place);

// True if they are at a known distance, and `inner` lies wholly in `outer`.
bool covers_place(const Footprint *outer, const Footprint *inner);

#endif
