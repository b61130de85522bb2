// Help while a line is being written: the names that may come next, and the parameters of a call.
#include "lsp65/server.h"

#include <stdlib.h>
#include <strings.h>

enum {
    MOST_COMPLETIONS = 300,
    MOST_OPEN_BRACKETS = 32,
};

// The protocol's CompletionItemKind.
static const uint8_t COMPLETION_KINDS[] = {
    [NAME_OF_PROC] = 3,    [NAME_OF_LABEL] = 2,    [NAME_OF_VARIABLE] = 6, [NAME_OF_CONSTANT] = 21,
    [NAME_OF_MEMBER] = 5,  [NAME_OF_SCOPE] = 9,    [NAME_OF_MACRO] = 24,   [NAME_OF_FUNCTION] = 24,
    [NAME_OF_IMPORT] = 18, [NAME_OF_KEYWORD] = 14,
};

typedef struct {
    Span span;           // what has been typed of the word
    const char *typed;   // the same
    const char *scope;   // the path before it, with its dot; or ""
    const char *routine; // the full name of the proc that it stands in, with a dot; or ""
} Prefix;

// The last proc that begins above the line.
static const char *routine_above(Server *server, const BuildCommand *unit, Span at) {
    const IndexedName *best = NULL;
    FOR_EACH (name, &unit->index.names)
        if (name->kind == NAME_OF_PROC && unit->reads.at[name->place.file] == at.file &&
            name->place.line <= at.line && (!best || name->place.line > best->place.line))
            best = name;
    return best ? arena_format(server->scratch, "%s.", indexed_text(&unit->index, best->full_name))
                : "";
}

// A letter is added, so that there is a word even if none has been begun.
static bool find_prefix(Server *server, Span at, Prefix *prefix) {
    const char *line = arena_format(server->scratch, "%.*sx", (int)at.start,
                                    document_line(server, at.file, at.line));
    LineWord word;
    if (!line_word_at(line, false, at.start + 1, &word))
        return false;
    *prefix = (Prefix){{at.file, at.line, word.start, at.start},
                       arena_string(server->scratch, line + word.start, at.start - word.start),
                       dotted_path(server->scratch, line, word.path_start, word.start),
                       ""};
    return true;
}

static bool is_in_reach(const Prefix *prefix, Meaning meaning, bool is_own_unit) {
    const char *full_name = indexed_text(&meaning.unit->index, meaning.name->full_name);
    const char *dot = meaning.name->kind < NAME_OF_MACRO || meaning.name->kind == NAME_OF_IMPORT
                          ? strrchr(full_name, '.')
                          : NULL;
    size_t length = dot ? (size_t)(dot + 1 - full_name) : 0, wanted = strlen(prefix->scope);
    if (meaning.name->kind == NAME_OF_PARAMETER || strchr(full_name, '#') ||
        (!is_own_unit && (!meaning.name->link_name || meaning.name->kind == NAME_OF_IMPORT)))
        return false;
    if (wanted)
        return length >= wanted && strncmp(full_name + length - wanted, prefix->scope, wanted) == 0;
    return strncmp(full_name, prefix->routine, length) == 0 ||
           (*prefix->typed == '@' && !*prefix->routine);
}

json_t *answer_completion(Request *request) {
    Server *server = request->server;
    Prefix prefix;
    if (is_c_file(server, request->at.file) || !find_prefix(server, request->at, &prefix))
        return NULL;
    json_t *items = json_array();
    NameTable seen;
    names_init(&seen, request->arena);
    BuildUnits units = units_around(server, request->at.file);
    FOR_EACH (unit, &units) {
        bool is_own = command_reads(*unit, request->at.file);
        prefix.routine = is_own ? routine_above(server, *unit, request->at) : "";
        FOR_EACH (name, &(*unit)->index.names) {
            Meaning meaning = {*unit, name};
            const char *text = written_text(meaning);
            uint32_t count = seen.names.count;
            if (!*text || json_array_size(items) == MOST_COMPLETIONS ||
                strncasecmp(text, prefix.typed, strlen(prefix.typed)) != 0 ||
                !is_in_reach(&prefix, meaning, is_own) ||
                names_intern(&seen, text, strlen(text)) < count)
                continue;
            json_t *label = text_value(request->arena, text);
            json_array_append_new(items,
                                  json_pack("{s:O, s:i, s:{s:o, s:o}}", "label", label, "kind",
                                            COMPLETION_KINDS[name->kind], "textEdit", "range",
                                            range_value(server, prefix.span), "newText", label));
        }
    }
    return json_pack("{s:b, s:o}", "isIncomplete", json_array_size(items) == MOST_COMPLETIONS,
                     "items", items);
}

