// The arithmetic of a formula without types is unsigned, and wraps at the width of its widest
// operand.
#include "ld65x/generate/statements/lowering.h"

#include <sys/param.h>

const IrOp IR_OF[EXPR_OPERATOR_COUNT] = {[EXPR_ADD] = IR_ADD,
                                         [EXPR_SUBTRACT] = IR_SUBTRACT,
                                         [EXPR_MULTIPLY] = IR_MULTIPLY,
                                         [EXPR_DIVIDE] = IR_DIVIDE,
                                         [EXPR_MODULO] = IR_REMAINDER,
                                         [EXPR_BIT_AND] = IR_AND,
                                         [EXPR_BIT_OR] = IR_OR,
                                         [EXPR_BIT_XOR] = IR_XOR,
                                         [EXPR_SHIFT_LEFT] = IR_SHIFT_LEFT,
                                         [EXPR_SHIFT_RIGHT] = IR_SHIFT_RIGHT};

static const IrValue *value_of(const Lowering *lowering, ValueId id) {
    return ir_value(lowering->builder.function, id);
}

ValueId lowered_number(Lowering *lowering, unsigned width, uint64_t number) {
    return ir_constant(lowering->builder.function, width, number);
}

ValueId lowered_operation(Lowering *lowering, IrOp op, ValueId left, ValueId right) {
    unsigned width = IR_OPS[op].classes & IR_IS_COMPARISON ? 1 : value_of(lowering, left)->width;
    return IR_BUILD(&lowering->builder, op, width, left, right);
}

ValueId resized_value(Lowering *lowering, ValueId value, unsigned width) {
    unsigned old = value_of(lowering, value)->width;
    if (value_of(lowering, value)->op == IR_CONSTANT)
        return lowered_number(lowering, width, value_of(lowering, value)->number);
    return old == width
               ? value
               : IR_BUILD(&lowering->builder, old < width ? IR_EXTEND : IR_TRUNCATE, width, value);
}

ValueId byte_of_value(Lowering *lowering, ValueId value, unsigned index) {
    if (index)
        value = lowered_operation(lowering, IR_SHIFT_RIGHT, value,
                                  lowered_number(lowering, 1, (uint64_t)8 * index));
    return resized_value(lowering, value, 1);
}

ValueId with_higher_byte(Lowering *lowering, ValueId low, ValueId byte) {
    if (!low)
        return byte;
    unsigned width = value_of(lowering, low)->width;
    ValueId high =
        lowered_operation(lowering, IR_SHIFT_LEFT, resized_value(lowering, byte, width + 1),
                          lowered_number(lowering, 1, (uint64_t)8 * width));
    return lowered_operation(lowering, IR_OR, resized_value(lowering, low, width + 1), high);
}

ValueId lower_unary(Lowering *lowering, Operator op, ValueId value) {
    unsigned width = value_of(lowering, value)->width;
    if (op == EXPR_NEGATE)
        return lowered_operation(lowering, IR_SUBTRACT, lowered_number(lowering, width, 0), value);
    return lowered_operation(lowering, IR_XOR, value, lowered_number(lowering, width, UINT64_MAX));
}

ValueId compare_sides(Lowering *lowering, Operator op, const ValueId sides[2], bool is_signed) {
    IrOp less = is_signed ? IR_LESS_SIGNED : IR_LESS;
    IrOp not_less = is_signed ? IR_NOT_LESS_SIGNED : IR_NOT_LESS;
    switch (op) {
    case EXPR_EQUAL: return lowered_operation(lowering, IR_EQUAL, sides[0], sides[1]);
    case EXPR_NOT_EQUAL: return lowered_operation(lowering, IR_NOT_EQUAL, sides[0], sides[1]);
    case EXPR_LESS: return lowered_operation(lowering, less, sides[0], sides[1]);
    case EXPR_GREATER_EQUAL: return lowered_operation(lowering, not_less, sides[0], sides[1]);
    case EXPR_GREATER: return lowered_operation(lowering, less, sides[1], sides[0]);
    default: return lowered_operation(lowering, not_less, sides[1], sides[0]);
    }
}

Fork fork_on(Lowering *lowering, ValueId test, IrFlags likelihood) {
    IrFunction *function = lowering->builder.function;
    ValueId branch = IR_BUILD(&lowering->builder, IR_BRANCH, 0, test);
    ir_value(function, branch)->flags = likelihood;
    Fork fork;
    for (int arm = 0; arm < 2; arm++) {
        fork.arms[arm] = ir_new_block(function);
        ir_add_edge(function, lowering->builder.block, fork.arms[arm]);
    }
    lowering->builder.block = fork.arms[0];
    return fork;
}

