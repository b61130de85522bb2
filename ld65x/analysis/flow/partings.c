#include "ld65x/analysis/flow/partings.h"

#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/flow/taken.h"

#include <string.h>

enum {
    MOST_VISITS = 256, // in one run
    DEEPEST = 3,
};

typedef enum {
    UNASKED,
    YES,
    NO,
} Answer;

typedef struct {
    const Graph *graph;
    uint8_t *never_pulls, *keeps_carry; // an Answer by node
    int64_t budget;                     // in visits, so that time grows in step with the program
} Parter;

typedef struct {
    NodeId node;
    int32_t depth;
    KnownRegisters known;
    bool is_pending;
} Visit;

typedef struct {
    bool prunes; // else it takes every way, to see whether any pulls too much
    bool has_pruned, has_failed;
    uint32_t count;
    Visit visits[MOST_VISITS];
} Run;

bool parts_depths(const Graph *graph, NodeId node) {
    const Item *last = node_last_item(graph, node);
    return last && item_is_instruction(last) && instruction_of(last)->flow == FLOW_BRANCH &&
           graph->nodes.at[node].least_depth != graph->nodes.at[node].exit_depth;
}

// True if the block changes C only under a php, which `is_saved` says is open.
static bool block_keeps_carry(const Graph *graph, NodeId node, bool *is_saved) {
    if (!node_is_code(graph, node) || has_patched_opcode(graph, node))
        return false;
    FOR_ITEMS (item, graph, node) {
        const Instruction *instruction = instruction_of(item);
        if (!item->size)
            continue;
        if (!item_is_instruction(item) || item_is_generated_later(item))
            return false;
        if (instruction->mnemonic == (*is_saved ? OP_PLP : OP_PHP))
            *is_saved = !*is_saved;
        else if (instruction->flow == FLOW_NEXT &&
                 (instruction->pushes || (!*is_saved && instruction->writes & FLAG_C)))
            return false;
    }
    return !(*is_saved && node_has(graph, node, NODE_RETURNS));
}

// In the body of a helper, the depth of a node is 1 under a php.
static bool keeps_carry(Parter *parter, NodeId callee) {
    const Graph *graph = parter->graph;
    if (parter->keeps_carry[callee])
        return parter->keeps_carry[callee] == YES;
    Body body = {.count = 0};
    bool keeps = add_to_body(&body, callee, 0);
    for (uint32_t i = 0; keeps && i < body.count; i++) {
        NodeId node = body.nodes[i], inner = graph->nodes.at[node].callee;
        bool is_saved = body.depths[i];
        keeps = block_keeps_carry(graph, node, &is_saved) &&
                !node_has(graph, node, NODE_MAY_RETURN) &&
                (!inner || is_saved || add_to_body(&body, inner, 0));
        FOR_SUCCESSORS (next, graph, node)
            keeps = keeps && add_to_body(&body, node_behind(graph, next), is_saved);
    }
    parter->keeps_carry[callee] = keeps ? YES : NO;
    return keeps;
}

// To find a pull too many, it is safe to forget pushes.
static void arrive_at(Run *run, NodeId node, int32_t depth, KnownRegisters known) {
    run->has_failed |= run->prunes && depth > DEEPEST;
    depth = depth > DEEPEST ? DEEPEST : depth;
    for (Visit *visit = run->visits; visit < run->visits + run->count; visit++) {
        if (visit->node != node || visit->depth != depth)
            continue;
        known = known_in_common(known, visit->known);
        visit->is_pending |= memcmp(&known, &visit->known, sizeof known) != 0;
        visit->known = known;
        return;
    }
    run->has_failed |= run->count == MOST_VISITS;
    if (!run->has_failed)
        run->visits[run->count++] = (Visit){node, depth, known, true};
}

static bool never_pulls(Parter *parter, NodeId start);

// The successor that a path with bytes on the stack cannot take, if the other may pull them.
static NodeId barred_way(Parter *parter, NodeId branch) {
    const Graph *graph = parter->graph;
    NodeId barred = NO_NODE;
    unsigned open = 0;
    if (!parts_depths(graph, branch))
        return NO_NODE;
    FOR_SUCCESSORS (next, graph, branch)
        if (never_pulls(parter, node_behind(graph, next)))
            barred = next;
        else
            open++;
    return open ? barred : NO_NODE;
}

// A callee that may reach for its caller's bytes has the call marked with NODE_MAY_RETURN.
static KnownRegisters run_callee(Parter *parter, Run *run, NodeId call, KnownRegisters before) {
    const Graph *graph = parter->graph;
    NodeId callee = graph->nodes.at[call].callee;
    const Proc *specs = specs_at(graph, callee);
    run->has_failed |= !node_ends_in(graph, call, OP_JSR) ||
                       node_has(graph, callee, NODE_REHEARSED) ||
                       (specs && specs->flags & PROC_CLEANSTACK);
    if (node_has(graph, call, NODE_MAY_RETURN) && run->prunes)
        run->has_failed |= !never_pulls(parter, callee);
    else if (node_has(graph, call, NODE_MAY_RETURN))
        arrive_at(run, callee, 0, (KnownRegisters){0});
    KnownRegisters after = {0};
    if (keeps_carry(parter, callee))
        after.of[register_number(FLAG_C)] = before.of[register_number(FLAG_C)];
    return after;
}

