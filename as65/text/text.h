// From text to tokens: files, the lexer, macros, and the lines that conditionals leave out.
#ifndef AS65_TEXT_TEXT_H
#define AS65_TEXT_TEXT_H

#include "as65/options.h"
#include "as65/text/token.h"
#include "common/files.h"
#include "common/inlining.h"

typedef struct Assembler Assembler;

typedef enum {
    FEATURE_AT_IN_IDENTIFIERS = 1 << 0,
    FEATURE_BRACKET_AS_INDIRECT = 1 << 1,
    FEATURE_C_COMMENTS = 1 << 2,
    FEATURE_DOLLAR_IN_IDENTIFIERS = 1 << 3,
    FEATURE_DOLLAR_IS_PC = 1 << 4,
    FEATURE_FORCE_RANGE = 1 << 5,
    FEATURE_LABELS_WITHOUT_COLONS = 1 << 6,
    FEATURE_LEADING_DOT_IN_IDENTIFIERS = 1 << 7,
    FEATURE_LINE_CONTINUATIONS = 1 << 8,
    FEATURE_LOOSE_CHAR_TERM = 1 << 9,
    FEATURE_LOOSE_STRING_TERM = 1 << 10,
    FEATURE_MISSING_CHAR_TERM = 1 << 11,
    FEATURE_ORG_PER_SEG = 1 << 12,
    FEATURE_PC_ASSIGNMENT = 1 << 13,
    FEATURE_STRING_ESCAPES = 1 << 14,
    FEATURE_UBIQUITOUS_IDENTS = 1 << 15,
    FEATURE_UNDERLINE_IN_NUMBERS = 1 << 16,
    FEATURE_ADDRSIZE = 1 << 17,    // the function is there without it too
    FEATURE_IGNORE_CASE = 1 << 18, // .case -
    FEATURE_LONG_JSR_JMP_RTS = 1 << 19,
    FEATURE_SMART = 1 << 20, // .smart
} Feature;

// What code other than a directive's own function must know about it.
typedef enum {
    ROLE_NONE,
    ROLE_NAMED,  // a label before it is its name, which it defines itself
    ROLE_NOTE,   // it speaks of the next statement
    ROLE_MEMBER, // it may stand in a struct, a union or an enum, as may all that follow
    ROLE_IF,
    ROLE_ELSE,
    ROLE_ENDIF,
    ROLE_MACRO,
    ROLE_ENDMACRO,
    ROLE_REPEAT,
    ROLE_ENDREPEAT,
    ROLE_LOCAL,
    ROLE_LITERAL, // the token after it is not expanded
} Role;

// Each file lists the directives that it assembles, in a table that ends with a blank row.
typedef struct {
    const char *name;
    void (*assemble)(Assembler *as);
    unsigned variant; // rows that agree in all but the name are the same word to .match
    Role role;
} Directive;

typedef struct TokenList {
    Tokens tokens;
    Indexes ends; // of each argument, if it holds arguments
    struct TokenList *next_spare;
} TokenList;

typedef struct {
    Tokens body;
    TokenList defaults; // for each parameter, or for none
    Indexes parameters, locals;
    NameId name;
    OriginId origin;  // of the definition
    uint32_t indexed; // its IndexedId, which those of its parameters follow
    uint32_t scope;   // of a .function: the ScopeId in which its names are sought
} Macro;

// An invocation of a macro that has local names, which ca65 numbers through the whole source.
typedef struct {
    const Macro *macro;
    OriginId origin;
    uint32_t end; // of its numbers
} LocalNames;

// What a spelling means, so that no name is looked up twice.
typedef struct {
    const Directive *directive;
    const Macro *macro, *define, *function;
    uint32_t global;                     // EntryId of the name at the top level
    uint32_t newest_scope, newest_entry; // of the inner scopes that have it, the last to open
    NameId general;   // of an expansion's own @name: the one that it was made from
    NameId raw_bytes; // of a string: it has a 1 for each byte that no .charmap translates
    uint8_t token;    // TokenKind
    uint8_t code;     // by token kind: Mnemonic, Function or Rewriter
    uint8_t form;     // InstructionForm
    uint16_t segment; // that has this name
    bool is_input;    // it is the path of a file that was read
    bool is_added;    // a directive that ca65 2.19 does not have
    bool is_later;    // a word of the later ca65, while the rules of 2.19 hold
    bool is_macro_local;
    bool is_being_marked;
    bool is_path; // it is a name joined with dots
} Word;

typedef enum {
    FORM_NONE,
    FORM_PLAIN,
    FORM_LONG_BRANCH, // jeq for beq
    FORM_ACCUMULATOR, // ina for inc a
} InstructionForm;

typedef struct {
    const char *next, *end, *line_start;
    const char *name_end;                  // of the last name, where a dot qualifies it
    const char *fast_end;                  // of the lines in which lex_fast_path may be tried
    const InlineAssembly *inline_assembly; // if that is what it reads
    uint32_t line;
    OriginId origin;
} Lexer;

// A token that has only its place.
static inline Token token_at(const Lexer *lexer, const char *start) {
    uint32_t column = (uint32_t)(start - lexer->line_start) + 1;
    return (Token){.indented = column > 1,
                   .where = location_at(lexer->origin, lexer->line, column)};
}

typedef enum {
    FRAME_FILE,
    FRAME_MACRO,
    FRAME_REPEAT,
    FRAME_INLINE, // within a line: a .define, or what a token function made
} FrameKind;

