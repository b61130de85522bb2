// The scanf family. Each part is behind a test of NEEDS, which the linker turns into a constant.
#include "../library.h"
#include "common/format_needs.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const uint32_t __c_scan_needs = NEEDS_ALL;
const char __c_scan_alphabet[] = "aA"; // tells the linker how the formats are encoded

#define NEEDS(part) (__c_scan_needs & NEEDS_##part)
#define IS(part, letter) (NEEDS(part) && conversion == (letter))

enum {
    LONGEST_FLOAT = 64
};

static uint8_t place;
static const char *string;
static FILE *stream;

static const char *format;
static va_list arguments;
static unsigned taken; // characters so far
static unsigned width; // how many more the conversion may take
static char *to;       // where its result goes, or NULL

#include "lengths.h"

#define READS_STRING (NEEDS(STRING) && (!NEEDS(STREAM) || place == NEEDS_STRING))

static int peek(void) {
    if (!width)
        return EOF;
    if (READS_STRING)
        return *string ? *string : EOF;
    return ungetc(fgetc(stream), stream);
}

static char take(void) {
    width--;
    taken++;
    return READS_STRING ? *string++ : (char)fgetc(stream);
}

static bool take_if(char wanted) {
    if (tolower(peek()) != wanted)
        return false;
    take();
    return true;
}

static void skip_space(void) {
    while (width = UINT_MAX, isspace(peek()))
        take();
}

// A number that is too large wraps.
static bool scan_integer(uint8_t size, uint8_t base) {
    uint8_t number[sizeof(long long)] = {0};
    bool is_negative = take_if('-');
    if (!is_negative)
        take_if('+');
    bool has_digits = take_if('0');
    if (has_digits && (!base || base == 16) && take_if('x'))
        base = 16;
    else if (!base)
        base = has_digits ? 8 : 10;
    for (uint8_t digit; (digit = __c_digit_value((char)peek())) < base; has_digits = true) {
        __c_multiply_bytes(number, size, base, digit);
        take();
    }
    if (is_negative) {
        for (uint8_t i = 0; i != size; i++)
            number[i] ^= UINT8_MAX;
        __c_multiply_bytes(number, size, 1, 1);
    }
    if (to && has_digits)
        memcpy(to, number, size);
    return has_digits;
}

static char *float_text;
static uint8_t float_length;

static void keep(void) {
    float_text[float_length] = take();
    float_length += float_length != LONGEST_FLOAT;
}

static bool keep_if(char wanted) {
    if (tolower(peek()) != wanted)
        return false;
    keep();
    return true;
}

static bool keep_word(const char *word) {
    const char *next = word;
    while (*next && keep_if(*next))
        next++;
    return next != word;
}

static void keep_digits(uint8_t base) {
    while (__c_digit_value((char)peek()) < base)
        keep();
}

// It takes characters for as long as they may become a number, and then they must be one.
static bool scan_float(void) {
    char text[LONGEST_FLOAT + 1];
    float_text = text;
    float_length = 0;
    if (!keep_if('-'))
        keep_if('+');
    if (!keep_word("infinity") && !keep_word("nan")) {
        uint8_t base = keep_if('0') && keep_if('x') ? 16 : 10;
        keep_digits(base);
        if (keep_if('.'))
            keep_digits(base);
        if (float_length && keep_if(base == 16 ? 'p' : 'e')) {
            if (!keep_if('-'))
                keep_if('+');
            keep_digits(10);
        }
    }
    float_text[float_length] = '\0';
    char *end;
    float value = strtof(float_text, &end);
    if (*end || !float_length || float_length == LONGEST_FLOAT)
        return false;
    if (to)
        *(float *)to = value;
    return true;
}

// The set runs from `first` to just before `format`.
static bool is_in_set(const char *first, char character) {
    for (const char *next = first; next != format; next++) {
        bool is_range = *next == '-' && next != first && next + 1 != format;
        if (is_range ? character >= next[-1] && character <= next[1] : character == *next)
            return true;
    }
    return false;
}

