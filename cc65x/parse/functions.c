// Definitions of functions, with a prototype or in the old style.
#include "cc65x/parse/parser.h"

#include <string.h>

// In the old style the types come between the list of names and the body. A parameter that has been
// given one counts as defined.
static void old_style_declaration(Parser *p) {
    Specifiers specifiers;
    declaration_specifiers(p, &specifiers);
    if (specifiers.storage && specifiers.storage != KEYWORD_REGISTER)
        ERROR(p, specifiers.where, "a parameter can have no storage class but 'register'");
    if (take(p, ';'))
        return;
    do {
        Declarator declarator;
        full_declarator(p, &specifiers, DECLARATOR_PARAMETER, &declarator);
        if (!declarator.name)
            expected(p, "the name of a parameter");
        const Binding *binding = p->meanings[declarator.name->name].ordinary;
        Entity *parameter = binding && binding->scope == p->in.scope ? binding->entity : NULL;
        if (!parameter || parameter->is_defined) {
            ERROR(p, declarator.where,
                  parameter ? "'%s' already has a type" : "'%s' is no parameter",
                  name_of(p, declarator.name));
            continue;
        }
        parameter->type = parameter_type(p, declarator.type);
        parameter->is_defined = true;
        parameter->is_register = specifiers.storage == KEYWORD_REGISTER;
        apply_attributes(p, parameter, &declarator.attributes, declarator.where);
    } while (take(p, ','));
    expect_token(p, ';');
}

// What callers pass for an old-style parameter: as gcc allows, an earlier prototype may give the
// declared type in place of the promoted one. NULL if that prototype disagrees.
static const Type *passed_type(const Entity *function, const Entity *parameter, uint32_t index) {
    const Type *type = function->type, *promoted = promoted_argument_type(parameter->type);
    if (!type->has_prototype)
        return promoted;
    const Type *wanted = index < type->parameter_count ? type->parameters[index].type : NULL;
    return wanted && (unqualified_types_are_compatible(wanted, promoted) ||
                      unqualified_types_are_compatible(wanted, parameter->type))
               ? wanted
               : NULL;
}

static void copy_parameter(Parser *p, Entity *variable, Entity *passed, StmtList *body) {
    Location where = variable->where;
    variable->is_parameter = false;
    add_automatic(p, variable);
    Node *value = value_of(p, entity_node(p, passed, where));
    InitialPart *part = ARENA_NEW(p->arena, InitialPart);
    *part = (InitialPart){PART_EXPRESSION, where, .size = type_size(variable->type),
                          .type = unqualified(p->arena, variable->type),
                          .expression = convert(p, value, variable->type)};
    Initializer *copy = ARENA_NEW(p->arena, Initializer);
    *copy = (Initializer){part->size, {part, 1, 1}};
    variable->initializer = copy;
    variable->attributes.is_unused = true;
    Stmt *statement = new_statement(p, STMT_DECLARE, where);
    statement->variable = variable;
    append_statement(body, statement);
}

static void add_parameters(Parser *p, const Declarator *declarator, StmtList *body) {
    const Entity *function = p->in.function->entity;
    const Entities *declared = &declarator->parameters->parameters;
    Entities *passed = &p->in.function->definition->parameters;
    bool is_old_style = !declarator->type->has_prototype;
    bool agrees =
        !function->type->has_prototype || function->type->parameter_count == declared->count;
    for (uint32_t i = 0; i < declared->count; i++) {
        Entity *parameter = declared->at[i];
        if (is_old_style && !parameter->is_defined)
            give_warning(p, WARN_IMPLICIT_INT, parameter->where,
                         "'%s' is given no type, so it is 'int'", parameter->name);
        complete_variable(p, parameter);
        const Type *type = is_old_style ? passed_type(function, parameter, i) : parameter->type;
        agrees &= type != NULL;
        if (type && type->kind != parameter->type->kind) {
            parameter = new_entity(p, parameter->name, type, parameter->where);
            parameter->is_parameter = true;
        }
        add_automatic(p, parameter);
        VECTOR_PUSH(p->arena, passed, parameter);
    }
    for (uint32_t i = 0; i < declared->count; i++)
        if (passed->at[i] != declared->at[i])
            copy_parameter(p, declared->at[i], passed->at[i], body);
    if (!agrees)
        ERROR(p, declarator->where, "these parameters disagree with the prototype '%s'",
              type_spelling(p->arena, function->type, function->name));
}

static void return_zero_from_main(Parser *p, const Entity *function, StmtList *body) {
    if (strcmp(function->name, "main") != 0 || !type_is_integer(function->type->target))
        return;
    Stmt *statement = new_statement(p, STMT_RETURN, function->definition->end);
    statement->expression = integer_node(p, function->type->target, 0, statement->where);
    append_statement(body, statement);
}

// declaration* compound-statement
void function_definition(Parser *p, const Specifiers *specifiers, const Declarator *declarator) {
    if (specifiers->storage == KEYWORD_TYPEDEF)
        ERROR(p, specifiers->where, "a typedef cannot have a body");
    unsigned errors_before = p->diagnostics->error_count;
    Entity *function = declare_entity(p, specifiers, declarator);
    define_entity(p, function, declarator->where);
    give_chosen_segment(p, function);
    if (!entity_is_function(function)) // an earlier declaration was in error
        abandon(p);
    const Type *result = function->type->target;
    if (result->kind != TYPE_VOID && !type_is_complete(result)) {
        ERROR(p, declarator->where, "'%s' returns '%s', which is incomplete", function->name,
              SPELLED(p, result));
        abandon(p);
    }

    enter_scope(p);
    FOR_EACH (binding, &declarator->parameters->bindings)
        bind_name(p, **binding);
    while (!next_is(p, '{')) {
        if (!starts_declaration(p, p->token))
            expected(p, "'{'");
        old_style_declaration(p);
    }
    FunctionDefinition *definition = ARENA_NEW(p->arena, FunctionDefinition);
    p->in.function = ARENA_NEW(p->arena, CurrentFunction);
    *p->in.function = (CurrentFunction){.entity = function, .definition = definition};
    definition->body = new_statement(p, STMT_BLOCK, p->token->where);
    definition->body->scope = begin_block_scope(p);
    StmtList body = {0};
    add_parameters(p, declarator, &body);
    function->definition = definition;
    block_item_list(p, &body);
    definition->end = p->token[-1].where;
    return_zero_from_main(p, function, &body);
    definition->body->first = body.first;
    check_labels(p);
    if (p->diagnostics->error_count == errors_before)
        check_paths(p, function);
    end_block_scope(p);
    leave_scope(p);
    p->in.function = NULL;
}
