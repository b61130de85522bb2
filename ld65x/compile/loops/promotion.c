// Scalar promotion. A global that a loop changes, and that nothing else in the loop can see, is
// copied to a variable before the loop and back after it. It can then live in a register, and be
// known for a counter.
#include "ld65x/compile/loops/passes.h"

enum {
    MOST_TRIED = 16 // in one loop
};

static bool is_plain_access(const IrValue *value) {
    return is_access(value) && !(value->flags & IR_VOLATILE);
}

static bool is_access_like(const IrFunction *function, ValueId id, const IrValue *like) {
    const IrValue *value = ir_value(function, id);
    return is_plain_access(value) && value->operands[0] == like->operands[0] &&
           size_of_access(function, value) == size_of_access(function, like);
}

// A store that an outer loop has led to a slot is newer than the aliases, and touches no global.
static bool is_promoted(const Nest *nest, ValueId id) {
    const IrValue *value = ir_value(nest->function, id);
    return is_plain_access(value) && op_of(nest->function, value->operands[0]) == IR_SLOT;
}

// It must lie within a variable, since it is read and written even if the loop does neither.
static bool is_candidate(Nest *nest, ValueId id) {
    const IrValue *store = ir_value(nest->function, id);
    if (store->op != IR_STORE || !is_plain_access(store) ||
        op_of(nest->function, store->operands[0]) != IR_ADDRESS)
        return false;
    Operand address = ir_value(nest->function, store->operands[0])->address;
    GlobalId named = global_named(nest->compilation, address.symbol);
    const Global *global = &nest->compilation->globals.at[named];
    return named && !global->is_constant && address.addend >= 0 &&
           (uint32_t)address.addend + size_of_access(nest->function, store) <= global->size;
}

static bool is_worth_promoting(Nest *nest, const Loop *loop, ValueId id) {
    const IrFunction *function = nest->function;
    const IrValue *store = ir_value(function, id);
    Footprint place = place_of_access(nest_aliases(nest), id);
    float width = (float)place.size, runs = 0, count = 0, worth = 0;
    bool is_stepped = false;
    FOR_EACH (other, &loop->accesses) {
        const IrValue *access = ir_value(function, *other);
        if (is_access_like(function, *other, store)) {
            count++;
            runs += frequency_of(nest, access->block);
            worth += worth_in(nest, access->block, 1);
            is_stepped |= access->op == IR_STORE &&
                          is_by_number(function, access->operands[1], IR_ADD) &&
                          ir_dominates(nest->graph, access->block, loop->latch);
        } else if (!is_promoted(nest, *other) && (may_read(nest->aliases, *other, &place) ||
                                                  may_write(nest->aliases, *other, &place))) {
            return false;
        }
    }
    // What gets no register only moves to zero page, where it might have gone anyway.
    bool may_get_register = !loop->has_calls && place.size <= (loop->height ? 1U : 2U);
    float cycles = is_stepped ? 3 : may_get_register ? 0.5F + width / 2 : 0.2F;
    float copies = width * (1 + (float)loop->exits.count);
    float saved = cycles * runs - 5 * copies * frequency_of(nest, loop->preheader) / 2;
    return saved > 0 &&
           worth * saved / runs + count * width * (is_stepped ? 2 : 0.5F) >= 4 * copies;
}

static void build_copy(Nest *nest, ValueId to, ValueId from, unsigned width) {
    IrBuilder *builder = &nest->rewriter.builder;
    IR_BUILD(builder, IR_STORE, 0, to, IR_BUILD(builder, IR_LOAD, width, from));
}

static void promote(Nest *nest, const Loop *loop, ValueId id) {
    IrFunction *function = nest->function;
    IrValue store = ir_copy_of(nest->arena, ir_value(function, id));
    unsigned width = size_of_access(function, &store);
    SlotId slot = ir_new_slot(function, (IrSlot){"", store.where, width, .align = 1});
    ValueId variable = ir_slot_address(function, slot, 0, PART_WHOLE);
    FOR_EACH (access, &loop->accesses)
        if (is_access_like(function, *access, &store))
            ir_value(function, *access)->operands[0] = variable;
    nest->rewriter.builder.where = store.where;
    build_copy(nest, variable, store.operands[0], width);
    put_at_end(nest, loop->preheader);
    FOR_EACH (exit, &loop->exits) {
        build_copy(nest, store.operands[0], variable, width);
        put_at_start(nest, *exit);
    }
}

void promote_globals(Nest *nest) {
    // By the ValueId of an address: the loop that last tried it.
    LoopId *tried_by = ARENA_ARRAY(nest->arena, LoopId, nest->value_count);
    FOR_EACH (loop, &nest->loops) {
        unsigned tried = 0;
        FOR_EACH (id, &loop->accesses) {
            if (!loop->exits.count || loop->has_recursion || tried == MOST_TRIED ||
                !is_candidate(nest, *id))
                continue;
            LoopId *last = &tried_by[operand_of(nest->function, *id, 0)];
            if (*last == loop->id)
                continue;
            *last = loop->id;
            tried++;
            if (is_worth_promoting(nest, loop, *id))
                promote(nest, loop, *id);
        }
    }
}
