// Interns names as small dense numbers, so that facts about a name can live in plain arrays.
#ifndef COMMON_NAMES_H
#define COMMON_NAMES_H

#include "common/vector.h"

typedef uint32_t NameId; // counts up from 1
enum {
    NO_NAME = 0
};

// The first bytes of a name, padded with zeros. Most names are told apart by it alone.
typedef struct {
    uint64_t words[2];
} NameHead;

// Only the top bits of a product depend on all bits of its factors, so those should choose a slot.
static inline uint32_t hash_of_head(NameHead head) {
    const uint64_t first = 0x9e3779b97f4a7c15, second = 0xc2b2ae3d27d4eb4f;
    return (uint32_t)((head.words[0] * first + head.words[1] * second) >> 32);
}

typedef struct {
    NameHead head;
    const char *text; // NUL-terminated
    uint32_t length;
    uint32_t hash;
} Name;

typedef struct {
    Arena *arena;
    VECTOR(Name) names; // by NameId
    NameId *slots;
    uint32_t slot_count; // a power of two
} NameTable;

void names_init(NameTable *table, Arena *arena);
NameId names_intern(NameTable *table, const char *text, size_t length);
NameId names_find(const NameTable *table, const char *text, size_t length);

// A further id with the same `text`, which no lookup gives.
NameId names_add_twin(NameTable *table, NameId id);

uint32_t names_hash(const char *text, size_t length);

// As names_find, for a name that is no longer than its head.
NameId names_find_short(const NameTable *table, NameHead head, uint32_t length);

// For "did you mean": offer each known word to suggestion_consider, then read `best`.
typedef struct {
    const char *wanted;
    const char *best; // NULL while nothing is close
    unsigned distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

#endif
