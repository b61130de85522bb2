// Putting several values into their places at once: arguments into registers, and along an edge the
// operands of phis into their homes, and the registers as the next block expects them.
#include "ld65x/compile/select/path.h"

static bool is_wanted(const ValueId wanted[REGISTER_COUNT], ValueId id) {
    return wanted[A] == id || wanted[X] == id || wanted[Y] == id;
}

// True if another register is still to get what only this one holds.
static bool is_sole_source(const State *state, const ValueId wanted[REGISTER_COUNT],
                           Register which) {
    ValueId id = state->holds[which];
    bool is_awaited = false;
    for (Register other = A; id && other < REGISTER_COUNT; other++) {
        if (other != which && state->holds[other] == id)
            return false;
        is_awaited |= other != which && wanted[other] == id;
    }
    return is_awaited;
}

void load_all(Search *search, Path *path, const ValueId wanted[REGISTER_COUNT]) {
    static const Register ORDER[] = {X, Y, A};
    const State *state = &path->state;
    for (;;) {
        Register next = NO_REGISTER;
        for (const Register *which = ORDER; which < ORDER + REGISTER_COUNT; which++)
            if (wanted[*which] && state->holds[*which] != wanted[*which] &&
                (next == NO_REGISTER ||
                 (is_sole_source(state, wanted, next) && !is_sole_source(state, wanted, *which))))
                next = *which;
        if (next == NO_REGISTER)
            return;
        Register holder = register_holding(state, wanted[next]);
        if (holder != A && state->dirty & register_bit(holder) && !state->holds[A])
            load_register(search, path, A, wanted[next]);
        load_register(search, path, next, wanted[next]);
    }
}

static void order_move(const Selector *selector, Edge *edge, Move *all, uint32_t count,
                       uint32_t index) {
    Move move = all[index];
    all[index].phi = NO_VALUE;
    for (uint32_t i = 0; move.victim && i < count; i++)
        if (all[i].phi && all[i].source == move.victim)
            order_move(selector, edge, all, count, i);
    VECTOR_PUSH(selector->arena, &edge->moves, move);
}

static void list_moves(const Selector *selector, Edge *edge) {
    const ValueFacts *facts = selector->values;
    const Indexes *code = &ir_block(selector->ir, edge->to)->code;
    uint32_t count = 0;
    while (value_at(selector, code->at[count])->op == IR_PHI)
        count++;
    Move *all = ARENA_ARRAY(selector->arena, Move, count);
    for (uint32_t i = 0; i < count; i++)
        all[i] = (Move){code->at[i],
                        .source = value_at(selector, code->at[i])->operands[edge->predecessor]};
    for (Move *move = all; move < all + count; move++)
        if (facts[move->phi].class != facts[move->source].class)
            for (const Move *other = all; other < all + count; other++)
                if (facts[other->source].class == facts[move->phi].class)
                    move->victim = other->source;
    for (uint32_t i = 0; i < count; i++)
        if (all[i].phi)
            order_move(selector, edge, all, count, i);
    FOR_EACH (move, &edge->moves) {
        if (facts[move->phi].class == facts[move->source].class)
            continue;
        for (Move *earlier = edge->moves.at; earlier < move; earlier++) {
            bool is_same = earlier->source == move->source;
            earlier->is_source_read_later |= is_same;
            move->is_source_read_earlier |= is_same;
            earlier->is_victim_read_later |= earlier->victim == move->source;
        }
    }
}

Edge describe_edge(const Selector *selector, BlockId from, uint32_t successor) {
    const IrBlock *block = ir_block(selector->ir, from);
    BlockId to = block->successors.at[successor];
    Edge edge = {from, to, successor, .predecessor = ir_predecessor_index(selector->ir, to, from)};
    edge.frequency =
        block->frequency * ir_edge_share(selector->ir, &selector->graph, from, successor);
    edge.worth = worth_of_cycle(function_at(selector->compilation, selector->id), edge.frequency);
    list_moves(selector, &edge);
    return edge;
}

State leave_by(const Selector *selector, const Edge *edge, State exit) {
    const IrValue *end = value_at(selector, ir_terminator(selector->ir, edge->from));
    if (end->op == IR_BRANCH && value_at(selector, end->operands[0])->op == IR_CARRY)
        exit.carry = edge->successor ? CARRY_CLEAR : CARRY_SET;
    return exit;
}

static bool is_held_dirty(const State *state, ValueId id) {
    return state->dirty & register_bit(register_holding(state, id));
}

