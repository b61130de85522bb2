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
$ cc65x -t sim65 -o p main.c && run65 p
[30]
