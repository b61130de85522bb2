#include "common/specs.h"

#include "common/formulas.h"

Parameters proc_parameters(const Object *object, const Proc *proc) {
    if (proc->parameter_count == 0)
        return (Parameters){0};
    return (Parameters){object->parameters.at + proc->first_parameter, proc->parameter_count};
}

bool proc_uses_any(const Proc *proc) {
    for (size_t i = 0; i < COUNT_OF(proc->uses); i++)
        if (proc->uses[i])
            return true;
    return false;
}

const Parameter *proc_count_parameter(const Object *object, const Proc *proc) {
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters)
        if (parameter->role == PARAMETER_COUNT)
            return parameter;
    return NULL;
}

RegisterSet proc_parameter_registers(const Object *object, const Proc *proc) {
    RegisterSet registers = 0;
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters) {
        if (parameter->role == PARAMETER_COUNT)
            registers |= REG_A;
        else
            registers |= place_register(parameter->low) | place_register(parameter->high);
    }
    return registers;
}

RegisterSet flag_of_result(const Proc *proc) {
    RegisterSet flags = proc->returns & (FLAG_C | FLAG_Z | FLAG_N | FLAG_V);
    return flags & FLAG_C ? FLAG_C : __builtin_popcount(flags) == 1 ? flags : 0;
}

static uint32_t stack_bytes(const Object *object, const Proc *proc, ParameterRole role) {
    uint32_t bytes = 0;
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters)
        if (parameter->role == role && parameter->low.kind == PLACE_STACK)
            bytes += parameter_width(parameter);
    return bytes;
}

uint32_t proc_fixed_stack_bytes(const Object *object, const Proc *proc) {
    return stack_bytes(object, proc, PARAMETER_REQUIRED);
}

bool proc_has_optional_stack(const Object *object, const Proc *proc) {
    return stack_bytes(object, proc, PARAMETER_OPTIONAL) > 0;
}

static bool has_own_code(const Proc *proc) {
    return !(proc->flags & (PROC_NAKED | PROC_IMPORTED | PROC_PLAIN_SCOPE));
}

bool proc_asks_for_checks(const Proc *proc) {
    return has_own_code(proc) && proc->flags & (PROC_DEBUG | PROC_CHECKED);
}

bool proc_needs_entry_code(const Object *object, const Proc *proc) {
    return has_own_code(proc) &&
           (proc->preserves || proc->flags & (PROC_DEBUG | PROC_SAVES_SHARED) ||
            proc_count_parameter(object, proc));
}

bool proc_needs_exit_code(const Object *object, const Proc *proc) {
    return has_own_code(proc) &&
           (proc->preserves ||
            proc->flags & (PROC_INTERRUPT | PROC_CLEANSTACK | PROC_DEBUG | PROC_SAVES_SHARED) ||
            stack_bytes(object, proc, PARAMETER_COUNT));
}

static const Parameter *find_parameter(const Object *object, const Proc *proc, uint32_t index,
                                       bool counts_upper) {
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters) {
        bool repeats = parameter == &VECTOR_LAST(&parameters) &&
                       parameter->role == PARAMETER_OPTIONAL && parameter->low.kind == PLACE_STACK;
        if (parameter->role != PARAMETER_COUNT && (counts_upper || !parameter->is_upper) &&
            (index-- == 0 || repeats))
            return parameter;
    }
    return NULL;
}

const Parameter *parameter_of_argument(const Object *object, const Proc *proc, uint32_t index) {
    return find_parameter(object, proc, index, true);
}

const Parameter *written_parameter(const Object *object, const Proc *proc, uint32_t index) {
    return find_parameter(object, proc, index, false);
}

Arguments call_arguments(const Unit *unit, uint32_t call) {
    uint32_t first = call;
    while (first > 0 && unit->items.at[first - 1].kind == ITEM_ARGUMENT)
        first--;
    return (Arguments){unit->items.at + first, call - first};
}

uint32_t stacked_argument_bytes(const Object *object, const Proc *proc, uint32_t count) {
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Parameter *parameter = parameter_of_argument(object, proc, i);
        bytes += parameter && parameter->low.kind == PLACE_STACK ? parameter_width(parameter) : 0;
    }
    return bytes;
}

