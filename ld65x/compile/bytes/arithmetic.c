#include "ld65x/compile/bytes/arithmetic.h"

enum {
    SIGN_BIT = 0x80
};

static int number_at(const ByteBuilder *builder, const Multibyte *wide, unsigned i) {
    return byte_number(builder->ir.function, wide->at[i]);
}

// Adding 1 or -1 to a word seldom changes its high byte, so `inc` and a branch beat a chain of
// carries. But there is no `inc` through a pointer.
static bool step_word(ByteBuilder *builder, Multibyte *a, int low, int high) {
    bool is_up = low == 1 && high == 0, is_down = low == UINT8_MAX && high == UINT8_MAX;
    if (a->count != 2 || !(is_up || is_down) ||
        (is_up && byte_bounds(builder, a->at[0]).most < UINT8_MAX))
        return false;
    for (unsigned i = 0; i < 2; i++) {
        const IrValue *value = ir_value(builder->ir.function, a->at[i]);
        if (ir_is(value, IR_IS_FLOATING) ? value->op != IR_PARAMETER
                                         : value->op == IR_LOAD_INDIRECT)
            return false;
    }
    if (is_down)
        a->at[1] = IR_BUILD(&builder->ir, IR_DECREMENT_IF_ZERO, 1, a->at[1], a->at[0]);
    a->at[0] = byte_step(builder, a->at[0], is_up ? 1 : -1);
    if (is_up)
        a->at[1] = IR_BUILD(&builder->ir, IR_INCREMENT_IF_ZERO, 1, a->at[1], a->at[0]);
    return true;
}

bool is_fresh_carry(const ByteBuilder *builder, const Multibyte *a) {
    for (unsigned i = 1; i < a->count; i++)
        if (number_at(builder, a, i) != 0)
            return false;
    return is_carry_here(builder, a->at[0]);
}

// How many bytes are left without those at the top that only repeat the sign.
static unsigned signed_length(const ByteBuilder *builder, const Multibyte *a) {
    unsigned length = a->count;
    while (length > 1 && a->at[length - 2] == a->at[a->count - 1])
        length--;
    const IrValue *top = ir_value(builder->ir.function, a->at[a->count - 1]);
    return length > 1 && top->op == IR_SHIFT_RIGHT_SIGNED && top->operands[0] == a->at[length - 2]
               ? length - 1
               : a->count;
}

// Read without its sign, a negative number is too large by 1 in the byte above it. If that is the
// last, a `dec` and an `inc` that are mostly skipped beat working out the sign and adding it.
static bool add_signed(ByteBuilder *builder, Multibyte *a, Multibyte b) {
    unsigned top = a->count - 1;
    IrOp origin = ir_value(builder->ir.function, a->at[top])->op;
    if (signed_length(builder, &b) != top || (origin != IR_LOAD && origin != IR_PHI))
        return false;
    ValueId zero = byte_constant(builder, 0);
    Carried sum = {.carry = zero};
    b.at[top] = zero;
    for (unsigned i = 0; i <= top; i++) {
        if (i + 1 == top)
            a->at[top] = IR_BUILD(&builder->ir, IR_DECREMENT_IF_NEGATIVE, 1, a->at[top], b.at[i]);
        sum = byte_add(builder, a->at[i], b.at[i], sum.carry);
        a->at[i] = sum.byte;
    }
    return true;
}

Multibyte wide_add(ByteBuilder *builder, Multibyte a, Multibyte b) {
    if (add_signed(builder, &a, b))
        return a;
    if (add_signed(builder, &b, a))
        return b;

    if (a.count == 2 &&
        step_word(builder, &a, number_at(builder, &b, 0), number_at(builder, &b, 1)))
        return a;
    return wide_add_in_chain(builder, a, b, byte_constant(builder, 0));
}

Multibyte wide_add_in_chain(ByteBuilder *builder, Multibyte a, Multibyte b, ValueId carry) {
    Carried sum = {.carry = carry};

    for (unsigned i = 0; i < a.count; i++) {
        sum = byte_add(builder, a.at[i], b.at[i], sum.carry);
        a.at[i] = sum.byte;
    }
    return a;
}

