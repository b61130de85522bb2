// Many lists of numbers, such as the callers of each routine, without a vector for each. Collect
// (group, member) pairs in any order, and one counting sort packs all the lists into one array.
#ifndef COMMON_GROUPS_H
#define COMMON_GROUPS_H

#include "common/vector.h"

typedef struct {
    uint32_t group, member;
} Membership;

typedef VECTOR(Membership) Memberships;

typedef struct {
    uint32_t *starts;
    uint32_t *members;
} Groups;

// A view that FOR_EACH takes.
typedef struct {
    const uint32_t *at;
    uint32_t count;
} Members;

// Members keep their order. The memberships are released.
Groups groups_build(Arena *arena, Memberships *memberships, uint32_t group_count);

static inline Members group_members(const Groups *groups, uint32_t group) {
    uint32_t start = groups->starts[group];
    return (Members){groups->members + start, groups->starts[group + 1] - start};
}

// Points `member` at each member of one group in turn.
#define FOR_GROUP(member, groups, group)                                                           \
    for (Members member##s_ = group_members(groups, group); member##s_.count;                      \
         member##s_.count = 0)                                                                     \
        FOR_EACH (member, &member##s_)

static inline void append_members(Arena *arena, Indexes *indexes, Members members) {
    FOR_EACH (member, &members)
        VECTOR_PUSH(arena, indexes, *member);
}

void sort_indexes(Indexes *indexes);
// Also takes out repeats.
void sort_distinct(Indexes *indexes);

// The position of the first member that is `value` or more, or the count.
uint32_t first_not_below(Members sorted, uint32_t value);

// Binary search. Moves `index` up to the first position before `end` where `is_before`, which is
// an expression in `index`, is false; or else to `end`.
#define BISECT(index, end, is_before)                                                              \
    do {                                                                                           \
        uint32_t low_ = (index), high_ = (end);                                                    \
        while (low_ < high_) {                                                                     \
            (index) = low_ + (high_ - low_) / 2;                                                   \
            if (is_before)                                                                         \
                low_ = (index) + 1;                                                                \
            else                                                                                   \
                high_ = (index);                                                                   \
        }                                                                                          \
        (index) = low_;                                                                            \
    } while (0)

#endif
