#include "common/ir/ir.h"
#include "tests/arithmetic/trials.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static float float_of(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static uint32_t bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? 0x7fc00000 : bits;
}

// The exponent may be one at which a sum, a product or a quotient with `near` is at an edge.
static uint32_t random_float(Dice *dice, uint32_t near) {
    int other = (int)(near >> 23 & 0xff);
    const int centres[] = {0,     255,         127,         140,         other,
                           other, 127 - other, 381 - other, other + 127, other - 127};
    int exponent = centres[roll(dice, COUNT_OF(centres))];
    int spread = one_in(dice, 2) ? 1 : 26;
    exponent += (int)roll(dice, 2 * (uint32_t)spread + 1) - spread;
    exponent = exponent < 0 ? 0 : exponent > 255 ? 255 : exponent;
    uint32_t fraction = one_in(dice, 6) ? 0 : (uint32_t)random_number(dice, 3);
    if (one_in(dice, 4))
        fraction ^= near;
    return roll(dice, 2) << 31 | (uint32_t)exponent << 23 | (fraction & 0x7fffff);
}

static uint32_t float_result(char op, uint32_t a, uint32_t b) {
    float x = float_of(a), y = float_of(b);
    return bits_of(op == '+' ? x + y : op == '-' ? x - y : op == '*' ? x * y : x / y);
}

static void binary_trial(Dice *dice, Sample *samples) {
    static const float CONSTANTS[] = {0, 2, -2, 0.25F, 3, 0.1F, 0x1p127F, 0x1p-126F, 0x1p-130F};
    char op = "+-*/<"[roll(dice, 5)];
    bool is_constant = one_in(dice, 3);
    float constant = CONSTANTS[roll(dice, COUNT_OF(CONSTANTS))];
    printf("float a = A(float), b = ");
    printf(is_constant ? "%a; " : "B(float); ", (double)constant);
    if (op == '<')
        printf("X(U1) = (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a > b) + 16 * (a != b);");
    else
        printf("X(float) = a %c b; unite_nans();", op);
    for (Sample *sample = samples; sample < samples + SAMPLES; sample++) {
        uint32_t b = is_constant ? bits_of(constant) : random_float(dice, 0);
        uint32_t a = one_in(dice, 8) ? b ^ roll(dice, 2) << 31 : random_float(dice, b);
        float x = float_of(a), y = float_of(b);
        int order = (x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x > y) + 16 * (x != y);
        *sample = (Sample){a, b, op == '<' ? (uint32_t)order : float_result(op, a, b), 0};
    }
}

static void conversion_trial(Dice *dice, Sample *samples) {
    Type type = {.width = 1U << roll(dice, 4)};
    type.is_signed = one_in(dice, 2);
    printf("X(float) = A(%s); Y(%s) = B(float);", name_of_type(type), name_of_type(type));
    float end = ldexpf(1, (int)(8 * type.width) - type.is_signed);
    for (Sample *sample = samples; sample < samples + SAMPLES;) {
        uint64_t a = as_type(random_number(dice, type.width), type);
        uint32_t b = random_float(dice, (127 + roll(dice, 8 * type.width)) << 23);
        float whole = truncf(float_of(b));
        if (!(whole < end && whole >= (type.is_signed ? -end : 0)))
            continue;
        uint64_t y = whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
        *sample++ = (Sample){a, b, bits_of(type.is_signed ? (float)(int64_t)a : (float)a),
                             y & width_mask(type.width)};
    }
}

void float_trial(Dice *dice, Sample *samples) {
    (one_in(dice, 3) ? conversion_trial : binary_trial)(dice, samples);
}
