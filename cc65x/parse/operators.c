// The types of operators: which operands each takes, and what it converts them to.
#include "cc65x/parse/parser.h"

static Node *invalid_operands(Parser *p, const CToken *symbol, const Node *left,
                              const Node *right) {
    return bad_node(p, symbol->where, "'%s' cannot take '%s' and '%s'", token_text(p, symbol),
                    SPELLED(p, left->type), SPELLED(p, right->type));
}

static bool is_pointer(const Node *value) {
    return value->type->kind == TYPE_POINTER;
}

Node *make_unary(Parser *p, const CToken *symbol, Node *operand) {
    Node *value = symbol->kind == '!' ? as_condition(p, operand) : value_of(p, operand);
    if (is_error(value))
        return value;
    if (symbol->kind == '!')
        return fold(p, new_node(p, NODE_NOT, basic_type(TYPE_INT), symbol->where, value, NULL));
    if (symbol->kind == '~' ? !type_is_integer(value->type) : !type_is_arithmetic(value->type))
        return bad_node(p, symbol->where, "'%c' cannot take '%s'", symbol->kind,
                        SPELLED(p, value->type));
    const Type *type = promoted_type_of(p, value);
    NodeKind kind = symbol->kind == '~'   ? NODE_COMPLEMENT
                    : symbol->kind == '-' ? NODE_NEGATE
                                          : NODE_CONVERT;
    Node *node = fold(p, new_node(p, kind, type, symbol->where, convert(p, value, type), NULL));
    node->is_mask = kind == NODE_COMPLEMENT;
    return wrapped(p, node);
}

// An operator with its right operand converted, as `a op b` and `a op= b` both need it.
typedef struct {
    NodeKind kind;
    const Type *type; // of the left operand and the result
    Node *right;      // a NODE_ERROR if it is refused
    int32_t scale;
} Operation;

// False after reporting that there is none. As in gcc, void and functions count as one byte.
static bool find_scale(Parser *p, const Type *pointer, Location where, int32_t *scale) {
    const Type *target = pointer->target;
    bool is_byte = target->kind == TYPE_VOID || target->kind == TYPE_FUNCTION;
    *scale = is_byte ? 1 : (int32_t)type_size(target);
    if (is_byte || type_is_complete(target))
        return true;
    ERROR(p, where, "arithmetic on a pointer to '%s', which is incomplete", SPELLED(p, target));
    return false;
}

static Operation pointer_step(Parser *p, NodeKind kind, Location where, const Type *pointer,
                              Node *index) {
    int32_t scale;
    if (!find_scale(p, pointer, where, &scale))
        return (Operation){.right = error_node(p, where)};
    const Type *type = basic_type(type_is_far_pointer(pointer) ? TYPE_LONG : TYPE_INT);
    return (Operation){NODE_POINTER_ADD, pointer, convert(p, index, type),
                       kind == NODE_ADD ? scale : -scale};
}

static void check_shift_count(Parser *p, Location where, const Type *type, const Node *count) {
    if (count->kind != NODE_INTEGER || p->in.is_dead)
        return;
    if (is_negative(count))
        give_warning(p, WARN_SHIFT_COUNT_NEGATIVE, where, "a shift by %s, which is negative",
                     integer_text(p, count));
    else if (count->integer >= (uint64_t)type->size * 8 &&
             give_warning(p, WARN_SHIFT_COUNT_OVERFLOW, where,
                          "a shift by %s of '%s', which has %u bits", integer_text(p, count),
                          SPELLED(p, type), type->size * 8) &&
             type->size == 2)
        NOTE(p, NOWHERE, "make the left operand long first, as in 1L << 16");
}

