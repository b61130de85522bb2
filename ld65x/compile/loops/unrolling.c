// The transformations that copy a loop's body. Unrolling in full turns the counters into numbers.
// Unrolling in part shares one test between several rounds. Unswitching makes a loop for each side
// of a branch that always goes the same way.
#include "ld65x/compile/loops/passes.h"
#include "ld65x/compile/ssa/terminators.h"
#include "ld65x/compile/whole/graft.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_ROUNDS = 32,
    MOST_COPIED = 600, // instructions
    GREATEST_FACTOR = 8,
    DEEPEST_TRIAL = 5,
};

// The bytes that it is worth to save all the time of a loop that takes all the time of the program.
static const float WORTH_OF_ALL = 900;

// The latest copy of a loop's blocks.
typedef struct {
    Nest *nest;
    const Loop *loop;
    BlockId first; // the copies are in the order of Loop.blocks
    Indexes code;  // of the original, as it was at first
    ValueId *twin; // by ValueId
} Copier;

static Copier start_copier(Induction *induction) {
    Nest *nest = induction->nest;
    if (!nest->copies)
        nest->copies = ARENA_ARRAY(nest->arena, ValueId, nest->value_count);
    Copier copier = {.nest = nest, .loop = induction->loop, .twin = nest->copies};
    FOR_EACH (block, &copier.loop->blocks)
        FOR_EACH (id, &ir_block(nest->function, *block)->code) {
            VECTOR_PUSH(nest->arena, &copier.code, *id);
            copier.twin[*id] = *id;
        }
    return copier;
}

static bool is_original(const Copier *copier, BlockId block) {
    return block < copier->nest->block_count && loop_holds(copier->nest, copier->loop, block);
}

static ValueId twin_of(const Copier *copier, ValueId id) {
    return is_original(copier, ir_value(copier->nest->function, id)->block) ? copier->twin[id] : id;
}

static BlockId copy_of_block(const Copier *copier, BlockId block) {
    const uint32_t *position = copier->nest->graph->position;
    return is_original(copier, block)
               ? copier->first + position[block] - position[copier->loop->header]
               : block;
}

// The copy is a loop of its own, with the same exits. Its header lists the same preheader, which
// does not lead there yet.
static void copy_loop(Copier *copier) {
    Nest *nest = copier->nest;
    IrFunction *function = nest->function;
    copier->first = function->blocks.count;
    for (uint32_t i = 0; i < copier->loop->blocks.count; i++)
        ir_new_block(function);
    FOR_EACH (block, &copier->loop->blocks) {
        BlockId id = copy_of_block(copier, *block);
        IrBlock *copy = ir_block(function, id);
        FOR_EACH (from, &ir_block(function, *block)->predecessors)
            VECTOR_PUSH(function->arena, &copy->predecessors, copy_of_block(copier, *from));
        FOR_EACH (to, &ir_block(function, *block)->successors)
            if (is_original(copier, *to))
                VECTOR_PUSH(function->arena, &copy->successors, copy_of_block(copier, *to));
            else
                ir_add_edge(function, id, *to);
    }
    FOR_EACH (id, &copier->code) {
        IrValue copy = ir_copy_of(function->arena, ir_value(function, *id));
        copier->twin[*id] = function->values.count;
        VECTOR_PUSH(function->arena, &function->values, copy);
        ir_put(&(IrBuilder){function, copy_of_block(copier, copy.block), copy.where},
               copier->twin[*id]);
        if (nest->outlives[*id])
            VECTOR_PUSH(nest->arena, &nest->twins, (Twin){*id, copier->twin[*id]});
    }
    FOR_EACH (id, &copier->code) {
        IrValue *copy = ir_value(function, copier->twin[*id]);
        for (uint32_t i = 0; i < copy->operand_count; i++)
            copy->operands[i] = twin_of(copier, copy->operands[i]);
    }
}

typedef struct {
    BlockId header, latch;
} Round;

typedef VECTOR(Round) Rounds;

// The original comes first.
static Rounds copy_rounds(Induction *induction, uint32_t count) {
    Copier copier = start_copier(induction);
    const Loop *loop = induction->loop;
    Rounds rounds = {0};
    VECTOR_PUSH(copier.nest->arena, &rounds, (Round){loop->header, loop->latch});
    while (rounds.count < count) {
        copy_loop(&copier);
        VECTOR_PUSH(copier.nest->arena, &rounds,
                    (Round){copier.first, copy_of_block(&copier, loop->latch)});
    }
    return rounds;
}

