// A hash table with linear probing. Each name keeps its first 16 bytes beside its hash, so most
// lookups never follow the pointer to its text.
#include "common/names.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>

enum {
    FIRST_SLOT_COUNT = 1024,
    LONGEST_SUGGESTION = 64,
};

static NameHead head_of(const char *text, size_t length) {
    NameHead head = {0};
    if (length)
        memcpy(&head, text, length < sizeof head ? length : sizeof head);
    return head;
}

static Name name_for(const char *text, size_t length) {
    Name name = {head_of(text, length), text, (uint32_t)length, 0};
    name.hash = hash_of_head(name.head);
    for (size_t done = sizeof(NameHead); done < length; done += sizeof(NameHead)) {
        NameHead part = head_of(text + done, length - done);
        part.words[0] ^= name.hash;
        name.hash = hash_of_head(part);
    }
    return name;
}

uint32_t names_hash(const char *text, size_t length) {
    return name_for(text, length).hash;
}

static bool begins_alike(const Name *name, NameHead head, uint32_t length) {
    return name->head.words[0] == head.words[0] && name->head.words[1] == head.words[1] &&
           name->length == length;
}

static uint32_t first_index(const NameTable *table, uint32_t hash) {
    return (uint32_t)((uint64_t)hash * table->slot_count >> 32);
}

static NameId *slot_at(const NameTable *table, uint32_t index) {
    return &table->slots[index & (table->slot_count - 1)];
}

// The slot that holds the name, or else the empty one where it belongs.
static NameId *find_slot(const NameTable *table, const Name *wanted) {
    for (uint32_t i = first_index(table, wanted->hash);; i++) {
        NameId *slot = slot_at(table, i);
        const Name *name = &table->names.at[*slot];
        if (*slot == NO_NAME ||
            (name->hash == wanted->hash && begins_alike(name, wanted->head, wanted->length) &&
             (name->length <= sizeof(NameHead) ||
              memcmp(name->text, wanted->text, name->length) == 0)))
            return slot;
    }
}

static void make_slots(NameTable *table, uint32_t count) {
    table->slot_count = count;
    table->slots = ARENA_ARRAY(table->arena, NameId, count);
    for (NameId id = 1; id < table->names.count; id++) {
        NameId *slot = find_slot(table, &table->names.at[id]);
        if (*slot == NO_NAME) // or else it is a twin
            *slot = id;
    }
}

void names_init(NameTable *table, Arena *arena) {
    *table = (NameTable){.arena = arena};
    VECTOR_PUSH(arena, &table->names, (Name){.text = ""});
    make_slots(table, FIRST_SLOT_COUNT);
}

NameId names_intern(NameTable *table, const char *text, size_t length) {
    Name name = name_for(text, length);
    NameId *slot = find_slot(table, &name);
    if (*slot != NO_NAME)
        return *slot;
    NameId id = *slot = table->names.count;
    name.text = arena_string(table->arena, text, length);
    VECTOR_PUSH(table->arena, &table->names, name);
    if (id > table->slot_count / 2)
        make_slots(table, table->slot_count * 4);
    return id;
}

NameId names_add_twin(NameTable *table, NameId id) {
    Name name = table->names.at[id];
    VECTOR_PUSH(table->arena, &table->names, name);
    return table->names.count - 1;
}

NameId names_find(const NameTable *table, const char *text, size_t length) {
    Name name = name_for(text, length);
    return *find_slot(table, &name);
}

NameId names_find_short(const NameTable *table, NameHead head, uint32_t length) {
    for (uint32_t i = first_index(table, hash_of_head(head));; i++) {
        NameId id = *slot_at(table, i);
        if (begins_alike(&table->names.at[id], head, length) || id == NO_NAME)
            return id;
    }
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, replacements and swaps of neighbours; case is free.
static unsigned edit_distance(const char *a, unsigned a_length, const char *b, unsigned b_length) {
    unsigned cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (unsigned i = 0; i <= a_length; i++) {
        for (unsigned j = 0; j <= b_length; j++) {
            unsigned best = i + j;
            if (i && j) {
                unsigned replacing = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
                best = MIN(replacing, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    unsigned wanted_length = (unsigned)strnlen(suggestion->wanted, LONGEST_SUGGESTION + 1);
    unsigned length = (unsigned)strnlen(candidate, LONGEST_SUGGESTION + 1);
    unsigned tolerance = MIN(wanted_length / 3, 3);
    if (wanted_length > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION ||
        length > wanted_length + tolerance || length + tolerance < wanted_length ||
        strcmp(candidate, suggestion->wanted) == 0)
        return;
    unsigned distance = edit_distance(suggestion->wanted, wanted_length, candidate, length);
    if (distance <= tolerance && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
