// The range of each value of a function. C widens everything to int, and these tell which high
// bytes, signs and tests are needless. They take in the conditions of branches, the number of times
// that a loop can run, and what constant tables hold.
#ifndef LD65X_COMPILE_SSA_RANGES_H
#define LD65X_COMPILE_SSA_RANGES_H

#include "common/ir/graph.h"
#include "ld65x/compile/core/compilation.h"
#include "ld65x/compile/ssa/range.h"

typedef struct Ranges Ranges;

// The function is tidy. The answers stay right while the edges stay and every value keeps its
// meaning, even if it is replaced. Of a newer value, nothing is known unless it is a constant.
Ranges *find_ranges(Arena *arena, const Compilation *compilation, const IrFunction *function,
                    const IrGraph *graph);

// These never give an empty range: in code that cannot run, it is the full one.
Range range_of(const Ranges *ranges, ValueId value);
// With what the branches on the way to the block have shown.
Range range_in(const Ranges *ranges, ValueId value, BlockId block);
Range range_on_edge(const Ranges *ranges, ValueId value, BlockId from, BlockId to);

// What a pure operation on these would give there. `b` may be NO_VALUE.
Range result_on_edge(const Ranges *ranges, IrOp op, unsigned width, ValueId a, ValueId b,
                     BlockId from, BlockId to);

// What these bytes of a global hold when the program starts.
Range entry_range(const Compilation *compilation, GlobalId global, uint32_t offset, unsigned width);

// False if the edge is never taken.
bool edge_may_run(const Ranges *ranges, BlockId from, uint32_t successor);

// At most how often the loop goes back to its header each time it is entered, or UINT64_MAX.
uint64_t most_repeats(const Ranges *ranges, LoopId loop);

#endif
