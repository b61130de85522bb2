// gcc's __attribute__((...)), and cc65's words for calling conventions.
#include "cc65x/parse/parser.h"

#include <string.h>
#include <sys/param.h>

enum {
    MAX_ALIGNMENT = 0x8000,
    LAST_ADDRESS = 0xffff,
};

// What an attribute may be on.
enum {
    ON_FUNCTION = 1,
    ON_STATIC = 2,
    ON_AUTOMATIC = 4,
    ON_TYPE = 8, // a typedef, a member or a tag
    ON_ALL = 15,
    IS_HINT = 16, // so it is ignored, and not refused, on all else
};

// Those that are true or false.
typedef struct {
    const char *name;
    size_t offset;
    unsigned places;
} Flag;

#define FLAG(name, member, places)                                                                 \
    { name, offsetof(Attributes, member), places }
static const Flag FLAGS[] = {
    FLAG("interrupt", is_interrupt, ON_FUNCTION),
    FLAG("phase", is_phase, ON_FUNCTION),
    FLAG("exported", is_exported, ON_FUNCTION),
    FLAG("zeropage", is_zeropage, ON_STATIC),
    FLAG("transient", is_transient, ON_STATIC),
    FLAG("packed", is_packed, ON_STATIC | ON_TYPE),
    FLAG("at", has_address, ON_STATIC | ON_FUNCTION),
    FLAG("noinline", is_noinline, ON_FUNCTION | IS_HINT),
    FLAG("noipa", is_noinline, ON_FUNCTION | IS_HINT),
    FLAG("always_inline", is_always_inline, ON_FUNCTION | IS_HINT),
    FLAG("noreturn", is_noreturn, ON_FUNCTION | IS_HINT),
    FLAG("fastcall", is_fastcall, ON_FUNCTION | IS_HINT),
    FLAG("cdecl", is_cdecl, ON_FUNCTION | IS_HINT),
    FLAG("unused", is_unused, ON_ALL),
    FLAG("used", is_used, ON_ALL),
};

// They only help gcc to optimise or to warn.
static const char *const IGNORED[] = {
    "access",      "alloc_align", "alloc_size",         "artificial",
    "cold",        "const",       "deprecated",         "externally_visible",
    "fallthrough", "flatten",     "format_arg",         "hot",
    "leaf",        "malloc",      "may_alias",          "no_instrument_function",
    "noclone",     "nonnull",     "nonstring",          "nothrow",
    "optimize",    "pure",        "returns_nonnull",    "returns_twice",
    "sentinel",    "visibility",  "warn_unused_result", NULL,
};

// Without them a program would mean something else.
static const char *const REFUSED[] = {
    "address",
    "alias",
    "cleanup",
    "constructor",
    "copy",
    "destructor",
    "gnu_inline",
    "ifunc",
    "mode",
    "ms_struct",
    "naked",
    "noinit",
    "scalar_storage_order",
    "signal",
    "transparent_union",
    "vector_size",
    "weak",
    "weakref",
    NULL,
};

static bool is_listed(const char *name, const char *const *list) {
    while (*list && strcmp(name, *list) != 0)
        list++;
    return *list;
}

static bool *flag_in(Attributes *attributes, const Flag *flag) {
    return (bool *)((char *)attributes + flag->offset);
}

static bool has_flag(const Attributes *attributes, const Flag *flag) {
    return *(const bool *)((const char *)attributes + flag->offset);
}

// __packed__ is packed.
static const char *bare_name(Parser *p) {
    const CToken *token = p->token;
    if (token->name == NO_NAME)
        expected(p, "a name");
    p->token++;
    bool is_wrapped = token->length > 4 && memcmp(token->text, "__", 2) == 0 &&
                      memcmp(token->text + token->length - 2, "__", 2) == 0;
    return is_wrapped ? arena_string(p->arena, token->text + 2, token->length - 4)
                      : name_of(p, token);
}

