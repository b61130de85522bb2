#include "common/printer.h"

#include "common/excerpt.h"
#include "common/json_values.h"
#include "common/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_MESSAGE = 2000
};

static const struct {
    const char *word, *colour;
} SEVERITIES[] = {
    [SEVERITY_REMARK] = {"note", ""}, // as text it goes without the word
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
};
static const char BOLD[] = "\033[1m", GREEN[] = "\033[1;32m", PLAIN[] = "\033[0m";

static const char *paint(const DiagnosticPrinter *printer, const char *colour) {
    ColourChoice choice = printer->sink.colour;
    return (choice == COLOUR_ON_TERMINAL ? printer->colour : choice == COLOUR_ALWAYS) ? colour : "";
}

static const char *place_name(Arena *arena, SourcePlace place) {
    const char *path = printable(arena, place.file);
    if (!place.line)
        return path;
    return place.column ? arena_format(arena, "%s:%u:%u", path, place.line, place.column)
                        : arena_format(arena, "%s:%u", path, place.line);
}

static void print_heading(DiagnosticPrinter *printer, const char *program, Severity severity,
                          SourcePlace place, const char *text) {
    fprintf(printer->stream, "%s%s: %s%s:%s %s\n", paint(printer, BOLD),
            place.file ? place_name(printer->arena, place) : program,
            paint(printer, SEVERITIES[severity].colour), SEVERITIES[severity].word,
            paint(printer, PLAIN), printable(printer->arena, text));
}

static void print_excerpt(DiagnosticPrinter *printer, SourcePlace place) {
    Excerpt excerpt =
        excerpt_of(printer->arena, place.line_text, place.column ? place.column - 1 : 0);
    fprintf(printer->stream, "%5u | %s\n", place.line, excerpt.text);
    int margin = snprintf(NULL, 0, "%5u", place.line);
    if (place.column)
        fprintf(printer->stream, "%*s | %*s%s^%s\n", margin, "", (int)excerpt.caret, "",
                paint(printer, GREEN), paint(printer, PLAIN));
}

static bool is_same_inclusion(const TrailStep *one, const TrailStep *other) {
    return !one->macro && !other->macro && one->place.line == other->place.line &&
           one->place.file && other->place.file && strcmp(one->place.file, other->place.file) == 0;
}

// True if the step is an .include that the message, or one of its earlier notes, has shown.
static bool was_shown(const Diagnostic *message, const Diagnostic *note, const TrailStep *step) {
    for (const Diagnostic *earlier = message; earlier != note;
         earlier = earlier == message ? message->notes.at : earlier + 1)
        FOR_EACH (other, &earlier->trail)
            if (is_same_inclusion(step, other))
                return true;
    return false;
}

// Of the message itself, or of one of its notes.
static void print_part(DiagnosticPrinter *printer, const Diagnostic *message,
                       const Diagnostic *diagnostic) {
    Arena *arena = printer->arena;
    const char *program = diagnostic->program, *text = diagnostic->text;
    if (strlen(text) > LONGEST_MESSAGE)
        text = arena_format(arena, "%.*s...", LONGEST_MESSAGE, text);
    if (diagnostic->warning)
        text = arena_format(arena, "%s [-W%s]", text, diagnostic->warning);
    if (diagnostic->severity == SEVERITY_REMARK)
        fprintf(printer->stream, "%s: %s\n", program, printable(arena, text));
    else
        print_heading(printer, program, diagnostic->severity, diagnostic->place, text);
    if (diagnostic->place.line_text)
        print_excerpt(printer, diagnostic->place);
    FOR_EACH (step, &diagnostic->trail) {
        if (diagnostic->omitted_steps && step == &diagnostic->trail.at[TRAIL_ENDS])
            print_heading(
                printer, program, SEVERITY_NOTE, (SourcePlace){0},
                arena_format(arena, "%u more levels not shown", diagnostic->omitted_steps));
        if (was_shown(message, diagnostic, step))
            continue;
        print_heading(printer, program, SEVERITY_NOTE, step->place,
                      step->macro
                          ? arena_format(arena, "in the expansion of macro '%s'", step->macro)
                          : "included from here");
    }
}

