// printf's floats. Every digit is exact, as the number is laid out in fixed point: division by ten
// gives the digits of its whole part, and multiplication those of its fraction.
#include "print.h"

#include <string.h>

enum {
    FRACTION_BYTES = 19,
    WHOLE_BYTES = 16,
    MOST_WHOLE_DIGITS = 39,
    MOST_DIGITS = 112, // from the first to the last that is not 0
    BIAS = 127,
    MANTISSA_BITS = 23,
    DEFAULT_PRECISION = 6,
};

static uint8_t fixed[FRACTION_BYTES + WHOLE_BYTES + 1];
static uint8_t lowest; // the fraction's bytes below this one are 0

// The number is digits[0].digits[1]... times 10 or 2 to the power `exponent`. Those from `count` on
// are zeros, unless some of the fraction is left in `fixed`.
static uint8_t digits[MOST_DIGITS];
static uint8_t count;
static int exponent;

static void lay_out(uint32_t mantissa, uint8_t biased) {
    unsigned position = biased + 8 * FRACTION_BYTES - BIAS - MANTISSA_BITS;
    mantissa <<= position % 8;
    lowest = (uint8_t)(position / 8);
    memset(fixed, 0, sizeof fixed);
    memcpy(fixed + lowest, &mantissa, sizeof mantissa);
}

static bool has_fraction(void) {
    while (lowest < FRACTION_BYTES && !fixed[lowest])
        lowest++;
    return lowest < FRACTION_BYTES;
}

static uint8_t next_digit(void) {
    return __c_multiply_bytes(fixed + lowest, FRACTION_BYTES - lowest, 10, 0);
}

// Finds all the digits of the whole part, or else the fraction's first.
static void find_leading_digits(void) {
    uint8_t first = MOST_WHOLE_DIGITS;
    for (uint8_t size = WHOLE_BYTES; size;)
        if (fixed[FRACTION_BYTES - 1 + size])
            digits[--first] = __c_divide_bytes(fixed + FRACTION_BYTES, size, 10);
        else
            size--;
    for (count = 0; first != MOST_WHOLE_DIGITS;)
        digits[count++] = digits[first++];
    exponent = count ? count - 1 : 0;
    while (!count && has_fraction()) {
        exponent--;
        count = (digits[0] = next_digit()) != 0;
    }
}

static void drop_last_zeros(void) {
    while (count && !digits[count - 1])
        count--;
}

// To the nearest, and a tie to the even one.
static void round_to(int wanted, uint8_t base) {
    while (count <= wanted && has_fraction())
        digits[count++] = next_digit();
    drop_last_zeros();
    if (wanted >= count)
        return;
    if (wanted < 0) {
        count = 0;
        return;
    }
    uint8_t kept = (uint8_t)wanted, first = digits[kept];
    bool goes_up = first == base / 2
                       ? count > kept + 1 || has_fraction() || (kept && digits[kept - 1] & 1)
                       : first > base / 2;
    count = kept;
    if (goes_up) {
        while (count && digits[count - 1] == base - 1)
            count--;
        if (!count) {
            digits[count++] = 0;
            exponent++;
        }
        digits[count - 1]++;
    }
    drop_last_zeros();
}

// The digit at index `units` comes before the point. `marker` begins the exponent, or is 0.
static void print_digits(int units, unsigned precision, char marker) {
    bool has_point = precision || HAS(ALTERNATE), is_hex = NEEDS(HEX_FLOAT) && marker == 'p';
    uint8_t power = (uint8_t)(exponent < 0 ? -exponent : exponent);
    uint8_t power_digits = !is_hex ? 2 : power < 10 ? 1 : power < 100 ? 2 : 3;
    int index = units < 0 ? units : 0;
    __c_begin_field((unsigned)(units - index) + 1 + has_point + precision +
                        (marker ? 2U + power_digits : 0),
                    is_hex);
    for (int last = units + (int)precision; index <= last; index++) {
        __c_print_digit((unsigned)index < count ? digits[index] : 0);
        if (index == units && has_point)
            __c_print_character('.');
    }
    if (!marker)
        return;
    __c_print_letter(marker);
    __c_print_character(exponent < 0 ? '-' : '+');
    for (uint8_t i = 0; i != power_digits; i++)
        digits[i] = __c_divide_bytes(&power, sizeof power, 10);
    while (power_digits)
        __c_print_digit(digits[--power_digits]);
}

static void print_hex(uint32_t mantissa, uint8_t biased) {
    exponent = mantissa ? biased - BIAS : 0;
    for (mantissa <<= 1; mantissa && !(mantissa >> 24); mantissa <<= 1)
        exponent--;
    count = 7;
    for (uint8_t i = count; i--; mantissa >>= 4)
        digits[i] = mantissa & 0xf;
    lowest = FRACTION_BYTES;
    drop_last_zeros();
    if (HAS(PRECISION))
        round_to((int)__c_print_precision + 1, 16);
    print_digits(0, HAS(PRECISION) ? __c_print_precision : count ? count - 1U : 0, 'p');
}

static void print_general(int precision) {
    precision += !precision;
    round_to(precision, 10);
    bool is_fixed = exponent >= -4 && exponent < precision;
    int units = is_fixed ? exponent : 0, shown = (HAS(ALTERNATE) ? precision : count) - 1 - units;
    print_digits(units, shown < 0 ? 0 : (unsigned)shown, is_fixed ? 0 : 'e');
}

static void print_float(char conversion, const uint8_t *bytes) {
    uint32_t mantissa = *(const uint32_t *)bytes & ((1UL << MANTISSA_BITS) - 1);
    uint8_t biased = (uint8_t)(bytes[3] << 1 | bytes[2] >> 7);
    if (bytes[3] & 0x80)
        __c_print_sign = '-';
    if (biased == UINT8_MAX) {
        __c_print_flags &= (uint8_t)~FLAG_ZEROS;
        __c_begin_field(3, false);
        for (const char *word = mantissa ? "nan" : "inf"; *word; word++)
            __c_print_letter(*word);
        return;
    }
    if (biased)
        mantissa |= 1UL << MANTISSA_BITS;
    else
        biased = 1;
    if (NEEDS(HEX_FLOAT) && conversion == 'a') {
        print_hex(mantissa, biased);
        return;
    }
    lay_out(mantissa, biased);
    find_leading_digits();
    int precision = HAS(PRECISION) ? (int)__c_print_precision : DEFAULT_PRECISION;
    if (NEEDS(GENERAL) && conversion == 'g') {
        print_general(precision);
    } else if (NEEDS(EXPONENT) && conversion == 'e') {
        round_to(precision + 1, 10);
        print_digits(0, (unsigned)precision, 'e');
    } else if (NEEDS(FIXED)) {
        round_to(exponent + 1 + precision, 10);
        print_digits(exponent, (unsigned)precision, 0);
    }
}

#define STATE(EACH) EACH(fixed) EACH(lowest) EACH(digits) EACH(count) EACH(exponent)

void __c_print_float(char conversion, const uint8_t *bytes) {
    KEEPING(STATE, NEEDS(REENTRY), print_float(conversion, bytes))
}
