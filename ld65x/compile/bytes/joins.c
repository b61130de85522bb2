// Shifts of a word leave bytes that hold nothing but one bit from the carry. If such a byte meets
// another that was shifted the same way, as in `x << 7 ^ x >> 9`, that shift can take the bit in.
#include "ld65x/compile/bytes/splitter.h"

static bool only_holds_carry(const IrFunction *function, const uint32_t *uses, ValueId id) {
    const IrValue *value = ir_value(function, id);
    return value->op == IR_ROTATE_RIGHT && byte_number(function, value->operands[0]) == 0 &&
           uses[id] == 1;
}

// The operand of `join`, or of an operation like it among its operands, that is `wanted`. The
// operation that has it comes back, and `side` says which.
static ValueId find_meeting(const IrFunction *function, const uint32_t *uses, ValueId join,
                            ValueId wanted, uint32_t *side) {
    const IrValue *value = ir_value(function, join);
    for (uint32_t i = 0; i < 2; i++) {
        const IrValue *inner = ir_value(function, value->operands[i]);
        for (*side = 0; *side < 2 && inner->op == value->op && uses[value->operands[i]] == 1;
             ++*side)
            if (inner->operands[*side] == wanted)
                return value->operands[i];
    }
    return NO_VALUE;
}

// True if it has led the lone bit into this shift.
static bool take_bit_in(IrFunction *function, const uint32_t *uses, const Indexes *code,
                        uint32_t place, ValueId lone) {
    ValueId shift = code->at[place];
    if (byte_number(function, ir_value(function, shift)->operands[1]) != 0 || uses[shift] != 1)
        return false;
    for (uint32_t i = place + 1; i < code->count && i <= place + 3; i++) {
        const IrValue *join = ir_value(function, code->at[i]);
        if ((join->op != IR_XOR && join->op != IR_OR) ||
            (join->operands[0] != shift && join->operands[1] != shift))
            continue;
        uint32_t side;
        ValueId meeting = find_meeting(function, uses, code->at[i], lone, &side);
        if (!meeting)
            return false;
        ir_value(function, shift)->operands[1] = ir_value(function, lone)->operands[1];
        ir_replace(function, meeting, ir_value(function, meeting)->operands[!side]);
        return true;
    }
    return false;
}

bool join_lone_bits(Arena *arena, IrFunction *function) {
    const uint32_t *uses = ir_count_uses(arena, function);
    bool has_changed = false;
    FOR_EACH (block, &function->blocks) {
        ValueId lone = NO_VALUE; // since which nothing has needed the carry
        for (uint32_t i = 0; i < block->code.count; i++) {
            ValueId id = block->code.at[i];
            IrOp op = ir_value(function, id)->op;
            if (lone && op == IR_ROTATE_RIGHT)
                has_changed |= take_bit_in(function, uses, &block->code, i, lone);
            if (op == IR_CALL || (op >= IR_ADD_CARRY && op <= IR_DECREMENT_IF_ZERO))
                lone = only_holds_carry(function, uses, id) ? id : NO_VALUE;
        }
    }
    if (has_changed)
        ir_tidy(function);
    return has_changed;
}