// Makes one round's latch lead on to another's header, in the place of its own. That header takes
// it for its predecessor number `way`.
static void chain(IrFunction *function, Round from, const ValueId *results, Round to,
                  uint32_t way) {
    FOR_EACH (successor, &ir_block(function, from.latch)->successors)
        *successor = *successor == from.header ? to.header : *successor;
    IrBlock *header = ir_block(function, to.header);
    header->predecessors.at[way] = from.latch;
    for (uint32_t i = 0, count = count_phis(function, to.header); i < count; i++)
        ir_value(function, header->code.at[i])->operands[way] = results[i];
}

static void keep_only_way(IrFunction *function, BlockId block, uint32_t way) {
    IrBlock *header = ir_block(function, block);
    header->predecessors.at[0] = header->predecessors.at[way];
    header->predecessors.count = 1;
    for (uint32_t i = 0, count = count_phis(function, block); i < count; i++) {
        IrValue *phi = ir_value(function, header->code.at[i]);
        phi->operands[0] = phi->operands[way];
        phi->operand_count = 1;
    }
}

// Lays out `count` rounds one after another, of which only the last tests whether to go on. It goes
// back to the round `again`, if that is one of them.
static void unroll(Induction *induction, uint32_t count, uint32_t again) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    const Loop *loop = induction->loop;
    uint32_t back = ir_predecessor_index(function, loop->header, loop->latch);
    uint32_t leaves = (uint32_t)leaving_side(nest, loop, loop->latch);
    uint32_t phi_count = count_phis(function, loop->header);
    Rounds rounds = copy_rounds(induction, count);
    ValueId *results = ARENA_ARRAY(nest->arena, ValueId, phi_count);
    for (uint32_t i = 0; i < count; i++) {
        Round round = rounds.at[i];
        bool is_last = i + 1 == count;
        for (uint32_t j = 0; j < phi_count; j++)
            results[j] =
                ir_value(function, ir_block(function, round.header)->code.at[j])->operands[back];
        if (is_last && again >= count) {
            keep_only_successor(function, round.latch, leaves);
            break;
        }
        chain(function, round, results, rounds.at[is_last ? again : i + 1], is_last ? back : !back);
        if (!is_last)
            keep_only_successor(function, round.latch, !leaves);
        if (i != again)
            keep_only_way(function, round.header, !back);
    }
}

static bool reads_constant(const Nest *nest, const IrValue *value) {
    if (value->op != IR_LOAD || value->flags & IR_VOLATILE ||
        nest->known[value->operands[0]].knowledge != KNOWN_ADDRESS)
        return false;
    ValueId base = value->operands[0];
    while (op_of(nest->function, base) == IR_ADD)
        base = operand_of(nest->function, base, 0);
    const IrValue *address = ir_value(nest->function, base);
    GlobalId global =
        address->op == IR_ADDRESS ? global_named(nest->compilation, address->address.symbol) : 0;
    return global && nest->compilation->globals.at[global].is_constant;
}

// In a short loop, bytes mostly stay in registers, and an index is already in Y.
static Cost cost_in_loop(const Nest *nest, ValueId id) {
    const IrValue *value = ir_value(nest->function, id);
    Cost cost = cost_of(nest, id);
    if (is_addressing_mode(nest->function, id) && value->width == POINTER_WIDTH &&
        op_of(nest->function, value->operands[1]) == IR_EXTEND)
        return nest->known[value->operands[1]].knowledge && cost.bytes > 0 ? (Cost){1, 1}
                                                                           : (Cost){0};
    if (value->op == IR_JUMP)
        return (Cost){0};

    bool is_cheap = is_access(value) ? !nest->known[value->operands[0]].knowledge
                                     : value->width == 1 && value->op != IR_CALL;
    return is_cheap ? (Cost){cost.bytes * 0.55F, cost.cycles * 0.6F} : cost;
}

// True if it could be hoisted out of the loop around this one too. It notes that for later values.
static bool leaves_outer_loop(Nest *nest, const Loop *loop, ValueId id) {
    const IrValue *value = ir_value(nest->function, id);
    LoopId outer = nest->graph->loops.at[loop->id].parent;
    bool is_steady = outer && ir_is(value, IR_IS_PURE) && !ir_is(value, IR_IS_COMPARISON);
    for (uint32_t i = 0; is_steady && i < value->operand_count; i++) {
        ValueId operand = value->operands[i];
        is_steady = nest->known[operand].knowledge >= KNOWN_ADDRESS || nest->is_steady[operand] ||
                    !ir_loop_holds(nest->graph, outer, ir_value(nest->function, operand)->block);
    }
    return nest->is_steady[id] = is_steady;
}

