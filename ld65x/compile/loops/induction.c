#include "ld65x/compile/loops/induction.h"

#include "ld65x/compile/ssa/terminators.h"

#include <sys/param.h>

enum {
    WIDEST_COUNTER = 4,
    LARGEST_STRIDE = INT16_MAX,
    FURTHEST_GUARD = 6, // in dominators
};

Induction start_induction(Nest *nest) {
    nest_ranges(nest);
    nest_aliases(nest);
    return (Induction){.nest = nest, .of = ARENA_ARRAY(nest->arena, Progress, nest->value_count)};
}

Progress progress_of(const Induction *induction, ValueId id) {
    const Nest *nest = induction->nest;
    id = ir_resolve(nest->function, id);
    BlockId block = ir_value(nest->function, id)->block;
    if (loop_holds(nest, induction->loop, block))
        return id < nest->value_count && nest->graph->loop[block] == induction->loop->id
                   ? induction->of[id]
                   : (Progress){0};
    Range range = range_in(nest->ranges, id, induction->loop->preheader);
    return (Progress){.is_linear = true, .first = id, .range = range, .first_range = range};
}

static Wide low_of(Range range, bool is_signed) {
    return is_signed ? (Wide)range.signed_low : (Wide)range.low;
}

static Wide high_of(Range range, bool is_signed) {
    return is_signed ? (Wide)range.signed_high : (Wide)range.high;
}

// True if no number of the range wraps when this is added.
static bool has_room(Range range, Wide added, bool is_signed) {
    Range full = full_range(range.width);
    return low_of(range, is_signed) + added >= low_of(full, is_signed) &&
           high_of(range, is_signed) + added <= high_of(full, is_signed);
}

bool never_wraps(const Induction *induction, Progress progress, bool is_signed) {
    Wide span = high_of(progress.range, is_signed) - low_of(progress.range, is_signed);
    return span + size_of_stride(progress.stride) <= width_mask(progress.range.width) ||
           has_room(progress.first_range, (Wide)progress.stride * induction->repeats.most,
                    is_signed);
}

static Progress progress_of_phi(Induction *induction, ValueId phi) {
    Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    if (ir_value(function, phi)->block != induction->loop->header ||
        induction->counters.count == MOST_COUNTERS)
        return (Progress){0};
    ValueId next = ir_resolve(function, *phi_input(function, phi, induction->loop->latch));
    if (!is_by_number(function, next, IR_ADD) || operand_of(function, next, 0) != phi)
        return (Progress){0};
    int64_t stride = signed_number(second_number(function, next), width_of(function, phi));
    if (!stride || stride < -LARGEST_STRIDE || stride > LARGEST_STRIDE)
        return (Progress){0};
    Progress progress =
        progress_of(induction, *phi_input(function, phi, induction->loop->preheader));
    progress.stride = (int32_t)stride;
    progress.range = range_of(nest->ranges, phi);
    progress.counters = 1U << induction->counters.count;
    VECTOR_PUSH(nest->arena, &induction->counters,
                (Counter){phi, next, progress.first, progress.stride});
    return progress;
}

// False if the operation does not keep its operands linear.
static bool find_stride(const Induction *induction, ValueId id, const Progress *in,
                        int64_t *stride) {
    const IrFunction *function = induction->nest->function;
    IrOp op = op_of(function, id);
    *stride = in[0].stride;
    if (!in[0].stride && !in[1].stride)
        return true;
    if (op == IR_ADD || op == IR_SUBTRACT)
        *stride += op == IR_ADD ? in[1].stride : -in[1].stride;
    else if (is_by_number(function, id, IR_MULTIPLY))
        *stride *= signed_number(second_number(function, id), width_of(function, id));
    else if (is_by_number(function, id, IR_SHIFT_LEFT) && second_number(function, id) < 16)
        *stride *= 1 << second_number(function, id);
    else
        return op == IR_TRUNCATE ||
               (is_extension(op) && never_wraps(induction, in[0], op == IR_EXTEND_SIGNED));
    return true;
}

static Progress progress_of_operation(Induction *induction, ValueId id) {
    IrValue value = *ir_value(induction->nest->function, id);
    Progress in[2] = {0};
    for (uint32_t i = 0; i < value.operand_count; i++)
        if (!(in[i] = progress_of(induction, value.operands[i])).is_linear ||
            in[i].range.width > WIDEST_COUNTER)
            return (Progress){0};
    int64_t stride;
    if (!find_stride(induction, id, in, &stride))
        return (Progress){0};
    stride = signed_number((uint64_t)stride, value.width);
    if (stride < -LARGEST_STRIDE || stride > LARGEST_STRIDE)
        return (Progress){0};
    IrOp op = (IrOp)value.op;
    return (Progress){true,
                      (int32_t)stride,
                      make(&induction->nest->rewriter, op, value.width, in[0].first, in[1].first),
                      range_of_operation(op, value.width, in[0].range, in[1].range),
                      range_of_operation(op, value.width, in[0].first_range, in[1].first_range),
                      in[0].counters | in[1].counters,
                      in[0].cycles + in[1].cycles + cost_of(induction->nest, id).cycles};
}

