// What an editor needs to know of one source: each name that it defines or imports, and each use.
// It is made even if the source has errors. It holds no pointers, so it can be stored as it is.
#ifndef COMMON_NAME_INDEX_H
#define COMMON_NAME_INDEX_H

#include "common/source.h"

#include <string.h>

typedef uint32_t TextId; // an offset into NameIndex.texts; 0 is the empty text
typedef uint32_t IndexedId;

typedef enum {
    NAME_OF_PROC,
    NAME_OF_LABEL, // of code
    NAME_OF_VARIABLE,
    NAME_OF_CONSTANT,
    NAME_OF_MEMBER,
    NAME_OF_SCOPE,
    NAME_OF_MACRO,
    NAME_OF_FUNCTION,  // or a .define
    NAME_OF_PARAMETER, // of one of the last two, or the counter of a .repeat
    NAME_OF_IMPORT,
    NAME_OF_KEYWORD, // an instruction or a directive; it has no place
} NameKind;

typedef struct {
    uint32_t file; // an index into NameIndex.files; 0 for none
    uint32_t line, column;
} IndexedPlace;

typedef struct {
    int64_t value;
    TextId name;      // as it is written where it is defined
    TextId full_name; // with its scopes, as the linker has it
    TextId link_name; // by which other files know it
    IndexedPlace place;
    uint32_t first_parameter, parameter_count; // in NameIndex.parameters
    uint8_t kind;                              // NameKind
    bool has_value;
    bool is_module;  // of a scope
    bool is_derived; // from a variable's type, as enemy.dx is, and so not written at its place
} IndexedName;

typedef struct {
    IndexedId name;
    IndexedId user;          // the routine or table that it stands in, or 0
    IndexedPlace place;      // of the first word, if the name is qualified
    IndexedPlace invocation; // the outermost, if a macro has made it; or else its place again
} IndexedUse;

// Element 0 of `files` and of `names` is a blank.
typedef struct NameIndex {
    Bytes texts;
    VECTOR(TextId) files;
    VECTOR(IndexedName) names;
    VECTOR(IndexedUse) uses;
    VECTOR(IndexedPlace) parameters;
    bool ignores_case;
} NameIndex;

static inline TextId index_text(Arena *arena, NameIndex *index, const char *text, size_t length) {
    TextId id = index->texts.count;
    bytes_append(arena, &index->texts, text, (uint32_t)length);
    VECTOR_PUSH(arena, &index->texts, 0);
    return id;
}

static inline const char *indexed_text(const NameIndex *index, TextId id) {
    return (const char *)index->texts.at + id;
}

static inline NameIndex empty_name_index(Arena *arena) {
    NameIndex index = {0};
    VECTOR_PUSH(arena, &index.files, index_text(arena, &index, "", 0));
    VECTOR_PUSH(arena, &index.names, (IndexedName){0});
    return index;
}

// By OriginId: the file's number in the index, to which this adds the origins' paths.
const uint32_t *index_files(Arena *arena, NameIndex *index, const Origins *origins);

static inline IndexedPlace indexed_place(const uint32_t *files, Location where) {
    return (IndexedPlace){files[where.origin], location_line(where), location_column(where)};
}

#endif
