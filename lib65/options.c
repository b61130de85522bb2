// The command line of GNU ar, in which letters called *keys* say what to do: `lib65 rcs lib.a x.o`.
#include "lib65/options.h"

#include "common/arguments.h"
#include "common/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char HELP[] =
    "Usage: lib65 [-]KEYS [MEMBER] [COUNT] ARCHIVE [OBJECT...]\n"
    "       lib65 --interface [-o FILE] OBJECT...\n"
    "       lib65 --header [--prefix TEXT] [-o FILE] OBJECT...\n"
    "Keeps objects in an ar archive, or writes a module's library file or a header for C.\n"
    "\n"
    "KEYS has one of these:\n"
    "  r  add the objects, or replace members of the same name\n"
    "  q  add the objects at the end, whatever members there are\n"
    "  m  move the members named to the end\n"
    "  d  delete the members named\n"
    "  t  list the members named, or all\n"
    "  p  print the members named, or all\n"
    "  x  extract the members named, or all, into this folder\n"
    "  s  only write the symbol index, as every change does\n"
    "and any of these:\n"
    "  a  with r or m, put them after MEMBER\n"
    "  b  put them before it, as is i\n"
    "  c  do not mention that the archive is new\n"
    "  v  name each member; with t, give its mode, owner, size and date too\n"
    "  U  record the dates, owners and modes of the objects\n"
    "  D  leave no member a date or an owner\n"
    "  u  with r, replace only members that are older than their objects\n"
    "  S  write no symbol index\n"
    "  T  make a thin archive, which names its objects and does not hold them\n"
    "  L  with r or q, an archive stands for its members\n"
    "  P  keep the folders in the names of members\n"
    "  N  a name means the member that is number COUNT among those that have it\n"
    "  C  with x, replace no file\n"
    "  o  with x, give each file its member's date\n"
    "\n"
    "  @FILE              stands for the words in FILE\n"
    "      --thin         the same as T\n"
    "      --interface    write the library file of each module in the objects and archives\n"
    "      --header       write a prototype for each proc that they export or declare\n"
    "      --prefix TEXT  begin the name of each prototype with TEXT\n"
    "  -o, --output FILE  write it to FILE, not to standard output\n"
    "      --diagnostics-format FORMAT  print messages as text (default) or json\n"
    "  -h, --help         print this help\n"
    "  -V, --version      print the version\n";

enum {
    OPTION_INTERFACE = 256,
    OPTION_HEADER,
    OPTION_PREFIX,
};

static bool choose(Options *options, Action action, Diagnostics *diagnostics) {
    if (options->action && options->action != action) {
        report_usage_error(diagnostics,
                           "give only one of r, q, m, d, t, p, x, --interface and --header");
        return false;
    }
    options->action = action;
    return true;
}

static bool take_key(Options *options, char key, Diagnostics *diagnostics) {
    switch (key) {
    case 'r': return choose(options, ACTION_REPLACE, diagnostics);
    case 'q': return choose(options, ACTION_APPEND, diagnostics);
    case 'm': return choose(options, ACTION_MOVE, diagnostics);
    case 'd': return choose(options, ACTION_DELETE, diagnostics);
    case 't': return choose(options, ACTION_LIST, diagnostics);
    case 'p': return choose(options, ACTION_PRINT, diagnostics);
    case 'x': return choose(options, ACTION_EXTRACT, diagnostics);
    case 's':
    case 'S':
        options->asks_for_index = key == 's';
        options->omits_index = key == 'S';
        break;
    case 'a': options->position = POSITION_AFTER; break;
    case 'b':
    case 'i': options->position = POSITION_BEFORE; break;
    case 'c': options->creates_quietly = true; break;
    case 'v': options->is_verbose = true; break;
    case 'u': options->only_if_newer = true; break;
    case 'o': options->restores_dates = true; break;
    case 'C': options->spares_files = true; break;
    case 'D': options->stamps = STAMPS_DROPPED; break;
    case 'U': options->stamps = STAMPS_REAL; break;
    case 'L': options->flattens = true; break;
    case 'N': options->takes_instance = true; break;
    case 'P': options->keeps_folders = true; break;
    case 'T': options->is_thin = true; break;
    default:
        report_usage_error(diagnostics, "unknown key '%s'",
                           printable(diagnostics->arena, (char[]){key, '\0'}));
        return false;
    }
    return true;
}

