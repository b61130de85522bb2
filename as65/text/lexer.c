// Splits a file's text into tokens. Text that makes no token becomes TOKEN_INVALID, which is an
// error only when it is parsed: a conditional may leave it out.
#include "as65/assembler.h"

#include <string.h>

const char *const PROBLEM_TEXTS[] = {
    [PROBLEM_STRAY_CHARACTER] = "this character has no meaning here",
    [PROBLEM_NOT_ASCII] = "not ASCII: is this an accent, a curly quote or a no-break space?",
    [PROBLEM_NOT_TEXT] = "a NUL byte: this is not a text file, or it is UTF-16; save it as UTF-8",
    [PROBLEM_LONE_DOT] = "a dot begins a directive, or has a digit on each side, as in 0.5",
    [PROBLEM_LONE_PERCENT] = "'%' begins a binary number; the remainder is .mod",
    [PROBLEM_BAD_DIGIT] = "malformed number",
    [PROBLEM_C_HEXADECIMAL] = "write hexadecimal numbers with '$', not '0x'",
    [PROBLEM_HUGE_NUMBER] = "this number does not fit in 32 bits",
    [PROBLEM_LONG_REAL] = "this real number is longer than 100 characters",
    [PROBLEM_OPEN_STRING] = "this string has no closing quote",
    [PROBLEM_LONG_STRING] = "this string is longer than 65535 bytes",
    [PROBLEM_BAD_CHARACTER] = "single quotes must hold one ASCII character; a string takes \"\"",
    [PROBLEM_BAD_ESCAPE] = "unknown escape; there are \\\\ \\' \\\" \\t \\r \\n and \\xHH",
    [PROBLEM_OPEN_COMMENT] = "this comment has no closing '*/'",
};

static const uint8_t SINGLE_SIGNS[128] = {
    ['?'] = TOKEN_QUESTION,     [','] = TOKEN_COMMA,         ['#'] = TOKEN_HASH,
    [':'] = TOKEN_COLON,        ['('] = TOKEN_OPEN,          [')'] = TOKEN_CLOSE,
    ['['] = TOKEN_OPEN_BRACKET, [']'] = TOKEN_CLOSE_BRACKET, ['{'] = TOKEN_OPEN_BRACE,
    ['}'] = TOKEN_CLOSE_BRACE,  ['+'] = TOKEN_PLUS,          ['-'] = TOKEN_MINUS,
    ['*'] = TOKEN_STAR,         ['/'] = TOKEN_SLASH,         ['&'] = TOKEN_AMPERSAND,
    ['|'] = TOKEN_BAR,          ['^'] = TOKEN_CARET,         ['~'] = TOKEN_TILDE,
    ['='] = TOKEN_EQUAL,        ['<'] = TOKEN_LESS,          ['>'] = TOKEN_GREATER,
    ['!'] = TOKEN_NOT,
};

Lexer lexer_for(const Assembler *as, const char *text, size_t size, OriginId origin) {
    return (Lexer){.next = text,
                   .end = text + size,
                   .line_start = text,
                   .fast_end = as->listing.is_wanted ? text : find_fast_end(text, size),
                   .line = 1,
                   .origin = origin};
}

static TokenKind double_sign(char first, char second) {
    switch (first << 8 | (unsigned char)second) {
    case ':' << 8 | ':': return TOKEN_MEMBER;
    case ':' << 8 | '=': return TOKEN_ASSIGN;
    case '<' << 8 | '<': return TOKEN_SHIFT_LEFT;
    case '<' << 8 | '=': return TOKEN_LESS_EQUAL;
    case '<' << 8 | '>': return TOKEN_NOT_EQUAL;
    case '>' << 8 | '>': return TOKEN_SHIFT_RIGHT;
    case '>' << 8 | '=': return TOKEN_GREATER_EQUAL;
    case '&' << 8 | '&': return TOKEN_AND;
    case '|' << 8 | '|': return TOKEN_OR;
    default: return TOKEN_INVALID;
    }
}

// One way to write the sign, or "" if it is none.
const char *spell_sign(Arena *arena, TokenKind kind) {
    const char *const signs = "?,#:()[]{}+-*/&|^~=<>!";
    for (const char *first = signs; *first; first++) {
        if (SINGLE_SIGNS[(uint8_t)*first] == kind)
            return arena_string(arena, first, 1);
        for (const char *second = signs; *second && kind != TOKEN_INVALID; second++)
            if (double_sign(*first, *second) == kind)
                return arena_format(arena, "%c%c", *first, *second);
    }
    return kind == TOKEN_MOD      ? ".MOD"
           : kind == TOKEN_XOR    ? ".XOR"
           : kind == TOKEN_DOLLAR ? "$"
           : kind == TOKEN_AT     ? "@"
                                  : "";
}

