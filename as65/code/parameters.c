// Parses a proc's parameters. Each says where its argument goes: to registers, an address, a
// temporary or the stack. Its name then stands for that place inside the proc.
#include "as65/assembler.h"

#include <ctype.h>
#include <string.h>

static PlaceKind register_place(char letter) {
    const char *letters = "axy";
    const char *found = letter ? strchr(letters, tolower((unsigned char)letter)) : NULL;
    return found ? (PlaceKind)(PLACE_A + (found - letters)) : PLACE_NONE;
}

// In ca65 syntax, a symbol of the program hides a keyword such as `stack`. Not so in a library
// file, which must mean the same whoever includes it.
static bool is_own_name(const Assembler *as, Token token) {
    return !as->native && token.kind == TOKEN_NAME && !enclosing_library(as) &&
           find_visible(as, as->symbols.scope, token.value);
}

bool is_register_pair(const Assembler *as, Token token, PlaceKind *high, PlaceKind *low) {
    const char *text = token.kind == TOKEN_NAME ? text_of(as, token.value) : "";
    if (strlen(text) != 2 || is_own_name(as, token))
        return false;
    *high = register_place(text[0]);
    *low = register_place(text[1]);
    return *high && *low;
}

static Place memory_place(Assembler *as, Value address) {
    Place place = {operand_of(as, address), PLACE_MEMORY};
    if (as->native && place.address.symbol)
        VECTOR_PUSH(as->arena, &as->code.stores, place.address);
    return place;
}

static void parse_addresses(Assembler *as, Parameter *parameter, uint32_t width) {
    Value first = parse_expression(as);
    if (width == 2 && accept(as, TOKEN_COMMA)) {
        parameter->is_split = true;
        parameter->high = memory_place(as, first);
        parameter->low = memory_place(as, parse_expression(as));
        return;
    }
    parameter->low = memory_place(as, first);
    if (width >= 2)
        parameter->high = memory_place(as, combine(as, EXPR_ADD, first, number_value(1)));
}

static PlaceKind accept_storage(Assembler *as) {
    if (is_own_name(as, as->token))
        return PLACE_NONE;
    if (accept_word(as, "stack"))
        return PLACE_STACK;
    if (accept_word(as, "ztemp"))
        return PLACE_ZTEMP;
    return accept_word(as, "temp") ? PLACE_TEMP : PLACE_NONE;
}

// True if a colon has been read with it, as the lexer does in `a:name`.
static bool parse_place(Assembler *as, Parameter *parameter, uint32_t width) {
    Token token = as->token;
    PlaceKind high;
    PlaceKind low;
    bool is_single = token_is_register(token) || token.kind == TOKEN_FORCE_ABSOLUTE;
    if (width > 2 && (is_single || is_register_pair(as, token, &high, &low)))
        FAIL(as, token.where,
             "registers take 8 or 16 bits; write ztemp, temp, stack or an address");
    if (is_single) {
        if (width == 2)
            FAIL(as, token.where, "a word needs two registers, high byte first, as in 16:ax");
        parameter->low.kind = (uint8_t)register_place(*text_of(as, token.value));
        advance_token(as);
    } else if (is_register_pair(as, token, &high, &low)) {
        if (width == 1)
            FAIL(as, token.where, "a byte goes in one register; a pair needs 16:%s",
                 text_of(as, token.value));
        parameter->high.kind = (uint8_t)high;
        parameter->low.kind = (uint8_t)low;
        advance_token(as);
    } else if ((low = accept_storage(as))) {
        parameter->low.kind = (uint8_t)low;
        parameter->high.kind = width >= 2 ? (uint8_t)low : PLACE_NONE;
    } else {
        parse_addresses(as, parameter, width);
    }
    return token.kind == TOKEN_FORCE_ABSOLUTE;
}

static Place place_after(Assembler *as, Place place) {
    if (place.kind != PLACE_MEMORY)
        return place;
    return memory_place(as, combine(as, EXPR_ADD, operand_value(place.address), number_value(1)));
}

