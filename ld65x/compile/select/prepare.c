// The IR lets any value be used anywhere, and the 6502 does not. A pointer must lie in two
// neighbouring bytes, an argument where its callee looks, and only one carry exists at a time. This
// adds the copies and conversions that make that possible. Most copies vanish again, when their two
// sides get the same home.
#include "common/sort.h"
#include "ld65x/compile/select/selector.h"

enum {
    MOST_LOOPS_LEFT = 2, // by half a pointer, which takes zero page all the while
    LONGEST_SEARCH = 256,
};

const Handover *handover_of(const Selector *selector, const IrValue *value, uint32_t operand) {
    const Handovers *all = &selector->convention.results;
    if (value->op == IR_CALL) {
        all = &convention_of(selector, value)->arguments;
        operand -= has_pointer(selector, value) ? 2 : 1;
    } else if (value->op != IR_RETURN) {
        return NULL;
    }
    return operand < all->count ? &all->at[operand] : NULL;
}

bool takes_carry(const Selector *selector, const IrValue *value) {
    if (value->op == IR_RETURN && value->operand_count == 1) {
        const Handover *handover = handover_of(selector, value, 0);
        return handover && handover->in == FLAG_C;
    }
    return value->op >= IR_ADD_CARRY && value->op <= IR_ROTATE_RIGHT;
}

bool changes_carry(const IrValue *value) {
    return (value->op >= IR_ADD_CARRY && value->op <= IR_DECREMENT_IF_ZERO &&
            value->op != IR_CARRY) ||
           value->op == IR_CALL || is_test(value);
}

// A sum with a small constant and no carry out can be done in any register, or in memory.
static void find_steps(Selector *selector) {
    IrFunction *ir = selector->ir;
    bool *carries = ARENA_ARRAY(selector->arena, bool, ir->values.count);
    FOR_EACH (value, &ir->values)
        if (value->op == IR_CARRY)
            carries[value->operands[0]] = true;
    for (ValueId id = 1, count = ir->values.count; id < count; id++) {
        const IrValue *value = ir_value(ir, id);
        if (value->op != IR_ADD_CARRY || carries[id])
            continue;
        int number = byte_number(ir, value->operands[1]), bit = byte_number(ir, value->operands[2]);
        int8_t step = (int8_t)(number + bit);
        if (number >= 0 && bit >= 0 && step && step >= -2 && step <= 2) {
            ValueId constant = ir_constant(ir, 1, (uint8_t)step);
            IrValue *sum = ir_value(ir, id);
            sum->op = IR_ADD;
            sum->operands[1] = constant;
            sum->operand_count = 2;
        }
    }
}

static ValueId build_copy(IrBuilder *builder, ValueId of) {
    ValueId copy = IR_BUILD(builder, IR_COPY, 1, of);
    ir_value(builder->function, copy)->name = ir_value(builder->function, of)->name;
    return copy;
}

// What arrives in memory is copied at once. So the users of `id` keep their operand, and it becomes
// a copy of the new value that this gives.
static ValueId put_behind_copy(Selector *selector, IrBuilder *builder, ValueId id) {
    IrFunction *ir = selector->ir;
    IrValue arriving = ir_copy_of(ir->arena, ir_value(ir, id));
    VECTOR_PUSH(ir->arena, &ir->values, arriving);
    ValueId *operand = ARENA_NEW(ir->arena, ValueId);
    *operand = ir->values.count - 1;
    *ir_value(ir, id) = (IrValue){
        operand, 1, .op = IR_COPY, .width = 1, .where = builder->where, .name = arriving.name};
    return *operand;
}

static void copy_parameters(Selector *selector, IrBuilder *builder) {
    const Handovers *arguments = &selector->convention.arguments;
    for (ValueId id = 1, count = selector->ir->values.count; id < count; id++) {
        IrValue *value = value_at(selector, id);
        if (value->op != IR_PARAMETER)
            continue;
        value->name = selector->ir->parameters.at[value->index].name;
        if (!arguments->at[value->index].in) {
            put_behind_copy(selector, builder, id);
            ir_put(builder, id);
        }
    }
    ir_forget_interned(selector->ir);
}

