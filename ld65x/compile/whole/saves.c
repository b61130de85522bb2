// Finds what a recursive function needs after a call that may enter it again, and keeps that in its
// frame. Each such value first gets a slot, so that a save and a restore are plain copies; in
// optimised code, promote_slots later makes values of those again.
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/whole/frames.h"
#include "ld65x/compile/whole/graft.h"

#include <sys/param.h>

typedef struct {
    const Recursion *recursion;
    Arena *arena;
    FunctionId id;
    IrFunction *function;
    Frame *frame;
    uint32_t *offsets; // by SlotId: where it lies in the frame, plus 1; or 0
    uint32_t first_save;
    Indexes *kept; // by the ValueId of a call
    SlotId *homes; // by ValueId
} Saver;

static bool may_reenter(const Saver *saver, const ValueId *id) {
    const Components *components = &saver->recursion->graph.components;
    uint32_t node = node_of_call(saver->recursion->compilation, saver->function, id);
    return node && components->of[node] == components->of[saver->id];
}

// By BlockId: whether such a call may come after its end; or with `is_before`, before its start.
static bool *find_blocks_near_calls(const Saver *saver, bool is_before) {
    const IrFunction *function = saver->function;
    bool *is_near = ARENA_ARRAY(saver->arena, bool, function->blocks.count);
    Indexes pending = {0};
    FOR_CODE(id, function)
    if (may_reenter(saver, id))
        VECTOR_PUSH(saver->arena, &pending, ir_value(function, *id)->block);
    while (pending.count) {
        const IrBlock *block = ir_block(function, pending.at[--pending.count]);
        FOR_EACH (next, is_before ? &block->successors : &block->predecessors) {
            if (!is_near[*next])
                VECTOR_PUSH(saver->arena, &pending, *next);
            is_near[*next] = true;
        }
    }
    return is_near;
}

enum {
    USED_BEFORE = 1, // a call that may re-enter, or by it
    USED_AFTER = 2,
};

static void note_slot_uses(const Saver *saver, const Aliases *aliases, ValueId id, uint8_t when,
                           uint8_t *uses) {
    const IrValue *value = ir_value(saver->function, id);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const IrValue *operand = ir_value(saver->function, value->operands[i]);
        Provenance origin = origin_of(aliases, value->operands[i]);
        if (operand->op == IR_SLOT || origin.kind == ORIGIN_SLOT)
            uses[operand->op == IR_SLOT ? operand->address.symbol : origin.object] |= when;
    }
}

static void place_slots(Saver *saver) {
    IrFunction *function = saver->function;
    const Aliases *aliases = find_aliases(saver->arena, saver->recursion->compilation, function);
    const bool *precedes = find_blocks_near_calls(saver, false);
    const bool *follows = find_blocks_near_calls(saver, true);
    uint8_t *uses = ARENA_ARRAY(saver->arena, uint8_t, function->slots.count);
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        const Indexes *code = &ir_block(function, block)->code;
        uint32_t ahead = 0, behind = follows[block];
        FOR_EACH (id, code)
            ahead += may_reenter(saver, id);
        FOR_EACH (id, code) {
            uint8_t when = (ahead || precedes[block] ? USED_BEFORE : 0) | (behind ? USED_AFTER : 0);
            if (function->flags & FUNCTION_CALLS_SETJMP) // which the graph does not show
                when = USED_BEFORE | USED_AFTER;
            note_slot_uses(saver, aliases, *id, when, uses);
            ahead -= may_reenter(saver, id);
            behind += may_reenter(saver, id);
        }
    }
    saver->offsets = ARENA_ARRAY(saver->arena, uint32_t, function->slots.count + 1);
    for (SlotId slot = 1; slot < function->slots.count; slot++)
        if (uses[slot] & USED_BEFORE &&
            (uses[slot] & USED_AFTER || origin_escapes(aliases, (Provenance){ORIGIN_SLOT, slot}))) {
            IrSlot *moved = &function->slots.at[slot];
            saver->offsets[slot] = saver->frame->size + 1;
            saver->frame->size += moved->size + MAX(moved->align, 1) - 1;
            moved->size = 0;
        }
}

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

static bool needs_storage(const IrValue *value) {
    return value->op == IR_PARAMETER || !ir_is(value, IR_IS_FLOATING);
}

// By ValueId: the blocks at whose end a use shows it to be live.
static Groups find_live_ends(const Saver *saver) {
    const IrFunction *function = saver->function;
    Memberships ends = {0};
    FOR_CODE(id, function) {
        const IrValue *user = ir_value(function, *id);
        for (uint32_t i = 0; i < user->operand_count; i++) {
            const IrValue *used = ir_value(function, user->operands[i]);
            if (needs_storage(used) && user->op == IR_PHI)
                VECTOR_PUSH(saver->arena, &ends,
                            (Membership){user->operands[i], id_block->predecessors.at[i]});
            else if (needs_storage(used) && used->block != user->block)
                FOR_EACH (from, &id_block->predecessors)
                    VECTOR_PUSH(saver->arena, &ends, (Membership){user->operands[i], *from});
        }
    }
    return groups_build(saver->arena, &ends, function->values.count);
}

