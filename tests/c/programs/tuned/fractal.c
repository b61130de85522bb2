/* The Mandelbrot set in 4.12 fixed point, shaded by square roots and smoothed. */
#include <stdint.h>

#define COLUMNS 14
#define ROWS 8
#define LIMIT 8
#define ONE 4096

typedef int16_t fixed;

typedef struct {
    fixed re, im;
} point;

volatile int16_t seed[1] = {-7900};

static uint8_t picture[ROWS][COLUMNS];

static fixed multiply(fixed a, fixed b) {
    return (fixed)(((int32_t)a * b) >> 12);
}

static uint8_t is_far(fixed value) {
    return value >= 2 * ONE || value <= -2 * ONE;
}

static uint8_t escape_time(const point *c) {
    point z;
    uint8_t n;
    z = *c;
    for (n = 0; n < LIMIT && !is_far(z.re) && !is_far(z.im); n++) {
        fixed re2 = multiply(z.re, z.re), im2 = multiply(z.im, z.im);
        if (re2 + im2 > 4 * ONE)
            break;
        z.im = 2 * multiply(z.re, z.im) + c->im;
        z.re = re2 - im2 + c->re;
    }
    return n;
}

static uint8_t square_root(uint16_t value) {
    uint16_t root = 0, bit = 0x4000;
    while (bit > value)
        bit >>= 2;
    for (; bit; bit >>= 2) {
        if (value >= root + bit) {
            value -= root + bit;
            root = (root >> 1) + bit;
        } else {
            root >>= 1;
        }
    }
    return (uint8_t)root;
}

static uint8_t blend(uint8_t from, uint8_t to, uint8_t part) {
    return (uint8_t)(((uint16_t)from * (255 - part) + (uint16_t)to * part) >> 8);
}

static void render(fixed left, fixed step) {
    point c;
    uint8_t x, y;
    c.im = -ONE;
    for (y = 0; y < ROWS; y++) {
        c.re = left;
        for (x = 0; x < COLUMNS; x++) {
            picture[y][x] = square_root(escape_time(&c) * 6000u);
            c.re += step;
        }
        c.im += 2 * ONE / ROWS;
    }
}

int main(void) {
    uint16_t sum = 0;
    uint8_t x, y;
    fixed left = seed[0];
    render(left, (ONE / 2 - left) / COLUMNS);
    for (y = 0; y < ROWS; y++)
        for (x = 1; x < COLUMNS; x++)
            sum = (sum << 1 | sum >> 15) + blend(picture[y][x - 1], picture[y][x], x * 18);
    return sum != 0xFCF8;
}
