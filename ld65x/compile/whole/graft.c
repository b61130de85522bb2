#include "ld65x/compile/whole/graft.h"

static ValueId graft_floating(IrFunction *host, const IrFunction *guest, IrValue value,
                              const ValueId *arguments, SlotId *slots) {
    if (value.op == IR_PARAMETER)
        return arguments[value.index];
    if (value.op == IR_SLOT) {
        SlotId *slot = &slots[value.address.symbol];
        if (!*slot)
            *slot = ir_new_slot(host, guest->slots.at[value.address.symbol]);
        value.address.symbol = *slot;
    }
    return ir_intern(host, value);
}

static void copy_edges(Arena *arena, Indexes *to, const Indexes *from, BlockId shift) {
    FOR_EACH (block, from)
        VECTOR_PUSH(arena, to, *block + shift);
}

Graft graft(Arena *arena, IrFunction *host, const IrFunction *guest, const ValueId *arguments,
            SlotId *slots, float frequency) {
    Graft copy = {.entry = host->blocks.count};
    BlockId shift = copy.entry - ENTRY_BLOCK;
    ValueId *twins = ARENA_ARRAY(arena, ValueId, guest->values.count);
    ValueId first = host->values.count;
    for (BlockId id = ENTRY_BLOCK; id < guest->blocks.count; id++) {
        const IrBlock *old = ir_block(guest, id);
        IrBuilder builder = start_block(host, old->frequency * frequency, NOWHERE);
        IrBlock *block = ir_block(host, builder.block);
        copy_edges(host->arena, &block->successors, &old->successors, shift);
        copy_edges(host->arena, &block->predecessors, &old->predecessors, shift);
        FOR_EACH (value, &old->code) {
            twins[*value] = host->values.count;
            VECTOR_PUSH(host->arena, &host->values,
                        ir_copy_of(host->arena, ir_value(guest, *value)));
            ir_put(&builder, twins[*value]);
            if (ir_value(guest, *value)->op == IR_RETURN)
                VECTOR_PUSH(arena, &copy.returns, twins[*value]);
        }
    }
    for (ValueId id = first, end = host->values.count; id < end; id++) {
        ValueId *operands = ir_value(host, id)->operands;
        for (uint32_t i = 0; i < ir_value(host, id)->operand_count; i++) {
            ValueId *twin = &twins[operands[i]];
            if (!*twin)
                *twin =
                    graft_floating(host, guest, *ir_value(guest, operands[i]), arguments, slots);
            operands[i] = *twin;
        }
    }
    ARENA_RELEASE(arena, twins, guest->values.count);
    return copy;
}

IrBuilder start_block(IrFunction *function, float frequency, Location where) {
    BlockId block = ir_new_block(function);
    ir_block(function, block)->frequency = frequency;
    return (IrBuilder){function, block, where};
}

IrBuilder reopen_block(IrFunction *function, BlockId block) {
    ValueId last = ir_terminator(function, block);
    ir_block(function, block)->code.count--;
    ir_delete(function, last);
    return (IrBuilder){function, block, ir_value(function, last)->where};
}

void build_jump(IrBuilder *builder, BlockId to) {
    ir_add(builder, IR_JUMP, 0, NULL, 0);
    ir_add_edge(builder->function, builder->block, to);
}

ValueId build_branch(IrBuilder *builder, ValueId test, BlockId if_true, BlockId if_false) {
    ir_add_edge(builder->function, builder->block, if_true);
    ir_add_edge(builder->function, builder->block, if_false);
    return IR_BUILD(builder, IR_BRANCH, 0, test);
}

ValueId build_resize(IrBuilder *builder, ValueId value, unsigned width, bool is_signed) {
    unsigned own = ir_value(builder->function, value)->width;
    IrOp op = width < own ? IR_TRUNCATE : is_signed ? IR_EXTEND_SIGNED : IR_EXTEND;
    return own == width ? value : IR_BUILD(builder, op, width, value);
}

BlockId cut_at(IrFunction *function, ValueId id) {
    BlockId block = ir_value(function, id)->block;
    uint32_t end = ir_block(function, block)->code.count;
    while (ir_block(function, block)->code.at[end - 1] != id)
        end--;
    BlockId rest = ir_split_block(function, block, end);
    reopen_block(function, block);
    return rest;
}

BlockId free_entry(IrFunction *function) {
    return ir_split_block(function, ENTRY_BLOCK, 0);
}
