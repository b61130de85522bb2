// The printf family. Each part is behind a test of NEEDS, which the linker turns into a constant.
#include "print.h"

const uint32_t __c_print_needs = NEEDS_ALL;
const char __c_print_alphabet[] = "aA"; // tells the linker how the formats are encoded

uint8_t __c_print_flags;
unsigned __c_print_precision;
char __c_print_sign;

static uint8_t place;
static char *next;  // it counts the characters, wherever they go
static size_t room; // of a bounded string, without its end
static FILE *stream;
static bool has_failed;

static const char *format;
static va_list arguments;
static unsigned padding;

// It is known without a test if the program prints to no other kind of place.
#define GOES_TO(kind) (NEEDS(kind) && (NEEDS(ANY_PLACE) == NEEDS_##kind || place & NEEDS_##kind))

void __c_print_character(char character) {
    if (GOES_TO(STRING)) {
        *next = character;
    } else if (GOES_TO(CONSOLE)) {
        __c_console_put(character);
    } else if (GOES_TO(STREAM)) {
        has_failed |= fputc(character, stream) == EOF;
    } else if (NEEDS(BOUNDED_STRING) && room) {
        room--;
        *next = character;
    }
    next++;
}

void __c_print_letter(char letter) {
    __c_print_character(HAS(CAPITALS) ? letter ^ 'a' ^ 'A' : letter);
}

void __c_print_digit(uint8_t value) {
    if ((NEEDS(HEX) || NEEDS(POINTER) || NEEDS(HEX_FLOAT)) && value > 9)
        __c_print_letter((char)(value - 10 + 'a'));
    else
        __c_print_character(value | '0');
}

static void pad(char character) {
    for (; padding; padding--)
        __c_print_character(character);
}

#define HAS_SIGN ((NEEDS(SIGNED) || NEEDS(FLOAT)) && __c_print_sign)

void __c_begin_field(unsigned length, bool has_prefix) {
    if (NEEDS(WIDTH)) {
        length += (uint8_t)(HAS_SIGN + 2 * has_prefix);
        padding = padding > length ? padding - length : 0;
        if (!HAS(LEFT) && !(__c_print_flags & FLAG_ZEROS))
            pad(' ');
    }
    if (HAS_SIGN)
        __c_print_character(__c_print_sign);
    if (has_prefix) {
        __c_print_character('0');
        __c_print_letter('x');
    }
    if (NEEDS(WIDTH) && !HAS(LEFT))
        pad('0');
}

static void begin_plain_field(unsigned length) {
    __c_print_sign = 0;
    __c_print_flags &= (uint8_t)~FLAG_ZEROS;
    __c_begin_field(length, false);
}

static void print_text(const char *text) {
    if (!text)
        text = "(null)";
    if (!NEEDS(WIDTH) && !NEEDS(PRECISION)) {
        for (; *text; text++)
            __c_print_character(*text);
        return;
    }
    unsigned length = 0;
    while ((!HAS(PRECISION) || length != __c_print_precision) && text[length])
        length++;
    begin_plain_field(length);
    for (; length; length--)
        __c_print_character(*text++);
}

static union {
    uint8_t bytes[sizeof(long long)];
    unsigned word;
} number;
static uint8_t digits[22]; // their values, the lowest first

// Each of these three returns the number of digits, of which the highest may be zeros.

static uint8_t find_decimal_digits(void) {
    unsigned rest = number.word;
    uint8_t count = 1;
    for (uint8_t i = 4; i; i--) {
        static const uint8_t LOW[] = {10, 100, 1000 & 0xff, 10000 & 0xff};
        static const uint8_t HIGH[] = {0, 0, 1000 >> 8, 10000 >> 8};
        unsigned power = (unsigned)HIGH[i - 1] << 8 | LOW[i - 1];
        uint8_t digit = 0;
        for (; rest >= power; rest -= power)
            digit++;
        digits[i] = digit;
        count++;
    }
    digits[0] = (uint8_t)rest;
    return count;
}

static uint8_t find_hex_digits(uint8_t size) {
    uint8_t count = 0;
    for (uint8_t i = 0; i != size; i++) {
        digits[count++] = number.bytes[i] & 0xf;
        digits[count++] = number.bytes[i] >> 4;
    }
    return count;
}

