// Algebraic simplification of arithmetic. Besides doing less work, it writes each thing in one way,
// so that value numbering and the other passes have fewer forms to know: a number comes last and a
// named address first, and a number is added and never subtracted.
//
// No rule moves an address out of a difference, as that would hide which object an access is in.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/rewriter.h"

enum {
    DEEPEST_LOOK = 3,
    LONGEST_SHIFT_ON = 2, // that is cheaper than a shift right and then one left by most of a byte
    LOWEST_OFFSET = -0x4000, // of a symbol; one below this counts as a large positive one
    FLOAT_EXPONENT_SHIFT = 23,
    FLOAT_BIAS = 127,
};

static uint64_t zeros_within(const IrFunction *function, ValueId id, unsigned depth) {
    const IrValue *value = resolved(function, id);
    uint64_t mask = width_mask(value->width);
    if (value->op == IR_CONSTANT)
        return ~value->number;
    if (ir_is(value, IR_IS_COMPARISON))
        return ~(uint64_t)1;
    if (!depth)
        return ~mask;
    ValueId a = operand_of(function, id, 0), b = operand_of(function, id, 1);
    uint64_t count = is_shift(value->op) && is_number(function, b) ? number_of(function, b) : 64;
    switch (value->op) {
    case IR_EXTEND:
    case IR_TRUNCATE: return zeros_within(function, a, depth - 1) | ~mask;
    case IR_AND: return zeros_within(function, a, depth - 1) | zeros_within(function, b, depth - 1);
    case IR_OR:
    case IR_XOR: return zeros_within(function, a, depth - 1) & zeros_within(function, b, depth - 1);
    case IR_SHIFT_LEFT:
        return count < 64 ? ~(~zeros_within(function, a, depth - 1) << count) | ~mask : ~mask;
    case IR_SHIFT_RIGHT:
        return count < 64 ? ~(~zeros_within(function, a, depth - 1) >> count) : ~mask;
    default: return ~mask;
    }
}

uint64_t evident_zeros(const IrFunction *function, ValueId id) {
    return zeros_within(function, id, DEEPEST_LOOK);
}

static ValueId number(Rewriter *rewriter, unsigned width, uint64_t value) {
    return ir_constant(rewriter->function, width, value);
}

static ValueId negated(Rewriter *rewriter, ValueId value) {
    unsigned width = width_of(rewriter->function, value);
    return make(rewriter, IR_SUBTRACT, width, number(rewriter, width, 0), value);
}

static bool is_negation(const IrFunction *function, ValueId id) {
    return op_of(function, id) == IR_SUBTRACT &&
           is_the_number(function, operand_of(function, id, 0), 0);
}

static ValueId moved_address(Rewriter *rewriter, ValueId id, uint64_t offset) {
    IrValue address = *ir_value(rewriter->function, id);
    int64_t addend = address.address.addend + signed_number(offset, address.width);
    if (address.width == POINTER_WIDTH)
        addend = (uint16_t)(addend - LOWEST_OFFSET) + LOWEST_OFFSET;
    else if (addend < 0 || addend > INT16_MAX)
        return NO_VALUE;
    address.address.addend = (int32_t)addend;
    return ir_intern(rewriter->function, address);
}

static ValueId simpler_sum_with_number(Rewriter *rewriter, Operation o, uint64_t addend) {
    const IrFunction *function = rewriter->function;
    ValueId first = operand_of(function, o.a, 0), second = operand_of(function, o.a, 1);
    if (!addend)
        return o.a;
    if (is_named_address(function, o.a))
        return moved_address(rewriter, o.a, addend);
    if (is_by_number(function, o.a, IR_ADD))
        return make_by_number(rewriter, IR_ADD, first, number_of(function, second) + addend);
    if (op_of(function, o.a) == IR_SUBTRACT && is_number(function, first))
        return make(rewriter, IR_SUBTRACT, o.width, make(rewriter, IR_ADD, o.width, first, o.b),
                    second);
    if (is_by_number(function, o.a, IR_XOR) && is_the_number(function, second, UINT64_MAX))
        return make(rewriter, IR_SUBTRACT, o.width, number(rewriter, o.width, addend - 1), first);
    return NO_VALUE;
}