static void note_declaration(const Object *object, const Proc *proc, Diagnostics *diagnostics) {
    report_note(diagnostics, proc->where, "'%s' is declared here", proc_name(object, proc));
}

static bool is_number(const Item *argument) {
    return argument->form == ARGUMENT_VALUE && !argument->operand.symbol;
}

static int64_t units_for(NumberType type, const Item *constant) {
    return rescaled(constant_units(constant), number_type(constant->type).fraction, type.fraction);
}

Item argument_for(const Parameter *parameter, const Item *argument) {
    Item passed = *argument;
    NumberType type = number_type(parameter->type);
    if (type.size && is_number(argument)) {
        passed.operand.addend = (int32_t)stored_number(type, units_for(type, argument));
        passed.type = UNTYPED;
    }
    return passed;
}

// A call only moves bytes, and widens them with zeros. Untyped bytes pass for any type of their
// width, and an untyped parameter takes the bytes of any.
static bool passes_as_it_is(const Parameter *parameter, const Item *argument) {
    NumberType from = number_type(argument->type), to = number_type(parameter->type);
    uint32_t width = argument->form == ARGUMENT_VALUE ? 2 : argument_width(argument);
    bool is_widened = width && width < written_width(parameter);
    if (width > (parameter_is_wide(parameter) ? to.size : 2) ||
        (is_widened && (from.is_signed || parameter_is_wide(parameter))))
        return false;
    if (!to.size || (!from.size && !is_widened && argument->form != ARGUMENT_VALUE))
        return true;
    return from.fraction == to.fraction && from.is_decimal == to.is_decimal;
}

bool needs_conversion(const Parameter *parameter, const Item *argument) {
    if (!parameter || !parameter->type || is_number(argument) ||
        (argument->form & ARGUMENT_WIDTH) == ARGUMENT_PART || passes_as_it_is(parameter, argument))
        return false;
    uint32_t width = argument->form == ARGUMENT_VALUE ? 2 : argument_width(argument);
    NumberType to = number_type(parameter->type);
    NumberType from =
        argument->type ? number_type(argument->type) : (NumberType){.size = (uint8_t)width};
    return from.fraction <= to.fraction &&
           rescaled(type_least(from), from.fraction, to.fraction) >= type_least(to) &&
           rescaled(type_most(from), from.fraction, to.fraction) <= type_most(to);
}

// True if it has reported an error.
static bool check_types(const Parameter *parameter, const Item *argument, const char *what,
                        Diagnostics *diagnostics) {
    NumberType from = number_type(argument->type), to = number_type(parameter->type);
    if (!is_number(argument) && !passes_as_it_is(parameter, argument)) {
        report_error(diagnostics, argument->where, "%s is %s, but the parameter is %s", what,
                     from.size ? spell_type(from).text : "an integer",
                     to.size                           ? spell_type(to).text
                     : parameter_width(parameter) == 1 ? "a byte"
                                                       : "a word");
        report_note(diagnostics, NOWHERE,
                    "an expression is converted as by a .let, so write one, as in [name] + 0");
        return true;
    }
    if (!is_number(argument) || !to.size ||
        (units_for(to, argument) >= type_least(to) && units_for(to, argument) <= type_most(to)))
        return false;
    report_error(diagnostics, argument->where, "%s does not fit: %s", what,
                 type_bounds_text(to).text);
    return true;
}

