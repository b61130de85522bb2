// What placement must see to when a module is written, or when a program loads some.
#ifndef LD65X_PLACE_MODULES_H
#define LD65X_PLACE_MODULES_H

#include "ld65x/program/linkage.h"

// Before a module is placed for the last time.
void align_module(Link *link);

// A branch is relative, so it cannot reach what the loader moves by another distance.
void lengthen_unrelocatable_branches(Link *link);

// Once a program is placed: refuses a module whose address it has taken, and tells the loader what
// memory is left.
void make_room_for_modules(Link *link);
// The part of that which changes bytes. It does nothing in a program without the loader.
void give_loader_free_memory(Link *link);

#endif
