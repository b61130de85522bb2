Loose code is shown as its routines, data and variables, each with the line that declares it.
--- macros.inc
.macro save
        pha
.endmacro
--- loose.s
.include "macros.inc"
.export main
.bss
count:  .res 2
.code
main:   save
        ldx count
        lda table,x
        jsr draw
        pla
        jmp (ways)
table:  .byte 1, 2, 3
ways:   .addr left

draw:
        save
again:  dex
        bne again
        pla
        rts
left:   rts
skip:   .byte $2c
        lda #1
        rts
--- words.c
#include <string.h>
static const char lengths[] = {1, 2, 3};
int count;
static int helper (int n) { return lengths[n] + count; }
int main (void) {
    helper (2);
    return strlen ("seven");
}
--- theirs.s
.export _lookup
.code
_lookup: lda squares,x
        jsr inner
        rts
squares: .byte 0, 1, 4
inner:  rts
--- start.c
#include <stdio.h>
static char canvas[300];
static char ink;
static void fill(void) { for (int i = 0; i < 300; i++) canvas[i] += ink++; }
int main(void) {
    fill();
    putchar(canvas[ink]);
    return 0;
}
--- gaps.s
main    .proc
        .endproc
        .section at $8010
near    .res 16, 1
        .ends
        .section at $8180
far     .res 1, 1
        .ends
--- gaps.cfg
MEMORY { ROM: start = $8000, size = $200; }
SEGMENTS { CODE: load = ROM; }
$ as65 --syntax ca65 -o loose.o loose.s && ld65x -o out loose.o && map65 out.elf | sed -n '/^CODE/,$p'
CODE in MAIN
  $0200  30  segment     CODE   loose.s:6
  $0200  14    routine   main   loose.s:6   changes ax; stack 4
  $020E   3    data      table  loose.s:12
  $0211   2    data      ways   loose.s:13
  $0213   6    routine   draw   loose.s:15  changes ax; stack 1
  $0219   1    routine   left   loose.s:21
  $021A   4    routine   skip   loose.s:22

BSS in MAIN
  $021E   2  segment     BSS    loose.s:4
  $021E   2    variable  count  loose.s:4
$ map '.units[] | select(.name == "CODE").parts[1]'; map65 --why again out.elf
{"name":"table","kind":"data","address":526,"size":3,"file":"loose.s","line":12}
again is a label in draw.
The routine draw (loose.s:15) has 6 bytes at $0213, in CODE.
It is kept because
  main refers to draw at loose.s:9
  main is the entry
Even without that, what is outside any proc or section is always kept.
$ # cc65's own objects do not tell code from data. A function has its line of C.
> cc65 -g -t sim6502 words.c && ca65 -g words.s && ca65 -g theirs.s
> $BUILD/compat/ld65 -t sim6502 -o out words.o theirs.o sim6502.lib
> map '.units[].parts[]? | select(.name | test("^_(helper|main|strlen|count|lengths|lookup)$|squares|inner")) | "\(.kind) \(.name) \(.file)"'
> for name in strlen inner; do map65 --why $name out.elf | sed -n 3p; done; map .stack.obstacle | sed 's/:[0-9]*)/)/'
routine _helper words.c
routine _main words.c
routine _lookup theirs.s
data squares theirs.s
routine inner theirs.s
routine _strlen common/strlen.s
data _lengths words.s
variable _count words.s
  _main refers to _strlen at words.c:7
  _lookup refers to inner at theirs.s:4
an object in cc65's format does not show its calls (words.s)
$ $BUILD/compat/ca65 words.s && $BUILD/compat/ld65 -t sim6502 -o out words.o sim6502.lib
> map '.routines[] | select(.name == "_helper").untimed_because' | sed 's/ at .*//'
outside code
$ # Variables of C are kept by their users, not by the code that clears them, nor by their neighbours.
> cc65x -t sim65 -o out start.c
> for name in canvas ink __c_console_put; do map65 --why $name out.elf | sed -n 's/characters.c:[0-9]*/characters.c/; 3p'; done
> map '[.units[] | select(.name == "canvas" or .name == "ink").kept_by]'
  main refers to canvas at start.c:4
  main refers to ink at start.c:4
  main refers to __c_console_put at runtime/c/console/characters.c, inlined near start.c:7
["main","main"]
$ # The largest gap need not be the last.
> build -C gaps.cfg gaps.s && map65 out.elf | sed -n 2,3p && map '.areas[].largest_gap'
  Area  Addresses    Size  Used  Free  Full   Largest gap
  ROM   $8000-$81FF   512    18   494    4%  352 at $8020
{"address":32800,"size":352}
