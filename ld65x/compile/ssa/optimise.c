// The order of the scalar passes.
#include "ld65x/compile/ssa/ssa.h"

void clean_function(Compilation *compilation, FunctionId id) {
    IrFunction *function = function_at(compilation, id)->ir;
    ir_tidy(function);
    if (function->level != LEVEL_NONE && !(function->flags & FUNCTION_CALLS_SETJMP)) {
        promote_slots(function);
        simplify(compilation, function);
        clean_flow(function);
        promote_slots(function);
        mark_volatile_accesses(compilation, function);
        number_values(function);
        remove_dead_code(function);
    }
    ir_compact(function);
}

void optimise_function(Compilation *compilation, FunctionId id) {
    clean_function(compilation, id);
}
