// Learns the project's commands from compile_commands.json. They are only ever given to our own
// programs, as functions. A document that none of them reads gets commands of its own.
#include "common/arguments.h"
#include "common/text.h"
#include "lsp65/server.h"

#include <ctype.h>
#include <libgen.h>
#include <sys/stat.h>

static void add_command_word(Server *server, BuildCommand *command, const char *word) {
    VECTOR_PUSH(server->arena, &command->words, arena_string(server->arena, word, strlen(word)));
}

// The argument of an option, which is joined to it or else the next word. NULL for another option.
static const char *argument_of(Strings words, uint32_t *i, const char *option) {
    const char *word = words.at[*i];
    if (!skip_prefix(&word, option))
        return NULL;
    return *word                  ? word + (*word == '=' && option[1] == '-')
           : *i + 1 < words.count ? words.at[++*i]
                                  : NULL;
}

static void add_include_folder(Server *server, BuildCommand *command, const char *option,
                               const char *folder) {
    add_command_word(server, command,
                     arena_format(server->scratch, "%s%s%s", option, server->overlay, folder));
    add_command_word(server, command, arena_format(server->scratch, "%s%s", option, folder));
}

// cc65x hands options on to cpp, which some of them would make run other programs. So only those
// that say what the source means are kept.
static void take_compiler_words(Server *server, BuildCommand *command, Strings words) {
    const char *source = path_of_file(server, command->file);
    add_command_word(server, command, "cc65x");
    add_include_folder(server, command, "-iquote", folder_of(server->scratch, source));
    for (uint32_t i = 1; i < words.count; i++) {
        const char *word = words.at[i], *argument;
        if ((argument = argument_of(words, &i, "-I"))) {
            add_include_folder(
                server, command, "-I",
                path_of_file(server, file_at_path(server, command->directory, argument)));
        } else if ((argument = argument_of(words, &i, "-D")) ||
                   (argument = argument_of(words, &i, "-U"))) {
            if (isalpha((uint8_t)*argument) || *argument == '_')
                add_command_word(server, command,
                                 arena_format(server->scratch, "%.2s%s", word, argument));
        } else if ((argument = argument_of(words, &i, "-t")) ||
                   (argument = argument_of(words, &i, "--target"))) {
            add_command_word(server, command,
                             arena_format(server->scratch, "--target=%s", argument));
        } else if ((argument = argument_of(words, &i, "--cpu"))) {
            add_command_word(server, command, arena_format(server->scratch, "--cpu=%s", argument));
        } else if (word[0] == '-' && (word[1] == 'O' || (word[1] == 'W' && !strchr(word, ',')) ||
                                      strcmp(word, "-w") == 0)) {
            add_command_word(server, command, word);
        }
    }
    add_command_word(server, command, "-c");
    add_command_word(server, command,
                     arena_format(server->scratch, "-o%s", path_of_file(server, command->output)));
    add_command_word(server, command,
                     arena_format(server->scratch, "%s%s", server->overlay, source));
}

static bool find_tool(Server *server, const char *program, Tool *tool) {
    static const struct {
        const char *name;
        Tool tool;
    } PROGRAMS[] = {{"as65", RUNS_AS65},
                    {"ca65", RUNS_AS65},
                    {"cc65x", RUNS_CC65X},
                    {"ld65x", RUNS_LD65X},
                    {"ld65", RUNS_LD65X}};
    const char *name = basename(arena_string(server->scratch, program, strlen(program)));
    for (size_t i = 0; i < COUNT_OF(PROGRAMS); i++)
        if (strcmp(name, PROGRAMS[i].name) == 0) {
            *tool = PROGRAMS[i].tool;
            return true;
        }
    return false;
}

static void add_command(Server *server, BuildCommand command, Strings words) {
    if (!words.count || !find_tool(server, words.at[0], &command.tool) || !command.file ||
        !command.output)
        return;
    command.directory = arena_string(server->arena, command.directory, strlen(command.directory));
    command.is_stale = true;
    if (command.tool == RUNS_CC65X)
        take_compiler_words(server, &command, words);
    for (uint32_t i = 0; command.tool != RUNS_CC65X && i < words.count; i++) {
        add_command_word(server, &command, words.at[i]);
        if (!i && command.tool == RUNS_LD65X)
            add_command_word(server, &command, "--lint");
    }
    command.arena = arena_create_within(server->arena);
    command.index = empty_name_index(command.arena);
    VECTOR_PUSH(command.arena, &command.reads, 0);
    VECTOR_PUSH(server->arena, &server->commands, command);
}

