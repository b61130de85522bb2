// The passes that look at all the functions together.
#ifndef LD65X_COMPILE_WHOLE_WHOLE_H
#define LD65X_COMPILE_WHOLE_WHOLE_H

#include "ld65x/compile/core/compilation.h"

// What recursive functions need of the library; see runtime/c/recursion.s.
#define STACK_LIMIT "__c_stack_limit"
#define STACK_ROOM "__c_stack_room"
#define STACK_OVERFLOW "__c_stack_overflow"

// Drops the functions that nothing needs, and fills Compilation.order and the fields marked
// "calls".
void find_calls(Compilation *compilation);

// Inlines, and carries what is known across calls. It leaves find_calls' facts true.
void optimise_whole_program(Compilation *compilation);

// In a link with modules, has a call through a pointer pass no more than fits the registers.
void pack_pointer_calls(Compilation *compilation);

// Sees to it that no value or slot is live across a call that may enter its function again.
void add_frames(Compilation *compilation);

#endif
