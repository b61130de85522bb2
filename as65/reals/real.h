// Real numbers for build time: binary floating point with 160 bits, made of integers alone, so that
// neither the host's processor nor its libm has a say in any result.
//
// No precision makes 2 * sin(pi / 6) come out as 1: it may be a hair less, and would be rounded
// down to 0. So whatever makes a decision ignores a difference of less than 2^-80, which is far
// more than the error of the arithmetic, and far less than anything that a program means.
#ifndef AS65_REALS_REAL_H
#define AS65_REALS_REAL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    REAL_DIGITS = 5,
    DIGIT_BITS = 32,
    REAL_BITS = REAL_DIGITS * DIGIT_BITS,
    NEGLIGIBLE_EXPONENT = -80,
    LARGEST_EXPONENT = 1024, // callers refuse more, so that sums of exponents cannot overflow
};

// 0.digits times 2^exponent. The top bit of the last digit is set, unless all is zero.
typedef struct {
    uint32_t digits[REAL_DIGITS]; // the lowest first
    int32_t exponent;
    bool is_negative;
} Real;

typedef enum {
    ROUND_DOWN,
    ROUND_UP,
    ROUND_NEAREST, // and a half away from zero
} Rounding;

static inline bool real_is_zero(Real x) {
    return !x.digits[REAL_DIGITS - 1];
}

// arithmetic.c
Real real_from_integer(int64_t number);
Real real_from_decimal(const char *text); // digits, with one dot among them
Real real_negate(Real x);
Real real_abs(Real x);
Real real_scale(Real x, int32_t power_of_two);
Real real_add(Real x, Real y);
Real real_subtract(Real x, Real y);
Real real_multiply(Real x, Real y);
Real real_divide(Real x, Real y); // y is not zero
Real real_divide_small(Real x, uint32_t divisor);
int real_sign(Real x);                                             // 0 if it is negligible
bool real_to_integer(Real x, Rounding rounding, int64_t *integer); // false if it does not fit

// elementary.c; angles are in radians
Real real_pi(void);
Real real_sqrt(Real x); // x is above zero
Real real_exp(Real x);
Real real_log(Real x); // x is above zero
Real real_power(Real x, uint64_t power);
Real real_sin(Real x); // x is smaller than 2^LARGEST_ANGLE_EXPONENT
Real real_cos(Real x);
Real real_atan2(Real y, Real x);

enum {
    LARGEST_ANGLE_EXPONENT = 48
};

#endif
