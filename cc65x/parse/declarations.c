// The grammar of declarations.
#include "cc65x/parse/parser.h"

#include "common/text.h"

// static_assert-declaration: "_Static_assert" "(" constant-expression ("," string-literal)? ")" ";"
void static_assert_declaration(Parser *p) {
    Location where = p->token++->where;
    expect_token(p, '(');
    const Node *condition = constant_expression(p, "the condition of '_Static_assert'");
    const char *message = take(p, ',') ? printable(p->arena, plain_string(p)) : "";
    expect_token(p, ')');
    if (!is_error(condition) && !condition->integer)
        ERROR(p, where, "static assertion failed%s%s", *message ? ": " : "", message);
    expect_token(p, ';');
}

static void declare_typedef(Parser *p, const Declarator *declarator) {
    const CToken *name = declarator->name;
    const Binding *known = p->meanings[name->name].ordinary;
    refuse_placement(p, &declarator->attributes, declarator->where, "a typedef");
    bool is_repeated = known && known->kind == BINDING_TYPEDEF &&
                       types_are_compatible(known->type, declarator->type);
    if (!is_repeated && !is_free_to_declare(p, name))
        return;
    Type *type = ARENA_NEW(p->arena, Type);
    *type = *declarator->type;
    type->alias = name_of(p, name);
    if (declarator->attributes.alignment)
        type->alignment = declarator->attributes.alignment;
    bind_name(p, (Binding){BINDING_TYPEDEF, name->name, .where = name->where, .type = type});
}

// init-declarator: declarator ("=" initializer)?
static void init_declarator(Parser *p, const Specifiers *specifiers, const Declarator *declarator,
                            StmtList *statements) {
    if (declarator->parameters && declarator->parameters->is_identifier_list) {
        const Entity *first = declarator->parameters->parameters.at[0];
        give_warning(p, WARN_IMPLICIT_INT, first->where,
                     "'%s' is not a type, so this is no prototype", first->name);
    }
    if (specifiers->storage == KEYWORD_TYPEDEF) {
        declare_typedef(p, declarator);
        return;
    }
    Entity *entity = declare_entity(p, specifiers, declarator);
    bool has_linkage = entity->linkage != LINKAGE_NONE;
    if (next_is(p, '=') && (entity_is_function(entity) || (statements && has_linkage))) {
        ERROR(p, p->token->where, "%s cannot have an initialiser",
              entity_is_function(entity) ? "a function" : "an 'extern' in a block");
        abandon(p);
    }
    if (take(p, '=')) {
        define_entity(p, entity, declarator->where);
        initializer(p, entity);
        give_chosen_segment(p, entity);
    } else if (!entity_is_function(entity) && specifiers->storage != KEYWORD_EXTERN &&
               !entity->is_defined) {
        entity->is_defined = true;
        entity->where = declarator->where;
        give_chosen_segment(p, entity);
    }
    if (!has_linkage)
        complete_variable(p, entity);
    if (entity->is_automatic && statements) {
        Stmt *statement = new_statement(p, STMT_DECLARE, entity->where);
        statement->variable = entity;
        append_statement(statements, statement);
    }
}

static bool starts_function_body(const Parser *p, const Declarator *declarator) {
    return declarator->parameters &&
           (next_is(p, '{') ||
            (declarator->parameters->is_identifier_list && starts_declaration(p, p->token)));
}

// declaration: declaration-specifiers (init-declarator ("," init-declarator)*)? ";"
//            | static_assert-declaration
// function-definition: declaration-specifiers declarator declaration* compound-statement
void declaration(Parser *p, StmtList *statements) {
    if (next_is(p, KEYWORD_STATIC_ASSERT)) {
        static_assert_declaration(p);
        return;
    }
    Specifiers specifiers;
    declaration_specifiers(p, &specifiers);
    if (take(p, ';'))
        return;
    for (bool is_first = true; is_first || take(p, ','); is_first = false) {
        Declarator declarator;
        full_declarator(p, &specifiers, DECLARATOR_NAMED, &declarator);
        bool has_body = is_first && starts_function_body(p, &declarator);
        if (specifiers.lacks_type &&
            (has_body || next_is(p, ';') || next_is(p, ',') || next_is(p, '=')))
            give_warning(p, WARN_IMPLICIT_INT, declarator.where,
                         "'%s' is given no type, so it %s 'int'", name_of(p, declarator.name),
                         declarator.parameters ? "returns" : "is");
        if (has_body && statements) {
            ERROR(p, declarator.where, "nested functions are not supported");
            NOTE(p, NOWHERE, "is a '}' missing before it?");
            abandon(p);
        }
        if (has_body) {
            function_definition(p, &specifiers, &declarator);
            return;
        }
        init_declarator(p, &specifiers, &declarator, statements);
    }
    expect_token(p, ';');
}
