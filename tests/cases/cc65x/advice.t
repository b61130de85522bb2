The mistakes of a newcomer get messages that say what to do, at the program's own lines.
--- forgot.c
int main(void) {
    uint8_t small = true;
    size_t count;
    FILE *file = NULL;
    return atoi("1");
}
--- limits.c
int getchar(void);
int table[4], grid[2][2];
struct point { int x, y; } points[2];
char huge[40000];
int *wrong(char c, i8 step, int n) {
    for (u8 i = 0; i < 256; i++) {}
    for (unsigned i = 9; i >= 0; i--) {}
    do n++; while (40000 > n);
    while ((c = getchar()) != -1) {}
    table[4] = table[-1] + points[2].x + (step == 200);
    table[5]++;
    return 0;
}
int *right(u8 byte, i8 step, unsigned word) {
    for (u8 i = 0; i < 255; i++) {}
    if (byte < 256 && byte >= 0 && byte != 255 && step != -128 && word != -1 && step != 65535u)
        return &table[4] + sizeof table[4] + grid[0][3] + huge[39999];
    return sizeof table > 8 ? &table[table[4]] : table + 4;
}
--- handler.c
__attribute__((interrupt)) void tick(void) {}
int main(void) { tick(); }
--- files.c
#include <stdio.h>
int main(void) {
    return !fopen("scores", "r");
}
--- one.c
struct point { int x, y; } corner;
--- other.c
extern struct point { int x; long y; } corner;
int main(void) { return corner.x; }
--- hidden.c
static int twice(int n) { return 2 * n; }
int (*pointer)(int) = twice;
--- seeker.c
int twice(int);
int main(void) { return twice(1); }
--- rom.c
#include <c64.h>
void (*volatile print)(u8) = (void (*)(u8))c64_chrout;
#ifdef TABLE
void (*volatile choose)(u8, u8, u8) = c64_setlfs;
#endif
int main(void) {
#ifndef TABLE
    void (*volatile choose)(u8, u8, u8) = c64_setlfs;
#endif
    print('1');
    choose(1, 8, 2);
}
--- brief.sh
brief() { "$@" 2>&1 | sed '/ | /d'; }
--- seven.c
int main(void) { return 7; }
$ . brief.sh; brief cc65x -c forgot.c
forgot.c:2:5: error: 'uint8_t' is not a type
cc65x: note: it needs #include <stdint.h>
forgot.c:2:21: error: 'true' is not declared
cc65x: note: it needs #include <stdbool.h>
forgot.c:3:5: error: 'size_t' is not a type
cc65x: note: it needs #include <stddef.h>
forgot.c:4:5: error: 'FILE' is not a type
cc65x: note: it needs #include <stdio.h>
forgot.c:4:18: error: 'NULL' is not declared
cc65x: note: it needs #include <stddef.h>
forgot.c:5:12: warning: 'atoi' is called with no declaration [-Wimplicit-function-declaration]
cc65x: note: it needs #include <stdlib.h>
[1]
$ . brief.sh; brief cc65x -c limits.c
limits.c:6:22: warning: this is true of every 'u8', so it never ends the loop [-Wtype-limits]
limits.c:7:28: warning: this is true of every 'unsigned int', so it never ends the loop [-Wtype-limits]
limits.c:8:26: warning: this is true of every 'int', so it never ends the loop [-Wtype-limits]
limits.c:9:28: warning: no 'char' is equal to -1 [-Wtype-limits]
cc65x: note: char is unsigned; keep the value in an int
limits.c:10:21: warning: 'table' has no element -1; its last is 3 [-Warray-bounds]
limits.c:10:34: warning: 'points' has no element 2; its last is 1 [-Warray-bounds]
limits.c:10:48: warning: no 'i8' is equal to 200 [-Wtype-limits]
limits.c:10:10: warning: 'table' has no element 4; its last is 3 [-Warray-bounds]
limits.c:11:10: warning: 'table' has no element 5; its last is 3 [-Warray-bounds]
$ . brief.sh; brief cc65x -c handler.c
handler.c:2:18: error: cannot call 'tick', which is an interrupt handler
cc65x: note: move its code into a function that both call
[1]
$ for name in conio threads stdatomic complex time io; do
>     echo "#include <$name.h>" | cc65x -fsyntax-only - 2>&1 | grep -v ' | '; done
<stdin>:1:10: error: conio.h: No such file or directory
cc65x: note: that is cc65's own; use <stdio.h> for text, and for keys and the cursor the machine's header, such as <c64.h> with c64_getin and c64_plot
<stdin>:1:10: error: threads.h: No such file or directory
cc65x: note: threads are not supported
<stdin>:1:10: error: stdatomic.h: No such file or directory
cc65x: note: atomics are not supported; a variable that a handler shares is volatile
<stdin>:1:10: error: complex.h: No such file or directory
cc65x: note: complex numbers are not supported
<stdin>:1:10: error: time.h: No such file or directory
cc65x: note: the library lacks this header of standard C; chain65-c(7) lists those that it has
<stdin>:1:10: error: io.h: No such file or directory
[1]
$ . brief.sh; brief cc65x -t atari files.c
files.c:2:5: error: only sim65 and the targets of the C64 have files
[1]
$ . brief.sh; brief cc65x -t sim65 one.c other.c
other.c:1:40: warning: this declares 'struct point corner', which disagrees with another file [-Wdeclaration-mismatch]
one.c:1:28: note: there it reads the same, but a type in it is defined otherwise
$ . brief.sh; cc65x -t sim65 -c seven.c && brief make -s CC=cc65x seven | grep ld65x; test ! -e seven
ld65x: error: 'seven.c' was compiled for a target, but the link names none
ld65x: note: give the same -t here, as in make's LDFLAGS; or '-t raw' for a bare image
$ make -s CC=cc65x LDFLAGS='-t sim65' seven && run65 seven.elf
[7]
$ cc65x -t raw seven.o && cc65x seven.c
$ cc65x -c -Werror=type-limits limits.c 2>&1 | grep -oE '(error|warning):|\[-W.*' | paste - - | sort -u
error:	[-Wtype-limits]
warning:	[-Warray-bounds]
[1]
$ cc65x -c -Werror -Wno-error=type-limits limits.c 2>&1 | grep -oE '(error|warning):|\[-W.*' | paste - - | sort -u
error:	[-Warray-bounds]
warning:	[-Wtype-limits]
[1]
$ cc65x -c -Werror -Wno-error -Wpedantic limits.c 2>&1 | grep -c -e error -e pedantic
0
[1]
$ printf '#include <stdio.h>\nint main(int n, char **v) { printf("%%d", n); printf(*v); }' >print.c
$ cc65x -t sim65 -O0 -o print print.c && map65 --why printf print.elf | grep -o '^The proc [^ ]*'
The proc __c_printf
$ . brief.sh; brief cc65x -t sim65 hidden.c seeker.c
seeker.c:2:25: error: undefined symbol 'twice'
hidden.c:1:12: note: it is defined in hidden.c but is static
[1]
$ for option in -DTABLE -DLOCAL; do cc65x -t c64 $option rom.c 2>&1 | grep error; done
rom.c:11:5: error: this may lead to 'c64_setlfs', whose specs do not suit a call through a pointer
rom.c:11:5: error: this may lead to 'c64_setlfs', whose specs do not suit a call through a pointer
[1]
$ . brief.sh; printf 'int border = $d020, letter = \xe2\x80\x98a\xe2\x80\x99;' | brief cc65x -c - | grep note
cc65x: note: in C that number is 0xd020
cc65x: note: it has a character beyond ASCII, which may look like a blank or a quote
[1]
$ echo '#warning later' | cc65x -Werror -Wno-cpp -fsyntax-only -
