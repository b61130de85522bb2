A module may call back: through an export, through a pointer that it was given, or by way of the proc
that fetches it. C then finds its variables as they were left, and its locals intact.
--- plug.c
#include <chain65.h>
MODULE(plug);
MODULE_PROPERTY(plug, type loadable);
void bump(void) FROM_MODULE(game, bump);
int down(char) FROM_MODULE(game, down);
static volatile long weight = 100;
EXPORTED void run(void) { bump(); }
EXPORTED void each(void (*visit)(void)) { visit(); }
EXPORTED void first(void (*const *list)(void)) { list[0](); }
static int pokes;
EXPORTED void poke(void) { pokes++; }
EXPORTED int count(char (*visit)(char)) {
    pokes = 1;
    visit(0);
    return pokes;
}
EXPORTED int up(char depth) {
    long own = weight++ * depth;
    return depth ? down(depth - 1) + own : 0;
}
--- main.c
#include <modload.h>
#include <stdio.h>
MODULE(game);
void run(void) FROM_MODULE(plug, run);
void each(void (*)(void)) FROM_MODULE(plug, each);
void first(void (*const *)(void)) FROM_MODULE(plug, first);
int up(char) FROM_MODULE(plug, up);
void poke(void) FROM_MODULE(plug, poke);
int count(char (*)(char)) FROM_MODULE(plug, count);
extern const char image[];
static int bumps, fetches;
static long total;
static volatile long seed = 1000;
static volatile char depth;
EXPORTED void bump(void) { bumps++; }
EXPORTED int down(char left) {
    long own = seed + left;
    return up(left) + own;
}
static void fetch(const char *alias) {
    fetches += *alias == 'p';
    modload_add(image);
}
static void visit(void) {
    long before = seed++ * 3;
    if (depth++ < 2)
        each(visit);
    total += before;
}
static void listed(void);
static void (*const list[])(void) = {listed};
static void listed(void) {
    long before = seed++ * 3;
    if (depth++ < 5)
        first(list);
    total += before;
}
static char poker(char result) {
    poke();
    return result;
}
int main(void) {
    modload_init();
    MODLOAD_ON_DEMAND(fetch);
    bumps = fetches = 1;
    run();
    printf("%d %d\n", bumps, fetches);
    printf("%d\n", up(3));
    long kept = seed * 5;
    each(visit);
    printf("%ld %ld\n", kept, total);
    first(list);
    printf("%ld\n", total);
    printf("%d\n", count(poker));
    return 0;
}
--- image.s
        .export image
        .section in RODATA
image   .incbin "plug.o65"
        .ends
$ for level in -O0 -O2; do
>     cc65x $level -c plug.c main.c && lib65 --interface -o plug.inc plug.o && lib65 --interface -o game.inc main.o &&
>         as65 -o plug-lib.o plug.inc && as65 -o game-lib.o game.inc && ld65x --module -o plug.o65 plug.o game-lib.o &&
>         cc65x $level -t sim65 -o p main.o image.s plug-lib.o && run65 p | xargs
> done
2 2 3607 5000 9009 18045 2
2 2 3607 5000 9009 18045 2
--- greedy.c
#include <chain65.h>
#include <stdlib.h>
MODULE(greedy);
MODULE_PROPERTY(greedy, type loadable);
EXPORTED void *take(void) { return malloc(300); }
$ cc65x -c greedy.c && ld65x --module -o greedy.o65 greedy.o 2>&1 | grep -o 'error.*'
error: a module has no free memory for malloc
[1]
