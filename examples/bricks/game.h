// The rules, which know nothing of the machine. Places are in pixels.
#pragma once

#include <stdbool.h>

enum {
    LEFT = 16,
    RIGHT = 240,
    TOP = 40,
    BOTTOM = 232
};
enum {
    BRICK_WIDTH = 16,
    BRICK_HEIGHT = 8,
    BRICK_TOP = 64,
    BRICK_ROWS = 5,
    BRICK_COLUMNS = 14
};
enum {
    BALL_SIZE = 4,
    PADDLE_WIDTH = 32,
    PADDLE_TOP = 208
};

// Along one axis, in 256ths of a pixel.
struct motion {
    u16 place;
    i16 speed;
};

struct game {
    struct motion x, y; // of the ball's centre
    u8 paddle;          // its left end
    u8 balls, level, bricks_left;
    u16 score;
    bool bricks[BRICK_ROWS][BRICK_COLUMNS];
};

struct event {
    enum {
        NOTHING,
        BOUNCED,
        BROKE_BRICK,
        LOST_BALL
    } kind;
    u8 column, row; // of the brick
};

extern struct game game;

static inline u8 pixel(struct motion motion) {
    return motion.place >> 8;
}

void build_wall(void);
void serve(void);
void move_paddle(i8 pixels);
struct event move_ball(void);
