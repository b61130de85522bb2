// Operations on floats that a constant operand makes simpler.
#include "ld65x/compile/expand/ways.h"

enum {
    FRACTION_BITS = 23,
    EXPONENT_BIAS = 127,
    GREATEST_EXPONENT = 2 * EXPONENT_BIAS,
    MAGNITUDE_BITS = 0x7fffffff,
    INFINITE = 0xff << FRACTION_BITS,
    TWO = (EXPONENT_BIAS + 1) << FRACTION_BITS,
};

static const uint32_t SIGN_BIT = 0x80000000;

static void set_right(Emitter *emitter, Site *site, IrOp op, uint64_t bits) {
    site->op = op;
    site->operands[1] = (Number){ir_constant(emitter->builder.function, 4, bits), 4};
    site->ranges[1] = exact_range(4, bits);
}

void simplify_float(Emitter *emitter, Site *site) {
    if (!range_is_exact(site->ranges[1]))
        return;
    uint64_t bits = site->ranges[1].low, exponent = (bits & MAGNITUDE_BITS) >> FRACTION_BITS;
    bool is_power_of_two = !(bits << (64 - FRACTION_BITS));
    if (site->op == IR_FLOAT_SUBTRACT)
        set_right(emitter, site, IR_FLOAT_ADD, bits ^ SIGN_BIT);
    if (site->op == IR_FLOAT_DIVIDE && is_power_of_two && exponent && exponent < GREATEST_EXPONENT)
        set_right(emitter, site, IR_FLOAT_MULTIPLY,
                  (bits & SIGN_BIT) | (GREATEST_EXPONENT - exponent) << FRACTION_BITS);
    if (site->op == IR_FLOAT_MULTIPLY && site->ranges[1].low == TWO) {
        site->op = IR_FLOAT_ADD;
        site->operands[1] = site->operands[0];
        site->ranges[1] = site->ranges[0];
    }
}

// A number equals only the same bits, but that zero has two signs.
static Number is_equal(Emitter *emitter, Number x, uint64_t bits) {
    if (bits & MAGNITUDE_BITS)
        return emit_with(emitter, IR_EQUAL, x, bits);
    x = emit_free(emitter, IR_AND, x, emit_constant(emitter, 4, MAGNITUDE_BITS));
    return emit_with(emitter, IR_EQUAL, x, 0);
}

// As integers, floats of one sign are in the order of their magnitudes, with the NaNs last. So
// those beyond a bound are one interval, unless they are of both signs.
static Number is_beyond(Emitter *emitter, Number x, uint64_t bits, bool is_below, bool may_equal) {
    uint64_t sign = is_below ? SIGN_BIT : 0, magnitude = bits & MAGNITUDE_BITS;
    uint64_t first_nan = (INFINITE | sign) + 1;
    if (magnitude ? (bits & SIGN_BIT) == sign : !may_equal) {
        uint64_t first = (magnitude | sign) + !may_equal;
        charge(emitter, 12, 16);
        Number offset = emit_free(emitter, IR_SUBTRACT, x, emit_constant(emitter, 4, first));
        return emit_with(emitter, IR_LESS, offset, first_nan - first);
    }
    Number test = emit_with(emitter, is_below ? IR_LESS_SIGNED : IR_LESS, x,
                            (magnitude | (sign ^ SIGN_BIT)) + may_equal);
    Stretch when = begin_when(emitter, test, 0.5F);
    Number is_number = emit_with(emitter, is_below ? IR_LESS : IR_LESS_SIGNED, x, first_nan);
    charge(emitter, 6, 4);
    end_when(emitter, when);
    return emit_either(emitter, emit_constant(emitter, 1, 0), is_number);
}

bool compare_float_bits(Emitter *emitter, const Site *site) {
    bool is_below = range_is_exact(site->ranges[1]);
    Range bound = site->ranges[is_below];
    if (!range_is_exact(bound) || (bound.low & MAGNITUDE_BITS) > INFINITE)
        return false;
    Number x = site->operands[!is_below];
    give(emitter, site->result,
         site->op == IR_FLOAT_EQUAL
             ? is_equal(emitter, x, bound.low)
             : is_beyond(emitter, x, bound.low, is_below, site->op == IR_FLOAT_LESS_EQUAL));
    return true;
}
