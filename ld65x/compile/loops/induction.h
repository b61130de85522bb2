// Induction variables. A *counter* is a phi of a loop's header that gains a number in each round. A
// value is *linear* if it too gains a fixed *stride* in each round, or would if it were computed.
#ifndef LD65X_COMPILE_LOOPS_INDUCTION_H
#define LD65X_COMPILE_LOOPS_INDUCTION_H

#include "ld65x/compile/loops/nest.h"

enum {
    PAGE = 256,
    MOST_COUNTERS = 16,
};

typedef uint32_t CounterSet; // a bit for each index of Induction.counters

typedef struct {
    bool is_linear;
    int32_t stride;
    ValueId first; // its value in the first round, which is computed before the loop
    Range range;   // over all the rounds
    Range first_range;
    CounterSet counters; // that it is computed from
    float cycles;        // to compute it from them
} Progress;

typedef struct {
    ValueId phi, next, first;
    int32_t stride;
} Counter;

// How often a loop goes back to its header, unless it is left other than by its latch.
typedef struct {
    ValueId value;     // computed before the loop; NO_VALUE if the latch tests no linear value
    uint64_t greatest; // of that value
    uint64_t most;     // that really happen, however the loop is left
    ValueId tested;
    BlockId exit;
    IrOp comparison; // that is true while it goes on
} Repeats;

typedef struct {
    Nest *nest;
    const Loop *loop;
    Progress *of;   // by ValueId
    Indexes moving; // the linear values whose stride is not 0, each after its operands
    VECTOR(Counter) counters;
    Repeats repeats;
} Induction;

Induction start_induction(Nest *nest);
// It leaves code in the preheader, which is dead unless something comes to use it.
void study_loop(Induction *induction, const Loop *loop);

// Of any value. One from outside the loop has the stride 0.
Progress progress_of(const Induction *induction, ValueId id);

static inline uint32_t size_of_stride(int32_t stride) {
    return (uint32_t)(stride < 0 ? -stride : stride);
}

// True if the value never passes between its greatest number and its least.
bool never_wraps(const Induction *induction, Progress progress, bool is_signed);

// What a value has come to after the loop has repeated as often as it will, and `more` times more.
ValueId make_last(Induction *induction, ValueId first, int32_t stride, unsigned more);

// The index of a counter from `first` on, which is made unless there is one. What the rewriter has
// made goes into the preheader.
uint32_t counter_from(Induction *induction, ValueId first, int32_t stride);
// A new phi of the header, to which each round applies an operation. Both values are computed
// before the loop.
Counter add_recurrence(Induction *induction, ValueId first, IrOp op, ValueId step);
Counter add_counter(Induction *induction, ValueId first, int32_t stride);

// The number of rounds of a loop that is left by its latch; 0 unless that is known.
uint32_t exact_rounds(const Induction *induction);

// Makes the latch go back to the header while what the rewriter has just made is not 0.
void repeat_if(Induction *induction, ValueId test);

#endif