static Strings words_of_entry(Server *server, const json_t *entry) {
    Strings words = {0};
    size_t i;
    const json_t *word;
    json_array_foreach(json_object_get(entry, "arguments"), i, word)
        VECTOR_PUSH(server->scratch, &words, json_is_string(word) ? json_string_value(word) : "");
    int count;
    char **split;
    if (!words.count &&
        split_words(server->scratch, "", string_member(entry, "command"), &count, &split))
        for (int k = 1; k < count; k++)
            VECTOR_PUSH(server->scratch, &words, split[k]);
    return words;
}

static void add_entry(Server *server, const char *folder, const json_t *entry) {
    Strings words = words_of_entry(server, entry);
    const char *directory =
        path_of_file(server, file_at_path(server, folder, string_member(entry, "directory")));
    const char *file = string_member(entry, "file"), *output = string_member(entry, "output");
    for (uint32_t i = 1; i < words.count && !*output; i++) {
        const char *argument = argument_of(words, &i, "-o");
        output = argument ? argument : "";
    }
    if (!*output) {
        const char *dot = strrchr(file, '.');
        output = arena_format(server->scratch, "%.*s.o",
                              (int)(dot ? (size_t)(dot - file) : strlen(file)), file);
    }
    FileId source = file_at_path(server, directory, file);
    add_command(server,
                (BuildCommand){.directory = directory,
                               .file = source,
                               .output = file_at_path(server, directory, output)},
                words);
}

// A link is taken to read each file that one of its words names.
static void connect_link(Server *server, BuildCommand *link) {
    for (uint32_t i = 1; i < link->words.count; i++) {
        const char *word = link->words.at[i];
        skip_prefix(&word, "-C");
        FileId file = *word == '-' ? 0 : file_at_path(server, link->directory, word);
        bool is_built = file == link->output;
        for (uint32_t k = 0; file && k < server->commands.count; k++) {
            if (server->commands.at[k].output != file || server->commands.at[k].tool == RUNS_LD65X)
                continue;
            VECTOR_PUSH(server->arena, &link->inputs, k);
            is_built = true;
        }
        if (file && !is_built) {
            VECTOR_PUSH(link->arena, &link->reads, file);
            file_has_changed(server, file);
        }
    }
}

void forget_commands(Server *server) {
    cancel_job(server);
    FOR_EACH (command, &server->commands) {
        replace_messages(server, command, NULL);
        arena_destroy(command->arena);
        drop_link_facts(command->facts);
    }
    server->commands.count = 0;
}

static void read_databases(Server *server) {
    forget_commands(server);
    FOR_EACH (database, &server->databases) {
        const char *path = path_of_file(server, *database);
        Contents contents;
        json_t *entries = read_text_file(server->scratch, path, &contents)
                              ? json_loadb(contents.data, contents.size, 0, NULL)
                              : NULL;
        if (!json_is_array(entries))
            send_message(
                server,
                json_pack("{s:s, s:{s:i, s:o}}", "method", "window/showMessage", "params", "type",
                          2, "message",
                          text_value(server->scratch,
                                     arena_format(server->scratch,
                                                  "lsp65: '%s' is not a list in JSON", path))));
        size_t i;
        const json_t *entry;
        json_array_foreach(entries, i, entry)
            add_entry(server, folder_of(server->scratch, path), entry);
        json_decref(entries);
    }
    FOR_EACH (command, &server->commands)
        if (command->tool == RUNS_LD65X)
            connect_link(server, command);
}

// The nearest above the document, in a folder itself or in its `build`.
static FileId find_database(Server *server, FileId document) {
    static const char *const NAMES[] = {"compile_commands.json", "build/compile_commands.json"};
    for (const char *folder = path_of_file(server, document); strlen(folder) > 1;) {
        folder = folder_of(server->scratch, folder);
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            struct stat status;
            if (stat(arena_format(server->scratch, "%s/%s", folder, NAMES[i]), &status) == 0 &&
                S_ISREG(status.st_mode))
                return file_at_path(server, folder, NAMES[i]);
        }
    }
    return 0;
}

