/* Fills of many lengths, at a place that is only known at run time. */
#include <string.h>

volatile unsigned seed[1] = {1};
static unsigned char to[700];

int main(void) {
    for (unsigned length = seed[0]; length < 600; length += 13)
        memset(to + seed[0], length, length);
    return to[599] != (599 & 255);
}
