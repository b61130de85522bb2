// Expressions, from left to right, but that an assignment does its right side first. A condition
// becomes branches, and gets a value of 0 or 1 only where one is wanted.
#include "cc65x/lower/body.h"

#define FLOAT_SIGN 0x80000000U

// What the builder makes from now on belongs to the node. Its operands move that on, so this comes
// after them.
static Body *at(Body *body, const Node *node) {
    if (node->where.origin)
        body->builder.where = node->where;
    return body;
}

static bool is_lvalue(const Node *node) {
    return node->kind >= NODE_ENTITY && node->kind <= NODE_MEMBER;
}

static Lvalue lower_member(Body *body, const Node *node) {
    const Node *whole = node->left;
    ValueId address =
        is_lvalue(whole) ? lower_lvalue(body, whole).address : lower_value(body, whole);
    if (!is_lvalue(whole) && !is_large(whole->type)) {
        Lvalue held = scratch_memory(body, whole->type);
        store_lvalue(body, held, address);
        address = held.address;
    }
    const RecordMember *member = node->member;
    return (Lvalue){add_offset(at(body, node), address, (int32_t)member->offset), node->type,
                    member->bit_offset, member->bit_width};
}

Lvalue lower_lvalue(Body *body, const Node *node) {
    if (node->kind == NODE_MEMBER)
        return lower_member(body, node);
    if (node->kind == NODE_DEREFERENCE)
        return (Lvalue){lower_value(body, node->left), .type = node->type};
    const Entity *entity = node->entity;
    if (!entity->is_automatic)
        return (Lvalue){address_of_symbol(body, symbol_of(body->lowering, entity), entity->type),
                        .type = node->type};
    SymbolId table = node == body->only_read ? constant_table(body, entity) : NO_SYMBOL;
    if (table)
        return (Lvalue){address_of_symbol(body, table, NULL), .type = node->type};
    if (node->kind == NODE_LITERAL)
        initialize_local(body, entity);
    return (Lvalue){home_of(body, entity), .type = node->type};
}

// The variable that an lvalue is a part of, where that is plain to see.
static const Node *root_of(const Node *node) {
    while (node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE ||
           node->kind == NODE_POINTER_ADD || node->kind == NODE_ADDRESS)
        node = node->left;
    return node;
}

static Lvalue lower_source(Body *body, const Node *load_node) {
    const Node *root = root_of(load_node->left);
    if (root->kind == NODE_ENTITY && root->entity->attributes.is_packed) {
        report_error(body->lowering->diagnostics, load_node->where,
                     "'%s' is packed, so it cannot be read as it lies", root->entity->name);
        report_note(body->lowering->diagnostics, NOWHERE, "unpack it, and read the copy");
    }
    body->only_read = root;
    Lvalue source = lower_lvalue(body, load_node->left);
    at(body, load_node);
    return source;
}

// A callee writes its result last of all, so it may as well write it where it is wanted.
void lower_into(Body *body, Lvalue to, const Node *node) {
    if (is_large(to.type) && node->kind == NODE_LOAD)
        copy_lvalue(body, to, lower_source(body, node));
    else if (is_large(to.type) && node->kind == NODE_CALL && !type_is_volatile(to.type) &&
             width_of(body, to.address) == POINTER_WIDTH)
        lower_call(body, node, to.address);
    else
        store_lvalue(body, to, lower_value(body, node));
}

// A member of a union may partly overlap what a callee returns. A whole variable cannot.
static bool can_receive_directly(const Node *left, const Node *right) {
    return is_large(left->type) && !(left->type->qualifiers & QUALIFIER_FAR) &&
           !type_is_volatile(left->type) && (right->kind != NODE_CALL || left->kind == NODE_ENTITY);
}

static ValueId lower_assignment(Body *body, const Node *node) {
    const Node *right = node->right;
    if (can_receive_directly(node->left, right)) {
        Lvalue to = lower_lvalue(body, node->left);
        lower_into(body, to, right);
        return to.address;
    }
    ValueId value = lower_value(body, right);
    Lvalue to = lower_lvalue(body, node->left);
    return store_lvalue(at(body, node), to, value);
}

