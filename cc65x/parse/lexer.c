// Cuts the preprocessor's output into tokens, and follows its line markers.
#include "cc65x/parse/tokens.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    END_TOKENS = 4,
    BYTES_PER_TOKEN = 3, // seldom fewer
};

typedef struct {
    const char *text;
    int kind;
} Word;

// They are interned first, so the NameId of each is its place here, from 1.
static const Word KEYWORDS[] = {
    {"void", KEYWORD_VOID},
    {"_Bool", KEYWORD_BOOL},
    {"char", KEYWORD_CHAR},
    {"int", KEYWORD_INT},
    {"float", KEYWORD_FLOAT},
    {"double", KEYWORD_DOUBLE},
    {"short", KEYWORD_SHORT},
    {"long", KEYWORD_LONG},
    {"signed", KEYWORD_SIGNED},
    {"__signed", KEYWORD_SIGNED},
    {"__signed__", KEYWORD_SIGNED},
    {"unsigned", KEYWORD_UNSIGNED},
    {"struct", KEYWORD_STRUCT},
    {"union", KEYWORD_UNION},
    {"enum", KEYWORD_ENUM},
    {"typeof", KEYWORD_TYPEOF},
    {"__typeof", KEYWORD_TYPEOF},
    {"__typeof__", KEYWORD_TYPEOF},
    {"const", KEYWORD_CONST},
    {"__const", KEYWORD_CONST},
    {"__const__", KEYWORD_CONST},
    {"volatile", KEYWORD_VOLATILE},
    {"__volatile", KEYWORD_VOLATILE},
    {"__volatile__", KEYWORD_VOLATILE},
    {"restrict", KEYWORD_RESTRICT},
    {"__restrict", KEYWORD_RESTRICT},
    {"__restrict__", KEYWORD_RESTRICT},
    {"__far", KEYWORD_FAR},
    {"__far__", KEYWORD_FAR},
    {"__near__", KEYWORD_NEAR},
    {"_Alignas", KEYWORD_ALIGNAS},
    {"__attribute", KEYWORD_ATTRIBUTE},
    {"__attribute__", KEYWORD_ATTRIBUTE},
    {"_Atomic", KEYWORD_ATOMIC},
    {"_Complex", KEYWORD_COMPLEX},
    {"__complex", KEYWORD_COMPLEX},
    {"__complex__", KEYWORD_COMPLEX},
    {"_Imaginary", KEYWORD_COMPLEX},
    {"__int128", KEYWORD_FOREIGN_TYPE},
    {"__auto_type", KEYWORD_FOREIGN_TYPE},
    {"_Decimal32", KEYWORD_FOREIGN_TYPE},
    {"_Decimal64", KEYWORD_FOREIGN_TYPE},
    {"_Decimal128", KEYWORD_FOREIGN_TYPE},
    {"typedef", KEYWORD_TYPEDEF},
    {"extern", KEYWORD_EXTERN},
    {"static", KEYWORD_STATIC},
    {"auto", KEYWORD_AUTO},
    {"register", KEYWORD_REGISTER},
    {"_Thread_local", KEYWORD_THREAD_LOCAL},
    {"__thread", KEYWORD_THREAD_LOCAL},
    {"inline", KEYWORD_INLINE},
    {"__inline", KEYWORD_INLINE},
    {"__inline__", KEYWORD_INLINE},
    {"_Noreturn", KEYWORD_NORETURN},
    {"_Static_assert", KEYWORD_STATIC_ASSERT},
    {"__fastcall__", KEYWORD_FASTCALL},
    {"__cdecl__", KEYWORD_CDECL},
    {"__extension__", KEYWORD_EXTENSION},
    {"asm", KEYWORD_ASM},
    {"__asm", KEYWORD_ASM},
    {"__asm__", KEYWORD_ASM},
    {"break", KEYWORD_BREAK},
    {"case", KEYWORD_CASE},
    {"continue", KEYWORD_CONTINUE},
    {"default", KEYWORD_DEFAULT},
    {"do", KEYWORD_DO},
    {"else", KEYWORD_ELSE},
    {"for", KEYWORD_FOR},
    {"goto", KEYWORD_GOTO},
    {"if", KEYWORD_IF},
    {"return", KEYWORD_RETURN},
    {"switch", KEYWORD_SWITCH},
    {"while", KEYWORD_WHILE},
    {"sizeof", KEYWORD_SIZEOF},
    {"_Alignof", KEYWORD_ALIGNOF},
    {"__alignof", KEYWORD_ALIGNOF},
    {"__alignof__", KEYWORD_ALIGNOF},
    {"_Generic", KEYWORD_GENERIC},
    {"__func__", KEYWORD_FUNC},
    {"__FUNCTION__", KEYWORD_FUNC},
    {"__PRETTY_FUNCTION__", KEYWORD_FUNC},
    {"__label__", KEYWORD_LOCAL_LABEL},
    {"__real", KEYWORD_COMPLEX_PART},
    {"__real__", KEYWORD_COMPLEX_PART},
    {"__imag", KEYWORD_COMPLEX_PART},
    {"__imag__", KEYWORD_COMPLEX_PART},
};