static ValueId simpler_sum(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    if (is_number(function, o.b))
        return simpler_sum_with_number(rewriter, o, number_of(function, o.b));
    if (o.a == o.b)
        return make_by_number(rewriter, IR_SHIFT_LEFT, o.a, 1);
    for (unsigned side = 0; side < 2; side++) {
        ValueId one = side ? o.a : o.b, other = side ? o.b : o.a;
        if (is_negation(function, one))
            return make(rewriter, IR_SUBTRACT, o.width, other, operand_of(function, one, 1));
        if (op_of(function, one) == IR_SUBTRACT && operand_of(function, one, 1) == other)
            return operand_of(function, one, 0);
    }
    return NO_VALUE;
}

static bool name_one_object(const IrFunction *function, ValueId a, ValueId b) {
    return is_named_address(function, a) && op_of(function, a) == op_of(function, b) &&
           ir_value(function, a)->address.symbol == ir_value(function, b)->address.symbol;
}

static ValueId simpler_difference(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    if (is_number(function, o.b))
        return make_by_number(rewriter, IR_ADD, o.a, 0 - number_of(function, o.b));
    uint64_t a_offset = 0, b_offset = 0;
    ValueId a = without_offset(function, o.a, &a_offset);
    ValueId b = without_offset(function, o.b, &b_offset);
    if (a == b)
        return number(rewriter, o.width, a_offset - b_offset);
    if (name_one_object(function, o.a, o.b))
        return number(rewriter, o.width,
                      (uint64_t)((int64_t)ir_value(function, o.a)->address.addend -
                                 ir_value(function, o.b)->address.addend));
    if (is_number(function, o.a) && b != o.b)
        return make(rewriter, IR_SUBTRACT, o.width,
                    number(rewriter, o.width, number_of(function, o.a) - b_offset), b);
    ValueId a0 = operand_of(function, o.a, 0), a1 = operand_of(function, o.a, 1);
    ValueId b0 = operand_of(function, o.b, 0), b1 = operand_of(function, o.b, 1);
    bool a_is_sum = op_of(function, o.a) == IR_ADD, b_is_sum = op_of(function, o.b) == IR_ADD;
    if (a_is_sum && (a0 == o.b || a1 == o.b))
        return a0 == o.b ? a1 : a0;
    if (b_is_sum && (b0 == o.a || b1 == o.a))
        return negated(rewriter, b0 == o.a ? b1 : b0);
    if (a_is_sum && b_is_sum && a0 == b0)
        return make(rewriter, IR_SUBTRACT, o.width, a1, b1);
    if (a_is_sum && name_one_object(function, a0, o.b))
        return make(rewriter, IR_ADD, o.width, a1, make(rewriter, IR_SUBTRACT, o.width, a0, o.b));
    if (op_of(function, o.b) != IR_SUBTRACT)
        return NO_VALUE;
    if (b0 == o.a)
        return b1;
    if (is_the_number(function, o.a, 0) && is_used_once(rewriter, o.b))
        return make(rewriter, IR_SUBTRACT, o.width, b1, b0);
    return is_negation(function, o.b) ? make(rewriter, IR_ADD, o.width, o.a, b1) : NO_VALUE;
}

static ValueId simpler_product(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    if (!is_number(function, o.b))
        return NO_VALUE;
    uint64_t factor = number_of(function, o.b);
    if (!factor)
        return o.b;
    if (is_power_of_two(factor))
        return make_by_number(rewriter, IR_SHIFT_LEFT, o.a, (uint64_t)__builtin_ctzll(factor));
    if (factor == width_mask(o.width))
        return negated(rewriter, o.a);
    ValueId inner = operand_of(function, o.a, 0);
    if (is_by_number(function, o.a, IR_MULTIPLY) && is_used_once(rewriter, o.a))
        return make_by_number(rewriter, IR_MULTIPLY, inner, factor * second_number(function, o.a));
    return NO_VALUE;
}

static ValueId simpler_division(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    bool is_quotient = o.op == IR_DIVIDE || o.op == IR_DIVIDE_SIGNED;
    bool is_signed = o.op == IR_DIVIDE_SIGNED || o.op == IR_REMAINDER_SIGNED;
    if (!is_signed && op_of(function, o.b) == IR_SHIFT_LEFT &&
        is_the_number(function, operand_of(function, o.b, 0), 1))
        return is_quotient
                   ? make(rewriter, IR_SHIFT_RIGHT, o.width, o.a, operand_of(function, o.b, 1))
                   : make(rewriter, IR_AND, o.width, o.a,
                          make_by_number(rewriter, IR_ADD, o.b, UINT64_MAX));
    if (!is_number(function, o.b))
        return NO_VALUE;
    uint64_t divisor = number_of(function, o.b);
    if (is_signed && divisor == width_mask(o.width))
        return is_quotient ? negated(rewriter, o.a) : number(rewriter, o.width, 0);
    if (!is_power_of_two(divisor) || (is_signed && divisor != 1))
        return NO_VALUE;
    if (is_quotient)
        return make_by_number(rewriter, IR_SHIFT_RIGHT, o.a, (uint64_t)__builtin_ctzll(divisor));
    return make_by_number(rewriter, IR_AND, o.a, divisor - 1);
}