// Of one round, given what nest->known says of the header's phis. It fills in the rest of that.
static Cost cost_of_round(Nest *nest, const Loop *loop) {
    const IrFunction *function = nest->function;
    if (!nest->is_reached) {
        nest->is_reached = ARENA_ARRAY(nest->arena, bool, nest->block_count);
        nest->is_steady = ARENA_ARRAY(nest->arena, bool, nest->value_count);
    }
    FOR_EACH (block, &loop->blocks)
        nest->is_reached[*block] = *block == loop->header;
    Cost total = {0};
    FOR_EACH (block, &loop->blocks) {
        float share = frequency_of(nest, *block) / frequency_of(nest, loop->header);
        FOR_EACH (id, &ir_block(function, *block)->code) {
            const IrValue *value = ir_value(function, *id);
            if (!nest->is_reached[*block] || (value->op == IR_PHI && *block == loop->header))
                continue;
            nest->known[*id] = fold_known(function, value, nest->known);
            nest->is_steady[*id] = false;
            if (value->op == IR_PHI || reads_constant(nest, value) ||
                (ir_is(value, IR_IS_TERMINATOR) &&
                 mark_successors(function, value, nest->known, nest->is_reached)))
                continue;
            Cost cost = cost_in_loop(nest, *id);
            if (leaves_outer_loop(nest, loop, *id))
                cost.cycles = 0;
            total.bytes += cost.bytes;
            total.cycles += cost.cycles * share;
        }
    }
    return total;
}

static Cost cost_of_unrolled(Nest *nest, const Loop *loop, uint32_t rounds) {
    const IrFunction *function = nest->function;
    const ValueId *phis = ir_block(function, loop->header)->code.at;
    uint32_t count = count_phis(function, loop->header);
    Known *inputs = ARENA_ARRAY(nest->arena, Known, count);
    Cost total = {0};
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < count; i++)
            inputs[i] =
                nest->known[*phi_input(function, phis[i], round ? loop->latch : loop->preheader)];
        for (uint32_t i = 0; i < count; i++)
            nest->known[phis[i]] = inputs[i];
        Cost cost = cost_of_round(nest, loop);
        total = (Cost){total.bytes + cost.bytes, total.cycles + cost.cycles / (float)rounds};
    }
    for (uint32_t i = 0; i < count; i++)
        nest->known[phis[i]] = (Known){0};
    return total;
}

// What is left of the worth of some cycles in each round, once the bytes are paid. Most inner loops
// are hot enough for worth_in, so their shares of the program's time must tell them apart. Those
// are guesses, and so only their square roots count.
static float profit_of(const Nest *nest, const Loop *loop, Cost before, float saved, float growth) {
    float runs = frequency_of(nest, loop->header) * nest->owner->frequency;
    float cycles = before.cycles + 1;
    float share = MIN(runs * cycles / nest->compilation->guessed_cycles, 1), root = 1;
    for (unsigned i = 0; i < 10; i++)
        root = (root + share / root) / 2;
    float worth = WORTH_OF_ALL * root * saved / cycles;
    return MIN(worth, 3 * worth_in(nest, loop->header, saved)) - growth;
}

// What a value is, if the header's phis are `phis`. False if that is not a known number.
static bool evaluate(const Nest *nest, const Loop *loop, const Known *phis, ValueId id,
                     unsigned depth, uint64_t *number) {
    const IrFunction *function = nest->function;
    const IrValue *value = ir_value(function, id);
    *number = value->op == IR_CONSTANT ? value->number : 0;
    if (value->op == IR_PHI && value->block == loop->header) {
        uint32_t index = 0;
        while (ir_block(function, loop->header)->code.at[index] != id)
            index++;
        *number = phis[index].number;
        return phis[index].knowledge;
    }
    if (!depth || value->op < IR_ADD || value->op > IR_EXTEND_SIGNED ||
        !loop_holds(nest, loop, value->block))
        return value->op == IR_CONSTANT;
    uint64_t operands[2] = {0};
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!evaluate(nest, loop, phis, value->operands[i], depth - 1, &operands[i]))
            return false;
    return ir_fold((IrOp)value->op, value->width, width_of(function, value->operands[0]), operands,
                   number);
}

