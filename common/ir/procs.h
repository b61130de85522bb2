// In an object a C function is a proc like any other, so that assembly, modules and lib65 need know
// nothing of C. Its specs are the *standard convention*:
//
//   - The first parameter is in A, or in A (low) and X, unless it has more than 2 bytes.
//   - Each other one is a temporary, and counts as a parameter for every 2 bytes. With
//     PROC_KEEPSTACK, as for a module's export, those are on the stack instead.
//   - The result is in A and X, and from its third byte on in the temporary NAME.result.
//
// Its items only stand in for the code that ld65x makes. They mention each symbol that the IR
// names.
#ifndef COMMON_IR_PROCS_H
#define COMMON_IR_PROCS_H

#include "common/ir/ir.h"
#include "common/object.h"

#define RESULT_SUFFIX ".result"

enum {
    STANDARD_REGISTER_BYTES = 2
};

// Makes function->symbol the label of a new proc, for IR that is complete. The caller gives the
// unit its segment, file and any wishes for its place; and the proc any flags and group.
ProcId add_proc_for_function(Object *object, const IrFunction *function, Unit unit, Proc proc);

// The labels NAME.result of the procs of either language, and among them one proc's or NO_SYMBOL.
Indexes list_result_labels(Arena *arena, const Object *object);
SymbolId find_result_label(const Object *object, const Indexes *labels, const Proc *proc);

void append_mentions(Object *object, Unit *unit, const IrFunction *function);

// Adds the late piece or the instruction with which such a proc begins or returns.
void append_proc_entry(Object *object, Unit *unit, const Proc *proc, Cpu cpu, Location where);
void append_proc_return(Object *object, Unit *unit, const Proc *proc, Cpu cpu, Location where);

#endif
