// Dominators are found as Lengauer and Tarjan do, and loops from the inside outwards. Nothing here
// recurses, as a function may have any number of blocks.
#include "common/ir/graph.h"

#include <string.h>

// A depth-first search from the entry.
typedef struct {
    Indexes preorder; // element 0 is a blank
    Indexes reverse_postorder;
    uint32_t *number; // in `preorder`, by BlockId; 0 if it is not reached
    BlockId *parent;
} Search;

static Search search(Arena *arena, const IrFunction *function) {
    uint32_t count = function->blocks.count;
    Search found = {.number = ARENA_ARRAY(arena, uint32_t, count),
                    .parent = ARENA_ARRAY(arena, BlockId, count)};
    uint32_t *tried = ARENA_ARRAY(arena, uint32_t, count);
    Indexes *order = &found.reverse_postorder;
    VECTOR_PUSH(arena, &found.preorder, NO_BLOCK);
    for (BlockId at = ENTRY_BLOCK; at;) {
        if (!found.number[at]) {
            found.number[at] = found.preorder.count;
            VECTOR_PUSH(arena, &found.preorder, at);
        }
        const Indexes *successors = &ir_block(function, at)->successors;
        if (tried[at] == successors->count) {
            VECTOR_PUSH(arena, order, at);
            at = found.parent[at];
            continue;
        }
        BlockId next = successors->at[successors->count - ++tried[at]];
        if (!found.number[next]) {
            found.parent[next] = at;
            at = next;
        }
    }
    for (uint32_t low = 0, high = order->count - 1; low < high; low++, high--) {
        BlockId block = order->at[low];
        order->at[low] = order->at[high];
        order->at[high] = block;
    }
    ARENA_RELEASE(arena, tried, count);
    return found;
}

Indexes ir_reverse_postorder(Arena *arena, const IrFunction *function) {
    return search(arena, function).reverse_postorder;
}

// A block, by its number in the search. So are the fields.
typedef struct {
    uint32_t semi, ancestor, least, dominator;
    uint32_t waiting, next_waiting; // a list of those whose semidominator this is
} Vertex;

// The vertex of least semidominator on the way up the forest, which is made shorter.
static uint32_t least_above(Vertex *vertices, uint32_t *stack, uint32_t start) {
    uint32_t depth = 0;
    for (uint32_t at = start; vertices[vertices[at].ancestor].ancestor; at = vertices[at].ancestor)
        stack[depth++] = at;
    while (depth) {
        Vertex *vertex = &vertices[stack[--depth]];
        const Vertex *above = &vertices[vertex->ancestor];
        if (vertices[above->least].semi < vertices[vertex->least].semi)
            vertex->least = above->least;
        vertex->ancestor = above->ancestor;
    }
    return vertices[start].least;
}

