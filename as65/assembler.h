// The state of one run of as65.
//
// Text becomes tokens (text/), tokens become statements that append items to units (code/), and
// their operands are values over a table of names (symbols/). The source is read once. What had to
// wait for a later line is settled at its end (finish/).
#ifndef AS65_ASSEMBLER_H
#define AS65_ASSEMBLER_H

#include "as65/code/code.h"
#include "as65/debug/debug.h"
#include "as65/finish/finish.h"
#include "as65/limits.h"
#include "as65/options.h"

#include <setjmp.h>

// Where a segment stood when the source turned to it inside a scope.
typedef struct {
    uint32_t segment;
    Position start;
} SegmentVisit;

// A diagnostic, or else a line for the standard output.
typedef struct {
    const Diagnostic *diagnostic;
    const char *line;
} HeldMessage;

typedef VECTOR(HeldMessage) HeldMessages;

struct Assembler {
    Token token; // the next one to be parsed
    Arena *arena;
    const Options *options;
    Diagnostics *diagnostics;
    Object object;
    // The earlier run over this source, if this one is to pass over its tests; or else NULL.
    const Assembler *with_tests;
    bool native;       // not ca65's syntax
    bool is_newer;     // where cc65 2.19 and the later cc65 conflict, the later one holds
    uint32_t features; // Feature
    uint32_t nesting;  // of the expression being parsed
    jmp_buf *recovery;
    bool is_abandoned;           // before the end of the source
    HeldMessages *held_messages; // if this run may not be the one that counts
    bool folds_as_ld65; // what is being resolved is part of an expression that ca65 leaves to it
    VECTOR(SegmentVisit) visits; // in ca65 syntax

    Text text;
    Symbols symbols;
    Code code;
    Listing listing;
    Debugging debugging;
    Indexer *indexer; // or NULL
};

// Builds `as->object` from the source. It is of use only if no error was reported. `as` must be
// all zeros, but for `held_messages`, and `text.source` if an earlier run has read that.
void assemble(Assembler *as, const Options *options, Diagnostics *diagnostics,
              const Assembler *with_tests);

// versions.c
Assembler *assemble_for_its_version(const Options *options, Diagnostics *diagnostics);
void print_line(Assembler *as, const char *text); // on the standard output

// Gives up on the current line, or on the whole source, after an error has been reported.
_Noreturn void abandon_line(Assembler *as);
_Noreturn void abandon_source(Assembler *as);

// The same, reporting the error first.
#define FAIL(as, ...) (report_error((as)->diagnostics, __VA_ARGS__), abandon_line(as))
#define FATAL(as, ...) (report_error((as)->diagnostics, __VA_ARGS__), abandon_source(as))

// Says that `wanted` should stand where the current token does.
_Noreturn void fail_wanting(Assembler *as, const char *wanted);

// Says that the current token is not one of `choices`, which are separated by spaces.
_Noreturn void fail_unknown_option(Assembler *as, const char *what, const char *choices);

// Adds "did you mean" to the last error, if something came close.
void note_suggestion(Assembler *as, const Suggestion *suggestion);

// The target's code for the first byte of the text, which is part of a string.
uint8_t translate_character(Assembler *as, const char *text, Location where);

// Counts one more level of parsing by recursion. The caller takes it off `nesting` again.
void nest(Assembler *as);

static inline const Name *name_of(const Assembler *as, NameId name) {
    return &as->text.names.names.at[name];
}

static inline const char *text_of(const Assembler *as, NameId name) {
    return name_of(as, name)->text;
}

// These four point into tables that move as they grow.
static inline Word *word_of(const Assembler *as, NameId name) {
    return &as->text.words.at[name];
}

static inline Entry *entry_at(const Assembler *as, EntryId entry) {
    return &as->symbols.entries.at[entry];
}

static inline Scope *scope_at(const Assembler *as, ScopeId scope) {
    return &as->symbols.scopes.at[scope];
}

static inline Unit *unit_at(const Assembler *as, UnitId unit) {
    return &as->object.units.at[unit];
}

static inline bool is_cheap_name(const Assembler *as, NameId name) {
    return word_of(as, name)->token == TOKEN_CHEAP_NAME;
}

// For SWEET16, ca65 reads @ as indirection, and no name begins with it.
static inline bool is_at_sign_alone(const Assembler *as) {
    return as->code.cpu == CPU_SWEET16 && !as->native;
}

static inline bool looking_at(const Assembler *as, TokenKind kind) {
    return as->token.kind == kind;
}

static inline bool at_line_end(const Assembler *as) {
    return as->token.kind <= TOKEN_NEWLINE;
}

static inline bool accept(Assembler *as, TokenKind kind) {
    if (!looking_at(as, kind))
        return false;
    advance_token(as);
    return true;
}

static inline Token expect(Assembler *as, TokenKind kind, const char *wanted) {
    Token token = as->token;
    if (!accept(as, kind))
        fail_wanting(as, wanted);
    return token;
}

static inline void expect_line_end(Assembler *as) {
    if (!at_line_end(as))
        fail_wanting(as, "the end of the line");
}

// Tells apart the directives that share a function.
static inline unsigned directive_variant(const Assembler *as) {
    return as->code.statement.directive->variant;
}

#endif
