// What the command line asks for.
#ifndef AS65_OPTIONS_H
#define AS65_OPTIONS_H

#include "as65/as65.h"
#include "common/diagnostics.h"
#include "common/instructions.h"
#include "common/targets.h"

typedef struct {
    const char *name;
    int64_t value;
} Predefinition;

typedef struct {
    const char *source, *object, *listing, *dependencies, *full_dependencies;
    Strings include_folders, binary_folders;
    VECTOR(Predefinition) predefinitions;
    const InlineAssembly *inline_assembly; // to be read in place of the source, or NULL
    const Origins *inline_origins;
    const Target *target;
    Cpu cpu;
    uint32_t features;    // Feature
    uint32_t list_bytes;  // 0 for all
    uint32_t page_length; // of a listing in ca65's form; 0 for no pages
    uint8_t expansions;   // how much of them such a listing shows: how often -x was given
    bool lists_segments;
    bool has_cpu;
    bool is_newer; // where cc65 2.19 and the later cc65 conflict, the later one holds
    bool relaxes_checks;
    bool warns_of_padding;
    bool has_far_code; // the memory model
    bool is_ca65;      // by the name that it was called by
    bool has_default_object;
    bool ca65_syntax;
    bool auto_import;
    bool checks;
    bool debug_info;
} Options;

// Also defines its symbols.
void choose_target(Options *options, Arena *arena, const Target *target);

// False if there is nothing to assemble, with the program's exit status in `status`.
bool parse_as65_options(Options *options, int argc, char **argv, Diagnostics *diagnostics,
                        int *status);

#endif
