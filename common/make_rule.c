#include "common/make_rule.h"

#include <string.h>

// A backslash needs doubling only before a character that is itself escaped with one.
static void write_path(FILE *stream, const char *path, bool is_target) {
    const char *escaped = is_target ? " \t#:*?[%" : " \t#:*?[|";
    for (const char *next = path; *next; next++) {
        char after_backslashes = next[strspn(next, "\\")];
        if (after_backslashes && strchr(escaped, after_backslashes))
            fputc('\\', stream);
        if (*next == '$')
            fputs("$$", stream);
        else if (*next == '=') // escaping would not keep the line from being an assignment
            fputs("$(strip =)", stream);
        else
            fputc(*next, stream);
    }
}

static bool check_path(Diagnostics *diagnostics, const char *path) {
    size_t length = strlen(path);
    if (!strpbrk(path, "\n\r;") && !(length && strchr("\\)", path[length - 1])))
        return true;
    report_error(diagnostics, NOWHERE, "a Make rule cannot name '%s'; rename the file", path);
    return false;
}

bool write_make_rule(const MakeRule *rule, FILE *stream, Diagnostics *diagnostics) {
    bool can_be_named = true;
    FOR_EACH (text, &rule->spelled_targets)
        fprintf(stream, text == rule->spelled_targets.at ? "%s" : " %s", *text);
    FOR_EACH (path, &rule->targets) {
        can_be_named &= check_path(diagnostics, *path);
        if (path != rule->targets.at || rule->spelled_targets.count)
            fputc(' ', stream);
        write_path(stream, *path, true);
    }
    fputc(':', stream);
    FOR_EACH (path, &rule->files) {
        can_be_named &= check_path(diagnostics, *path);
        fputc(' ', stream);
        write_path(stream, *path, false);
    }
    fputc('\n', stream);
    for (uint32_t i = 1; rule->has_empty_rules && i < rule->files.count; i++) {
        write_path(stream, rule->files.at[i], true);
        fputs(":\n", stream);
    }
    return can_be_named;
}
