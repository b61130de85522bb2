/* Clipped lines and circles on a bitmap of one bit a pixel, in plain int. */
#include <stdlib.h>
#include <string.h>

#define WIDTH 128
#define HEIGHT 96

volatile unsigned seed[1] = {0x1357};

static unsigned char bitmap[HEIGHT][WIDTH / 8];
static unsigned state;

static int random_below(int limit) {
    state = state * 25173u + 13849u;
    return (state >> 4) % limit;
}

static void plot(int x, int y) {
    if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT)
        bitmap[y][x / 8] ^= 0x80 >> (x % 8);
}

static void line(int x0, int y0, int x1, int y1) {
    int dx = abs(x1 - x0), dy = -abs(y1 - y0);
    int step_x = x0 < x1 ? 1 : -1, step_y = y0 < y1 ? 1 : -1;
    int error = dx + dy;
    for (;;) {
        int twice = 2 * error;
        plot(x0, y0);
        if (x0 == x1 && y0 == y1)
            break;
        if (twice >= dy) {
            error += dy;
            x0 += step_x;
        }
        if (twice <= dx) {
            error += dx;
            y0 += step_y;
        }
    }
}

static void plot_four(int x, int y, int dx, int dy) {
    plot(x + dx, y + dy);
    plot(x - dy, y + dx);
    plot(x - dx, y - dy);
    plot(x + dy, y - dx);
}

static void circle(int x, int y, int radius) {
    int dx = radius, dy = 0, error = 1 - radius;
    while (dx >= dy) {
        plot_four(x, y, dx, dy);
        plot_four(x, y, dy, dx);
        dy++;
        if (error < 0) {
            error += 2 * dy + 1;
        } else {
            dx--;
            error += 2 * (dy - dx) + 1;
        }
    }
}

static unsigned digest(void) {
    unsigned sum = 0;
    int x, y;
    for (y = 0; y < HEIGHT; y++)
        for (x = 0; x < WIDTH / 8; x++)
            sum = sum * 3 + bitmap[y][x];
    return sum;
}

int main(void) {
    int i, x = 0, y = 0;
    unsigned sum;
    state = seed[0];
    memset(bitmap, 0x11, sizeof(bitmap));
    for (i = 0; i < 30; i++) {
        int next_x = random_below(WIDTH + 20) - 10;
        int next_y = random_below(HEIGHT + 20) - 10;
        line(x, y, next_x, next_y);
        if (i % 4 == 0)
            circle(next_x, next_y, 5 + random_below(30));
        x = next_x;
        y = next_y;
    }
    sum = digest();
    return sum != 0x1F82;
}