Multibyte wide_subtract(ByteBuilder *builder, Multibyte a, Multibyte b) {
    if (a.count == 2 && number_at(builder, &b, 0) == 1 && number_at(builder, &b, 1) == 0 &&
        step_word(builder, &a, UINT8_MAX, UINT8_MAX))
        return a;
    return wide_subtract_in_chain(builder, a, b);
}

ValueId subtract_all(ByteBuilder *builder, Multibyte *a, Multibyte b) {
    Carried difference = {.carry = byte_constant(builder, 1)};
    for (unsigned i = 0; i < a->count; i++) {
        difference = byte_subtract(builder, a->at[i], b.at[i], difference.carry);
        a->at[i] = difference.byte;
    }
    return difference.carry;
}

Multibyte wide_subtract_in_chain(ByteBuilder *builder, Multibyte a, Multibyte b) {
    subtract_all(builder, &a, b);
    return a;
}

ValueId rotate_all(ByteBuilder *builder, IrOp op, Multibyte *a, ValueId carry) {
    for (unsigned i = 0; i < a->count; i++) {
        ValueId *byte = &a->at[op == IR_ROTATE_LEFT ? i : a->count - 1 - i];
        Carried rotated = byte_rotate(builder, op, *byte, carry);
        *byte = rotated.byte;
        carry = rotated.carry;
    }
    return carry;
}

static IrOp opposite_rotation(IrOp op) {
    return op == IR_ROTATE_LEFT ? IR_ROTATE_RIGHT : IR_ROTATE_LEFT;
}

// A byte and the carry form a ring of nine bits, so a long shift is a short rotation the other way.
static ValueId shift_round(ByteBuilder *builder, IrOp op, ValueId byte, unsigned distance) {
    Carried ring = {byte, byte_constant(builder, 0)};
    for (unsigned i = distance; i < 9; i++)
        ring = byte_rotate(builder, opposite_rotation(op), ring.byte, ring.carry);
    unsigned kept = op == IR_ROTATE_LEFT ? 0xffU << distance : 0xffU >> distance;
    return byte_logic(builder, IR_AND, ring.byte, byte_constant(builder, kept));
}

// Shifts zeros in, by less than a byte. A long way is a whole byte, and a few bits back.
static Multibyte shift_bits(ByteBuilder *builder, IrOp op, Multibyte a, unsigned distance) {
    ValueId zero = byte_constant(builder, 0);
    if (a.count == 1 && distance == 7 && op == IR_ROTATE_RIGHT) {
        a.at[0] = byte_top_bit(builder, a.at[0]);
        return a;
    }
    if (a.count == 1 && distance == 6) {
        a.at[0] = shift_round(builder, op, a.at[0], distance);
        return a;
    }
    bool is_widened = a.count == 2 && number_at(builder, &a, op == IR_ROTATE_LEFT) == 0;
    if (distance < (is_widened ? 5 : 6)) {
        while (distance--)
            rotate_all(builder, op, &a, zero);
        return a;
    }
    bool is_left = op == IR_ROTATE_LEFT;
    Multibyte longer = {.count = a.count + 1};
    longer.at[is_left ? 0 : a.count] = zero;
    for (unsigned i = 0; i < a.count; i++)
        longer.at[i + is_left] = a.at[i];
    for (; distance < 8; distance++)
        rotate_all(builder, opposite_rotation(op), &longer, zero);
    for (unsigned i = 0; i < a.count; i++)
        a.at[i] = longer.at[i + !is_left];
    return a;
}

static Multibyte shift_bits_signed(ByteBuilder *builder, Multibyte a, unsigned distance) {
    ValueId *top = &a.at[a.count - 1];
    if (byte_bounds(builder, *top).most < SIGN_BIT)
        return shift_bits(builder, IR_ROTATE_RIGHT, a, distance);
    if (distance == 7) {
        ValueId sign = byte_sign(builder, *top);
        a = shift_bits(builder, IR_ROTATE_RIGHT, a, distance);
        *top = sign;
    } else if (distance < 3) {
        while (distance--)
            rotate_all(builder, IR_ROTATE_RIGHT, &a, byte_top_bit(builder, *top));
    } else {
        // Flipping the sign bit where it has landed, and subtracting it, spreads it upwards.
        ValueId sign = byte_constant(builder, SIGN_BIT >> distance);
        a = shift_bits(builder, IR_ROTATE_RIGHT, a, distance);
        *top = byte_subtract(builder, byte_logic(builder, IR_XOR, *top, sign), sign,
                             byte_constant(builder, 1))
                   .byte;
    }
    return a;
}

