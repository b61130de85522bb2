// What the functions of math.h share.
#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define SIGN 0x80000000UL
#define INFINITE 0x7f800000UL
#define IMPLIED_BIT 0x00800000UL
#define ONE 0x3f800000UL

enum {
    BIAS = 127,
    MANTISSA_BITS = 23,
};

typedef union {
    float value;
    uint32_t bits;
} Float;

static inline uint32_t bits_of(float x) {
    return (Float){.value = x}.bits;
}

static inline float float_of(uint32_t bits) {
    return (Float){.bits = bits}.value;
}

static inline uint32_t magnitude_of(float x) {
    return bits_of(x) & ~SIGN;
}

static inline uint8_t biased_exponent(float x) {
    return (uint8_t)((uint16_t)(bits_of(x) >> 16) >> 7);
}

static inline bool is_negative(float x) {
    return bits_of(x) >> 31;
}

static inline bool is_nan(float x) {
    return magnitude_of(x) > INFINITE;
}

static inline bool is_finite(float x) {
    return biased_exponent(x) != UINT8_MAX;
}

// Of a domain error, unless the argument was no number already.
static inline float no_number(float x) {
    if (!is_nan(x))
        errno = EDOM;
    return NAN;
}

// The coefficients begin with that of the highest power.
float __c_polynomial(float x, const float *coefficients, uint8_t count);
#define POLYNOMIAL(x, coefficients)                                                                \
    __c_polynomial(x, coefficients, sizeof(coefficients) / sizeof *(coefficients))

typedef struct {
    uint32_t mantissa; // 24 bits, of which the highest is set
    int exponent;      // the power of 2 that this bit is worth
} Parts;

Parts __c_unpack(float x); // for a finite x other than 0

// float and double are alike, so each function has both names.
#define ALSO_FOR_FLOAT(name)                                                                       \
    float name##f(float x) {                                                                       \
        return name(x);                                                                            \
    }
#define ALSO_FOR_FLOATS(name)                                                                      \
    float name##f(float x, float y) {                                                              \
        return name(x, y);                                                                         \
    }
