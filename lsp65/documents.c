// The texts of files, and places in them. The protocol names a file by a URI, counts lines from 0,
// and counts the characters of a line in UTF-16. The programs count bytes.
#include "common/text.h"
#include "lsp65/server.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static Document *document_at(const Server *server, FileId file) {
    return &server->documents.at[file];
}

FileId file_at_path(Server *server, const char *directory, const char *path) {
    if (!*path || *path == '<') // a built-in file
        return 0;
    skip_prefix(&path, server->overlay);
    path = canonical_path(server->scratch,
                          *path == '/' ? path
                                       : arena_format(server->scratch, "%s/%s", directory, path));
    FileId file = names_intern(&server->paths, path, strlen(path));
    while (server->documents.count <= file)
        VECTOR_PUSH(server->arena, &server->documents, (Document){0});
    return file;
}

FileId file_at_uri(Server *server, const char *uri) {
    const char *next = uri;
    if (!skip_prefix(&next, "file://") || (skip_prefix(&next, "localhost"), *next != '/'))
        return 0;
    char *path = arena_string(server->scratch, next, strlen(next)), *end = path;
    for (; *next; end++) {
        bool is_escape = *next == '%' && isxdigit((uint8_t)next[1]) && isxdigit((uint8_t)next[2]);
        *end = (char)(is_escape ? strtol((char[]){next[1], next[2], 0}, NULL, 16) : *next);
        next += is_escape ? 3 : 1;
    }
    *end = '\0';
    FileId file = file_at_path(server, "/", path);
    Document *document = document_at(server, file);
    if (file && (!document->uri || strcmp(document->uri, uri) != 0))
        document->uri = arena_string(server->arena, uri, strlen(uri));
    return file;
}

const char *path_of_file(const Server *server, FileId file) {
    return file ? server->paths.names.at[file].text : "";
}

json_t *uri_of_file(Server *server, FileId file) {
    if (document_at(server, file)->uri)
        return json_string(document_at(server, file)->uri);
    const char *path = path_of_file(server, file);
    char *uri = arena_alloc(server->scratch, sizeof "file://" + 3 * strlen(path));
    char *end = stpcpy(uri, "file://");
    for (; *path; path++) {
        bool is_plain = (isascii(*path) && isalnum(*path)) || strchr("/-._~", *path);
        end += is_plain ? sprintf(end, "%c", *path) : sprintf(end, "%%%02X", (uint8_t)*path);
    }
    return json_string(uri);
}

bool is_c_file(const Server *server, FileId file) {
    const char *ending = strrchr(path_of_file(server, file), '.');
    return ending && (strcmp(ending, ".c") == 0 || strcmp(ending, ".h") == 0);
}

static void drop_text(Document *document) {
    if (document->arena)
        arena_destroy(document->arena);
    document->arena = NULL;
}

static void take_text(Server *server, Document *document, const char *text) {
    Arena *arena = arena_create_within(server->arena);
    text = arena_string(arena, text, strlen(text));
    drop_text(document);
    document->arena = arena;
    document->text = text;
    document->line_starts = (Indexes){0};
    for (const char *line = text;;) {
        VECTOR_PUSH(arena, &document->line_starts, (uint32_t)(line - text));
        line += strcspn(line, "\r\n");
        if (!*line)
            break;
        line += line[0] == '\r' && line[1] == '\n' ? 2 : 1;
    }
}

// A path may come from the project, and a pipe or a terminal there would block.
static const Document *with_text(Server *server, FileId file) {
    Document *document = document_at(server, file);
    if (!document->arena) {
        const char *path = path_of_file(server, file);
        struct stat status;
        Contents contents;
        bool is_read = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                       read_text_file(server->scratch, path, &contents);
        take_text(server, document, is_read ? contents.data : "");
    }
    return document;
}

bool file_has_changed(Server *server, FileId file) {
    Document *document = document_at(server, file);
    struct stat status = {0};
    if (stat(path_of_file(server, file), &status) != 0)
        status.st_mtim = (struct timespec){0};
    bool has_changed = status.st_mtim.tv_sec != document->changed_at.tv_sec ||
                       status.st_mtim.tv_nsec != document->changed_at.tv_nsec;
    document->changed_at = status.st_mtim;
    if (has_changed && !document->is_open)
        drop_text(document);
    return has_changed;
}

static bool are_equal_lines(const Document *a, uint32_t i, const Document *b, uint32_t k) {
    const char *one = a->text + a->line_starts.at[i], *other = b->text + b->line_starts.at[k];
    size_t length = strcspn(one, "\r\n");
    return length == strcspn(other, "\r\n") && memcmp(one, other, length) == 0;
}

static LineEdit compare_texts(const Document *before, const Document *after) {
    LineEdit edit = {.old_end = before->line_starts.count, .new_end = after->line_starts.count};
    while (edit.first < MIN(edit.old_end, edit.new_end) &&
           are_equal_lines(before, edit.first, after, edit.first))
        edit.first++;
    while (edit.first < MIN(edit.old_end, edit.new_end) &&
           are_equal_lines(before, edit.old_end - 1, after, edit.new_end - 1)) {
        edit.old_end--;
        edit.new_end--;
    }
    return (LineEdit){0, edit.first + 1, edit.old_end + 1, edit.new_end + 1};
}