// A signed number that goes far to the left is moved by a byte, and shifted back with its sign.
static Multibyte shift_bits_left(ByteBuilder *builder, Multibyte a, unsigned distance) {
    unsigned length = signed_length(builder, &a);
    if (distance < 5 || length == a.count)
        return shift_bits(builder, IR_ROTATE_LEFT, a, distance);
    Multibyte moved = {{byte_constant(builder, 0)}, length + 1};
    for (unsigned i = 0; i < length; i++)
        moved.at[i + 1] = a.at[i];
    moved = shift_bits_signed(builder, moved, 8 - distance);
    for (unsigned i = 0; i < moved.count; i++)
        a.at[i] = moved.at[i];
    return a;
}

Multibyte wide_shift(ByteBuilder *builder, IrOp op, Multibyte a, unsigned distance) {
    bool is_left = op == IR_SHIFT_LEFT, is_signed = op == IR_SHIFT_RIGHT_SIGNED;
    unsigned whole = distance / 8 < a.count ? distance / 8 : a.count;
    ValueId fill = is_signed ? byte_sign(builder, a.at[a.count - 1]) : byte_constant(builder, 0);
    Multibyte kept = {.count = a.count - whole};
    for (unsigned i = 0; i < kept.count; i++)
        kept.at[i] = a.at[is_left ? i : i + whole];
    if (kept.count && is_signed)
        kept = shift_bits_signed(builder, kept, distance % 8);
    else if (kept.count)
        kept = is_left ? shift_bits_left(builder, kept, distance % 8)
                       : shift_bits(builder, IR_ROTATE_RIGHT, kept, distance % 8);
    for (unsigned i = 0; i < a.count; i++)
        a.at[i] = fill;
    for (unsigned i = 0; i < kept.count; i++)
        a.at[is_left ? i + whole : i] = kept.at[i];
    return a;
}

// The bits of the upper byte take the places of those that the lower loses, and come round through
// the carry. So all the work is done in A.
ValueId low_byte_of_shift(ByteBuilder *builder, Multibyte a, unsigned distance) {
    unsigned whole = distance / 8, bits = distance % 8;
    if (whole + 1 >= a.count || bits < 3 || bits > 5 || number_at(builder, &a, whole) >= 0 ||
        number_at(builder, &a, whole + 1) >= 0 || byte_bounds(builder, a.at[whole + 1]).most < 4)
        return NO_VALUE;
    ValueId low = a.at[whole];
    Carried ring =
        byte_rotate(builder, IR_ROTATE_RIGHT, a.at[whole + 1], byte_constant(builder, 0));
    ValueId changes = byte_logic(builder, IR_AND, byte_logic(builder, IR_XOR, ring.byte, low),
                                 byte_constant(builder, (1U << (bits - 1)) - 1));
    ring.byte = byte_logic(builder, IR_XOR, changes, low);
    while (bits--)
        ring = byte_rotate(builder, IR_ROTATE_RIGHT, ring.byte, ring.carry);
    return ring.byte;
}

static bool is_number(const ByteBuilder *builder, const Multibyte *wide) {
    for (unsigned i = 0; i < wide->count; i++)
        if (number_at(builder, wide, i) < 0)
            return false;
    return true;
}

int lone_top_byte(const ByteBuilder *builder, const Multibyte *wide) {
    for (unsigned i = 0; i + 1 < wide->count; i++)
        if (number_at(builder, wide, i) != 0)
            return -1;
    return number_at(builder, wide, wide->count - 1);
}

