// The loop of the language server: reads the editor's messages and the job's results, and answers
// each request once the commands that it depends on have run.
#include "common/arguments.h"
#include "common/version.h"
#include "lsp65/lsp65.h"
#include "lsp65/server.h"

#include <errno.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

static const char USAGE[] =
    "Usage: lsp65 [OPTION]\n"
    "Serve the Language Server Protocol on standard input and output, for an editor.\n"
    "\n"
    "      --stdio    accepted, as some editors pass it\n"
    "  -h, --help     show this text\n"
    "  -V, --version  show the version\n";

static const char CAPABILITIES[] =
    "{\"capabilities\": {\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": "
    "true},"
    "\"definitionProvider\": true, \"referencesProvider\": true,"
    "\"renameProvider\": {\"prepareProvider\": true}, \"documentSymbolProvider\": true,"
    "\"workspaceSymbolProvider\": true, \"completionProvider\": {\"triggerCharacters\": [\".\", "
    "\"@\"]},"
    "\"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\", \" \"]},"
    "\"callHierarchyProvider\": true, \"hoverProvider\": true, \"inlayHintProvider\": true,"
    "\"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]}},"
    "\"serverInfo\": {\"name\": \"lsp65\", \"version\": \"" CHAIN65_VERSION "\"}}";

// The protocol's codes.
enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    REQUEST_CANCELLED = -32800,
    CONTENT_MODIFIED = -32801,
    REQUEST_FAILED = -32803,

    READ_SIZE = 64 << 10,
    MOST_OPEN_FOLDERS = 16,
};

typedef enum {
    AWAITS_NOTHING,
    AWAITS_NAMES,
    AWAITS_LINKS,
} Awaited;

typedef struct {
    const char *name;
    RequestHandler *answer;
    Awaited awaited;
} Method;

typedef struct {
    Server server;
    Bytes input;
    json_t *waiting; // requests, in the order in which they came
    bool input_has_ended, is_shut_down, must_exit;
} Session;

static json_t *answer_initialize(Request *request) {
    (void)request;
    return json_loads(CAPABILITIES, 0, NULL);
}

static json_t *answer_shutdown(Request *request) {
    (void)request;
    return NULL;
}

static const Method METHODS[] = {
    {"initialize", answer_initialize, AWAITS_NOTHING},
    {"shutdown", answer_shutdown, AWAITS_NOTHING},
    {"textDocument/definition", answer_definition, AWAITS_NAMES},
    {"textDocument/references", answer_references, AWAITS_NAMES},
    {"textDocument/prepareRename", answer_prepare_rename, AWAITS_LINKS},
    {"textDocument/rename", answer_rename, AWAITS_LINKS},
    {"textDocument/documentSymbol", answer_document_symbols, AWAITS_NAMES},
    {"workspace/symbol", answer_workspace_symbols, AWAITS_NAMES},
    {"textDocument/completion", answer_completion, AWAITS_NAMES},
    {"textDocument/signatureHelp", answer_signature_help, AWAITS_NAMES},
    {"textDocument/prepareCallHierarchy", answer_hierarchy_root, AWAITS_NAMES},
    {"callHierarchy/incomingCalls", answer_incoming_calls, AWAITS_NAMES},
    {"callHierarchy/outgoingCalls", answer_outgoing_calls, AWAITS_NAMES},
    {"textDocument/hover", answer_hover, AWAITS_LINKS},
    {"textDocument/inlayHint", answer_inlay_hints, AWAITS_LINKS},
    {"textDocument/codeAction", answer_code_actions, AWAITS_LINKS},
};

static const Method *method_of(const json_t *message) {
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        if (strcmp(METHODS[i].name, string_member(message, "method")) == 0)
            return &METHODS[i];
    return NULL;
}

static void refuse(Server *server, const json_t *request, int code, const char *text) {
    json_t *id = json_object_get(request, "id");
    send_message(server, json_pack("{s:O, s:{s:i, s:o}}", "id", id ? id : json_null(), "error",
                                   "code", code, "message", text_value(server->scratch, text)));
}

static FileId document_of(Server *server, const json_t *parameters) {
    const json_t *item = json_object_get(parameters, "item");
    return file_at_uri(
        server, string_member(item ? item : json_object_get(parameters, "textDocument"), "uri"));
}

