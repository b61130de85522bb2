// Makefiles for ld65 name files such as c64.lib or c64.cfg without a folder, and count on its
// search path. So we look where it does: the current folder, those of the options, that of LD65_LIB
// or its kin, CC65_HOME, and where cc65 is installed.
#include "ld65x/input/options.h"

#include "common/cc65/installation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *variable, *subfolder;
} PLACES[] = {
    [SEARCH_LAYOUTS] = {"LD65_CFG", "cfg"},
    [SEARCH_LIBRARIES] = {"LD65_LIB", "lib"},
    [SEARCH_OBJECTS] = {"LD65_OBJ", "lib"},
};

SearchKind search_kind_of(const char *name) {
    const char *ending = strrchr(name, '.');
    if (!ending)
        return SEARCH_NOWHERE;
    if (strcmp(ending, ".o") == 0 || strcmp(ending, ".obj") == 0)
        return SEARCH_OBJECTS;
    return strcmp(ending, ".a") == 0 || strcmp(ending, ".lib") == 0 ? SEARCH_LIBRARIES
                                                                    : SEARCH_NOWHERE;
}

// The folder is NULL for an environment variable that is not set.
static const char *file_in(Arena *arena, const char *folder, const char *name) {
    const char *path = folder && *folder ? arena_format(arena, "%s/%s", folder, name) : NULL;
    return path && access(path, F_OK) == 0 ? path : NULL;
}

const char *search_file(Arena *arena, const Options *options, SearchKind kind, const char *name) {
    if (kind == SEARCH_NOWHERE || *name == '/' || access(name, F_OK) == 0)
        return name;
    const char *path = NULL;
    for (uint32_t i = 0; !path && i < options->folders[kind].count; i++)
        path = file_in(arena, options->folders[kind].at[i], name);
    if (!path)
        path = file_in(arena, getenv(PLACES[kind].variable), name);
    if (!path)
        path = cc65_installed_file(arena, PLACES[kind].subfolder, name);
    return path ? path : name;
}
