// A byte of an array that is used twice needs a store and a load if it is kept in a home. To read
// the array again takes less, as long as nothing has written it and the index is still at hand.
#include "ld65x/compile/select/selector.h"

enum {
    FARTHEST = 80, // instructions past the access
    MOST_BLOCKS = 12,
    MOST_USES = 6,
};

// What has happened since the access, on the worst way to some place.
typedef struct {
    bool is_stale;
    bool has_left_a;
    ValueId other_index; // one may come between, as there are two registers for them
} Since;

typedef struct {
    Selector *selector;
    uint32_t *uses;     // by ValueId, for those before first_load
    ValueId first_load; // of the new ones, which are not read once more
    Memberships copies; // the new loads, by the instruction that they go before
} Rereader;

typedef struct {
    const IrValue *access;
    ValueId byte;
    ValueId users[MOST_USES];
    bool needs_load[MOST_USES];
    uint32_t user_count, use_count, passed;
    float runs; // of the loads
} Plan;

static ValueId index_at(const IrValue *access) {
    if (access->op == IR_LOAD_INDEXED || access->op == IR_STORE_INDEXED)
        return access->operands[1];
    return access->op == IR_LOAD_INDIRECT || access->op == IR_STORE_INDIRECT ? access->operands[2]
                                                                             : NO_VALUE;
}

static bool only_compares(const Rereader *rereader, ValueId id) {
    const Selector *selector = rereader->selector;
    const IrValue *value = value_at(selector, id);
    bool is_chain = value->op == IR_ADD_CARRY || value->op == IR_SUBTRACT_CARRY;
    return is_test(value) ||
           (is_chain && !rereader->uses[id] && byte_number(selector->ir, last_operand(value)) >= 0);
}

// False if it takes the byte in a way that a load does not serve.
static bool note_user(const Rereader *rereader, Plan *plan, ValueId id, Since *since) {
    const Selector *selector = rereader->selector;
    const IrValue *value = value_at(selector, id);
    uint32_t count = 0;
    for (uint32_t i = 0; i < value->operand_count && value->op != IR_PHI; i++)
        count += value->operands[i] == plan->byte;
    if (!count) {
        since->has_left_a |=
            value->op != IR_CARRY && value->op != IR_PHI && !ir_is(value, IR_IS_TERMINATOR);
        return true;
    }
    if (since->is_stale || plan->user_count == MOST_USES || is_load(value) ||
        value->op == IR_CALL || value->op == IR_DISPATCH || value->op == IR_INCREMENT_IF_ZERO ||
        value->op == IR_DECREMENT_IF_ZERO ||
        (is_store(value) && (count > 1 || last_operand(value) != plan->byte)))
        return false;
    bool needs_load = since->has_left_a && (plan->user_count || is_store(plan->access));
    plan->runs += needs_load ? ir_block(selector->ir, value->block)->frequency : 0;
    plan->needs_load[plan->user_count] = needs_load;
    plan->users[plan->user_count++] = id;
    plan->use_count += count;
    since->has_left_a = !is_store(value) && !only_compares(rereader, id);
    return true;
}

static void note_effect(const Selector *selector, const Plan *plan, const IrValue *value,
                        Since *since) {
    ValueId index = index_at(value);
    if (index && index != index_at(plan->access)) {
        since->is_stale |= (since->other_index && since->other_index != index) ||
                           (has_pointer(selector, value) && has_pointer(selector, plan->access));
        since->other_index = index;
    }
    // A step would have to leave the old index or pointer alive.
    for (uint32_t i = 0; i < plan->access->operand_count - is_store(plan->access); i++)
        since->is_stale |= (value->op == IR_ADD || value->op == IR_ADD_CARRY) &&
                           value->operands[0] == plan->access->operands[i];
    since->is_stale |= value->op == IR_CALL || value->op == IR_DISPATCH ||
                       (is_store(value) && must_keep_order(selector, value, plan->access));
}

static Since since_at_start(const Selector *selector, BlockId block, uint32_t first,
                            const Since *at_ends) {
    Since since = {0};
    FOR_EACH (from, &ir_block(selector->ir, block)->predecessors) {
        uint32_t position = selector->graph.position[*from];
        if (position < first || position >= selector->graph.position[block] ||
            at_ends[position - first].is_stale)
            return (Since){.is_stale = true};
        Since end = at_ends[position - first];
        since.is_stale |=
            since.other_index && end.other_index && since.other_index != end.other_index;
        since.other_index = end.other_index ? end.other_index : since.other_index;
        since.has_left_a |= end.has_left_a;
    }
    return since;
}

