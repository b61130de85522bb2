// What code does to registers and flags, over the whole program.
#ifndef LD65X_REGISTERS_REGISTERS_H
#define LD65X_REGISTERS_REGISTERS_H

#include "common/formulas.h"
#include "ld65x/flow/graph.h"

// Generated code puts D back as it was, so its life is of no interest.
enum {
    REGS_TRACKED = REGS_ALL & ~FLAG_D
};

// What a node's own items do, before its callee runs.
typedef struct {
    RegisterSet reads;   // before it writes them
    RegisterSet kills;   // surely writes
    RegisterSet changes; // may write
} Effect;

// What a call statement reads for its arguments, and loads with them.
Effect statement_effect(const Link *link, UnitId unit, uint32_t call);

// The optional parameters for which it has no argument.
Parameters omitted_parameters(const Link *link, UnitId unit, uint32_t call);

// Where memory is on the left of a comparison, or an operand is a word or is computed.
bool condition_may_change_a(const Object *program, Arguments notes);

Effect item_effect(const Graph *graph, NodeId node, uint32_t index);

// With `assume_worst`, unknown code reads everything.
Effect node_effect(const Graph *graph, NodeId node, bool assume_worst);

// Its `changes` alone, which are quicker to find.
RegisterSet node_changes(const Graph *graph, NodeId node);

typedef struct {
    RegisterSet *by_routine; // those that it preserves included
    RegisterSet *by_proc;
} Changes;

Changes find_changes(const Graph *graph);

// What callers see.
RegisterSet visible_changes(const Graph *graph, const Changes *changes, NodeId entry);

// Sets `changes` of each unit.
void record_changes(const Graph *graph, const Changes *changes);

// What the specs of a node's callee mean for that call.
typedef struct {
    RegisterSet omitted; // parameters that get no argument
    RegisterSet preserves;
    RegisterSet answers_for; // those whose life after the call reaches into the callee
} CallTerms;

typedef struct {
    const Graph *graph;
    const Changes *changes;
    bool assume_worst;
    Effect *effects;        // by node
    CallTerms *calls;       // by node
    RegisterSet *needs;     // by node: what is read from here on, before its routine returns
    RegisterSet *passes;    // by node: what may reach the return unwritten
    RegisterSet *at_return; // by routine: what is live after it
} Liveness;

typedef enum {
    PLAIN_READS,    // only instructions that the program plainly has count as reading
    ASSUME_WORST,   // unknown code reads everything
    DISTRUST_SPECS, // so does declared code, and unknown callers read every flag
} Caution;

void find_liveness(Liveness *liveness, const Graph *graph, const Changes *changes, Caution caution);

// Like item_effect, but a `bit` whose Z nothing tests does not read A.
Effect plain_effect(const Liveness *liveness, NodeId node, uint32_t index);

RegisterSet live_before(const Liveness *liveness, NodeId node);
RegisterSet live_at_call(const Liveness *liveness, NodeId node); // as its callee begins
RegisterSet live_after(const Liveness *liveness, NodeId node);

// Warns where a program reads what a callee with `returns:` changed and does not return.
void warn_of_clobbers(const Graph *graph, const Changes *changes);

// By node: true if D may be set after its items, or after its callee.
bool *find_decimal_mode(const Graph *graph);

// The same before its items.
bool *find_decimal_arrivals(const Graph *graph);

#endif
