#include "ld65x/compile/bytes/fold.h"

static unsigned smaller(unsigned a, unsigned b) {
    return a < b ? a : b;
}

static ByteBounds bounds_of(unsigned may_be_set, unsigned most) {
    may_be_set &= UINT8_MAX;
    most = smaller(most, may_be_set);
    unsigned below_most = most ? UINT32_MAX >> __builtin_clz(most) : 0;
    return (ByteBounds){(uint8_t)(may_be_set & below_most), (uint8_t)most};
}

ByteBounds byte_bounds(const ByteBuilder *builder, ValueId id) {
    int number = byte_number(builder->ir.function, id);
    if (number >= 0)
        return (ByteBounds){(uint8_t)number, (uint8_t)number};
    return id < builder->bounds.count ? builder->bounds.at[id] : (ByteBounds){UINT8_MAX, UINT8_MAX};
}

void bound_byte(ByteBuilder *builder, ValueId id, ByteBounds bounds) {
    while (builder->bounds.count <= id)
        VECTOR_PUSH(builder->arena, &builder->bounds, (ByteBounds){UINT8_MAX, UINT8_MAX});
    ByteBounds *known = &builder->bounds.at[id];
    *known = bounds_of(known->may_be_set & bounds.may_be_set, smaller(known->most, bounds.most));
}

static ValueId bounded(ByteBuilder *builder, ValueId id, unsigned may_be_set, unsigned most) {
    ByteBounds bounds = bounds_of(may_be_set, most);
    if (!bounds.most)
        return byte_constant(builder, 0);
    bound_byte(builder, id, bounds);
    return id;
}

static bool is_floating(const ByteBuilder *builder, ValueId id) {
    return ir_is(ir_value(builder->ir.function, id), IR_IS_FLOATING);
}

static ValueId build_once(ByteBuilder *builder, IrOp op, ValueId a, ValueId b) {
    ValueId *recent = &builder->recent[(op + a * 5 + b * 23) % RECENT_VALUES];
    const IrValue *old = ir_value(builder->ir.function, *recent);
    if (old->op != op || old->block != builder->ir.block || old->operands[0] != a ||
        old->operands[1] != b)
        *recent = IR_BUILD(&builder->ir, op, 1, a, b);
    return *recent;
}

static unsigned apply_logic(IrOp op, unsigned a, unsigned b) {
    return op == IR_AND ? a & b : op == IR_OR ? a | b : a ^ b;
}

// The constant that this value applies to its first operand by `op`, or -1.
static int applied_number(const IrFunction *function, ValueId id, IrOp op) {
    const IrValue *value = ir_value(function, id);
    return value->op == op ? byte_number(function, value->operands[1]) : -1;
}

// `(v & mask) | rest`, where `rest` is in A and has no bit of the mask, can read v twice and store
// nothing. NO_VALUE if it is not such a join.
static ValueId join_fields(ByteBuilder *builder, ValueId masked, ValueId rest) {
    const IrFunction *function = builder->ir.function;
    int mask = applied_number(function, masked, IR_AND);
    IrOp origin = ir_value(function, rest)->op;
    if (mask < 0 || byte_bounds(builder, rest).may_be_set & mask ||
        (origin != IR_ROTATE_LEFT && origin != IR_ROTATE_RIGHT))
        return NO_VALUE;
    ValueId variable = ir_value(function, masked)->operands[0];
    if (ir_value(function, variable)->op != IR_LOAD ||
        ir_value(function, variable)->flags & IR_VOLATILE)
        return NO_VALUE;
    ValueId changes = byte_logic(builder, IR_AND, byte_logic(builder, IR_XOR, rest, variable),
                                 byte_constant(builder, ~(unsigned)mask));
    return byte_logic(builder, IR_XOR, changes, variable);
}

