#include "ld65x/compile/loops/induction.h"

#include "ld65x/compile/loops/sums.h"
#include "ld65x/compile/ssa/terminators.h"

#include <sys/param.h>

enum {
    WIDEST_COUNTER = 4,
    LARGEST_STRIDE = INT16_MAX,
    DEEPEST_LOOK = 3,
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

// What is added to a phi to make its next value; 0 if it is made otherwise. Narrowing may have left
// the sum in fewer bytes than the phi has.
static int64_t step_of_phi(const Nest *nest, ValueId phi, ValueId next) {
    const IrFunction *function = nest->function;
    IrOp op = op_of(function, next);
    ValueId sum = is_extension(op) ? operand_of(function, next, 0) : next;
    if (!is_by_number(function, sum, IR_ADD))
        return 0;
    ValueId old = operand_of(function, sum, 0);
    unsigned width = width_of(function, sum);
    int64_t step = signed_number(second_number(function, sum), width);
    if (old == phi)
        return step;
    if (op_of(function, old) != IR_TRUNCATE || operand_of(function, old, 0) != phi)
        return 0;
    Range before = range_of(nest->ranges, phi);
    Range after = wrapped_range(before.width, (Wide)before.signed_low + step,
                                (Wide)before.signed_high + step);
    return (op == IR_EXTEND ? unsigned_width(after) : signed_width(after)) <= width ? step : 0;
}

static Progress progress_of_phi(Induction *induction, ValueId phi) {
    Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    if (ir_value(function, phi)->block != induction->loop->header ||
        induction->counters.count == MOST_COUNTERS)
        return (Progress){0};
    ValueId next = ir_resolve(function, *phi_input(function, phi, induction->loop->latch));
    int64_t stride = step_of_phi(nest, phi, next);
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

// Of a value from before the loop, which may be newer than the ranges.
static Range range_before(const Induction *induction, ValueId id, unsigned depth) {
    const Nest *nest = induction->nest;
    const IrValue *value = resolved(nest->function, id);
    if (id < nest->value_count || !depth || value->op < IR_ADD || value->op > IR_EXTEND_SIGNED)
        return range_in(nest->ranges, id, induction->loop->preheader);
    Range operands[2] = {0};
    for (uint32_t i = 0; i < value->operand_count; i++)
        operands[i] = range_before(induction, value->operands[i], depth - 1);
    Range range = range_of_operation((IrOp)value->op, value->width, operands[0], operands[1]);
    return range_is_empty(range) ? full_range(value->width) : range;
}

// What has just been made has not been through value numbering.
static bool are_alike(const IrFunction *function, ValueId a, ValueId b, unsigned depth) {
    const IrValue *one = resolved(function, a), *other = resolved(function, b);
    if (one == other)
        return true;
    if (!depth || one->op != other->op || one->width != other->width || one->op < IR_ADD ||
        one->op > IR_EXTEND_SIGNED)
        return false;
    for (uint32_t i = 0; i < one->operand_count; i++)
        if (!are_alike(function, one->operands[i], other->operands[i], depth - 1))
            return false;
    return true;
}

// True if the comparison is known to hold when the loop is entered, by ranges or by a guard.
static bool holds_on_entry(const Induction *induction, IrOp op, bool is_first, ValueId counter,
                           ValueId limit) {
    ValueId a = is_first ? counter : limit, b = is_first ? limit : counter;
    Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    if (range_of_operation(op, 1, range_before(induction, a, DEEPEST_LOOK),
                           range_before(induction, b, DEEPEST_LOOK))
            .low)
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
            are_alike(function, operand_of(function, test, 0), a, DEEPEST_LOOK) &&
            are_alike(function, operand_of(function, test, 1), b, DEEPEST_LOOK))
            return true;
    }
    return false;
}

static bool is_multiple(const IrFunction *function, ValueId id, uint32_t of) {
    if (of && is_number(function, id))
        return number_of(function, id) % of == 0;
    uint64_t offset = 0;
    id = without_offset(function, id, &offset);
    return is_power_of_two(of) && !((~evident_zeros(function, id) | offset) & (of - 1));
}

