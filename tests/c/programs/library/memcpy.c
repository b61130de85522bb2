/* Copies of many lengths, between places that are only known at run time. */
#include <string.h>

volatile unsigned seed[1] = {1};
static char from[700], to[700];

int main(void) {
    for (unsigned length = seed[0]; length < 600; length += 13) {
        from[length] = length;
        memcpy(to + seed[0], from + seed[0], length);
    }
    return to[40] != 40;
}