ValueId join_arms(Lowering *lowering, Fork fork, ValueId first, ValueId second) {
    IrBuilder *builder = &lowering->builder;
    BlockId after = ir_new_block(builder->function);
    for (int arm = 0; arm < 2; arm++) {
        builder->block = fork.arms[arm];
        ir_add(builder, IR_JUMP, 0, NULL, 0);
        ir_add_edge(builder->function, builder->block, after);
    }
    builder->block = after;
    return first ? IR_BUILD(builder, IR_PHI, value_of(lowering, first)->width, first, second)
                 : NO_VALUE;
}

ValueId lower_division(Lowering *lowering, IrOp op, ValueId dividend, ValueId divisor) {
    if (value_of(lowering, divisor)->op == IR_CONSTANT && value_of(lowering, divisor)->number)
        return lowered_operation(lowering, op, dividend, divisor);
    Fork fork = fork_on(lowering, divisor, IR_LIKELY);
    ValueId answer = lowered_operation(lowering, op, dividend, divisor);
    bool is_quotient = op == IR_DIVIDE || op == IR_DIVIDE_SIGNED;
    return join_arms(lowering, fork, answer,
                     is_quotient
                         ? lowered_number(lowering, value_of(lowering, answer)->width, UINT64_MAX)
                         : dividend);
}

// A count of 256 or more shifts out as much as 255 does.
static ValueId shift_count(Lowering *lowering, ValueId count) {
    if (value_of(lowering, count)->width == 1)
        return count;
    ValueId zero = lowered_number(lowering, 1, 0);
    ValueId is_large =
        lowered_operation(lowering, IR_NOT_EQUAL, byte_of_value(lowering, count, 1), zero);
    return lowered_operation(lowering, IR_OR, resized_value(lowering, count, 1),
                             lowered_operation(lowering, IR_SUBTRACT, zero, is_large));
}

static ValueId lower_term(Lowering *lowering, const Term *term, unsigned width) {
    if (is_plain_number(term))
        return lowered_number(lowering, width, (uint64_t)term->note->operand.addend);
    if (is_leaf(term))
        return resized_value(lowering, read_operand(lowering, term, NO_VALUE), width);
    ValueId left = lower_term(lowering, term->left, width);
    if (!term->right)
        return lower_unary(lowering, operator_of(term), left);
    ValueId right = lower_term(lowering, term->right, width);
    IrOp op = IR_OF[operator_of(term)];
    if (op == IR_DIVIDE || op == IR_REMAINDER)
        return lower_division(lowering, op, left, right);
    return lowered_operation(
        lowering, op, left,
        op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT ? shift_count(lowering, right) : right);
}

void lower_assignment(Lowering *lowering, const Term *target, const Term *value) {
    if (target->is_typed) {
        lower_typed_assignment(lowering, target, value);
        return;
    }
    lowering->is_uncut =
        is_leaf(value) && value->note->form == ARGUMENT_VALUE && value->width > target->width;
    ValueId whole = lower_term(lowering, value, MAX(target->width, value->width));
    write_target(lowering, target, NO_VALUE, resized_value(lowering, whole, target->width));
}

ValueId lower_comparison(Lowering *lowering, const Term *comparison, ValueId sides[2]) {
    if (comparison->is_typed)
        return lower_typed_comparison(lowering, comparison, sides);
    sides[0] = lower_term(lowering, comparison->left, comparison->width);
    sides[1] = lower_term(lowering, comparison->right, comparison->width);
    // Two numbers are ordered as the assembler orders them, with their signs.
    Operator op = operator_of(comparison);
    int64_t truth;
    if (is_plain_number(comparison->left) && is_plain_number(comparison->right) &&
        op > EXPR_NOT_EQUAL &&
        operator_apply(op, comparison->left->note->operand.addend,
                       comparison->right->note->operand.addend, &truth))
        return lowered_number(lowering, 1, (uint64_t)truth);
    return compare_sides(lowering, op, sides, false);
}

static void leave(Lowering *lowering, uint32_t way_out) {
    ValueId results = NO_VALUE;
    for (int number = IN_A; number < REGISTER_COUNT; number++)
        if (lowering->kept & 1 << number)
            results = with_higher_byte(lowering, results, read_register(lowering, number));
    IrFunction *function = lowering->builder.function;
    ValueId end = ir_add(&lowering->builder, IR_RETURN, 0, &results, results != NO_VALUE);
    ir_value(function, end)->index = way_out;
    function->result_width = value_of(lowering, results)->width;
}

void finish_lowering(Lowering *lowering, ValueId jumps) {
    if (jumps) {
        Fork fork = fork_on(lowering, jumps, 0);
        leave(lowering, 1);
        lowering->builder.block = fork.arms[1];
    }
    leave(lowering, 0);
    order_overlapping_accesses(lowering);
}
