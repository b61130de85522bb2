// Seeded numbers that are the same on the host and the 6502.
#include <stdint.h>
#include <string.h>

#ifndef ROUNDS
#define ROUNDS 100
#endif

static uint32_t dice = 0x2545f491;

static inline uint32_t roll(void) {
    dice ^= dice << 13;
    dice ^= dice >> 17;
    return dice ^= dice << 5;
}

static inline unsigned below(unsigned count) {
    return (uint16_t)roll() % count;
}

#define PICK(array) ((array)[below(sizeof(array) / sizeof *(array))])

static inline float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline unsigned long bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