static Operation arithmetic(Parser *p, NodeKind kind, const CToken *symbol, const Node *left,
                            Node *right) {
    if ((kind == NODE_ADD || kind == NODE_SUBTRACT) && is_pointer(left) &&
        type_is_integer(right->type))
        return pointer_step(p, kind, symbol->where, left->type, right);
    bool (*suits)(const Type *) = kind <= NODE_DIVIDE ? type_is_arithmetic : type_is_integer;
    if (!suits(left->type) || !suits(right->type))
        return (Operation){.right = invalid_operands(p, symbol, left, right)};
    if (kind == NODE_SHIFT_LEFT || kind == NODE_SHIFT_RIGHT) {
        const Type *type = promoted_type_of(p, left);
        check_shift_count(p, symbol->where, type, right);
        return (Operation){kind, type, convert(p, right, basic_type(TYPE_INT)), 0};
    }
    const Type *type = common_arithmetic_type(p, left, right);
    right = convert(p, right, type);
    if ((kind == NODE_DIVIDE || kind == NODE_REMAINDER) && right->kind == NODE_INTEGER &&
        !right->integer && !p->in.is_dead)
        give_warning(p, WARN_DIV_BY_ZERO, symbol->where, "division by zero");
    return (Operation){kind, type, right, 0};
}

// What two pointers can both become: one with the qualifiers of both targets, and to void if those
// are not compatible.
static const Type *common_pointer_type(Parser *p, const Type *left, const Type *right) {
    const Type *a = left->target, *b = right->target;
    if (a == b)
        return left;
    const Type *target = unqualified_types_are_compatible(a, b) ? composite_type(p->arena, a, b)
                                                                : basic_type(TYPE_VOID);
    return pointer_to(p->arena, qualified(p->arena, target, a->qualifiers | b->qualifiers));
}

static bool pointers_agree(const Type *left, const Type *right) {
    return left->target->kind == TYPE_VOID || right->target->kind == TYPE_VOID ||
           unqualified_types_are_compatible(left->target, right->target);
}

// The type in which `==` compares two values and `?:` gives them, or NULL.
static const Type *common_scalar_type(Parser *p, Location where, const Node *left,
                                      const Node *right, Warning if_distinct) {
    if (type_is_arithmetic(left->type) && type_is_arithmetic(right->type))
        return common_arithmetic_type(p, left, right);
    if (is_pointer(left) && is_null_pointer_constant(right))
        return left->type;
    if (is_pointer(right) && is_null_pointer_constant(left))
        return right->type;
    if (is_pointer(left) && is_pointer(right)) {
        if (!pointers_agree(left->type, right->type))
            give_warning(p, if_distinct, where, "'%s' and '%s' point to different types",
                         SPELLED(p, left->type), SPELLED(p, right->type));
        return common_pointer_type(p, left->type, right->type);
    }
    const Node *pointer = is_pointer(left) ? left : right, *other = is_pointer(left) ? right : left;
    if (!is_pointer(pointer) || !type_is_integer(other->type))
        return NULL;
    give_warning(p, WARN_INT_CONVERSION, where, "'%s' is converted to '%s' without a cast",
                 SPELLED(p, other->type), SPELLED(p, pointer->type));
    return pointer->type;
}

static Node *comparison(Parser *p, NodeKind kind, const CToken *symbol, Node *left, Node *right) {
    const Type *type =
        common_scalar_type(p, symbol->where, left, right, WARN_COMPARE_DISTINCT_POINTER_TYPES);
    if (!type)
        return invalid_operands(p, symbol, left, right);
    Node *node = fold(p, new_node(p, kind, basic_type(TYPE_INT), symbol->where,
                                  convert(p, left, type), convert(p, right, type)));
    warn_if_never_equal(p, node);
    return node;
}

static Node *pointer_difference(Parser *p, const CToken *symbol, Node *left, Node *right) {
    int32_t scale;
    if (!unqualified_types_are_compatible(left->type->target, right->type->target))
        return invalid_operands(p, symbol, left, right);
    const Type *type = common_pointer_type(p, left->type, right->type);
    if (!find_scale(p, type, symbol->where, &scale))
        return error_node(p, symbol->where);
    if (!scale)
        return bad_node(p, symbol->where, "these point to '%s', which has no bytes",
                        SPELLED(p, type->target));
    Node *node = new_node(p, NODE_POINTER_DIFFERENCE, basic_type(TYPE_INT), symbol->where,
                          convert(p, left, type), convert(p, right, type));
    node->scale = scale;
    return fold(p, node);
}

