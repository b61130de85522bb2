// What the graph knows of interrupts: which vector each handler is stored in, and where a handler
// may be entered again before it has returned.
#ifndef LD65X_ANALYSIS_FLOW_INTERRUPTS_H
#define LD65X_ANALYSIS_FLOW_INTERRUPTS_H

#include "ld65x/analysis/flow/graph.h"

// vectors.c

// A bit for each vector of the CPU and of the machines' ROMs.
typedef uint32_t Vectors;
// With those of a handler in C that is in one of them only because no other is known to be set.
#define UNTRACED_VECTOR ((Vectors)1 << 31)

typedef enum {
    CAUSE_IRQ = 1,
    CAUSE_BRK = 2,
    CAUSE_NMI = 4,
} Cause;

// Fills Graph.vectors, and marks what is stored in one with NODE_CAN_RTI. Before routines exist.
void find_installed_handlers(Graph *graph);

typedef struct {
    uint16_t address; // of the first, or 0
    uint16_t exit;    // where the ROM goes on with its own work, or 0
    uint8_t pushed;   // how many of A, X and Y the ROM has pushed before it jumps
    bool is_called;   // the handler ends in rts, and the ROM restores all
    bool is_in_use;   // interrupts go through it before the program starts
} VectorFacts;

VectorFacts describe_vectors(Vectors vectors);

bool has_rom_vectors(const Link *link); // the machine has others than the CPU's

bool is_vector(int64_t address); // the low byte of one, on any machine

// True if the cause may lead through one of the vectors. Any may, if there are none.
bool may_serve(Vectors vectors, Cause cause);

static inline Vectors vectors_of(const Graph *graph, NodeId node) {
    return graph->vectors && !node_is_virtual(graph, node) ? graph->vectors[node] : 0;
}

// nesting.c

enum {
    MAY_NEST = 1 << 0,        // nothing proves that its handler is not re-entered meanwhile
    NESTS_FREELY = 1 << 1,    // its handler is `recursive`
    NESTS_BY_BRK = 1 << 2,    // its call leads to a brk, which enters its handler
    UNGUARDED = 1 << 3,       // it runs on both sides of a guard, or where its group may come in
    BEHIND_GUARD = 1 << 4,    // it runs while a handler's busy flag is set
    PASSES_BY_GUARD = 1 << 5, // a second run that finds that flag set runs it
};

// Fills Graph.nesting and Graph.guards, and each context's `instances`.
void find_nesting(Graph *graph);

// True if the handler that begins here is `recursive`, or is the target's caller of such a proc.
bool is_recursive_handler(const Graph *graph, NodeId handler);

typedef struct {
    bool *seen;
    Indexes nodes;
} CodeSet;

// Adds all that `start` leads to, but for restarts.
void add_reachable(const Graph *graph, CodeSet *code, NodeId start);

static inline bool nesting_has(const Graph *graph, NodeId node, unsigned any_of) {
    return graph->nesting && graph->nesting[node] & any_of;
}

// guards.c

// Marks the code behind the guards of a group. True if any handler sets and clears one itself.
bool mark_guards(Graph *graph, const Indexes *handlers);

#endif
