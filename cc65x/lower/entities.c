// The symbol and the declaration of each function and static variable.
#include "cc65x/lower/lowering.h"

#include "common/text.h"

#include <string.h>

const char *link_name_of(const Entity *entity) {
    return entity->link_name ? entity->link_name : entity->name;
}

bool type_is_volatile(const Type *type) {
    type = innermost_element(type);
    return type->qualifiers & QUALIFIER_VOLATILE ||
           (type_is_record(type) && type->tag->has_volatile_member);
}

bool type_has_pointer(const Type *type) {
    type = innermost_element(type);
    return type->kind == TYPE_POINTER || (type_is_record(type) && type->tag->has_pointer_member);
}

bool is_named_address(const Entity *entity) {
    return entity->attributes.has_address &&
           (!entity->is_defined || (!entity_is_function(entity) && !entity->initializer &&
                                    type_is_volatile(entity->type)));
}

// TEST() takes words or a string, and makes a string of either.
static const char *label_of_test(Arena *arena, const char *name) {
    size_t length = strlen(name);
    if (length > 2 && name[0] == '"' && name[length - 1] == '"')
        name = arena_string(arena, name + 1, length - 2);
    return arena_format(arena, TEST_PREFIX "%s\"", printable(arena, name));
}

static const char *name_of_symbol(const Lowering *lowering, const Entity *entity) {
    Arena *arena = lowering->arena;
    if (entity->attributes.test)
        return label_of_test(arena, entity->attributes.test);
    if (entity->attributes.is_exported && lowering->part)
        return arena_format(arena, "%s.%s", lowering->object->parts.at[lowering->part].alias,
                            link_name_of(entity));
    const char *name = entity->name ? link_name_of(entity) : "(literal)";
    return entity->linkage == LINKAGE_NONE && entity->function
               ? arena_format(arena, "%s.%s", entity->function->name, name)
               : name;
}

static bool has_definition(const Entity *entity) {
    return entity->is_defined && !entity->is_inline_only;
}

static void declare(Lowering *lowering, const Entity *entity, SymbolId symbol, bool is_defined) {
    const Type *type = entity->type;
    Declaration declaration = {
        .symbol = symbol,
        .where = entity->where,
        .spelling = type_spelling(lowering->arena, type, entity->name),
        .signature = type_signature(lowering->arena, type),
        .size = entity->initializer ? entity->initializer->size : type_size(type),
        .element_size = type->kind == TYPE_ARRAY ? type_size(type->target) : 0,
        .flags = (entity_is_function(entity) ? DECLARED_FUNCTION : 0U) |
                 (is_defined ? DECLARED_DEFINITION : 0U) |
                 (type->qualifiers & QUALIFIER_CONST ? DECLARED_CONST : 0U) |
                 (type_is_volatile(type) ? DECLARED_VOLATILE : 0U) |
                 (type->qualifiers & QUALIFIER_FAR ? DECLARED_FAR : 0U) |
                 (type_has_pointer(type) ? DECLARED_WITH_POINTER : 0U) |
                 (entity_is_function(entity) && is_named_address(entity) && entity->is_address_taken
                      ? DECLARED_POINTED_AT
                      : 0U) |
                 (lowering->tree->casts_functions ? DECLARED_WITH_CASTS : 0U),
    };
    VECTOR_PUSH(lowering->arena, &lowering->object->declarations, declaration);
}

// An import for now. It takes the place of the one that the file's assembly uses, if there is one.
static SymbolId new_symbol(Lowering *lowering, const Entity *entity) {
    Symbol symbol = {name_of_symbol(lowering, entity), entity->where, .kind = SYMBOL_IMPORT};
    if (entity->attributes.is_zeropage)
        symbol.flags |= SYMBOL_ZEROPAGE;
    if (has_definition(entity) && entity->linkage == LINKAGE_EXTERNAL && !entity->attributes.test)
        symbol.flags |= SYMBOL_EXPORTED;
    if (is_named_address(entity)) {
        symbol.kind = SYMBOL_CONSTANT;
        symbol.value = (int32_t)entity->attributes.address;
        symbol.size = type_size(entity->type);
    }
    SymbolId id = symbol_in_assembly(lowering, entity);
    if (!id)
        return object_add_symbol(lowering->object, symbol);
    lowering->object->symbols.at[id] = symbol;
    return id;
}

SymbolId symbol_of(Lowering *lowering, const Entity *entity) {
    EntityState *state = &lowering->entities[entity->number];
    if (state->symbol)
        return state->symbol;
    if (entity->is_string) {
        uint8_t *bytes = constant_image(lowering->arena, entity->initializer);
        return state->symbol =
                   literal_label(lowering, bytes, entity->initializer->size, entity->where);
    }
    if (!has_definition(entity) && !is_named_address(entity) &&
        !symbol_in_assembly(lowering, entity))
        state->symbol = assembled_symbol(lowering, link_name_of(entity));
    if (!state->symbol)
        state->symbol = new_symbol(lowering, entity);
    bool is_defined = has_definition(entity) && !is_named_address(entity);
    declare(lowering, entity, state->symbol, is_defined);
    if (is_defined)
        VECTOR_PUSH(lowering->arena, &lowering->pending, entity);
    return state->symbol;
}

SymbolId symbol_to_call(Lowering *lowering, const Entity *function) {
    if (!function->is_inline_only)
        return symbol_of(lowering, function);
    EntityState *state = &lowering->entities[function->number];
    if (!state->inline_copy) {
        Symbol copy = {arena_format(lowering->arena, "%s.(inline)", function->name),
                       .where = function->where};
        state->inline_copy = object_add_symbol(lowering->object, copy);
        declare(lowering, function, state->inline_copy, true);
        VECTOR_PUSH(lowering->arena, &lowering->pending, function);
    }
    return state->inline_copy;
}

void define_pending(Lowering *lowering) {
    for (uint32_t i = 0; i < lowering->pending.count; i++) {
        const Entity *entity = lowering->pending.at[i];
        if (entity_is_function(entity))
            define_function(lowering, entity, symbol_to_call(lowering, entity));
        else
            define_static(lowering, entity, symbol_of(lowering, entity));
    }
}
