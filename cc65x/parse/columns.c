// The preprocessor keeps lines but not columns: it drops comments, joins spaces and expands macros.
// So each token is looked for again in the user's line. What a macro made points at its name, and
// what was passed to a macro at the argument.
#include "cc65x/parse/tokens.h"

#include <string.h>

enum {
    SEARCH_LENGTH = 200 // how far into a macro's arguments a token is looked for
};

typedef struct {
    const char *start, *end;
} Line;

static const char *skip_blanks(Line line, const char *at) {
    for (; at < line.end; at++) {
        if (at[0] == '/' && at[1] == '*') {
            const char *close = memmem(at + 2, (size_t)(line.end - at - 1), "*/", 2);
            at = close ? close + 1 : line.end - 1;
        } else if (at[0] == '/' && at[1] == '/') {
            break;
        } else if (*at != ' ' && *at != '\t') {
            return at;
        }
    }
    return line.end;
}

static bool is_at(Line line, const char *at, const CToken *token) {
    if (at >= line.end || *at != *token->text || (size_t)(line.end - at) < token->length ||
        memcmp(at, token->text, token->length) != 0)
        return false;
    return !is_word_character(*at) || !is_word_character(at[token->length]);
}

// Past the word, the quoted text or the single character that is here, and the blanks after it.
static const char *skip_piece(Line line, const char *at) {
    char first = *at++;
    if (first == '"' || first == '\'') {
        for (; at < line.end && *at != first; at++)
            at += *at == '\\';
        at++;
    } else if (is_word_character(first)) {
        while (at < line.end && is_word_character(*at))
            at++;
    }
    return skip_blanks(line, at);
}

// Past the macro's name that is here, and its arguments.
static const char *skip_invocation(Line line, const char *at) {
    at = skip_piece(line, at);
    for (int depth = 0; at < line.end && (depth || *at == '(');) {
        bool is_last = *at == ')' && depth == 1;
        depth += (*at == '(') - (*at == ')');
        at = skip_piece(line, at);
        if (is_last)
            break;
    }
    return at;
}

static void place(CToken *token, Line line, const char *at) {
    uint32_t column = at < line.end ? (uint32_t)(at - line.start) + 1 : 0;
    token->where = location_at(token->where.origin, location_line(token->where), column);
}

// Whether the line goes on from `at` as the tokens do, for three tokens or up to another macro. At
// the end of the line, the tokens have to end too.
static bool resumes(Line line, const char *at, const CToken *token, const CToken *end) {
    for (int count = 0; count < 3; count++, token++) {
        if (token == end || at == line.end)
            return token == end && at == line.end;
        if (!is_at(line, at, token))
            return count && is_word_character(*at) && !is_digit(*at);
        at = skip_blanks(line, at + token->length);
    }
    return true;
}

// Places what the macro at `name` made, and returns the first token that it did not make.
static CToken *place_expansion(Line line, const char *name, const char *after, CToken *token,
                               const CToken *end) {
    for (int depth = 0; token < end && (depth > 0 || !resumes(line, after, token, end)); token++) {
        depth +=
            (token->kind == '(' || token->kind == '{') - (token->kind == ')' || token->kind == '}');
        const char *at = name;
        if (token->kind <= TOKEN_STRING)
            while (at < after && at < name + SEARCH_LENGTH && !is_at(line, at, token))
                at = skip_piece(line, at);
        place(token, line, at < after && is_at(line, at, token) ? at : name);
    }
    return token;
}

static void place_line(Line line, CToken *token, const CToken *end) {
    // The first token keeps its column, which is how to get past the end of a long comment.
    uint32_t column = location_column(token->where);
    bool is_kept =
        column && column <= line.end - line.start && is_at(line, line.start + column - 1, token);
    const char *at = is_kept ? line.start + column - 1 : skip_blanks(line, line.start);
    while (token < end) {
        if (at == line.end) {
            place(token++, line, at);
        } else if (is_at(line, at, token)) {
            place(token, line, at);
            at = skip_blanks(line, at + token++->length);
        } else {
            const char *after = skip_invocation(line, at);
            token = place_expansion(line, at, after, token, end);
            at = after;
        }
    }
}

void restore_columns(Arena *arena, const Origins *origins, CTokens *tokens) {
    SourceCache *sources = source_cache_create(arena);
    for (CToken *first = tokens->tokens.at, *end; first->kind != TOKEN_END; first = end) {
        OriginId origin = first->where.origin;
        uint32_t number = location_line(first->where);
        for (end = first + 1; end->kind != TOKEN_END && end->where.origin == origin &&
                              location_line(end->where) == number;)
            end++;
        if (tokens->is_system_header.at[origin] || origins->at[origin].text)
            continue;
        const char *text = source_line(sources, &origins->at[origin], number);
        if (!text)
            continue;
        Line line = {text, text};
        while (*line.end && *line.end != '\n' && *line.end != '\r' && line.end < text + MAX_COLUMN)
            line.end++;
        place_line(line, first, end);
    }
}
