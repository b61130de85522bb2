#include "ld65x/compile/select/path.h"

#include <stdlib.h>

static const float PAGE_CROSSINGS = 0.25F; // the share of indexed reads that take a cycle more

Mnemonic load_mnemonic(Register which) {
    return which == A ? OP_LDA : which == X ? OP_LDX : OP_LDY;
}

Mnemonic step_mnemonic(Register which, bool is_up) {
    static const Mnemonic UP[] = {OP_INC, OP_INX, OP_INY}, DOWN[] = {OP_DEC, OP_DEX, OP_DEY};
    return (is_up ? UP : DOWN)[which];
}

Site step_site(Register which) {
    return (Site){.mode = which == A ? MODE_ACCUMULATOR : MODE_IMPLIED};
}

static void leave_footprint(Search *search, Path *path, unsigned kind, Mnemonic mnemonic,
                            Site site) {
    VECTOR_PUSH(search->selector->arena, &search->trail,
                (Footprint){site, (uint8_t)kind, (uint8_t)mnemonic, search->step, path->last});
    path->last = search->trail.count - 1;
}

void emit_sometimes(Search *search, Path *path, Mnemonic mnemonic, Site site, float share) {
    const InstructionId *forms = search->selector->encodings.ids[mnemonic];
    InstructionId id = forms[site.mode];
    if (site.is_zeropage && site.mode >= MODE_ABS && site.mode <= MODE_ABS_Y &&
        forms[site.mode - MODE_ABS + MODE_ZP] != NO_INSTRUCTION)
        id = forms[site.mode - MODE_ABS + MODE_ZP];
    const Instruction *instruction = &INSTRUCTIONS[id];
    float cycles = (float)instruction->cycles + PAGE_CROSSINGS * (float)instruction->page_penalty;
    const Surroundings *surroundings = search->selector->surroundings;
    if (surroundings && instruction->writes & surroundings->precious)
        path->cost += cost_of_spill(search->worth);
    path->cost += (float)instruction->size + search->worth * share * cycles;
    leave_footprint(search, path, MACHINE_INSTRUCTION, mnemonic, site);
}

bool load_beforehand(Search *search, Path *path, Register which, unsigned number) {
    enum {
        MOST_PASSED = 4
    };
    Footprint passed[MOST_PASSED];
    uint32_t count = 0, at = path->last;
    for (bool is_found = false; !is_found; at = passed[count++].before) {
        if (!at || count == MOST_PASSED || search->trail.at[at].kind != MACHINE_INSTRUCTION)
            return false;
        const Footprint *step = &search->trail.at[at];
        const Instruction *facts =
            &INSTRUCTIONS[search->selector->encodings.ids[step->mnemonic][step->site.mode]];
        is_found = facts->writes & REG_A;
        if ((facts->reads | facts->writes) & register_bit(which) ||
            (!is_found && step->mnemonic != OP_STA))
            return false;
        passed[count] = *step;
    }
    if (search->trail.at[at].site.target == TARGET_SKIP)
        return false;
    path->last = at;
    emit(search, path, load_mnemonic(which), immediate(number));
    while (count--) {
        passed[count].before = path->last;
        VECTOR_PUSH(search->selector->arena, &search->trail, passed[count]);
        path->last = search->trail.count - 1;
    }
    return true;
}

void emit_skip(Search *search, Path *path, Mnemonic branch, int instructions) {
    emit_sometimes(search, path, branch,
                   (Site){{.addend = instructions}, TARGET_SKIP, .mode = MODE_RELATIVE}, 1.25F);
}

void emit_pseudo(Search *search, Path *path, MachineKind kind, Site site) {
    leave_footprint(search, path, kind, kind == MACHINE_CALL ? OP_JSR : OP_RTS, site);
}

void hold(State *state, Register which, ValueId id, bool is_dirty) {
    state->holds[which] = id;
    state->dirty = (uint16_t)((state->dirty & ~register_bit(which)) | is_dirty << which);
}

void forget_value(State *state, ValueId id) {
    for (Register which = A; which < REGISTER_COUNT; which++)
        if (state->holds[which] == id)
            hold(state, which, NO_VALUE, false);
}

void store_register(Search *search, Path *path, Register which, Site site) {
    emit(search, path, which == A ? OP_STA : which == X ? OP_STX : OP_STY, site);
}

