After a longjmp from another bank, setjmp's caller has its own bank again. One in the fixed bank has
that of whoever called it. Each bank has a mark at $9F00. If that caller is recursive, one byte cannot
keep the bank of each call.
--- main.c
#include <setjmp.h>
#define IN(bank) __attribute__((noinline, section(#bank)))
#define MARK(bank) __attribute__((at(0x9f00), used, section(#bank))) const u8
MARK(BANK0) units = 1;
MARK(BANK1) tens = 10;
MARK(BANK2) hundreds = 100;
volatile unsigned verdict, one = 1;
static jmp_buf inner, outer;
IN(BANK2) static void fail(jmp_buf buffer, int code) {
    volatile char litter[9] = {0};
    longjmp(buffer, code + litter[one]);
}
static unsigned first(void);
IN(FIXED) static unsigned attempt(void) {
#ifdef RECURSIVE
    if (!one)
        first();
#endif
    if (setjmp(inner) != 3)
        fail(inner, 3);
    return *(volatile u8 *)0x9f00;
}
IN(BANK0) static unsigned first(void) { return attempt() + one; }
IN(BANK1) static unsigned second(void) {
    if (!setjmp(outer))
        fail(outer, 1);
    return attempt() + *(volatile u8 *)0x9f00;
}
int main(void) { verdict = first() + second(); }
$ for target in nes-uxrom 'nes-mmc3 -O0' 'c64-easyflash -Os' atari-xegs; do
>     cc65x -Werror -t $target -o p main.c && run65 -x 900000 --peek verdict p.elf 2>&1 | grep -v 'itself$'
> done | uniq -c | xargs
4 verdict = $0016 (22)
$ cc65x -DRECURSIVE -t nes-uxrom main.c 2>&1 | grep error
main.c:19:9: error: this call may return with another bank mapped, and no thunk can put the old one back
[1]
