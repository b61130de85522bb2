// The command line: ar's keys, --interface or --header; or ar65's operations.
#ifndef LIB65_OPTIONS_H
#define LIB65_OPTIONS_H

#include "common/diagnostics.h"

typedef enum {
    ACTION_NONE,
    ACTION_REPLACE,
    ACTION_APPEND,
    ACTION_MOVE,
    ACTION_DELETE,
    ACTION_LIST,
    ACTION_PRINT,
    ACTION_EXTRACT,
    ACTION_INDEX,
    ACTION_INTERFACE,
    ACTION_HEADER,
    ACTION_HELP,
} Action;

typedef enum {
    POSITION_END,
    POSITION_AFTER,
    POSITION_BEFORE,
} Position;

typedef enum {
    STAMPS_BLANK,   // for new members; old ones keep theirs
    STAMPS_DROPPED, // D
    STAMPS_REAL,    // U
} Stamps;

typedef struct {
    Action action;
    const char *archive;
    const char *output; // of --interface or --header; NULL for standard output
    const char *prefix; // or NULL
    Strings files;
    Position position;
    const char *anchor; // the member that the position counts from
    bool takes_instance;
    uint32_t skipped_instances; // of the members that share a name
    Stamps stamps;
    bool is_thin;
    bool keeps_folders; // in the names of members
    bool flattens;      // an archive that is added stands for its members
    bool only_if_newer;
    bool spares_files; // that have the name of a member to extract
    bool restores_dates;
    bool omits_index;
    bool creates_quietly;
    bool is_verbose;
    bool asks_for_index;
    bool shows_version; // before the action, if there is one
    bool is_ar65;
} Options;

extern const char HELP[];
extern const char AR65_HELP[];

// False after reporting a mistake.
bool parse_lib65_options(Options *options, int argc, char **argv, Diagnostics *diagnostics);
bool parse_ar65_options(Options *options, int argc, char **argv, Diagnostics *diagnostics);

#endif
