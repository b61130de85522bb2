// Operators on constants, worked out as the target would, with a warning where bits are lost.
#include "cc65x/parse/parser.h"

#include <math.h>
#include <string.h>

static const uint32_t FLOAT_SIGN = 0x80000000;

uint64_t cut_to_width(uint64_t value, unsigned width, bool is_signed) {
    if (width >= 64)
        return value;
    uint64_t sign = is_signed ? (uint64_t)1 << (width - 1) : 0;
    return ((value & (((uint64_t)1 << width) - 1)) ^ sign) - sign;
}

static bool is_constant(const Node *node) {
    return node->kind == NODE_INTEGER || node->kind == NODE_FLOAT;
}

static float float_of(const Node *constant) {
    float value;
    if (constant->kind == NODE_INTEGER)
        return is_negative(constant) ? (float)(int64_t)constant->integer : (float)constant->integer;
    memcpy(&value, &constant->float_bits, sizeof value);
    return value;
}

static Node *result(Parser *p, const Node *node, uint64_t value) {
    return integer_node(p, node->type, value, node->where);
}

static Node *checked_result(Parser *p, const Node *node, uint64_t value, bool has_overflowed) {
    Node *folded = result(p, node, value);
    if (type_is_signed(node->type) && (has_overflowed || folded->integer != value) &&
        !p->in.is_dead &&
        give_warning(p, WARN_OVERFLOW, node->where,
                     "the result does not fit in '%s', and becomes %s", SPELLED(p, node->type),
                     integer_text(p, folded)) &&
        node->type->kind == TYPE_INT)
        NOTE(p, NOWHERE, "int has 16 bits; the suffix L makes a constant long");
    return folded;
}

// What is out of range becomes the nearest value that is in it.
static Node *float_to_integer(Parser *p, const Node *node, float value) {
    bool is_signed = type_is_signed(node->type);
    unsigned bits = node->type->size * 8 - is_signed;
    double limit = 2.0 * (double)((uint64_t)1 << (bits - 1)), wide = value;
    if (wide < limit && (is_signed ? wide >= -limit || wide > -limit - 1 : wide > -1))
        return result(p, node, wide < 0 ? (uint64_t)(int64_t)wide : (uint64_t)wide);
    uint64_t largest = UINT64_MAX >> (64 - bits);
    Node *folded = result(p, node, wide > 0 ? largest : is_signed && wide < 0 ? ~largest : 0);
    if (!p->in.is_dead)
        give_warning(p, WARN_OVERFLOW, node->where, "%g does not fit in '%s', and becomes %s", wide,
                     SPELLED(p, node->type), integer_text(p, folded));
    return folded;
}

static Node *with_float_bits(Parser *p, const Node *node, uint32_t bits) {
    Node *folded = float_node(p, node->type, 0, node->where);
    folded->float_bits = bits;
    return folded;
}

static Node *fold_conversion(Parser *p, Node *node) {
    const Node *from = node->left;
    if (node->type->kind == TYPE_VOID)
        return node;
    if (node->type->kind == TYPE_BOOL)
        return result(p, node, float_of(from) != 0);
    if (type_is_float(node->type))
        return from->kind == NODE_FLOAT ? with_float_bits(p, node, from->float_bits)
                                        : float_node(p, node->type, float_of(from), node->where);
    if (from->kind == NODE_FLOAT)
        return float_to_integer(p, node, float_of(from));
    return result(p, node, from->integer);
}

static Node *fold_unary(Parser *p, const Node *node) {
    uint64_t value = node->left->integer;
    if (node->left->kind == NODE_FLOAT)
        return with_float_bits(p, node, node->left->float_bits ^ FLOAT_SIGN);
    if (node->kind == NODE_NEGATE)
        return checked_result(p, node, -value, (int64_t)value == INT64_MIN);
    return result(p, node, node->kind == NODE_NOT ? !value : ~value);
}

static Node *fold_floats(Parser *p, Node *node) {
    float a = float_of(node->left), b = float_of(node->right);
    switch (node->kind) {
    case NODE_ADD: return float_node(p, node->type, a + b, node->where);
    case NODE_SUBTRACT: return float_node(p, node->type, a - b, node->where);
    case NODE_MULTIPLY: return float_node(p, node->type, a * b, node->where);
    case NODE_DIVIDE: return float_node(p, node->type, a / b, node->where);
    case NODE_EQUAL: return result(p, node, a == b);
    case NODE_NOT_EQUAL: return result(p, node, a != b);
    case NODE_LESS: return result(p, node, a < b);
    case NODE_LESS_EQUAL: return result(p, node, a <= b);
    case NODE_GREATER: return result(p, node, a > b);
    case NODE_GREATER_EQUAL: return result(p, node, a >= b);
    default: return node;
    }
}

