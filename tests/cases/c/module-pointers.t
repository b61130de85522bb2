Pointers to functions of any type cross between modules in structures that are filled at run time.
--- api.h
#include <chain65.h>
struct host {
    void (*again)(char);
    long (*mix)(char, long, int);
    long (*wide)(void);
    int (*next)(int);
    int (*format)(char *, const char *, ...);
};
struct guest {
    int (*subtract)(int, int);
    void (*relay)(char);
};
--- plug.c
#include "api.h"
MODULE(plug);
MODULE_PROPERTY(plug, type loadable);
static struct host *host;
static int subtract(int first, int second) { return first - second; }
static void relay(char depth) { host->again(depth); }
EXPORTED void meet(struct host **its, struct guest *own) {
    host = *its;
    own->subtract = subtract;
    own->relay = relay;
}
EXPORTED void call(char depth) { host->again(depth); }
EXPORTED void print(char *text) {
    host->wide();
    host->format(text, "%ld,%ld,%d", host->mix(3, 100000, 7), host->wide(), host->next(41));
}
--- main.c
#include "api.h"
#include <modload.h>
#include <stdio.h>
#include <stdlib.h>
MODULE(game);
void meet(struct host **, struct guest *) FROM_MODULE(plug, meet);
void call(char) FROM_MODULE(plug, call);
void print(char *) FROM_MODULE(plug, print);
extern const char image[];
static struct guest guest;
static volatile long weight = 1000;
static long total;
static void by_export(char depth) {
    long own = weight++;
    if (depth)
        call(depth - 1);
    total = total * 2 + own;
}
static void by_pointer(char depth) {
    long own = weight++;
    if (depth)
        guest.relay(depth - 1);
    total = total * 2 + own;
}
static long mix(char times, long value, int more) { return times * value + more; }
static long wide(void) { return weight += 70000; }
static int next(int value) { return value + 1; }
static int order(const void *one, const void *other) { return *(char *)one - *(char *)other; }
static long (*const volatile listed)(char, long, int) = mix;
int main(void) {
    struct host *host = malloc(sizeof *host);
    char text[40], letters[] = "cab";
    host->again = by_export;
    host->mix = mix;
    host->wide = wide;
    host->next = next;
    host->format = sprintf;
    modload_init();
    if (modload_load(image))
        return 1;
    meet(&host, &guest);
    call(2);
    printf("%ld\n", total);
    total = 0;
    host->again = by_pointer;
    call(2);
    print(text);
    qsort(letters, 3, 1, order);
    printf("%ld %s %d %d %s\n", total, text, guest.subtract(50, 8), listed == host->mix, letters);
    return 0;
}
--- image.s
        .export image
image:  .incbin "plug.o65"
$ for level in -O0 -O2; do
>     cc65x $level -t sim65 -c plug.c main.c && lib65 --interface -o plug.inc plug.o && as65 -o plug-lib.o plug.inc &&
>         ld65x --module -o plug.o65 plug.o && cc65x $level -t sim65 -o p main.o image.s plug-lib.o && run65 p | xargs
> done
7010 7031 300007,141006,42 42 1 abc
7010 7031 300007,141006,42 42 1 abc
--- states.c
#include <chain65.h>
MODULE(states);
MODULE_PROPERTY(states, type loadable);
void call(char) FROM_MODULE(plug, call);
static volatile long weight;
static void walk(void) {
    long own = weight;
    call(0);
    weight = own;
}
static void rest(void) {}
static void (*const states[])(void) = {walk, rest};
EXPORTED void step(char state) { states[state](); }
#ifdef LENDS
EXPORTED void (*get(char state))(void) { return states[state]; }
#endif
$ # A table whose pointers are only called needs no frames.
> for lends in -DKEEPS -DLENDS; do
>     cc65x $lends -c states.c && ld65x --module --dump-after=c-frames -o states.o65 states.o plug-lib.o |
>         grep -c -m 1 '(frame)'
> done
0
1
--- sum.c
#include <chain65.h>
MODULE(sum);
MODULE_PROPERTY(sum, type loadable);
extern int (*const table[])(int, int);
int sum(int first, int second) { return first + second; }
EXPORTED int go(char which) { return table[which](1, 2); }
--- table.s
        .import sum
        .export table
table:  .word sum
$ cc65x -c sum.c && as65 -o table.o table.s && ld65x --module -o sum.o65 sum.o table.o 2>&1 | grep -o "error.*'sum'"
error: with modules, only C can take the address of 'sum'
[1]
