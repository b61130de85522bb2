Statements of one line that follow one another are one text. C's a, x and y take an underscore there.
--- main.c
volatile u8 rounds = 3;
u8 y = 2;
int main(void) {
    u8 sum = 0, x = rounds;
    for (u8 i = 0; i < rounds; i++) {
        asm("lda sum");
        asm("ldx _x");
        asm("more: clc");
        asm("adc i ; x times");
        asm("dex");
        asm("bne more");
        asm("sta sum");
    }
    if (rounds == 9)
        asm("inc sum");
    asm("inc _y");
    asm("ldx #2\n again: inc sum\n dex\n bne again");
    asm("ldx #0\n again: inc sum,x\n bcc done\n done:");
    return sum * 10 + y;
}
--- doubt.c
void f(u8 a) {
    asm("lda #'a'\n asl A\n lda a:$10");
    asm("inc a");
}
--- apart.c
u8 saved, other;
void f(void) {
    asm("pha\n txa\n pha\n bit other\n sta $d40a\n lda #1\n sta other\n pla\n tax\n pla");
    other++;
    asm("sta saved");
}
--- leaves.c
void plain(void) { asm("rti"); }
__attribute__((interrupt)) void handler(void) { asm("jmp $ea31"); }
void tail(void) { asm("jmp $ffd2"); }
$ for level in -O0 -O2; do cc65x $level -t sim65 -o p main.c && run65 p; echo $?; done
123
123
$ cc65x --cpu 65c02 -c doubt.c
doubt.c:3:10: error: 'a' is a register, and also a name in C
    3 |     asm("inc a");
      |          ^
cc65x: note: write '_a' for that name, or 'A' for the register
[1]
$ cc65x -c apart.c leaves.c 2>&1 | headlines
apart.c:5: warning: this reads A, which holds nothing where a text of 'asm' begins [-Wuninitialized]
leaves.c:1: error: 'asm' cannot end an interrupt
leaves.c:2: error: 'asm' cannot end an interrupt
[1]