static bool has_index(const Indexes *list, uint32_t wanted) {
    FOR_EACH (index, list)
        if (*index == wanted)
            return true;
    return false;
}

void find_project(Server *server, FileId document) {
    FileId database = find_database(server, document);
    bool is_new = false;
    if (database && !has_index(&server->databases, database))
        VECTOR_PUSH(server->arena, &server->databases, database);
    FOR_EACH (known, &server->databases)
        is_new |= file_has_changed(server, *known);
    if (is_new)
        read_databases(server);
    FOR_EACH (command, &server->commands)
        FOR_EACH (file, &command->reads)
            if (*file && file_has_changed(server, *file) && !server->documents.at[*file].is_open) {
                cancel_job(server);
                mark_readers_stale(server, *file);
            }
}

bool command_reads(const BuildCommand *command, FileId file) {
    return !command->is_dropped && ((command->tool != RUNS_LD65X && command->file == file) ||
                                    has_index(&command->reads, file));
}

// An object does not tell of a header that has only macros, and a failure may be for want of a
// file.
void mark_readers_stale(Server *server, FileId file) {
    bool is_header = is_c_file(server, file) && strrchr(path_of_file(server, file), '.')[1] == 'h';
    FOR_EACH (command, &server->commands)
        command->is_stale |=
            command_reads(command, file) || (is_header && command->tool == RUNS_CC65X);
    FOR_EACH (command, &server->commands)
        FOR_EACH (input, &command->inputs)
            command->is_stale |= server->commands.at[*input].is_stale;
}

static bool is_input_of(const Server *server, const BuildCommand *link, const BuildCommand *unit) {
    return has_index(&link->inputs, (uint32_t)(unit - server->commands.at));
}

// An object that no link names may be in an archive, and so be part of any.
bool are_linked_together(const Server *server, const BuildCommand *a, const BuildCommand *b) {
    bool has_a = false, has_b = false;
    FOR_EACH (link, &server->commands) {
        bool links_a = is_input_of(server, link, a), links_b = is_input_of(server, link, b);
        if (links_a && links_b)
            return true;
        has_a |= links_a;
        has_b |= links_b;
    }
    return a->is_lone == b->is_lone && (a->is_lone || !has_a || !has_b);
}

static void add_lone_commands(Server *server, FileId file) {
    const char *path = path_of_file(server, file), *directory = folder_of(server->scratch, path);
    const char *object = arena_format(server->scratch, "%s.lone.o", path);
    const char *program = arena_format(server->scratch, "%s.lone", path);
    const char *build[] = {
        is_c_file(server, file) ? "cc65x" : "as65", "-t", "sim65", "-o", object, path};
    const char *link[] = {"ld65x", "-t", "sim65", "-o", program, object};
    BuildCommand command = {.directory = directory,
                            .file = file,
                            .is_lone = true,
                            .is_stray = find_database(server, file) != 0};
    command.output = file_at_path(server, directory, object);
    add_command(server, command, (Strings){.at = build, .count = COUNT_OF(build)});
    command.output = file_at_path(server, directory, program);
    add_command(server, command, (Strings){.at = link, .count = COUNT_OF(link)});
    connect_link(server, &VECTOR_LAST(&server->commands));
}

static bool needs_lone_commands(const Server *server, FileId file) {
    const char *ending = strrchr(path_of_file(server, file), '.');
    if (!server->documents.at[file].is_open ||
        (ending && (strcmp(ending, ".h") == 0 || strcmp(ending, ".cfg") == 0)))
        return false;
    FOR_EACH (command, &server->commands)
        if (command_reads(command, file) && !(command->is_lone && command->file == file))
            return false;
    return true;
}

// Only once all commands have run is it known which files they include.
void adopt_lone_documents(Server *server) {
    if (server->job.pid || is_any_stale(server, false))
        return;
    for (FileId file = 1; file < server->documents.count; file++) {
        if (!server->documents.at[file].is_open && !server->documents.at[file].edits.count)
            continue;
        bool is_needed = needs_lone_commands(server, file), has_them = false;
        FOR_EACH (command, &server->commands) {
            if (!command->is_lone || command->file != file)
                continue;
            has_them = true;
            command->is_stale |= is_needed && command->is_dropped;
            command->is_dropped = !is_needed;
            if (!is_needed)
                replace_messages(server, command, NULL);
        }
        if (is_needed && !has_them)
            add_lone_commands(server, file);
    }
}
