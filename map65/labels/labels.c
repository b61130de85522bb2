// --labels: chooses the debugger's format, and makes the names fit its rules.
#include "map65/labels/labels.h"

#include "map65/views.h"

#include <string.h>

// Commands for VICE's monitor. It takes any number of names for an address, and knows no banks.
static void print_vice_labels(const Report *report, const Cartridge *cartridge, Labels *labels) {
    (void)cartridge;
    sort_labels(labels);
    spell_labels(report->arena, labels, (NameRules){"@", VICE_REGISTERS});
    FOR_EACH (label, labels)
        if (label->address < address_space_of(report->file->cpus))
            fprintf(report->stream, "al %06X .%s\n", label->address, label->spelling);
    Breakpoints breakpoints = list_breakpoints(report->arena, report->file);
    FOR_EACH (breakpoint, &breakpoints)
        if (breakpoint->address < ADDRESS_SPACE)
            fprintf(report->stream, "break $%04X\n", breakpoint->address);
}

typedef struct {
    const char *name;
    LabelFormat *write;
    bool is_for_nes;
} Format;

static const Format FORMATS[] = {
    {"vice", print_vice_labels, false},
    {"mesen", print_mesen_labels, true},
    {"fceux", write_fceux_labels, true},
};

static const Format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (strcmp(FORMATS[i].name, name) == 0)
            return &FORMATS[i];
    return NULL;
}

bool is_label_format(const char *name) {
    return format_named(name);
}

void spell_labels(Arena *arena, Labels *labels, NameRules rules) {
    Spellings names = {0};
    FOR_EACH (label, labels)
        VECTOR_PUSH(arena, &names,
                    (Spelling){label->name, .turn = label->rank == RANK_BREAKPOINT ? TURN_LAST
                                                    : label->is_exported           ? TURN_EXPORT
                                                                                   : TURN_PRIVATE});
    spell_names(arena, &names, rules);
    for (uint32_t i = 0; i < names.count; i++) {
        labels->at[i].spelling = names.at[i].spelling;
        labels->at[i].is_renamed = names.at[i].is_renamed;
    }
}

static void mention_relocation(const Report *report) {
    FOR_EACH (unit, &report->file->units) {
        if (!unit->moves_by)
            continue;
        report_note(report->diagnostics, NOWHERE,
                    "the labels are where the file was linked; they do not follow what a loader "
                    "moves");
        return;
    }
}

void export_labels(const Report *report) {
    Diagnostics *diagnostics = report->diagnostics;
    const Format *format = format_named(report->argument);
    Cartridge cartridge = find_cartridge(report->file);
    if (report->file->failed) {
        report_error(diagnostics, NOWHERE, "'%s' is of a link that failed, so it has no labels",
                     report->path);
        report_note(diagnostics, NOWHERE, "without '--labels', map65 shows what did not fit");
    } else if (format->is_for_nes && !cartridge.is_present) {
        report_error(diagnostics, NOWHERE,
                     "'--labels %s' is for the NES, but the program of '%s' has no iNES header",
                     format->name, report->path);
        report_note(diagnostics, NOWHERE, "link it with '-t nes', or ask for '--labels vice'");
    } else {
        Labels labels = list_labels(report, &cartridge);
        if (format->is_for_nes)
            label_breakpoints(report, &cartridge, &labels);
        mention_relocation(report);
        format->write(report, &cartridge, &labels);
    }
}