// The longest first.
static const Word LONG_PUNCTUATORS[] = {
    {"<<=", TOKEN_SHIFT_LEFT_ASSIGN},
    {">>=", TOKEN_SHIFT_RIGHT_ASSIGN},
    {"...", TOKEN_ELLIPSIS},
    {"->", TOKEN_ARROW},
    {"++", TOKEN_INCREMENT},
    {"--", TOKEN_DECREMENT},
    {"==", TOKEN_EQUAL},
    {"!=", TOKEN_NOT_EQUAL},
    {"<=", TOKEN_LESS_EQUAL},
    {">=", TOKEN_GREATER_EQUAL},
    {"&&", TOKEN_LOGICAL_AND},
    {"||", TOKEN_LOGICAL_OR},
    {"<<", TOKEN_SHIFT_LEFT},
    {">>", TOKEN_SHIFT_RIGHT},
    {"+=", TOKEN_ADD_ASSIGN},
    {"-=", TOKEN_SUBTRACT_ASSIGN},
    {"*=", TOKEN_MULTIPLY_ASSIGN},
    {"/=", TOKEN_DIVIDE_ASSIGN},
    {"%=", TOKEN_REMAINDER_ASSIGN},
    {"&=", TOKEN_AND_ASSIGN},
    {"^=", TOKEN_XOR_ASSIGN},
    {"|=", TOKEN_OR_ASSIGN},
    {"<:", '['},
    {":>", ']'},
    {"<%", '{'},
    {"%>", '}'},
};

static const Word OBEYED_PRAGMAS[] = {
    {"code-name", PRAGMA_CODE}, {"rodata-name", PRAGMA_RODATA}, {"data-name", PRAGMA_DATA},
    {"bss-name", PRAGMA_BSS},   {"codeseg", PRAGMA_CODE},       {"rodataseg", PRAGMA_RODATA},
    {"dataseg", PRAGMA_DATA},   {"bssseg", PRAGMA_BSS},         {"charmap", PRAGMA_CHARMAP},
    {"zpsym", PRAGMA_ZPSYM},
};

// They ask for nothing that changes what a program does.
static const char *const HARMLESS_PRAGMAS[] = {
    "GCC",     "STDC",          "clang",        "once",
    "pack",    "message",       "region",       "endregion",
    "warn",    "optimize",      "codesize",     "register-vars",
    "regvars", "static-locals", "staticlocals", "inline-stdfuncs",
};

// They do, so a program that is built without them would be wrong.
static const char *const REFUSED_PRAGMAS[] = {
    "signed-chars", "signedchars",      "wrapped-call",
    "weak",         "redefine_extname", "scalar_storage_order",
};

typedef struct {
    Arena *arena;
    Origins *origins;
    Diagnostics *diagnostics;
    CTokens *result;
    const char *at, *end, *line_start;
    OriginId origin;
    uint32_t line;
    uint32_t tokens_before_origin; // how many there were when the last origin was added
    uint32_t unknown_pragmas;
} Lexer;

static Location location_of(const Lexer *lexer, const char *text) {
    size_t column = MIN((size_t)(text - lexer->line_start) + 1, MAX_COLUMN + 1);
    return location_at(lexer->origin, MIN(lexer->line, MAX_LINE), (uint32_t)column);
}

static void add_origin(Lexer *lexer, Origin origin, bool is_system_header) {
    Bytes *flags = &lexer->result->is_system_header;
    lexer->origin = lexer->origins->count;
    VECTOR_PUSH(lexer->arena, lexer->origins, origin);
    while (flags->count < lexer->origins->count)
        VECTOR_PUSH(lexer->arena, flags, 0);
    VECTOR_LAST(flags) = is_system_header;
    lexer->tokens_before_origin = lexer->result->tokens.count;
}

static const char *marker_path(Lexer *lexer) {
    Bytes path = {0};
    const char *at = lexer->at + 1;
    for (; *at && *at != '"' && *at != '\n'; at++) {
        bool is_escaped = *at == '\\' && at[1] && at[1] != '\n';
        at += is_escaped;
        VECTOR_PUSH(lexer->arena, &path, is_escaped && *at == 'n' ? '\n' : (uint8_t)*at);
    }
    VECTOR_PUSH(lexer->arena, &path, 0);
    lexer->at = at + (*at == '"');
    return (const char *)path.at;
}

