// Rewrites a recursive function to use its frame. Each value that is kept there first gets a slot,
// its *home*, so that a save and a restore are plain copies. In optimised code, promote_slots later
// makes values of those again.
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/whole/graft.h"
#include "ld65x/compile/whole/saver.h"

#include <sys/param.h>

static ValueId address_in_frame(const Saver *saver, IrBuilder *builder, Operand address) {
    IrFunction *function = saver->function;
    uint32_t align = MAX(function->slots.at[address.symbol].align, 1);
    uint32_t offset = saver->offsets[address.symbol] - 1 + align - 1;
    ValueId place = load_pointer(builder, saver->frame);
    if (align > 1) {
        place = IR_BUILD(builder, IR_ADD, POINTER_WIDTH, place,
                         ir_constant(function, POINTER_WIDTH, offset));
        place = IR_BUILD(builder, IR_AND, POINTER_WIDTH, place,
                         ir_constant(function, POINTER_WIDTH, 0 - align));
        offset = 0;
    }
    offset += (uint32_t)address.addend;
    if (offset)
        place = IR_BUILD(builder, IR_ADD, POINTER_WIDTH, place,
                         ir_constant(function, POINTER_WIDTH, offset));
    if (address.part == PART_HIGH)
        place =
            IR_BUILD(builder, IR_SHIFT_RIGHT, POINTER_WIDTH, place, ir_constant(function, 1, 8));
    return build_resize(builder, place, address.part == PART_WHOLE ? POINTER_WIDTH : 1, false);
}

static bool is_extension(const IrValue *value) {
    return value->op == IR_EXTEND || value->op == IR_EXTEND_SIGNED;
}

// A widened byte, or an address that it indexes, is made again for each use. Then just the byte is
// saved, and the address keeps the shape that the selector looks for.
static ValueId remade_operand(const Saver *saver, IrBuilder *builder, ValueId id) {
    const IrFunction *function = saver->function;
    IrValue value = *ir_value(function, id);
    if (value.op == IR_SLOT && saver->offsets[value.address.symbol])
        return address_in_frame(saver, builder, value.address);
    if (is_extension(&value)) {
        ValueId narrow = remade_operand(saver, builder, value.operands[0]);
        return IR_BUILD(builder, value.op, value.width, narrow);
    }
    if (value.op != IR_ADD || ir_value(function, value.operands[0])->op != IR_ADDRESS ||
        !is_extension(ir_value(function, value.operands[1])))
        return id;
    ValueId index = remade_operand(saver, builder, value.operands[1]);
    return IR_BUILD(builder, IR_ADD, value.width, value.operands[0], index);
}

static ValueId home_address(const Saver *saver, ValueId id) {
    return ir_slot_address(saver->function, saver->homes[id], 0, PART_WHOLE);
}

static ValueId operand_from_home(const Saver *saver, IrBuilder *builder, ValueId id) {
    unsigned width = ir_value(saver->function, id)->width;
    return saver->homes[id] ? IR_BUILD(builder, IR_LOAD, width, home_address(saver, id)) : id;
}

typedef ValueId Substitute(const Saver *saver, IrBuilder *builder, ValueId operand);

static void substitute_operand(const Saver *saver, IrBuilder *builder, Substitute *substitute,
                               ValueId user, uint32_t index) {
    ValueId *operand = &ir_value(saver->function, user)->operands[index];
    *operand = substitute(saver, builder, *operand);
}

// For a terminator, that includes what the phis of its successors take from its block.
static void put_with_substitutes(const Saver *saver, IrBuilder *builder, Substitute *substitute,
                                 ValueId id) {
    IrFunction *function = saver->function;
    IrValue value = *ir_value(function, id);
    builder->where = value.where;
    for (uint32_t i = 0; i < value.operand_count && value.op != IR_PHI; i++)
        substitute_operand(saver, builder, substitute, id, i);
    if (ir_is(&value, IR_IS_TERMINATOR))
        FOR_EACH (to, &ir_block(function, builder->block)->successors) {
            const Indexes *code = &ir_block(function, *to)->code;
            for (uint32_t i = 0; i < code->count && ir_value(function, code->at[i])->op == IR_PHI;
                 i++)
                substitute_operand(saver, builder, substitute, code->at[i],
                                   ir_predecessor_index(function, *to, builder->block));
        }
    ir_put(builder, id);
}

