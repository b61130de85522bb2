// The names that begin with __builtin_. Each function here reads what is between the parentheses.
#include "cc65x/parse/parser.h"

#include <math.h>
#include <string.h>

static const char PREFIX[] = "__builtin_";

static Node *void_node(Parser *p, NodeKind kind, Location where, Node *operand) {
    Node *node = new_node(p, kind, basic_type(TYPE_VOID), where, operand, NULL);
    node->has_effects = true;
    return node;
}

static Node *argument_list_variable(Parser *p) {
    Node *list = assignment_expression(p);
    if (!is_error(list) && (list->type->kind != TYPE_POINTER || type_is_far_pointer(list->type) ||
                            list->type->target->kind != TYPE_CHAR))
        return bad_node(p, list->where, "this must be a va_list, not '%s'", SPELLED(p, list->type));
    return is_modifiable(p, list, list->where) ? list : error_node(p, list->where);
}

static Node *builtin_va_start(Parser *p, Location where) {
    Node *list = argument_list_variable(p);
    if (take(p, ','))
        unevaluated(p, assignment_expression);
    if (!p->in.function || !p->in.function->entity->type->is_variadic)
        return bad_node(p, where, "'va_start' needs a function that has '...'");
    return is_error(list) ? list : void_node(p, NODE_VA_START, where, list);
}

// No argument has a type that the promotions change, so the promoted one is what is meant.
static Node *builtin_va_arg(Parser *p, Location where) {
    Node *list = argument_list_variable(p);
    expect_token(p, ',');
    const Type *type = unqualified(p->arena, type_name(p));
    if (is_error(list) || type->kind == TYPE_ERROR)
        return error_node(p, where);
    if (!type_is_complete(type) || type->kind == TYPE_ARRAY)
        return bad_node(p, where, "no argument can have the type '%s'", SPELLED(p, type));
    p->unit->casts_functions |= holds_function_pointer(type);
    Node *node = void_node(p, NODE_VA_ARG, where, list);
    node->type = promoted_argument_type(type);
    return convert(p, node, type);
}

static Node *builtin_va_end(Parser *p, Location where) {
    return make_cast(p, argument_list_variable(p), basic_type(TYPE_VOID), where);
}

static Node *builtin_va_copy(Parser *p, Location where) {
    Node *copy = argument_list_variable(p);
    expect_token(p, ',');
    Node *assignment = make_assignment(p, where, copy, assignment_expression(p));
    return make_cast(p, assignment, basic_type(TYPE_VOID), where);
}

// type-name "," identifier ("." identifier | "[" expression "]")*
static Node *builtin_offsetof(Parser *p, Location where) {
    const Type *type = type_name(p);
    expect_token(p, ',');
    if (type->kind == TYPE_ERROR)
        abandon(p);
    Node *node = make_dereference(p, where, integer_node(p, pointer_to(p->arena, type), 0, where));
    const CToken dot = {.kind = '.', .where = where};
    do {
        node = make_member(p, &dot, node, expect_name(p, "the name of a member"));
        while (next_is(p, '[')) {
            const CToken *bracket = p->token++;
            node = make_subscript(p, bracket, node, expression(p));
            expect_token(p, ']');
        }
    } while (take(p, '.'));
    return make_cast(p, make_address(p, where, node), basic_type(TYPE_UNSIGNED), where);
}

static Node *builtin_expect(Parser *p, Location where) {
    Node *value = as_assigned(p, assignment_expression(p), basic_type(TYPE_LONG),
                              (ValueUse){USE_ARGUMENT, .position = 1});
    expect_token(p, ',');
    Node *hint = assignment_expression(p);
    return hint->has_effects ? make_comma(p, where, hint, value) : value;
}

// There is no cache, so all that is left of it is the effects of its arguments.
static Node *builtin_prefetch(Parser *p, Location where) {
    return make_cast(p, expression(p), basic_type(TYPE_VOID), where);
}

static Node *builtin_constant_p(Parser *p, Location where) {
    const Node *node = unevaluated(p, assignment_expression);
    bool is_constant = node->kind == NODE_INTEGER || node->kind == NODE_FLOAT || is_string(node);
    return integer_node(p, basic_type(TYPE_INT), is_constant, where);
}

static Node *builtin_unreachable(Parser *p, Location where) {
    return void_node(p, NODE_UNREACHABLE, where, NULL);
}

static Node *builtin_trap(Parser *p, Location where) {
    return void_node(p, NODE_TRAP, where, NULL);
}

static Node *builtin_types_compatible_p(Parser *p, Location where) {
    const Type *first = type_name(p);
    expect_token(p, ',');
    return integer_node(p, basic_type(TYPE_INT),
                        unqualified_types_are_compatible(first, type_name(p)), where);
}

