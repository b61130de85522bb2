// Loop reversal. Where the order of the rounds makes no difference, the counter goes down to 0, and
// its step sets the flag that ends the loop.
#include "ld65x/compile/loops/passes.h"

enum {
    MOST_ACCESSES = 32
};

// True of a sum, or the like, that nothing in the loop looks at.
static bool is_reduction(const Induction *induction, ValueId phi, ValueId *result) {
    const Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    *result = *phi_input(function, phi, induction->loop->latch);
    IrOp op = op_of(function, *result);
    if ((op != IR_ADD && op != IR_AND && op != IR_OR && op != IR_XOR) ||
        !is_used_once(&nest->rewriter, phi) ||
        (operand_of(function, *result, 0) != phi && operand_of(function, *result, 1) != phi))
        return false;
    uint32_t uses = 0;
    FOR_EACH (block, &induction->loop->blocks)
        FOR_EACH (id, &ir_block(function, *block)->code)
            for (uint32_t i = 0; i < ir_value(function, *id)->operand_count; i++)
                uses += ir_value(function, *id)->operands[i] == *result;
    return uses == 1;
}

static bool carries_no_values(const Induction *induction) {
    const Nest *nest = induction->nest;
    const IrFunction *function = nest->function;
    const Loop *loop = induction->loop;
    uint32_t phi_count = count_phis(function, loop->header);
    ValueId result = NO_VALUE;
    if (phi_count > 2)
        return false;
    for (uint32_t i = 0; i < phi_count; i++) {
        ValueId phi = ir_block(function, loop->header)->code.at[i];
        if (phi != induction->counters.at[0].phi && !is_reduction(induction, phi, &result))
            return false;
    }
    FOR_EACH (block, &loop->blocks)
        FOR_EACH (id, &ir_block(function, *block)->code)
            if (nest->outlives[*id] && *id != result)
                return false;
    return true;
}

// True if no byte that one touches in some round is touched by the other in another.
static bool stay_apart(const Induction *induction, ValueId a, ValueId b) {
    Nest *nest = induction->nest;
    ValueId address = operand_of(nest->function, a, 0);
    if (!may_share_object(nest, address, operand_of(nest->function, b, 0)))
        return true;
    Footprint one = place_of_access(nest->aliases, a), other = place_of_access(nest->aliases, b);
    int64_t stride = size_of_stride(progress_of(induction, address).stride);
    int64_t distance = (int64_t)other.offset - one.offset;
    return places_share_base(&one, &other) && distance + other.size <= stride &&
           one.size - distance <= stride;
}

static bool carries_no_memory(const Induction *induction) {
    const IrFunction *function = induction->nest->function;
    const Indexes *accesses = &induction->loop->accesses;
    FOR_EACH (id, accesses) {
        const IrValue *access = ir_value(function, *id);
        if (!is_access(access) || access->flags & IR_VOLATILE || accesses->count > MOST_ACCESSES)
            return false;
    }
    FOR_EACH (id, accesses)
        FOR_EACH (other, accesses)
            if (op_of(function, *id) == IR_STORE && !stay_apart(induction, *id, *other))
                return false;
    return true;
}

bool reverse_loop(Induction *induction) {
    Nest *nest = induction->nest;
    IrFunction *function = nest->function;
    if (!induction->repeats.value || !has_one_end(induction->loop) ||
        induction->counters.count != 1)
        return false;
    Counter counter = induction->counters.at[0];
    if (width_of(function, counter.phi) > 1 || counter.stride < 0 ||
        !is_number(function, counter.first))
        return false;
    uint64_t first = number_of(function, counter.first), step = (uint64_t)counter.stride;
    uint64_t last = first + induction->repeats.greatest * step;
    if (first > step || last > (first == step ? UINT8_MAX : INT8_MAX) ||
        (!exact_rounds(induction) && step > 1) || !carries_no_values(induction) ||
        !carries_no_memory(induction))
        return false;
    Counter down = add_counter(induction, make_last(induction, counter.first, counter.stride, 0),
                               -counter.stride);
    ValueId zero = ir_constant(function, 1, 0);
    repeat_if(induction,
              IR_BUILD(&nest->rewriter.builder, first == step ? IR_NOT_EQUAL : IR_NOT_LESS_SIGNED,
                       1, down.next, zero));
    ir_replace(function, counter.phi, down.phi);
    return true;
}
