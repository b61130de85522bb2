// A branch on a comparison tests the flags that it leaves, with no 0 or 1 in between.
#include "ld65x/compile/bytes/splitter.h"
#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/ssa/patterns.h"

enum {
    FAR_LIMIT = 2,   // a counter is mostly pages away from a limit with this high byte
    FAR_ROOM = 1024, // bytes of an array
    MOST_SHIFTS = 8,
};

static const float EARLY_SHARE = 0.9F, EVEN_SHARE = 0.5F, RARE_SHARE = 0.1F;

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
    if (value->op == IR_CONSTANT || (value->op == IR_CARRY && !is_sign))
        return byte;
    if (value->op == IR_AND && byte_number(builder->ir.function, value->operands[1]) == 0x80)
        return test_of(builder, value->operands[0], true);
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

void survey_far_indexes(Splitter *splitter) {
    const IrFunction *source = splitter->source;
    splitter->goes_far = ARENA_ARRAY(splitter->arena, bool, source->values.count);
    for (ValueId id = 1; id < source->values.count && source->level == LEVEL_SPEED; id++) {
        if (ir_value(source, id)->op != IR_ADD)
            continue;
        int64_t room = room_after(splitter->compilation, source, operand_of(source, id, 0));
        ValueId index = operand_of(source, id, 1);
        while (op_of(source, index) == IR_EXTEND || op_of(source, index) == IR_TRUNCATE)
            index = operand_of(source, index, 0);
        if (is_by_number(source, index, IR_SHIFT_RIGHT) && second_number(source, index) < 8) {
            room *= 1 << second_number(source, index);
            index = operand_of(source, index, 0);
        }
        splitter->goes_far[index] |= room >= FAR_ROOM;
    }
}

// True of the test of a loop that counts up to a limit of several pages. One that varies is taken
// to be so if the counter indexes that many.
static bool is_settled_by_high_byte(const Splitter *splitter, IrOp op, const Multibyte *limit) {
    const IrGraph *graph = &splitter->graph;
    const IrFunction *source = splitter->source;
    BlockId block = splitter->builder.ir.block;
    LoopId loop = graph->loop[block];
    const BlockId *successors = ir_block(source, block)->successors.at;
    if (!loop || source->level != LEVEL_SPEED || limit->count != 2 ||
        (op != IR_LESS && op != IR_NOT_LESS) ||
        ir_loop_holds(graph, loop, successors[op == IR_LESS]))
        return false;
    int high = byte_number(splitter->builder.ir.function, limit->at[1]);
    if (high >= 0)
        return high >= FAR_LIMIT && byte_number(splitter->builder.ir.function, limit->at[0]) != 0;
    ValueId counter = operand_of(source, operand_of(source, ir_terminator(source, block), 0), 0);
    return splitter
        ->goes_far[op_of(source, counter) == IR_ADD ? operand_of(source, counter, 0) : counter];
}

// A byte whose sign is not that of the limit needs no comparing, and any other is in the unsigned
// order. The branch costs no more than flipping the sign bit. Gives the comparison that is left.
static IrOp settle_by_sign(Splitter *splitter, IrOp op, Multibyte *a, Multibyte *b) {
    ByteBuilder *builder = &splitter->builder;
    op = put_number_right(builder, op, a, b);
    ValueId top = a->at[a->count - 1];
    int limit = lone_top_byte(builder, b);
    if (limit <= 0 || byte_bounds(builder, top).most <= INT8_MAX ||
        ir_value(builder->ir.function, top)->op == IR_CONSTANT)
        return op;
    bool asks_less = op == IR_LESS_SIGNED, is_negative = limit > INT8_MAX;
    leave_early(splitter, test_of(builder, top, true), is_negative, asks_less == is_negative,
                EVEN_SHARE);
    if (limit > 1)
        return asks_less ? IR_LESS : IR_NOT_LESS;
    *a = (Multibyte){{top}, 1};
    *b = (Multibyte){{byte_constant(builder, 0)}, 1};
    return asks_less ? IR_EQUAL : IR_NOT_EQUAL;
}

// Gives the last test, which is to be inverted or not.
static Truth split_comparison(Splitter *splitter, IrOp op, Multibyte a, Multibyte b) {
    ByteBuilder *builder = &splitter->builder;
    if (op == IR_LESS_SIGNED || op == IR_NOT_LESS_SIGNED)
        op = settle_by_sign(splitter, op, &a, &b);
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
        leave_early(splitter, test_difference(builder, a.at[1], b.at[1]), false, op == IR_LESS,
                    RARE_SHARE);
        a.count = b.count = 1;
    }
    Truth truth = wide_order(builder, op, a, b);
    truth.byte = test_of(builder, truth.byte, truth.is_sign);
    return truth;
}

