// Every warning, with the name that -Wno-NAME takes. The man pages describe each one.
#ifndef COMMON_WARNINGS_H
#define COMMON_WARNINGS_H

#include <stdbool.h>

#define WARNINGS(X)                                                                                \
    /* as65 */                                                                                     \
    X(WARN_UNUSED_LABEL, "unused-label")                                                           \
    X(WARN_ALLOW_COMMENT, "allow-comment")                                                         \
    X(WARN_ALIGN_WASTE, "align-waste")                                                             \
    X(WARN_USER, "user")                                                                           \
    /* cc65x */                                                                                    \
    X(WARN_ARRAY_BOUNDS, "array-bounds")                                                           \
    X(WARN_ATTRIBUTES, "attributes")                                                               \
    X(WARN_COMPARE_DISTINCT_POINTER_TYPES, "compare-distinct-pointer-types")                       \
    X(WARN_DISCARDED_QUALIFIERS, "discarded-qualifiers")                                           \
    X(WARN_DIV_BY_ZERO, "div-by-zero")                                                             \
    X(WARN_EXCESS_INITIALIZERS, "excess-initializers")                                             \
    X(WARN_FORMAT, "format")                                                                       \
    X(WARN_IMPLICIT_FUNCTION_DECLARATION, "implicit-function-declaration")                         \
    X(WARN_IMPLICIT_INT, "implicit-int")                                                           \
    X(WARN_INCOMPATIBLE_POINTER_TYPES, "incompatible-pointer-types")                               \
    X(WARN_INT_CONVERSION, "int-conversion")                                                       \
    X(WARN_MULTICHAR, "multichar")                                                                 \
    X(WARN_OVERFLOW, "overflow")                                                                   \
    X(WARN_PARENTHESES, "parentheses")                                                             \
    X(WARN_POINTER_SIGN, "pointer-sign")                                                           \
    X(WARN_RETURN_LOCAL_ADDR, "return-local-addr")                                                 \
    X(WARN_RETURN_TYPE, "return-type")                                                             \
    X(WARN_SHIFT_COUNT_NEGATIVE, "shift-count-negative")                                           \
    X(WARN_SHIFT_COUNT_OVERFLOW, "shift-count-overflow")                                           \
    X(WARN_TYPE_LIMITS, "type-limits")                                                             \
    X(WARN_UNKNOWN_ESCAPE_SEQUENCE, "unknown-escape-sequence")                                     \
    X(WARN_UNKNOWN_PRAGMAS, "unknown-pragmas")                                                     \
    X(WARN_UNUSED_FUNCTION, "unused-function")                                                     \
    X(WARN_UNUSED_PARAMETER, "unused-parameter")                                                   \
    X(WARN_UNUSED_VALUE, "unused-value")                                                           \
    X(WARN_UNUSED_VARIABLE, "unused-variable")                                                     \
    /* ld65x: placement */                                                                         \
    X(WARN_DROPPED_SEGMENT, "dropped-segment")                                                     \
    X(WARN_MISSING_SEGMENT, "missing-segment")                                                     \
    X(WARN_ADDRESS_SIZE, "address-size")                                                           \
    X(WARN_EMPTY_PROGRAM, "empty-program")                                                         \
    X(WARN_FALL_THROUGH, "fall-through")                                                           \
    X(WARN_ENTRY_NOT_FIRST, "entry-not-first")                                                     \
    X(WARN_SEGMENT_ALIGNMENT, "segment-alignment")                                                 \
    X(WARN_ALIGNMENT_WASTE, "align-waste")                                                         \
    X(WARN_DISCARDED_DATA, "discarded-data")                                                       \
    X(WARN_INDIRECT_JUMP, "indirect-jump")                                                         \
    X(WARN_CROSS_BANK, "cross-bank")                                                               \
    X(WARN_ROM_STORE, "rom-store")                                                                 \
    X(WARN_CHARACTER_ROM, "character-rom")                                                         \
    /* ld65x: files */                                                                             \
    X(WARN_FOREIGN_FILE, "foreign-file")                                                           \
    /* ld65x: C */                                                                                 \
    X(WARN_DECLARATIONS, "declaration-mismatch")                                                   \
    /* ld65x: modules */                                                                           \
    X(WARN_NO_LOADER, "no-loader")                                                                 \
    /* ld65x: analysis */                                                                          \
    X(WARN_CLOBBERED, "clobbered")                                                                 \
    X(WARN_CHECKED_CYCLES, "checked-cycles")                                                       \
    X(WARN_STACK_DEPTH, "stack-depth")                                                             \
    X(WARN_UNINITIALIZED, "uninitialized")                                                         \
    X(WARN_ADDRESS_TAKEN, "address-taken")                                                         \
    X(WARN_NUMERIC_ADDRESS, "numeric-address")                                                     \
    /* ld65x: --lint */                                                                            \
    X(WARN_SCRATCH_CLOBBERED, "scratch-clobbered")                                                 \
    X(WARN_REGISTER_CLOBBERED, "register-clobbered")                                               \
    X(WARN_INTERRUPT_SCRATCH, "interrupt-scratch")                                                 \
    X(WARN_INTERRUPT_REGISTER, "interrupt-register")                                               \
    X(WARN_TORN_WORD, "torn-word")                                                                 \
    X(WARN_STACK_BALANCE, "stack-balance")                                                         \
    X(WARN_RUNS_INTO_DATA, "runs-into-data")                                                       \
    X(WARN_MISSING_HASH, "missing-hash")                                                           \
    X(WARN_CARRY_UNSET, "carry-unset")                                                             \
    X(WARN_NEVER_WRITTEN, "never-written")                                                         \
    X(WARN_NEVER_READ, "never-read")

#define WARNING_ENUMERATOR(enumerator, name) enumerator,
typedef enum {
    WARNINGS(WARNING_ENUMERATOR) WARNING_COUNT
} Warning;
#undef WARNING_ENUMERATOR

const char *warning_name(Warning warning);

// True of those that --lint gives, which a comment can allow.
static inline bool warning_is_finding(Warning warning) {
    return warning >= WARN_SCRATCH_CLOBBERED || warning == WARN_CROSS_BANK;
}

#endif
