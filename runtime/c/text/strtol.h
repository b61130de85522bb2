// strtol and its kin for one width. Whoever includes this defines Unsigned.
#include "../library.h"

#include <ctype.h>
#include <errno.h>

#define HIGHEST ((Unsigned)-1)

static Unsigned read_integer(const char *text, char **end, int base, bool is_signed) {
    const char *next = text;
    while (isspace(*next))
        next++;
    bool is_negative = *next == '-', has_overflowed = false;
    if (is_negative || *next == '+')
        next++;
    if ((!base || base == 16) && *next == '0' && tolower(next[1]) == 'x' && isxdigit(next[2])) {
        next += 2;
        base = 16;
    } else if (!base) {
        base = *next == '0' ? 8 : 10;
    } else if (base < 2 || base > 36) {
        errno = EINVAL;
        base = 0;
    }
    // The number is kept in bytes, since that is the cheap way to see a product overflow.
    union {
        Unsigned whole;
        uint8_t bytes[sizeof(Unsigned)];
    } number = {0};
    for (uint8_t carry; (carry = __c_digit_value(*next)) < (uint8_t)base; text = ++next)
        has_overflowed |=
            __c_multiply_bytes(number.bytes, sizeof number, (uint8_t)base, carry) != 0;
    if (end)
        *end = (char *)text;
    Unsigned most = is_signed ? HIGHEST / 2 + is_negative : HIGHEST;
    if (has_overflowed || number.whole > most) {
        errno = ERANGE;
        return most;
    }
    return is_negative ? -number.whole : number.whole;
}
