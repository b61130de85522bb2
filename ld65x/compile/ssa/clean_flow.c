// Cleaning the control flow graph. The front end and the other passes leave branches that always
// go one way, phis with one value, blocks that only jump, and straight code in many blocks. Each
// hides facts from passes that look at one block, and would cost a jump.
#include "common/ir/graph.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/ssa/terminators.h"

enum {
    MOST_ROUNDS = 6,
    LARGEST_WEB = 8, // of phis that only pass one value among themselves
};

static bool fold_terminator(IrFunction *function, BlockId block) {
    const IrValue *terminator = ir_value(function, ir_terminator(function, block));
    if (terminator->op != IR_BRANCH && !ir_has_cases(terminator))
        return false;
    const IrValue *tested = resolved(function, terminator->operands[0]);
    if (tested->op == IR_CONSTANT)
        keep_only_successor(function, block, successor_for(terminator, tested->number));
    else if (ir_block(function, block)->successors.count == 1)
        keep_only_successor(function, block, 0);
    else
        return false;
    return true;
}

// The one value that comes into a phi, directly or through at most `room` phis; or NO_VALUE.
static ValueId only_value(const IrFunction *function, ValueId phi, uint32_t room) {
    ValueId web[LARGEST_WEB] = {phi}, only = NO_VALUE, undefined = NO_VALUE;
    for (uint32_t done = 0, count = 1; done < count; done++) {
        const IrValue *value = ir_value(function, web[done]);
        if (done && value->operand_count > LARGEST_WEB)
            return NO_VALUE;
        for (uint32_t i = 0; i < value->operand_count; i++) {
            ValueId operand = ir_resolve(function, value->operands[i]);
            bool is_known = operand == only;
            for (uint32_t j = 0; j < count; j++)
                is_known |= web[j] == operand;
            if (is_known)
                continue;
            if (op_of(function, operand) == IR_UNDEFINED)
                undefined = operand;
            else if (op_of(function, operand) == IR_PHI && count < room)
                web[count++] = operand;
            else if (only)
                return NO_VALUE;
            else
                only = operand;
        }
    }
    if (!only)
        return undefined;
    // Only a floating value is sure to exist on the ways by which nothing defined comes.
    return !undefined || ir_is(ir_value(function, only), IR_IS_FLOATING) ? only : NO_VALUE;
}

static bool fold_block(IrFunction *function, BlockId block) {
    bool changed = false;
    for (uint32_t i = 0, count = count_phis(function, block); i < count; i++) {
        ValueId phi = ir_block(function, block)->code.at[i];
        ValueId only = only_value(function, phi, 1);
        if (only || (only = only_value(function, phi, LARGEST_WEB))) {
            ir_replace(function, phi, only);
            changed = true;
        }
    }
    return fold_terminator(function, block) || changed;
}

// What a phi of the successor of `empty` gets when that is entered from its predecessor `way`.
static ValueId passed_through(const IrFunction *function, ValueId operand, BlockId empty,
                              uint32_t way) {
    const IrValue *value = ir_value(function, operand);
    return value->op == IR_PHI && value->block == empty ? value->operands[way] : operand;
}

// Leads one edge past a block that has only phis and a jump, if it can.
static bool bypass_edge(IrFunction *function, BlockId empty, uint32_t way, uint32_t way_on) {
    BlockId from = ir_block(function, empty)->predecessors.at[way];
    BlockId to = ir_block(function, empty)->successors.at[0];
    Indexes *successors = &ir_block(function, from)->successors;
    uint32_t old = 0, direct = successors->count, phi_count = count_phis(function, to);
    for (uint32_t i = 0; i < successors->count; i++) {
        old = successors->at[i] == empty ? i : old;
        direct = successors->at[i] == to ? i : direct;
    }
    bool is_doubled = direct < successors->count;
    uint32_t direct_way = is_doubled && phi_count ? ir_predecessor_index(function, to, from) : 0;
    for (uint32_t i = 0; i < phi_count; i++) {
        ValueId phi = ir_block(function, to)->code.at[i];
        const ValueId *operands = ir_value(function, phi)->operands;
        ValueId passed = passed_through(function, operands[way_on], empty, way);
        if (!is_doubled)
            ir_add_operand(function, phi, passed);
        else if (passed != operands[direct_way])
            return false;
    }
    if (is_doubled) {
        merge_successors(function, from, old, direct);
        return true;
    }
    // The last predecessor takes its place, which is quick however many there are.
    IrBlock *block = ir_block(function, empty);
    block->predecessors.at[way] = block->predecessors.at[--block->predecessors.count];
    for (uint32_t i = 0; i + 1 < block->code.count; i++) {
        IrValue *phi = ir_value(function, block->code.at[i]);
        phi->operands[way] = phi->operands[--phi->operand_count];
    }
    successors->at[old] = to;
    VECTOR_PUSH(function->arena, &ir_block(function, to)->predecessors, from);
    return true;
}

