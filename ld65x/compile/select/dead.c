// Removes the instructions whose results nothing reads, such as a `clc` that a loop turned out not
// to need.
#include "ld65x/compile/select/pieces.h"

static RegisterSet registers_in(const Handovers *handovers) {
    RegisterSet all = 0;
    FOR_EACH (handover, handovers)
        all |= handover->in;
    return all;
}

RegisterSet changes_of(const Selector *selector, const MachineInstruction *instruction) {
    if (instruction->kind == MACHINE_CALL) {
        const Convention *callee = &selector->calls[instruction->call];
        return callee->changes | registers_in(&callee->results);
    }
    if (instruction->kind == MACHINE_DISPATCH)
        return (RegisterSet) ~(REG_Y | FLAG_D);
    return instruction->kind == MACHINE_INSTRUCTION ? facts_of(selector, instruction)->writes : 0;
}

static RegisterSet needed_before(const Selector *selector, const MachineInstruction *instruction,
                                 RegisterSet live) {
    live &= (RegisterSet)~changes_of(selector, instruction);
    if (instruction->kind == MACHINE_CALL)
        return (live & REGS_AXY) | registers_in(&selector->calls[instruction->call].arguments);
    return live | facts_of(selector, instruction)->reads;
}

RegisterSet list_needs(const Selector *selector, const Piece *piece, RegisterSet live,
                       Bytes *after) {
    const MachineInstruction *code = piece->block.code.at;
    VECTOR_RESERVE(selector->arena, after, piece->block.code.count + 1);
    for (uint32_t i = piece->block.code.count; i-- > 0;) {
        after->at[i] = live;
        live = needed_before(selector, &code[i], live) |
               (i && code[i - 1].target == TARGET_SKIP ? live : 0);
    }
    return live;
}

static RegisterSet live_at_end(const Selector *selector, const Piece *piece,
                               const RegisterSet *live_in) {
    RegisterSet live = piece->ending == IR_RETURN     ? registers_in(&selector->convention.results)
                       : piece->ending == IR_DISPATCH ? REG_X
                                                      : 0;
    if (piece->ending == IR_BRANCH)
        live = INSTRUCTIONS[selector->encodings.ids[piece->branch][MODE_RELATIVE]].reads;
    FOR_EACH (to, &piece->successors)
        live |= live_in[*to];
    return live;
}

// A load whose flags are all that is needed, of the byte that the instruction before has changed.
static bool only_repeats_flags(const Selector *selector, const MachineInstruction *code,
                               uint32_t index, RegisterSet live) {
    if (!index || code[index].mnemonic != OP_LDA || live & REG_A ||
        (index > 1 && code[index - 2].target == TARGET_SKIP))
        return false;
    MachineInstruction change = code[index];
    change.mnemonic = code[index - 1].mnemonic;
    return instructions_are_equal(&change, &code[index - 1]) &&
           facts_of(selector, &change)->access == ACCESS_MODIFY;
}

static bool is_dead(const Selector *selector, const MachineInstruction *code, uint32_t index,
                    RegisterSet live) {
    if (code[index].kind != MACHINE_INSTRUCTION || code[index].is_volatile)
        return false;
    const Instruction *facts = facts_of(selector, &code[index]);
    return facts->flow == FLOW_NEXT && !(facts->access & ACCESS_WRITE) &&
           (!(facts->writes & live) || only_repeats_flags(selector, code, index, live));
}

// Gives what is live at the start. Dead instructions count for nothing, and go if `removes`.
static RegisterSet sweep(const Selector *selector, Piece *piece, RegisterSet live, bool removes) {
    MachineInstruction *code = piece->block.code.at;
    uint32_t count = piece->block.code.count, first_kept = count;
    for (uint32_t i = count; i-- > 0;) {
        bool is_skipped = i && code[i - 1].target == TARGET_SKIP;
        if (!is_skipped && is_dead(selector, code, i, live))
            continue;
        live = needed_before(selector, &code[i], live) | (is_skipped ? live : 0);
        if (removes)
            code[--first_kept] = code[i];
    }
    if (removes) {
        for (uint32_t i = first_kept; i < count; i++)
            code[i - first_kept] = code[i];
        piece->block.code.count -= first_kept;
    }
    return live;
}

RegisterSet *remove_idle_instructions(const Selector *selector, Pieces *pieces) {
    RegisterSet *live_in = ARENA_ARRAY(selector->arena, RegisterSet, pieces->count);
    RegisterSet *live_out = ARENA_ARRAY(selector->arena, RegisterSet, pieces->count);
    Indexes order = pieces_by_position(selector, pieces);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = order.count; i-- > 0;) {
            uint32_t id = order.at[i];
            live_out[id] = live_at_end(selector, &pieces->at[id], live_in);
            RegisterSet live = sweep(selector, &pieces->at[id], live_out[id], false);
            has_grown |= (live & ~live_in[id]) != 0;
            live_in[id] |= live;
        }
    }
    for (uint32_t id = 0; id < pieces->count; id++)
        sweep(selector, &pieces->at[id], live_out[id], true);
    return live_out;
}
