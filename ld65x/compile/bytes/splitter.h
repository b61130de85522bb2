// What the parts of split_into_bytes share.
#ifndef LD65X_COMPILE_BYTES_SPLITTER_H
#define LD65X_COMPILE_BYTES_SPLITTER_H

#include "common/groups.h"
#include "common/ir/graph.h"
#include "ld65x/compile/bytes/arithmetic.h"
#include "ld65x/compile/bytes/bytes.h"
#include "ld65x/compile/ssa/ranges.h"

// An address as an instruction can name it: a constant or a pointer, and perhaps an index.
typedef struct {
    ValueId base;      // a constant of width 2; or NO_VALUE, and then there is a pointer
    ValueId low, high; // of the pointer
    ValueId index;     // the constant 0 for none
} Addressing;

// A comparison of several bytes is often settled by the first. So its block is cut there, and
// leaves early.
typedef struct {
    BlockId block;
    uint32_t position; // of what comes after the test
    ValueId test;
    bool is_inverted;
    BlockId to;
    float share; // of the runs that go there
} EarlyExit;

typedef struct {
    ValueId byte, source;
    unsigned place; // of the byte in the source
} BytePhi;

typedef struct {
    Compilation *compilation;
    FunctionId id;
    Arena *arena;
    const IrFunction *source;
    IrGraph graph;
    const Ranges *ranges; // NULL under -O0
    ByteBuilder builder;  // blocks keep their numbers

    // By the source's ValueId.
    ValueId **bytes;
    const uint32_t *uses;
    bool *goes_far;         // as an index, it may lead through several pages
    bool *is_cut;           // only its low byte is used
    Addressing *addressing; // of a sum, if there is a better way than to add; else zeroed
    uint8_t *widest_access; // through it; or NOT_ONLY_ACCESSED

    Groups shifts;   // of it by one bit
    Indexes shifted; // by a byte's ValueId, as far as it goes: the value with shifts that has it

    VECTOR(EarlyExit) exits;
    VECTOR(BytePhi) phis;
} Splitter;

enum {
    NOT_ONLY_ACCESSED = UINT8_MAX
};

Multibyte bytes_of(Splitter *splitter, ValueId source);

// The constant address of width 2 that this is, in the new function; or NO_VALUE.
ValueId constant_address(Splitter *splitter, ValueId source);

void rebase_sums(Arena *arena, IrFunction *function, const IrGraph *graph);

// On the function in bytes, which then has dead code if this is true.
bool join_lone_bits(Arena *arena, IrFunction *function);
void order_terms(Arena *arena, IrFunction *function);

void survey_accesses(Splitter *splitter);
void choose_addressing(Splitter *splitter, ValueId sum);
Multibyte split_load(Splitter *splitter, const IrValue *load);
void split_store(Splitter *splitter, const IrValue *store);

void remember_bytes(Splitter *splitter, ValueId source, const Multibyte *wide);

void survey_far_indexes(Splitter *splitter);

// For the branch that ends the block in hand. It has no byte if there is no such way.
Truth compare_for_arm(Splitter *splitter, const IrValue *test);

void survey_shifts(Splitter *splitter);
void split_branch(Splitter *splitter, const IrValue *branch);
void add_early_exits(Splitter *splitter);

#endif
