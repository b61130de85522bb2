#include "ld65x/input/options.h"

#include "common/arguments.h"
#include "common/cc65/installation.h"
#include "common/cc65/version.h"
#include "common/compile_commands.h"
#include "common/modules.h"
#include "common/version.h"
#include "ld65x/program/layout.h"

#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: ld65x [OPTION...] FILE...\n"
    "Links objects and archives into a program, and writes OUTPUT.elf beside it for map65.\n"
    "\n"
    "  -o, --output FILE         write the program to FILE (default a.out)\n"
    "  -t, --target NAME         raw (default), sim65, c64, c64-crt, nes, atari, apple2;\n"
    "                            or with banks: c64-magicdesk, c64-easyflash,\n"
    "                            nes-uxrom, nes-mmc1, nes-mmc3, atari-xegs\n"
    "                            as ld65: one of the layouts that cc65 installs\n"
    "  -C, --config FILE         take the memory layout from FILE\n"
    "      --print-target        print the target's layout and exit\n"
    "      --entry NAME          start at NAME (default main, or entry)\n"
    "  -S, --start-addr ADDRESS  set the layout's start address, %S\n"
    "  -D, --define NAME=VALUE   export a constant\n"
    "  -u, --force-import NAME   link and keep whatever exports NAME\n"
    "  -L, --lib-path FOLDER     look for libraries in FOLDER\n"
    "  -l, --library NAME        link what is needed of libNAME.a\n"
    "      --lib FILE, --obj FILE  link a library or an object, whatever its name\n"
    "      --obj-path FOLDER     look for objects in FOLDER\n"
    "      --cfg-path FOLDER     look for layouts in FOLDER\n"
    "  -(, --start-group         as ld65: search the libraries from here together,\n"
    "  -), --end-group           up to here\n"
    "      --large-alignment     accepted for ld65's sake; changes nothing\n"
    "      --allow-multiple-definition  take the first of two exports of one name\n"
    "      --module-id NUMBER    set the id in a layout's o65 file\n"
    "  -v, --verbose             name each object that is linked\n"
    "  -m, --mapfile FILE        write a map in ld65's format; -vm adds what is unused\n"
    "  -Ln FILE                  write the labels for VICE\n"
    "      --dbgfile FILE        write debug information in cc65's format\n"
    "      --module              write a loadable module, in the o65 format\n"
    "      --link ALIAS=MODE     call that module by direct, table or dynamic calls\n"
    "      --test                link the unit tests in place of the entry, for run65 --test\n"
    "      --crunch              make a program that unpacks itself\n"
    "      --lint                look for clobbered bytes, races and other mistakes\n"
    "      --scratch LIST        put temporaries in the old code's scratch bytes, as '$00-$0f'\n"
    "      --phases WHERE        keep the phases packed in memory (default), or on disk\n"
    "  -O                        optimise the whole program, written code included\n"
    "  -Os                       generate the shortest code, not the fastest\n"
    "      --profile FILE        place by the counts that run65 --profile wrote\n"
    "      --dump-after PASS     print the program after that pass; 'help' lists them\n"
    "      --time-passes         print the time that each pass takes\n"
    "      --debug-c WORDS       look for a fault in the compiler: verify, no-PASS, steps=N\n"
    "  -Wno-NAME, -Werror        silence a warning; make all warnings errors\n"
    "      --warnings-as-errors  make errors of the warnings that ld65 gives too\n"
    "      --warn-align-waste    warn of padding between objects\n"
    "      --color WHEN          colour the messages: on, off or auto (default)\n"
    "      --no-utf8             accepted for ld65's sake; changes nothing\n"
    "      --diagnostics-format FORMAT  print messages as text (default) or json\n"
    "  -h, --help                print this text and exit\n"
    "  -V, --version             print the version and exit\n";

