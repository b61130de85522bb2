// A loop that only fills or copies memory becomes one instruction, for which there are better ways.
// One that does nothing at all, and is known to end, goes.
#include "ld65x/compile/loops/passes.h"

// True if it has no cycle within it, as one with two ways in would be.
static bool runs_forwards(const Nest *nest, const Loop *loop) {
    FOR_EACH (block, &loop->blocks)
        FOR_EACH (to, &ir_block(nest->function, *block)->successors)
            if (*to != loop->header && loop_holds(nest, loop, *to) &&
                nest->graph->position[*to] <= nest->graph->position[*block])
                return false;
    return true;
}

static bool leaves_only_linear_values(const Induction *induction) {
    const Nest *nest = induction->nest;
    FOR_EACH (block, &induction->loop->blocks)
        FOR_EACH (id, &ir_block(nest->function, *block)->code)
            if (nest->outlives[*id] && !induction->of[*id].is_linear)
                return false;
    return true;
}

// How many bytes it writes; 0 if that varies.
static uint32_t size_written(const IrFunction *function, const IrValue *write) {
    if (write->op == IR_STORE)
        return size_of_access(function, write);
    return is_number(function, write->operands[2])
               ? (uint32_t)number_of(function, write->operands[2])
               : 0;
}

// The lowest address that a walk without gaps touches; NO_VALUE if it is no such walk.
static ValueId make_lowest(Induction *induction, ValueId address, uint32_t size) {
    Progress progress = progress_of(induction, address);
    if (!size || size_of_stride(progress.stride) != size || progress.range.width != POINTER_WIDTH)
        return NO_VALUE;
    return progress.stride > 0 ? progress.first
                               : make_last(induction, progress.first, progress.stride, 0);
}

static ValueId byte_filled_with(const Induction *induction, ValueId id) {
    IrFunction *function = induction->nest->function;
    Progress progress = progress_of(induction, id);
    if (!progress.is_linear || progress.stride)
        return NO_VALUE;
    unsigned width = width_of(function, id);
    if (width == 1)
        return progress.first;
    uint8_t byte = is_number(function, id) ? (uint8_t)number_of(function, id) : 0;
    return is_the_number(function, id, UINT64_MAX / UINT8_MAX * byte)
               ? ir_constant(function, 1, byte)
               : NO_VALUE;
}

static ValueId make_source(Induction *induction, const IrValue *write, uint32_t size) {
    Nest *nest = induction->nest;
    ValueId from = write->operands[1], to = write->operands[0];
    if (write->op == IR_STORE) {
        if (op_of(nest->function, from) != IR_LOAD || is_invariant(nest, induction->loop, from))
            return NO_VALUE;
        from = operand_of(nest->function, from, 0);
    }
    if (progress_of(induction, from).stride != progress_of(induction, to).stride ||
        may_share_object(nest, from, to))
        return NO_VALUE;
    return make_lowest(induction, from, size);
}

static bool build_block_operation(Induction *induction, ValueId id) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    IrValue write = *ir_value(function, id);
    uint32_t size = size_written(function, &write);
    ValueId to = make_lowest(induction, write.operands[0], size);
    if (!to || !ir_dominates(nest->graph, write.block, induction->loop->latch))
        return false;
    // A short loop of bytes whose count varies is as good as it can be, and a routine costs bytes.
    if (!exact_rounds(induction) &&
        ((induction->repeats.greatest < PAGE && size == 1) || function->level == LEVEL_SIZE))
        return false;
    ValueId byte = write.op == IR_MOVE ? NO_VALUE : byte_filled_with(induction, write.operands[1]);
    ValueId from = byte || write.op == IR_FILL ? byte : make_source(induction, &write, size);
    if (!from)
        return false;
    ValueId count = make_last(induction, ir_constant(function, POINTER_WIDTH, 0), (int32_t)size, 1);
    nest->rewriter.builder.where = write.where;
    IR_BUILD(&nest->rewriter.builder, byte ? IR_FILL : IR_MOVE, 0, to, from, count);
    ir_delete(function, id);
    return true;
}

bool replace_by_block_operation(Induction *induction) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    const Loop *loop = induction->loop;
    if (!induction->repeats.value || !has_one_end(loop) || !runs_forwards(nest, loop) ||
        !leaves_only_linear_values(induction))
        return false;
    ValueId write = NO_VALUE;
    FOR_EACH (id, &loop->accesses) {
        const IrValue *access = ir_value(function, *id);
        if (access->flags & IR_VOLATILE || (write && access->op != IR_LOAD))
            return false;
        write = access->op == IR_LOAD ? write : *id;
    }
    bool is_replaced = !write || build_block_operation(induction, write);
    bool had_changed = nest->changed;
    put_at_end(nest, loop->preheader);
    nest->changed = had_changed;
    if (!is_replaced)
        return false;
    FOR_EACH (id, &induction->moving)
        if (nest->outlives[*id])
            redefine(nest, *id,
                     make_last(induction, induction->of[*id].first, induction->of[*id].stride, 0),
                     induction->repeats.exit);
    repeat_if(induction, ir_constant(function, 1, 0));
    return true;
}
