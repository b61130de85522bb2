// A program may count on the very bytes of its code: `sta patch+1` stores into an instruction,
// `bne *+5` counts past one, and a routine may read the text that follows the `jsr` to it. Changing
// such code would break it, so we find it first.
//
// An item is fixed if it must keep its size, since something measures or times it. It is frozen if
// it must stay as it is, at its distance from its neighbours.
#ifndef LD65X_ANALYSIS_FROZEN_FROZEN_H
#define LD65X_ANALYSIS_FROZEN_FROZEN_H

#include "ld65x/analysis/flow/graph.h"

// A routine's summary: what it may do that its callers must reckon with.
enum {
    HABIT_LOOKS = 1,        // read or change its return address, or what lies behind that
    HABIT_CALLEE_LOOKS = 2, // the same, by something that it calls
    HABIT_LEAVES = 4,       // end in a jump to code that cannot be seen
    HABIT_GENERATES = 8,    // have generated code, itself or below, that costs more as more is live
};

const uint8_t *find_habits(const Graph *graph);

// True if the node calls code that looks at the stack, and not for parameters that it declares.
bool callee_reads_stack(const Graph *graph, const uint8_t *habits, NodeId call);

bool *find_fixed_items(const Graph *graph);
bool *find_measured_items(const Graph *graph); // those of them that are not merely timed
const bool *find_frozen(const Graph *graph);

// Why the program is not closed, or no doubt if it is; see closed.c.
Doubt find_opening(Graph *graph);

static inline bool is_compiled(const Object *program, ProcId proc) {
    return program->procs.at[proc].flags & PROC_COMPILED;
}

#endif
