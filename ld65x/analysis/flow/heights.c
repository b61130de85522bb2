// The longest paths are found as by Bellman and Ford. Nodes are taken after those that they lead
// to, so a few rounds settle all. Each node notes where its longest path goes on, and if these
// notes form a cycle, that cycle pushes more than it pulls.
#include "ld65x/analysis/flow/heights.h"

#include "ld65x/analysis/flow/carriers.h"
#include "ld65x/analysis/flow/partings.h"
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/flow/taken.h"

#include <string.h>

enum {
    LONGEST_INSTRUCTION = 3,
    ROUNDS_WITHOUT_SEARCH = 2, // for cycles; most programs need no more
    MOST_ROUNDS = 200,         // after which all that still grows is ENDLESS
};

typedef struct {
    Graph *graph;
    Heights *heights;
    StackUse *uses;     // by node
    NodeId *hosts;      // likewise, of a callback: the first callee of its loop
    bool *follows_pull; // likewise: it comes after a pull of its routine's return address
    int32_t *leftovers; // by routine
    Indexes order;      // of the nodes that lead anywhere
    Indexes resumers;   // the returns that may go to a saved address
    bool *is_parted;    // by node, or NULL: only its shortcuts count
} Climber;

static NodeId find_other_code(const Graph *graph) {
    CpuSet cpus = 0;
    FOR_EACH (file, &graph->program->files)
        cpus |= file->cpus;
    for (NodeId node = 1; cpus & OTHER_CPUS && node < graph->blocks.blocks.count; node++)
        if (node_is_other_code(graph, node))
            return node;
    return NO_NODE;
}

// An assembly program often takes no more than its file's header from cc65's library.
static const Item *find_opaque_code(const Graph *graph) {
    if (!has_opaque_file(graph->program))
        return NULL;
    FOR_KEPT (id, graph->link) {
        const Unit *unit = &graph->program->units.at[*id];
        if (!graph->program->files.at[unit->file].is_opaque ||
            strcmp(unit->segment, "EXEHDR") == 0 || strcmp(unit->segment, "LOADADDR") == 0)
            continue;
        FOR_EACH (item, &unit->items)
            if (item->size && item->kind != ITEM_RESERVE)
                return item;
    }
    return NULL;
}

static bool has_calls_note(const Graph *graph, NodeId node) {
    const Item *first = node_first_item(graph, node), *item = node_last_item(graph, node);
    while (item > first && item_is_note(--item))
        if (item->kind == ITEM_CALLS)
            return true;
    return false;
}

// Code that is resumed at a saved address runs on top of this stack, and may be any.
static bool resumes_elsewhere(const Graph *graph, NodeId node) {
    return (node_switches(graph, node) & (SWITCH_RESUMES | SWITCH_RESTORES_S)) == SWITCH_RESUMES &&
           !comes_back_to_saved_s(graph, node - 1) &&
           !(node_is_code(graph, node) && node_last_item(graph, node) &&
             has_calls_note(graph, node));
}

// A callback comes from within its host, at any depth.
static int32_t pushed_by_host(const Climber *climber, NodeId host) {
    int32_t height = height_of(climber->heights, host);
    return host && (height || node_has(climber->graph, host, NODE_FOREIGN))
               ? add_depths(height, RETURN_ADDRESS_SIZE)
               : 0;
}

// What the node's call pushes before the callee begins. The graph has a brk as a call.
static int32_t pushed_by_call(const Climber *climber, NodeId node) {
    const Graph *graph = climber->graph;
    if (node_has(graph, node, NODE_TAIL_CALL | NODE_CALLBACK))
        return pushed_by_host(climber, climber->hosts[node]);
    bool is_brk = node_has(graph, graph->nodes.at[node].callee, NODE_FOREIGN) &&
                  node_ends_in(graph, node, OP_BRK);
    return is_brk ? INTERRUPT_FRAME_SIZE : RETURN_ADDRESS_SIZE;
}