// # LINE "PATH" FLAGS, where flag 1 enters a file, 2 returns to one, and 3 marks a system header.
static void line_marker(Lexer *lexer) {
    char *after;
    unsigned long line = strtoul(lexer->at, &after, 10);
    lexer->at = after + strspn(after, " \t");
    if (*lexer->at == '"') {
        const char *path = marker_path(lexer);
        size_t length = strspn(lexer->at, " 1234");
        bool is_system_header = memchr(lexer->at, '3', length);
        if (memchr(lexer->at, '2', length) && lexer->origins->at[lexer->origin].parent.origin)
            lexer->origin = lexer->origins->at[lexer->origin].parent.origin;
        Origin current = lexer->origins->at[lexer->origin];
        if (memchr(lexer->at, '1', length)) {
            Location parent = location_at(lexer->origin, MIN(lexer->line, MAX_LINE), 0);
            add_origin(lexer, (Origin){.path = path, .parent = parent}, is_system_header);
        } else if (current.text || strcmp(path, current.path) != 0) {
            bool is_empty = lexer->origin == lexer->origins->count - 1 &&
                            lexer->tokens_before_origin == lexer->result->tokens.count;
            lexer->origins->count -= is_empty;
            add_origin(lexer, (Origin){.path = path, .parent = current.parent}, is_system_header);
        }
    }
    lexer->line = (uint32_t)MIN(line, MAX_LINE) - 1; // the marker's own end of line counts
}

static bool is_among(const char *word, size_t length, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strlen(words[i]) == length && memcmp(word, words[i], length) == 0)
            return true;
    return false;
}

static void token(Lexer *lexer, CTokenList *tokens);

static void end_tokens(const Lexer *lexer, CTokenList *tokens, Location where) {
    for (int i = 0; i < END_TOKENS; i++)
        VECTOR_PUSH(lexer->arena, tokens, (CToken){.text = "", .where = where});
}

static void set_pragma_aside(Lexer *lexer, PragmaKind kind, Location where) {
    CTokens *result = lexer->result;
    CTokenList *tokens = &result->pragma_tokens;
    end_tokens(lexer, tokens, where); // the parser may look back
    VECTOR_PUSH(lexer->arena, &result->pragmas,
                (Pragma){kind, where, result->tokens.count, tokens->count});
    while ((lexer->at += strspn(lexer->at, " \t\r")) < lexer->end && *lexer->at != '\n' &&
           lexer->diagnostics->error_count <= MAX_ERRORS_SHOWN)
        token(lexer, tokens);
    end_tokens(lexer, tokens, where);
}

static void pragma(Lexer *lexer, Location where) {
    const char *name = lexer->at + strspn(lexer->at, " \t");
    size_t length = strcspn(name, " \t(\r\n");
    if (!length || is_among(name, length, HARMLESS_PRAGMAS, COUNT_OF(HARMLESS_PRAGMAS)))
        return;
    for (size_t i = 0; i < COUNT_OF(OBEYED_PRAGMAS); i++) {
        if (is_among(name, length, &OBEYED_PRAGMAS[i].text, 1)) {
            lexer->at = name + length;
            set_pragma_aside(lexer, (PragmaKind)OBEYED_PRAGMAS[i].kind, where);
            return;
        }
    }
    const char *shown = printable(lexer->arena, arena_string(lexer->arena, name, length));
    if (is_among(name, length, REFUSED_PRAGMAS, COUNT_OF(REFUSED_PRAGMAS)))
        report_error(lexer->diagnostics, where, "'#pragma %s' is not supported", shown);
    else if (!lexer->result->is_system_header.at[lexer->origin] &&
             lexer->unknown_pragmas++ < MAX_ERRORS_SHOWN)
        report_warning(lexer->diagnostics, WARN_UNKNOWN_PRAGMAS, where, "'#pragma %s' is ignored",
                       shown);
}

static void directive(Lexer *lexer) {
    Location where = location_at(lexer->origin, MIN(lexer->line, MAX_LINE), 0);
    lexer->at += 1 + strspn(lexer->at + 1, " \t");
    if (is_digit(*lexer->at)) {
        line_marker(lexer);
    } else if (strncmp(lexer->at, "pragma", strlen("pragma")) == 0) {
        lexer->at += strlen("pragma");
        pragma(lexer, where);
    } else if (strncmp(lexer->at, "ident", strlen("ident")) != 0) {
        report_error(lexer->diagnostics, where, "this directive has not been preprocessed");
    }
    lexer->at += strcspn(lexer->at, "\n");
}

