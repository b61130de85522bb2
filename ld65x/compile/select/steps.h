// The ways through one block, from a given state of the registers.
#ifndef LD65X_COMPILE_SELECT_STEPS_H
#define LD65X_COMPILE_SELECT_STEPS_H

#include "ld65x/compile/select/path.h"

// An operation that needs code.
typedef struct {
    ValueId id;
    bool keeps_carry; // a chain is under way
} Step;

enum {
    LONGEST_STRIDE = 3, // the steps that one instruction can do: a load, a change and a store
    WIDEST_BEAM = 24,
};

// The cheapest paths that have got equally far, each to a different state.
typedef struct {
    Path paths[2 * WIDEST_BEAM];
    float ranks[2 * WIDEST_BEAM]; // the cost, and a guess at what the state will cost later
    uint32_t count;
    float bar; // no worse rank is taken in
} Beam;

typedef struct {
    Search search;
    BlockId block;
    VECTOR(Step) steps;
    uint32_t index; // of the step in hand
    uint32_t width;
    Beam beams[LONGEST_STRIDE + 1]; // a ring, by the number of steps done
} Walk;

// blocks.c

void enter_block(Walk *walk, BlockId block, uint32_t width);
// Best first. They last until the next walk.
const Beam *walk_block(Walk *walk, const State *entry);
// Offers a path that has done `stride` more steps.
void offer_path(Walk *walk, Path path, uint32_t stride);

// Says that the instructions to come do the next `stride` steps.
static inline void take_stride(Walk *walk, uint32_t stride) {
    Search *search = &walk->search;
    search->position =
        search->selector->values[walk->steps.at[walk->index + stride - 1].id].position;
}

// The ways to do the step in hand: steps.c has those that compute, and control.c the rest.
void try_step(Walk *walk, const Path *from);
void try_call(Walk *walk, Path path);
void try_terminator(Walk *walk, Path path);

#endif
