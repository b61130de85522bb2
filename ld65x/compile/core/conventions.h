// Where a call's arguments and result are handed over. A function that only C calls by name has a
// convention of its own. Any other has the standard one of common/ir/procs.h, and all those whose
// address is taken use the same memory for it, so that one call suits them all.
#ifndef LD65X_COMPILE_CORE_CONVENTIONS_H
#define LD65X_COMPILE_CORE_CONVENTIONS_H

#include "ld65x/compile/core/assembly.h"

struct Conventions {
    Routines *routines;
    Indexes shared_arguments; // StorageIds, by position
    Indexes pointed_places;   // SymbolIds: C's names for the routines in ROM that it points at
    StorageId shared_result;
    StorageId surplus; // for the bytes that a call has and its callee has not
    // Storage, and a label of the object that is to name it, for the sake of assembly.
    Memberships labels;
};

// For all functions. It also checks the calls of assembly.
void choose_conventions(Compilation *compilation);

// Refuses a call through a pointer that may lead to assembly with other specs. It needs the list.
void list_pointed_places(Compilation *compilation);
void check_pointed_assembly(Compilation *compilation, const IrFunction *ir, const IrValue *call);

// False for a call through a pointer. Or else the callee is at this label or number.
bool find_callee(const IrFunction *caller, ValueId call, Operand *address);

// True if it begins by fetching its arguments from the stack. Callers take it for assembly.
bool takes_stack(const Compilation *compilation, FunctionId id);

static inline FunctionId function_at_address(const Compilation *compilation, Operand address) {
    FunctionId id = address.addend ? NO_FUNCTION : function_named(compilation, address.symbol);
    return takes_stack(compilation, id) ? NO_FUNCTION : id;
}

#endif
