#include "common/cc65/installation.h"

#include "common/files.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *existing_file(Arena *arena, const char *home, const char *subfolder,
                                 const char *name) {
    const char *path = arena_format(arena, "%s/%s/%s", home, subfolder, name);
    return access(path, F_OK) == 0 ? path : NULL;
}

// A checkout of cc65 has its files beside bin/, and an installed one has them in share/cc65. Our
// own ca65 is a link to a program of another name.
static const char *home_of(Arena *arena, const char *program) {
    char resolved[PATH_MAX];
    if (!realpath(program, resolved) || strcmp(strrchr(resolved, '/'), "/ca65") != 0)
        return NULL;
    const char *prefix = dirname(dirname(resolved));
    const char *homes[] = {arena_format(arena, "%s", prefix),
                           arena_format(arena, "%s/share/cc65", prefix)};
    for (size_t i = 0; i < sizeof homes / sizeof *homes; i++)
        if (existing_file(arena, homes[i], "asminc", "."))
            return homes[i];
    return NULL;
}

static const char *home_by_path(Arena *arena) {
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        int length = (int)strcspn(rest, ":");
        const char *home = home_of(arena, arena_format(arena, "%.*s/ca65", length, rest));
        if (home)
            return home;
        rest += length + (rest[length] == ':');
    }
    return "/usr/share/cc65";
}

const char *cc65_installed_file(Arena *arena, const char *subfolder, const char *name) {
    const char *home = getenv("CC65_HOME");
    const char *path = home && *home ? existing_file(arena, home, subfolder, name) : NULL;
    return path ? path : existing_file(arena, home_by_path(arena), subfolder, name);
}

FolderKind kind_of_include_folder(Arena *arena, const char *folder) {
    Contents cpus;
    if (!folder || access(arena_format(arena, "%s/longbranch.mac", folder), F_OK) != 0 ||
        !read_file(arena, arena_format(arena, "%s/cpu.mac", folder), &cpus))
        return FOLDER_OTHER;
    const char name[] = "CPU_ISET_";
    return memmem(cpus.data, cpus.size, name, sizeof name - 1) ? FOLDER_OLDER : FOLDER_NEWER;
}

bool is_newer_include(Arena *arena, const char *path) {
    const char *slash = path ? strrchr(path, '/') : NULL;
    const char *folder = slash ? arena_string(arena, path, (size_t)(slash - path)) : ".";
    return path && kind_of_include_folder(arena, folder) == FOLDER_NEWER;
}

bool installed_cc65_is_newer(Arena *arena) {
    return is_newer_include(arena, cc65_installed_file(arena, "asminc", "cpu.mac"));
}
