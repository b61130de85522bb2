// Declarators. One is read from left to right but builds its type from the outside in, so its
// pointers, arrays and functions are first listed in the order in which they apply.
#include "cc65x/parse/parser.h"

typedef struct Derivation {
    TypeKind kind;
    Location where;
    struct Derivation *next;
    unsigned qualifiers; // after a '*', or in the brackets of a parameter
    bool has_length;
    bool is_for_parameter; // its brackets hold what only those of a parameter may
    bool is_variable;
    uint64_t length;
    bool has_prototype, is_variadic;
    ParameterList *parameters;
} Derivation;

static Derivation *declarator(Parser *p, DeclaratorKind kind, Declarator *result);

static Derivation *new_derivation(Parser *p, TypeKind kind) {
    Derivation *derivation = ARENA_NEW(p->arena, Derivation);
    derivation->kind = kind;
    derivation->where = p->token++->where;
    return derivation;
}

// "[" type-qualifier* "static"? type-qualifier* (assignment-expression | "*")? "]"
static Derivation *array_suffix(Parser *p, Attributes *attributes) {
    Derivation *array = new_derivation(p, TYPE_ARRAY);
    const CToken *first = p->token;
    do
        array->qualifiers |= type_qualifier_list(p, attributes);
    while (take(p, KEYWORD_STATIC));
    array->is_for_parameter = p->token != first;
    if (next_is(p, '*') && p->token[1].kind == ']') {
        array->is_variable = take(p, '*');
    } else if (!next_is(p, ']')) {
        const Node *length = value_of(p, assignment_expression(p));
        array->has_length = true;
        if (is_error(length))
            array->kind = TYPE_ERROR;
        else if (!type_is_integer(length->type))
            ERROR(p, length->where, "the length of an array must be an integer");
        else if (length->has_effects)
            unsupported(p, length->where, "variable-length arrays");
        else if (length->kind != NODE_INTEGER)
            array->is_variable = true;
        else if (is_negative(length))
            ERROR(p, length->where, "the length of an array is negative");
        else
            array->length = length->integer;
    }
    expect_token(p, ']');
    return array;
}

const Type *parameter_type(Parser *p, const Type *declared) {
    return declared->kind == TYPE_ARRAY      ? pointer_to(p->arena, declared->target)
           : declared->kind == TYPE_FUNCTION ? pointer_to(p->arena, declared)
                                             : declared;
}

static Entity *add_parameter(Parser *p, ParameterList *list, const CToken *name, const Type *type,
                             Location where) {
    if (list->parameters.count == MAX_PARAMETERS)
        past_limit(p, where, "this function has too many parameters", MAX_PARAMETERS);
    Entity *parameter = new_entity(p, name ? name_of(p, name) : NULL, type, where);
    parameter->is_automatic = parameter->is_parameter = true;
    if (name && is_free_to_declare(p, name))
        bind_entity(p, name, parameter);
    VECTOR_PUSH(p->arena, &list->parameters, parameter);
    return parameter;
}

// parameter-declaration: declaration-specifiers (declarator | abstract-declarator)
static void parameter_declaration(Parser *p, ParameterList *list) {
    if (!starts_declaration(p, p->token))
        expected(p, "the type of a parameter");
    Specifiers specifiers;
    Declarator declared;
    declaration_specifiers(p, &specifiers);
    full_declarator(p, &specifiers, DECLARATOR_PARAMETER, &declared);
    const Type *type = parameter_type(p, declared.type);
    if (specifiers.storage && specifiers.storage != KEYWORD_REGISTER)
        ERROR(p, specifiers.where, "a parameter can have no storage class but 'register'");
    if (specifiers.lacks_type)
        give_warning(p, WARN_IMPLICIT_INT, declared.where, "no type is given, so it is 'int'");
    if (type->kind == TYPE_VOID) {
        if (!declared.name && !list->parameters.count && next_is(p, ')'))
            return;
        ERROR(p, declared.name ? declared.where : specifiers.where, "a parameter cannot be void");
        type = basic_type(TYPE_ERROR);
    }
    Entity *parameter = add_parameter(p, list, declared.name, type, declared.where);
    parameter->is_register = specifiers.storage == KEYWORD_REGISTER;
    apply_attributes(p, parameter, &declared.attributes, declared.where);
}

