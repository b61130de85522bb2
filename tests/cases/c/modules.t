A module in C that is linked apart takes its further arguments on the stack, from either language.
--- maths.c
#include <chain65.h>
MODULE(maths);
MODULE_PROPERTY(maths, type loadable);
static unsigned char calls, squares[] = {0, 1, 4, 9};
EXPORTED __attribute__((noinline)) int mix(int first, char second, long third) {
    return first + squares[second] + (third >> 16) + calls++;
}
EXPORTED char again(char count) { return mix(count, 1, 0x20000); }
--- main.c
#include <chain65.h>
MODULE(game);
int mix(int, char, long) FROM_MODULE(maths, mix);
char again(char) FROM_MODULE(maths, again);
void load(void);
int main(void) {
    load();
    return mix(0x100, 3, 0x50000) == 0x10e ? again(10) : 1;
}
--- load.s
        .include "maths.inc"
        .modload
load    .proc exported
        modload.init ($8000, $9000, $80, $100)
        modload.load (image)
        .endproc
        .section in RODATA
image   .incbin "maths.o65"
        .ends
$ for level in -O0 -O2; do
>     cc65x $level -c maths.c && ld65x --module -o maths.o65 maths.o && lib65 --interface -o maths.inc maths.o &&
>         cc65x $level -t sim65 -o p main.c load.s && run65 p.elf
>     echo $?
> done
14
14
$ grep -o '\.proc .*' maths.inc
.proc mix 16:xa:first 8:stack:second 16:stack:third 16:stack returns:ax imported
.proc again 8:a:count returns:a imported
--- quick.c
#include <chain65.h>
MODULE(quick);
MODULE_PROPERTY(quick, type loadable);
static __attribute__((zeropage)) char count;
EXPORTED char next(void) { return count++; }
$ # The loader does not clear zero page.
> cc65x -c quick.c && ld65x --module -o quick.o65 quick.o
ld65x: error: nothing gives a module's variables in zero page their first values
ld65x: note: leave out the attribute 'zeropage'
[1]
