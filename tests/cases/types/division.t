Each routine that divides also works when zero page is full, and in a handler beside C's own use of it.
--- full.s
        .section zeropage root
        .res 254
        .ends
long    .var u32
byte    .var u8
word    .var u16
signed  .var i32
least   .var i16
minus   .var i16
got0    .var u32
got1    .var u32
got2    .var i32
got3    .var u32
got4    .var i32

main    .proc
        .let [long] = 4000000000
        .let [byte] = 7
        .let [word] = 1234
        .let [signed] = -2000000000
        .let [least] = -32768
        .let [minus] = -1
        jsr divide
        lda #1
        .when [got0] == 571428571 && [got1] == 3241491 && [got2] == -1620745
        .when [got3] == 106 && [got4] == 32768 && [minus] == -32768
        lda #0
        .endwhen
        .endwhen
        .endproc

divide  .proc returns:none
        .let [got0] = [long] / [byte]
        .let [got1] = [long] / [word]
        .let [got2] = [signed] / [word]
        .let [got3] = [long] .mod [word]
        .let [got4] = [least] / [minus]
        .let [minus] = [least] / [minus]
        .endproc
--- main.c
volatile unsigned dividend = 1000, divisor = 7, quotient;
void tick(void);
int main(void) {
    tick();
    quotient = dividend / divisor;
    return 0;
}
--- alone.s
        .import dividend, divisor, quotient
tick    .proc exported
        .let word[quotient] = word[dividend] .mod word[divisor]
        .endproc
--- tick.s
        .import dividend, divisor, quotient
tick    .proc exported
        .let word[$fffa] = timer
        .endproc
timer   .proc interrupt root
        .let word[quotient] = word[dividend] / word[divisor]
        .endproc
$ as65 -o full.o full.s && ld65x -t sim65 -o out full.o && run65 out.elf 2>summary
$ cc65x -t sim65 -o out main.c tick.s && map '[.units[] | select(.address and .name == "row16")] | length'
2
$ # The main program takes what C has chosen.
> cc65x -t sim65 -Os -o out main.c alone.s && run65 out.elf 2>summary &&
>     map '[.units[] | select(.address).name | select(test("^__div"))] | sort'
["__div16","__div16x8","__div8"]
