#include <inttypes.h>
#include <stdlib.h>

typedef unsigned long long Unsigned;
#include "strtol.h"

long long strtoll(const char *text, char **end, int base) {
    return (long long)read_integer(text, end, base, true);
}

unsigned long long strtoull(const char *text, char **end, int base) {
    return read_integer(text, end, base, false);
}

long long atoll(const char *text) {
    return strtoll(text, NULL, 10);
}

intmax_t strtoimax(const char *text, char **end, int base) {
    return strtoll(text, end, base);
}

uintmax_t strtoumax(const char *text, char **end, int base) {
    return strtoull(text, end, base);
}
