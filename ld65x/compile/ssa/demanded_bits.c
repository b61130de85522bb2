// Narrowing by demanded bits. If a sum is only ever stored in a byte, its high byte need not be
// computed, nor that of its operands. Which bits of each value matter is followed backwards from
// the effects. The others may then change, so this uses no ranges. A load stays
// wide, where it may serve a later one: bytes that nothing uses are never read in the end.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/ssa.h"

#include <sys/param.h>

typedef struct {
    Rewriter rewriter;
    IrFunction *function;
    uint64_t *demanded; // by ValueId
} Demands;

// The bits of a right shift's operand that give these bits, but for copies of the sign.
static uint64_t before_right_shift(const IrFunction *function, const IrValue *shift,
                                   uint64_t bits) {
    if (!is_number(function, shift->operands[1]))
        return bits ? ~(bits - 1) | bits : 0;
    uint64_t count = number_of(function, shift->operands[1]);
    return count < 64 ? bits << count : 0;
}

static bool demands_sign(const IrFunction *function, const IrValue *value, uint64_t bits) {
    if (value->op == IR_EXTEND_SIGNED)
        return bits & ~width_mask(width_of(function, value->operands[0]));
    if (value->op != IR_SHIFT_RIGHT_SIGNED)
        return false;
    uint64_t count =
        is_number(function, value->operands[1]) ? number_of(function, value->operands[1]) : 64;
    return count < 64 ? bits & ~(width_mask(value->width) >> count) : bits;
}

static uint64_t demand_on(const IrFunction *function, const IrValue *value, uint32_t operand,
                          uint64_t bits) {
    if (is_shift((IrOp)value->op) && operand)
        return UINT64_MAX;
    bool has_number = value->operand_count == 2 && is_number(function, value->operands[1]);
    uint64_t number = has_number ? number_of(function, value->operands[1]) : 0;
    uint64_t sign =
        demands_sign(function, value, bits) ? sign_bit(width_of(function, value->operands[0])) : 0;
    switch (value->op) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY: return filled_below(bits);
    case IR_AND: return has_number ? bits & number : bits;
    case IR_OR: return bits & ~number;
    case IR_PHI:
    case IR_XOR:
    case IR_TRUNCATE:
    case IR_EXTEND:
    case IR_EXTEND_SIGNED: return bits | sign;
    case IR_SHIFT_LEFT: return !has_number ? filled_below(bits) : number < 64 ? bits >> number : 0;
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_SIGNED: return before_right_shift(function, value, bits) | sign;
    default: return UINT64_MAX;
    }
}

static void find_demands(Demands *demands) {
    const IrFunction *function = demands->function;
    Arena *arena = demands->rewriter.arena;
    bool *is_waiting = ARENA_ARRAY(arena, bool, function->values.count);
    Indexes work = {0};
    FOR_EACH (block, &demands->rewriter.graph.order)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            is_waiting[*id] = true;
            VECTOR_PUSH(arena, &work, *id);
        }
    while (work.count) {
        ValueId id = work.at[--work.count];
        const IrValue *value = ir_value(function, id);
        is_waiting[id] = false;
        if (!demands->demanded[id] && (value->op == IR_PHI || ir_is(value, IR_IS_PURE)))
            continue;
        for (uint32_t i = 0; i < value->operand_count; i++) {
            ValueId operand = value->operands[i];
            uint64_t bits = demand_on(function, value, i, demands->demanded[id]) &
                            width_mask(width_of(function, operand));
            if (!(bits & ~demands->demanded[operand]))
                continue;
            demands->demanded[operand] |= bits;
            if (!is_waiting[operand])
                VECTOR_PUSH(arena, &work, operand);
            is_waiting[operand] = true;
        }
    }
}

// True if the number that is its second operand changes none of the bits.
static bool is_idle(const IrFunction *function, const IrValue *value, uint64_t bits) {
    if (value->operand_count != 2 || ir_value(function, value->operands[1])->op != IR_CONSTANT)
        return false;
    uint64_t number = number_of(function, value->operands[1]);
    if (value->op == IR_ADD)
        return !(number & filled_below(bits));
    return value->op >= IR_AND && value->op <= IR_XOR &&
           !(bits & (value->op == IR_AND ? ~number : number));
}

static ValueId narrow_instruction(void *context, ValueId id) {
    Demands *demands = context;
    Rewriter *rewriter = &demands->rewriter;
    IrValue value = *ir_value(demands->function, id);
    uint64_t bits = demands->demanded[id];
    if (!bits)
        return NO_VALUE;
    IrOp op = (IrOp)value.op;
    unsigned width = bytes_to_hold(bits);
    if (is_idle(demands->function, &value, bits))
        return value.operands[0];

    bool needs_sign = demands_sign(demands->function, &value, bits);
    if (op == IR_EXTEND_SIGNED && (!needs_sign || width < value.width)) {
        ValueId operand = value.operands[0];
        if (needs_sign)
            operand = make(rewriter, op, width, operand, NO_VALUE);
        return make_resized(rewriter, operand, value.width);
    }
    if ((op == IR_SHIFT_RIGHT || op == IR_SHIFT_RIGHT_SIGNED) && !needs_sign) {
        op = IR_SHIFT_RIGHT;
        width = MAX(width, bytes_to_hold(before_right_shift(demands->function, &value, bits) &
                                         width_mask(value.width)));
    } else if (!is_modular(op)) {
        return NO_VALUE;
    }
    if (op == value.op && width == value.width)
        return NO_VALUE;
    return make_resized(rewriter, make_narrow(rewriter, id, op, width), value.width);
}

bool narrow_to_demanded_bits(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Demands demands = {.function = function,
                       .demanded = ARENA_ARRAY(scratch, uint64_t, function->values.count)};
    start_rewriter(&demands.rewriter, scratch, NULL, function);
    find_demands(&demands);
    rewrite_blocks(&demands.rewriter, narrow_instruction, &demands);
    arena_destroy(scratch);
    if (demands.rewriter.changed)
        ir_tidy(function);
    return demands.rewriter.changed;
}
