// One of Marsaglia's xorshift generators, with a period of 2^32 - 1. Each of its shifts is within
// a bit of whole bytes.
#include <stdint.h>
#include <stdlib.h>

// The halves differ, so this is never 0.
#define STATE_OF(seed) ((uint32_t)((seed) ^ 0x9e37U) << 16 | (seed))

static uint32_t state = STATE_OF(1U);

int rand(void) {
    state ^= state << 8;
    state ^= state >> 9;
    state ^= state << 23;
    return (int)(((uint16_t)(state >> 16) + (uint16_t)state) & RAND_MAX);
}

void srand(unsigned seed) {
    state = STATE_OF(seed);
}
