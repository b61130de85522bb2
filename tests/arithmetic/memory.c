#include "common/vector.h"
#include "tests/arithmetic/trials.h"

#include <stdio.h>
#include <string.h>

enum {
    BUFFER = 1280, // as in main.c
    SLACK = 16,
};

// As sum_buffer() there.
static uint16_t sum_of(const uint8_t *buffer) {
    uint8_t sum = 0, sum_of_sums = 0;
    for (unsigned i = 0; i < BUFFER; i++) {
        sum += buffer[i];
        sum_of_sums += sum;
    }
    return (uint16_t)(sum_of_sums << 8 | sum);
}

// A fill, a copy from one half of the buffer to the other, or a move that overlaps.
void memory_trial(Dice *dice, Sample *samples) {
    static const unsigned EDGES[] = {1, 2, 127, 128, 129, 255, 256, 257, 511, 512, 513};
    unsigned kind = roll(dice, 4), most = BUFFER / 2 - 2 * SLACK;
    unsigned count = one_in(dice, 3) ? EDGES[roll(dice, COUNT_OF(EDGES))]
                                     : 1 + roll(dice, one_in(dice, 2) ? 40 : most);
    unsigned slide = one_in(dice, 2) ? SLACK - 1 : 0, to = roll(dice, SLACK);
    unsigned from = kind == 3 ? roll(dice, 2 * SLACK) : BUFFER / 2 + roll(dice, SLACK);
    unsigned mask = kind == 2 || one_in(dice, 2) ? 0 : one_in(dice, 2) ? 0x3f : 0x1ff;
    const char *qualifier = one_in(dice, 4) ? "volatile " : "";
    printf("U1 *to = buffer + %u + (A(U1) & %u); U2 count = %u + (B(U2) & %u); set_buffer(); ", to,
           slide, mask ? 0 : count, mask);
    if (kind == 0)
        printf("memset(to, A(U1), count);");
    else if (kind == 2)
        printf("typedef %sstruct { U1 at[%u]; } T; *(T *)to = *(T *)(buffer + %u);", qualifier,
               count, from);
    else
        printf("%s(to, buffer + %u, count);", kind == 1 ? "memcpy" : "memmove", from);
    printf(" X(U2) = sum_buffer();");
    for (Sample *sample = samples; sample < samples + SAMPLES; sample++) {
        sample->a = roll(dice, 256);
        sample->b = random_number(dice, 2);
        uint8_t buffer[BUFFER];
        for (unsigned i = 0; i < BUFFER; i++)
            buffer[i] = (uint8_t)(i + (i >> 8) * 37);
        uint8_t *place = buffer + to + (sample->a & slide);
        size_t size = mask ? sample->b & mask : count;
        if (kind)
            memmove(place, buffer + from, size);
        else
            memset(place, (int)sample->a, size);
        sample->x = sum_of(buffer);
    }
}
