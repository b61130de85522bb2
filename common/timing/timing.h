// The least and the most cycles that linked code can take, if no interrupt occurs.
#ifndef COMMON_TIMING_TIMING_H
#define COMMON_TIMING_TIMING_H

#include "common/linked.h"

typedef struct {
    UnitId unit;
    uint32_t start, end; // items
    bool may_be_decimal; // at its start
} Stretch;

typedef struct {
    uint64_t least, most;
} Cycles;

typedef enum {
    NOT_REFUSED,
    REFUSED_LOOP,
    REFUSED_RECURSION,
    REFUSED_UNSEEN_CODE,
    REFUSED_DATA,
    REFUSED_OTHER_CPU,
    REFUSED_INDIRECT,
    REFUSED_PATCHED,
    REFUSED_INSTRUCTION,
    REFUSED_STALL,
    REFUSED_STACK,
    REFUSED_NO_PATH,
    REFUSED_TOO_LONG,
    REFUSAL_COUNT,
} Refusal;

typedef enum {
    CLUE_TAKEN,
    CLUE_NOT_TAKEN,
    CLUE_TARGET, // of an indirect jump
    CLUE_RETURNS,
    CLUE_STARTS_AGAIN,
    CLUE_CROSSES,
    CLUE_MAY_CROSS,
    CLUE_MAY_BE_DECIMAL,
    CLUE_DMA,
    CLUE_MAY_DMA,
} ClueKind;

typedef struct {
    Location where;
    ClueKind kind;
} Clue;

typedef VECTOR(Clue) Clues;

// A branch of the stretch's own unit that may go either way.
typedef struct {
    uint32_t item;
    uint64_t taken, not_taken; // the most cycles on each side, counted from one point before it
} Fork;

typedef struct {
    Refusal refusal;
    Location refused_at;
    Cycles cycles;
    Clues fastest, slowest; // what sets these paths apart
    VECTOR(Fork) forks;
} Timing;

const char *cause_of_refusal(Refusal refusal); // as "a loop"

Timing time_stretch(Arena *arena, const LinkedFile *file, Stretch stretch);

// By routine: from its first instruction to the end of its return. These have no clues
// or forks.
const Timing *time_routines(Arena *arena, const LinkedFile *file);

// For whoever needs only some routines, and soon. Ask once for each, callees first if possible. The
// bounds are as true as those above, but in a large program they may differ.
typedef struct Surveyor Surveyor;
Surveyor *surveyor_create(Arena *arena, const LinkedFile *file);
const Timing *time_on_demand(Surveyor *surveyor, uint32_t routine);

#endif
