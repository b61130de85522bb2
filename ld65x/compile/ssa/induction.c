// A variable that grows by a bounded step in each round of a loop is bounded if the number of
// rounds is. That number comes from a counter whose range is known, or that a test for equality
// stops. So a sum of 20 bytes is seen to fit in 13 bits.
//
// A counter that indexes a short array whenever it steps also stays a byte. Nothing closer is
// concluded, as real programs do read an element before they test its index.
#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/range_state.h"

#include <sys/param.h>

enum {
    STEP_BUDGET = 40, // values looked at to find one step
    MOST_TESTS_TRIED = 8,
    INDEX_SLACK = 2, // elements past the end
};

#define LARGEST_STEP ((Wide)1 << 40)
#define MOST_REPEATS ((uint64_t)1 << 32)

// What is added to a value. Sums wrap, so it may as well be taken as signed or as unsigned.
typedef struct {
    Wide low, high;
    bool is_known;
} Step;

static bool closes_cycle(const Ranges *ranges, BlockId from, BlockId to) {
    return ranges->graph->position[from] >= ranges->graph->position[to];
}

Range incoming_range(const Ranges *ranges, ValueId phi, bool is_closing) {
    const IrValue *value = ir_value(ranges->function, phi);
    const BlockId *from = ir_block(ranges->function, value->block)->predecessors.at;
    Range range = {0};
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (closes_cycle(ranges, from[i], value->block) == is_closing &&
            is_edge_taken(ranges, from[i], value->block))
            range = range_union(
                range, range_at(ranges, value->operands[i], (Point){from[i], value->block}));
    return range;
}

static Step step_by(Range range) {
    if ((Wide)range.signed_high - range.signed_low <= (Wide)range.high - range.low)
        return (Step){range.signed_low, range.signed_high, true};
    return (Step){range.low, range.high, true};
}

static Step both_steps(Step a, Step b) {
    Step sum = {a.low + b.low, a.high + b.high, a.is_known && b.is_known};
    return sum.is_known && sum.low > -LARGEST_STEP && sum.high < LARGEST_STEP ? sum : (Step){0};
}

// Any number of them, from none to `repeats`.
static Step repeated(Step step, uint64_t repeats) {
    if (repeats > MOST_REPEATS)
        return (Step){0};
    return (Step){MIN(step.low, 0) * repeats, MAX(step.high, 0) * repeats, step.is_known};
}

// Looks through a truncation and an extension that undo each other.
static ValueId without_view(const Ranges *ranges, ValueId id) {
    const IrFunction *function = ranges->function;
    ValueId narrow = operand_of(function, id, 0), wide = operand_of(function, narrow, 0);
    if (op_of(function, id) != IR_EXTEND || op_of(function, narrow) != IR_TRUNCATE ||
        width_of(function, wide) != width_of(function, id))
        return id;
    Range range = range_at(ranges, wide, (Point){ir_value(function, id)->block, NO_BLOCK});
    return unsigned_width(range) <= width_of(function, narrow) ? wide : id;
}

typedef struct {
    const Ranges *ranges;
    unsigned budget;
} Search;

static Step step_from(Search *search, ValueId phi, ValueId id);

// Over the edges into `join` that close a cycle, or the others.
static Step step_into(Search *search, ValueId phi, ValueId join, bool is_closing) {
    const Ranges *ranges = search->ranges;
    const IrValue *value = ir_value(ranges->function, join);
    const BlockId *from = ir_block(ranges->function, value->block)->predecessors.at;
    Step all = {LARGEST_STEP, -LARGEST_STEP, true};
    for (uint32_t i = 0; i < value->operand_count && all.is_known; i++)
        if (closes_cycle(ranges, from[i], value->block) == is_closing &&
            is_edge_taken(ranges, from[i], value->block)) {
            Step one = step_from(search, phi, value->operands[i]);
            all = (Step){MIN(all.low, one.low), MAX(all.high, one.high), one.is_known};
        }
    return all.low <= all.high ? all : (Step){0, 0, all.is_known};
}

static Step step_through_phi(Search *search, ValueId phi, ValueId join) {
    const Ranges *ranges = search->ranges;
    BlockId block = ir_value(ranges->function, join)->block;
    LoopId loop = ranges->graph->loop[block];
    if (block == ir_value(ranges->function, phi)->block)
        return (Step){0};
    Step step = step_into(search, phi, join, false);
    if (!step.is_known || range_is_empty(incoming_range(ranges, join, true)))
        return step;
    if (ranges->graph->loops.at[loop].header != block)
        return (Step){0};
    return both_steps(step, repeated(step_into(search, join, join, true), ranges->repeats[loop]));
}

