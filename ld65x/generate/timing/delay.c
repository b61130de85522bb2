#include "ld65x/generate/timing/delay.h"

enum {
    NOP_CYCLES = 2,
    ODD_CYCLES = 3,
    PAIR_CYCLES = 7,
    LOAD_CYCLES = 2,
    ROUND_CYCLES = 5,  // a step and a taken branch
    COUNTER_BYTES = 5, // those and the load
    LOAD_BYTES = 2,
    LONGEST_BODY = 5 * PAIR_CYCLES, // and head, in cycles; a further counter is shorter than more
    FULL_COUNT = 256,
    NO_FIT = 1 << 30, // as a number of bytes
};

struct Counter {
    Mnemonic load, step;
    RegisterSet changes;
    uint32_t most_rounds;
    bool is_cmos;
};

static const Counter COUNTERS[] = {
    {OP_LDX, OP_DEX, REG_X | FLAG_N | FLAG_Z, FULL_COUNT, false},
    {OP_LDY, OP_DEY, REG_Y | FLAG_N | FLAG_Z, FULL_COUNT, false},
    {OP_LDA, OP_DEC, REG_A | FLAG_N | FLAG_Z, FULL_COUNT, true},
    {OP_LDA, OP_LSR, REG_A | FLAG_N | FLAG_Z | FLAG_C, 8, false},
};

static const struct {
    Mnemonic restore;
    uint32_t cycles; // of both
} SAVES[MNEMONIC_COUNT] = {
    [OP_PHP] = {OP_PLP, PAIR_CYCLES},    [OP_PHA] = {OP_PLA, PAIR_CYCLES},
    [OP_PHX] = {OP_PLX, PAIR_CYCLES},    [OP_PHY] = {OP_PLY, PAIR_CYCLES},
    [OP_TXA] = {OP_TAX, 2 * NOP_CYCLES}, [OP_TYA] = {OP_TAY, 2 * NOP_CYCLES},
};

// Of two that are as short, the one that leaves the stack alone is found first.
static Filler plan_filler(uint32_t cycles, RegisterSet live, uint32_t least_bytes) {
    Mnemonic read = live & (FLAG_N | FLAG_Z) ? OP_JMP
                    : !(live & FLAG_V)       ? OP_BIT
                    : !(live & FLAG_C)       ? OP_CMP
                                             : OP_JMP;
    const Mnemonic odd[] = {OP_NOP, read, OP_JMP};
    Filler best = {.bytes = NO_FIT};
    uint32_t most = cycles / PAIR_CYCLES, spare = least_bytes + 2;
    for (uint32_t pairs = most > spare ? most - spare : 0; pairs <= most; pairs++) {
        for (size_t i = 0; i < COUNT_OF(odd); i++) {
            uint32_t taken = pairs * PAIR_CYCLES + (i ? ODD_CYCLES : 0);
            if (taken > cycles || (cycles - taken) % NOP_CYCLES)
                continue;
            uint32_t nops = (cycles - taken) / NOP_CYCLES;
            uint32_t bytes = 2 * pairs + nops + (!i ? 0 : odd[i] == OP_JMP ? JMP_SIZE : 2);
            if (bytes >= least_bytes && bytes < best.bytes)
                best = (Filler){pairs, nops, odd[i], bytes};
        }
    }
    return best;
}

static void add_save(Delay *delay, Mnemonic save) {
    delay->saves[delay->save_count++] = save;
}

// The NMOS CPU cannot push an index, so the last of them stays in A. False if A is the counter.
static bool plan_saves(Delay *delay, RegisterSet changes, DelayOrder order) {
    RegisterSet kept = changes & order.live;
    bool uses_a = !order.is_cmos && kept & (REG_X | REG_Y);
    if (uses_a && changes & REG_A)
        return false;
    if (kept & ~REGS_AXY)
        add_save(delay, OP_PHP);
    if (kept & REG_A || (uses_a && order.live & REG_A))
        add_save(delay, OP_PHA);
    if (kept & REG_X)
        add_save(delay, uses_a ? OP_TXA : OP_PHX);
    if (uses_a && kept & REG_X && kept & REG_Y)
        add_save(delay, OP_PHA);
    if (kept & REG_Y)
        add_save(delay, uses_a ? OP_TYA : OP_PHY);
    return true;
}

// Each branch is quicker by a cycle when it is not taken.
static uint32_t loop_cycles(const Delay *delay, uint32_t round) {
    uint32_t passes = (delay->rounds + FULL_COUNT - 1) / FULL_COUNT;
    uint32_t inner = LOAD_CYCLES + delay->rounds * round - passes;
    return delay->outer ? inner + LOAD_CYCLES + passes * ROUND_CYCLES - 1 : inner;
}

// Tries the counts that leave little for the head. `delay` has all but those, and counts its bytes.
static void try_counts(Delay delay, DelayOrder order, uint32_t body_cycles, Delay *best) {
    uint32_t round = body_cycles + ROUND_CYCLES;
    uint32_t most = delay.inner->most_rounds * (delay.outer ? FULL_COUNT : 1);
    uint32_t least_head = order.lead > delay.top ? order.lead - delay.top : 0;
    delay.rounds = order.cycles / round < most ? order.cycles / round : most;
    for (uint32_t first_rest = NO_FIT; delay.rounds > 0; delay.rounds--) {
        if (loop_cycles(&delay, round) > order.cycles)
            continue;
        uint32_t rest = order.cycles - loop_cycles(&delay, round);
        first_rest = rest < first_rest ? rest : first_rest;
        if (rest - first_rest > LONGEST_BODY + least_head * PAIR_CYCLES)
            return;
        Filler head = plan_filler(rest, order.live, least_head);
        if (delay.bytes + head.bytes >= best->bytes)
            continue;
        *best = delay;
        best->head = head;
        best->bytes += head.bytes;
        best->top += head.bytes;
        best->end += head.bytes;
    }
}