uint32_t checked_alignment(Parser *p, const Node *value) {
    if (is_error(value))
        return 0;
    if (value->integer <= MAX_ALIGNMENT && !(value->integer & (value->integer - 1)))
        return (uint32_t)value->integer;
    ERROR(p, value->where, "an alignment must be a power of two up to %d, not %s", MAX_ALIGNMENT,
          integer_text(p, value));
    return 0;
}

static uint32_t number_up_to(Parser *p, const char *what, uint32_t most) {
    const Node *value = constant_expression(p, what);
    if (is_error(value))
        return 0;
    if (value->integer > most)
        ERROR(p, value->where, "%s must be from 0 to %u, not %s", what, most,
              integer_text(p, value));
    return (uint32_t)MIN(value->integer, most);
}

// identifier "," constant-expression "," constant-expression
static void format_arguments(Parser *p, Attributes *attributes) {
    const char *kind = bare_name(p);
    attributes->format = strcmp(kind, "printf") == 0  ? FORMAT_PRINTF
                         : strcmp(kind, "scanf") == 0 ? FORMAT_SCANF
                                                      : FORMAT_NONE;
    expect_token(p, ',');
    attributes->format_position = (uint8_t)number_up_to(p, "a position", MAX_PARAMETERS);
    expect_token(p, ',');
    attributes->first_formatted = (uint8_t)number_up_to(p, "a position", MAX_PARAMETERS + 1);
}

// False if the attribute takes none.
static bool attribute_arguments(Parser *p, const char *name, Attributes *attributes) {
    const char **text = strcmp(name, "section") == 0 ? &attributes->section
                        : strcmp(name, "test") == 0  ? &attributes->test
                        : strcmp(name, "interrupt") == 0 && next_is(p, '(')
                            ? &attributes->interrupt_group
                            : NULL;
    bool is_at = strcmp(name, "at") == 0, is_aligned = strcmp(name, "aligned") == 0;
    if (!text && !is_at && !is_aligned && strcmp(name, "format") != 0)
        return false;
    if (is_aligned && !next_is(p, '(')) // as much as any type needs, which is none
        return true;
    expect_token(p, '(');
    if (text) {
        *text = plain_string(p);
    } else if (is_at) {
        attributes->address = number_up_to(p, "an address", LAST_ADDRESS);
    } else if (is_aligned) {
        uint32_t alignment = checked_alignment(p, constant_expression(p, "an alignment"));
        attributes->alignment = MAX(attributes->alignment, alignment);
    } else {
        format_arguments(p, attributes);
    }
    expect_token(p, ')');
    return true;
}

// attribute: identifier ("(" arguments ")")?
static void attribute(Parser *p, Attributes *attributes) {
    Location where = p->token->where;
    const char *name = bare_name(p);
    bool is_known = attribute_arguments(p, name, attributes);
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++)
        if (strcmp(name, flag->name) == 0)
            is_known = *flag_in(attributes, flag) = true;
    if (is_known) {
        p->token += next_is(p, '(') && p->token[1].kind == ')' ? 2 : 0;
        return;
    }
    if (next_is(p, '('))
        p->token = after_brackets(p->token);
    if (is_listed(name, REFUSED)) {
        ERROR(p, where, "the attribute '%s' is not supported", name);
        attributes->has_refused_one = true;
    } else if (!is_listed(name, IGNORED) &&
               give_warning(p, WARN_ATTRIBUTES, where, "the unknown attribute '%s' is ignored",
                            name)) {
        Suggestion suggestion = {.wanted = name};
        for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++)
            suggestion_consider(&suggestion, flag->name);
        if (suggestion.best)
            NOTE(p, NOWHERE, "did you mean '%s'?", suggestion.best);
    }
}

