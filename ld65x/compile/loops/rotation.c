// Loop rotation. `while (test) body` becomes `if (test) do body while (test)`. The test then comes
// straight after the step of the counter, whose flags it can use, and the first is often needless.
#include "ld65x/compile/loops/passes.h"

#include "ld65x/compile/whole/graft.h"

enum {
    LONGEST_HEADER = 40
};

// What the header's values are in the first round; by ValueId.
typedef struct {
    Range *ranges;
    ValueId *copies;
} Firsts;

// The bytes of a copy of the header, without what folds away.
static float size_of_guard(Nest *nest, const Loop *loop, Firsts firsts) {
    const IrFunction *function = nest->function;
    float bytes = 0;
    FOR_EACH (id, &ir_block(function, loop->header)->code) {
        const IrValue *value = ir_value(function, *id);
        Range operands[2] = {0}, *range = &firsts.ranges[*id];
        for (uint32_t i = 0; i < value->operand_count && i < 2; i++) {
            ValueId operand = value->op == IR_PHI ? *phi_input(function, *id, loop->preheader)
                                                  : value->operands[i];
            operands[i] = ir_value(function, operand)->block == loop->header
                              ? firsts.ranges[operand]
                              : range_in(nest_ranges(nest), operand, loop->preheader);
        }
        if (value->op == IR_PHI || value->op == IR_BRANCH)
            *range = operands[0];
        else if (ir_is(value, IR_IS_PURE) && value->op != IR_CALL)
            *range = range_of_operation((IrOp)value->op, value->width, operands[0], operands[1]);
        else
            *range = full_range(value->width ? value->width : 1);
        bool is_decided = range_is_exact(*range) || (value->op == IR_BRANCH && range->low);
        if (value->op != IR_PHI && !is_decided)
            bytes += cost_of(nest, *id).bytes;
    }
    return bytes;
}

// True if the header tests a counter, and not something that it reads from memory.
static bool tests_counter(const Nest *nest, const Loop *loop) {
    const IrFunction *function = nest->function;
    bool has_counter = false;
    FOR_EACH (id, &ir_block(function, loop->header)->code) {
        const IrValue *value = ir_value(function, *id);
        if (ir_is(value, IR_READS_MEMORY) && !is_invariant(nest, loop, value->operands[0]))
            return false;
        ValueId next = value->op == IR_PHI ? *phi_input(function, *id, loop->latch) : NO_VALUE;
        next = is_extension(op_of(function, next)) ? operand_of(function, next, 0) : next;
        has_counter |= is_by_number(function, next, IR_ADD);
    }
    return has_counter;
}

static bool is_worth_rotating(Nest *nest, const Loop *loop, Firsts firsts) {
    static const float JUMP = 3; // bytes, and cycles
    if (leaving_side(nest, loop, loop->header) < 0 || leaving_side(nest, loop, loop->latch) >= 0 ||
        ir_block(nest->function, loop->header)->code.count > LONGEST_HEADER)
        return false;
    float worth =
        tests_counter(nest, loop) ? 1 + worth_in(nest, loop->latch, loop->height ? 2 : 20) : 0;
    return size_of_guard(nest, loop, firsts) <= JUMP + worth;
}

// A change of width is computed again after the header. It would otherwise come to the
// body as a phi of its own, and not be known for part of a counter.
static void recompute_resized(Nest *nest, const Loop *loop, BlockId to, ValueId *copies) {
    IrFunction *function = nest->function;
    FOR_EACH (id, &ir_block(function, loop->header)->code) {
        IrValue value = *ir_value(function, *id);
        copies[*id] = *id;
        if (!is_extension((IrOp)value.op) && value.op != IR_TRUNCATE)
            continue;
        ValueId operand = value.operands[0];
        if (ir_value(function, operand)->block == loop->header)
            operand = copies[operand];
        nest->rewriter.builder.where = value.where;
        copies[*id] = IR_BUILD(&nest->rewriter.builder, (IrOp)value.op, value.width, operand);
        ir_value(function, copies[*id])->name = value.name;
        VECTOR_PUSH(nest->arena, &nest->twins, (Twin){*id, copies[*id]});
    }
    put_at_start(nest, to);
}

// The header's old block becomes the end of the loop.
static void rotate(Nest *nest, const Loop *loop, Firsts firsts) {
    IrFunction *function = nest->function;
    IrBuilder builder = reopen_block(function, loop->preheader);
    FOR_EACH (id, &ir_block(function, loop->header)->code) {
        IrValue copy = ir_copy_of(function->arena, ir_value(function, *id));
        if (copy.op == IR_PHI) {
            copy.op = IR_COPY;
            copy.operands[0] = *phi_input(function, *id, loop->preheader);
            copy.operand_count = 1;
        }
        for (uint32_t i = 0; i < copy.operand_count; i++)
            if (ir_value(function, copy.operands[i])->block == loop->header)
                copy.operands[i] = firsts.copies[copy.operands[i]];
        firsts.copies[*id] = function->values.count;
        VECTOR_PUSH(function->arena, &function->values, copy);
        ir_put(&builder, firsts.copies[*id]);
        if (copy.width)
            VECTOR_PUSH(nest->arena, &nest->twins, (Twin){*id, firsts.copies[*id]});
    }
    ir_remove_edge(function, loop->preheader, loop->header);
    for (uint32_t i = 0; i < 2; i++) {
        BlockId to = ir_block(function, loop->header)->successors.at[i];
        to = ir_split_edge(function, loop->header, to);
        ir_add_edge(function, loop->preheader, to);
        recompute_resized(nest, loop, to, firsts.copies);
    }
    nest->changed = true;
}

void move_tests_last(Nest *nest) {
    Firsts firsts = {ARENA_ARRAY(nest->arena, Range, nest->value_count),
                     ARENA_ARRAY(nest->arena, ValueId, nest->value_count)};
    Indexes chosen = {0};
    for (uint32_t i = 0; i < nest->loops.count; i++)
        if (is_worth_rotating(nest, &nest->loops.at[i], firsts))
            VECTOR_PUSH(nest->arena, &chosen, i);
    FOR_EACH (index, &chosen)
        rotate(nest, &nest->loops.at[*index], firsts);
}