// The copy in the overlay may be a link to the user's own file, so it is never written through.
static void write_draft(Server *server, FileId file, const char *text) {
    const char *path =
        arena_format(server->scratch, "%s%s", server->overlay, path_of_file(server, file));
    unlink(path);
    make_folders_for(server->scratch, path);
    FILE *stream = text ? fopen(path, "wbxe") : NULL;
    if (stream) {
        fputs(text, stream);
        fclose(stream);
    }
}

// NULL stands for the text on disk.
static void replace_text(Server *server, FileId file, const char *text) {
    Document before = *with_text(server, file), *document = document_at(server, file);
    document->arena = NULL;
    if (text)
        take_text(server, document, text);
    document->is_open = text != NULL;
    LineEdit edit = compare_texts(&before, with_text(server, file));
    edit.generation = ++server->generation;
    VECTOR_PUSH(server->arena, &document->edits, edit);
    cancel_job(server);
    write_draft(server, file, text);
    if (strcmp(before.text, document->text) != 0)
        mark_readers_stale(server, file);
    drop_text(&before);
}

void set_document(Server *server, FileId file, const char *text) {
    skip_prefix(&text, "\xef\xbb\xbf");
    replace_text(server, file, text);
    server->last_edited = file;
}

void close_document(Server *server, FileId file) {
    replace_text(server, file, NULL);
}

static size_t offset_of_position(Server *server, FileId file, const json_t *position) {
    const Document *document = with_text(server, file);
    Span span = span_of_position(server, file, position);
    return span.line > document->line_starts.count
               ? strlen(document->text)
               : document->line_starts.at[span.line - 1] + span.start;
}

void edit_document(Server *server, FileId file, const json_t *change) {
    const json_t *range = json_object_get(change, "range");
    const char *text = string_member(change, "text"), *old = with_text(server, file)->text;
    if (json_is_object(range)) {
        size_t start = offset_of_position(server, file, json_object_get(range, "start"));
        size_t end = offset_of_position(server, file, json_object_get(range, "end"));
        text =
            arena_format(server->scratch, "%.*s%s%s", (int)start, old, text, old + MAX(start, end));
    }
    set_document(server, file, text);
}

uint32_t count_document_lines(Server *server, FileId file) {
    return with_text(server, file)->line_starts.count;
}

const char *document_line(Server *server, FileId file, uint32_t line) {
    const Document *document = with_text(server, file);
    if (!line || line > document->line_starts.count)
        return "";
    const char *start = document->text + document->line_starts.at[line - 1];
    return arena_string(server->scratch, start, strcspn(start, "\r\n"));
}

// Moves past a character, and returns its units of UTF-16. A byte that is not UTF-8 is one.
static uint32_t step_over(const char *line, uint32_t *offset) {
    size_t length = utf8_length(line + *offset);
    *offset += length ? (uint32_t)length : 1;
    return length == 4 ? 2 : 1;
}

Span span_of_position(Server *server, FileId file, const json_t *position) {
    Span span = {.file = file, .line = number_member(position, "line") + 1};
    const char *line = document_line(server, file, span.line);
    for (uint32_t units = 0, wanted = number_member(position, "character");
         units < wanted && line[span.start];)
        units += step_over(line, &span.start);
    span.end = span.start;
    return span;
}

json_t *position_value(Server *server, FileId file, uint32_t line, uint32_t offset) {
    const char *text = document_line(server, file, line);
    uint32_t units = 0;
    for (uint32_t at = 0; at < offset && text[at];)
        units += step_over(text, &at);
    return json_pack("{s:I, s:I}", "line", (json_int_t)(line ? line - 1 : 0), "character",
                     (json_int_t)units);
}

json_t *range_value(Server *server, Span span) {
    return json_pack("{s:o, s:o}", "start",
                     position_value(server, span.file, span.line, span.start), "end",
                     position_value(server, span.file, span.line, span.end));
}

json_t *location_value(Server *server, Span span) {
    return json_pack("{s:o, s:o}", "uri", uri_of_file(server, span.file), "range",
                     range_value(server, span));
}

static uint32_t move_line(uint32_t line, uint32_t first, uint32_t from_end, uint32_t to_end) {
    return line < first ? line : line < from_end ? 0 : line - from_end + to_end;
}

// The index of the first edit after that generation.
static uint32_t first_edit_since(const Document *document, Generation then) {
    uint32_t first = document->edits.count;
    while (first && document->edits.at[first - 1].generation > then)
        first--;
    return first;
}

uint32_t line_now(const Server *server, FileId file, Generation then, uint32_t line) {
    const Document *document = document_at(server, file);
    for (uint32_t i = first_edit_since(document, then); i < document->edits.count; i++) {
        const LineEdit *edit = &document->edits.at[i];
        line = move_line(line, edit->first, edit->old_end, edit->new_end);
    }
    return line;
}
