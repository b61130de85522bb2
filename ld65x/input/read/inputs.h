// Reads the objects, and the members of archives that they need, into one Object: link->program.
// Members are read in whatever order they turn out to be needed, so each file has a rank, its place
// in link order, by which the units are sorted afterwards.
#ifndef LD65X_INPUT_READ_INPUTS_H
#define LD65X_INPUT_READ_INPUTS_H

#include "common/modules.h"
#include "common/names.h"
#include "ld65x/program/link.h"

#include <libelf.h>

struct Inputs {
    VECTOR(Elf *) archives; // open until the end
    Strings paths;          // of all files that were read
    VECTOR(uint64_t) ranks; // by file: its place in link order
    VECTOR(bool) used;      // by SymbolId: something refers to it
    ItemKinds item_kinds;   // a bit for each ItemKind that occurs
    NameTable wanted;       // the names of wanted imports, among the first `noted` symbols
    uint32_t noted;
    LoaderForm loader;
    bool has_preset_loader;                             // one whose bounds are constants
    Indexes support_files;                              // those that the target brought
    uint32_t guard_file, mover_file, basic_switch_file; // parts of its start-up code, or 0
};

void read_inputs(Link *link);

// The name of the least form of the small loader that will do. It sets `has_preset_loader`.
const char *choose_small_loader(Link *link);

// Link order: by position on the command line, then by offset in an archive.
static inline uint64_t rank_of(uint32_t position, size_t offset) {
    return (uint64_t)position << 32 | (uint32_t)offset;
}

// Reads it and exports its symbols, or reports what it is instead of an object. Then closes it.
void add_object(Link *link, Elf *elf, const char *path, uint64_t rank);

// Once no more units are to come: puts them in link order.
void order_units(Link *link);
void close_inputs(Link *link);

// True if an import that is used or forced has the name, and no export does.
bool name_is_missing(Link *link, const char *name);

// True if some unit, kept or not, has a transition or is transient.
bool mentions_phases(const Link *link);

bool is_support_file(const Link *link, uint32_t file);

static inline bool is_used(const Link *link, SymbolId id) {
    return id < link->inputs->used.count && link->inputs->used.at[id];
}

// True if the unit is kept, and comes from the user's files.
static inline bool is_the_programs(const Link *link, UnitId id) {
    return link->units[id].kept && !is_support_file(link, link->program.units.at[id].file);
}

// Forces the import that the constructor table of this type names, the first time that it gets an
// entry.
void import_for_constructor(Link *link, uint32_t type);

// Adds each constructor table whose label is wanted, as loose data of file 0.
void add_constructor_tables(Link *link);

#endif
