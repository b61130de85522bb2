#include <stdlib.h>

typedef unsigned long Unsigned;
#include "strtol.h"

long strtol(const char *text, char **end, int base) {
    return (long)read_integer(text, end, base, true);
}

unsigned long strtoul(const char *text, char **end, int base) {
    return read_integer(text, end, base, false);
}

long atol(const char *text) {
    return strtol(text, NULL, 10);
}

int atoi(const char *text) {
    while (isspace(*text))
        text++;
    bool is_negative = *text == '-';
    if (is_negative || *text == '+')
        text++;
    int number = 0;
    for (; isdigit(*text); text++)
        number = number * 10 + (uint8_t)(*text - '0');
    return is_negative ? -number : number;
}
