#include "ld65x/compile/formats/needs.h"

#include "common/format_needs.h"

#include <ctype.h>
#include <stdbool.h>

static uint32_t needs_of_conversion(char letter) {
    switch (tolower((unsigned char)letter)) {
    case 'd':
    case 'i': return NEEDS_SIGNED;
    case 'u': return NEEDS_UNSIGNED;
    case 'o': return NEEDS_OCTAL;
    case 'x': return NEEDS_HEX;
    case 'p': return NEEDS_POINTER;
    case 'c': return NEEDS_CHARACTER;
    case 's': return NEEDS_TEXT;
    case 'n': return NEEDS_COUNT;
    case '[': return NEEDS_SET;
    case 'f': return NEEDS_FIXED;
    case 'e': return NEEDS_EXPONENT;
    case 'g': return NEEDS_GENERAL;
    case 'a': return NEEDS_HEX_FLOAT;
    default: return 0;
    }
}

// 0 if the character is not one that comes between % and the conversion.
static uint32_t needs_of_modifier(char character, uint32_t before) {
    bool is_in_precision = before & NEEDS_PRECISION;
    switch (character) {
    case '-': return NEEDS_LEFT;
    case '+':
    case ' ': return NEEDS_PLUS;
    case '#': return NEEDS_ALTERNATE;
    case '.': return NEEDS_PRECISION;
    case '*': return NEEDS_STAR | (is_in_precision ? 0 : NEEDS_WIDTH | NEEDS_LEFT);
    case 'h': return NEEDS_LENGTH | NEEDS_SHORT;
    case 'l': return NEEDS_LENGTH | (before & NEEDS_LONG ? NEEDS_LONG_LONG : NEEDS_LONG);
    case 'j': return NEEDS_LENGTH | NEEDS_LONG_LONG;
    case 'z':
    case 't':
    case 'L': return NEEDS_LENGTH;
    default: break;
    }
    return !isdigit((unsigned char)character) ? 0 : is_in_precision ? NEEDS_PRECISION : NEEDS_WIDTH;
}

// A % inside one of scanf's sets is read as a conversion, which ends with the set at the latest.
uint32_t needs_of_format(const char *format) {
    uint32_t all = 0;
    while (*format) {
        if (*format++ != '%')
            continue;
        uint32_t needs = NEEDS_PERCENT;
        for (uint32_t more; (more = needs_of_modifier(*format, needs)); format++)
            needs |= more;
        needs |= needs_of_conversion(*format);
        if (isupper((unsigned char)*format))
            needs |= NEEDS_CAPITALS;
        if (needs & NEEDS_FLOAT)
            needs &= ~(uint32_t)NEEDS_LONG;
        all |= needs;
        format += *format != '\0';
    }
    return all;
}
