Text that was compiled for one character set is not linked for a target with another.
--- words.c
#include <stdio.h>
int main(void) { puts("Hello"); }
--- digits.c
const char *volatile text = "12 \x61", *volatile unicode = u8"Hello";
int main(void) { return *text + *unicode; }
$ cc65x -c words.c digits.c && ld65x -t c64 -o out words.o
ld65x: error: the text of 'words.c' was compiled for another character set than that of c64
ld65x: note: compile it with '-t c64' too
[1]
$ # These have the same codes in both.
> ld65x -t c64 -o out digits.o && ld65x -t atari -o out words.o && run65 out
Hello
$ cc65x -t c64 -c words.c && ld65x -t c64-crt -o out words.o && complaints ld65x -t sim65 -o out words.o
ld65x: error
[1]
