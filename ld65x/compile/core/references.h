// What names what, by whole units. This is all that the back end knows of the flow of assembly,
// since the flow graph can be built only once there is code.
#ifndef LD65X_COMPILE_CORE_REFERENCES_H
#define LD65X_COMPILE_CORE_REFERENCES_H

#include "ld65x/compile/core/compilation.h"

// These append the units that an operand depends on; and those that a unit names or falls into.
void list_units_of(const Link *link, Arena *arena, Operand operand, Indexes *found);
void list_named_units(const Link *link, Arena *arena, UnitId id, Indexes *found);

// Marks all that the pending units lead to, and uses the list up. It goes no further from a unit
// that is marked already.
void mark_reached_units(const Link *link, Arena *arena, Indexes *pending, bool *marks);

// All that pruning may keep though nothing names it. That includes all of the program's assembly.
Indexes list_possible_roots(const Link *link, Arena *arena);

// The function that a unit is, or NO_FUNCTION.
FunctionId function_of_unit(const Compilation *compilation, UnitId id);

// What a call of assembly may lead to.
typedef struct {
    Indexes functions;
    bool jumps_indirectly; // so perhaps to any function whose address is taken
    bool enters_module;    // one that is linked apart, and may run more of ours than is listed
} Callbacks;

Callbacks find_callbacks(const Compilation *compilation, Arena *arena, SymbolId assembly);

#endif
