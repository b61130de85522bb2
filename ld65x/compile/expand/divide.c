// Dividing by a constant.
#include "ld65x/compile/expand/ways.h"

// Of numbers without signs.
typedef struct {
    Number dividend;
    uint64_t most, divisor;
    bool wants_quotient, wants_rest;
} Division;

// What is not wanted may have the width 0.
typedef struct {
    Number quotient, rest;
} Answer;

// False, before it has built anything, if it does not suit.
typedef bool Method(Emitter *emitter, const Division *division, Answer *answer);

static Method *best_method(const Emitter *emitter, const Division *division);

// A step for each bit of the quotient, with the divisor shifted beforehand.
static bool by_subtracting(Emitter *emitter, const Division *division, Answer *answer) {
    if (division->most / division->divisor > UINT8_MAX)
        return false;
    Number rest = division->dividend, quotient = emit_constant(emitter, 1, 0);
    for (unsigned bit = bits_in(division->most / division->divisor); bit--;) {
        uint64_t part = division->divisor << bit;
        Stretch when = begin_when(emitter, emit_with(emitter, IR_NOT_LESS, rest, part), 0.5F);
        Number less = rest, more = quotient;
        if (bit || division->wants_rest)
            less = emit_with(emitter, IR_SUBTRACT, rest, part);
        if (division->wants_quotient) {
            more = emit_with(emitter, IR_OR, quotient, 1U << bit);
            charge(emitter, 4, 8); // the two take turns in A
        }
        end_when(emitter, when);
        rest = emit_either(emitter, rest, less);
        if (division->wants_quotient)
            quotient = emit_either(emitter, quotient, more);
        rest = emit_resized(emitter, rest, bytes_in(part - 1), false);
    }
    *answer = (Answer){quotient, rest};
    return true;
}

// The fraction is a little too large. That tells first on the largest x of the largest remainder.
static Fraction reciprocal_of(uint64_t divisor, uint64_t most) {
    uint64_t worst = most - (most + 1) % divisor;
    for (unsigned shift = 1;; shift++) {
        uint64_t factor = ((uint64_t)1 << shift) / divisor + 1;
        if (worst * factor >> shift == worst / divisor && most * factor >> shift == most / divisor)
            return (Fraction){factor, shift};
    }
}

static Number emit_quotient(Emitter *emitter, Number x, uint64_t most, uint64_t divisor) {
    Fraction exact = reciprocal_of(divisor, most);
    Emitter plain = trial_of(emitter), quick = plain;
    emit_scaled(&plain, x, most, exact, 0);
    if (x.width == 1 && emit_byte_quotient(&quick, x, (unsigned)most, (unsigned)divisor).width &&
        total_cost(&quick) < total_cost(&plain))
        return emit_byte_quotient(emitter, x, (unsigned)most, (unsigned)divisor);
    return emit_scaled(emitter, x, most, exact, 0);
}

// `twos` of the divisor's factors of 2 are shifted out first.
static bool by_scaling(Emitter *emitter, const Division *division, unsigned twos, Answer *answer) {
    uint64_t divisor = division->divisor >> twos, most = division->most >> twos;
    if (divisor < 3 || most > UINT16_MAX || most < divisor)
        return false;
    Number x = emit_shift(emitter, IR_SHIFT_RIGHT, division->dividend, twos);
    x = emit_resized(emitter, x, bytes_in(most), false);
    charge(emitter, 2, 3);
    answer->quotient = emit_quotient(emitter, x, most, divisor);
    if (!division->wants_rest)
        return true;
    unsigned width = bytes_in(division->divisor - 1);
    Number product =
        emit_product(emitter, answer->quotient, most / divisor, division->divisor, width);
    charge(emitter, 4, 6);
    answer->rest = emit_operation(emitter, IR_SUBTRACT,
                                  emit_resized(emitter, division->dividend, width, false), product);
    return true;
}

static bool by_reciprocal(Emitter *emitter, const Division *division, Answer *answer) {
    return by_scaling(emitter, division, 0, answer);
}

static bool by_odd_reciprocal(Emitter *emitter, const Division *division, Answer *answer) {
    return division->divisor % 2 == 0 &&
           by_scaling(emitter, division, (unsigned)__builtin_ctzll(division->divisor), answer);
}

static Answer divide_byte(Emitter *emitter, Division division) {
    Answer answer = {0};
    best_method(emitter, &division)(emitter, &division, &answer);
    return answer;
}

// Brings down a byte. Two tables say how often the divisor goes into 256 times the rest so far, and
// what is left, which is then added to the byte.
static Answer next_byte(Emitter *emitter, Division byte, Number rest) {
    unsigned divisor = (unsigned)byte.divisor;
    uint64_t page_times = 256 / byte.divisor, page_left = 256 % byte.divisor;
    TableEntry times[UINT8_MAX + 1], left[UINT8_MAX + 1];
    for (unsigned i = 0; i < divisor; i++) {
        times[i] = (TableEntry){.number = 256 * i / divisor};
        left[i] = (TableEntry){.number = 256 * i % divisor};
    }
    Number quotient = byte.wants_quotient ? emit_lookup(emitter, 1, rest, 0, times, divisor)
                                          : emit_constant(emitter, 1, 0);
    // 256 is 1 more than a multiple of 3, 5, 15, 17, 51 and 85.
    Number added = page_left == 1 ? rest : emit_lookup(emitter, 1, rest, 0, left, divisor);
    Number sum = emit_operation(emitter, IR_ADD, byte.dividend, added);
    Stretch when = begin_when(emitter, emit_operation(emitter, IR_LESS, sum, added), 0.1F);
    Number wrapped = emit_with(emitter, IR_ADD, sum, page_left), more = quotient;
    if (byte.wants_quotient)
        more = emit_with(emitter, IR_ADD, quotient, page_times);
    end_when(emitter, when);
    byte.dividend = emit_either(emitter, sum, wrapped);
    quotient = emit_either(emitter, quotient, more);
    Answer answer = divide_byte(emitter, byte);
    if (byte.wants_quotient) {
        charge(emitter, 6, 9);
        answer.quotient = emit_operation(emitter, IR_ADD, answer.quotient, quotient);
    }
    return answer;
}

