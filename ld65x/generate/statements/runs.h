// Several `.let`s that are compiled together.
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

typedef struct {
    Assignment at[LONGEST_RUN];
    uint32_t count;
} Run;

// By node: whether a label stands in it.
bool *find_labelled_items(const Generator *generator);

// The sites that it takes in follow the first, which is a `.let`.
Run find_run(const Generator *generator, const Site *first, const bool *is_labelled);

void lower_run(Lowering *lowering, const void *what);

#endif
