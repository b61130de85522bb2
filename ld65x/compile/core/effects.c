#include "ld65x/compile/core/effects.h"

static const Effects NONE = {0};
static const Effects ANY = {.reads = {.everything = true, .escaped = true},
                            .writes = {.everything = true, .escaped = true},
                            .is_observable = true};

const Effects *effects_of_call(const Compilation *compilation, const IrFunction *caller,
                               ValueId call) {
    const IrValue *value = ir_value(caller, call);
    if (value->flags & IR_PURE_CALL)
        return &NONE;
    const IrValue *target = ir_value(caller, ir_resolve(caller, value->operands[0]));
    FunctionId callee = target->op == IR_ADDRESS && !target->address.addend
                            ? function_named(compilation, target->address.symbol)
                            : NO_FUNCTION;
    const Effects *effects =
        callee ? function_at(compilation, callee)->effects : compilation->foreign_effects;
    return effects ? effects : &ANY;
}

bool touches_global(const Compilation *compilation, const Touched *touched, GlobalId global) {
    if (touched->everything || (touched->escaped && compilation->globals.at[global].escapes))
        return true;
    FOR_EACH (named, &touched->globals)
        if (*named >= global)
            return *named == global;
    return false;
}
