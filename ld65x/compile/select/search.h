// Choosing the state in which each block begins and ends.
#ifndef LD65X_COMPILE_SELECT_SEARCH_H
#define LD65X_COMPILE_SELECT_SEARCH_H

#include "ld65x/compile/select/steps.h"

typedef VECTOR(State) States;

typedef struct {
    State entry, exit;
    uint32_t width; // of the beam that found the way between them
} Passage;

// By BlockId.
Passage *choose_passages(Walk *walk);

// entries.c

State state_at_start(const Selector *selector);
// The state that a block would begin in if it took the registers as this edge leaves them.
State inherit_state(const Selector *selector, const Edge *edge, const State *exit);
// States that may suit a block with phis, given what all its predecessors agree on.
void suggest_phi_entries(const Selector *selector, BlockId block, const State *common, States *out);
// Those that may suit the header of a loop, the likeliest first.
States suggest_loop_entries(const Selector *selector, LoopId loop, uint32_t most);

#endif