// What a return pulls on its way to the node's successors, where it goes to a pushed address.
static int32_t pulled_by_return(const Graph *graph, NodeId node, NodeId next) {
    if (node_is_virtual(graph, node))
        return node_has(graph, node, NODE_TAIL_CALL) && node_has(graph, next, NODE_TAIL_CALL)
                   ? RETURN_ADDRESS_SIZE
                   : 0;
    if (!node_has(graph, node, NODE_RETURNS) || has_patched_opcode(graph, node))
        return 0;
    return node_has(graph, node, NODE_RTI) ? INTERRUPT_FRAME_SIZE : RETURN_ADDRESS_SIZE;
}

static bool climb_to(Height *here, int32_t height, NodeId next) {
    if (height <= here->height)
        return false;
    *here = (Height){height, next};
    return true;
}

static bool climb(Climber *climber, NodeId node) {
    const Graph *graph = climber->graph;
    Height *all = climber->heights->of_node;
    StackUse use = climber->uses[node];
    NodeId callee = nested_callee(graph, node);
    bool has_grown = false;
    if (climber->is_parted && climber->is_parted[node])
        return false;
    if (callee) {
        int32_t step = add_depths(use.at_end, pushed_by_call(climber, node));
        has_grown = climb_to(&all[node], add_depths(all[callee].height, step), callee);
    }
    if (leaves_stack(climber->heights, node))
        return has_grown;
    FOR_SUCCESSORS (next, graph, node) {
        if (next == node && assumed_turns_of(graph, node))
            continue;
        int32_t step = add_depths(use.after_call, -pulled_by_return(graph, node, next));
        has_grown |= climb_to(&all[node], add_depths(all[next].height, step), next);
    }
    return has_grown;
}

// Each node is walked once: `walks` has, by node, the one from which it was reached.
static void close_cycles(Climber *climber, NodeId *walks) {
    Height *all = climber->heights->of_node;
    memset(walks, 0, climber->graph->nodes.count * sizeof *walks);
    FOR_EACH (start, &climber->order) {
        NodeId node = *start;
        for (; node && !walks[node]; node = all[node].next)
            walks[node] = *start;
        if (!node || walks[node] != *start)
            continue;
        NodeId member = node;
        do
            all[member].height = ENDLESS;
        while ((member = all[member].next) != node);
    }
}

static void settle(Climber *climber) {
    const Graph *graph = climber->graph;
    Height *all = climber->heights->of_node;
    NodeId *walks = ARENA_ARRAY(graph->arena, NodeId, graph->nodes.count);
    for (unsigned round = 1;; round++) {
        bool has_grown = false;
        FOR_EACH (node, &climber->order) {
            if (!climb(climber, *node))
                continue;
            has_grown = true;
            if (round > MOST_ROUNDS)
                all[*node].height = ENDLESS;
        }
        FOR_EACH (way, &climber->heights->shortcuts) {
            if (!climb_to(&all[way->from], add_depths(all[way->to].height, way->pushes), way->to))
                continue;
            has_grown = true;
            if (round > MOST_ROUNDS)
                all[way->from].height = ENDLESS;
        }
        if (!has_grown)
            break;
        if (round > ROUNDS_WITHOUT_SEARCH)
            close_cycles(climber, walks);
    }
    ARENA_RELEASE(graph->arena, walks, graph->nodes.count);
}

// What the node leaves on the caller's stack, if it goes to a return address that has been pulled.
static int32_t left_by_exit(const Graph *graph, NodeId node) {
    int32_t depth = graph->nodes.at[node].exit_depth;
    if (!node_is_code(graph, node) || node_has(graph, node, NODE_REHEARSED) || depth >= ENDLESS)
        return 0;
    if (node_ends_in(graph, node, OP_RTS))
        return node_has(graph, node, NODE_RETURNS) ? depth : 0;
    return node_ends_in(graph, node, OP_JMP) && key_of_destination(graph, node)
               ? depth + RETURN_ADDRESS_SIZE
               : 0;
}

