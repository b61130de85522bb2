// The digits make an integer of many bytes, which is then multiplied or divided by ten as often as
// the exponent says. It keeps over 100 bits and notes whether any were lost, so the result is
// rounded rightly unless the text has over 30 digits and lies that close to a tie.
#include "../library.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 16,
    TOP = SIZE - 1,
    FAR_OUT = 20000, // an exponent that is surely out of range, and leaves room in an int
    BIAS = 127,
};

// Its value is `bytes` times these powers of 2 and 10.
typedef struct {
    uint8_t bytes[SIZE];
    int twos, tens;
    uint8_t lost; // 0 if no bit was
} Number;

static const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(text, word, length) ? NULL : text + length;
}

// NULL if there are none.
static const char *read_digits(Number *number, const char *text, uint8_t base) {
    bool has_point = false, has_digits = false;
    int scale = 0;
    for (;; text++) {
        uint8_t digit = __c_digit_value(*text);
        if (*text == '.' && !has_point) {
            has_point = true;
        } else if (digit >= base) {
            break;
        } else if (number->bytes[TOP]) {
            number->lost |= digit;
            scale += !has_point;
        } else {
            __c_multiply_bytes(number->bytes, SIZE, base, digit);
            scale -= has_point;
            has_digits = true;
        }
    }
    number->twos = base == 16 ? 4 * scale : 0;
    number->tens = base == 16 ? 0 : scale;
    return has_digits ? text : NULL;
}

static const char *read_exponent(const char *text, char marker, int *sum) {
    if (tolower(*text) != marker)
        return text;
    const char *next = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!isdigit(*next))
        return text;
    int exponent = 0;
    for (; isdigit(*next); next++)
        exponent = exponent < FAR_OUT / 10 ? exponent * 10 + (*next - '0') : FAR_OUT;
    *sum += text[1] == '-' ? -exponent : exponent;
    return next;
}

static void fill_top(Number *number) {
    for (; !number->bytes[TOP]; number->twos -= 8) {
        memmove(number->bytes + 1, number->bytes, TOP);
        number->bytes[0] = 0;
    }
}

// Past these bounds the result is 0 or infinite, whatever the digits.
static void remove_tens(Number *number) {
    number->tens = number->tens < -90 ? -90 : number->tens > 40 ? 40 : number->tens;
    for (; number->tens > 0; number->tens--) {
        uint8_t carry = __c_multiply_bytes(number->bytes, SIZE, 10, 0);
        if (carry) {
            number->lost |= number->bytes[0];
            memmove(number->bytes, number->bytes + 1, TOP);
            number->bytes[TOP] = carry;
            number->twos += 8;
        }
    }
    for (; fill_top(number), number->tens; number->tens++)
        number->lost |= __c_divide_bytes(number->bytes, SIZE, 10);
}

static uint32_t round_to_float(Number *number) {
    uint8_t i = SIZE;
    while (!number->bytes[i - 1])
        if (!--i)
            return 0;
    remove_tens(number);
    for (; !(number->bytes[TOP] & 0x80); number->twos--)
        __c_multiply_bytes(number->bytes, SIZE, 2, 0);
    uint32_t bits;
    memcpy(&bits, number->bytes + SIZE - sizeof bits, sizeof bits);
    for (i = 0; i != SIZE - sizeof bits; i++)
        number->lost |= number->bytes[i];
    int biased = number->twos + 8 * SIZE - 1 + BIAS;
    for (; biased < 1 && bits; biased++, bits >>= 1)
        number->lost |= bits & 1;
    uint8_t rest = (uint8_t)bits | (number->lost != 0);
    bits >>= 8;
    bits += rest > 0x80 || (rest == 0x80 && bits & 1);
    if (biased > 1)
        bits += (uint32_t)(biased < UINT8_MAX ? biased - 1 : UINT8_MAX) << 23;
    if (bits >= 0x7f800000 || (bits < 0x00800000 && rest))
        errno = ERANGE;
    return bits < 0x7f800000 ? bits : 0x7f800000;
}

static const char *after_payload(const char *text) {
    if (*text != '(')
        return text;
    const char *next = text + 1;
    while (isalnum(*next) || *next == '_')
        next++;
    return *next == ')' ? next + 1 : text;
}

double strtod(const char *text, char **end) {
    const char *next = text, *after;
    while (isspace(*next))
        next++;
    bool is_negative = *next == '-';
    if (is_negative || *next == '+')
        next++;
    Number number = {0};
    union {
        uint32_t bits;
        double value;
    } result = {0};
    if ((after = after_word(next, "infinity")) || (after = after_word(next, "inf"))) {
        result.value = INFINITY;
    } else if ((after = after_word(next, "nan"))) {
        after = after_payload(after);
        result.value = NAN;
    } else {
        if ((after = after_word(next, "0x")) && (after = read_digits(&number, after, 16)))
            after = read_exponent(after, 'p', &number.twos);
        else if ((after = read_digits(&number, next, 10)))
            after = read_exponent(after, 'e', &number.tens);
        result.bits = round_to_float(&number);
    }
    if (end)
        *end = (char *)(after ? after : text);
    return is_negative && after ? -result.value : result.value;
}

float strtof(const char *text, char **end) {
    return strtod(text, end);
}

long double strtold(const char *text, char **end) {
    return strtod(text, end);
}

double atof(const char *text) {
    return strtod(text, NULL);
}
