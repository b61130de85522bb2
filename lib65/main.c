// One run of lib65, which does two jobs. It keeps objects in archives, with the command line of GNU
// ar or, when it is called ar65, of cc65's archiver. And it writes the library files of modules,
// and headers for C.
#include "common/arguments.h"
#include "common/files.h"
#include "common/version.h"
#include "lib65/job.h"
#include "lib65/lib65.h"

#include <ctype.h>
#include <errno.h>
#include <libelf.h>
#include <stdlib.h>

enum {
    MAX_RESPONSE_FILES = 200 // which also ends a circle of them
};

typedef struct {
    Diagnostics *diagnostics;
    VECTOR(char *) words;
    unsigned file_count;
} Expander;

// Unquotes the next word in place, and moves past it. NULL at the end of the text.
static char *take_word(char **text) {
    char *from = *text, quote = '\0';
    while (isspace((unsigned char)*from))
        from++;
    if (!*from)
        return NULL;
    char *word = from, *to = from;
    for (; *from && (quote || !isspace((unsigned char)*from)); from++) {
        if (*from == '\\' && from[1])
            *to++ = *++from;
        else if (*from == quote)
            quote = '\0';
        else if (!quote && (*from == '"' || *from == '\''))
            quote = *from;
        else
            *to++ = *from;
    }
    *text = *from ? from + 1 : from;
    *to = '\0';
    return word;
}

static bool add_word(Expander *expander, char *word) {
    Diagnostics *diagnostics = expander->diagnostics;
    Contents file;
    if (*word != '@' || !read_text_file(diagnostics->arena, word + 1, &file)) {
        VECTOR_PUSH(diagnostics->arena, &expander->words, word);
        if (*word != '@' || errno == ENOENT)
            return true;
        report_error(diagnostics, NOWHERE, "cannot read '%s': %s", word + 1, read_failure(errno));
        return false;
    }
    if (++expander->file_count > MAX_RESPONSE_FILES) {
        report_error(diagnostics, NOWHERE, "'%s' is past the limit of %d response files", word + 1,
                     MAX_RESPONSE_FILES);
        return false;
    }
    for (char *next; (next = take_word(&file.data));)
        if (!add_word(expander, next))
            return false;
    return true;
}

// Replaces each argument @FILE with the words of that file, as GNU's tools do and as CMake, Meson
// and Ninja expect. Quotes and backslashes keep spaces in a word, and a word may name a further
// file. If there is no such file, the argument stays as it is. False after reporting why.
static bool expand_gnu_response_files(int *argc, char ***argv, Diagnostics *diagnostics) {
    Expander expander = {.diagnostics = diagnostics};
    for (int i = 0; i < *argc; i++)
        if (!add_word(&expander, (*argv)[i]))
            return false;
    *argc = (int)expander.words.count;
    VECTOR_PUSH(diagnostics->arena, &expander.words, NULL);
    *argv = expander.words.at;
    foresee_format(diagnostics->sink, *argc, *argv);
    return true;
}

static int run(Diagnostics *diagnostics, int argc, char **argv) {
    bool is_ar65 = is_called(argc, argv, "ar65");
    Options options;
    if (is_ar65 ? !expand_response_files(&argc, &argv, &(Strings){0}, diagnostics)
                : !expand_gnu_response_files(&argc, &argv, diagnostics))
        return EXIT_BAD_INPUT;
    if (!(is_ar65 ? parse_ar65_options : parse_lib65_options)(&options, argc, argv, diagnostics))
        return EXIT_USAGE;
    elf_version(EV_CURRENT);
    if (options.shows_version)
        fputs(is_ar65 ? STAND_IN_VERSION("ar65") : "lib65 (chain65) " CHAIN65_VERSION "\n",
              version_output(diagnostics, is_ar65));
    switch (options.action) {
    case ACTION_NONE: break;
    case ACTION_HELP: fputs(is_ar65 ? AR65_HELP : HELP, standard_output(diagnostics)); break;
    case ACTION_HEADER:
    case ACTION_INTERFACE: write_interface(&options, diagnostics); break;
    case ACTION_LIST:
    case ACTION_PRINT:
    case ACTION_EXTRACT: consult_archive(&options, diagnostics); break;
    default: update_archive(&options, diagnostics);
    }
    finish_standard_output(diagnostics);
    return diagnostics->error_count ? EXIT_BAD_INPUT : EXIT_SUCCESS;
}

int lib65_run(int argc, char **argv, Sink *sink) {
    return call_program(is_called(argc, argv, "ar65") ? "ar65" : "lib65", run, argc, argv, sink);
}
