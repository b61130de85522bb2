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
    p->harmless_errors += warning_is_error(p->diagnostics, warning);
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

// Only of a whole variable. An array in a struct or in another array is often run past on purpose.
void warn_if_outside_array(Parser *p, const Node *lvalue) {
    while (lvalue->kind == NODE_MEMBER)
        lvalue = lvalue->left;
    if (lvalue->kind != NODE_DEREFERENCE || lvalue->left->kind != NODE_POINTER_ADD || p->in.is_dead)
        return;
    const Node *sum = lvalue->left, *index = sum->right;
    if (sum->left->kind != NODE_ADDRESS || sum->left->left->kind != NODE_ENTITY ||
        index->kind != NODE_INTEGER)
        return;
    const Entity *array = sum->left->left->entity;
    const Type *type = array->type;
    if (type->kind != TYPE_ARRAY || !type->length || !array->name ||
        sum->scale != (int32_t)type_size(type->target))
        return;
    // An index above 32,767 has become a negative int, which leads to the same address.
    if (cut_to_width(index->integer, index->type->size * 8, false) >= type->length)
        give_warning(p, WARN_ARRAY_BOUNDS, lvalue->where, "'%s' has no element %s; its last is %u",
                     array->name, integer_text(p, index), type->length - 1);
}

typedef struct {
    const Node *variable, *constant; // the variable as it was before it was widened
    bool is_beyond;                  // no value of the variable's type equals the constant
    bool is_always_true;
} LimitTest;

static bool holds(NodeKind comparison, int64_t left, int64_t right) {
    return comparison == NODE_LESS         ? left < right
           : comparison == NODE_LESS_EQUAL ? left <= right
           : comparison == NODE_GREATER    ? left > right
                                           : left >= right;
}

// What the type of one side says of a comparison of integers with a constant.
static LimitTest test_limits(const Node *node) {
    if (node->kind < NODE_EQUAL || node->kind > NODE_GREATER_EQUAL)
        return (LimitTest){0};
    bool is_reversed = node->left->kind == NODE_INTEGER;
    const Node *variable = is_reversed ? node->right : node->left;
    const Node *constant = is_reversed ? node->left : node->right;
    while (variable->kind == NODE_CONVERT && type_is_integer(variable->left->type) &&
           variable->left->type->size < variable->type->size &&
           (type_is_signed(variable->type) || !type_is_signed(variable->left->type)))
        variable = variable->left;
    if (constant->kind != NODE_INTEGER || !type_is_integer(variable->type) ||
        variable->type->size == sizeof(int64_t))
        return (LimitTest){0};
    int64_t count = (int64_t)1 << variable->type->size * 8, number = (int64_t)constant->integer;
    if (!type_is_signed(constant->type) && number < 0)
        number = INT64_MAX;
    int64_t least = type_is_signed(variable->type) ? -count / 2 : 0, most = least + count - 1;
    bool is_always_true =
        node->kind >= NODE_LESS &&
        (is_reversed ? holds(node->kind, number, least) && holds(node->kind, number, most)
                     : holds(node->kind, least, number) && holds(node->kind, most, number));
    return (LimitTest){variable, constant, number < least || number > most, is_always_true};
}

void warn_if_never_equal(Parser *p, const Node *comparison) {
    LimitTest test = test_limits(comparison);
    if (test.is_beyond && comparison->kind <= NODE_NOT_EQUAL && !p->in.is_dead &&
        give_warning(p, WARN_TYPE_LIMITS, comparison->where, "no '%s' is equal to %s",
                     SPELLED(p, test.variable->type), integer_text(p, test.constant)) &&
        test.variable->type->kind == TYPE_CHAR && (int64_t)test.constant->integer < 0)
        NOTE(p, NOWHERE, "char is unsigned; keep the value in an int");
}

// Elsewhere such a test is a check of bounds that happens to be idle.
void warn_if_loop_is_endless(Parser *p, const Node *condition) {
    LimitTest test = test_limits(condition);
    if (test.is_always_true && !p->in.is_dead)
        give_warning(p, WARN_TYPE_LIMITS, condition->where,
                     "this is true of every '%s', so it never ends the loop",
                     SPELLED(p, test.variable->type));
}
