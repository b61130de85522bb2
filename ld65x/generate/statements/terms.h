// A formula as a tree.
#ifndef LD65X_GENERATE_STATEMENTS_TERMS_H
#define LD65X_GENERATE_STATEMENTS_TERMS_H

#include "common/expression.h"
#include "ld65x/generate/builder/generator.h"
#include "ld65x/generate/statements/quantities.h"

typedef struct Term Term;
struct Term {
    const Item *note;
    const Term *left, *right;
    uint32_t width;    // of its widest operand; or in a typed formula, that its values need
    bool is_typed;     // the whole statement is, and only then are the rest set
    const Term *index; // of [name,[i]]
    Quantity quantity; // of a comparison: what either side may be
};

// `target` is NULL unless the notes are those of a .let.
const Term *build_terms(const Generator *generator, Arguments notes, const Term **target);
NumberType type_of_operand(const Term *operand);
bool is_plain_number(const Term *term);

// An operand or a flag.
static inline bool is_leaf(const Term *term) {
    return !term->left;
}

static inline Operator operator_of(const Term *term) {
    return term->note->kind == ITEM_OPERATOR ? term->note->op : EXPR_NUMBER;
}

static inline bool is_decimal(const Term *term) {
    return number_type(term->note->type).is_decimal;
}

// mistakes.c, constants.c and typed_mistakes.c; `target` is NULL for a condition
bool check_constants(const Link *link, const Term *target, const Term *formula);
void check_formula(const Link *link, const Term *target, const Term *formula);
void check_typed_formula(const Link *link, const Term *target, const Term *formula);

#endif
