The same program talks on each machine's console, in that machine's character set. With
no console, its own putchar is one.

--- p.c
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    char name[20];
    int number;
    float part;
    if (scanf("%19[A-Za-z] %X %f\n", name, &number, &part) != 3)
        return 1;
    printf("%s %c%c %#x %X %ld %.1E\n", name, tolower(name[0]), toupper(name[1]), number, number,
           strtol("Zz", NULL, 36), part);
    for (const char *next = "aZ5_ \n"; *next; next++)
        printf("%d%d%d%d%d%d ", !!islower(*next), !!isupper(*next), !!isxdigit(*next),
               !!ispunct(*next), !!isspace(*next), !!iscntrl(*next));
    fprintf(stdout, "\n%s", fgets(name, sizeof name, stdin));
}
--- input
Ada bEe 1.5e3
Next line
--- own.c
#include <stdio.h>
#include <string.h>
char shown[8];
int putchar(int character) { return shown[strlen(shown)] = character; }
int main(void) { printf("%d!", 42); for (;;) {} }
--- lacking.c
#include <stdio.h>
char text[8];
int main(void) { return CALL; }
$ for target in sim65 c64 atari apple2; do
>     cc65x -t $target -o p p.c && run65 p.elf <input | grep . >$target
> done
$ cat sim65
Ada aD 0xbee BEE 1295 1.5E+03
101000 010000 001000 000100 000010 000011 
Next line
$ for target in c64 atari apple2; do diff sim65 $target; done
$ cc65x -t nes -o out own.c && nes_memory 4 shown
shown = 34 32 21 00 00 00 00 00
$ cc65x -t nes -O0 '-DCALL=sprintf(text, "%d", 1)' -o p lacking.c
$ cc65x -t nes '-DCALL=puts("")' -o p lacking.c 2>&1 | grep -o 'error.*'
error: this target has no console: to print, include <stdio.h> and define int putchar(int)
[1]
$ cc65x -t atari '-DCALL=!fopen("a", "r")' -o p lacking.c 2>&1 | grep -o 'error.*'
error: only sim65 and the targets of the C64 have files
[1]
