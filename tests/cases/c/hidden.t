Pointers and ways back that the text of a program does not show.
--- copied.c
struct item { int x, y; } items[10];
struct box { struct item *item; } box;
struct holder { struct box *box; int (*get)(struct item *); char rest[SIZE]; } first, second;
volatile u8 three = 3;
static int get(struct item *item) { return item->x; }

int main(void) {
    for (int i = 0; i < 10; i++)
        items[i].x = i * 10, items[i].y = i;
    first.box = &box;
    first.get = get;
    second = first;
#ifdef CALL
    return second.get(&items[three]);
#else
    second.box->item = &items[three];
    return box.item->x;
#endif
}
--- cast.c
#include <stdlib.h>
static void (**slot)(void);
static int total;
static int fibonacci(int n) {
    int (*self)(int, long) = (int (*)(int, long))*slot;
    return n < 2 ? n : self(n - 1, 0) + self(n - 2, 0);
}
static void count(void) { total++; }

int main(void) {
    slot = malloc(sizeof *slot);
    *slot = (void (*)(void))fibonacci;
    total = fibonacci(10);
    *slot = count;
    ((void (*)(int))*slot)(0);
    return total;
}
--- punned.c
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
typedef int (*Narrow)(int);
typedef int (*Wide)(int, long);
struct narrow { Narrow call; } *slot;
static Wide widened(int unused, ...) {
#if WAY == 1
    return (union { Narrow narrow; Wide wide; }){slot->call}.wide;
#elif WAY == 2
    return ((struct { Wide call; } *)slot)->call;
#elif WAY == 3
    Wide wide;
    memcpy(&wide, slot, sizeof wide);
    return wide;
#else
    va_list list;
    va_start(list, unused);
    return va_arg(list, Wide);
#endif
}
static int fibonacci(int n) {
    Wide self = widened(0, slot->call);
    return n < 2 ? n : self(n - 1, 0) + self(n - 2, 0);
}

int main(void) {
    slot = malloc(sizeof *slot);
    slot->call = fibonacci;
    return fibonacci(10);
}
--- unprototyped.c
#include <stdlib.h>
static int total;
static void count(void) { total++; }

int main(void) {
    void (**slot)() = malloc(sizeof *slot);
    *slot = count;
    total = 4;
    (*slot)(1, 2);
    return total;
}
--- again.c
#include <setjmp.h>
static jmp_buf back;
volatile u8 three = 3;
__attribute__((noinline)) void work(int n) {
    volatile u8 scratch[40];
    for (int i = 0; i < 40; i++)
        scratch[i] = n;
    if (scratch[3] > 2)
        longjmp(back, 1);
}

int main(void) {
    int kept = three * 10;
    u8 list[3] = {1, 2, three};
    if (setjmp(back))
        return kept + list[2];
    for (int n = 0;; n++)
        work(n);
}
--- hook.c
typedef void (*Handler)(void);
volatile u8 ticks, verdict, one = 1;
__attribute__((interrupt)) void slow(void) { ticks++; }
__attribute__((interrupt)) void quick(void) { ticks += 2; }
const Handler handlers[] = {slow, quick};
#ifdef NMI
Handler *volatile nmi = (Handler *)0x318;
#endif
volatile u8 low = 0x14;
__attribute__((noinline)) void hook(Handler *vector, Handler handler) { *vector = handler; }

int main(void) {
    Handler old = *(Handler *)0x314;
    asm("sei");
    INSTALL;
    asm("cli");
    while (ticks < 6)
        ;
    asm("sei");
#ifndef STAY
    *(Handler *)0x314 = old;
#endif
    verdict = ticks;
}
--- near.c
volatile unsigned verdict;
__attribute__((noinline)) unsigned sum(const __far char *text) { return text[0] + text[2999]; }
#define PAIR(n)                                                                                    \
    static const __far char far##n[9000] = {n};                                                    \
    __attribute__((noinline)) unsigned add##n(void) { return sum(far##n); }
PAIR(1) PAIR(2) PAIR(3) PAIR(4)
static const char near[3000] = {[2999] = 100};
int main(void) { verdict = add1() + add2() + add3() + add4() + sum(near); }
$ # The copy of a struct carries its pointers.
$ for how in -DSIZE=2 -DSIZE=20 '-DSIZE=2 -DCALL' '-DSIZE=20 -DCALL'; do
>     cc65x -t sim65 $how -o p copied.c && run65 p.elf; echo $?
> done | xargs
30 30 30 30
$ for level in -O0 -O2; do for name in cast unprototyped again; do
>     cc65x -t sim65 $level -o p $name.c && run65 p.elf; echo $?
> done; done | xargs
56 5 33 56 5 33
$ for level in -O0 -O2; do for way in 1 2 3 4; do
>     cc65x -t sim65 $level -DWAY=$way -o p punned.c && run65 p.elf; echo $?
> done; done | xargs
55 55 55 55 55 55 55 55
$ for how in 'hook((Handler *)0x314, quick)' '*(Handler *)0x314 = handlers[one]'; do
>     cc65x -t c64 -O0 -DINSTALL="$how" -o p hook.c && run65 -x 1000000 --peek verdict p.elf
> done
verdict = $06 (6)
verdict = $06 (6)
$ cc65x -t c64 -DINSTALL='hook((Handler *)0x314, quick); hook((Handler *)0x318, quick)' -o p hook.c 2>&1 | headlines
hook.c:4: error: 'quick' may be stored at both $0314 and $0318, whose handlers return differently
[1]
$ cc65x -t c64 -DNMI -DINSTALL='hook((Handler *)0x314, slow); *nmi = quick' hook.c 2>&1 | headlines | tail -n 1
hook.c:4: error: 'quick' may be stored at both $0314 and $0318, whose handlers return differently
[1]
$ cc65x -t c64 -DINSTALL='hook((Handler *)0x314, slow); hook((Handler *)0x314 + low / 10, quick)' hook.c 2>&1 | headlines | tail -n 1
hook.c:4: error: 'quick' may be stored at both $0314 and $0316, whose handlers return differently
[1]
$ cc65x -t c64 -DINSTALL='*(Handler *)(one * 0x300 | low) = quick' -DSTAY -o p hook.c 2>&1 | headlines
hook.c:4: error: the vector of 'quick' is unknown, and with it the way to return
[1]
$ cc65x -t nes-uxrom -o p near.c && run65 -x 900000 --peek verdict p.elf 2>&1 | grep verdict\ =
verdict = $006E (110)
