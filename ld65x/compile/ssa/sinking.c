// Code sinking. A value that only one side of a branch needs is computed on that side, so the other
// pays neither for it nor for keeping it. One that is needed only after its loop is computed there.
#include "common/ir/graph.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ssa.h"

#include <string.h>
#include <sys/param.h>

enum {
    FURTHEST = 4, // in branches
    MOST_SUCCESSORS = 16,
    DEEPEST_LIKENESS = 2,
};

// When the walk of the dominator tree comes to the first and the last block that uses a value.
typedef struct {
    uint32_t first, last;
    BlockId first_block;
} Uses;

typedef struct {
    Arena *arena;
    IrFunction *function;
    IrGraph graph;
    Uses *uses;       // by ValueId
    bool *has_effect; // by BlockId
    Indexes *sunk;    // by BlockId: what comes into it, last first
} Sinker;

static void note_use(Sinker *sinker, ValueId id, BlockId block) {
    Uses *uses = &sinker->uses[id];
    uint32_t time = sinker->graph.entered[block];
    if (!uses->first || time < uses->first)
        *uses = (Uses){time, uses->last, block};
    uses->last = MAX(uses->last, time);
}

// The successor that has no other way in and dominates all the uses, or NO_BLOCK.
static BlockId side_that_needs(const Sinker *sinker, BlockId block, Uses uses) {
    const Indexes *successors = &ir_block(sinker->function, block)->successors;
    if (successors->count <= MOST_SUCCESSORS)
        FOR_EACH (to, successors)
            if (ir_block(sinker->function, *to)->predecessors.count == 1 &&
                sinker->graph.entered[*to] <= uses.first && uses.last <= sinker->graph.left[*to])
                return *to;
    return NO_BLOCK;
}

// The block of the first use, if that dominates the others and lies in fewer of the same loops.
static BlockId place_after_loop(const Sinker *sinker, BlockId block, Uses uses) {
    const IrGraph *graph = &sinker->graph;
    LoopId loop = graph->loop[uses.first_block];
    return uses.first && loop != graph->loop[block] &&
                   (!loop || ir_loop_holds(graph, loop, block)) &&
                   uses.last <= graph->left[uses.first_block]
               ? uses.first_block
               : NO_BLOCK;
}

static BlockId best_block(const Sinker *sinker, ValueId id) {
    const IrValue *value = ir_value(sinker->function, id);
    BlockId block = value->block, after = place_after_loop(sinker, block, sinker->uses[id]);
    if (after && ir_is(value, IR_IS_PURE))
        return after;
    bool is_free =
        ir_is(value, IR_IS_PURE) ||
        (value->op == IR_LOAD && !sinker->has_effect[block] && !(value->flags & IR_VOLATILE));
    for (unsigned i = 0; is_free && i < FURTHEST; i++) {
        BlockId side = side_that_needs(sinker, block, sinker->uses[id]);
        is_free = side && !sinker->has_effect[side];
        block = side ? side : block;
    }
    return block;
}

// Goes backwards, so `has_effect` is first of the rest of the block and then of all of it.
static bool sink_from(Sinker *sinker, BlockId block) {
    Indexes *code = &ir_block(sinker->function, block)->code;
    uint32_t first_kept = code->count;
    for (uint32_t i = code->count; i-- > 0;) {
        ValueId id = code->at[i];
        IrValue *value = ir_value(sinker->function, id);
        value->block = best_block(sinker, id);
        if (value->block == block)
            code->at[--first_kept] = id;
        else
            VECTOR_PUSH(sinker->arena, &sinker->sunk[value->block], id);
        sinker->has_effect[block] |= ir_is(value, IR_WRITES_MEMORY) || value->flags & IR_VOLATILE;
        for (uint32_t j = 0; j < value->operand_count && value->op != IR_PHI; j++)
            note_use(sinker, value->operands[j], value->block);
    }
    code->count -= first_kept;
    memmove(code->at, code->at + first_kept, sizeof(ValueId) * code->count);
    return first_kept;
}

