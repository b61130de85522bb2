// The command line. It follows gcc's, which getopt cannot read: there a long name has one dash.
#include "cc65x/options.h"

#include "cc65x/parse/parse.h"
#include "common/arguments.h"
#include "common/version.h"

#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "Usage: cc65x [OPTION]... FILE...\n"
    "Compile C for the 6502; assemble .s files; and link them with objects and archives.\n"
    "\n"
    "  -o FILE                 write the output to FILE (default: a.out, or SOURCE with .o)\n"
    "  -c                      write objects, and do not link\n"
    "  -E                      only preprocess; -P drops the line markers, -dM lists macros\n"
    "  -fsyntax-only           only check\n"
    "  -x LANGUAGE             take the next files as c, cpp-output or assembler\n"
    "  -t, --target TARGET     raw (default), sim65, c64, nes, atari, apple2, ...\n"
    "  --cpu CPU               6502 (default), 6502x, 65sc02 or 65c02\n"
    "  -O0, -O2, -Os           do not optimise; make fast code (default); make short code\n"
    "  -g                      record the scopes and names of assembly sources\n"
    "  -D NAME[=TEXT], -U NAME  define a macro; remove one\n"
    "  -I DIR                  look for headers in DIR; also -iquote, -isystem and -idirafter\n"
    "  -nostdinc               leave out the library's headers\n"
    "  -include FILE           read FILE first; -imacros takes only its macros\n"
    "  -std=NAME               preprocess by that standard (default: gnu11)\n"
    "  -MD, -MMD               also write a Make rule, with system headers or without\n"
    "  -M, -MM                 only print that rule\n"
    "  -MF FILE, -MT TARGET    name its file; name its target, which -MQ quotes for Make\n"
    "  -MP                     add an empty rule for each header\n"
    "  -C, --config FILE       link by the memory layout in FILE\n"
    "  -L DIR, -l NAME         look for libraries in DIR; link libNAME.a\n"
    "  -u NAME                 link and keep whatever exports NAME\n"
    "  --test                  link the unit tests, for run65 --test\n"
    "  -Wl,OPTIONS             pass options to ld65x; -Wa, to as65; -Wp, to cpp\n"
    "  -Wall, -Wextra          give more warnings\n"
    "  -Wno-NAME, -w           silence a warning; silence all\n"
    "  -Werror                 make warnings errors\n"
    "  --diagnostics-format FORMAT  print messages as text (default) or json\n"
    "  -v                      show each program that is run\n"
    "  -h, --help              show this text\n"
    "  -V, --version           show the version\n"
    "\n"
    "There is no -S, as the link makes the code; map65 can list it.\n";

typedef enum {
    FORM_ALONE,
    FORM_JOINED,   // the argument is the rest of the word, and may be empty
    FORM_ARGUMENT, // the rest of the word, after any '=' of a long name; or else the next word
} Form;

typedef enum {
    DO_NOTHING,
    DO_HELP,
    DO_VERSION,
    DO_STAGE,
    DO_OUTPUT,
    DO_TARGET,
    DO_CPU,
    DO_OPTIMISE,
    DO_STANDARD,
    DO_LANGUAGE,
    DO_FOLDER,
    DO_CPP,
    DO_LINKER,
    DO_LIST, // of options for another program
    DO_NO_HEADERS,
    DO_DEBUG,
    DO_WARNING,
    DO_SILENCE,
    DO_VERBOSE,
    DO_FORMAT,
    DO_RULE,
    DO_RULE_PATH,
    DO_RULE_TARGET,
    DO_EMPTY_RULES,
    DO_REFUSE,
} Action;

typedef struct {
    const char *name;
    Form form;
    Action action;
    Stage stage; // of DO_STAGE
} Option;

