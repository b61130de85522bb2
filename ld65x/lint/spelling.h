// `lda LIVES`, `lda $03` and `lda %11` make the same item, but only their spelling tells whether a
// variable or a number was meant. An object does not keep it, as every link would pay for that. So
// it is read from the source, as the lines that messages quote are.
#ifndef LD65X_LINT_SPELLING_H
#define LD65X_LINT_SPELLING_H

#include "common/excerpt.h"
#include "common/names.h"
#include "ld65x/lint/checks.h"

enum {
    MOST_TERMS = 6
};

typedef enum {
    SPELT_UNKNOWN, // the source is not at hand, or a macro's parameter stands there
    SPELT_NAME,
    SPELT_DECIMAL,
    SPELT_HEXADECIMAL,
    SPELT_PATTERN, // in binary, or as a character
} SpellingKind;

typedef struct {
    const char *text; // the operand without its index, not terminated
    int length;
    // Its names without their scopes; or if it has none, its first number with its radix.
    NameId terms[MOST_TERMS];
    NameId prefix; // a term for the start of its first name, as in KEY_UP or Key::UP; or NO_NAME
    uint8_t term_count;
    uint8_t kind;        // SpellingKind
    bool is_in_capitals; // its first name
    bool takes_byte;     // with < or >, or a function that does the same
    bool takes_high_byte;
    bool has_offset;  // it has a + or a -
    bool ends_in_one; // which is added or taken away
    bool has_logic;   // such as | and <<, which addresses seldom need
    bool is_product;  // it has a * or a /, before any + or -
} Spelling;

typedef struct {
    const Lint *lint;
    SourceCache *sources;
    NameTable terms; // the program's symbols come first
    NameId symbol_count;
    Indexes symbols; // by such a term: one symbol of that name
} Speller;

void speller_init(Speller *speller, const Lint *lint);

// Of an instruction's operand, or of the values on a line of data.
Spelling spelling_of(Speller *speller, const Item *item);

// One symbol of that name, a constant if there is one; or NULL.
const Symbol *symbol_of_term(const Speller *speller, NameId term);

// How many of its words begin or end with a small letter or its capital, as `xpos` and `BallX` do.
int count_at_word_ends(const Spelling *spelling, char letter);

// As `total_hi` and `totalH` do.
bool ends_like_high_byte(const Spelling *spelling);

#endif
