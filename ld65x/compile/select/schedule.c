// Nearly all work passes through A, so the best order takes a byte from its load to its store
// before it begins on the next. A load, or an operation that needs no carry, is therefore *lazy*:
// it waits until its first user comes. And after each result, a user that can go at once is brought
// forward. Nothing that changes the carry moves, so the chains stay whole.
#include "ld65x/compile/select/selector.h"

enum {
    WINDOW = 40, // the farthest that anything moves
    DEEPEST_FETCH = 4,
    DEEPEST_NEED = 2,
};

typedef struct {
    Selector *selector;
    IrBuilder builder;
    Indexes code;         // as it was
    const uint32_t *uses; // by ValueId
    uint32_t *indexes;    // by ValueId: into `code`
    bool *is_done;        // the rest are by that index
    uint32_t *first_user; // or 0
    bool *is_delayed;     // it has none, and follows that of another
    uint32_t oldest;      // that is not done
} Schedule;

static const IrValue *value_in(const Schedule *schedule, uint32_t index) {
    return value_at(schedule->selector, schedule->code.at[index]);
}

static bool is_waiting(const Schedule *schedule, ValueId id) {
    return value_at(schedule->selector, id)->block == schedule->builder.block &&
           !schedule->is_done[schedule->indexes[id]];
}

static bool is_carry_free(const IrValue *value) {
    return value->op == IR_AND || value->op == IR_OR || value->op == IR_XOR ||
           value->op == IR_ADD || value->op == IR_SHIFT_RIGHT_SIGNED;
}

static bool is_lazy(const Schedule *schedule, uint32_t index) {
    const IrValue *value = value_in(schedule, index);
    uint32_t user = schedule->first_user[index];
    return user && user - index < WINDOW && (is_load(value) || is_carry_free(value));
}

static bool has_operand(const IrValue *value, ValueId operand) {
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (value->operands[i] == operand)
            return true;
    return false;
}

// True if `later` replaces a variable, so that whatever needs the old value should come first.
static bool supersedes(const Schedule *schedule, const IrValue *later, const IrValue *earlier) {
    if (!changes_carry(later) && later->op != IR_ADD)
        return false;
    ValueId old = later->operands[0];
    return value_at(schedule->selector, old)->op == IR_PHI && !is_test(later) &&
           has_operand(earlier, old);
}

// True if it is an operand, or one of an operand that is still waiting.
static bool waits_for(const Schedule *schedule, const IrValue *value, ValueId id, int depth) {
    for (uint32_t i = 0; i < value->operand_count; i++) {
        ValueId operand = value->operands[i];
        if (operand == id ||
            (depth && value->op != IR_PHI && is_waiting(schedule, operand) &&
             waits_for(schedule, value_at(schedule->selector, operand), id, depth - 1)))
            return true;
    }
    return false;
}

static void put(Schedule *schedule, uint32_t index);

// What a load needs comes first, and the load itself last, so that its user may take it in.
static void put_operands(Schedule *schedule, const IrValue *value) {
    for (int round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < value->operand_count; i++) {
            ValueId id = value->operands[i];
            if (!is_waiting(schedule, id))
                continue;
            const IrValue *operand = value_at(schedule->selector, id);
            if (round == 0 && is_load(operand))
                put_operands(schedule, operand);
            else if (round == 1 + is_load(operand))
                put(schedule, schedule->indexes[id]);
        }
    }
}

static void put(Schedule *schedule, uint32_t index) {
    const IrValue *value = value_in(schedule, index);
    for (uint32_t i = schedule->oldest; i < index; i++) {
        const IrValue *earlier = value_in(schedule, i);
        if (!schedule->is_done[i] &&
            (must_keep_order(schedule->selector, earlier, value) ||
             (is_lazy(schedule, i) && supersedes(schedule, value, earlier))) &&
            !waits_for(schedule, value, schedule->code.at[i], DEEPEST_NEED))
            put(schedule, i);
    }
    if (value->op != IR_PHI)
        put_operands(schedule, value);
    if (schedule->is_done[index])
        return;
    schedule->is_done[index] = true;
    ir_put(&schedule->builder, schedule->code.at[index]);
    while (schedule->oldest < schedule->code.count && schedule->is_done[schedule->oldest])
        schedule->oldest++;
}

