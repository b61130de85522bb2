#include "ld65x/compile/core/effects.h"

static const Effects NONE = {0};
const Effects ANY_EFFECTS = {.reads = {.everything = true, .escaped = true},
                             .writes = {.everything = true, .escaped = true},
                             .is_observable = true};

const Effects *effects_of_call(const Compilation *compilation, const IrFunction *caller,
                               ValueId call) {
    const IrValue *value = ir_value(caller, call);
    if (value->flags & IR_PURE_CALL)
        return &NONE;
    FunctionId callee = direct_callee(compilation, caller, value);
    const Targets *targets = targets_of_call(compilation, value);
    const Effects *effects = callee    ? function_at(compilation, callee)->effects
                             : targets ? targets->effects
                                       : NULL;
    return effects ? effects : &ANY_EFFECTS;
}

bool touches_global(const Compilation *compilation, const Touched *touched, GlobalId global) {
    if (touched->everything || (touched->escaped && compilation->globals.at[global].escapes))
        return true;
    FOR_EACH (named, &touched->globals)
        if (*named >= global)
            return *named == global;
    return false;
}
