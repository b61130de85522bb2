// random-arithmetic SEED COUNT: prints a program of C with that many trials, whose answers the host
// has worked out. It returns 0, or the number of the first trial that fails.
// With the count 0 there is a trial for each routine that multiplies or divides, and as many of
// floats.
#include "ld65x/compile/expand/routines.h"
#include "tests/arithmetic/trials.h"
#include "tests/support/system.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static const char HEAD[] =
    "typedef unsigned char U1; typedef unsigned U2; typedef unsigned long U4;\n"
    "typedef signed char S1; typedef int S2; typedef long S4;\n"
    "typedef unsigned long long U8; typedef long long S8;\n"
    "void *memcpy(void *, const void *, U2) __asm__(\"__c_memcpy\");\n"
    "void *memmove(void *, const void *, U2) __asm__(\"__c_memmove\");\n"
    "void *memset(void *, int, U2) __asm__(\"__c_memset\");\n"
    "static volatile U1 io[32], once = 1;\n"
    "#define A(T) (*(volatile T *)io)\n"
    "#define B(T) (*(volatile T *)(io + 8))\n"
    "#define X(T) (*(volatile T *)(io + 16))\n"
    "#define Y(T) (*(volatile T *)(io + 24))\n"
    "#define HOT(i) for (U1 i = 0; i < once; i++)\n"
    "#define APART static __attribute__((noinline, unused))\n"
    "U1 buffer[1280];\n"
    "APART void set_buffer(void) {\n"
    "    U1 *at = buffer, i = 0;\n"
    "    for (U1 start = 0; start < 5 * 37; start += 37, at += 256)\n"
    "        do at[i] = i + start; while (++i);\n"
    "}\n"
    "APART U2 sum_buffer(void) {\n"
    "    U1 sum = 0, sums = 0;\n"
    "    for (U1 *at = buffer; at != buffer + sizeof buffer; at++) sums += sum += *at;\n"
    "    return sums << 8 | sum;\n"
    "}\n"
    "APART void unite_nans(void) { if ((X(U4) & 0x7fffffff) > 0x7f800000) X(U4) = 0x7fc00000; }\n"
    "APART U1 fails(void (*trial)(void), const char *sample, U1 count) {\n"
    "    for (; count--; sample += 32) {\n"
    "        for (U1 i = 0; i < 32; i++) io[i] = i < 16 ? sample[i] : 0;\n"
    "        trial();\n"
    "        for (U1 i = 16; i < 32; i++) if (io[i] != (U1)sample[i]) return 1;\n"
    "    }\n"
    "    return 0;\n"
    "}\n";

static Type type_of_kind(int kind) {
    return (Type){(unsigned)abs(kind), kind < 0};
}

// Calls one of ROUTINES by its name, which holds the table to the assembly. X gets the bytes in the
// order in which they are returned.
static void routine_trial(Dice *dice, Sample *samples, unsigned index) {
    const Routine *routine = &ROUTINES[index];
    Type left = type_of_kind(routine->left), right = type_of_kind(routine->right);
    size_t width = strlen(routine->order);
    printf("typedef struct { U1 at[%zu]; } R; R %s(%s, %s); X(R) = %s(A(%s), B(%s));", width,
           routine->name, name_of_type(left), name_of_type(right), routine->name,
           name_of_type(left), name_of_type(right));
    for (Sample *sample = samples; sample < samples + SAMPLES;) {
        uint64_t a = as_type(random_number(dice, left.width), left);
        uint64_t b = as_type(random_number(dice, right.width), right);
        Sample answer = {.x = a * b};
        if (routine->op == IR_DIVIDE && !b)
            continue;
        if (routine->op == IR_DIVIDE)
            divide(&answer, a, b, left.is_signed);
        *sample = (Sample){.a = a, .b = b};
        for (size_t i = 0; i < width; i++) {
            unsigned long byte = strtoul((char[]){routine->order[i], 0}, NULL, 16);
            bool is_remainder = routine->op == IR_DIVIDE && byte >= left.width;
            uint64_t from =
                is_remainder ? answer.y >> 8 * (byte - left.width) : answer.x >> 8 * byte;
            sample->x |= (from & 0xff) << 8 * i;
        }
        sample++;
    }
}

// Returns how many of the samples it has kept. Without a `kind`, the dice choose one.
static unsigned print_trial(Dice *dice, unsigned number, bool is_routine, Trial *kind) {
    static Trial *const KINDS[] = {integer_trial, integer_trial, integer_trial, integer_trial,
                                   integer_trial, integer_trial, integer_trial, switch_trial,
                                   switch_trial,  float_trial,   float_trial,   memory_trial};
    Sample samples[SAMPLES] = {0};
    kind = kind ? kind : KINDS[roll(dice, COUNT_OF(KINDS))];
    printf("static void trial%u(void) { ", number);
    for (unsigned loops = roll(dice, 4); loops; loops--)
        printf("HOT(i%u) ", loops);
    printf("{ ");
    if (is_routine)
        routine_trial(dice, samples, number - 1);
    else
        kind(dice, samples);
    unsigned count = !is_routine && kind == memory_trial ? 3 : SAMPLES;
    printf(" } }\nstatic const char samples%u[] = {", number);
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        const uint64_t parts[] = {sample->a, sample->b, sample->x, sample->y};
        for (unsigned i = 0; i < sizeof parts; i++)
            printf("%u,", (uint8_t)(parts[i / 8] >> 8 * (i % 8)));
    }
    printf("};\n");
    return count;
}

int main(int argc, char **argv) {
    unsigned counts[UINT8_MAX + 1];
    if (argc != 3 || number_argument(argv[2]) >= COUNT_OF(counts))
        errx(2, "usage: random-arithmetic SEED COUNT, with a count below 256");
    Dice dice = {number_argument(argv[1])};
    unsigned count = (unsigned)number_argument(argv[2]);
    unsigned routines = 0;
    while (!count && (ROUTINES[routines].op == IR_MULTIPLY || ROUTINES[routines].op == IR_DIVIDE))
        routines++;
    count = count ? count : 2 * routines;
    fputs(HEAD, stdout);
    for (unsigned i = 1; i <= count; i++)
        counts[i] = print_trial(&dice, i, i <= routines, routines ? float_trial : NULL);
    printf("int main(void) {\n");
    for (unsigned i = 1; i <= count; i++)
        printf("    if (fails(trial%u, samples%u, %u)) return %u;\n", i, i, counts[i], i);
    printf("    return 0;\n}\n");
    return 0;
}
