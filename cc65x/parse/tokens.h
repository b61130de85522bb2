// The tokens of preprocessed C.
#ifndef CC65X_PARSE_TOKENS_H
#define CC65X_PARSE_TOKENS_H

#include "common/diagnostics.h"
#include "common/names.h"

// A punctuator of one character is its own kind.
typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,

    TOKEN_ARROW = 128,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LOGICAL_AND,
    TOKEN_LOGICAL_OR,
    TOKEN_ELLIPSIS,
    TOKEN_MULTIPLY_ASSIGN,
    TOKEN_DIVIDE_ASSIGN,
    TOKEN_REMAINDER_ASSIGN,
    TOKEN_ADD_ASSIGN,
    TOKEN_SUBTRACT_ASSIGN,
    TOKEN_SHIFT_LEFT_ASSIGN,
    TOKEN_SHIFT_RIGHT_ASSIGN,
    TOKEN_AND_ASSIGN,
    TOKEN_XOR_ASSIGN,
    TOKEN_OR_ASSIGN,

    // The keywords that may start a type's name.
    KEYWORD_VOID,
    KEYWORD_BOOL,
    KEYWORD_CHAR,
    KEYWORD_INT,
    KEYWORD_FLOAT,
    KEYWORD_DOUBLE,
    KEYWORD_SHORT,
    KEYWORD_LONG,
    KEYWORD_SIGNED,
    KEYWORD_UNSIGNED,
    KEYWORD_STRUCT,
    KEYWORD_UNION,
    KEYWORD_ENUM,
    KEYWORD_TYPEOF,
    KEYWORD_CONST, // these four in the order of their bits
    KEYWORD_VOLATILE,
    KEYWORD_RESTRICT,
    KEYWORD_FAR,
    KEYWORD_NEAR,
    KEYWORD_ALIGNAS,
    KEYWORD_ATTRIBUTE,
    KEYWORD_ATOMIC,
    KEYWORD_COMPLEX,
    KEYWORD_FOREIGN_TYPE, // one of gcc's that we lack
    // Those that only start a declaration.
    KEYWORD_TYPEDEF,
    KEYWORD_EXTERN,
    KEYWORD_STATIC,
    KEYWORD_AUTO,
    KEYWORD_REGISTER,
    KEYWORD_THREAD_LOCAL,
    KEYWORD_INLINE,
    KEYWORD_NORETURN,
    KEYWORD_STATIC_ASSERT,
    // The others.
    KEYWORD_FASTCALL,
    KEYWORD_CDECL,
    KEYWORD_EXTENSION,
    KEYWORD_ASM,
    KEYWORD_BREAK,
    KEYWORD_CASE,
    KEYWORD_CONTINUE,
    KEYWORD_DEFAULT,
    KEYWORD_DO,
    KEYWORD_ELSE,
    KEYWORD_FOR,
    KEYWORD_GOTO,
    KEYWORD_IF,
    KEYWORD_RETURN,
    KEYWORD_SWITCH,
    KEYWORD_WHILE,
    KEYWORD_SIZEOF,
    KEYWORD_ALIGNOF,
    KEYWORD_GENERIC,
    KEYWORD_FUNC,
    KEYWORD_LOCAL_LABEL,
    KEYWORD_COMPLEX_PART,
    TOKEN_KIND_COUNT
} CTokenKind;

typedef struct {
    const char *text; // in the preprocessor's output
    uint32_t length;
    NameId name; // of a name or a keyword
    Location where;
    int kind; // a CTokenKind or a character
} CToken;

typedef VECTOR(CToken) CTokenList;

typedef enum {
    PRAGMA_CODE,
    PRAGMA_RODATA,
    PRAGMA_DATA,
    PRAGMA_BSS,
    SEGMENT_KIND_COUNT,
    PRAGMA_CHARMAP = SEGMENT_KIND_COUNT,
    PRAGMA_ZPSYM,
} PragmaKind;

typedef struct {
    PragmaKind kind;
    Location where;
    uint32_t position;       // of the token after it
    uint32_t first_argument; // in pragma_tokens
} Pragma;

typedef struct {
    CTokenList tokens; // ends with several of TOKEN_END, so that looking ahead is safe
    VECTOR(Pragma) pragmas;
    CTokenList pragma_tokens; // those of each end likewise
    NameTable names;
    Bytes is_system_header; // by OriginId
} CTokens;

void read_tokens(Arena *arena, const char *text, size_t size, const char *path, Origins *origins,
                 Diagnostics *diagnostics, CTokens *result);

// Gives each token the column that it has in the line that the user wrote.
void restore_columns(Arena *arena, const Origins *origins, CTokens *tokens);

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_word_character(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '$' ||
           (uint8_t)c >= 0x80;
}

#endif
