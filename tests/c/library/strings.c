// string.h, ctype.h, sorting and searching, on random input. The host's library must agree.
#define _POSIX_C_SOURCE 200809L
#include "dice.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#ifndef __6502__
#include <strings.h>
#endif

enum {
    LONGEST = 600
};

static char left[LONGEST], right[LONGEST], both[2 * LONGEST];

static int sign(int number) {
    return (number > 0) - (number < 0);
}

static int offset(const void *found) {
    return found ? (int)((const char *)found - left) : -1;
}

static void show_both(const void *result) {
    uint16_t sum = result == both;
    for (const char *next = both; *next; next++)
        sum = (uint16_t)(sum * 3U + (uint8_t)*next);
    printf(" %u/%x", (unsigned)strlen(both), sum);
}

static void try_strings(void) {
    static const unsigned LENGTHS[] = {0, 1, 2, 3, 5, 8, 13, 255, 256, 257, 512};
    static const char LETTERS[] = "abAB,\xe9";
    unsigned length = PICK(LENGTHS), size = PICK(LENGTHS);
    memset(left, 0, sizeof left);
    for (unsigned i = 0; i < length; i++)
        left[i] = i < 16 || i > 250 ? LETTERS[below(6)] : 'a';
    memcpy(right, left, sizeof right);
    unsigned changed = below(2) ? length : below(length + 1);
    right[changed] = PICK(LETTERS);
    const char *part = right + strlen(right) - (*right ? below(strlen(right) < 4 ? 2 : 4) : 0);
    char letter = PICK(LETTERS);
    printf("%d %d %d %d %d;", sign(strcmp(left, right)), sign(strncmp(left, right, size)),
           sign(memcmp(left, right, size)), sign(strcasecmp(left, part)),
           sign(strncasecmp(part, left, size)));
    printf(" %d %d %d %d %d;", offset(strchr(left, letter)), offset(strrchr(left, letter)),
           offset(memchr(left, letter, size)), offset(strstr(left, part)),
           offset(strpbrk(left, part)));
    printf(" %d %d %d;", (int)strspn(left, part), (int)strcspn(left, part),
           (int)strnlen(left, size));
    show_both(strcpy(both, left));
    show_both(strncat(both, right, size));
    show_both(strncpy(both, part, size));
    *both = '\0';
    show_both(strcat(strcat(both, part), left));
    for (char *word = strtok(left, ",B"); word && offset(word) < 20; word = strtok(NULL, ","))
        printf(" %d", offset(word));
    putchar('\n');
}

static int compare_keys(const void *one, const void *other) {
    return memcmp(one, other, 2);
}

// The rest of an element follows from its key, so that the order of equal ones does not show.
static void try_sort(unsigned count, unsigned size) {
    uint8_t *array = malloc(count * size + 1), key[2] = {3, 1};
    for (uint8_t *element = array; element != array + count * size; element += size) {
        memset(element, (int)below(50), size);
        element[1] = (uint8_t)below(3);
    }
    qsort(array, count, size, compare_keys);
    unsigned found = 0;
    for (uint8_t *element = array; element != array + count * size; element += size) {
        printf("%u.%u.%u ", element[0], element[1], element[size - 1]);
        uint8_t *match = bsearch(element, array, count, size, compare_keys);
        found += match && !compare_keys(match, element);
    }
    printf("%u %d\n", found, !bsearch(key, array, count, size, compare_keys));
    free(array);
}

int main(void) {
    static int (*const CLASSES[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph,
                                          islower, isprint, ispunct, isspace, isupper, isxdigit};
    for (int code = EOF; code < 256; code++) {
        for (unsigned i = 0; i < sizeof CLASSES / sizeof *CLASSES; i++)
            putchar(CLASSES[i](code) ? '1' : '0');
        printf(" %d %d\n", tolower(code), toupper(code));
    }
    for (int i = 0; i < ROUNDS; i++)
        try_strings();
    for (unsigned count = 0; count < 400; count = count * 2 + 1)
        try_sort(count, count < 10 ? 300 : 2 + count % 3);
    printf("%d %ld %d %d %ld %lld\n", abs(-5), labs(-70000L), div(-7, 2).quot, div(-7, 2).rem,
           ldiv(70001L, -2).quot, lldiv(-1LL << 40, 3).rem);
}
