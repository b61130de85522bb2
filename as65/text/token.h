#ifndef AS65_TEXT_TOKEN_H
#define AS65_TEXT_TOKEN_H

#include "common/names.h"
#include "common/source.h"

#include <stdbool.h>

typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE,
    TOKEN_INVALID, // the value is a Problem, which matters only if the token gets parsed
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_UNNAMED_AHEAD, // :+ and :-, with their count
    TOKEN_UNNAMED_BEHIND,
    TOKEN_ARGUMENT, // of a .function: an index into Symbols.arguments

    // The value is a NameId.
    TOKEN_REAL,
    TOKEN_STRING,
    TOKEN_NAME,
    TOKEN_CHEAP_NAME, // @name
    TOKEN_A,
    TOKEN_X,
    TOKEN_Y,
    TOKEN_FORCE_ABSOLUTE,
    TOKEN_FORCE_ZEROPAGE,
    TOKEN_FORCE_FAR, // in ca65 syntax; natively f may be a label
    TOKEN_DIRECTIVE, // any word with a dot that is not one of the next two, or an operator
    TOKEN_FUNCTION,
    TOKEN_REWRITER,

    // In the body of a macro or a .repeat, to be replaced when it is replayed.
    TOKEN_PARAMETER,
    TOKEN_PARAMETER_COUNT,
    TOKEN_MACRO_LOCAL,
    TOKEN_OWN_NAME, // an @name that the body defines
    TOKEN_ROUND,

    TOKEN_COMMA,
    TOKEN_HASH,
    TOKEN_COLON,
    TOKEN_MEMBER, // :: or the dot in a.b
    TOKEN_ASSIGN, // :=
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_DOLLAR,
    TOKEN_AT, // for SWEET16, in ca65 syntax
    TOKEN_QUESTION,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_MOD,
    TOKEN_AMPERSAND,
    TOKEN_BAR,
    TOKEN_CARET,
    TOKEN_TILDE,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_LESS,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER,
    TOKEN_GREATER_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_XOR,
    TOKEN_NOT,
    TOKEN_KIND_COUNT,
} TokenKind;

typedef enum {
    PROBLEM_STRAY_CHARACTER,
    PROBLEM_NOT_ASCII,
    PROBLEM_NOT_TEXT,
    PROBLEM_LONE_DOT,
    PROBLEM_LONE_PERCENT,
    PROBLEM_BAD_DIGIT,
    PROBLEM_C_HEXADECIMAL,
    PROBLEM_HUGE_NUMBER,
    PROBLEM_LONG_REAL,
    PROBLEM_OPEN_STRING,
    PROBLEM_LONG_STRING,
    PROBLEM_BAD_CHARACTER,
    PROBLEM_BAD_ESCAPE,
    PROBLEM_OPEN_COMMENT,
} Problem;

// Functions that make tokens out of tokens, before any parsing.
typedef enum {
    REWRITE_CONCAT,
    REWRITE_IDENT,
    REWRITE_LEFT,
    REWRITE_MID,
    REWRITE_MODNAME,
    REWRITE_RIGHT,
    REWRITE_SPRINTF,
    REWRITE_STRING,
} Rewriter;

typedef struct {
    uint8_t kind;  // TokenKind
    bool indented; // or otherwise not in column one
    uint32_t value;
    Location where;
} Token;

typedef VECTOR(Token) Tokens;

static inline bool token_is_register(Token token) {
    return token.kind >= TOKEN_A && token.kind <= TOKEN_Y;
}

static inline bool token_is_name(Token token) {
    return token.kind == TOKEN_NAME || token.kind == TOKEN_CHEAP_NAME;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_name_start(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

#endif
