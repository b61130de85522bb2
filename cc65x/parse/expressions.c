// The grammar of expressions.
#include "cc65x/parse/parser.h"

#include <sys/param.h>

typedef struct {
    uint8_t precedence; // the higher binds the tighter; 0 for an assignment
    NodeKind kind;
} BinaryOperator;

static const BinaryOperator OPERATORS[TOKEN_KIND_COUNT] = {
    ['*'] = {10, NODE_MULTIPLY},
    ['/'] = {10, NODE_DIVIDE},
    ['%'] = {10, NODE_REMAINDER},
    ['+'] = {9, NODE_ADD},
    ['-'] = {9, NODE_SUBTRACT},
    [TOKEN_SHIFT_LEFT] = {8, NODE_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT] = {8, NODE_SHIFT_RIGHT},
    ['<'] = {7, NODE_LESS},
    ['>'] = {7, NODE_GREATER},
    [TOKEN_LESS_EQUAL] = {7, NODE_LESS_EQUAL},
    [TOKEN_GREATER_EQUAL] = {7, NODE_GREATER_EQUAL},
    [TOKEN_EQUAL] = {6, NODE_EQUAL},
    [TOKEN_NOT_EQUAL] = {6, NODE_NOT_EQUAL},
    ['&'] = {5, NODE_AND},
    ['^'] = {4, NODE_XOR},
    ['|'] = {3, NODE_OR},
    [TOKEN_LOGICAL_AND] = {2, NODE_LOGICAL_AND},
    [TOKEN_LOGICAL_OR] = {1, NODE_LOGICAL_OR},
    ['='] = {0, NODE_ASSIGN},
    [TOKEN_MULTIPLY_ASSIGN] = {0, NODE_MULTIPLY},
    [TOKEN_DIVIDE_ASSIGN] = {0, NODE_DIVIDE},
    [TOKEN_REMAINDER_ASSIGN] = {0, NODE_REMAINDER},
    [TOKEN_ADD_ASSIGN] = {0, NODE_ADD},
    [TOKEN_SUBTRACT_ASSIGN] = {0, NODE_SUBTRACT},
    [TOKEN_SHIFT_LEFT_ASSIGN] = {0, NODE_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT_ASSIGN] = {0, NODE_SHIFT_RIGHT},
    [TOKEN_AND_ASSIGN] = {0, NODE_AND},
    [TOKEN_XOR_ASSIGN] = {0, NODE_XOR},
    [TOKEN_OR_ASSIGN] = {0, NODE_OR},
};

static Node *cast_expression(Parser *p);
static Node *unary_expression(Parser *p);

Node *unevaluated(Parser *p, Node *rule(Parser *p)) {
    Surroundings outer = p->in;
    p->in.is_unevaluated = p->in.is_dead = true;
    Node *node = rule(p);
    p->in = outer;
    return node;
}

static Node *undeclared(Parser *p, const CToken *name) {
    Meanings *meanings = &p->meanings[name->name];
    if (meanings->is_excused)
        return error_node(p, name->where);
    meanings->is_excused = true;
    ERROR(p, name->where, "'%s' is not declared", name_of(p, name));
    suggest_name(p, name);
    return error_node(p, name->where);
}

static Node *identifier(Parser *p) {
    const CToken *name = p->token;
    const Binding *binding = p->meanings[name->name].ordinary;
    Node *node = binding && !binding->entity ? NULL : builtin(p);
    if (node)
        return node;
    if (binding && binding->kind == BINDING_TYPEDEF)
        expected(p, "an expression");
    p->token++;
    if (binding && binding->kind == BINDING_ENUMERATOR)
        return integer_node(p, binding->type, binding->value, name->where);
    if (binding)
        return entity_node(p, binding->entity, name->where);
    if (next_is(p, '(') && !p->meanings[name->name].is_excused)
        return entity_node(p, declare_implicitly(p, name), name->where);
    return undeclared(p, name);
}

static Node *function_name(Parser *p) {
    Location where = p->token++->where;
    CurrentFunction *function = p->in.function;
    if (!function)
        return bad_node(p, where, "'%s' is only known in a function", name_of(p, p->token - 1));
    if (!function->name)
        function->name = string_of_text(p, function->entity->name, where);
    return entity_node(p, function->name, where);
}

