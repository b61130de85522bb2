// Calls, returns and the other ends of blocks.
#include "ld65x/compile/select/steps.h"

static Register register_of(const Handover *handover) {
    return handover->in & REGS_AXY ? (Register)__builtin_ctz(handover->in) : NO_REGISTER;
}

// What lives on stays in a register only if that is not among those `changed`.
static void hand_over(Search *search, Path *path, const IrValue *value, RegisterSet changed) {
    const Selector *selector = search->selector;
    ValueId wanted[REGISTER_COUNT + 1] = {0};
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const Handover *handover = handover_of(selector, value, i);
        if (handover && handover->in)
            wanted[register_of(handover)] = value->operands[i];
        else if (handover ? handover->storage : has_pointer(selector, value) && i < POINTER_WIDTH)
            send_home(search, path, value->operands[i]);
    }
    load_all(search, path, wanted);
    for (Register which = A; which < REGISTER_COUNT; which++) {
        if (changed & register_bit(which) && outlives_step(search, path->state.holds[which]))
            vacate(search, path, which);
        else if (changed & register_bit(which))
            hold(&path->state, which, NO_VALUE, false);
    }
}

// A result in another flag is moved to the carry.
static void take_flag(Search *search, Path *path, RegisterSet flag) {
    if (flag == FLAG_C)
        return;
    emit(search, path, OP_CLC, NO_SITE);
    emit_skip(search, path, flag == FLAG_Z ? OP_BNE : flag == FLAG_N ? OP_BPL : OP_BVC, 1);
    emit(search, path, OP_SEC, NO_SITE);
}

void try_call(Walk *walk, Path path) {
    Search *search = &walk->search;
    const Selector *selector = search->selector;
    const IrValue *call = value_at(selector, search->step);
    const Convention *convention = convention_of(selector, call);
    RegisterSet changed = convention->changes;
    FOR_EACH (result, &convention->results)
        changed |= result->in;
    hand_over(search, &path, call, changed);
    Site callee = selector->values[call->operands[0]].home;
    callee.mode = has_pointer(selector, call) ? MODE_ABS_INDIRECT : MODE_ABS;
    emit_pseudo(search, &path, MACHINE_CALL, callee);
    path.state.tested = NO_VALUE;
    path.state.carry = CARRY_UNKNOWN;

    const BlockFacts *block = &selector->blocks[walk->block];
    const Indexes *code = &ir_block(selector->ir, walk->block)->code;
    for (uint32_t i = code->count - (block->end - search->position) + 1;; i++) {
        const IrValue *next = value_at(selector, code->at[i]);
        if (next->op == IR_CARRY)
            take_flag(search, &path, VECTOR_LAST(&convention->results).in);
        else if (next->op != IR_RESULT)
            break;
        else if (convention->results.at[next->index].in)
            hold(&path.state, register_of(&convention->results.at[next->index]), code->at[i], true);
    }
    offer_path(walk, path, 1);
}

// Code on an edge needs a block of its own, and so a jump. A store changes no flag, so it can come
// before the branch instead.
static void try_storing_early(Walk *walk, Path path, Register first) {
    offer_path(walk, path, 1);
    for (Register which = first; which < REGISTER_COUNT; which++) {
        Path cleaner = path;
        if (path.state.dirty & register_bit(which) &&
            outlives_step(&walk->search, path.state.holds[which])) {
            send_home(&walk->search, &cleaner, path.state.holds[which]);
            try_storing_early(walk, cleaner, which + 1);
        }
    }
}

void try_terminator(Walk *walk, Path path) {
    Search *search = &walk->search;
    const Selector *selector = search->selector;
    const IrValue *end = value_at(selector, search->step);
    bool meets_others = false;
    FOR_EACH (successor, &ir_block(selector->ir, walk->block)->successors)
        meets_others |= ir_block(selector->ir, *successor)->predecessors.count > 1;

    if (end->op == IR_RETURN) {
        hand_over(search, &path, end, 0);
        if (takes_carry(selector, end) && byte_number(selector->ir, end->operands[0]) >= 0)
            force_carry(search, &path, byte_number(selector->ir, end->operands[0]));
        path.state = (State){0};
    } else if (end->op == IR_DISPATCH) {
        load_register(search, &path, X, end->operands[0]);
        for (Register which = A; which < Y; which++)
            if (outlives_step(search, path.state.holds[which]))
                vacate(search, &path, which);
        hold(&path.state, A, NO_VALUE, false);
        hold(&path.state, X, NO_VALUE, false);
        path.state.tested = NO_VALUE;
        path.state.carry = CARRY_UNKNOWN;
    }
    if (path.state.waiting)
        send_home(search, &path, path.state.waiting);
    if (meets_others && end->op != IR_JUMP)
        try_storing_early(walk, path, A);
    else
        offer_path(walk, path, 1);
}
