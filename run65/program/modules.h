// Names the code of the modules that a program loads. The loader's own list says which are resident
// and where. Their routines come from the linked files that ld65x wrote beside them.
#ifndef RUN65_PROGRAM_MODULES_H
#define RUN65_PROGRAM_MODULES_H

#include "run65/program/program.h"

enum {
    MOST_LOADED_ROUTINES = 8192 // any more stay without names
};

typedef struct {
    const char *name;
    const LinkedFile *file; // the module's, or NULL if that was not found
    Location where;         // in that
} LoadedRoutine;

// `path` is the program's. Does nothing if that has no loader.
void follow_modules(Debuggee *program, const Machine *machine, const char *path);

// After each step of a program that has the loader, since a module may take the very place of
// another.
void note_step_for_modules(const Debuggee *program);

// A number that the routine keeps wherever and however often it is loaded; or NO_ROUTINE_INDEX.
uint32_t loaded_routine_at(const Debuggee *program, uint16_t address);
const LoadedRoutine *loaded_routine(const Debuggee *program, uint32_t number);

#endif
