// These work with a program's own malloc too.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *calloc(size_t count, size_t size) {
    uint32_t total = (uint32_t)count * size;
    void *block = malloc(total > SIZE_MAX ? SIZE_MAX : (size_t)total);
    return block ? memset(block, 0, (size_t)total) : NULL;
}

char *strdup(const char *text) {
    char *copy = malloc(strlen(text) + 1);
    return copy ? strcpy(copy, text) : NULL;
}
