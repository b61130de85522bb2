/* Quotients and remainders of 16 and 32 bits, by large and small divisors. */
#include <stdint.h>

volatile uint16_t seed[1] = {12345};

int main(void) {
    uint16_t word = seed[0];
    uint32_t sum = word;
    for (uint8_t i = 0; i < 100; i++) {
        word = word * 5u + 13849u;
        uint16_t divisor = (seed[0] >> (i & 7) * 2) + 2;
        sum += word / divisor;
        sum += (int16_t)word % (int16_t)(divisor + 1);
        sum += (sum << 9) / divisor;
    }
    return sum != 2537286475ul;
}
