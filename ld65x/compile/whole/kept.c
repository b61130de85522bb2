// Finds what a recursive function needs after a call that may enter it again, and where that lies
// in its frame.
#include "common/ir/graph.h"
#include "ld65x/compile/whole/saver.h"

#include <sys/param.h>

enum {
    MOST_FIXED_BYTES = 32,
    FARTHEST_SAVE = 32, // dominators
};

bool may_reenter(const Saver *saver, const ValueId *id) {
    const Components *components = &saver->recursion->graph.components;
    uint32_t node = node_of_call(saver->recursion->compilation, saver->function, id);
    return node && components->of[node] == components->of[saver->id];
}

// By BlockId: whether such a call may come after its end; or with `is_before`, before its start.
static bool *find_blocks_near_calls(const Saver *saver, bool is_before) {
    const IrFunction *function = saver->function;
    bool *is_near = ARENA_ARRAY(saver->arena, bool, function->blocks.count);
    Indexes pending = {0};
    FOR_CODE (id, function)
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

void find_framed_slots(Saver *saver) {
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

// By ValueId. A parameter that a function only ever hands on to itself is the same in every run.
static bool *find_perishable_values(const Saver *saver) {
    const IrFunction *function = saver->function;
    bool *varies = ARENA_ARRAY(saver->arena, bool, function->parameters.count + 1);
    bool calls_only_itself = saver->frame->group;
    FOR_CODE (id, function) {
        const IrValue *call = ir_value(function, *id);
        if (!may_reenter(saver, id))
            continue;
        calls_only_itself &=
            direct_callee(saver->recursion->compilation, function, call) == saver->id;
        for (uint32_t i = 0; calls_only_itself && i < function->parameters.count; i++) {
            const IrValue *argument = ir_value(function, call->operands[i + 1]);
            varies[i] |= argument->op != IR_PARAMETER || argument->index != i;
        }
    }
    bool *perishes = ARENA_ARRAY(saver->arena, bool, function->values.count);
    for (ValueId id = 1; id < function->values.count; id++) {
        const IrValue *value = ir_value(function, id);
        perishes[id] = value->op == IR_PARAMETER ? !calls_only_itself || varies[value->index]
                                                 : !ir_is(value, IR_IS_FLOATING);
    }
    return perishes;
}

// By ValueId: the blocks at whose end a use shows it to be live.
static Groups find_live_ends(const Saver *saver, const bool *perishes) {
    const IrFunction *function = saver->function;
    Memberships ends = {0};
    FOR_CODE (id, function) {
        const IrValue *user = ir_value(function, *id);
        for (uint32_t i = 0; i < user->operand_count; i++) {
            const IrValue *used = ir_value(function, user->operands[i]);
            if (perishes[user->operands[i]] && user->op == IR_PHI)
                VECTOR_PUSH(saver->arena, &ends,
                            (Membership){user->operands[i], id_block->predecessors.at[i]});
            else if (perishes[user->operands[i]] && used->block != user->block)
                FOR_EACH (from, &id_block->predecessors)
                    VECTOR_PUSH(saver->arena, &ends, (Membership){user->operands[i], *from});
        }
    }
    return groups_build(saver->arena, &ends, function->values.count);
}

// By BlockId, for those that have a call which may re-enter.
static Indexes *find_live_out(const Saver *saver, const bool *perishes) {
    const IrFunction *function = saver->function;
    Indexes *live = ARENA_ARRAY(saver->arena, Indexes, function->blocks.count);
    ValueId *seen = ARENA_ARRAY(saver->arena, ValueId, function->blocks.count);
    bool *has_call = ARENA_ARRAY(saver->arena, bool, function->blocks.count);
    FOR_CODE (id, function)
        has_call[ir_value(function, *id)->block] |= may_reenter(saver, id);
    Groups ends = find_live_ends(saver, perishes);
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
    uint32_t count = 0;
    FOR_EACH (id, live) {
        if (!is_live[*id])
            continue;
        live->at[count++] = *id;
        const IrValue *value = ir_value(function, *id);
        if (!saver->homes[*id])
            saver->homes[*id] =
                ir_new_slot(function, (IrSlot){value->name, value->where, .size = value->width});
        VECTOR_PUSH(saver->arena, &saver->kept[call], (Kept){.value = *id});
    }
    live->count = count;
}

static void list_kept_values(Saver *saver) {
    const IrFunction *function = saver->function;
    saver->kept = ARENA_ARRAY(saver->arena, KeptValues, function->values.count);
    saver->homes = ARENA_ARRAY(saver->arena, SlotId, function->values.count);
    bool *is_live = ARENA_ARRAY(saver->arena, bool, function->values.count);
    const bool *perishes = find_perishable_values(saver);
    Indexes *live_out = find_live_out(saver, perishes);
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
                if (is_live[used] || !perishes[used])
                    continue;
                is_live[used] = true;
                VECTOR_PUSH(saver->arena, live, used);
            }
        }
        FOR_EACH (id, live)
            is_live[*id] = false;
    }
}

// The rarest block between a value and a call, by the dominators. NO_BLOCK if a save on that way
// already does for it. `saved` has a bit for each value, by BlockId.
static BlockId block_for_save(const IrFunction *function, const IrGraph *graph, ValueId value,
                              BlockId of_call, const uint32_t *saved, uint32_t bit) {
    static const float CLEARLY_LESS = 0.7F;
    BlockId best = of_call, at = of_call;
    for (unsigned steps = 0; at && steps < FARTHEST_SAVE; steps++, at = graph->dominator[at]) {
        if (saved[at] & bit)
            return NO_BLOCK;
        if (ir_block(function, at)->frequency < CLEARLY_LESS * ir_block(function, best)->frequency)
            best = at;
        if (at == ir_value(function, value)->block)
            break;
    }
    return best;
}

// Each value has a place of its own, and so need be saved only once for all the calls that follow.
static void save_early(Saver *saver, const uint32_t *places, uint32_t first) {
    const IrFunction *function = saver->function;
    IrGraph graph = ir_graph(saver->arena, function);
    uint32_t *saved = ARENA_ARRAY(saver->arena, uint32_t, function->blocks.count);
    FOR_EACH (block, &graph.order)
        FOR_EACH (id, &ir_block(function, *block)->code)
            FOR_EACH (kept, &saver->kept[*id]) {
                uint32_t bit = 1U << places[kept->value];
                kept->offset = first + places[kept->value];
                BlockId best = block_for_save(function, &graph, kept->value, *block, saved, bit);
                if (best && best != *block)
                    VECTOR_PUSH(saver->arena, &saver->kept[ir_terminator(function, best)], *kept);
                kept->is_saved_earlier = best != *block;
                saved[best] |= best ? bit : 0;
            }
}

void find_kept_values(Saver *saver) {
    const IrFunction *function = saver->function;
    list_kept_values(saver);
    uint32_t *places = ARENA_ARRAY(saver->arena, uint32_t, function->values.count);
    uint32_t first = saver->frame->size, total = 0;
    for (ValueId id = 1; id < function->values.count; id++) {
        places[id] = total;
        total += saver->homes[id] ? ir_value(function, id)->width : 0;
    }
    if (total <= MOST_FIXED_BYTES) {
        save_early(saver, places, first);
        saver->frame->size += total;
        return;
    }
    FOR_CODE (id, function) {
        uint32_t end = first;
        FOR_EACH (kept, &saver->kept[*id]) {
            kept->offset = end;
            end += ir_value(function, kept->value)->width;
        }
        saver->frame->size = MAX(saver->frame->size, end);
    }
}
