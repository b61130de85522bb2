// The lexer's fast path, for the commonest tokens: line ends, single signs, plain numbers, and
// short words that have been seen before and need no expanding. It gives just what `lex` would, or
// else declines. tests/lexers checks that the two agree.
#include "as65/text/scanning.h"

// Those that are never the first of two.
static const uint8_t LONE_SIGNS[256] = {
    [','] = TOKEN_COMMA, ['#'] = TOKEN_HASH,  ['('] = TOKEN_OPEN, [')'] = TOKEN_CLOSE,
    ['+'] = TOKEN_PLUS,  ['-'] = TOKEN_MINUS, ['*'] = TOKEN_STAR, ['='] = TOKEN_EQUAL,
};

const uint8_t DIGITS[256] = {
    ['0'] = 1,
    ['1'] = 2,
    ['2'] = 3,
    ['3'] = 4,
    ['4'] = 5,
    ['5'] = 6,
    ['6'] = 7,
    ['7'] = 8,
    ['8'] = 9,
    ['9'] = 10,
    ['a'] = 11,
    ['b'] = 12,
    ['c'] = 13,
    ['d'] = 14,
    ['e'] = 15,
    ['f'] = 16,
    ['A'] = 11,
    ['B'] = 12,
    ['C'] = 13,
    ['D'] = 14,
    ['E'] = 15,
    ['F'] = 16,
    ['g' ... 'z'] = UINT8_MAX,
    ['G' ... 'Z'] = UINT8_MAX,
    ['_'] = UINT8_MAX,
};

// A window may be opened anywhere in the lines before this.
const char *find_fast_end(const char *text, size_t size) {
    const char *line_break = size > WINDOW_SIZE ? memrchr(text, '\n', size - WINDOW_SIZE) : NULL;
    return line_break ? line_break + 1 : text;
}

static bool take(Assembler *as, Lexer *lexer, const char *start, size_t length, uint8_t kind,
                 uint32_t value) {
    Token token = token_at(lexer, start);
    as->token = (Token){kind, token.indented, value, token.where};
    lexer->next = start + length;
    return true;
}

static bool take_word(Assembler *as, Lexer *lexer, const char *start) {
    Window text = window_at(start);
    uint32_t length = word_length(text);
    if (length == WINDOW_SIZE || as->features & NAME_FEATURES)
        return false;
    NameId name = find_word(as, text, length);
    const Word *word = word_of(as, name);
    if (!name || word->define || word->token >= TOKEN_FUNCTION || (length == 1 && start[1] == ':'))
        return false;
    if (word->token != TOKEN_DIRECTIVE)
        lexer->name_end = start + length;
    return take(as, lexer, start, length, word->token, name);
}

static bool take_plain_number(Assembler *as, Lexer *lexer, const char *start) {
    uint32_t value;
    const char *end = scan_number(start, &value);
    return end && *end != '.' && take(as, lexer, start, (size_t)(end - start), TOKEN_NUMBER, value);
}

static bool take_line_break(Assembler *as, Lexer *lexer, const char *start) {
    const char *end = skip_line_break(start);
    if (!end || lexer->line == MAX_LINE)
        return false;
    take(as, lexer, start, (size_t)(end - start), TOKEN_NEWLINE, 0);
    lexer->line++;
    lexer->line_start = end;
    return true;
}

bool lex_fast_path(Assembler *as, Lexer *lexer) {
    const char *start = lexer->next;
    if (start >= lexer->fast_end)
        return false;
    start = skip_blanks(start);
    if (*start == '\n')
        return take_line_break(as, lexer, start);
    if (is_name_start(*start))
        return take_word(as, lexer, start);
    if (LONE_SIGNS[(uint8_t)*start])
        return take(as, lexer, start, 1, LONE_SIGNS[(uint8_t)*start], 0);
    switch (*start) {
    case '$':
    case '%':
    case '0' ... '9': return take_plain_number(as, lexer, start);
    case ';': return take_line_break(as, lexer, skip_comment(start));
    case '\r': return take_line_break(as, lexer, start);
    case ':': return start[1] <= ' ' && take(as, lexer, start, 1, TOKEN_COLON, 0);
    case '.':
        return start != lexer->name_end && is_name_start(start[1]) && take_word(as, lexer, start);
    default:
        return *start == as->text.cheap_mark && DIGITS[(uint8_t)start[1]] &&
               !is_at_sign_alone(as) && take_word(as, lexer, start);
    }
}