// Long division in base 256.
static bool by_bytes(Emitter *emitter, const Division *division, Answer *answer) {
    unsigned place = division->dividend.width - 1;
    if (!place || division->divisor < 3 || division->divisor > 128)
        return false;
    Division byte = {emit_slice(emitter, division->dividend, place, 1), division->most >> 8 * place,
                     division->divisor, division->wants_quotient, true};
    *answer = divide_byte(emitter, byte);
    while (place--) {
        byte.dividend = emit_slice(emitter, division->dividend, place, 1);
        byte.most = UINT8_MAX;
        byte.wants_rest = place || division->wants_rest;
        Answer next = next_byte(emitter, byte, answer->rest);
        answer->rest = next.rest;
        if (division->wants_quotient)
            answer->quotient = emit_joined(emitter, next.quotient, answer->quotient);
    }
    return true;
}

// NULL if none suits, but one always does for a byte.
static Method *best_method(const Emitter *emitter, const Division *division) {
    static Method *const METHODS[] = {by_subtracting, by_reciprocal, by_odd_reciprocal, by_bytes};
    Method *best = NULL;
    float least = 0;
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        Emitter trial = trial_of(emitter);
        if (METHODS[i](&trial, division, &(Answer){0}) && (!best || total_cost(&trial) < least)) {
            best = METHODS[i];
            least = total_cost(&trial);
        }
    }
    return best;
}

static uint64_t magnitude_of(int64_t number) {
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

static bool may_be_negative(const Site *site, unsigned operand) {
    return is_signed_operation(site->op) && site->ranges[operand].signed_low < 0;
}

// A shift rounds down, so a negative dividend is first moved up by all but 1 of the divisor.
static Answer by_power_of_two(Emitter *emitter, const Site *site, uint64_t mask) {
    Number a = site->operands[0], raised = a;
    Answer answer = {0};
    if (site->remainder)
        answer.rest = emit_with(emitter, IR_AND, a, mask);
    if (may_be_negative(site, 0)) {
        Stretch when = begin_when(emitter, emit_is_negative(emitter, a), 0.5F);
        Number sum = emit_with(emitter, IR_ADD, a, mask), lowered = {0};
        if (site->remainder)
            lowered = emit_with(emitter, IR_SUBTRACT, emit_with(emitter, IR_AND, sum, mask), mask);
        end_when(emitter, when);
        raised = emit_either(emitter, a, sum);
        if (site->remainder)
            answer.rest = emit_either(emitter, answer.rest, lowered);
    }
    IrOp shift = may_be_negative(site, 0) ? IR_SHIFT_RIGHT_SIGNED : IR_SHIFT_RIGHT;
    if (site->result)
        answer.quotient = emit_shift(emitter, shift, raised, bits_in(mask));
    return answer;
}

// Testing the dividend again is cheaper than keeping the answer.
static Number with_sign_of_dividend(Emitter *emitter, const Site *site, Number magnitude) {
    Number result = emit_resized(emitter, magnitude, site->width, false);
    return may_be_negative(site, 0)
               ? emit_negated_when(emitter, emit_is_negative(emitter, site->operands[0]), result)
               : result;
}

static bool by_magnitudes(Emitter *emitter, const Site *site, uint64_t divisor, Answer *answer) {
    Range range = site->ranges[0];
    Division division = {site->operands[0], range.high, divisor, site->result, site->remainder};
    if (may_be_negative(site, 0)) {
        uint64_t below = magnitude_of(range.signed_low), above = magnitude_of(range.signed_high);
        division.most = below > above ? below : above;
    }
    division.dividend.width = bytes_in(division.most);
    Method *method = best_method(emitter, &division);
    if (!method)
        return false;
    division.dividend = emit_resized(emitter, site->operands[0], division.dividend.width, false);
    if (may_be_negative(site, 0))
        division.dividend = emit_negated_when(emitter, emit_is_negative(emitter, site->operands[0]),
                                              division.dividend);
    method(emitter, &division, answer);
    if (site->result)
        answer->quotient = with_sign_of_dividend(emitter, site, answer->quotient);
    if (site->remainder)
        answer->rest = with_sign_of_dividend(emitter, site, answer->rest);
    return true;
}

bool divide_by_constant(Emitter *emitter, const Site *site) {
    Range range = site->ranges[1];
    if (!range_is_exact(range) || !range.low)
        return false;
    uint64_t divisor = may_be_negative(site, 1) ? magnitude_of(range.signed_low) : range.low;
    Answer answer = {0};
    if (!(divisor & (divisor - 1)))
        answer = by_power_of_two(emitter, site, divisor - 1);
    else if (!by_magnitudes(emitter, site, divisor, &answer))
        return false;
    if (site->result && may_be_negative(site, 1))
        answer.quotient = emit_negated(emitter, answer.quotient);
    give(emitter, site->result, answer.quotient);
    give(emitter, site->remainder, answer.rest);
    return true;
}