// A register that holds it, or failing that the one that is best spared to load it.
static Register fetch(Search *search, Path *path, const ValueId wanted[REGISTER_COUNT],
                      ValueId id) {
    const State *state = &path->state;
    Register best = register_holding(state, id);
    if (best != NO_REGISTER)
        return best;
    int least = INT32_MAX;
    for (Register which = A; which < REGISTER_COUNT; which++) {
        ValueId held = state->holds[which];
        int harm = (held ? 2 : 0) + (held && held == wanted[which]) - (wanted[which] == id);
        if (harm < least) {
            least = harm;
            best = which;
        }
    }
    load_register(search, path, best, id);
    return best;
}

// Gives a value another home, before its own is overwritten.
static void give_refuge(Search *search, Path *path, const ValueId wanted[REGISTER_COUNT],
                        ValueId id) {
    fetch(search, path, wanted, id);
    for (Register which = A; which < REGISTER_COUNT; which++)
        if (path->state.holds[which] == id)
            hold(&path->state, which, id, true);
    Site scratch = {
        {.symbol = search->refuges.count}, TARGET_SCRATCH, MODE_ABS, .is_zeropage = true};
    VECTOR_PUSH(search->selector->arena, &search->refuges, (Refuge){id, scratch});
}

static void make_move(Search *search, Path *path, const ValueId wanted[REGISTER_COUNT],
                      const Move *move) {
    const Selector *selector = search->selector;
    if (move->victim && (move->is_victim_read_later || is_wanted(wanted, move->victim)))
        give_refuge(search, path, wanted, move->victim);
    else if (move->victim)
        forget_value(&path->state, move->victim);
    Site home = selector->values[move->phi].home;
    if (byte_number(selector->ir, move->source) == 0 && can_encode(search, OP_STZ, MODE_ABS))
        emit(search, path, OP_STZ, home);
    else
        store_register(search, path, fetch(search, path, wanted, move->source), home);
    if (!move->is_source_read_later && !is_wanted(wanted, move->source) &&
        !is_immediate(selector, move->source))
        forget_value(&path->state, move->source);
}

// Saves what the next block expects at home, and forgets all that has no further part.
static void settle_registers(Search *search, Path *path, const Edge *edge, const State *entry,
                             const ValueId wanted[REGISTER_COUNT]) {
    for (Register which = A; which < REGISTER_COUNT; which++) {
        ValueId id = path->state.holds[which];
        if (!id || is_immediate(search->selector, id))
            continue;
        bool is_expected = !is_held_dirty(entry, id) && is_live_in(search->selector, edge->to, id);
        bool is_needed = is_wanted(wanted, id);
        FOR_EACH (move, &edge->moves)
            if (move->source == id && !is_held_dirty(entry, move->phi))
                *(share_home(search, id, move->phi) ? &is_expected : &is_needed) = true;
        if (is_expected)
            send_home(search, path, id);
        if (!is_needed)
            forget_value(&path->state, id);
    }
}

Path cross_edge(Search *search, const Edge *edge, const State *exit, const State *entry) {
    Path path = {.state = leave_by(search->selector, edge, *exit)};
    float worth = search->worth;
    search->worth = edge->worth;
    search->is_on_edge = true;
    ValueId wanted[REGISTER_COUNT];
    for (Register which = A; which < REGISTER_COUNT; which++) {
        const IrValue *held = value_at(search->selector, entry->holds[which]);
        bool is_phi = held->op == IR_PHI && held->block == edge->to;
        wanted[which] = is_phi ? held->operands[edge->predecessor] : entry->holds[which];
    }
    settle_registers(search, &path, edge, entry, wanted);
    // Those that are at hand go first, as the others need a register.
    const State before = path.state;
    for (int round = 0; round < 2; round++) {
        FOR_EACH (move, &edge->moves) {
            bool goes_first = !move->victim &&
                              register_holding(&before, move->source) != NO_REGISTER &&
                              !move->is_source_read_later && !move->is_source_read_earlier;
            if (goes_first != round && !share_home(search, move->phi, move->source) &&
                !is_held_dirty(entry, move->phi))
                make_move(search, &path, wanted, move);
        }
    }
    load_all(search, &path, wanted);
    if (entry->carry)
        force_carry(search, &path, entry->carry == CARRY_SET);
    search->refuges.count = 0;
    search->is_on_edge = false;
    search->worth = worth;
    return path;
}
