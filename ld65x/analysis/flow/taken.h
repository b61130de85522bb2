// Code that does not go on to what is written after it; see taken.c.
#ifndef LD65X_ANALYSIS_FLOW_TAKEN_H
#define LD65X_ANALYSIS_FLOW_TAKEN_H

#include "common/semantics.h"
#include "ld65x/analysis/flow/graph.h"

// Removes the edge to the next block from each branch that is always taken, and from each call that
// never returns, and fills Graph.turns. The code has just been connected.
void drop_false_falls(Graph *graph);

enum {
    MOST_CALLEE_NODES = 48,
    TURNS_IN_MEMORY = 1 << 15, // a mark in Graph.turns
};

// How often the node runs each time that it is entered, if it is a loop that pushes or pulls and
// counts from a constant. Otherwise 0. With STACK_SIZE turns it wipes the page, and S ends where
// it began.
static inline uint32_t turns_of(const Graph *graph, NodeId node) {
    uint32_t turns = graph->turns && !node_is_virtual(graph, node) ? graph->turns[node] : 0;
    return turns & TURNS_IN_MEMORY ? 0 : turns;
}

// Also of a loop that keeps its count in memory. Only the stack's height rests on that.
static inline uint32_t assumed_turns_of(const Graph *graph, NodeId node) {
    return graph->turns && !node_is_virtual(graph, node) ? graph->turns[node] % TURNS_IN_MEMORY : 0;
}

// The nodes of a small routine.
typedef struct {
    NodeId nodes[MOST_CALLEE_NODES];
    int32_t depths[MOST_CALLEE_NODES]; // of the stack
    uint32_t count;
} Body;

// False if there is no room, or the node is there with another depth.
bool add_to_body(Body *body, NodeId node, int32_t depth);

// False if the node may do anything to the stack but push, and pull its routine's own bytes.
bool follow_pushes(const Graph *graph, NodeId node, int32_t *depth);

// True of a small routine if each of its paths pulls just what it has pushed.
bool returns_level(const Graph *graph, NodeId entry);

// The branch that ends the node, unless the program rewrites it; or NULL.
const Instruction *final_branch(const Graph *graph, NodeId node);

// The instruction that the node's one byte of data makes of the code after it, as in `.byte $2c`.
Skip skip_at(const Graph *graph, NodeId node);

// What the CPU would make of a node of data, and of the data after it.
typedef struct {
    enum {
        DATA_STOPS, // at a brk, a jam, or a byte that is no constant
        DATA_RETURNS,
        DATA_JUMPS,
        DATA_MEETS_CODE,
        DATA_SKIPS_CODE, // its last instruction takes some of that for an operand
        DATA_ENDS_UNIT,
    } end;
    const Instruction *first; // or NULL
    uint32_t count;           // of instructions
    uint32_t size;            // up to the code
    bool may_leave;           // before its end, by a branch or a call
} DataRun;

DataRun run_data(const Graph *graph, NodeId node);

// What is known after an item of the node, by constants alone.
KnownRegisters known_after(const Graph *graph, NodeId node, const Item *item,
                           KnownRegisters registers);
KnownRegisters known_after_block(const Graph *graph, NodeId node, KnownRegisters registers);
KnownRegisters known_in_common(KnownRegisters one, KnownRegisters other);

#endif
