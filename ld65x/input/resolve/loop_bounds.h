// A .for counts up to and with its last value, so `.for x = 0 .to COUNT` goes one element past an
// array of COUNT. That is refused where every round surely indexes the array.
#ifndef LD65X_INPUT_RESOLVE_LOOP_BOUNDS_H
#define LD65X_INPUT_RESOLVE_LOOP_BOUNDS_H

#include "ld65x/program/link.h"

// All operands must be folded, and those of statements must have their widths.
void check_loop_indexes(const Link *link, UnitId id);

#endif
