/* Sparks in 8.8 fixed point live in linked lists, and bounce off boxes. */
#include <stddef.h>
#include <stdint.h>

#define SPARKS 24
#define BOXES 3

typedef struct spark {
    struct spark *next;
    uint16_t x, y;
    int16_t dx, dy;
    uint8_t life;
} spark;

typedef struct {
    uint8_t left, top, right, bottom;
} box;

volatile uint16_t seed[1] = {0x9E37};

static const box boxes[BOXES] = {{90, 120, 125, 130}, {135, 140, 180, 150}, {0, 180, 255, 220}};
static spark pool[SPARKS];
static spark *live, *spare;
static uint16_t state;

static uint8_t random_byte(void) {
    state ^= state << 7;
    state ^= state >> 9;
    state ^= state << 8;
    return (uint8_t)state;
}

static void emit(uint8_t x, uint8_t y) {
    spark *s = spare;
    if (!s)
        return;
    spare = s->next;
    s->next = live;
    live = s;
    s->x = (uint16_t)x << 8;
    s->y = (uint16_t)y << 8;
    s->dx = (random_byte() - 128) * 3;
    s->dy = -(int16_t)random_byte();
    s->life = 30 + (random_byte() & 31);
}

static const box *box_at(uint8_t x, uint8_t y) {
    const box *b;
    for (b = boxes; b != boxes + BOXES; b++)
        if (y >= b->top && y < b->bottom && x >= b->left && x < b->right)
            return b;
    return NULL;
}

static void move(spark *s) {
    const box *hit;
    s->dy += 28;
    s->dx -= s->dx >> 5;
    s->x += s->dx;
    s->y += s->dy;
    hit = box_at(s->x >> 8, s->y >> 8);
    if (hit) {
        s->y = (uint16_t)(hit->top - 1) << 8;
        s->dy = -(s->dy - (s->dy >> 2));
    }
}

static void update(void) {
    spark **link = &live, *s;
    while ((s = *link) != NULL) {
        if (--s->life) {
            move(s);
            link = &s->next;
        } else {
            *link = s->next;
            s->next = spare;
            spare = s;
        }
    }
}

int main(void) {
    uint16_t sum = 0;
    uint8_t i;
    const spark *s;
    state = seed[0];
    for (i = 0; i < SPARKS - 1; i++)
        pool[i].next = &pool[i + 1];
    spare = pool;
    for (i = 0; i < 70; i++) {
        emit(128, 90);
        update();
        for (s = live; s; s = s->next)
            sum = (sum << 1 | sum >> 15) + (s->x ^ s->y);
    }
    return sum != 0xA8D0;
}
