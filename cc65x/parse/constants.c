// The constants that may initialise static storage: numbers, and addresses that the linker
// finishes.
#include "cc65x/parse/parser.h"

#include <sys/param.h>

enum {
    ALL_BYTES = 8
};

typedef struct {
    Entity *base; // NULL for a number
    uint64_t value;
    AddressPiece piece;
    // The linker extends with zeros and knows no signs, so only this many low bytes may be right.
    uint32_t right_bytes;
} Constant;

static bool evaluate(Parser *p, Node *node, Constant *constant);

static bool evaluate_place(Parser *p, Node *lvalue, Constant *constant) {
    switch (lvalue->kind) {
    case NODE_ENTITY:
        *constant = (Constant){.base = lvalue->entity, .right_bytes = ALL_BYTES};
        return !lvalue->entity->is_automatic;
    case NODE_DEREFERENCE:
        return evaluate(p, lvalue->left, constant) && constant->piece == ADDRESS_WHOLE &&
               constant->right_bytes == ALL_BYTES;
    case NODE_MEMBER:
        if (!evaluate_place(p, lvalue->left, constant))
            return false;
        constant->value += lvalue->member->offset;
        return true;
    default: return false;
    }
}

// As in gcc, a const scalar or a character of a string has the value that it started with.
static bool evaluate_load(Parser *p, Node *load, Constant *constant) {
    Constant place;
    if (!type_is_scalar(load->type) || load->has_effects || bit_field_width(load) ||
        !evaluate_place(p, load->left, &place) || !place.base || !place.base->initializer)
        return false;
    const Entity *source = place.base;
    const InitialPart *part = source->initializer->parts.at;
    *constant = (Constant){.right_bytes = ALL_BYTES};
    if (source->is_string && load->type->size == 1 && place.value < part->size) {
        constant->value = cut_to_width(part->bytes[place.value], 8, type_is_signed(load->type));
        return true;
    }
    if (!(source->type->qualifiers & QUALIFIER_CONST) || load->left->kind != NODE_ENTITY)
        return false;
    if (part && part->kind == PART_ADDRESS)
        *constant = (Constant){part->address.base, (uint64_t)part->address.addend,
                               part->address.piece, ALL_BYTES};
    else if (part)
        constant->value = part->number;
    return !constant->base || part->size <= POINTER_SIZE || load->type->kind == TYPE_POINTER;
}

static void keep_low_byte(Constant *address, bool is_signed) {
    address->piece = address->piece == ADDRESS_WHOLE ? ADDRESS_LOW_BYTE : address->piece;
    address->right_bytes = is_signed ? 1 : ALL_BYTES;
}

static bool convert_address(const Type *from, const Type *to, Constant *address) {
    if (to->kind == TYPE_BOOL) {
        bool is_whole = address->piece == ADDRESS_WHOLE;
        *address = (Constant){.value = 1, .right_bytes = ALL_BYTES};
        return is_whole;
    }
    if (!type_is_scalar(to) || type_is_float(to) ||
        (type_is_far_pointer(to) && from->kind != TYPE_POINTER))
        return false;
    if (to->size == 1)
        keep_low_byte(address, type_is_signed(to));
    else if (to->size <= address->right_bytes && to->size <= from->size)
        address->right_bytes = ALL_BYTES;
    else if (address->piece == ADDRESS_WHOLE && (type_is_signed(from) || type_is_far_pointer(from)))
        address->right_bytes = MIN(address->right_bytes, POINTER_SIZE);
    // What was cut to 16 bits has lost its bank.
    return !type_is_far_pointer(to) || type_is_far_pointer(from) ||
           !(address->base->type->qualifiers & QUALIFIER_FAR);
}

