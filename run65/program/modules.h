// Names the code of the modules that a program loads. The loader's own list says which are resident
// and where. Their routines come from the linked files that ld65x wrote beside them.
#ifndef RUN65_PROGRAM_MODULES_H
#define RUN65_PROGRAM_MODULES_H

#include "run65/program/program.h"

enum {
    MOST_LOADED_LINES = 1 << 15 // any more count as their routines, and then stay without names
};

// The code of one routine that comes from one line.
typedef struct {
    const char *name;       // of the routine
    uint32_t routine;       // the number of the line that stands for all of that
    const LinkedFile *file; // the module's, or NULL if that was not found
    Location where;         // in that
} LoadedLine;

// `path` is the program's. Does nothing if that has no loader.
void follow_modules(Debuggee *program, const Machine *machine, const char *path);

// After each step of a program that has the loader, since a module may take the very place of
// another.
void note_step_for_modules(const Debuggee *program);

// A number that the line keeps wherever and however often it is loaded; or NO_ROUTINE_INDEX.
uint32_t loaded_line_at(const Debuggee *program, uint16_t address);
const LoadedLine *loaded_line(const Debuggee *program, uint32_t number);

#endif
