// Lexes literals: numbers such as $ff, %101 and 12, characters such as 'c', and strings with their
// escapes.
#include "as65/assembler.h"

#include <string.h>

enum {
    NOT_A_DIGIT = 16,
    LONGEST_REAL = 100,
};

static const char *reject(Token *token, Problem problem, const char *next) {
    token->kind = TOKEN_INVALID;
    token->value = problem;
    return next;
}

static unsigned digit_value(char c) {
    if (is_digit(c))
        return (unsigned)(c - '0');
    char lower = (char)(c | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : NOT_A_DIGIT;
}

static const char *read_digits(const char *next, const char *end, unsigned base, Token *token) {
    uint64_t value = 0;
    for (; next < end; next++) {
        if (*next == '_')
            continue;
        if (digit_value(*next) >= base)
            return reject(token, PROBLEM_BAD_DIGIT, end);
        value = value * base + digit_value(*next);
        if (value > UINT32_MAX)
            return reject(token, PROBLEM_HUGE_NUMBER, end);
    }
    token->kind = TOKEN_NUMBER;
    token->value = (uint32_t)value;
    return end;
}

static const char *skip_decimals(const Assembler *as, const char *next) {
    return next +
           strspn(next, as->features & FEATURE_UNDERLINE_IN_NUMBERS ? "0123456789_" : "0123456789");
}

static const char *lex_real(Assembler *as, const char *start, const char *dot, Token *token) {
    const char *end = skip_decimals(as, dot + 1);
    if (skip_decimals(as, start) != dot || is_name_start(*end))
        return reject(token, PROBLEM_BAD_DIGIT, end);
    if (end - start > LONGEST_REAL)
        return reject(token, PROBLEM_LONG_REAL, end);
    token->kind = TOKEN_REAL;
    token->value = intern(as, start, (size_t)(end - start));
    return end;
}

const char *lex_number(Assembler *as, const char *start, Token *token) {
    const char *digits = is_digit(*start) ? start : start + 1;
    const char *end = digits;
    while (digit_value(*end) != NOT_A_DIGIT ||
           (*end == '_' && end > digits && as->features & FEATURE_UNDERLINE_IN_NUMBERS))
        end++;
    if (end == digits && *start == '$' && as->features & FEATURE_DOLLAR_IS_PC) {
        token->kind = TOKEN_DOLLAR;
        return end;
    }
    if (end[0] == '.' && is_digit(end[1]) && as->native)
        return lex_real(as, start, end, token);
    if (digits == start && (*end | 0x20) == 'h')
        return read_digits(digits, end, 16, token) + 1;
    if (end == start + 1 && *start == '0' && (*end | 0x20) == 'x')
        return reject(token, PROBLEM_C_HEXADECIMAL, end);
    if (end == digits && *start == '%')
        return reject(token, PROBLEM_LONE_PERCENT, end);
    if (end == digits || is_name_start(*end))
        return reject(token, PROBLEM_BAD_DIGIT, end);
    return read_digits(digits, end, *start == '$' ? 16 : *start == '%' ? 2 : 10, token);
}

// Takes what follows a backslash, and returns what follows the escape, or NULL.
static const char *read_escape(const Assembler *as, const char *next, uint8_t *byte) {
    static const char NEWER_LETTERS[] = "?abefv", NEWER_CODES[] = "?\a\b\033\f\v";
    const char *letter = as->is_newer && *next ? strchr(NEWER_LETTERS, *next) : NULL;
    if (letter) {
        *byte = (uint8_t)NEWER_CODES[letter - NEWER_LETTERS];
        return next + 1;
    }
    switch (as->is_newer && *next == 'X' ? 'x' : *next) {
    case 't': *byte = '\t'; break;
    case 'r': *byte = '\r'; break;
    case 'n': *byte = '\n'; break;
    case '\\':
    case '\'':
    case '"': *byte = (uint8_t)*next; break;
    case 'x':
        if (digit_value(next[1]) == NOT_A_DIGIT || digit_value(next[2]) == NOT_A_DIGIT)
            return NULL;
        *byte = (uint8_t)(digit_value(next[1]) << 4 | digit_value(next[2]));
        return next + 3;
    default: return NULL;
    }
    return next + 1;
}

static const char *lex_string(Assembler *as, const char *quote, Token *token) {
    Bytes *text = &as->text.scratch;
    text->count = 0;
    VECTOR_RESERVE(as->arena, text, 1);
    Bytes raw = {0}; // the later ca65 does not translate a byte that is given by its code
    const char *next = quote + 1;
    while (*next != *quote) {
        if (!*next || is_line_break(*next))
            return reject(token, PROBLEM_OPEN_STRING, next);
        uint8_t byte = (uint8_t)*next++;
        if (byte == '\\' && as->features & FEATURE_STRING_ESCAPES) {
            const char *after = read_escape(as, next, &byte);
            if (!after)
                return reject(token, PROBLEM_BAD_ESCAPE, next);
            if (as->is_newer && (*next | 0x20) == 'x')
                mark_raw_byte(as, &raw, text->count);
            next = after;
        }
        VECTOR_PUSH(as->arena, text, byte);
    }
    if (text->count > MAX_STRING_LENGTH)
        return reject(token, PROBLEM_LONG_STRING, next + 1);
    token->kind = TOKEN_STRING;
    token->value = intern_with_raw(as, text, &raw);
    return next + 1;
}

static const char *lex_character(const Assembler *as, const char *quote, Token *token) {
    if (!quote[1] || is_line_break(quote[1]))
        return reject(token, PROBLEM_BAD_CHARACTER, quote + 1);
    uint8_t code = (uint8_t)quote[1];
    const char *next = quote + 2;
    if (code == '\\' && *next != '\'' && as->is_newer && as->features & FEATURE_STRING_ESCAPES)
        next = read_escape(as, next, &code);
    if (!next)
        return reject(token, PROBLEM_BAD_ESCAPE, quote + 2);
    bool is_closed = *next == '\'';
    if (!is_closed && !(as->features & FEATURE_MISSING_CHAR_TERM))
        return reject(token, PROBLEM_BAD_CHARACTER, next);
    token->kind = TOKEN_CHARACTER;
    token->value = code;
    return next + is_closed;
}

const char *lex_quoted(Assembler *as, const char *start, Token *token) {
    bool is_one_character = start[1] && start[2] == '\'';
    if (*start == '"' || (as->features & FEATURE_LOOSE_STRING_TERM && !is_one_character))
        return lex_string(as, start, token);
    return lex_character(as, start, token);
}
