// What the checks of checks.h share.
//
// Most instructions need no look, and finding that out must cost next to nothing. So each cell has
// a few *marks*, made before the run, for what is to be looked at when control leaves it or gets
// there. The checks of flow all judge an *arrival*: where a step has led, and how. So they stop
// before the first wrong instruction runs, while the backtrace still shows the way there.
#ifndef RUN65_CHECKS_CHECKER_H
#define RUN65_CHECKS_CHECKER_H

#include "common/timing/timing.h"
#include "run65/program/run.h"

#include <string.h>

#define IS_AMONG(byte, list) (memchr(list, byte, sizeof(list)) != NULL)

typedef uint16_t Marks;
enum {
    // What the cell holds. It matters when control passes from one kind to another.
    MARK_CODE = 1 << 0, // a byte of an instruction that the linker saw
    MARK_DATA = 1 << 1, // data, unless the program has shown that it is code
    MARKS_OF_KIND = MARK_CODE | MARK_DATA,

    MARK_PROMISE = 1 << 2, // the way into a routine that preserves registers
    MARK_UNREACHABLE = 1 << 3,
    MARK_STRETCH = 1 << 4, // one begins or ends here
    MARK_ENTRY = 1 << 5,   // of the program
    MARK_CHECK_FAILED = 1 << 6,
    MARK_ROUND = 1 << 13, // a loop with a .bound may be entered or go round
    MARKS_ON_ARRIVAL = MARK_PROMISE | MARK_UNREACHABLE | MARK_STRETCH | MARK_ENTRY |
                       MARK_CHECK_FAILED | MARK_ROUND,

    MARK_LABEL = 1 << 7, // its operand is a label that a bank may hide
    MARK_CALLS = 1 << 8,
    MARK_OUTWARD = 1 << 9,    // the linker takes it to lead out of the link, perhaps wrongly
    MARK_OTHER_CPU = 1 << 10, // it was assembled for a processor on which it takes another time
    MARKS_ON_LEAVING = MARK_LABEL | MARK_CALLS | MARK_OUTWARD | MARK_OTHER_CPU,

    MARK_PATCHED = 1 << 11, // the linker knows that the program stores here
    MARK_OPCODES = 1 << 12, // data that was found to be instructions, from here on
};

typedef enum {
    BY_FALLING,   // from the instruction before; or back from the call before
    BY_JUMPING,   // the instruction names the place
    BY_COMPUTING, // through a vector, or an address on the stack that no call is waiting for
    BY_RESUMING,  // an interrupt is over
} Passage;

typedef struct {
    Passage passage;
    Cell from, to; // after a return, `from` is the call
    uint16_t address;
} Arrival;

// Who put a byte on the stack.
typedef enum {
    SLOT_EMPTY,
    SLOT_STORED, // not by a push, so perhaps by a loop that clears memory
    SLOT_PUSHED,
    SLOT_RETURN_LOW,
    SLOT_RETURN_HIGH,
} SlotKind;

enum {
    STACK_BYTES = 256,
    MAX_OPEN_STRETCHES = 32,
};

#define NO_RETURN_ADDRESS INT64_MAX

typedef struct {
    int64_t depth;        // goes up as S goes down, but does not wrap
    int64_t base;         // the depth at which S was last set
    int64_t first_return; // the depth below the oldest return address, or NO_RETURN_ADDRESS
    int64_t lost;         // the depth up to which the top has wrapped onto the bottom
    int64_t at_entry;     // the depth at which the program last began
    bool may_wrap;
    uint8_t s;
    uint8_t slots[STACK_BYTES]; // SlotKind
} StackState;

// A moment of the run. Neither time includes interrupts.
typedef struct {
    uint64_t elapsed;
    uint64_t counted; // without the stolen cycles that the map leaves out
    uint32_t serial;  // orders moments against stores; see Checker.stored_at
    uint32_t epoch;
} Moment;

// Goes with the frame of the shadow call stack that has the same index.
typedef struct {
    Moment start;
    uint64_t began;                // its frame's
    uint32_t entry_cycles;         // from then to its start
    const PlacedRoutine *routine;  // that it entered, or NULL
    const PlacedRoutine *promiser; // whose `preserve` it must keep, or NULL
    int64_t depth, deepest;        // of the stack, at its start and since
    Cell deepest_cell, promised_at;
    RegisterSet excused; // the linker may have left these unsaved in a routine that it ran
    uint8_t registers[3];
    bool is_in_interrupt;
    bool has_left_link; // it has run code that the linker did not see
    bool is_off_map;    // the program's depth leaves out what it or a caller has done
} WatchedCall;

// A register that was promised and changed. That is a fault if it is read.
typedef struct {
    const PlacedRoutine *routine;
    uint32_t depth; // of the call that now holds the register
    uint8_t before, after;
} Breach;

typedef struct {
    ItemNumber note; // the .cycles
    Cell start, end;
    Cycles cycles;
    uint32_t next; // another with the same start, as in Checker.stretch_at
    bool ends_with_unit;
} TimedStretch;

typedef struct {
    uint32_t stretch; // an index into Checker.stretches
    Moment start;
    uint32_t depth; // of calls
} OpenStretch;

typedef struct {
    ItemNumber note;
    uint32_t most, rounds;
} LoopBound;

