#ifndef LD65X_INPUT_RESOLVE_RESOLVE_H
#define LD65X_INPUT_RESOLVE_RESOLVE_H

#include "ld65x/program/link.h"

// Binds imports to exports, finds the entry, and brings operands into the form that link.h states.
void resolve_symbols(Link *link);

// The steps for procs, in procs.c. The first comes before names are bound, as a file's own
// declaration counts where the definition has no specs.
void note_declared_callees(Link *link);

// After names are bound, and before the operands of items are folded.
void resolve_procs(Link *link);

// A pass of its own, for when each argument is one operand.
void check_calls(Link *link);

// Once that is done: the proc with specs that is entered at an address, or NO_PROC.
ProcId definition_at(const Link *link, Operand address);

#endif
