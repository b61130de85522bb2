// Writing a routine of arithmetic in line.
#ifndef LD65X_GENERATE_STATEMENTS_SPLICES_H
#define LD65X_GENERATE_STATEMENTS_SPLICES_H

#include "ld65x/compile/fragments/fragments.h"
#include "ld65x/generate/statements/coder.h"

// A block of a fragment.
typedef struct {
    const MachineInstruction *first, *end;
    RegisterSet needed; // after it
} Stretch;

typedef struct {
    const MachineInstruction *load, *store;
} Transfer;

// The transfers of the operand and of the result are left out.
typedef struct {
    Transfer in;
    const MachineInstruction *call;
    Transfer out;
} Splice;

// Zeroed if the routine must be called.
Splice find_splice(const Coder *coder, const Stretch *code, const MachineInstruction *call);
// With the variables that `in` loads and `out` stores, which must lie apart.
void write_splice(Coder *coder, const Splice *splice, Operand operand, Operand result);

#endif
