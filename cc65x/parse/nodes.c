// Making the nodes of expressions, and questions about them.
#include "cc65x/parse/parser.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

enum {
    QUIET_NAN = 0x7fc00000
};

void add_operand(Parser *p, Node *node, const Node *operand) {
    node->has_effects |= operand->has_effects;
    node->depth = MAX(node->depth, (uint16_t)(operand->depth + 1));
    p->deepest_node = MAX(p->deepest_node, node->depth);
    if (node->depth > MAX_EXPRESSION_DEPTH)
        past_limit(p, node->where, "this expression has too long a chain of operators",
                   MAX_EXPRESSION_DEPTH);
}

Node *new_node(Parser *p, NodeKind kind, const Type *type, Location where, Node *left,
               Node *right) {
    Node *node = ARENA_NEW(p->arena, Node);
    node->kind = kind;
    node->type = type;
    node->where = where;
    node->left = left;
    node->right = right;
    if (left)
        add_operand(p, node, left);
    if (right)
        add_operand(p, node, right);
    return node;
}

Node *error_node(Parser *p, Location where) {
    return new_node(p, NODE_ERROR, basic_type(TYPE_ERROR), where, NULL, NULL);
}

Node *bad_node(Parser *p, Location where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(p->arena, format, arguments);
    va_end(arguments);
    ERROR(p, where, "%s", text);
    return error_node(p, where);
}

Node *integer_node(Parser *p, const Type *type, uint64_t value, Location where) {
    Node *node = new_node(p, NODE_INTEGER, type, where, NULL, NULL);
    node->integer = cut_to_width(value, type->size * 8, type_is_signed(type));
    return node;
}

// The sign of a NaN that arithmetic makes depends on the host, so all become one.
Node *float_node(Parser *p, const Type *type, float value, Location where) {
    Node *node = new_node(p, NODE_FLOAT, type, where, NULL, NULL);
    memcpy(&node->float_bits, &value, sizeof value);
    if (isnan(value))
        node->float_bits = QUIET_NAN;
    return node;
}

Node *entity_node(Parser *p, Entity *entity, Location where) {
    entity->is_mentioned = true;
    entity->is_referenced |= !p->in.is_unevaluated;
    if (entity->type->kind == TYPE_ERROR)
        return error_node(p, where);
    Node *node = new_node(p, NODE_ENTITY, entity->type, where, NULL, NULL);
    node->entity = entity;
    return node;
}

static const Node *without_members(const Node *node) {
    while (node->kind == NODE_MEMBER)
        node = node->left;
    return node;
}

bool is_lvalue(const Node *node) {
    NodeKind kind = without_members(node)->kind;
    return kind == NODE_ENTITY || kind == NODE_LITERAL || kind == NODE_DEREFERENCE;
}

Entity *entity_at_root(const Node *lvalue) {
    const Node *root = without_members(lvalue);
    return root->kind == NODE_ENTITY || root->kind == NODE_LITERAL ? root->entity : NULL;
}

bool is_string(const Node *node) {
    return node->kind == NODE_ENTITY && node->entity->is_string;
}

bool is_null_pointer_constant(const Node *node) {
    const Type *target = node->type->target;
    return node->kind == NODE_INTEGER && !node->integer &&
           (!target || (target->kind == TYPE_VOID && !target->qualifiers));
}

unsigned bit_field_width(const Node *node) {
    while (node->kind == NODE_COMMA)
        node = node->right;
    if (node->kind == NODE_LOAD || node->kind == NODE_ASSIGN || node->kind == NODE_MODIFY)
        node = node->left;
    return node->kind == NODE_MEMBER ? node->member->bit_width : 0;
}

const char *integer_text(Parser *p, const Node *integer) {
    return is_negative(integer) ? arena_format(p->arena, "%" PRId64, (int64_t)integer->integer)
                                : arena_format(p->arena, "%" PRIu64, integer->integer);
}
