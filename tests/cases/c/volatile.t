Each volatile access happens once, in order, and no instruction both reads and writes. A chip would
see the extra write of one that did.
--- main.c
#define A (*(volatile u8 *)0xd000)
#define B (*(volatile u8 *)0xd001)
extern volatile struct { u8 low : 3, high : 5; } fields __attribute__((at(0xd002)));
extern volatile unsigned word __attribute__((at(0xd004)));
int main(void) {
    A++, B--, A <<= 1, B >>= 1, A |= 4, B &= ~4;
    A = 0, A = 0;
    (void)B, (void)B;
    u8 chained = B = 7;
    fields.high = chained;
    for (u8 i = 0; i < 2; i++)
        A = B * 0;
    word++;
}
$ for options in -O0 -O2 -Os '-O2 --cpu 65c02' '-Os --cpu 6502x'; do
>     cc65x -t sim65 $options -o p main.c && run65 --trace p.elf >trace 2>&1
>     grep -oE '[a-z]{3} \$D00.' trace | sed -E 's/^(st.) .D00/W/; s/^(ld.|and|ora|adc|lax) .D00/R/' | xargs
> done | uniq -c
      5 R0 W0 R1 W1 R0 W0 R1 W1 R0 W0 R1 W1 W0 W0 R1 R1 W1 R2 W2 R1 W0 R1 W0 R4 R5 W4 W5