ValueId byte_logic(ByteBuilder *builder, IrOp op, ValueId a, ValueId b) {
    const IrFunction *function = builder->ir.function;
    int left = byte_number(function, a), right = byte_number(function, b);
    if (left >= 0 && right >= 0)
        return byte_constant(builder, apply_logic(op, (unsigned)left, (unsigned)right));
    if (left >= 0)
        return byte_logic(builder, op, b, a);
    if (a == b)
        return op == IR_XOR ? byte_constant(builder, 0) : a;
    ByteBounds one = byte_bounds(builder, a), other = byte_bounds(builder, b);
    if (right >= 0) {
        bool is_covered = !(one.may_be_set & ~right);
        if (op == IR_AND ? is_covered : right == 0)
            return a;
        if (op == IR_OR && is_covered)
            return b;
        int inner = applied_number(function, a, op);
        if (inner >= 0)
            return byte_logic(
                builder, op, ir_value(function, a)->operands[0],
                byte_constant(builder, apply_logic(op, (unsigned)inner, (unsigned)right)));
    }
    ValueId result = op == IR_OR && right < 0 ? join_fields(builder, a, b) : NO_VALUE;
    if (!result && op == IR_OR && right < 0)
        result = join_fields(builder, b, a);
    if (!result)
        result = build_once(builder, op, a, b);
    if (op == IR_AND)
        return bounded(builder, result, one.may_be_set & other.may_be_set,
                       smaller(one.most, other.most));
    return bounded(builder, result, one.may_be_set | other.may_be_set, one.most + other.most);
}

ValueId byte_step(ByteBuilder *builder, ValueId a, int distance) {
    int number = byte_number(builder->ir.function, a);
    if (number >= 0)
        return byte_constant(builder, (unsigned)(number + distance));
    if (!distance)
        return a;
    return build_once(builder, IR_ADD, a, byte_constant(builder, (unsigned)distance));
}

ValueId byte_sign(ByteBuilder *builder, ValueId a) {
    const IrFunction *function = builder->ir.function;
    if (byte_bounds(builder, a).most <= INT8_MAX)
        return byte_constant(builder, 0);
    if (byte_number(function, a) >= 0)
        return byte_constant(builder, UINT8_MAX);
    if (ir_value(function, a)->op == IR_SHIFT_RIGHT_SIGNED)
        return a;
    return build_once(builder, IR_SHIFT_RIGHT_SIGNED, a, byte_constant(builder, 7));
}

ValueId byte_top_bit(ByteBuilder *builder, ValueId a) {
    return byte_subtract(builder, a, byte_constant(builder, 0x80), byte_constant(builder, 1)).carry;
}

static ValueId carry_of(ByteBuilder *builder, ValueId id) {
    return bounded(builder, IR_BUILD(&builder->ir, IR_CARRY, 1, id), 1, 1);
}

bool is_carry_here(const ByteBuilder *builder, ValueId id) {
    const IrValue *value = ir_value(builder->ir.function, id);
    return value->op == IR_CARRY && value->block == builder->ir.block;
}

Carried byte_add(ByteBuilder *builder, ValueId a, ValueId b, ValueId carry) {
    const IrFunction *function = builder->ir.function;
    int left = byte_number(function, a), right = byte_number(function, b);
    int bit = byte_number(function, carry);
    if ((left >= 0 && right < 0) || (is_floating(builder, a) && !is_floating(builder, b)))
        return byte_add(builder, b, a, carry);
    if (right >= 0 && bit >= 0) {
        unsigned total = (unsigned)(right + bit);
        if (left >= 0)
            return (Carried){byte_constant(builder, (unsigned)left + total),
                             byte_constant(builder, ((unsigned)left + total) >> 8)};
        if (!(total & UINT8_MAX))
            return (Carried){a, byte_constant(builder, total >> 8)};
    }
    ValueId zero = byte_constant(builder, 0);
    if (left >= 0 && right >= 0 && !((left + right) & UINT8_MAX))
        return (Carried){carry, byte_constant(builder, left != 0)};
    if (a == b)
        return byte_rotate(builder, IR_ROTATE_LEFT, a, carry);
    if (bit == 0 && (is_carry_here(builder, a) || is_carry_here(builder, b)))
        return is_carry_here(builder, b) ? byte_add(builder, a, zero, b)
                                         : byte_add(builder, b, zero, a);
    ByteBounds one = byte_bounds(builder, a), other = byte_bounds(builder, b);
    if (bit == 0 && !(one.may_be_set & other.may_be_set) && right != 1)
        return (Carried){byte_logic(builder, IR_OR, a, b), zero};

    ValueId sum = IR_BUILD(&builder->ir, IR_ADD_CARRY, 1, a, b, carry);
    unsigned most = (unsigned)(one.most + other.most + (bit != 0));
    if (most > UINT8_MAX)
        return (Carried){sum, carry_of(builder, sum)};
    ir_value(function, sum)->flags |= IR_CARRIES_NONE;
    return (Carried){bounded(builder, sum, UINT8_MAX, most), zero};
}

