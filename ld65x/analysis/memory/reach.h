// Which bytes an item may read or write. `lda table+2` reads one, `lda (pointer),y` reads the two
// of the pointer, and `sta table,x` may write as many as X has values. Whoever needs to know asks
// here, so that all agree.
#ifndef LD65X_ANALYSIS_MEMORY_REACH_H
#define LD65X_ANALYSIS_MEMORY_REACH_H

#include "ld65x/analysis/flow/graph.h"

typedef enum {
    REACH_NONE,    // it touches no memory that it names
    REACH_EXACT,   // all of these bytes, each time
    REACH_BOUNDED, // some of these bytes, by an index whose values are known
    REACH_OPEN,    // these bytes if its index is 0, but nothing is known of that
    REACH_UNKNOWN, // its operand is patched, or is not a label plus a number
} ReachKind;

// Where a pointer leads is no part of it; see pointers.h.
typedef struct {
    ReachKind kind;
    Access access;
    bool is_indexed;
    uint32_t width;     // the bytes of one access
    SymbolId label;     // NO_SYMBOL for a number
    UnitId unit;        // of the label
    int64_t first, end; // offsets in the unit, which may lead out of it; or addresses
} Reach;

// True if the code and the unit are both C's, so that no index leaves the unit.
static inline bool is_within_c(const Graph *graph, NodeId node, UnitId unit) {
    return is_from_c(graph->link, unit) && is_from_c(graph->link, node_block(graph, node)->unit);
}

// Takes statements and their arguments too. The graph must be finished.
Reach item_reach(Graph *graph, NodeId node, const Item *item);

#endif
