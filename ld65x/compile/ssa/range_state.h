// What the parts of the analysis of ranges share.
#ifndef LD65X_COMPILE_SSA_RANGE_STATE_H
#define LD65X_COMPILE_SSA_RANGE_STATE_H

#include "ld65x/compile/ssa/ranges.h"
#include "ld65x/compile/ssa/scopes.h"

// What taking an edge shows of one value.
typedef struct {
    ValueId subject;
    ValueId other;   // what it was compared with, or NO_VALUE for 0
    uint8_t op;      // the comparison that came out true; IR_SWITCH for a case
    bool is_first;   // the subject was its first operand
    bool is_derived; // instead, it is the operand of the subject of the fact before
    uint32_t successor;
    Range range;
} Fact;

typedef struct {
    uint32_t first_fact, end_of_facts;
    uint32_t ways_in; // but for those that close a loop
    bool is_reached;
    bool has_cases;
    bool is_switched_to;
    bool takes[2]; // the edges of a jump or a branch
} BlockState;

typedef struct {
    GlobalId global;
    uint32_t first, stride;
    Range range;
} TableRange;

// An access of a short array, with a phi for the index.
typedef struct {
    BlockId block;
    uint8_t most; // just past the last element
} IndexUse;

struct Ranges {
    Arena *arena;
    const Compilation *compilation;
    const IrFunction *function;
    const IrGraph *graph;
    uint32_t count;
    Range *of;            // by ValueId; empty while nothing computes it
    Scopes *scopes;       // by ValueId: its facts
    BlockState *blocks;   // by BlockId
    uint64_t *repeats;    // by LoopId
    IndexUse *index_uses; // by ValueId: the first of each phi
    VECTOR(Fact) facts;
    VECTOR(TableRange) tables;
    uint32_t table_budget; // how many more entries may be read
};

// In a block; or, if there is a `to`, on the way from it to there.
typedef struct {
    BlockId block, to;
} Point;

// conditions.c

void find_facts(Ranges *ranges);
// Works out which edges leave a block, and their facts.
void follow_edges(Ranges *ranges, BlockId block);
bool is_edge_taken(const Ranges *ranges, BlockId from, BlockId to);
// These may be empty.
Range range_at(const Ranges *ranges, ValueId value, Point point);
Range result_at(const Ranges *ranges, IrOp op, unsigned width, ValueId a, ValueId b, Point point);

// induction.c

void find_index_uses(Ranges *ranges);
// Narrows the range of a sum, if it steps on a value that is sure to index a short array.
Range bound_index(const Ranges *ranges, const IrValue *sum, Range range);
// What comes into a phi by the edges that close a cycle, or by the others.
Range incoming_range(const Ranges *ranges, ValueId phi, bool is_closing);
// Sets the loop's `repeats`, and narrows what comes into each phi of its header.
void bound_loop(Ranges *ranges, LoopId loop, Range *incoming);

// contents.c

Range range_of_load(Ranges *ranges, ValueId load);

#endif
