// A branch on a comparison tests the flags that it leaves, with no 0 or 1 in between.
#include "ld65x/compile/bytes/splitter.h"

enum {
    FAR_LIMIT = 2 // a counter is mostly pages away from a limit with this high byte
};

static const float EARLY_SHARE = 0.9F, RARE_SHARE = 0.1F;

static void swap_successors(IrFunction *function, BlockId block) {
    BlockId *successors = ir_block(function, block)->successors.at;
    BlockId first = successors[0];
    successors[0] = successors[1];
    successors[1] = first;
}

// What an IR_BRANCH may have as its operand.
static ValueId test_of(ByteBuilder *builder, ValueId byte, bool is_sign) {
    ValueId zero = byte_constant(builder, 0);
    if (is_sign && byte_bounds(builder, byte).most <= INT8_MAX)
        return zero;
    const IrValue *value = ir_value(builder->ir.function, byte);
    if (value->op == IR_CONSTANT || value->op == IR_CARRY)
        return byte;
    return IR_BUILD(&builder->ir, is_sign ? IR_LESS_SIGNED : IR_NOT_EQUAL, 1, byte, zero);
}

static ValueId test_difference(ByteBuilder *builder, ValueId a, ValueId b) {
    return byte_number(builder->ir.function, b) == 0
               ? test_of(builder, a, false)
               : IR_BUILD(&builder->ir, IR_NOT_EQUAL, 1, a, b);
}

static void leave_early(Splitter *splitter, ValueId test, bool is_inverted, uint32_t successor,
                        float share) {
    BlockId id = splitter->builder.ir.block;
    const IrBlock *block = ir_block(splitter->builder.ir.function, id);
    VECTOR_PUSH(splitter->arena, &splitter->exits,
                (EarlyExit){id, block->code.count, test, is_inverted,
                            block->successors.at[successor], share});
}

// True of the test of a loop that counts up to a limit of several pages.
static bool is_settled_by_high_byte(const Splitter *splitter, IrOp op, const Multibyte *limit) {
    const IrGraph *graph = &splitter->graph;
    BlockId block = splitter->builder.ir.block;
    LoopId loop = graph->loop[block];
    const BlockId *successors = ir_block(splitter->source, block)->successors.at;
    return loop && splitter->source->level == LEVEL_SPEED && limit->count == 2 &&
           (op == IR_LESS || op == IR_NOT_LESS) &&
           !ir_loop_holds(graph, loop, successors[op == IR_LESS]) &&
           byte_number(splitter->builder.ir.function, limit->at[1]) >= FAR_LIMIT &&
           byte_number(splitter->builder.ir.function, limit->at[0]) != 0;
}

// Gives the last test, which is to be inverted or not.
static Truth split_comparison(Splitter *splitter, IrOp op, Multibyte a, Multibyte b) {
    ByteBuilder *builder = &splitter->builder;
    if (op == IR_EQUAL || op == IR_NOT_EQUAL) {
        reduce_differences(builder, &a, &b);
        Truth truth = {byte_constant(builder, 0), .is_inverted = op == IR_EQUAL};
        for (unsigned i = 0; i < a.count; i++) {
            if (i)
                leave_early(splitter, truth.byte, false, op == IR_EQUAL, EARLY_SHARE);
            truth.byte = test_difference(builder, a.at[i], b.at[i]);
        }
        return truth;
    }
    // A sum of bytes that has carried is not less than any byte.
    bool is_unsigned = op == IR_LESS || op == IR_NOT_LESS;
    for (int side = 0; side < 2 && is_unsigned && a.count == 2; side++) {
        Multibyte *sum = side ? &b : &a, *byte = side ? &a : &b;
        if (ir_value(builder->ir.function, sum->at[1])->op == IR_CARRY &&
            byte_number(builder->ir.function, byte->at[1]) == 0) {
            leave_early(splitter, sum->at[1], false, (op == IR_LESS) != side, RARE_SHARE);
            a.count = b.count = 1;
        }
    }
    if (is_settled_by_high_byte(splitter, op, &b)) {
        ValueId reaches = byte_subtract(builder, a.at[1], b.at[1], byte_constant(builder, 1)).carry;
        leave_early(splitter, reaches, true, op != IR_LESS, EARLY_SHARE);
    }
    Truth truth = wide_order(builder, op, a, b);
    truth.byte = test_of(builder, truth.byte, truth.is_sign);
    return truth;
}

