// The screen: 32 by 30 tiles of 8 by 8 pixels, and the sprites in front of them.
#pragma once

enum {
    TILE = 8,
    COLUMNS = 32,
    ROWS = 30
};

// Digits and letters have their ASCII codes.
enum {
    WALL = 1,
    BRICK_LEFT,
    BRICK_RIGHT,
    BALL,
    PADDLE
};

struct sprite {
    u8 y, tile, attributes, x;
};

extern struct sprite sprites[64];

// Shows up to COLUMNS tiles: at once while the picture is off, and else from the next frame on.
void show(u8 column, u8 row, const char *tiles);
void clear_screen(void); // which leaves the picture off
void show_picture(void);
void await_frame(void);
