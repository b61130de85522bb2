/* Numbers and words, formatted into a buffer. */
#include <stdio.h>
#include <string.h>

volatile int seed[1] = {37};
static char line[40];

int main(void) {
    for (int i = 0; i < 40; i++)
        sprintf(line, "%s %d %5u %ld", "score", i * seed[0] - 500, i * 801u, i * 70001L);
    return strcmp(line, "score 943 31239 2730039") != 0;
}