// Only the other associations tell whether the default is evaluated, so it is skipped, and read
// after them.
static const CToken *after_association(const CToken *token) {
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        int kind = token->kind;
        if (!depth && (kind == ',' || kind == ')'))
            break;
        depth += (kind == '(' || kind == '[' || kind == '{') -
                 (kind == ')' || kind == ']' || kind == '}');
    }
    return token;
}

// generic-selection: "_Generic" "(" assignment-expression ("," generic-association)+ ")"
// generic-association: (type-name | "default") ":" assignment-expression
static Node *generic_selection(Parser *p) {
    Location where = p->token++->where;
    expect_token(p, '(');
    Surroundings outer = p->in;
    p->in.is_unevaluated = p->in.is_dead = true;
    const Node *control = value_of(p, assignment_expression(p));
    p->in = outer;
    Node *chosen = NULL;
    const CToken *fallback = NULL;
    while (take(p, ',')) {
        Location place = p->token->where;
        const Type *type = take(p, KEYWORD_DEFAULT) ? NULL : type_name(p);
        expect_token(p, ':');
        bool matches = type && !is_error(control) && types_are_compatible(type, control->type);
        if (type ? matches && chosen : fallback != NULL)
            ERROR(p, place, "'_Generic' already has a choice for this type");
        if (!type)
            p->token = after_association(fallback = p->token);
        else if (matches)
            chosen = assignment_expression(p);
        else
            unevaluated(p, assignment_expression);
    }
    expect_token(p, ')');
    if (fallback) {
        const CToken *end = p->token;
        p->token = fallback;
        Node *node = chosen ? unevaluated(p, assignment_expression) : assignment_expression(p);
        chosen = chosen ? chosen : node;
        if (!next_is(p, ','))
            expect_token(p, ')');
        p->token = end;
    }
    if (is_error(control))
        return error_node(p, where);
    return chosen
               ? chosen
               : bad_node(p, where, "'_Generic' has no choice for '%s'", SPELLED(p, control->type));
}

// primary-expression: identifier | constant | string-literal | "(" expression ")"
//                   | "(" compound-statement ")" | generic-selection
static Node *primary_expression(Parser *p) {
    switch (p->token->kind) {
    case TOKEN_NAME: return identifier(p);
    case TOKEN_NUMBER: return number_constant(p);
    case TOKEN_CHARACTER: return character_constant(p);
    case TOKEN_STRING: return string_literal(p);
    case KEYWORD_FUNC: return function_name(p);
    case KEYWORD_GENERIC: return generic_selection(p);
    case '(': break;
    default: expected(p, "an expression");
    }
    p->token++;
    Node *node = next_is(p, '{') ? statement_expression(p) : expression(p);
    expect_token(p, ')');
    node->is_in_parentheses = true;
    return node;
}

// compound-literal: "(" type-name ")" "{" initializer-list "}"
static Node *compound_literal(Parser *p, const Type *type, Location where) {
    Entity *literal = new_entity(p, NULL, type, where);
    literal->is_defined = true;
    if (p->in.function || p->in.is_unevaluated)
        add_automatic(p, literal);
    else
        add_static(p, literal);
    initializer(p, literal);
    complete_variable(p, literal);
    Node *node = entity_node(p, literal, where);
    if (is_error(node) || !literal->is_automatic)
        return node;
    node->kind = NODE_LITERAL;
    FOR_EACH (part, &literal->initializer->parts)
        if (part->kind == PART_EXPRESSION)
            add_operand(p, node, part->expression);
    return node;
}

static Node *increment(Parser *p, const CToken *symbol, Node *operand, bool is_postfix) {
    Node *one = integer_node(p, basic_type(TYPE_INT), 1, symbol->where);
    NodeKind kind = symbol->kind == TOKEN_INCREMENT ? NODE_ADD : NODE_SUBTRACT;
    Node *node = make_modification(p, kind, symbol, operand, one);
    node->modify.is_postfix = is_postfix;
    return node;
}

