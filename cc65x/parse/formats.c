// Checks the arguments of printf, scanf and their kin against a format that is a literal.
#include "cc65x/parse/parser.h"

#include "common/text.h"

#include <string.h>

typedef struct {
    Parser *p;
    const Node *call;
    bool is_scanf;
    Location where;         // of the format
    const char *start, *at; // of the conversion, and how far it has been read
    uint32_t next;          // the index of the next argument
    bool has_arguments;     // and not a va_list
    bool has_given_up;
} FormatCheck;

static const char *conversion_text(const FormatCheck *check) {
    Arena *arena = check->p->arena;
    return printable(arena, arena_string(arena, check->start, (size_t)(check->at - check->start)));
}

// Types that are passed alike do for one another, whatever their signs.
static bool is_passed_as(const Type *type, const Type *wanted) {
    if (wanted->kind == TYPE_VOID)
        return true;
    if (wanted->kind == TYPE_POINTER)
        return type->kind == TYPE_POINTER && !type_is_far_pointer(type) &&
               is_passed_as(type->target, wanted->target);
    return type_is_float(wanted) ? type_is_float(type)
                                 : type_is_integer(type) && type->size == wanted->size;
}

static void match_argument(FormatCheck *check, const Type *wanted) {
    Parser *p = check->p;
    if (!check->has_arguments || check->has_given_up)
        return;
    if (check->next >= check->call->call.argument_count) {
        give_warning(p, WARN_FORMAT, check->where, "'%s' has no argument", conversion_text(check));
        check->has_given_up = true;
        return;
    }
    const Node *argument = check->call->call.arguments[check->next++];
    if (!is_passed_as(argument->type, wanted))
        give_warning(p, WARN_FORMAT, argument->where, "'%s' takes '%s', but argument %u is '%s'",
                     conversion_text(check), SPELLED(p, wanted), check->next,
                     SPELLED(p, argument->type));
}

static bool skip(FormatCheck *check, char c) {
    bool is_there = *check->at == c;
    check->at += is_there;
    return is_there;
}

static void width_or_precision(FormatCheck *check) {
    if (!check->is_scanf && skip(check, '*'))
        match_argument(check, basic_type(TYPE_INT));
    else
        check->at += strspn(check->at, "0123456789");
}

// The signed type that it stands for.
static TypeKind length_modifier(FormatCheck *check) {
    if (skip(check, 'h'))
        return skip(check, 'h') ? TYPE_SIGNED_CHAR : TYPE_SHORT;
    if (skip(check, 'l'))
        return skip(check, 'l') ? TYPE_LONG_LONG : TYPE_LONG;
    if (skip(check, 'j'))
        return TYPE_LONG_LONG;
    check->at += *check->at && strchr("ztL", *check->at);
    return TYPE_INT;
}

// What the conversion's letter prints or reads; NULL if it is none.
static const Type *converted_type(FormatCheck *check, TypeKind length) {
    char letter = *check->at;
    check->at += letter != 0;
    if (!letter)
        return NULL;
    if (strchr("din", letter))
        return basic_type(length);
    if (strchr("uoxX", letter))
        return basic_type(length + 1);
    if (strchr("aAeEfFgG", letter))
        return basic_type(check->is_scanf && length != TYPE_LONG ? TYPE_FLOAT : TYPE_DOUBLE);
    if (letter == 'p')
        return pointer_to(check->p->arena, basic_type(TYPE_VOID));
    if (letter == '[' && check->is_scanf) {
        skip(check, '^');
        skip(check, ']');
        check->at += strcspn(check->at, "]");
        if (!skip(check, ']'))
            return NULL;
    } else if (letter != 'c' && letter != 's') {
        return NULL;
    }
    return basic_type(length == TYPE_LONG ? TYPE_INT : TYPE_CHAR);
}

static void conversion(FormatCheck *check) {
    check->start = check->at++;
    if (skip(check, '%'))
        return;
    bool is_skipped = check->is_scanf && skip(check, '*');
    if (!check->is_scanf)
        check->at += strspn(check->at, "-+ #0");
    width_or_precision(check);
    if (!check->is_scanf && skip(check, '.'))
        width_or_precision(check);
    const Type *type = converted_type(check, length_modifier(check));
    if (!type) {
        give_warning(check->p, WARN_FORMAT, check->where, "'%s' is not a conversion",
                     conversion_text(check));
        check->has_given_up = true;
    } else if (!is_skipped) {
        bool is_pointer = check->is_scanf || check->at[-1] == 's' || check->at[-1] == 'n';
        match_argument(check, is_pointer ? pointer_to(check->p->arena, type) : promoted_type(type));
    }
}

void check_format(Parser *p, const Node *call) {
    const Attributes *attributes = &call->call.function->attributes;
    uint32_t count = call->call.argument_count;
    if (!attributes->format_position || attributes->format_position > count)
        return;
    const Node *format = call->call.arguments[attributes->format_position - 1];
    while (format->kind == NODE_CONVERT)
        format = format->left;
    if (format->kind != NODE_ADDRESS || !is_string(format->left) || !format->left->entity->ascii)
        return;
    FormatCheck check = {.p = p,
                         .call = call,
                         .is_scanf = attributes->format == FORMAT_SCANF,
                         .where = format->where,
                         .at = format->left->entity->ascii,
                         .next = attributes->first_formatted - 1U,
                         .has_arguments = attributes->first_formatted};
    while (!check.has_given_up && *(check.at += strcspn(check.at, "%")))
        conversion(&check);
    if (check.has_arguments && !check.has_given_up && check.next < count)
        give_warning(p, WARN_FORMAT, call->call.arguments[check.next]->where,
                     "the format has no conversion for argument %u", check.next + 1);
}