static Truth order_of_chain(ByteBuilder *builder, Multibyte a, Multibyte b, bool is_signed,
                            bool asks_less) {
    unsigned top = a.count - 1;
    ValueId sign = byte_constant(builder, SIGN_BIT);
    if (lone_top_byte(builder, &b) == (is_signed ? 0 : SIGN_BIT))
        return (Truth){a.at[top], .is_sign = true, .is_inverted = asks_less != is_signed};

    // Flipping both sign bits gives the unsigned order, and costs nothing on a constant.
    if (is_signed && byte_bounds(builder, a.at[top]).most < SIGN_BIT &&
        byte_bounds(builder, b.at[top]).most < SIGN_BIT)
        is_signed = false;
    if (is_signed && (number_at(builder, &a, top) >= 0 || number_at(builder, &b, top) >= 0)) {
        a.at[top] = byte_logic(builder, IR_XOR, a.at[top], sign);
        b.at[top] = byte_logic(builder, IR_XOR, b.at[top], sign);
        is_signed = false;
    }
    ValueId carry = byte_constant(builder, 1);
    for (unsigned i = 0; i < a.count - is_signed; i++)
        carry = byte_subtract(builder, a.at[i], b.at[i], carry).carry;
    if (!is_signed)
        return (Truth){carry, .is_inverted = asks_less};
    return (Truth){IR_BUILD(&builder->ir, IR_SIGNED_DIFFERENCE, 1, a.at[top], b.at[top], carry),
                   .is_sign = true, .is_inverted = !asks_less};
}

// k < x says that x is not less than k + 1.
IrOp put_number_right(ByteBuilder *builder, IrOp op, Multibyte *a, Multibyte *b) {
    bool is_signed = op == IR_LESS_SIGNED || op == IR_NOT_LESS_SIGNED;
    int largest_top = is_signed ? INT8_MAX : UINT8_MAX;
    if (!is_number(builder, a) || (number_at(builder, a, a->count - 1) == largest_top &&
                                   (a->count == 1 || number_at(builder, a, 0) == UINT8_MAX)))
        return op;
    Multibyte number = *a;
    *a = *b;
    Carried next = {.carry = byte_constant(builder, 1)};
    for (unsigned i = 0; i < number.count; i++) {
        next = byte_add(builder, number.at[i], byte_constant(builder, 0), next.carry);
        b->at[i] = next.byte;
    }
    if (is_signed)
        return op == IR_LESS_SIGNED ? IR_NOT_LESS_SIGNED : IR_LESS_SIGNED;
    return op == IR_LESS ? IR_NOT_LESS : IR_LESS;
}

Truth wide_order(ByteBuilder *builder, IrOp op, Multibyte a, Multibyte b) {
    op = put_number_right(builder, op, &a, &b);
    return order_of_chain(builder, a, b, op == IR_LESS_SIGNED || op == IR_NOT_LESS_SIGNED,
                          op == IR_LESS || op == IR_LESS_SIGNED);
}

void reduce_differences(ByteBuilder *builder, Multibyte *a, Multibyte *b) {
    const IrFunction *function = builder->ir.function;
    ValueId zero = byte_constant(builder, 0), any = zero;
    unsigned count = 0;
    for (unsigned i = 0; i < a->count; i++) {
        bool is_swapped = byte_number(function, a->at[i]) >= 0;
        ValueId one = (is_swapped ? b : a)->at[i], other = (is_swapped ? a : b)->at[i];
        if (one == other)
            continue;
        if (byte_number(function, other) > byte_bounds(builder, one).most ||
            byte_number(function, one) >= 0) {
            any = byte_constant(builder, 1);
            count = 0;
            break;
        }
        if (other == zero) {
            any = byte_logic(builder, IR_OR, any, one);
        } else {
            a->at[count] = one;
            b->at[count++] = other;
        }
    }
    if (any != zero) {
        a->at[count] = any;
        b->at[count++] = zero;
    }
    a->count = b->count = count;
}

ValueId wide_compare(ByteBuilder *builder, IrOp op, Multibyte a, Multibyte b) {
    ValueId one = byte_constant(builder, 1);
    Truth truth = {byte_constant(builder, 0), .is_inverted = op == IR_EQUAL};
    if (op == IR_EQUAL || op == IR_NOT_EQUAL) {
        reduce_differences(builder, &a, &b);
        for (unsigned i = 0; i < a.count; i++)
            truth.byte = byte_logic(builder, IR_OR, truth.byte,
                                    byte_logic(builder, IR_XOR, a.at[i], b.at[i]));
        if (byte_bounds(builder, truth.byte).most > 1)
            truth.byte = byte_subtract(builder, truth.byte, one, one).carry;
    } else {
        truth = wide_order(builder, op, a, b);
    }
    ValueId bit = truth.is_sign ? byte_top_bit(builder, truth.byte) : truth.byte;
    return truth.is_inverted ? byte_logic(builder, IR_XOR, bit, one) : bit;
}
