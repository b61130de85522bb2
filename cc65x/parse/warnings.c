// Which warnings are on, and those that need only a look at one name or one expression.
#include "cc65x/parse/parser.h"

#include <string.h>

enum {
    MAX_WARNINGS_SHOWN = 500
};

enum {
    GROUP_ALL = 1,
    GROUP_EXTRA = 2,
    GROUP_UNUSED = 4,
};

// Those that are off until they, or one of their groups, are asked for.
static const struct {
    Warning warning;
    unsigned groups;
} OPTIONAL_WARNINGS[] = {
    {WARN_PARENTHESES, GROUP_ALL},
    {WARN_POINTER_SIGN, GROUP_ALL},
    {WARN_UNUSED_FUNCTION, GROUP_ALL | GROUP_UNUSED},
    {WARN_UNUSED_LABEL, GROUP_ALL | GROUP_UNUSED},
    {WARN_UNUSED_VALUE, GROUP_ALL | GROUP_UNUSED},
    {WARN_UNUSED_VARIABLE, GROUP_ALL | GROUP_UNUSED},
    {WARN_UNUSED_PARAMETER, GROUP_EXTRA},
};

static void silence_groups(Diagnostics *diagnostics, unsigned groups, bool is_silenced) {
    for (size_t i = 0; i < COUNT_OF(OPTIONAL_WARNINGS); i++)
        if (OPTIONAL_WARNINGS[i].groups & groups)
            diagnostics->silenced[OPTIONAL_WARNINGS[i].warning] = is_silenced;
}

void set_default_c_warnings(Diagnostics *diagnostics) {
    silence_groups(diagnostics, GROUP_ALL | GROUP_EXTRA, true);
}

bool configure_c_warnings(Diagnostics *diagnostics, const char *argument) {
    bool is_silenced = strncmp(argument, "no-", 3) == 0;
    const char *name = is_silenced ? argument + 3 : argument;
    unsigned group = strcmp(name, "all") == 0      ? GROUP_ALL
                     : strcmp(name, "extra") == 0  ? GROUP_EXTRA
                     : strcmp(name, "unused") == 0 ? GROUP_UNUSED
                                                   : 0;
    silence_groups(diagnostics, group, is_silenced);
    return group || diagnostics_configure(diagnostics, argument);
}

bool give_warning(Parser *p, Warning warning, Location where, const char *format, ...) {
    if (p->diagnostics->silenced[warning] || p->source.is_system_header.at[where.origin] ||
        p->warning_count > MAX_WARNINGS_SHOWN)
        return false;
    if (p->warning_count++ == MAX_WARNINGS_SHOWN) {
        NOTE(p, NOWHERE, "too many warnings; the rest are not shown");
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(p->arena, format, arguments);
    va_end(arguments);
    report_warning(p->diagnostics, warning, where, "%s", text);
    p->harmless_errors += p->diagnostics->warnings_are_errors;
    return true;
}

static bool is_unused(const Entity *entity) {
    const Attributes *attributes = &entity->attributes;
    return entity->name && !entity->is_mentioned && !attributes->is_unused &&
           !attributes->is_used && !attributes->is_interrupt && !attributes->test &&
           !attributes->is_exported && !attributes->has_address && !attributes->section;
}

void warn_of_unused_variables(Parser *p, const BlockScope *block) {
    FOR_EACH (each, &block->variables) {
        const Entity *variable = *each;
        if (is_unused(variable))
            give_warning(p, variable->is_parameter ? WARN_UNUSED_PARAMETER : WARN_UNUSED_VARIABLE,
                         variable->where, "the %s '%s' is not used",
                         variable->is_parameter ? "parameter" : "variable", variable->name);
    }
}

// A header may well offer constants and inline functions that one file has no use for.
void warn_of_unused_statics(Parser *p) {
    FOR_EACH (each, &p->unit->entities) {
        const Entity *entity = *each;
        if (entity->linkage != LINKAGE_INTERNAL || !is_unused(entity) || entity->is_inline)
            continue;
        bool is_in_header = p->diagnostics->origins->at[entity->where.origin].parent.origin;
        if (entity_is_function(entity))
            give_warning(p, WARN_UNUSED_FUNCTION, entity->where, "the function '%s' is not used",
                         entity->name);
        else if (!is_in_header || !(entity->type->qualifiers & QUALIFIER_CONST))
            give_warning(p, WARN_UNUSED_VARIABLE, entity->where, "the variable '%s' is not used",
                         entity->name);
    }
}

void warn_of_unused_value(Parser *p, const Node *node) {
    while (node->kind == NODE_COMMA)
        node = node->right;
    bool is_operator = node->kind >= NODE_NEGATE && node->kind <= NODE_NOT;
    if ((is_operator || !node->has_effects) && node->type->kind > TYPE_VOID && !p->in.is_dead)
        give_warning(p, WARN_UNUSED_VALUE, node->where, "this value is not used");
}

void warn_if_address_is_local(Parser *p, const Node *result) {
    if (result->type->kind != TYPE_POINTER)
        return;
    while (result->kind == NODE_CONVERT || result->kind == NODE_POINTER_ADD)
        result = result->left;
    const Entity *variable = result->kind == NODE_ADDRESS ? entity_at_root(result->left) : NULL;
    if (variable && variable->is_automatic && variable->name)
        give_warning(p, WARN_RETURN_LOCAL_ADDR, result->where,
                     "this returns the address of '%s', which ends with the call", variable->name);
}

// Bits are bits: -1 may go into a u8, 200 into an i8, and ~0x80 into either. But a long that an int
// cannot hold is the usual surprise of 16 bits.
void warn_if_constant_changes(Parser *p, const Node *value, const Type *type, unsigned width) {
    if (value->kind != NODE_INTEGER || !type_is_integer(type) || type->kind == TYPE_BOOL ||
        p->in.is_dead)
        return;
    unsigned bits = width ? width : type->size * 8, source_bits = value->type->size * 8;
    uint64_t number = value->integer, kept = cut_to_width(number, bits, type_is_signed(type));
    bool keeps_bits =
        number == cut_to_width(number, bits, false) || number == cut_to_width(number, bits, true);
    bool is_mask = value->is_mask &&
                   cut_to_width(~number, source_bits, false) == cut_to_width(~number, bits, false);
    bool changes_sign = !width && type->size > 1 && type_is_signed(type) &&
                        type_is_signed(value->type) && kept != number;
    if (bits >= source_bits || is_mask || (keeps_bits && !changes_sign))
        return;
    type = unqualified(p->arena, type);
    give_warning(p, WARN_OVERFLOW, value->where, "%s does not fit in %s, and becomes %s",
                 integer_text(p, value),
                 width ? arena_format(p->arena, "a bit-field of width %u", width)
                       : arena_format(p->arena, "'%s'", SPELLED(p, type)),
                 integer_text(p, integer_node(p, type, kept, NOWHERE)));
}