static Range range_before(const Induction *induction, ValueId id) {
    return range_in(induction->nest->ranges, id, induction->loop->preheader);
}

// True if the comparison is known to hold when the loop is entered, by ranges or by a guard.
static bool holds_on_entry(const Induction *induction, IrOp op, ValueId a, ValueId b) {
    Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    if (range_of_operation(op, 1, range_before(induction, a), range_before(induction, b)).low)
        return true;
    ValueId wanted = make(&nest->rewriter, op, 1, a, b); // in the form that a guard has
    if (!ir_is(ir_value(function, wanted), IR_IS_COMPARISON))
        return false;
    op = op_of(function, wanted);
    a = operand_of(function, wanted, 0);
    b = operand_of(function, wanted, 1);
    BlockId block = induction->loop->preheader;
    for (unsigned i = 0; i < FURTHEST_GUARD && block; i++, block = nest->graph->dominator[block]) {
        const Indexes *from = &ir_block(function, block)->predecessors;
        if (from->count != 1 || op_of(function, ir_terminator(function, from->at[0])) != IR_BRANCH)
            continue;
        ValueId test = operand_of(function, ir_terminator(function, from->at[0]), 0);
        bool is_true = ir_block(function, from->at[0])->successors.at[0] == block;
        if (op_of(function, test) == (is_true ? op : opposite_comparison(op)) &&
            operand_of(function, test, 0) == a && operand_of(function, test, 1) == b)
            return true;
    }
    return false;
}

static bool is_multiple(const IrFunction *function, ValueId id, uint32_t of) {
    if (is_number(function, id))
        return number_of(function, id) % of == 0;
    uint64_t offset = 0;
    id = without_offset(function, id, &offset);
    return is_power_of_two(of) && !((~evident_zeros(function, id) | offset) & (of - 1));
}

// Gives the repeats times the size of the stride, and perhaps part of a stride more; or NO_VALUE.
static ValueId make_distance(Induction *induction, IrOp op, bool is_first, Progress tested,
                             Progress limit) {
    Rewriter *rewriter = &induction->nest->rewriter;
    bool rises = tested.stride > 0;
    uint32_t step = size_of_stride(tested.stride);
    ValueId distance = make(rewriter, IR_SUBTRACT, tested.range.width,
                            rises ? limit.first : tested.first, rises ? tested.first : limit.first);
    bool is_whole = is_multiple(rewriter->function, distance, step);
    if (is_equality(op))
        return op == IR_NOT_EQUAL && is_whole ? distance : NO_VALUE;
    bool is_strict = unsigned_comparison(op) == IR_LESS;
    uint32_t beyond = is_strict && is_whole && is_power_of_two(step) ? 0 : step - is_strict;
    ValueId before = make_by_number(rewriter, IR_ADD, tested.first, (uint64_t)-tested.stride);
    // A counter that steps by 1 could wrap only in a loop that never ends.
    bool ends = step == 1 && has_one_end(induction->loop) && induction->repeats.most != UINT64_MAX;
    if (rises != (is_strict == is_first) ||
        !(ends ||
          has_room(limit.range, rises ? (Wide)beyond : -(Wide)beyond, is_signed_comparison(op))) ||
        !holds_on_entry(induction, op, is_first ? before : limit.first,
                        is_first ? limit.first : before))
        return NO_VALUE;
    return make_by_number(rewriter, IR_ADD, distance, beyond);
}

static void count_repeats(Induction *induction) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    BlockId latch = induction->loop->latch;
    int side = leaving_side(nest, induction->loop, latch);
    if (side < 0)
        return;
    ValueId test = operand_of(function, ir_terminator(function, latch), 0);
    bool compares = ir_is(ir_value(function, test), IR_IS_COMPARISON);
    IrOp op = compares ? op_of(function, test) : IR_NOT_EQUAL;
    ValueId operands[] = {compares ? operand_of(function, test, 0) : test,
                          compares ? operand_of(function, test, 1)
                                   : ir_constant(function, width_of(function, test), 0)};
    bool is_first = progress_of(induction, operands[0]).stride;
    Progress tested = progress_of(induction, operands[!is_first]);
    Progress limit = progress_of(induction, operands[is_first]);
    if (!tested.stride || !limit.is_linear || limit.stride)
        return;
    op = side ? op : opposite_comparison(op);
    ValueId distance = make_distance(induction, op, is_first, tested, limit);
    uint32_t step = size_of_stride(tested.stride);
    if (!distance || !(is_power_of_two(step) || is_number(function, distance)))
        return;
    Repeats *repeats = &induction->repeats;
    *repeats = (Repeats){make_by_number(&nest->rewriter, IR_DIVIDE, distance, step),
                         range_before(induction, distance).high / step,
                         repeats->most,
                         operands[!is_first],
                         ir_block(function, latch)->successors.at[side],
                         op};
    // What is left of `p + n - p - 1` is n - 1, and something may be known of n.
    uint64_t offset = 0;
    Range rest = range_before(induction, without_offset(function, distance, &offset));
    rest = range_of_operation(IR_ADD, rest.width, rest,
                              exact_range(rest.width, offset & width_mask(rest.width)));
    repeats->greatest = MIN(repeats->greatest, rest.high / step);
    repeats->most = MIN(repeats->most, repeats->greatest);
    if (has_one_end(induction->loop))
        repeats->greatest = repeats->most;
}