static Parameter upper_part(Assembler *as, const Parameter *wide) {
    Parameter upper = {
        .name = "", .where = wide->where, .low = place_after(as, wide->high), .is_upper = true};
    if (written_width(wide) == MAX_NUMBER_SIZE)
        upper.high = place_after(as, upper.low);
    return upper;
}

void parse_parameter(Assembler *as, Specs *specs) {
    Token first = as->token;
    bool is_count = first.kind == TOKEN_QUESTION;
    TypeCode type = first.kind == TOKEN_NAME ? parse_number_type(as) : UNTYPED;
    uint32_t bits = type ? 8U * number_type(type).size : first.value;
    if (!is_count && !type && bits != 8 && bits != 16)
        FAIL(as, first.where, "a parameter has 8 or 16 bits, or a type such as u24");
    bool is_wide = type && bits > 16;
    if (specs->parameters.count + is_wide >= MAX_ARGUMENTS)
        FAIL(as, first.where, "a proc has at most %d parameters", MAX_ARGUMENTS);
    bool is_optional =
        specs->parameters.count && VECTOR_LAST(&specs->parameters).role != PARAMETER_REQUIRED;
    if (is_count && is_optional)
        FAIL(as, first.where, "a proc has only one '?'");
    if (is_wide && is_optional)
        FAIL(as, first.where, "an optional parameter has 8 or 16 bits; put this before the '?'");
    if (!type)
        advance_token(as);
    expect(as, TOKEN_COLON, "':' and where the parameter goes");
    Parameter parameter = {.name = "",
                           .where = first.where,
                           .type = type,
                           .role = is_count      ? PARAMETER_COUNT
                                   : is_optional ? PARAMETER_OPTIONAL
                                                 : PARAMETER_REQUIRED};
    Token place = as->token;
    if (parse_place(as, &parameter, is_count ? 1 : bits / 8) || accept(as, TOKEN_COLON))
        parameter.name = text_of(as, expect(as, TOKEN_NAME, "the parameter's name").value);
    else if (parameter.low.kind > PLACE_MEMORY && !specs->library)
        VECTOR_PUSH(as->arena, &as->code.nameless_places,
                    (Reference){place.value, as->symbols.scope, false, place.where});
    VECTOR_PUSH(as->arena, &specs->parameters, parameter);
    if (is_wide) {
        Parameter upper = upper_part(as, &parameter);
        VECTOR_PUSH(as->arena, &specs->parameters, upper);
    }
}

static void check_registers(Assembler *as, const Specs *specs, bool has_count) {
    RegisterSet taken = 0;
    FOR_EACH (parameter, &specs->parameters) {
        RegisterSet low = place_register(parameter->low);
        RegisterSet high = place_register(parameter->high);
        RegisterSet twice = (taken & (low | high)) | (low & high);
        if (twice)
            report_error(as->diagnostics, parameter->where,
                         "the register %s is given two bytes to hold", register_names(twice).text);
        else if (has_count && parameter->role != PARAMETER_COUNT && (low | high) & REG_A)
            report_error(
                as->diagnostics, parameter->where,
                "with '?', A carries the number of optional arguments, so no parameter can use it");
        taken |= low | high;
    }
}

static void check_optional(Assembler *as, const Specs *specs, const Parameter *count) {
    const Parameter *last = &VECTOR_LAST(&specs->parameters);
    if (count == last)
        report_error(as->diagnostics, count->where, "no optional parameter follows this '?'");
    if (specs->proc.flags & PROC_NAKED && count->low.kind != PLACE_A)
        report_error(as->diagnostics, count->where,
                     "a naked proc has no entry code to move the count; write ?:a");
    for (const Parameter *parameter = count + 2; parameter <= last; parameter++)
        if (parameter_width(parameter) != parameter_width(count + 1))
            report_error(as->diagnostics, parameter->where,
                         "the optional parameters must all have one width");
}

