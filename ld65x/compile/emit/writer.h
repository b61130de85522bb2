// Appends instructions to a proc.
#ifndef LD65X_COMPILE_EMIT_WRITER_H
#define LD65X_COMPILE_EMIT_WRITER_H

#include "ld65x/compile/core/compilation.h"

typedef struct {
    Link *link;
    UnitId unit;
    Cpu cpu;
    Encodings encodings;
    Location where;
} Writer;

// Empties the unit, and begins it again with its entry. A zeroed writer will do at first.
void open_proc(Writer *writer, Link *link, ProcId id, Cpu cpu);
void close_proc(const Writer *writer);

static inline Unit *written_unit(const Writer *writer) {
    return &writer->link->program.units.at[writer->unit];
}

static inline bool can_encode(const Writer *writer, Mnemonic mnemonic, Mode mode) {
    return writer->encodings.ids[mnemonic][mode] != NO_INSTRUCTION;
}

// A label that stands nowhere until it is placed before the next item.
SymbolId new_label(const Writer *writer);
void place_label(const Writer *writer, SymbolId label);

void write_item(const Writer *writer, Item item);

// An absolute mode is narrowed for an operand in zero page, and a branch may go any distance.
void write_instruction(const Writer *writer, Mnemonic mnemonic, Mode mode, Operand operand);

static inline void write_implied(const Writer *writer, Mnemonic mnemonic) {
    write_instruction(writer, mnemonic, MODE_IMPLIED, (Operand){0});
}

static inline void write_note(const Writer *writer, ItemKind kind, Operand operand) {
    write_item(writer, (Item){.operand = operand, .kind = (uint8_t)kind});
}

// A new temporary of the proc, or with NO_PROC of none; its label.
SymbolId add_c_temporary(Link *link, ProcId owner, Storage storage);

#endif
