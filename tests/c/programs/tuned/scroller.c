/* A level of 2x2 metatiles scrolls past a hero, who falls, jumps and takes coins. */
typedef unsigned char u8;
typedef unsigned int u16;

#define MAP_W 64
#define MAP_H 12
#define SCREEN_W 32
#define SOLID 1
#define COIN 2

volatile u16 seed[1] = {0x2B6D};

static const u8 top_left[6] = {0, 16, 18, 20, 22, 24};
static const u8 top_right[6] = {0, 17, 19, 21, 23, 25};
static const u8 bottom_left[6] = {0, 32, 34, 36, 38, 40};
static const u8 bottom_right[6] = {0, 33, 35, 37, 39, 41};
static const u8 properties[6] = {0, SOLID, SOLID, COIN, 0, SOLID};

static u8 map[MAP_W * MAP_H];
static u8 screen[SCREEN_W * MAP_H * 2];
static u16 state, hero_x, sum;
static u8 hero_y, coins;
static signed char speed;

static u8 random8(void) {
    state = state * 5 + 0x3619;
    return state >> 8;
}

static void build_level(void) {
    u8 x, y, ground = 9;
    for (x = 0; x < MAP_W; ++x) {
        u8 r = random8();
        if (r < 50 && ground > 6)
            --ground;
        else if (r > 200 && ground < MAP_H - 1)
            ++ground;
        for (y = 0; y < MAP_H; ++y)
            map[y * MAP_W + x] = y < ground ? 0 : y == ground ? 1 : 2;
        if (r & 1)
            map[(ground - 1) * MAP_W + x] = 3 + (r >> 1 & 1);
    }
}

static void draw_column(u8 column) {
    u8 y, tile;
    u8 *to = screen + SCREEN_W - 1;
    for (y = 0; y < MAP_H; ++y) {
        tile = map[y * MAP_W + (column >> 1)];
        to[0] = column & 1 ? top_right[tile] : top_left[tile];
        to[SCREEN_W] = column & 1 ? bottom_right[tile] : bottom_left[tile];
        to += 2 * SCREEN_W;
    }
}

static void scroll(void) {
    u8 x, y;
    u8 *row = screen;
    for (y = 0; y < MAP_H * 2; ++y) {
        for (x = 0; x < SCREEN_W - 1; ++x)
            row[x] = row[x + 1];
        row += SCREEN_W;
    }
}

static u8 touch(u16 x, u8 y) {
    u16 at = (y >> 4) * MAP_W + (x >> 4);
    u8 found = properties[map[at]];
    if (found & COIN) {
        map[at] = 0;
        ++coins;
    }
    return found & SOLID;
}

static void move_hero(void) {
    u8 blocked = touch(hero_x + 9, hero_y);
    if (!blocked)
        ++hero_x;
    if (speed < 4)
        ++speed;
    if (touch(hero_x, hero_y + speed))
        speed = blocked ? -7 : 0;
    else
        hero_y += speed;
}

int main(void) {
    u16 frame, n;
    u8 column = 0;
    state = seed[0];
    build_level();
    hero_y = 64;
    for (frame = 0; frame < 500; ++frame) {
        move_hero();
        sum += hero_y;
        if (hero_x >> 4 > column) {
            scroll();
            draw_column(column++);
        }
    }
    for (n = 0; n < sizeof(screen); ++n)
        sum = (sum << 1 | sum >> 15) ^ screen[n];
    sum += coins + hero_x;
    return sum != 0x6407;
}