static void take_in(IrFunction *function, BlockId block, const Indexes *sunk) {
    uint32_t phi_count = count_phis(function, block);
    Indexes *code = &ir_block(function, block)->code;
    VECTOR_RESERVE(function->arena, code, sunk->count);
    ValueId *gap = code->at + phi_count;
    memmove(gap + sunk->count, gap, sizeof(ValueId) * (code->count - phi_count));
    for (uint32_t i = 0; i < sunk->count; i++)
        gap[i] = sunk->at[sunk->count - 1 - i];
    code->count += sunk->count;
}

bool sink_values(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Sinker sinker = {scratch,
                     function,
                     ir_graph(scratch, function),
                     ARENA_ARRAY(scratch, Uses, function->values.count),
                     ARENA_ARRAY(scratch, bool, function->blocks.count),
                     ARENA_ARRAY(scratch, Indexes, function->blocks.count)};
    const Indexes *order = &sinker.graph.order;
    FOR_EACH (id, order) {
        const IrBlock *block = ir_block(function, *id);
        for (uint32_t i = 0, count = count_phis(function, *id); i < count; i++)
            for (uint32_t way = 0; way < block->predecessors.count; way++)
                note_use(&sinker, ir_value(function, block->code.at[i])->operands[way],
                         block->predecessors.at[way]);
    }
    bool changed = false;
    for (uint32_t i = order->count; i-- > 0;)
        changed |= sink_from(&sinker, order->at[i]);
    FOR_EACH (block, order)
        if (sinker.sunk[*block].count)
            take_in(function, *block, &sinker.sunk[*block]);
    arena_destroy(scratch);
    return changed;
}

// True if they are the same pure operation on the same values, or on such operations.
static bool are_alike(const IrFunction *function, ValueId one, ValueId other, unsigned depth) {
    const IrValue *a = resolved(function, one), *b = resolved(function, other);
    if (a == b)
        return true;
    if (!depth || a->op != b->op || a->width != b->width || a->op == IR_CALL ||
        !ir_is(a, IR_IS_PURE))
        return false;
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (!are_alike(function, a->operands[i], b->operands[i], depth - 1))
            return false;
    return true;
}

// What is computed above the join already serves as it is.
static ValueId compute_again(IrBuilder *builder, const IrGraph *graph, ValueId id) {
    IrValue value = *resolved(builder->function, id);
    if (!value.block || !ir_is(&value, IR_IS_PURE) ||
        ir_dominates(graph, value.block, builder->block))
        return id;
    ValueId operands[2];
    for (uint32_t i = 0; i < value.operand_count; i++)
        operands[i] = compute_again(builder, graph, value.operands[i]);
    builder->where = value.where;
    return ir_add(builder, value.op, value.width, operands, value.operand_count);
}

static bool has_equal_inputs(const IrFunction *function, const IrValue *phi) {
    for (uint32_t i = 1; i < phi->operand_count; i++)
        if (!are_alike(function, phi->operands[0], phi->operands[i], DEEPEST_LIKENESS))
            return false;
    return phi->operand_count > 1;
}

// The exits of a loop may each compute the same value, and then meet.
bool merge_equal_inputs(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    IrGraph graph = ir_graph(scratch, function);
    bool changed = false;
    FOR_EACH (block, &graph.order) {
        uint32_t phi_count = count_phis(function, *block);
        if (!phi_count || graph.loops.at[graph.loop[*block]].header == *block)
            continue;
        Indexes code = ir_take_code(function, *block);
        IrBuilder builder = {.function = function, .block = *block};
        for (uint32_t i = 0; i < phi_count; i++)
            ir_put(&builder, code.at[i]);
        for (uint32_t i = 0; i < phi_count; i++) {
            const IrValue *phi = ir_value(function, code.at[i]);
            if (has_equal_inputs(function, phi)) {
                ir_replace(function, code.at[i], compute_again(&builder, &graph, phi->operands[0]));
                changed = true;
            }
        }
        for (uint32_t i = phi_count; i < code.count; i++)
            ir_put(&builder, code.at[i]);
    }
    arena_destroy(scratch);
    if (changed)
        ir_tidy(function);
    return changed;
}
