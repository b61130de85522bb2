// The linked file as a run needs it: from a cell of memory back to the item, line and routine.
#ifndef RUN65_PROGRAM_PROGRAM_H
#define RUN65_PROGRAM_PROGRAM_H

#include "run65/machines/machine.h"

#define NO_ROUTINE_INDEX UINT32_MAX

// Which of the units that share addresses are in memory: a phase's number, or during a transition
// this, which is also the only one of a program without phases.
typedef uint8_t PhaseNumber;
enum {
    NO_PHASE = MOST_PHASES
};

typedef struct {
    Arena *arena;
    const LinkedFile *file; // empty, not NULL, for an image that has none
    bool has_file;
    // For each byte of each item, at the place where it runs; otherwise NO_ITEM. Temporaries, which
    // share their cells, are left out. Where units overlap, one with bytes wins.
    ItemNumber *item_of_cell;
    PhaseNumber phase;
    ItemNumber *cells_by_phase[NO_PHASE + 1]; // item_of_cell is one of these
    Indexes phased_units;                     // those that some phase brings in
    uint32_t cell_count;
    uint32_t item_count;
    Cell *cell_of_item; // its first byte; NO_CELL if it is dropped or not the CPU's
    UnitId *unit_of_item;
    uint32_t *routine_of_item;    // the last of file->routines to begin at or before it in its unit
    const Symbol **label_of_item; // the last label at or before it in its unit, or NULL
    struct LoadedModules *modules; // NULL in a program without the loader
} Debuggee;

// `file` may be NULL.
void debuggee_init(Debuggee *program, const LinkedFile *file, const Machine *machine);

static inline ItemNumber item_in_cell(const Debuggee *program, Cell cell) {
    return cell == NO_CELL ? NO_ITEM : program->item_of_cell[cell];
}

static inline bool is_in_memory(const Debuggee *program, const PlacedUnit *unit) {
    return !unit->phases || unit->phases & PHASE_BIT(program->phase);
}

static inline void show_phase(Debuggee *program, PhaseNumber phase) {
    program->phase = phase;
    program->item_of_cell = program->cells_by_phase[phase];
}

// For a message about what happened in an earlier phase.
static inline Debuggee debuggee_in_phase(const Debuggee *program, PhaseNumber phase) {
    Debuggee then = *program;
    show_phase(&then, phase);
    return then;
}

// A number below code_key_count for the instruction in a cell, which that of no other phase has.
uint32_t code_key(const Debuggee *program, Cell cell);
static inline uint32_t code_key_count(const Debuggee *program) {
    return 1 + program->cell_count + (program->phased_units.count ? program->item_count : 0);
}

// NULL for NO_ITEM and for a unit's end.
const Item *item_numbered(const Debuggee *program, ItemNumber item);

// In C, for what was compiled from that. NOWHERE if no item is there.
Location location_of_cell(const Debuggee *program, Cell cell);

typedef struct {
    const Origins *origins;
    Location where;
} SourceLine;

// The same, or that of a module which is loaded there.
SourceLine source_line_at(const Debuggee *program, Cell cell, uint16_t address);

typedef void Reporter(Diagnostics *diagnostics, Location where, const char *format, ...);
void report_at_line(Diagnostics *diagnostics, Reporter *report, SourceLine line, const char *text);

// As `draw`, `draw+3`, or failing a label `$C012`. It stays in the arena.
const char *name_of_place(const Debuggee *program, Cell cell, uint16_t address);
// The routine that the cell is part of; failing that, as name_of_place.
const char *name_of_routine_at(const Debuggee *program, Cell cell, uint16_t address);

// The label or constant, or NULL.
const Symbol *symbol_named(const Debuggee *program, const char *name);
// NO_CELL if it is a constant.
Cell cell_of_symbol(const Debuggee *program, const Symbol *symbol);

#endif
