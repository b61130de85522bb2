// A thunk can carry most calls from one bank to another, but not all. A short branch cannot reach
// one. A callee that reads the bytes after its jsr needs the caller's bank. An interrupt must find
// its handler whichever bank is there. Each such case is a *bond*, which limits where units may
// lie.
#ifndef LD65X_ANALYSIS_BONDS_BONDS_H
#define LD65X_ANALYSIS_BONDS_BONDS_H

#include "ld65x/analysis/flow/graph.h"

typedef enum {
    BOND_TOGETHER, // both lie in one bank, or both outside the windows
    BOND_VISIBLE,  // `used` lies in the bank of `user`, or outside the windows
    BOND_FIXED,    // `user` lies outside the windows
} BondKind;

typedef struct {
    UnitId user, used; // the same for BOND_FIXED
    Location where;
    const char *why; // a clause, such as "it holds a .with"
    BondKind kind;
    bool is_advice; // the thunks may manage without it, and say so themselves if they cannot
} Bond;

typedef VECTOR(Bond) Bonds;

// They do not depend on where the units lie, and last as long as the facts.
Bonds find_bonds(const Link *link);
void bind_hidden_units(Graph *graph, Bonds *bonds); // one step of that

// How a routine, or one that it jumps to, treats the stack below it.
enum {
    TAKES_STACK = 1 << 0,    // it has arguments there, so nothing may be pushed on top of them
    HANDLES_RETURN = 1 << 1, // it reads, changes or drops its return address
    ENDS_ABROAD = 1 << 2,    // in an rti, or in a jump to foreign code
    CHANGES_STACKS = 1 << 3, // it, or a callee, may return by way of another routine's frame
    JUMPS_IN_CYCLE = 1 << 4, // it may jump to code that leads back to it
    ENDS_HANDLER = 1 << 5,   // a handler jumps to it, and it ends abroad
    CLEANS_STACK = 1 << 6,   // it removes its arguments
    RETURNS_AGAIN = 1 << 7,  // setjmp: by then only its return address is left of its call
};

const uint8_t *find_stack_manners(const Link *link); // by routine

// The jsr, jump or branch that ends the node, if it goes straight to a label; or NULL.
const Item *direct_transfer(const Graph *graph, NodeId node);

// The item's operand; with `label >> 8` and its kin as a part of that label.
Operand address_named_by(const Link *link, const Item *item);

// The code that an operand which is computed from the label may mean, or NO_NODE.
NodeId code_landed_on(const Graph *graph, SymbolId label, Operand operand);

// The code whose address the item has as a value, plain or less 1; or NO_NODE.
NodeId code_named_by(const Graph *graph, NodeId node, const Item *item);

// True if the code is the first of a row of jumps, which are reached by adding to its address.
bool has_rows(const Graph *graph, NodeId code);

// True if its label may be meant as the end of the data before it.
bool ends_data(const Graph *graph, NodeId code);

// By node: code that no .calls names, and that may be read through a pointer, as to be copied.
const bool *find_copied_code(Graph *graph);

// The bytes on the stack that a call's callee may use.
typedef struct {
    int32_t before, after; // the call; negative if that cannot be told
} StackedArguments;

StackedArguments count_stacked_arguments(const Graph *graph, const uint8_t *manners, NodeId call);

// True if the node may run again before its call has returned.
bool may_be_reentered(const Graph *graph, NodeId call);

#endif
