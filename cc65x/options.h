// What the command line asks for.
#ifndef CC65X_OPTIONS_H
#define CC65X_OPTIONS_H

#include "cc65x/lower/lower.h"
#include "common/make_rule.h"

// How far the work goes. The earliest that is asked for counts.
typedef enum {
    STAGE_LIST_FILES, // -M
    STAGE_PREPROCESS,
    STAGE_CHECK,
    STAGE_COMPILE,
    STAGE_LINK,
} Stage;

typedef enum {
    INPUT_BY_NAME, // only as the argument of -x
    INPUT_C,
    INPUT_PREPROCESSED,
    INPUT_ASSEMBLY,
    INPUT_LINKED,        // an object or an archive
    INPUT_LINKER_OPTION, // which keeps its place among those
} InputKind;

typedef struct {
    const char *text;
    InputKind kind;
} Input;

typedef struct {
    Stage stage;
    VECTOR(Input) inputs;
    const char *output; // or NULL
    LowerOptions code;  // but for the source
    Strings for_cpp, for_as65;
    InputKind language; // of the inputs that follow
    Strings warnings;   // the -W options that as65 and ld65x take too
    bool has_target, has_cpu, has_debug_info;
    bool has_no_library_headers;
    bool is_silent, is_verbose;

    bool writes_rule; // beside the object
    bool lists_library_headers;
    const char *rule_path; // or NULL
    MakeRule rule;         // with no files, and perhaps no targets
} CompilerOptions;

// False if there is nothing to compile, with the program's exit status in `status`.
bool parse_cc65x_options(CompilerOptions *options, int argc, char **argv, Diagnostics *diagnostics,
                         int *status);

#endif
