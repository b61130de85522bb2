// What a file of C says of each function and each variable of static storage that it defines or
// uses. The linker compares the declarations of one symbol across files, and learns from them what
// an array's elements are and what is never written.
#ifndef COMMON_DECLARATIONS_H
#define COMMON_DECLARATIONS_H

#include "common/item.h"

#define C_LIBRARY_PREFIX "__c_"  // before the link name of each function of the library
#define C_START_NAME "__c_start" // the code that gives variables their first values before `main`

// Files store these numbers.
enum {
    DECLARED_FUNCTION = 1,
    DECLARED_DEFINITION = 2, // of a variable: its label is the start of a unit that holds just it
    DECLARED_CONST = 4,
    DECLARED_VOLATILE = 8, // or it has such a member
    DECLARED_LITERAL = 16, // a string, which may stand for several equal ones
    DECLARED_FAR = 32,
    DECLARED_WITH_CASTS = 64,    // its file may let a call through a pointer reach other parameters
    DECLARED_WITH_POINTER = 128, // it is one, or has one among its members or elements
    DECLARED_POINTED_AT = 256,   // a function at a fixed place, whose address its file takes
    DECLARED_ALL_FLAGS = 511,
};

typedef struct {
    SymbolId symbol;
    Location where;
    const char *spelling; // for messages, such as "int scores[8]"
    // Compatible types have the same text, except that "(?)" stands for the parameters of a
    // function with no prototype and "[?]" for an unknown length. A "?" agrees with all that the
    // other text has up to the matching bracket.
    const char *signature;
    uint32_t size;         // 0 if it is unknown, and for a function
    uint32_t element_size; // of an array; or else 0
    uint32_t flags;
} Declaration;

#endif