// A routine may pull its return address, push results in its place, and then go back.
static int32_t find_leftover(const Climber *climber, RoutineId routine) {
    const Graph *graph = climber->graph;
    Indexes after = {0};
    int32_t most = 0;
    FOR_GROUP (node, &graph->routine_nodes, routine)
        if (node_has(graph, *node, NODE_PULLS_RETURN))
            flood(graph, *node, FOLLOW_JUMPS, climber->follows_pull, &after);
    FOR_EACH (node, &after)
        most = deeper(most, left_by_exit(graph, *node));
    FOR_GROUP (call, &graph->routine_calls, routine)
        if (node_has(graph, *call, NODE_TAIL_CALL) && !node_has(graph, *call, NODE_INDIRECT))
            most = deeper(most, climber->leftovers[callee_routine(graph, *call)]);
    VECTOR_RELEASE(graph->arena, &after);
    return most;
}

// A program that works runs no table as code. So data leads on only if it spells instructions.
static bool is_dead_end(const Graph *graph, NodeId node) {
    if (node_is_virtual(graph, node) || !node_is_data(graph, node) ||
        !node_items(graph, node).count || skip_at(graph, node).instruction ||
        node_ends_in(graph, node - 1, OP_JSR) || node_ends_in(graph, node - 1, OP_BRK) ||
        (node_is_data(graph, node - 1) && graph->nodes.at[node - 1].routine) ||
        node_first_item(graph, node)->kind == ITEM_RESERVE)
        return false;
    DataRun run = run_data(graph, node);
    return run.end == DATA_RETURNS
               ? !run.may_leave
               : run.end == DATA_STOPS &&
                     node_offset(graph, node + 1) > node_offset(graph, node) + LONGEST_INSTRUCTION;
}

// If the link has cc65's objects, foreign code may be theirs, whose calls cannot be seen.
static void add_node(Climber *climber, NodeId node) {
    Graph *graph = climber->graph;
    Heights *heights = climber->heights;
    StackUse *use = &climber->uses[node];
    Txs txs = judge_txs(graph, node);
    *use = find_stack_use(graph, node);
    if (txs.kind == TXS_MOVES) {
        use->after_call = use->at_end += txs.pushes;
        use->peak = deeper(use->peak, use->at_end);
    }
    if (node_ends_in(graph, node, OP_JSR))
        use->after_call += climber->leftovers[callee_routine(graph, node)];
    bool resumes = resumes_elsewhere(graph, node), returns = node_ends_in(graph, node, OP_RTS);
    if (txs.kind == TXS_UNKNOWN || (resumes && !returns) ||
        (heights->other_code && node_is_other_code(graph, node)) ||
        (heights->has_opaque_code && node_has(graph, node, NODE_FOREIGN)))
        use->peak = ENDLESS;
    if (resumes && returns)
        VECTOR_PUSH(graph->arena, &climber->resumers, node);
    heights->of_node[node].height = use->peak;
    heights->drops_frames |= txs.kind == TXS_DROPS;
    heights->txs_kinds[node] = (uint8_t)txs.kind;
    if (node_has(graph, node, NODE_RESTART) && graph->nodes.at[node].callee)
        VECTOR_PUSH(graph->arena, &heights->fresh_starts, graph->nodes.at[node].callee);
    if (txs.kind == TXS_STARTS)
        FOR_SUCCESSORS (next, graph, node)
            VECTOR_PUSH(graph->arena, &heights->fresh_starts, next);
    if (!is_dead_end(graph, node))
        VECTOR_PUSH(graph->arena, &climber->order, node);
}

