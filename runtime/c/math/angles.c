// The functions of angles. The polynomials are Taylor's.
#include "../library.h"
#include "bits.h"

#include <string.h>

#define HALF_PI_TAIL (-4.371139000186e-08) // what M_PI_2 lacks

typedef struct {
    float rest;
    uint8_t quadrant;
} Angle;

// Splits it into the nearest multiple of pi/2 and the rest. It is multiplied by 2/pi exactly,
// leaving out the bytes that make only whole turns or matter too little.
static Angle reduce(float x) {
    enum {
        PLACES = 26, // the bytes of the table's fraction
        SIZE = 13,   // of the product, whose top byte is its whole part
    };
    static const uint8_t TWO_OVER_PI[] = {
        0x51, 0xfe, 0x41, 0x90, 0x43, 0x3c, 0x99, 0x95, 0x62, 0xdb, 0xc0, 0xdd, 0x34, 0xf5, 0xd1,
        0x57, 0x27, 0xfc, 0x29, 0x15, 0x44, 0x4e, 0x6e, 0x83, 0xf9, 0xa2, 0x00, 0x00, 0x00, 0x00};
    if (magnitude_of(x) <= bits_of(M_PI_4))
        return (Angle){x, 0};
    Parts parts = __c_unpack(x);
    uint32_t mantissa = parts.mantissa;
    uint8_t position = (uint8_t)(parts.exponent + 1), product[SIZE + 3], part[SIZE];
    mantissa <<= position % 8;
    const uint8_t *window = TWO_OVER_PI + PLACES + 3 - (SIZE - 1) - position / 8;
    memset(product, 0, sizeof product);
    for (uint8_t row = 0; mantissa; row++, mantissa >>= 8) {
        memcpy(part, window, SIZE);
        __c_multiply_bytes(part, SIZE - row, (uint8_t)mantissa, 0);
        unsigned sum = 0;
        for (uint8_t i = row; i != SIZE; i++, sum >>= 8)
            product[i] = (uint8_t)(sum += product[i] + part[i - row]);
    }
    uint8_t flip = product[SIZE - 2] & 0x80 ? UINT8_MAX : 0, top = SIZE - 2;
    uint8_t quadrant = (uint8_t)(product[SIZE - 1] - flip);
    for (uint8_t i = 0; i != SIZE; i++)
        product[i] ^= flip;
    while (!product[top])
        top--;
    uint32_t fraction;
    memcpy(&fraction, product + top - 3, sizeof fraction);
    float angle = ldexp((float)fraction * M_PI_2, 8 * (top - 3 - (SIZE - 1)));
    if (is_negative(x))
        quadrant = (uint8_t)-quadrant;
    return (Angle){is_negative(x) != (flip != 0) ? -angle : angle, quadrant};
}

// Of x and so many right angles.
static float sine(float x, uint8_t right_angles) {
    static const float SINE[] = {1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6};
    static const float COSINE[] = {-1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -0.5, 1};
    float square = x * x;
    if (right_angles & 1)
        x = POLYNOMIAL(square, COSINE);
    else if (magnitude_of(square))
        x += x * square * POLYNOMIAL(square, SINE);
    return right_angles & 2 ? -x : x;
}

double sin(double x) {
    if (!is_finite(x))
        return no_number(x);
    Angle angle = reduce(x);
    return sine(angle.rest, angle.quadrant);
}

double cos(double x) {
    if (!is_finite(x))
        return no_number(x);
    Angle angle = reduce(x);
    return sine(angle.rest, angle.quadrant + 1);
}

double tan(double x) {
    if (!is_finite(x))
        return no_number(x);
    Angle angle = reduce(x);
    return sine(angle.rest, angle.quadrant) / sine(angle.rest, angle.quadrant + 1);
}

// Of y/x, where neither is negative and one is finite and not 0. It is found from the nearest of
// three angles: 0, that whose tangent is a half, and pi/4; or from their complements.
static float angle_of(float y, float x) {
    static const float SERIES[] = {-1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3};
    bool is_steep = bits_of(y) > bits_of(x);
    float t = is_steep ? x / y : y / x, base = 0, tail = 0;
    if (bits_of(t) > bits_of(0.72)) {
        t = (t - 1) / (t + 1);
        base = M_PI_4;
        tail = HALF_PI_TAIL / 2;
    } else if (bits_of(t) > bits_of(0.28)) {
        t = (t - 0.5) / (1 + 0.5 * t);
        base = 0.4636476090008061;
        tail = 5.012158655277e-09;
    }
    float square = t * t;
    t += t * square * POLYNOMIAL(square, SERIES) + tail;
    return is_steep ? M_PI_2 - base - (t - HALF_PI_TAIL) : base + t;
}

double atan2(double y, double x) {
    if (is_nan(x) || is_nan(y))
        return NAN;
    float angle = !magnitude_of(y)                     ? 0
                  : magnitude_of(y) == magnitude_of(x) ? M_PI_4
                                                       : angle_of(fabs(y), fabs(x));
    return copysign(is_negative(x) ? M_PI - (angle - 2 * HALF_PI_TAIL) : angle, y);
}

double atan(double x) {
    return atan2(x, 1);
}

// The other side of a right triangle whose longest is 1.
static float other_side(float x) {
    return sqrt(magnitude_of(x) < bits_of(0.5) ? 1 - x * x : (1 - x) * (1 + x));
}

double asin(double x) {
    return atan2(x, other_side(x));
}

double acos(double x) {
    return atan2(other_side(x), x);
}

ALSO_FOR_FLOAT(acos)
ALSO_FOR_FLOAT(asin)
ALSO_FOR_FLOAT(atan)
ALSO_FOR_FLOAT(cos)
ALSO_FOR_FLOAT(sin)
ALSO_FOR_FLOAT(tan)
ALSO_FOR_FLOATS(atan2)
