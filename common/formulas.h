// A formula is a condition or a value that is worked out at run time. An object holds it as notes
// in postfix order: ITEM_ARGUMENTs, and ITEM_OPERATORs on what comes before them. So the condition
// `[lives] > 3` is the notes [lives], 3 and >, and then the ITEM_TEST that uses them.
//
// `[name,[i]]` is the notes [name], [i] and OPERATOR_INDEX. As the target of a .let it lacks the
// operator, so the notes are the target, its index and the value.
//
// `f (x, 2)` is the notes f, x, 2 and OPERATOR_CALL. The notes of a call statement are one formula
// for each argument.
#ifndef COMMON_FORMULAS_H
#define COMMON_FORMULAS_H

#include "common/specs.h"

enum {
    MAX_FORMULA_TERMS = 200,
    MAX_DISPATCH = 256,
    OPERATOR_TEST_CALL = 0xfd, // a call that stands for a condition
    OPERATOR_CALL = 0xfe,
    OPERATOR_INDEX = 0xff,
    FIRST_FLAG_TEST = 0x100, // as an operator; FIRST_FLAG_TEST + FLAG_C is true if C is set
};

typedef enum {
    CHECK_REENTERED = 1,
    CHECK_STACK,
    CHECK_CONDITION,
    CHECK_DISPATCH,
    CHECK_NOT_LOADED,
    CHECK_RECURSION,
} CheckReason;

// The notes of the item at `index`, which stand straight before it.
Arguments formula_of(const Unit *unit, uint32_t index);

// Whether its arithmetic is that of chain65-types(7). The notes of a .let include its target.
// Where a .for first sets its counter between constant bounds, the addend is the greater of those.
static inline bool note_is_counter(const Item *note) {
    return note->kind == ITEM_ARGUMENT && note->flags & ITEM_COUNTER;
}

// Refuses an ITEM_INEXACT constant, which is about to meet a fixed-point number.
void check_is_exact(Diagnostics *diagnostics, const Item *constant);

bool formula_is_typed(Arguments notes);

// Refuses a constant that is wider than a word, unless the formula is typed.
void check_wide_constants(Diagnostics *diagnostics, Arguments notes);

// The value of a constant with no symbol, in units of the last bit of its type.
static inline int64_t constant_units(const Item *note) {
    bool is_unsigned = note->type && !number_type(note->type).is_signed;
    return is_unsigned ? (int64_t)(uint32_t)note->operand.addend : note->operand.addend;
}

static inline bool awaits_index(const Item *note) {
    return (note->flags & (ITEM_BY_VALUE | ITEM_AS_TARGET)) == ITEM_BY_VALUE;
}

static inline bool note_calls(const Item *note) {
    return note->kind == ITEM_OPERATOR &&
           (note->op == OPERATOR_CALL || note->op == OPERATOR_TEST_CALL);
}

bool formula_has_call(Arguments notes);

// Of the notes of a call statement: true if some argument is more than one operand.
bool has_computed_argument(Arguments notes);

// True if the note at `index` is a whole argument of a call, whose parameter may give it a width.
bool is_passed_whole(const Unit *unit, uint32_t index);

static inline RegisterSet tested_flag(const Item *note) {
    bool is_test = note->kind == ITEM_OPERATOR && note->op >= FIRST_FLAG_TEST;
    return (RegisterSet)(is_test ? note->op - FIRST_FLAG_TEST : 0);
}

static inline bool operator_compares(Operator op) {
    return op >= EXPR_EQUAL && op <= EXPR_GREATER_EQUAL;
}

static inline bool operator_is_logical(Operator op) {
    return op == EXPR_NOT || op == EXPR_AND || op == EXPR_OR;
}

// Whether a formula may hold it as an operator on values.
static inline bool operator_computes(Operator op) {
    return op == EXPR_NEGATE || op == EXPR_COMPLEMENT || (op >= EXPR_ADD && op <= EXPR_SHIFT_RIGHT);
}

Mnemonic branch_mnemonic(RegisterSet flag, bool is_set);

// For reading objects: true if the notes before the item are well formed, and of the type it needs.
bool formula_is_sound(const Unit *unit, uint32_t index);
bool call_is_sound(const Unit *unit, uint32_t index);
bool dispatch_is_sound(const Unit *unit, uint32_t index);

#endif
