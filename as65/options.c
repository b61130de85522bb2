// The command line. It takes ca65's options too, so that a Makefile written for ca65 works
// unchanged.
#include "as65/options.h"

#include "as65/assembler.h"
#include "common/arguments.h"
#include "common/cc65/version.h"
#include "common/version.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_BIN_INCLUDE_DIR = 256,
    OPTION_CHECKS,
    OPTION_CPU,
    OPTION_CREATE_DEP,
    OPTION_CREATE_FULL_DEP,
    OPTION_FEATURE,
    OPTION_IDLE, // one of ca65's that has nothing to do here
    OPTION_LIST_BYTES,
    OPTION_MEMORY_MODEL,
    OPTION_PAGE_LENGTH,
    OPTION_RELAX_CHECKS,
    OPTION_SYNTAX,
    OPTION_WARN_ALIGN_WASTE,
    OPTION_WARNINGS_AS_ERRORS,
    DEFAULT_LIST_BYTES = 12,
};

static const char USAGE[] =
    "Usage: as65 [OPTION]... SOURCE\n"
    "Assemble a 6502 source file into an object for ld65x.\n"
    "\n"
    "  -o FILE                 write the object to FILE (default: SOURCE with .o)\n"
    "  -D NAME[=VALUE]         define a constant (default value: 0)\n"
    "  -I, --include-dir DIR   look for .include files in DIR\n"
    "  --bin-include-dir DIR   look for .incbin files in DIR\n"
    "  --cpu CPU               6502 (default), 6502x, 65sc02, 65c02, 65816, ...\n"
    "  -t, --target TARGET     character set and CPU: raw (default), c64, nes, atari, ...\n"
    "  --syntax SYNTAX         native (default) or ca65\n"
    "  --feature NAME          turn on a .feature\n"
    "  -U, --auto-import       import each name that is not defined\n"
    "  -i, --ignore-case       read all names as upper case\n"
    "  --checks                turn on the run-time checks\n"
    "  -l, --listing FILE      write a listing to FILE\n"
    "  --list-bytes N          list at most N bytes for a line (default: 12; 0: all)\n"
    "  --create-dep FILE       write a Make rule for the object to FILE\n"
    "  -Wno-NAME               silence a warning\n"
    "  -Werror, --warnings-as-errors  make warnings errors\n"
    "  --diagnostics-format FORMAT  print messages as text (default) or json\n"
    "  -g, --debug-info        record scopes, names and lines for a debugger\n"
    "  -h, --help              show this text\n"
    "  -V, --version           show the version\n"
    "\n"
    "The other options of ca65 are accepted too; see chain65-ca65(7).\n";

static const struct option LONG_OPTIONS[] = {
    {"auto-import", no_argument, NULL, 'U'},
    {"bin-include-dir", required_argument, NULL, OPTION_BIN_INCLUDE_DIR},
    {"checks", no_argument, NULL, OPTION_CHECKS},
    {"color", required_argument, NULL, OPTION_COLOUR},
    {"cpu", required_argument, NULL, OPTION_CPU},
    {"create-dep", required_argument, NULL, OPTION_CREATE_DEP},
    {"create-full-dep", required_argument, NULL, OPTION_CREATE_FULL_DEP},
    {"debug", no_argument, NULL, OPTION_IDLE},
    {"debug-info", no_argument, NULL, 'g'},
    {"diagnostics-format", required_argument, NULL, OPTION_DIAGNOSTICS_FORMAT},
    {"expand-macros", no_argument, NULL, 'x'},
    {"feature", required_argument, NULL, OPTION_FEATURE},
    {"help", no_argument, NULL, 'h'},
    {"ignore-case", no_argument, NULL, 'i'},
    {"include-dir", required_argument, NULL, 'I'},
    {"large-alignment", no_argument, NULL, OPTION_IDLE},
    {"list-bytes", required_argument, NULL, OPTION_LIST_BYTES},
    {"listing", required_argument, NULL, 'l'},
    {"memory-model", required_argument, NULL, OPTION_MEMORY_MODEL},
    {"no-utf8", no_argument, NULL, OPTION_IDLE},
    {"pagelength", required_argument, NULL, OPTION_PAGE_LENGTH},
    {"relax-checks", no_argument, NULL, OPTION_RELAX_CHECKS},
    {"segment-list", no_argument, NULL, 'S'},
    {"smart", no_argument, NULL, 's'},
    {"syntax", required_argument, NULL, OPTION_SYNTAX},
    {"target", required_argument, NULL, 't'},
    {"verbose", no_argument, NULL, OPTION_IDLE},
    {"version", no_argument, NULL, 'V'},
    {"warn-align-waste", no_argument, NULL, OPTION_WARN_ALIGN_WASTE},
    {"warnings-as-errors", no_argument, NULL, OPTION_WARNINGS_AS_ERRORS},
    {0},
};

