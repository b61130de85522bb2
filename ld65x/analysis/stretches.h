// The stretches of .cycles, in the form in which the timer takes them.
#ifndef LD65X_ANALYSIS_STRETCHES_H
#define LD65X_ANALYSIS_STRETCHES_H

#include "common/timing/timing.h"
#include "ld65x/program/link.h"

typedef VECTOR(Stretch) Stretches;

// Only once the conclusions are drawn.
Stretches stretches_of(const Link *link, UnitId id);

uint32_t end_of_stretch(const Item *items, uint32_t start);

#endif
