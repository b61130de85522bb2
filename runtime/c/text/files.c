// A file is read or written from start to end, through a small buffer.
#include "../library.h"

#include <errno.h>
#include <string.h>

typedef struct {
    FILE stream;
    uint8_t slot;
    uint8_t position;
    uint8_t length; // of what has been read
    char buffer[BUFSIZ];
} File;

static File files[MOST_FILES];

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
        file->position = 0;
        file->length = (uint8_t)count;
    }
    return file->buffer[file->position++];
}

static bool write_buffer(File *file) {
    uint8_t count = file->position;
    file->position = 0;
    if (!count || __c_device_write(file->slot, file->buffer, count))
        return true;
    file->stream.flags |= STREAM_HAS_FAILED;
    return false;
}

static bool put_in_file(FILE *stream, char byte) {
    File *file = (File *)stream;
    file->buffer[file->position++] = byte;
    return file->position != BUFSIZ || write_buffer(file);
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