// "(" (parameter-declaration ("," parameter-declaration)* ("," "...")?
//      | identifier ("," identifier)*)? ")"
static Derivation *function_suffix(Parser *p) {
    Derivation *function = new_derivation(p, TYPE_FUNCTION);
    ParameterList *list = function->parameters = ARENA_NEW(p->arena, ParameterList);
    uint32_t first_binding = p->bindings.count;
    enter_scope(p);
    list->is_identifier_list = next_is(p, TOKEN_NAME) && !starts_declaration(p, p->token);
    function->has_prototype = !list->is_identifier_list && !next_is(p, ')');
    for (bool has_more = !next_is(p, ')'); has_more; has_more = take(p, ',')) {
        if (list->is_identifier_list) {
            const CToken *name = expect_name(p, "the name of a parameter");
            add_parameter(p, list, name, basic_type(TYPE_INT), name->where);
        } else if (list->parameters.count && take(p, TOKEN_ELLIPSIS)) {
            function->is_variadic = true;
            break;
        } else {
            parameter_declaration(p, list);
        }
    }
    expect_token(p, ')');
    for (uint32_t i = first_binding; i < p->bindings.count; i++)
        VECTOR_PUSH(p->arena, &list->bindings, p->bindings.at[i]);
    leave_scope(p);
    return function;
}

// Where the name may be left out, a parenthesis may also begin the parameters.
static bool starts_inner_declarator(const Parser *p, DeclaratorKind kind) {
    if (!next_is(p, '(') || kind == DECLARATOR_NAMED)
        return next_is(p, '(');
    const CToken *token = p->token + 1;
    while (starts_attribute(p, token))
        token = token->kind == KEYWORD_ATTRIBUTE ? after_brackets(token + 1) : token + 1;
    return token->kind != ')' && !starts_declaration(p, token);
}

// direct-declarator: (identifier | "(" declarator ")")? (array-suffix | function-suffix)*
static Derivation *direct_declarator(Parser *p, DeclaratorKind kind, Declarator *result) {
    Derivation *first = NULL;
    result->where = p->token->where;
    if (starts_inner_declarator(p, kind)) {
        p->token++;
        first = declarator(p, kind, result);
        expect_token(p, ')');
    } else if (kind == DECLARATOR_NAMED ||
               (kind == DECLARATOR_PARAMETER && next_is(p, TOKEN_NAME))) {
        result->name = expect_name(p, "a name");
    }
    while (next_is(p, '[') || next_is(p, '(')) {
        Derivation *suffix =
            next_is(p, '[') ? array_suffix(p, &result->attributes) : function_suffix(p);
        suffix->next = first;
        first = suffix;
    }
    return first;
}

// declarator: "*" type-qualifier* declarator | direct-declarator
static Derivation *declarator(Parser *p, DeclaratorKind kind, Declarator *result) {
    Derivation *first;
    nest(p);
    attribute_specifiers(p, &result->attributes);
    if (next_is(p, '*')) {
        first = new_derivation(p, TYPE_POINTER);
        first->qualifiers = type_qualifier_list(p, &result->attributes);
        first->next = declarator(p, kind, result);
    } else {
        first = direct_declarator(p, kind, result);
    }
    unnest(p);
    return first;
}

