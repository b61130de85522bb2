// An editor must know how each file is built, and only the Makefile knows. So when a variable names
// a compile_commands.json, each program that make runs enters its own command there.
#ifndef COMMON_COMPILE_COMMANDS_H
#define COMMON_COMPILE_COMMANDS_H

#include "common/diagnostics.h"

// A copy of the words, to be taken before getopt_long reorders them. It is empty unless commands
// are being recorded.
Strings words_to_record(const Diagnostics *diagnostics, int argc, char **argv);

// `file` is the source, or for a link its output. A failure is only a warning.
void record_command(Diagnostics *diagnostics, Strings words, const char *file, const char *output);

#endif
