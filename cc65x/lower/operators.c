// Conversions and operators, on values that have been worked out.
#include "cc65x/lower/body.h"

#include <stdlib.h>

static ValueId invert(Body *body, ValueId truth) {
    return BUILD(body, IR_XOR, 1, truth, number(body, 1, 1));
}

static ValueId compare_floats(Body *body, NodeKind comparison, ValueId left, ValueId right) {
    switch (comparison) {
    case NODE_EQUAL: return BUILD(body, IR_FLOAT_EQUAL, 1, left, right);
    case NODE_NOT_EQUAL: return invert(body, BUILD(body, IR_FLOAT_EQUAL, 1, left, right));
    case NODE_LESS: return BUILD(body, IR_FLOAT_LESS, 1, left, right);
    case NODE_LESS_EQUAL: return BUILD(body, IR_FLOAT_LESS_EQUAL, 1, left, right);
    case NODE_GREATER: return BUILD(body, IR_FLOAT_LESS, 1, right, left);
    default: return BUILD(body, IR_FLOAT_LESS_EQUAL, 1, right, left);
    }
}

ValueId compare_values(Body *body, NodeKind comparison, const Type *type, ValueId left,
                       ValueId right) {
    if (type_is_float(type))
        return compare_floats(body, comparison, left, right);
    IrOp less = type_is_signed(type) ? IR_LESS_SIGNED : IR_LESS;
    IrOp not_less = type_is_signed(type) ? IR_NOT_LESS_SIGNED : IR_NOT_LESS;
    switch (comparison) {
    case NODE_EQUAL: return BUILD(body, IR_EQUAL, 1, left, right);
    case NODE_NOT_EQUAL: return BUILD(body, IR_NOT_EQUAL, 1, left, right);
    case NODE_LESS: return BUILD(body, less, 1, left, right);
    case NODE_LESS_EQUAL: return BUILD(body, not_less, 1, right, left);
    case NODE_GREATER: return BUILD(body, less, 1, right, left);
    default: return BUILD(body, not_less, 1, left, right);
    }
}

// A near pointer gets bank 0, and the linker keeps what it leads to where all banks can see it.
static ValueId convert_pointer(Body *body, ValueId pointer, unsigned width) {
    IrValue known = *ir_value(body->function, pointer);
    if (known.op != IR_ADDRESS || width > known.width)
        return resize_value(body, pointer, width, false);
    return ir_address(body->function, width, known.address);
}

ValueId convert_value(Body *body, ValueId value, const Type *from, const Type *to) {
    unsigned width = type_size(to);
    if (to->kind == TYPE_VOID)
        return NO_VALUE;
    if (to->kind == from->kind && width == type_size(from))
        return value;
    if (to->kind == TYPE_BOOL)
        return compare_values(body, NODE_NOT_EQUAL, from, value, number(body, type_size(from), 0));
    if (type_is_float(from))
        return type_is_float(to) ? value : BUILD(body, IR_FLOAT_TO_INTEGER, width, value);
    if (type_is_float(to))
        return BUILD(body, type_is_signed(from) ? IR_FLOAT_FROM_SIGNED : IR_FLOAT_FROM_UNSIGNED,
                     width, value);
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER)
        return convert_pointer(body, value, width);
    return resize_value(body, value, width, type_is_signed(from));
}

static ValueId multiply(Body *body, ValueId value, uint64_t factor) {
    unsigned width = width_of(body, value);
    return factor == 1 ? value
                       : BUILD(body, IR_MULTIPLY, width, value, number(body, width, factor));
}

static ValueId add_to_pointer(Body *body, ValueId pointer, ValueId index, int32_t scale) {
    unsigned width = width_of(body, pointer);
    const IrValue *known = ir_value(body->function, index);
    if (known->op == IR_CONSTANT)
        return add_offset(
            body, pointer,
            (int32_t)(signed_number(known->number, known->width) * scale % ADDRESS_SPACE));
    ValueId offset = multiply(body, resize_value(body, index, width, true), (uint64_t)abs(scale));
    return BUILD(body, scale < 0 ? IR_SUBTRACT : IR_ADD, width, pointer, offset);
}

// The number that gives 1 when multiplied by this odd one, in 32 bits.
static uint32_t inverse_of(uint32_t odd) {
    uint32_t inverse = 1;
    while (inverse * odd != 1)
        inverse *= 2 - inverse * odd; // which doubles the bits that are right
    return inverse;
}

// The division leaves no remainder, so it is a shift and a multiplication. An array may have more
// bytes than an int can count, so the shift needs a third byte.
static ValueId subtract_pointers(Body *body, ValueId left, ValueId right, uint32_t scale) {
    unsigned twos = scale ? (unsigned)__builtin_ctz(scale) : 0;
    unsigned width = twos ? POINTER_WIDTH + 1 : POINTER_WIDTH;
    left = resize_value(body, left, width, false);
    ValueId bytes = BUILD(body, IR_SUBTRACT, width, left, resize_value(body, right, width, false));
    if (twos)
        bytes = BUILD(body, IR_SHIFT_RIGHT_SIGNED, width, bytes, number(body, 1, twos));
    return multiply(body, resize_value(body, bytes, POINTER_WIDTH, false),
                    scale ? inverse_of(scale >> twos) : 1);
}

static IrOp operation_on(NodeKind operation, const Type *type) {
    bool is_float = type_is_float(type), is_signed = type_is_signed(type);
    switch (operation) {
    case NODE_ADD: return is_float ? IR_FLOAT_ADD : IR_ADD;
    case NODE_SUBTRACT: return is_float ? IR_FLOAT_SUBTRACT : IR_SUBTRACT;
    case NODE_MULTIPLY: return is_float ? IR_FLOAT_MULTIPLY : IR_MULTIPLY;
    case NODE_DIVIDE: return is_float ? IR_FLOAT_DIVIDE : is_signed ? IR_DIVIDE_SIGNED : IR_DIVIDE;
    case NODE_REMAINDER: return is_signed ? IR_REMAINDER_SIGNED : IR_REMAINDER;
    case NODE_AND: return IR_AND;
    case NODE_OR: return IR_OR;
    case NODE_XOR: return IR_XOR;
    case NODE_SHIFT_LEFT: return IR_SHIFT_LEFT;
    default: return is_signed ? IR_SHIFT_RIGHT_SIGNED : IR_SHIFT_RIGHT;
    }
}

ValueId apply_operator(Body *body, NodeKind operation, const Type *type, int32_t scale,
                       ValueId left, ValueId right) {
    if (operation == NODE_POINTER_ADD)
        return add_to_pointer(body, left, right, scale);
    if (operation == NODE_POINTER_DIFFERENCE)
        return subtract_pointers(body, left, right, (uint32_t)scale);
    if (operation == NODE_SHIFT_LEFT || operation == NODE_SHIFT_RIGHT)
        right = resize_value(body, right, 1, false);
    return BUILD(body, operation_on(operation, type), type_size(type), left, right);
}