// cc65 also spells them without underscores. Those are names in C, unless a declarator follows.
static int convention_word(const Parser *p, const CToken *token) {
    if (token->kind == KEYWORD_FASTCALL || token->kind == KEYWORD_CDECL)
        return token->kind;
    if (token->kind != TOKEN_NAME || p->meanings[token->name].ordinary ||
        !(token[1].kind == TOKEN_NAME || token[1].kind == '*' ||
          (token[1].kind == '(' && token[2].kind == '*')))
        return 0;
    const char *name = name_of(p, token);
    return strcmp(name, "fastcall") == 0 ? KEYWORD_FASTCALL
           : strcmp(name, "cdecl") == 0  ? KEYWORD_CDECL
                                         : 0;
}

bool starts_attribute(const Parser *p, const CToken *token) {
    return token->kind == KEYWORD_ATTRIBUTE || convention_word(p, token);
}

// attribute-specifier: "__attribute__" "(" "(" attribute? ("," attribute?)* ")" ")"
//                    | "__fastcall__" | "__cdecl__"
void attribute_specifiers(Parser *p, Attributes *attributes) {
    while (starts_attribute(p, p->token)) {
        int word = convention_word(p, p->token++);
        attributes->is_fastcall |= word == KEYWORD_FASTCALL;
        attributes->is_cdecl |= word == KEYWORD_CDECL;
        if (word)
            continue;
        expect_token(p, '(');
        expect_token(p, '(');
        do {
            if (!next_is(p, ',') && !next_is(p, ')'))
                attribute(p, attributes);
        } while (take(p, ','));
        expect_token(p, ')');
        expect_token(p, ')');
    }
}

static bool suits(Parser *p, const char *name, unsigned places, unsigned place, Location where,
                  const char *what) {
    if (!(places & (place | IS_HINT)))
        ERROR(p, where, "the attribute '%s' cannot be on %s", name, what);
    return places & place;
}

static void merge_text(Parser *p, const char **text, const char *new_text, const char *name,
                       Location where) {
    if (*text && new_text && strcmp(*text, new_text) != 0)
        ERROR(p, where, "the attribute '%s' differs from that of an earlier declaration", name);
    *text = new_text ? new_text : *text;
}

static void merge(Parser *p, Attributes *into, const Attributes *from, unsigned place,
                  Location where, const char *what) {
    if (from->has_address && into->has_address && from->address != into->address)
        ERROR(p, where, "the attribute 'at' differs from that of an earlier declaration");
    if (from->has_address)
        into->address = from->address;
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++)
        if (has_flag(from, flag) && suits(p, flag->name, flag->places, place, where, what))
            *flag_in(into, flag) = true;
    into->alignment = MAX(into->alignment, from->alignment);
    merge_text(p, &into->interrupt_group, from->interrupt_group, "interrupt", where);
    if (from->section && suits(p, "section", ON_STATIC | ON_FUNCTION, place, where, what))
        merge_text(p, &into->section, from->section, "section", where);
    if (from->test && suits(p, "test", ON_FUNCTION, place, where, what))
        merge_text(p, &into->test, from->test, "test", where);
    if (from->format != FORMAT_NONE && place == ON_FUNCTION) {
        into->format = from->format;
        into->format_position = from->format_position;
        into->first_formatted = from->first_formatted;
    }
}

void apply_attributes(Parser *p, Entity *entity, const Attributes *attributes, Location where) {
    const Type *type = entity->type;
    if (entity_is_function(entity))
        merge(p, &entity->attributes, attributes, ON_FUNCTION, where, "a function");
    else if (entity->is_automatic)
        merge(p, &entity->attributes, attributes, ON_AUTOMATIC, where,
              "a local variable that is not static");
    else
        merge(p, &entity->attributes, attributes, ON_STATIC, where, "a variable");
    if (entity_is_function(entity) && (attributes->is_interrupt || attributes->test) &&
        (type->parameter_count || type->target->kind != TYPE_VOID))
        ERROR(p, where, "%s must return void and have no parameters",
              attributes->test ? "a test" : "an interrupt handler");
}

void refuse_placement(Parser *p, const Attributes *attributes, Location where, const char *what) {
    merge(p, &(Attributes){0}, attributes, ON_TYPE, where, what);
}
