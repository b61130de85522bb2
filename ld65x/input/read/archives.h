// A member of an archive is linked only if it exports a name that is needed. ld65x collects the
// offers of all archives in one catalogue, so their order doesn't matter. Under the name ld65 a
// library serves only what came before it, and members are taken in ld65's order.
#ifndef LD65X_INPUT_READ_ARCHIVES_H
#define LD65X_INPUT_READ_ARCHIVES_H

#include "common/archive/archive.h"
#include "common/names.h"
#include "ld65x/input/read/inputs.h"

typedef struct {
    const Member *member;
    const char *library; // the archive's path
    uint64_t rank;       // in link order
    bool is_support;
    bool was_tried;
    const char *name;
} Offer;

// For each name that an archive exports, the first member that does.
typedef struct {
    NameTable names;
    VECTOR(Offer) offers;   // by NameId, less 1
    VECTOR(Offer) index;    // as ld65: every offer, in the order of the members
    SymbolId swept_symbols; // the last whose member has been looked for
    PartId swept_parts;
} Catalogue;

// `position` is that on the command line. The archive stays open until close_inputs.
void catalogue_archive(Link *link, Catalogue *catalogue, Elf *elf, const char *path,
                       uint32_t position);

// Of an archive that is built in, links the target's start-up code before all else, and offers the
// target's other code after all else.
void catalogue_built_in(Link *link, Catalogue *catalogue, Contents contents);

// Offers the library of C, and defines what it needs of the linker.
void catalogue_c_library(Link *link, Catalogue *catalogue);
// Reads only the routines that formulas may need.
void pull_arithmetic(Link *link, Catalogue *catalogue);

// For a layout with windows, once all C is read.
void prepare_far_accesses(Link *link, Catalogue *catalogue);

// Links the member that exports the name, unless the name is exported already.
void pull_member(Link *link, Catalogue *catalogue, const char *name);

// Goes through the members again and again, and links each that exports a name which is missing.
void pull_in_order(Link *link, Catalogue *catalogue);

// Links each member that exports something of the module.
void pull_module(Link *link, Catalogue *catalogue, const char *alias);

#endif
