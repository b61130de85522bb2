// window-cost [--each] IMAGE: runs a sim65 image, and prints the cycles and bytes of the
// instructions that run between one nop and the next, between the third and the fourth, and so on.
// jsr and rts do not count. With --each it prints the cycles of each such window, and they do.
// What the program prints goes to stderr.
#include "tests/cpu/sim65.h"
#include "tests/support/system.h"

#include <err.h>
#include <string.h>

enum {
    NOP = 0xea,
    JSR = 0x20,
    RTS = 0x60,
};

int main(int argc, char **argv) {
    Arena *arena = arena_create();
    Sim65 *sim = ARENA_NEW(arena, Sim65);
    bool is_each = argc == 3 && !strcmp(argv[1], "--each");
    Contents image = argc == 2 + is_each ? file_contents(arena, argv[argc - 1]) : (Contents){0};
    if (!image.data || !sim65_load(sim, image.data, image.size))
        errx(2, "usage: window-cost [--each] SIM65-IMAGE");
    sim->cycle_limit = 100000;
    sim->output = stderr;
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    const Core *core = &sim->board.core;
    bool counting = false;
    uint64_t cycles = 0;
    int bytes = 0;
    Sim65State state = SIM65_RUNNING;
    while (state == SIM65_RUNNING) {
        uint64_t before = core->cycles;
        state = sim65_step(sim);
        counting ^= core->opcode == NOP;
        if (core->opcode == NOP && is_each && !counting) {
            printf("%llu ", (unsigned long long)cycles);
            cycles = 0;
        } else if (counting && core->opcode != NOP &&
                   (is_each || (core->opcode != JSR && core->opcode != RTS))) {
            cycles += core->cycles - before;
            bytes += core->pc - core->opcode_address;
        }
    }
    if (state != SIM65_EXITED || counting)
        errx(1, "the program went astray");
    if (!is_each)
        printf("%llu %d\n", (unsigned long long)cycles, bytes);
    arena_destroy(arena);
    return 0;
}
