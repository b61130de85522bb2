// Recursion, where every function has just one place for each of its values and slots.
//
// A function in a cycle of calls takes a *frame* from a stack in RAM, which grows down. The frame
// holds the slots that are in use during a call that may enter the function again, and while such a
// call runs, the values that are needed after it.
//
// The hardware stack would hold only some 100 return addresses. So functions that call one another
// by name are *merged* into one, in which those calls are jumps, and the first byte of a frame says
// where to go on. What cannot be merged checks the hardware stack before each call.
#ifndef LD65X_COMPILE_WHOLE_FRAMES_H
#define LD65X_COMPILE_WHOLE_FRAMES_H

#include "ld65x/compile/whole/calls.h"

typedef struct {
    uint32_t size;
    SlotId pointer; // holds its address
    uint32_t group; // the same for functions that are to be merged; or else 0
    // Others may use the stack while it runs, so the library's pointer must follow its own.
    bool is_public;
    bool reenters_by_call; // and not only by a jump
    uint32_t height;       // the longest chain of calls that it may begin, outside its cycle
} Frame;

typedef struct {
    Arena *arena;
    Compilation *compilation;
    CallGraph graph;
    Frame *frames;      // by FunctionId
    bool is_in_handler; // an interrupt may take frames
} Recursion;

// True if the call will become a jump.
static inline bool is_merged_call(const Recursion *recursion, FunctionId caller,
                                  FunctionId callee) {
    uint32_t group = recursion->frames[caller].group;
    return group && group == recursion->frames[callee].group;
}

// Moves slots to the frame, saves values there, and fills in its size and its pointer.
void fill_frame(const Recursion *recursion, FunctionId id);

// The function must have had that done. Takes its frame at the start and gives it back at the end.
void open_frame(const Recursion *recursion, FunctionId id);

// Makes one function of a group that has had both done.
IrFunction *merge_group(const Recursion *recursion, Members group, const Sites *calls);

// These add code that works on the frame's pointer.

ValueId load_pointer(IrBuilder *builder, const Frame *frame);
// Sets it to the library's.
void fetch_pointer(const Recursion *recursion, IrBuilder *builder, const Frame *frame);
// The builder may end up in another block.
void take_stack(const Recursion *recursion, IrBuilder *builder, const Frame *frame, uint32_t size);
void release_stack(const Recursion *recursion, IrBuilder *builder, const Frame *frame,
                   uint32_t size);
// With a value, it stores that; or else it loads one of this width.
ValueId access_frame(const Recursion *recursion, IrBuilder *builder, const Frame *frame,
                     uint32_t offset, unsigned width, ValueId value);
// Stops the program unless the hardware stack has room for what the function may call.
void check_hardware_stack(const Recursion *recursion, IrBuilder *builder, const Frame *frame);

#endif