// True if it can go now, with no more than loads and steps of an index before it.
static bool is_ready(const Schedule *schedule, uint32_t index, int depth) {
    const IrValue *value = value_in(schedule, index);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        ValueId id = value->operands[i];
        const IrValue *operand = value_at(schedule->selector, id);
        if (is_waiting(schedule, id) &&
            (depth == DEEPEST_FETCH || !(is_load(operand) || operand->op == IR_ADD) ||
             !is_ready(schedule, schedule->indexes[id], depth + 1)))
            return false;
    }
    for (uint32_t i = schedule->oldest; i < index; i++) {
        const IrValue *earlier = value_in(schedule, i);
        if (!schedule->is_done[i] && !has_operand(value, schedule->code.at[i]) &&
            must_keep_order(schedule->selector, earlier, value))
            return false;
    }
    return true;
}

// The user of a fresh result that should come next, or 0.
static uint32_t choose_follower(const Schedule *schedule, uint32_t index) {
    ValueId id = schedule->code.at[index];
    uint32_t end = schedule->oldest + WINDOW, first = schedule->first_user[index];
    for (uint32_t i = first; first && i < end && i < schedule->code.count; i++) {
        const IrValue *user = value_in(schedule, i);
        if (schedule->is_done[i] || !has_operand(user, id))
            continue;
        bool is_sink = (is_store(user) && last_operand(user) == id) || user->op == IR_COPY;
        if ((is_sink || (is_carry_free(user) && schedule->uses[id] == 1)) &&
            is_ready(schedule, i, 0))
            return i;
    }
    return 0;
}

// True of what must be taken from where a call or the caller left it, before that is used again.
static bool has_arrived(const Schedule *schedule, const IrValue *value) {
    if (value->op == IR_COPY)
        value = value_at(schedule->selector, value->operands[0]);
    return value->op == IR_CARRY || value->op == IR_RESULT || value->op == IR_PARAMETER;
}

static void put_with_followers(Schedule *schedule, uint32_t index) {
    put(schedule, index);
    uint32_t next = index + 1;
    while (next < schedule->code.count && has_arrived(schedule, value_in(schedule, next)))
        put(schedule, next++);
    for (uint32_t fresh = index; fresh < next; fresh++) {
        if (value_in(schedule, fresh)->op == IR_PHI)
            continue;
        for (uint32_t from = fresh, user; (user = choose_follower(schedule, from));) {
            put(schedule, user);
            from = is_carry_free(value_in(schedule, user)) ? user : from;
        }
    }
}

// The bytes of a value are best read through a pointer in their order, even if some are for later
// blocks.
static void delay_unused_loads(Schedule *schedule) {
    for (uint32_t i = 2; i < schedule->code.count; i++) {
        uint32_t before = i - 1 - (value_in(schedule, i - 1)->op == IR_ADD);
        const IrValue *load = value_in(schedule, i), *sibling = value_in(schedule, before);
        if (load->op == IR_LOAD_INDIRECT && sibling->op == IR_LOAD_INDIRECT &&
            !schedule->first_user[i] && load->operands[0] == sibling->operands[0]) {
            schedule->first_user[i] =
                schedule->first_user[before] > i ? schedule->first_user[before] : 0;
            schedule->is_delayed[i] = true;
        }
    }
}

// `indexes` is room for a number by ValueId.
void schedule_block(Selector *selector, BlockId block, const uint32_t *uses, uint32_t *indexes) {
    Indexes code = ir_take_code(selector->ir, block);
    Schedule schedule = {selector,
                         {selector->ir, .block = block},
                         code,
                         uses,
                         indexes,
                         ARENA_ARRAY(selector->arena, bool, code.count),
                         ARENA_ARRAY(selector->arena, uint32_t, code.count),
                         .is_delayed = ARENA_ARRAY(selector->arena, bool, code.count)};
    for (uint32_t i = 0; i < code.count; i++) {
        const IrValue *value = value_in(&schedule, i);
        indexes[code.at[i]] = i;
        for (uint32_t k = 0; k < value->operand_count && value->op != IR_PHI; k++) {
            ValueId id = value->operands[k];
            if (value_at(selector, id)->block == block && !schedule.first_user[indexes[id]])
                schedule.first_user[indexes[id]] = i;
        }
    }
    delay_unused_loads(&schedule);
    // A branch's test waits for the branch.
    for (uint32_t i = 0; i < code.count; i++) {
        if (schedule.is_done[i] || is_lazy(&schedule, i) || is_test(value_in(&schedule, i)))
            continue;
        for (uint32_t k = schedule.oldest; k < i; k++) {
            bool is_due = schedule.is_delayed[k] ? schedule.first_user[k] < i || i + 1 == code.count
                                                 : i - k > 2 * WINDOW;
            if (is_due && !schedule.is_done[k] && !is_test(value_in(&schedule, k)))
                put(&schedule, k);
        }
        put_with_followers(&schedule, i);
    }
}
