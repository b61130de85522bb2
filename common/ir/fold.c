// What the pure operations compute.
#include "common/ir/ir.h"

#include <string.h>

enum {
    QUIET_NAN = 0x7fc00000
};

static float float_of(uint64_t number) {
    uint32_t bits = (uint32_t)number;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Hosts differ in the NaN that they make.
static uint64_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return __builtin_isnan(value) ? QUIET_NAN : bits;
}

static bool fold_to_integer(float value, unsigned width, uint64_t *result) {
    double half = (double)((width_mask(width) >> 1) + 1);
    if (!(value < 2 * half && (value >= -half || value > -half - 1)))
        return false;
    *result = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    return true;
}

static bool fold_division(IrOp op, unsigned width, uint64_t a, uint64_t b, uint64_t *result) {
    int64_t signed_a = signed_number(a, width), signed_b = signed_number(b, width);
    if (!b)
        return false;
    if (op == IR_DIVIDE || op == IR_REMAINDER)
        *result = op == IR_DIVIDE ? a / b : a % b;
    else if (signed_b == -1) // the host would trap on the lowest number
        *result = op == IR_DIVIDE_SIGNED ? 0 - a : 0;
    else
        *result = (uint64_t)(op == IR_DIVIDE_SIGNED ? signed_a / signed_b : signed_a % signed_b);
    return true;
}

unsigned ir_scaled(unsigned byte, uint64_t steps) {
    unsigned sum = byte, carry = 0, bias = (uint8_t)steps;
    for (steps >>= 8; steps; steps >>= SCALE_STEP_BITS) {
        if (steps & (SCALE_ADDS_BIAS | SCALE_ADDS_BYTE))
            sum +=
                carry + (steps & SCALE_ADDS_BIAS ? bias : 0) + (steps & SCALE_ADDS_BYTE ? byte : 0);
        carry = sum & 1;
        sum >>= 1;
    }
    return sum;
}

// For the operations that always have a result. `width` is that of the first operand.
static bool fold_total(IrOp op, unsigned width, uint64_t a, uint64_t b, uint64_t c, uint64_t *to) {
    int64_t signed_a = signed_number(a, width), signed_b = signed_number(b, width);
    float x = float_of(a), y = float_of(b);
    // clang-format off
    switch (op) {
    case IR_COPY: case IR_TRUNCATE: case IR_EXTEND: *to = a; break;
    case IR_EXTEND_SIGNED: *to = (uint64_t)signed_a; break;
    case IR_ADD: *to = a + b; break;
    case IR_SUBTRACT: *to = a - b; break;
    case IR_MULTIPLY: *to = a * b; break;
    case IR_AND: *to = a & b; break;
    case IR_OR: *to = a | b; break;
    case IR_XOR: *to = a ^ b; break;
    case IR_SHIFT_LEFT: *to = b < 64 ? a << b : 0; break;
    case IR_SHIFT_RIGHT: *to = b < 64 ? a >> b : 0; break;
    case IR_SHIFT_RIGHT_SIGNED: *to = (uint64_t)(signed_a >> (b < 64 ? b : 63)); break;
    case IR_EQUAL: *to = a == b; break;
    case IR_NOT_EQUAL: *to = a != b; break;
    case IR_LESS: *to = a < b; break;
    case IR_NOT_LESS: *to = a >= b; break;
    case IR_LESS_SIGNED: *to = signed_a < signed_b; break;
    case IR_NOT_LESS_SIGNED: *to = signed_a >= signed_b; break;
    case IR_FLOAT_ADD: *to = bits_of(x + y); break;
    case IR_FLOAT_SUBTRACT: *to = bits_of(x - y); break;
    case IR_FLOAT_MULTIPLY: *to = bits_of(x * y); break;
    case IR_FLOAT_DIVIDE: *to = bits_of(x / y); break;
    case IR_FLOAT_EQUAL: *to = x == y; break;
    case IR_FLOAT_LESS: *to = x < y; break;
    case IR_FLOAT_LESS_EQUAL: *to = x <= y; break;
    case IR_FLOAT_FROM_UNSIGNED: *to = bits_of((float)a); break;
    case IR_FLOAT_FROM_SIGNED: *to = bits_of((float)signed_a); break;
    case IR_ADD_CARRY: *to = a + b + c; break;
    case IR_SUBTRACT_CARRY: *to = a + ~b + c; break;
    case IR_ROTATE_LEFT: *to = a << 1 | b; break;
    case IR_ROTATE_RIGHT: *to = a >> 1 | b << 7; break;
    case IR_INCREMENT_IF_ZERO: *to = a + !b; break;
    case IR_DECREMENT_IF_ZERO: *to = a - !b; break;
    case IR_DECREMENT_IF_NEGATIVE: *to = a - (signed_b < 0); break;
    case IR_SCALE: *to = ir_scaled((unsigned)a, b); break;
    default: return false;
    }
    // clang-format on
    return true;
}

bool ir_fold(IrOp op, unsigned width, unsigned operand_width, const uint64_t *operands,
             uint64_t *result) {
    if (!(IR_OPS[op].classes & IR_IS_PURE))
        return false;
    uint64_t number;
    uint64_t a = operands[0] & width_mask(operand_width);
    uint64_t b = IR_OPS[op].operand_count > 1 ? operands[1] : 0;
    b &= width_mask(op == IR_SCALE ? MAX_WIDTH : operand_width);
    uint64_t c = IR_OPS[op].operand_count > 2 ? operands[2] : 0;
    bool is_known;
    if (op >= IR_DIVIDE && op <= IR_REMAINDER_SIGNED)
        is_known = fold_division(op, width, a, b, &number);
    else if (op == IR_FLOAT_TO_INTEGER)
        is_known = fold_to_integer(float_of(a), width, &number);
    else
        is_known = fold_total(op, operand_width, a, b, c, &number);
    if (is_known)
        *result = number & width_mask(width);
    return is_known;
}