static uint64_t combined(IrOp op, uint64_t a, uint64_t b) {
    return op == IR_AND ? a & b : op == IR_OR ? a | b : a ^ b;
}

static ValueId simpler_mask(Rewriter *rewriter, Operation o, uint64_t mask) {
    const IrFunction *function = rewriter->function;
    uint64_t possible = ~evident_zeros(function, o.a);
    ValueId first = operand_of(function, o.a, 0), second = operand_of(function, o.a, 1);
    if (o.op == IR_AND ? !(possible & ~mask) : !mask)
        return o.a;
    if (o.op == IR_AND && !(possible & mask))
        return number(rewriter, o.width, 0);
    if (o.op == IR_OR && !(possible & ~mask))
        return o.b;
    if (is_by_number(function, o.a, o.op))
        return make_by_number(rewriter, o.op, first,
                              combined(o.op, number_of(function, second), mask));
    if (o.op == IR_XOR && mask == 1 && ir_is(ir_value(function, o.a), IR_IS_COMPARISON))
        return make_by_number(rewriter, IR_EQUAL, o.a, 0);
    IrOp inner = op_of(function, o.a);
    if (o.op == IR_AND && (inner == IR_OR || inner == IR_XOR)) {
        if (!(~evident_zeros(function, second) & mask))
            return make(rewriter, IR_AND, o.width, first, o.b);
        if (!(~evident_zeros(function, first) & mask))
            return make(rewriter, IR_AND, o.width, second, o.b);
    }
    // To pick a bit by a variable, move the mask: that can come from a table.
    if (o.op == IR_AND && mask == 1 && inner == IR_SHIFT_RIGHT && !is_number(function, second) &&
        !is_number(function, first) && function->level == LEVEL_SPEED &&
        is_used_once(rewriter, o.a)) {
        ValueId bit = make(rewriter, IR_AND, o.width, first,
                           make(rewriter, IR_SHIFT_LEFT, o.width, o.b, second));
        return make_resized(rewriter, make_by_number(rewriter, IR_NOT_EQUAL, bit, 0), o.width);
    }
    if (inner == IR_EXTEND && (o.op == IR_AND || mask <= width_mask(width_of(function, first))))
        return make_resized(rewriter, make_by_number(rewriter, o.op, first, mask), o.width);
    return NO_VALUE;
}

static ValueId simpler_logic(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    if (is_number(function, o.b))
        return simpler_mask(rewriter, o, number_of(function, o.b));
    if (o.a == o.b)
        return o.op == IR_XOR ? number(rewriter, o.width, 0) : o.a;
    for (unsigned side = 0; side < 2; side++) {
        ValueId one = side ? o.a : o.b, other = side ? o.b : o.a;
        ValueId first = operand_of(function, one, 0), second = operand_of(function, one, 1);
        IrOp inner = op_of(function, one);
        if ((first != other && second != other) || inner < IR_AND || inner > IR_XOR)
            continue;
        if (inner == o.op)
            return o.op != IR_XOR ? one : first == other ? second : first;
        if (inner != IR_XOR && o.op != IR_XOR)
            return other;
    }
    IrOp extension = op_of(function, o.a);
    ValueId a = operand_of(function, o.a, 0), b = operand_of(function, o.b, 0);
    if (!is_extension(extension) || op_of(function, o.b) != extension ||
        width_of(function, a) != width_of(function, b))
        return NO_VALUE;
    return make(rewriter, extension, o.width, make(rewriter, o.op, width_of(function, a), a, b),
                NO_VALUE);
}

