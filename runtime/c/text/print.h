// What the conversions of printf share.
#include "../library.h"
#include "common/format_needs.h"

#include <stdarg.h>

extern const uint32_t __c_print_needs;
#define NEEDS(part) (__c_print_needs & NEEDS_##part)

enum {
    FLAG_LEFT = 1,
    FLAG_ZEROS = 2,
    FLAG_ALTERNATE = 4,
    FLAG_CAPITALS = 8,
    FLAG_PRECISION = 16,
};

// The conversion in hand.
extern uint8_t __c_print_flags;
extern unsigned __c_print_precision;
extern char __c_print_sign; // or 0

#define HAS(flag) (NEEDS(flag) && __c_print_flags & FLAG_##flag)

void __c_print_character(char character);
void __c_print_letter(char letter); // as a capital, if the conversion is one
void __c_print_digit(uint8_t value);

// Prints what comes before so many characters: blanks, the sign, 0x and zeros.
void __c_begin_field(unsigned length, bool has_prefix);

void __c_print_float(char conversion, const uint8_t *bytes);
