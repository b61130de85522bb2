// Value numbering. An operation that has already been done on the same operands, on every way to
// here, need not be done again. The blocks are walked down the dominator tree, with a hash table of
// what has been computed.
#include "common/ir/graph.h"
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/ssa.h"

typedef struct {
    IrFunction *function;
    IrGraph graph;
    ValueId *table;
    uint32_t capacity;
} Numbering;

// A result that lives in a flag costs more to keep than to compute again.
static bool is_shared_only_in_block(const IrValue *value) {
    return value->op == IR_PHI || ir_is(value, IR_IS_COMPARISON) ||
           (value->op >= IR_ADD_CARRY && value->op <= IR_CARRY);
}

static uint32_t hash_of(const IrValue *value) {
    uint64_t hash = (uint64_t)value->op << 8 | value->width;
    if (is_shared_only_in_block(value))
        hash += (uint64_t)value->block << 16;
    if (value->op == IR_RESULT)
        hash += (uint64_t)value->index << 16;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (i != 1 || !ir_is(value, IR_IS_COMMUTATIVE))
            hash *= 0x9e3779b97f4a7c15;
        hash += (uint64_t)value->operands[i] * (value->operands[i] + 0x85ebca6bU);
    }
    return (uint32_t)((hash ^ hash >> 31) * 0x9e3779b97f4a7c15 >> 32);
}

static bool are_equal(const IrValue *a, const IrValue *b) {
    if (a->op != b->op || a->width != b->width || a->operand_count != b->operand_count ||
        (is_shared_only_in_block(a) && a->block != b->block) ||
        (a->op == IR_RESULT && a->index != b->index))
        return false;
    bool are_swapped = ir_is(a, IR_IS_COMMUTATIVE) && a->operands[0] == b->operands[1] &&
                       a->operands[1] == b->operands[0];
    for (uint32_t i = are_swapped ? 2 : 0; i < a->operand_count; i++)
        if (a->operands[i] != b->operands[i])
            return false;
    return true;
}

static bool number_value(Numbering *numbering, ValueId id) {
    IrFunction *function = numbering->function;
    IrValue *value = ir_value(function, id);
    if (value->op != IR_PHI && !ir_is(value, IR_IS_PURE))
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        value->operands[i] = ir_resolve(function, value->operands[i]);
    for (uint32_t at = hash_of(value);; at++) {
        ValueId *entry = &numbering->table[at & (numbering->capacity - 1)];
        if (*entry && !are_equal(ir_value(function, *entry), value))
            continue;
        if (*entry &&
            ir_dominates(&numbering->graph, ir_value(function, *entry)->block, value->block)) {
            ir_replace(function, id, *entry);
            return true;
        }
        *entry = id; // the walk has left the other's blocks for good
        return false;
    }
}

bool number_values(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Numbering numbering = {function, ir_graph(scratch, function), .capacity = 16};
    uint32_t count = 0;
    FOR_EACH (block, &function->blocks)
        count += block->code.count;
    while (numbering.capacity < count * 2)
        numbering.capacity *= 2;
    numbering.table = ARENA_ARRAY(scratch, ValueId, numbering.capacity);
    bool changed = false;
    Indexes stack = {0};
    VECTOR_PUSH(scratch, &stack, ENTRY_BLOCK);
    while (stack.count) {
        BlockId block = stack.at[--stack.count];
        for (uint32_t i = 0; i < ir_block(function, block)->code.count; i++)
            changed |= number_value(&numbering, ir_block(function, block)->code.at[i]);
        const Indexes *below = &numbering.graph.dominated[block];
        for (uint32_t i = below->count; i-- > 0;)
            VECTOR_PUSH(scratch, &stack, below->at[i]);
    }
    arena_destroy(scratch);
    if (changed)
        ir_tidy(function);
    return changed;
}
