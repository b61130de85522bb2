cc65's pragmas choose segments and map characters.
--- main.c
#pragma bss-name(push, "ZEROPAGE")
char quick;
#pragma bss-name (push, "HIGH");
char buffer[9];
#pragma bss-name(pop)
char quicker;
#pragma bss-name(pop)
char plain[9];
#pragma data-name("EXTRA")
#pragma rodataseg("EXTRA")
#pragma code-name(push, "EXTRA")
char counts[] = {1, 2};
const char table[] = {3, 4};
int pick(int at) { return counts[at]++ + table[at]; }
#pragma code-name(pop)
#pragma data-name("DATA")
volatile char one = 1;
extern char *pointer;
#pragma zpsym("pointer")
int main(void) {
    asm("ldy #0\n lda (pointer),y\n sta quick\n inc quicker\n inc buffer\n inc plain");
    return pick(one);
}
--- pointer.s
        .section zeropage
pointer .res 2
        .ends
        .exportzp pointer
--- own.cfg
MEMORY { ZP: start = 2, size = $fe, file = ""; MAIN: start = $200, size = $8000; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = MAIN; EXTRA: load = MAIN; DATA: load = MAIN;
           BSS: load = MAIN, type = bss; HIGH: load = MAIN, type = bss; }
--- text.c
char before[] = "ab";
#pragma charmap(0x61, 1)
#pragma charmap('b', 1 + 1)
char after[] = "abc\x61";
int main(void) {
#pragma charmap(99, 3)
    asm("lda before\n lda after");
    return 'c';
}
--- wrong.c
#pragma code-name(pop)
#pragma charmap(256, 1)
#pragma zpsym("nothing")
#pragma bss-name(ZEROPAGE)
#pragma bss-name("A") "B"
--- inside.c
char text[] = "a"
#pragma charmap(98, 1)
    "b";
$ cc65x -Werror -O0 -C own.cfg -o out main.c pointer.s &&
>     map '[.units[] | select(.kind != "temporary" and (.name | test("^(?!pointer)[a-z]+$")))
>         | "\(.segment):\(.name)"] | sort | join(" ")'
BSS:plain CODE:main DATA:one EXTRA:counts EXTRA:pick EXTRA:table HIGH:buffer ZEROPAGE:quick ZEROPAGE:quicker
$ cc65x -t sim65 -o text text.c && run65 --peek before --peek after text | sed 's/^....://' | xargs; run65 text
before = 61 62 00 after = 01 02 63 61 00
[3]
$ cc65x -fsyntax-only wrong.c inside.c 2>&1 | headlines
wrong.c:1: error: no segment has been pushed
wrong.c:2: error: a character's code must be from 0 to 255
wrong.c:3: error: no variable of that name has been declared
wrong.c:4: error: expected a string before 'ZEROPAGE'
wrong.c:5: error: expected the end of the line before '"B"'
inside.c:2: error: this pragma must stand between declarations or statements
[1]
