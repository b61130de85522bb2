/* Turns points in fixed point, projects them, and shades the boxes round them in a bitmap. */
#include <stdint.h>

typedef int16_t fixed;
typedef struct {
    fixed x, y, z;
} Vector;

volatile uint8_t seed[1] = {3};

static const fixed quarter[9] = {0, 50, 98, 142, 181, 213, 237, 251, 256};
static uint8_t bitmap[64][16];
static Vector stars[10];

static fixed sine(int angle) {
    angle &= 31;
    int part = angle & 15;
    fixed value = quarter[part > 8 ? 16 - part : part];
    return angle < 16 ? value : -value;
}

static fixed times(fixed a, fixed b) {
    return (int32_t)a * b >> 8;
}

static Vector turn(Vector v, int angle) {
    fixed s = sine(angle), c = sine(angle + 8);
    Vector r = {times(v.x, c) - times(v.z, s), v.y, times(v.x, s) + times(v.z, c)};
    return r;
}

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static void span(int y, int from, int to) {
    for (int x = from; x <= to; x++)
        bitmap[y][x / 8] ^= 0x80 >> x % 8;
}

int main(void) {
    uint16_t sum = 0;
    for (int i = 0; i < 10; i++) {
        stars[i].x = i * 37 % 200 - 100;
        stars[i].y = i * 53 % 120 - 60;
        stars[i].z = i * 71 % 200 - 100;
    }
    for (int frame = 0; frame < 8; frame++)
        for (int i = 0; i < 10; i++) {
            Vector v = turn(stars[i], frame * seed[0]);
            int depth = v.z + 300, radius = 800 / depth;
            int x = 64 + v.x * 128 / depth, y = 32 + v.y * 128 / depth;
            for (int row = clamp(y - radius, 0, 63); row <= clamp(y + radius, 0, 63); row++)
                span(row, clamp(x - radius, 0, 127), clamp(x + radius, 0, 127));
        }
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 16; x++)
            sum += bitmap[y][x] ^ y;
    return (sum & 0xffff) != 5318u;
}
