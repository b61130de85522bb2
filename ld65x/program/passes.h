// What the tables of passes share: the lines of --time-passes, and of the list of passes.
#ifndef LD65X_PROGRAM_PASSES_H
#define LD65X_PROGRAM_PASSES_H

#include "ld65x/program/link.h"

enum {
    PASS_NAME_WIDTH = 16
};

// They do nothing without --time-passes.
double begin_timing(const Link *link);
void end_timing(const Link *link, const char *pass, double start);

#endif
