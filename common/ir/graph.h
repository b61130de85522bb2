// Facts about the blocks of a function: their order, dominators and loops. They hold until an edge
// is added or removed.
#ifndef COMMON_IR_GRAPH_H
#define COMMON_IR_GRAPH_H

#include "common/ir/ir.h"

typedef uint32_t LoopId;
enum {
    NO_LOOP = 0
};

// A natural loop: a header, and the blocks that it dominates and that lead back to it. A cycle with
// two ways in is no loop.
typedef struct {
    BlockId header;
    LoopId parent;
    uint32_t depth;      // 1 for an outermost one
    uint32_t first, end; // its blocks, with those of inner loops, are these of IrGraph.order
} IrLoop;

typedef struct {
    // The blocks that can be reached. Each comes before its successors, but for edges that close a
    // cycle, and those of a loop stand together.
    Indexes order;
    // The rest are by BlockId.
    uint32_t *position;   // in `order`; UINT32_MAX for a block that is not
    BlockId *dominator;   // the immediate one; NO_BLOCK for the entry
    Indexes *dominated;   // the reverse of that, in `order`
    uint32_t *entered;    // when a walk of the dominator tree comes to it
    uint32_t *left;       // and when it leaves it
    LoopId *loop;         // the innermost one that it is in
    VECTOR(IrLoop) loops; // element 0 is a blank; an outer loop comes before its inner ones
} IrGraph;

IrGraph ir_graph(Arena *arena, const IrFunction *function);

// The blocks that can be reached, with a first successor as early as it can be.
Indexes ir_reverse_postorder(Arena *arena, const IrFunction *function);

static inline bool ir_is_reached(const IrGraph *graph, BlockId block) {
    return graph->position[block] != UINT32_MAX;
}

// A block dominates itself.
static inline bool ir_dominates(const IrGraph *graph, BlockId above, BlockId below) {
    return graph->entered[above] <= graph->entered[below] &&
           graph->left[below] <= graph->left[above];
}

static inline bool ir_loop_holds(const IrGraph *graph, LoopId loop, BlockId block) {
    return block && graph->position[block] >= graph->loops.at[loop].first &&
           graph->position[block] < graph->loops.at[loop].end;
}

// The share of the runs of `from` that go on to this successor, guessed from a profile, from
// loops, from IR_LIKELY, and from the test. Those of a switch may add up to less than 1.
float ir_edge_share(const IrFunction *function, const IrGraph *graph, BlockId from,
                    uint32_t successor);

// Sets each block's frequency from those shares, with 1 for the entry.
void ir_estimate_frequencies(IrFunction *function, const IrGraph *graph);

// How many operands name each value; by ValueId.
uint32_t *ir_count_uses(Arena *arena, const IrFunction *function);

// Whether some phi names each value; by ValueId.
bool *ir_find_phi_operands(Arena *arena, const IrFunction *function);

#endif
