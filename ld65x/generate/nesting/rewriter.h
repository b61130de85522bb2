// Writes the statements that take the place of another.
#ifndef LD65X_GENERATE_NESTING_REWRITER_H
#define LD65X_GENERATE_NESTING_REWRITER_H

#include "common/formulas.h"
#include "ld65x/program/editor.h"

typedef struct {
    Link *link;
    UnitId unit;
    Item statement; // the one that is replaced, which gives the line and the CPU
    Arguments lead; // the notes of .own and its kin before that
    Items items;
    Memberships labels;
} Rewriter;

// The notes that belong to the statement at `index` begin here, with those of `lead`.
uint32_t start_of_statement(const Unit *unit, uint32_t index);

Rewriter begin_rewrite(Link *link, UnitId id, uint32_t statement);
void replace_with_written(Editor *editor, const Rewriter *rewriter, uint32_t first, uint32_t last);

// After a commit that has moved calls. `callees` must be right already.
void relist_calls(Link *link, UnitId id);

Item item_like(const Rewriter *rewriter, ItemKind kind, Mnemonic mnemonic, Mode mode);
void write_piece(Rewriter *rewriter, Item item);
void write_statement_item(Rewriter *rewriter, Arguments notes, Item piece); // with `lead`
void write_let(Rewriter *rewriter, Item target, Arguments value);
void write_copy(Rewriter *rewriter, Item target, Item value);

SymbolId unplaced_label(const Rewriter *rewriter);
void put_label_here(Rewriter *rewriter, SymbolId label);

// Operands, as notes.
Item new_intermediate(const Rewriter *rewriter, uint32_t size, TypeCode type);
Item memory_note(const Rewriter *rewriter, Operand address, uint32_t size, TypeCode type);
Item register_note(const Rewriter *rewriter, RegisterSet low, RegisterSet high); // which may be 0
Item number_note(const Rewriter *rewriter, int32_t number);

static inline bool note_is_in_memory(const Item *note) {
    unsigned source = note->form & ARGUMENT_SOURCE;
    return note->kind == ITEM_ARGUMENT && source != ARGUMENT_VALUE && source < ARGUMENT_A;
}

static inline Arguments notes_of(const Items *items) {
    return (Arguments){items->at, items->count};
}

// True of the section of a string that a statement holds.
bool is_string_unit(const Link *link, UnitId id);

// Each argument in `values` is a formula with no call.
typedef VECTOR(Arguments) Values;

// Works out the arguments that are more than one operand, in their parameters where it can, and
// returns one operand for each, or two for a wide parameter. `flags` go to the notes of the
// registers that it fills.
Items write_arguments(Rewriter *rewriter, const Proc *callee, const Values *values,
                      ItemFlags flags);

// True if a call can take the two parts of a wide parameter straight from this operand.
bool passes_in_parts(const Link *link, const Parameter *parameter, const Item *operand);

// Does what a call statement does before its jsr, for a proc that has no optional or stack
// parameter.
void write_parameters(Rewriter *rewriter, const Proc *callee, Arguments arguments,
                      const bool *is_left_out);

// The operand in which an argument is worked out, if it cannot be in its parameter.
Item new_argument(const Rewriter *rewriter, const Parameter *parameter);

// A temporary that holds what the operand of a call's argument does now.
Item write_early_read(Rewriter *rewriter, Item operand, uint32_t default_size);

// Saves these of A, X and Y, in `copies`; and brings them back.
void write_saves(Rewriter *rewriter, RegisterSet registers, Item copies[3]);
void write_restores(Rewriter *rewriter, RegisterSet registers, const Item copies[3]);

#endif
