// One run of map65: reads the options, finds out whether the file is a linked program, an object or
// an o65 module, and calls the chosen *view* for that kind of file.
#include "common/archive/archive.h"
#include "common/arguments.h"
#include "common/cc65/cc65.h"
#include "common/elf/linked_file.h"
#include "common/elf/object_file.h"
#include "common/files.h"
#include "common/version.h"
#include "map65/map65.h"
#include "map65/o65/o65.h"
#include "map65/views.h"

#include <errno.h>
#include <gelf.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: map65 [VIEW] FILE\n"
    "       map65 --diff [--json] OLD NEW\n"
    "Shows where ld65x put everything. FILE is the .elf file that ld65x writes beside its output.\n"
    "It may also be an object or an o65 module, of which only some views are possible.\n"
    "\n"
    "      --json       the map as JSON\n"
    "      --listing    final addresses, bytes and cycles, beside the source\n"
    "      --calls      the call tree, with what each routine changes and costs\n"
    "      --dot        the call graph, for Graphviz\n"
    "      --html       one web page: memory, zero page, the call graph and an index\n"
    "      --profile FILE  with --html: add the cycles that run65 --profile counted\n"
    "      --why NAME   why NAME or FILE:NAME is kept, and what it cannot share with\n"
    "      --contract NAME  what the routine NAME reads, returns and destroys\n"
    "      --adopt NAME  a patch that turns that routine's scratch bytes into temporaries\n"
    "      --labels vice|mesen|fceux\n"
    "                   labels for a debugger; FCEUX's are written beside the ROM\n"
    "      --diff       what grew, shrank, moved or got slower between two linked files\n"
    "      --diagnostics-format FORMAT  print messages as text (default) or json\n"
    "  -h, --help       print this help\n"
    "  -V, --version    print the version\n";

typedef struct {
    const char *option;
    int has_argument;
    View *of_program;
    View *of_object, *of_o65; // NULL where only a link has the answer
} Choice;

static const Choice PLAIN_MAP = {"", no_argument, print_text_map, print_object_text,
                                 print_o65_text};

static const Choice VIEWS[] = {
    {"json", no_argument, print_json_map, print_object_json, print_o65_json},
    {"listing", no_argument, print_listing, print_object_listing, NULL},
    {"calls", no_argument, print_call_tree, NULL, NULL},
    {"dot", no_argument, print_dot, NULL, NULL},
    {"html", no_argument, print_html_page, NULL, NULL},
    {"why", required_argument, print_reasons, NULL, NULL},
    {"contract", required_argument, print_contract, NULL, NULL},
    {"adopt", required_argument, print_adoption, NULL, NULL},
    {"labels", required_argument, export_labels, NULL, NULL},
};

enum {
    OPTION_PROFILE = 0x100,
    OPTION_DIFF,
    FIRST_VIEW // getopt_long's value for VIEWS[0]
};

// NULL if there is none.
static const char *linked_file_beside(const Report *report) {
    const char *beside = arena_format(report->arena, "%s.elf", report->path);
    return access(beside, R_OK) == 0 ? beside : NULL;
}

static void refuse_view(const Report *report, const Choice *choice, const char *kind,
                        const char *cure) {
    report_error(report->diagnostics, NOWHERE, "'--%s' needs a linked ELF file, but '%s' is %s",
                 choice->option, report->path, kind);
    report_note(report->diagnostics, NOWHERE, "%s", cure);
}

static void show_program(Report report, const Choice *choice, Elf *elf) {
    LinkedFile file;
    report.file = &file;
    if (linked_file_read(&file, elf, report.path, report.diagnostics))
        choice->of_program(&report);
    else if (linked_file_beside(&report))
        report_note(report.diagnostics, NOWHERE, "did you mean '%s'?", linked_file_beside(&report));
}

static void show_object(Report report, const Choice *choice, Elf *elf) {
    Object *object = ARENA_NEW(report.arena, Object);
    object_init(object, report.arena);
    report.object = object;
    report.diagnostics->origins = &object->origins;
    if (!choice->of_object)
        refuse_view(&report, choice, "an object",
                    "link it with ld65x, and give map65 the '.elf' file beside the output");
    else if (object_read(object, elf, report.path, report.diagnostics))
        choice->of_object(&report);
}

static void show_o65(Report report, const Choice *choice, Contents contents) {
    O65 o65;
    report.o65 = &o65;
    const char *beside = linked_file_beside(&report);
    if (!choice->of_o65)
        refuse_view(&report, choice, "an o65 file",
                    beside ? arena_format(report.arena, "give map65 '%s'", beside)
                           : "link it again, and give map65 the '.elf' file that ld65x writes "
                             "beside it");
    else if (o65_read(&o65, contents, report.path, report.diagnostics))
        choice->of_o65(&report);
}

