// Generated code needs registers, and may take only those whose values nobody wants. So we find
// what each routine changes, and which registers and flags are live at each point of the whole
// program.
#ifndef LD65X_ANALYSIS_REGISTERS_REGISTERS_H
#define LD65X_ANALYSIS_REGISTERS_REGISTERS_H

#include "common/formulas.h"
#include "ld65x/analysis/flow/graph.h"

// Generated code puts D back as it was, so its liveness is of no interest.
enum {
    REGS_TRACKED = REGS_ALL & ~FLAG_D
};

// What a node's own items do, before its callee runs.
typedef struct {
    RegisterSet reads;   // before it writes them
    RegisterSet kills;   // surely writes
    RegisterSet changes; // may write
    RegisterSet borrows; // the changes that a statement makes only if the register is dead
} Effect;

static inline RegisterSet lasting_changes(Effect effect) {
    return effect.changes & (RegisterSet)~effect.borrows;
}

// How much is assumed of code that the linker cannot see.
typedef enum {
    // Only instructions that the program plainly has count as reading, and a read of what a proc
    // with `returns:` does not return stops at the call.
    PLAIN_READS,
    VISIBLE_READS,  // all instructions in the program count, and so do the specs of procs
    ASSUME_WORST,   // unknown code reads everything
    DISTRUST_SPECS, // so does declared code, and unknown callers read every flag
    CAUTION_COUNT,
} Caution;

// The optional parameters for which a call statement has no argument.
Parameters omitted_parameters(const Link *link, UnitId unit, uint32_t call);

Effect item_effect(const Graph *graph, NodeId node, uint32_t index);

Effect node_effect(const Graph *graph, NodeId node, Caution caution);

typedef struct {
    RegisterSet *by_routine; // those that it preserves included
    RegisterSet *by_proc;
} Changes;

// What statements borrow may be left out, as they give it back to a caller that reads it.
Changes find_changes(const Graph *graph, bool with_borrowed);

// What callers see.
RegisterSet visible_changes(const Graph *graph, const Changes *changes, NodeId entry);

// Sets `changes` of each unit.
void record_changes(const Graph *graph, const Changes *changes);

// What the specs of a node's callee mean for that call.
typedef struct {
    RegisterSet omitted; // parameters that get no argument
    RegisterSet preserves;
    RegisterSet results;     // those that are read after the call, though no item shows it
    RegisterSet answers_for; // those that, if live after the call, are live at the callee's returns
} CallTerms;

typedef struct {
    const Graph *graph;
    const Changes *changes;
    Caution caution;
    RegisterSet *idle;      // by slot, or NULL: what an item reads to no effect; see relays.c
    Effect *effects;        // by node
    CallTerms *calls;       // by node
    RegisterSet *needs;     // by node: what is read from here on, before its routine returns
    RegisterSet *passes;    // by node: what may reach the return unwritten
    RegisterSet *at_return; // by routine: what is live after it
} Liveness;

void find_liveness(Liveness *liveness, const Graph *graph, const Changes *changes, Caution caution);

// The place before an item of a node.
typedef struct {
    NodeId node;
    uint32_t item;
} CodePoint;

// An instruction whose reading counts only if what it passes on is live at `to`.
typedef struct {
    CodePoint from, to;
} Relay;

typedef VECTOR(Relay) Relays;

Relays find_relays(const Graph *graph, Caution caution);

// Like item_effect, without the reads that are idle.
Effect plain_effect(const Liveness *liveness, NodeId node, uint32_t index);

RegisterSet live_before(const Liveness *liveness, NodeId node);
RegisterSet live_at_call(const Liveness *liveness, NodeId node); // as its callee begins
RegisterSet live_after(const Liveness *liveness, NodeId node);

RegisterSet needed_by_callee(const Liveness *liveness, NodeId node);
RegisterSet passes_through_callee(const Liveness *liveness, NodeId node);
bool has_unknown_callers(const Graph *graph, RoutineId routine);

// Refuses each .let after which the program branches on N or Z.
void check_flags_after_lets(const Liveness *visible);

// True if the call is followed by a branch, and the register is read only on the side that the
// callee's flag leads to when it has not changed that register.
bool is_read_only_if_unchanged(const Liveness *liveness, NodeId call, RegisterSet reg);

// Warns where a program reads what a callee with `returns:` changed and does not return.
void warn_of_clobbers(const Liveness *plain);
bool declares_results(const Object *program); // if not, there is nothing to warn of

// The counter in a statement of a .for itself, or NULL.
const Item *counter_in(const Unit *unit, uint32_t index);

typedef struct {
    Location where;
    NodeId callee; // if a call makes the change
} LostCounter;

typedef struct CounterSearch CounterSearch;

CounterSearch *open_counter_search(const Liveness *visible);
// True if the body can come to `test`, which ends the .for, with another value in the register.
bool find_lost_counter(CounterSearch *search, const Item *counter, NodeId test, LostCounter *lost);

void warn_of_lost_counters(const Liveness *visible);

// By node: true if D may be set there.
typedef struct {
    bool *before; // its items
    bool *after;  // its items, or its callee
} DecimalMode;

// A leftover is the D that an interrupt finds. No code counts on it, and rti brings it back.
DecimalMode find_decimal_mode(const Graph *graph, bool with_leftovers);

// Those that it takes to read an argument or an operand of a formula.
RegisterSet argument_registers(const Item *argument);

#endif
