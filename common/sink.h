// What as65 and ld65x tell a program that calls them as functions.
//
// The command line wants messages as text on a terminal, but an editor wants to underline a place
// in a file. So each error or warning is handed to the caller's *sink* as data, complete with its
// notes, and printing it (printer.h) is only one thing that a sink can do.
#ifndef COMMON_SINK_H
#define COMMON_SINK_H

#include "common/vector.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    EXIT_BAD_INPUT = 1,
    EXIT_USAGE = 2,
    TRAIL_ENDS = 4, // the steps kept at each end of a long trail
};

typedef enum {
    SEVERITY_REMARK, // news of what the program does, as in "lib65: creating a.a"
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

typedef struct {
    const char *file;      // NULL if the message is about no file
    uint32_t line;         // from 1; 0 for the whole file
    uint32_t column;       // in bytes from 1; 0 for the whole line
    const char *line_text; // ends at a CR, an LF or a NUL; NULL if the line cannot be read
} SourcePlace;

// One invocation of a macro, or one .include, that led to a place.
typedef struct {
    const char *macro; // NULL for an .include
    SourcePlace place;
} TrailStep;

// Texts and file names hold the user's bytes as they are, so they need not be UTF-8.
typedef struct Diagnostic {
    const char *program; // the one that reports it
    Severity severity;
    const char *warning; // the name that -W knows it by, even under -Werror; or NULL
    const char *text;
    SourcePlace place;
    VECTOR(TrailStep) trail; // the innermost step first
    uint32_t omitted_steps;  // left out of the trail after its first TRAIL_ENDS
    VECTOR(struct Diagnostic) notes;
} Diagnostic;

typedef enum {
    COLOUR_ON_TERMINAL,
    COLOUR_ALWAYS,
    COLOUR_NEVER,
} ColourChoice;

struct NameIndex;

typedef struct Sink {
    // The diagnostic, and all that it points to, is valid only until this returns.
    void (*receive)(struct Sink *sink, const Diagnostic *diagnostic);
    void *context;   // the caller's own
    FILE *output;    // stands for standard output: it takes --help and .out, for example
    FILE *errors;    // for what a stand-in prints on standard error, as cc65 does; or NULL
    bool wants_json; // set by --diagnostics-format, for a sink that prints

    // For an editor; each may be NULL.
    const char *overlay;                                                     // see overlay.c
    void (*receive_names)(struct Sink *sink, const struct NameIndex *index); // from as65
    ColourChoice colour;                                                     // likewise, by --color
} Sink;

// A program as a function. It takes a command line, which it leaves unchanged, and returns the exit
// status. It reads and writes the files that the command names, but it does not exit or print, and
// it keeps nothing from one call to the next. As it uses getopt_long, only one thread may be in it.
typedef int ProgramFunction(int argc, char **argv, Sink *sink);

#endif
