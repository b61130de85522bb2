// ld65x -O turns variables into temporaries, and moves some to zero page. This finds what it did
// with each, and words that, or the reason why it left one alone.
#ifndef MAP65_VARIABLES_H
#define MAP65_VARIABLES_H

#include "map65/report.h"

typedef struct {
    const PlacedVariable **of_temporary; // by UnitId; NULL unless -O inferred or moved it
    Indexes *inferred;                   // by routine: its units
} Variables;

Variables index_variables(Arena *arena, const LinkedFile *file);

// Where a temporary lies since -O: "moved to zero page", and so on. `variable` may be NULL.
const char *spell_promotion(const PlacedUnit *temporary, const PlacedVariable *variable);

// The variable that begins at the item, or NULL.
const PlacedVariable *placed_variable_at(const LinkedFile *file, ItemNumber item);

// Why -O made no temporary of what begins at the item; NULL if that is no variable.
// `variable` is what placed_variable_at gives.
const char *spell_obstacle(const Report *report, ItemNumber item, const PlacedVariable *variable);

#endif
