// Narrowing by ranges. C computes with ints, where this CPU pays for every byte and for every sign.
// An operation whose result or operands fit in fewer bytes is done in those, and unsigned if it can
// be. Every value keeps its meaning: truncations and extensions with zeros cost nothing.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ranges.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/ssa/terminators.h"

#include <sys/param.h>

enum {
    BYTES_WORTH_A_SIGN = 2 // extending a sign costs about as much as computing one more byte
};

typedef struct {
    Rewriter rewriter;
    IrFunction *function;
    const Ranges *ranges;
    Indexes switches; // blocks whose switch has lost cases
} Narrower;

// The instruction at hand, with the ranges of its result and its first two operands.
typedef struct {
    ValueId id;
    IrValue value;
    Range result, a, b;
} Subject;

static ValueId extended(Narrower *narrower, const Subject *subject, IrOp op, unsigned width,
                        IrOp extension) {
    ValueId narrow = make_narrow(&narrower->rewriter, subject->id, op, width);
    return make(&narrower->rewriter, extension, subject->value.width, narrow, NO_VALUE);
}

// Two numbers that are closer than 256 are equal if their low bytes are.
static unsigned width_to_tell_apart(Range a, Range b) {
    Wide as_unsigned = MAX((Wide)a.high - b.low, (Wide)b.high - a.low);
    Wide as_signed = MAX((Wide)a.signed_high - b.signed_low, (Wide)b.signed_high - a.signed_low);
    return bytes_to_hold((uint64_t)MIN(as_unsigned, as_signed));
}

// Where nothing wraps, `x + 8 < 200` is `x < 192`, and `x - y < 0` is `x < y`.
static ValueId compare_terms(Narrower *narrower, const Subject *subject) {
    const IrValue *sum = ir_value(narrower->function, subject->value.operands[0]);
    IrOp op = (IrOp)subject->value.op;
    if (!is_number(narrower->function, subject->value.operands[1]) ||
        (sum->op != IR_ADD && sum->op != IR_SUBTRACT))
        return NO_VALUE;
    ValueId x = sum->operands[0], y = sum->operands[1];
    Range first = range_in(narrower->ranges, x, sum->block),
          second = range_in(narrower->ranges, y, sum->block);
    int64_t limit = subject->b.signed_low;
    if (unsigned_width(first) == sum->width || sum->width > MAX_WIDTH / 2)
        return NO_VALUE;
    if (sum->op == IR_SUBTRACT)
        return is_signed_comparison(op) && !limit && unsigned_width(second) < sum->width
                   ? make(&narrower->rewriter, unsigned_comparison(op), 1, x, y)
                   : NO_VALUE;
    if (!is_number(narrower->function, y) ||
        !is_used_once(&narrower->rewriter, subject->value.operands[0]))
        return NO_VALUE;
    int64_t addend = second.signed_low, most = (int64_t)(width_mask(sum->width) >> 1);
    if (first.signed_high + addend > most || limit - addend <= 0 || limit - addend > most ||
        (!is_signed_comparison(op) && (first.signed_low + addend < 0 || limit < 0)))
        return NO_VALUE;
    return make_by_number(&narrower->rewriter, unsigned_comparison(op), x,
                          (uint64_t)(limit - addend));
}

static ValueId narrow_comparison(Narrower *narrower, const Subject *subject) {
    Range a = subject->a, b = subject->b;
    IrOp op = (IrOp)subject->value.op;
    if ((a.signed_low >= 0 && b.signed_low >= 0) || (a.signed_high < 0 && b.signed_high < 0))
        op = unsigned_comparison(op);
    unsigned width = MAX(signed_width(a), signed_width(b)), apart = width_to_tell_apart(a, b);
    if (!is_signed_comparison(op))
        width = MIN(width, MAX(unsigned_width(a), unsigned_width(b)));
    // A counter that stops at 256 is below that until its low byte is 0.
    bool is_at_most = is_signed_comparison(op) ? a.signed_high <= b.signed_low : a.high <= b.low;
    if (!is_equality(op) && is_at_most && apart < width)
        op = unsigned_comparison(op) == IR_LESS ? IR_NOT_EQUAL : IR_EQUAL;
    if (is_equality(op))
        width = MIN(width, apart);
    if (op != subject->value.op || width < a.width)
        return make_narrow(&narrower->rewriter, subject->id, op, width);
    return is_equality(op) ? NO_VALUE : compare_terms(narrower, subject);
}

static ValueId narrow_division(Narrower *narrower, const Subject *subject) {
    Range a = subject->a, b = subject->b;
    IrOp op = (IrOp)subject->value.op;
    bool is_signed = op == IR_DIVIDE_SIGNED || op == IR_REMAINDER_SIGNED;
    if (is_signed && (a.signed_low < 0 || b.signed_low < 0)) {
        unsigned width = MAX(MAX(signed_width(a), signed_width(b)), signed_width(subject->result));
        return width < a.width ? extended(narrower, subject, op, width, IR_EXTEND_SIGNED)
                               : NO_VALUE;
    }
    op = op == IR_DIVIDE || op == IR_DIVIDE_SIGNED ? IR_DIVIDE : IR_REMAINDER;
    if (op == IR_REMAINDER && a.high < b.low)
        return subject->value.operands[0];
    unsigned width = MAX(unsigned_width(a), unsigned_width(b));
    return is_signed || width < a.width ? extended(narrower, subject, op, width, IR_EXTEND)
                                        : NO_VALUE;
}