// The rounds of a loop that has no counter to tell them, such as one that shifts a mask out; or 0.
static uint32_t rounds_by_trial(const Nest *nest, const Loop *loop) {
    const IrFunction *function = nest->function;
    uint32_t count = count_phis(function, loop->header);
    int side = leaving_side(nest, loop, loop->latch);
    Known phis[MOST_COUNTERS] = {0}, next[MOST_COUNTERS];
    ValueId test = operand_of(function, ir_terminator(function, loop->latch), 0);
    for (uint32_t round = 0; side >= 0 && count <= MOST_COUNTERS && round < MOST_ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++) {
            ValueId phi = ir_block(function, loop->header)->code.at[i];
            ValueId input = *phi_input(function, phi, round ? loop->latch : loop->preheader);
            next[i].knowledge = evaluate(nest, loop, phis, input, DEEPEST_TRIAL, &next[i].number)
                                    ? KNOWN_NUMBER
                                    : KNOWN_NOT;
        }
        memcpy(phis, next, count * sizeof *phis);
        uint64_t number;
        if (!evaluate(nest, loop, phis, test, DEEPEST_TRIAL, &number))
            break;
        if (side == !number)
            return round + 1;
    }
    return 0;
}

bool unroll_fully(Induction *induction) {
    Nest *nest = induction->nest;
    const Loop *loop = induction->loop;
    uint32_t rounds =
        induction->repeats.value ? exact_rounds(induction) : rounds_by_trial(nest, loop);
    if (!rounds || rounds > MOST_ROUNDS || (rounds - 1) * loop->size > MOST_COPIED)
        return false;
    Cost after = cost_of_unrolled(nest, loop, rounds), before = cost_of_round(nest, loop);
    // In a longer loop, the counter also takes a register from the rest.
    float saved = before.cycles - after.cycles + (loop->size > 12 ? 2.0F : 0);
    if (rounds > 1 && after.bytes > before.bytes + 2 &&
        profit_of(nest, loop, before, saved, after.bytes - before.bytes - 2) < 0)
        return false;
    unroll(induction, rounds, rounds);
    return true;
}

bool unroll_partly(Induction *induction) {
    static const float TEST_CYCLES = 4.5F, TEST_BYTES = 4.5F;
    Nest *nest = induction->nest;
    const Loop *loop = induction->loop;
    uint32_t rounds = exact_rounds(induction), best = 0;
    if (loop->has_calls || loop->size * 2 * GREATEST_FACTOR > MOST_COPIED)
        return false;
    Cost cost = cost_of_round(nest, loop);
    float most = 0;
    for (uint32_t factor = 2; factor <= GREATEST_FACTOR && 2 * factor <= rounds; factor++) {
        uint32_t copies = factor - 1 + rounds % factor, tests = rounds / factor;
        float profit = profit_of(nest, loop, cost, TEST_CYCLES * (1 - (float)tests / (float)rounds),
                                 (float)copies * (cost.bytes - TEST_BYTES));
        if (profit > most) {
            most = profit;
            best = factor;
        }
    }
    if (best)
        unroll(induction, rounds % best + best, rounds % best);
    return best;
}

// The block of the most frequent branch that stays in the loop and always goes one way.
static BlockId find_fixed_branch(const Induction *induction) {
    const Nest *nest = induction->nest;
    BlockId best = NO_BLOCK;
    FOR_EACH (block, &induction->loop->blocks) {
        ValueId last = ir_terminator(nest->function, *block);
        if (op_of(nest->function, last) != IR_BRANCH)
            continue;
        Progress test = progress_of(induction, operand_of(nest->function, last, 0));
        if (test.is_linear && !test.stride && !test.counters &&
            (!best || frequency_of(nest, *block) > frequency_of(nest, best)))
            best = *block;
    }
    return best;
}

bool unswitch(Induction *induction) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    const Loop *loop = induction->loop;
    BlockId block = loop->size <= MOST_COPIED ? find_fixed_branch(induction) : NO_BLOCK;
    if (!block)
        return false;
    ValueId branch = ir_terminator(function, block);
    Progress test = progress_of(induction, operand_of(function, branch, 0));
    Cost cost = cost_of_round(nest, loop);
    float saved = (6 + test.cycles) * frequency_of(nest, block) / frequency_of(nest, loop->header);
    if (profit_of(nest, loop, cost, saved, 0.7F * cost.bytes) < 0)
        return false;
    Copier copier = start_copier(induction);
    copy_loop(&copier);
    IrBuilder builder = reopen_block(function, loop->preheader);
    IR_BUILD(&builder, IR_BRANCH, 0, test.first);
    VECTOR_PUSH(function->arena, &ir_block(function, loop->preheader)->successors, copier.first);
    ir_value(function, branch)->operands[0] = ir_constant(function, 1, 1);
    ir_value(function, copier.twin[branch])->operands[0] = ir_constant(function, 1, 0);
    return true;
}