// postfix-expression: (primary-expression | compound-literal) postfix-operator*
// postfix-operator: "[" expression "]" | "(" argument-expression-list ")" | "." identifier
//                 | "->" identifier | "++" | "--"
static Node *postfix_operators(Parser *p, Node *node) {
    for (;;) {
        const CToken *symbol = p->token;
        if (next_is(p, '(')) {
            node = function_call(p, node);
        } else if (take(p, '[')) {
            node = make_subscript(p, symbol, node, expression(p));
            expect_token(p, ']');
        } else if (take(p, '.') || take(p, TOKEN_ARROW)) {
            node = make_member(p, symbol, node, expect_name(p, "the name of a member"));
        } else if (take(p, TOKEN_INCREMENT) || take(p, TOKEN_DECREMENT)) {
            node = increment(p, symbol, node, true);
        } else {
            return node;
        }
    }
}

static const Type *parenthesized_type_name(Parser *p) {
    if (!next_is(p, '(') || !starts_type_name(p, p->token + 1))
        return NULL;
    p->token++;
    const Type *type = type_name(p);
    expect_token(p, ')');
    return type;
}

// ("sizeof" | "_Alignof") (unary-expression | "(" type-name ")")
static Node *size_or_alignment(Parser *p) {
    const CToken *keyword = p->token++;
    Surroundings outer = p->in;
    p->in.is_unevaluated = p->in.is_dead = true;
    const Type *type = parenthesized_type_name(p);
    const Node *operand = NULL;
    if (!type || next_is(p, '{')) {
        operand = type ? postfix_operators(p, compound_literal(p, type, keyword->where))
                       : unary_expression(p);
        type = operand->type;
    }
    p->in = outer;
    bool lost_its_initializer = has_failed(p) && operand && operand->kind == NODE_ENTITY &&
                                operand->entity->is_defined && !type_is_complete(type);
    if (type->kind == TYPE_ERROR || lost_its_initializer)
        return error_node(p, keyword->where);
    if (operand && operand->kind == NODE_MEMBER && operand->member->bit_width)
        return bad_node(p, keyword->where, "'%s' cannot take a bit-field", name_of(p, keyword));
    bool is_byte = type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION;
    if (!is_byte && !type_is_complete(type))
        return bad_node(p, keyword->where, "'%s' cannot take '%s', which is incomplete",
                        name_of(p, keyword), SPELLED(p, type));
    uint32_t value = is_byte ? 1 : type_size(type);
    if (keyword->kind == KEYWORD_ALIGNOF) {
        bool is_entity = operand && operand->kind == NODE_ENTITY;
        value = MAX(type_alignment(type), is_entity ? operand->entity->attributes.alignment : 0);
    }
    return integer_node(p, basic_type(TYPE_UNSIGNED), value, keyword->where);
}

// unary-expression: postfix-expression | ("++" | "--") unary-expression
//                 | ("&" | "*" | "+" | "-" | "~" | "!" | "__extension__") cast-expression
//                 | size-or-alignment
static Node *unary_expression(Parser *p) {
    const CToken *symbol = p->token++;
    Node *node;
    nest(p);
    switch (symbol->kind) {
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT: node = increment(p, symbol, cast_expression(p), false); break;
    case '&': node = make_address(p, symbol->where, cast_expression(p)); break;
    case '*': node = make_dereference(p, symbol->where, cast_expression(p)); break;
    case '+':
    case '-':
    case '~':
    case '!': node = make_unary(p, symbol, cast_expression(p)); break;
    case KEYWORD_EXTENSION: node = cast_expression(p); break;
    case TOKEN_LOGICAL_AND: unsupported(p, symbol->where, "addresses of labels");
    case KEYWORD_COMPLEX_PART: unsupported(p, symbol->where, "complex numbers");
    case KEYWORD_SIZEOF:
    case KEYWORD_ALIGNOF:
        p->token = symbol;
        node = size_or_alignment(p);
        break;
    default: p->token = symbol; node = postfix_operators(p, primary_expression(p));
    }
    unnest(p);
    return node;
}

// cast-expression: unary-expression | "(" type-name ")" cast-expression
static Node *cast_expression(Parser *p) {
    Location where = p->token->where;
    const Type *type = parenthesized_type_name(p);
    if (!type)
        return unary_expression(p);
    nest(p);
    Node *node = next_is(p, '{') ? postfix_operators(p, compound_literal(p, type, where))
                                 : make_cast(p, cast_expression(p), type, where);
    unnest(p);
    return node;
}

static bool is_known_to_be(const Node *condition, bool truth) {
    return condition->kind == NODE_INTEGER && (condition->integer != 0) == truth;
}