static void print_text(DiagnosticPrinter *printer, const Diagnostic *message) {
    print_part(printer, message, message);
    FOR_EACH (note, &message->notes)
        print_part(printer, message, note);
}

// The fields, here and below, are those of gcc's -fdiagnostics-format=json, and the trail.
static void add_locations(Arena *arena, json_t *record, SourcePlace place) {
    json_t *locations = add_list(record, "locations");
    if (!place.file)
        return;
    json_t *caret = json_object();
    set_text(arena, caret, "file", place.file);
    if (place.line)
        set_number(caret, "line", place.line);
    if (place.column) {
        size_t shown = display_width(place.line_text ? place.line_text : "", place.column - 1) + 1;
        set_number(caret, "column", shown);
        set_number(caret, "display-column", shown);
        set_number(caret, "byte-column", place.column);
    }
    json_array_append_new(locations, json_pack("{so}", "caret", caret));
}

static json_t *diagnostic_record(Arena *arena, const Diagnostic *diagnostic) {
    json_t *record = json_pack("{ss}", "kind", SEVERITIES[diagnostic->severity].word);
    set_text(arena, record, "message", diagnostic->text);
    if (diagnostic->warning)
        set_text(arena, record, "option", arena_format(arena, "-W%s", diagnostic->warning));
    add_locations(arena, record, diagnostic->place);
    json_t *trail = add_list(record, "trail");
    FOR_EACH (step, &diagnostic->trail) {
        if (diagnostic->omitted_steps && step == &diagnostic->trail.at[TRAIL_ENDS])
            json_array_append_new(trail, json_pack("{sssi}", "kind", "omitted", "count",
                                                   (int)diagnostic->omitted_steps));
        json_t *entry = json_pack("{ss}", "kind", step->macro ? "macro" : "include");
        if (step->macro)
            set_text(arena, entry, "name", step->macro);
        add_locations(arena, entry, step->place);
        json_array_append_new(trail, entry);
    }
    return record;
}

static void print_json(DiagnosticPrinter *printer, const Diagnostic *diagnostic) {
    json_t *record = diagnostic_record(printer->arena, diagnostic);
    json_t *children = add_list(record, "children");
    FOR_EACH (note, &diagnostic->notes)
        json_array_append_new(children, diagnostic_record(printer->arena, note));
    set_number(record, "column-origin", 1);
    char *text = json_dumps(record, 0); // json_dumpf would write to stderr a token at a time
    if (!text)
        arena_exhausted(printer->arena);
    fprintf(printer->stream, "%s%s", printer->has_printed ? ",\n " : "[", text);
    free(text);
    json_decref(record);
}

static void print_diagnostic(Sink *sink, const Diagnostic *diagnostic) {
    DiagnosticPrinter *printer = sink->context;
    if (!printer->arena)
        printer->arena = arena_create();
    (sink->wants_json ? print_json : print_text)(printer, diagnostic);
    printer->has_printed = true;
}

void printer_open(DiagnosticPrinter *printer, FILE *stream, FILE *output) {
    *printer = (DiagnosticPrinter){{print_diagnostic, printer, .output = output, .errors = stream},
                                   .stream = stream};
}

void printer_close(DiagnosticPrinter *printer) {
    if (printer->sink.wants_json)
        fputs(printer->has_printed ? "]\n" : "[]\n", printer->stream);
    if (printer->arena)
        arena_destroy(printer->arena);
}

int run_as_command(ProgramFunction *program, int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); // so that passing a file-size limit fails like a full disk
    DiagnosticPrinter printer;
    printer_open(&printer, stderr, stdout);
    const char *no_colour = getenv("NO_COLOR");
    printer.colour = !(no_colour && *no_colour) && isatty(STDERR_FILENO);
    int status = program(argc, argv, &printer.sink);
    printer_close(&printer);
    return status;
}
