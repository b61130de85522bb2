// Reading files whole, and writing them whole or not at all.
#ifndef COMMON_FILES_H
#define COMMON_FILES_H

#include "common/diagnostics.h"

enum {
    MAX_INPUT_SIZE = 256 << 20
};

typedef struct {
    char *data; // a NUL follows the last byte
    size_t size;
} Contents;

// False with errno set, to EFBIG past MAX_INPUT_SIZE.
bool read_file(Arena *arena, const char *path, Contents *contents);

// Reads to the end of an open file. Returns 0, or what errno would be.
int read_descriptor(Arena *arena, int descriptor, Contents *contents);

// As read_file, for text: a UTF-8 byte-order mark is left out. UTF-16 fails with EILSEQ.
bool read_text_file(Arena *arena, const char *path, Contents *contents);

// Why one of the two failed, for a message.
const char *read_failure(int error_number);

// "." for a path that names none.
const char *folder_of(Arena *arena, const char *path);

// Absolute, and with links followed as far as the path exists.
const char *canonical_path(Arena *arena, const char *path);

const char *path_in_overlay(Arena *arena, const char *overlay, const char *path);

// Its path in the sink's overlay, if it is there; or else as it is.
const char *path_to_read(const Diagnostics *diagnostics, const char *path);

void make_folders_for(Arena *arena, const char *path); // a failure shows when the file is made

typedef struct {
    const char *path;
    const char *final_path; // with symbolic links followed
    const char *draft_path; // NULL for a device or a pipe, which is written in place
    FILE *stream;
} Output;

// The files that one run writes. Each is a draft beside its path until all are complete.
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Strings inputs; // an output may not be one of these
    VECTOR(Output) files;
} Outputs;

// NULL after reporting why. Write errors need no check: outputs_commit finds them.
FILE *outputs_open(Outputs *outputs, const char *path);

// True of a device, a pipe, and a name such as /dev/stdout. Nothing belongs beside those.
bool is_written_in_place(Arena *arena, const char *path);

// Whether a regular file is of the kind that the program is about to write.
typedef bool OwnerTest(const char *path, const void *context);

// A name that the program made up may be that of somebody's file. Returns why it must be left
// alone, or NULL if nothing has the name or `is_ours` says that it can go.
const char *why_spared(const Outputs *outputs, const char *path, OwnerTest *is_ours,
                       const void *context);

void report_unwritable(Outputs *outputs, const char *path, const char *reason);

// Moves all drafts into place; or, if one could not be written, reports that and discards them all.
bool outputs_commit(Outputs *outputs);
void outputs_discard(Outputs *outputs);

// Flushes standard_output(), and reports a failure to write it.
bool finish_standard_output(Diagnostics *diagnostics);

#endif
