// The job's own side. It runs each command with the overlay, and reports one line of JSON for it.
#include "as65/as65.h"
#include "cc65x/cc65x.h"
#include "common/elf/object_file.h"
#include "ld65x/ld65x.h"
#include "lsp65/server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Server *server;
    const BuildCommand *command;
    json_t *messages;
    unsigned error_count;
    bool has_index;
} Attempt;

static json_t *place_value(Arena *arena, SourcePlace place) {
    json_t *value = json_object();
    if (place.file)
        set_text(arena, value, "file", place.file);
    set_number(value, "line", place.line);
    set_number(value, "column", place.column);
    return value;
}

static json_t *message_value(Arena *arena, const Diagnostic *diagnostic) {
    json_t *message = place_value(arena, diagnostic->place);
    set_text(arena, message, "program", diagnostic->program);
    set_text(arena, message, "text", diagnostic->text);
    set_text(arena, message, "warning", diagnostic->warning);
    set_number(message, "severity", diagnostic->severity);
    json_t *trail = add_list(message, "trail"), *notes = add_list(message, "notes");
    FOR_EACH (step, &diagnostic->trail) {
        json_t *value = place_value(arena, step->place);
        set_text(arena, value, "macro", step->macro);
        json_array_append_new(trail, value);
    }
    FOR_EACH (note, &diagnostic->notes)
        json_array_append_new(notes, message_value(arena, note));
    return message;
}

static void receive_message(Sink *sink, const Diagnostic *diagnostic) {
    Attempt *attempt = sink->context;
    attempt->error_count += diagnostic->severity == SEVERITY_ERROR;
    if (diagnostic->severity >= SEVERITY_WARNING)
        json_array_append_new(attempt->messages,
                              message_value(attempt->server->scratch, diagnostic));
}

static void receive_index(Sink *sink, const NameIndex *index) {
    Attempt *attempt = sink->context;
    store_index(attempt->server, attempt->command, index);
    attempt->has_index = true;
}

// cc65x makes no index, but its object declares each function and static variable.
static void index_object(Sink *sink) {
    Attempt *attempt = sink->context;
    Server *server = attempt->server;
    Arena *arena = server->scratch;
    const char *path =
        path_in_overlay(arena, server->overlay, path_of_file(server, attempt->command->output));
    Contents contents;
    Object object;
    object_init(&object, arena);
    if (!read_file(arena, path, &contents) ||
        !object_read(&object, elf_memory(contents.data, contents.size), path,
                     quiet_diagnostics(arena)))
        return;
    NameIndex index = empty_name_index(arena);
    const uint32_t *files = index_files(arena, &index, &object.origins);
    FOR_EACH (declaration, &object.declarations) {
        const Symbol *symbol = &object.symbols.at[declaration->symbol];
        if (declaration->flags & DECLARED_LITERAL || !*symbol->name)
            continue;
        TextId name = index_text(arena, &index, symbol->name, strlen(symbol->name));
        NameKind kind = symbol->kind == SYMBOL_IMPORT            ? NAME_OF_IMPORT
                        : declaration->flags & DECLARED_FUNCTION ? NAME_OF_PROC
                                                                 : NAME_OF_VARIABLE;
        VECTOR_PUSH(
            arena, &index.names,
            (IndexedName){.name = name,
                          .full_name = name,
                          .link_name =
                              kind == NAME_OF_IMPORT || symbol->flags & SYMBOL_EXPORTED ? name : 0,
                          .place = indexed_place(files, declaration->where),
                          .kind = (uint8_t)kind});
    }
    receive_index(sink, &index);
}

// cpp looks for a header beside the source first. So the source must be in the overlay too.
static void link_into_overlay(const Server *server, FileId file) {
    const char *path =
        path_in_overlay(server->scratch, server->overlay, path_of_file(server, file));
    make_folders_for(server->scratch, path);
    if (symlink(path_of_file(server, file), path) != 0)
        return; // it is there already
}

static Attempt attempt_command(Server *server, const BuildCommand *command, const char *program) {
    static ProgramFunction *const TOOLS[] = {as65_run, cc65x_run, ld65x_run};
    Attempt attempt = {server, command, .messages = json_array()};
    Sink sink = {receive_message, &attempt, stdout, .overlay = server->overlay,
                 .receive_names = command->tool == RUNS_AS65 ? receive_index : NULL};
    char **words = ARENA_ARRAY(server->scratch, char *, command->words.count + 1);
    memcpy(words, command->words.at, command->words.count * sizeof *words);
    words[0] = (char *)program;
    if (command->tool == RUNS_CC65X)
        link_into_overlay(server, command->file);
    bool is_done = TOOLS[command->tool]((int)command->words.count, words, &sink) == EXIT_SUCCESS;
    attempt.error_count += !is_done && !attempt.error_count;
    if (is_done && command->tool == RUNS_CC65X)
        index_object(&sink);
    return attempt;
}

// A file by itself has the syntax that suits it better. It need not be a whole program.
static Attempt attempt_lone_command(Server *server, const BuildCommand *command) {
    Attempt attempt = attempt_command(server, command, command->words.at[0]);
    if (attempt.error_count && command->tool == RUNS_AS65) {
        Attempt other = attempt_command(server, command, "ca65");
        return other.error_count < attempt.error_count ? other
                                                       : attempt_command(server, command, "as65");
    }
    if (attempt.error_count && command->tool == RUNS_LD65X)
        json_array_clear(attempt.messages);
    return attempt;
}

// A file that the project leaves out may be a fragment for another configuration, or a tool for the
// host. Its errors would then be false, so the first stands for all, as a note.
static void excuse_stray(Arena *arena, json_t *messages) {
    size_t i;
    json_t *message;
    json_array_foreach(messages, i, message) {
        if (number_member(message, "severity") != SEVERITY_ERROR)
            continue;
        set_text(arena, message, "text",
                 arena_format(arena,
                              "no command of compile_commands.json reads this file; by itself: %s",
                              string_member(message, "text")));
        set_number(message, "severity", SEVERITY_NOTE);
        json_incref(message);
        json_array_clear(messages);
        json_array_append_new(messages, message);
    }
}

static json_t *run_build_command(Server *server, BuildCommand *command) {
    command->has_failed = chdir(command->directory) != 0;
    FOR_EACH (input, &command->inputs)
        command->has_failed |= server->commands.at[*input].has_failed;
    if (command->has_failed)
        return json_object();
    Attempt attempt = command->is_lone ? attempt_lone_command(server, command)
                                       : attempt_command(server, command, command->words.at[0]);
    command->has_failed = attempt.error_count > 0;
    if (command->is_stray)
        excuse_stray(server->scratch, attempt.messages);
    return json_pack("{s:b, s:b, s:o}", "is_done", !command->has_failed, "has_index",
                     attempt.has_index, "messages", attempt.messages);
}

void work_through(Server *server, int results) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC); // the protocol's streams are not for us
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    unsetenv("LD65X_OPTIONS"); // the commands have what it held for make
    elf_version(EV_CURRENT);
    FILE *stream = fdopen(results, "w");
    for (Indexes left = server->job.commands; stream && left.count;) {
        json_dumpf(run_build_command(server, &server->commands.at[left.at[--left.count]]), stream,
                   JSON_COMPACT);
        if (fputc('\n', stream) == EOF || fflush(stream) != 0)
            break;
    }
    _exit(EXIT_SUCCESS);
}
