// Random conversions of printf. The host's library must print the same.
#include "dice.h"

#include <stdio.h>

static char format[24], text[200];

static void make_format(const char *flags, const char *length, char conversion) {
    char *next = format;
    *next++ = '%';
    for (; *flags; flags++)
        if (!below(4))
            *next++ = *flags;
    if (below(2))
        next += sprintf(next, "%u", 1 + below(20));
    if (conversion != 'c' && below(2))
        next += sprintf(next, ".%u", below(below(8) ? 10 : 120));
    sprintf(next, "%s%c", length, conversion);
}

#define SHOW(...)                                                                                  \
    do {                                                                                           \
        int length = snprintf(text, sizeof text, __VA_ARGS__);                                     \
        printf("%s [%s] %d\n", format, text, length);                                              \
    } while (0)

static void try_integer(void) {
    char conversion = "diuoxX"[below(6)];
    _Bool is_signed = conversion == 'd' || conversion == 'i';
    static const char *const LENGTHS[] = {"", "hh", "h", "l", "ll", "j"};
    unsigned length = below(6);
    make_format(is_signed ? "-+ 0" : conversion == 'u' ? "-0" : "-0#", LENGTHS[length], conversion);
    uint64_t bits = (uint64_t)roll() << 32;
    bits |= roll();
    bits >>= below(64);
    bits = below(8) ? below(3) ? bits : -bits : 0;
    if (length > 3)
        SHOW(format, bits);
    else if (length == 3)
        SHOW(format, is_signed ? (long)(int32_t)bits : (long)(uint32_t)bits);
    else
        SHOW(format, is_signed ? (int)(int16_t)bits : (int)(uint16_t)bits);
}

static float some_float(void) {
    static const uint32_t EDGES[] = {0,          0x80000000, 0x7f800000, 0xff800000, 0x7fc00000,
                                     0x7f7fffff, 0x00800000, 0x00ffffff, 1,          0x3f7fffff};
    uint32_t bits = roll();
    switch (below(5)) {
    case 0: return float_of(PICK(EDGES));
    case 1: return float_of(bits);
    case 2: return (float)(int16_t)bits / 64; // ties
    default: return float_of((bits & 0x87ffffff) + 0x3b000000);
    }
}

static void try_float(void) {
    char conversion = "fFeEgGaA"[below(8)];
    make_format("-+ 0#", "", conversion);
    SHOW(format, some_float());
}

static void try_edges(void) {
    int count;
    signed char small;
    *format = '\0';
    SHOW("%d %ld %lld", -32767 - 1, -2147483647L - 1, -9223372036854775807LL - 1);
    SHOW("%*d|%*d|%.*d|%.*s|%-*.*f|100%%", 4, 1, -4, 2, -1, 0, 2, "abc", 7, 1, 0.25F);
    SHOW("ab%ncd%hhn%zu", &count, &small, strlen("four"));
    SHOW("%d %d %.0f %.0f %.0f %g %g %g", count, small, 0.5F, 1.5F, 9.5F, 1e6F, 999999.0F, 1e-4F);
    for (unsigned size = 0; size < 6; size++) {
        strcpy(text, "-----");
        count = snprintf(text, size, "a%dz", 12);
        printf("%d %s\n", count, text);
    }
}

int main(void) {
    try_edges();
    for (int i = 0; i < ROUNDS; i++) {
        try_integer();
        try_float();
        make_format("-", "", below(2) ? 's' : 'c');
        if (strchr(format, 's'))
            SHOW(format, &"Text of some length"[below(20)]);
        else
            SHOW(format, 'A' + below(26));
    }
}
