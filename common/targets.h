// What -t chooses. The names are cc65's, and ld65x's where those differ.
#ifndef COMMON_TARGETS_H
#define COMMON_TARGETS_H

#include "common/instructions.h"

#include "common/charsets.h"

typedef struct {
    const char *name;
    Cpu cpu;
    Charset charset;
    const char *symbols[3]; // defined as 1
} Target;

// NULL if there is none of that name.
const Target *target_named(const char *name);

// True if cc65 2.19 lacks it.
bool is_newer_target(const Target *target);

#endif
