// The functions whose results are exact.
#include "bits.h"

Parts __c_unpack(float x) {
    uint32_t mantissa = bits_of(x) & (IMPLIED_BIT - 1);
    int exponent = biased_exponent(x) - BIAS;
    if (biased_exponent(x))
        mantissa |= IMPLIED_BIT;
    else
        while (!((mantissa <<= 1) & IMPLIED_BIT))
            exponent--;
    return (Parts){mantissa, exponent};
}

float __c_polynomial(float x, const float *coefficients, uint8_t count) {
    float sum = *coefficients;
    while (--count)
        sum = sum * x + *++coefficients;
    return sum;
}

unsigned char __c_fpclassify(float x) {
    bool has_mantissa = bits_of(x) & (IMPLIED_BIT - 1);
    return !is_finite(x)        ? has_mantissa ? FP_NAN : FP_INFINITE
           : biased_exponent(x) ? FP_NORMAL
           : has_mantissa       ? FP_SUBNORMAL
                                : FP_ZERO;
}

unsigned char __c_signbit(float x) {
    return is_negative(x);
}

double fabs(double x) {
    return float_of(magnitude_of(x));
}

double copysign(double x, double y) {
    return float_of(magnitude_of(x) | (bits_of(y) & SIGN));
}

double fmin(double x, double y) {
    return y < x || is_nan(x) ? y : x;
}

double fmax(double x, double y) {
    return y > x || is_nan(x) ? y : x;
}

double trunc(double x) {
    uint8_t biased = biased_exponent(x);
    if (biased >= BIAS + MANTISSA_BITS)
        return x;
    return float_of(bits_of(x) &
                    (biased < BIAS ? SIGN : UINT32_MAX << (BIAS + MANTISSA_BITS - biased)));
}

double floor(double x) {
    float whole = trunc(x);
    return is_negative(x) && bits_of(whole) != bits_of(x) ? whole - 1 : whole;
}

double ceil(double x) {
    return -floor(-x);
}

// With a half, the sum could round up for the float just below one.
double round(double x) {
    return trunc(x + copysign(0x1.fffffep-2, x));
}

double rint(double x) {
    return biased_exponent(x) >= BIAS + MANTISSA_BITS ? x : copysign(fabs(x) + 0x1p23 - 0x1p23, x);
}

long lround(double x) {
    return (long)round(x);
}

long lrint(double x) {
    return (long)rint(x);
}

double modf(double x, double *whole) {
    *whole = trunc(x);
    return copysign(magnitude_of(x) == INFINITE ? 0 : x - *whole, x);
}

double frexp(double x, int *exponent) {
    *exponent = 0;
    if (!magnitude_of(x) || !is_finite(x))
        return x;
    Parts parts = __c_unpack(x);
    uint32_t mantissa = parts.mantissa;
    *exponent = parts.exponent + 1;
    return float_of((bits_of(x) & SIGN) | (mantissa + ONE - 2 * IMPLIED_BIT));
}

double ldexp(double x, int exponent) {
    enum {
        FAR_OUT = 300,
        ROOM = 64
    };
    if (!magnitude_of(x) || !is_finite(x))
        return x;
    Parts parts = __c_unpack(x);
    uint32_t bits = (bits_of(x) & SIGN) | (parts.mantissa - IMPLIED_BIT);
    int biased = parts.exponent + BIAS +
                 (exponent > FAR_OUT    ? FAR_OUT
                  : exponent < -FAR_OUT ? -FAR_OUT
                                        : exponent);
    if (biased >= UINT8_MAX) {
        errno = ERANGE;
        return float_of((bits & SIGN) | INFINITE);
    }
    if (biased > 0)
        return float_of(bits | (uint32_t)biased << MANTISSA_BITS);
    biased = biased > -ROOM ? biased + ROOM : 1;
    x = float_of(bits | (uint32_t)biased << MANTISSA_BITS) * 0x1p-64; // which rounds it
    if (!magnitude_of(x))
        errno = ERANGE;
    return x;
}

double scalbn(double x, int exponent) {
    return ldexp(x, exponent);
}

double fmod(double x, double y) {
    if (is_nan(y))
        return y;
    if (!is_finite(x) || !magnitude_of(y))
        return no_number(x);
    if (magnitude_of(x) < magnitude_of(y))
        return x;
    Parts rest = __c_unpack(x), divisor = __c_unpack(y);
    for (;; rest.exponent--, rest.mantissa <<= 1) {
        if (rest.mantissa >= divisor.mantissa)
            rest.mantissa -= divisor.mantissa;
        if (rest.exponent == divisor.exponent)
            return copysign(ldexp((float)rest.mantissa, rest.exponent - MANTISSA_BITS), x);
    }
}

// A bit at a time, as by hand. The root has one bit more than is kept, and is never a tie.
double sqrt(double x) {
    if (!magnitude_of(x) || bits_of(x) == INFINITE)
        return x;
    if (bits_of(x) > INFINITE)
        return no_number(x);
    Parts parts = __c_unpack(x);
    uint32_t rest = parts.mantissa << 1, root = 0;
    if (parts.exponent & 1)
        rest <<= 1;
    for (uint32_t bit = 2 * IMPLIED_BIT; bit; bit >>= 1, rest <<= 1) {
        uint32_t trial = root | bit;
        if (rest >= trial) {
            rest -= trial;
            root = trial + bit;
        }
    }
    uint8_t biased = (uint8_t)((parts.exponent >> 1) + BIAS - 1);
    return float_of(((uint32_t)biased << MANTISSA_BITS) + ((root + 2) >> 2));
}

ALSO_FOR_FLOAT(ceil)
ALSO_FOR_FLOAT(fabs)
ALSO_FOR_FLOAT(floor)
ALSO_FOR_FLOAT(rint)
ALSO_FOR_FLOAT(round)
ALSO_FOR_FLOAT(sqrt)
ALSO_FOR_FLOAT(trunc)
ALSO_FOR_FLOATS(copysign)
ALSO_FOR_FLOATS(fmax)
ALSO_FOR_FLOATS(fmin)
ALSO_FOR_FLOATS(fmod)

long lroundf(float x) {
    return lround(x);
}

long lrintf(float x) {
    return lrint(x);
}

float modff(float x, float *whole) {
    return modf(x, (double *)whole);
}

float frexpf(float x, int *exponent) {
    return frexp(x, exponent);
}

float ldexpf(float x, int exponent) {
    return ldexp(x, exponent);
}

float scalbnf(float x, int exponent) {
    return ldexp(x, exponent);
}
