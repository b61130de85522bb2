// The steps of optimise_whole_program. Each needs find_calls' facts, and leaves every function
// tidy.
#ifndef LD65X_COMPILE_WHOLE_IMPROVE_H
#define LD65X_COMPILE_WHOLE_IMPROVE_H

#include "ld65x/compile/whole/calls.h"
#include "ld65x/compile/whole/costs.h"

typedef struct {
    Compilation *compilation;
    Arena *arena;          // for one round
    VECTOR(bool) is_stale; // by FunctionId: optimising it again may gain something
    float growth_left;     // the bytes that may yet be spent on speed
} Program;

static inline bool may_be_optimised(const IrFunction *function) {
    return function->level != LEVEL_NONE && !(function->flags & FUNCTION_CALLS_SETJMP);
}

void mark_stale(Program *program, FunctionId id);
// Those that name a global which is marked, by GlobalId.
void mark_users_stale(Program *program, const bool *globals);
// Optimises the function if it is stale.
void refresh(Program *program, FunctionId id);

// These say whether they have changed anything that find_calls would notice.

bool cut_dead_ends(Program *program);
bool loop_tail_calls(Program *program);
bool make_calls_direct(Program *program);
bool improve_globals(Program *program);
bool part_members(Program *program);
bool make_slots_global(Program *program);
bool inline_calls(Program *program);
bool clone_functions(Program *program);

// Carries constants and ranges into callees, and through globals.
void propagate_arguments(Program *program);
// Carries ranges out of them.
void propagate_results(Program *program);
// Drops and narrows parameters and results.
void trim_signatures(Program *program);

// With the constant arguments of `call` in their places; or if that is NULL, as it is.
Cost cost_of_body(Arena *arena, const IrFunction *function, const IrFunction *caller,
                  const IrValue *call);
// Of handing over the arguments and the result, and of the jsr and the rts.
Cost cost_of_call(const IrFunction *caller, const IrValue *call);

// True if so many more bytes are worth it, and the program may still grow by them.
bool spend(Program *program, float bytes, float worth);

// How many bytes it is worth to go from one cost to the other, at a call of this frequency.
float worth_of_saving(const Function *caller, float frequency, float cycles_before,
                      float cycles_after);

#endif
