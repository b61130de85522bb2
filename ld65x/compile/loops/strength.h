// What the parts of strength reduction share. strength.c has their order.
#ifndef LD65X_COMPILE_LOOPS_STRENGTH_H
#define LD65X_COMPILE_LOOPS_STRENGTH_H

#include "ld65x/compile/loops/induction.h"

// A use of a linear value by something that is not linear.
typedef struct {
    ValueId user; // NO_VALUE if it is used after the loop
    ValueId value;
    ValueId core; // what is left of it without the steps that cost little or nothing
    bool is_walk; // it is the address of an access, and no counter of one byte indexes that yet
    bool is_met;  // it no longer needs the counters that it had
} Need;

typedef struct {
    Induction induction;
    VECTOR(Need) needs;
    CounterSet kept;   // those that something is sure to need
    CounterSet tested; // by the latch, if the repeats are counted
} Reducer;

static inline void keep_counter(Reducer *reducer, uint32_t index) {
    reducer->kept |= index < 2 * MOST_COUNTERS ? 1U << index : 0;
}

void make_recurrences(Reducer *reducer);

// Turns the walks of at most a page into a base and an index.
void index_short_walks(Reducer *reducer);

typedef struct Pages Pages;

// NULL unless it pays to split the loop into pages. It meets the needs that those will meet.
Pages *plan_pages(Reducer *reducer);
// Likewise for pages that have no walks, and only count the rounds.
Pages *plan_counting_by_pages(Reducer *reducer);
// This is the last change to a loop.
void split_into_pages(Reducer *reducer, Pages *pages);

#endif
