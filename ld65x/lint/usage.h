// Who reads and who writes each byte of memory, in any order and on any path. Findings rest on
// what is missing here, so this errs towards more: it counts dead code, taken addresses and chips.
// Those of the contracts rest on what is there, so those count only what running code names.
#ifndef LD65X_LINT_USAGE_H
#define LD65X_LINT_USAGE_H

#include "ld65x/lint/machines.h"
#include "ld65x/lint/spelling.h"

// An instruction that has an address or a number for its operand.
typedef struct {
    NodeId node;
    const Item *item;
    uint32_t value;
    const Symbol *label; // that it names, or NULL
    Spelling spelling;
    bool is_explained; // it lacks a #, and so says nothing of variables
} Mention;

enum {
    SCRATCH_END = 16 // programs keep their scratch below this
};

enum {
    BYTE_IS_READ = ACCESS_READ, // or may be, by an index, a pointer or a chip
    BYTE_IS_WRITTEN = ACCESS_WRITE,
    BYTE_IS_WIPED = 4,          // by a loop that clears many variables
    BYTE_IS_LABELLED = 8,       // it is space or data that the linker placed
    BYTE_IS_INITIALISED = 16,   // it is code or data, and not just space
    BYTE_BEGINS_VARIABLE = 32,  // a label stands there
    BYTE_HAS_OWN_NAME = 64,     // an instruction names it by a label or an equate, with no offset
    BYTE_BEGINS_ARRAY = 128,    // and one does so with an index
    BYTE_IS_REACHED = 256,      // times an Access: by an index or a pointer that starts here
    BYTE_IS_NUMBERED = 1024,    // times an Access: by an operand that is just its number
    BYTE_IS_SINGLED_OUT = 4096, // times an Access: by anything but a loop over half a page or more
};

// Of one of the marks that stand times an Access.
static inline unsigned access_in(unsigned marks, unsigned mark) {
    return marks / mark & ACCESS_MODIFY;
}

struct Usage {
    Speller speller;
    Machine machine;
    VECTOR(Mention) mentions; // in the order of the nodes
    uint16_t *bytes;          // by address
};

Usage *lint_usage(Lint *lint);

static inline bool is_direct(const Item *item) {
    Mode mode = instruction_of(item)->mode;
    return instruction_of(item)->access && (mode == MODE_ZP || mode == MODE_ABS);
}

// From the label to the next, or to the end of its unit.
Extent variable_extent(const Lint *lint, const Symbol *label);

// For a message: as it is written, if that is known.
const char *operand_text(const Lint *lint, const Mention *mention);

#endif