static void remake_operands(const Saver *saver) {
    IrFunction *function = saver->function;
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        IrBuilder builder = {.function = function, .block = block};
        Indexes code = ir_take_code(function, block);
        FOR_EACH (id, &code)
            put_with_substitutes(saver, &builder, remade_operand, *id);
    }
}

static void save(const Saver *saver, IrBuilder *builder, const KeptValues *list) {
    FOR_EACH (kept, list)
        if (!kept->is_saved_earlier)
            access_frame(saver->recursion, builder, saver->frame, kept->offset, 0,
                         operand_from_home(saver, builder, kept->value));
}

static void restore(const Saver *saver, IrBuilder *builder, const KeptValues *list) {
    FOR_EACH (kept, list) {
        unsigned width = ir_value(saver->function, kept->value)->width;
        ValueId value =
            access_frame(saver->recursion, builder, saver->frame, kept->offset, width, NO_VALUE);
        IR_BUILD(builder, IR_STORE, 0, home_address(saver, kept->value), value);
    }
}

static void put_home(const Saver *saver, IrBuilder *builder, ValueId id) {
    if (saver->homes[id])
        IR_BUILD(builder, IR_STORE, 0, home_address(saver, id), id);
}

// Another run of the function has changed the pointer's slot, or longjmp may come from one.
static bool loses_pointer(const Saver *saver, const ValueId *id) {
    const IrValue *call = ir_value(saver->function, *id);
    if (call->op != IR_CALL || !saver->frame->size)
        return false;
    FunctionId callee = direct_callee(saver->recursion->compilation, saver->function, call);
    return saver->function->flags & FUNCTION_CALLS_SETJMP ||
           (may_reenter(saver, id) && !is_merged_call(saver->recursion, saver->id, callee));
}

static void save_in_block(const Saver *saver, BlockId block, ValueId value_count) {
    IrFunction *function = saver->function;
    IrBuilder builder = {function, block, function->where};
    Indexes code = ir_take_code(function, block);
    uint32_t phis = 0;
    while (phis < code.count && ir_value(function, code.at[phis])->op == IR_PHI)
        ir_put(&builder, code.at[phis++]);
    for (uint32_t i = 0; i < phis; i++)
        put_home(saver, &builder, code.at[i]);
    for (ValueId id = 1; block == ENTRY_BLOCK && id < value_count; id++)
        if (ir_value(function, id)->op == IR_PARAMETER)
            put_home(saver, &builder, id);
    for (const ValueId *id = code.at + phis; id < code.at + code.count; id++) {
        bool must_fetch = loses_pointer(saver, id);
        builder.where = ir_value(function, *id)->where;
        save(saver, &builder, &saver->kept[*id]);
        put_with_substitutes(saver, &builder, operand_from_home, *id);
        if (must_fetch)
            fetch_pointer(saver->recursion, &builder, saver->frame);
        if (ir_value(function, *id)->op == IR_CALL)
            restore(saver, &builder, &saver->kept[*id]);
        put_home(saver, &builder, *id);
    }
}

void fill_frame(const Recursion *recursion, FunctionId id) {
    IrFunction *function = function_at(recursion->compilation, id)->ir;
    Saver saver = {recursion, arena_create_within(recursion->arena), id, function,
                   .frame = &recursion->frames[id]};
    saver.frame->size = saver.frame->group != 0;
    find_framed_slots(&saver);
    saver.frame->pointer =
        ir_new_slot(function, (IrSlot){"(frame)", function->where, .size = POINTER_WIDTH});
    remake_operands(&saver);
    remove_dead_code(function);
    find_kept_values(&saver);
    for (BlockId block = ENTRY_BLOCK, count = function->values.count;
         block < function->blocks.count; block++)
        save_in_block(&saver, block, count);
    arena_destroy(saver.arena);
}
