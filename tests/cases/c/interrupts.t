A function that both a handler and the main program reach works in both, wherever the interrupt comes.
--- main.c
volatile unsigned seed = 3, by_main, by_handler;
unsigned char ticks; // not volatile

__attribute__((noinline)) unsigned work(unsigned start, unsigned char step) {
    unsigned char buffer[SIZE];
    for (unsigned i = 0; i < SIZE; i += SIZE / 3)
        buffer[i] = start += step;
    return start * seed / step + buffer[seed / 3 * (SIZE / 3)];
}

#ifndef RESULT
#define RESULT void
#endif
RESULT tick(void) {
    by_handler = work(1000, 7);
    ticks++;
}

#ifndef IN_ASSEMBLY
__attribute__((interrupt)) void nmi(void) { tick(); }
#endif

int main(void) {
    *(char *)0x2000 = 0x80;
    while (!ticks)
        ;
    while (ticks < 12)
        if (work(20, 5) != 51)
            by_main++;
    *(char *)0x2000 = 0;
    by_main += 0x100;
}
--- handler.s
        .import tick
nmi     .proc interrupt exported
        jsr tick
        .endproc
--- naked.s
        .import tick
nmi     .proc interrupt naked exported
        pha
        txa
        pha
        tya
        pha
        jsr tick
        pla
        tay
        pla
        tax
        pla
        rti
        .endproc
--- hook.c
volatile unsigned char ticks, verdict[5];
__attribute__((interrupt)) void handler(void) { ticks += verdict[ticks & 3] + 1; }
#define VECTOR(address) (*(void (**)(void))(address))
int main(void) {
    void (*old)(void) = VECTOR(AT);
    asm("sei");
    VECTOR(AT) = handler;
#ifdef ALSO
    VECTOR(ALSO) = handler;
#endif
    asm("cli");
    while (ticks < 5)
        ;
    asm("sei");
    VECTOR(AT) = old;
    asm("cli");
    verdict[4] = ticks;
}
--- callback.c
volatile u8 total;
void one(u8 n) { total += n; }
void two(u8 n) { total += 2 * n; }
void (*volatile step)(u8) = one, (*volatile other)(u8) = two;
__attribute__((interrupt)) void handler(void) {
    step(1);
    other(10);
}
int main(void) {
    *(void (**)(void))0xfffe = handler;
    step = two;
    asm("brk\n nop");
    return total;
}
--- decimal.c
volatile unsigned char total = 9;
__attribute__((interrupt)) void handler(void) { total += total; }
int main(void) {
    *(void (**)(void))0xfffe = handler;
    asm("sed\n brk\n nop\n cld");
    return total;
}
$ for options in '-O0 -DSIZE=6' '-O2 -DSIZE=6' '-O2 -DSIZE=300' '-Os -DSIZE=30 -DIN_ASSEMBLY handler.s' \
>     '-O2 -DSIZE=30 -DIN_ASSEMBLY naked.s'; do
>     cc65x -Werror -t nes $options -o out main.c && nes_memory 20 by_main by_handler | xargs
> done
by_main = $0100 (256) by_handler = $02AB (683)
by_main = $0100 (256) by_handler = $02AB (683)
by_main = $0100 (256) by_handler = $02AB (683)
by_main = $0100 (256) by_handler = $02AB (683)
by_main = $0100 (256) by_handler = $02AB (683)
$ cc65x -t nes -DSIZE=6 -DIN_ASSEMBLY -DRESULT=int -o out main.c naked.s 2>&1 | grep -o 'the linker can save.*' | sort -u
the linker can save it for a handler that has the spec 'interrupt' and is not naked
[1]
$ # A handler returns as its ROM expects.
$ for machine in 'c64 -DAT=0x314' 'atari -DAT=0x224' 'atari -DAT=0x222 -O0'; do
>     cc65x -Werror -t $machine -o p hook.c && run65 -x 1000000 --peek verdict p.elf
> done
verdict = 00 00 00 00 05
verdict = 00 00 00 00 05
verdict = 00 00 00 00 05
$ cc65x -t c64 -DAT=0x314 -DALSO=0xfffe -o p hook.c 2>&1 | headlines
hook.c:2: error: 'handler' may be stored at both $FFFE and $0314, whose handlers return differently
[1]
$ cc65x -t sim65 -o p decimal.c && run65 p.elf
[18]
$ # A handler calls through pointers.
$ for level in -O0 -Os; do cc65x -t sim65 $level -o p callback.c && run65 p.elf; echo $?; done
22
22
