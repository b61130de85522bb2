// Exponentials and logarithms. Where a float is too coarse, a number is kept as the sum of a head
// of few bits, whose products are exact, and a tail. The polynomials are Taylor's.
#include "bits.h"

#define LN2_HEAD 0x1.62e4p-1
#define LN2_TAIL 1.428606820309e-06

static float head_of(float x) {
    return float_of(bits_of(x) & 0xfffff000);
}

// e^x - 1, for x within a half of 0.
static float exp_less_one(float x) {
    static const float SERIES[] = {1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120,
                                   1.0 / 24,    1.0 / 6,    1.0 / 2};
    return x + x * x * POLYNOMIAL(x, SERIES);
}

// e^(head + tail), times 2^scale.
static float exp_of_sum(float head, float tail, int scale) {
    float x = head + tail;
    if (is_nan(x))
        return x;
    if (fabs(x) > 150)
        return ldexp(1, is_negative(x) ? -300 : 300);
    int twos = (int)(x * M_LOG2E + copysign(0.5, x));
    return ldexp(1 + exp_less_one(head - twos * LN2_HEAD + (tail - twos * LN2_TAIL)), twos + scale);
}

double exp(double x) {
    return magnitude_of(x) == INFINITE ? (is_negative(x) ? 0 : x) : exp_of_sum(x, 0, 0);
}

double exp2(double x) {
    if (!(fabs(x) < 200))
        return exp(x);
    float whole = rint(x);
    return ldexp(1 + exp_less_one((x - whole) * M_LN2), (int)whole);
}

double cosh(double x) {
    float half = exp_of_sum(fabs(x), 0, -1);
    return half + 0.25 / half;
}

double sinh(double x) {
    static const float SERIES[] = {1.0 / 39916800, 1.0 / 362880, 1.0 / 5040, 1.0 / 120, 1.0 / 6};
    if (magnitude_of(x) < ONE)
        return x + x * (x * x) * POLYNOMIAL(x * x, SERIES);
    float half = exp_of_sum(fabs(x), 0, -1);
    return copysign(half - 0.25 / half, x);
}

double tanh(double x) {
    float size = fabs(x);
    if (size > 10)
        return copysign(1, x);
    if (size > 0.5)
        return copysign(1 - 2 / (exp(2 * size) + 1), x);
    float less_one = exp_less_one(size);
    less_one = 2 * less_one + less_one * less_one;
    return copysign(less_one / (less_one + 2), x);
}

// It is twos * ln 2 + head + tail.
typedef struct {
    float head, tail;
    int twos;
} Logarithm;

// For a positive and finite x. With m near 1 and s = (m - 1) / (m + 1), ln m is 2 atanh s.
static Logarithm split_logarithm(float x) {
    static const float SERIES[] = {2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3};
    Parts parts = __c_unpack(x);
    uint32_t bits = parts.mantissa - IMPLIED_BIT + ONE;
    if (bits > bits_of(M_SQRT2)) {
        bits -= IMPLIED_BIT;
        parts.exponent++;
    }
    float m = float_of(bits), above = m - 1, below = m + 1, s = above / below;
    float s_head = head_of(s), below_head = head_of(below);
    float s_tail = (above - s_head * below_head - s_head * (m - (below_head - 1))) / below;
    float square = s * s;
    float tail = 2 * s_tail + s * square * POLYNOMIAL(square, SERIES);
    return (Logarithm){2 * s_head, tail, parts.exponent};
}

// Each factor is given as a head and a tail: the logarithms of e and of 2 in the base.
static float logarithm(float x, const float factors[4]) {
    if (!magnitude_of(x)) {
        errno = ERANGE;
        return -INFINITY;
    }
    if (bits_of(x) >= INFINITE)
        return bits_of(x) == INFINITE ? x : no_number(x);
    Logarithm ln = split_logarithm(x);
    float small = ln.tail * factors[0] + (ln.head + ln.tail) * factors[1] + ln.twos * factors[3];
    return small + ln.head * factors[0] + ln.twos * factors[2];
}

double log(double x) {
    static const float FACTORS[] = {1, 0, LN2_HEAD, LN2_TAIL};
    return logarithm(x, FACTORS);
}

