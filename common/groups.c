#include "common/groups.h"

#include <stdlib.h>

Groups groups_build(Arena *arena, Memberships *memberships, uint32_t group_count) {
    Groups groups = {ARENA_ARRAY(arena, uint32_t, (size_t)group_count + 1),
                     ARENA_ARRAY(arena, uint32_t, (size_t)memberships->count + 1)};
    FOR_EACH (membership, memberships)
        groups.starts[membership->group]++;
    for (uint32_t group = 1; group <= group_count; group++)
        groups.starts[group] += groups.starts[group - 1];
    // Filling from the back turns each group's end into its start.
    for (uint32_t i = memberships->count; i-- > 0;)
        groups.members[--groups.starts[memberships->at[i].group]] = memberships->at[i].member;
    VECTOR_RELEASE(arena, memberships);
    return groups;
}

static int compare_indexes(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void sort_indexes(Indexes *indexes) {
    uint32_t in_order = 1; // most lists are, and qsort is slow to see that
    while (in_order < indexes->count && indexes->at[in_order - 1] <= indexes->at[in_order])
        in_order++;
    if (in_order < indexes->count)
        qsort(indexes->at, indexes->count, sizeof *indexes->at, compare_indexes);
}

uint32_t first_not_below(Members sorted, uint32_t value) {
    uint32_t low = 0;
    uint32_t high = sorted.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sorted.at[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void sort_distinct(Indexes *indexes) {
    sort_indexes(indexes);
    uint32_t count = 0;
    FOR_EACH (index, indexes)
        if (!count || indexes->at[count - 1] != *index)
            indexes->at[count++] = *index;
    indexes->count = count;
}
