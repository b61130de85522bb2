// Changes to a function's graph and values, and the sweep that follows them.
#include "common/ir/graph.h"

#include <string.h>

static uint32_t index_in(const Indexes *list, uint32_t element) {
    uint32_t index = 0;
    while (index < list->count && list->at[index] != element)
        index++;
    return index;
}

static void remove_at(uint32_t *elements, uint32_t *count, uint32_t index) {
    if (index < *count)
        memmove(elements + index, elements + index + 1, sizeof *elements * (--*count - index));
}

uint32_t ir_predecessor_index(const IrFunction *function, BlockId block, BlockId predecessor) {
    return index_in(&ir_block(function, block)->predecessors, predecessor);
}

void ir_add_edge(IrFunction *function, BlockId from, BlockId to) {
    VECTOR_PUSH(function->arena, &ir_block(function, from)->successors, to);
    VECTOR_PUSH(function->arena, &ir_block(function, to)->predecessors, from);
}

void ir_remove_edge(IrFunction *function, BlockId from, BlockId to) {
    Indexes *successors = &ir_block(function, from)->successors;
    remove_at(successors->at, &successors->count, index_in(successors, to));
    IrBlock *target = ir_block(function, to);
    uint32_t index = index_in(&target->predecessors, from);
    remove_at(target->predecessors.at, &target->predecessors.count, index);
    FOR_EACH (id, &target->code) {
        IrValue *value = ir_value(function, *id);
        if (value->op == IR_PHI)
            remove_at(value->operands, &value->operand_count, index);
        else if (value->op != IR_COPY && value->op != IR_DELETED)
            break;
    }
}

BlockId ir_split_edge(IrFunction *function, BlockId from, BlockId to) {
    BlockId id = ir_new_block(function);
    IrBlock *source = ir_block(function, from), *target = ir_block(function, to);
    IrBlock *middle = ir_block(function, id);
    source->successors.at[index_in(&source->successors, to)] = id;
    target->predecessors.at[index_in(&target->predecessors, from)] = id;
    VECTOR_PUSH(function->arena, &middle->predecessors, from);
    VECTOR_PUSH(function->arena, &middle->successors, to);
    float share = source->frequency / (float)source->successors.count;
    middle->frequency = share < target->frequency ? share : target->frequency;
    IrBuilder builder = {.function = function, .block = id, .where = function->where};
    if (source->code.count)
        builder.where = ir_value(function, ir_terminator(function, from))->where;
    ir_add(&builder, IR_JUMP, 0, NULL, 0);
    return id;
}

BlockId ir_split_block(IrFunction *function, BlockId block, uint32_t position) {
    IrBuilder builder = {.function = function, .block = ir_new_block(function)};
    IrBlock *head = ir_block(function, block), *tail = ir_block(function, builder.block);
    for (uint32_t i = position; i < head->code.count; i++)
        ir_put(&builder, head->code.at[i]);
    head->code.count = position;
    tail->frequency = head->frequency;
    tail->successors = head->successors;
    head->successors = (Indexes){0};
    FOR_EACH (successor, &tail->successors) {
        Indexes *predecessors = &ir_block(function, *successor)->predecessors;
        predecessors->at[index_in(predecessors, block)] = builder.block;
    }
    return builder.block;
}

void ir_replace(IrFunction *function, ValueId old, ValueId with) {
    with = ir_resolve(function, with);
    if (with == old) // as with a phi of nothing but itself
        with = ir_undefined(function, ir_value(function, old)->width);
    if (with == old)
        return;
    IrValue *value = ir_value(function, old);
    value->op = IR_COPY;
    value->flags = 0;
    value->operand_count = 0;
    ir_add_operand(function, old, with);
    IrValue *heir = ir_value(function, with);
    if (!heir->name && !ir_is(heir, IR_IS_FLOATING))
        heir->name = value->name;
}

// Shortens the chain as it goes, so that many uses of a long one take linear time.
static ValueId resolve_and_shorten(IrFunction *function, ValueId id) {
    ValueId end = ir_resolve(function, id);
    while (id != end) {
        ValueId *link = &ir_value(function, id)->operands[0];
        id = *link;
        *link = end;
    }
    return end;
}

// Keeps those elements of a list, which runs beside the predecessors, that belong to reached ones.
static uint32_t keep_reached(uint32_t *elements, const Indexes *predecessors, const bool *reached) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < predecessors->count; i++)
        if (reached[predecessors->at[i]])
            elements[kept++] = elements[i];
    return kept;
}

