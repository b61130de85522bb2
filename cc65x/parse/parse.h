// The front half of the compiler: from what the preprocessor prints to a checked tree.
#ifndef CC65X_PARSE_PARSE_H
#define CC65X_PARSE_PARSE_H

#include "cc65x/parse/tree.h"
#include "common/diagnostics.h"

typedef struct {
    const char *path; // of the source, for text that comes before any line marker
    Charset charset;
} ParseOptions;

// `text` has a NUL after its `size` bytes. Each file that its line markers name is added to
// `origins`, which may be empty and becomes that of the diagnostics. Those files are read, to give
// each location its column in the user's own line. NULL if an error was reported.
const TranslationUnit *parse_translation_unit(Arena *arena, const char *text, size_t size,
                                              const ParseOptions *options, Origins *origins,
                                              Diagnostics *diagnostics);

// Turns off the warnings that wait for -Wall or -Wextra. Call it before any -W is applied.
void set_default_c_warnings(Diagnostics *diagnostics);

// Takes the argument of -W: "all", "extra", "unused", or what diagnostics_configure takes.
bool configure_c_warnings(Diagnostics *diagnostics, const char *argument);

#endif