static ValueId lower_modification(Body *body, const Node *node) {
    const Type *wide = node->modify.computation_type;
    ValueId right = lower_value(body, node->right);
    Lvalue target = lower_lvalue(body, node->left);
    ValueId old = load_lvalue(at(body, node), target);
    ValueId result = apply_operator(body, node->modify.operation, wide, node->scale,
                                    convert_value(body, old, target.type, wide), right);
    result = store_lvalue(body, target, convert_value(body, result, wide, target.type));
    return node->modify.is_postfix ? old : result;
}

static bool is_comparison(const Node *node) {
    return node->kind >= NODE_EQUAL && node->kind <= NODE_GREATER_EQUAL;
}

static ValueId lower_comparison(Body *body, const Node *node) {
    ValueId left = lower_value(body, node->left);
    ValueId right = lower_value(body, node->right);
    return compare_values(at(body, node), node->kind, node->left->type, left, right);
}

// True if the conversion leaves 0 as 0, and nothing else.
static bool keeps_truth(const Node *conversion) {
    const Type *from = conversion->left->type, *to = conversion->type;
    return !type_is_float(from) && (to->kind == TYPE_BOOL || type_size(to) >= type_size(from));
}

void lower_condition(Body *body, const Node *node, BlockId if_true, BlockId if_false) {
    if (node->kind == NODE_NOT) {
        lower_condition(body, node->left, if_false, if_true);
    } else if (node->kind == NODE_LOGICAL_AND || node->kind == NODE_LOGICAL_OR) {
        BlockId second = new_block(body);
        bool is_and = node->kind == NODE_LOGICAL_AND;
        lower_condition(body, node->left, is_and ? second : if_true, is_and ? if_false : second);
        body->builder.block = second;
        lower_condition(body, node->right, if_true, if_false);
    } else if (node->kind == NODE_CONDITIONAL) {
        BlockId first = new_block(body), second = new_block(body);
        lower_condition(body, node->condition, first, second);
        body->builder.block = first;
        lower_condition(body, node->left, if_true, if_false);
        body->builder.block = second;
        lower_condition(body, node->right, if_true, if_false);
    } else if (node->kind == NODE_COMMA) {
        lower_value(body, node->left);
        lower_condition(body, node->right, if_true, if_false);
    } else if (node->kind == NODE_CONVERT && keeps_truth(node)) {
        lower_condition(body, node->left, if_true, if_false);
    } else {
        ValueId value =
            is_comparison(node) ? lower_comparison(body, node) : lower_value(body, node);
        branch_to(at(body, node), value, if_true, if_false);
    }
}

static ValueId lower_logical(Body *body, const Node *node) {
    BlockId if_true = new_block(body), if_false = new_block(body), end = new_block(body);
    lower_condition(body, node, if_true, if_false);
    body->builder.block = if_true;
    run_into(body, end);
    body->builder.block = if_false;
    run_into(body, end);
    ValueId truth = BUILD(body, IR_PHI, 1, number(body, 1, 1), number(body, 1, 0));
    return resize_value(body, truth, type_size(node->type), false);
}

static ValueId lower_not(Body *body, const Node *node) {
    const Type *type = node->left->type;
    ValueId value = lower_value(body, node->left);
    ValueId truth =
        compare_values(at(body, node), NODE_EQUAL, type, value, number(body, type_size(type), 0));
    return resize_value(body, truth, type_size(node->type), false);
}

static ValueId lower_choice(Body *body, const Node *node) {
    BlockId first = new_block(body), second = new_block(body), end = new_block(body);
    lower_condition(body, node->condition, first, second);
    body->builder.block = first;
    ValueId left = lower_value(body, node->left);
    run_into(body, end);
    body->builder.block = second;
    ValueId right = lower_value(body, node->right);
    run_into(body, end);
    return type_size(node->type) ? BUILD(body, IR_PHI, width_of(body, left), left, right)
                                 : NO_VALUE;
}

