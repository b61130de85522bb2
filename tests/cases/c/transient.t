A transient variable with no initialiser begins each phase as zero.
--- main.c
#include <chain65.h>
#include <stdlib.h>
static volatile u8 sum, marks[9] __attribute__((transient));
__attribute__((phase)) void level(void) {
    sum += 10 + marks[8]++;
    if (sum < 30)
        TRANSITION(level);
    exit(sum);
}
int main(void) { TRANSITION(level); }
--- heap.c
#include <chain65.h>
#include <stdio.h>
#include <string.h>
static char *name;
static volatile int ten = 10;
static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
__attribute__((phase)) void level(void) { printf("%d %s\n", fib(ten), name); }
int main(void) {
    name = strdup("bob");
    TRANSITION(level);
}
$ cc65x -t sim65 -o p main.c && run65 p
[30]
$ # The heap begins after the packed phases, whose bytes hold its address.
> for target in 'c64 -O0' atari; do cc65x -t $target -o p heap.c && run65 p; done | uniq -c | xargs
2 55 bob
