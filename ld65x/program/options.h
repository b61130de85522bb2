// What the command line asks for.
#ifndef LD65X_PROGRAM_OPTIONS_H
#define LD65X_PROGRAM_OPTIONS_H

#include "ld65x/program/link.h"
#include "ld65x/program/target.h"

#include <string.h>

typedef enum {
    SEARCH_NOWHERE,
    SEARCH_LAYOUTS,
    SEARCH_LIBRARIES,
    SEARCH_OBJECTS,
    SEARCH_KIND_COUNT,
} SearchKind;

typedef struct {
    const char *name; // a path, or what follows -l
    bool is_library;  // by -l
    SearchKind search;
    bool group_goes_on; // it stands between -( and -), and is not the last there
} Input;

typedef struct {
    const char *name;
    int32_t value;
} Definition;

typedef struct {
    const char *alias;
    CallMode mode;
} LinkChoice;

typedef enum {
    PHASES_AS_USUAL,
    PHASES_IN_ROM,
    PHASES_PACKED,
    PHASES_ON_DISK,
} PhaseSource;

struct Options {
    const char *output;
    const Target *target;                           // NULL for -C alone
    bool is_target_assumed;                         // neither -t nor -C was given
    const char *layout_path;                        // or NULL
    const char *entry;                              // NULL unless --entry was given
    const char *map_path, *label_path, *debug_path; // each NULL unless asked for
    const char *profile_path;                       // or NULL
    const char *dump_after;                         // the name of a pass, or "help"; or NULL
    const char *c_debugging;                        // the words of --debug-c, or NULL
    PhaseSource phases;
    bool times_passes;
    bool has_verbose_map;
    bool is_ld65;       // called by that name
    bool is_newer_ld65; // and to act as the later of the two, where they differ
    bool is_verbose;
    bool warns_of_padding;
    bool allows_duplicates;
    bool is_in_group; // while the arguments are read
    int32_t module_id;
    bool crunches;
    bool lints;
    bool optimises;
    bool fewest_bytes;
    bool writes_module;
    bool keeps_tests;
    bool has_start_address;
    int32_t start_address;
    VECTOR(Input) inputs;
    Strings folders[SEARCH_KIND_COUNT];
    VECTOR(Definition) definitions;
    Indexes scratch; // addresses
    Strings forced_imports;
    Strings response_files;
    VECTOR(LinkChoice) link_choices;
};

static inline bool lists_passes(const Options *options) {
    return options->dump_after && strcmp(options->dump_after, "help") == 0;
}

static inline bool has_start_up(const Options *options) {
    return options->target && options->target->start_up && !options->writes_module;
}

// A module, or a program without start-up code, is spared the rules of any platform.
static inline Platform platform_of(const Options *options) {
    return has_start_up(options) ? options->target->platform : PLATFORM_PLAIN;
}

static inline PhaseSource phase_source(const Options *options) {
    bool is_cartridge = options->target && options->target->is_cartridge;
    return options->phases ? options->phases : is_cartridge ? PHASES_IN_ROM : PHASES_PACKED;
}

// True if packed phases may lie beyond the layout. One of the program's own has all that is free.
static inline bool may_hide_phases(const Options *options) {
    return phase_source(options) == PHASES_PACKED && platform_of(options) == PLATFORM_C64 &&
           !options->target->is_cartridge && !options->layout_path;
}

static inline bool seeks_entry(const Options *options) {
    return !options->writes_module && (!options->is_ld65 || options->entry);
}

// With no start-up code, a built-in layout's image begins with the entry.
static inline bool begins_with_entry(const Options *options) {
    return options->target && !options->target->start_up && !options->writes_module;
}

#endif