static ValueId lower_unary(Body *body, const Node *node) {
    unsigned width = type_size(node->type);
    ValueId value = lower_value(body, node->left);
    at(body, node);
    if (node->kind == NODE_CONVERT)
        return convert_value(body, value, node->left->type, node->type);
    if (node->kind == NODE_COMPLEMENT)
        return BUILD(body, IR_XOR, width, value, number(body, width, UINT64_MAX));
    return type_is_float(node->type)
               ? BUILD(body, IR_XOR, width, value, number(body, width, FLOAT_SIGN))
               : BUILD(body, IR_SUBTRACT, width, number(body, width, 0), value);
}

// The mask that keeps every valid index of a row in `array[index]`, or 0 if none is wanted. It
// gives the index a range, so that the linker can find the row in a table. A byte into a large
// array needs none: the linker bounds that by the accesses.
static uint64_t row_mask(const Node *sum) {
    if (sum->kind != NODE_POINTER_ADD || sum->left->kind != NODE_ADDRESS || sum->scale <= 0 ||
        sum->right->kind == NODE_INTEGER)
        return 0;
    const Node *array = sum->left->left, *index = sum->right;
    const Type *type = array->type;
    // Behind a pointer, an array at the end of a struct may be longer than it says.
    while (array->kind == NODE_MEMBER)
        array = array->left;
    bool is_known =
        array->kind == NODE_ENTITY && (array->entity->is_defined || array->entity->is_automatic);
    if (!is_known || type->kind != TYPE_ARRAY || type->target->kind != TYPE_ARRAY ||
        sum->left->type->target->kind != TYPE_ARRAY ||
        type_size(type->target) != (uint32_t)sum->scale || type->length < 2 ||
        type->length > UINT8_MAX)
        return 0;
    if (index->kind == NODE_CONVERT && type_size(index->left->type) == 1 &&
        type_size(type) > UINT8_MAX + 1)
        return 0;
    return (1U << (32 - __builtin_clz(type->length))) - 1; // the end has an address too
}

static ValueId lower_binary(Body *body, const Node *node) {
    ValueId left = lower_value(body, node->left);
    ValueId right = lower_value(body, node->right);
    if (row_mask(node))
        right = BUILD(at(body, node), IR_AND, width_of(body, right), right,
                      number(body, width_of(body, right), row_mask(node)));
    return apply_operator(at(body, node), node->kind, node->left->type, node->scale, left, right);
}

ValueId lower_value(Body *body, const Node *node) {
    switch (node->kind) {
    case NODE_INTEGER: return number(body, type_size(node->type), node->integer);
    case NODE_FLOAT: return number(body, type_size(node->type), node->float_bits);
    case NODE_ADDRESS: return lower_lvalue(body, node->left).address;
    case NODE_LOAD: return load_lvalue(body, lower_source(body, node));
    case NODE_CONVERT:
    case NODE_NEGATE:
    case NODE_COMPLEMENT: return lower_unary(body, node);
    case NODE_NOT: return lower_not(body, node);
    case NODE_LOGICAL_AND:
    case NODE_LOGICAL_OR: return lower_logical(body, node);
    case NODE_CONDITIONAL: return lower_choice(body, node);
    case NODE_COMMA: lower_value(body, node->left); return lower_value(body, node->right);
    case NODE_ASSIGN: return lower_assignment(body, node);
    case NODE_MODIFY: return lower_modification(body, node);
    case NODE_CALL: return lower_call(body, node, NO_VALUE);
    case NODE_STATEMENTS:
        lower_statement(body, node->statements);
        return node->left ? lower_value(body, node->left) : NO_VALUE;
    case NODE_VA_START:
        store_lvalue(body, lower_lvalue(body, node->left), body->variable_arguments);
        return NO_VALUE;
    case NODE_VA_ARG: return lower_va_arg(at(body, node), node);
    case NODE_UNREACHABLE: end_block(at(body, node), IR_UNREACHABLE, NO_VALUE); return NO_VALUE;
    case NODE_TRAP: lower_trap(at(body, node)); return NO_VALUE;
    default:
        return is_comparison(node)
                   ? resize_value(body, lower_comparison(body, node), type_size(node->type), false)
                   : lower_binary(body, node);
    }
}
