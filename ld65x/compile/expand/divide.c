// Dividing by a constant.
#include "ld65x/compile/expand/ways.h"

// A division of magnitudes. A signed one takes the signs off first, and puts them back afterwards.
typedef struct {
    Number dividend;
    uint64_t most, divisor;
    Number is_negative; // of width 0 if the dividend never is
    bool has_negative_divisor;
} Division;

static uint64_t magnitude_of(int64_t number) {
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

// Builds nothing. The divisor is 0 if it is no constant.
static Division division_of(const Site *site) {
    Range a = site->ranges[0], b = site->ranges[1];
    Division division = {.dividend = site->operands[0], .most = a.high};
    bool is_signed = is_signed_operation(site->op);
    if (range_is_exact(b))
        division.divisor = is_signed ? magnitude_of(b.signed_low) : b.low;
    division.has_negative_divisor = is_signed && b.signed_low < 0;
    if (is_signed && a.signed_low < 0) {
        uint64_t below = magnitude_of(a.signed_low), above = magnitude_of(a.signed_high);
        division.most = below > above ? below : above;
        division.is_negative.width = 1;
    }
    return division;
}

static void take_magnitude(Emitter *emitter, Division *division) {
    Number a = emit_resized(emitter, division->dividend, bytes_in(division->most), false);
    if (division->is_negative.width) {
        division->is_negative = emit_is_negative(emitter, division->dividend);
        a = emit_negated_when(emitter, division->is_negative, a);
    }
    division->dividend = a;
}

static void give_signed(Emitter *emitter, const Site *site, const Division *division, ValueId old,
                        Number magnitude) {
    if (!old)
        return;
    Number result = emit_resized(emitter, magnitude, site->width, false);
    // Testing again is cheaper than keeping the answer.
    if (division->is_negative.width)
        result = emit_negated_when(emitter, emit_is_negative(emitter, site->operands[0]), result);
    if (old == site->result && division->has_negative_divisor)
        result = emit_negated(emitter, result);
    give(emitter, old, result);
}

// A shift rounds down, so a negative dividend is first moved up by all but 1 of the divisor.
bool divide_by_power_of_two(Emitter *emitter, const Site *site) {
    Division division = division_of(site);
    if (__builtin_popcountll(division.divisor) != 1)
        return false;
    uint64_t mask = division.divisor - 1;
    Number a = division.dividend, raised = a, rest = {0};
    if (site->remainder)
        rest = emit_with(emitter, IR_AND, a, mask);
    if (division.is_negative.width) {
        Stretch when = begin_when(emitter, emit_is_negative(emitter, a), 0.5F);
        Number sum = emit_with(emitter, IR_ADD, a, mask), lowered = {0};
        if (site->remainder)
            lowered = emit_with(emitter, IR_SUBTRACT, emit_with(emitter, IR_AND, sum, mask), mask);
        end_when(emitter, when);
        raised = emit_either(emitter, a, sum);
        if (site->remainder)
            rest = emit_either(emitter, rest, lowered);
    }
    if (site->result) {
        IrOp shift = division.is_negative.width ? IR_SHIFT_RIGHT_SIGNED : IR_SHIFT_RIGHT;
        Number quotient = emit_shift(emitter, shift, raised, bits_in(mask));
        give(emitter, site->result,
             division.has_negative_divisor ? emit_negated(emitter, quotient) : quotient);
    }
    give(emitter, site->remainder, rest);
    return true;
}

// A step for each bit of the quotient, with the divisor shifted beforehand.
bool divide_by_subtracting(Emitter *emitter, const Site *site) {
    Division division = division_of(site);
    if (!division.divisor || division.most / division.divisor > UINT8_MAX)
        return false;
    take_magnitude(emitter, &division);
    Number rest = division.dividend, quotient = emit_constant(emitter, 1, 0);
    for (unsigned bit = bits_in(division.most / division.divisor); bit--;) {
        uint64_t part = division.divisor << bit;
        Stretch when = begin_when(emitter, emit_with(emitter, IR_NOT_LESS, rest, part), 0.5F);
        Number less = rest, more = quotient;
        if (bit || site->remainder)
            less = emit_with(emitter, IR_SUBTRACT, rest, part);
        if (site->result) {
            more = emit_with(emitter, IR_OR, quotient, 1U << bit);
            charge(emitter, 4, 8); // the two take turns in A
        }
        end_when(emitter, when);
        rest = emit_either(emitter, rest, less);
        if (site->result)
            quotient = emit_either(emitter, quotient, more);
        rest = emit_resized(emitter, rest, bytes_in(part - 1), false);
    }
    give_signed(emitter, site, &division, site->result, quotient);
    give_signed(emitter, site, &division, site->remainder, rest);
    return true;
}

// x / divisor is x * factor >> shift, for each x up to a bound.
typedef struct {
    uint64_t factor;
    unsigned shift;
} Reciprocal;

// The factor is a little too large. That tells first on the largest x of the largest remainder.
static Reciprocal reciprocal_of(uint64_t divisor, uint64_t most) {
    uint64_t worst = most - (most + 1) % divisor;
    for (unsigned shift = 1;; shift++) {
        uint64_t factor = ((uint64_t)1 << shift) / divisor + 1;
        if (worst * factor >> shift == worst / divisor && most * factor >> shift == most / divisor)
            return (Reciprocal){factor, shift};
    }
}

// From the factor's lowest bit up: add x, and shift right to the next. Rounding down at each step
// gives the same as doing so at the end, and a sum is at most one bit wider than x.
static Number scaled(Emitter *emitter, Number x, uint64_t most, Reciprocal by) {
    Number sum = x;
    uint64_t most_sum = most;
    unsigned at = (unsigned)__builtin_ctzll(by.factor);
    for (uint64_t rest = by.factor & (by.factor - 1);; rest &= rest - 1) {
        unsigned next = rest ? (unsigned)__builtin_ctzll(rest) : by.shift;
        unsigned count = next - at;
        if (sum.width > x.width) { // the carry goes straight into the first shift
            sum = emit_free(emitter, IR_SHIFT_RIGHT, sum, emit_constant(emitter, 1, 1));
            sum = emit_resized(emitter, sum, x.width, false);
            charge(emitter, (float)(2 * x.width) - 1, (float)(5 * x.width) - 3);
            count--;
        }
        sum = emit_shift(emitter, IR_SHIFT_RIGHT, sum, count);
        if (!rest)
            return sum;
        most_sum = (most_sum >> (next - at)) + most;
        at = next;
        unsigned width = bytes_in(most_sum);
        charge_arithmetic(emitter, x.width);
        sum = emit_free(emitter, IR_ADD, emit_resized(emitter, sum, width, false),
                        emit_resized(emitter, x, width, false));
    }
}

// Variant 1 first shifts out the divisor's factors of 2.
bool divide_by_reciprocal(Emitter *emitter, const Site *site) {
    Division division = division_of(site);
    unsigned twos =
        site->variant && division.divisor ? (unsigned)__builtin_ctzll(division.divisor) : 0;
    uint64_t odd = division.divisor >> twos;
    if (__builtin_popcountll(odd) < 2 || division.most > UINT16_MAX ||
        division.most < division.divisor || twos < site->variant || odd < 3)
        return false;
    take_magnitude(emitter, &division);
    uint64_t most = division.most >> twos;
    Number x = emit_shift(emitter, IR_SHIFT_RIGHT, division.dividend, twos);
    x = emit_resized(emitter, x, bytes_in(most), false);
    charge(emitter, 2, 3);
    Number quotient = scaled(emitter, x, most, reciprocal_of(odd, most));
    Number rest = {0};
    if (site->remainder) {
        unsigned width = bytes_in(division.divisor - 1);
        Number product = emit_product(emitter, quotient, division.most / division.divisor,
                                      division.divisor, width);
        charge(emitter, 4, 6);
        rest = emit_operation(emitter, IR_SUBTRACT,
                              emit_resized(emitter, division.dividend, width, false), product);
    }
    give_signed(emitter, site, &division, site->result, quotient);
    give_signed(emitter, site, &division, site->remainder, rest);
    return true;
}
