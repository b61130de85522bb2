// Jump threading. When a block tests something that is already decided on one way into it, as after
// `found = 1; break;` or an inlined predicate, that way gets its own copy of the block, which jumps
// straight on. A way that brings a comparison to be branched on gets a copy that branches on it.
#include "ld65x/compile/ssa/alias.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ranges.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/ssa/terminators.h"
#include "ld65x/compile/ssa/variables.h"

enum {
    LONGEST_BLOCK = 24,
    MOST_WAYS = 32,
    LONGEST_CHAIN = 3, // of tests that lead to one place
    // What may stay in each copy, when speed comes first. A value needs a phi as well.
    MOST_COPIED = 2,
    COST_OF_VALUE = 2,
    UNDECIDED = -1,
};

typedef struct {
    BlockId from, block;
    int successor; // UNDECIDED if the copy keeps the branch
} Thread;

typedef struct {
    Arena *arena;
    const Compilation *compilation;
    IrFunction *function;
    IrGraph graph;
    const Ranges *ranges; // found when first needed
    uint32_t *uses;
    VECTOR(Thread) threads;
    VECTOR(Twin) twins;
} Threader;

// The position of a value in a short block, or the block's length if it is not there.
static uint32_t position_in(const Indexes *code, ValueId id) {
    uint32_t position = 0;
    while (position < code->count && code->at[position] != id)
        position++;
    return position;
}

// True if a copy without the test would be small. Marks what the test depends on.
static bool is_worth_copying(const Threader *threader, const Indexes *code, bool *is_tested) {
    uint32_t uses_by_test[LONGEST_BLOCK + 1] = {0};
    unsigned cost = 0;
    is_tested[code->count - 1] = true;
    for (uint32_t i = code->count; i-- > 0;) {
        const IrValue *value = ir_value(threader->function, code->at[i]);
        bool is_pure = ir_is(value, IR_IS_PURE);
        if (value->op == IR_PHI)
            break;
        if (value->op == IR_CALL || value->op == IR_MOVE || value->op == IR_FILL)
            return false;
        bool goes =
            i + 1 == code->count || (is_pure && uses_by_test[i] == threader->uses[code->at[i]]);
        cost += goes ? 0 : value->width ? COST_OF_VALUE : 1;
        for (uint32_t j = 0; j < value->operand_count; j++) {
            uint32_t position = position_in(code, value->operands[j]);
            uses_by_test[position] += goes;
            is_tested[position] |= is_tested[i] && (is_pure || goes);
        }
    }
    return cost <= (threader->function->level == LEVEL_SIZE ? 0 : MOST_COPIED);
}

// What is known of a value of the block, on one way into it.
typedef struct {
    ValueId same; // a value from before the block, or NO_VALUE
    Range range;
} Known;

static Known known_before(const Threader *threader, ValueId id, BlockId from, BlockId block) {
    Range range = range_on_edge(threader->ranges, id, from, block);
    if (points_inside(threader->compilation, threader->function, id))
        range = unsigned_range(range.width, 1, range.high);
    return (Known){id, range};
}

// An edge, and the operands of phis that go with it.
typedef struct {
    uint32_t index;
    BlockId from, to;
} Way;

// What the block's terminator would test, were the block entered by that way.
static Known tested_on_way(const Threader *threader, BlockId block, Way way,
                           const bool *is_tested) {
    const Indexes *code = &ir_block(threader->function, block)->code;
    BlockId from = way.from, to = way.to;
    Known known[LONGEST_BLOCK], operands[2] = {0};
    for (uint32_t i = 0; i < code->count; i++) {
        const IrValue *value = ir_value(threader->function, code->at[i]);
        if (!is_tested[i])
            continue;
        if (value->op == IR_PHI) {
            known[i] = known_before(threader, value->operands[way.index], from, to);
            continue;
        }
        if (value->width && !ir_is(value, IR_IS_PURE)) {
            known[i] = (Known){NO_VALUE, range_of(threader->ranges, code->at[i])};
            continue;
        }
        for (uint32_t j = 0; j < value->operand_count; j++) {
            uint32_t position = position_in(code, value->operands[j]);
            operands[j] = position < i ? known[position]
                                       : known_before(threader, value->operands[j], from, to);
        }
        if (!value->width)
            break;
        IrOp op = (IrOp)value->op;
        Range range = range_of_operation(op, value->width, operands[0].range, operands[1].range);
        if (!range_is_exact(range) && value->operand_count == 2 && operands[0].same &&
            operands[1].same)
            range = result_on_edge(threader->ranges, op, value->width, operands[0].same,
                                   operands[1].same, from, to);
        known[i] = (Known){NO_VALUE, range};
    }
    return operands[0];
}

