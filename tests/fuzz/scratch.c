#include "tests/fuzz/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void finding(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dprintf(STDERR_FILENO, "FINDING: ");
    vdprintf(STDERR_FILENO, format, arguments);
    dprintf(STDERR_FILENO, "\n");
    va_end(arguments);
    abort();
}

Scratch scratch_enter(void) {
    const char *parent = getenv("TMPDIR");
    Scratch scratch = {.outside = open(".", O_RDONLY | O_DIRECTORY)};
    if (asprintf(&scratch.path, "%s/fuzz-XXXXXX", parent ? parent : "/tmp") < 0 ||
        !mkdtemp(scratch.path) || chdir(scratch.path) != 0)
        finding("cannot make a scratch folder: %s", strerror(errno));
    return scratch;
}

void scratch_leave(Scratch scratch) {
    DIR *folder = opendir(".");
    if (!folder)
        finding("cannot list %s: %s", scratch.path, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_type != DT_DIR)
            unlink(entry->d_name);
    closedir(folder);
    if (fchdir(scratch.outside) != 0 || rmdir(scratch.path) != 0)
        finding("cannot remove %s: %s", scratch.path, strerror(errno));
    close(scratch.outside);
    free(scratch.path);
}

void put_file(const char *name, const void *data, size_t size) {
    FILE *stream = fopen(name, "wb");
    if (!stream || fwrite(data, 1, size, stream) != size || fclose(stream) != 0)
        finding("cannot write %s: %s", name, strerror(errno));
}

void put_file_text(const char *name, const char *text) {
    put_file(name, text, strlen(text));
}

static bool is_inside(const char *path) {
    if (*path != '/' && !strstr(path, ".."))
        return true;
    errno = EACCES;
    return false;
}

int confined_open(const char *path, int flags, mode_t mode) {
    return is_inside(path) ? open(path, flags, mode) : -1;
}

FILE *confined_fopen(const char *path, const char *mode) {
    return is_inside(path) ? fopen(path, mode) : NULL;
}

int confined_stat(const char *path, struct stat *status) {
    return is_inside(path) ? stat(path, status) : -1;
}

int confined_lstat(const char *path, struct stat *status) {
    return is_inside(path) ? lstat(path, status) : -1;
}

int confined_access(const char *path, int mode) {
    return is_inside(path) ? access(path, mode) : -1;
}

ssize_t confined_readlink(const char *path, char *target, size_t size) {
    return is_inside(path) ? readlink(path, target, size) : -1;
}

DIR *confined_opendir(const char *path) {
    return is_inside(path) ? opendir(path) : NULL;
}

int confined_unlink(const char *path) {
    return is_inside(path) ? unlink(path) : -1;
}

int confined_mkdir(const char *path, mode_t mode) {
    return is_inside(path) ? mkdir(path, mode) : -1;
}