// The first that matches counts.
static const Option OPTIONS[] = {
    {"-h", FORM_ALONE, DO_HELP, 0},
    {"--help", FORM_ALONE, DO_HELP, 0},
    {"-V", FORM_ALONE, DO_VERSION, 0},
    {"--version", FORM_ALONE, DO_VERSION, 0},
    {"-c", FORM_ALONE, DO_STAGE, STAGE_COMPILE},
    {"-fsyntax-only", FORM_ALONE, DO_STAGE, STAGE_CHECK},
    {"-E", FORM_ALONE, DO_STAGE, STAGE_PREPROCESS},
    {"-S", FORM_ALONE, DO_REFUSE, 0},
    {"-o", FORM_ARGUMENT, DO_OUTPUT, 0},
    {"--target", FORM_ARGUMENT, DO_TARGET, 0},
    {"-t", FORM_ARGUMENT, DO_TARGET, 0},
    {"--cpu", FORM_ARGUMENT, DO_CPU, 0},
    {"-O", FORM_JOINED, DO_OPTIMISE, 0},
    {"-std=", FORM_JOINED, DO_STANDARD, 0},
    {"-x", FORM_ARGUMENT, DO_LANGUAGE, 0},
    {"-I", FORM_ARGUMENT, DO_FOLDER, 0},
    {"-D", FORM_ARGUMENT, DO_CPP, 0},
    {"-U", FORM_ARGUMENT, DO_CPP, 0},
    {"-include", FORM_ARGUMENT, DO_CPP, 0},
    {"-imacros", FORM_ARGUMENT, DO_CPP, 0},
    {"-isystem", FORM_ARGUMENT, DO_CPP, 0},
    {"-iquote", FORM_ARGUMENT, DO_CPP, 0},
    {"-idirafter", FORM_ARGUMENT, DO_CPP, 0},
    {"-nostdinc", FORM_ALONE, DO_NO_HEADERS, 0},
    {"-P", FORM_ALONE, DO_CPP, 0},
    {"-dM", FORM_ALONE, DO_CPP, 0},
    {"-Wundef", FORM_ALONE, DO_CPP, 0},
    {"-Wno-cpp", FORM_ALONE, DO_CPP, 0},
    {"-M", FORM_ALONE, DO_RULE, 0},
    {"-MM", FORM_ALONE, DO_RULE, 0},
    {"-MD", FORM_ALONE, DO_RULE, 0},
    {"-MMD", FORM_ALONE, DO_RULE, 0},
    {"-MP", FORM_ALONE, DO_EMPTY_RULES, 0},
    {"-MF", FORM_ARGUMENT, DO_RULE_PATH, 0},
    {"-MT", FORM_ARGUMENT, DO_RULE_TARGET, 0},
    {"-MQ", FORM_ARGUMENT, DO_RULE_TARGET, 0},
    {"-C", FORM_ARGUMENT, DO_LINKER, 0},
    {"--config", FORM_ARGUMENT, DO_LINKER, 0},
    {"-L", FORM_ARGUMENT, DO_LINKER, 0},
    {"-l", FORM_ARGUMENT, DO_LINKER, 0},
    {"-u", FORM_ARGUMENT, DO_LINKER, 0},
    {"--test", FORM_ALONE, DO_LINKER, 0},
    {"-Wl,", FORM_JOINED, DO_LIST, 0},
    {"-Wa,", FORM_JOINED, DO_LIST, 0},
    {"-Wp,", FORM_JOINED, DO_LIST, 0},
    {"-W", FORM_JOINED, DO_WARNING, 0},
    {"-w", FORM_ALONE, DO_SILENCE, 0},
    {"-g", FORM_JOINED, DO_DEBUG, 0},
    {"-v", FORM_ALONE, DO_VERBOSE, 0},
    {"--diagnostics-format", FORM_ARGUMENT, DO_FORMAT, 0},
};

// Each asks for what is always so, or for what changes no program's meaning.
static const char *const IDLE_OPTIONS[] = {
    "-ansi",
    "-fdata-sections",
    "-ffreestanding",
    "-ffunction-sections",
    "-flto",
    "-fno-builtin",
    "-fno-common",
    "-fno-strict-aliasing",
    "-funsigned-char",
    "-fwrapv",
    "-fomit-frame-pointer",
    "-pedantic",
    "-Wpedantic",
    "-pipe",
    "-static",
    "-lm",
    "-lc",
};

static void add_input(CompilerOptions *options, Arena *arena, const char *text, InputKind kind) {
    VECTOR_PUSH(arena, &options->inputs, (Input){text, kind});
}

static InputKind kind_by_name(const char *path) {
    const char *dot = strrchr(path, '.');
    if (strcmp(path, "-") == 0 || (dot && (!strcasecmp(dot, ".c") || !strcasecmp(dot, ".h"))))
        return INPUT_C;
    if (dot && strcmp(dot, ".i") == 0)
        return INPUT_PREPROCESSED;
    return dot && (!strcasecmp(dot, ".s") || !strcasecmp(dot, ".asm")) ? INPUT_ASSEMBLY
                                                                       : INPUT_LINKED;
}

static bool is_among(const char *word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, words[i]) == 0)
            return true;
    return false;
}

static bool choose_level(CompilerOptions *options, const char *level) {
    static const char *const FAST[] = {"", "1", "2", "3", "g", "fast"};
    options->code.level = strcmp(level, "0") == 0                 ? LEVEL_NONE
                          : is_among(level, FAST, COUNT_OF(FAST)) ? LEVEL_SPEED
                                                                  : LEVEL_SIZE;
    return options->code.level != LEVEL_SIZE || !strcmp(level, "s") || !strcmp(level, "z");
}

