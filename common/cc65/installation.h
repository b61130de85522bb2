// Projects name cc65's include files, layouts and libraries without a folder. The stand-ins take
// those of the cc65 that the project would be built with if they were not in its way.
#ifndef COMMON_CC65_INSTALLATION_H
#define COMMON_CC65_INSTALLATION_H

#include "common/arena.h"

#include <stdbool.h>

// Looks in `subfolder` (asminc, cfg or lib) of $CC65_HOME, and then of the cc65 that is first on
// PATH, or else of /usr/share/cc65. NULL if neither has the file.
const char *cc65_installed_file(Arena *arena, const char *subfolder, const char *name);

typedef enum {
    FOLDER_OTHER,
    FOLDER_OLDER, // cc65's include files, from when its cpu.mac still defined the CPUs' names
    FOLDER_NEWER,
} FolderKind;

// The folder, and the path of a file in one, may be NULL.
FolderKind kind_of_include_folder(Arena *arena, const char *folder);
bool is_newer_include(Arena *arena, const char *path);

bool installed_cc65_is_newer(Arena *arena);

#endif
