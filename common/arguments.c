#include "common/arguments.h"

#include "common/files.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

typedef VECTOR(char *) Words;

void foresee_format(Sink *sink, int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--diagnostics-format=json") == 0 ||
            (strcmp(argv[i], "json") == 0 && strcmp(argv[i - 1], "--diagnostics-format") == 0))
            sink->wants_json = true;
}

// False if memory ran out. `diagnostics` is the caller's, as a local would not survive the jump.
static bool run_body(ProgramBody *body, Diagnostics *diagnostics, int argc, char **argv,
                     int *status) {
    jmp_buf recovery;
    diagnostics->arena = arena_create_recoverable(&recovery);
    if (!diagnostics->arena)
        return false;
    if (setjmp(recovery))
        return false;
    char **words = ARENA_ARRAY(diagnostics->arena, char *, argc + 1); // getopt_long reorders them
    *status = body(diagnostics, argc, memcpy(words, argv, sizeof *argv * (size_t)argc));
    return true;
}

int call_program(const char *name, ProgramBody *body, int argc, char **argv, Sink *sink) {
    foresee_format(sink, argc, argv);
    optind = 0;
    Diagnostics diagnostics = {.program = name, .sink = sink, .overlay = sink->overlay};
    int status = EXIT_BAD_INPUT;
    bool finished = run_body(body, &diagnostics, argc, argv, &status);
    diagnostics_flush(&diagnostics);
    if (diagnostics.arena)
        arena_destroy(diagnostics.arena);
    if (!finished)
        sink->receive(sink, &(Diagnostic){name, SEVERITY_ERROR, .text = "out of memory"});
    return status;
}

bool is_called(int argc, char **argv, const char *name) {
    return argc && strcmp(basename(argv[0]), name) == 0;
}

static char *trim(char *line) {
    while (isspace((unsigned char)*line))
        line++;
    for (char *end = line + strlen(line); end > line && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return line;
}

static bool add_lines(Words *words, const char *path, Diagnostics *diagnostics) {
    Contents file;
    if (!read_text_file(diagnostics->arena, path, &file)) {
        report_error(diagnostics, NOWHERE, "cannot read '%s': %s", path, read_failure(errno));
        return false;
    }
    while (file.data) {
        char *word = trim(strsep(&file.data, "\n"));
        if (*word)
            VECTOR_PUSH(diagnostics->arena, words, word);
    }
    return true;
}

bool expand_response_files(int *argc, char ***argv, Strings *paths, Diagnostics *diagnostics) {
    Words words = {0};
    for (int i = 0; i < *argc; i++) {
        char *word = (*argv)[i];
        if (i == 0 || *word != '@')
            VECTOR_PUSH(diagnostics->arena, &words, word);
        else if (add_lines(&words, word + 1, diagnostics))
            VECTOR_PUSH(diagnostics->arena, paths, word + 1);
        else
            return false;
    }
    *argc = (int)words.count;
    VECTOR_PUSH(diagnostics->arena, &words, NULL);
    *argv = words.at;
    if (paths->count)
        foresee_format(diagnostics->sink, *argc, *argv);
    return true;
}

bool split_words(Arena *arena, char *program, const char *text, int *argc, char ***argv) {
    Words words = {0};
    VECTOR_PUSH(arena, &words, program);
    char *out = arena_alloc(arena, strlen(text) + 1), quote = 0;
    for (bool is_in_word = false; *text; text++) {
        bool is_blank = !quote && isspace((unsigned char)*text);
        if (is_blank && is_in_word)
            out++;
        else if (!is_blank && !is_in_word)
            VECTOR_PUSH(arena, &words, out);
        is_in_word = !is_blank;
        if (*text == '\\' && text[1] && (!quote || (quote == '"' && strchr("\"\\$`", text[1]))))
            *out++ = *++text;
        else if (quote ? *text == quote : *text == '"' || *text == '\'')
            quote = (char)(quote ? 0 : *text);
        else if (!is_blank)
            *out++ = *text;
    }
    *argc = (int)words.count;
    VECTOR_PUSH(arena, &words, NULL);
    *argv = words.at;
    return !quote;
}

void report_missing_argument(Diagnostics *diagnostics, const char *option) {
    report_usage_error(diagnostics, "option '%s' needs an argument", option);
}

static bool choose_colour(const char *word, Diagnostics *diagnostics) {
    static const char *const WORDS[] = {
        [COLOUR_ON_TERMINAL] = "auto", [COLOUR_ALWAYS] = "on", [COLOUR_NEVER] = "off"};
    for (ColourChoice choice = 0; choice < COUNT_OF(WORDS); choice++)
        if (strcmp(word, WORDS[choice]) == 0) {
            diagnostics->sink->colour = choice;
            return true;
        }
    report_usage_error(diagnostics, "--color takes on, off or auto, not '%s'", word);
    return false;
}

int read_option(int argc, char **argv, const char *letters, const struct option *long_options,
                Diagnostics *diagnostics) {
    int first_unread = optind ? optind : 1;
    int option = getopt_long(argc, argv, letters, long_options, NULL);
    if (option == OPTION_DIAGNOSTICS_FORMAT && strcmp(optarg, "text") != 0 &&
        strcmp(optarg, "json") != 0) {
        report_usage_error(diagnostics, "--diagnostics-format takes text or json, not '%s'",
                           optarg);
        return BAD_OPTION;
    }
    if (option == OPTION_DIAGNOSTICS_FORMAT)
        diagnostics->sink->wants_json = strcmp(optarg, "json") == 0;
    if (option == OPTION_COLOUR && !choose_colour(optarg, diagnostics))
        return BAD_OPTION;
    if (option != '?' && option != ':')
        return option;
    // Amid a group of letters, getopt_long has not yet moved past the word.
    const char *word = optind > first_unread ? argv[optind - 1] : "";
    if (strncmp(word, "--", 2) != 0)
        word = arena_format(diagnostics->arena, "-%c", optopt);
    if (option == ':')
        report_missing_argument(diagnostics, word);
    else
        report_usage_error(diagnostics, "unknown option '%s'", word);
    return BAD_OPTION;
}