static const char *lex_sign(const char *start, Token *token) {
    unsigned char first = (unsigned char)*start;
    if (first >= COUNT_OF(SINGLE_SIGNS) || !SINGLE_SIGNS[first]) {
        token->kind = TOKEN_INVALID;
        token->value = first >= COUNT_OF(SINGLE_SIGNS) ? PROBLEM_NOT_ASCII
                       : first == '.'                  ? PROBLEM_LONE_DOT
                       : first                         ? PROBLEM_STRAY_CHARACTER
                                                       : PROBLEM_NOT_TEXT;
        return start + 1;
    }
    TokenKind pair = double_sign(start[0], start[1]);
    token->kind = pair == TOKEN_INVALID ? SINGLE_SIGNS[first] : (uint8_t)pair;
    return start + (pair == TOKEN_INVALID ? 1 : 2);
}

// `start` is at a colon, or in the later ca65 at a lone @. Returns NULL unless `:+` or the like is
// there, or the `@:` that stands for the label `:`.
static const char *lex_unnamed_label(const Assembler *as, const char *start, Token *token) {
    char sign = start[1];
    if (sign == '+' || sign == '-' || (as->is_newer && (sign == '>' || sign == '<'))) {
        token->kind = sign == '+' || sign == '>' ? TOKEN_UNNAMED_AHEAD : TOKEN_UNNAMED_BEHIND;
        token->value = (uint32_t)strspn(start + 1, (char[]){sign, 0});
        return start + 1 + token->value;
    }
    if (*start == ':')
        return NULL;
    const char *next = start + 1 + strspn(start + 1, " \t");
    if (*next != ':' && !(as->features & FEATURE_LABELS_WITHOUT_COLONS))
        return NULL;
    token->kind = TOKEN_COLON;
    return next + (*next == ':');
}

static bool continues_name(const Assembler *as, char c) {
    return is_name_start(c) || is_digit(c) ||
           (c == '@' && as->features & FEATURE_AT_IN_IDENTIFIERS) ||
           (c == '$' && as->features & FEATURE_DOLLAR_IN_IDENTIFIERS);
}

static const char *lex_word(Assembler *as, Lexer *lexer, const char *start, Token *token) {
    const char *next = start + 1;
    while (continues_name(as, *next))
        next++;
    token->value = intern(as, start, (size_t)(next - start));
    if (as->features & FEATURE_IGNORE_CASE)
        token->value = upper_case(as, token->value);
    const Word *word = word_of(as, token->value);
    token->kind = word->token;
    // Where a name may begin with a dot, `.round` is a likely label.
    bool yields = token->kind == TOKEN_FUNCTION
                      ? word->code >= FIRST_NATIVE_FUNCTION
                      : token->kind == TOKEN_DIRECTIVE &&
                            (!word->directive || word->macro || (word->is_added && !as->native));
    if (as->features & FEATURE_LEADING_DOT_IN_IDENTIFIERS && (yields || word->is_later))
        token->kind = TOKEN_NAME;
    else if (token->kind >= TOKEN_FUNCTION)
        token->value = token->kind <= TOKEN_REWRITER ? token->value : 0;
    else if (token->kind != TOKEN_DIRECTIVE)
        lexer->name_end = next;

    char letter = (char)(*start | 0x20);
    if (next[0] == ':' && next == start + 1 &&
        (letter == 'a' || letter == 'z' || (letter == 'f' && !as->native)) &&
        (next[1] != ':' || !is_name_start(next[2]))) { // a::b is in a scope
        token->kind = letter == 'a'   ? TOKEN_FORCE_ABSOLUTE
                      : letter == 'z' ? TOKEN_FORCE_ZEROPAGE
                                      : TOKEN_FORCE_FAR;
        return next + 1;
    }
    return next;
}

// Steps over a line break: LF, CR LF, or CR alone.
static const char *begin_next_line(Assembler *as, Lexer *lexer, const char *line_break) {
    if (lexer->line == MAX_LINE)
        FATAL(as, location_at(lexer->origin, 0, 0), "the file has more than %d lines", MAX_LINE);
    lexer->line++;
    lexer->line_start = line_break + (line_break[0] == '\r' && line_break[1] == '\n' ? 2 : 1);
    return lexer->line_start;
}