static void copy_handovers(Selector *selector, BlockId block) {
    Indexes code = ir_take_code(selector->ir, block), arrived = {0};
    IrBuilder builder = {selector->ir, block, selector->ir->where};
    if (block == ENTRY_BLOCK)
        copy_parameters(selector, &builder);
    FOR_EACH (id, &code) {
        IrValue value = *value_at(selector, *id);
        builder.where = value.where;
        if (value.op != IR_RESULT && value.op != IR_CARRY) {
            FOR_EACH (copy, &arrived)
                ir_put(&builder, *copy);
            arrived.count = 0;
        }
        for (uint32_t i = 0; i < value.operand_count; i++) {
            const Handover *handover = handover_of(selector, &value, i);
            if (handover && handover->storage && !handover->in)
                value.operands[i] = build_copy(&builder, value.operands[i]);
        }
        const IrValue *call = value.op == IR_RESULT ? value_at(selector, value.operands[0]) : NULL;
        if (call && !convention_of(selector, call)->results.at[value.index].in) {
            ir_put(&builder, put_behind_copy(selector, &builder, *id));
            VECTOR_PUSH(selector->arena, &arrived, *id);
        } else {
            ir_put(&builder, *id);
        }
    }
}

// True if the sum goes back to where its operand came from, at once or by a phi.
static bool is_new_value(const Selector *selector, const Indexes *code, const ValueId *sum) {
    const IrValue *old = value_at(selector, value_at(selector, *sum)->operands[0]);
    if (sum - code->at > LONGEST_SEARCH)
        return false;
    if (old->op == IR_PHI)
        return selector->feeds_phi[*sum];
    for (const ValueId *id = sum; id < code->at + code->count && id < sum + LONGEST_SEARCH; id++) {
        const IrValue *store = value_at(selector, *id);
        if (store->op == IR_STORE && store->operands[1] == *sum)
            return store->operands[0] == old->operands[0];
    }
    return false;
}

// In `a[i++]` the old i is used after the new one is made. If that is a copy, which may stay in a
// register, then i can be changed in place.
static void copy_old_values(Selector *selector, BlockId block, uint32_t *uses_left) {
    IrFunction *ir = selector->ir;
    Indexes code = ir_take_code(ir, block);
    IrBuilder builder = {ir, .block = block};
    FOR_EACH (id, &code) {
        IrValue value = *ir_value(ir, *id);
        for (uint32_t i = 0; i < value.operand_count && value.op != IR_PHI; i++)
            uses_left[value.operands[i]]--;
        bool is_high = value.op == IR_INCREMENT_IF_ZERO || value.op == IR_DECREMENT_IF_ZERO;
        ValueId old = value.op == IR_ADD || is_high ? value.operands[0] : NO_VALUE;
        IrOp origin = ir_value(ir, old)->block == block ? ir_value(ir, old)->op : IR_DELETED;
        if ((origin == IR_PHI || origin == IR_LOAD) && uses_left[old] &&
            is_new_value(selector, &code, id)) {
            builder.where = value.where;
            ValueId first = put_behind_copy(selector, &builder, old);
            ir_value(ir, first)->block = block;
            FOR_EACH (earlier, &ir_block(ir, block)->code) {
                IrValue *user = ir_value(ir, *earlier);
                for (uint32_t i = 0; i < user->operand_count && user->op != IR_PHI; i++)
                    user->operands[i] = user->operands[i] == old ? first : user->operands[i];
                *earlier = *earlier == old ? first : *earlier;
            }
            ir_value(ir, old)->flags = IR_OPTIONAL_COPY;
            ir_put(&builder, old);
            value.operands[0] = first;
            ValueId *last = &VECTOR_LAST(&ir_block(ir, block)->code);
            if (value.op == IR_INCREMENT_IF_ZERO && last[-1] == value.operands[1]) {
                *last = last[-1]; // which must leave its flags
                last[-1] = old;
            }
        }
        ir_put(&builder, *id);
    }
}