Node *make_binary(Parser *p, NodeKind kind, const CToken *symbol, Node *left, Node *right) {
    bool is_logical = kind == NODE_LOGICAL_AND || kind == NODE_LOGICAL_OR;
    left = is_logical ? as_condition(p, left) : value_of(p, left);
    right = is_logical ? as_condition(p, right) : value_of(p, right);
    if (is_error(left) || is_error(right))
        return error_node(p, symbol->where);
    if (is_logical)
        return fold(p, new_node(p, kind, basic_type(TYPE_INT), symbol->where, left, right));
    if (kind >= NODE_EQUAL)
        return comparison(p, kind, symbol, left, right);
    if (kind == NODE_SUBTRACT && is_pointer(left) && is_pointer(right))
        return pointer_difference(p, symbol, left, right);
    if (kind == NODE_ADD && is_pointer(right) && type_is_integer(left->type))
        return make_binary(p, kind, symbol, right, left);
    Operation operation = arithmetic(p, kind, symbol, left, right);
    if (is_error(operation.right))
        return operation.right;
    Node *node = new_node(p, operation.kind, operation.type, symbol->where,
                          convert(p, left, operation.type), operation.right);
    node->scale = operation.scale;
    node = fold(p, node);
    node->is_mask = left->is_mask || right->is_mask;
    return wrapped(p, node);
}

Node *make_conditional(Parser *p, Location where, Node *condition, Node *left, Node *right) {
    left = value_of(p, left);
    right = value_of(p, right);
    if (is_error(condition) || is_error(left) || is_error(right))
        return error_node(p, where);
    const Type *type;
    if (left->type->kind == TYPE_VOID || right->type->kind == TYPE_VOID)
        type = basic_type(TYPE_VOID);
    else if (type_is_record(left->type) && types_are_compatible(left->type, right->type))
        type = left->type;
    else
        type = common_scalar_type(p, where, left, right, WARN_INCOMPATIBLE_POINTER_TYPES);
    if (!type)
        return bad_node(p, where, "'?:' cannot choose between '%s' and '%s'",
                        SPELLED(p, left->type), SPELLED(p, right->type));
    Node *node =
        new_node(p, NODE_CONDITIONAL, type, where, convert(p, left, type), convert(p, right, type));
    node->condition = condition;
    add_operand(p, node, condition);
    return fold(p, node);
}

Node *make_comma(Parser *p, Location where, Node *left, Node *right) {
    left = value_of(p, left);
    right = value_of(p, right);
    if (is_error(left) || is_error(right))
        return error_node(p, where);
    return new_node(p, NODE_COMMA, right->type, where, left, right);
}

Node *make_assignment(Parser *p, Location where, Node *left, Node *right) {
    if (!is_modifiable(p, left, where))
        return error_node(p, where);
    warn_if_outside_array(p, left);
    const Type *type = unqualified(p->arena, left->type);
    right = as_assigned(p, right, type, (ValueUse){.bit_width = bit_field_width(left)});
    if (is_error(right))
        return right;
    Node *node = new_node(p, NODE_ASSIGN, type, where, left, right);
    node->has_effects = true;
    return node;
}

Node *make_modification(Parser *p, NodeKind kind, const CToken *symbol, Node *left, Node *right) {
    right = value_of(p, right);
    if (!is_modifiable(p, left, symbol->where) || is_error(right))
        return error_node(p, symbol->where);
    const Node *old = value_of(p, left);
    if (!type_is_scalar(old->type) && symbol->kind <= TOKEN_DECREMENT)
        return bad_node(p, symbol->where, "'%s' cannot take '%s'", token_text(p, symbol),
                        SPELLED(p, old->type));
    Operation operation = arithmetic(p, kind, symbol, old, right);
    if (is_error(operation.right))
        return operation.right;
    Node *node = new_node(p, NODE_MODIFY, old->type, symbol->where, left, operation.right);
    node->has_effects = true;
    node->scale = operation.scale;
    node->modify.operation = operation.kind;
    node->modify.computation_type = operation.type;
    return node;
}
