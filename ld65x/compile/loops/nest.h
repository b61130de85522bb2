// The loops of one function, in the form that the passes of this folder rely on: each is entered
// from one *preheader*, goes round through one *latch*, and is left through *exits*, which are
// blocks that hold nothing yet and have no other way in. A *round* is one run from the header on.
#ifndef LD65X_COMPILE_LOOPS_NEST_H
#define LD65X_COMPILE_LOOPS_NEST_H

#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ranges.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/variables.h"
#include "ld65x/compile/whole/costs.h"

enum {
    MOST_EXITS = 6 // at which a value is computed afresh
};

typedef struct {
    LoopId id;
    BlockId header, preheader, latch;
    Indexes blocks; // with those of inner loops, in the graph's order
    Indexes exits;
    Indexes accesses; // the instructions that touch memory, calls too
    uint32_t size;    // in instructions
    uint32_t height;  // of the loops within it; 0 for an innermost one
    bool has_calls;
    bool has_recursion; // so each value that lives through it must be saved on a stack
} Loop;

typedef struct {
    Arena *arena;
    const Compilation *compilation;
    const Function *owner;
    IrFunction *function;
    Rewriter rewriter; // what it makes waits for put_at_start or put_at_end
    const IrGraph *graph;
    VECTOR(Loop) loops; // outer ones first; those that are too large or too deep are left out
    uint32_t value_count, block_count; // at first
    Known *known;                      // by ValueId, below value_count
    bool *outlives;                    // likewise: it is used outside its innermost loop
    const Ranges *ranges;
    const Aliases *aliases;
    ValueId *copies;    // room for a pass, by ValueId; NULL until one needs it
    bool *is_steady;    // likewise
    bool *is_reached;   // likewise, by BlockId
    VECTOR(Twin) twins; // for close_nest
    bool changed;
} Nest;

// With `shares_exits`, a loop has one exit for each place that it leaves for, not for each edge.
void open_nest(Nest *nest, const Compilation *compilation, FunctionId id, bool shares_exits);
// Leaves the function tidy.
void close_nest(Nest *nest);

// These are worked out at the first call, which comes before any edge is changed.
const Ranges *nest_ranges(Nest *nest);
const Aliases *nest_aliases(Nest *nest);

// A call may end the program.
static inline bool has_one_end(const Loop *loop) {
    return loop->exits.count == 1 && !loop->has_calls;
}

static inline bool loop_holds(const Nest *nest, const Loop *loop, BlockId block) {
    return ir_loop_holds(nest->graph, loop->id, block);
}

static inline bool is_invariant(const Nest *nest, const Loop *loop, ValueId id) {
    return !loop_holds(nest, loop, resolved(nest->function, id)->block);
}

static inline bool reaches_exit(const Nest *nest, ValueId id, BlockId exit) {
    return ir_dominates(nest->graph, ir_value(nest->function, id)->block, exit);
}

static inline bool is_access(const IrValue *value) {
    return value->op == IR_LOAD || value->op == IR_STORE;
}

static inline uint32_t size_of_access(const IrFunction *function, const IrValue *access) {
    return access->op == IR_LOAD ? access->width : width_of(function, access->operands[1]);
}

// True if the instruction of the CPU that uses it as an address also computes it.
static inline bool is_addressing_mode(const IrFunction *function, ValueId id) {
    if (op_of(function, id) != IR_ADD)
        return false;
    ValueId index = operand_of(function, id, 1);
    return op_of(function, index) == IR_EXTEND ||
           (is_number(function, index) && number_of(function, index) <= UINT8_MAX);
}

static inline float frequency_of(const Nest *nest, BlockId block) {
    return ir_block(nest->function, block)->frequency;
}

// How many bytes it is worth to save these cycles in each run of the block.
float worth_in(const Nest *nest, BlockId block, float cycles);
// Of an instruction that is older than the nest.
Cost cost_of(const Nest *nest, ValueId id);

// False if nothing that one address leads to, in any round, can be reached by the other.
bool may_share_object(Nest *nest, ValueId a, ValueId b);

// What a phi gets from this predecessor.
ValueId *phi_input(const IrFunction *function, ValueId phi, BlockId from);

// The successor by which a block that ends in a branch leaves the loop, if the other stays; or -1.
int leaving_side(const Nest *nest, const Loop *loop, BlockId block);

// These take all that the rewriter has made. The start is after the phis, where new ones go too;
// the end is before the terminator.
void put_at_start(Nest *nest, BlockId block);
void put_at_end(Nest *nest, BlockId block);
void put_before(Nest *nest, ValueId id);
// At the end, but before a last instruction that only a branch uses, which then stays in a flag.
void put_before_test(Nest *nest, BlockId block);

// From the start of this block on, `with` serves in the place of `original`.
void redefine(Nest *nest, ValueId original, ValueId with, BlockId block);

#endif
