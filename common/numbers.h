// The types of numbers that a source can declare: integers such as `i16`, fixed point such as
// `u8.8`, and decimal digits such as `bcd6`. All have their low byte first.
#ifndef COMMON_NUMBERS_H
#define COMMON_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_NUMBER_SIZE = 4,
    MAX_FRACTION_BITS = 24,
    MAX_ELEMENTS = 256,
    REAL_FRACTION_BITS = 16, // to which a formula rounds a real constant
};

typedef struct {
    uint8_t size;     // in bytes; 0 for no type
    uint8_t fraction; // the bits after the point
    bool is_signed;
    bool is_decimal; // two digits in each byte
} NumberType;

// A type in one byte, as items, symbols and files hold it.
typedef uint8_t TypeCode;
enum {
    UNTYPED = 0,
    FIRST_DECIMAL_CODE = 1 + (MAX_FRACTION_BITS + 1) * 2 * MAX_NUMBER_SIZE,
};

TypeCode type_code(NumberType type);
NumberType number_type(TypeCode code);
bool type_code_is_sound(unsigned code);

typedef struct {
    char text[12];
} TypeName;

TypeName spell_type(NumberType type);

// The bounds of its values, in units of its last bit or digit.
int64_t type_least(NumberType type);
int64_t type_most(NumberType type);

// The bytes that hold a value within those bounds.
uint32_t stored_number(NumberType type, int64_t units);

// A number with `from` bits after the point as one with `to`, rounded down.
int64_t rescaled(int64_t units, unsigned from, unsigned to);

// For messages: "u8 holds 0 to 255".
typedef struct {
    char text[80];
} BoundsText;

BoundsText type_bounds_text(NumberType type);

#endif
