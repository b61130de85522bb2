// Builds the code that stands for an operation, and counts what it will cost on the 6502. A dry
// emitter only counts, and its values are all NO_VALUE. So one text both prices a way and takes it.
#ifndef LD65X_COMPILE_EXPAND_EMITTER_H
#define LD65X_COMPILE_EXPAND_EMITTER_H

#include "common/names.h"
#include "ld65x/compile/expand/tables.h"

typedef struct {
    float bytes, cycles;
} Cost;

// What scales.c has found so far.
typedef struct {
    NameTable goals;
    VECTOR(uint64_t) steps; // by goal, less 1
} Scales;

typedef struct {
    Compilation *compilation;
    Tables *tables;
    Scales *scales;
    uint32_t site;        // as ask_for_table wants it; or 0
    bool *asks_for_table; // set if it does; may be NULL
    IrBuilder builder;
    bool is_dry;
    float worth; // of a cycle here, in bytes
    float runs;  // of the code being built, for each run of the operation
    Cost cost;
} Emitter;

// A value with its width, which a dry emitter could not look up.
typedef struct {
    ValueId id;
    unsigned width;
} Number;

static inline unsigned least_of(unsigned a, unsigned b) {
    return a < b ? a : b;
}

static inline unsigned bits_in(uint64_t number) {
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

static inline unsigned bytes_in(uint64_t number) {
    return number ? (bits_in(number) + 7) / 8 : 1;
}

// A dry emitter for the same place, with nothing spent.
Emitter trial_of(const Emitter *emitter);
// In bytes.
float total_cost(const Emitter *emitter);
void charge(Emitter *emitter, float bytes, float cycles);
// For adding, or the like, over this many bytes.
void charge_arithmetic(Emitter *emitter, unsigned width);

// These cost nothing.
Number emit_constant(Emitter *emitter, unsigned width, uint64_t number);
Number emit_free(Emitter *emitter, IrOp op, Number a, Number b);
Number emit_resized(Emitter *emitter, Number a, unsigned width, bool is_signed);
// `count` bytes from byte `first` on.
Number emit_slice(Emitter *emitter, Number a, unsigned first, unsigned count);
// Puts `high` above `low`, which may have the width 0.
Number emit_joined(Emitter *emitter, Number low, Number high);

// An operation or a comparison of integers.
Number emit_operation(Emitter *emitter, IrOp op, Number a, Number b);
Number emit_with(Emitter *emitter, IrOp op, Number a, uint64_t constant);
Number emit_shift(Emitter *emitter, IrOp op, Number a, unsigned count);
Number emit_negated(Emitter *emitter, Number a);
Number emit_is_negative(Emitter *emitter, Number a);

// A number, or an address with that added.
typedef struct {
    uint64_t number;
    SymbolId symbol;
} TableEntry;

// False if the value is no constant that a table can hold.
bool as_table_entry(const IrFunction *function, ValueId id, TableEntry *entry);

// The entry of `entries` that `index` selects, from a table for each byte that varies. The index is
// a byte, from `first` on.
Number emit_lookup(Emitter *emitter, unsigned width, Number index, unsigned first,
                   const TableEntry *entries, unsigned count);

// Makes `old` stand for the new value.
void give(Emitter *emitter, ValueId old, Number with);

// A stretch of code that runs under a condition, or again and again.
typedef struct {
    BlockId first, after;
    float runs; // outside it
} Stretch;

Stretch begin_when(Emitter *emitter, Number test, float share);
void end_when(Emitter *emitter, Stretch when);
// Straight after end_when.
Number emit_either(Emitter *emitter, Number skipped, Number changed);
Number emit_negated_when(Emitter *emitter, Number test, Number a);

// It runs at least once.
Stretch begin_loop(Emitter *emitter, float repeats);
// Straight after begin_loop. Each such variable needs a set_next.
Number emit_variable(Emitter *emitter, Number initial);
void set_next(Emitter *emitter, Number variable, Number next);
void repeat_while(Emitter *emitter, Stretch loop, Number test);

#endif
