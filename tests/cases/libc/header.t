lib65 --header writes prototypes through which C calls procs, modules and a ROM.

--- procs.s
double  .proc 8:x returns:a exported
        txa
        asl
        .entry same
        .endproc
less    .proc 8:a 8:temp:other returns:c exported
        cmp other
        rol
        eor #1
        lsr
        .endproc
split   .proc 16:yx returns:axyn exported
        lda #1
        cpy #0
        .endproc
widen   .proc 16:xa returns:ax exported
result  .temp 2
        sta result
        stx result+1
        .endproc
hidden  .proc
        .endproc
leave   .proc 8:a:status at:$fff9 imported
        .endproc
--- text.s
        .module text
digit   .proc 8:a returns:a exported
        ora #$30
        .endproc
        .endmodule
--- p.c
#include "procs.h"
#include <stdio.h>
int main(void) {
    struct split_result low = split(0x1234), high = split(0x8001);
    printf("%d %d%d %lx %c\n", double_(21), less(1, 2), less(2, 2), widen(0xabcd), text_digit(7));
    printf("%d %x %x %d %d\n", low.a, low.x, low.y, low.n, high.n);
    leave(9);
}
$ as65 procs.s && as65 text.s && lib65 rc all.a procs.o text.o && lib65 --header -o procs.h all.a
$ grep -v '^//\|^$' procs.h
#pragma once
unsigned char text_digit(unsigned char) __asm__("text.digit");
unsigned char double_(unsigned char) __asm__("double");
unsigned char same(unsigned char);
_Bool less(unsigned char, unsigned char);
struct split_result { unsigned char a; unsigned char x; unsigned char y; _Bool n; } split(unsigned);
unsigned long widen(unsigned);
__asm__("__at_fff9 .proc at:$fff9 imported 8:a:status\n.endproc");
void leave(unsigned char) __attribute__((at(0xfff9)));
$ cc65x -t sim65 -o p p.c procs.o text.o && run65 p.elf
42 10 abcdabcd 7
1 34 12 0 1
[9]
$ lib65 --interface text.o >library.s && as65 library.s && lib65 --header --prefix my_ library.o | tail -1
unsigned char my_text_digit(unsigned char) __asm__("text.digit");
$ echo nop >loose.s && as65 loose.s && lib65 --header loose.o
lib65: error: these objects export no proc of assembly
[1]
