// Where paths meet, each must bring the registers into one agreed state. There are too many states
// to try, so these are the likely ones: what one of the paths has anyway, and for a loop its
// busiest indexes and counters in X and Y.
#include "ld65x/compile/select/search.h"

enum {
    MOST_FAVOURITES = 3, // for X and Y
    MOST_PHIS_TRIED = 2,
};

// The value that the assembly before a fragment has left at hand, if the fragment has a use for it.
static ValueId value_of_holding(const Selector *selector, const AtHand *holding) {
    for (ValueId id = 1; holding->is_known && !holding->slot && id < selector->ir->values.count;
         id++)
        if (value_at(selector, id)->width == 1 && byte_number(selector->ir, id) == holding->number)
            return id;
    const Indexes *code = &ir_block(selector->ir, ENTRY_BLOCK)->code;
    for (uint32_t i = 0; holding->slot && i < code->count; i++) {
        const IrValue *load = value_at(selector, code->at[i]);
        if (load->op != IR_LOAD || !selector->values[code->at[i]].is_at_home)
            continue;
        Operand address = value_at(selector, load->operands[0])->address;
        if (address.symbol != holding->slot || address.addend != holding->number)
            continue;
        for (uint32_t k = 0; k < i; k++)
            if (may_touch(selector, value_at(selector, code->at[k]), load, false))
                return NO_VALUE;
        return code->at[i];
    }
    return NO_VALUE;
}

static void take_surroundings(const Selector *selector, const Surroundings *around, State *state) {
    state->tested = value_of_holding(selector, &around->holdings[TESTED_HOLDING]);
    for (Register which = A; which < REGISTER_COUNT; which++) {
        if (!state->holds[which])
            state->holds[which] = value_of_holding(selector, &around->holdings[which]);
        if (around->tested_registers & register_bit(which) &&
            selector->values[state->holds[which]].is_tested)
            state->tested = state->holds[which];
    }
    if (around->known_flags & FLAG_C)
        state->carry = around->set_flags & FLAG_C ? CARRY_SET : CARRY_CLEAR;
}

State state_at_start(const Selector *selector) {
    State state = {0};
    for (ValueId id = 1; id < selector->ir->values.count; id++) {
        const IrValue *value = value_at(selector, id);
        RegisterSet in = value->op == IR_PARAMETER && selector->values[id].uses
                             ? selector->convention.arguments.at[value->index].in
                             : 0;
        if (in)
            hold(&state, (Register)__builtin_ctz(in), id, true);
    }
    if (selector->surroundings)
        take_surroundings(selector, selector->surroundings, &state);
    return state;
}

State inherit_state(const Selector *selector, const Edge *edge, const State *exit) {
    State left = leave_by(selector, edge, *exit), state = {.carry = left.carry};
    for (Register which = A; which < REGISTER_COUNT; which++) {
        ValueId id = left.holds[which];
        bool is_dirty = left.dirty & register_bit(which);
        if (id &&
            ((which == Y && is_immediate(selector, id)) || is_live_in(selector, edge->to, id)))
            hold(&state, which, id, is_dirty);
        FOR_EACH (move, &edge->moves)
            if (move->source == id)
                hold(&state, which, move->phi,
                     is_dirty || selector->values[id].class != selector->values[move->phi].class);
    }
    if (ir_block(selector->ir, edge->to)->predecessors.count == 1 && !edge->moves.count &&
        is_live_in(selector, edge->to, left.tested))
        state.tested = left.tested;
    return state;
}

static State with_phi(State state, Register which, ValueId phi) {
    forget_value(&state, phi);
    hold(&state, which, phi, true);
    return state;
}

void suggest_phi_entries(const Selector *selector, BlockId block, const State *common,
                         States *out) {
    const ValueId *code = ir_block(selector->ir, block)->code.at;
    for (uint32_t i = 0; i < MOST_PHIS_TRIED && value_at(selector, code[i])->op == IR_PHI; i++) {
        for (Register which = A; which < REGISTER_COUNT; which++) {
            State state = with_phi(*common, which, code[i]);
            VECTOR_PUSH(selector->arena, out, state);
            if (i && which != Y)
                VECTOR_PUSH(selector->arena, out, with_phi(state, which == A ? X : A, code[0]));
        }
    }
}

// The cycles that a loop would save with a value in each register.
typedef struct {
    ValueId id;
    float gains[REGISTER_COUNT];
} Candidate;

typedef struct {
    const Selector *selector;
    BlockId header;
    VECTOR(Candidate) candidates;
} Poll;

enum {
    MOST_CANDIDATES = 32
};

// What stands for the value when the loop comes round: itself, or the phi that has its home.
static ValueId at_header(const Poll *poll, ValueId id) {
    const Selector *selector = poll->selector;
    const ValueId *code = ir_block(selector->ir, poll->header)->code.at;
    if (is_immediate(selector, id) || is_live_in(selector, poll->header, id))
        return id;
    for (uint32_t i = 0; i < MOST_CANDIDATES && value_at(selector, code[i])->op == IR_PHI; i++)
        if (selector->values[code[i]].class == selector->values[id].class)
            return code[i];
    return NO_VALUE;
}