static int decided_successor(const IrValue *terminator, Range tested) {
    if (range_is_exact(tested))
        return (int)successor_for(terminator, tested.low);
    return terminator->op == IR_BRANCH && tested.low ? 0 : UNDECIDED;
}

static void need_ranges(Threader *threader) {
    if (!threader->ranges)
        threader->ranges = find_ranges(threader->arena, threader->compilation, threader->function,
                                       &threader->graph);
}

static bool bring_the_same(const IrFunction *function, BlockId a, BlockId b, BlockId to) {
    if (ir_block(function, to)->predecessors.count > MOST_WAYS)
        return false;
    uint32_t a_way = ir_predecessor_index(function, to, a),
             b_way = ir_predecessor_index(function, to, b);
    for (uint32_t i = 0, count = count_phis(function, to); i < count; i++) {
        const ValueId *operands = ir_value(function, ir_block(function, to)->code.at[i])->operands;
        if (operands[a_way] != operands[b_way])
            return false;
    }
    return true;
}

static void find_threads(Threader *threader, BlockId id) {
    const IrFunction *function = threader->function;
    const IrBlock *block = ir_block(function, id);
    const IrValue *terminator = ir_value(function, ir_terminator(function, id));
    bool is_tested[LONGEST_BLOCK + 1] = {0};
    if (block->successors.count < 2 || block->predecessors.count < 2 ||
        block->predecessors.count > MOST_WAYS || block->code.count > LONGEST_BLOCK ||
        !is_worth_copying(threader, &block->code, is_tested))
        return;
    need_ranges(threader);
    LoopId loop = threader->graph.loop[id];
    bool is_header = threader->graph.loops.at[loop].header == id;
    for (uint32_t way = 0; way < block->predecessors.count; way++) {
        BlockId from = block->predecessors.at[way];
        Known tested = tested_on_way(threader, id, (Way){way, from, id}, is_tested);
        int successor = decided_successor(terminator, tested.range);
        BlockId to = successor == UNDECIDED ? NO_BLOCK : block->successors.at[successor];
        const IrValue *brought = ir_value(function, tested.same);
        if (!to && (terminator->op != IR_BRANCH || !ir_is(brought, IR_IS_COMPARISON) ||
                    brought->block != from))
            continue;
        // To go past the header into a loop would give that a second way in.
        if (!is_header || (to && !ir_loop_holds(&threader->graph, loop, to)))
            VECTOR_PUSH(threader->arena, &threader->threads, (Thread){from, id, successor});
    }
}

static void add_way(IrFunction *function, BlockId copy, BlockId block, BlockId to) {
    uint32_t way = ir_predecessor_index(function, to, block);
    for (uint32_t i = 0, count = count_phis(function, to); i < count; i++) {
        ValueId phi = ir_block(function, to)->code.at[i];
        ir_add_operand(function, phi, ir_value(function, phi)->operands[way]);
    }
    ir_add_edge(function, copy, to);
}