Carried byte_subtract(ByteBuilder *builder, ValueId a, ValueId b, ValueId carry) {
    const IrFunction *function = builder->ir.function;
    int right = byte_number(function, b);
    if (right >= 0)
        return byte_add(builder, a, byte_constant(builder, ~(unsigned)right), carry);
    if (a == b)
        return byte_subtract(builder, byte_constant(builder, 0), byte_constant(builder, 0), carry);
    ValueId difference = IR_BUILD(&builder->ir, IR_SUBTRACT_CARRY, 1, a, b, carry);
    int left = byte_number(function, a);
    if (left < byte_bounds(builder, b).most + (byte_number(function, carry) != 1))
        return (Carried){difference, carry_of(builder, difference)};
    ir_value(function, difference)->flags |= IR_CARRIES_NONE;
    return (Carried){bounded(builder, difference, UINT8_MAX, (unsigned)left),
                     byte_constant(builder, 1)};
}

Carried byte_rotate(ByteBuilder *builder, IrOp op, ValueId a, ValueId carry) {
    const IrFunction *function = builder->ir.function;
    int number = byte_number(function, a), bit = byte_number(function, carry);
    bool is_left = op == IR_ROTATE_LEFT;
    ByteBounds bounds = byte_bounds(builder, a);
    unsigned in = bit == 0 ? 0 : is_left ? 1 : 0x80, out = is_left ? 0x80 : 1;
    unsigned may_be_set = (is_left ? bounds.may_be_set * 2U : bounds.may_be_set / 2U) | in;
    ValueId known_carry = byte_constant(builder, (bounds.may_be_set & out) != 0);
    if (number >= 0 && bit >= 0)
        return (Carried){byte_constant(builder, may_be_set), known_carry};
    if (number == 0 && is_left)
        return (Carried){carry, known_carry};
    if (!is_left && bounds.most == 1 && bit == 0)
        return (Carried){carry, a};

    ValueId rotated = IR_BUILD(&builder->ir, op, 1, a, carry);
    bool carries_none = !(bounds.may_be_set & out);
    if (carries_none)
        ir_value(function, rotated)->flags |= IR_CARRIES_NONE;
    ValueId carry_out = carries_none || number >= 0 ? known_carry : carry_of(builder, rotated);
    unsigned most = (is_left ? bounds.most * 2U : bounds.most / 2U) | in;
    return (Carried){bounded(builder, rotated, may_be_set, most), carry_out};
}

ValueId byte_scaled(ByteBuilder *builder, ValueId a, uint64_t steps) {
    ValueId zero = byte_constant(builder, 0), bias = byte_constant(builder, (uint8_t)steps);
    Carried sum = {a, zero};
    for (steps >>= 8; steps; steps >>= SCALE_STEP_BITS) {
        if (steps & SCALE_ADDS_BIAS)
            sum = byte_add(builder, sum.byte, bias, sum.carry);
        if (steps & SCALE_ADDS_BYTE)
            sum = byte_add(builder, sum.byte, a, sum.carry);
        sum = byte_rotate(builder, IR_ROTATE_RIGHT, sum.byte,
                          steps & (SCALE_ADDS_BIAS | SCALE_ADDS_BYTE) ? sum.carry : zero);
    }
    return sum.byte;
}
