// In `*p++ = c` the new value of p is computed while the old one is still needed, so the two could
// not share a home or a register. Such an *update* is moved down its block, as far as it can go.
#include "ld65x/compile/select/selector.h"

#include <string.h>

enum {
    FARTHEST_MOVE = 96,
    LONGEST_UPDATE = 2 * MAX_WIDTH, // an operation and a carry for each byte
};

typedef struct {
    Selector *selector;
    BlockId block;
    Indexes *code;
    uint32_t first, end; // of the update in it
} Update;

static const IrValue *value_in(const Update *update, uint32_t index) {
    return value_at(update->selector, update->code->at[index]);
}

// True if it goes on with the chain of the instruction before it.
static bool continues_chain(const Update *update, uint32_t index) {
    const IrValue *value = value_in(update, index);
    if (!index)
        return false;
    const IrValue *before = value_in(update, index - 1);
    if (value->op == IR_CARRY || value->op == IR_RESULT || value->op == IR_INCREMENT_IF_ZERO)
        return true;
    if (value->op == IR_LESS_SIGNED && before->op != IR_ADD)
        return value->operands[0] == update->code->at[index - 1];
    if (before->op == IR_DECREMENT_IF_ZERO)
        return value->op == IR_ADD && value->operands[0] == before->operands[1];
    return (before->op == IR_CARRY || is_test(before)) && value->operand_count &&
           last_operand(value) == update->code->at[index - 1];
}

static bool is_older(const Update *update, ValueId id) {
    const IrValue *value = value_at(update->selector, id);
    return value->block != update->block || value->op == IR_PHI;
}

static bool is_member(const Update *update, ValueId id) {
    for (uint32_t i = update->first; i < update->end; i++)
        if (update->code->at[i] == id)
            return true;
    return false;
}

// True of a sum of values that the block did not compute.
static bool is_update(const Update *update) {
    if (update->end - update->first > LONGEST_UPDATE)
        return false;
    for (uint32_t i = update->first; i < update->end; i++) {
        const IrValue *value = value_in(update, i);
        if (value->op != IR_ADD && value->op != IR_ADD_CARRY && value->op != IR_SUBTRACT_CARRY &&
            value->op != IR_CARRY && value->op != IR_INCREMENT_IF_ZERO &&
            value->op != IR_DECREMENT_IF_ZERO)
            return false;
        for (uint32_t k = 0; k < value->operand_count; k++)
            if (!is_older(update, value->operands[k]) && !is_member(update, value->operands[k]))
                return false;
    }
    return true;
}

static bool uses_update(const Update *update, uint32_t index) {
    const IrValue *value = value_in(update, index);
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (is_member(update, value->operands[i]))
            return true;
    return false;
}

// With `if_used` it moves only one that the block uses, and otherwise only one that it does not.
static void sink(const Update *update, bool if_used) {
    uint32_t to = update->end, last = update->code->count - 1;
    while (to < last && to < update->end + FARTHEST_MOVE && !uses_update(update, to))
        to++;
    if (uses_update(update, to) != if_used)
        return;
    while (to > update->end && continues_chain(update, to))
        to--;
    ValueId moved[LONGEST_UPDATE], *at = update->code->at;
    uint32_t count = update->end - update->first;
    memcpy(moved, at + update->first, count * sizeof *at);
    memmove(at + update->first, at + update->end, (to - update->end) * sizeof *at);
    memcpy(at + to - count, moved, count * sizeof *at);
}

// Those that the block uses go last, so that a loop's counter sets the flags for its test.
void sink_updates(Selector *selector, BlockId block) {
    Update update = {selector, block, .code = &ir_block(selector->ir, block)->code};
    for (int if_used = 0; if_used < 2; if_used++) {
        for (update.end = update.code->count; update.end; update.end = update.first) {
            for (update.first = update.end - 1; continues_chain(&update, update.first);)
                update.first--;
            if (is_update(&update))
                sink(&update, if_used);
        }
    }
}
