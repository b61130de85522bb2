// Something that is said in a block holds in the blocks that it dominates, until something else is
// said further down. This finds what holds in a block, in logarithmic time.
#ifndef LD65X_COMPILE_SSA_SCOPES_H
#define LD65X_COMPILE_SSA_SCOPES_H

#include "common/ir/graph.h"

typedef struct Scope {
    BlockId block;
    uint32_t said; // the caller's
    uint32_t entered, left, depth;
    const struct Scope *outer; // the nearest that dominates it, or NULL
    const struct Scope *far;   // one further out, to skip by
} Scope;

typedef VECTOR(Scope) Scopes;

// Comes after the last is added, and fills in the rest of their fields. No two have one block.
void nest_scopes(Scopes *scopes, const IrGraph *graph);

// The nearest that dominates the block, or NULL.
const Scope *scope_around(const Scopes *scopes, const IrGraph *graph, BlockId block);

#endif
