// How long can this code take? Adding up its instructions won't do: loops repeat, and some branches
// can only go one way. So the timer runs the code by abstract interpretation, on a machine that
// holds what is known of the stack and of some cells: the registers, the flags and the variables
// that decide the time. After `ldx #8` it knows how often `dex`, `bne` goes round. Where a flag is
// not known, it follows both ways.
//
// The code to time is a stretch. A path begins at its start, and ends on reaching its end or its
// start again, or with a return from the code around it.
#ifndef COMMON_TIMING_TIMER_H
#define COMMON_TIMING_TIMER_H

#include "common/large_limit.h"
#include "common/names.h"
#include "common/semantics.h"
#include "common/timing/timing.h"

typedef uint32_t StepId;
typedef uint64_t CellSet; // the registers and flags as in a RegisterSet, then the variables
enum {
    NO_STEP = 0,
    FIRST_STEP = 1,
    FIRST_VARIABLE = 8,
    CELL_COUNT = 64,
    MAX_BOUNDS = 32, // their cells are the last
    MAX_WORK = LARGE_LIMIT(4000000),
    MAX_FACT = (1 << 29) - 1,
};

typedef struct {
    UnitId unit;
    uint32_t item;
    uint32_t is_in_call;
} Position;

#define NO_END UINT32_MAX // of a stretch that is a whole routine, and begins with its start

// Stands for a callee that has been timed already.
typedef struct {
    const Timing *timing; // NULL if the routine is to be followed like other code
    RegisterSet changes;
    uint64_t stores[PAGE_BYTES / 64]; // low bytes of the addresses of temporaries that it writes
} Summary;

// An item that a path may reach.
typedef struct {
    Position position;
    const Item *item;               // or the one that leads here, at the end of a unit
    const Instruction *instruction; // NULL for a note or padding
    StepId next;                    // NO_STEP if it does not run on
    Indexes targets;
    const Summary *summary; // of its callee, or of the routine that it jumps to
    Refusal refusal;
    Traits stalls;        // all of its traits, if some are of that kind
    bool is_boundary;     // of the stretch
    bool is_failure;      // a check has failed, so the path does not count
    bool is_patched;      // its operand is not known
    uint32_t idle_cycles; // without an instruction: of padding, or of the banks' trampoline
    uint32_t address, operand;
    uint32_t alignment;         // the loader may move it by multiples of this
    uint32_t operand_alignment; // likewise; 0 if that stays
    UnitId variable;            // the unit in RAM that its operand names, if any
    uint8_t rounds_cell;        // of a .bound; otherwise 0
    CellSet live;               // the cells that can affect the time from here on
} Step;

typedef struct {
    uint32_t address;
    int32_t area;    // banks share addresses
    bool is_private; // only an operand that names it can reach it
} Variable;

typedef struct {
    const LinkedFile *file;
    Arena *arena; // for this stretch alone
    Stretch stretch;
    const Summary *summaries; // by routine, or NULL
    uint32_t most_work, most_steps;
    bool is_thrifty;     // summaries stand for what is jumped to as well
    NameTable positions; // numbers the steps
    VECTOR(Step) steps;
    VECTOR(Variable) variables;
    VECTOR(ItemRef) bounds;   // the notes of the loops whose rounds are counted
    uint32_t target_count;    // that .calls has named, over all steps
    uint32_t forks;           // branches so far that could go either way
    uint32_t work;            // steps run, and facts stored
    bool reads_stack_pointer; // some step is a tsx
    bool touches_old_stack;   // some path has pulled or written a byte pushed before the start
} Timer;

typedef enum {
    FACT_BITS, // those that are known in the high byte, and of those the set ones in the low
    FACT_STACK_POINTER, // S as it was at the start, plus the value
    FACT_RETURN_LOW,    // of the jsr whose step is the value
    FACT_RETURN_HIGH,
    FACT_FLAGS,   // pushed by php: the status byte, as in FACT_BITS
    FACT_EARLIER, // it was on the stack before the start
    FACT_ROUNDS,  // that a loop with a .bound has begun; a cell that says nothing means none
} FactKind;

// What is known of a byte, or of a flag as a byte of 0 or 1. Zeroed, it says nothing.
typedef struct {
    uint32_t kind : 3; // FactKind
    uint32_t value : 29;
} Fact;

typedef struct {
    Fact cells[CELL_COUNT];
    Fact stack[PAGE_BYTES]; // the last is the top
    uint16_t height;
    uint8_t s; // counted from its value at the start
    bool touches_old_stack;
} Machine;

// paths.c. Clues are traced only if there is an arena for them.
Timing run_timer(Timer *timer, Arena *clues);

// steps.c
void find_steps(Timer *timer);
CellSet loops_entered(const Timer *timer, const Step *from, const Step *to); // their counts

// liveness.c
void find_live_cells(Timer *timer);
int cell_of_operand(const Timer *timer, const Step *step); // or -1

// machine.c
Refusal execute_step(const Timer *timer, const Step *step, Machine *machine);
Fact pull_fact(Machine *machine);
bool is_in_call(const Machine *machine);
Fact index_in(const Step *step, const Machine *machine);
void apply_summary(const Timer *timer, const Summary *summary, Machine *machine);

// costs.c
typedef struct {
    Cycles cycles;
    bool has_clue;
    ClueKind clue;
} Cost;

bool may_stall_unknown(const Step *step, const Machine *machine);
Cost cost_of_step(const Step *step, const Machine *machine, bool is_taken);

static inline Fact bits_fact(unsigned ones, unsigned zeros) {
    return (Fact){FACT_BITS, (uint16_t)((ones | zeros) << 8 | (ones & UINT8_MAX))};
}

static inline Fact number_fact(unsigned number) {
    return bits_fact(number, ~number);
}

// The bits that are known to be set, which is also the least that it can be.
static inline uint8_t ones_of(Fact fact) {
    return fact.kind == FACT_BITS ? (uint8_t)fact.value : 0;
}

static inline uint8_t zeros_of(Fact fact) {
    return fact.kind == FACT_BITS ? (uint8_t)(fact.value >> 8 & ~fact.value) : 0;
}

static inline bool is_number(Fact fact) {
    return (ones_of(fact) | zeros_of(fact)) == UINT8_MAX;
}

static inline bool step_names_stack(const Step *step) {
    Mode mode = step->instruction->mode;
    return !step->is_patched && mode >= MODE_ABS && mode <= MODE_ABS_Y &&
           step->operand / PAGE_BYTES == STACK_PAGE / PAGE_BYTES;
}

// The CMOS processors take a cycle to correct a decimal result.
static inline bool step_is_slower_in_decimal(const Step *step) {
    Mnemonic mnemonic = step->instruction->mnemonic;
    return step->item->instruction >= CMOS_PAGE && (mnemonic == OP_ADC || mnemonic == OP_SBC);
}

#endif
