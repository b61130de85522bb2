// Text to numbers, by the strtol family, strtod and scanf. The host's library must agree.
#include "dice.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static char text[80];

static void add_digits(unsigned count, unsigned base) {
    char *next = text + strlen(text);
    while (count--)
        *next++ = "0123456789abcdefghijklmnopqrstuvwXYZ"[below(base)];
    *next = '\0';
}

// The host's long may be wider, so this holds its long long to 32 bits.
static long long strtol32(char **end, int base) {
#ifdef __6502__
    return strtol(text, end, base);
#else
    long long value = strtoll(text, end, base);
    if (value != (int32_t)value)
        errno = ERANGE, value = value < 0 ? INT32_MIN : INT32_MAX;
    return value;
#endif
}

static void show_integers(int base) {
    char *end;
    printf("'%s' %d:", text, base);
    for (int kind = 0; kind < 3; kind++) {
        errno = 0;
        long long value = kind == 0   ? strtol32(&end, base)
                          : kind == 1 ? strtoll(text, &end, base)
                                      : (long long)strtoull(text, &end, base);
        printf(" %llx %d %d", value, (int)(end - text), errno == ERANGE);
    }
    putchar('\n');
}

static void try_integer(void) {
    static const char *const STARTS[] = {"", "", "-", " +", "\t-0x", "0X", "0", "- "};
    static const int BASES[] = {0, 0, 2, 8, 10, 10, 16, 36};
    int base = PICK(BASES);
    strcpy(text, PICK(STARTS));
    add_digits(below(22), base ? (unsigned)base : 10);
    add_digits(below(2), 11);
    show_integers(base);
}

static void show_float(void) {
    char *end;
    errno = 0;
    float value = strtof(text, &end);
    printf("'%s': %08lx %d %d\n", text, bits_of(value), (int)(end - text), errno == ERANGE);
}

static void try_float(void) {
    unsigned base = below(5) ? 10 : 16;
    strcat(strcpy(text, below(3) ? "" : "-"), base == 16 ? "0x" : "");
    add_digits(below(below(4) ? 5 : 40), base);
    strcat(text, below(3) ? "." : "");
    add_digits(below(12), base);
    if (below(2))
        sprintf(text + strlen(text), base == 16 ? "p%d" : "E%d",
                base == 16 ? (int)below(320) - 170 : (int)below(100) - 55);
    show_float();
}

static const char *const INTEGERS[] = {"2147483647",
                                       "2147483648",
                                       "-2147483648",
                                       "-2147483649",
                                       "9223372036854775808",
                                       "-1",
                                       "0x",
                                       "-9223372036854775808",
                                       "18446744073709551615",
                                       "18446744073709551616",
                                       "08",
                                       ""};

static const char *const FLOATS[] = {"16777217",
                                     "16777219.0",
                                     "16777217.000000000000001",
                                     "1.000000059604644775390625",
                                     "3.4028235e38",
                                     "3.4028236e38",
                                     "1e-45",
                                     "7e-46",
                                     "1.17549435e-38",
                                     "0x1p-149",
                                     "0x1p-150",
                                     "0x1.8p-149",
                                     "1e99999",
                                     "1e-99999",
                                     "0e99",
                                     "-0",
                                     " -INF",
                                     "Infinity",
                                     "infinit",
                                     "nan",
                                     "nan(",
                                     "1e",
                                     "1e+",
                                     ".",
                                     "-",
                                     ".5.",
                                     "0x",
                                     "0x.p1",
                                     "0x1p30000",
                                     "0x1p-30000"};

static void try_scanf(const char *input) {
    short number = 0, other = 0;
    int count = 0, result;
    long long wide = 0;
    float value = 0;
    char word[40] = "", set[40] = "", letters[3] = "";
    printf("'%s':", input);
    result = sscanf(input, "%hd ,%3hx%n", &number, &other, &count);
    printf(" %d %d %d %d;", result, number, other, count);
    result = sscanf(input, "%lli%ho", &wide, &number);
    printf(" %d %lld %d;", result, wide, number);
    result = sscanf(input, "%f%4s %*c%[^]a-f]", &value, word, set);
    printf(" %d %08lx %s %s;", result, bits_of(value), word, set);
    result = sscanf(input, "%1c%[-0-9.]%%%s", letters, set, word);
    printf(" %d %s %s %s\n", result, letters, set, word);
}

int main(void) {
    static const char *const INPUTS[] = {"",
                                         "  ",
                                         "12, abcd",
                                         "-7,0x1f",
                                         "0x1F 17",
                                         "017 8",
                                         "x",
                                         "+",
                                         "-1.5e3abcdef ghij]",
                                         "inf  a xyzb",
                                         "NaN",
                                         "1.25 %done",
                                         ".5.5 zz",
                                         "0x1.8p1 q r9",
                                         "12,"};
    for (unsigned i = 0; i < sizeof INTEGERS / sizeof *INTEGERS; i++)
        strcpy(text, INTEGERS[i]), show_integers(0);
    for (unsigned i = 0; i < sizeof FLOATS / sizeof *FLOATS; i++)
        strcpy(text, FLOATS[i]), show_float();
    for (unsigned i = 0; i < sizeof INPUTS / sizeof *INPUTS; i++)
        try_scanf(INPUTS[i]);
    printf("%d %d %ld\n", atoi(" -321x"), atoi("+"), atol("70000"));
    for (int i = 0; i < ROUNDS; i++) {
        try_integer();
        try_float();
    }
}
