// The steps of find_calls, and what the passes of this folder ask about calls.
#ifndef LD65X_COMPILE_WHOLE_CALLS_H
#define LD65X_COMPILE_WHOLE_CALLS_H

#include "common/components.h"
#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/whole/whole.h"

#include <string.h>

// Points `id` at the ValueId of each instruction. The body must add no block and no code.
#define FOR_CODE(id, function)                                                                     \
    FOR_EACH (id##_block, &(function)->blocks)                                                     \
        FOR_EACH (id, &id##_block->code)

// Sets `id` to each function that is needed.
#define FOR_FUNCTIONS(id, compilation)                                                             \
    for (FunctionId id = 1; (id) < (compilation)->functions.count; (id)++)                         \
        if (function_at(compilation, id)->ir)

// A value of some function.
typedef struct {
    FunctionId function;
    ValueId value;
} Site;

typedef VECTOR(Site) Sites;

// By FunctionId: the calls that name it.
Sites *find_call_sites(Arena *arena, const Compilation *compilation);

// True if it may be called in other ways than those.
static inline bool has_unseen_callers(const Function *function) {
    return function->is_visible || function->is_address_taken;
}

static inline bool is_main(const Compilation *compilation, const Function *function) {
    return strcmp(function->name, "main") == 0 ||
           (function->ir && function->ir->symbol == compilation->link->entry);
}

// False if the two disagree on the arguments or the result, as they may without a prototype.
bool call_suits(const IrFunction *caller, const IrValue *call, const IrFunction *callee);

// True if the two may become one function: the source puts neither where the other may not be.
bool may_share_code(const Compilation *compilation, FunctionId host, FunctionId guest);

// Then no function may grow larger than a bank.
bool has_banks(const Compilation *compilation);

// True if it is entered by an interrupt or a transition, and so by no call that returns.
bool is_entered_otherwise(const Compilation *compilation, FunctionId id);

void refresh_frequencies(IrFunction *function);

// The nodes are the FunctionIds, and then the indexes of Compilation.targets.
typedef struct {
    Groups callees;
    Components components;
} CallGraph;

// The node that an instruction calls, or 0. `id` points into the code of its block.
uint32_t node_of_call(const Compilation *compilation, const IrFunction *function,
                      const ValueId *id);

// Also sets Compilation.order, and each function's cycle. It relies on the targets of calls.
CallGraph order_functions(Arena *arena, Compilation *compilation);

// Has calls through pointers test for the targets that lie in their cycle, and call those by name.
void make_recursion_direct(Arena *arena, Compilation *compilation);

// Fills Compilation.targets. `aliases` is by FunctionId.
void find_targets(Arena *scratch, Compilation *compilation, Aliases *const *aliases);

void find_effects(Arena *scratch, Compilation *compilation, Aliases *const *aliases,
                  const CallGraph *graph);

#endif
