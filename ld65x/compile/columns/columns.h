// The 6502 reaches `table,x` in one instruction, but a member of an array of structs only after a
// multiplication, or through a pointer. So a programmer keeps one array for each byte of the
// struct, and passes indexes where C has pointers. This does the same, wherever the program cannot
// tell.
//
// The objects that one class of pointers leads into become the *rows* of one table, as wide as the
// class's stride. Each *column* is a global or a slot of its own, and a pointer becomes the number
// of its row.
#ifndef LD65X_COMPILE_COLUMNS_COLUMNS_H
#define LD65X_COMPILE_COLUMNS_COLUMNS_H

#include "ld65x/compile/core/compilation.h"

// It runs before the other passes have blurred which operand of a sum is the pointer. True if it
// made any, which leaves the facts of find_calls out of date.
bool split_into_columns(Compilation *compilation);

#endif
