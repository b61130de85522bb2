// The graphics. The PPU reads the segment CHR by itself.
#include "video.h"

// A pixel's colour, 0 to 3, has one bit in each plane.
struct tile {
    u8 low[TILE], high[TILE];
};

// A character of 3 by 5 pixels, with an octal digit for each row. It is drawn twice as wide.
#define WIDE(row) (((row)&4) * 0x18 | ((row)&2) * 0x0c | ((row)&1) * 0x06)
#define GLYPH(n)                                                                                   \
    {                                                                                              \
        { 0, WIDE(n >> 12), WIDE(n >> 9), WIDE(n >> 6), WIDE(n >> 3), WIDE(n) }                    \
    }

const struct tile tiles[] __attribute__((section("CHR"))) = {
    [WALL] = {{[0 ... 7] = 0xff}, {[0 ... 7] = 0xff}},
    [BRICK_LEFT] = {.high = {[0 ... 6] = 0xff}},
    [BRICK_RIGHT] = {.high = {[0 ... 6] = 0xfe}},
    [BALL] = {.low = {0x60, 0xf0, 0xf0, 0x60}},
    [PADDLE] = {.high = {[0 ... 3] = 0xff}},
    ['0'] = GLYPH(075557),
    ['1'] = GLYPH(026227),
    ['2'] = GLYPH(071747),
    ['3'] = GLYPH(071717),
    ['4'] = GLYPH(055711),
    ['5'] = GLYPH(074717),
    ['6'] = GLYPH(074757),
    ['7'] = GLYPH(071111),
    ['8'] = GLYPH(075757),
    ['9'] = GLYPH(075717),
    ['A'] = GLYPH(025755),
    ['B'] = GLYPH(065656),
    ['C'] = GLYPH(034443),
    ['E'] = GLYPH(074647),
    ['L'] = GLYPH(044447),
    ['O'] = GLYPH(025552),
    ['P'] = GLYPH(065644),
    ['R'] = GLYPH(065655),
    ['S'] = GLYPH(034216),
    ['T'] = GLYPH(072222),
};
