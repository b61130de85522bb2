// Products and shifts that take a loop of their own to compute, but one step to get from what they
// were in the round before.
#include "ld65x/compile/loops/strength.h"

enum {
    WIDEST = 4,
    RAREST = 8, // rounds for each run
};

// `i * width`.
static ValueId running_product(Induction *induction, Progress moving, ValueId factor) {
    Rewriter *rewriter = &induction->nest->rewriter;
    unsigned width = width_of(rewriter->function, factor);
    ValueId first = make(rewriter, IR_MULTIPLY, width, moving.first, factor);
    ValueId step = make_by_number(rewriter, IR_MULTIPLY, factor, (uint64_t)moving.stride);
    return add_recurrence(induction, first, IR_ADD, step).phi;
}

// `bits >> i` or `bits << i`, where i rises.
static ValueId running_shift(Induction *induction, IrOp op, Progress count, ValueId bits) {
    Rewriter *rewriter = &induction->nest->rewriter;
    ValueId first = make(rewriter, op, width_of(rewriter->function, bits), bits, count.first);
    ValueId step = ir_constant(rewriter->function, 1, (uint64_t)count.stride);
    return add_recurrence(induction, first, op, step).phi;
}

// The user that takes just the lowest bit of a value, which has no other; or NO_VALUE.
static ValueId taker_of_lowest_bit(const Nest *nest, ValueId id) {
    const IrFunction *function = nest->function;
    FOR_EACH (user, &ir_block(function, ir_value(function, id)->block)->code) {
        if (ir_value(function, *user)->op == IR_PHI || operand_of(function, *user, 0) != id)
            continue;
        if (id >= nest->value_count || !is_used_once(&nest->rewriter, id))
            break;
        if (is_by_number(function, *user, IR_AND) && second_number(function, *user) == 1)
            return *user;
        id = op_of(function, *user) == IR_TRUNCATE ? *user : id;
    }
    return NO_VALUE;
}

// `bits >> i & 1`, where i falls, is the top bit of something that is shifted left.
static bool run_from_top_bit(Induction *induction, ValueId shift, Progress count, ValueId bits) {
    Nest *nest = induction->nest;
    Rewriter *rewriter = &nest->rewriter;
    unsigned width = width_of(nest->function, bits), top = 8 * width - 1;
    ValueId taker = taker_of_lowest_bit(nest, shift);
    if (!taker || count.range.high > top)
        return false;
    count.first = make(rewriter, IR_SUBTRACT, 1, ir_constant(nest->function, 1, top), count.first);

    count.stride = -count.stride;
    ValueId bit = make_by_number(rewriter, IR_SHIFT_RIGHT,
                                 running_shift(induction, IR_SHIFT_LEFT, count, bits), top);
    bit = make_resized(rewriter, bit, width_of(nest->function, taker));
    put_before(nest, taker);
    ir_replace(nest->function, taker, bit);
    return true;
}

static bool make_recurrence(Induction *induction, const Need *need) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    IrValue user = *ir_value(function, need->user);
    BlockId latch = induction->loop->latch;
    if ((user.op != IR_MULTIPLY && !is_shift((IrOp)user.op)) || user.width > WIDEST ||
        nest->graph->loop[user.block] != induction->loop->id ||
        frequency_of(nest, user.block) * RAREST < frequency_of(nest, latch))
        return false;
    bool is_first = operand_of(function, need->user, 0) == need->value;
    Progress moving = progress_of(induction, need->value);
    Progress fixed = progress_of(induction, operand_of(function, need->user, is_first));
    // Unless the first is a number, the operation is still needed before the loop.
    float bytes = is_number(function, moving.first) ? 0 : 8 * (float)user.width;
    if (!fixed.is_linear || fixed.stride || worth_in(nest, latch, 50) < bytes)
        return false;
    if (user.op == IR_MULTIPLY) {
        ir_replace(function, need->user, running_product(induction, moving, fixed.first));
        return true;
    }
    if (is_first || !never_wraps(induction, moving, false))
        return false;
    if (moving.stride < 0)
        return user.op != IR_SHIFT_LEFT &&
               run_from_top_bit(induction, need->user, moving, fixed.first);
    // A table serves for a number.
    if (is_number(function, fixed.first))
        return false;
    ir_replace(function, need->user, running_shift(induction, (IrOp)user.op, moving, fixed.first));
    return true;
}

void make_recurrences(Reducer *reducer) {
    FOR_EACH (need, &reducer->needs)
        if (need->user && !need->is_met)
            need->is_met = make_recurrence(&reducer->induction, need);
}
