exit, atexit, assert and longjmp, from inside recursion.

--- p.c
#include <assert.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
static jmp_buf way_out;
static void first(void) { puts("first"); }
static void second(void) { puts("second"); }
static int sink(int depth, int value) {
    if (!depth)
        longjmp(way_out, value);
    return sink(depth - 1, value) * depth + 1;
}
int main(int argc, char **argv) {
    static int rounds;
    atexit(first);
    atexit(second);
    switch (setjmp(way_out)) {
    case 0: sink(3, 0);
    case 1: sink(400, ++rounds < 300 ? 1 : 0x200);
    case 0x200: printf("%d\n", rounds);
    }
    assert(argc < 3);
    if (argc == 2)
        exit(atoi(argv[1]));
    return 4;
}
$ cc65x -w -t sim65 -o p p.c && run65 p.elf
300
second
first
[4]
$ run65 p.elf 9
300
second
first
[9]
$ run65 p.elf a b 2>&1
300
p.c:22: assertion failed: argc < 3
[134]
