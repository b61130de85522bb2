Functions of C give their results to formulas.
--- sums.c
unsigned char half(unsigned char n) { return n / 2; }
unsigned sum(unsigned a, unsigned b) { return a + b; }
long big(unsigned char n) { return n * 0x10000L; }
--- main.s
        .import half, sum, big
total   .var u32
main    .proc returns:a
        ldx #10
        .let [total] = big (half (x))
        .let a = (sum (x * 100, half (x + 40)) >> 8) + x + byte[total+2]
        .endproc
$ cc65x -c sums.c && run main.s sums.o
exit 19
