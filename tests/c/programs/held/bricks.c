/* Balls knock down a wall of bricks, with rectangles of plain int. */
#define BALLS 3
#define BRICKS 24
#define WIDTH 320
#define HEIGHT 120

struct rect {
    int x, y, w, h;
};

struct ball {
    struct rect body;
    int dx, dy;
};

struct brick {
    struct rect body;
    int strength;
};

volatile int seed[1] = {37};

static struct ball balls[BALLS];
static struct brick bricks[BRICKS];
static struct rect bat;
static int score, misses;

static void set_rect(struct rect *r, int x, int y, int w, int h) {
    r->x = x;
    r->y = y;
    r->w = w;
    r->h = h;
}

static int overlap(const struct rect *a, const struct rect *b) {
    return a->x < b->x + b->w && b->x < a->x + a->w && a->y < b->y + b->h && b->y < a->y + a->h;
}

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static void hit_bricks(struct ball *ball) {
    int i;
    for (i = 0; i < BRICKS; i++) {
        if (bricks[i].strength > 0 && overlap(&ball->body, &bricks[i].body)) {
            bricks[i].strength--;
            score += 10 * (3 - i / 8);
            ball->dy = -ball->dy;
            return;
        }
    }
}

static void move_ball(struct ball *ball) {
    ball->body.x += ball->dx;
    ball->body.y += ball->dy;
    if (ball->body.x < 0 || ball->body.x > WIDTH - ball->body.w)
        ball->dx = -ball->dx;
    if (ball->body.y < 0)
        ball->dy = -ball->dy;
    if (ball->dy > 0 && overlap(&ball->body, &bat)) {
        ball->dy = -ball->dy;
        ball->dx = clamp(ball->dx + (ball->body.x - bat.x - bat.w / 2) / 7, -5, 5);
    } else if (ball->body.y > HEIGHT) {
        ball->body.y = HEIGHT / 2;
        ball->dy = -ball->dy;
        misses++;
    }
    hit_bricks(ball);
}

static void move_bat(void) {
    int i, lowest = 0;
    for (i = 1; i < BALLS; i++)
        if (balls[i].body.y > balls[lowest].body.y)
            lowest = i;
    bat.x = clamp(bat.x + clamp(balls[lowest].body.x - bat.x - 20, -9, 9), 0, WIDTH - bat.w);
}

int main(void) {
    unsigned sum = 0;
    int frame, i;
    set_rect(&bat, 140, HEIGHT - 10, 48, 6);
    for (i = 0; i < BRICKS; i++) {
        set_rect(&bricks[i].body, i % 8 * 40, 10 + i / 8 * 12, 38, 10);
        bricks[i].strength = 3 - i / 8;
    }
    for (i = 0; i < BALLS; i++) {
        set_rect(&balls[i].body, seed[0] * (2 * i + 1), 60 + 9 * i, 4, 4);
        balls[i].dx = i + 1;
        balls[i].dy = 3 + i;
    }
    for (frame = 0; frame < 80; frame++) {
        move_bat();
        for (i = 0; i < BALLS; i++) {
            move_ball(&balls[i]);
            sum = sum * 3 + balls[i].body.x + balls[i].body.y;
        }
    }
    sum += score + misses;
    return sum != 0x32ED;
}