void choose_target(Options *options, Arena *arena, const Target *target) {
    if (target == options->target)
        return;
    options->target = target;
    for (size_t i = 0; i < COUNT_OF(target->symbols) && target->symbols[i]; i++)
        VECTOR_PUSH(arena, &options->predefinitions, (Predefinition){target->symbols[i], 1});
}

// Takes $FF and %11 as the source does, and C's forms as ca65's command line does.
static bool read_number(const char *text, int64_t *number) {
    int base = text[0] == '$' ? 16 : text[0] == '%' ? 2 : 0;
    const char *digits = base ? text + 1 : text;
    char *end;
    errno = 0;
    *number = strtoll(digits, &end, base);
    return end != digits && *end == '\0' && errno == 0;
}

static bool add_predefinition(Options *options, Arena *arena, const char *text) {
    size_t length = 0;
    while (is_name_start(text[length]) || (length && is_digit(text[length])))
        length++;
    Predefinition definition = {arena_string(arena, text, length), 0};
    if (text[length] && (text[length] != '=' || !read_number(text + length + 1, &definition.value)))
        return false;
    VECTOR_PUSH(arena, &options->predefinitions, definition);
    return length > 0;
}

static bool set_list_bytes(Options *options, const char *text) {
    int64_t count;
    if (!read_number(text, &count) || count < 0 || count > MAX_UNIT_SIZE)
        return false;
    options->list_bytes = (uint32_t)count;
    return true;
}

static bool set_page_length(Options *options, const char *text) {
    int64_t lines;
    if (!read_number(text, &lines) ||
        (lines != -1 && (lines < SHORTEST_PAGE || lines > LONGEST_PAGE)))
        return false;
    options->page_length = lines < 0 ? 0 : (uint32_t)lines;
    return true;
}

// ca65's -W takes a level, of which 0 silences everything.
static bool configure_warnings(Diagnostics *diagnostics, const char *argument) {
    if (!is_digit(argument[0]) || argument[1])
        return diagnostics_configure(diagnostics, argument);
    for (size_t i = 0; i < WARNING_COUNT; i++)
        diagnostics->silenced[i] = argument[0] == '0';
    return true;
}