// A walk that never misses a round comes to the end of its object, or of the memory.
static void bound_by_walks(Induction *induction) {
    Nest *nest = induction->nest;
    FOR_EACH (id, &induction->loop->accesses) {
        const IrValue *access = ir_value(nest->function, *id);
        if (!is_access(access) || access->flags & IR_VOLATILE ||
            access->operands[0] >= nest->value_count ||
            !ir_dominates(nest->graph, access->block, induction->loop->latch))
            continue;
        uint32_t step = size_of_stride(progress_of(induction, access->operands[0]).stride);
        uint32_t size = object_size(nest->aliases, origin_of(nest->aliases, access->operands[0]));
        if (step)
            induction->repeats.most = MIN(induction->repeats.most, MIN(size, UINT16_MAX) / step);
    }
}

void study_loop(Induction *induction, const Loop *loop) {
    Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    induction->loop = loop;
    induction->moving.count = induction->counters.count = 0;
    induction->repeats = (Repeats){.most = most_repeats(nest->ranges, loop->id)};
    nest->rewriter.builder.where = ir_value(function, ir_terminator(function, loop->latch))->where;
    FOR_EACH (block, &loop->blocks)
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *value = ir_value(function, *id);
            if (nest->graph->loop[*block] != loop->id || *id >= nest->value_count ||
                value->width > WIDEST_COUNTER)
                continue;
            induction->of[*id] = value->op == IR_PHI ? progress_of_phi(induction, *id)
                                 : value->op >= IR_ADD && value->op <= IR_EXTEND_SIGNED
                                     ? progress_of_operation(induction, *id)
                                     : (Progress){0};
            if (induction->of[*id].stride)
                VECTOR_PUSH(nest->arena, &induction->moving, *id);
        }
    bound_by_walks(induction);
    count_repeats(induction);
    bool had_changed = nest->changed;
    put_at_end(nest, loop->preheader);
    nest->changed = had_changed;
}

ValueId make_last(Induction *induction, ValueId first, int32_t stride, unsigned more) {
    Rewriter *rewriter = &induction->nest->rewriter;
    unsigned width = width_of(rewriter->function, first);
    ValueId rounds = induction->repeats.value;
    unsigned own = width_of(rewriter->function, rounds);
    if (own < width && induction->repeats.greatest + more > width_mask(own))
        rounds = make_resized(rewriter, rounds, width);
    rounds = make_resized(rewriter, make_by_number(rewriter, IR_ADD, rounds, more), width);
    return make(rewriter, stride < 0 ? IR_SUBTRACT : IR_ADD, width, first,
                make_by_number(rewriter, IR_MULTIPLY, rounds, size_of_stride(stride)));
}

Counter add_counter(Induction *induction, ValueId first, ValueId step) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    const Loop *loop = induction->loop;
    unsigned width = width_of(function, first);
    put_at_end(nest, loop->preheader);
    ValueId phi = IR_BUILD(&nest->rewriter.builder, IR_PHI, width, first, first);
    put_at_start(nest, loop->header);
    ValueId next = IR_BUILD(&nest->rewriter.builder, IR_ADD, width, phi, step);
    put_before_test(nest, loop->latch);
    *phi_input(function, phi, loop->latch) = next;
    return (Counter){phi, next, first, 0};
}

uint32_t counter_from(Induction *induction, ValueId first, int32_t stride) {
    IrFunction *function = induction->nest->function;
    put_at_end(induction->nest, induction->loop->preheader);
    for (uint32_t i = 0; i < induction->counters.count; i++)
        if (induction->counters.at[i].first == first && induction->counters.at[i].stride == stride)
            return i;
    ValueId step = ir_constant(function, width_of(function, first), (uint64_t)stride);
    Counter counter = add_counter(induction, first, step);
    counter.stride = stride;
    VECTOR_PUSH(induction->nest->arena, &induction->counters, counter);
    return induction->counters.count - 1;
}

void repeat_if(Induction *induction, ValueId test) {
    Nest *nest = induction->nest;
    BlockId latch = induction->loop->latch;
    ValueId branch = ir_terminator(nest->function, latch);
    put_at_end(nest, latch);
    ir_value(nest->function, branch)->operands[0] = test;
    if (ir_block(nest->function, latch)->successors.at[0] != induction->loop->header)
        swap_successors(nest->function, branch);
    nest->changed = true;
}

uint32_t exact_rounds(const Induction *induction) {
    const IrFunction *function = induction->nest->function;
    ValueId repeats = induction->repeats.value;
    return is_number(function, repeats) ? (uint32_t)number_of(function, repeats) + 1 : 0;
}