// What has been added to the phi, in this round of its loop, to make the value.
static Step step_from(Search *search, ValueId phi, ValueId id) {
    const Ranges *ranges = search->ranges;
    id = without_view(ranges, id);
    const IrValue *value = ir_value(ranges->function, id);
    if (id == phi)
        return (Step){0, 0, true};
    LoopId loop = ranges->graph->loop[ir_value(ranges->function, phi)->block];
    if (!search->budget || !ir_loop_holds(ranges->graph, loop, value->block))
        return (Step){0};
    search->budget--;
    if (value->op == IR_PHI)
        return value->operand_count > STEP_BUDGET ? (Step){0} : step_through_phi(search, phi, id);
    unsigned sides = value->op == IR_ADD ? 2 : value->op == IR_SUBTRACT;
    for (unsigned side = 0; side < sides; side++) {
        Step before = step_from(search, phi, value->operands[side]);
        if (!before.is_known)
            continue;
        Step added =
            step_by(range_at(ranges, value->operands[!side], (Point){value->block, NO_BLOCK}));
        return both_steps(before, sides == 2 ? added : (Step){-added.high, -added.low, true});
    }
    return (Step){0};
}

static Step step_of(const Ranges *ranges, ValueId phi) {
    return step_into(&(Search){ranges, STEP_BUDGET}, phi, phi, true);
}

// A counter that always moves one way, and has no room to wrap, runs out of its range.
static uint64_t repeats_within(Range range, Step step) {
    Step ends = step_by(range);
    Wide span = ends.high - ends.low;
    if (!step.is_known || (step.low <= 0 && step.high >= 0) || range_is_empty(range) ||
        span + MAX(step.high, -step.low) > width_mask(range.width))
        return UINT64_MAX;
    return (uint64_t)(span / (step.low > 0 ? step.low : -step.high));
}

// For a counter that goes from `first` by a fixed step until it is `last`.
static void bound_counter(Range first, Range last, Wide step, uint64_t *repeats, Range *counter) {
    Range from = step > 0 ? first : last, to = step > 0 ? last : first;
    Range distance = range_of_operation(IR_SUBTRACT, first.width, to, from);
    uint64_t stride = (uint64_t)(step > 0 ? step : -step);
    if (range_is_empty(distance) ||
        (range_is_exact(distance) ? distance.low % stride
                                  : !is_power_of_two(stride) || ~distance.zeros & (stride - 1)))
        return;
    *repeats = MIN(*repeats, distance.high / stride);
    if (from.high <= to.low)
        *counter = range_intersection(*counter, unsigned_range(first.width, from.low, to.high));
    if (from.signed_high <= to.signed_low)
        *counter = range_intersection(*counter,
                                      signed_range(first.width, from.signed_low, to.signed_high));
}

// If the block, which every round passes, leaves the loop when a counter equals something fixed.
static void bound_by_test(Ranges *ranges, LoopId loop, BlockId block, Range *incoming) {
    const IrFunction *function = ranges->function;
    const BlockState *state = &ranges->blocks[block];
    BlockId header = ranges->graph->loops.at[loop].header;
    for (uint32_t i = state->first_fact; i < state->end_of_facts; i++) {
        const Fact *fact = &ranges->facts.at[i];
        if (fact->op == IR_SWITCH)
            return;
        if (fact->op != IR_EQUAL || fact->is_derived ||
            ir_loop_holds(ranges->graph, loop,
                          ir_block(function, block)->successors.at[fact->successor]) ||
            ir_loop_holds(ranges->graph, loop, ir_value(function, fact->other)->block))
            continue;
        uint64_t offset = 0;
        ValueId phi = without_view(ranges, without_offset(function, fact->subject, &offset));
        if (op_of(function, phi) != IR_PHI || ir_value(function, phi)->block != header)
            continue;
        Step step = step_of(ranges, phi);
        if (!step.is_known || step.low != step.high || !step.low)
            continue;
        unsigned width = width_of(function, phi);
        Range limit = fact->other ? range_at(ranges, fact->other, (Point){block, NO_BLOCK})
                                  : exact_range(width, 0);
        Range last = range_of_operation(IR_SUBTRACT, width, limit, exact_range(width, offset));
        uint32_t index = 0;
        while (ir_block(function, header)->code.at[index] != phi)
            index++;
        bound_counter(incoming_range(ranges, phi, false), last, step.low, &ranges->repeats[loop],
                      &incoming[index]);
    }
}

