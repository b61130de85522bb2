// Roots, powers, logarithms and trigonometry. Each brings its argument near zero, where a series
// converges quickly.
#include "as65/reals/real.h"

enum {
    NEWTON_STEPS = 8,   // each doubles the right bits
    ATAN_HALVINGS = 3,  // of the angle
    HUGE_EXPONENT = 12, // e to a power of 2^12 is too large, and to its opposite is zero
};

static const Real PI = {{0x29024e09, 0x80dc1cd1, 0xc4c6628b, 0x2168c234, 0xc90fdaa2}, 2, false};
static const Real LOG_OF_TWO = {
    {0x40f34326, 0x03f2f6af, 0xc9e3b398, 0xd1cf79ab, 0xb17217f7}, 0, false};
static const Real ONE = {{0, 0, 0, 0, 0x80000000}, 1, false};

Real real_pi(void) {
    return PI;
}

static bool adds_nothing(Real term, Real sum) {
    return real_is_zero(term) || term.exponent < sum.exponent - REAL_BITS;
}

// Takes the nearest multiple of the period off x, and returns which that is.
static int64_t reduce(Real *x, Real period) {
    int64_t count = 0;
    real_to_integer(real_divide(*x, period), ROUND_NEAREST, &count);
    *x = real_subtract(*x, real_multiply(real_from_integer(count), period));
    return count;
}

Real real_sqrt(Real x) {
    Real root = real_scale(ONE, x.exponent / 2);
    for (int step = 0; step < NEWTON_STEPS; step++)
        root = real_scale(real_add(root, real_divide(x, root)), -1);
    return root;
}

Real real_exp(Real x) {
    if (x.exponent > HUGE_EXPONENT)
        return x.is_negative ? (Real){0} : real_scale(ONE, LARGEST_EXPONENT);
    int64_t doublings = reduce(&x, LOG_OF_TWO);
    Real sum = ONE, term = x;
    for (uint32_t n = 2; !adds_nothing(term, sum); n++) {
        sum = real_add(sum, term);
        term = real_divide_small(real_multiply(term, x), n);
    }
    return real_scale(sum, (int32_t)doublings);
}

// x + x * ratio / 3 + x * ratio^2 / 5 + ...
static Real odd_series(Real x, Real ratio) {
    Real sum = x;
    for (uint32_t n = 3; !adds_nothing(x, sum); n += 2) {
        x = real_multiply(x, ratio);
        sum = real_add(sum, real_divide_small(x, n));
    }
    return sum;
}

// log x = 2 artanh((x - 1) / (x + 1)), here for x from 3/4 to 3/2.
Real real_log(Real x) {
    int32_t doublings = x.exponent - (x.digits[REAL_DIGITS - 1] < 0xc0000000);
    x = real_scale(x, -doublings);
    Real ratio = real_divide(real_subtract(x, ONE), real_add(x, ONE));
    return real_add(real_scale(odd_series(ratio, real_multiply(ratio, ratio)), 1),
                    real_multiply(real_from_integer(doublings), LOG_OF_TWO));
}

// It stops at a square that is too large, as the result would be.
Real real_power(Real x, uint64_t power) {
    Real product = ONE;
    for (; power; power /= 2, x = real_multiply(x, x)) {
        if (x.exponent > LARGEST_EXPONENT)
            return x;
        if (power % 2)
            product = real_multiply(product, x);
    }
    return product;
}

// The sine of x plus so many right angles.
static Real turned_sine(Real x, uint64_t quarters) {
    quarters += (uint64_t)reduce(&x, real_scale(PI, -1));
    Real ratio = real_negate(real_multiply(x, x));
    Real term = quarters % 2 ? ONE : x, sum = term;
    for (uint32_t n = quarters % 2 ? 2 : 3; !adds_nothing(term, sum); n += 2) {
        term = real_divide_small(real_multiply(term, ratio), n * (n - 1));
        sum = real_add(sum, term);
    }
    return quarters & 2 ? real_negate(sum) : sum;
}

Real real_sin(Real x) {
    return turned_sine(x, 0);
}

Real real_cos(Real x) {
    return turned_sine(x, 1);
}

// tan(a / 2) = tan a / (1 + sqrt(1 + tan^2 a))
static Real arc_tangent(Real x) {
    for (int i = 0; i < ATAN_HALVINGS; i++)
        x = real_divide(x, real_add(ONE, real_sqrt(real_add(ONE, real_multiply(x, x)))));
    return real_scale(odd_series(x, real_negate(real_multiply(x, x))), ATAN_HALVINGS);
}

Real real_atan2(Real y, Real x) {
    if (!real_sign(y))
        return real_sign(x) < 0 ? PI : (Real){0};
    Real angle = real_subtract(real_scale(PI, -1), arc_tangent(real_divide(x, real_abs(y))));
    return y.is_negative ? real_negate(angle) : angle;
}
