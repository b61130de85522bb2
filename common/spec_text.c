#include "common/spec_text.h"

#include <string.h>

static const char *const PLACE_WORDS[PLACE_KIND_COUNT] = {
    [PLACE_NONE] = "",       [PLACE_A] = "a",         [PLACE_X] = "x",       [PLACE_Y] = "y",
    [PLACE_STACK] = "stack", [PLACE_ZTEMP] = "ztemp", [PLACE_TEMP] = "temp",
};

static const struct {
    uint32_t flag;
    const char *word;
} FLAG_WORDS[] = {
    {PROC_RECURSIVE, "recursive"},
    {PROC_SELFMODIFY, "selfmodify"},
    {PROC_NAKED, "naked"},
    {PROC_SAVESTACK, "savestack"},
    {PROC_ROM, "rom"},
    {PROC_DEBUG, "debug"},
    {PROC_EXACT, "exact"},
    {PROC_PHASE, "phase"},
};

static void put(SpecText *text, const char *first, const char *second) {
    bytes_append(text->arena, &text->text, first, (uint32_t)strlen(first));
    bytes_append(text->arena, &text->text, second, (uint32_t)strlen(second));
}

const char *finish_spelling(SpecText *text) {
    VECTOR_PUSH(text->arena, &text->text, 0);
    return (const char *)text->text.at;
}

const char *spell_number(Arena *arena, uint32_t address) {
    return arena_format(arena, address < ZERO_PAGE_END ? "$%02x" : "$%04x", address);
}

static void spell_memory(SpecText *text, Place low, Place high) {
    Operand next = low.address;
    next.addend = (int32_t)((uint32_t)next.addend + 1);
    if (high.kind && !operands_are_equal(high.address, next))
        put(text, text->spell_address(text->context, high), ",");
    put(text, text->spell_address(text->context, low), "");
}

void spell_parameter(SpecText *text, const Parameter *parameter) {
    if (parameter->is_upper)
        return;
    const char *width = parameter_width(parameter) == 1 ? " 8" : " 16";
    if (parameter->type)
        width = arena_format(text->arena, " %s", spell_type(number_type(parameter->type)).text);
    put(text, parameter->role == PARAMETER_COUNT ? " ?" : width, ":");
    if (parameter->low.kind == PLACE_MEMORY)
        spell_memory(text, parameter->low, parameter->high);
    else
        put(text, place_register(parameter->high) ? PLACE_WORDS[parameter->high.kind] : "",
            PLACE_WORDS[parameter->low.kind]);
    if (*parameter->name)
        put(text, ":", parameter->name);
}

void spell_promises(SpecText *text, const Proc *proc) {
    if (proc->preserves)
        put(text, " preserve:", register_names(proc->preserves).text);
    if (proc->flags & PROC_HAS_RETURNS)
        put(text, " returns:", proc->returns ? register_names(proc->returns).text : "none");
    if (proc->flags & PROC_CLEANSTACK)
        put(text, " cleanstack", "");
}

void spell_uses(SpecText *text, const bool *uses) {
    const char *lead = " uses:";
    for (unsigned first = 0; first < ZERO_PAGE_END; first++) {
        if (!uses[first])
            continue;
        unsigned last = first;
        while (last + 1 < ZERO_PAGE_END && uses[last + 1])
            last++;
        put(text, lead, spell_number(text->arena, first));
        if (last > first)
            put(text, "-", spell_number(text->arena, last));
        lead = ",";
        first = last;
    }
}

typedef struct {
    Arena *arena;
    const Object *object;
} Names;

static const char *address_by_name(const void *context, Place place) {
    const Names *names = context;
    const char *name = names->object->symbols.at[place.address.symbol].name;
    if (!place.address.symbol)
        return spell_number(names->arena, (uint32_t)place.address.addend);
    name = *name ? name : "(expression)";
    return place.address.addend ? arena_format(names->arena, "%s%+d", name, place.address.addend)
                                : name;
}

const char *spell_specs(Arena *arena, const Object *object, const Proc *proc) {
    SpecText text = {arena, address_by_name, &(Names){arena, object}, {0}};
    Parameters parameters = proc_parameters(object, proc);
    FOR_EACH (parameter, &parameters)
        spell_parameter(&text, parameter);
    if (proc->flags & PROC_INTERRUPT)
        put(&text, *proc->group ? " interrupt:" : " interrupt", proc->group);
    else
        spell_promises(&text, proc);
    if (proc_uses_any(proc)) {
        bool uses[ZERO_PAGE_END];
        for (uint32_t address = 0; address < ZERO_PAGE_END; address++)
            uses[address] = proc_uses(proc, address);
        spell_uses(&text, uses);
    }
    for (size_t i = 0; i < COUNT_OF(FLAG_WORDS); i++)
        if (proc->flags & FLAG_WORDS[i].flag)
            put(&text, " ", FLAG_WORDS[i].word);
    return text.text.count ? finish_spelling(&text) + 1 : "";
}
