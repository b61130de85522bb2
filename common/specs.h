// A proc's specs are its calling convention: where its parameters go, what it preserves and
// returns. as65 and ld65x must draw the same conclusions from them, so both ask here.
#ifndef COMMON_SPECS_H
#define COMMON_SPECS_H

#include "common/widths.h"

enum {
    MAX_STACK_ARGUMENT_BYTES = 240,
    MAX_ARGUMENTS = 255,
};

// A view that FOR_EACH takes.
typedef struct {
    const Parameter *at;
    uint32_t count;
} Parameters;

Parameters proc_parameters(const Object *object, const Proc *proc);

static inline const char *proc_name(const Object *object, const Proc *proc) {
    return object->symbols.at[proc->symbol].name;
}

static inline uint32_t parameter_width(const Parameter *parameter) {
    return parameter->high.kind == PLACE_NONE ? 1 : 2;
}

// True of the first part of a parameter that has two.
static inline bool parameter_is_wide(const Parameter *parameter) {
    return number_type(parameter->type).size > 2;
}

// With the upper part, if one follows.
static inline uint32_t written_width(const Parameter *parameter) {
    return parameter->type ? number_type(parameter->type).size : parameter_width(parameter);
}

static inline RegisterSet place_register(Place place) {
    bool is_register = place.kind >= PLACE_A && place.kind <= PLACE_Y;
    return (RegisterSet)(is_register ? 1U << (place.kind - PLACE_A) : 0U);
}

static inline bool place_is_memory(Place place) {
    return place.kind >= PLACE_MEMORY;
}

static inline bool proc_uses(const Proc *proc, uint32_t address) {
    return proc->uses[address / 32] >> address % 32 & 1;
}

bool proc_uses_any(const Proc *proc);

// The `?` parameter, or NULL.
const Parameter *proc_count_parameter(const Object *object, const Proc *proc);

// Those that a caller may load, A included if there is a count.
RegisterSet proc_parameter_registers(const Object *object, const Proc *proc);

// The flag that counts as its result in C and in formulas: the carry, or its only one, or 0.
RegisterSet flag_of_result(const Proc *proc);

// The bytes that every caller pushes, and whether some may push more.
uint32_t proc_fixed_stack_bytes(const Object *object, const Proc *proc);
bool proc_has_optional_stack(const Object *object, const Proc *proc);

static inline bool has_stack_arguments(const Object *object, const Proc *proc) {
    return proc_fixed_stack_bytes(object, proc) || proc_has_optional_stack(object, proc);
}

// At its entries and exits.
bool proc_asks_for_checks(const Proc *proc);

// True if it gets an ITEM_PROLOGUE after each ITEM_ENTRY; and if it returns by ITEM_EXITs.
bool proc_needs_entry_code(const Object *object, const Proc *proc);
bool proc_needs_exit_code(const Object *object, const Proc *proc);

// The parameter that takes an argument, counted from 0; NULL if there are too many.
const Parameter *parameter_of_argument(const Object *object, const Proc *proc, uint32_t index);

// The same for a call as it was written, in which a wide parameter has only one argument.
const Parameter *written_parameter(const Object *object, const Proc *proc, uint32_t index);

// The ITEM_ARGUMENTs of the ITEM_CALL at `call`, which stand straight before it.
typedef struct {
    const Item *at;
    uint32_t count;
} Arguments;

Arguments call_arguments(const Unit *unit, uint32_t call);

// What a call with so many arguments pushes.
uint32_t stacked_argument_bytes(const Object *object, const Proc *proc, uint32_t count);

// A constant as the bytes that a typed parameter takes; any other argument as it is.
Item argument_for(const Parameter *parameter, const Item *argument);

// True if the parameter's type holds every value of this operand, but in other bytes.
bool needs_conversion(const Parameter *parameter, const Item *argument);

// Reports an argument that does not suit its parameter, which written_parameter finds.
void check_argument(const Object *object, const Proc *proc, const Item *argument, uint32_t index,
                    Diagnostics *diagnostics);

// Reports each argument that does not suit the proc, as far as its operand is known yet.
bool check_call(const Object *object, const Proc *proc, const Unit *unit, uint32_t call,
                Diagnostics *diagnostics);

#endif
