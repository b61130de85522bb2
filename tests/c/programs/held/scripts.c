/* A game's actors each run a script of bytes, through a table of functions, with global state. */
typedef unsigned char u8;
typedef unsigned int u16;

#define ACTORS 8

enum {
    WAIT,
    WALK,
    TURN,
    SET_COUNT,
    LOOP,
    IF_FLAG,
    FLIP_FLAG,
    AWARD,
    GO_TO
};

volatile u8 seed[1] = {0x35};

// clang-format off
const u8 guard[] = {
    SET_COUNT, 6, WALK, 2, WAIT, 1, LOOP, 2, TURN, 1, IF_FLAG, 1, 15, GO_TO, 0,
    AWARD, 5, FLIP_FLAG, 2, GO_TO, 0
};
const u8 thief[] = {
    WALK, 5, TURN, 3, FLIP_FLAG, 1, WAIT, 2, IF_FLAG, 2, 0,
    SET_COUNT, 3, AWARD, 9, WALK, 1, LOOP, 13, WAIT, 1, GO_TO, 0
};
// clang-format on

u8 actor_x[ACTORS], actor_y[ACTORS], facing[ACTORS], delay[ACTORS], counter[ACTORS], resume[ACTORS];
u8 score[6];
const u8 *script;
u8 actor, at, flags;

u8 fetch(void) {
    return script[at++];
}

void do_wait(void) {
    delay[actor] = fetch();
}

void do_walk(void) {
    u8 steps = fetch();
    switch (facing[actor]) {
    case 0: actor_y[actor] -= steps; break;
    case 1: actor_x[actor] += steps; break;
    case 2: actor_y[actor] += steps; break;
    case 3: actor_x[actor] -= steps; break;
    }
}

void do_turn(void) {
    facing[actor] = (facing[actor] + fetch()) & 3;
}

void do_set_count(void) {
    counter[actor] = fetch();
}

void do_loop(void) {
    u8 target = fetch();
    if (--counter[actor])
        at = target;
}

void do_if_flag(void) {
    u8 mask = fetch();
    u8 target = fetch();
    if (flags & mask)
        at = target;
}

void do_flip_flag(void) {
    flags ^= fetch();
}

void do_award(void) {
    u8 digit = 5;
    score[digit] += fetch();
    while (digit && score[digit] >= 10) {
        score[digit] -= 10;
        ++score[--digit];
    }
}

void do_go_to(void) {
    at = script[at];
}

typedef void (*command)(void);
const command commands[] = {do_wait,    do_walk,      do_turn,  do_set_count, do_loop,
                            do_if_flag, do_flip_flag, do_award, do_go_to};

int main(void) {
    u16 sum = 0;
    u8 frame, kinds = seed[0];
    for (frame = 0; frame < 120; ++frame) {
        for (actor = 0; actor < ACTORS; ++actor) {
            script = kinds & (1 << actor) ? guard : thief;
            at = resume[actor];
            while (!delay[actor])
                commands[fetch()]();
            --delay[actor];
            resume[actor] = at;
            sum = (sum << 1 | sum >> 15) + (actor_x[actor] ^ actor_y[actor]);
        }
    }
    for (frame = 0; frame < 6; ++frame)
        sum = sum * 10 + score[frame];
    return sum != 0xEC69;
}
