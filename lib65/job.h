// The archive that a command works on, and the look-up of its members by name. Names need not be
// unique: a/x.o and b/x.o both become x.o. So each name has a chain of members.
#ifndef LIB65_JOB_H
#define LIB65_JOB_H

#include "common/names.h"
#include "lib65/members.h"
#include "lib65/options.h"

#define NO_MEMBER UINT32_MAX

typedef struct {
    uint32_t first, unclaimed, last; // of the members that have one name
} NameChain;

typedef struct {
    const Options *options;
    Diagnostics *diagnostics;
    Arena *arena;
    ArchiveFile archive;
    NameTable names;
    VECTOR(NameChain) chains; // by NameId, less 1
    Indexes next_in_chain;    // by member
} Job;

Job begin_job(const Options *options, Diagnostics *diagnostics);

// False after reporting why.
bool load_archive(Job *job);

// The name that the file has as a member of this archive.
const char *name_for(const Job *job, const char *path);

// Enters the first member that is not yet in the table of names.
void index_next_member(Job *job);

// The first member of the name, or NO_MEMBER.
uint32_t find_member(const Job *job, const char *name);

// Members may share a name, as objects from two folders do. Each claim takes the next one.
uint32_t claim_member(Job *job, const char *name);

// The members that the command line names, after reporting each that is not there.
Indexes claim_named(Job *job);
void report_missing(const Job *job, const char *path);

// What the key v prints for a member, such as "a - game.o".
const char *verbose_line(const Job *job, char key, const char *name);

void update_archive(const Options *options, Diagnostics *diagnostics);  // r, q, m, d and s
void consult_archive(const Options *options, Diagnostics *diagnostics); // t, p and x
void write_interface(const Options *options, Diagnostics *diagnostics); // --interface, --header

#endif