static uint8_t find_digits(uint8_t size, uint8_t base) {
    uint8_t count = 0;
    for (;;) {
        while (!number.bytes[size - 1])
            if (!--size)
                return count;
        digits[count++] = __c_divide_bytes(number.bytes, size, base);
    }
}

// Leaves its magnitude in `number`, and returns the size of that.
static uint8_t take_integer(uint8_t size, bool is_signed) {
    if (NEEDS(LONG) || NEEDS(LONG_LONG)) {
        uint8_t i = 0;
        do
            number.bytes[i] = (uint8_t)arguments[i];
        while (++i < size || i < sizeof(int));
        arguments += i;
    } else {
        number.word = va_arg(arguments, unsigned);
    }
    if (NEEDS(SHORT) && size == sizeof(char))
        number.word = is_signed ? (unsigned)(int8_t)number.bytes[0] : number.bytes[0];
    if (size < sizeof(int) || !(NEEDS(LONG) || NEEDS(LONG_LONG)))
        size = sizeof(int);
    if (!is_signed) {
        __c_print_sign = 0;
    } else if (number.bytes[size - 1] & 0x80) {
        __c_print_sign = '-';
        if (NEEDS(LONG) || NEEDS(LONG_LONG)) {
            uint8_t i = 0;
            while (!number.bytes[i])
                i++;
            number.bytes[i] = (uint8_t)-number.bytes[i];
            while (++i != size)
                number.bytes[i] ^= UINT8_MAX;
        } else {
            number.word = -number.word;
        }
    }
    return size;
}

#define IS(part, letter) (NEEDS(part) && conversion == (letter))

static void print_integer(char conversion, uint8_t size) {
    size = take_integer(size, IS(SIGNED, 'd') || IS(SIGNED, 'i'));
    bool is_hex = IS(HEX, 'x') || IS(POINTER, 'p'), is_octal = IS(OCTAL, 'o');
    uint8_t count = 0;
    if (is_hex)
        count = find_hex_digits(size);
    else if (is_octal || size != sizeof(int))
        count = find_digits(size, is_octal ? 8 : 10);
    else if (NEEDS(SIGNED) || NEEDS(UNSIGNED))
        count = find_decimal_digits();
    while (count && !digits[count - 1])
        count--;

    unsigned zeros = !count;
    if (HAS(PRECISION)) {
        __c_print_flags &= (uint8_t)~FLAG_ZEROS;
        zeros = __c_print_precision > count ? __c_print_precision - count : 0;
    }
    if (is_octal && HAS(ALTERNATE) && !zeros)
        zeros = 1;
    __c_begin_field(zeros + count, IS(POINTER, 'p') || (is_hex && HAS(ALTERNATE) && count));
    for (; zeros; zeros--)
        __c_print_character('0');
    while (count)
        __c_print_digit(digits[--count]);
}

static void store_count(uint8_t size, unsigned count) {
    uint8_t *to = va_arg(arguments, uint8_t *);
    for (uint8_t i = 0; i != size; i++, count >>= 8)
        to[i] = (uint8_t)count;
}

static int read_number(void) {
    if (NEEDS(STAR) && *format == '*') {
        format++;
        return va_arg(arguments, int);
    }
    int value = 0;
    for (uint8_t digit; (digit = (uint8_t)(*format - '0')) <= 9; format++)
        value = value * 10 + digit;
    return value;
}

static void read_flags(void) {
    for (;; format++) {
        char flag = *format;
        if (NEEDS(WIDTH) && flag == '0')
            __c_print_flags |= FLAG_ZEROS;
        else if (NEEDS(LEFT) && flag == '-')
            __c_print_flags |= FLAG_LEFT;
        else if (NEEDS(ALTERNATE) && flag == '#')
            __c_print_flags |= FLAG_ALTERNATE;
        else if (NEEDS(PLUS) && (flag == '+' || flag == ' '))
            __c_print_sign |= flag; // a plus has all the bits of a blank
        else
            return;
    }
}

static void read_width_and_precision(void) {
    if (NEEDS(WIDTH)) {
        int width = read_number();
        if (NEEDS(STAR) && width < 0) {
            __c_print_flags |= FLAG_LEFT;
            width = -width;
        }
        padding = (unsigned)width;
    }
    if (NEEDS(PRECISION) && *format == '.') {
        format++;
        int precision = read_number();
        __c_print_precision = (unsigned)precision;
        if (!NEEDS(STAR) || precision >= 0)
            __c_print_flags |= FLAG_PRECISION;
    }
}

