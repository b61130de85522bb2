#include "run65/program/options.h"

#include "common/arguments.h"
#include "common/files.h"
#include "common/version.h"
#include "run65/machines/machines.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: run65 [OPTION...] FILE [ARGUMENT...]\n"
    "Runs, checks, tests and profiles a program. FILE is the output of ld65x, or the .elf file\n"
    "beside it.\n"
    "\n"
    "      --machine NAME    run on this machine, whatever the file says\n"
    "      --cpu NAME        6502, 6502x, 65sc02 or 65c02\n"
    "      --load ADDRESS    FILE is a bare image, to be loaded here\n"
    "      --start ADDRESS   start here\n"
    "  -c, --cycles          print the cycles used\n"
    "  -x, --max-cycles N    exit with 124 after N cycles\n"
    "      --frames N        exit with 0 after N frames\n"
    "      --input FILE      the buttons and keys of each frame\n"
    "      --rom FOLDER      use the C64's ROMs basic, kernal and chargen from here\n"
    "      --screen[=PART]   print the C64's text, colours or border at the end\n"
    "      --trace           print each instruction\n"
    "      --peek NAME       print a variable, an address or FIRST-LAST at the end\n"
    "      --no-check        do not look for faults, which exit with 125\n"
    "      --interrupt-everywhere\n"
    "                        repeat the run with each handler entered at each instruction\n"
    "      --test            run the tests that ld65x --test kept, and print TAP\n"
    "      --profile FILE    write a profile, in callgrind's format\n"
    "      --coverage FILE   write the coverage, in lcov's format\n"
    "      --diagnostics-format FORMAT  print messages as text (default) or json\n"
    "  -h, --help            print this help\n"
    "  -V, --version         print the version\n";

enum {
    OPTION_MACHINE = 0x100,
    OPTION_CPU,
    OPTION_LOAD,
    OPTION_START,
    OPTION_FRAMES,
    OPTION_INPUT,
    OPTION_ROM,
    OPTION_SCREEN,
    OPTION_TRACE,
    OPTION_PEEK,
    OPTION_NO_CHECK,
    OPTION_EVERYWHERE,
    OPTION_TEST,
    OPTION_PROFILE,
    OPTION_COVERAGE,
};

