// Users' text may be in any encoding and hold any byte. These make it safe to show.
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include "common/arena.h"

#include <stdbool.h>
#include <string.h>

// The length of the well-formed UTF-8 character that a NUL-terminated text starts with, or 0.
size_t utf8_length(const char *text);

// The same, but 0 also for a control character, on which a terminal would act.
size_t printable_length(const char *text);

// The text, with each byte that is not part of a printable character spelled as \xNN.
const char *printable(Arena *arena, const char *text);

// How many columns of a terminal a printable text takes.
size_t text_width(const char *text);

// If the text begins with the prefix, this moves on past it and says so.
static inline bool skip_prefix(const char **text, const char *prefix) {
    bool has_it = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += has_it ? strlen(prefix) : 0;
    return has_it;
}

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
