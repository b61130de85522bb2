// What can keep a proc from being inlined.
#ifndef LD65X_GENERATE_NESTING_OBSTACLES_H
#define LD65X_GENERATE_NESTING_OBSTACLES_H

#include "ld65x/program/link.h"

// The proc that the unit is, if that has the spec `inline`; or NULL.
const Proc *inline_proc(const Link *link, UnitId id);

bool item_returns(const Item *item);

// Reports each kept inline proc of which a copy would not do the same as a call.
void check_inline_procs(const Link *link);

#endif