// A string or a character constant, from its opening quote.
static int quoted(Lexer *lexer) {
    const char *start = lexer->at, *at = start + 1;
    for (; at < lexer->end && *at != *start && *at != '\n'; at++)
        at += *at == '\\' && at + 1 < lexer->end && at[1] != '\n';
    lexer->at = at;
    if (*at != *start) {
        report_error(lexer->diagnostics, location_of(lexer, start), "the closing %c is missing",
                     *start);
        return TOKEN_END;
    }
    lexer->at++;
    return *start == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
}

static int number(Lexer *lexer) {
    const char *at = lexer->at + 1;
    while (is_word_character(*at) || *at == '.' ||
           ((*at == '+' || *at == '-') && ((at[-1] | 0x20) == 'e' || (at[-1] | 0x20) == 'p')))
        at++;
    lexer->at = at;
    return TOKEN_NUMBER;
}

// cpp spells a letter beyond ASCII in a name as \UXXXXXXXX.
static bool continues_name(const char *at) {
    return is_word_character(*at) || (*at == '\\' && (at[1] | 0x20) == 'u');
}

static int word(Lexer *lexer, NameId *name) {
    const char *start = lexer->at, *at = start + 1;
    while (continues_name(at))
        at++;
    lexer->at = at;
    size_t length = (size_t)(at - start);
    if ((*at == '"' || *at == '\'') &&
        ((length == 1 && strchr("LuU", *start)) || (length == 2 && memcmp(start, "u8\"", 3) == 0)))
        return quoted(lexer);
    *name = names_intern(&lexer->result->names, start, length);
    return *name <= COUNT_OF(KEYWORDS) ? KEYWORDS[*name - 1].kind : TOKEN_NAME;
}

static int punctuator(Lexer *lexer) {
    const char *at = lexer->at++;
    switch (*at) {
    case '(':
    case ')':
    case ',':
    case ';':
    case '[':
    case ']':
    case '{':
    case '}':
    case '?':
    case '~': return *at;
    case '!':
    case '%':
    case '&':
    case '*':
    case '+':
    case '-':
    case '.':
    case '/':
    case ':':
    case '<':
    case '=':
    case '>':
    case '^':
    case '|': break;
    default:
        report_error(lexer->diagnostics, location_of(lexer, at), "stray '%s' in the program",
                     *at ? printable(lexer->arena, arena_string(lexer->arena, at, 1)) : "\\0");
        return TOKEN_END;
    }
    if (at[1] == ' ' || is_word_character(at[1]))
        return *at;
    for (const Word *each = LONG_PUNCTUATORS; each < LONG_PUNCTUATORS + COUNT_OF(LONG_PUNCTUATORS);
         each++) {
        const char *text = each->text;
        if (text[0] == at[0] && text[1] == at[1] && (!text[2] || text[2] == at[2])) {
            lexer->at = at + (text[2] ? 3 : 2);
            return each->kind;
        }
    }
    return *at;
}

static void token(Lexer *lexer, CTokenList *tokens) {
    const char *at = lexer->at;
    CToken token = {.text = at, .where = location_of(lexer, at)};
    if (is_digit(*at) || (*at == '.' && is_digit(at[1])))
        token.kind = number(lexer);
    else if (continues_name(at))
        token.kind = word(lexer, &token.name);
    else if (*at == '"' || *at == '\'')
        token.kind = quoted(lexer);
    else
        token.kind = punctuator(lexer);
    token.length = (uint32_t)(lexer->at - at);
    if (token.kind != TOKEN_END) // which stands for one that has been reported
        VECTOR_PUSH(lexer->arena, tokens, token);
}

void read_tokens(Arena *arena, const char *text, size_t size, const char *path, Origins *origins,
                 Diagnostics *diagnostics, CTokens *result) {
    Lexer lexer = {arena, origins, diagnostics, result, text, text + size, text, .line = 1};
    names_init(&result->names, arena);
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        names_intern(&result->names, KEYWORDS[i].text, strlen(KEYWORDS[i].text));
    if (!origins->count)
        VECTOR_PUSH(arena, origins, (Origin){.path = ""});
    add_origin(&lexer, (Origin){.path = path, .text = text}, false);
    VECTOR_RESERVE(arena, &result->tokens, (uint32_t)(size / BYTES_PER_TOKEN));

    while (lexer.at < lexer.end && diagnostics->error_count <= MAX_ERRORS_SHOWN) {
        char c = *lexer.at;
        if (c == '\n') {
            lexer.line++;
            lexer.line_start = ++lexer.at;
        } else if (c == ' ' || (c >= '\t' && c <= '\r')) {
            lexer.at++;
        } else if (c == '#' && lexer.at == lexer.line_start) {
            directive(&lexer);
        } else {
            token(&lexer, &result->tokens);
        }
    }
    end_tokens(&lexer, &result->tokens,
               result->tokens.count ? written_location(origins, VECTOR_LAST(&result->tokens).where)
                                    : location_at(lexer.origin, 0, 0));
}