// The language is the same in all. Only the preprocessor tells them apart.
static bool choose_standard(CompilerOptions *options, Arena *arena, const char *name) {
    static const char *const YEARS[] = {"89", "90", "99", "11", "17", "18"};
    size_t prefix = strncmp(name, "gnu", strlen("gnu")) == 0 ? strlen("gnu") : name[0] == 'c';
    VECTOR_PUSH(arena, &options->for_cpp, arena_format(arena, "-std=%s", name));
    return prefix && is_among(name + prefix, YEARS, COUNT_OF(YEARS));
}

static bool choose_language(CompilerOptions *options, const char *name) {
    static const char *const NAMES[] = {"none", "c", "cpp-output", "assembler"};
    for (InputKind kind = 0; kind < COUNT_OF(NAMES); kind++)
        if (strcmp(name, NAMES[kind]) == 0)
            options->language = kind;
    return strcmp(name, NAMES[options->language]) == 0;
}

static void pass_on_list(CompilerOptions *options, Arena *arena, char program, const char *list) {
    char *rest = arena_string(arena, list, strlen(list));
    for (char *word; (word = strsep(&rest, ","));) {
        if (program == 'l')
            add_input(options, arena, word, INPUT_LINKER_OPTION);
        else
            VECTOR_PUSH(arena, program == 'a' ? &options->for_as65 : &options->for_cpp, word);
    }
}

// A Makefile may name any of gcc's hundreds of warnings, and that must not stop it.
static void configure_warning(CompilerOptions *options, const char *name,
                              Diagnostics *diagnostics) {
    if (!configure_c_warnings(diagnostics, *name ? name : "extra")) {
        if (strncmp(name, "no-", strlen("no-")) != 0)
            report_plain_warning(diagnostics, NOWHERE, "there is no warning '-W%s'", name);
    } else if (diagnostics_configure(&(Diagnostics){0}, name)) {
        const char *word = arena_format(diagnostics->arena, "-W%s", name);
        VECTOR_PUSH(diagnostics->arena, &options->warnings, word);
    }
}

static void ask_for_rule(CompilerOptions *options, const char *name) {
    options->lists_library_headers = name[2] != 'M';
    if (strchr(name, 'D'))
        options->writes_rule = true;
    else
        options->stage = STAGE_LIST_FILES;
}

static void pass_on(CompilerOptions *options, Arena *arena, const Option *option,
                    const char *argument) {
    const char *words[] = {option->name, argument};
    for (size_t i = 0; i < (option->form == FORM_ALONE ? 1 : COUNT_OF(words)); i++) {
        if (option->action == DO_LINKER)
            add_input(options, arena, words[i], INPUT_LINKER_OPTION);
        else
            VECTOR_PUSH(arena, &options->for_cpp, words[i]);
    }
}

// Returns what the argument should have been, if it is wrong.
static const char *apply_option(CompilerOptions *options, const Option *option,
                                const char *argument, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    switch (option->action) {
    case DO_STAGE:
        options->stage = option->stage < options->stage ? option->stage : options->stage;
        break;
    case DO_OUTPUT: options->output = argument; break;
    case DO_TARGET:
        options->code.target = target_named(argument);
        options->has_target = true;
        return options->code.target ? NULL : "a target; chain65-targets(7) lists them";
    case DO_CPU:
        options->has_cpu = true;
        return cpu_from_name(argument, &options->code.cpu) &&
                       options->code.cpu & ~(unsigned)OTHER_CPUS
                   ? NULL
                   : "a CPU that C supports: 6502, 6502x, 65sc02 or 65c02";
    case DO_OPTIMISE: return choose_level(options, argument) ? NULL : "a level for -O: 0, 2 or s";
    case DO_STANDARD:
        return choose_standard(options, arena, argument) ? NULL
                                                         : "a standard, such as c11 or gnu99";
    case DO_LANGUAGE:
        return choose_language(options, argument) ? NULL
                                                  : "a language: c, cpp-output, assembler or none";
    case DO_FOLDER:
        VECTOR_PUSH(arena, &options->code.include_folders, argument);
        pass_on(options, arena, option, argument);
        break;
    case DO_CPP:
    case DO_LINKER: pass_on(options, arena, option, argument); break;
    case DO_LIST: pass_on_list(options, arena, option->name[2], argument); break;
    case DO_NO_HEADERS: options->has_no_library_headers = true; break;
    case DO_DEBUG: options->has_debug_info = strcmp(argument, "0") != 0; break;
    case DO_WARNING: configure_warning(options, argument, diagnostics); break;
    case DO_SILENCE: options->is_silent = true; break;
    case DO_VERBOSE: options->is_verbose = true; break;
    case DO_FORMAT:
        diagnostics->sink->wants_json = strcmp(argument, "json") == 0;
        return diagnostics->sink->wants_json || strcmp(argument, "text") == 0 ? NULL
                                                                              : "text or json";
    case DO_RULE: ask_for_rule(options, option->name); break;
    case DO_RULE_PATH: options->rule_path = argument; break;
    case DO_RULE_TARGET:
        VECTOR_PUSH(
            arena, option->name[2] == 'T' ? &options->rule.spelled_targets : &options->rule.targets,
            argument);
        break;
    case DO_EMPTY_RULES: options->rule.has_empty_rules = true; break;
    default: break;
    }
    return NULL;
}

