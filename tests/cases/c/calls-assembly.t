C calls assembly by its specs, and assembly calls C by the standard convention.
--- main.c
unsigned char pick(unsigned char row, unsigned char column);
long widen(int value, unsigned char times);
_Bool is_odd(unsigned char value);
int stacked(int first, unsigned char second);
unsigned char count_them(unsigned char, unsigned char, unsigned char);
unsigned char plain(unsigned char);
int back(void);
void print(const char *);

long mix(unsigned char first, int second, long third) { return first + second + third; }
int twice(int value) { return 2 * value; }
int sum(int one, int other) { return one + other; }
extern int (*const pointer)(int, int);
unsigned char (*volatile by_pointer)(unsigned char) = plain;

int main(void) {
    print("text\n");
    if (pick(3, 4) != 0x34) return 1;
    if (widen(0x1234, 7) != 0x07071234) return 2;
    if (!is_odd(3) || is_odd(4)) return 3;
    if (stacked(0x1ff, 2) != 0x201) return 4;
    if (count_them(9, 9, 9) != 2) return 5;
    if (plain(4) != 8 || by_pointer(5) != 10) return 6;
    if (back() != 0x0402) return 7;
    return pointer(300, -258);
}
--- procs.s
        .import mix, mix.result, twice, sum
        .export pointer, plain
        .section in RODATA
pointer .word sum
        .ends

pick    .proc 8:y:row 8:ztemp:column returns:x exported
        tya
        .repeat 4
        asl
        .endrepeat
        ora column
        tax
        .endproc

widen   .proc 16:ztemp:value 8:a:times returns:none exported
result  .ztemp 4
        sta result+2
        sta result+3
        .let word[result] = word[value]
        .endproc

is_odd  .proc 8:a returns:c exported
        lsr
        .endproc

stacked .proc 16:stack:first 8:stack:second returns:ax exported
        tsx
        clc
        lda first,x
        adc second,x
        tay
        lda first+1,x
        adc #0
        tax
        tya
        .endproc

count_them .proc 8:x ?:a 8:stack returns:a exported
        .endproc

plain   asl
        rts

back    .proc returns:ax exported
        mix (1, $200, 0, 2)
        ldy mix.result
        cpy #2
        bne @wrong
        jsr twice
@wrong
        .endproc
--- wrong.c
void pick(int row, unsigned char column);
int is_odd(unsigned char);
void plain(char, char);
void widen(int);
void (*volatile pointer)(char, char) = (void (*)(char, char))pick;
int main(void) {
    pick(1, 2);
    plain(1, 2);
    widen(1);
    int odd = is_odd(1);
    pointer(odd, 1);
}
--- specs.s
        .export plain
pick    .proc 8:y:row 8:ztemp:column exported
        .endproc
widen   .proc 16:xa 8:y exported
        .endproc
is_odd  .proc 8:a returns:c exported
        .endproc
plain   rts
--- one.c
extern long total;
int scale(int);
extern char name[];
int main(void) { return scale(total) + name[0]; }
--- other.c
int total;
char name[4];
int scale(int value) { return value; }
$ for level in -O0 -O2 -Os; do cc65x -Werror -t sim65 $level -o p main.c procs.s && run65 p.elf; echo $?; done
text
42
text
42
text
42
$ cc65x -t sim65 -o p wrong.c specs.s 2>&1 | headlines
wrong.c:7: error: this call does not suit 'pick': argument 2 has 1 byte, but the specs have 0 for it
wrong.c:8: error: this call does not suit 'plain': without specs it can take only one argument, of 1 or 2 bytes
wrong.c:9: error: this call does not suit 'widen': the specs have more parameters
wrong.c:10: error: this call does not suit 'is_odd': the result has 2 bytes, but it returns 1
wrong.c:11: error: this may lead to 'pick', whose specs do not suit a call through a pointer
[1]
$ cc65x -t sim65 -o p one.c other.c 2>&1 | headlines
one.c:1: warning: this declares 'long total', which disagrees with another file [-Wdeclaration-mismatch]
