// The 6502 works a byte at a time, and many bytes of C's values are constant or never used. So each
// value is split into its bytes, with the carry between them as a value, and those are folded and
// deleted one by one.
//
// In the result every value has width 1, but for the constant address of an access or a call.
// - IR_ADD adds a small constant, and needs no carry.
// - IR_LOAD and IR_STORE have a constant address.
// - IR_CALL has a constant address or the two bytes of a pointer, and then the bytes of the
//   arguments. Its `index` is the call that it came from.
// - IR_PARAMETER counts bytes.
// - IR_BRANCH tests a carry, an IR_NOT_EQUAL, or an IR_LESS_SIGNED than 0, and nothing else uses
//   those two.
#ifndef LD65X_COMPILE_BYTES_BYTES_H
#define LD65X_COMPILE_BYTES_BYTES_H

#include "ld65x/compile/core/compilation.h"

IrFunction *split_into_bytes(Arena *arena, Compilation *compilation, FunctionId id);

#endif
