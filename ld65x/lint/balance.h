// The check of the stack's balance, and what it learns for flow.c.
#ifndef LD65X_LINT_BALANCE_H
#define LD65X_LINT_BALANCE_H

#include "ld65x/lint/checks.h"

// What a routine does to the stack of its callers.
typedef enum {
    MANNERS_UNKNOWN,
    MANNERS_PLAIN,
    MANNERS_LOOKS,  // at its return address; but it leaves the depth as it was
    MANNERS_SHIFTS, // it may take arguments away, or leave results
} Manners;

// Judges the code that `is_real`, an array by node. Returns the Manners of each routine's entry.
const uint8_t *check_balance(Lint *lint, const bool *is_real);

// True if the node stands for a jump into another routine of the program.
static inline bool is_jump(const Graph *graph, NodeId node) {
    return graph->nodes.at[node].callee && node_has(graph, node, NODE_TAIL_CALL) &&
           !node_has(graph, node, NODE_FOREIGN) && !calls_head(graph, node);
}

// flow.c: false if the branch that ends the node may well be always taken.
bool is_meant_to_fall(const Graph *graph, NodeId node);

// partners.c: for a routine whose depths do not add up, or cannot be told.
void check_partners(Lint *lint, RoutineId routine, const bool *is_real);

#endif