// Callees first, and within a routine backwards, as most edges lead forwards. A virtual node comes
// before the code that leads to it, as it has the higher number.
static void add_nodes(Climber *climber) {
    const Graph *graph = climber->graph;
    VECTOR_RESERVE(graph->arena, &climber->order, graph->nodes.count);
    for (uint32_t component = 0; component < graph->component_count; component++) {
        Members routines = group_members(&graph->component_routines, component);
        while (routines.count--) {
            RoutineId routine = routines.at[routines.count];
            Members nodes = group_members(&graph->routine_nodes, routine);
            climber->leftovers[routine] = find_leftover(climber, routine);
            while (nodes.count--)
                add_node(climber, nodes.at[nodes.count]);
        }
    }
}

// A callback loop is its first node, the choice, the exit, and then its calls.
static NodeId *find_hosts(const Graph *graph) {
    NodeId *hosts = ARENA_ARRAY(graph->arena, NodeId, graph->nodes.count);
    for (NodeId node = graph->blocks.blocks.count; node < graph->nodes.count; node++)
        if (node_has(graph, node, NODE_CALLBACK))
            hosts[node] = node_has(graph, node - 1, NODE_CALLBACK)
                              ? hosts[node - 1]
                              : graph->nodes.at[node - 3].callee;
    return hosts;
}

// Starts again, if some routines prove to have a bound that their edges do not show.
static void settle_partings(Climber *climber) {
    const Graph *graph = climber->graph;
    Height *all = climber->heights->of_node;
    PartedRoutines parted = find_parted_routines(graph, climber->heights);
    if (!parted.count)
        return;
    climber->is_parted = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    FOR_EACH (node, &climber->order)
        all[*node] = (Height){climber->uses[*node].peak, NO_NODE};
    FOR_EACH (routine, &parted) {
        all[routine->entry].height = routine->peak;
        climber->is_parted[routine->entry] = true;
    }
    settle(climber);
}

// A loop that pushes and pulls a pointer looks like code that keeps its return address. So such
// returns come last, and the loop keeps the blame.
static void settle_resumers(Climber *climber) {
    FOR_EACH (node, &climber->resumers)
        climber->heights->of_node[*node] = (Height){ENDLESS, NO_NODE};
    if (climber->resumers.count)
        settle(climber);
}

const Heights *find_heights(Graph *graph) {
    Heights *heights = ARENA_NEW(graph->arena, Heights);
    heights->of_node = ARENA_ARRAY(graph->arena, Height, graph->nodes.count);
    heights->txs_kinds = ARENA_ARRAY(graph->arena, uint8_t, graph->nodes.count);
    heights->other_code = find_other_code(graph);
    const Item *opaque = find_opaque_code(graph);
    heights->has_opaque_code = heights->other_code || opaque;
    heights->opaque_at = opaque ? opaque->where : NOWHERE;
    Climber climber = {graph,
                       heights,
                       .uses = ARENA_ARRAY(graph->arena, StackUse, graph->nodes.count),
                       .hosts = find_hosts(graph),
                       .follows_pull = ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                       .leftovers = ARENA_ARRAY(graph->arena, int32_t, graph->routines.count)};
    add_nodes(&climber);
    FOR_EACH (back, &graph->comebacks)
        VECTOR_PUSH(graph->arena, &heights->shortcuts,
                    (Shortcut){back->capture, back->restore + 1, back->pushes, NO_NODE});
    settle(&climber);
    settle_partings(&climber);
    settle_resumers(&climber);
    ARENA_RELEASE(graph->arena, climber.uses, graph->nodes.count);
    ARENA_RELEASE(graph->arena, climber.hosts, graph->nodes.count);
    VECTOR_RELEASE(graph->arena, &climber.order);
    return heights;
}

int32_t routine_height(const Graph *graph, const Heights *heights, RoutineId routine) {
    int32_t height = height_of(heights, graph->routines.at[routine].entry);
    FOR_GROUP (node, &graph->routine_nodes, routine)
        if (heights->txs_kinds[*node] == TXS_STARTS)
            FOR_SUCCESSORS (next, graph, *node)
                height = deeper(height, height_of(heights, next));
    return height;
}