static void run_visit(Parter *parter, Run *run, Visit visit) {
    const Graph *graph = parter->graph;
    NodeId node = visit.node;
    if (--parter->budget < 0 || !node_is_code(graph, node) ||
        !node_has(graph, node, NODE_CAN_RETURN) || node_block(graph, node)->sets_stack ||
        has_patched_opcode(graph, node) || node_switches(graph, node) ||
        !follow_pushes(graph, node, &visit.depth) ||
        (node_block(graph, node)->has_rts &&
         (graph->nodes.at[node].first_edge || (run->prunes && visit.depth)))) {
        run->has_failed = true;
        return;
    }
    KnownRegisters known = known_after_block(graph, node, visit.known);
    if (graph->nodes.at[node].callee)
        known = run_callee(parter, run, node, known);
    const Instruction *branch = final_branch(graph, node);
    const Edge *fall = &graph->edges.at[graph->nodes.at[node].first_edge];
    bool forks = branch && fall->next && !graph->edges.at[fall->next].next &&
                 (node_behind(graph, fall->to) == node + 1) !=
                     (node_behind(graph, graph->edges.at[fall->next].to) == node + 1);
    NodeId barred = forks && run->prunes && visit.depth ? barred_way(parter, node) : NO_NODE;
    run->has_pruned |= barred != NO_NODE;
    FOR_SUCCESSORS (edge, graph, node) {
        NodeId next = node_behind(graph, edge);
        KnownRegisters there = known;
        if (forks) {
            KnownBits *flag = &there.of[register_number(branch->reads)];
            bool is_set = (next != node + 1) == branches_if_set(branch);
            if (edge == barred || (bits_are_exact(*flag) && (flag->ones != 0) != is_set))
                continue;
            *flag = exact_bits(is_set);
        }
        arrive_at(run, next, visit.depth, there);
    }
}

static bool run_from(Parter *parter, Run *run, NodeId start) {
    arrive_at(run, start, 0, (KnownRegisters){0});
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (uint32_t i = 0; i < run->count && !run->has_failed; i++) {
            if (!run->visits[i].is_pending)
                continue;
            run->visits[i].is_pending = false;
            goes_on = true;
            run_visit(parter, run, run->visits[i]);
        }
    }
    return !run->has_failed;
}

// True if the code can always return, and pulls nothing on the way that it has not pushed.
static bool never_pulls(Parter *parter, NodeId start) {
    if (!parter->never_pulls[start]) {
        Run run = {.prunes = false};
        parter->never_pulls[start] = run_from(parter, &run, start) ? YES : NO;
    }
    return parter->never_pulls[start] == YES;
}

static Parted sum_up(const Graph *graph, const Run *run, Shortcuts *shortcuts) {
    Parted parted = {run->visits[0].node, 0};
    for (const Visit *visit = run->visits; visit < run->visits + run->count; visit++) {
        StackUse use = find_stack_use(graph, visit->node);
        NodeId callee = graph->nodes.at[visit->node].callee;
        parted.peak = deeper(parted.peak, visit->depth + use.peak);
        if (callee)
            VECTOR_PUSH(graph->arena, shortcuts,
                        (Shortcut){parted.entry, callee,
                                   visit->depth + use.at_end + RETURN_ADDRESS_SIZE, visit->node});
    }
    return parted;
}

PartedRoutines find_parted_routines(const Graph *graph, Heights *heights) {
    PartedRoutines found = {0};
    Parter parter = {graph, .budget = (int64_t)MOST_VISITS * MOST_VISITS + graph->nodes.count};
    bool has_parting = false;
    for (NodeId node = 1; node < graph->blocks.blocks.count && !has_parting; node++) {
        if (height_of(heights, node) < ENDLESS || !parts_depths(graph, node))
            continue;
        if (!parter.never_pulls) {
            parter.never_pulls = ARENA_ARRAY(graph->arena, uint8_t, graph->nodes.count);
            parter.keeps_carry = ARENA_ARRAY(graph->arena, uint8_t, graph->nodes.count);
        }
        has_parting = barred_way(&parter, node);
    }
    for (NodeId node = 1; has_parting && node < graph->blocks.blocks.count; node++) {
        if (height_of(heights, node) < ENDLESS)
            continue;
        Members calls = calls_to(graph, node);
        bool is_called = false;
        FOR_EACH (call, &calls)
            is_called |= node_ends_in(graph, *call, OP_JSR);
        if (!is_called)
            continue;
        Run run = {.prunes = true};
        if (run_from(&parter, &run, node) && run.has_pruned)
            VECTOR_PUSH(graph->arena, &found, sum_up(graph, &run, &heights->shortcuts));
    }
    return found;
}