// The numbers come last, where they may cancel.
static ValueId make_difference(Rewriter *rewriter, ValueId a, ValueId b) {
    uint64_t added = 0, taken = 0;
    a = without_offset(rewriter->function, a, &added);
    b = without_offset(rewriter->function, b, &taken);
    ValueId difference = make(rewriter, IR_SUBTRACT, width_of(rewriter->function, a), a, b);
    return make_by_number(rewriter, IR_ADD, difference, added - taken);
}

// Gives the repeats times the size of the stride, and perhaps part of a stride more; or NO_VALUE.
static ValueId make_distance(Induction *induction, IrOp op, bool is_first, Progress tested,
                             Progress limit) {
    Rewriter *rewriter = &induction->nest->rewriter;
    bool rises = tested.stride > 0;
    uint32_t step = size_of_stride(tested.stride);
    ValueId distance = make_difference(rewriter, rises ? limit.first : tested.first,
                                       rises ? tested.first : limit.first);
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
        !(holds_on_entry(induction, op, is_first, before, limit.first) ||
          holds_on_entry(induction, op, is_first, tested.first, limit.first)))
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
                         range_before(induction, distance, DEEPEST_LOOK).high / step,
                         repeats->most,
                         operands[!is_first],
                         ir_block(function, latch)->successors.at[side],
                         op};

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
        ValueId index = operand_of(nest->function, access->operands[0], 1);
        if (!step &&
            is_named_address(nest->function, operand_of(nest->function, access->operands[0], 0)) &&
            is_addressing_mode(nest->function, access->operands[0])) {
            // A byte that wraps cannot leap the gap between a small object's end and its start.
            step =
                size_of_stride(progress_of(induction, operand_of(nest->function, index, 0)).stride);
            step = size + 2 * step <= PAGE ? step : 0;
        }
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
    // A counter that was cut from the tested one cancels against the count only before it is cut.
    uint64_t offset = 0;
    ValueId cut = without_offset(rewriter->function, first, &offset),
            whole = operand_of(rewriter->function, cut, 0);
    if (op_of(rewriter->function, cut) == IR_TRUNCATE && width_of(rewriter->function, whole) == own)
        return make_by_number(
            rewriter, IR_ADD,
            make_resized(rewriter, make_last(induction, whole, stride, more), width), offset);
    if (own < width && induction->repeats.greatest + more > width_mask(own))
        rounds = make_resized(rewriter, rounds, width);
    rounds = make_resized(rewriter, make_by_number(rewriter, IR_ADD, rounds, more), width);
    return make(rewriter, stride < 0 ? IR_SUBTRACT : IR_ADD, width, first,
                make_by_number(rewriter, IR_MULTIPLY, rounds, size_of_stride(stride)));
}

Counter add_recurrence(Induction *induction, ValueId first, IrOp op, ValueId step) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    const Loop *loop = induction->loop;
    unsigned width = width_of(function, first);
    ValueId folded = make_folded(&nest->rewriter, first);
    put_at_end(nest, loop->preheader);
    ValueId phi = IR_BUILD(&nest->rewriter.builder, IR_PHI, width, folded, folded);
    put_at_start(nest, loop->header);
    ValueId next = IR_BUILD(&nest->rewriter.builder, op, width, phi, step);
    put_before_test(nest, loop->latch);
    *phi_input(function, phi, loop->latch) = next;
    return (Counter){phi, next, first, 0};
}

Counter add_counter(Induction *induction, ValueId first, int32_t stride) {
    IrFunction *function = induction->nest->function;
    ValueId step = ir_constant(function, width_of(function, first), (uint64_t)stride);
    Counter counter = add_recurrence(induction, first, IR_ADD, step);
    counter.stride = stride;
    return counter;
}

uint32_t counter_from(Induction *induction, ValueId first, int32_t stride) {
    put_at_end(induction->nest, induction->loop->preheader);
    for (uint32_t i = 0; i < induction->counters.count; i++)
        if (induction->counters.at[i].first == first && induction->counters.at[i].stride == stride)
            return i;
    Counter counter = add_counter(induction, first, stride);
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
