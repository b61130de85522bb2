Static storage starts as C says on every target, and the program ends with main's result.
--- main.c
char few[5], page[200], pages[700];
#ifndef SMALL
char many[3000];
#endif
__attribute__((aligned(16))) char aligned[3];
__attribute__((zeropage)) char low[3], first = 7;
__attribute__((zeropage)) const char *text = "abc";
int counter = 300;
volatile char verdict;

static int sum(volatile const char *bytes, unsigned size) {
    int total = 0;
    while (size--)
        total += *bytes++;
    return total;
}
#define SUM(name) sum((const char *)&name, sizeof name)

int main(void) {
    int zeros = SUM(few) + SUM(page) + SUM(pages) + SUM(aligned) + SUM(low);
#ifndef SMALL
    zeros += SUM(many);
#endif
    return verdict = !zeros && SUM(first) == 7 && text++[1] == 'b' && SUM(counter) == 45 ? 42 : 1;
}
--- arguments.c
int main(int count, char **words) { return words[count] ? 1 : count < 3 ? count : words[2][1]; }
--- phases.c
#include <chain65.h>
volatile char depth = 9, rounds;
__attribute__((phase)) int level(void);
void dive(volatile char *above, unsigned char left) {
    volatile char own[500];
    own[0] = *above;
    if (!left)
        level();
    dive(own, left - 1);
    *above = own[0];
}
int level(void) {
    if (++rounds < 40)
        dive(&depth, depth);
    return rounds;
}
int main(void) { TRANSITION(level); }
--- hello.c
#include <stdio.h>
int main(void) { puts("hello"); }
--- tested.c
#include <test65.h>
volatile int zero;
TEST(first) { EXPECT(zero++ == 0); }
TEST(second) { EXPECT(zero++ == 0); }
--- nothing.c
int main(void) { return 3; }
--- reset.s
        .import get
        .ifdef CALLS
        .import __c_initialise
        .endif
        .segment "CODE"
        .ifdef CALLS
        jsr __c_initialise
        .endif
        jsr get
        jmp $fff9
--- get.c
volatile char zero;
char get(void) { return zero + 5; }
--- own.cfg
MEMORY { ZP: start = 2, size = 200, file = ""; RAM: start = $200, size = $1000; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = RAM; BSS: load = RAM, type = bss; }
$ for level in -O0 -O2; do cc65x -Werror -t sim65 $level -o p main.c && run65 p.elf; sim65 p; echo $?; done
42
42
$ for target in c64 c64-crt c64-magicdesk atari atari-xegs apple2 nes nes-mmc3; do
>     cc65x -Werror -t $target $([[ $target == nes* ]] && echo -DSMALL) -o p main.c &&
>         echo $target $(run65 -x 3000000 --peek verdict p.elf 2>&1 | grep -v 'itself$')
> done
c64 verdict = $2A (42)
c64-crt verdict = $2A (42)
c64-magicdesk verdict = $2A (42)
atari verdict = $2A (42)
atari-xegs verdict = $2A (42)
apple2 verdict = $2A (42)
nes verdict = $2A (42)
nes-mmc3 verdict = $2A (42)
$ cc65x -t sim65 -o p arguments.c && run65 p.elf one two; echo $?; sim65 p; echo $?
119
1
$ # The library declares the ROM's routines, of which the start-up code calls one that clears zero page.
$ cc65x -t c64-crt -o p hello.c && run65 --frames 20 --screen p.elf 2>&1 | grep -io hello | tr A-Z a-z
hello
$ cc65x -t sim65 --test -o p tested.c && run65 --test p.elf
1..2
ok 1 - first
ok 2 - second
$ # A transition gives up the frames of the calls that it leaves.
$ cc65x -t sim65 -o p phases.c && run65 p.elf
[40]
$ # A program that needs none of that pays nothing.
$ cc65x -t sim65 -o out nothing.c && map '[.units[] | select(.address and .kind != "segment") | .name]'
["main"]
$ # Start-up code of the program's own has to ask for it.
$ cc65x -c get.c && as65 -o reset.o reset.s && complaints -k __c_initialise ld65x -C own.cfg -o p reset.o get.o
ld65x: error
[1]
$ as65 -DCALLS -o reset.o reset.s && ld65x -C own.cfg -o p reset.o get.o && run65 --machine sim65 --load 0x200 p
[5]