static Node *builtin_choose_expr(Parser *p, Location where) {
    const Node *condition = constant_expression(p, "the condition of '__builtin_choose_expr'");
    Node *chosen = NULL;
    for (int is_first = 1; is_first >= 0; is_first--) {
        expect_token(p, ',');
        if ((condition->integer != 0) == is_first)
            chosen = assignment_expression(p);
        else
            unevaluated(p, assignment_expression);
    }
    return is_error(condition) ? error_node(p, where) : chosen;
}

static Node *kept_in(Parser *p, Node *variable, Node *value) {
    Location where = value->where;
    Node *number = make_cast(p, value, basic_type(TYPE_UNSIGNED), where);
    return make_cast(p, make_assignment(p, where, variable, number), value->type, where);
}

// (is_kept, left, right, condition), for EXPECT. It is the condition. If that compares values of up
// to 16 bits, it also leaves them in the variables, and sets the first.
static Node *builtin_keep_sides(Parser *p, Location where) {
    Node *variables[3];
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        variables[i] = assignment_expression(p);
        expect_token(p, ',');
    }
    Node *test = expression(p);
    if (test->kind < NODE_EQUAL || test->kind > NODE_GREATER_EQUAL ||
        type_size(test->left->type) > type_size(basic_type(TYPE_UNSIGNED)))
        return test;
    Node *left = kept_in(p, variables[1], test->left),
         *right = kept_in(p, variables[2], test->right);
    Node *one = integer_node(p, basic_type(TYPE_INT), 1, where);
    return make_comma(p, where, make_assignment(p, where, variables[0], one),
                      new_node(p, test->kind, test->type, test->where, left, right));
}

static Node *builtin_inf(Parser *p, Location where) {
    return float_node(p, basic_type(TYPE_DOUBLE), INFINITY, where);
}

static Node *builtin_nan(Parser *p, Location where) {
    if (*plain_string(p))
        return bad_node(p, where, "NaNs with a payload are not supported");
    return float_node(p, basic_type(TYPE_DOUBLE), NAN, where);
}

static const struct {
    const char *name;
    Node *(*read)(Parser *p, Location where);
    TypeKind converted_to; // or TYPE_ERROR
} BUILTINS[] = {
    {"va_start", builtin_va_start, TYPE_ERROR},
    {"va_arg", builtin_va_arg, TYPE_ERROR},
    {"va_end", builtin_va_end, TYPE_ERROR},
    {"va_copy", builtin_va_copy, TYPE_ERROR},
    {"offsetof", builtin_offsetof, TYPE_ERROR},
    {"expect", builtin_expect, TYPE_ERROR},
    {"prefetch", builtin_prefetch, TYPE_ERROR},
    {"constant_p", builtin_constant_p, TYPE_ERROR},
    {"unreachable", builtin_unreachable, TYPE_ERROR},
    {"trap", builtin_trap, TYPE_ERROR},
    {"types_compatible_p", builtin_types_compatible_p, TYPE_ERROR},
    {"choose_expr", builtin_choose_expr, TYPE_ERROR},
    {"keep_sides", builtin_keep_sides, TYPE_ERROR},
    {"inf", builtin_inf, TYPE_DOUBLE},
    {"inff", builtin_inf, TYPE_FLOAT},
    {"infl", builtin_inf, TYPE_LONG_DOUBLE},
    {"huge_val", builtin_inf, TYPE_DOUBLE},
    {"huge_valf", builtin_inf, TYPE_FLOAT},
    {"huge_vall", builtin_inf, TYPE_LONG_DOUBLE},
    {"nan", builtin_nan, TYPE_DOUBLE},
    {"nanf", builtin_nan, TYPE_FLOAT},
    {"nanl", builtin_nan, TYPE_LONG_DOUBLE},
};

Node *builtin(Parser *p) {
    const CToken *token = p->token;
    if (token->length < sizeof PREFIX || memcmp(token->text, PREFIX, sizeof PREFIX - 1) != 0)
        return NULL;
    const char *name = name_of(p, p->token++) + sizeof PREFIX - 1;
    for (size_t i = 0; i < COUNT_OF(BUILTINS); i++) {
        if (strcmp(name, BUILTINS[i].name) != 0)
            continue;
        expect_token(p, '(');
        Node *node = BUILTINS[i].read(p, token->where);
        expect_token(p, ')');
        TypeKind kind = BUILTINS[i].converted_to;
        return kind == TYPE_ERROR ? node : convert(p, node, basic_type(kind));
    }
    Meanings *meanings = &p->meanings[token->name];
    if (!meanings->library_function)
        meanings->library_function = library_function(p, name, token->where);
    if (meanings->library_function)
        return entity_node(p, meanings->library_function, token->where);
    ERROR(p, token->where, "'%s' is not supported", name_of(p, token));
    abandon(p);
}
