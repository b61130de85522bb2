// What saves.c and kept.c share while they work on one function's frame.
#ifndef LD65X_COMPILE_WHOLE_SAVER_H
#define LD65X_COMPILE_WHOLE_SAVER_H

#include "ld65x/compile/whole/frames.h"

typedef struct {
    ValueId value;
    uint32_t offset; // in the frame
    bool is_saved_earlier;
} Kept;

typedef VECTOR(Kept) KeptValues;

typedef struct {
    const Recursion *recursion;
    Arena *arena;
    FunctionId id;
    IrFunction *function;
    Frame *frame;
    uint32_t *offsets; // by SlotId: where it lies in the frame, plus 1; or 0
    // By ValueId: what a call needs kept; or what is saved early, before a terminator.
    KeptValues *kept;
    SlotId *homes; // by ValueId
} Saver;

// True of a call that may enter the function again. `id` points into the code of its block.
bool may_reenter(const Saver *saver, const ValueId *id);

// These add to the frame. The first fills `offsets`, and the second `kept` and `homes`.
void find_framed_slots(Saver *saver);
void find_kept_values(Saver *saver);

#endif