// One source of tokens. The innermost is read until it runs out.
typedef struct {
    FrameKind kind;
    Lexer lexer;
    const Token *next, *end;
    const Token *next_in_argument, *argument_end;
    TokenList *list; // its arguments, or else the tokens that it replays
    const Macro *macro;
    Token invocation;    // of a .define; or the end of a .repeat
    uint32_t debug_line; // of what began it, once -g has needed that
    OriginId origin;
    uint32_t argument_count; // that the invocation gave
    uint32_t expansion;      // the number of this one or this round, once its own @names need it
    uint32_t round, round_count; // of a .repeat
    uint32_t condition_count;    // when it began
    bool is_exited;              // by .exitmacro, which closes the conditionals opened since
} Frame;

typedef struct {
    Location where;
    bool is_decided; // no later branch is to be assembled
    bool has_else;
} Condition;

// What a name of a file has meant in a source file, so that .filebyte need not read it again.
typedef struct {
    NameId name;
    OriginId reader;
    Contents contents;
} BinaryFile;

typedef struct {
    NameTable names;
    VECTOR(Word) words; // by NameId
    VECTOR(Frame) frames;
    Lexer *lexer; // the innermost frame's, if that is a file
    TokenList *spare_lists;
    VECTOR(Condition) conditions;
    VECTOR(LocalNames) local_names;
    Bytes scratch;
    Contents source; // the main file, which may be a pipe that cannot be read again
    Indexes files;   // the NameId of each path that was read
    VECTOR(BinaryFile) binary_files;
    Indexes described_files; // likewise, of each that .dbg names
    uint32_t include_depth;
    uint32_t line_depth; // frames that supply whole lines
    uint64_t expanded_tokens;
    uint32_t expansion_count; // of those that have own @names
    Location last_define;     // where one was last put in
    Role unwanted_body;       // what opens the block to pass over, should this line fail
    char cheap_mark;          // what begins a cheap name
    bool met_newer_include;   // one of the later cc65's own
    bool is_verbatim;         // token functions are not applied
    bool is_skipping;         // a conditional leaves the next lines out
} Text;

// words.c
void words_init(Assembler *as);
NameId intern(Assembler *as, const char *text, size_t length);
NameId intern_string(Assembler *as, const char *text);
void mark_raw_byte(Assembler *as, Bytes *marks, uint32_t index);
NameId intern_with_raw(Assembler *as, const Bytes *text, const Bytes *marks);
bool is_raw_byte(const Assembler *as, NameId string, uint32_t index);
NameId string_without_raw(const Assembler *as, NameId string);
NameId upper_case(Assembler *as, NameId name);
Role role_of(const Assembler *as, Token token);
bool spelled(const Assembler *as, Token token, const char *word);
bool accept_word(Assembler *as, const char *word);

// lexer.c
Lexer lexer_for(const Assembler *as, const char *text, size_t size, OriginId origin);
bool lex(Assembler *as, Lexer *lexer, Token *token); // false at the end of the file
const char *spell_sign(Arena *arena, TokenKind kind);
extern const char *const PROBLEM_TEXTS[]; // by Problem

// fast_lexer.c
const char *find_fast_end(const char *text, size_t size);
bool lex_fast_path(Assembler *as, Lexer *lexer); // if false, it has done nothing

// literals.c; each takes the literal's first character and returns what follows the literal.
const char *lex_number(Assembler *as, const char *start, Token *token);
const char *lex_quoted(Assembler *as, const char *start, Token *token);

// input.c: three ways to move to the next token, each doing less than the one before.
void advance_token(Assembler *as);
void advance_with_defines(Assembler *as);
void advance_literally(Assembler *as);
void skip_line(Assembler *as);
const Tokens *peek_line(Assembler *as); // from the current token to the end of its line
Frame *push_frame(Assembler *as, FrameKind kind, const Tokens *tokens, TokenList *list);
void postpone_frame(Assembler *as);
void pop_frame(Assembler *as);
void charge_expansion(Assembler *as, uint64_t tokens);
NameId numbered_name(Assembler *as, NameId name, const char *mark, uint32_t number);
TokenList *take_list(Assembler *as);
void release_list(Assembler *as, TokenList *list);
void add_to_arguments(Assembler *as, TokenList *list, Token token);
void collect_argument(Assembler *as, TokenList *list, TokenKind terminator);

// macros.c
extern const Directive MACRO_DIRECTIVES[], FUNCTION_DIRECTIVES[];
void expand_macro(Assembler *as, Token name);
const char *shown_name(const Assembler *as, NameId name);
void expand_define(Assembler *as);
void skip_unwanted_body(Assembler *as);

// own_labels.c
void mark_own_names(Assembler *as, Tokens *body);
void respell_own_name(Assembler *as, Frame *frame, Token *token);
NameId written_name(const Assembler *as, NameId name);

// rewriters.c
void rewrite(Assembler *as);
void append_text(Assembler *as, Bytes *text, const char *more, size_t length);

// formats.c
void parse_sprintf(Assembler *as, Bytes *text);

// conditionals.c
extern const Directive CONDITIONAL_DIRECTIVES[];
void skip_to_next_branch(Assembler *as);

// includes.c
extern const Directive INCLUDE_DIRECTIVES[];
bool has_newer_includes(Arena *arena, const Options *options);
void open_source(Assembler *as);
Contents parse_binary_file(Assembler *as);

#endif
