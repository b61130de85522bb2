// Quick fixes. Many messages say what to write instead, and this turns those words into edits.
#include "lsp65/server.h"

typedef enum {
    FIX_REPLACES,       // what is underlined
    FIX_BEFORE,         // that
    FIX_AFTER,          // that
    FIX_BEFORE_OPERAND, // of the instruction that is underlined
    FIX_ABOVE,          // a line of its own before that of the message
    FIX_AT_TOP,         // of the file
} FixPlace;

// In `words`, a * stands for a run of anything but blanks, which the one in `text` repeats.
static const struct {
    const char *words, *text;
    FixPlace place;
} CURES[] = {
    {"; did you mean '#", "#", FIX_BEFORE_OPERAND},
    {"\ndid you mean '*'?", "*", FIX_REPLACES},
    {"\nwrite *, which grows", "*", FIX_REPLACES},
    {"\nuse *, which grows", "*", FIX_REPLACES},
    {"\nwrite jmp", "jmp", FIX_REPLACES},
    {"\nuse jmp", "jmp", FIX_REPLACES},
    {"if it is a label, ", ":", FIX_AFTER},
    {"a call needs parentheses", " ()", FIX_AFTER},
    {"write '::", "::", FIX_BEFORE},
    {"write a: before its operand", "a:", FIX_BEFORE_OPERAND},
    {"this adc takes in a carry", "clc", FIX_ABOVE},
    {"this sbc takes in a carry", "sec", FIX_ABOVE},
    {"put .own before it", ".own", FIX_ABOVE},
    {" or .setcpu \"*\"", "        .setcpu \"*\"", FIX_AT_TOP},
    {"needs .macpack longbranch", "        .macpack longbranch", FIX_AT_TOP},
    {"need .feature force_range", "        .feature force_range", FIX_AT_TOP},
    {"needs .feature pc_assignment", "        .feature pc_assignment", FIX_AT_TOP},
    {"needs .feature ubiquitous_idents", "        .feature ubiquitous_idents", FIX_AT_TOP},
    {"it needs #include <*>", "#include <*>", FIX_AT_TOP},
};

typedef struct {
    Server *server;
    json_t *actions;
    json_t *diagnostic;
    Span span; // that it underlines
    const char *line;
} Fixer;

// What the * stands for, or "" if there is none. NULL if the message lacks the words.
static const char *match_words(Arena *arena, const char *message, const char *words) {
    const char *star = strchrnul(words, '*');
    const char *head = arena_string(arena, words, (size_t)(star - words));
    for (const char *found = message; (found = strstr(found, head)); found++) {
        const char *start = found + strlen(head), *end = *star ? strstr(start, star + 1) : start;
        if (end && strcspn(start, " \n") >= (size_t)(end - start))
            return arena_string(arena, start, (size_t)(end - start));
    }
    return NULL;
}

static void add_fix(const Fixer *fixer, const char *title, Span span, const char *text) {
    Server *server = fixer->server;
    json_t *uri = uri_of_file(server, span.file);
    json_array_append_new(fixer->actions,
                          json_pack("{s:o, s:s, s:[O], s:{s:{s:[{s:o, s:o}]}}}", "title",
                                    text_value(server->scratch, title), "kind", "quickfix",
                                    "diagnostics", fixer->diagnostic, "edit", "changes",
                                    json_string_value(uri), "range", range_value(server, span),
                                    "newText", text_value(server->scratch, text)));
    json_decref(uri);
}

static const char *line_break_of(Server *server, FileId file) {
    const char *text = server->documents.at[file].text;
    return text[strcspn(text, "\r\n")] == '\r' ? "\r\n" : "\n";
}

// As far as what is underlined.
static const char *indentation(const Fixer *fixer) {
    char *blanks = arena_string(fixer->server->scratch, fixer->line, fixer->span.start);
    for (char *next = blanks; *next; next++)
        *next = *next == '\t' ? '\t' : ' ';
    return blanks;
}

