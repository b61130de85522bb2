// Bricks, for the NES. Start serves the ball, and left and right move the paddle.
#include "game.h"
#include "video.h"

#include <nes.h>

enum {
    PADDLE_SPEED = 4,
    SCORE_ROW = 2,
    MESSAGE_ROW = 18,
    MESSAGE_COLUMN = 10
};

u8 read_pad(void); // in nmi.s

static void beep(u8 period) {
    SQ1_VOL = 0x81; // a square wave that fades quickly
    SQ1_LO = period;
    SQ1_HI = 0x08;
}

static void show_number(u8 column, u16 number, u8 digits) {
    char text[sizeof "65535"] = "";
    for (; digits; number /= 10)
        text[--digits] = '0' + number % 10;
    show(column, SCORE_ROW, text);
}

static void show_score(void) {
    show_number(8, game.score, 5);
    show_number(29, game.balls, 1);
}

static void show_brick(u8 column, u8 row) {
    static const char BRICK[] = {BRICK_LEFT, BRICK_RIGHT, 0};
    show((LEFT + column * BRICK_WIDTH) / TILE, BRICK_TOP / TILE + row,
         game.bricks[row][column] ? BRICK : "  ");
}

static void show_court(void) {
    static const char WALL_TILE[] = {WALL, 0};
    clear_screen();
    show(LEFT / TILE, SCORE_ROW, "SCORE                BALLS");
    show_score();
    for (u8 column = LEFT / TILE; column < RIGHT / TILE; column++)
        show(column, TOP / TILE - 1, WALL_TILE);
    for (u8 row = TOP / TILE - 1; row < ROWS; row++) {
        show(LEFT / TILE - 1, row, WALL_TILE);
        show(RIGHT / TILE, row, WALL_TILE);
    }
    for (u8 row = 0; row < BRICK_ROWS; row++)
        for (u8 column = 0; column < BRICK_COLUMNS; column++)
            show_brick(column, row);
    show_picture();
}

// A sprite shows a line late.
static void place_sprites(void) {
    sprites[0] = (struct sprite){
        .x = pixel(game.x) - BALL_SIZE / 2, .y = pixel(game.y) - BALL_SIZE / 2 - 1, .tile = BALL};
    for (u8 i = 0; i < PADDLE_WIDTH / TILE; i++)
        sprites[1 + i] =
            (struct sprite){.x = game.paddle + i * TILE, .y = PADDLE_TOP - 1, .tile = PADDLE};
}

static void await_start(void) {
    show(MESSAGE_COLUMN, MESSAGE_ROW, "PRESS START");
    while (!(read_pad() & BUTTON_START))
        await_frame();
    show(MESSAGE_COLUMN, MESSAGE_ROW, "           ");
}

// Until it is lost, or the wall is down.
static void play_ball(void) {
    struct event event;
    do {
        await_frame();
        u8 buttons = read_pad();
        move_paddle(buttons & BUTTON_LEFT    ? -PADDLE_SPEED
                    : buttons & BUTTON_RIGHT ? PADDLE_SPEED
                                             : 0);
        event = move_ball();
        place_sprites();
        switch (event.kind) {
        case NOTHING: break;
        case BOUNCED: beep(200); break;
        case BROKE_BRICK:
            beep(80 + 10 * event.row);
            show_brick(event.column, event.row);
            show_score();
            break;
        case LOST_BALL: beep(255); show_score();
        }
    } while (event.kind != LOST_BALL && game.bricks_left);
}

int main(void) {
    APU_STATUS = 1; // the first square wave
    for (;;) {
        game = (struct game){.balls = 3};
        while (game.balls) {
            if (!game.bricks_left) {
                build_wall();
                show_court();
            }
            serve();
            place_sprites();
            await_start();
            play_ball();
        }
        await_start(); // with the last score on the screen
    }
}