Site send_home(Search *search, Path *path, ValueId id) {
    Site home = search->selector->values[id].home;
    FOR_EACH (refuge, &search->refuges)
        if (refuge->value == id)
            home = refuge->home;
    State *state = &path->state;
    if (state->waiting == id) {
        path->cost += cost_of_spill(search->worth) + (home.is_zeropage ? 0 : 1 + search->worth);
        leave_footprint(search, path, CONFIRMATION, OP_NOP, home);
        state->waiting = NO_VALUE;
    }
    Register holder = register_holding(state, id);
    if (state->dirty & register_bit(holder)) {
        store_register(search, path, holder, home);
        for (Register which = holder; which < REGISTER_COUNT; which++)
            if (state->holds[which] == id)
                hold(state, which, id, false);
    }
    return home;
}

void store_later(Search *search, Path *path, Register which, ValueId id) {
    if (path->state.waiting)
        send_home(search, path, path->state.waiting);
    leave_footprint(search, path, WAITING_STORE, which == X ? OP_STX : OP_STY,
                    search->selector->values[id].home);
    path->state.waiting = id;
}

void vacate(Search *search, Path *path, Register which) {
    State *state = &path->state;
    ValueId id = state->holds[which];
    if (state->dirty & register_bit(which) &&
        (state->holds[A] == id) + (state->holds[X] == id) + (state->holds[Y] == id) == 1) {
        if (which == Y && search->selector->values[id].root && !search->is_on_edge)
            store_later(search, path, which, id);
        else
            send_home(search, path, id);
    }
    hold(state, which, NO_VALUE, false);
}

// The linker's analysis finds what is stored in a vector or a pointer by following copies, and not
// steps. So a constant that it may look for is loaded as it is.
static bool is_looked_for(const Search *search, ValueId constant) {
    const IrValue *step = value_at(search->selector, search->step);
    if (search->selector->surroundings)
        return !has_pointer(search->selector, step) || step->operands[2] != constant;
    return is_store(step) && step->flags & IR_VOLATILE && last_operand(step) == constant;
}

// What must be added to one value to give the other, if that is plain to see; or INT8_MAX.
static int distance_between(const Search *search, ValueId from, ValueId to) {
    const Selector *selector = search->selector;
    const IrValue *start = value_at(selector, from), *goal = value_at(selector, to);
    const ValueFacts *facts = selector->values;
    if (start->op == IR_CONSTANT && goal->op == IR_CONSTANT)
        return is_looked_for(search, to) ? INT8_MAX : (int8_t)(goal->number - start->number);
    return facts[to].root && facts[to].root == facts[from].root
               ? (int8_t)(facts[to].offset - facts[from].offset)
               : INT8_MAX;
}

void load_register(Search *search, Path *path, Register which, ValueId id) {
    State *state = &path->state;
    if (state->holds[which] == id)
        return;
    Register holder = register_holding(state, id);
    bool is_transferred = holder != NO_REGISTER && (which == A || holder == A);
    bool is_dirty = state->dirty & register_bit(holder) || state->waiting == id;
    int distance = distance_between(search, state->holds[which], id);
    bool is_stepped = which != A && !is_transferred && distance && abs(distance) <= 1 + is_dirty;
    if (is_stepped && state->waiting == id)
        state->waiting = NO_VALUE;
    vacate(search, path, which);
    if (is_transferred) {
        emit(search, path,
             which == X    ? OP_TAX
             : which == Y  ? OP_TAY
             : holder == X ? OP_TXA
                           : OP_TYA,
             NO_SITE);
    } else if (is_stepped) {
        for (int i = 0; i < abs(distance); i++)
            emit(search, path, step_mnemonic(which, distance > 0), NO_SITE);
    } else {
        emit(search, path, load_mnemonic(which), send_home(search, path, id));
        is_dirty = false;
    }
    hold(state, which, id, is_dirty);
    state->tested = id;
}

void force_carry(Search *search, Path *path, bool is_set) {
    Carry wanted = is_set ? CARRY_SET : CARRY_CLEAR;
    if (path->state.carry != wanted)
        emit(search, path, is_set ? OP_SEC : OP_CLC, NO_SITE);
    path->state.carry = (uint8_t)wanted;
}

void compute_in(Search *search, Path *path, Register which, Mnemonic mnemonic, Site site,
                ValueId result) {
    if (outlives_step(search, path->state.holds[which]))
        vacate(search, path, which);
    emit(search, path, mnemonic, site);
    hold(&path->state, which, result, result != NO_VALUE);
    path->state.tested = result;
}
