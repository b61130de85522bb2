C needs no start-up code in a layout of its own, begins anew when it is run again, and is refused
where what it needs is never set up.
--- rom.cfg
MEMORY { ZP: start = 0, size = $100, file = ""; RAM: start = $200, size = $3e00, file = "";
         ROM: start = $8000, size = $8000, fill = yes, type = ro; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = ROM, type = ro; RODATA: load = ROM, type = ro;
           DATA: load = ROM, run = RAM, define = yes;
           BSS: load = RAM, type = bss; VECTORS: load = ROM, type = ro, start = $fffa; }
--- rom.c
#include <stdlib.h>
volatile int first[150] = {5, [149] = 6}, zero, verdict;
__attribute__((interrupt)) void irq(void) { zero++; }
static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
int main(void) {
    verdict = fib(first[0] + first[149] + zero) + !malloc(4);
    for (;;)
        ;
}
static void reset(void) { main(); }
void (*const vectors[])(void) __attribute__((section("VECTORS"))) = {irq, (void (*)(void))RESET, irq};
--- again.c
#include <stdio.h>
#include <stdlib.h>
int first = 5, zero;
struct { long sum; char *text; } one = {7, "a"}, many[20] = {[19] = {8, "b"}};
char large[9000] = {1, [4500] = 2, [8999] = 3}, *last = large + 8999;
int main(void) {
    volatile int i = 19;
    one.sum += many[i].sum++ + large[0]++ + large[i + 4481]++ + ++*last;
    printf("is %d %d %ld%s%s", first++, zero++, one.sum, one.text++, many[i].text++);
    printf(" %u\n", (unsigned)malloc(9));
}
--- twice.c
int twice(int n) { return 2 * n; }
--- caller.c
int twice(int) __asm__("_twice");
int main(void) { return twice(21); }
--- plain.c
static char ticks;
static void tick(void) { ticks++; }
int main(void) {
    *(void (**)(void))0x314 = tick;
    return ticks;
}
--- nmi.c
static char frames;
__attribute__((interrupt)) static void nmi(void) { frames++; }
int main(void) {
    *(char *)0x2000 = 0x80;
    while (frames < 2)
        ;
    *(char *)0x2000 = 0;
}
$ # The target finds a handler that is static.
> cc65x -Wall -t nes -o out nmi.c && nes_memory 9 frames
frames = $02 (2)
$ for way in '-DRESET=main' '-DRESET=reset' '-DRESET=reset -O0'; do
>     cc65x $way -C rom.cfg -o p rom.c && run65 --peek verdict p 2>&1 | grep -v 'itself$'
> done | uniq -c | xargs
3 verdict = $0059 (89)
$ sed 's/, define = yes//' rom.cfg >bare.cfg && complaints -k 'nothing copies DATA' cc65x -DRESET=main -C bare.cfg rom.c
bare.cfg:4: error
[1]
$ for level in -O0 -O2; do cc65x $level -t c64 -o p again.c && c64_run p RUN RUN | grep ^is | uniq -c | cut -c 7-19; done
3 is 5 0 22ab
3 is 5 0 22ab
$ cc65 -t sim6502 twice.c && ca65 twice.s &&
>     complaints -k "cc65's stack" cc65x -t sim65 caller.c twice.o sim6502.lib | cut -d ' ' -f 2
error
[1]
$ complaints -k 'is no handler' cc65x -t c64 plain.c
plain.c:2: error
[1]