void check_parameters(Assembler *as, const Specs *specs) {
    const Parameter *count = NULL;
    uint32_t stack_bytes = 0;
    FOR_EACH (parameter, &specs->parameters) {
        bool is_count = parameter->role == PARAMETER_COUNT;
        count = is_count ? parameter : count;
        stack_bytes += parameter->low.kind == PLACE_STACK ? parameter_width(parameter) : 0;
        if (!(specs->proc.flags & PROC_RECURSIVE) || !place_is_memory(parameter->low) ||
            parameter->is_upper || (is_count && parameter->low.kind != PLACE_MEMORY))
            continue;
        report_error(as->diagnostics, parameter->where,
                     "a recursive proc cannot have a parameter in memory");
        report_note(as->diagnostics, NOWHERE, "pass it in a register or on the stack");
    }
    check_registers(as, specs, count != NULL);
    if (count)
        check_optional(as, specs, count);
    if (stack_bytes > MAX_STACK_ARGUMENT_BYTES)
        report_error(as->diagnostics, specs->proc.where,
                     "the parameters take more than %d bytes of stack", MAX_STACK_ARGUMENT_BYTES);
}

void store_parameters(Assembler *as, Proc *proc, const Specs *specs) {
    proc->first_parameter = as->object.parameters.count;
    proc->parameter_count = specs->parameters.count;
    FOR_EACH (parameter, &specs->parameters)
        VECTOR_PUSH(as->arena, &as->object.parameters, *parameter);
}

static void define_parameter(Assembler *as, Parameter *parameter, uint32_t number) {
    const char *text =
        *parameter->name ? parameter->name : arena_format(as->arena, "(parameter %u)", number);
    Reference name = {intern_string(as, text), as->symbols.scope, false, parameter->where};
    if (parameter->low.kind > PLACE_MEMORY) {
        Placement placement = {.flags = parameter->low.kind == PLACE_ZTEMP ? UNIT_ZEROPAGE : 0};
        EntryId label =
            parameter->type
                ? define_typed(as, name, placement, (VariableType){.number = parameter->type}, true)
                : define_temporary(as, name, placement, parameter_width(parameter));
        for (uint32_t byte = 0; byte < written_width(parameter); byte++) {
            Parameter *part = parameter + byte / 2;
            (byte % 2 ? &part->high : &part->low)->address =
                (Operand){.symbol = label, .addend = (int32_t)byte};
        }
    } else if (*parameter->name && parameter->low.kind == PLACE_STACK) {
        // To the assembler it is like an import: an absolute address that only the linker knows.
        EntryId id = parameter->stack_symbol = check_undefined(as, name);
        make_import(as, id);
        entry_at(as, id)->width = WIDTH_ABSOLUTE;
        entry_at(as, id)->flags |= ENTRY_ON_STACK;
        DeclaredType plain = parameter_width(parameter) == 2 ? TYPE_WORD : TYPE_BYTE;
        VECTOR_PUSH(as->arena, &as->code.typed_names,
                    (TypedName){id, parameter->type ? TYPE_NUMBER : plain, parameter->type});
    } else if (*parameter->name && parameter->low.kind == PLACE_MEMORY) {
        define_value(as, name, operand_value(parameter->low.address));
    }
}

// In ca65 syntax these names must not end the scope of the @names that the specs have used.
void define_parameters(Assembler *as, ProcId id) {
    EntryId cheap_owner = as->symbols.cheap_owner;
    ScopeId scope_before = as->symbols.cheap_scope;
    const Proc *proc = &as->object.procs.at[id];
    for (uint32_t i = 0, number = 1; i < proc->parameter_count; i++) {
        Parameter *parameter = &as->object.parameters.at[proc->first_parameter + i];
        if (!parameter->is_upper)
            define_parameter(as, parameter, number++);
    }
    as->symbols.cheap_owner = cheap_owner;
    as->symbols.cheap_scope = scope_before;
}
