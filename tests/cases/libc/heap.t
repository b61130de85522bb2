The heap keeps its blocks apart and joins the free ones, and shares the memory with recursion.

--- deep.c
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static unsigned fill(unsigned depth) {
    char mine[50], *block = malloc(1000);
    if (!block)
        return 0;
    memset(block, depth, 1000);
    memset(mine, depth, sizeof mine);
    unsigned count = fill(depth + 1);
    return count + (!memcmp(mine, block, 50) && !memcmp(mine, block + 950, 50) ? 1 : 1000);
}
int main(void) {
    unsigned count = fill(0);
    printf("%d\n", count > 50 && count < 65);
}
$ cc65x -t sim65 -DROUNDS=40 -o p "$ROOT/tests/c/library/heap.c" && run65 p.elf
whole
$ cc65x -t sim65 -o p deep.c && run65 p.elf
1
