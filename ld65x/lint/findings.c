// The checks find things in the order of their searches, and a line in a macro or a .repeat as
// often as it was assembled. So findings are collected here, and reported in the order of the
// source, each line once.
#include "ld65x/input/read/inputs.h"
#include "ld65x/lint/checks.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Location where;
    const char *text;
    bool is_culprit;
} Step;

typedef struct {
    Warning warning;
    Location where;
    const char *path, *text;
    uint32_t number; // in the order of finding
    bool is_covered;
    VECTOR(Step) steps;
} Finding;

struct Findings {
    VECTOR(Finding) all;
    NameTable allowed; // see allowance_key
};

Findings *create_findings(Arena *arena) {
    return ARENA_NEW(arena, Findings);
}

bool lint_covers(const Lint *lint, UnitId id) {
    const Object *program = &lint->link->program;
    uint32_t file = program->units.at[id].file;
    return id && !program->files.at[file].is_opaque && !is_support_file(lint->link, file);
}

// The others are about registers, flags and instructions, which the compiler chose.
static bool can_be_mended_in_c(Warning warning) {
    return warning == WARN_TORN_WORD || warning == WARN_CROSS_BANK;
}

void add_finding(Lint *lint, Warning warning, UnitId id, Location where, const char *format, ...) {
    const char *path = lint->link->program.origins.at[where.origin].path;
    va_list arguments;
    va_start(arguments, format);
    Finding finding = {warning,
                       where,
                       path ? path : "",
                       arena_vformat(lint->lasting, format, arguments),
                       lint->findings->all.count,
                       .is_covered = lint_covers(lint, id) &&
                                     (!is_from_c(lint->link, id) || can_be_mended_in_c(warning))};
    va_end(arguments);
    VECTOR_PUSH(lint->lasting, &lint->findings->all, finding);
}

static void push_step(Lint *lint, Step step) {
    Finding *finding = &VECTOR_LAST(&lint->findings->all);
    VECTOR_PUSH(lint->lasting, &finding->steps, step);
}

void add_step(Lint *lint, Location where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_step(lint, (Step){where, arena_vformat(lint->lasting, format, arguments), false});
    va_end(arguments);
}

void add_culprit(Lint *lint, Location where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_step(lint, (Step){where, arena_vformat(lint->lasting, format, arguments), true});
    va_end(arguments);
}

static int compare_numbers(uint32_t one, uint32_t other) {
    return (one > other) - (one < other);
}

static int compare_places(const Finding *one, const Finding *other) {
    int order = strcmp(one->path, other->path);
    order = order ? order : compare_numbers(location_line(one->where), location_line(other->where));
    return order ? order : compare_numbers(one->warning, other->warning);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *one = left, *other = right;
    int order = compare_places(one, other);
    return order ? order : compare_numbers(one->number, other->number);
}

static const char *allowance_key(const Lint *lint, const char *name, Location where) {
    const char *path = lint->link->program.origins.at[where.origin].path;
    return arena_format(lint->lasting, "%s %u %s", name, location_line(where), path ? path : "");
}

// The comment may stand on the line itself, or on any invocation of a macro that led to it.
static bool is_allowed_at(const Lint *lint, Warning warning, Location where) {
    const Origins *origins = &lint->link->program.origins;
    for (; where.origin; where = origins->at[where.origin].parent) {
        const char *key = allowance_key(lint, warning_name(warning), where);
        if (names_find(&lint->findings->allowed, key, strlen(key)))
            return true;
        if (!origins->at[where.origin].macro)
            break;
    }
    return false;
}

static bool is_allowed(const Lint *lint, const Finding *finding) {
    FOR_EACH (step, &finding->steps)
        if (step->is_culprit && is_allowed_at(lint, finding->warning, step->where))
            return true;
    return is_allowed_at(lint, finding->warning, finding->where);
}

void report_findings(const Lint *lint) {
    Diagnostics *diagnostics = lint->link->diagnostics;
    Findings *findings = lint->findings;
    if (findings->all.count)
        qsort(findings->all.at, findings->all.count, sizeof(Finding), compare_findings);
    names_init(&findings->allowed, lint->lasting);
    FOR_EACH (allowance, &lint->link->program.allowances) {
        const char *key = allowance_key(lint, allowance->name, allowance->where);
        names_intern(&findings->allowed, key, strlen(key));
    }
    const Finding *last = NULL;
    FOR_EACH (finding, &findings->all) {
        if (!finding->is_covered || (last && !compare_places(last, finding)) ||
            is_allowed(lint, finding))
            continue;
        last = finding;
        report_warning(diagnostics, finding->warning, finding->where, "%s", finding->text);
        FOR_EACH (step, &finding->steps)
            report_note(diagnostics, step->where, "%s", step->text);
    }
}
