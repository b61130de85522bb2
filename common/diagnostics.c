#include "common/diagnostics.h"

#include "common/text.h"

#include <string.h>

#define WARNING_NAME(enumerator, name) name,
static const char *const WARNING_NAMES[] = {WARNINGS(WARNING_NAME)};

const char *warning_name(Warning warning) {
    return WARNING_NAMES[warning];
}

void diagnostics_flush(Diagnostics *diagnostics) {
    const Diagnostic *pending = diagnostics->pending;
    diagnostics->pending = NULL;
    if (pending)
        diagnostics->sink->receive(diagnostics->sink, pending);
}

FILE *standard_output(Diagnostics *diagnostics) {
    diagnostics_flush(diagnostics);
    return diagnostics->sink->output;
}

FILE *version_output(Diagnostics *diagnostics, bool is_stand_in) {
    FILE *output = standard_output(diagnostics);
    return is_stand_in && diagnostics->sink->errors ? diagnostics->sink->errors : output;
}

bool diagnostics_configure(Diagnostics *diagnostics, const char *argument) {
    bool is_on = !skip_prefix(&argument, "no-");
    if (strcmp(argument, "error") == 0) {
        diagnostics->warnings_are_errors = is_on;
        return true;
    }
    bool sets_severity = skip_prefix(&argument, "error=");
    for (int warning = 0; warning < WARNING_COUNT; warning++) {
        if (strcmp(argument, WARNING_NAMES[warning]) != 0)
            continue;
        if (sets_severity) {
            diagnostics->is_error[warning] = is_on;
            diagnostics->is_never_error[warning] = !is_on;
        }
        if (is_on || !sets_severity)
            diagnostics->silenced[warning] = !is_on;
        return true;
    }
    return false;
}

static const Origin *origin_of(const Diagnostics *diagnostics, Location where) {
    const Origins *origins = diagnostics->origins;
    bool known = origins && where.origin != NO_ORIGIN && where.origin < origins->count;
    return known ? &origins->at[where.origin] : NULL;
}

static SourcePlace place_of(Diagnostics *diagnostics, Location where) {
    const Origin *origin = origin_of(diagnostics, where);
    if (!origin)
        return (SourcePlace){0};
    if (!diagnostics->sources)
        diagnostics->sources = source_cache_create(diagnostics->arena);
    uint32_t line = location_line(where);
    return (SourcePlace){origin->path, line, line ? location_column(where) : 0,
                         source_line(diagnostics->sources, origin, line)};
}

// The origin in which this one was included or invoked, or NULL.
static const Origin *outer_origin(const Diagnostics *diagnostics, const Origin *origin) {
    const Origin *outer = origin ? origin_of(diagnostics, origin->parent) : NULL;
    return outer && outer < origin ? outer : NULL;
}

// A recursive macro can leave hundreds of steps, of which only the ends tell anything.
static void add_trail(Diagnostics *diagnostics, Diagnostic *diagnostic, const Origin *origin) {
    uint32_t length = 0;
    for (const Origin *outer = origin; (outer = outer_origin(diagnostics, outer));)
        length++;
    diagnostic->omitted_steps = length > 2 * TRAIL_ENDS + 1 ? length - 2 * TRAIL_ENDS : 0;
    for (uint32_t step = 0; step < length; step++, origin = outer_origin(diagnostics, origin))
        if (step < TRAIL_ENDS || step >= TRAIL_ENDS + diagnostic->omitted_steps)
            VECTOR_PUSH(diagnostics->arena, &diagnostic->trail,
                        (TrailStep){origin->macro, place_of(diagnostics, origin->parent)});
}

