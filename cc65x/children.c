#include "cc65x/children.h"

#include "common/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    DECIMAL = 10
};

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};

void hold_signals(sigset_t *earlier) {
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(ENDING_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&held, ENDING_SIGNALS[i]);
    }
    sigprocmask(SIG_BLOCK, &held, earlier);
}

bool is_asked_to_end(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        if (sigismember(&pending, ENDING_SIGNALS[i]))
            return true;
    return false;
}

void release_signals(const sigset_t *earlier) {
    sigprocmask(SIG_SETMASK, earlier, NULL);
}

const char *find_own_folder(Arena *arena) {
    char *path = realpath("/proc/self/exe", NULL);
    const char *folder = path ? folder_of(arena, path) : NULL;
    free(path);
    return folder;
}

const char *own_folder(Diagnostics *diagnostics) {
    const char *folder = find_own_folder(diagnostics->arena);
    if (!folder)
        report_error(diagnostics, NOWHERE, "cannot find its own file, /proc/self/exe: %s",
                     strerror(errno));
    return folder;
}

void show_command(const Strings *command, Diagnostics *diagnostics) {
    Bytes line = {0};
    FOR_EACH (word, command) {
        bytes_append(diagnostics->arena, &line, *word, (uint32_t)strlen(*word));
        VECTOR_PUSH(diagnostics->arena, &line, ' ');
    }
    report_remark(diagnostics, "%.*s", (int)line.count - 1, (const char *)line.at);
}

typedef struct {
    Diagnostics *diagnostics;
    Origins origins;
    Strings includers; // "FILE:LINE" of each #include that led to the next message, innermost first
    bool is_silent, is_dropping;
} Relay;

// Takes ":NUMBER" off the end of the text; or gives 0.
static uint32_t take_last_number(char *text) {
    char *colon = strrchr(text, ':'), *end;
    unsigned long number =
        colon && isdigit((unsigned char)colon[1]) ? strtoul(colon + 1, &end, DECIMAL) : 0;
    if (!number || *end || number > MAX_LINE)
        return 0;
    *colon = '\0';
    return (uint32_t)number;
}

// Of "FILE:LINE:COLUMN" or "FILE:LINE". Anything else is taken for a program's name.
static Location parse_place(Relay *relay, const char *text, Location parent) {
    char *path = arena_string(relay->diagnostics->arena, text, strlen(text));
    uint32_t last = take_last_number(path);
    uint32_t first = last ? take_last_number(path) : 0;
    if (!last && !strpbrk(path, "./"))
        return NOWHERE;
    VECTOR_PUSH(relay->diagnostics->arena, &relay->origins,
                (Origin){.path = path, .parent = parent});
    return location_at(relay->origins.count - 1, first ? first : last, first ? last : 0);
}

// Takes " [-WNAME]" off the end of the text, and gives the name; or NULL.
static const char *take_warning_name(char *text) {
    char *bracket = strrchr(text, '[');
    if (!bracket || bracket == text || strncmp(bracket - 1, " [-W", strlen(" [-W")) != 0 ||
        strchr(bracket, ']') != bracket + strlen(bracket) - 1)
        return NULL;
    bracket[strlen(bracket) - 1] = bracket[-1] = '\0';
    return bracket + strlen("[-W");
}

static void relay_message(Relay *relay, const char *place, Severity severity, char *text) {
    Location parent = NOWHERE;
    while (relay->includers.count)
        parent = parse_place(relay, relay->includers.at[--relay->includers.count], parent);
    Location where = parse_place(relay, place, parent);
    if (severity != SEVERITY_NOTE)
        relay->is_dropping = relay->is_silent && severity == SEVERITY_WARNING;
    if (relay->is_dropping)
        return;
    const char *name = severity == SEVERITY_NOTE ? NULL : take_warning_name(text);
    if (severity == SEVERITY_ERROR)
        report_error(relay->diagnostics, where, "%s", text);
    else if (severity == SEVERITY_WARNING)
        report_plain_warning(relay->diagnostics, where, "%s", text);
    else
        report_note(relay->diagnostics, where, "%s", text);
    if (name && !relay->diagnostics->last_was_hidden)
        relay->diagnostics->pending->warning = name;
}