static void apply_cure(const Fixer *fixer, FixPlace place, const char *text) {
    Arena *arena = fixer->server->scratch;
    Span span = fixer->span;
    const char *title = arena_format(arena, "%s '%s'", place == FIX_REPLACES ? "Write" : "Add",
                                     text + strspn(text, " "));
    const char *line_break = line_break_of(fixer->server, span.file);
    uint32_t operand = span.end + (uint32_t)strspn(fixer->line + span.end, " \t");
    switch (place) {
    case FIX_REPLACES: break;
    case FIX_BEFORE: span.end = span.start; break;
    case FIX_AFTER: span.start = span.end; break;
    case FIX_BEFORE_OPERAND: span.start = span.end = operand; break;
    case FIX_ABOVE: // after any label, which must lead to it too
        span.end = span.start;
        text = arena_format(arena, "%s%s%s", text, line_break, indentation(fixer));
        break;
    case FIX_AT_TOP:
        span = (Span){span.file, 1, 0, 0};
        text = arena_format(arena, "%s%s", text, line_break);
    }
    add_fix(fixer, title, span, text);
}

static void offer_import(const Fixer *fixer) {
    Server *server = fixer->server;
    const char *name = arena_string(server->scratch, fixer->line + fixer->span.start,
                                    fixer->span.end - fixer->span.start);
    Meanings namesakes =
        list_namesakes(server, units_around(server, fixer->span.file), name, strlen(name));
    FOR_EACH (namesake, &namesakes)
        if (namesake->name->link_name && namesake->name->kind != NAME_OF_IMPORT) {
            apply_cure(fixer, FIX_AT_TOP,
                       arena_format(server->scratch, "        .import %s", name));
            return;
        }
}

static bool is_lint_warning(const char *name) {
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        if (warning_is_finding(warning) && strcmp(warning_name(warning), name) == 0)
            return true;
    return false;
}

static void offer_fixes(const Fixer *fixer) {
    Arena *arena = fixer->server->scratch;
    const char *message = string_member(fixer->diagnostic, "message"),
               *code = string_member(fixer->diagnostic, "code");
    const json_t *related =
        json_array_get(json_object_get(fixer->diagnostic, "relatedInformation"), 0);
    bool is_in_macro = strcmp(string_member(related, "message"), IN_MACRO) == 0;
    bool is_c = is_c_file(fixer->server, fixer->span.file);
    for (size_t i = 0; i < COUNT_OF(CURES) && !is_in_macro; i++) {
        const char *run = match_words(arena, message, CURES[i].words), *text = CURES[i].text,
                   *star = strchr(text, '*');
        if (run && (!is_c || *text == '#' || CURES[i].place == FIX_REPLACES))
            apply_cure(
                fixer, CURES[i].place,
                star ? arena_format(arena, "%.*s%s%s", (int)(star - text), text, run, star + 1)
                     : text);
    }
    if (!is_in_macro && !is_c && strstr(message, "' is not defined"))
        offer_import(fixer);
    if (is_c || !is_lint_warning(code))
        return;
    uint32_t end = (uint32_t)strlen(fixer->line);
    add_fix(fixer, arena_format(arena, "Allow %s on this line", code),
            (Span){fixer->span.file, fixer->span.line, end, end},
            arena_format(arena, " ; chain65: allow %s", code));
}

json_t *answer_code_actions(Request *request) {
    Server *server = request->server;
    FileId file = request->at.file;
    uint32_t last =
        number_member(json_object_get(json_object_get(request->parameters, "range"), "end"),
                      "line") +
        1;
    json_t *actions = json_array(), *diagnostics = diagnostics_of_file(server, file), *diagnostic;
    size_t i;
    json_array_foreach(diagnostics, i, diagnostic) {
        const json_t *range = json_object_get(diagnostic, "range");
        Span span = span_of_position(server, file, json_object_get(range, "start"));
        span.end = span_of_position(server, file, json_object_get(range, "end")).start;
        if (span.line >= request->at.line && span.line <= last)
            offer_fixes(&(Fixer){server, actions, diagnostic, span,
                                 document_line(server, file, span.line)});
    }
    json_decref(diagnostics);
    return actions;
}
