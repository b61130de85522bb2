// What a declaration of a variable or a function means: its storage, its linkage, and how it joins
// the earlier declarations of the same name.
#include "cc65x/parse/parser.h"

#include <string.h>

Entity *new_entity(Parser *p, const char *name, const Type *type, Location where) {
    Entity *entity = ARENA_NEW(p->arena, Entity);
    entity->name = name;
    entity->type = type;
    entity->where = where;
    entity->is_in_system_header = p->source.is_system_header.at[where.origin];
    return entity;
}

void add_static(Parser *p, Entity *entity) {
    entity->number = p->unit->entities.count;
    VECTOR_PUSH(p->arena, &p->unit->entities, entity);
}

static void add_to_block(Parser *p, Entity *entity) {
    entity->function = p->in.function->entity;
    entity->scope = p->in.block;
    VECTOR_PUSH(p->arena, &p->in.block->variables, entity);
}

// Outside a function it is part of what is not evaluated, or of what is refused as no constant.
void add_automatic(Parser *p, Entity *entity) {
    entity->is_automatic = entity->is_defined = true;
    if (!p->in.function)
        return;
    Entities *locals = &p->in.function->definition->locals;
    entity->number = locals->count;
    VECTOR_PUSH(p->arena, locals, entity);
    add_to_block(p, entity);
}

bool is_free_to_declare(Parser *p, const CToken *name) {
    const Binding *known = p->meanings[name->name].ordinary;
    if (!known || known->scope != p->in.scope)
        return true;
    ERROR(p, name->where, "'%s' is already declared in this scope", name_of(p, name));
    NOTE(p, known->where, "that is here");
    return false;
}

void bind_entity(Parser *p, const CToken *name, Entity *entity) {
    bind_name(p, (Binding){BINDING_ENTITY, name->name, .where = name->where, .entity = entity});
}

// A call with no declaration takes the result to be an int, which does no harm if there is none.
// An old-style definition says no more in its type than `()`, but has to agree with a prototype.
static bool agrees_with(const Entity *known, const Type *type) {
    if (known->is_implicit && type->kind == TYPE_FUNCTION && type->target->kind == TYPE_VOID &&
        !known->type->has_prototype) {
        Type assumed = *known->type;
        assumed.target = type->target;
        return types_are_compatible(&assumed, type);
    }
    if (!types_are_compatible(known->type, type))
        return false;
    if (!known->definition || !type->has_prototype)
        return true;
    const Entities *passed = &known->definition->parameters;
    for (uint32_t i = 0; i < passed->count && i < type->parameter_count; i++)
        if (!unqualified_types_are_compatible(passed->at[i]->type, type->parameters[i].type))
            return false;
    return passed->count == type->parameter_count;
}

// False after reporting that the two declarations cannot be of one thing.
static bool redeclare(Parser *p, Entity *known, const Declarator *declarator, Linkage linkage) {
    const char *name = known->name;
    if (!agrees_with(known, declarator->type)) {
        ERROR(p, declarator->where, "'%s' disagrees with an earlier declaration",
              type_spelling(p->arena, declarator->type, name));
        NOTE(p, known->where, known->is_implicit ? "this call took it to be '%s'" : "that is '%s'",
             type_spelling(p->arena, known->type, name));
        return false;
    }
    if (linkage != known->linkage) {
        ERROR(p, declarator->where, "'%s' is %s here, but was %s before", name,
              linkage == LINKAGE_INTERNAL ? "static" : "not static",
              linkage == LINKAGE_INTERNAL ? "not" : "static");
        NOTE(p, known->where, "it was first %s here", known->is_implicit ? "called" : "declared");
        return false;
    }
    if (known->is_implicit) {
        known->where = declarator->where;
        known->is_implicit = false;
        known->type = declarator->type->has_prototype || !known->type->has_prototype
                          ? declarator->type
                          : known->type;
    } else {
        known->type = composite_type(p->arena, known->type, declarator->type);
    }
    return true;
}

static Entity *declare_with_linkage(Parser *p, const Specifiers *specifiers,
                                    const Declarator *declarator) {
    const CToken *name = declarator->name;
    Meanings *meanings = &p->meanings[name->name];
    Entity *entity = meanings->linked;
    bool inherits =
        specifiers->storage == KEYWORD_EXTERN || declarator->type->kind == TYPE_FUNCTION;
    Linkage linkage = specifiers->storage == KEYWORD_STATIC ? LINKAGE_INTERNAL
                      : inherits && entity                  ? entity->linkage
                                                            : LINKAGE_EXTERNAL;
    const Binding *visible = meanings->ordinary;
    bool is_bound = entity && visible && visible->entity == entity && visible->scope == p->in.scope;
    bool is_free = is_bound || is_free_to_declare(p, name);
    if (!entity || !is_free || !redeclare(p, entity, declarator, linkage)) {
        entity = meanings->linked = new_entity(p, name_of(p, name), declarator->type, name->where);
        entity->linkage = linkage;
        add_static(p, entity);
        is_bound = false;
    }
    if (!is_bound)
        bind_entity(p, name, entity);
    entity->is_inline |= specifiers->is_inline;
    entity->has_external_declaration |=
        p->in.scope == FILE_SCOPE && (!specifiers->is_inline || specifiers->storage);
    if (entity_is_function(entity) && linkage == LINKAGE_EXTERNAL)
        add_library_attributes(p, entity);
    return entity;
}

