// A *path* is one way of doing the operations so far: its instructions, their cost, and what they
// leave in the registers. The search copies a path for each way to go on, and extends the copy with
// these functions, which keep its state true.
#ifndef LD65X_COMPILE_SELECT_PATH_H
#define LD65X_COMPILE_SELECT_PATH_H

#include "ld65x/compile/select/selector.h"

typedef enum {
    A,
    X,
    Y,
    REGISTER_COUNT,
    NO_REGISTER = REGISTER_COUNT,
} Register;

typedef enum {
    CARRY_UNKNOWN,
    CARRY_CLEAR,
    CARRY_SET,
} Carry;

// A live value that is in no register, or in a clean one, is in its home.
typedef struct {
    ValueId holds[REGISTER_COUNT];
    ValueId tested; // the value that N and Z describe
    // An index that has left its register, but may be stepped back to. Its store has a place in the
    // code, and is made only if it proves needed. No block ends with one.
    ValueId waiting;
    uint16_t dirty; // a RegisterSet; the same for all that hold one value
    uint8_t carry;  // Carry
    uint8_t branch; // the Mnemonic that the test needs, if not its usual one; or 0
} State;

typedef struct {
    State state;
    float cost;    // in bytes, with cycles at their worth
    uint32_t last; // an index into Search.trail; 0 for no code
} Path;

enum {
    WAITING_STORE = MACHINE_UNREACHABLE + 1,
    CONFIRMATION, // of the last of those
};

typedef struct {
    Site site;
    uint8_t kind;     // MachineKind, or one of those two
    uint8_t mnemonic; // Mnemonic
    ValueId step;     // for which it was chosen
    uint32_t before;
} Footprint;

// A home that a shuffle is about to overwrite, and the one to use instead.
typedef struct {
    ValueId value;
    Site home;
} Refuge;

typedef struct {
    Selector *selector;
    VECTOR(Footprint) trail; // the instructions of all paths, each after the one before it
    VECTOR(Refuge) refuges;
    uint32_t *last_use; // by ValueId: its position in this block, or UINT32_MAX if it outlives that
    float worth;        // of a cycle
    bool is_on_edge;
    ValueId step;
    uint32_t position; // of the last operation that the step takes in
} Search;

static const Site NO_SITE = {.mode = MODE_IMPLIED};

static inline RegisterSet register_bit(Register which) {
    return (RegisterSet)(1 << which);
}

static inline Register register_holding(const State *state, ValueId id) {
    return state->holds[A] == id   ? A
           : state->holds[X] == id ? X
           : state->holds[Y] == id ? Y
                                   : NO_REGISTER;
}

static inline bool states_are_equal(const State *one, const State *other) {
    return one->holds[A] == other->holds[A] && one->holds[X] == other->holds[X] &&
           one->holds[Y] == other->holds[Y] && one->tested == other->tested &&
           one->waiting == other->waiting && one->dirty == other->dirty &&
           one->carry == other->carry && one->branch == other->branch;
}

static inline bool outlives_step(const Search *search, ValueId id) {
    return search->last_use[id] > search->position;
}

static inline bool share_home(const Search *search, ValueId one, ValueId other) {
    return search->selector->values[one].class == search->selector->values[other].class;
}

static inline Site immediate(unsigned number) {
    return (Site){{.addend = (uint8_t)number}, TARGET_OPERAND, .mode = MODE_IMMEDIATE};
}

static inline bool can_encode(const Search *search, Mnemonic mnemonic, Mode mode) {
    return search->selector->encodings.ids[mnemonic][mode] != NO_INSTRUCTION;
}

// What a store or a load of a home costs.
static inline float cost_of_spill(float worth) {
    return 2 + 3 * worth;
}

// These only add instructions; the caller says what they do to the state. `share` is of the runs in
// which it is not skipped.
void emit_sometimes(Search *search, Path *path, Mnemonic mnemonic, Site site, float share);
static inline void emit(Search *search, Path *path, Mnemonic mnemonic, Site site) {
    emit_sometimes(search, path, mnemonic, site, 1);
}
// Loads a number into X or Y before the instruction that last set N by A, so that the flag
// survives. False, with nothing done, unless only stores have followed, and none of them all uses
// the register.
bool load_beforehand(Search *search, Path *path, Register which, unsigned number);
void emit_skip(Search *search, Path *path, Mnemonic branch, int instructions);
void emit_pseudo(Search *search, Path *path, MachineKind kind, Site site);

// Takes the value out of the state, with no code.
void forget_value(State *state, ValueId id);
// Says what a register now holds.
void hold(State *state, Register which, ValueId id, bool is_dirty);

// Sees to it that the value is in its home, and gives that; or the constant that it is.
Site send_home(Search *search, Path *path, ValueId id);
void store_later(Search *search, Path *path, Register which, ValueId id);
// Lets the register be overwritten.
void vacate(Search *search, Path *path, Register which);
void load_register(Search *search, Path *path, Register which, ValueId id);
void store_register(Search *search, Path *path, Register which, Site site);
void force_carry(Search *search, Path *path, bool is_set);

// An instruction that leaves `result` in a register, where a value that dies here need not be
// saved.
void compute_in(Search *search, Path *path, Register which, Mnemonic mnemonic, Site site,
                ValueId result);

// One of the three forms of an instruction, such as lda, ldx and ldy.
Mnemonic load_mnemonic(Register which);
Mnemonic step_mnemonic(Register which, bool is_up);
Site step_site(Register which);

// shuffle.c

// Loads all that are not NO_VALUE at once. What else the registers hold is saved if need be.
void load_all(Search *search, Path *path, const ValueId wanted[REGISTER_COUNT]);

// What a phi takes along one edge.
typedef struct {
    ValueId phi, source;
    ValueId victim; // another source, whose home the phi has
    bool is_source_read_earlier, is_source_read_later, is_victim_read_later;
} Move;

typedef struct {
    BlockId from, to;
    uint32_t successor, predecessor; // its places in their lists
    float worth;                     // of a cycle
    float frequency;
    VECTOR(Move) moves; // a victim's come before its home is taken, unless they form a cycle
} Edge;

Edge describe_edge(const Selector *selector, BlockId from, uint32_t successor);
// What the state at the end of a block is along this edge.
State leave_by(const Selector *selector, const Edge *edge, State exit);
// The code that leads from the end of a block to the state that its successor begins in.
Path cross_edge(Search *search, const Edge *edge, const State *exit, const State *entry);

#endif