static void vote(Poll *poll, ValueId used, float for_a, float for_x, float for_y) {
    ValueId id = at_header(poll, used);
    Candidate *candidate = NULL;
    FOR_EACH (known, &poll->candidates)
        candidate = known->id == id ? known : candidate;
    if (!id || (!candidate && poll->candidates.count == MOST_CANDIDATES))
        return;
    if (!candidate) {
        VECTOR_PUSH(poll->selector->arena, &poll->candidates, (Candidate){.id = id});
        candidate = &VECTOR_LAST(&poll->candidates);
    }
    candidate->gains[A] += for_a;
    candidate->gains[X] += for_x;
    candidate->gains[Y] += for_y;
}

static void poll_operation(Poll *poll, const IrValue *value, float runs) {
    const Selector *selector = poll->selector;
    if (value->op == IR_PHI || value->op == IR_CARRY || value->op == IR_RESULT)
        return;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        ValueId id = value->operands[i];
        if (i < POINTER_WIDTH && has_pointer(selector, value))
            continue;
        if (i == 2 && value->op != IR_CALL && has_pointer(selector, value))
            vote(poll, id, 0, 0, 3 * runs);
        else if (i == 1 && (value->op == IR_LOAD_INDEXED || value->op == IR_STORE_INDEXED))
            vote(poll, id, 0, 3 * runs, 3 * runs);
        else if (is_immediate(selector, id))
            vote(poll, is_store(value) && i ? id : NO_VALUE, 2 * runs, 0, 0);
        else if (value->op == IR_ADD || is_test(value))
            vote(poll, id, runs, 3 * runs, 3 * runs);
        else
            vote(poll, id, (value_at(selector, id)->op == IR_PHI ? 5.0F : 2.0F) * runs, runs, runs);
    }
}

// Best first, and then none.
static uint32_t pick_favourites(Poll *poll, Register which, uint32_t most, Candidate *picked) {
    uint32_t count = 0;
    for (; count < most; count++) {
        Candidate *best = NULL;
        FOR_EACH (candidate, &poll->candidates)
            if (candidate->gains[which] > (best ? best->gains[which] : 0))
                best = candidate;
        if (!best)
            break;
        picked[count] = *best;
        best->gains[which] = 0;
    }
    picked[count] = (Candidate){.id = NO_VALUE};
    return count + 1;
}

// A loop that branches back on the carry knows it from then on.
static Carry carry_round(const Selector *selector, LoopId loop) {
    BlockId header = selector->graph.loops.at[loop].header;
    Carry carry = CARRY_UNKNOWN;
    FOR_EACH (from, &ir_block(selector->ir, header)->predecessors) {
        if (!ir_loop_holds(&selector->graph, loop, *from))
            continue;
        Edge edge = {*from, header,
                     .successor = ir_block(selector->ir, *from)->successors.at[0] != header};
        Carry left = leave_by(selector, &edge, (State){0}).carry;
        if (!left || (carry && carry != left))
            return CARRY_UNKNOWN;
        carry = left;
    }
    return carry;
}

typedef struct {
    State state;
    float gain;
} Suggestion;

static Suggestion combine(const Poll *poll, const Candidate *chosen[REGISTER_COUNT], Carry carry) {
    // A is needed for so much that it seldom keeps what it is given.
    static const float WEIGHTS[] = {0.15F, 1, 1};
    Suggestion suggestion = {.state = {.carry = (uint8_t)carry}};
    for (Register which = A; which < REGISTER_COUNT; which++) {
        ValueId id = chosen[which]->id;
        const IrValue *value = value_at(poll->selector, id);
        if (id && register_holding(&suggestion.state, id) != NO_REGISTER)
            return (Suggestion){.gain = -1};
        hold(&suggestion.state, which, id, value->op == IR_PHI && value->block == poll->header);
        suggestion.gain += WEIGHTS[which] * chosen[which]->gains[which];
    }
    return suggestion;
}

States suggest_loop_entries(const Selector *selector, LoopId loop, uint32_t most) {
    const IrGraph *graph = &selector->graph;
    Poll poll = {selector, .header = graph->loops.at[loop].header};
    for (uint32_t i = graph->loops.at[loop].first; i < graph->loops.at[loop].end; i++) {
        const IrBlock *block = ir_block(selector->ir, graph->order.at[i]);
        if (graph->loops.at[graph->loop[graph->order.at[i]]].depth <=
            graph->loops.at[loop].depth + 2)
            FOR_EACH (id, &block->code)
                poll_operation(&poll, value_at(selector, *id), block->frequency);
    }
    Candidate picked[REGISTER_COUNT][MOST_FAVOURITES + 1];
    uint32_t counts[REGISTER_COUNT];
    for (Register which = A; which < REGISTER_COUNT; which++)
        counts[which] =
            pick_favourites(&poll, which, MOST_FAVOURITES - (which == A), picked[which]);

    Suggestion all[(MOST_FAVOURITES + 1) * (MOST_FAVOURITES + 1) * (MOST_FAVOURITES + 1)];
    uint32_t count = counts[A] * counts[X] * counts[Y];
    Carry carry = carry_round(selector, loop);
    for (uint32_t i = 0; i < count; i++) {
        const Candidate *chosen[] = {&picked[A][i % counts[A]],
                                     &picked[X][i / counts[A] % counts[X]],
                                     &picked[Y][i / counts[A] / counts[X]]};
        all[i] = combine(&poll, chosen, carry);
    }
    States states = {0};
    while (states.count < most) {
        Suggestion *best = all;
        for (Suggestion *other = all; other < all + count; other++)
            best = other->gain > best->gain ? other : best;
        if (best->gain < 0)
            break;
        VECTOR_PUSH(selector->arena, &states, best->state);
        best->gain = -1;
    }
    return states;
}