static Entity *declare_local(Parser *p, const Specifiers *specifiers,
                             const Declarator *declarator) {
    const CToken *name = declarator->name;
    Entity *variable = new_entity(p, name_of(p, name), declarator->type, name->where);
    variable->is_register = specifiers->storage == KEYWORD_REGISTER;
    if (specifiers->storage == KEYWORD_STATIC) {
        add_static(p, variable);
        add_to_block(p, variable);
    } else {
        add_automatic(p, variable);
    }
    if (is_free_to_declare(p, name))
        bind_entity(p, name, variable);
    return variable;
}

static void set_link_name(Parser *p, Entity *entity, const Declarator *declarator) {
    const char *name = declarator->link_name;
    if (entity->is_automatic)
        ERROR(p, declarator->where, "variables in named registers are not supported");
    else if (!*name)
        ERROR(p, declarator->where, "the link name of '%s' is empty", entity->name);
    else if (entity->link_name && strcmp(entity->link_name, name) != 0)
        ERROR(p, declarator->where, "'%s' already has another link name", entity->name);
    entity->link_name = name;
}

Entity *declare_entity(Parser *p, const Specifiers *specifiers, const Declarator *declarator) {
    int storage = specifiers->storage;
    bool is_function = declarator->type->kind == TYPE_FUNCTION, is_in_block = p->in.function;
    if ((storage == KEYWORD_AUTO || storage == KEYWORD_REGISTER) && (is_function || !is_in_block))
        ERROR(p, specifiers->where, "only a local variable can be '%s'",
              storage == KEYWORD_AUTO ? "auto" : "register");
    else if (storage == KEYWORD_STATIC && is_function && is_in_block)
        ERROR(p, specifiers->where, "a function that is declared in a block cannot be 'static'");
    else if (specifiers->is_inline && !is_function && declarator->type->kind != TYPE_ERROR)
        ERROR(p, specifiers->where, "only a function can be 'inline'");
    Entity *entity = is_in_block && !is_function && storage != KEYWORD_EXTERN
                         ? declare_local(p, specifiers, declarator)
                         : declare_with_linkage(p, specifiers, declarator);
    apply_attributes(p, entity, &declarator->attributes, declarator->where);
    if (declarator->link_name)
        set_link_name(p, entity, declarator);
    return entity;
}

void define_entity(Parser *p, Entity *entity, Location where) {
    if (entity->initializer || entity->definition) {
        ERROR(p, where, "'%s' is already defined", entity->name);
        NOTE(p, entity->where, "that is here");
    }
    entity->is_defined = true;
    entity->is_in_system_header = p->source.is_system_header.at[where.origin];
    entity->where = where;
}

void complete_variable(Parser *p, Entity *variable) {
    const Type *type = variable->type;
    const char *name = variable->name ? variable->name : "(...){...}";
    if (!type_is_complete(type)) {
        ERROR(p, variable->where, "'%s' has the type '%s', whose size is not known", name,
              SPELLED(p, type));
        variable->type = basic_type(TYPE_ERROR);
    } else if (variable->is_automatic && type->qualifiers & QUALIFIER_FAR) {
        ERROR(p, variable->where, "'%s' must be static to be '__far'", name);
    }
    uint32_t alignment = type_alignment(type);
    if (alignment > 1 && alignment > variable->attributes.alignment)
        variable->attributes.alignment = alignment;
}

void finish_entities(Parser *p) {
    FOR_EACH (each, &p->unit->entities) {
        Entity *entity = *each;
        const Type *type = entity->type;
        if (entity_is_function(entity)) {
            entity->is_inline_only = entity->definition && entity->linkage == LINKAGE_EXTERNAL &&
                                     !entity->has_external_declaration;
            if (entity->linkage == LINKAGE_INTERNAL && entity->is_referenced && !entity->is_defined)
                ERROR(p, entity->where, "the static function '%s' is used but never defined",
                      entity->name);
        } else if (entity->is_defined && entity->linkage != LINKAGE_NONE) {
            if (type->kind == TYPE_ARRAY && !type->has_length) // as C says of `int a[];`
                entity->type = array_of(p->arena, type->target, true, 1);
            complete_variable(p, entity);
        }
    }
}
