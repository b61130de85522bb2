// The fuzz target of lsp65. It has a program of its own, as the server needs a temporary folder and
// absolute paths, which the other targets' programs are denied.
//
// After an even first byte the input is a document. It is opened, edited between its third
// and fourth '|', and asked about at each. After an odd one, each line is sent as a message, or as
// it is.
#include "common/json_values.h"
#include "common/printer.h"
#include "lsp65/lsp65.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_PLACES = 4
};

#define DOCUMENT "file:///no such folder/fuzzed.s"

static void put_frame(FILE *stream, const char *body, size_t size) {
    fprintf(stream, "Content-Length: %zu\r\n\r\n", size);
    fwrite(body, 1, size, stream);
}

static void put_message(FILE *stream, const char *method, bool is_request, json_t *parameters) {
    json_t *message = json_pack("{s:s, s:o}", "method", method, "params", parameters);
    if (is_request)
        set_number(message, "id", 1);
    char *text = json_dumps(message, JSON_COMPACT);
    put_frame(stream, text, strlen(text));
    free(text);
    json_decref(message);
}

static json_t *position_at(const char *text, const char *place) {
    int line = 0, character = 0;
    for (; text < place; text++) {
        character = *text == '\n' ? 0 : character + 1;
        line += *text == '\n';
    }
    return json_pack("{s:i, s:i}", "line", line, "character", character);
}

static void ask_everything(FILE *stream, json_t *position) {
    static const char *const METHODS[] = {
        "textDocument/definition",     "textDocument/references",
        "textDocument/rename",         "textDocument/documentSymbol",
        "textDocument/completion",     "textDocument/signatureHelp",
        "textDocument/hover",          "textDocument/prepareCallHierarchy",
        "textDocument/codeAction",     "textDocument/inlayHint",
        "callHierarchy/incomingCalls", "callHierarchy/outgoingCalls",
    };
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        put_message(stream, METHODS[i], true,
                    json_pack("{s:{s:s}, s:{s:O, s:{s:i}}, s:s}", "textDocument", "uri", DOCUMENT,
                              "range", "start", position, "end", "line", 1000, "newName",
                              "renamed"));
    json_decref(position);
}

static void play_user(FILE *stream, Arena *arena, const char *marked) {
    char *text = arena_format(arena, "%s", marked), *places[MOST_PLACES];
    size_t count = 0;
    for (char *bar; count < MOST_PLACES && (bar = strchr(text, '|')); places[count++] = bar)
        memmove(bar, bar + 1, strlen(bar));
    put_message(stream, "textDocument/didOpen", false,
                json_pack("{s:{s:s, s:o}}", "textDocument", "uri", DOCUMENT, "text",
                          text_value(arena, text)));
    if (count == MOST_PLACES)
        put_message(stream, "textDocument/didChange", false,
                    json_pack("{s:{s:s}, s:[{s:{s:o, s:o}, s:s}]}", "textDocument", "uri", DOCUMENT,
                              "contentChanges", "range", "start", position_at(text, places[2]),
                              "end", position_at(text, places[3]), "text", "x"));
    ask_everything(stream, position_at(text, text));
    for (size_t i = 0; i < count; i++)
        ask_everything(stream, position_at(text, places[i]));
}

static void send_lines(FILE *stream, const char *text) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        if (*text == '{')
            put_frame(stream, text, length);
        else
            fwrite(text, 1, length + 1, stream);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    Arena *arena = arena_create();
    const char *text = arena_string(arena, (const char *)data + 1, size - 1);
    FILE *input = fdopen(memfd_create("input", MFD_CLOEXEC), "w+");
    if (data[0] % 2)
        send_lines(input, text);
    else
        play_user(input, arena, text);
    rewind(input);
    dup2(fileno(input), STDIN_FILENO);
    fclose(input);
    char *said;
    size_t length;
    FILE *output = open_memstream(&said, &length);
    DiagnosticPrinter printer;
    printer_open(&printer, output, output);
    lsp65_run(1, (char *[]){"lsp65", NULL}, &printer.sink);
    printer_close(&printer);
    fclose(output);
    if (memmem(said, length, "internal fault: ", strlen("internal fault: ")) &&
        !strstr(text, "internal fault"))
        abort();
    free(said);
    arena_destroy(arena);
    return 0;
}