static Node *fold_division(Parser *p, Node *node, uint64_t a, uint64_t b) {
    bool is_quotient = node->kind == NODE_DIVIDE;
    if (!b)
        return node;
    if (!type_is_signed(node->type))
        return result(p, node, is_quotient ? a / b : a % b);
    if ((int64_t)b == -1)
        return checked_result(p, node, is_quotient ? -a : 0, is_quotient && a && a == -a);
    return result(p, node,
                  (uint64_t)(is_quotient ? (int64_t)a / (int64_t)b : (int64_t)a % (int64_t)b));
}

// A count that is out of range has had its warning. A bit may go into the sign, but not past it.
static Node *fold_shift(Parser *p, Node *node, uint64_t value, uint64_t count) {
    unsigned width = node->type->size * 8;
    uint64_t sign = is_negative(node->left) ? UINT64_MAX : 0;
    if (is_negative(node->right))
        return node;
    if (node->kind == NODE_SHIFT_RIGHT)
        return result(p, node, count >= width ? sign : ((value ^ sign) >> count) ^ sign);
    if (count >= width)
        return result(p, node, 0);
    if (count && (value ^ sign) >> (width - count))
        return checked_result(p, node, value << count, true);
    return result(p, node, value << count);
}

static Node *fold_integers(Parser *p, Node *node) {
    uint64_t a = node->left->integer, b = node->right->integer;
    uint64_t bias = type_is_signed(node->left->type) ? (uint64_t)1 << 63 : 0;
    int64_t x = (int64_t)a, y = (int64_t)b, exact;
    switch (node->kind) {

    case NODE_ADD: return checked_result(p, node, a + b, __builtin_add_overflow(x, y, &exact));
    case NODE_SUBTRACT: return checked_result(p, node, a - b, __builtin_sub_overflow(x, y, &exact));
    case NODE_MULTIPLY: return checked_result(p, node, a * b, __builtin_mul_overflow(x, y, &exact));
    case NODE_DIVIDE:
    case NODE_REMAINDER: return fold_division(p, node, a, b);
    case NODE_AND: return result(p, node, a & b);
    case NODE_OR: return result(p, node, a | b);
    case NODE_XOR: return result(p, node, a ^ b);
    case NODE_SHIFT_LEFT:
    case NODE_SHIFT_RIGHT: return fold_shift(p, node, a, b);
    case NODE_POINTER_ADD: return result(p, node, a + b * (uint64_t)node->scale);
    case NODE_POINTER_DIFFERENCE: return result(p, node, (uint64_t)((x - y) / node->scale));
    case NODE_EQUAL: return result(p, node, a == b);
    case NODE_NOT_EQUAL: return result(p, node, a != b);
    case NODE_LESS: return result(p, node, a + bias < b + bias);
    case NODE_LESS_EQUAL: return result(p, node, a + bias <= b + bias);
    case NODE_GREATER: return result(p, node, a + bias > b + bias);
    case NODE_GREATER_EQUAL: return result(p, node, a + bias >= b + bias);
    case NODE_LOGICAL_AND: return result(p, node, a && b);
    case NODE_LOGICAL_OR: return result(p, node, a || b);
    default: return node;
    }
}

// The branch that is taken, but with the type of the whole, and no longer a bit-field.
static Node *fold_conditional(Parser *p, Node *node) {
    if (node->condition->kind != NODE_INTEGER)
        return node;
    Node *taken = node->condition->integer ? node->left : node->right;
    if (!type_is_scalar(node->type))
        return taken;
    return fold(p, new_node(p, NODE_CONVERT, node->type, node->where, taken, NULL));
}

Node *fold(Parser *p, Node *node) {
    if (node->kind == NODE_CONDITIONAL)
        return fold_conditional(p, node);
    const Node *left = node->left;
    if (!left || !is_constant(left))
        return node;
    if (node->kind == NODE_CONVERT)
        return fold_conversion(p, node);
    if (node->kind == (left->integer ? NODE_LOGICAL_OR : NODE_LOGICAL_AND))
        return result(p, node, left->integer != 0);
    if (node->kind == NODE_NEGATE || node->kind == NODE_COMPLEMENT || node->kind == NODE_NOT)
        return fold_unary(p, node);
    if (node->kind < NODE_ADD || node->kind > NODE_LOGICAL_OR || !is_constant(node->right))
        return node;
    return left->kind == NODE_FLOAT ? fold_floats(p, node) : fold_integers(p, node);
}