static ValueId narrow_right_shift(Narrower *narrower, const Subject *subject) {
    Range a = subject->a;
    bool is_signed = subject->value.op == IR_SHIFT_RIGHT_SIGNED;
    if (is_signed && a.signed_low < 0)
        return signed_width(a) < a.width ? extended(narrower, subject, IR_SHIFT_RIGHT_SIGNED,
                                                    signed_width(a), IR_EXTEND_SIGNED)
                                         : NO_VALUE;
    return is_signed || unsigned_width(a) < a.width
               ? extended(narrower, subject, IR_SHIFT_RIGHT, unsigned_width(a), IR_EXTEND)
               : NO_VALUE;
}

// The step of a counter that starts below 0 is left as wide as the counter, or its range is lost.
static bool steps_wide_counter(const Narrower *narrower, const Subject *subject) {
    const IrFunction *function = narrower->function;
    const IrValue *phi = resolved(function, subject->value.operands[0]);
    if (subject->value.op != IR_ADD || phi->op != IR_PHI || phi->operand_count != 2 ||
        !is_number(function, subject->value.operands[1]) || subject->a.signed_low >= 0)
        return false;
    return phi->operands[0] == subject->id || phi->operands[1] == subject->id;
}

static ValueId narrow_modular(Narrower *narrower, const Subject *subject) {
    IrOp op = (IrOp)subject->value.op;
    Range a = subject->a, b = subject->b, result = subject->result;
    uint64_t all = width_mask(result.width);
    if ((op == IR_AND && (a.zeros | b.ones) == all) || (op == IR_OR && (a.ones | b.zeros) == all))
        return subject->value.operands[0];
    if (unsigned_width(result) < result.width && !steps_wide_counter(narrower, subject))
        return extended(narrower, subject, op, unsigned_width(result), IR_EXTEND);
    if (signed_width(result) + BYTES_WORTH_A_SIGN <= result.width)
        return extended(narrower, subject, op, signed_width(result), IR_EXTEND_SIGNED);
    return NO_VALUE;
}

static ValueId narrow_conversion(Narrower *narrower, const Subject *subject) {
    Rewriter *rewriter = &narrower->rewriter;
    bool is_signed = subject->value.op == IR_FLOAT_FROM_SIGNED && subject->a.signed_low < 0;
    IrOp op = is_signed ? IR_FLOAT_FROM_SIGNED : IR_FLOAT_FROM_UNSIGNED;
    unsigned width = is_signed ? signed_width(subject->a) : unsigned_width(subject->a);
    if (op == subject->value.op && width == subject->a.width)
        return NO_VALUE;
    return make(rewriter, op, subject->value.width,
                make_resized(rewriter, subject->value.operands[0], width), NO_VALUE);
}

static ValueId narrow_branch(Narrower *narrower, const Subject *subject) {
    Rewriter *rewriter = &narrower->rewriter;
    bool takes_first = edge_may_run(narrower->ranges, subject->value.block, 0);
    unsigned width = width_to_tell_apart(subject->a, exact_range(subject->a.width, 0));
    ValueId *tested = &subject->value.operands[0];
    if (takes_first != edge_may_run(narrower->ranges, subject->value.block, 1))
        *tested = ir_constant(narrower->function, 1, takes_first);
    else if (width < subject->a.width)
        *tested = make_resized(rewriter, *tested, width);
    else
        return NO_VALUE;
    return subject->id;
}

static ValueId narrow_switch(Narrower *narrower, const Subject *subject) {
    IrCases *cases = subject->value.cases;
    Range tested = subject->a;
    uint32_t kept = 0, before = cases->count;
    FOR_EACH (one, cases)
        if (range_includes(tested, exact_range(tested.width, one->number)))
            cases->at[kept++] = *one;
    cases->count = kept;
    if (kept < before)
        VECTOR_PUSH(narrower->rewriter.arena, &narrower->switches, subject->value.block);
    // Cutting off a sign leaves the cases in their order.
    unsigned width = MIN(unsigned_width(tested), signed_width(tested));
    FOR_EACH (one, cases)
        one->number &= width_mask(width);
    subject->value.operands[0] =
        make_resized(&narrower->rewriter, subject->value.operands[0], width);
    return kept < before || width < tested.width ? subject->id : NO_VALUE;
}

