// Guesses how often each block runs. Each branch divides its runs between its successors, and a
// loop's header runs as often as it takes for all that came in to leak out.
#include "common/ir/counts.h"

static const float NEVER = 0.001F, UNLIKELY = 0.02F, LEAVES_LOOP = 0.1F, BREAKS_LOOP = 0.03F;
static const float IS_EQUAL = 0.3F, MOST_TRIPS = 256, MOST_RUNS = 1e12F;
enum {
    DEEPEST_LOOP = 12 // deeper ones count as straight code, which keeps the time linear
};

static const IrValue *operand_of(const IrFunction *function, const IrValue *value, uint32_t index) {
    return ir_value(function, ir_resolve(function, value->operands[index]));
}

// The constant that a value adds to its first operand, or 0.
static int64_t step_of(const IrFunction *function, const IrValue *value) {
    if (value->op != IR_ADD && value->op != IR_SUBTRACT)
        return 0;
    const IrValue *step = operand_of(function, value, 1);
    if (step->op != IR_CONSTANT)
        return 0;
    return signed_number(value->op == IR_ADD ? step->number : 0 - step->number, step->width);
}

// How many steps a counter that starts at a constant takes to reach a limit; 0 if it is no counter.
static float trips_to(const IrFunction *function, const IrValue *counter, uint64_t limit) {
    if (counter->op == IR_EXTEND || counter->op == IR_EXTEND_SIGNED)
        counter = operand_of(function, counter, 0);
    if (step_of(function, counter))
        counter = operand_of(function, counter, 0);
    if (counter->op != IR_PHI || counter->operand_count != 2)
        return 0;
    uint32_t first = operand_of(function, counter, 0)->op != IR_CONSTANT;
    const IrValue *start = operand_of(function, counter, first);
    int64_t step = step_of(function, operand_of(function, counter, !first));
    if (start->op != IR_CONSTANT || !step)
        return 0;
    uint64_t distance = step > 0 ? limit - start->number : start->number - limit;
    float steps = ((float)((distance - 1) & width_mask(counter->width)) + 1) / (float)step;
    steps = steps < 0 ? -steps : steps;
    return steps < 2 ? 2 : steps > MOST_TRIPS ? MOST_TRIPS : steps;
}

static float share_that_leaves(const IrFunction *function, const IrGraph *graph, BlockId from,
                               const IrValue *test, BlockId stays) {
    float trips = 0;
    if (!ir_is(test, IR_IS_COMPARISON))
        trips = trips_to(function, test, 0);
    else
        for (uint32_t side = 0; side < 2; side++)
            if (operand_of(function, test, side)->op == IR_CONSTANT)
                trips = trips_to(function, operand_of(function, test, !side),
                                 operand_of(function, test, side)->number);
    if (trips > 0)
        return 1 / trips;
    BlockId header = graph->loops.at[graph->loop[from]].header;
    return from == header || stays == header ? LEAVES_LOOP : BREAKS_LOOP;
}

static bool is_dead_end(const IrFunction *function, BlockId block) {
    return ir_block(function, block)->code.count &&
           ir_value(function, ir_terminator(function, block))->op == IR_UNREACHABLE;
}

static float share_of_first(const IrFunction *function, const IrGraph *graph, BlockId from) {
    const IrValue *branch = ir_value(function, ir_terminator(function, from));
    const BlockId *to = ir_block(function, from)->successors.at;
    if (branch->share > 0)
        return branch->share;
    if (branch->flags & (IR_LIKELY | IR_UNLIKELY))
        return branch->flags & IR_LIKELY ? 1 - UNLIKELY : UNLIKELY;
    const IrValue *test = operand_of(function, branch, 0);
    LoopId loop = graph->loop[from];
    bool first_stays = ir_loop_holds(graph, loop, to[0]);
    if (first_stays != ir_loop_holds(graph, loop, to[1])) {
        float leaves = share_that_leaves(function, graph, from, test, to[!first_stays]);
        return first_stays ? 1 - leaves : leaves;
    }
    float counted = function->counts ? ir_counted_share(function, from) : 0;
    if (counted > 0)
        return counted;
    if (is_dead_end(function, to[0]) != is_dead_end(function, to[1]))
        return is_dead_end(function, to[0]) ? NEVER : 1 - NEVER;
    if (test->op == IR_EQUAL || test->op == IR_NOT_EQUAL)
        return test->op == IR_EQUAL ? IS_EQUAL : 1 - IS_EQUAL;
    return 0.5F;
}

