// Finds the names in one line of text, whether or not it assembles.
#include "lsp65/server.h"

#include <ctype.h>

static bool is_word_byte(char c) {
    return isascii(c) && (isalnum(c) || c == '_');
}

// Returns the offset after a string or a character that begins here, or else after this byte.
static uint32_t skip_literal(const char *line, uint32_t at) {
    if (line[at] == '\'' && line[at + 1] && line[at + 2] == '\'')
        return at + 3;
    const char *end = line[at] == '"' ? strchr(line + at + 1, '"') : NULL;
    return end ? (uint32_t)(end + 1 - line) : at + 1;
}

// The length of the `.` or `::` that joins two names here, or 0.
static uint32_t joint_at(const char *line, uint32_t at) {
    uint32_t length = line[at] == '.' ? 1 : line[at] == ':' && line[at + 1] == ':' ? 2 : 0;
    return length && is_word_byte(line[at + length]) ? length : 0;
}

// `word` is the one before, or zero at the start of the line. A directive has its dot.
bool next_line_word(const char *line, bool is_c, LineWord *word) {
    uint32_t at = word->end;
    bool is_member = word->is_qualifier;
    if (is_member)
        at += joint_at(line, at);
    while (line[at] && (is_c || line[at] != ';')) {
        uint32_t start = at;
        bool has_mark = strchr(is_c ? "#" : "@?.$", line[at]) && is_word_byte(line[at + 1]);
        if (!has_mark && !is_word_byte(line[at])) {
            at = skip_literal(line, at);
            continue;
        }
        for (at++; is_word_byte(line[at]);)
            at++;
        if (line[start] == '$' || isdigit(line[start])) {
            is_member = false;
            continue;
        }
        bool follows_root = start >= 2 && line[start - 1] == ':' && line[start - 2] == ':';
        *word = (LineWord){start, at,
                           is_member      ? word->path_start
                           : follows_root ? start - 2
                                          : start,
                           line[start] != '.' && joint_at(line, at)};
        return true;
    }
    return false;
}

// The cursor may stand just after it.
bool line_word_at(const char *line, bool is_c, uint32_t offset, LineWord *word) {
    for (*word = (LineWord){0}; next_line_word(line, is_c, word) && word->start <= offset;)
        if (offset <= word->end)
            return true;
    return false;
}

uint32_t end_of_code(const char *line) {
    uint32_t end = 0;
    for (uint32_t at = 0; line[at] && line[at] != ';';) {
        bool is_blank = line[at] == ' ' || line[at] == '\t';
        at = skip_literal(line, at);
        end = is_blank ? end : at;
    }
    return end;
}

// As full names have it: with dots between its parts, and none before the first.
const char *dotted_path(Arena *arena, const char *line, uint32_t start, uint32_t end) {
    char *path = arena_alloc(arena, end - start + 1), *next = path;
    for (uint32_t at = start; at < end; at++) {
        at += line[at] == ':' && at + 1 < end;
        if (line[at] != ':' || next != path)
            *next++ = (char)(line[at] == ':' ? '.' : line[at]);
    }
    return path;
}