// A list of arguments that the cursor is in.
typedef struct {
    uint32_t start; // of its bracket
    uint32_t commas;
} OpenList;

static bool takes_arguments(Meaning meaning) {
    return meaning.name->parameter_count || meaning.name->kind == NAME_OF_PROC;
}

// A proc's parameter ends at a blank, and any other where its name does.
static const char *parameter_text(Server *server, Meaning callee, uint32_t number) {
    IndexedPlace place = callee.unit->index.parameters.at[callee.name->first_parameter + number];
    FileId file = callee.unit->reads.at[place.file];
    const char *line =
        document_line(server, file, line_now(server, file, callee.unit->indexed_at, place.line));
    if (!place.column || place.column > strlen(line))
        return arena_format(server->scratch, "%u", number + 1);
    line += place.column - 1;
    return arena_string(
        server->scratch, line,
        strcspn(line, callee.name->kind == NAME_OF_PROC || callee.name->kind == NAME_OF_IMPORT
                          ? " \t;"
                          : " \t;,=)"));
}

static json_t *signature_value(Server *server, Meaning callee, uint32_t active) {
    bool has_brackets = callee.name->kind != NAME_OF_MACRO;
    const char *label =
        arena_format(server->scratch, "%s %s", written_text(callee), has_brackets ? "(" : "");
    json_t *parameters = json_array();
    for (uint32_t i = 0; i < callee.name->parameter_count; i++) {
        size_t start = strlen(label) + (i ? 2 : 0);
        label = arena_format(server->scratch, "%s%s%s", label, i ? ", " : "",
                             parameter_text(server, callee, i));
        json_array_append_new(parameters,
                              json_pack("{s:[i, i]}", "label", (int)start, (int)strlen(label)));
    }
    label = arena_format(server->scratch, "%s%s", label, has_brackets ? ")" : "");
    return json_pack("{s:[{s:o, s:o}], s:i, s:i}", "signatures", "label",
                     text_value(server->scratch, label), "parameters", parameters,
                     "activeSignature", 0, "activeParameter", (int)active);
}

// Fills `lists` from the outermost, which is the line itself, and returns how many there are.
static uint32_t find_open_lists(const char *line, uint32_t end, OpenList *lists) {
    uint32_t count = 1;
    bool is_quoted = false;
    lists[0] = (OpenList){0};
    for (uint32_t at = 0; at < end; at++) {
        is_quoted ^= line[at] == '"';
        if (is_quoted)
            continue;
        if (line[at] == ';')
            return 0;
        if (strchr("([{", line[at]) && count < MOST_OPEN_BRACKETS)
            lists[count++] = (OpenList){at, 0};
        count -= strchr(")]}", line[at]) && count > 1;
        lists[count - 1].commas += line[at] == ',';
    }
    return count;
}

json_t *answer_signature_help(Request *request) {
    Server *server = request->server;
    Span at = request->at, span;
    const char *line = document_line(server, at.file, at.line);
    OpenList lists[MOST_OPEN_BRACKETS];
    for (uint32_t depth = is_c_file(server, at.file) ? 0 : find_open_lists(line, at.start, lists);
         depth-- > 0;) {
        uint32_t bracket = lists[depth].start;
        for (LineWord word = {0}; next_line_word(line, false, &word) && word.end < at.start;) {
            if (depth &&
                (line[bracket] != '(' || word.end + strspn(line + word.end, " \t") != bracket))
                continue;
            Meanings meanings =
                meanings_at(server, (Span){at.file, at.line, word.start, word.start}, &span);
            FOR_EACH (meaning, &meanings)
                if (depth ? takes_arguments(*meaning) && meaning->name->kind != NAME_OF_MACRO
                          : meaning->name->kind == NAME_OF_MACRO)
                    return signature_value(server, *meaning, lists[depth].commas);
        }
    }
    return NULL;
}
