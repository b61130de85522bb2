// The rules that a function of IR must keep. They guard the linker from damaged objects, and show
// which pass has gone wrong.
#ifndef COMMON_IR_VERIFY_H
#define COMMON_IR_VERIFY_H

#include "common/ir/ir.h"

// NULL, or the first fault in its structure, widths or dominance. It trusts no id in the function
// but those of symbols and origins. Copies, deleted values and unreached blocks may be there.
const char *ir_verify(Arena *arena, const IrFunction *function);

// The same, for a function from a file, which has no copy and nothing that is the linker's own.
const char *ir_verify_stored(Arena *arena, const IrFunction *function);

#endif