static void find_dominators(Arena *scratch, const IrFunction *function, const Search *found,
                            BlockId *dominator) {
    uint32_t count = found->preorder.count;
    Vertex *vertices = ARENA_ARRAY(scratch, Vertex, count);
    uint32_t *stack = ARENA_ARRAY(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        vertices[i].semi = vertices[i].least = i;
    for (uint32_t i = count - 1; i > 1; i--) {
        Vertex *vertex = &vertices[i];
        BlockId block = found->preorder.at[i];
        FOR_EACH (from, &ir_block(function, block)->predecessors) {
            uint32_t semi = vertices[least_above(vertices, stack, found->number[*from])].semi;
            if (semi && semi < vertex->semi)
                vertex->semi = semi;
        }
        vertex->next_waiting = vertices[vertex->semi].waiting;
        vertices[vertex->semi].waiting = i;
        uint32_t parent = vertex->ancestor = found->number[found->parent[block]];
        for (uint32_t at = vertices[parent].waiting; at; at = vertices[at].next_waiting) {
            uint32_t least = least_above(vertices, stack, at);
            vertices[at].dominator = vertices[least].semi < vertices[at].semi ? least : parent;
        }
        vertices[parent].waiting = 0;
    }
    for (uint32_t i = 2; i < count; i++) {
        if (vertices[i].dominator != vertices[i].semi)
            vertices[i].dominator = vertices[vertices[i].dominator].dominator;
        dominator[found->preorder.at[i]] = found->preorder.at[vertices[i].dominator];
    }
}

// Fills `entered` and `left`. In the order given, a block comes after its dominator.
static void number_tree(Arena *scratch, IrGraph *graph, const Indexes *order, uint32_t count) {
    uint32_t *size = ARENA_ARRAY(scratch, uint32_t, count);
    uint32_t *next = ARENA_ARRAY(scratch, uint32_t, count);
    for (uint32_t i = order->count; i-- > 0;)
        size[graph->dominator[order->at[i]]] += size[order->at[i]] += 2;
    next[NO_BLOCK] = 1;
    FOR_EACH (block, order) {
        uint32_t *time = &next[graph->dominator[*block]];
        graph->entered[*block] = *time;
        next[*block] = *time + 1;
        *time += size[*block];
        graph->left[*block] = *time - 1;
    }
}

// The header of the outermost loop so far that holds a block, or the block itself.
static BlockId outermost(BlockId *merged, BlockId block) {
    while (merged[block]) {
        if (merged[merged[block]])
            merged[block] = merged[merged[block]];
        block = merged[block];
    }
    return block;
}

typedef struct {
    bool *is_header;
    BlockId *around; // the header of the innermost loop that a block is in and does not head
} Nest;

static Nest find_nest(Arena *scratch, const IrFunction *function, const IrGraph *graph,
                      const Search *found) {
    uint32_t count = function->blocks.count;
    Nest nest = {ARENA_ARRAY(scratch, bool, count), ARENA_ARRAY(scratch, BlockId, count)};
    BlockId *merged = ARENA_ARRAY(scratch, BlockId, count);
    Indexes work = {0};
    for (uint32_t i = found->preorder.count; i-- > 1;) {
        BlockId header = found->preorder.at[i];
        FOR_EACH (from, &ir_block(function, header)->predecessors)
            if (found->number[*from] && ir_dominates(graph, header, *from))
                VECTOR_PUSH(scratch, &work, *from);
        nest.is_header[header] = work.count;
        while (work.count) {
            BlockId block = outermost(merged, work.at[--work.count]);
            if (block == header)
                continue;
            nest.around[block] = merged[block] = header;
            FOR_EACH (from, &ir_block(function, block)->predecessors)
                if (found->number[*from])
                    VECTOR_PUSH(scratch, &work, *from);
        }
    }
    return nest;
}

// Each header sets aside a stretch of the order for all the blocks of its loop.
static void arrange(Arena *arena, Arena *scratch, IrGraph *graph, const Indexes *order,
                    const Nest *nest, uint32_t count) {
    uint32_t *size = ARENA_ARRAY(scratch, uint32_t, count);
    uint32_t *next = ARENA_ARRAY(scratch, uint32_t, count);
    for (uint32_t i = order->count; i-- > 0;)
        size[nest->around[order->at[i]]] += ++size[order->at[i]];
    VECTOR_RESERVE(arena, &graph->order, order->count);
    graph->order.count = order->count;
    FOR_EACH (block, order) {
        uint32_t position = graph->position[*block] = next[nest->around[*block]];
        next[nest->around[*block]] += size[*block];
        next[*block] = position + 1;
        graph->order.at[position] = *block;
    }
    VECTOR_PUSH(arena, &graph->loops, (IrLoop){0});
    for (uint32_t i = 0; i < order->count; i++) {
        BlockId block = graph->order.at[i];
        LoopId outer = graph->loop[block] = graph->loop[nest->around[block]];
        if (nest->is_header[block]) {
            IrLoop loop = {block, outer, graph->loops.at[outer].depth + 1, i, i + size[block]};
            graph->loop[block] = graph->loops.count;
            VECTOR_PUSH(arena, &graph->loops, loop);
        }
        if (graph->dominator[block])
            VECTOR_PUSH(arena, &graph->dominated[graph->dominator[block]], block);
    }
}

IrGraph ir_graph(Arena *arena, const IrFunction *function) {
    uint32_t count = function->blocks.count;
    IrGraph graph = {.position = ARENA_ARRAY(arena, uint32_t, count),
                     .dominator = ARENA_ARRAY(arena, BlockId, count),
                     .dominated = ARENA_ARRAY(arena, Indexes, count),
                     .entered = ARENA_ARRAY(arena, uint32_t, count),
                     .left = ARENA_ARRAY(arena, uint32_t, count),
                     .loop = ARENA_ARRAY(arena, LoopId, count)};
    memset(graph.position, 0xff, sizeof *graph.position * count);
    Arena *scratch = arena_create_within(arena);
    Search found = search(scratch, function);
    find_dominators(scratch, function, &found, graph.dominator);
    number_tree(scratch, &graph, &found.reverse_postorder, count);
    Nest nest = find_nest(scratch, function, &graph, &found);
    arrange(arena, scratch, &graph, &found.reverse_postorder, &nest, count);
    number_tree(scratch, &graph, &graph.order, count);
    arena_destroy(scratch);
    return graph;
}

bool *ir_find_phi_operands(Arena *arena, const IrFunction *function) {
    bool *is_named = ARENA_ARRAY(arena, bool, function->values.count);
    FOR_EACH (value, &function->values)
        for (uint32_t i = 0; value->op == IR_PHI && i < value->operand_count; i++)
            is_named[value->operands[i]] = true;
    return is_named;
}