// A note joins the pending diagnostic, if there is one. Anything else takes its place.
static void add_diagnostic(Diagnostics *diagnostics, Severity severity, const char *warning,
                           Location where, const char *text) {
    Diagnostic diagnostic = {diagnostics->program, severity, warning, text,
                             .place = place_of(diagnostics, where)};
    add_trail(diagnostics, &diagnostic, origin_of(diagnostics, where));
    if (severity == SEVERITY_NOTE && diagnostics->pending) {
        VECTOR_PUSH(diagnostics->arena, &diagnostics->pending->notes, diagnostic);
        return;
    }
    diagnostics_flush(diagnostics);
    diagnostics->pending = ARENA_NEW(diagnostics->arena, Diagnostic);
    *diagnostics->pending = diagnostic;
    if (severity < SEVERITY_WARNING) // nothing can belong to it
        diagnostics_flush(diagnostics);
}

// False if the error is not to be shown.
static bool count_error(Diagnostics *diagnostics) {
    if (++diagnostics->error_count == MAX_ERRORS_SHOWN + 1) {
        diagnostics_flush(diagnostics);
        add_diagnostic(diagnostics, SEVERITY_NOTE, NULL, NOWHERE,
                       "too many errors; the rest are not shown");
    }
    diagnostics->last_was_hidden = diagnostics->error_count > MAX_ERRORS_SHOWN;
    return !diagnostics->last_was_hidden;
}

#define ADD_FORMATTED(diagnostics, severity, warning, where, format)                               \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        const char *text = arena_vformat((diagnostics)->arena, format, arguments);                 \
        va_end(arguments);                                                                         \
        add_diagnostic(diagnostics, severity, warning, where, text);                               \
    } while (0)

void report_error(Diagnostics *diagnostics, Location where, const char *format, ...) {
    if (count_error(diagnostics))
        ADD_FORMATTED(diagnostics, SEVERITY_ERROR, NULL, where, format);
}

void report_warning(Diagnostics *diagnostics, Warning warning, Location where, const char *format,
                    ...) {
    bool is_error = warning_is_error(diagnostics, warning);
    diagnostics->last_was_hidden =
        diagnostics->silenced[warning] || diagnostics->error_count > MAX_ERRORS_SHOWN;
    if (diagnostics->silenced[warning] || (is_error && !count_error(diagnostics)) ||
        diagnostics->last_was_hidden)
        return;
    ADD_FORMATTED(diagnostics, is_error ? SEVERITY_ERROR : SEVERITY_WARNING, WARNING_NAMES[warning],
                  where, format);
}

void report_fault(Diagnostics *diagnostics, Warning warning, Location where, const char *format,
                  ...) {
    diagnostics->last_was_hidden = true;
    if (!diagnostics->silenced[warning] && count_error(diagnostics))
        ADD_FORMATTED(diagnostics, SEVERITY_ERROR, WARNING_NAMES[warning], where, format);
}

void report_plain_warning(Diagnostics *diagnostics, Location where, const char *format, ...) {
    diagnostics->last_was_hidden = false;
    ADD_FORMATTED(diagnostics, SEVERITY_WARNING, NULL, where, format);
}

void report_note(Diagnostics *diagnostics, Location where, const char *format, ...) {
    if (!diagnostics->last_was_hidden)
        ADD_FORMATTED(diagnostics, SEVERITY_NOTE, NULL, where, format);
}

void report_remark(Diagnostics *diagnostics, const char *format, ...) {
    ADD_FORMATTED(diagnostics, SEVERITY_REMARK, NULL, NOWHERE, format);
}

int report_usage_error(Diagnostics *diagnostics, const char *format, ...) {
    if (count_error(diagnostics))
        ADD_FORMATTED(diagnostics, SEVERITY_ERROR, NULL, NOWHERE, format);
    report_note(diagnostics, NOWHERE, "'%s --help' lists the options", diagnostics->program);
    return EXIT_USAGE;
}

static void ignore_message(Sink *sink, const Diagnostic *diagnostic) {
    (void)sink, (void)diagnostic;
}

Diagnostics *quiet_diagnostics(Arena *arena) {
    Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics);
    *diagnostics = (Diagnostics){arena, "", .sink = ARENA_NEW(arena, Sink)};
    diagnostics->sink->receive = ignore_message;
    return diagnostics;
}
