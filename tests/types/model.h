// Random typed statements, and what they must do by chain65-types(7). The model knows the value of
// every variable and register, so each statement is followed by instructions that check its
// outcome.
#ifndef TESTS_TYPES_MODEL_H
#define TESTS_TYPES_MODEL_H

#include "common/vector.h"
#include "common/wide.h"
#include "tests/support/dice.h"

#include <stdio.h>

enum {
    VARIABLE_COUNT = 10,
    ELEMENT_COUNT = 5,
};

typedef struct {
    char sort; // u, i, or b for bcd
    int size, fraction;
    bool is_array;
    const char *name;
    int64_t units[ELEMENT_COUNT];
} Variable;

typedef struct {
    Arena *arena;
    Dice dice;
    FILE *code;
    Variable variables[VARIABLE_COUNT];
    int a, x, y, index; // `index` is the variable of that name
    int target_fraction;
} Model;

typedef struct {
    const char *text;
    Wide units;
    int fraction;
    int bits; // that its magnitude may need, whatever the variables hold
} Number;

typedef struct {
    const char *text;
    Variable *variable;
    int element;
} Place;

Wide scaled(Number number, int fraction); // rounded down
int64_t least_units(const Variable *variable);
int64_t most_units(const Variable *variable);

Place random_place(Model *model);
Number number_at(Place place);
// It reads a variable or a register, and needs less than 64 bits.
Number random_number(Model *model, int depth);
// The same, or a constant.
Number random_operand(Model *model, int depth);
// Applies some operator that suits `left`; `sign` gets that, and the result's text is the other
// operand's.
Number random_operation(Model *model, Number left, int depth, const char **sign);

#endif