// True if it has found all the uses, from this place in the access's block on.
static bool find_users(const Rereader *rereader, Plan *plan, uint32_t start) {
    const Selector *selector = rereader->selector;
    const Indexes *order = &selector->graph.order;
    uint32_t first = selector->graph.position[plan->access->block];
    Since at_ends[MOST_BLOCKS] = {0};
    for (uint32_t i = 0; i < MOST_BLOCKS && first + i < order->count; i++, start = 0) {
        const Indexes *code = &ir_block(selector->ir, order->at[first + i])->code;
        Since since =
            i ? since_at_start(selector, order->at[first + i], first, at_ends) : at_ends[0];
        for (uint32_t k = start; k < code->count && !since.is_stale; k++) {
            if (++plan->passed > FARTHEST || !note_user(rereader, plan, code->at[k], &since))
                return false;
            if (plan->use_count == rereader->uses[plan->byte])
                return true;
            note_effect(selector, plan, value_at(selector, code->at[k]), &since);
        }
        at_ends[i] = since;
    }
    return false;
}

static ValueId add_load(Rereader *rereader, ValueId access, ValueId user) {
    Selector *selector = rereader->selector;
    IrValue load = ir_copy_of(selector->ir->arena, value_at(selector, access));
    load.operand_count -= is_store(&load);
    load.op = has_pointer(selector, &load) ? IR_LOAD_INDIRECT : IR_LOAD_INDEXED;
    load.width = 1;
    load.where = value_at(selector, user)->where;
    VECTOR_PUSH(selector->ir->arena, &selector->ir->values, load);
    VECTOR_PUSH(selector->arena, &rereader->copies,
                (Membership){user, selector->ir->values.count - 1});
    return selector->ir->values.count - 1;
}

static void consider_access(Rereader *rereader, const Indexes *code, uint32_t place) {
    static const float CYCLES_TO_STORE = 3, MORE_IF_INDEXED = 1.25F, MORE_IF_INDIRECT = 2.25F;
    Selector *selector = rereader->selector;
    ValueId id = code->at[place];
    const IrValue *access = value_at(selector, id);
    if (!index_at(access) || access->flags & IR_VOLATILE)
        return;
    Plan plan = {access, is_store(access) ? last_operand(access) : id,
                 .use_count = is_store(access)};
    const IrValue *byte = value_at(selector, plan.byte);
    if (byte->block != access->block || byte->op == IR_PHI || plan.byte >= rereader->first_load ||
        rereader->uses[plan.byte] < 2 || !find_users(rereader, &plan, place + 1))
        return;
    float more = has_pointer(selector, access) ? MORE_IF_INDIRECT : MORE_IF_INDEXED;
    if (plan.runs * more > CYCLES_TO_STORE * ir_block(selector->ir, access->block)->frequency)
        return;
    ValueId latest = plan.byte;
    for (uint32_t i = 0; i < plan.user_count; i++) {
        BlockId block = value_at(selector, plan.users[i])->block;
        if (plan.needs_load[i]) {
            latest = add_load(rereader, id, plan.users[i]);
            value_at(selector, latest)->block = block;
        } else if (!ir_dominates(&selector->graph, value_at(selector, latest)->block, block)) {
            latest = plan.byte;
        }
        IrValue *user = value_at(selector, plan.users[i]);
        for (uint32_t k = 0; k < user->operand_count; k++)
            user->operands[k] = user->operands[k] == plan.byte ? latest : user->operands[k];
    }
    rereader->uses[plan.byte] = 0;
}

void reread_arrays(Selector *selector) {
    IrFunction *ir = selector->ir;
    uint32_t count = ir->values.count;
    Rereader rereader = {selector, .uses = ARENA_ARRAY(selector->arena, uint32_t, count),
                         .first_load = count};
    FOR_EACH (block, &selector->graph.order)
        FOR_EACH (id, &ir_block(ir, *block)->code) {
            const IrValue *value = ir_value(ir, *id);
            for (uint32_t i = 0; i < value->operand_count && value->op != IR_CARRY; i++)
                rereader.uses[value->operands[i]]++;
        }
    FOR_EACH (block, &selector->graph.order)
        for (uint32_t i = 0; i < ir_block(ir, *block)->code.count; i++)
            consider_access(&rereader, &ir_block(ir, *block)->code, i);
    insert_before(selector, &rereader.copies, count);
}