// The same, within a statement.
static const char *continue_on_next_line(Assembler *as, Lexer *lexer, const char *line_break) {
    const char *next = begin_next_line(as, lexer, line_break);
    if (as->listing.has_ca65_form)
        add_listed_line(as, next, lexer->origin, lexer->line);
    return next;
}

// Returns what follows the /* comment */, or NULL if it has no end.
static const char *skip_c_comment(Assembler *as, Lexer *lexer, const char *start) {
    const char *end = strstr(start + 2, "*/");
    for (const char *next = start; end && next < end;)
        next = is_line_break(*next) ? continue_on_next_line(as, lexer, next) : next + 1;
    return end ? end + 2 : NULL;
}

static const char *skip_blanks_and_comment(const char *next) {
    while (is_blank(*next))
        next++;
    return *next == ';' ? next + strcspn(next, "\r\n") : next;
}

// Returns what follows, if something that counts as a blank is at `next`.
static const char *skip_rare_blank(Assembler *as, Lexer *lexer, const char *next) {
    const char end_of_file_mark = 0x1a; // from DOS and CP/M editors
    if (*next == '\f' || *next == '\v' || *next == end_of_file_mark)
        return next + 1;
    if (*next == '\\' && as->features & FEATURE_LINE_CONTINUATIONS &&
        is_line_break(*skip_blanks_and_comment(next + 1)))
        return continue_on_next_line(as, lexer, skip_blanks_and_comment(next + 1));
    return NULL;
}

// Returns what follows the token. It stays TOKEN_END if only blanks were passed.
static const char *lex_at(Assembler *as, Lexer *lexer, const char *start, Token *token) {
    char first = *start;
    if (is_name_start(first))
        return lex_word(as, lexer, start, token);
    if (is_line_break(first)) {
        token->kind = TOKEN_NEWLINE;
        if (as->listing.has_ca65_form)
            note_listed_line_end(as);
        return begin_next_line(as, lexer, start);
    }
    if (start == lexer->end) {
        if (as->listing.has_ca65_form && start != lexer->line_start)
            note_listed_line_end(as);
        token->kind = TOKEN_NEWLINE;
        return start + 1;
    }
    if (is_digit(first) || first == '$' || first == '%')
        return lex_number(as, start, token);
    if (first == '"' || first == '\'')
        return lex_quoted(as, start, token);
    if (first == '.' && as->native && start == lexer->name_end) {
        token->kind = TOKEN_MEMBER;
        return start + 1;
    }
    if (first == '@' && is_at_sign_alone(as)) {
        token->kind = TOKEN_AT;
        return start + 1;
    }
    if ((first == '.' && is_name_start(start[1])) ||
        (first == as->text.cheap_mark && continues_name(as, start[1])))
        return lex_word(as, lexer, start, token);
    if (first == '/' && start[1] == '*' && as->features & FEATURE_C_COMMENTS) {
        const char *next = skip_c_comment(as, lexer, start);
        if (!next)
            *token = (Token){TOKEN_INVALID, true, PROBLEM_OPEN_COMMENT, token->where};
        return next ? next : lexer->end;
    }
    const char *next = first == ':' || (first == as->text.cheap_mark && as->is_newer)
                           ? lex_unnamed_label(as, start, token)
                           : skip_rare_blank(as, lexer, start);
    return next ? next : lex_sign(start, token);
}

static Location place_in_outer_source(const InlineAssembly *assembly, Location where) {
    uint32_t line = location_line(where);
    Location start =
        assembly->lines[(line < assembly->line_count ? line : assembly->line_count) - 1];
    if (!location_column(start) || !location_column(where))
        return location_at(start.origin, location_line(start), 0);
    return location_at(start.origin, location_line(start),
                       location_column(start) + location_column(where) - 1);
}

OUT_OF_LINE bool lex(Assembler *as, Lexer *lexer, Token *token) {
    if (lexer->next > lexer->end)
        return false;
    if (as->listing.is_wanted && lexer->next == lexer->line_start && lexer->next < lexer->end)
        add_listed_line(as, lexer->next, lexer->origin, lexer->line);
    do {
        const char *start = skip_blanks_and_comment(lexer->next);
        *token = token_at(lexer, start);
        if (lexer->inline_assembly) {
            token->where = place_in_outer_source(lexer->inline_assembly, token->where);
            token->indented = true; // or a misspelt instruction would pass for a label
        }
        lexer->next = lex_at(as, lexer, start, token);
    } while (token->kind == TOKEN_END);
    return true;
}
