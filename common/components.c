// Tarjan's algorithm with a stack of its own, as a path may be deeper than the C stack.
#include "common/components.h"

enum {
    FINISHED = INT32_MAX
};

typedef struct {
    uint32_t node;
    uint32_t next_edge;
    uint32_t discovery;
} Frame;

typedef struct {
    Arena *arena;
    const Groups *successors;
    Components found;
    uint32_t *earliest; // by node: the first discovery that it is known to reach; 0 if unseen
    uint32_t discoveries;
    VECTOR(Frame) frames;
    Indexes open;
} Search;

static void discover(Search *search, uint32_t node) {
    search->earliest[node] = ++search->discoveries;
    VECTOR_PUSH(search->arena, &search->frames, (Frame){node, 0, search->discoveries});
    VECTOR_PUSH(search->arena, &search->open, node);
}

static void close_component(Search *search, uint32_t first) {
    uint32_t member = 0;
    while (member != first) {
        member = search->open.at[--search->open.count];
        search->found.of[member] = search->found.count;
        search->earliest[member] = FINISHED;
    }
    search->found.count++;
}

static void step(Search *search) {
    Frame *frame = &VECTOR_LAST(&search->frames);
    uint32_t *earliest = &search->earliest[frame->node];
    Members edges = group_members(search->successors, frame->node);
    for (; frame->next_edge < edges.count; frame->next_edge++) {
        uint32_t next = edges.at[frame->next_edge];
        if (!search->earliest[next]) {
            discover(search, next);
            return;
        }
        if (search->earliest[next] < *earliest)
            *earliest = search->earliest[next];
    }
    if (*earliest == frame->discovery)
        close_component(search, frame->node);
    search->frames.count--;
}

static void search_from(Search *search, uint32_t node) {
    if (search->earliest[node])
        return;
    discover(search, node);
    while (search->frames.count)
        step(search);
}

Components find_components(Arena *arena, const Groups *successors, uint32_t node_count,
                           uint32_t first) {
    Search search = {arena, successors, .found.of = ARENA_ARRAY(arena, uint32_t, node_count),
                     .earliest = ARENA_ARRAY(arena, uint32_t, node_count)};
    if (first)
        search_from(&search, first);
    Memberships members = {0};
    for (uint32_t node = 1; node < node_count; node++) {
        search_from(&search, node);
        VECTOR_PUSH(arena, &members, (Membership){search.found.of[node], node});
    }
    search.found.members = groups_build(arena, &members, search.found.count);
    ARENA_RELEASE(arena, search.earliest, node_count);
    VECTOR_RELEASE(arena, &search.frames);
    VECTOR_RELEASE(arena, &search.open);
    return search.found;
}
