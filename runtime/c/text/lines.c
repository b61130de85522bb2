#include <stdio.h>

char *fgets(char *line, int size, FILE *stream) {
    if (size <= 0)
        return NULL;
    char *next = line;
    while (--size) {
        int character = fgetc(stream);
        if (character == EOF) {
            if (next == line || !feof(stream))
                return NULL;
            break;
        }
        if ((*next++ = (char)character) == '\n')
            break;
    }
    *next = '\0';
    return line;
}