// `a & 1 == 0` is `a & (1 == 0)`, which is seldom meant.
static void warn_of_comparison_as_bits(Parser *p, const CToken *symbol, const Node *operand) {
    if (operand->kind >= NODE_EQUAL && operand->kind <= NODE_GREATER_EQUAL &&
        !operand->is_in_parentheses)
        give_warning(p, WARN_PARENTHESES, operand->where, "this comparison is done before the '%c'",
                     symbol->kind);
}

// The ten rules from multiplicative-expression to logical-OR-expression, by OPERATORS:
// binary-expression: cast-expression (binary-operator binary-expression)*
static Node *binary_expression(Parser *p, unsigned least_precedence) {
    Node *left = cast_expression(p);
    while (OPERATORS[p->token->kind].precedence >= least_precedence) {
        const CToken *symbol = p->token++;
        BinaryOperator found = OPERATORS[symbol->kind];
        bool was_dead = p->in.is_dead;
        if (found.kind >= NODE_LOGICAL_AND)
            p->in.is_dead |= is_known_to_be(left, found.kind == NODE_LOGICAL_OR);
        Node *right = binary_expression(p, found.precedence + 1U);
        p->in.is_dead = was_dead;
        if (found.kind >= NODE_AND && found.kind <= NODE_XOR) {
            warn_of_comparison_as_bits(p, symbol, left);
            warn_of_comparison_as_bits(p, symbol, right);
        }
        left = make_binary(p, found.kind, symbol, left, right);
    }
    return left;
}

// `a ?: b` is `(t = a) ? t : b`. Gives the first, and turns `*node` into the second.
static Node *kept_for_reuse(Parser *p, Node **node) {
    Node *value = *node = value_of(p, *node);
    if (!value->has_effects && (!p->in.function || value->depth <= 1))
        return value;
    if (!type_is_scalar(value->type))
        return value;
    value = convert(p, value, promoted_type_of(p, value));
    Entity *temporary = new_entity(p, NULL, value->type, value->where);
    add_automatic(p, temporary);
    *node = entity_node(p, temporary, value->where);
    return make_assignment(p, value->where, entity_node(p, temporary, value->where), value);
}

// conditional-expression: binary-expression ("?" expression? ":" conditional-expression)?
static Node *conditional_expression(Parser *p) {
    Node *left = binary_expression(p, 1);
    Location where = p->token->where;
    if (!take(p, '?'))
        return left;
    nest(p);
    bool was_dead = p->in.is_dead, has_middle = !next_is(p, ':');
    Node *condition = as_condition(p, has_middle ? left : kept_for_reuse(p, &left));
    p->in.is_dead = was_dead || is_known_to_be(condition, false);
    if (has_middle)
        left = expression(p);
    expect_token(p, ':');
    p->in.is_dead = was_dead || is_known_to_be(condition, true);
    Node *right = conditional_expression(p);
    p->in.is_dead = was_dead;
    unnest(p);
    return make_conditional(p, where, condition, left, right);
}

// assignment-expression: conditional-expression (assignment-operator assignment-expression)?
Node *assignment_expression(Parser *p) {
    Node *left = conditional_expression(p);
    const CToken *symbol = p->token;
    NodeKind kind = OPERATORS[symbol->kind].kind;
    if (kind == NODE_ERROR)
        return left;
    p->token++;
    nest(p);
    Node *right = assignment_expression(p);
    unnest(p);
    return kind == NODE_ASSIGN ? make_assignment(p, symbol->where, left, right)
                               : make_modification(p, kind, symbol, left, right);
}

// expression: assignment-expression ("," assignment-expression)*
Node *expression(Parser *p) {
    Node *node = assignment_expression(p);
    while (next_is(p, ',')) {
        Location where = p->token++->where;
        node = make_comma(p, where, node, assignment_expression(p));
    }
    return node;
}

Node *checked_constant(Parser *p, Node *node, const char *what) {
    if (is_error(node) || (node->kind == NODE_INTEGER && type_is_integer(node->type)))
        return node;
    return bad_node(p, node->where, "%s must be an integer constant", what);
}

// constant-expression: conditional-expression
Node *constant_expression(Parser *p, const char *what) {
    return checked_constant(p, conditional_expression(p), what);
}
