// Operations on floats that a constant operand makes simpler.
#include "ld65x/compile/expand/ways.h"

enum {
    FRACTION_BITS = 23,
    EXPONENT_BIAS = 127,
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
    if (site->op == IR_FLOAT_DIVIDE && is_power_of_two && exponent && exponent < 2 * EXPONENT_BIAS)
        set_right(emitter, site, IR_FLOAT_MULTIPLY,
                  (bits & SIGN_BIT) | (2 * EXPONENT_BIAS - exponent) << FRACTION_BITS);
    if (site->op == IR_FLOAT_MULTIPLY && site->ranges[1].low == TWO) {
        site->op = IR_FLOAT_ADD;
        site->operands[1] = site->operands[0];
        site->ranges[1] = site->ranges[0];
    }
}

// A number equals only the same bits, but that zero has two signs.
bool compare_float_bits(Emitter *emitter, const Site *site) {
    uint64_t bits = site->ranges[1].low;
    if (!range_is_exact(site->ranges[1]) || (bits & MAGNITUDE_BITS) > INFINITE)
        return false;
    Number a = site->operands[0];
    if (!(bits & MAGNITUDE_BITS)) {
        a = emit_free(emitter, IR_AND, a, emit_constant(emitter, 4, MAGNITUDE_BITS));
        bits = 0;
    }
    give(emitter, site->result, emit_with(emitter, IR_EQUAL, a, bits));
    return true;
}
