// Algebraic simplification of comparisons. C makes an int of each and then tests that against 0,
// and compares bytes as ints. A number comes last, and a test against 0 is preferred, as the CPU
// makes that one for nothing.
#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/range.h"
#include "ld65x/compile/ssa/rewriter.h"

static ValueId truth(Rewriter *rewriter, bool is_true) {
    return ir_constant(rewriter->function, 1, is_true);
}

static ValueId compared_addresses(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    const IrValue *a = ir_value(function, o.a), *b = ir_value(function, o.b);
    bool are_inside = points_inside(rewriter->compilation, function, o.a) &&
                      points_inside(rewriter->compilation, function, o.b);
    bool is_one_object = a->op == b->op && a->address.symbol == b->address.symbol;
    if (is_equality(o.op) && (is_one_object || are_inside))
        return truth(rewriter, (o.op == IR_EQUAL) ==
                                   (is_one_object && a->address.addend == b->address.addend));
    // A loop's limit is often just past the end.
    bool is_end = points_inside(rewriter->compilation, function, o.a) &&
                  (int64_t)b->address.addend - a->address.addend ==
                      room_after(rewriter->compilation, function, o.a);
    if (is_one_object && (are_inside || is_end) && !is_signed_comparison(o.op))
        return truth(rewriter, (o.op == IR_LESS) == (a->address.addend < b->address.addend));
    return NO_VALUE;
}

static ValueId simpler_test_of_zero(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    IrOp inner = op_of(function, o.a);
    ValueId first = operand_of(function, o.a, 0), second = operand_of(function, o.a, 1);
    bool is_indexed = inner == IR_ADD && op_of(function, second) == IR_EXTEND &&
                      width_of(function, operand_of(function, second, 0)) == 1;
    if (points_inside(rewriter->compilation, function, is_indexed ? first : o.a))
        return truth(rewriter, o.op == IR_NOT_EQUAL);
    if (o.op == IR_NOT_EQUAL && IR_OPS[inner].classes & IR_IS_COMPARISON)
        return o.a;
    if (IR_OPS[inner].classes & IR_IS_COMPARISON)
        return make(rewriter, opposite_comparison(inner), 1, first, second);
    if (!is_used_once(rewriter, o.a))
        return NO_VALUE;
    if (inner == IR_SUBTRACT || inner == IR_XOR)
        return make(rewriter, o.op, 1, first, second);
    if (!second || !is_number(function, second))
        return NO_VALUE;
    unsigned width = width_of(function, o.a);
    uint64_t by = number_of(function, second);
    if (inner == IR_SHIFT_RIGHT && by < (uint64_t)width * 8)
        return make_by_number(rewriter, o.op == IR_EQUAL ? IR_LESS : IR_NOT_LESS, first,
                              (uint64_t)1 << by);
    if (inner == IR_REMAINDER_SIGNED && is_power_of_two(by))
        return make_by_number(rewriter, o.op, make_by_number(rewriter, IR_AND, first, by - 1), 0);
    if (inner == IR_AND && by == sign_bit(width))
        return make_by_number(rewriter, o.op == IR_EQUAL ? IR_NOT_LESS_SIGNED : IR_LESS_SIGNED,
                              first, 0);

    return NO_VALUE;
}

// To compare a field of bits with a number, there is no need to move the field.
static ValueId compared_in_place(Rewriter *rewriter, Operation o, uint64_t number) {
    const IrFunction *function = rewriter->function;
    bool is_masked = is_by_number(function, o.a, IR_AND);
    ValueId shift = is_masked ? operand_of(function, o.a, 0) : o.a;
    if (!is_by_number(function, shift, IR_SHIFT_RIGHT) || !is_used_once(rewriter, o.a) ||
        !is_used_once(rewriter, shift))
        return NO_VALUE;
    uint64_t count = second_number(function, shift), all = width_mask(width_of(function, shift));
    if (count >= 64 || number > all >> count)
        return NO_VALUE;
    ValueId field = operand_of(function, shift, 0);
    if (is_masked || is_equality(o.op))
        field = make_by_number(rewriter, IR_AND, field,
                               (is_masked ? second_number(function, o.a) : all) << count);
    return make_by_number(rewriter, o.op, field, number << count);
}