// A shift one way and then the other is the shorter shift and a mask.
static ValueId simpler_shift_back(Rewriter *rewriter, Operation o, uint64_t count) {
    const IrFunction *function = rewriter->function;
    uint64_t before = second_number(function, o.a), all = width_mask(o.width);
    if (before >= (uint64_t)o.width * 8 || (before != count && !is_used_once(rewriter, o.a)) ||
        (before % 8 == 0 && before != count))
        return NO_VALUE;
    uint64_t mask = o.op == IR_SHIFT_LEFT ? all >> before << count : (all << before & all) >> count;
    ValueId shifted = make_by_number(rewriter, count > before ? o.op : op_of(function, o.a),
                                     operand_of(function, o.a, 0),
                                     count > before ? count - before : before - count);
    return make_by_number(rewriter, IR_AND, shifted, mask);
}

static ValueId simpler_shift_of_extension(Rewriter *rewriter, Operation o, uint64_t count) {
    const IrFunction *function = rewriter->function;
    ValueId narrow = operand_of(function, o.a, 0);
    if (o.op == IR_SHIFT_RIGHT)
        return make_resized(rewriter, make_by_number(rewriter, o.op, narrow, count), o.width);
    if (!is_by_number(function, narrow, IR_SHIFT_RIGHT) || !is_used_once(rewriter, o.a) ||
        !is_used_once(rewriter, narrow) || count >= 8 || second_number(function, narrow) > count ||
        count - second_number(function, narrow) > LONGEST_SHIFT_ON)
        return NO_VALUE;
    uint64_t before = second_number(function, narrow);
    ValueId kept =
        make_by_number(rewriter, IR_AND, operand_of(function, narrow, 0), UINT64_MAX << before);
    return make_by_number(rewriter, o.op, make_resized(rewriter, kept, o.width), count - before);
}

static ValueId simpler_shift(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    uint64_t possible = ~evident_zeros(function, o.a), bits = (uint64_t)o.width * 8;
    if (!possible)
        return number(rewriter, o.width, 0);
    if (o.op == IR_SHIFT_RIGHT_SIGNED && !(possible & sign_bit(o.width)))
        return make(rewriter, IR_SHIFT_RIGHT, o.width, o.a, o.b);
    if (!is_number(function, o.b))
        return NO_VALUE;
    uint64_t count = number_of(function, o.b);
    if (!count)
        return o.a;
    if (count >= bits)
        return o.op == IR_SHIFT_RIGHT_SIGNED ? make_by_number(rewriter, o.op, o.a, bits - 1)
                                             : number(rewriter, o.width, 0);
    ValueId first = operand_of(function, o.a, 0), second = operand_of(function, o.a, 1);
    if (is_by_number(function, o.a, o.op) && number_of(function, second) < bits &&
        is_used_once(rewriter, o.a))
        return make_by_number(rewriter, o.op, first, number_of(function, second) + count);
    if (o.op == IR_SHIFT_RIGHT_SIGNED)
        return NO_VALUE;
    bool is_left = o.op == IR_SHIFT_LEFT;
    uint64_t staying = is_left ? width_mask(o.width) >> count : UINT64_MAX << count;
    if (!(possible & staying))
        return number(rewriter, o.width, 0);
    if (is_by_number(function, o.a, is_left ? IR_SHIFT_RIGHT : IR_SHIFT_LEFT))
        return simpler_shift_back(rewriter, o, count);
    if (op_of(function, o.a) == IR_OR && !(~evident_zeros(function, first) & staying))
        return make(rewriter, o.op, o.width, second, o.b);
    if (op_of(function, o.a) == IR_OR && !(~evident_zeros(function, second) & staying))
        return make(rewriter, o.op, o.width, first, o.b);
    return op_of(function, o.a) == IR_EXTEND ? simpler_shift_of_extension(rewriter, o, count)
                                             : NO_VALUE;
}

static ValueId part_of_address(Rewriter *rewriter, ValueId id, Part part) {
    IrValue address = *ir_value(rewriter->function, id);
    address.width = 1;
    address.address.part = (uint8_t)part;
    return ir_intern(rewriter->function, address);
}