// All that a saved run must keep.
typedef struct {
    uint64_t counted, in_interrupts; // cycles
    uint32_t epoch; // goes up when the stack is switched, after which no open call is judged
    uint32_t untimed_until; // the time of what began up to this serial is not judged
    RegisterSet breached;
    Breach breaches[3];
    Cell left_code_at; // the latest instruction to lead out of known code
    StackState stack;
    uint32_t stretch_count;
    OpenStretch stretches[MAX_OPEN_STRETCHES];
    WatchedCall calls[MAX_CALL_FRAMES];
} CheckState;

typedef struct {
    uint8_t most_cycles; // unless it crosses a page or is stalled
    bool stores, moves_stack;
    RegisterSet reads, writes;
} OpcodeFacts;

// The arrays of a Checker that differ from one phase to another.
typedef struct {
    Marks *marks;
    Cell *meant;
    uint32_t *routine_at, *stretch_at;
} PhaseMarks;

typedef struct {
    Run *run;
    const Core *core;
    const Debuggee *program;
    const LinkedFile *file;
    const Opcode *opcodes;
    OpcodeFacts facts[256];

    // By cell.
    Marks *marks;
    Cell *meant;          // with MARK_LABEL: what the operand should lead to
    uint32_t *routine_at; // one more than the index of the routine that begins there
    uint32_t *stretch_at; // likewise, of the first stretch
    uint32_t *stored_at;  // of RAM: the serial at its last store outside interrupts
    uint32_t serial;
    PhaseMarks by_phase[NO_PHASE + 1]; // each is made when its phase first comes

    bool *is_rewritten; // by unit: its code was changed in a way that the linker did not see
    bool has_rewritten_code;
    bool has_shared_labels; // one bank's label has stood for the data of another
    bool *is_excused;       // by routine: it may lead to such code
    Surveyor *surveyor;
    const Timing **timings; // by routine; this and the next two are filled when first needed
    Indexes *targets;       // by item: those that its .calls names, in the order of their cells
    uint8_t *label_uses;    // by item
    VECTOR(TimedStretch) stretches;
    VECTOR(LoopBound) bounds; // in the order of their notes

    CheckState now;
} Checker;

static inline Marks marks_of(const Checker *checker, Cell cell) {
    return cell == NO_CELL ? 0 : checker->marks[cell];
}

static inline WatchedCall *innermost_call(Checker *checker) {
    return &checker->now.calls[checker->run->calls.depth - 1];
}

static inline Moment present_moment(Checker *checker) {
    const CheckState *now = &checker->now;
    return (Moment){checker->core->cycles - now->in_interrupts, now->counted, ++checker->serial,
                    now->epoch};
}

static inline bool has_faulted(const Checker *checker) {
    return checker->run->end == RUN_FAULTED;
}

// marks.c
void begin_marks(Checker *checker);
void show_marks(Checker *checker, PhaseNumber phase); // which the program has in memory, or had
// The first item from this one on that has bytes, or NO_ITEM if its unit has none.
ItemNumber first_with_bytes(const Debuggee *program, ItemNumber item);
// The first note of that kind among those from `item` on, going forwards (1) or backwards (-1).
const Item *find_note(const Debuggee *program, ItemNumber item, int direction, ItemKind kind);
// Where the bytes before a note end, or NO_CELL. It may be one past the last cell.
Cell cell_of_note(const Debuggee *program, const PlacedUnit *unit, uint32_t note);
const uint8_t *linked_bytes(const Debuggee *program, ItemNumber item); // NULL if there are none
const Trait *find_trait(const LinkedFile *file, ItemNumber item, TraitKind kind);
// Whether the cell's item and its neighbours are in memory, and not an overlay or a loaded module.
typedef enum {
    SAME_BYTES,
    SAME_OPCODES,
} Likeness;
bool is_as_linked(const Checker *checker, Cell cell, Likeness likeness);

// stack.c
void begin_stack(Checker *checker);
void check_stack(Checker *checker, const Step *step);

// preserve.c
void mark_promises(Checker *checker);
void describe_registers(OpcodeFacts *facts, Opcode opcode);
void take_promise(Checker *checker, Cell entry);
void check_promise(Checker *checker, const WatchedCall *call, CallFrameKind kind);
void hand_breaches_up(Checker *checker);
void check_breaches(Checker *checker, const Step *step);

// data.c
void check_leaving_code(Checker *checker, const Step *step, Arrival arrival);
void check_break(Checker *checker, const Step *step);

// banks.c
void mark_label(Checker *checker, ItemNumber number);
void check_label(Checker *checker, const Step *step);
void check_lost_store(Checker *checker, const BusAccess *store);
// A fault, unless the mapped bank has the same code there.
void check_code_in_bank(Checker *checker, Cell meant, uint16_t address);

// directives.c
void check_targets(Checker *checker, const Step *step, Arrival arrival);
void check_unreachable(Checker *checker, Arrival arrival);

// bounds.c
void notice_store_to_code(Checker *checker, Cell cell);
void discount_stolen_cycles(Checker *checker, const Step *step);
void notice_other_cpu(Checker *checker, const Step *step);
void check_program_depth(Checker *checker);
void check_bounds(Checker *checker, const WatchedCall *call);
// NULL if the time since `start` is within the bounds or cannot be judged; or else a message's end.
const char *judge_time(Checker *checker, Moment start, Cycles bounds, const char *source);

// rounds.c
void list_bounds(Checker *checker);
void mark_bounds(Checker *checker, const PlacedUnit *unit);
void count_round(Checker *checker, Arrival arrival);

// stretches.c
void mark_stretches(Checker *checker, UnitId id);
void pass_stretch_boundary(Checker *checker, Arrival arrival);
void leave_stretches(Checker *checker, uint32_t depth, bool by_return);

#endif