// `address` is the left operand, and the right one is a number.
static bool apply_to_address(const Node *node, Constant *address, uint64_t number) {
    NodeKind kind = node->kind;
    bool is_whole = address->piece == ADDRESS_WHOLE, is_signed = type_is_signed(node->type);
    if (is_whole && (kind == NODE_ADD || kind == NODE_SUBTRACT || kind == NODE_POINTER_ADD)) {
        address->value += kind == NODE_SUBTRACT ? -number
                          : kind == NODE_ADD    ? number
                                                : number * (uint64_t)node->scale;
        if (type_is_integer(node->type) && node->type->size > POINTER_SIZE) // the sum may carry on
            address->right_bytes = MIN(address->right_bytes, POINTER_SIZE);
    } else if ((kind == NODE_AND && number == UINT8_MAX) ||
               (kind == NODE_REMAINDER && number == UINT8_MAX + 1 && !is_signed)) {
        keep_low_byte(address, false);
    } else if (is_whole && ((kind == NODE_SHIFT_RIGHT && number == 8) ||
                            (kind == NODE_DIVIDE && number == UINT8_MAX + 1 && !is_signed))) {
        bool may_have_sign = is_signed && node->type->size == POINTER_SIZE;
        address->piece = ADDRESS_HIGH_BYTE;
        address->right_bytes = may_have_sign || address->right_bytes < ALL_BYTES ? 1 : ALL_BYTES;
    } else {
        return false;
    }
    return true;
}

static Node *number_node(Parser *p, const Node *like, uint64_t value) {
    if (!type_is_float(like->type))
        return integer_node(p, like->type, value, like->where);
    Node *node = float_node(p, like->type, 0, like->where);
    node->float_bits = (uint32_t)value;
    return node;
}

static bool evaluate_operator(Parser *p, Node *node, Constant *constant) {
    Constant left, right = {0};
    if (!evaluate(p, node->left, &left) || (node->right && !evaluate(p, node->right, &right)))
        return false;
    bool compares = node->kind == NODE_POINTER_DIFFERENCE || node->kind == NODE_SUBTRACT ||
                    node->kind == NODE_EQUAL || node->kind == NODE_NOT_EQUAL;
    if (compares && left.base == right.base && left.piece == ADDRESS_WHOLE &&
        right.piece == ADDRESS_WHOLE)
        left.base = right.base = NULL;
    if (right.base && !left.base && (node->kind == NODE_ADD || node->kind == NODE_AND)) {
        *constant = right;
        return apply_to_address(node, constant, left.value);
    }
    *constant = left;
    if (right.base)
        return false;
    if (left.base)
        return node->kind == NODE_CONVERT ? convert_address(node->left->type, node->type, constant)
                                          : apply_to_address(node, constant, right.value);
    Node on_numbers = *node;
    on_numbers.left = number_node(p, node->left, left.value);
    on_numbers.right = node->right ? number_node(p, node->right, right.value) : NULL;
    Node *folded = fold(p, &on_numbers);
    return folded != &on_numbers && evaluate(p, folded, constant);
}

static bool evaluate(Parser *p, Node *node, Constant *constant) {
    switch (node->kind) {
    case NODE_INTEGER:
    case NODE_FLOAT:
        *constant = (Constant){.value = node->kind == NODE_FLOAT ? node->float_bits : node->integer,
                               .right_bytes = ALL_BYTES};
        return true;
    case NODE_ADDRESS: return evaluate_place(p, node->left, constant);
    case NODE_LOAD: return evaluate_load(p, node, constant);
    case NODE_CONDITIONAL:
        return evaluate(p, node->condition, constant) && constant->piece == ADDRESS_WHOLE &&
               evaluate(p, constant->base || constant->value ? node->left : node->right, constant);
    default:
        return node->kind >= NODE_CONVERT && node->kind <= NODE_LOGICAL_OR &&
               evaluate_operator(p, node, constant);
    }
}

bool evaluate_constant(Parser *p, Node *value, InitialPart *part) {
    Constant constant;
    if (!evaluate(p, value, &constant))
        return false;
    if (!constant.base) {
        part->kind = PART_NUMBER;
        part->number = constant.value;
        return true;
    }
    part->kind = PART_ADDRESS;
    part->address.base = constant.base;
    part->address.addend = (int32_t)constant.value;
    part->address.piece = constant.piece;
    return !part->bit_width && part->size <= constant.right_bytes;
}
