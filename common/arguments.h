// What the programs have in common: how a call of one starts and ends, and its command line.
#ifndef COMMON_ARGUMENTS_H
#define COMMON_ARGUMENTS_H

#include "common/diagnostics.h"

#include <getopt.h>

enum {
    BAD_OPTION = '?',
    OPTION_DIAGNOSTICS_FORMAT = 0x1000, // read_option applies it before returning it
    OPTION_COLOUR,                      // and this too
};

// Runs the body of a program with an arena that is freed afterwards, and with getopt_long reset.
// Running out of memory is an error like any other. Returns the exit status.
typedef int ProgramBody(Diagnostics *diagnostics, int argc, char **argv);
int call_program(const char *name, ProgramBody *body, int argc, char **argv, Sink *sink);

// Looks ahead for --diagnostics-format=json. A mistake ends the reading of options, and is to be
// reported in the right format even if that option comes after it.
void foresee_format(Sink *sink, int argc, char **argv);

// Whether the command's first word is this name, with or without a folder.
bool is_called(int argc, char **argv, const char *name);

// Replaces each argument @FILE with the lines of that file that are not blank, less the space
// around them, and adds FILE to `paths`. False after reporting a file that cannot be read.
bool expand_response_files(int *argc, char ***argv, Strings *paths, Diagnostics *diagnostics);

// Splits the text into words as a shell does, by blanks, quotes and backslashes, and expands
// nothing. The words follow `program` in `argv`. False if a quote is left open.
bool split_words(Arena *arena, char *program, const char *text, int *argc, char ***argv);

// As getopt_long, but an option that is unknown or lacks its argument is reported, and gives
// BAD_OPTION. `letters` must have the leading ':' that keeps getopt_long itself quiet.
int read_option(int argc, char **argv, const char *letters, const struct option *long_options,
                Diagnostics *diagnostics);
void report_missing_argument(Diagnostics *diagnostics, const char *option);

#endif