double log2(double x) {
    static const float FACTORS[] = {0x1.714p0, 3.122283889634e-04, 1, 0};
    return logarithm(x, FACTORS);
}

double log10(double x) {
    static const float FACTORS[] = {0x1.bcap-2, 9.038034075183e-05, 0x1.3440p-2,
                                    4.605038981195e-06};
    return logarithm(x, FACTORS);
}

// A whole power of a whole number is exact if it fits in the mantissa. Otherwise this gives 0.
static float exact_power(float x, float y) {
    if (y < 0 || y > 24 || trunc(y) != y || trunc(x) != x)
        return 0;
    float power = 1;
    for (uint8_t count = (uint8_t)y; count; count--)
        if ((power *= x) > 0x1p24)
            return 0;
    return power;
}

// For a positive and finite x, and a finite y.
static float power_of(float x, float y) {
    float exact = exact_power(x, y);
    if (magnitude_of(exact))
        return exact;
    Logarithm ln = split_logarithm(x);
    float whole = ln.twos * LN2_HEAD, tail = ln.twos * LN2_TAIL + ln.tail;
    float head = head_of(whole + ln.head + tail), y_head = head_of(y);
    tail += whole - head + ln.head;
    float product = y_head * head;
    return exp_of_sum(product, fabs(product) > 200 ? 0 : (y - y_head) * head + y * tail, 0);
}

double pow(double x, double y) {
    if (!magnitude_of(y) || bits_of(x) == ONE)
        return 1;
    if (is_nan(x) || is_nan(y))
        return NAN;
    float size = fabs(x);
    if (!is_finite(y))
        return size == 1 ? 1 : (size > 1) != is_negative(y) ? INFINITY : 0;
    bool is_whole = trunc(y) == y;
    float result;
    if (!magnitude_of(x) || !is_finite(x)) {
        result = is_finite(x) == is_negative(y) ? INFINITY : 0;
        if (is_finite(x) && is_negative(y))
            errno = ERANGE;
    } else if (is_negative(x) && !is_whole) {
        return no_number(x);
    } else {
        result = power_of(size, y);
    }
    return is_negative(x) && is_whole && trunc(y * 0.5) != y * 0.5 ? -result : result;
}

// The exponent's bits over three make a first guess, which Newton's method improves.
double cbrt(double x) {
    if (!magnitude_of(x) || !is_finite(x))
        return x;
    Parts parts = __c_unpack(x);
    uint32_t bits = parts.mantissa - IMPLIED_BIT + ONE;
    uint8_t thirds = (uint8_t)((unsigned)(parts.exponent + 150) / 3);
    bits += (uint32_t)(uint8_t)(parts.exponent + 150 - 3 * thirds) << MANTISSA_BITS;
    float cube = float_of(bits), root = float_of(bits / 3 + ONE / 3 * 2);
    for (uint8_t i = 0; i != 3; i++)
        root -= (root - cube / (root * root)) * (1.0 / 3);
    return copysign(ldexp(root, thirds - 50), x);
}

// The squares are scaled so that they stay in range.
double hypot(double x, double y) {
    if (magnitude_of(x) == INFINITE || magnitude_of(y) == INFINITE)
        return INFINITY;
    uint8_t biased = biased_exponent(magnitude_of(x) > magnitude_of(y) ? x : y);
    int8_t scale = biased > BIAS + 50 ? 90 : biased < BIAS - 50 ? -90 : 0;
    if (scale) {
        float factor = scale > 0 ? 0x1p-90 : 0x1p90;
        x *= factor;
        y *= factor;
    }
    return ldexp(sqrt(x * x + y * y), scale);
}

ALSO_FOR_FLOAT(cbrt)
ALSO_FOR_FLOAT(cosh)
ALSO_FOR_FLOAT(exp)
ALSO_FOR_FLOAT(exp2)
ALSO_FOR_FLOAT(log)
ALSO_FOR_FLOAT(log10)
ALSO_FOR_FLOAT(log2)
ALSO_FOR_FLOAT(sinh)
ALSO_FOR_FLOAT(tanh)
ALSO_FOR_FLOATS(hypot)
ALSO_FOR_FLOATS(pow)