void survey_shifts(Splitter *splitter) {
    const IrFunction *source = splitter->source;
    Memberships shifts = {0};
    for (ValueId id = 1; id < source->values.count && splitter->ranges; id++) {
        const IrValue *value = ir_value(source, id);
        if ((value->op == IR_SHIFT_LEFT || value->op == IR_SHIFT_RIGHT) &&
            byte_number(source, value->operands[1]) == 1)
            VECTOR_PUSH(splitter->arena, &shifts, (Membership){value->operands[0], id});
    }
    splitter->shifts = groups_build(splitter->arena, &shifts, source->values.count);
}

// True if the shift could as well be done at the end of this block.
static bool can_be_done_here(const Splitter *splitter, ValueId id, IrOp op) {
    const IrValue *shift = ir_value(splitter->source, id);
    BlockId block = splitter->builder.ir.block;
    if (shift->op != op || splitter->graph.loop[shift->block] != splitter->graph.loop[block])
        return false;
    if (shift->block != block)
        return !splitter->bytes[id] && ir_dominates(&splitter->graph, block, shift->block);
    FOR_EACH (user, &ir_block(splitter->source, block)->code) {
        const IrValue *value = ir_value(splitter->source, *user);
        for (uint32_t i = 0; i < value->operand_count && value->op != IR_PHI; i++)
            if (value->operands[i] == id)
                return false;
    }
    return true;
}

// Code that takes a value apart tests the bit at one end, and shifts that out whichever way it
// goes. If the shift comes first, it leaves the bit in the carry. Gives that, or else the test as
// it was.
static ValueId test_by_shifting(Splitter *splitter, ValueId test) {
    ByteBuilder *builder = &splitter->builder;
    const IrFunction *function = builder->ir.function;
    const IrValue *value = ir_value(function, test);
    if (value->op != IR_LESS_SIGNED &&
        (value->op != IR_NOT_EQUAL || byte_number(function, value->operands[1]) != 0))
        return test;
    bool is_left = value->op == IR_LESS_SIGNED;
    ValueId byte = value->operands[0];
    const IrValue *mask = ir_value(function, byte);
    if (!is_left)
        byte = mask->op == IR_AND && byte_number(function, mask->operands[1]) == 1
                   ? mask->operands[0]
                   : NO_VALUE;
    ValueId whole = byte && byte < splitter->shifted.count ? splitter->shifted.at[byte] : NO_VALUE;
    if (!whole || !ir_dominates(&splitter->graph,
                                ir_value(splitter->source, whole)->block
                                    ? ir_value(splitter->source, whole)->block
                                    : ENTRY_BLOCK,
                                builder->ir.block))
        return test;
    Multibyte bytes = bytes_of(splitter, whole);
    IrOp op = is_left ? IR_SHIFT_LEFT : IR_SHIFT_RIGHT;
    Members shifts = group_members(&splitter->shifts, whole);
    float runs = 0;
    FOR_EACH (shift, &shifts)
        if (shifts.count <= MOST_SHIFTS && can_be_done_here(splitter, *shift, op))
            runs +=
                ir_block(splitter->source, ir_value(splitter->source, *shift)->block)->frequency;
    if (bytes.at[is_left ? bytes.count - 1 : 0] != byte ||
        runs <= EARLY_SHARE * ir_block(splitter->source, builder->ir.block)->frequency)
        return test;
    ValueId carry = rotate_all(builder, is_left ? IR_ROTATE_LEFT : IR_ROTATE_RIGHT, &bytes,
                               byte_constant(builder, 0));
    FOR_EACH (shift, &shifts)
        if (can_be_done_here(splitter, *shift, op))
            remember_bytes(splitter, *shift, &bytes);
    return test_of(builder, carry, false);
}

// If a signed difference fits its width, its sign is the answer.
static bool cannot_overflow(const Splitter *splitter, const IrValue *test) {
    if (!splitter->ranges || (test->op != IR_LESS_SIGNED && test->op != IR_NOT_LESS_SIGNED))
        return false;
    Range a = range_in(splitter->ranges, test->operands[0], test->block);
    Range b = range_in(splitter->ranges, test->operands[1], test->block);
    int64_t most = (int64_t)(width_mask(a.width) >> 1);
    return a.width < MAX_WIDTH && !(range_is_exact(b) && !b.low) &&
           a.signed_low - b.signed_high >= -most - 1 && a.signed_high - b.signed_low <= most;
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
    if (is_fused && cannot_overflow(splitter, test))
        a = wide_subtract_in_chain(builder, a, bytes_of(splitter, test->operands[1]));
    else if (is_fused)
        b = bytes_of(splitter, test->operands[1]);
    Truth truth = is_fused ? compare_for_arm(splitter, test) : (Truth){0};
    if (truth.byte)
        truth.byte = test_of(builder, truth.byte, false);
    else
        truth = split_comparison(splitter, is_fused ? test->op : IR_NOT_EQUAL, a, b);
    if (!splitter->exits.count || VECTOR_LAST(&splitter->exits).block != branch->block)
        truth.byte = test_by_shifting(splitter, truth.byte);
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