enum {
    OPTION_INPUT = 1, // what getopt_long calls an argument that is no option
    OPTION_ENTRY = 256,
    OPTION_PRINT_TARGET,
    OPTION_MODULE,
    OPTION_LINK,
    OPTION_TEST,
    OPTION_LIBRARY_FILE,
    OPTION_OBJECT_FILE,
    OPTION_OBJECT_FOLDER,
    OPTION_LAYOUT_FOLDER,
    OPTION_DUPLICATES,
    OPTION_WITHOUT_EFFECT,
    OPTION_LD65_ERRORS,
    OPTION_ALIGNMENT_WASTE,
    OPTION_MODULE_ID,
    OPTION_DEBUG_FILE,
    OPTION_LABEL_FILE,
    OPTION_VERBOSE_MAP,
    OPTION_DUMP_AFTER,
    OPTION_TIME_PASSES,
    OPTION_DEBUG_C,
    OPTION_PROFILE,
    OPTION_PHASES,
    OPTION_CRUNCH,
    OPTION_LINT,
    OPTION_SCRATCH,
};

static const struct option LONG_OPTIONS[] = {
    {"output", required_argument, NULL, 'o'},
    {"target", required_argument, NULL, 't'},
    {"config", required_argument, NULL, 'C'},
    {"print-target", no_argument, NULL, OPTION_PRINT_TARGET},
    {"entry", required_argument, NULL, OPTION_ENTRY},
    {"start-addr", required_argument, NULL, 'S'},
    {"define", required_argument, NULL, 'D'},
    {"force-import", required_argument, NULL, 'u'},
    {"lib-path", required_argument, NULL, 'L'},
    {"library", required_argument, NULL, 'l'},
    {"module", no_argument, NULL, OPTION_MODULE},
    {"link", required_argument, NULL, OPTION_LINK},
    {"test", no_argument, NULL, OPTION_TEST},
    {"mapfile", required_argument, NULL, 'm'},
    {"dbgfile", required_argument, NULL, OPTION_DEBUG_FILE},
    {"lib", required_argument, NULL, OPTION_LIBRARY_FILE},
    {"obj", required_argument, NULL, OPTION_OBJECT_FILE},
    {"obj-path", required_argument, NULL, OPTION_OBJECT_FOLDER},
    {"cfg-path", required_argument, NULL, OPTION_LAYOUT_FOLDER},
    {"start-group", no_argument, NULL, '('},
    {"end-group", no_argument, NULL, ')'},
    {"allow-multiple-definition", no_argument, NULL, OPTION_DUPLICATES},
    {"large-alignment", no_argument, NULL, OPTION_WITHOUT_EFFECT},
    {"no-utf8", no_argument, NULL, OPTION_WITHOUT_EFFECT},
    {"warnings-as-errors", no_argument, NULL, OPTION_LD65_ERRORS},
    {"warn-align-waste", no_argument, NULL, OPTION_ALIGNMENT_WASTE},
    {"color", required_argument, NULL, OPTION_COLOUR},
    {"module-id", required_argument, NULL, OPTION_MODULE_ID},
    {"diagnostics-format", required_argument, NULL, OPTION_DIAGNOSTICS_FORMAT},
    {"dump-after", required_argument, NULL, OPTION_DUMP_AFTER},
    {"time-passes", no_argument, NULL, OPTION_TIME_PASSES},
    {"debug-c", required_argument, NULL, OPTION_DEBUG_C},
    {"profile", required_argument, NULL, OPTION_PROFILE},
    {"phases", required_argument, NULL, OPTION_PHASES},
    {"crunch", no_argument, NULL, OPTION_CRUNCH},
    {"lint", no_argument, NULL, OPTION_LINT},
    {"scratch", required_argument, NULL, OPTION_SCRATCH},
    {"verbose", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

// Hexadecimal after $ or 0x, octal after 0, else decimal.
static bool parse_number(const char *text, int64_t least, int64_t most, int32_t *number) {
    bool is_hex = *text == '$';
    const char *digits = text + is_hex;
    char *end;
    long long value = strtoll(digits, &end, is_hex ? 16 : 0);
    *number = (int32_t)value;
    return end != digits && !*end && value >= least && value <= most;
}

static void add_definition(Options *options, const char *text, Diagnostics *diagnostics) {
    size_t length = strcspn(text, "=");
    Definition definition = {.name = arena_string(diagnostics->arena, text, length)};
    if (length && text[length] &&
        parse_number(text + length + 1, INT32_MIN, INT32_MAX, &definition.value))
        VECTOR_PUSH(diagnostics->arena, &options->definitions, definition);
    else
        report_usage_error(diagnostics, "-D needs NAME=NUMBER, not '%s'", text);
}

static void add_link_choice(Options *options, const char *text, Diagnostics *diagnostics) {
    size_t length = strcspn(text, "=");
    LinkChoice choice = {arena_string(diagnostics->arena, text, length),
                         text[length] ? call_mode_named(text + length + 1) : CALL_BY_DEFAULT};
    if (length && choice.mode)
        VECTOR_PUSH(diagnostics->arena, &options->link_choices, choice);
    else
        report_usage_error(diagnostics, "--link needs ALIAS=direct, table or dynamic, not '%s'",
                           text);
}

// A list of addresses and ranges, as in `$00-$0f,$fb`.
static void add_scratch(Options *options, const char *text, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    for (const char *rest = text;; rest++) {
        size_t length = strcspn(rest, ",");
        char *start = arena_string(arena, rest, length), *dash = strchr(start, '-');
        if (dash)
            *dash = 0;
        int32_t first, last;
        if (!parse_number(start, 0, UINT8_MAX, &first) ||
            !parse_number(dash ? dash + 1 : start, first, UINT8_MAX, &last)) {
            report_usage_error(diagnostics,
                               "--scratch needs addresses in zero page, such as '$00-$0f,$fb' or "
                               "0-15, not '%s'",
                               text);
            return;
        }
        for (; first <= last; first++)
            VECTOR_PUSH(arena, &options->scratch, (uint32_t)first);
        rest += length;
        if (!*rest)
            return;
    }
}

static void set_layout(Options *options, const char *name, Diagnostics *diagnostics) {
    if (options->is_ld65 && options->layout_path)
        report_usage_error(diagnostics, "only one -C or -t may be given");
    options->layout_path = name;
}

static void set_target(Options *options, const char *name, Diagnostics *diagnostics) {
    if (options->is_ld65) {
        name = strcmp(name, "geos") == 0 ? "geos-cbm" : name;
        set_layout(options, arena_format(diagnostics->arena, "%s.cfg", name), diagnostics);
        return;
    }
    options->target = find_target(name);
    if (!options->target)
        report_usage_error(diagnostics, "unknown target '%s'; the targets are %s", name,
                           target_names(diagnostics->arena));
}

static void add_input(Options *options, Input input, Arena *arena) {
    input.group_goes_on = options->is_in_group;
    VECTOR_PUSH(arena, &options->inputs, input);
}

static void mark_group(Options *options, bool begins, Diagnostics *diagnostics) {
    if (options->is_in_group == begins)
        report_usage_error(diagnostics,
                           begins ? "groups cannot be nested" : "no group is open for '-)'");
    if (options->inputs.count)
        VECTOR_LAST(&options->inputs).group_goes_on = false;
    options->is_in_group = begins;
}

// False if it is not one that says which files to read, or where they are.
static bool apply_input_option(Options *options, int option, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    switch (option) {
    case OPTION_INPUT:
        add_input(options, (Input){optarg, .search = search_kind_of(optarg)}, arena);
        break;
    case 'l': add_input(options, (Input){optarg, .is_library = true}, arena); break;
    case OPTION_LIBRARY_FILE:
        add_input(options, (Input){optarg, .search = SEARCH_LIBRARIES}, arena);
        break;
    case OPTION_OBJECT_FILE:
        add_input(options, (Input){optarg, .search = SEARCH_OBJECTS}, arena);
        break;
    case '(':
    case ')': mark_group(options, option == '(', diagnostics); break;
    case 'L': VECTOR_PUSH(arena, &options->folders[SEARCH_LIBRARIES], optarg); break;
    case OPTION_OBJECT_FOLDER: VECTOR_PUSH(arena, &options->folders[SEARCH_OBJECTS], optarg); break;
    case OPTION_LAYOUT_FOLDER: VECTOR_PUSH(arena, &options->folders[SEARCH_LAYOUTS], optarg); break;
    default: return false;
    }
    return true;
}

static void set_phases(Options *options, const char *word, Diagnostics *diagnostics) {
    options->phases = strcmp(word, "disk") == 0 ? PHASES_ON_DISK : PHASES_PACKED;
    if (options->phases == PHASES_PACKED && strcmp(word, "packed") != 0)
        report_usage_error(diagnostics, "--phases takes 'packed' or 'disk', not '%s'", word);
}

// A project that links cleanly with ld65 must not fail on a warning that only we give.
static void make_errors_of_ld65_warnings(Diagnostics *diagnostics) {
    static const Warning SHARED[] = {WARN_ADDRESS_SIZE,      WARN_ALIGNMENT_WASTE,
                                     WARN_DISCARDED_DATA,    WARN_MISSING_SEGMENT,
                                     WARN_SEGMENT_ALIGNMENT, WARN_USER};
    for (size_t i = 0; i < COUNT_OF(SHARED); i++)
        diagnostics->is_error[SHARED[i]] = true;
}

static void apply_option(Options *options, int option, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    switch (option) {
    case 'v': options->is_verbose = true; break;
    case OPTION_DUPLICATES: options->allows_duplicates = true; break;
    case OPTION_DIAGNOSTICS_FORMAT: // read_option has applied this and the next
    case OPTION_COLOUR:
    case OPTION_WITHOUT_EFFECT: break;
    case OPTION_LD65_ERRORS: make_errors_of_ld65_warnings(diagnostics); break;
    case OPTION_ALIGNMENT_WASTE: options->warns_of_padding = true; break;
    case OPTION_MODULE_ID:
        if (!parse_number(optarg, 0, UINT16_MAX, &options->module_id))
            report_usage_error(diagnostics, "--module-id needs a number up to 65535, not '%s'",
                               optarg);
        break;
    case OPTION_DUMP_AFTER: options->dump_after = optarg; break;
    case OPTION_TIME_PASSES: options->times_passes = true; break;
    case OPTION_DEBUG_C: options->c_debugging = optarg; break;
    case OPTION_PROFILE: options->profile_path = optarg; break;
    case 'o': options->output = optarg; break;
    case 'm': options->map_path = optarg; break;
    case OPTION_VERBOSE_MAP: options->has_verbose_map = true; break;
    case OPTION_LABEL_FILE: options->label_path = optarg; break;
    case OPTION_DEBUG_FILE: options->debug_path = optarg; break;
    case 't': set_target(options, optarg, diagnostics); break;
    case 'C': set_layout(options, optarg, diagnostics); break;
    case OPTION_ENTRY: options->entry = optarg; break;
    case OPTION_MODULE: options->writes_module = true; break;
    case OPTION_PHASES: set_phases(options, optarg, diagnostics); break;
    case OPTION_CRUNCH: options->crunches = true; break;
    case OPTION_LINT: options->lints = true; break;
    case OPTION_SCRATCH: add_scratch(options, optarg, diagnostics); break;
    case OPTION_TEST: options->keeps_tests = true; break;
    case OPTION_LINK: add_link_choice(options, optarg, diagnostics); break;
    case 'S':
        options->has_start_address = true;
        if (!parse_number(optarg, 0, MAX_LAYOUT_VALUE, &options->start_address))
            report_usage_error(diagnostics, "-S needs an address such as 0x0801, not '%s'", optarg);
        break;
    case 'D': add_definition(options, optarg, diagnostics); break;
    case 'u': // ld65 takes an address size after a colon, which means nothing here
        VECTOR_PUSH(arena, &options->forced_imports,
                    arena_string(arena, optarg, strcspn(optarg, ":")));
        break;
    case 'O':
        *(optarg ? &options->fewest_bytes : &options->optimises) = true;
        if (optarg && strcmp(optarg, "s") != 0)
            report_usage_error(diagnostics, "unknown option '-O%s'", optarg);
        break;
    default:
        if (!diagnostics_configure(diagnostics, optarg))
            report_usage_error(diagnostics, "unknown warning option '-W%s'", optarg);
    }
}

// Like read_option, but it knows ld65's two options of two letters.
static int next_option(int argc, char **argv, Diagnostics *diagnostics) {
    const char *word = optind < argc ? argv[optind] : "";
    if (strcmp(word, "-vm") == 0) {
        optind++;
        return OPTION_VERBOSE_MAP;
    }
    if (strcmp(word, "-Ln") != 0)
        return read_option(argc, argv, "-:o:t:C:S:D:u:L:l:m:O::W:hV()v", LONG_OPTIONS, diagnostics);
    if (++optind == argc) {
        report_missing_argument(diagnostics, word);
        return BAD_OPTION;
    }
    optarg = argv[optind++];
    return OPTION_LABEL_FILE;
}

// Sets `text` if an option only asks for something to be printed. True if one asks for the layout.
static bool read_words(Options *options, int argc, char **argv, Diagnostics *diagnostics,
                       const char **text) {
    bool prints_target = false;
    optind = 0;
    (void)getopt(1, argv, "-"); // starts getopt afresh, before next_option takes any word from it
    while (!*text && !diagnostics->error_count) {
        int option = next_option(argc, argv, diagnostics);
        if (option == -1 || option == BAD_OPTION)
            break;
        if (option == 'h')
            *text = HELP;
        else if (option == 'V')
            *text = options->is_ld65 ? STAND_IN_VERSION("ld65")
                                     : "ld65x (chain65) " CHAIN65_VERSION "\n";
        else if (option == OPTION_PRINT_TARGET)
            prints_target = true;
        else if (!apply_input_option(options, option, diagnostics))
            apply_option(options, option, diagnostics);
    }
    for (; optind < argc; optind++)
        add_input(options, (Input){argv[optind], .search = search_kind_of(argv[optind])},
                  diagnostics->arena);
    return prints_target;
}

// These options come before those of the command line, so they reach a build that nobody has
// edited.
static bool read_environment(Options *options, Diagnostics *diagnostics, const char **text,
                             Strings *recorded) {
    const char *value = getenv("LD65X_OPTIONS");
    if (!value)
        return false;
    int count;
    char **words, program[] = "ld65x";
    if (!split_words(diagnostics->arena, program, value, &count, &words))
        report_usage_error(diagnostics, "a quote is not closed");
    foresee_format(diagnostics->sink, count, words);
    *recorded = words_to_record(diagnostics, count - 1, words + 1);
    bool prints_target = read_words(options, count, words, diagnostics, text);
    if (!diagnostics->error_count && !*text && options->inputs.count)
        report_usage_error(diagnostics, "'%s' is not an option", options->inputs.at[0].name);
    if (diagnostics->error_count)
        report_note(diagnostics, NOWHERE, "this comes from LD65X_OPTIONS in the environment: %s",
                    value);
    return prints_target;
}

// With the words that the environment has added.
static void record_link(Diagnostics *diagnostics, Strings given, Strings added,
                        const char *output) {
    Strings words = {0};
    for (uint32_t i = 0; i < given.count; i++) {
        VECTOR_PUSH(diagnostics->arena, &words, given.at[i]);
        for (uint32_t k = 0; !i && k < added.count; k++)
            VECTOR_PUSH(diagnostics->arena, &words, added.at[k]);
    }
    record_command(diagnostics, words, output, output);
}

static void read_arguments(Options *options, int argc, char **argv, Diagnostics *diagnostics,
                           const char **text) {
    Strings given = words_to_record(diagnostics, argc, argv), added = {0};
    bool prints_target = read_environment(options, diagnostics, text, &added);
    prints_target |= read_words(options, argc, argv, diagnostics, text);
    if (!*text && !diagnostics->error_count && options->inputs.count)
        record_link(diagnostics, given, added, options->output);
    if (options->layout_path)
        options->layout_path =
            search_file(diagnostics->arena, options, SEARCH_LAYOUTS, options->layout_path);
    if (!options->target && (!options->layout_path || prints_target)) {
        options->target = find_target("raw");
        options->is_target_assumed = true;
    }
    if (prints_target && !*text)
        *text = options->writes_module ? module_layout() : options->target->layout;
}

static void check_options(const Options *options, Diagnostics *diagnostics) {
    if (!options->inputs.count)
        report_usage_error(diagnostics, "no input files");
    else if (options->is_in_group)
        report_usage_error(diagnostics, "the group that '-(' opens has no '-)'");
    else if (options->is_ld65 && !options->layout_path && !options->writes_module)
        report_usage_error(diagnostics, "no layout; name one with -C or -t");
    else if (!*options->output)
        report_usage_error(diagnostics, "the output file's name is empty");
    else if (options->writes_module &&
             (options->layout_path || options->has_start_address || options->entry))
        report_usage_error(
            diagnostics,
            "a module has its own layout and no entry, so --module takes no -C, -S or --entry");
    else if (options->writes_module && options->scratch.count)
        report_usage_error(
            diagnostics, "the loader gives a module its zero page, so --module takes no --scratch");
    else if (options->crunches && !options->writes_module &&
             (!has_start_up(options) || options->layout_path || options->target->is_cartridge ||
              platform_of(options) == PLATFORM_PLAIN))
        report_usage_error(diagnostics,
                           "--crunch needs --module, or -t c64, atari or apple2 with no -C");
    else if (options->writes_module && options->keeps_tests)
        report_usage_error(diagnostics,
                           "a module cannot run by itself; leave out --module to test it");
    else if (options->phases == PHASES_ON_DISK && options->target && options->target->is_cartridge)
        report_usage_error(diagnostics, "target %s is a cartridge, whose phases come from ROM",
                           options->target->name);
    else if (options->has_start_address && !options->layout_path && options->target &&
             options->target->has_fixed_start)
        report_usage_error(diagnostics, "target %s has a fixed start address, so -S cannot set it",
                           options->target->name);
}

bool parse_options(Options *options, int argc, char **argv, Diagnostics *diagnostics, int *status) {
    *options = (Options){.output = "a.out", .is_ld65 = is_called(argc, argv, "ld65")};
    options->is_newer_ld65 =
        options->is_ld65 && (wants_newer_cc65() || installed_cc65_is_newer(diagnostics->arena));
    const char *text = NULL;
    if (expand_response_files(&argc, &argv, &options->response_files, diagnostics))
        read_arguments(options, argc, argv, diagnostics, &text);
    *status = EXIT_USAGE;
    if (diagnostics->error_count)
        return false;
    if (text) {
        fputs(text, text == HELP ? standard_output(diagnostics)
                                 : version_output(diagnostics, options->is_ld65));
        *status = finish_standard_output(diagnostics) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    } else if (!lists_passes(options)) {
        check_options(options, diagnostics);
    }
    return !text && !diagnostics->error_count;
}
