#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_PIPE_READ = 64 << 10
};

// One byte past the limit is enough to refuse a pipe that has no end.
static size_t room_in(const Bytes *bytes) {
    return (bytes->capacity > MAX_INPUT_SIZE ? MAX_INPUT_SIZE + 1 : bytes->capacity) - bytes->count;
}

// 0, or an error number.
int read_descriptor(Arena *arena, int descriptor, Contents *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (status.st_size > MAX_INPUT_SIZE)
        return EFBIG;
    // The spare byte lets the read that finds the end do without growing, then holds the NUL.
    uint32_t capacity = status.st_size ? (uint32_t)status.st_size + 1 : FIRST_PIPE_READ;
    Bytes bytes = {arena_grow(arena, NULL, 0, capacity), 0, capacity};
    for (ssize_t got; (got = read(descriptor, bytes.at + bytes.count, room_in(&bytes)));) {
        if (got < 0)
            return errno;
        bytes.count += (uint32_t)got;
        if (bytes.count > MAX_INPUT_SIZE)
            return EFBIG;
        VECTOR_RESERVE(arena, &bytes, 1);
    }
    bytes.at[bytes.count] = '\0';
    *contents = (Contents){(char *)bytes.at, bytes.count};
    return 0;
}

bool read_file(Arena *arena, const char *path, Contents *contents) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    int failure = read_descriptor(arena, descriptor, contents);
    close(descriptor);
    errno = failure;
    return !failure;
}

static bool starts_with(const Contents *contents, const char *mark) {
    return strncmp(contents->data, mark, strlen(mark)) == 0;
}

bool read_text_file(Arena *arena, const char *path, Contents *contents) {
    if (!read_file(arena, path, contents))
        return false;
    if (starts_with(contents, "\xff\xfe") || starts_with(contents, "\xfe\xff")) {
        errno = EILSEQ;
        return false;
    }
    if (starts_with(contents, "\xef\xbb\xbf")) {
        contents->data += 3;
        contents->size -= 3;
    }
    return true;
}

const char *read_failure(int error_number) {
    switch (error_number) {
    case EFBIG: return "it is larger than the limit of 256 MB";
    case EILSEQ: return "it is UTF-16 text; save it as UTF-8";
    default: return strerror(error_number);
    }
}