// `report` has what the options say.
static void show_file(Report report, const Choice *choice, const char *path) {
    Diagnostics *diagnostics = report.diagnostics;
    Contents contents;
    struct stat status;
    if (!read_file(diagnostics->arena, path, &contents) || stat(path, &status) != 0) {
        report_error(diagnostics, NOWHERE, "cannot read '%s': %s", path, read_failure(errno));
        return;
    }
    report.written_at = status.st_mtime;
    report.path = path;
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(contents.data, contents.size);
    GElf_Ehdr header;
    if (is_o65(contents)) {
        show_o65(report, choice, contents);
    } else if (looks_like_archive(contents)) {
        report_error(diagnostics, NOWHERE, "'%s' is an archive", path);
        report_note(diagnostics, NOWHERE, "%s its objects, which map65 reads one at a time",
                    is_thin_archive(contents) ? "'lib65 t' lists" : "'lib65 x' extracts");
    } else if (is_cc65_object(contents) ||
               (gelf_getehdr(elf, &header) && header.e_type == ET_REL)) {
        show_object(report, choice, elf);
    } else {
        show_program(report, choice, elf);
    }
    elf_end(elf);
}

static void compare(const Report *older, View *view) {
    Report report = *older;
    report.older = older;
    show_file(report, &(Choice){"diff", .of_program = view}, older->argument);
}

// These are views of the old file, which stays open while the new one, their argument, is read.
static void compare_as_text(const Report *older) {
    compare(older, print_text_diff);
}

static void compare_as_json(const Report *older) {
    compare(older, print_json_diff);
}

static int finish(Diagnostics *diagnostics) {
    return finish_standard_output(diagnostics) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

static int print_text(Diagnostics *diagnostics, const char *text) {
    fputs(text, standard_output(diagnostics));
    return finish(diagnostics);
}

static int show(Diagnostics *diagnostics, const Choice *choice, const char *path,
                const char *argument, const char *profile_path) {
    Profile profile;
    if (profile_path && !profile_read(&profile, profile_path, diagnostics))
        return EXIT_BAD_INPUT;
    Report report = {
        .arena = diagnostics->arena,
        .diagnostics = diagnostics,
        .stream = standard_output(diagnostics),
        .argument = argument,
        .profile = profile_path ? &profile : NULL,
    };
    show_file(report, choice, path);
    return diagnostics->error_count ? EXIT_BAD_INPUT : finish(diagnostics);
}

static int show_difference(Diagnostics *diagnostics, const Choice *view, int count, char **paths) {
    if (view && view->of_program != print_json_map)
        return report_usage_error(diagnostics, "'--diff' does not go with '--%s'", view->option);
    if (count != 2)
        return report_usage_error(diagnostics, "'--diff' takes two files, the old and the new");
    Choice choice = {"diff", .of_program = view ? compare_as_json : compare_as_text};
    return show(diagnostics, &choice, paths[0], paths[1], NULL);
}

static int run(Diagnostics *diagnostics, int argc, char **argv) {
    struct option options[COUNT_OF(VIEWS) + 6] = {
        {"diagnostics-format", required_argument, NULL, OPTION_DIAGNOSTICS_FORMAT},
        {"profile", required_argument, NULL, OPTION_PROFILE},
        {"diff", no_argument, NULL, OPTION_DIFF},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'}};
    for (int i = 0; i < (int)COUNT_OF(VIEWS); i++)
        options[i + 5] =
            (struct option){VIEWS[i].option, VIEWS[i].has_argument, NULL, FIRST_VIEW + i};
    const Choice *view = NULL;
    const char *argument = NULL, *profile_path = NULL;
    bool compares = false;
    for (int option; (option = read_option(argc, argv, ":hV", options, diagnostics)) != -1;) {
        if (option == 'h')
            return print_text(diagnostics, HELP);
        if (option == 'V')
            return print_text(diagnostics, "map65 (chain65) " CHAIN65_VERSION "\n");
        if (option == BAD_OPTION)
            return EXIT_USAGE;
        if (option == OPTION_PROFILE)
            profile_path = optarg;
        compares |= option == OPTION_DIFF;
        if (option < FIRST_VIEW || option == OPTION_DIAGNOSTICS_FORMAT)
            continue;
        if (view)
            return report_usage_error(diagnostics, "one view at a time");
        view = &VIEWS[option - FIRST_VIEW];
        argument = optarg;
    }
    if (view && view->of_program == export_labels && !is_label_format(argument))
        return report_usage_error(diagnostics, "'--labels' takes vice, mesen or fceux, not '%s'",
                                  argument);
    if (profile_path && (!view || view->of_program != print_html_page))
        return report_usage_error(diagnostics, "'--profile' goes with '--html'");
    if (compares)
        return show_difference(diagnostics, view, argc - optind, argv + optind);
    if (optind != argc - 1)
        return report_usage_error(
            diagnostics, "%s", optind == argc ? "no file to read" : "more than one file to read");
    return show(diagnostics, view ? view : &PLAIN_MAP, argv[optind], argument, profile_path);
}

int map65_run(int argc, char **argv, Sink *sink) {
    return call_program("map65", run, argc, argv, sink);
}