float ir_edge_share(const IrFunction *function, const IrGraph *graph, BlockId from,
                    uint32_t successor) {
    const Indexes *successors = &ir_block(function, from)->successors;
    if (ir_value(function, ir_terminator(function, from))->op != IR_BRANCH) {
        LoopId loop = graph->loop[from];
        bool leaves = loop && !ir_loop_holds(graph, loop, successors->at[successor]);
        return (leaves ? LEAVES_LOOP : 1) / (float)successors->count;
    }
    float first = share_of_first(function, graph, from);
    return successor ? 1 - first : first;
}

// An edge that closes a cycle which is no loop is not followed, so the others share its runs.
static float share_followed(const IrFunction *function, const IrGraph *graph, BlockId from) {
    const Indexes *successors = &ir_block(function, from)->successors;
    float share = 0;
    for (uint32_t edge = 0; edge < successors->count; edge++)
        if (graph->position[successors->at[edge]] > graph->position[from] ||
            ir_dominates(graph, successors->at[edge], from))
            share += ir_edge_share(function, graph, from, edge);
    return share > 0 ? share : 1;
}

// Lets one run flow from the first of a stretch of blocks to its end. Returns how much comes back.
static float flow(IrFunction *function, const IrGraph *graph, const float *trips, uint32_t first,
                  uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        ir_block(function, graph->order.at[i])->frequency = (float)(i == first);
    float returned = 0;
    for (uint32_t i = first; i < end; i++) {
        BlockId id = graph->order.at[i];
        IrBlock *block = ir_block(function, id);
        LoopId loop = graph->loop[id];
        if (graph->loops.at[loop].header == id && trips[loop] > 0)
            block->frequency *= trips[loop];
        if (block->frequency > MOST_RUNS || block->frequency < 1 / MOST_RUNS)
            block->frequency = block->frequency > 1 ? MOST_RUNS : 1 / MOST_RUNS;
        float leaving = block->frequency / share_followed(function, graph, id);
        for (uint32_t edge = 0; edge < block->successors.count; edge++) {
            uint32_t position = graph->position[block->successors.at[edge]];
            float runs = leaving * ir_edge_share(function, graph, id, edge);
            if (position == first)
                returned += runs;
            else if (position > i && position < end)
                ir_block(function, block->successors.at[edge])->frequency += runs;
        }
    }
    return returned;
}

// Each loop's blocks are scaled, outer loops first, so that it goes round as often as it did. A
// count below the guess is not trusted: the loop may have been unrolled, or replaced by a call.
static void heed_counts(IrFunction *function, const IrGraph *graph) {
    float calls = ir_counted_calls(function);
    for (LoopId id = 1; id < graph->loops.count && calls > 0; id++) {
        const IrLoop *loop = &graph->loops.at[id];
        float rounds = loop->depth > DEEPEST_LOOP ? -1 : ir_counted_rounds(function, graph, id);
        float guessed = ir_block(function, loop->header)->frequency;
        float scale = rounds / calls / guessed;
        for (uint32_t i = loop->first; i < loop->end && scale > 1; i++)
            ir_block(function, graph->order.at[i])->frequency *= scale;
    }
}

void ir_estimate_frequencies(IrFunction *function, const IrGraph *graph) {
    if (function->flags & FUNCTION_KEEPS_FREQUENCIES)
        return;
    float *trips = ARENA_ARRAY(function->arena, float, graph->loops.count);
    for (LoopId id = graph->loops.count; id-- > 1;) {
        const IrLoop *loop = &graph->loops.at[id];
        if (loop->depth > DEEPEST_LOOP)
            continue;
        float leaks = 1 - flow(function, graph, trips, loop->first, loop->end);
        trips[id] = leaks * MOST_TRIPS < 1 ? MOST_TRIPS : 1 / leaks;
    }
    flow(function, graph, trips, 0, graph->order.count);
    if (function->counts)
        heed_counts(function, graph);
    ARENA_RELEASE(function->arena, trips, graph->loops.count);
}
