#include "ld65x/analysis/values/reaching.h"

#include "ld65x/analysis/values/values.h"

// A visit is a node and these bits.
enum {
    AFTER_CALL = 1, // that of the node, if it has one
    IN_CALLEE = 2,  // so the way leads back only to the calls that have entered the routine
    VISITS_PER_NODE = 4,
};

struct ReachingSearch {
    Graph *graph;
    const Mentions *mentions;
    ByteKey byte;
    uint32_t question;
    uint32_t *visited;          // by visit: the last question that made it
    uint32_t *entered, *passed; // by routine, likewise
    Indexes pending;
    ReachingStores found;
};

ReachingSearch *create_reaching_search(Graph *graph, const Mentions *mentions) {
    Arena *arena = graph->arena;
    ReachingSearch *search = ARENA_NEW(arena, ReachingSearch);
    *search = (ReachingSearch){
        graph, mentions,
        .visited = ARENA_ARRAY(arena, uint32_t, (size_t)graph->nodes.count * VISITS_PER_NODE),
        .entered = ARENA_ARRAY(arena, uint32_t, graph->routines.count),
        .passed = ARENA_ARRAY(arena, uint32_t, graph->routines.count)};
    list_predecessors(graph);
    return search;
}

static bool has_visited(const ReachingSearch *search, NodeId node, unsigned bits) {
    return search->visited[node * VISITS_PER_NODE + bits] == search->question;
}

static void visit(ReachingSearch *search, NodeId node, unsigned bits) {
    if (has_visited(search, node, bits))
        return;
    search->visited[node * VISITS_PER_NODE + bits] = search->question;
    VECTOR_PUSH(search->graph->arena, &search->pending, node * VISITS_PER_NODE + bits);
}

static bool may_write(const ReachingSearch *search, NodeId node, const Item *item) {
    if (item->kind != ITEM_INSTRUCTION || !(instruction_of(item)->access & ACCESS_WRITE) ||
        mode_reads_pointer(instruction_of(item)->mode))
        return false;
    ByteKey base = named_byte(search->mentions, item->operand);
    if (!item_is_indexed(item) || search->byte - base >= PAGE_BYTES)
        return base == search->byte;
    Values index = index_values(search->graph, node, item);
    return byte_set_has(&index.set, (uint8_t)(search->byte - base)) &&
           (index.is_bounded || search->byte < object_around(search->graph, base).end);
}

// True if the value may come from before the block.
static bool pass_items(ReachingSearch *search, Spot at) {
    const Graph *graph = search->graph;
    while (node_is_code(graph, at.node) && at.item > node_block(graph, at.node)->first) {
        at.item--;
        const Item *item = spot_item(graph, at);
        if (!may_write(search, at.node, item))
            continue;
        if (instruction_of(item)->access != ACCESS_WRITE) {
            search->found.is_stepped = true;
            continue;
        }
        VECTOR_PUSH(graph->arena, &search->found.stores, at);
        if (!item_is_indexed(item))
            return false;
    }
    return true;
}

static void pass_call(ReachingSearch *search, NodeId node, unsigned place) {
    const Graph *graph = search->graph;
    RoutineId callee = graph->nodes.at[node].callee ? callee_routine(graph, node) : NO_ROUTINE;
    if (!callee || search->passed[callee] == search->question)
        visit(search, node, place);
    if (!callee || search->entered[callee] == search->question)
        return;
    search->entered[callee] = search->question;
    FOR_GROUP (last, &graph->routine_returns, callee)
        visit(search, *last, AFTER_CALL | IN_CALLEE);
}

static void leave_block(ReachingSearch *search, NodeId node, unsigned place) {
    const Graph *graph = search->graph;
    FOR_GROUP (from, &graph->predecessors, node)
        visit(search, *from, AFTER_CALL | place);
    if (routine_of(graph, node)->entry != node)
        return;
    if (place == IN_CALLEE)
        search->passed[graph->nodes.at[node].routine] = search->question;
    else
        FOR_EACH (handler, &graph->handlers)
            search->found.is_interrupted |= *handler == node;
    Members calls = calls_to(graph, node);
    FOR_EACH (call, &calls) {
        if (place != IN_CALLEE || has_visited(search, *call, AFTER_CALL))
            visit(search, *call, 0);
        if (place == IN_CALLEE && has_visited(search, *call, AFTER_CALL | IN_CALLEE))
            visit(search, *call, IN_CALLEE);
    }
}

const ReachingStores *find_reaching_stores(ReachingSearch *search, Spot before, ByteKey byte) {
    search->byte = byte;
    search->question++;
    search->found = (ReachingStores){.stores = search->found.stores};
    search->found.stores.count = 0;
    if (pass_items(search, before))
        leave_block(search, before.node, 0);
    while (search->pending.count) {
        uint32_t next = search->pending.at[--search->pending.count];
        NodeId node = next / VISITS_PER_NODE;
        if (next & AFTER_CALL)
            pass_call(search, node, next & IN_CALLEE);
        else if (pass_items(search, (Spot){node, node_block(search->graph, node)->end}))
            leave_block(search, node, next & IN_CALLEE);
    }
    return &search->found;
}
