// Tests of the loader on the test core, in a folder that `host` of helpers.sh has prepared.
#include "tests/modules/tests.h"

#include <err.h>
#include <string.h>

int main(int argc, char **argv) {
    Arena *arena = arena_create();
    if (argc == 4 && strcmp(argv[1], "random") == 0)
        test_random_modules(arena, (uint32_t)number_argument(argv[2]),
                            (uint32_t)number_argument(argv[3]));
    else if (argc == 2 && strcmp(argv[1], "damage") == 0)
        test_damage(arena);
    else if (argc == 2 && strcmp(argv[1], "packed") == 0)
        test_packed_damage(arena);
    else if (argc == 3 && strcmp(argv[1], "try") == 0)
        try_file(arena, argv[2]);
    else if (argc == 3 && strcmp(argv[1], "interrupts") == 0)
        test_interrupts(arena, strcmp(argv[2], "ro") == 0);
    else if (argc == 5 && strcmp(argv[1], "sequences") == 0)
        test_sequences(arena, strcmp(argv[2], "ro") == 0, (uint32_t)number_argument(argv[3]),
                       (uint32_t)number_argument(argv[4]));
    else
        errx(2, "usage: module-tests random FIRST COUNT | damage | packed | try FILE"
                " | interrupts ro|rw | sequences ro|rw FIRST COUNT");
    arena_destroy(arena);
    return 0;
}
