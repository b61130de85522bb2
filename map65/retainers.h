// Why each piece is in the program. Its *retainer* is the piece that refers to it, and retainers
// lead back to a root, which is kept for a reason of its own: main, the entry, refers to draw.
#ifndef MAP65_RETAINERS_H
#define MAP65_RETAINERS_H

#include "map65/pieces.h"

// The sentence is the retainer's name, or a root's own, then the phrase, then the place.
typedef struct {
    PieceId retainer;   // NO_PIECE for a root; a chain of them has no cycle
    const char *phrase; // "refers to draw", "is the entry"
    const char *place;  // or ""
} Reason;

typedef struct {
    Pieces pieces;
    Reason *reasons;        // by PieceId
    PieceId *first_kept;    // by UnitId: the piece that explains the whole unit
    const Demand **members; // by UnitId: of the library's member that it is in, or NULL
} Retainers;

Retainers find_retainers(const Report *report);

// The piece's own step of the chain, as a sentence.
const char *spell_reason(const Report *report, const Retainers *retainers, PieceId id);

// The unit that leads to a kept one, or NO_UNIT.
static inline UnitId retainer_of_unit(const Retainers *retainers, UnitId id) {
    return retainers->pieces.all.at[retainers->reasons[retainers->first_kept[id]].retainer].unit;
}

#endif