// Sets `rest` to the argument within the word, or to NULL if that is the next word.
static const Option *find_option(const char *word, const char **rest) {
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        size_t length = strlen(option->name);
        if (strncmp(word, option->name, length) != 0)
            continue;
        *rest = word + length;
        bool is_long = word[1] == '-';
        if (**rest && (option->form == FORM_ALONE || (is_long && *(*rest)++ != '=')))
            continue;
        if (option->form == FORM_ARGUMENT && !word[length])
            *rest = NULL;
        return option;
    }
    return NULL;
}

// Returns the exit status.
static int complete_options(CompilerOptions *options, Diagnostics *diagnostics) {
    const Target *target = options->code.target;
    uint32_t files = 0, sources = 0;
    FOR_EACH (input, &options->inputs) {
        files += input->kind != INPUT_LINKER_OPTION;
        sources += input->kind < INPUT_LINKED;
        if (input->kind == INPUT_LINKED && options->stage != STAGE_LINK)
            return report_usage_error(
                diagnostics, "'%s' is no source, and nothing is being linked; -x c would make it C",
                input->text);
    }
    if (!files)
        return report_usage_error(diagnostics, "no input file");
    if (sources > 1 && options->output && options->stage != STAGE_LINK)
        return report_usage_error(diagnostics, "-o names one output, but there are %u sources",
                                  sources);
    options->code.cpu = cpu_of_rows(options->has_cpu ? options->code.cpu : target->cpu);
    if (options->code.cpu & OTHER_CPUS)
        return report_usage_error(
            diagnostics, "the %s's CPU, the %s, is not supported by C; choose one with --cpu",
            target->name, cpu_name(target->cpu));
    if (options->is_silent)
        memset(diagnostics->silenced, true, sizeof diagnostics->silenced);
    return EXIT_SUCCESS;
}

// Returns the exit status, or -1 to go on. It moves `next` past what it takes.
static int take_option(CompilerOptions *options, char ***next, char **end,
                       Diagnostics *diagnostics) {
    const char *word = *(*next)++, *argument;
    if (is_among(word, IDLE_OPTIONS, COUNT_OF(IDLE_OPTIONS)))
        return -1;
    const Option *option = find_option(word, &argument);
    if (!option)
        return report_usage_error(diagnostics, "unknown option '%s'", word);
    if (option->action == DO_REFUSE)
        return report_usage_error(
            diagnostics, "the code is only made by the link; 'map65 --listing' shows it then");
    if (option->action == DO_HELP || option->action == DO_VERSION) {
        fputs(option->action == DO_HELP ? USAGE : "cc65x (chain65) " CHAIN65_VERSION "\n",
              standard_output(diagnostics));
        return EXIT_SUCCESS;
    }
    if (!argument && *next == end) {
        report_missing_argument(diagnostics, word);
        return EXIT_USAGE;
    }
    argument = argument ? argument : *(*next)++;
    const char *wanted = apply_option(options, option, argument, diagnostics);
    return wanted ? report_usage_error(diagnostics, "'%s' is not %s", argument, wanted) : -1;
}

bool parse_cc65x_options(CompilerOptions *options, int argc, char **argv, Diagnostics *diagnostics,
                         int *status) {
    *options = (CompilerOptions){.stage = STAGE_LINK,
                                 .code = {.target = target_named("raw"), .level = LEVEL_SPEED}};
    set_default_c_warnings(diagnostics);
    for (char **next = argv + 1; next < argv + argc;) {
        if (**next != '-' || !(*next)[1]) {
            InputKind kind = options->language ? options->language : kind_by_name(*next);
            add_input(options, diagnostics->arena, *next++, kind);
        } else if ((*status = take_option(options, &next, argv + argc, diagnostics)) >= 0) {
            return false;
        }
    }
    *status = complete_options(options, diagnostics);
    return *status == EXIT_SUCCESS;
}
