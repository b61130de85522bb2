/* Bullets and waves of aliens, in parallel arrays of bytes with global counters. */
typedef unsigned char u8;
typedef unsigned int u16;

#define ALIENS 16
#define BULLETS 6

volatile u16 seed[1] = {0x51A7};

u8 alien_x[ALIENS], alien_y[ALIENS], alien_life[ALIENS], alien_phase[ALIENS];
u8 bullet_x[BULLETS], bullet_y[BULLETS];
u8 oam[256];
u8 ship_x, frame, noise, oam_used, i, j;
u16 score, sum;

const signed char sway[16] = {0, 1, 2, 2, 3, 2, 2, 1, 0, -1, -2, -2, -3, -2, -2, -1};

u8 random8(void) {
    noise = noise & 0x80 ? (noise << 1) ^ 0x1D : noise << 1;
    return noise;
}

void move_aliens(void) {
    for (i = 0; i < ALIENS; ++i) {
        if (!alien_life[i]) {
            if (random8() < 40) {
                alien_x[i] = (random8() & 0x7F) + 64;
                alien_y[i] = 16;
                alien_life[i] = 1 + (i & 1);
            }
            continue;
        }
        alien_x[i] += sway[++alien_phase[i] & 15];
        alien_y[i] += 1 + (i >> 3);
        if (alien_y[i] > 200)
            alien_life[i] = 0;
    }
}

void move_bullets(void) {
    u8 loaded = (frame & 3) == 0;
    for (i = 0; i < BULLETS; ++i) {
        if (bullet_y[i] >= 8) {
            bullet_y[i] -= 8;
        } else if (loaded) {
            bullet_x[i] = ship_x + 4;
            bullet_y[i] = 200;
            loaded = 0;
        }
    }
}

void collide(void) {
    for (i = 0; i < BULLETS; ++i) {
        if (!bullet_y[i])
            continue;
        for (j = 0; j < ALIENS; ++j) {
            if (alien_life[j] && (u8)(bullet_x[i] - alien_x[j]) < 16 &&
                (u8)(bullet_y[i] - alien_y[j]) < 16) {
                bullet_y[i] = 0;
                score += --alien_life[j] ? 10 : 150;
                break;
            }
        }
    }
}

void put_sprite(u8 x, u8 y, u8 tile, u8 colour) {
    oam[oam_used++] = y;
    oam[oam_used++] = tile;
    oam[oam_used++] = colour;
    oam[oam_used++] = x;
}

void draw(void) {
    oam_used = 0;
    put_sprite(ship_x, 208, 1, 0);
    for (i = 0; i < ALIENS; ++i)
        if (alien_life[i])
            put_sprite(alien_x[i], alien_y[i], 4 + (frame >> 3 & 1), alien_life[i]);
    for (i = 0; i < BULLETS; ++i)
        if (bullet_y[i])
            put_sprite(bullet_x[i], bullet_y[i], 2, 3);
}

int main(void) {
    noise = seed[0];
    ship_x = seed[0] >> 8;
    for (frame = 0; frame < 100; ++frame) {
        if (frame & 32)
            --ship_x;
        else
            ship_x += 2;
        move_aliens();
        move_bullets();
        collide();
        draw();
        if ((frame & 7) == 3)
            for (i = 0; i < oam_used; ++i)
                sum = (sum << 1 | sum >> 15) + oam[i];
    }
    sum += score;
    return sum != 0xA3CC;
}
