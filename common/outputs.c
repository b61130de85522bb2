// A build that fails or is killed must not leave half a file, which make would take for up to date.
// So each output is written as a draft in the same folder, and renamed once all are complete.
// Devices and pipes cannot be renamed over, so they are written in place.
#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

void report_unwritable(Outputs *outputs, const char *path, const char *reason) {
    report_error(outputs->diagnostics, NOWHERE, "cannot write '%s': %s", path, reason);
}

const char *folder_of(Arena *arena, const char *path) {
    return dirname(arena_string(arena, path, strlen(path)));
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool leads_to(const char *path, const struct stat *file) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

static bool same_file(const char *a, const char *b) {
    struct stat status;
    return stat(a, &status) == 0 && leads_to(b, &status);
}

// True of a name in /proc/self/fd, where /dev/stdout leads. That file is open already, and others
// may write to it, so it must not be replaced or truncated.
static bool is_own_descriptor(Arena *arena, const char *path) {
    return same_file(folder_of(arena, path), "/proc/self/fd");
}

// realpath will not do, as the file at the end of the links need not exist yet.
static const char *follow_links(Arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MAX_LINKS && (length = readlink(path, target, sizeof target)) > 0 &&
                    !is_own_descriptor(arena, path);
         i++)
        path = *target == '/'
                   ? arena_string(arena, target, (size_t)length)
                   : arena_format(arena, "%s/%.*s", folder_of(arena, path), (int)length, target);
    return path;
}

bool is_written_in_place(Arena *arena, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno != ENOENT;
    return !S_ISREG(status.st_mode) || is_own_descriptor(arena, follow_links(arena, path));
}

// Why the output must not be written, or NULL.
static const char *find_clash(const Outputs *outputs, const char *path) {
    Arena *arena = outputs->arena;
    struct stat status;
    if (stat(path, &status) == 0)
        FOR_EACH (input, &outputs->inputs)
            if (leads_to(*input, &status))
                return "it is also an input";
    FOR_EACH (other, &outputs->files)
        if (other->draft_path && strcmp(last_part(other->final_path), last_part(path)) == 0 &&
            same_file(folder_of(arena, other->final_path), folder_of(arena, path)))
            return "it is named for two outputs";
    return NULL;
}

const char *why_spared(const Outputs *outputs, const char *path, OwnerTest *is_ours,
                       const void *context) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return find_clash(outputs, path);
    if (is_written_in_place(outputs->arena, path) || stat(path, &status) != 0)
        return "it is not a regular file";
    const char *clash = find_clash(outputs, follow_links(outputs->arena, path));
    return clash || is_ours(path, context) ? clash : "chain65 did not write what is in it";
}

static FILE *open_draft(Arena *arena, Output *output) {
    const char *folder = folder_of(arena, output->final_path);
    for (unsigned attempt = 0;; attempt++) {
        output->draft_path = arena_format(arena, "%s/.draft-%d-%u", folder, getpid(), attempt);
        FILE *stream = fopen(output->draft_path, "wbxe");
        if (stream || errno != EEXIST)
            return stream;
    }
}

static FILE *open_in_place(Arena *arena, const Output *output, const char *path) {
    if (!is_own_descriptor(arena, output->final_path))
        return fopen(path, "wbe");
    int descriptor = dup((int)strtol(last_part(output->final_path), NULL, 10));
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

FILE *outputs_open(Outputs *outputs, const char *path) {
    diagnostics_flush(outputs->diagnostics); // the path may lead to where the messages go
    Output output = {.path = path};
    if (outputs->diagnostics->overlay) {
        path = path_in_overlay(outputs->arena, outputs->diagnostics->overlay, path);
        make_folders_for(outputs->arena, path);
    }
    bool is_plain = !is_written_in_place(outputs->arena, path);
    output.final_path = follow_links(outputs->arena, path);
    const char *clash = is_plain ? find_clash(outputs, output.final_path) : NULL;
    if (!clash)
        output.stream = is_plain ? open_draft(outputs->arena, &output)
                                 : open_in_place(outputs->arena, &output, path);
    if (output.stream)
        VECTOR_PUSH(outputs->arena, &outputs->files, output);
    else
        report_unwritable(outputs, output.path, clash ? clash : strerror(errno));
    return output.stream;
}

// 0, or an error number. A stream does not remember why an earlier write failed, so one more byte
// is written to find out.
static int flush_stream(FILE *stream) {
    if (fflush(stream) != 0)
        return errno;
    if (!ferror(stream))
        return 0;
    return write(fileno(stream), "\n", 1) < 0 ? errno : EIO;
}

// A rename over an older file makes ext4 stop and write the new one out; an exchange does not. It
// leaves the older file as the draft, to be discarded.
static bool move_into_place(Outputs *outputs, Output *output) {
    if (!output->draft_path ||
        renameat2(AT_FDCWD, output->draft_path, AT_FDCWD, output->final_path, RENAME_EXCHANGE) == 0)
        return true;
    if (rename(output->draft_path, output->final_path) != 0) {
        report_unwritable(outputs, output->path, strerror(errno));
        return false;
    }
    output->draft_path = NULL;
    return true;
}

bool outputs_commit(Outputs *outputs) {
    bool whole = true;
    FOR_EACH (output, &outputs->files) {
        int failure = flush_stream(output->stream);
        if (fclose(output->stream) != 0 && !failure)
            failure = errno;
        output->stream = NULL;
        if (failure)
            report_unwritable(outputs, output->path, strerror(failure));
        whole &= !failure;
    }
    FOR_EACH (output, &outputs->files)
        whole = whole && move_into_place(outputs, output);
    outputs_discard(outputs);
    return whole;
}

void outputs_discard(Outputs *outputs) {
    FOR_EACH (output, &outputs->files) {
        if (output->stream)
            fclose(output->stream);
        if (output->draft_path)
            unlink(output->draft_path);
    }
    outputs->files.count = 0;
}

bool finish_standard_output(Diagnostics *diagnostics) {
    int failure = flush_stream(standard_output(diagnostics));
    if (failure)
        report_error(diagnostics, NOWHERE, "cannot write to standard output: %s",
                     strerror(failure));
    return !failure;
}
