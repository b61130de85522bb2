// The functions that make tables at build time: those of real numbers, .random and .filebyte.
#include "as65/assembler.h"

static Real parse_real(Assembler *as) {
    Location where = as->token.where;
    return real_of(as, parse_real_expression(as), where);
}

static Real parse_second(Assembler *as) {
    expect(as, TOKEN_COMMA, "',' and a second number");
    return parse_real(as);
}

static Real parse_angle(Assembler *as) {
    Location where = as->token.where;
    Real angle = parse_real(as);
    if (angle.exponent > LARGEST_ANGLE_EXPONENT)
        FAIL(as, where, "an angle must be smaller than 2 to the power of %d",
             LARGEST_ANGLE_EXPONENT);
    return angle;
}

static Real tangent(Assembler *as, Real angle, Location where) {
    Real cosine = real_cos(angle);
    if (!real_sign(cosine))
        FAIL(as, where, "a right angle has no tangent; leave it out with .cond");
    return real_divide(real_sin(angle), cosine);
}

static Real square_root(Assembler *as, Real x, Location where) {
    if (real_sign(x) < 0)
        FAIL(as, where, "a negative number has no square root; write .sqrt(.max(..., 0))");
    return real_sign(x) ? real_sqrt(x) : (Real){0};
}

static Real logarithm(Assembler *as, Real x, Location where) {
    if (real_sign(x) <= 0)
        FAIL(as, where, "only a number above 0 has a logarithm; leave this one out with .cond");
    return real_log(x);
}

static Real power(Assembler *as, Real base, Real exponent, Location where) {
    int64_t whole = round_real(as, exponent, ROUND_NEAREST, where);
    if (real_sign(exponent) < 0)
        return power(as, divide_reals(as, real_from_integer(1), base, where), real_negate(exponent),
                     where);
    if (!real_sign(real_subtract(exponent, real_from_integer(whole))))
        return real_power(base, (uint64_t)whole);
    if (real_sign(base) < 0)
        FAIL(as, where, "a negative number has only whole powers; write .pow(.abs(...), ...)");
    return real_sign(base) ? real_exp(real_multiply(real_log(base), exponent)) : (Real){0};
}

static Real parse_real_function(Assembler *as, Function function, Location where) {
    switch (function) {
    case FUNCTION_SIN: return real_sin(parse_angle(as));
    case FUNCTION_COS: return real_cos(parse_angle(as));
    case FUNCTION_TAN: return tangent(as, parse_angle(as), where);
    case FUNCTION_SQRT: return square_root(as, parse_real(as), where);
    case FUNCTION_EXP: return real_exp(parse_real(as));
    case FUNCTION_LOG: return logarithm(as, parse_real(as), where);
    default: break;
    }
    Real first = parse_real(as), second = parse_second(as);
    return function == FUNCTION_POW ? power(as, first, second, where) : real_atan2(first, second);
}

static Value parse_rounded(Assembler *as, Rounding rounding) {
    Location where = as->token.where;
    Value value = require_constant(as, parse_real_expression(as), where);
    if (rounding == ROUND_DOWN && value.tree_low == FLOORED_QUOTIENT)
        return number_value(value.number);
    return number_value(round_real(as, real_of(as, value, where), rounding, where));
}

static Value parse_absolute(Assembler *as) {
    Value value = parse_real_expression(as);
    return combine(as, EXPR_MAX, value, apply(as, EXPR_NEGATE, value));
}

// SplitMix64's step and finaliser. Sources count on these very numbers.
static uint64_t scramble(uint64_t state, uint64_t steps) {
    state += steps * 0x9e3779b97f4a7c15;
    state = (state ^ state >> 30) * 0xbf58476d1ce4e5b9;
    state = (state ^ state >> 27) * 0x94d049bb133111eb;
    return state ^ state >> 31;
}

static int64_t parse_random(Assembler *as) {
    static const char WANTED[] = "',': write .random(seed, index, count)";
    uint64_t seed = (uint64_t)parse_constant(as);
    expect(as, TOKEN_COMMA, WANTED);
    uint64_t index = (uint64_t)parse_constant(as);
    expect(as, TOKEN_COMMA, WANTED);
    uint32_t count = parse_bounded(as, "the count of .random", 1, UINT32_MAX);
    return (int64_t)(scramble(seed, index + 1) % count);
}

static int64_t parse_file_byte(Assembler *as) {
    Location where = as->token.where;
    Contents file = parse_binary_file(as);
    expect(as, TOKEN_COMMA, "',' and an offset");
    if (!file.size)
        FAIL(as, where, "this file is empty");
    uint32_t last = (uint32_t)file.size - 1;
    return (uint8_t)file.data[parse_bounded(as, "the offset into this file", 0, last)];
}

// Parses what stands between the parentheses.
Value parse_mathematics(Assembler *as, Function function, Location where) {
    switch (function) {
    case FUNCTION_ABS: return parse_absolute(as);
    case FUNCTION_CEIL: return parse_rounded(as, ROUND_UP);
    case FUNCTION_FLOOR: return parse_rounded(as, ROUND_DOWN);
    case FUNCTION_ROUND: return parse_rounded(as, ROUND_NEAREST);
    case FUNCTION_COND: return parse_cond(as);
    case FUNCTION_RANDOM: return number_value(parse_random(as));
    case FUNCTION_FILEBYTE: return number_value(parse_file_byte(as));
    case FUNCTION_FILESIZE: return number_value((int64_t)parse_binary_file(as).size);
    default: return real_value(as, parse_real_function(as, function, where), where);
    }
}
