#include <string.h>

void *memchr(const void *block, int wanted, size_t size) {
    for (const char *next = block; size; size--, next++)
        if (*next == (char)wanted)
            return (void *)next;
    return NULL;
}

char *strchr(const char *text, int wanted) {
    for (; *text != (char)wanted; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int wanted) {
    const char *last = NULL;
    do
        if (*text == (char)wanted)
            last = text;
    while (*text++);
    return (char *)last;
}

int strncmp(const char *left, const char *right, size_t most) {
    for (; most; most--, left++, right++) {
        if (*left != *right)
            return *left - *right;
        if (!*left)
            break;
    }
    return 0;
}

int strcoll(const char *left, const char *right) {
    return strcmp(left, right);
}

size_t strspn(const char *text, const char *set) {
    const char *end = text;
    while (*end && strchr(set, *end))
        end++;
    return (size_t)(end - text);
}

size_t strcspn(const char *text, const char *set) {
    const char *end = text;
    while (!strchr(set, *end))
        end++;
    return (size_t)(end - text);
}

char *strpbrk(const char *text, const char *set) {
    text += strcspn(text, set);
    return *text ? (char *)text : NULL;
}

char *strstr(const char *text, const char *part) {
    for (;; text++) {
        size_t matched = 0;
        while (part[matched] && text[matched] == part[matched])
            matched++;
        if (!part[matched])
            return (char *)text;
        if (!text[matched])
            return NULL;
    }
}

char *strtok(char *text, const char *separators) {
    static char *rest;
    if (!text && !(text = rest))
        return NULL;
    text += strspn(text, separators);
    rest = strpbrk(text, separators);
    if (rest)
        *rest++ = '\0';
    return *text ? text : NULL;
}