static const Type *derived_array(Parser *p, const Type *element, const Derivation *array,
                                 bool is_parameter) {
    if (!type_is_complete(element)) {
        ERROR(p, array->where, "an array cannot hold '%s', which is %s", SPELLED(p, element),
              element->kind == TYPE_FUNCTION ? "a function" : "incomplete");
    } else if (is_parameter) { // which is a pointer, whatever its length
        return qualified(p->arena, pointer_to(p->arena, element), array->qualifiers);
    } else if (array->is_variable) {
        ERROR(p, array->where, "variable-length arrays are not supported");
        NOTE(p, NOWHERE, "the length must be a constant, which a const variable is not in C");
    } else if (array->is_for_parameter) {
        ERROR(p, array->where, "only a parameter can have 'static' or qualifiers in its brackets");
    } else if (array->length > MAX_OBJECT_SIZE ||
               array->length * type_size(element) > MAX_OBJECT_SIZE) {
        ERROR(p, array->where, "this array has too many bytes; the limit is %d", MAX_OBJECT_SIZE);
    } else if (type_size(element) % type_alignment(element)) {
        ERROR(p, array->where, "the size of '%s' is no multiple of its alignment",
              SPELLED(p, element));
    } else {
        return array_of(p->arena, element, array->has_length, (uint32_t)array->length);
    }
    return basic_type(TYPE_ERROR);
}

const Type *function_returning(Parser *p, const Type *result, const TypeParameter *parameters,
                               uint32_t count, bool has_prototype, bool is_variadic) {
    uint32_t parts = result->depth + 1U;
    for (uint32_t i = 0; i < count; i++)
        parts += parameters[i].type->depth + 1U;
    Type *type = ARENA_NEW(p->arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION,
                   .has_prototype = has_prototype,
                   .is_variadic = is_variadic,
                   .depth = parts > MAX_TYPE_PARTS ? MAX_TYPE_PARTS + 1 : (uint16_t)parts,
                   .target = unqualified(p->arena, result),
                   .parameters = parameters,
                   .parameter_count = count};
    return type;
}

static const Type *derived_function(Parser *p, const Type *result, const Derivation *function) {
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION) {
        ERROR(p, function->where, "a function cannot return %s",
              result->kind == TYPE_ARRAY ? "an array" : "a function");
        result = basic_type(TYPE_ERROR);
    }
    const Entities *declared = &function->parameters->parameters;
    uint32_t count = function->has_prototype ? declared->count : 0;
    TypeParameter *parameters = ARENA_ARRAY(p->arena, TypeParameter, count);
    for (uint32_t i = 0; i < count; i++) {
        const Entity *each = declared->at[i];
        parameters[i] = (TypeParameter){each->name, each->where, unqualified(p->arena, each->type)};
    }
    return function_returning(p, result, parameters, count, function->has_prototype,
                              function->is_variadic);
}

// (declarator | abstract-declarator) ("asm" "(" string-literal ")")? attribute-specifier*
void full_declarator(Parser *p, const Specifiers *specifiers, DeclaratorKind kind,
                     Declarator *result) {
    *result = (Declarator){.attributes = specifiers->attributes};
    const Type *type = specifiers->type;
    for (const Derivation *step = declarator(p, kind, result); step; step = step->next) {
        result->parameters = step->parameters;
        if (step->kind == TYPE_POINTER)
            type = qualified(p->arena, pointer_to(p->arena, type), step->qualifiers);
        else if (step->kind == TYPE_ARRAY)
            type = derived_array(p, type, step, kind == DECLARATOR_PARAMETER && !step->next);
        else if (step->kind == TYPE_FUNCTION)
            type = derived_function(p, type, step);
        else
            type = basic_type(TYPE_ERROR);
        if (type->depth > MAX_TYPE_PARTS)
            past_limit(p, step->where, "this type has too many parts", MAX_TYPE_PARTS);
    }
    result->type = type;
    attribute_specifiers(p, &result->attributes);
    if (kind == DECLARATOR_NAMED && take(p, KEYWORD_ASM)) {
        expect_token(p, '(');
        result->link_name = plain_string(p);
        expect_token(p, ')');
        attribute_specifiers(p, &result->attributes);
    }
    if (result->attributes.has_refused_one && type->kind != TYPE_FUNCTION)
        result->type = basic_type(TYPE_ERROR);
}

// type-name: specifier-qualifier-list abstract-declarator
const Type *type_name(Parser *p) {
    Specifiers specifiers;
    Declarator declared;
    specifier_qualifier_list(p, &specifiers);
    full_declarator(p, &specifiers, DECLARATOR_ABSTRACT, &declared);
    return declared.type;
}
