// Types as text. A declarator reads from the inside out, so each type is written in two halves:
// what stands before the name, and what stands after it.
#include "cc65x/parse/types.h"

#include <ctype.h>
#include <string.h>

static const char *const BASIC_NAMES[] = {
    "int",         "void",
    "_Bool",       "char",
    "signed char", "unsigned char",
    "short",       "unsigned short",
    "int",         "unsigned int",
    "long",        "unsigned long",
    "long long",   "unsigned long long",
    "float",       "double",
    "long double",
};

static const char *const QUALIFIER_NAMES[] = {"const", "volatile", "restrict", "__far"};

typedef struct {
    Arena *arena;
    Bytes text;
    bool is_signature;
} Writer;

static void write_type(Writer *writer, const Type *type, const char *name, bool is_by_value);

static void put(Writer *writer, const char *text) {
    bytes_append(writer->arena, &writer->text, text, (uint32_t)strlen(text));
}

// With a space before it, if it follows a word.
static void put_apart(Writer *writer, const char *text) {
    uint8_t last = writer->text.count ? VECTOR_LAST(&writer->text) : ' ';
    if (isalnum(last) || last == '_' || last == '>' || last == '}')
        put(writer, " ");
    put(writer, text);
}

static void write_qualifiers(Writer *writer, const Type *type) {
    for (unsigned i = 0; i < COUNT_OF(QUALIFIER_NAMES); i++)
        if (type->qualifiers >> i & 1)
            put_apart(writer, QUALIFIER_NAMES[i]);
}

static bool goes_by_alias(const Writer *writer, const Type *type) {
    return type->alias && !writer->is_signature;
}

static bool needs_parentheses(const Writer *writer, const Type *pointer) {
    const Type *target = pointer->target;
    return (target->kind == TYPE_ARRAY || target->kind == TYPE_FUNCTION) &&
           !goes_by_alias(writer, target);
}

static void write_base(Writer *writer, const Type *type, bool is_by_value) {
    write_qualifiers(writer, type);
    if (goes_by_alias(writer, type)) {
        put_apart(writer, type->alias);
    } else if (type_is_record(type) || (type->tag && !writer->is_signature)) {
        put_apart(writer, type->kind == TYPE_STRUCT  ? "struct"
                          : type->kind == TYPE_UNION ? "union"
                                                     : "enum");
        put_apart(writer, type->tag->name ? type->tag->name : "<anonymous>");
        if (writer->is_signature && is_by_value)
            put(writer, type->tag->is_complete
                            ? arena_format(writer->arena, "[%08x]", type->tag->fingerprint)
                            : "[?]");
    } else {
        put_apart(writer, BASIC_NAMES[type->kind]);
    }
}

static void write_before(Writer *writer, const Type *type, bool is_by_value) {
    if (!type->target || goes_by_alias(writer, type)) {
        write_base(writer, type, is_by_value);
        return;
    }
    write_before(writer, type->target, is_by_value && type->kind != TYPE_POINTER);
    if (type->kind == TYPE_POINTER) {
        put_apart(writer, needs_parentheses(writer, type) ? "(*" : "*");
        write_qualifiers(writer, type);
    }
}

static void write_parameters(Writer *writer, const Type *function, bool is_by_value) {
    put(writer, "(");
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        put(writer, i ? ", " : "");
        write_type(writer, unqualified(writer->arena, function->parameters[i].type), NULL,
                   is_by_value);
    }
    if (function->is_variadic)
        put(writer, ", ...");
    else if (!function->parameter_count)
        put(writer, function->has_prototype ? "void" : writer->is_signature ? "?" : "");
    put(writer, ")");
}

static void write_after(Writer *writer, const Type *type, bool is_by_value) {
    if (!type->target || goes_by_alias(writer, type))
        return;
    if (type->kind == TYPE_FUNCTION)
        write_parameters(writer, type, is_by_value);
    else if (type->kind == TYPE_ARRAY && type->has_length)
        put(writer, arena_format(writer->arena, "[%u]", type->length));
    else if (type->kind == TYPE_ARRAY)
        put(writer, writer->is_signature ? "[?]" : "[]");
    else if (needs_parentheses(writer, type))
        put(writer, ")");
    write_after(writer, type->target, is_by_value && type->kind != TYPE_POINTER);
}

static void write_type(Writer *writer, const Type *type, const char *name, bool is_by_value) {
    write_before(writer, type, is_by_value);
    if (name)
        put_apart(writer, name);
    write_after(writer, type, is_by_value);
}

static const char *text_of(Writer writer, const Type *type, const char *name) {
    write_type(&writer, type, name, true);
    VECTOR_PUSH(writer.arena, &writer.text, 0);
    return (const char *)writer.text.at;
}

const char *type_spelling(Arena *arena, const Type *type, const char *name) {
    return text_of((Writer){.arena = arena}, type, name);
}

const char *type_signature(Arena *arena, const Type *type) {
    return text_of((Writer){.arena = arena, .is_signature = true}, type, NULL);
}