static ValueId narrow_operation(Narrower *narrower, const Subject *subject) {
    IrOp op = (IrOp)subject->value.op;
    if (IR_OPS[op].classes & IR_IS_COMPARISON)
        return narrow_comparison(narrower, subject);
    if (is_modular(op))
        return narrow_modular(narrower, subject);
    if (op >= IR_DIVIDE && op <= IR_REMAINDER_SIGNED)
        return narrow_division(narrower, subject);
    switch (op) {
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_SIGNED: return narrow_right_shift(narrower, subject);
    case IR_EXTEND_SIGNED:
        return subject->a.signed_low < 0
                   ? NO_VALUE
                   : make_resized(&narrower->rewriter, subject->value.operands[0],
                                  subject->value.width);
    case IR_FLOAT_FROM_SIGNED:
    case IR_FLOAT_FROM_UNSIGNED: return narrow_conversion(narrower, subject);
    case IR_BRANCH: return narrow_branch(narrower, subject);
    case IR_SWITCH: return narrow_switch(narrower, subject);
    default: return NO_VALUE;
    }
}

// Lets an instruction that stays wide see which bytes of its operands are 0 here.
static ValueId narrow_operands(Narrower *narrower, ValueId id) {
    Rewriter *rewriter = &narrower->rewriter;
    IrValue value = *ir_value(narrower->function, id);
    bool is_access = ir_is(&value, IR_READS_MEMORY | IR_WRITES_MEMORY);
    ValueId result = NO_VALUE;
    for (uint32_t i = (uint32_t)is_access + (value.op == IR_MOVE); i < value.operand_count; i++) {
        ValueId operand = value.operands[i];
        if (is_number(narrower->function, operand))
            continue;
        Range range = range_in(narrower->ranges, operand, value.block);
        unsigned width = unsigned_width(range);
        unsigned used = value.op == IR_TRUNCATE ? value.width : range.width;
        if (range_is_exact(range))
            value.operands[i] = ir_constant(narrower->function, range.width, range.low);
        else if (width < MIN(used, bytes_to_hold(~evident_zeros(narrower->function, operand))))
            value.operands[i] =
                make_resized(rewriter, make_resized(rewriter, operand, width), range.width);
        result = value.operands[i] == operand ? result : id;
    }
    return result;
}

// The value that a phi merges with numbers, if on their ways it is those numbers; or NO_VALUE.
static ValueId same_on_every_way(const Narrower *narrower, const IrValue *phi) {
    const IrFunction *function = narrower->function;
    ValueId same = NO_VALUE;
    for (uint32_t i = 0; i < phi->operand_count && !same; i++)
        same = is_number(function, phi->operands[i]) ? NO_VALUE : phi->operands[i];
    BlockId home = ir_value(function, same)->block;
    if (!same || home == phi->block ||
        (home && !ir_dominates(&narrower->rewriter.graph, home, phi->block)))
        return NO_VALUE;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        if (phi->operands[i] == same)
            continue;
        BlockId from = ir_block(function, phi->block)->predecessors.at[i];
        Range range = range_on_edge(narrower->ranges, same, from, phi->block);
        if (!range_is_exact(range) || !is_the_number(function, phi->operands[i], range.low))
            return NO_VALUE;
    }
    return same;
}

static ValueId narrow_instruction(void *context, ValueId id) {
    Narrower *narrower = context;
    Subject subject = {.id = id, .value = *ir_value(narrower->function, id)};
    const IrValue *value = &subject.value;
    if (value->width)
        subject.result = range_of(narrower->ranges, id);
    if (range_is_exact(subject.result) && value->op != IR_CALL)
        return ir_constant(narrower->function, value->width, subject.result.low);
    if (value->op == IR_PHI) {
        ValueId same = same_on_every_way(narrower, value);
        return same ? same : narrow_modular(narrower, &subject);
    }
    if (!ir_is(value, IR_READS_MEMORY | IR_WRITES_MEMORY) && value->operand_count) {
        subject.a = range_in(narrower->ranges, value->operands[0], value->block);
        if (value->operand_count > 1)
            subject.b = range_in(narrower->ranges, value->operands[1], value->block);
    }
    ValueId result = narrow_operation(narrower, &subject);
    return result ? result : narrow_operands(narrower, id);
}

static void remove_caseless_edges(Narrower *narrower, BlockId block) {
    IrFunction *function = narrower->function;
    uint32_t count = ir_block(function, block)->successors.count;
    bool *has_case = ARENA_ARRAY(narrower->rewriter.arena, bool, count);
    FOR_EACH (one, ir_value(function, ir_terminator(function, block))->cases)
        has_case[one->successor] = true;
    for (uint32_t i = count; i-- > 1;)
        if (!has_case[i])
            merge_successors(function, block, i, 0);
}

bool narrow_to_ranges(const Compilation *compilation, IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Narrower narrower = {.function = function};
    start_rewriter(&narrower.rewriter, scratch, compilation, function);
    narrower.ranges = find_ranges(scratch, compilation, function, &narrower.rewriter.graph);
    rewrite_blocks(&narrower.rewriter, narrow_instruction, &narrower);
    if (narrower.rewriter.changed)
        ir_tidy(function);
    FOR_EACH (block, &narrower.switches)
        remove_caseless_edges(&narrower, *block);
    if (narrower.switches.count)
        ir_tidy(function);
    arena_destroy(scratch);
    return narrower.rewriter.changed;
}
