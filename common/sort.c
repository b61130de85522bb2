// A radix sort, a byte at a time, that leaves out the bytes in which all keys agree.
#include "common/sort.h"

#include <stdbool.h>

enum {
    DIGIT_BITS = 8,
    DIGIT_COUNT = 1 << DIGIT_BITS,
    KEY_BITS = 64,
};

typedef struct {
    uint64_t key;
    uint32_t index;
} Keyed;

static bool is_sorted(const Indexes *indexes, KeyOf *key_of, const void *context) {
    uint64_t last = 0;
    FOR_EACH (index, indexes) {
        uint64_t key = key_of(context, *index);
        if (key < last)
            return false;
        last = key;
    }
    return true;
}

static void sort_by_digit(const Keyed *from, Keyed *to, uint32_t count, unsigned shift) {
    uint32_t starts[DIGIT_COUNT + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) % DIGIT_COUNT + 1]++;
    for (unsigned digit = 1; digit < DIGIT_COUNT; digit++)
        starts[digit] += starts[digit - 1];
    for (uint32_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % DIGIT_COUNT]++] = from[i];
}

void sort_by_key(Arena *arena, Indexes *indexes, KeyOf *key_of, const void *context) {
    if (is_sorted(indexes, key_of, context))
        return;
    uint32_t count = indexes->count;
    Keyed *keyed = ARENA_ARRAY(arena, Keyed, count), *spare = ARENA_ARRAY(arena, Keyed, count);
    uint64_t differences = 0;
    for (uint32_t i = 0; i < count; i++) {
        keyed[i] = (Keyed){key_of(context, indexes->at[i]), indexes->at[i]};
        differences |= keyed[i].key ^ keyed[0].key;
    }
    for (unsigned shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
        if ((differences >> shift) % DIGIT_COUNT == 0)
            continue;
        Keyed *sorted = spare;
        sort_by_digit(keyed, sorted, count, shift);
        spare = keyed;
        keyed = sorted;
    }
    for (uint32_t i = 0; i < count; i++)
        indexes->at[i] = keyed[i].index;
    ARENA_RELEASE(arena, keyed, count);
    ARENA_RELEASE(arena, spare, count);
}
