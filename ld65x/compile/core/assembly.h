// C calls assembly by its specs. The bytes of the arguments, in order, are those of the parameters.
// The bytes of the result are the registers of `returns:` in the order a, x, y; and then those at
// the proc's label `result`, or else one for its flag.
#ifndef LD65X_COMPILE_CORE_ASSEMBLY_H
#define LD65X_COMPILE_CORE_ASSEMBLY_H

#include "ld65x/compile/core/compilation.h"

typedef struct {
    ProcId proc;           // NO_PROC if it has no specs
    Convention convention; // with all the parameters, and all the result that there can be
    bool needs_statement;  // it takes bytes on the stack, or a count, so it has no `arguments`
} AssemblyRoutine;

typedef struct Routines Routines;

Routines *new_routines(Compilation *compilation);

// What is known of the assembly at a label or a number. It lasts until the next call.
const AssemblyRoutine *routine_at(Routines *routines, Operand address);

// The label NAME.result of a proc of either language, or NO_SYMBOL.
SymbolId result_label(const Routines *routines, const Proc *proc);

// Reports a call whose arguments or result do not suit the specs.
void check_assembly_call(Routines *routines, const IrFunction *caller, ValueId id, Operand address);

#endif
