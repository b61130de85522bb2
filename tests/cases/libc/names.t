The library's functions are reached with or without their headers, and a program may have its own.

--- old.c
void exit(int);
main() {
    putchar('a');
    printf("%d\n", strlen("four"));
    exit(5);
}
--- own.c
#include <stdio.h>
#include <string.h>
size_t strlen(const char *text) { return 42; }
int main(void) { printf("%u %d\n", strlen("four"), strcmp("a", "a")); }
--- plain.c
int open(int n) { return n + 1; }
int puts(int n) { return n + 2; }
int main(void) { return open(puts(4)); }
--- inner.c
void print(const char *), leave(int);
int main(void) { print("sim65's\n"); LAST; }
--- rom.s
        .include "sim65.inc"
shout   .proc exported returns:none
        putchar ('!')
        .endproc
--- both.c
#include <stdio.h>
void shout(void);
int main(void) { putchar('a'); shout(); putchar('\n'); }
$ cc65x -w -t sim65 -o p old.c && run65 p.elf
a4
[5]
$ cc65x -t sim65 -o p own.c && run65 p.elf
42 0
$ cc65x -t sim65 -o p plain.c && run65 p.elf
[7]
$ cc65x -t sim65 -o p both.c rom.s && run65 p.elf
a!
$ cc65x -t sim65 -DLAST= -o p inner.c && run65 p.elf
sim65's
$ cc65x -t sim65 '-DLAST=leave(1)' -o p inner.c 2>&1 | grep -o 'error.*'
error: undefined symbol 'leave'
[1]
