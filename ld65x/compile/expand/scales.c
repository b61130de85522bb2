// A byte is divided by adding it to itself and shifting, as in emit_scaled. It is quicker never to
// clear the carry, so that each sum takes in the bit that was last shifted out. The errors may
// cancel out, perhaps with the help of a constant; and a byte has few enough values to try.
#include "ld65x/compile/expand/ways.h"

enum {
    MOST_STEPS = 12,
    BIAS_END = 128, // after a plain shift, a sum with less than this has no carry
};

typedef struct {
    unsigned divisor, most;
} Goal;

// The least bias that makes the quotient of this multiple large enough; or BIAS_END.
static unsigned least_bias(uint64_t steps, unsigned least, unsigned multiple, unsigned quotient) {
    if (ir_scaled(multiple, steps | least) >= quotient)
        return least;
    BISECT(least, BIAS_END, ir_scaled(multiple, steps | least) < quotient);
    return least;
}

// The result never falls as the byte or the bias rises, so only the ends of each quotient's stretch
// can be wrong. Gives the steps with their bias, or 0.
static uint64_t with_bias(Goal goal, uint64_t steps) {
    unsigned bias = 0;
    for (int round = 0; round < 2; round++) {
        for (unsigned quotient = goal.most / goal.divisor + 1; quotient--;) {
            unsigned first = quotient * goal.divisor;
            bias = least_bias(steps, bias, first, quotient);
            if (bias == BIAS_END ||
                ir_scaled(least_of(first + goal.divisor - 1, goal.most), steps | bias) > quotient)
                return 0;
        }
    }
    return steps | bias;
}

static uint64_t step_at(unsigned place, uint64_t step) {
    return step << (8 + SCALE_STEP_BITS * place);
}

static Cost cost_of_steps(uint64_t steps) {
    Cost cost = {0};
    for (steps >>= 8; steps; steps >>= SCALE_STEP_BITS) {
        float sums = (float)((steps & SCALE_ADDS_BYTE) != 0);
        float biases = (float)((steps & SCALE_ADDS_BIAS) != 0);
        cost.bytes += 1 + 2 * sums + 2 * biases;
        cost.cycles += 2 + 3 * sums + 2 * biases;
    }
    return cost;
}

static uint64_t better_of(Goal goal, uint64_t best, uint64_t steps) {
    bool may_win = !best || cost_of_steps(steps).cycles < cost_of_steps(best).cycles;
    uint64_t found = may_win ? with_bias(goal, steps) : 0;
    return found ? found : best;
}

// For factor / 2^count, where the factor is odd.
static uint64_t try_fraction(Goal goal, uint64_t best, unsigned factor, unsigned count) {
    uint64_t steps = step_at(0, SCALE_SHIFTS);
    for (unsigned i = 1; i < count; i++)
        steps |= step_at(i, factor >> i & 1 ? SCALE_SHIFTS | SCALE_ADDS_BYTE : SCALE_SHIFTS);
    best = better_of(goal, best, steps);
    for (unsigned i = 1; i < count; i++)
        if (!(steps & step_at(i - 1, SCALE_ADDS_BYTE)))
            best = better_of(goal, best, steps | step_at(i, SCALE_ADDS_BIAS));
    return best;
}

static uint64_t best_steps(Goal goal) {
    uint64_t best = 0;
    for (unsigned count = 2; count <= MOST_STEPS; count++) {
        unsigned below = (1U << count) / goal.divisor;
        for (unsigned factor = (below - (below > 0)) | 1; factor <= below + 2; factor += 2)
            if (factor < 1U << count)
                best = try_fraction(goal, best, factor, count);
    }
    return best;
}

// Each site is priced in several ways, and a program has few divisors.
static uint64_t remembered_steps(Scales *scales, Goal goal) {
    NameId id = names_intern(&scales->goals, (const char *)&goal, sizeof goal);
    if (id > scales->steps.count)
        VECTOR_PUSH(scales->goals.arena, &scales->steps, best_steps(goal));
    return scales->steps.at[id - 1];
}

Number emit_byte_quotient(Emitter *emitter, Number x, unsigned most, unsigned divisor) {
    uint64_t best = remembered_steps(emitter->scales, (Goal){divisor, most});
    if (!best)
        return (Number){0};
    Cost cost = cost_of_steps(best);
    charge(emitter, cost.bytes, cost.cycles);
    return emit_free(emitter, IR_SCALE, x, emit_constant(emitter, MAX_WIDTH, best));
}
