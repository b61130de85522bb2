// Prefetching for the passes. Each proc has a little in many tables, which is more than the
// processor can follow, and its callees mostly lie a short way on.
#ifndef LD65X_READ_AHEAD_H
#define LD65X_READ_AHEAD_H

#include "ld65x/flow/graph.h"

// What a pass looks at, besides the records of procs.
enum {
    NO_MORE = 0,
    OWN_ITEMS = 1 << 0,
    OWN_CALLS = 1 << 1, // the lists that callee_of searches
    // Of the procs nearby.
    NEAR_PARAMETERS = 1 << 2,
    NEAR_ENTRIES = 1 << 3, // their first items
    NEAR_SYMBOLS = 1 << 4,
    NEAR_UNITS = 1 << 5,     // their temporaries and sections
    NEAR_ADDRESSES = 1 << 6, // where those were placed
};

// For a pass that goes through the program in order, and has come to this proc.
void read_ahead(const Link *link, ProcId id, unsigned wanted);

// Also the nodes at which procs nearby are entered.
void read_graph_ahead(const Graph *graph, ProcId id, unsigned wanted);

static inline void read_ahead_of_unit(const Link *link, UnitId id, unsigned wanted) {
    const Unit *unit = &link->program.units.at[id];
    if (unit->kind == UNIT_PROC)
        read_ahead(link, unit->owner, wanted);
}

static inline void read_ahead_of_node(const Graph *graph, NodeId node, unsigned wanted) {
    const Block *block = node_block(graph, node);
    if (block->kind == BLOCK_ENTRY)
        read_graph_ahead(graph, block->proc, wanted);
}

// For passes in another order, which have come to `now` in a list or a count.
void prefetch_units(const Link *link, const Indexes *units, uint32_t now);
void prefetch_code(const Graph *graph, const Indexes *entries, uint32_t now);
void prefetch_calls(const Graph *graph, const Indexes *nodes, uint32_t now);
void prefetch_components(const Graph *graph, uint32_t now, int step);

#endif