// Returns what is wrong with the option's argument, if anything.
static const char *apply_option(Options *options, int option, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    switch (option) {
    case 'o': options->object = optarg; break;
    case 'l': options->listing = optarg; break;
    case OPTION_CREATE_DEP: options->dependencies = optarg; break;
    case 'I': VECTOR_PUSH(arena, &options->include_folders, optarg); break;
    case OPTION_BIN_INCLUDE_DIR: VECTOR_PUSH(arena, &options->binary_folders, optarg); break;
    case OPTION_CHECKS: options->checks = true; break;
    case 'g': options->debug_info = true; break;
    case 'U': options->auto_import = true; break;
    case OPTION_WARNINGS_AS_ERRORS: diagnostics->warnings_are_errors = true; break;
    case 'D': return add_predefinition(options, arena, optarg) ? NULL : "NAME or NAME=NUMBER";
    case 't':
        if (!target_named(optarg))
            return "a target; as65(1) lists them";
        choose_target(options, arena, target_named(optarg));
        break;
    case 'i': options->features |= FEATURE_IGNORE_CASE; break;
    case OPTION_CREATE_FULL_DEP: options->full_dependencies = optarg; break;
    case OPTION_MEMORY_MODEL:
        options->has_far_code = strcmp(optarg, "far") == 0;
        return options->has_far_code || strcmp(optarg, "near") == 0 ? NULL
                                                                    : "a memory model: near or far";
    case 'x': options->expansions = options->expansions ? 2 : 1; break;
    case 'S': options->lists_segments = true; break;
    case OPTION_RELAX_CHECKS: options->relaxes_checks = true; break;
    case OPTION_WARN_ALIGN_WASTE: options->warns_of_padding = true; break;
    case OPTION_PAGE_LENGTH:
        return set_page_length(options, optarg) ? NULL : "a number of lines from 32 to 127, or -1";
    case 's': options->features |= FEATURE_SMART; break;
    case 'W': return configure_warnings(diagnostics, optarg) ? NULL : "the name of a warning";
    case OPTION_LIST_BYTES: return set_list_bytes(options, optarg) ? NULL : "a number of bytes";
    case OPTION_CPU:
        options->has_cpu = true;
        return cpu_from_name(optarg, &options->cpu) ? NULL : "a CPU: " CPU_NAMES_TEXT;
    case OPTION_FEATURE:
        options->features |= feature_named(optarg);
        return feature_named(optarg) ? NULL : "a supported feature";
    case OPTION_SYNTAX:
        options->ca65_syntax = strcmp(optarg, "ca65") == 0;
        return options->ca65_syntax || strcmp(optarg, "native") == 0 ? NULL
                                                                     : "a syntax: native or ca65";
    default: break;
    }
    return NULL;
}

// Returns the exit status.
static int complete_options(Options *options, int count, char **operands,
                            Diagnostics *diagnostics) {
    if (count != 1)
        return report_usage_error(diagnostics,
                                  count ? "more than one source file" : "no source file");
    if (!options->has_cpu)
        options->cpu = options->target->cpu;
    options->is_newer =
        options->ca65_syntax && (wants_newer_cc65() || is_newer_target(options->target));
    options->source = operands[0];
    options->has_default_object = !options->object;
    if (options->has_default_object) {
        const char *source = options->source, *dot = strrchr(source, '.');
        size_t length = dot && !strchr(dot, '/') ? (size_t)(dot - source) : strlen(source);
        options->object = arena_format(diagnostics->arena, "%.*s.o", (int)length, source);
    }
    return EXIT_SUCCESS;
}

bool parse_as65_options(Options *options, int argc, char **argv, Diagnostics *diagnostics,
                        int *status) {
    *options = (Options){.target = target_named("raw"),
                         .list_bytes = DEFAULT_LIST_BYTES,
                         .is_ca65 = is_called(argc, argv, "ca65")};
    options->ca65_syntax = options->is_ca65;
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "-mm") == 0) // getopt knows no short option of two letters
            argv[i] = "--memory-model";
    int option;
    while ((option = read_option(argc, argv, ":D:I:SUVW:dghil:o:st:vx", LONG_OPTIONS,
                                 diagnostics)) != -1) {
        if (option == 'h' || option == 'V') {
            const char *version = options->is_ca65 ? STAND_IN_VERSION("ca65")
                                                   : "as65 (chain65) " CHAIN65_VERSION "\n";
            if (option == 'h')
                fputs(USAGE, standard_output(diagnostics));
            else
                fputs(version, version_output(diagnostics, options->is_ca65));
            return false;
        }
        if (option == BAD_OPTION) {
            *status = EXIT_USAGE;
            return false;
        }
        const char *wanted = apply_option(options, option, diagnostics);
        if (wanted) {
            *status = report_usage_error(diagnostics, "'%s' is not %s", optarg, wanted);
            return false;
        }
    }
    *status = complete_options(options, argc - optind, argv + optind, diagnostics);
    return *status == EXIT_SUCCESS;
}
