#include "../library.h"

#include <errno.h>

int (*__c_flush_files)(FILE *);

static int fail(FILE *stream) {
    stream->flags |= STREAM_HAS_FAILED;
    return EOF;
}

static int refuse(FILE *stream) {
    errno = EBADF;
    return fail(stream);
}

int fflush(FILE *stream) {
    return __c_flush_files ? __c_flush_files(stream) : 0;
}

void clearerr(FILE *stream) {
    stream->flags &= STREAM_HAS_PUSHED;
}

int feof(FILE *stream) {
    return (stream->flags & STREAM_HAS_ENDED) != 0;
}

int ferror(FILE *stream) {
    return (stream->flags & STREAM_HAS_FAILED) != 0;
}

int fgetc(FILE *stream) {
    if (stream->flags & STREAM_HAS_PUSHED) {
        stream->flags ^= STREAM_HAS_PUSHED;
        return stream->pushed;
    }
    if (stream->flags & STREAM_HAS_ENDED)
        return EOF;
    if (!stream->get)
        return refuse(stream);
    int character = stream->get(stream);
    if (character == EOF && !(stream->flags & STREAM_HAS_FAILED))
        stream->flags |= STREAM_HAS_ENDED;
    return character;
}

int getc(FILE *stream) {
    return fgetc(stream);
}

int ungetc(int character, FILE *stream) {
    if (character == EOF || stream->flags & STREAM_HAS_PUSHED)
        return EOF;
    stream->flags = (stream->flags & STREAM_HAS_FAILED) | STREAM_HAS_PUSHED;
    return stream->pushed = (char)character;
}

size_t fread(void *array, size_t size, size_t count, FILE *stream) {
    char *next = array;
    size_t done = 0;
    for (; size && done != count; done++)
        for (size_t left = size; left; left--) {
            int byte = fgetc(stream);
            if (byte == EOF)
                return done;
            *next++ = (char)byte;
        }
    return done;
}

int fputc(int character, FILE *stream) {
    if (!stream->put)
        return refuse(stream);
    return stream->put(stream, (char)character) ? (char)character : fail(stream);
}

int putc(int character, FILE *stream) {
    return fputc(character, stream);
}

int fputs(const char *text, FILE *stream) {
    for (; *text; text++)
        if (fputc(*text, stream) == EOF)
            return EOF;
    return 0;
}

size_t fwrite(const void *array, size_t size, size_t count, FILE *stream) {
    const char *next = array;
    size_t done = 0;
    for (; size && done != count; done++)
        for (size_t left = size; left; left--)
            if (fputc(*next++, stream) == EOF)
                return done;
    return done;
}

// A console has no buffer. A file keeps to its own, and to buffer by lines it writes each byte.
int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
    (void)buffer, (void)size;
    stream->is_unbuffered = mode != _IOFBF;
    return mode < _IOFBF || mode > _IONBF;
}

void setbuf(FILE *stream, char *buffer) {
    stream->is_unbuffered = !buffer;
}