static void relay_line(Relay *relay, char *line) {
    static const struct {
        const char *mark;
        Severity severity;
    } MARKS[] = {{"fatal error: ", SEVERITY_ERROR},
                 {"error: ", SEVERITY_ERROR},
                 {"warning: ", SEVERITY_WARNING},
                 {"note: ", SEVERITY_NOTE}};
    const char *text = line + strspn(line, " ");
    if (!*text || text[strspn(text, "0123456789 ")] == '|') // an excerpt, which is made anew
        return;
    if (skip_prefix(&text, "In file included from ") ||
        (text > line && skip_prefix(&text, "from "))) {
        VECTOR_PUSH(relay->diagnostics->arena, &relay->includers,
                    arena_string(relay->diagnostics->arena, text, strlen(text) - (*text != '\0')));
        return;
    }
    for (char *colon = line; (colon = strstr(colon, ": ")); colon++) {
        for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
            text = colon + strlen(": ");
            if (skip_prefix(&text, MARKS[i].mark)) {
                *colon = '\0';
                relay_message(relay, line, MARKS[i].severity, line + (text - line));
                return;
            }
        }
    }
    if (strcmp(line, "compilation terminated.") != 0 && !strstr(line, "being treated as errors"))
        report_remark(relay->diagnostics, "%s", line);
}

static void relay_messages(const char *program, char *text, bool is_silent,
                           Diagnostics *diagnostics) {
    Relay relay = {diagnostics, .is_silent = is_silent};
    VECTOR_PUSH(diagnostics->arena, &relay.origins, (Origin){.path = ""});
    const Diagnostics before = *diagnostics;
    diagnostics->origins = &relay.origins;
    diagnostics->program = program;
    for (char *line; (line = strsep(&text, "\n"));)
        relay_line(&relay, line);
    diagnostics->origins = before.origins;
    diagnostics->program = before.program;
}

// Messages must be in English to be understood here.
static char **plain_environment(Arena *arena) {
    VECTOR(char *) variables = {0};
    VECTOR_PUSH(arena, &variables, "LC_ALL=C");
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, "LC_ALL=", strlen("LC_ALL=")) != 0)
            VECTOR_PUSH(arena, &variables, *variable);
    VECTOR_PUSH(arena, &variables, NULL);
    return variables.at;
}

// Returns 0, or an error number.
static int spawn(Arena *arena, const Strings *command, int output, int messages, pid_t *child) {
    char **words = ARENA_ARRAY(arena, char *, command->count + 1);
    memcpy(words, command->at, command->count * sizeof *words);
    char **environment = plain_environment(arena);
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    failure = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!failure)
        failure = posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    if (!failure)
        failure = posix_spawnp(child, words[0], &actions, &attributes, words, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

// Its output comes through a pipe, whose closing ends a child that prints without end.
int start_child(Arena *arena, const Strings *command, Child *child) {
    int ends[2], messages = memfd_create("messages", MFD_CLOEXEC);
    if (messages < 0)
        return errno;
    pid_t id = 0;
    int failure = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
    if (!failure) {
        failure = spawn(arena, command, ends[1], messages, &id);
        close(ends[1]);
        if (failure)
            close(ends[0]);
    }
    if (failure)
        close(messages);
    else
        *child = (Child){id, ends[0], messages};
    return failure;
}

// Returns 0, or an error number.
static int await_end(const Child *child, int *status) {
    close(child->output);
    while (waitpid(child->id, status, 0) < 0)
        if (errno != EINTR)
            return errno;
    return 0;
}

static void forget(Child *child) {
    close(child->messages);
    *child = (Child){0};
}

void abandon_child(Child *child) {
    if (!child->id)
        return;
    kill(child->id, SIGKILL);
    await_end(child, NULL);
    forget(child);
}

// Returns 0, or an error number.
static int collect(Arena *arena, Child *child, Contents *output, Contents *messages, int *status) {
    int failure = read_descriptor(arena, child->output, output), ending = await_end(child, status);
    failure = failure ? failure : ending;
    if (!failure)
        failure = lseek(child->messages, 0, SEEK_SET) < 0
                      ? errno
                      : read_descriptor(arena, child->messages, messages);
    forget(child);
    return failure;
}

bool run_child(const Strings *command, Child *child, bool is_silent, Contents *output,
               Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const char *name = basename(command->at[0]);
    unsigned earlier_errors = diagnostics->error_count;
    Contents text = {0};
    int status = 0, failure = child->id ? 0 : start_child(arena, command, child);
    if (!failure)
        failure = collect(arena, child, output, &text, &status);
    if (failure == EFBIG) {
        report_error(diagnostics, NOWHERE, "%s prints more than %d MB", name, MAX_INPUT_SIZE >> 20);
        return false;
    }
    if (failure) {
        report_error(diagnostics, NOWHERE, "cannot run %s: %s", command->at[0], strerror(failure));
        return false;
    }
    if (WIFSIGNALED(status) && is_asked_to_end())
        return false;
    relay_messages(name, text.data, is_silent, diagnostics);
    if (WIFSIGNALED(status))
        report_error(diagnostics, NOWHERE, "%s was ended by a signal: %s", name,
                     strsignal(WTERMSIG(status)));
    else if (status && diagnostics->error_count == earlier_errors)
        report_error(diagnostics, NOWHERE, "%s failed, with status %d", name, WEXITSTATUS(status));
    return diagnostics->error_count == earlier_errors;
}
