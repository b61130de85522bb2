// Copies a proc's items into another unit. The copy has labels of its own.
#ifndef LD65X_PROGRAM_COPIER_H
#define LD65X_PROGRAM_COPIER_H

#include "ld65x/program/link.h"

typedef struct {
    const Link *link;
    UnitId from;
    const SymbolId *copies; // by label of `from`
    uint32_t first_byte;
} Copier;

// Makes a label in `into` for each of `labels`, and notes it in `copies`. The caller moves those to
// their items; until then they have the index of their original.
Copier begin_copy(Link *link, UnitId from, UnitId into, Members labels, SymbolId *copies);

Item copy_item(const Copier *copier, Item item);

#endif
