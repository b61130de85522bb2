asm names C's variables, functions and enumerators, and its messages point into the C.
--- main.c
enum { STEP = 3 };
unsigned char total, table[] = {10, 20, 30};
unsigned char triple(unsigned char value);
asm("triple .proc 8:a returns:a\n"
    "  sta total\n  asl\n  clc\n  adc total\n"
    ".endproc");
static void bump(int by) { total += by; }
static unsigned char add(unsigned char x, unsigned char *bytes, unsigned char count) {
    unsigned char sum = x;
    asm("ldy count\n"
        "lda sum\n"
        "loop: dey\n clc\n adc (bytes),y\n cpy #0\n bne loop\n"
        "sta sum");
    return sum;
}
int main(void) {
    static unsigned char own = 1;
    unsigned char local[2] = {1, 2};
    int word = 0x1ff;
    if (triple(2) != 6 || add(1, table, 3) != 61 || add(0, local, 2) != 3)
        return 1;
    asm("ldx #1\nloop: inc local,x\ndex\nbpl loop\ninc own");
    asm(".let [word] = [word] + STEP\n bump (40)");
    return word == 0x202 ? total + local[0] + local[1] + own : 2;
}
--- leaves.c
unsigned char count, table[5];
void more(void) { count += 10; }
int main(void) {
    asm("inc count\n rts\n inc count");
    asm("lda count\n bne done\n inc count\n done: .return");
    asm("jmp more");
    asm("lda #.sizeof(table)\n clc\n adc count\n sta count");
    return count;
}
--- wrong.c
int lives;
void f(void) {
    asm("lda lives\n"
        "  sta lifes");
    asm("seii");
}
--- files.c
asm(".export picture\npicture: .incbin \"picture.bin\"");
--- picture.bin
x
$ for level in -O0 -O2; do cc65x -t sim65 $level -o p main.c && run65 p.elf; echo $?; done
49
49
$ # A return or a tail call ends just the statement.
> cc65x -t sim65 -o p leaves.c && run65 p.elf
[16]
$ cc65x -c wrong.c
wrong.c:5:10: error: 'seii' is not an instruction or a macro
    5 |     asm("seii");
      |          ^
cc65x: note: did you mean 'sei'?
cc65x: note: if it is a label, write 'seii:'
wrong.c:4:16: error: 'lifes' is not defined
    4 |         "  sta lifes");
      |                ^
cc65x: note: did you mean 'lives'?
[1]
$ cc65x -c -MMD files.c && cat files.d
files.o: files.c picture.bin
