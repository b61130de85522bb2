// What a txs does to the depth of the stack; see txs.c.
#ifndef LD65X_ANALYSIS_FLOW_TXS_H
#define LD65X_ANALYSIS_FLOW_TXS_H

#include "ld65x/analysis/flow/graph.h"

typedef enum {
    TXS_NONE,
    TXS_STARTS,  // a new stack
    TXS_UNWINDS, // to where it was; see Graph.comebacks
    TXS_MOVES,   // S by a known number of bytes
    TXS_DROPS,   // the frame of an interrupt, for the handler that let that in
    TXS_UNKNOWN,
} TxsKind;

typedef struct {
    TxsKind kind;
    int32_t pushes; // for TXS_MOVES
} Txs;

// Of the txs that ends the node, unless the linker made it.
Txs judge_txs(Graph *graph, NodeId node);

// True if the node is in a handler, and ends in `tsx / cli`.
bool hands_on_s(const Graph *graph, NodeId node);

#endif
