// What an object assembled with -g tells a debugger, beyond what linking needs. Nothing here may
// change the program. Element 0 of `scopes`, `names` and `lines` is a blank, and an element comes
// after its parent.
#ifndef COMMON_DEBUG_H
#define COMMON_DEBUG_H

#include "common/source.h"

#include <stdbool.h>

typedef uint32_t DebugScopeId;
typedef uint32_t DebugNameId;
typedef uint32_t DebugLineId;

// In bytes, as ca65 reckons it from the way in which a name was defined.
typedef enum {
    ADDRESS_UNSTATED,
    ADDRESS_ZEROPAGE,
    ADDRESS_ABSOLUTE,
    ADDRESS_FAR,
    ADDRESS_LONG,
} AddressSize;

typedef enum {
    SCOPE_OF_FILE,
    SCOPE_OF_CODE, // a proc, a .scope or a module
    SCOPE_OF_STRUCT,
    SCOPE_OF_ENUM,
    SCOPE_KIND_COUNT,
} ScopeKind;

typedef struct {
    const char *name;
    DebugScopeId parent;
    DebugNameId label; // of a proc
    uint32_t size;     // of a struct
    uint32_t kind;     // ScopeKind
    uint32_t file;     // index into Object.files
} DebugScope;

// A file's names are in the order in which its source first has them.
typedef struct {
    const char *name; // not qualified
    uint32_t symbol;  // a SymbolId, for its value, size and place
    DebugScopeId scope;
    DebugNameId owner;     // of a cheap name such as @loop: the label that it comes under
    uint32_t address_size; // AddressSize
} DebugName;

typedef enum {
    LINE_OF_ASSEMBLY,
    LINE_OF_C,
    LINE_OF_MACRO,
    LINE_OF_ARGUMENT, // of a macro; only ca65 makes these
    LINE_KIND_COUNT,
} LineKind;

// One time that a line was assembled.
typedef struct {
    Location where;
    DebugLineId parent; // the invocation, or the .endrepeat, that it is replayed for
    uint32_t kind;      // LineKind
    uint32_t depth;     // how many macros are open; for a line of a .repeat, how many of those
} DebugLine;

typedef enum {
    DATA_UNTYPED, // code, or space
    DATA_BYTES,
    DATA_WORDS,
    DATA_BIG_ENDIAN_WORDS,
    DATA_ADDRESSES,
    DATA_FAR_ADDRESSES,
    DATA_TYPE_COUNT,
} DataType;

typedef struct {
    const char *code; // for its type, in cc65's files
    uint32_t size;
} DataElement;

extern const DataElement DATA_ELEMENTS[DATA_TYPE_COUNT];

// The items that one statement made, and what they belong to; any of that may be 0.
typedef struct {
    uint32_t unit; // a UnitId
    uint32_t first_item, end_item;
    DebugLineId line, c_line;
    DebugScopeId scope;
    uint32_t data; // DataType
} DebugSpan;

typedef VECTOR(DebugSpan) DebugSpans;

typedef struct {
    DebugNameId name;
    Location where;
} NameUse;

typedef enum {
    STORAGE_AUTO,
    STORAGE_REGISTER,
    STORAGE_STATIC,
    STORAGE_EXTERN,
    STORAGE_COUNT,
} StorageClass;

// A function or a variable of C. A function stands in the scope whose label is its target.
typedef struct {
    const char *name;
    const char *type; // hexadecimal digits, as the compiler gave them
    DebugScopeId scope;
    DebugNameId target; // 0 for one on the stack, or an import that nothing uses
    int32_t offset;     // on the stack, or from the target
    uint32_t storage;   // StorageClass
} CName;

typedef struct {
    const char *path;
    uint32_t size;
    uint32_t time; // as .dbg gave it, or 0
    uint32_t file; // index into Object.files
} SourceFile;

typedef struct {
    VECTOR(DebugScope) scopes;
    VECTOR(DebugName) names;
    VECTOR(DebugLine) lines;
    DebugSpans spans;
    VECTOR(NameUse) uses;
    VECTOR(CName) c_names;
    VECTOR(SourceFile) sources;
} DebugInfo;

void debug_init(DebugInfo *debug, Arena *arena);
DebugLineId debug_add_line(Arena *arena, DebugInfo *debug, DebugLine line);

// Forgets what was added since `before` was copied.
void debug_roll_back(DebugInfo *debug, const DebugInfo *before);

#endif
