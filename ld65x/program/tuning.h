// The code of a .delay and of a padded stretch depends on where it lies, since a branch into
// another page takes a cycle more; and where it lies depends on that code. Only the finished
// program can be timed, so the whole link is *attempted* again until the times are right. This is
// what one attempt tells the next. generate/timing/ has all that reads and writes it.
#ifndef LD65X_PROGRAM_TUNING_H
#define LD65X_PROGRAM_TUNING_H

#include "common/names.h"
#include "ld65x/program/link.h"

// What is known of one .delay, of one branch in a padded stretch, or of the rest of that stretch.
typedef struct {
    // A branch: how much longer its path is if it is not taken. A rest: the cycles that are left.
    int64_t cycles;
    int64_t last_error;
    uint32_t corrections, repeats; // how often `cycles` was wrong; and by the same error in a row
    uint32_t turns;                // how often a correction has gone against the one before
    uint32_t leads[2];             // for each of its delays; see DelayOrder
    bool is_hopeless;              // so it gets no padding

    // In the present attempt.
    uint32_t stretch; // the adjustment of the rest of its stretch; 0 for a .delay
    SymbolId mark;    // a label on the branch, or on what follows the .cycles
    bool is_reversed;
} Adjustment;

typedef struct {
    uint32_t cycles;
    uint32_t lead; // at least so many bytes come before its loop, or make it up if it has none
    RegisterSet live;
    bool is_cmos, may_loop;
} DelayOrder;

typedef struct {
    DelayOrder order;
    uint32_t adjustment, side; // whose lead it has
    SymbolId top;
} DelayLoop;

struct Tuning {
    NameTable places; // numbers the adjustments, by unit and item
    VECTOR(Adjustment) adjustments;
    VECTOR(DelayLoop) loops; // of the present attempt; those of a unit are in order
    bool has_changed;        // so the present attempt is to be given up
};

#endif
