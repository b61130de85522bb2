/* A cave is dug in a tile map, its walls get tiles that join up, and its rooms are flooded. */
#include <stdint.h>
#include <string.h>

#define WIDTH 40
#define HEIGHT 22
#define FLOOR 0
#define WALL 0x80

typedef struct {
    uint8_t x, y;
} spot;

typedef struct {
    uint8_t tiles[HEIGHT][WIDTH];
    uint8_t rooms;
} level;

volatile uint16_t seed[1] = {0xC0DE};

static const int8_t step_x[4] = {0, 1, 0, -1}, step_y[4] = {-1, 0, 1, 0};
static level cave;
static spot queue[256];
static uint16_t state;

static uint8_t roll(void) {
    state = (uint16_t)(state * 109u + 89u);
    return state >> 8;
}

static void dig(level *l, uint8_t x, uint8_t y, uint8_t steps) {
    while (steps--) {
        uint8_t way = roll() >> 6;
        uint8_t next_x = x + step_x[way], next_y = y + step_y[way];
        if (next_x > 0 && next_x < WIDTH - 1 && next_y > 0 && next_y < HEIGHT - 1) {
            x = next_x;
            y = next_y;
        }
        l->tiles[y][x] = FLOOR;
    }
}

static void join_walls(level *l) {
    uint8_t x, y;
    for (y = 1; y < HEIGHT - 1; y++) {
        for (x = 1; x < WIDTH - 1; x++) {
            uint8_t tile = l->tiles[y][x];
            if (tile == FLOOR)
                continue;
            if (l->tiles[y - 1][x] & WALL)
                tile |= 1;
            if (l->tiles[y][x + 1] & WALL)
                tile |= 2;
            if (l->tiles[y + 1][x] & WALL)
                tile |= 4;
            if (l->tiles[y][x - 1] & WALL)
                tile |= 8;
            l->tiles[y][x] = tile;
        }
    }
}

static uint16_t flood(level *l, uint8_t x, uint8_t y) {
    uint8_t head = 0, tail = 1, way;
    uint16_t area = 0;
    queue[0].x = x;
    queue[0].y = y;
    l->tiles[y][x] = ++l->rooms;
    for (; head != tail; head++, area++) {
        for (way = 0; way < 4; way++) {
            spot *next = &queue[tail];
            next->x = queue[head].x + step_x[way];
            next->y = queue[head].y + step_y[way];
            if (l->tiles[next->y][next->x] == FLOOR) {
                l->tiles[next->y][next->x] = l->rooms;
                tail++;
            }
        }
    }
    return area;
}

int main(void) {
    uint16_t sum = 0;
    uint8_t x, y;
    state = seed[0];
    memset(cave.tiles, WALL, sizeof(cave.tiles));
    for (x = 4; x < WIDTH; x += 10)
        for (y = 5; y < HEIGHT; y += 11)
            dig(&cave, x, y, 90);
    join_walls(&cave);
    for (y = 0; y < HEIGHT; y++) {
        for (x = 0; x < WIDTH; x++) {
            if (cave.tiles[y][x] == FLOOR)
                sum += flood(&cave, x, y);
            sum = (sum << 1 | sum >> 15) + cave.tiles[y][x];
        }
    }
    return sum != 0xB86B;
}
