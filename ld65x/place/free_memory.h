// The memory that a placed program leaves: for the modules that it loads, and for C's heap and its
// stack of recursion, which grow towards each other.
#ifndef LD65X_PLACE_FREE_MEMORY_H
#define LD65X_PLACE_FREE_MEMORY_H

#include "ld65x/program/layout.h"

// The largest gap of each kind.
typedef struct {
    Extent memory, zero_page;
} FreeMemory;

// What the heap has been given is not free.
FreeMemory find_free_memory(const Link *link);

void make_room_for_heap(Link *link);

#endif