typedef struct {
    bool *heads_cycle; // by BlockId
    bool *keeps_phis;  // something other than a phi of its successor uses one
} Joins;

static Joins find_joins(Arena *scratch, const IrFunction *function, const Indexes *order) {
    Joins joins = {ARENA_ARRAY(scratch, bool, function->blocks.count),
                   ARENA_ARRAY(scratch, bool, function->blocks.count)};
    bool *is_seen = ARENA_ARRAY(scratch, bool, function->blocks.count);
    FOR_EACH (id, order) {
        const IrBlock *block = ir_block(function, *id);
        is_seen[*id] = true;
        FOR_EACH (successor, &block->successors)
            joins.heads_cycle[*successor] |= is_seen[*successor];
        FOR_EACH (user, &block->code) {
            const IrValue *value = ir_value(function, *user);
            for (uint32_t i = 0; i < value->operand_count; i++) {
                const IrValue *used = ir_value(function, value->operands[i]);
                if (used->op == IR_PHI &&
                    (value->op != IR_PHI || block->predecessors.at[i] != used->block))
                    joins.keeps_phis[used->block] = true;
            }
        }
    }
    return joins;
}

static bool bypass_block(IrFunction *function, const Joins *joins, BlockId empty) {
    const IrBlock *block = ir_block(function, empty);
    uint32_t phi_count = count_phis(function, empty);
    if (ir_value(function, block->code.at[phi_count])->op != IR_JUMP)
        return false;
    BlockId to = block->successors.at[0];
    // A loop keeps its one way in and its one way back, if values meet there.
    if (to == empty || (phi_count && (joins->keeps_phis[empty] || joins->heads_cycle[empty] ||
                                      joins->heads_cycle[to])))
        return false;
    uint32_t way_on = count_phis(function, to) ? ir_predecessor_index(function, to, empty) : 0;
    bool changed = false;
    for (uint32_t way = block->predecessors.count; way-- > 0;) {
        changed |= bypass_edge(function, empty, way, way_on);
    }
    return changed;
}

static bool absorb_successor(IrFunction *function, BlockId id) {
    IrBlock *block = ir_block(function, id);
    if (block->successors.count != 1)
        return false;
    BlockId next_id = block->successors.at[0];
    IrBlock *next = ir_block(function, next_id);
    if (next->predecessors.count != 1 || next_id == id)
        return false;
    ir_delete(function, block->code.at[--block->code.count]);
    IrBuilder builder = {.function = function, .block = id};
    FOR_EACH (moved, &next->code)
        if (ir_value(function, *moved)->op == IR_PHI)
            ir_replace(function, *moved, ir_value(function, *moved)->operands[0]);
        else
            ir_put(&builder, *moved);
    block->successors = next->successors;
    *next = (IrBlock){0};
    FOR_EACH (after, &block->successors)
        ir_block(function, *after)
            ->predecessors.at[ir_predecessor_index(function, *after, next_id)] = id;
    return true;
}

static bool clean_once(Arena *scratch, IrFunction *function) {
    bool folded = false, merged = false, bypassed = false;
    Indexes order = ir_reverse_postorder(scratch, function);
    FOR_EACH (block, &order)
        folded |= fold_block(function, *block);
    if (folded)
        ir_tidy(function);
    FOR_EACH (block, &order)
        while (absorb_successor(function, *block))
            merged = true;
    if (merged)
        ir_tidy(function);
    if (folded || merged)
        order = ir_reverse_postorder(scratch, function);
    Joins joins = find_joins(scratch, function, &order);
    for (uint32_t i = order.count; i-- > 1;)
        bypassed |= bypass_block(function, &joins, order.at[i]);
    if (bypassed)
        ir_tidy(function);
    return folded || merged || bypassed;
}

bool clean_flow(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    unsigned round = 0;
    while (round < MOST_ROUNDS && clean_once(scratch, function))
        round++;
    arena_destroy(scratch);
    return round;
}
