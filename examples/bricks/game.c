#include "game.h"

#include <string.h>
#include <test65.h>

enum {
    FIRST_SPEED = 0x180,
    SPEED_PER_LEVEL = 0x40,
    LAST_LEVEL = 8
};

struct game game;

void build_wall(void) {
    memset(game.bricks, true, sizeof game.bricks);
    game.bricks_left = BRICK_ROWS * BRICK_COLUMNS;
    if (game.level < LAST_LEVEL)
        game.level++;
}

void serve(void) {
    game.paddle = (LEFT + RIGHT - PADDLE_WIDTH) / 2;
    game.x = (struct motion){(LEFT + RIGHT) / 2u << 8, 0x100};
    game.y = (struct motion){(PADDLE_TOP - 1u) << 8, -FIRST_SPEED - game.level * SPEED_PER_LEVEL};
}

void move_paddle(i8 pixels) {
    int to = game.paddle + pixels;
    if (to >= LEFT && to <= RIGHT - PADDLE_WIDTH)
        game.paddle = to;
}

// What the ball has run into, where it is now.
static struct event collide(void) {
    u8 x = pixel(game.x), y = pixel(game.y);
    if (x < LEFT || x >= RIGHT || y < TOP)
        return (struct event){BOUNCED};
    u8 column = (x - LEFT) / BRICK_WIDTH, row = (u8)(y - BRICK_TOP) / BRICK_HEIGHT;
    if (row >= BRICK_ROWS || !game.bricks[row][column])
        return (struct event){NOTHING};
    game.bricks[row][column] = false;
    game.bricks_left--;
    game.score += BRICK_ROWS - row;
    return (struct event){BROKE_BRICK, column, row};
}

static struct event advance(struct motion *motion) {
    motion->place += motion->speed;
    struct event event = collide();
    if (event.kind != NOTHING) {
        motion->place -= motion->speed;
        motion->speed = -motion->speed;
    }
    return event;
}

// One axis at a time, so that the ball knows which way to bounce.
struct event move_ball(void) {
    struct event event = advance(&game.x);
    if (event.kind == NOTHING)
        event = advance(&game.y);
    u8 along = pixel(game.x) - game.paddle, depth = pixel(game.y) - PADDLE_TOP;
    if (game.y.speed > 0 && along < PADDLE_WIDTH && depth < 2 * BALL_SIZE) {
        game.x.speed = (2 * along + 1 - PADDLE_WIDTH) * 16; // the paddle's ends send it sideways
        game.y.speed = -game.y.speed;
        event.kind = BOUNCED;
    } else if (pixel(game.y) >= BOTTOM) {
        game.balls--;
        event.kind = LOST_BALL;
    }
    return event;
}

static struct event play_until_event(void) {
    struct event event;
    do
        event = move_ball();
    while (event.kind == NOTHING);
    return event;
}

TEST(a served ball breaks a brick of the lowest row and turns back) {
    build_wall();
    serve();
    struct event event = play_until_event();
    EXPECT(event.kind == BROKE_BRICK);
    EXPECT(event.row == BRICK_ROWS - 1);
    EXPECT(!game.bricks[event.row][event.column]);
    EXPECT(game.score == 1);
    EXPECT(game.y.speed > 0);
}

TEST(the left end of the paddle sends the ball to the left) {
    game = (struct game){.x = {101u << 8, 0}, .y = {200u << 8, 0x100}, .paddle = 100};
    EXPECT(play_until_event().kind == BOUNCED);
    EXPECT(game.x.speed < -0x100);
    EXPECT(game.y.speed == -0x100);
}

TEST(a ball beside the paddle is lost) {
    game = (struct game){.x = {99u << 8, 0}, .y = {200u << 8, 0x100}, .paddle = 100, .balls = 3};
    EXPECT(play_until_event().kind == LOST_BALL);
    EXPECT(game.balls == 2);
}
