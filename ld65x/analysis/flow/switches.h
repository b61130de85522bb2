// The graph takes a call to come back after its callee, with nothing else between. Coroutines,
// longjmp and generators break that rule. One piece of code *captures* the way back, by keeping S
// or its return address in memory, and another *resumes* it later:
//
//     yield:  tsx
//             lda other
//             stx other       ; captures this task
//             tax
//             txs             ; resumes the other
//             rts
//
// We cannot tell what runs meanwhile. So this marks the routines that lead to such code, and a
// value that is live after a call to one shares with nothing. A txs that only takes back the S of
// its own routine is no switch, and neither is a return address that its routine puts back.
#ifndef LD65X_ANALYSIS_FLOW_SWITCHES_H
#define LD65X_ANALYSIS_FLOW_SWITCHES_H

#include "ld65x/analysis/flow/graph.h"

// What a node does. The first four also hold of a routine whose callee does it.
enum {
    SWITCH_RETURNS_LATE = 1 << 0, // any code may have run by the time that it returns
    SWITCH_SAVES_S = 1 << 1,
    SWITCH_RESTORES_S = 1 << 2,
    SWITCH_SUSPENDS = 1 << 3, // it keeps its way back, and goes on with other code
    SWITCH_INHERITED = (1 << 4) - 1,

    SWITCH_RESUMES = 1 << 4,      // its return may lead to the caller of any capture
    SWITCH_BEGINS_TASK = 1 << 5,  // it is the first code on a new stack
    SWITCH_IN_TWO_TASKS = 1 << 6, // of a routine: two tasks reach it, or two runs of one
    SWITCH_MOVES_ITS_S = 1 << 7,  // it saves or swaps the very S that a plain rts will use
};

struct Switches {
    uint8_t *of_node; // by block
    uint8_t *of_routine;
    RoutineId *task_of; // by routine: where a task that reaches it begins; or NULL
    NodeId preemption;  // a handler's switch, which may come between any two instructions
};

// The passes, in their order. Most programs need no `switches`, and get none.
void find_stack_switches(Graph *graph);
void find_resumed_returns(Graph *graph);
void mark_switching_routines(Graph *graph);

// True if the node's txs has its entries in Graph.comebacks.
bool comes_back_to_saved_s(const Graph *graph, NodeId node);

// True if the node's txs only takes back the S that one place has saved, and goes on as that place
// would: it returns, or joins its code. So the stack gets no deeper by it.
bool is_unwinding(const Graph *graph, NodeId node);

// True if the block has a tsx.
bool reads_s(const Graph *graph, NodeId node);

void mark_switch(Graph *graph, NodeId node, uint8_t marks);

static inline uint8_t node_switches(const Graph *graph, NodeId node) {
    return graph->switches && !node_is_virtual(graph, node) ? graph->switches->of_node[node] : 0;
}

static inline uint8_t routine_switches(const Graph *graph, RoutineId routine) {
    return graph->switches ? graph->switches->of_routine[routine] : 0;
}

// The task that runs the node, if a handler may switch to another at any moment; or NO_ROUTINE.
static inline RoutineId preempted_task(const Graph *graph, NodeId node) {
    const Switches *switches = graph->switches;
    return switches && switches->preemption && switches->task_of
               ? switches->task_of[graph->nodes.at[node].routine]
               : NO_ROUTINE;
}

// True if another task may enter the routine before it has returned.
static inline bool may_be_suspended(const Graph *graph, RoutineId routine) {
    uint8_t marks = routine_switches(graph, routine);
    return marks & SWITCH_SAVES_S && marks & SWITCH_RESTORES_S;
}

#endif
