// Writes the code of one statement, such as `.let [score] = [score] + 10`. Its arithmetic is
// lowered to IR, and compiled as a fragment by the back end of C. This adds what only assembly has:
// flags that are tested or must survive, decimal mode, and code that an interrupt may re-enter.
//
// Intermediate values lie in *cells*. A cell is a temporary; or, in code that may be re-entered, a
// variable that the statement pushes first and pulls afterwards.
//
// Whether A or the flags must be pushed is known only once the code is written. So the first
// attempt pushes nothing and notes what it lacked, and the statement is written again with those
// precautions.
#ifndef LD65X_GENERATE_STATEMENTS_CODER_H
#define LD65X_GENERATE_STATEMENTS_CODER_H

#include "ld65x/generate/statements/known.h"
#include "ld65x/generate/statements/runs.h"

typedef struct {
    Operand operand; // no symbol until something leads there
    Known known;     // on arriving by a branch
} Label;

typedef VECTOR(Operand) CellList;

// A routine of arithmetic or one of its temporaries, and the label of one context's own.
typedef struct {
    UnitId original;
    SymbolId copy;  // none if the original serves
    Indexes places; // of a routine: the index in the copy of each item
} Copy;

// What the statements of one context share.
typedef struct {
    VECTOR(Copy) copies;
    CellList cells;
    const Site *cells_site; // the last that took any
} Workshop;

typedef struct {
    bool pushes_a; // as it must outlast the statement
    bool pushes_flags;
} Precautions;

typedef struct {
    Generator *generator;
    Site *site;
    Workshop *workshop;
    Known known;
    RegisterSet must_keep;
    const Run *run; // if it is a .let or a choice
    Precautions taken, needed;
    bool may_be_decimal;
    bool shows; // what it compares, as an .expect does
    uint32_t cell_count;
    CellList used_cells;
    RegisterSet written; // anywhere in this attempt
} Coder;

// coder.c
void emit(Coder *coder, Mnemonic mnemonic, Mode mode, Operand operand);
void emit_implied(Coder *coder, Mnemonic mnemonic); // or on the accumulator
void emit_on_cell(Coder *coder, Mnemonic mnemonic, Operand cell);
bool has_instruction(const Coder *coder, Mnemonic mnemonic, Mode mode);

static inline Label new_code_label(void) {
    return (Label){.known.is_dead = true};
}

void branch(Coder *coder, RegisterSet flag, bool is_set, Label *label);
void jump(Coder *coder, Label *label);
void put_label(Coder *coder, Label *label);
void put_loop_label(Coder *coder, Label *label); // before the branches that lead back to it

void list_cell(Arena *arena, CellList *cells, Operand cell); // unless it is there
SymbolId add_cells(const Coder *coder, const char *role, uint32_t size, bool is_pointer);
Operand new_cell(Coder *coder);

// routines.c: this context's own copy of a routine, or of a byte that one works in.
Operand own_copy(Coder *coder, Operand original);

// fragments.c

// Lowers a part of the statement, up to and with finish_lowering.
typedef void Lower(Lowering *lowering, const void *what);

// It runs on, or jumps to the label. The registers of `kept` then are as they were, or as it set
// them.
void write_fragment(Coder *coder, Lower *lower, const void *what, RegisterSet kept, Label *label);
// True if it needs no code to jump.
bool always_jumps(Coder *coder, Lower *lower, const void *what);

// conditions.c; the registers of `kept` stay as they are
void branch_on(Coder *coder, const Term *condition, bool sense, RegisterSet kept, Label *label);
bool is_surely_true(Coder *coder, const Term *condition);

// decimal_mode.c
void write_in_decimal_mode(Coder *coder, Assignment sum);

// dispatch.c
void write_dispatch(Coder *coder, RegisterSet must_keep);

// expectations.c
void write_expectation(Coder *coder, const Term *condition, RegisterSet kept);
void show_and_branch(Coder *coder, const Term *comparison, bool sense, RegisterSet kept,
                     Label *label);
void show_flag(Coder *coder, const Item *note);

#endif