static ValueId simpler_truncation(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    IrOp inner = op_of(function, o.a);
    ValueId first = operand_of(function, o.a, 0), second = operand_of(function, o.a, 1);
    uint64_t mask = width_mask(o.width);
    if (inner == IR_TRUNCATE || is_extension(inner))
        return make(rewriter, width_of(function, first) > o.width ? IR_TRUNCATE : inner, o.width,
                    first, NO_VALUE);
    if (o.width == 1 && is_named_address(function, o.a))
        return part_of_address(rewriter, o.a, PART_LOW);
    if (o.width == 1 && inner == IR_SHIFT_RIGHT && is_named_address(function, first) &&
        is_the_number(function, second, 8))
        return part_of_address(rewriter, first, PART_HIGH);
    if (!(~evident_zeros(function, o.a) & mask))
        return number(rewriter, o.width, 0);
    if (inner == IR_AND && is_number(function, second) && !(~number_of(function, second) & mask))
        return make_resized(rewriter, first, o.width);
    if (inner != IR_OR && inner != IR_XOR && inner != IR_ADD)
        return NO_VALUE;
    if (!(~evident_zeros(function, second) & mask))
        return make_resized(rewriter, first, o.width);
    if (!(~evident_zeros(function, first) & mask))
        return make_resized(rewriter, second, o.width);
    return NO_VALUE;
}

static ValueId simpler_extension(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    IrOp inner = op_of(function, o.a);
    if (inner == IR_EXTEND || inner == o.op)
        return make(rewriter, inner, o.width, operand_of(function, o.a, 0), NO_VALUE);
    if (o.op == IR_EXTEND_SIGNED &&
        evident_zeros(function, o.a) & sign_bit(width_of(function, o.a)))
        return make_resized(rewriter, o.a, o.width);
    return NO_VALUE;
}

// Dividing by a power of two gives just what multiplying by its reciprocal does.
static ValueId simpler_float_division(Rewriter *rewriter, Operation o) {
    if (!is_number(rewriter->function, o.b))
        return NO_VALUE;
    uint64_t bits = number_of(rewriter->function, o.b), sign = bits & sign_bit(o.width);
    uint64_t exponent = (bits ^ sign) >> FLOAT_EXPONENT_SHIFT,
             twice_bias = (uint64_t)2 * FLOAT_BIAS;
    if ((bits ^ sign) != exponent << FLOAT_EXPONENT_SHIFT || !exponent || exponent >= twice_bias)
        return NO_VALUE;
    return make_by_number(rewriter, IR_FLOAT_MULTIPLY, o.a,
                          sign | (twice_bias - exponent) << FLOAT_EXPONENT_SHIFT);
}

static int rank_of(const IrFunction *function, ValueId id, IrOp op) {
    return is_number(function, id)          ? 2
           : is_named_address(function, id) ? (op == IR_ADD ? -1 : 1)
                                            : 0;
}

ValueId simpler_operation(Rewriter *rewriter, Operation o) {
    IrFunction *function = rewriter->function;
    if (o.op == IR_TRUNCATE && op_of(function, o.a) == IR_UNDEFINED)
        return ir_undefined(function, o.width);
    // The bits of what was never set may as well be zeros.
    if (op_of(function, o.a) == IR_UNDEFINED)
        return make(rewriter, o.op, o.width, number(rewriter, width_of(function, o.a), 0), o.b);
    if (op_of(function, o.b) == IR_UNDEFINED)
        return make(rewriter, o.op, o.width, o.a, number(rewriter, width_of(function, o.b), 0));
    if (is_number(function, o.a) && (!o.b || is_number(function, o.b))) {
        uint64_t operands[] = {number_of(function, o.a), number_of(function, o.b)}, result;
        bool is_known = ir_fold(o.op, o.width, width_of(function, o.a), operands, &result);
        return is_known ? number(rewriter, o.width, result) : NO_VALUE;
    }
    if (IR_OPS[o.op].classes & IR_IS_COMMUTATIVE &&
        rank_of(function, o.a, o.op) > rank_of(function, o.b, o.op))
        return make(rewriter, o.op, o.width, o.b, o.a);
    if (IR_OPS[o.op].classes & IR_IS_COMPARISON)
        return simpler_comparison(rewriter, o);
    if (is_shift(o.op))
        return simpler_shift(rewriter, o);
    if (o.op >= IR_DIVIDE && o.op <= IR_REMAINDER_SIGNED)
        return simpler_division(rewriter, o);
    switch (o.op) {
    case IR_ADD: return simpler_sum(rewriter, o);
    case IR_SUBTRACT: return simpler_difference(rewriter, o);
    case IR_MULTIPLY: return simpler_product(rewriter, o);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return simpler_logic(rewriter, o);
    case IR_TRUNCATE: return simpler_truncation(rewriter, o);
    case IR_EXTEND:
    case IR_EXTEND_SIGNED: return simpler_extension(rewriter, o);
    case IR_FLOAT_DIVIDE: return simpler_float_division(rewriter, o);
    default: return NO_VALUE;
    }
}
