#include "cc65x/parse/types.h"

#include <sys/param.h>

#define BASIC(name, bytes) [name] = {.kind = (name), .size = (bytes)}
static const Type BASIC_TYPES[] = {
    BASIC(TYPE_ERROR, 1),       BASIC(TYPE_VOID, 0),
    BASIC(TYPE_BOOL, 1),        BASIC(TYPE_CHAR, 1),
    BASIC(TYPE_SIGNED_CHAR, 1), BASIC(TYPE_UNSIGNED_CHAR, 1),
    BASIC(TYPE_SHORT, 2),       BASIC(TYPE_UNSIGNED_SHORT, 2),
    BASIC(TYPE_INT, 2),         BASIC(TYPE_UNSIGNED, 2),
    BASIC(TYPE_LONG, 4),        BASIC(TYPE_UNSIGNED_LONG, 4),
    BASIC(TYPE_LONG_LONG, 8),   BASIC(TYPE_UNSIGNED_LONG_LONG, 8),
    BASIC(TYPE_FLOAT, 4),       BASIC(TYPE_DOUBLE, 4),
    BASIC(TYPE_LONG_DOUBLE, 4),
};

const Type *basic_type(TypeKind kind) {
    return &BASIC_TYPES[kind];
}

static Type *copy_of(Arena *arena, const Type *type) {
    Type *copy = ARENA_NEW(arena, Type);
    *copy = *type;
    return copy;
}

const Type *pointer_to(Arena *arena, const Type *target) {
    if (target->kind == TYPE_ERROR)
        return target;
    bool is_far = target->qualifiers & QUALIFIER_FAR;
    return copy_of(arena, &(Type){.kind = TYPE_POINTER,
                                  .depth = (uint16_t)(target->depth + 1),
                                  .size = is_far ? FAR_POINTER_SIZE : POINTER_SIZE,
                                  .target = target});
}

const Type *array_of(Arena *arena, const Type *element, bool has_length, uint32_t length) {
    if (element->kind == TYPE_ERROR)
        return element;
    return copy_of(arena, &(Type){.kind = TYPE_ARRAY,
                                  .qualifiers = element->qualifiers,
                                  .has_length = has_length,
                                  .depth = (uint16_t)(element->depth + 1),
                                  .length = length,
                                  .size = length * type_size(element),
                                  .target = element});
}

static const Type *with_qualifiers(Arena *arena, const Type *type, unsigned qualifiers) {
    if (type->qualifiers == qualifiers || type->kind == TYPE_FUNCTION || type->kind == TYPE_ERROR)
        return type;
    if (!qualifiers && type->kind < TYPE_POINTER && !type->tag && !type->alias)
        return basic_type(type->kind);
    Type *copy = copy_of(arena, type);
    copy->qualifiers = (uint8_t)qualifiers;
    if (type->kind == TYPE_ARRAY)
        copy->target = with_qualifiers(arena, type->target, qualifiers);
    return copy;
}

const Type *qualified(Arena *arena, const Type *type, unsigned qualifiers) {
    return with_qualifiers(arena, type, type->qualifiers | qualifiers);
}

const Type *unqualified(Arena *arena, const Type *type) {
    return with_qualifiers(arena, type, 0);
}

uint32_t type_alignment(const Type *type) {
    while (!type->alignment && type->kind == TYPE_ARRAY)
        type = type->target;
    if (type->alignment)
        return type->alignment;
    return type_is_record(type) ? MAX(type->tag->alignment, 1) : 1;
}

bool type_is_complete(const Type *type) {
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_FUNCTION: return false;
    case TYPE_ARRAY: return type->has_length;
    case TYPE_STRUCT:
    case TYPE_UNION: return type->tag->is_complete;
    default: return true;
    }
}

const Type *promoted_type(const Type *type) {
    if (!type_is_arithmetic(type))
        return type;
    if (type->kind == TYPE_UNSIGNED_SHORT) // which is as wide as int
        return basic_type(TYPE_UNSIGNED);
    return basic_type(MAX(type->kind, TYPE_INT));
}

const Type *promoted_argument_type(const Type *type) {
    return type->kind == TYPE_FLOAT ? basic_type(TYPE_DOUBLE) : promoted_type(type);
}

// Whether a call that does not see the prototype passes what it asks for.
static bool needs_no_prototype(const Type *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Type *type = function->parameters[i].type;
        if (promoted_argument_type(type)->kind != type->kind)
            return false;
    }
    return !function->is_variadic;
}

static bool parameters_are_compatible(const Type *a, const Type *b) {
    if (!a->has_prototype || !b->has_prototype)
        return needs_no_prototype(a) && needs_no_prototype(b);
    if (a->parameter_count != b->parameter_count || a->is_variadic != b->is_variadic)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (!unqualified_types_are_compatible(a->parameters[i].type, b->parameters[i].type))
            return false;
    return true;
}

bool unqualified_types_are_compatible(const Type *a, const Type *b) {
    if (a == b || a->kind == TYPE_ERROR || b->kind == TYPE_ERROR)
        return true;
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case TYPE_POINTER: return types_are_compatible(a->target, b->target);
    case TYPE_ARRAY:
        return (!a->has_length || !b->has_length || a->length == b->length) &&
               unqualified_types_are_compatible(a->target, b->target);
    case TYPE_FUNCTION:
        return unqualified_types_are_compatible(a->target, b->target) &&
               parameters_are_compatible(a, b);
    default: return !a->tag || !b->tag || a->tag == b->tag;
    }
}

bool types_are_compatible(const Type *a, const Type *b) {
    return (a->qualifiers == b->qualifiers || a->kind == TYPE_ERROR || b->kind == TYPE_ERROR) &&
           unqualified_types_are_compatible(a, b);
}

const Type *composite_type(Arena *arena, const Type *a, const Type *b) {
    if (a == b || a->kind != b->kind || !a->target)
        return a;
    bool second_says_more =
        (b->has_length && !a->has_length) || (b->has_prototype && !a->has_prototype);
    Type *type = copy_of(arena, second_says_more ? b : a);
    type->target = composite_type(arena, a->target, b->target);
    type->depth = MAX(a->depth, b->depth);
    if (a->has_prototype && b->has_prototype) {
        TypeParameter *parameters = ARENA_ARRAY(arena, TypeParameter, a->parameter_count);
        for (uint32_t i = 0; i < a->parameter_count; i++) {
            parameters[i] = a->parameters[i];
            parameters[i].type =
                composite_type(arena, a->parameters[i].type, b->parameters[i].type);
        }
        type->parameters = parameters;
    }
    return type;
}
