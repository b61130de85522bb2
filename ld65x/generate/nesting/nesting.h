// The generator knows calls whose arguments are single operands, and formulas with no calls. These
// passes rewrite all else into those, with temporaries between them:
//
//     .let [n] = pick ([i] + 1) & x           .let [saved] = x        ; by keep_registers
//                                             .let y = [i] + 1
//                                             pick (y)
//                                             .let x = [saved]        ; by keep_registers
//                                             .let [n] = a & x
//
// Only liveness can tell what must be saved, and it needs the flow graph, which needs plain calls.
// So there are two steps. After the first, such a call is marked ITEM_NESTED, and so is each note
// of a register that carries one of its arguments or its result. The analysis overlooks those
// notes, and takes the call to change nothing. So it finds what is live as the source means it.
#ifndef LD65X_GENERATE_NESTING_NESTING_H
#define LD65X_GENERATE_NESTING_NESTING_H

#include "ld65x/program/link.h"

void share_strings(Link *link);

// The first step. Each result is stored in a temporary by the statements that follow its call.
void unnest_calls(Link *link);

// The second, after pruning. Where it can, it also has a result used where the callee leaves it.
void keep_registers(Link *link);

// After that: puts the body of each proc with the spec `inline` in place of its call statements.
bool has_inline_procs(const Link *link);
void inline_procs(Link *link);

#endif
