// Which accesses to memory may touch the same bytes. An access stays inside the object that its
// address was derived from, and a pointer of unknown origin leads only into objects that escape.
#ifndef LD65X_COMPILE_SSA_ALIAS_H
#define LD65X_COMPILE_SSA_ALIAS_H

#include "ld65x/compile/core/compilation.h"

typedef enum {
    ORIGIN_UNKNOWN, // a pointer from elsewhere, or a symbol that is no Global
    ORIGIN_NUMBER,  // it may be derived from a number, and so lead to hardware
    ORIGIN_GLOBAL,
    ORIGIN_SLOT,
} ProvenanceKind;

// The object that an address is derived from, through sums and phis.
typedef struct {
    ProvenanceKind kind;
    uint32_t object; // a GlobalId or a SlotId
} Provenance;

enum {
    UNKNOWN_SIZE = UINT16_MAX + 1
};

// The bytes from base + index + offset on.
typedef struct {
    Provenance origin;
    // A value; or with `is_named` the SymbolId or SlotId of a constant, NO_SYMBOL for a number.
    uint32_t base;
    bool is_named;
    ValueId index;  // or NO_VALUE
    uint32_t reach; // the most that the index can be, or UNKNOWN_SIZE
    int32_t offset;
    uint32_t size;
} Footprint;

typedef struct Aliases Aliases;

// The function is tidy. The answers stay right while every value keeps its meaning.
Aliases *find_aliases(Arena *arena, const Compilation *compilation, const IrFunction *function);

Provenance origin_of(const Aliases *aliases, ValueId address);
// True if a pointer of unknown origin may lead into it.
bool origin_escapes(const Aliases *aliases, Provenance origin);
// The GlobalIds whose addresses this function lets go where origin_of cannot follow them.
const Indexes *leaked_globals(const Aliases *aliases);
// In bytes; UNKNOWN_SIZE if it is no object of C's.
uint32_t object_size(const Aliases *aliases, Provenance origin);

// These two need no analysis, and the compilation may be NULL. The bytes from a named address to
// the end of its object; 0 if it is any other value, or C does not define the object.
int64_t room_after(const Compilation *compilation, const IrFunction *function, ValueId address);
// Such an address is not null, and equals none in another object.
bool points_inside(const Compilation *compilation, const IrFunction *function, ValueId address);

Footprint place_at(const Aliases *aliases, ValueId address, uint32_t size);
// What a load reads, or what a store, a move or a fill writes.
Footprint place_of_access(const Aliases *aliases, ValueId access);

// True if the two differ only in offset and size. This and the rest take each value to be the same
// for both: across the repeats of a loop, ask about a place whose address does not change in it.
bool places_share_base(const Footprint *a, const Footprint *b);
bool places_may_overlap(const Aliases *aliases, const Footprint *a, const Footprint *b);

// Of any instruction. A call is judged by its callee's effects. A volatile access may start a
// transfer, switch a bank or wait for a handler, so it may read and write whatever escapes.
bool may_write(const Aliases *aliases, ValueId instruction, const Footprint *place);
bool may_read(const Aliases *aliases, ValueId instruction, const Footprint *place);

#endif
