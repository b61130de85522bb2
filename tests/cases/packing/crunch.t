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
ld65x: error: --crunch needs -t c64, atari or apple2, with no -C or --module
[2]
$ # run65 does not take the packed bytes for operands that name temporaries.
> echo 'int printf(const char *, ...); volatile float f = 2; int main() { printf("%.2f %e\n", f / 3, f); }' >f.c &&
>     for level in -O0 -O2 -Os; do cc65x $level -t c64 -Wl,--crunch -o f f.c && run65 f; done | uniq
0.67 2.000000e+00
