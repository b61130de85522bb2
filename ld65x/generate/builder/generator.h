// The assembler cannot expand a call statement, a .let or a prologue, since the best code depends
// on the whole program. It leaves a placeholder, which we call a *site*. This is what the
// generators share: the sites, the facts about the written program, and the means to append code to
// a site.
//
// *Scratch* is memory that holds a byte within one site's code. A *spill* is a byte of a temporary
// that is kept on the stack across a recursive call.
#ifndef LD65X_GENERATE_BUILDER_GENERATOR_H
#define LD65X_GENERATE_BUILDER_GENERATOR_H

#include "ld65x/analysis/analysis.h"
#include "ld65x/generate/moves/moves.h"
#include "ld65x/program/editor.h"

enum {
    INDEX_RANGE = 256 // the bytes that X or Y can reach
};

typedef struct Checks Checks;
typedef struct Fragments Fragments;

typedef struct {
    SymbolId symbol;
    uint32_t item; // in the site's code
} CodeLabel;

typedef struct {
    UnitId unit;
    uint32_t item;
    NodeId node;
    ContextId context; // NO_CONTEXT if an interrupt may run the same code meanwhile
    bool is_call;
    VECTOR(Operand) spills; // those of the decisions that concern it

    Items code;
    VECTOR(CodeLabel) labels;
    SymbolId after_prologue; // if there is any code in it
    uint32_t call;           // the jsr: its index in `code`, and after insert_code in the unit
} Site;

// The temporaries that serve as scratch in one proc.
typedef struct {
    ProcId proc;
    ContextId context;
    const Site *site; // outside procs, each site has its own
    SymbolId bytes[MAX_SCRATCH];
} ScratchPool;

struct Generator {
    Link *link;
    Arena *arena; // that of the facts, so nothing of the program may lie in it
    // Of the program as it was written.
    const Graph *graph;
    const Liveness *liveness;
    const Liveness *visible; // NULL if there are no statements
    uint32_t written_units, written_symbols;
    bool *decimal;         // by node; the exits of a proc that share their code share this too
    bool *is_cyclic;       // by component
    Checks *checks;        // NULL if there are none
    Fragments *fragments;  // NULL until a statement needs them
    Arena *fragment_arena; // for the one in hand
    Solver solver;
    Problem problem; // its buffers serve each job in turn
    VECTOR(Operand) sources, targets;

    VECTOR(Site) sites;    // in the order of units and items
    uint32_t *first_sites; // by UnitId as written, with one more at the end

    bool *address_taken;                // by UnitId, of temporaries
    bool held_addresses[ZERO_PAGE_END]; // by a pinned temporary or a parameter
    VECTOR(Operand) held_variables;     // the bytes of zero-page variables that are parameters
    ScratchPool pool;
};

// code.c

// The first site at or after the item, perhaps in a later unit; or NULL.
Site *find_site(const Generator *generator, UnitId unit, uint32_t item);

// The one context that can be running the node, so that it may use static memory; or NO_CONTEXT.
ContextId sole_context(const Generator *generator, NodeId node);

// The notes that stand straight before a site, its arguments included; or after a prologue.
Arguments site_notes(const Generator *generator, const Site *site);

static inline const Item *site_item(const Generator *generator, const Site *site) {
    return &generator->link->program.units.at[site->unit].items.at[site->item];
}

static inline ProcId site_proc(const Generator *generator, const Site *site) {
    return node_block(generator->graph, site->node)->proc;
}

static inline bool site_is_cmos(const Generator *generator, const Site *site) {
    return site_item(generator, site)->instruction >= CMOS_PAGE;
}

// One byte of an argument in memory.
typedef struct {
    Operand address;
    Mode mode;
    bool by_next_y; // the second byte behind a pointer
    uint8_t column; // in an array that is split by byte: which byte of the element, from 1
} MemoryByte;

InstructionId site_instruction(const Generator *generator, const Site *site, Mnemonic mnemonic,
                               Mode mode);
Mode narrowest_mode(const Link *link, Operand address, Mode mode);
MemoryByte argument_memory(const Link *link, const Item *argument, uint32_t byte);
void emit_by_next_y(Generator *generator, Site *site, InstructionId id, Operand pointer);
void emit_item(Generator *generator, Site *site, Item item);
void emit_instruction(Generator *generator, Site *site, InstructionId id, Operand operand);
void emit_op(Generator *generator, Site *site, Mnemonic mnemonic, Mode mode, Operand operand);
void emit_label(Generator *generator, Site *site, SymbolId label);

// A pattern is a routine of the support archive, with one temporary. Each copy of it has that
// temporary's bytes where `place` says.
typedef Operand PlaceWork(void *context, uint32_t offset);

Unit find_pattern(const Link *link, const char *name);
SymbolId copy_pattern(Generator *generator, const Site *site, const char *name, PlaceWork *place,
                      void *context);

// storage.c
typedef enum {
    STORAGE_NONE,
    STORAGE_ZERO_PAGE,
    STORAGE_ABSOLUTE,
} StorageKind;

bool has_storage(const Link *link, StorageKind storage);
StorageKind available_storage(const Generator *generator, ProcId proc);
bool is_writable(const Generator *generator, const Site *site);
SymbolId add_working_space(Generator *generator, const Site *site, StorageKind storage,
                           const char *role, uint32_t size, UnitKind kind);
SymbolId add_temporary(Generator *generator, const Site *site, StorageKind storage,
                       const char *role);
SymbolId add_variable(Generator *generator, const Site *site, StorageKind storage,
                      const char *role);

UnitId add_byte_unit(Generator *generator, Unit unit, StorageKind storage, LinkedUnit linked);
SymbolId add_labelled_space(Link *link, Unit unit, uint32_t size, StorageKind storage,
                            LinkedUnit linked);
SymbolId add_code_label(Generator *generator, const Site *site);

// handlers.c
typedef struct {
    Operand start;
    uint32_t size;
    SymbolId copy; // where it is kept, if not on the stack
} SavedTemporary;

typedef struct {
    VECTOR(SavedTemporary) temporaries;
    uint32_t pushes;
    bool has_copies; // so X is changed too
} StackedBytes;

// The temporaries that a handler saves; none for any other proc.
StackedBytes list_stacked_bytes(Generator *generator, ProcId id);

// After entry code that has pushed so many registers, of which A and X are the first.
void push_stacked_bytes(Generator *generator, Site *site, const StackedBytes *bytes,
                        uint32_t saved_registers);
void pull_stacked_bytes(Generator *generator, Site *site, const StackedBytes *bytes);

// zeropage.c
void find_bytes_with_values(Generator *generator);
bool holds_a_value(const Generator *generator, Operand byte);
void reserve_foreign_bytes(Generator *generator);

#endif