// A shift of several bytes by several bits is quickest with one byte in A and the rest in memory.
// So those are copied out of their variables before it begins.
static void copy_shifted_bytes(Selector *selector, BlockId block) {
    IrFunction *ir = selector->ir;
    Indexes code = ir_take_code(ir, block);
    IrBuilder builder = {ir, .block = block};
    for (uint32_t first = 0, end = 1; first < code.count; first = end++) {
        IrOp op = ir_value(ir, code.at[first])->op;
        bool is_shift = op == IR_ROTATE_LEFT || op == IR_ROTATE_RIGHT;
        while (is_shift &&
               (ir_value(ir, code.at[end])->op == op || ir_value(ir, code.at[end])->op == IR_CARRY))
            end++;
        for (uint32_t i = first + 1; i < end && end - first < LONGEST_SEARCH; i++) {
            IrValue rotation = *ir_value(ir, code.at[i]);
            bool goes_on = false;
            for (uint32_t k = i + 1; k < end; k++)
                goes_on |= ir_value(ir, code.at[k])->op == op &&
                           ir_value(ir, code.at[k])->operands[0] == code.at[i];
            builder.where = rotation.where;
            if (goes_on && rotation.op == op && ir_value(ir, rotation.operands[0])->op == IR_LOAD) {
                rotation.operands[0] = build_copy(&builder, rotation.operands[0]);
                ir_value(ir, rotation.operands[0])->flags = IR_OPTIONAL_COPY;
            }
        }
        for (uint32_t i = first; i < end; i++)
            ir_put(&builder, code.at[i]);
    }
}

// The accesses through one pair of values.
typedef struct {
    Members accesses;
    float weight;
    BlockId above; // the last block that dominates them all
} Pointer;

typedef VECTOR(Pointer) Pointers;

static uint64_t pair_key(const void *context, uint32_t id) {
    const IrValue *access = ir_value(context, id);
    return (uint64_t)access->operands[0] << 32 | access->operands[1];
}

static uint64_t weight_key(const void *context, uint32_t index) {
    const Pointers *pointers = context;
    return UINT64_MAX - (uint64_t)(pointers->at[index].weight * 64);
}

static Pointers list_pointers(Selector *selector) {
    Indexes accesses = {0};
    FOR_EACH (block, &selector->graph.order)
        FOR_EACH (id, &ir_block(selector->ir, *block)->code)
            if (has_pointer(selector, value_at(selector, *id)))
                VECTOR_PUSH(selector->arena, &accesses, *id);
    sort_by_key(selector->arena, &accesses, pair_key, selector->ir);
    Pointers pointers = {0};
    FOR_EACH (id, &accesses) {
        BlockId block = value_at(selector, *id)->block;
        if (id == accesses.at || pair_key(selector->ir, *id) != pair_key(selector->ir, id[-1]))
            VECTOR_PUSH(selector->arena, &pointers, (Pointer){{id, 0}, .above = block});
        Pointer *pointer = &VECTOR_LAST(&pointers);
        pointer->accesses.count++;
        pointer->weight += ir_block(selector->ir, block)->frequency;
        while (!ir_dominates(&selector->graph, pointer->above, block))
            pointer->above = selector->graph.dominator[pointer->above];
    }
    return pointers;
}

// The instruction before which one half of the pointer is best copied.
static ValueId place_for_half(const Selector *selector, const Pointer *pointer, ValueId half) {
    const IrGraph *graph = &selector->graph;
    BlockId block = pointer->above;
    for (int left = 0; left < MOST_LOOPS_LEFT && graph->loop[block]; left++) {
        BlockId outside = graph->dominator[graph->loops.at[graph->loop[block]].header];
        if (ir_loop_holds(graph, graph->loop[block], value_at(selector, half)->block) ||
            ir_block(selector->ir, outside)->frequency >= ir_block(selector->ir, block)->frequency)
            break;
        block = outside;
    }
    ValueId first = pointer->accesses.at[0];
    return value_at(selector, first)->block == block ? first : ir_terminator(selector->ir, block);
}

void insert_before(Selector *selector, Memberships *newcomers, uint32_t count) {
    IrFunction *ir = selector->ir;
    if (!newcomers->count)
        return;
    Groups groups = groups_build(selector->arena, newcomers, count);
    FOR_EACH (block, &selector->graph.order) {
        Indexes code = ir_take_code(ir, *block);
        IrBuilder builder = {ir, .block = *block};
        FOR_EACH (id, &code) {
            FOR_GROUP (newcomer, &groups, *id)
                ir_put(&builder, *newcomer);
            ir_put(&builder, *id);
        }
    }
}

