// The four operations on reals, and conversions. Each works in twice the digits and drops the rest.
#include "as65/reals/real.h"

#include <string.h>

enum {
    WIDE_DIGITS = 2 * REAL_DIGITS,
    WIDE_BITS = WIDE_DIGITS * DIGIT_BITS,
    SMALLEST_EXPONENT = -4 * LARGEST_EXPONENT, // anything less is zero
};

typedef struct {
    uint32_t digits[WIDE_DIGITS];
} Wide;

// The 32 bits that begin at a position, which may lie outside the digits.
static uint32_t bits_at(const uint32_t *digits, int count, int position) {
    if (position <= -DIGIT_BITS || position >= count * DIGIT_BITS)
        return 0;
    if (position < 0)
        return digits[0] << -position;
    int index = position / DIGIT_BITS;
    uint64_t pair = digits[index] | (index + 1 < count ? (uint64_t)digits[index + 1] << 32 : 0);
    return (uint32_t)(pair >> position % DIGIT_BITS);
}

// 0.wide times 2^exponent.
static Real normalise(const Wide *wide, int32_t exponent, bool is_negative) {
    int top = WIDE_DIGITS - 1;
    while (top >= 0 && !wide->digits[top])
        top--;
    if (top < 0)
        return (Real){0};
    int length = (top + 1) * DIGIT_BITS - __builtin_clz(wide->digits[top]);
    Real x = {.exponent = exponent - (WIDE_BITS - length), .is_negative = is_negative};
    for (int i = 0; i < REAL_DIGITS; i++)
        x.digits[i] = bits_at(wide->digits, WIDE_DIGITS, length - REAL_BITS + i * DIGIT_BITS);
    return x.exponent < SMALLEST_EXPONENT ? (Real){0} : x;
}

// The size of x in units of 2^exponent.
static Wide widen(Real x, int32_t exponent) {
    Wide wide;
    for (int i = 0; i < WIDE_DIGITS; i++)
        wide.digits[i] =
            bits_at(x.digits, REAL_DIGITS, i * DIGIT_BITS - REAL_BITS + exponent - x.exponent);
    return wide;
}

static bool is_less(const uint32_t *left, const uint32_t *right, int count) {
    while (count-- > 1 && left[count] == right[count])
        continue;
    return left[count] < right[count];
}

static void subtract_digits(uint32_t *left, const uint32_t *right, int count) {
    uint64_t borrow = 0;
    for (int i = 0; i < count; i++) {
        uint64_t difference = (uint64_t)left[i] - right[i] - borrow;
        left[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
}

static void add_digits(uint32_t *left, const uint32_t *right, int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum = (sum >> DIGIT_BITS) + left[i] + right[i];
        left[i] = (uint32_t)sum;
    }
}

Real real_from_integer(int64_t number) {
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    return normalise(&(Wide){{(uint32_t)size, (uint32_t)(size >> 32)}}, WIDE_BITS, number < 0);
}

Real real_from_decimal(const char *text) {
    const Real ten = real_from_integer(10);
    Real number = {0}, unit = real_from_integer(1);
    for (bool is_fraction = false; *text; text++) {
        is_fraction |= *text == '.';
        if (*text < '0' || *text > '9')
            continue;
        number = real_add(real_multiply(number, ten), real_from_integer(*text - '0'));
        if (is_fraction)
            unit = real_multiply(unit, ten);
    }
    return real_divide(number, unit);
}

Real real_negate(Real x) {
    x.is_negative = !x.is_negative && !real_is_zero(x);
    return x;
}

Real real_abs(Real x) {
    x.is_negative = false;
    return x;
}

Real real_scale(Real x, int32_t power_of_two) {
    x.exponent += power_of_two;
    return real_is_zero(x) || x.exponent < SMALLEST_EXPONENT ? (Real){0} : x;
}

Real real_add(Real x, Real y) {
    if (real_is_zero(x) || real_is_zero(y))
        return real_is_zero(x) ? y : x;
    if (x.exponent == y.exponent ? is_less(x.digits, y.digits, REAL_DIGITS)
                                 : x.exponent < y.exponent)
        return real_add(y, x);
    int32_t exponent = x.exponent + 1; // room for a carry
    Wide sum = widen(x, exponent), smaller = widen(y, exponent);
    (x.is_negative == y.is_negative ? add_digits : subtract_digits)(sum.digits, smaller.digits,
                                                                    WIDE_DIGITS);
    return normalise(&sum, exponent, x.is_negative);
}

Real real_subtract(Real x, Real y) {
    return real_add(x, real_negate(y));
}

Real real_multiply(Real x, Real y) {
    Wide product = {0};
    for (int i = 0; i < REAL_DIGITS; i++) {
        uint64_t sum = 0;
        for (int j = 0; j < REAL_DIGITS; j++) {
            sum = (sum >> DIGIT_BITS) + product.digits[i + j] + (uint64_t)x.digits[i] * y.digits[j];
            product.digits[i + j] = (uint32_t)sum;
        }
        product.digits[i + REAL_DIGITS] = (uint32_t)(sum >> DIGIT_BITS);
    }
    return normalise(&product, x.exponent + y.exponent, x.is_negative != y.is_negative);
}

// Long division, a bit at a time.
Real real_divide(Real x, Real y) {
    uint32_t rest[REAL_DIGITS + 1] = {0}, divisor[REAL_DIGITS + 1] = {0};
    memcpy(rest, x.digits, sizeof x.digits);
    memcpy(divisor, y.digits, sizeof y.digits);
    Wide quotient = {0};
    for (int bit = WIDE_BITS - 1; bit >= WIDE_BITS - 1 - REAL_BITS; bit--) {
        if (!is_less(rest, divisor, REAL_DIGITS + 1)) {
            subtract_digits(rest, divisor, REAL_DIGITS + 1);
            quotient.digits[bit / DIGIT_BITS] |= 1U << bit % DIGIT_BITS;
        }
        add_digits(rest, rest, REAL_DIGITS + 1);
    }
    return normalise(&quotient, x.exponent - y.exponent + 1, x.is_negative != y.is_negative);
}

Real real_divide_small(Real x, uint32_t divisor) {
    Wide quotient = {0};
    memcpy(quotient.digits + REAL_DIGITS, x.digits, sizeof x.digits);
    uint64_t rest = 0;
    for (int i = WIDE_DIGITS - 1; i >= REAL_DIGITS - 1; i--) {
        rest = rest << DIGIT_BITS | quotient.digits[i];
        quotient.digits[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    return normalise(&quotient, x.exponent, x.is_negative);
}

int real_sign(Real x) {
    return real_is_zero(x) || x.exponent <= NEGLIGIBLE_EXPONENT ? 0 : x.is_negative ? -1 : 1;
}

// The size is pushed by just enough that dropping its fraction rounds it.
bool real_to_integer(Real x, Rounding rounding, int64_t *integer) {
    const Real one = real_from_integer(1), slack = real_scale(one, NEGLIGIBLE_EXPONENT);
    Real push = rounding == ROUND_NEAREST                 ? real_add(real_scale(one, -1), slack)
                : (rounding == ROUND_UP) == x.is_negative ? slack
                                                          : real_subtract(one, slack);
    Real size = real_add(real_abs(x), push);
    if (size.exponent > 63)
        return false;
    Wide whole = widen(size, WIDE_BITS);
    int64_t number = (int64_t)((uint64_t)whole.digits[1] << DIGIT_BITS | whole.digits[0]);
    *integer = x.is_negative ? -number : number;
    return true;
}