static void note_index_use(Ranges *ranges, const IrValue *access) {
    const IrFunction *function = ranges->function;
    uint64_t offset = 0, first = 0, scale = 1;
    ValueId sum = without_offset(function, access->operands[0], &offset);
    ValueId index = operand_of(function, sum, 1);
    if (op_of(function, sum) != IR_ADD || width_of(function, sum) != POINTER_WIDTH)
        return;
    if (is_by_number(function, index, IR_MULTIPLY))
        scale = second_number(function, index);
    else if (is_by_number(function, index, IR_SHIFT_LEFT) && second_number(function, index) < 8)
        scale <<= second_number(function, index);
    index = without_offset(function, scale == 1 ? index : operand_of(function, index, 0), &first);
    index = op_of(function, index) == IR_EXTEND ? operand_of(function, index, 0) : index;
    int64_t room = room_after(ranges->compilation, function, operand_of(function, sum, 0));
    if (op_of(function, index) != IR_PHI || !room || !scale || scale > INT8_MAX)
        return;
    int64_t most = (room - (int16_t)offset) / (int64_t)scale - (int16_t)first;
    IndexUse *use = &ranges->index_uses[index];
    if (most > 0 && most < UINT8_MAX && !use->block)
        *use = (IndexUse){access->block, (uint8_t)most};
}

void find_index_uses(Ranges *ranges) {
    ranges->index_uses = ARENA_ARRAY(ranges->arena, IndexUse, ranges->count);
    FOR_EACH (block, &ranges->graph->order)
        if (ranges->graph->loop[*block])
            FOR_EACH (id, &ir_block(ranges->function, *block)->code) {
                const IrValue *value = ir_value(ranges->function, *id);
                if (value->op == IR_LOAD || value->op == IR_STORE)
                    note_index_use(ranges, value);
            }
}

Range bound_index(const Ranges *ranges, const IrValue *sum, Range range) {
    for (unsigned side = 0; side < 2; side++) {
        IndexUse use = ranges->index_uses[sum->operands[side]];
        if (!use.block || !ir_dominates(ranges->graph, use.block, sum->block) ||
            ranges->of[sum->operands[side]].high > UINT8_MAX)
            continue;
        uint64_t step = range_at(ranges, sum->operands[!side], (Point){sum->block, NO_BLOCK}).high;
        if (use.most + step + INDEX_SLACK < UINT8_MAX) {
            uint64_t most = use.most + step + INDEX_SLACK <= INT8_MAX ? INT8_MAX : UINT8_MAX - 1;
            Range less = range_intersection(range, unsigned_range(sum->width, 0, most));
            return range_is_empty(less) ? range : less;
        }
    }
    return range;
}

// The last block that every round passes; NO_BLOCK if the loop never repeats.
static BlockId last_passed(const Ranges *ranges, BlockId header) {
    BlockId last = NO_BLOCK;
    FOR_EACH (from, &ir_block(ranges->function, header)->predecessors) {
        if (!closes_cycle(ranges, *from, header) || !is_edge_taken(ranges, *from, header))
            continue;
        for (last = last ? last : *from; !ir_dominates(ranges->graph, last, *from);)
            last = ranges->graph->dominator[last];
    }
    return last;
}

// True if a cycle with two ways in leads to the header too.
static bool is_tangled(const Ranges *ranges, LoopId loop, BlockId header) {
    FOR_EACH (from, &ir_block(ranges->function, header)->predecessors)
        if (closes_cycle(ranges, *from, header) && !ir_loop_holds(ranges->graph, loop, *from))
            return true;
    return false;
}

void bound_loop(Ranges *ranges, LoopId loop, Range *incoming) {
    BlockId header = ranges->graph->loops.at[loop].header;
    const ValueId *phis = ir_block(ranges->function, header)->code.at;
    uint32_t count = count_phis(ranges->function, header);
    uint64_t *repeats = &ranges->repeats[loop];
    *repeats = UINT64_MAX;
    if (is_tangled(ranges, loop, header))
        return;
    BlockId block = last_passed(ranges, header);
    if (!block) {
        *repeats = 0;
        return;
    }
    for (unsigned i = 0; i < MOST_TESTS_TRIED && block != header; i++) {
        bound_by_test(ranges, loop, block, incoming);
        block = ranges->graph->dominator[block];
    }
    bound_by_test(ranges, loop, header, incoming);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t most = repeats_within(incoming[i], step_of(ranges, phis[i]));
        *repeats = MIN(*repeats, most);
    }
    for (uint32_t i = 0; i < count && *repeats <= MOST_REPEATS; i++) {
        Step total = repeated(step_of(ranges, phis[i]), *repeats);
        unsigned width = width_of(ranges->function, phis[i]);
        if (total.is_known)
            incoming[i] = range_intersection(
                incoming[i],
                range_of_operation(IR_ADD, width, incoming_range(ranges, phis[i], false),
                                   wrapped_range(width, total.low, total.high)));
    }
}