static const struct option OPTIONS[] = {
    {"machine", required_argument, NULL, OPTION_MACHINE},
    {"cpu", required_argument, NULL, OPTION_CPU},
    {"load", required_argument, NULL, OPTION_LOAD},
    {"start", required_argument, NULL, OPTION_START},
    {"cycles", no_argument, NULL, 'c'},
    {"max-cycles", required_argument, NULL, 'x'},
    {"frames", required_argument, NULL, OPTION_FRAMES},
    {"input", required_argument, NULL, OPTION_INPUT},
    {"rom", required_argument, NULL, OPTION_ROM},
    {"screen", optional_argument, NULL, OPTION_SCREEN},
    {"trace", no_argument, NULL, OPTION_TRACE},
    {"peek", required_argument, NULL, OPTION_PEEK},
    {"no-check", no_argument, NULL, OPTION_NO_CHECK},
    {"interrupt-everywhere", no_argument, NULL, OPTION_EVERYWHERE},
    {"test", no_argument, NULL, OPTION_TEST},
    {"profile", required_argument, NULL, OPTION_PROFILE},
    {"coverage", required_argument, NULL, OPTION_COVERAGE},
    {"diagnostics-format", required_argument, NULL, OPTION_DIAGNOSTICS_FORMAT},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

bool parse_run_number(const char *text, uint64_t most, uint64_t *value) {
    size_t prefix = *text == '$' ? 1 : strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    const char *digits = text + prefix;
    if (!*digits || digits[strspn(digits, prefix ? "0123456789abcdefABCDEF" : "0123456789")])
        return false;
    errno = 0;
    *value = strtoull(digits, NULL, prefix ? 16 : 10);
    return !errno && *value <= most;
}

static bool read_address(int32_t *address, const char *option, Diagnostics *diagnostics) {
    uint64_t value;
    if (!parse_run_number(optarg, UINT16_MAX, &value))
        return !report_usage_error(diagnostics, "'%s' takes an address up to $FFFF, not '%s'",
                                   option, optarg);
    *address = (int32_t)value;
    return true;
}

static bool read_cpu(RunOptions *options, Diagnostics *diagnostics) {
    Cpu cpu;
    if (!cpu_from_name(optarg, &cpu) || cpu & OTHER_CPUS)
        return !report_usage_error(diagnostics,
                                   "'--cpu' takes 6502, 6502x, 65sc02 or 65c02, not '%s'", optarg);
    options->cpu = (int)model_of_cpus((CpuSet)cpu_of_rows(cpu));
    return true;
}

static bool read_screen_part(RunOptions *options, Diagnostics *diagnostics) {
    static const char *const PARTS[] = {"text", "colours", "border"};
    for (options->screen = SCREEN_TEXT; options->screen <= SCREEN_BORDER; options->screen++)
        if (!optarg || strcasecmp(optarg, PARTS[options->screen]) == 0)
            return true;
    return !report_usage_error(diagnostics, "'--screen' takes text, colours or border, not '%s'",
                               optarg);
}

// False after reporting a mistake.
static bool apply(RunOptions *options, int option, Diagnostics *diagnostics) {
    uint64_t frames;
    switch (option) {
    case OPTION_MACHINE:
        options->machine = optarg;
        return machine_named(optarg) ||
               !report_usage_error(diagnostics, "'--machine' takes %s, not '%s'",
                                   machine_names(diagnostics->arena), optarg);
    case OPTION_CPU: return read_cpu(options, diagnostics);
    case OPTION_LOAD: return read_address(&options->load, "--load", diagnostics);
    case OPTION_START: return read_address(&options->start, "--start", diagnostics);
    case 'x':
        return parse_run_number(optarg, INT64_MAX, &options->cycle_limit) ||
               !report_usage_error(diagnostics, "'-x' takes a number of cycles, not '%s'", optarg);
    case OPTION_FRAMES:
        if (!parse_run_number(optarg, UINT32_MAX, &frames) || !frames)
            return !report_usage_error(diagnostics, "'--frames' takes a number from 1, not '%s'",
                                       optarg);
        options->frames = (uint32_t)frames;
        break;
    case 'c': options->prints_cycles = true; break;
    case OPTION_INPUT: options->input = optarg; break;
    case OPTION_ROM: options->rom_folder = optarg; break;
    case OPTION_SCREEN: return read_screen_part(options, diagnostics);
    case OPTION_TRACE: options->traces = true; break;
    case OPTION_PEEK: VECTOR_PUSH(diagnostics->arena, &options->peeks, optarg); break;
    case OPTION_NO_CHECK: options->checks = false; break;
    case OPTION_EVERYWHERE: options->interrupts_everywhere = true; break;
    case OPTION_TEST: options->tests = true; break;
    case OPTION_PROFILE: options->profile = optarg; break;
    case OPTION_COVERAGE: options->coverage = optarg; break;
    default: return option != BAD_OPTION;
    }
    return true;
}

// As with sim65, all that follows a first argument for the program is the program's. But options
// straight after the file are run65's, as in `run65 game.nes --frames 60`.
bool read_run_options(RunOptions *options, int argc, char **argv, Diagnostics *diagnostics,
                      int *status) {
    *options = (RunOptions){.cpu = NOT_GIVEN,
                            .load = NOT_GIVEN,
                            .start = NOT_GIVEN,
                            .screen = NOT_GIVEN,
                            .checks = true};
    *status = EXIT_USAGE;
    VECTOR(char *) words = {0};
    for (int option; words.count < 2 &&
                     (option = read_option(argc, argv, "-:cx:hV", OPTIONS, diagnostics)) != -1;) {
        if (option == 'h' || option == 'V') {
            fputs(option == 'h' ? HELP : "run65 (chain65) " CHAIN65_VERSION "\n",
                  standard_output(diagnostics));
            *status = finish_standard_output(diagnostics) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
            return false;
        }
        if (option == 1)
            VECTOR_PUSH(diagnostics->arena, &words, optarg);
        else if (!apply(options, option, diagnostics))
            return false;
    }
    while (optind < argc)
        VECTOR_PUSH(diagnostics->arena, &words, argv[optind++]);
    if (!words.count)
        return !report_usage_error(diagnostics, "no file to run");
    options->path = words.at[0];
    options->arguments = words.at;
    options->argument_count = (int)words.count;
    return true;
}
