/* Products of 16 and 32 bits. */
#include <stdint.h>

volatile uint16_t seed[1] = {12345};

int main(void) {
    uint16_t word = seed[0];
    uint32_t sum = word;
    for (uint8_t i = 0; i < 100; i++) {
        word = (unsigned)word * seed[0] + i;
        sum += (uint32_t)word * seed[0];
        sum ^= sum * (sum >> 7);
    }
    return sum != 3794601742ul;
}