// By BlockId, for those that have a call which may re-enter.
static Indexes *find_live_out(const Saver *saver) {
    const IrFunction *function = saver->function;
    Indexes *live = ARENA_ARRAY(saver->arena, Indexes, function->blocks.count);
    ValueId *seen = ARENA_ARRAY(saver->arena, ValueId, function->blocks.count);
    bool *has_call = ARENA_ARRAY(saver->arena, bool, function->blocks.count);
    FOR_CODE(id, function)
    has_call[ir_value(function, *id)->block] |= may_reenter(saver, id);
    Groups ends = find_live_ends(saver);
    Indexes pending = {0};
    for (ValueId id = 1; id < function->values.count; id++) {
        append_members(saver->arena, &pending, group_members(&ends, id));
        while (pending.count) {
            BlockId block = pending.at[--pending.count];
            if (seen[block] == id)
                continue;
            seen[block] = id;
            if (has_call[block])
                VECTOR_PUSH(saver->arena, &live[block], id);
            if (block != ir_value(function, id)->block)
                FOR_EACH (from, &ir_block(function, block)->predecessors)
                    VECTOR_PUSH(saver->arena, &pending, *from);
        }
    }
    return live;
}

// `live` may still list values whose mark in `is_live` has been cleared.
static void keep_across(Saver *saver, ValueId call, Indexes *live, const bool *is_live) {
    IrFunction *function = saver->function;
    uint32_t end = saver->first_save, count = 0;
    FOR_EACH (id, live) {
        if (!is_live[*id])
            continue;
        live->at[count++] = *id;
        const IrValue *value = ir_value(function, *id);
        if (!saver->homes[*id])
            saver->homes[*id] =
                ir_new_slot(function, (IrSlot){value->name, value->where, .size = value->width});
        VECTOR_PUSH(saver->arena, &saver->kept[call], *id);
        end += value->width;
    }
    live->count = count;
    saver->frame->size = MAX(saver->frame->size, end);
}

static void find_kept_values(Saver *saver) {
    const IrFunction *function = saver->function;
    saver->kept = ARENA_ARRAY(saver->arena, Indexes, function->values.count);
    saver->homes = ARENA_ARRAY(saver->arena, SlotId, function->values.count);
    saver->first_save = saver->frame->size;
    bool *is_live = ARENA_ARRAY(saver->arena, bool, function->values.count);
    Indexes *live_out = find_live_out(saver);
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        const Indexes *code = &ir_block(function, block)->code;
        Indexes *live = &live_out[block];
        FOR_EACH (id, live)
            is_live[*id] = true;
        for (uint32_t at = code->count;
             at-- > 0 && ir_value(function, code->at[at])->op != IR_PHI;) {
            const IrValue *value = ir_value(function, code->at[at]);
            is_live[code->at[at]] = false;
            if (may_reenter(saver, &code->at[at]))
                keep_across(saver, code->at[at], live, is_live);
            for (uint32_t i = 0; i < value->operand_count; i++) {
                ValueId used = value->operands[i];
                if (is_live[used] || !needs_storage(ir_value(function, used)))
                    continue;
                is_live[used] = true;
                VECTOR_PUSH(saver->arena, live, used);
            }
        }
        FOR_EACH (id, live)
            is_live[*id] = false;
    }
}

static void copy_kept(const Saver *saver, IrBuilder *builder, ValueId call, bool is_save) {
    uint32_t offset = saver->first_save;
    FOR_EACH (id, &saver->kept[call]) {
        unsigned width = ir_value(saver->function, *id)->width;
        ValueId value = is_save ? operand_from_home(saver, builder, *id) : NO_VALUE;
        value = access_frame(saver->recursion, builder, saver->frame, offset, width, value);
        if (!is_save)
            IR_BUILD(builder, IR_STORE, 0, home_address(saver, *id), value);
        offset += width;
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
        copy_kept(saver, &builder, *id, true);
        put_with_substitutes(saver, &builder, operand_from_home, *id);
        if (must_fetch)
            fetch_pointer(saver->recursion, &builder, saver->frame);
        copy_kept(saver, &builder, *id, false);
        put_home(saver, &builder, *id);
    }
}

void fill_frame(const Recursion *recursion, FunctionId id) {
    IrFunction *function = function_at(recursion->compilation, id)->ir;
    Saver saver = {recursion, arena_create_within(recursion->arena), id, function,
                   .frame = &recursion->frames[id]};
    saver.frame->size = saver.frame->group != 0;
    place_slots(&saver);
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
