// Several statements that are compiled together.
#ifndef LD65X_GENERATE_STATEMENTS_RUNS_H
#define LD65X_GENERATE_STATEMENTS_RUNS_H

#include "ld65x/generate/statements/lowering.h"

enum {
    LONGEST_RUN = 4
};

typedef struct {
    const Term *target, *value;
    Location where;
} Assignment;

// There is an element for each site, from the first on. In a *choice* that is a test, with a
// comparison for its value and no target. A `.let` follows, and perhaps a jump and another `.let`.
typedef struct {
    Assignment at[LONGEST_RUN];
    uint32_t count;
    bool skips_if_true; // the first `.let` of a choice
} Run;

// decimal_mode.c: such a statement is a run to itself.
bool suits_decimal_mode(const Generator *generator, const Site *site, Assignment sum);

// By node: how many labels stand in it.
uint32_t *count_labels(const Generator *generator);

// The first site is a `.let`.
Run find_run(const Generator *generator, const Site *first, const uint32_t *labels);
// The first site is a test of this condition. The count is 0 if it begins no choice.
Run find_choice(const Generator *generator, const Site *first, const Term *condition,
                const uint32_t *labels);

void lower_run(Lowering *lowering, const void *what);

#endif