static void copy_block(Threader *threader, const Thread *thread) {
    IrFunction *function = threader->function;
    uint32_t way = ir_predecessor_index(function, thread->block, thread->from);
    IrBuilder builder = {.function = function,
                         .block = ir_split_edge(function, thread->from, thread->block)};
    ValueId jump = ir_terminator(function, builder.block), copies[LONGEST_BLOCK];
    Indexes code = ir_block(function, thread->block)->code;
    bool is_decided = thread->successor != UNDECIDED;
    ir_block(function, builder.block)->code.count = 0;
    for (uint32_t i = 0; i + is_decided < code.count; i++) {
        IrValue value = *ir_value(function, code.at[i]);
        builder.where = value.where;
        if (value.op == IR_PHI) {
            copies[i] = IR_BUILD(&builder, IR_COPY, value.width, value.operands[way]);
        } else {
            copies[i] =
                ir_add(&builder, (IrOp)value.op, value.width, value.operands, value.operand_count);
            IrValue *copy = ir_value(function, copies[i]);
            copy->flags = value.flags;
            copy->name = value.name;
            for (uint32_t j = 0; j < value.operand_count; j++) {
                uint32_t position = position_in(&code, value.operands[j]);
                copy->operands[j] = position < i ? copies[position] : value.operands[j];
            }
        }
        if (value.width)
            VECTOR_PUSH(threader->arena, &threader->twins, (Twin){code.at[i], copies[i]});
    }
    ir_remove_edge(function, builder.block, thread->block);
    const BlockId *successors = ir_block(function, thread->block)->successors.at;
    add_way(function, builder.block, thread->block, successors[is_decided ? thread->successor : 0]);
    if (is_decided)
        ir_put(&builder, jump);
    else
        add_way(function, builder.block, thread->block, successors[1]);
}

static bool only_tests(const IrFunction *function, BlockId id) {
    const IrBlock *block = ir_block(function, id);
    return block->predecessors.count == 1 && block->code.count == 2 &&
           op_of(function, block->code.at[1]) == IR_BRANCH &&
           operand_of(function, block->code.at[1], 0) == block->code.at[0] &&
           ir_is(ir_value(function, block->code.at[0]), IR_IS_COMPARISON);
}

// A test a little before the block that leads to the same place, and only when the block's would
// too; or NO_BLOCK. `*before` becomes the successor by which it comes to the block.
static BlockId implied_test(Threader *threader, BlockId block, uint32_t successor,
                            BlockId *before) {
    const IrFunction *function = threader->function;
    const IrValue *branch = ir_value(function, ir_terminator(function, block));
    BlockId out = ir_block(function, block)->successors.at[successor];
    *before = block;
    for (unsigned i = 0; i < LONGEST_CHAIN && only_tests(function, *before); i++) {
        BlockId from = ir_block(function, *before)->predecessors.at[0];
        const Indexes *sides = &ir_block(function, from)->successors;
        if (op_of(function, ir_terminator(function, from)) != IR_BRANCH ||
            position_in(sides, out) == sides->count || !bring_the_same(function, from, block, out))
            break;
        need_ranges(threader);
        Known tested = tested_on_way(threader, block, (Way){0, from, out}, (bool[]){true, true});
        if (decided_successor(branch, tested.range) == (int)successor)
            return from;
        *before = from;
    }
    return NO_BLOCK;
}

// In `x >= 0 && x < 40` the second test, which has become unsigned, also does the work of the
// first.
static bool skip_needless_tests(Threader *threader) {
    IrFunction *function = threader->function;
    Indexes skipped = {0};
    BlockId *goes_on = ARENA_ARRAY(threader->arena, BlockId, function->blocks.count);
    bool *stays = ARENA_ARRAY(threader->arena, bool, function->blocks.count);
    FOR_EACH (block, &threader->graph.order)
        for (uint32_t successor = 0; successor < 2 && only_tests(function, *block); successor++) {
            BlockId next, test = implied_test(threader, *block, successor, &next);
            if (!test || stays[test] || goes_on[test])
                continue;
            stays[*block] = true;
            goes_on[test] = next;
            VECTOR_PUSH(threader->arena, &skipped, test);
        }
    FOR_EACH (test, &skipped)
        keep_only_successor(function, *test,
                            position_in(&ir_block(function, *test)->successors, goes_on[*test]));
    return skipped.count;
}

bool thread_branches(const Compilation *compilation, IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Threader threader = {scratch, compilation, function, ir_graph(scratch, function),
                         .uses = ir_count_uses(scratch, function)};
    FOR_EACH (block, &threader.graph.order)
        find_threads(&threader, *block);
    FOR_EACH (thread, &threader.threads)
        copy_block(&threader, thread);
    bool changed = threader.threads.count;
    if (changed)
        repair_ssa(function, threader.twins.at, threader.twins.count);
    else
        changed = skip_needless_tests(&threader);
    arena_destroy(scratch);
    return changed;
}