static void answer(Server *server, const json_t *message) {
    const json_t *parameters = json_object_get(message, "params");
    const json_t *item = json_object_get(parameters, "item");
    const json_t *range =
        item ? json_object_get(item, "selectionRange") : json_object_get(parameters, "range");
    const json_t *position =
        range ? json_object_get(range, "start") : json_object_get(parameters, "position");
    Request request = {server, server->scratch, parameters,
                       .at = span_of_position(server, document_of(server, parameters), position)};
    json_t *result = method_of(message)->answer(&request);
    if (request.refusal)
        refuse(server, message, REQUEST_FAILED, request.refusal);
    else
        send_message(server, json_pack("{s:O, s:o}", "id", json_object_get(message, "id"), "result",
                                       result ? result : json_null()));
}

// All of them, or the one with this id.
static void refuse_waiting(Session *session, const json_t *id, int code, const char *text) {
    for (size_t i = 0; i < json_array_size(session->waiting);) {
        const json_t *request = json_array_get(session->waiting, i);
        if (id ? !json_equal(id, json_object_get(request, "id"))
               : method_of(request)->awaited == AWAITS_NOTHING) {
            i++;
            continue;
        }
        refuse(&session->server, request, code, text);
        json_array_remove(session->waiting, i);
    }
}

// Shutting down waits for the requests before it.
static void answer_waiting(Session *session) {
    Server *server = &session->server;
    for (size_t i = 0; i < json_array_size(session->waiting);) {
        const json_t *request = json_array_get(session->waiting, i);
        Awaited awaited = method_of(request)->awaited;
        if (awaited == AWAITS_NOTHING ? i > 0 : is_any_stale(server, awaited == AWAITS_LINKS)) {
            i++;
            continue;
        }
        answer(server, request);
        json_array_remove(session->waiting, i);
    }
}

static void take_notification(Session *session, const char *method, const json_t *parameters) {
    Server *server = &session->server;
    FileId file = document_of(server, parameters);
    if (strcmp(method, "exit") == 0) {
        session->must_exit = true;
    } else if (strcmp(method, "$/cancelRequest") == 0 && json_object_get(parameters, "id")) {
        refuse_waiting(session, json_object_get(parameters, "id"), REQUEST_CANCELLED, "cancelled");
    } else if (strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
        find_project(server, server->last_edited);
    } else if (file && strcmp(method, "textDocument/didOpen") == 0) {
        set_document(server, file,
                     string_member(json_object_get(parameters, "textDocument"), "text"));
        find_project(server, file);
    } else if (file && strcmp(method, "textDocument/didChange") == 0) {
        refuse_waiting(session, NULL, CONTENT_MODIFIED, "the text has changed");
        size_t i;
        const json_t *change;
        json_array_foreach(json_object_get(parameters, "contentChanges"), i, change)
            edit_document(server, file, change);
    } else if (file && strcmp(method, "textDocument/didSave") == 0) {
        find_project(server, file);
    } else if (file && strcmp(method, "textDocument/didClose") == 0) {
        close_document(server, file);
    }
}

static void take_message(Session *session, const char *text, size_t size) {
    Server *server = &session->server;
    json_error_t error;
    json_t *message = json_loadb(text, size, JSON_ALLOW_NUL, &error);
    const char *method = string_member(message, "method");
    if (!json_is_object(message))
        refuse(server, NULL, message ? INVALID_REQUEST : PARSE_ERROR,
               message ? "not an object" : error.text);
    else if (!json_object_get(message, "id"))
        take_notification(session, method, json_object_get(message, "params"));
    else if (session->is_shut_down && *method)
        refuse(server, message, INVALID_REQUEST, "the server has shut down");
    else if (method_of(message))
        json_array_append(session->waiting, message);
    else if (*method)
        refuse(server, message, METHOD_NOT_FOUND, "lsp65 has no such method");
    session->is_shut_down |= strcmp(method, "shutdown") == 0;
    json_decref(message);
}

static void renew_scratch(Server *server) {
    if (server->scratch)
        arena_destroy(server->scratch);
    server->scratch = arena_create_within(server->arena);
}

static void catch_up(Session *session) {
    adopt_lone_documents(&session->server);
    publish_messages(&session->server);
    answer_waiting(session);
    renew_scratch(&session->server);
}

