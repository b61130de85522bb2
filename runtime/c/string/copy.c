#include <string.h>

char *strcat(char *to, const char *from) {
    strcpy(to + strlen(to), from);
    return to;
}

size_t strnlen(const char *text, size_t most) {
    const char *end = text;
    for (; most && *end; most--)
        end++;
    return (size_t)(end - text);
}

char *strncat(char *to, const char *from, size_t most) {
    char *next = to + strlen(to);
    for (; most && *from; most--)
        *next++ = *from++;
    *next = '\0';
    return to;
}

char *strncpy(char *to, const char *from, size_t size) {
    for (char *next = to; size; size--)
        if ((*next++ = *from))
            from++;
    return to;
}

size_t strxfrm(char *to, const char *from, size_t size) {
    size_t length = strlen(from);
    if (length < size)
        strcpy(to, from);
    return length;
}