void check_argument(const Object *object, const Proc *proc, const Item *argument, uint32_t index,
                    Diagnostics *diagnostics) {
    const Parameter *parameter = written_parameter(object, proc, index);
    if (needs_conversion(parameter, argument))
        return;
    bool is_part =
        (argument->form & ARGUMENT_WIDTH) == ARGUMENT_PART && written_width(parameter) > 1;
    if ((argument->type || parameter->type) && !is_part &&
        check_types(
            parameter, argument,
            arena_format(object->arena, "argument %u of '%s'", index + 1, proc_name(object, proc)),
            diagnostics)) {
        note_declaration(object, proc, diagnostics);
        return;
    }
    unsigned fraction = number_type(parameter->type).fraction;
    bool has_fraction =
        is_number(argument) &&
        constant_units(argument) % rescaled(1, 0, number_type(argument->type).fraction);
    if (is_number(argument) && fraction)
        check_is_exact(diagnostics, argument);
    if (is_number(argument) && parameter->type && (fraction || !has_fraction))
        return;
    uint32_t width = written_width(parameter);
    unsigned source = argument->form & ARGUMENT_SOURCE;
    int64_t limit = (int64_t)1 << 8 * width;
    int32_t number = argument->operand.addend;
    if (argument_width(argument) > width) {
        report_error(diagnostics, argument->where,
                     "argument %u of '%s' is a word, but the parameter is a byte", index + 1,
                     proc_name(object, proc));
        report_note(diagnostics, NOWHERE,
                    source >= ARGUMENT_A ? "pass one register" : "byte[...] passes its low byte");
    } else if (is_number(argument) && number_type(argument->type).fraction) {
        report_error(diagnostics, argument->where,
                     "argument %u of '%s' is a real number, but the parameter %s", index + 1,
                     proc_name(object, proc), parameter->type ? "is an integer" : "has no type");
        report_note(diagnostics, NOWHERE, "write .round(...), or give it a type such as i8.8");
    } else if (source == ARGUMENT_VALUE && !argument->operand.symbol &&
               (number >= limit || number < -limit / 2)) {
        report_error(diagnostics, argument->where,
                     "argument %u of '%s' is %d, which does not fit in a %s", index + 1,
                     proc_name(object, proc), number, width == 1 ? "byte" : "word");
    } else if (is_part) {
        report_error(diagnostics, argument->where,
                     "argument %u of '%s' is one byte of several, but the parameter is %s",
                     index + 1, proc_name(object, proc), width == 2 ? "a word" : "wider");
        report_note(diagnostics, NOWHERE,
                    width == 2 ? "write byte[...] to widen it, or word[...] to pass two"
                               : "write byte[...] to widen it, or a type such as u24[...]");
    } else {
        if (argument_width(argument) == 1 && width == 2)
            check_may_widen(diagnostics, argument);
        return;
    }
    note_declaration(object, proc, diagnostics);
}

static bool check_count(const Object *object, const Proc *proc, const Item *call, uint32_t count,
                        Diagnostics *diagnostics) {
    uint32_t least = 0;
    uint32_t most = 0;
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters) {
        least += parameter->role == PARAMETER_REQUIRED && !parameter->is_upper;
        most += parameter->role != PARAMETER_COUNT && !parameter->is_upper;
    }
    bool repeats = written_parameter(object, proc, most) != NULL;
    if (count >= least && count <= (repeats ? MAX_ARGUMENTS : most))
        return true;
    uint32_t expected = count < least ? least : repeats ? MAX_ARGUMENTS : most;
    report_error(diagnostics, call->where, "'%s' takes %s%u argument%s, but this passes %u",
                 proc_name(object, proc),
                 least == most   ? ""
                 : count < least ? "at least "
                                 : "at most ",
                 expected, expected == 1 ? "" : "s", count);
    note_declaration(object, proc, diagnostics);
    return false;
}

bool check_call(const Object *object, const Proc *proc, const Unit *unit, uint32_t call,
                Diagnostics *diagnostics) {
    const Item *item = &unit->items.at[call];
    unsigned errors_before = diagnostics->error_count;
    Arguments arguments = call_arguments(unit, call);
    if (proc->flags & PROC_INTERRUPT) {
        report_error(diagnostics, item->where, "'%s' is an interrupt handler, and cannot be called",
                     proc_name(object, proc));
        note_declaration(object, proc, diagnostics);
        return false;
    }
    uint32_t written = 0;
    FOR_EACH (argument, &arguments)
        written += !(argument->flags & ITEM_UPPER);
    if (!check_count(object, proc, item, written, diagnostics))
        return false;
    for (uint32_t i = 0, index = 0; i < arguments.count; i++, index++) {
        if (i + 1 < arguments.count && arguments.at[i + 1].flags & ITEM_UPPER)
            i++; // it was checked before it was cut in two
        else
            check_argument(object, proc, &arguments.at[i], index, diagnostics);
    }
    uint32_t pushed = stacked_argument_bytes(object, proc, arguments.count);
    if (pushed > MAX_STACK_ARGUMENT_BYTES)
        report_error(diagnostics, item->where,
                     "this call pushes %u bytes of arguments, and the limit is %d", pushed,
                     MAX_STACK_ARGUMENT_BYTES);
    return diagnostics->error_count == errors_before;
}