static void try_counters(const Counter *inner, const Counter *outer, DelayOrder order,
                         Delay *best) {
    Delay delay = {.inner = inner, .outer = outer};
    if (!plan_saves(&delay, inner->changes | (outer ? outer->changes : 0), order))
        return;
    for (uint32_t i = 0; i < delay.save_count; i++) {
        if (order.cycles < SAVES[delay.saves[i]].cycles)
            return;
        order.cycles -= SAVES[delay.saves[i]].cycles;
        order.live = delay.saves[i] == OP_PHP ? 0 : order.live;
    }
    uint32_t counters = outer ? 2 : 1;
    for (uint32_t cycles = 0; cycles <= LONGEST_BODY; cycles++) {
        delay.body = plan_filler(cycles, order.live, 0);
        delay.top = delay.save_count + counters * LOAD_BYTES;
        delay.end = delay.save_count + counters * COUNTER_BYTES + delay.body.bytes;
        delay.bytes = delay.end + delay.save_count;
        if (delay.bytes < best->bytes)
            try_counts(delay, order, cycles, best);
    }
}

static bool can_count(const Counter *counter, DelayOrder order) {
    return order.may_loop && (order.is_cmos || !counter->is_cmos);
}

// A lead is no reason for straight code to fail.
Delay plan_delay(DelayOrder order) {
    Delay best = {.head = plan_filler(order.cycles, order.live, order.lead)};
    if (best.head.bytes == NO_FIT)
        best.head = plan_filler(order.cycles, order.live, 0);
    best.bytes = best.head.bytes;
    for (size_t i = 0; i < COUNT_OF(COUNTERS); i++)
        if (can_count(&COUNTERS[i], order))
            try_counters(&COUNTERS[i], NULL, order, &best);
    for (size_t outer = 1; outer < COUNT_OF(COUNTERS); outer++)
        for (size_t inner = 0; inner < outer; inner++)
            if (can_count(&COUNTERS[outer], order) && COUNTERS[outer].most_rounds == FULL_COUNT)
                try_counters(&COUNTERS[inner], &COUNTERS[outer], order, &best);
    return best;
}

void write_op(DelayWriter *writer, Mnemonic mnemonic, Mode mode, Operand operand) {
    InstructionId id = writer->encodings.ids[mnemonic][mode];
    VECTOR_PUSH(writer->editor->arena, &writer->code->items,
                (Item){.operand = operand,
                       .where = writer->where,
                       .size = INSTRUCTIONS[id].size,
                       .flags = ITEM_GENERATED | (mode == MODE_ZP ? ITEM_IDLE : 0),
                       .instruction = id,
                       .kind = ITEM_INSTRUCTION});
}

static void write_implied(DelayWriter *writer, Mnemonic mnemonic) {
    bool is_implied = writer->encodings.ids[mnemonic][MODE_IMPLIED] != NO_INSTRUCTION;
    write_op(writer, mnemonic, is_implied ? MODE_IMPLIED : MODE_ACCUMULATOR, (Operand){0});
}

SymbolId write_label(DelayWriter *writer) {
    SymbolId label = add_label(writer->editor->link, writer->code->unit, 0);
    VECTOR_PUSH(writer->editor->arena, &writer->code->labels,
                (Membership){label, writer->code->items.count});
    return label;
}

static void write_filler(DelayWriter *writer, Filler filler) {
    if (filler.odd == OP_JMP) {
        write_op(writer, OP_JMP, MODE_ABS, (Operand){0});
        SymbolId next = write_label(writer);
        VECTOR_LAST(&writer->code->items).operand.symbol = next;
    } else if (filler.odd != OP_NOP) {
        write_op(writer, filler.odd, MODE_ZP, (Operand){0});
    }
    for (uint32_t i = 0; i < 2 * filler.pairs; i++)
        write_implied(writer, i % 2 ? OP_PLP : OP_PHP);
    for (uint32_t i = 0; i < filler.nops; i++)
        write_implied(writer, OP_NOP);
}

static void write_count(DelayWriter *writer, const Counter *counter, uint32_t rounds) {
    uint8_t start = (uint8_t)(counter->step == OP_LSR ? 1U << (rounds - 1) : rounds);
    write_op(writer, counter->load, MODE_IMMEDIATE, (Operand){.addend = start});
}

static void write_step(DelayWriter *writer, const Counter *counter, SymbolId top) {
    write_implied(writer, counter->step);
    write_op(writer, OP_BNE, MODE_RELATIVE, (Operand){.symbol = top});
}

SymbolId write_delay(DelayWriter *writer, const Delay *delay) {
    for (uint32_t i = 0; i < delay->save_count; i++)
        write_implied(writer, delay->saves[i]);
    write_filler(writer, delay->head);
    if (!delay->inner)
        return NO_SYMBOL;
    if (delay->outer)
        write_count(writer, delay->outer, (delay->rounds + FULL_COUNT - 1) / FULL_COUNT);
    write_count(writer, delay->inner, delay->rounds);
    SymbolId top = write_label(writer);
    write_filler(writer, delay->body);
    write_step(writer, delay->inner, top);
    if (delay->outer)
        write_step(writer, delay->outer, top);
    for (uint32_t i = delay->save_count; i-- > 0;)
        write_implied(writer, SAVES[delay->saves[i]].restore);
    return top;
}
