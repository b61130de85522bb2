// Reads archives into members, and members into the object model.
#ifndef LIB65_MEMBERS_H
#define LIB65_MEMBERS_H

#include "common/files.h"
#include "common/object.h"

#include <libelf.h>

typedef struct {
    const char *name; // in the archive
    const char *path; // for messages: a file, or "archive(name)"
    Contents contents;
    bool is_archived; // it was read from an archive, not from a file of its own
} Member;

typedef VECTOR(Member) Members;

// The name that a file has as a member.
const char *member_name(const char *path);

// Each of these returns false after reporting why.
bool read_member(const char *path, Member *file, Diagnostics *diagnostics);
bool unpack_archive(const Member *file, Members *members, Diagnostics *diagnostics);
// Member N becomes file N of the object.
bool read_objects(Object *object, const Members *members, Diagnostics *diagnostics);

bool is_archive(const Member *file);

static inline bool symbol_is_offered(const Symbol *symbol) {
    return symbol->flags & SYMBOL_EXPORTED && symbol->kind != SYMBOL_IMPORT;
}

#endif
