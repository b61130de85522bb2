// Reporting errors and warnings. This applies the -W options and the limit on errors, turns a
// Location into a file, a line and a trail of macros and includes, and passes the result to a sink.
#ifndef COMMON_DIAGNOSTICS_H
#define COMMON_DIAGNOSTICS_H

#include "common/excerpt.h"
#include "common/sink.h"
#include "common/warnings.h"

enum {
    MAX_ERRORS_SHOWN = 50 // further ones are only counted
};

typedef struct {
    Arena *arena;
    const char *program;
    Sink *sink;
    const char *overlay;    // the caller's, whatever sink stands in for its own
    const Origins *origins; // set before the first message that has a location
    SourceCache *sources;   // made when first needed
    Diagnostic *pending;    // the last one, held back because notes may follow
    bool warnings_are_errors;
    bool silenced[WARNING_COUNT];
    bool is_error[WARNING_COUNT], is_never_error[WARNING_COUNT]; // whatever the others are
    bool last_was_hidden;                                        // so its notes are hidden too
    unsigned error_count;
} Diagnostics;

// Being cold keeps the ways to them out of the loops around.
#define REPORTS(position) __attribute__((cold, format(printf, position, (position) + 1)))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

static inline bool warning_is_error(const Diagnostics *diagnostics, Warning warning) {
    return !diagnostics->is_never_error[warning] &&
           (diagnostics->is_error[warning] || diagnostics->warnings_are_errors);
}

Diagnostics *quiet_diagnostics(Arena *arena); // that only count errors

// Hands the last error or warning to the sink, without waiting for more notes.
void diagnostics_flush(Diagnostics *diagnostics);

// The stream to write to in place of stdout. What was reported so far comes out first.
FILE *standard_output(Diagnostics *diagnostics);

// The stream for the version. cc65's programs print theirs on standard error, and scripts look
// there.
FILE *version_output(Diagnostics *diagnostics, bool is_stand_in);

// Takes the argument of -W: "error", "error=NAME" or "NAME", each perhaps after "no-". False if it
// is none of these.
bool diagnostics_configure(Diagnostics *diagnostics, const char *argument);

void report_error(Diagnostics *diagnostics, Location where, const char *format, ...) REPORTS(3);
// For a program that has no -W.
void report_plain_warning(Diagnostics *diagnostics, Location where, const char *format, ...)
    REPORTS(3);
void report_warning(Diagnostics *diagnostics, Warning warning, Location where, const char *format,
                    ...) REPORTS(4);

// An error that has a warning's name. Whoever knows better turns it off with -Wno-NAME.
void report_fault(Diagnostics *diagnostics, Warning warning, Location where, const char *format,
                  ...) REPORTS(4);

// Adds to the last error or warning: a related place, or with NOWHERE the cure.
void report_note(Diagnostics *diagnostics, Location where, const char *format, ...) REPORTS(3);

void report_remark(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2);

// Reports a mistake on the command line, points to --help, and returns EXIT_USAGE.
int report_usage_error(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2);

#endif
