// The assembler as a function, for other programs to call. With "ca65" as the first word, it
// stands in for that program.
//
//     int status = as65_run(4, (char *[]){"as65", "-o", "game.o", "game.s"}, &sink);
#ifndef AS65_AS65_H
#define AS65_AS65_H

#include "common/diagnostics.h"
#include "common/object.h"
#include "common/targets.h"

ProgramFunction as65_run;

// A name that the other source defines, and that the text need not import.
typedef struct {
    const char *name;
    Location where;
    uint32_t size; // 0 if it is unknown
    DeclaredType type;
    bool is_zeropage, is_signed;
} OuterName;

typedef VECTOR(OuterName) OuterNames;

// Assembly in native syntax that is part of another source, as a compiler's `asm` is.
typedef struct {
    const char *path; // of that source
    const char *text;
    const Location *lines; // where each line of the text begins in it; column 0 if it has none
    uint32_t line_count;
    OuterNames names; // all different
    const Target *target;
    Cpu cpu;
    Strings include_folders;
} InlineAssembly;

// Fills an object that has only the origins of those lines, and adds the paths of the files that
// it reads to `files`. The object is of use only if no error was reported.
void as65_assemble(const InlineAssembly *assembly, Object *object, Strings *files,
                   Diagnostics *diagnostics);

#endif
