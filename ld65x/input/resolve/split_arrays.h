// An array with a type is split by byte, so `enemy+Enemy.dx` is not the member and `words+1` is not
// the high byte, as they would be in other memory. Such offsets are refused here, once names are
// resolved, so that it makes no difference which file declares the array.
#ifndef LD65X_INPUT_RESOLVE_SPLIT_ARRAYS_H
#define LD65X_INPUT_RESOLVE_SPLIT_ARRAYS_H

#include "ld65x/program/link.h"

// True of an array whose elements have more than one byte, or are structures.
bool label_is_split(const Symbol *label);

// All operands must be folded, and those of statements must have their widths.
void check_split_offsets(const Link *link);

// Of an instruction or an argument: by X, or else by Y.
bool is_indexed_by(const Item *item, bool is_x);

#endif