static Location first_push(const Graph *graph, NodeId node) {
    FOR_ITEMS (item, graph, node)
        if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->pushes > 0)
            return item->where;
    return node_location(graph, node);
}

// A branch whose ways are all endless is not what keeps a cycle going.
static bool has_bounded_way(const Graph *graph, const Heights *heights, NodeId branch) {
    FOR_SUCCESSORS (next, graph, branch)
        if (height_of(heights, next) < ENDLESS)
            return true;
    return false;
}

// What is only assumed closes most cycles, so that is blamed before a call that is written. The
// cycle is entered at `start`, so its last transfer is the one that goes back.
static StackObstacle blame_cycle(const Graph *graph, const Heights *heights, NodeId start) {
    Doubt jump = {0}, data = {0}, call = {0}, loop = {0}, branch = {0}, back = {0};
    NodeId node = start;
    do {
        NodeId next = heights->of_node[node].next;
        Location where = node_location(graph, node);
        FOR_EACH (way, &heights->shortcuts)
            if (way->from == node && way->to == next && way->call)
                add_doubt(&call, (Doubt){DOUBT_DEEP_BY_RECURSION, node_location(graph, way->call)});
        bool is_written = graph->nodes.at[node].block;
        if (is_written && node_has(graph, node, NODE_INDIRECT))
            add_doubt(&jump, (Doubt){DOUBT_DEEP_BY_JUMP, where});
        else if (node_block(graph, node)->kind == BLOCK_DATA && !skip_at(graph, node).instruction)
            add_doubt(&data, (Doubt){DOUBT_DEEP_BY_DATA, node_first_item(graph, node)->where});
        else if (is_written && next == graph->nodes.at[node].callee &&
                 !node_has(graph, node, NODE_TAIL_CALL))
            add_doubt(&call, (Doubt){DOUBT_DEEP_BY_RECURSION, where});
        else if (find_stack_use(graph, node).after_call > 0)
            add_doubt(&loop, (Doubt){DOUBT_DEEP_BY_LOOP, first_push(graph, node)});
        if (loop.kind && parts_depths(graph, node) && has_bounded_way(graph, heights, node))
            add_doubt(&branch, (Doubt){DOUBT_DEEP_BY_BRANCH, where});
        if (is_written && next == graph->nodes.at[node].callee)
            back = node_has(graph, node, NODE_TAIL_CALL) &&
                           node_ends_in(graph, graph->nodes.at[node].block, OP_JMP)
                       ? (Doubt){DOUBT_DEEP_BY_JUMP_BACK, where}
                       : (Doubt){0};
        node = next;
    } while (node != start);
    if (jump.kind || data.kind)
        return (StackObstacle){.doubt = jump.kind ? jump : data};
    if (call.kind && back.kind && !branch.kind)
        return (StackObstacle){back, call.where};
    return (StackObstacle){.doubt = !call.kind ? loop : branch.kind ? branch : call};
}

StackObstacle explain_height(const Graph *graph, const Heights *heights, NodeId node) {
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    for (; heights->of_node[node].next && !seen[node]; node = heights->of_node[node].next)
        seen[node] = true;
    if (seen[node])
        return blame_cycle(graph, heights, node);
    bool resumes = resumes_elsewhere(graph, node);
    bool goes_to_address =
        key_of_destination(graph, node) ||
        (node_ends_in(graph, node, OP_RTS) && !node_block(graph, node - 1)->sets_stack);
    DoubtKind kind = resumes && goes_to_address                       ? DOUBT_DEEP_BY_RESUMING
                     : resumes || node_block(graph, node)->sets_stack ? DOUBT_DEEP_BY_SWITCH
                                                                      : DOUBT_DEEP_BY_RECURSION;
    return (StackObstacle){.doubt = {kind, node_location(graph, node)}};
}
