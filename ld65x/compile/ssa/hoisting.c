// Code hoisting. What both sides of a branch begin by computing is computed once, before it. That
// saves bytes; and if it is the shift of a checksum, the branch can test the bit that falls out.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ssa.h"

enum {
    FURTHEST = 12, // instructions into each side
    SHIFTS_WORTH_SHARING = 4,
};

static ValueId without_truncation(const IrFunction *function, ValueId id) {
    return op_of(function, id) == IR_TRUNCATE ? operand_of(function, id, 0) : id;
}

static bool tests_bit_shifted_out(const IrFunction *function, ValueId tested, ValueId shift) {
    ValueId subject = operand_of(function, tested, 0), shifted = operand_of(function, shift, 0);
    if (op_of(function, shift) != IR_SHIFT_LEFT)
        return is_by_number(function, tested, IR_AND) && second_number(function, tested) == 1 &&
               without_truncation(function, subject) == without_truncation(function, shifted);
    return (is_by_number(function, tested, IR_LESS_SIGNED) ||
            is_by_number(function, tested, IR_NOT_LESS_SIGNED)) &&
           !second_number(function, tested) && subject == shifted;
}

// A result that is kept across the test costs a store and a load, which cheap work does not repay.
static bool is_worth_hoisting(const IrFunction *function, ValueId tested, ValueId id) {
    const IrValue *value = ir_value(function, id);
    if (!ir_is(value, IR_IS_PURE) || ir_is(value, IR_IS_COMPARISON) || value->op == IR_COPY ||
        value->op == IR_CALL)
        return false;
    if (is_shift((IrOp)value->op) && is_number(function, value->operands[1])) {
        uint64_t count = second_number(function, id);
        return count % 8 * value->width >= SHIFTS_WORTH_SHARING ||
               (count == 1 && tests_bit_shifted_out(function, tested, id));
    }
    return value->op != IR_ADD && value->op != IR_SUBTRACT &&
           (value->op < IR_AND || value->op > IR_XOR);
}

static ValueId equal_in(const IrFunction *function, BlockId block, ValueId id) {
    const IrValue *value = ir_value(function, id);
    const Indexes *code = &ir_block(function, block)->code;
    for (uint32_t i = 0; i < code->count && i < FURTHEST; i++) {
        const IrValue *other = ir_value(function, code->at[i]);
        if (other->op == value->op && other->width == value->width &&
            operand_of(function, code->at[i], 0) == operand_of(function, id, 0) &&
            operand_of(function, code->at[i], 1) == operand_of(function, id, 1))
            return code->at[i];
    }
    return NO_VALUE;
}

static bool hoist_into(IrFunction *function, BlockId block) {
    ValueId branch = ir_terminator(function, block);
    const BlockId *sides = ir_block(function, block)->successors.at;
    if (op_of(function, branch) != IR_BRANCH ||
        ir_block(function, sides[0])->predecessors.count > 1 ||
        ir_block(function, sides[1])->predecessors.count > 1)
        return false;
    IrBuilder builder = {.function = function, .block = block};
    Indexes *code = &ir_block(function, sides[0])->code;
    uint32_t kept = 0, count = code->count;
    ir_block(function, block)->code.count--;
    for (uint32_t i = 0; i < count; i++) {
        ValueId id = code->at[i], other = NO_VALUE;
        if (i < FURTHEST && is_worth_hoisting(function, operand_of(function, branch, 0), id))
            other = equal_in(function, sides[1], id);
        if (other) {
            ir_replace(function, other, id);
            ir_put(&builder, id);
        } else {
            code->at[kept++] = id;
        }
    }
    code->count = kept;
    ir_put(&builder, branch);
    return kept < count;
}

bool hoist_common_values(IrFunction *function) {
    bool changed = false;
    for (BlockId block = function->blocks.count; block-- > ENTRY_BLOCK;)
        if (ir_block(function, block)->successors.count == 2)
            changed |= hoist_into(function, block);
    if (changed)
        ir_tidy(function);
    return changed;
}
