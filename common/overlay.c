// An editor's unsaved texts must count, and a build that it asks for must leave the project alone.
// So a sink may name an *overlay*: a folder in which a file has its absolute path once more. Files
// are read from there if they are there, and are always written there.
#include "common/files.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *canonical_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    if (realpath(path, real))
        return arena_string(arena, real, strlen(real));
    const char *folder = folder_of(arena, path);
    if (strcmp(folder, path) == 0 || strlen(path) >= PATH_MAX)
        return "/";
    const char *name = basename(arena_string(arena, path, strlen(path)));
    folder = canonical_path(arena, folder);
    if (strcmp(name, "..") == 0)
        return folder_of(arena, folder);
    return strcmp(name, ".") == 0 ? folder
                                  : arena_format(arena, "%s/%s", folder[1] ? folder : "", name);
}

const char *path_in_overlay(Arena *arena, const char *overlay, const char *path) {
    return arena_format(arena, "%s%s", overlay, canonical_path(arena, path));
}

const char *path_to_read(const Diagnostics *diagnostics, const char *path) {
    const char *overlay = diagnostics->overlay;
    const char *own = overlay ? path_in_overlay(diagnostics->arena, overlay, path) : NULL;
    return own && access(own, F_OK) == 0 ? own : path;
}

void make_folders_for(Arena *arena, const char *path) {
    const char *folder = folder_of(arena, path);
    if (access(folder, F_OK) == 0 || strcmp(folder, path) == 0)
        return;
    make_folders_for(arena, folder);
    mkdir(folder, S_IRWXU);
}
