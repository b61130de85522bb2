// How much may still be pushed from a node on, until its routine returns? That is its height: the
// longest path from it through the graph, where a push counts 1, a pull -1 and a call 2. So it does
// not matter which routine pulls what another has pushed:
//
//     lost:   pla
//             pla
//             jmp menu        ; which called this: a cycle of length 0
//
// A cycle of more than 0 makes the height ENDLESS. A path ends where S is set to a constant, as
// what follows begins with an empty stack.
#ifndef LD65X_ANALYSIS_FLOW_HEIGHTS_H
#define LD65X_ANALYSIS_FLOW_HEIGHTS_H

#include "ld65x/analysis/flow/txs.h"

// One step of a longest path.
typedef struct {
    int32_t height;
    NodeId next; // its callee or a successor; NO_NODE if its own items push the most
} Height;

// A way on from a node that is no edge of the graph.
typedef struct {
    NodeId from, to;
    int32_t pushes;
    NodeId call; // that it stands for, if any
} Shortcut;

typedef VECTOR(Shortcut) Shortcuts;

struct Heights {
    Height *of_node;
    uint8_t *txs_kinds;   // by node; see txs.h
    Indexes fresh_starts; // nodes that are reached with an empty stack, whatever was on it before
    Shortcuts shortcuts;
    bool drops_frames;    // some node has TXS_DROPS
    bool has_opaque_code; // whose calls cannot be seen
    Location opaque_at;   // the first of that from an object of cc65's
    NodeId other_code;    // the first of that which is for another CPU, if any
};

const Heights *find_heights(Graph *graph);

static inline int32_t height_of(const Heights *heights, NodeId node) {
    return heights->of_node[node].height;
}

// True if what follows the node does not run on top of what came before it.
static inline bool leaves_stack(const Heights *heights, NodeId node) {
    return heights->txs_kinds[node] == TXS_STARTS || heights->txs_kinds[node] == TXS_UNWINDS;
}

// The most that is pushed while the routine runs, on its caller's stack or on a fresh one.
int32_t routine_height(const Graph *graph, const Heights *heights, RoutineId routine);

// Why the node's height is ENDLESS.
StackObstacle explain_height(const Graph *graph, const Heights *heights, NodeId node);

static inline int32_t add_depths(int32_t depth, int32_t more) {
    return depth >= ENDLESS || more >= ENDLESS || depth + more > ENDLESS ? ENDLESS : depth + more;
}

static inline int32_t deeper(int32_t depth, int32_t other) {
    return depth > other ? depth : other;
}

#endif