// The carry, if the block's last shift has just moved the top or the bottom bit of the byte into
// it.
static ValueId shifted_out(const Splitter *splitter, ValueId byte, IrOp rotation) {
    const IrFunction *function = splitter->builder.ir.function;
    const Indexes *code = &ir_block(function, splitter->builder.ir.block)->code;
    for (uint32_t i = code->count; i-- > 0;) {
        const IrValue *value = ir_value(function, code->at[i]);
        if (value->op != IR_CARRY)
            continue;
        const IrValue *shift = ir_value(function, value->operands[0]);
        return shift->op == rotation && shift->operands[0] == byte ? code->at[i] : NO_VALUE;
    }
    return NO_VALUE;
}

// As in a checksum: the branch tests a bit that a shift has already left in the carry.
static Truth test_of_shift(Splitter *splitter, const IrValue *test) {
    const IrValue *number =
        test->operand_count == 2 ? ir_value(splitter->source, test->operands[1]) : NULL;
    bool is_sign = test->op == IR_LESS_SIGNED || test->op == IR_NOT_LESS_SIGNED;
    if (!number || number->op != IR_CONSTANT || number->number != !is_sign ||
        (!is_sign && test->op != IR_AND))
        return (Truth){0};
    Multibyte a = bytes_of(splitter, test->operands[0]);
    ValueId carry = is_sign ? shifted_out(splitter, a.at[a.count - 1], IR_ROTATE_LEFT)
                            : shifted_out(splitter, a.at[0], IR_ROTATE_RIGHT);
    return (Truth){carry, .is_inverted = test->op == IR_NOT_LESS_SIGNED};
}

void split_branch(Splitter *splitter, const IrValue *branch) {
    const IrFunction *source = splitter->source;
    ByteBuilder *builder = &splitter->builder;
    const IrValue *test = ir_value(source, ir_resolve(source, branch->operands[0]));
    bool is_fused = ir_is(test, IR_IS_COMPARISON) &&
                    splitter->graph.loop[test->block] == splitter->graph.loop[branch->block];
    Multibyte a = bytes_of(splitter, is_fused ? test->operands[0] : branch->operands[0]), b = a;
    for (unsigned i = 0; i < b.count; i++)
        b.at[i] = byte_constant(builder, 0);
    Truth truth = test_of_shift(splitter, test);
    if (!truth.byte)
        truth = is_fused
                    ? split_comparison(splitter, test->op, a, bytes_of(splitter, test->operands[1]))
                    : split_comparison(splitter, IR_NOT_EQUAL, a, b);
    ValueId id = IR_BUILD(&builder->ir, IR_BRANCH, 0, truth.byte);
    ir_value(builder->ir.function, id)->share =
        ir_edge_share(source, &splitter->graph, branch->block, truth.is_inverted);
    if (truth.is_inverted)
        swap_successors(builder->ir.function, builder->ir.block);
}

void add_early_exits(Splitter *splitter) {
    IrFunction *function = splitter->builder.ir.function;
    BlockId head = NO_BLOCK;
    uint32_t passed = 0; // values of the block as it was that come before `head`
    FOR_EACH (exit, &splitter->exits) {
        if (exit == splitter->exits.at || exit[-1].block != exit->block) {
            head = exit->block;
            passed = 0;
        }
        BlockId rest = ir_split_block(function, head, exit->position - passed);
        IrValue *last = ir_value(function, ir_terminator(function, rest));
        bool is_first = ir_block(function, rest)->successors.at[0] == exit->to;
        float early = exit->share * (is_first ? last->share : 1 - last->share);
        last->share = (is_first ? last->share - early : last->share) / (1 - early);
        ValueId branch =
            IR_BUILD((&(IrBuilder){function, head, last->where}), IR_BRANCH, 0, exit->test);
        ir_value(function, branch)->share = exit->is_inverted ? 1 - early : early;
        ir_add_edge(function, head, exit->to);
        ir_add_edge(function, head, rest);
        if (exit->is_inverted)
            swap_successors(function, head);
        uint32_t like = ir_predecessor_index(function, exit->to, rest);
        FOR_EACH (phi, &ir_block(function, exit->to)->code) {
            if (ir_value(function, *phi)->op != IR_PHI)
                break;
            ir_add_operand(function, *phi, ir_value(function, *phi)->operands[like]);
        }
        head = rest;
        passed = exit->position;
    }
}
