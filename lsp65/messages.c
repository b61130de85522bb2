// Turns the programs' messages into the protocol's diagnostics. A document shows those of all
// commands at once, so a header that many sources include gets each message only once.
#include "lsp65/server.h"

enum {
    PROTOCOL_ERROR = 1,
    PROTOCOL_WARNING,
    PROTOCOL_INFORMATION,
};

static Span span_of_message(Server *server, const BuildCommand *command, const json_t *place) {
    FileId file = file_at_path(server, command->directory, string_member(place, "file"));
    // The library's sources are named as if they were the project's.
    if (!file || (count_document_lines(server, file) == 1 && !*document_line(server, file, 1) &&
                  !server->documents.at[file].is_open))
        return (Span){0};
    uint32_t line = number_member(place, "line"), column = number_member(place, "column");
    return (Span){file, line ? line : 1, column, column};
}

// A mistake in a macro is shown where that was invoked, if it has a place of the user's at all.
static Span place_message(Server *server, const BuildCommand *command, const json_t *message) {
    Span span = span_of_message(server, command, message);
    size_t i;
    const json_t *other;
    json_array_foreach(json_object_get(message, "trail"), i, other) {
        Span outer = span_of_message(server, command, other);
        if (outer.file && (!span.file || *string_member(other, "macro")))
            span = outer;
    }
    json_array_foreach(json_object_get(message, "notes"), i, other) if (!span.file) span =
        span_of_message(server, command, other);
    if (span.file)
        return span;
    FileId home = command->tool != RUNS_LD65X ? command->file
                  : command->inputs.count     ? server->commands.at[command->inputs.at[0]].file
                                              : 0;
    FOR_EACH (input, &command->inputs)
        home = command_reads(&server->commands.at[*input], server->last_edited)
                   ? server->last_edited
                   : home;
    return (Span){home, 1, 0, 0};
}

// The span has a column of the programs. This gives it the word there, or else the line's code.
static Span widen(Server *server, Span span) {
    const char *line = document_line(server, span.file, span.line);
    uint32_t length = (uint32_t)strlen(line), column = span.start;
    bool is_c = is_c_file(server, span.file);
    LineWord word;
    span.start = column && column <= length + 1 ? column - 1 : (uint32_t)strspn(line, " \t");
    span.end = is_c ? length : end_of_code(line);
    if (column && is_c)
        span.end = span.start;
    if (column && line_word_at(line, is_c, span.start, &word) && word.end > span.start) {
        while (word.is_qualifier && next_line_word(line, is_c, &word))
            continue;
        span.end = word.end;
    }
    span.end = span.end > span.start ? span.end : span.start + (span.start < length);
    return span;
}

static json_t *without_overlay(const Server *server, const char *text) {
    for (const char *found; (found = strstr(text, server->overlay));)
        text = arena_format(server->scratch, "%.*s%s", (int)(found - text), text,
                            found + strlen(server->overlay));
    return text_value(server->scratch, text);
}

static void relate(Server *server, json_t *list, Span span, const char *text) {
    json_array_append_new(list, json_pack("{s:o, s:o}", "location",
                                          location_value(server, widen(server, span)), "message",
                                          without_overlay(server, text)));
}

static json_t *diagnostic_value(Server *server, const BuildCommand *command, const json_t *message,
                                Span span) {
    json_t *diagnostic = json_object(), *related = add_list(diagnostic, "relatedInformation");
    const char *text = string_member(message, "text");
    Span own = span_of_message(server, command, message);
    if (own.file && (own.file != span.file || own.line != span.line))
        relate(server, related, own, IN_MACRO);
    size_t i;
    const json_t *note;
    json_array_foreach(json_object_get(message, "notes"), i, note) {
        Span other = span_of_message(server, command, note);
        if (other.file)
            relate(server, related, other, string_member(note, "text"));
        else
            text = arena_format(server->scratch, "%s\n%s", text, string_member(note, "text"));
    }
    json_object_set_new(diagnostic, "range", range_value(server, widen(server, span)));
    json_object_set_new(diagnostic, "message", without_overlay(server, text));
    json_object_set(diagnostic, "source", json_object_get(message, "program"));
    uint32_t severity = number_member(message, "severity");
    set_number(diagnostic, "severity",
               severity == SEVERITY_ERROR     ? PROTOCOL_ERROR
               : severity == SEVERITY_WARNING ? PROTOCOL_WARNING
                                              : PROTOCOL_INFORMATION);
    if (*string_member(message, "warning"))
        json_object_set(diagnostic, "code", json_object_get(message, "warning"));
    return diagnostic;
}

static void mark_news(Server *server, const json_t *messages) {
    size_t i;
    const json_t *message;
    json_array_foreach(messages, i, message) server->documents.at[number_member(message, "file")]
        .has_news = true;
}

// Takes over the messages, and keeps each as a diagnostic beside its file.
void replace_messages(Server *server, BuildCommand *command, json_t *messages) {
    mark_news(server, command->messages);
    json_decref(command->messages);
    command->messages = messages ? json_array() : NULL;
    size_t i;
    const json_t *message;
    json_array_foreach(messages, i, message) {
        Span span = place_message(server, command, message);
        if (span.file)
            json_array_append_new(command->messages,
                                  json_pack("{s:i, s:o}", "file", (int)span.file, "diagnostic",
                                            diagnostic_value(server, command, message, span)));
    }
    json_decref(messages);
    mark_news(server, command->messages);
    if (command->file == server->last_edited || command_reads(command, server->last_edited))
        server->documents.at[server->last_edited].has_news = true;
}

// A link's message may be older than the last edit. NULL if its line has gone.
static json_t *move_diagnostic(const Server *server, const BuildCommand *command, FileId file,
                               const json_t *diagnostic) {
    const json_t *start = json_object_get(json_object_get(diagnostic, "range"), "start");
    uint32_t line = line_now(server, file, command->generation, number_member(start, "line") + 1);
    json_t *moved = line ? json_deep_copy(diagnostic) : NULL,
           *range = json_object_get(moved, "range");
    if (moved) {
        set_number(json_object_get(range, "start"), "line", line - 1);
        set_number(json_object_get(range, "end"), "line", line - 1);
    }
    return moved;
}

json_t *diagnostics_of_file(Server *server, FileId file) {
    json_t *list = json_array(), *seen = json_object();
    FOR_EACH (command, &server->commands) {
        size_t i;
        const json_t *message;
        json_array_foreach(command->messages, i, message) {
            json_t *diagnostic =
                number_member(message, "file") == file
                    ? move_diagnostic(server, command, file, json_object_get(message, "diagnostic"))
                    : NULL;
            const json_t *start = json_object_get(json_object_get(diagnostic, "range"), "start");
            const char *key =
                diagnostic ? arena_format(server->scratch, "%u %u %s", number_member(start, "line"),
                                          number_member(start, "character"),
                                          string_member(diagnostic, "message"))
                           : NULL;
            if (key && !json_object_get(seen, key)) {
                json_object_set_new(seen, key, json_true());
                json_array_append(list, diagnostic);
            }
            json_decref(diagnostic);
        }
    }
    json_decref(seen);
    return list;
}

void publish_messages(Server *server) {
    for (FileId file = 1; file < server->documents.count; file++) {
        if (!server->documents.at[file].has_news)
            continue;
        server->documents.at[file].has_news = false;
        send_message(server,
                     json_pack("{s:s, s:{s:o, s:o}}", "method", "textDocument/publishDiagnostics",
                               "params", "uri", uri_of_file(server, file), "diagnostics",
                               diagnostics_of_file(server, file)));
    }
}
