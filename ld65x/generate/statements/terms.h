// A formula as a tree.
#ifndef LD65X_GENERATE_STATEMENTS_TERMS_H
#define LD65X_GENERATE_STATEMENTS_TERMS_H

#include "common/expression.h"
#include "ld65x/generate/builder/generator.h"

typedef struct Term Term;
struct Term {
    const Item *note;
    const Term *left, *right;
    uint32_t width; // of its widest operand
};

const Term *build_terms(const Generator *generator, Arguments notes);
bool is_plain_number(const Term *term);

// An operand or a flag.
static inline bool is_leaf(const Term *term) {
    return !term->left;
}

static inline Operator operator_of(const Term *term) {
    return term->note->kind == ITEM_OPERATOR ? term->note->op : EXPR_NUMBER;
}

// mistakes.c; `target` is NULL for a condition
void check_formula(const Link *link, const Term *target, const Term *formula);

#endif