#include "lengths.h"

// A conversion that is not known prints its letter, which serves for %% too.
static void convert(const char *start) {
    __c_print_flags = __c_print_sign = 0;
    read_flags();
    read_width_and_precision();
    uint8_t size = read_length();
    char conversion = *format;
    if (!conversion)
        return;
    format++;
    if (NEEDS(CAPITALS) &&
        (conversion == 'X' || (uint8_t)(conversion - 'E') <= 'G' - 'E' || conversion == 'A')) {
        __c_print_flags |= FLAG_CAPITALS;
        conversion ^= 'a' ^ 'A';
    }
    if (IS(SIGNED, 'd') || IS(UNSIGNED, 'u') || IS(HEX, 'x') || IS(SIGNED, 'i') || IS(OCTAL, 'o') ||
        IS(POINTER, 'p')) {
        print_integer(conversion, size);
    } else if (IS(TEXT, 's')) {
        print_text(va_arg(arguments, const char *));
    } else if (IS(CHARACTER, 'c')) {
        begin_plain_field(1);
        __c_print_character((char)va_arg(arguments, int));
    } else if (IS(FIXED, 'f') || IS(EXPONENT, 'e') || IS(GENERAL, 'g') || IS(HEX_FLOAT, 'a')) {
        __c_print_float(conversion, (const uint8_t *)arguments);
        arguments += sizeof(double);
    } else if (IS(COUNT, 'n')) {
        store_count(size, (unsigned)(next - start));
    } else {
        __c_print_character(conversion);
        return;
    }
    if (NEEDS(WIDTH) && NEEDS(LEFT))
        pad(' ');
}

static int print(uint8_t to, const char *text, va_list list, void *where, size_t size) {
    place = to;
    arguments = list;
    if (NEEDS(STRING) || NEEDS(BOUNDED_STRING))
        next = where;
    if (NEEDS(BOUNDED_STRING))
        room = size ? size - 1 : 0;
    if (NEEDS(STREAM)) {
        stream = where;
        has_failed = false;
    }
    char *start = next;
    for (char character; (character = *text++);) {
        if (character != '%') {
            __c_print_character(character);
        } else {
            format = text;
            convert(start);
            text = format;
        }
    }
    if (GOES_TO(STRING))
        *next = '\0';
    else if (GOES_TO(BOUNDED_STRING) && size)
        start[size - 1 - room] = '\0';
    return NEEDS(STREAM) && has_failed ? EOF : (int)(next - start);
}

// clang-format off
#define STATE(EACH) \
    EACH(__c_print_flags) EACH(__c_print_precision) EACH(__c_print_sign) EACH(place) EACH(next) \
    EACH(room) EACH(stream) EACH(has_failed) EACH(format) EACH(arguments) EACH(padding) \
    EACH(number) EACH(digits)
// clang-format on

int __c_print(uint8_t to, const char *text, va_list list, void *where, size_t size) {
    int length;
    KEEPING(STATE, NEEDS(REENTRY), length = print(to, text, list, where, size))
    return length;
}

int vprintf(const char *text, va_list list) {
    return NEEDS(PERCENT) ? __c_print(NEEDS_CONSOLE, text, list, NULL, 0) : __c_console_text(text);
}

int vsprintf(char *string, const char *text, va_list list) {
    return __c_print(NEEDS_STRING, text, list, string, 0);
}

int vsnprintf(char *string, size_t size, const char *text, va_list list) {
    return __c_print(NEEDS_BOUNDED_STRING, text, list, string, size);
}

int vfprintf(FILE *to, const char *text, va_list list) {
    return __c_print(NEEDS_STREAM, text, list, to, 0);
}

int printf(const char *text, ...) {
    va_list list;
    va_start(list, text);
    return vprintf(text, list);
}

int sprintf(char *string, const char *text, ...) {
    va_list list;
    va_start(list, text);
    return vsprintf(string, text, list);
}

int snprintf(char *string, size_t size, const char *text, ...) {
    va_list list;
    va_start(list, text);
    return vsnprintf(string, size, text, list);
}

int fprintf(FILE *to, const char *text, ...) {
    va_list list;
    va_start(list, text);
    return vfprintf(to, text, list);
}