static ValueId simpler_equality(Rewriter *rewriter, Operation o, uint64_t number) {
    const IrFunction *function = rewriter->function;
    uint64_t possible = ~evident_zeros(function, o.a);
    ValueId first = operand_of(function, o.a, 0);
    if (number & ~possible)
        return truth(rewriter, o.op == IR_NOT_EQUAL);
    if (number == possible && is_power_of_two(number))
        return make_by_number(rewriter, opposite_comparison(o.op), o.a, 0);
    if (is_used_once(rewriter, o.a) && is_by_number(function, o.a, IR_ADD))
        return make_by_number(rewriter, o.op, first, number - second_number(function, o.a));
    if (is_used_once(rewriter, o.a) && is_by_number(function, o.a, IR_XOR))
        return make_by_number(rewriter, o.op, first, number ^ second_number(function, o.a));
    ValueId simpler = number ? NO_VALUE : simpler_test_of_zero(rewriter, o);
    return simpler ? simpler : compared_in_place(rewriter, o, number);
}

static ValueId simpler_order(Rewriter *rewriter, Operation o, uint64_t number) {
    unsigned width = width_of(rewriter->function, o.a);
    bool is_less = o.op == IR_LESS || o.op == IR_LESS_SIGNED;
    uint64_t least = is_signed_comparison(o.op) ? sign_bit(width) : 0;
    if (number == least)
        return truth(rewriter, !is_less);
    if (number == least + 1)
        return make_by_number(rewriter, is_less ? IR_EQUAL : IR_NOT_EQUAL, o.a, least);
    return is_signed_comparison(o.op) ? NO_VALUE : compared_in_place(rewriter, o, number);
}

// The value that `id` is the extension of, in this width; NO_VALUE if there is none.
static ValueId unextended(Rewriter *rewriter, ValueId id, IrOp extension, unsigned width) {
    IrFunction *function = rewriter->function;
    if (op_of(function, id) == extension)
        return width_of(function, operand_of(function, id, 0)) == width
                   ? operand_of(function, id, 0)
                   : NO_VALUE;
    if (!is_number(function, id))
        return NO_VALUE;
    uint64_t number = number_of(function, id);
    bool fits = extension == IR_EXTEND
                    ? number <= width_mask(width)
                    : signed_number(number, width) == signed_number(number, width_of(function, id));
    return fits ? ir_constant(function, width, number) : NO_VALUE;
}

ValueId simpler_comparison(Rewriter *rewriter, Operation o) {
    const IrFunction *function = rewriter->function;
    bool holds_of_equals = o.op == IR_EQUAL || o.op == IR_NOT_LESS || o.op == IR_NOT_LESS_SIGNED;
    if (o.a == o.b)
        return truth(rewriter, holds_of_equals);
    if (is_number(function, o.a)) { // c < x is x >= c + 1
        unsigned width = width_of(function, o.a);
        uint64_t most = width_mask(width) >> is_signed_comparison(o.op);
        uint64_t number = number_of(function, o.a);
        return number == most
                   ? truth(rewriter, holds_of_equals)
                   : make_by_number(rewriter, opposite_comparison(o.op), o.b, number + 1);
    }
    if (is_named_address(function, o.a) && is_named_address(function, o.b))
        return compared_addresses(rewriter, o);
    IrOp extension = op_of(function, o.a);
    if (is_extension(extension)) {
        ValueId a = operand_of(function, o.a, 0);
        ValueId b = unextended(rewriter, o.b, extension, width_of(function, a));
        if (b)
            return make(rewriter, extension == IR_EXTEND ? unsigned_comparison(o.op) : o.op, 1, a,
                        b);
    }
    if (is_number(function, o.b))
        return is_equality(o.op) ? simpler_equality(rewriter, o, number_of(function, o.b))
                                 : simpler_order(rewriter, o, number_of(function, o.b));
    if (is_equality(o.op) && op_of(function, o.a) == IR_ADD && op_of(function, o.b) == IR_ADD &&
        operand_of(function, o.a, 0) == operand_of(function, o.b, 0))
        return make(rewriter, o.op, 1, operand_of(function, o.a, 1), operand_of(function, o.b, 1));
    return NO_VALUE;
}