static bool take_dashed(Options *options, int argc, char **argv, Diagnostics *diagnostics) {
    static const struct option OPTIONS[] = {
        {"interface", no_argument, NULL, OPTION_INTERFACE},
        {"header", no_argument, NULL, OPTION_HEADER},
        {"prefix", required_argument, NULL, OPTION_PREFIX},
        {"thin", no_argument, NULL, 'T'},
        {"output", required_argument, NULL, 'o'},
        {"diagnostics-format", required_argument, NULL, OPTION_DIAGNOSTICS_FORMAT},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {0},
    };
    // After x, the o of a group is a key, and takes no file.
    if (argc > 1 && strncmp(argv[1], "-x", 2) == 0 && strchr(argv[1], 'o'))
        argv[1]++;
    bool is_sound = true;
    while (is_sound) {
        int option = read_option(argc, argv, ":rqmdtpxsabicvuCDLNPSTUo:hV", OPTIONS, diagnostics);
        switch (option) {
        case -1: return true;
        case OPTION_INTERFACE: is_sound = choose(options, ACTION_INTERFACE, diagnostics); break;
        case OPTION_HEADER: is_sound = choose(options, ACTION_HEADER, diagnostics); break;
        case OPTION_PREFIX: options->prefix = optarg; break;
        case 'o': options->output = optarg; break;
        case 'h': options->action = ACTION_HELP; return true;
        case 'V': *options = (Options){.shows_version = true}; return true;
        case OPTION_DIAGNOSTICS_FORMAT: break;
        case BAD_OPTION: return false;
        default: is_sound = take_key(options, (char)option, diagnostics);
        }
    }
    return is_sound;
}

static bool writes_text(const Options *options) {
    return options->action == ACTION_INTERFACE || options->action == ACTION_HEADER;
}

static const char *find_mistake(const Options *options) {
    if (options->prefix && options->action != ACTION_HEADER)
        return "--prefix goes only with --header";
    if (options->prefix && isdigit((unsigned char)*options->prefix))
        return "a name in C cannot begin with a digit";
    if (writes_text(options))
        return options->files.count ? NULL : "no object to read";
    if (!options->action)
        return "give one of the keys r, q, m, d, t, p, x and s, --interface or --header";
    if (options->output)
        return "-o goes only with --interface and --header";
    if (options->position && options->action != ACTION_REPLACE && options->action != ACTION_MOVE)
        return "a, b and i go only with r and m";
    if (!options->archive)
        return "no archive is named";
    return options->action == ACTION_INDEX && options->files.count
               ? "s alone takes only the archive; r adds objects"
               : NULL;
}

static bool take_instance(Options *options, const char *word, Diagnostics *diagnostics) {
    char *end;
    long long instance = strtoll(word, &end, 10);
    if (*end || instance < 1 || instance > UINT32_MAX) {
        report_usage_error(diagnostics, "N needs a count from 1 before the archive, not '%s'",
                           word);
        return false;
    }
    options->skipped_instances = (uint32_t)instance - 1;
    return true;
}

bool parse_lib65_options(Options *options, int argc, char **argv, Diagnostics *diagnostics) {
    *options = (Options){0};
    if (!take_dashed(options, argc, argv, diagnostics))
        return false;
    if (options->action == ACTION_HELP || options->shows_version)
        return true;
    int next = optind;
    if (!options->action && !options->asks_for_index && next < argc)
        for (const char *key = argv[next++]; *key; key++)
            if (!take_key(options, *key, diagnostics))
                return false;
    if (!options->action && options->asks_for_index)
        options->action = ACTION_INDEX;
    if (options->position && next < argc)
        options->anchor = argv[next++];
    if (options->takes_instance && next < argc &&
        !take_instance(options, argv[next++], diagnostics))
        return false;
    if (!writes_text(options) && next < argc)
        options->archive = argv[next++];
    for (; next < argc; next++)
        VECTOR_PUSH(diagnostics->arena, &options->files, argv[next]);
    const char *mistake = find_mistake(options);
    if (mistake)
        report_usage_error(diagnostics, "%s", mistake);
    return !mistake;
}
