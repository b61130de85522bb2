/* Triangles are outlined into tables of edges and filled with patterns, in bytes and globals. */
typedef unsigned char u8;
typedef unsigned int u16;

#define HEIGHT 64
#define STRIDE 16

volatile u8 seed[1] = {0xA9};

const u8 from_bit[8] = {0xFF, 0x7F, 0x3F, 0x1F, 0x0F, 0x07, 0x03, 0x01};
const u8 to_bit[8] = {0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF};
const u8 shades[8] = {0x88, 0x22, 0xAA, 0x55, 0xEE, 0xBB, 0xFF, 0xFF};

u8 bitmap[HEIGHT * STRIDE];
u8 left[HEIGHT], right[HEIGHT];
u8 corner_x[3], corner_y[3];
u8 pen_x, pen_y, noise;

u8 random8(void) {
    noise = noise * 5 + 17;
    return noise ^ (noise >> 4);
}

void mark(void) {
    if (pen_x < left[pen_y])
        left[pen_y] = pen_x;
    if (pen_x > right[pen_y])
        right[pen_y] = pen_x;
}

void edge_to(u8 x, u8 y) {
    u8 dx = x > pen_x ? x - pen_x : pen_x - x;
    u8 dy = y > pen_y ? y - pen_y : pen_y - y;
    u8 step_x = x > pen_x ? 1 : 0xFF;
    u8 step_y = y > pen_y ? 1 : 0xFF;
    u8 steps = dx > dy ? dx : dy;
    u8 error_x = steps >> 1, error_y = steps >> 1, n;
    for (n = steps; n != 0; --n) {
        error_x += dx;
        if (error_x >= steps) {
            error_x -= steps;
            pen_x += step_x;
        }
        error_y += dy;
        if (error_y >= steps) {
            error_y -= steps;
            pen_y += step_y;
        }
        mark();
    }
}

void span(u8 *row, u8 from, u8 to, u8 pattern) {
    u8 column = from >> 3, last = to >> 3, mask = from_bit[from & 7];
    while (column < last) {
        row[column] = (row[column] & ~mask) | (pattern & mask);
        mask = 0xFF;
        ++column;
    }
    mask &= to_bit[to & 7];
    row[column] = (row[column] & ~mask) | (pattern & mask);
}

void triangle(u8 shade) {
    u8 y;
    u8 *row;
    for (y = 0; y < HEIGHT; ++y) {
        left[y] = 0xFF;
        right[y] = 0;
    }
    pen_x = corner_x[2];
    pen_y = corner_y[2];
    for (y = 0; y < 3; ++y)
        edge_to(corner_x[y], corner_y[y]);
    row = bitmap;
    for (y = 0; y < HEIGHT; ++y) {
        if (left[y] <= right[y])
            span(row, left[y], right[y], shades[shade * 2 + (y & 1)]);
        row += STRIDE;
    }
}

int main(void) {
    u16 sum = 0, at;
    u8 n, i;
    noise = seed[0];
    for (n = 0; n < 20; ++n) {
        for (i = 0; i < 3; ++i) {
            corner_x[i] = random8() & 127;
            corner_y[i] = random8() & 63;
        }
        triangle(n & 3);
    }
    for (at = 0; at < sizeof(bitmap); ++at)
        sum = (sum << 1 | sum >> 15) + bitmap[at];
    return sum != 0x349C;
}