static bool scan_text(char conversion) {
    const char *set = NULL;
    bool is_negated = false;
    if (IS(SET, '[')) {
        is_negated = *format == '^';
        set = format + is_negated;
        if (!*set || !(format = strchr(set + 1, ']')))
            return false;
    }
    unsigned start = taken;
    for (int next; (next = peek()) != EOF;) {
        if (IS(TEXT, 's') ? isspace(next) : set && is_in_set(set, (char)next) == is_negated)
            break;
        take();
        if (to)
            *to++ = (char)next;
    }
    format += set != NULL;
    if (IS(CHARACTER, 'c'))
        return !width;
    if (to && taken != start)
        *to = '\0';
    return taken != start;
}

typedef enum {
    MATCHED,
    ASSIGNED,
    MISMATCHED,
    ENDED,
} Outcome;

static uint8_t match(char character) {
    width = 1;
    int next = peek();
    if (next != character)
        return next == EOF ? ENDED : MISMATCHED;
    take();
    return MATCHED;
}

static uint8_t convert(void) {
    bool assigns = !NEEDS(STAR) || *format != '*';
    format += !assigns;
    unsigned most = 0;
    while (NEEDS(WIDTH) && isdigit(*format))
        most = most * 10 + (uint8_t)(*format++ - '0');
    uint8_t size = read_length();
    char conversion = *format++;
    if (NEEDS(CAPITALS))
        conversion = (char)tolower(conversion);
    if (!IS(CHARACTER, 'c') && !IS(SET, '[') && !IS(COUNT, 'n'))
        skip_space();
    if (conversion == '%')
        return match('%');
    to = assigns ? va_arg(arguments, char *) : NULL;
    if (IS(COUNT, 'n')) {
        for (unsigned count = taken; to && size; size--, count >>= 8)
            *to++ = (char)count;
        return MATCHED;
    }
    width = most ? most : IS(CHARACTER, 'c') ? 1 : UINT_MAX;
    if (peek() == EOF)
        return ENDED;
    bool matches = false;
    if (IS(SIGNED, 'd') || IS(UNSIGNED, 'u'))
        matches = scan_integer(size, 10);
    else if (IS(HEX, 'x') || IS(POINTER, 'p'))
        matches = scan_integer(size, 16);
    else if (IS(SIGNED, 'i') || IS(OCTAL, 'o'))
        matches = scan_integer(size, conversion == 'o' ? 8 : 0);
    else if (IS(TEXT, 's') || IS(CHARACTER, 'c') || IS(SET, '['))
        matches = scan_text(conversion);
    else if (IS(FIXED, 'f') || IS(EXPONENT, 'e') || IS(GENERAL, 'g') || IS(HEX_FLOAT, 'a'))
        matches = scan_float();
    return !matches ? MISMATCHED : assigns ? ASSIGNED : MATCHED;
}

static int scan(uint8_t from, const char *text, va_list list, const void *where) {
    place = from;
    string = where;
    stream = (FILE *)where;
    format = text;
    arguments = list;
    taken = 0;
    int count = 0;
    for (char character; (character = *format++);) {
        if (isspace(character)) {
            skip_space();
            continue;
        }
        uint8_t outcome = character == '%' ? convert() : match(character);
        if (outcome >= MISMATCHED)
            return outcome == ENDED && !count ? EOF : count;
        count += outcome == ASSIGNED;
    }
    return count;
}

// clang-format off
#define STATE(EACH) \
    EACH(place) EACH(string) EACH(stream) EACH(format) EACH(arguments) EACH(taken) EACH(width) \
    EACH(to) EACH(float_text) EACH(float_length)
// clang-format on

int __c_scan(uint8_t from, const char *text, va_list list, const void *where) {
    int count;
    KEEPING(STATE, NEEDS(REENTRY), count = scan(from, text, list, where))
    return count;
}

int vsscanf(const char *from, const char *text, va_list list) {
    return __c_scan(NEEDS_STRING, text, list, from);
}

int vfscanf(FILE *from, const char *text, va_list list) {
    return __c_scan(NEEDS_STREAM, text, list, from);
}

int vscanf(const char *text, va_list list) {
    return vfscanf(stdin, text, list);
}

int sscanf(const char *from, const char *text, ...) {
    va_list list;
    va_start(list, text);
    return vsscanf(from, text, list);
}

int fscanf(FILE *from, const char *text, ...) {
    va_list list;
    va_start(list, text);
    return vfscanf(from, text, list);
}

int scanf(const char *text, ...) {
    va_list list;
    va_start(list, text);
    return vscanf(text, list);
}
