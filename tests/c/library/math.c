// On the 6502 this prints the bits of each function's results. On the host it reads them, and
// prints each function's greatest error in units of the last place, against the host's double.
#include "dice.h"

#include <math.h>
#include <stdio.h>

static double scaled(double x, double y) {
    return ldexp(x, fabs(y) < 400 ? (int)y : 0);
}

static double mantissa(double x) {
    int exponent;
    return frexp(x, &exponent);
}

static double fraction(double x) {
    double whole;
    return modf(x, &whole);
}

#define ONE(name)                                                                                  \
    { #name, name, NULL }
#define TWO(name)                                                                                  \
    { #name, NULL, name }

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} FUNCTIONS[] = {
    ONE(ceil), ONE(floor),  ONE(rint),  ONE(round), ONE(trunc), ONE(fraction), ONE(mantissa),
    TWO(fmod), TWO(scaled), ONE(sqrt),  ONE(cbrt),  TWO(hypot), ONE(exp),      ONE(exp2),
    ONE(log),  ONE(log2),   ONE(log10), TWO(pow),   ONE(sin),   ONE(cos),      ONE(tan),
    ONE(asin), ONE(acos),   ONE(atan),  TWO(atan2), ONE(sinh),  ONE(cosh),     ONE(tanh),
};

static const uint32_t EDGES[] = {0,          0x80000000, 0x7f800000, 0xff800000, 0x7fc00000,
                                 0x3f800000, 0xbf800000, 0x3f000000, 0x3effffff, 0xc0400000,
                                 0x41200000, 0x40490fdb, 0x7f7fffff, 0x00000003, 0x6f79be45};

static float some_float(void) {
    uint32_t bits = roll();
    switch (below(8)) {
    case 0: return float_of(PICK(EDGES));
    case 1: return float_of(bits);
    case 2: return float_of((bits & 0x00ffffff) + 0x3f000000);
    case 3: return float_of((bits & 0x81ffffff) + 0x3e000000);
    default: return float_of((bits & 0x83ffffff) + 0x3f000000);
    }
}

#ifdef __6502__
static void take(unsigned function, float x, float y, float result) {
    printf("%lx\n", bits_of(result));
}
#else
static double worst[sizeof FUNCTIONS / sizeof *FUNCTIONS];

static void take(unsigned function, float x, float y, double truth) {
    unsigned bits = 0;
    double result = scanf("%x", &bits) == 1 ? float_of(bits) : NAN, error = INFINITY;
    if (isnan(truth) || isnan(result))
        error = isnan(truth) && isnan(result) ? 0 : INFINITY;
    else if (isinf((float)truth) || truth == 0)
        error = bits == bits_of((float)truth) ? 0 : INFINITY;
    else
        error = fabs(result - truth) / fmax(ldexp(1, ilogb(truth) - 23), 0x1p-149);
    if (error > 5)
        printf("%s(%a, %a) is %a, not %a\n", FUNCTIONS[function].name, x, y, result, truth);
    worst[function] = fmax(worst[function], error);
}
#endif

int main(void) {
    enum {
        EDGE_COUNT = sizeof EDGES / sizeof *EDGES
    };
    for (unsigned f = 0; f < sizeof FUNCTIONS / sizeof *FUNCTIONS; f++) {
        unsigned edges = FUNCTIONS[f].of_one ? EDGE_COUNT : EDGE_COUNT * EDGE_COUNT;
        for (unsigned i = 0; i < edges + ROUNDS; i++) {
            float x = i < edges ? float_of(EDGES[i % EDGE_COUNT]) : some_float();
            float y = i < edges ? float_of(EDGES[i / EDGE_COUNT]) : some_float();
            take(f, x, y, FUNCTIONS[f].of_one ? FUNCTIONS[f].of_one(x) : FUNCTIONS[f].of_two(x, y));
        }
#ifndef __6502__
        printf("%s %.2f\n", FUNCTIONS[f].name, worst[f]);
#endif
    }
}
