// A beam search through one block. After each operation only the cheapest path to each state is
// kept, and of those only the best few.
#include "ld65x/compile/select/steps.h"

// What a state will cost later, in spills: a dirty register may need one, and a full one saves a
// load.
static const float DIRTY_RISK = 0.7F, WAITING_RISK = 0.5F, HELD_GAIN = 0.35F;
static const float HOPELESS = 3.2F; // a path that is so many spills behind is dropped

static void note_use(Walk *walk, ValueId id, uint32_t position) {
    walk->search.last_use[id] =
        is_live_out(walk->search.selector, walk->block, id) ? UINT32_MAX : position;
}

static void note_last_uses(Walk *walk, const Indexes *code) {
    const Selector *selector = walk->search.selector;
    FOR_EACH (id, code) {
        const IrValue *value = value_at(selector, *id);
        note_use(walk, *id, 0);
        for (uint32_t i = 0; i < value->operand_count && value->op != IR_PHI; i++)
            if (value->op != IR_CARRY && value->op != IR_RESULT)
                note_use(walk, value->operands[i], selector->values[*id].position);
    }
}

// The block need not name what passes through it in a register.
static void note_held_values(Walk *walk, const State *entry) {
    const ValueId held[] = {entry->holds[A], entry->holds[X], entry->holds[Y], entry->tested};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        if (is_live_out(walk->search.selector, walk->block, held[i]))
            walk->search.last_use[held[i]] = UINT32_MAX;
}

// Constants have no lives, so each block must clear what it has noted of them.
static void leave_block(Walk *walk) {
    const Selector *selector = walk->search.selector;
    FOR_EACH (step, &walk->steps) {
        const IrValue *value = value_at(selector, step->id);
        for (uint32_t i = 0; i < value->operand_count; i++)
            walk->search.last_use[value->operands[i]] = 0;
    }
    walk->steps.count = 0;
}

void enter_block(Walk *walk, BlockId block, uint32_t width) {
    const Selector *selector = walk->search.selector;
    const Indexes *code = &ir_block(selector->ir, block)->code;
    leave_block(walk);
    walk->block = block;
    walk->width = width;
    walk->search.worth = selector->blocks[block].worth;
    note_last_uses(walk, code);
    bool is_in_chain = false;
    FOR_EACH (id, code) {
        const IrValue *value = value_at(selector, *id);
        is_in_chain = value->op == IR_CARRY || (is_in_chain && !changes_carry(value));
        if (value->op != IR_PHI && value->op != IR_CARRY && value->op != IR_RESULT &&
            !(value->op == IR_LOAD && selector->values[*id].is_at_home))
            VECTOR_PUSH(selector->arena, &walk->steps, (Step){*id, is_in_chain});
    }
}

static void narrow(Beam *beam, uint32_t width) {
    for (uint32_t i = 1; i < beam->count; i++) {
        Path path = beam->paths[i];
        float rank = beam->ranks[i];
        uint32_t place = i;
        for (; place && beam->ranks[place - 1] > rank; place--) {
            beam->paths[place] = beam->paths[place - 1];
            beam->ranks[place] = beam->ranks[place - 1];
        }
        beam->paths[place] = path;
        beam->ranks[place] = rank;
    }
    while (beam->count > width || (beam->count > 1 && beam->ranks[beam->count - 1] > beam->bar))
        beam->count--;
    if (beam->count == width)
        beam->bar = beam->ranks[width - 1];
}

// Forgets what has died, and ranks the rest. Y is kept if the next index may be a step away.
static float settle(const Search *search, Path *path) {
    const Selector *selector = search->selector;
    State *state = &path->state;
    float risk = 0;
    for (Register which = A; which < REGISTER_COUNT; which++) {
        ValueId id = state->holds[which];
        if (outlives_step(search, id))
            risk += (state->dirty & register_bit(which) && register_holding(state, id) == which
                         ? DIRTY_RISK
                         : 0) -
                    (register_holding(state, id) == which ? HELD_GAIN : 0);
        else if (which == Y &&
                 (value_at(selector, id)->op == IR_CONSTANT || selector->values[id].root))
            hold(state, which, id, false);
        else
            hold(state, which, NO_VALUE, false);
    }
    if (outlives_step(search, state->waiting))
        risk += WAITING_RISK;
    else
        state->waiting = NO_VALUE;
    if (!selector->values[state->tested].is_tested || !outlives_step(search, state->tested))
        state->tested = NO_VALUE;
    return path->cost + risk * cost_of_spill(search->worth);
}

static Beam *beam_at(Walk *walk, uint32_t index) {
    return &walk->beams[index % COUNT_OF(walk->beams)];
}

void offer_path(Walk *walk, Path path, uint32_t stride) {
    Beam *beam = beam_at(walk, walk->index + stride);
    float rank = settle(&walk->search, &path);
    if (rank >= beam->bar)
        return;
    uint32_t place = 0;
    while (place < beam->count && !states_are_equal(&beam->paths[place].state, &path.state))
        place++;
    if (place < beam->count && beam->ranks[place] <= rank)
        return;
    beam->paths[place] = path;
    beam->ranks[place] = rank;
    beam->count += place == beam->count;
    float bar = rank + HOPELESS * cost_of_spill(walk->search.worth);
    beam->bar = bar < beam->bar ? bar : beam->bar;
    if (beam->count == 2 * walk->width)
        narrow(beam, walk->width);
}

static void empty(Beam *beam) {
    beam->count = 0;
    beam->bar = __builtin_inff();
}

// A value in A that is needed later may first move to X or Y.
static void try_with_transfers(Walk *walk, const Path *from) {
    Search *search = &walk->search;
    const State *state = &from->state;
    try_step(walk, from);
    if (walk->width == 1)
        return;
    take_stride(walk, 1);
    ValueId id = state->holds[A];
    if (!outlives_step(search, id) || is_immediate(search->selector, id) || state->holds[X] == id ||
        state->holds[Y] == id)
        return;
    const IrValue *next = value_at(search->selector, search->step);
    if (next->op == IR_JUMP || next->op == IR_BRANCH ||
        (is_store(next) && last_operand(next) == id) ||
        (next->op == IR_COPY && share_home(search, search->step, next->operands[0])))
        return;
    for (Register which = X; which < REGISTER_COUNT; which++) {
        Path path = *from;
        load_register(search, &path, which, id);
        try_step(walk, &path);
    }
}

const Beam *walk_block(Walk *walk, const State *entry) {
    Search *search = &walk->search;
    search->trail.count = 0;
    VECTOR_PUSH(search->selector->arena, &search->trail, (Footprint){0});
    for (uint32_t i = 0; i < COUNT_OF(walk->beams); i++)
        empty(&walk->beams[i]);
    walk->index = 0;
    search->position = search->selector->blocks[walk->block].first;
    note_held_values(walk, entry);
    offer_path(walk, (Path){.state = *entry}, 0);
    for (;; walk->index++) {
        Beam *beam = beam_at(walk, walk->index);
        narrow(beam, walk->width);
        if (walk->index == walk->steps.count)
            return beam;
        search->step = walk->steps.at[walk->index].id;
        for (uint32_t i = 0; i < beam->count; i++)
            try_with_transfers(walk, &beam->paths[i]);
        empty(beam);
    }
}
