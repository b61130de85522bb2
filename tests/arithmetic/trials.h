// A trial is a function of C that reads A and B and writes X and Y, with samples of what it must
// do.
#ifndef TESTS_ARITHMETIC_TRIALS_H
#define TESTS_ARITHMETIC_TRIALS_H

#include "tests/support/dice.h"

enum {
    SAMPLES = 12
};

typedef struct {
    uint64_t a, b, x, y;
} Sample;

typedef struct {
    unsigned width;
    bool is_signed;
} Type;

// Each prints the statements of one trial, and fills in its samples.
typedef void Trial(Dice *dice, Sample *samples);

Trial integer_trial, switch_trial, memory_trial, float_trial;

// It favours the values at which code goes wrong.
uint64_t random_number(Dice *dice, unsigned width);

const char *name_of_type(Type type);
// Cuts the number to the type, and extends it again to 64 bits.
uint64_t as_type(uint64_t number, Type type);
// Of integers that are extended to 64 bits.
void divide(Sample *sample, uint64_t a, uint64_t b, bool is_signed);

#endif