// A value can be half of only one pointer, which is the busiest that wants it.
static void pair_pointers(Selector *selector) {
    IrFunction *ir = selector->ir;
    Pointers pointers = list_pointers(selector);
    Indexes order = {0};
    for (uint32_t i = 0; i < pointers.count; i++)
        VECTOR_PUSH(selector->arena, &order, i);
    sort_by_key(selector->arena, &order, weight_key, &pointers);
    uint32_t count = ir->values.count;
    bool *is_taken = ARENA_ARRAY(selector->arena, bool, count);
    Memberships copies = {0}; // by the instruction that they go before
    FOR_EACH (index, &order) {
        const Pointer *pointer = &pointers.at[*index];
        for (unsigned side = 0; side < 2; side++) {
            ValueId half = ir_value(ir, pointer->accesses.at[0])->operands[side];
            if (!is_taken[half] && !is_immediate(selector, half)) {
                is_taken[half] = true;
                continue;
            }
            ValueId before = place_for_half(selector, pointer, half);
            IrBuilder builder = {ir, ir_value(ir, before)->block, ir_value(ir, before)->where};
            ValueId copy = build_copy(&builder, half);
            ir_block(ir, builder.block)->code.count--;
            VECTOR_PUSH(selector->arena, &copies, (Membership){before, copy});
            FOR_EACH (access, &pointer->accesses)
                ir_value(ir, *access)->operands[side] = copy;
        }
    }
    insert_before(selector, &copies, count);
}

// A carry stays in its flag if its one use takes it from there before anything changes it.
static void mark_chained_carries(const Selector *selector, BlockId block, const uint32_t *uses,
                                 bool *is_chained) {
    ValueId held = NO_VALUE;
    FOR_EACH (id, &ir_block(selector->ir, block)->code) {
        const IrValue *value = value_at(selector, *id);
        if ((takes_carry(selector, value) || value->op == IR_BRANCH) && last_operand(value) == held)
            is_chained[held] = uses[held] == 1;
        if (value->op == IR_CARRY)
            held = *id;
        else if (changes_carry(value))
            held = NO_VALUE;
    }
}

// Any other is kept as a byte.
static void convert_carries(Selector *selector, BlockId block, const bool *is_chained) {
    IrFunction *ir = selector->ir;
    ValueId zero = ir_constant(ir, 1, 0), ones = ir_constant(ir, 1, UINT8_MAX);
    Indexes code = ir_take_code(ir, block);
    IrBuilder builder = {ir, .block = block};
    FOR_EACH (id, &code) {
        IrValue value = *ir_value(ir, *id);
        builder.where = value.where;
        ValueId *last = value.operand_count ? &value.operands[value.operand_count - 1] : NULL;
        if (value.op == IR_CARRY && !is_chained[*id]) {
            ValueId carry = IR_BUILD(&builder, IR_CARRY, 1, value.operands[0]);
            ir_value(ir, *id)->op = IR_ROTATE_LEFT;
            ir_value(ir, *id)->flags = IR_CARRIES_NONE;
            value.operands[0] = zero;
            ir_add_operand(ir, *id, carry);
        } else if (last && value.op == IR_BRANCH && !is_chained[*last] &&
                   !is_test(ir_value(ir, *last))) {
            *last = IR_BUILD(&builder, IR_NOT_EQUAL, 1, *last, zero);
        } else if (last && takes_carry(selector, &value) && !is_chained[*last] &&
                   byte_number(ir, *last) < 0) {
            ValueId sum = IR_BUILD(&builder, IR_ADD_CARRY, 1, *last, ones, zero);
            *last = IR_BUILD(&builder, IR_CARRY, 1, sum);
        }
        ir_put(&builder, *id);
    }
}

void prepare_operations(Selector *selector) {
    find_steps(selector);
    selector->feeds_phi = ir_find_phi_operands(selector->arena, selector->ir);
    uint32_t *uses_left = ir_count_uses(selector->arena, selector->ir);
    FOR_EACH (block, &selector->graph.order) {
        sink_updates(selector, *block);
        copy_old_values(selector, *block, uses_left);
    }
    FOR_EACH (block, &selector->graph.order) {
        copy_shifted_bytes(selector, *block);
        copy_handovers(selector, *block);
    }
    pair_pointers(selector);

    const uint32_t *uses = ir_count_uses(selector->arena, selector->ir);
    bool *is_chained = ARENA_ARRAY(selector->arena, bool, selector->ir->values.count);
    FOR_EACH (block, &selector->graph.order) {
        mark_chained_carries(selector, *block, uses, is_chained);
        convert_carries(selector, *block, is_chained);
    }
}
