// A file is read or written from start to end, through a small buffer. No machine here can do more,
// so a seek reads on, after opening the file again if it leads back.
#include "../library.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

typedef struct {
    FILE stream;
    uint8_t slot;
    uint8_t position;
    uint8_t length; // of what has been read
    char buffer[BUFSIZ];
} File;

static File files[MOST_FILES];

// For seeking. They lie apart, so that the linker can drop those that a program never reads.
static long starts[MOST_FILES];   // of the buffer in the file
static long overruns[MOST_FILES]; // how far a seek has led past the end
static uint8_t modes[MOST_FILES];

static bool is_open(const File *file) {
    return file->stream.get || file->stream.put;
}

static int get_from_file(FILE *stream) {
    File *file = (File *)stream;
    if (file->position == file->length) {
        int8_t count = __c_device_read(file->slot, file->buffer, BUFSIZ);
        if (count < 0)
            stream->flags |= STREAM_HAS_FAILED;
        if (count <= 0)
            return EOF;
        starts[file->slot] += file->length;
        file->position = 0;
        file->length = (uint8_t)count;
    }
    return file->buffer[file->position++];
}

static bool write_buffer(File *file) {
    uint8_t count = file->position;
    starts[file->slot] += count;
    file->position = 0;
    if (!count || __c_device_write(file->slot, file->buffer, count))
        return true;
    file->stream.flags |= STREAM_HAS_FAILED;
    return false;
}

static bool put_in_file(FILE *stream, char byte) {
    File *file = (File *)stream;
    file->buffer[file->position++] = byte;
    return (file->position != BUFSIZ && !stream->is_unbuffered) || write_buffer(file);
}

static int flush_files(FILE *stream) {
    int result = 0;
    for (File *file = files; file != files + MOST_FILES; file++)
        if ((!stream || stream == &file->stream) && file->stream.put && !write_buffer(file))
            result = EOF;
    return result;
}

int fclose(FILE *stream) {
    int result = flush_files(stream);
    for (File *file = files; file != files + MOST_FILES; file++)
        if ((!stream || stream == &file->stream) && is_open(file)) {
            if (!__c_device_close(file->slot))
                result = EOF;
            file->stream = (FILE){0};
        }
    return result;
}

static void close_files(void) {
    fclose(NULL);
}

static FILE *refuse(uint8_t reason) {
    errno = reason;
    return NULL;
}

FILE *fopen(const char *name, const char *letters) {
    uint8_t mode = *letters == 'r'        ? OPEN_TO_READ
                   : *letters == 'a'      ? OPEN_TO_APPEND
                   : strchr(letters, 'x') ? OPEN_TO_CREATE
                                          : OPEN_TO_WRITE;
    if ((*letters != 'w' && mode != OPEN_TO_READ && mode != OPEN_TO_APPEND) || strchr(letters, '+'))
        return refuse(EINVAL);
    File *file = files;
    uint8_t slot = 0;
    for (; is_open(file); file++)
        if (++slot == MOST_FILES)
            return refuse(EMFILE);
    if (!__c_device_open(slot, name, mode))
        return NULL;
    starts[slot] = overruns[slot] = 0;
    modes[slot] = mode;
    if (mode == OPEN_TO_READ)
        file->stream.get = get_from_file;
    else
        file->stream.put = put_in_file;
    file->stream.flags = file->position = file->length = 0;
    file->slot = slot;
    __c_flush_files = flush_files;
    __c_close_at_exit(close_files);
    return &file->stream;
}

static bool is_file(const FILE *stream) {
    return stream->get == get_from_file || stream->put == put_in_file;
}

static int fail(uint8_t reason) {
    errno = reason;
    return -1;
}

long ftell(FILE *stream) {
    const File *file = (File *)stream;
    if (!is_file(stream) || modes[file->slot] == OPEN_TO_APPEND)
        return fail(ESPIPE);
    return starts[file->slot] + file->position + overruns[file->slot] -
           !!(stream->flags & STREAM_HAS_PUSHED);
}

// Brings the byte at `place` into the buffer, or else the file's last.
static bool read_up_to(File *file, long place) {
    long *start = &starts[file->slot];
    if (place < *start) {
        *start = file->position = file->length = 0;
        if (!__c_device_reopen(file->slot))
            return false;
    }
    uint8_t flags = file->stream.flags;
    file->stream.flags = 0;
    do
        file->position = file->length;
    while (place - *start > file->length && get_from_file(&file->stream) != EOF);
    bool is_well = !file->stream.flags;
    file->stream.flags = flags;
    return is_well;
}

int fseek(FILE *stream, long offset, int origin) {
    File *file = (File *)stream;
    if (!is_file(stream))
        return fail(ESPIPE);
    if (origin < SEEK_SET || origin > SEEK_END)
        return fail(EINVAL);
    if (stream->put) { // it is always at its end
        bool stays = origin == SEEK_SET ? offset >= 0 && offset == ftell(stream) : !offset;
        return stays ? flush_files(stream) : fail(ESPIPE);
    }
    long here = ftell(stream), place = origin == SEEK_CUR ? here + offset : offset;
    bool is_well = origin != SEEK_END || read_up_to(file, LONG_MAX);
    if (origin == SEEK_END)
        place += starts[file->slot] + file->length;
    bool is_before_start = place < 0;
    if (is_before_start)
        place = here + !!(stream->flags & STREAM_HAS_PUSHED);
    if (!is_well || !read_up_to(file, place)) {
        stream->flags |= STREAM_HAS_FAILED;
        return -1;
    }
    place -= starts[file->slot];
    if (place < file->length)
        file->position = (uint8_t)place;
    overruns[file->slot] = place - file->position;
    if (is_before_start)
        return fail(EINVAL);
    stream->flags &= STREAM_HAS_FAILED;
    return 0;
}

// It has no result, so a failure shows in the stream.
void rewind(FILE *stream) {
    clearerr(stream);
    if (fseek(stream, 0, SEEK_SET))
        stream->flags |= STREAM_HAS_FAILED;
}

int fgetpos(FILE *stream, fpos_t *place) {
    return (*place = ftell(stream)) < 0;
}

int fsetpos(FILE *stream, const fpos_t *place) {
    return fseek(stream, *place, SEEK_SET);
}
