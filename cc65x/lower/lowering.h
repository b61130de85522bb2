// What the files of this folder share. Only what the file exports is lowered at first, and then
// whatever that names, so the unused contents of a header cost nothing.
#ifndef CC65X_LOWER_LOWERING_H
#define CC65X_LOWER_LOWERING_H

#include "cc65x/lower/lower.h"
#include "common/names.h"

typedef struct {
    const AsmText *text;
    const Entity *function;
} AsmStatement;

typedef VECTOR(AsmStatement) AsmStatements;

typedef struct {
    SymbolId symbol;
    SymbolId inline_copy; // this file's own body of a function that is only inline
} EntityState;

typedef struct {
    Arena *arena;
    const TranslationUnit *tree;
    const LowerOptions *options;
    Diagnostics *diagnostics;
    Object *object;
    PartId part;                    // of the module that the file belongs to
    EntityState *entities;          // by Entity.number
    VECTOR(const Entity *) pending; // to be defined
    uint64_t stored_bytes;
    NameTable literals;        // the contents of each string so far
    Indexes literal_labels;    // by NameId
    AsmStatements statements;  // met so far
    bool is_assembled;         // the object holds them all already
    NameTable assembled_names; // of the symbols that as65 made
    Indexes assembled_symbols; // by NameId
} Lowering;

// entities.c

// The first call for an entity has it defined later, if this file defines it.
SymbolId symbol_of(Lowering *lowering, const Entity *entity);
// What a call by name leads to, which for an inline definition is not the function's address.
SymbolId symbol_to_call(Lowering *lowering, const Entity *function);
const char *link_name_of(const Entity *entity);
// Also true if a part of it is.
bool type_is_volatile(const Type *type);
bool type_has_pointer(const Type *type); // or is one
// True if it is only a name for an address, as that of a chip's register or of a routine in ROM.
bool is_named_address(const Entity *entity);
void define_pending(Lowering *lowering);

// data.c

void define_static(Lowering *lowering, const Entity *variable, SymbolId label);
// The label of constant bytes, which all literals with those bytes share.
SymbolId literal_label(Lowering *lowering, const uint8_t *bytes, uint32_t size, Location where);
// The constant parts of an initialiser, with zeros for all else.
uint8_t *constant_image(Arena *arena, const Initializer *initializer);
// These two tell a statement of assembly whether `[name]` is a byte or a word, and may be widened.
DeclaredType declared_type(const Type *type);
bool is_signed_byte(const Type *type);
// What the attributes ask of a unit's place.
Unit unit_for(const Lowering *lowering, const Entity *entity, const char *segment);
// Adds the unit, and makes the symbol the label of its start.
void add_labelled_unit(Lowering *lowering, Unit unit, SymbolId label, const Type *type);

// functions.c

void define_function(Lowering *lowering, const Entity *entity, SymbolId label);

// assembly.c

// Gives `lowering->object`, which has only its origins, all that the file's `asm` makes.
void assemble_file(Lowering *lowering, const AsmStatements *statements, Strings *files);
// NO_SYMBOL if the assembly has none of that name.
SymbolId assembled_symbol(const Lowering *lowering, const char *name);
// The symbol by which the assembly refers to a function or a static variable, or NO_SYMBOL.
SymbolId symbol_in_assembly(const Lowering *lowering, const Entity *entity);
// The temporary that stands for an automatic variable in assembly, or NO_SYMBOL.
SymbolId temporary_in_assembly(Lowering *lowering, const Entity *variable);
// Notes a statement, and gives the label of its proc; NO_SYMBOL until it has been assembled.
SymbolId next_asm_statement(Lowering *lowering, AsmStatement statement);
bool asm_may_write(const Lowering *lowering, SymbolId statement, SymbolId temporary);

#endif
