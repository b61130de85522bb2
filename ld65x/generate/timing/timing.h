// Code whose only job is to take time: that of .delay, and what evens out `.cycles n pad`.
#ifndef LD65X_GENERATE_TIMING_TIMING_H
#define LD65X_GENERATE_TIMING_TIMING_H

#include "ld65x/program/link.h"

// Puts it into the generated program, by what the earlier attempts have found.
void insert_delays(Link *link);

// Times the finished program, and notes in link->tuning what the next attempt must do otherwise.
void tune_delays(Link *link);

#endif