static void tidy_block(IrFunction *function, IrBlock *block, const bool *reached, bool *stays) {
    uint32_t kept = 0;
    FOR_EACH (id, &block->code) {
        IrValue *value = ir_value(function, *id);
        if (value->op == IR_DELETED || value->op == IR_COPY)
            continue;
        if (value->op == IR_PHI && value->operand_count == block->predecessors.count)
            value->operand_count = keep_reached(value->operands, &block->predecessors, reached);
        for (uint32_t i = 0; i < value->operand_count; i++)
            value->operands[i] = resolve_and_shorten(function, value->operands[i]);
        stays[*id] = true;
        block->code.at[kept++] = *id;
    }
    block->code.count = kept;
    block->predecessors.count = keep_reached(block->predecessors.at, &block->predecessors, reached);
}

static Indexes tidy(IrFunction *function, Arena *scratch) {
    Indexes order = ir_reverse_postorder(scratch, function);
    bool *reached = ARENA_ARRAY(scratch, bool, function->blocks.count);
    bool *stays = ARENA_ARRAY(scratch, bool, function->values.count);
    FOR_EACH (id, &order)
        reached[*id] = true;
    for (BlockId id = ENTRY_BLOCK; id < function->blocks.count; id++) {
        IrBlock *block = ir_block(function, id);
        if (reached[id])
            tidy_block(function, block, reached, stays);
        else
            block->code.count = block->successors.count = block->predecessors.count = 0;
    }
    for (ValueId id = 1; id < function->values.count; id++)
        if (!stays[id] && !ir_is(ir_value(function, id), IR_IS_FLOATING))
            ir_delete(function, id);
    return order;
}

void ir_tidy(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    tidy(function, scratch);
    arena_destroy(scratch);
}

static void renumber(uint32_t *elements, uint32_t count, const uint32_t *numbers) {
    for (uint32_t i = 0; i < count; i++)
        elements[i] = numbers[elements[i]];
}

// The old ids of the values that stay, in their new order.
static Indexes values_in_order(Arena *scratch, const IrFunction *function, const Indexes *order) {
    const uint32_t *uses = ir_count_uses(scratch, function);
    Indexes kept = {0};
    for (ValueId id = 1; id < function->values.count; id++)
        if (uses[id] && ir_is(ir_value(function, id), IR_IS_FLOATING))
            VECTOR_PUSH(scratch, &kept, id);
    FOR_EACH (block, order)
        FOR_EACH (id, &ir_block(function, *block)->code)
            VECTOR_PUSH(scratch, &kept, *id);
    return kept;
}

void ir_compact(IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Indexes order = tidy(function, scratch);
    Indexes kept = values_in_order(scratch, function, &order);
    ValueId *new_value = ARENA_ARRAY(scratch, ValueId, function->values.count);
    BlockId *new_block = ARENA_ARRAY(scratch, BlockId, function->blocks.count);
    IrValue *values = ARENA_ARRAY(scratch, IrValue, kept.count);
    IrBlock *blocks = ARENA_ARRAY(scratch, IrBlock, order.count);
    for (uint32_t i = 0; i < kept.count; i++) {
        new_value[kept.at[i]] = i + 1;
        values[i] = *ir_value(function, kept.at[i]);
    }
    for (uint32_t i = 0; i < order.count; i++) {
        new_block[order.at[i]] = i + 1;
        blocks[i] = *ir_block(function, order.at[i]);
    }
    for (uint32_t i = 0; i < kept.count; i++) {
        renumber(values[i].operands, values[i].operand_count, new_value);
        values[i].block = new_block[values[i].block];
        *ir_value(function, i + 1) = values[i];
    }
    for (uint32_t i = 0; i < order.count; i++) {
        renumber(blocks[i].code.at, blocks[i].code.count, new_value);
        renumber(blocks[i].successors.at, blocks[i].successors.count, new_block);
        renumber(blocks[i].predecessors.at, blocks[i].predecessors.count, new_block);
        *ir_block(function, i + 1) = blocks[i];
    }
    function->values.count = kept.count + 1;
    function->blocks.count = order.count + 1;
    ir_forget_interned(function);
    arena_destroy(scratch);
}

uint32_t *ir_count_uses(Arena *arena, const IrFunction *function) {
    uint32_t *uses = ARENA_ARRAY(arena, uint32_t, function->values.count);
    FOR_EACH (block, &function->blocks)
        FOR_EACH (id, &block->code) {
            const IrValue *value = ir_value(function, *id);
            for (uint32_t i = 0; i < value->operand_count; i++)
                uses[value->operands[i]]++;
        }
    return uses;
}

void ir_substitute(IrFunction *function, const ValueId *with, uint32_t count) {
    FOR_EACH (value, &function->values)
        for (uint32_t i = 0; i < value->operand_count; i++)
            if (value->operands[i] < count && with[value->operands[i]])
                value->operands[i] = with[value->operands[i]];
}
