A crunched program is smaller and runs with its names and checks. This one fills its memory, has
blocks elsewhere, and sums its bytes.

--- main.s
main    .proc
at      .ztemp 2
        .let [at] = data
        lda low
        eor high + 499
        ldy #0
@next   asl
        adc (at),y
        inc at
        bne @same
        inc at+1
@same   ldx at
        cpx #<end
        bne @next
        ldx at+1
        cpx #>end
        bne @next
        sta sum
        .endproc
        .section at LOW
low     .byte 77
sum     .byte 0
        .ends
        .section at HIGH
high    .res 500, 9
        .ends
        .section
data    .incbin "data"
end     .ends
--- f.c
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int n = 5; static int z; __attribute__((zeropage)) u8 zp = 7;
int fib(int k){return k<2?k:fib(k-1)+fib(k-2);}
int main(void){ char *p=malloc(20); strcpy(p,"Heap"); printf("Hello, World %d %d %d %s %d %5.2f\n", n++, z++, zp++, p, fib(n+5), n/3.0); return 0; }
$ try() { seq 100000 | head -c $4 >data; as65 -D LOW=$2 -D HIGH=$3 -o main.o main.s
>     ld65x -t $1 -o plain main.o && ld65x -t $1 --crunch -o small main.o &&
>     run65 --peek sum plain >expected && run65 --peek sum small | cmp - expected &&
>     run65 --peek sum small.elf | cmp - expected && test $(wc -c <small) -lt $(wc -c <plain) && echo $1; }
> try c64 0x340 0xc000 38500
> try atari 0x490 0x9a2c 31150
> try apple2 0x310 0x9400 35580
c64
atari
apple2
$ ld65x -t nes --crunch -o small main.o 2>&1 | grep error:
ld65x: error: --crunch needs --module, or -t c64, atari or apple2 with no -C
[2]
$ # run65 does not take the packed bytes for operands that name temporaries.
> cc65x -t c64 -Wl,--crunch -o f f.c && run65 f
Hello, World 5 0 7 Heap 89  2.00