// False if the input is no stream of messages.
static bool read_messages(Session *session) {
    Bytes *input = &session->input;
    VECTOR_RESERVE(session->server.arena, input, READ_SIZE);
    ssize_t got = read(STDIN_FILENO, input->at + input->count, input->capacity - input->count);
    session->input_has_ended = got <= 0;
    input->count += got > 0 ? (uint32_t)got : 0;
    size_t done = 0, start, size;
    Framing framing = FRAME_IS_SHORT;
    while (!session->must_exit &&
           (framing = find_frame((const char *)input->at + done, input->count - done, &start,
                                 &size)) == FRAME_IS_WHOLE) {
        take_message(session, (const char *)input->at + done + start, size);
        catch_up(session);
        done += start + size;
    }
    memmove(input->at, input->at + done, input->count -= (uint32_t)done);
    return framing != FRAME_IS_DAMAGED;
}

// `signals` becomes readable when we are asked to end.
static bool serve(Session *session, int signals) {
    Server *server = &session->server;
    for (;;) {
        bool takes_input = !session->input_has_ended && !session->must_exit;
        if (!takes_input && !json_array_size(session->waiting))
            return true;
        start_job(server);
        struct pollfd sources[] = {
            {.fd = takes_input ? STDIN_FILENO : -1, .events = POLLIN},
            {.fd = server->job.pid ? server->job.results : -1, .events = POLLIN},
            {.fd = signals, .events = POLLIN}};
        if ((!takes_input && !server->job.pid) ||
            (poll(sources, COUNT_OF(sources), -1) < 0 && errno != EINTR) || sources[2].revents ||
            ferror(server->output))
            return true;
        if (sources[0].revents && !read_messages(session))
            return false;
        if (!sources[0].revents && sources[1].revents) {
            read_job_results(server);
            catch_up(session);
        }
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static int run_session(Diagnostics *diagnostics, const char *folder, int signals) {
    Arena *arena = diagnostics->arena;
    Session session = {{.arena = arena,
                        .output = standard_output(diagnostics),
                        .folder = folder,
                        .overlay = arena_format(arena, "%s/files", folder)},
                       .waiting = json_array()};
    Server *server = &session.server;
    names_init(&server->paths, arena);
    VECTOR_PUSH(arena, &server->documents, (Document){0});
    renew_scratch(server);
    bool is_sound = serve(&session, signals);
    forget_commands(server);
    json_decref(session.waiting);
    if (!is_sound)
        report_error(diagnostics, NOWHERE, "a message has no Content-Length, or one above 64 MB");
    return is_sound && session.is_shut_down ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

static int run(Diagnostics *diagnostics, int argc, char **argv) {
    static const struct option OPTIONS[] = {{"help", no_argument, NULL, 'h'},
                                            {"stdio", no_argument, NULL, 's'},
                                            {"version", no_argument, NULL, 'V'},
                                            {0}};
    for (int option; (option = read_option(argc, argv, ":hV", OPTIONS, diagnostics)) != -1;) {
        if (option == BAD_OPTION)
            return EXIT_USAGE;
        if (option == 's')
            continue;
        fputs(option == 'h' ? USAGE : "lsp65 (chain65) " CHAIN65_VERSION "\n",
              standard_output(diagnostics));
        return finish_standard_output(diagnostics) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    if (optind < argc)
        return report_usage_error(diagnostics, "it takes no file; an editor starts it");
    const char *root = getenv("TMPDIR");
    char *folder = arena_format(diagnostics->arena, "%s/lsp65-XXXXXX",
                                canonical_path(diagnostics->arena, root && *root ? root : "/tmp"));
    if (!mkdtemp(folder)) {
        report_error(diagnostics, NOWHERE, "cannot make '%s': %s", folder, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    sigset_t endings, earlier; // wait until the folder has gone
    sigemptyset(&endings);
    const int numbers[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&endings, numbers[i]);
    sigprocmask(SIG_BLOCK, &endings, &earlier);
    int signals = signalfd(-1, &endings, SFD_CLOEXEC);
    int status = run_session(diagnostics, folder, signals);
    nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    close(signals);
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return status;
}

int lsp65_run(int argc, char **argv, Sink *sink) {
    return call_program("lsp65", run, argc, argv, sink);
}
