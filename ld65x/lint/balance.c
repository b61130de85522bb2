// Finds a push or a pull that has lost its partner: stack-balance.
//
// Good code often has paths of different depths. It pushes in one loop and pulls in another, or
// pushes and pulls under the same condition. A walk that ignores the conditions then finds returns
// with too much and returns with too little. A lost pla or pha errs to one side only, and that is
// what we report. A whole address too many is a jump, and one too few leaves the caller as well.
#include "ld65x/lint/balance.h"

#include "common/semantics.h"
#include "common/text.h"
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/analysis/flow/sources.h"
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/flow/taken.h"

#include <stdlib.h>

enum {
    MOST_DEPTHS_AT_NODE = 24,
    MOST_VISITS = 4000, // from one entry
    MOST_STEPS_SHOWN = 8,
    MOST_STRANDED_NODES = 32,
    SAVED_BY_ROM = 3, // A, X and Y, before it calls a handler
};

typedef enum {
    PUSHED_SAVE,  // flags, or a register as the routine got it
    PUSHED_VALUE, // something computed
    PUSHED_VARIABLE,
    PUSHED_ADDRESS, // from a table or a label, as a part of a code address would be
    PUSHED_HALF,    // likewise, from a table of whole addresses, which has the other half too
} Pushed;

typedef struct {
    const Item *item;
    uint32_t below; // the push under it, or 0
    Pushed what;
} Push;

// One way of reaching a node.
typedef struct {
    NodeId node;
    uint32_t from, earlier; // the visit before it on its path, and the last one to the same node
    int32_t depth, lowest;
    uint32_t top;                  // the last push that is still there, or 0
    NodeId too_deep;               // where it went lowest
    bool has_jumped, jumped_first; // by a jmp: so far, and before that
    RegisterSet changed;           // since the entry
} Visit;

typedef enum {
    NOT_SEEN,
    JUMPED_TO, // from code whose own way in is not seen, or on another stack
    CALLED,    // or jumped to from such code
} WayIn;

typedef struct {
    Lint *lint;
    const Graph *graph;
    uint8_t *manners, *ways_in; // by node
    uint32_t *last_visit;       // by node
    bool *is_root;
    bool *takes_back;    // by node: on some path it pulls no more than was pushed
    const bool *is_real; // by node
    Indexes roots;
    VECTOR(Visit) visits; // of the root in hand, from 1
    VECTOR(Push) pushes;
    Indexes exits, growths, tails; // visits; an exit's is the one after its items
    VECTOR(const Item *) pulled;
    bool is_lost;     // some path could not be followed
    bool hides_depth; // some path with pushes ends where the stack is reset, or is not seen
} Walk;

static bool moves_stack(const Item *item) {
    return item->kind == ITEM_INSTRUCTION && instruction_of(item)->pushes;
}

static Manners manners_of_node(const Graph *graph, NodeId id) {
    const Node *node = &graph->nodes.at[id];
    if (!node_is_code(graph, id) || !node_block(graph, id)->is_intricate)
        return MANNERS_PLAIN;
    bool reads_s = false;
    FOR_ITEMS (item, graph, id)
        reads_s |= item->kind == ITEM_INSTRUCTION && instruction_of(item)->mnemonic == OP_TSX;
    // Code may borrow S for a while, and then take back the one that it saved.
    bool borrows_s = is_unwinding(graph, id) || (reads_s && node->flags & NODE_SETS_STACK);
    if (node_block(graph, id)->sets_stack && !borrows_s)
        return node->flags & NODE_CAN_RETURN ? MANNERS_SHIFTS : MANNERS_PLAIN;
    return reads_s || node->flags & NODE_MAY_DROP ? MANNERS_LOOKS : MANNERS_PLAIN;
}

static bool holds_addresses(const Graph *graph, NodeId table) {
    FOR_ITEMS (item, graph, table)
        if (item->kind == ITEM_VALUE && item->size == ADDRESS_SIZE &&
            is_code_label(graph, item->operand.symbol))
            return true;
    return false;
}

static Pushed classify_push(const Graph *graph, const Visit *visit, uint32_t index) {
    RegisterSet reg = input_register(instruction_of(node_item(graph, visit->node, index)));
    while (reg & REGS_AXY) {
        const Item *load = find_last_write(graph, visit->node, index, reg);
        if (!load)
            return visit->changed & reg ? PUSHED_VALUE : PUSHED_SAVE;
        const Instruction *instruction = instruction_of(load);
        if (instruction->mode != MODE_IMPLIED || !loaded_register(instruction)) {
            NodeId label = node_of_label(graph, load->operand.symbol);
            bool is_entry = index_of_mode(instruction->mode) && instruction->mode != MODE_ZP_X &&
                            (!label || node_unit(graph, label)->bytes.count);
            if (is_entry && label && holds_addresses(graph, label))
                return PUSHED_HALF;
            if (is_entry || (instruction->mode == MODE_IMMEDIATE && load->operand.symbol))
                return PUSHED_ADDRESS;
            return loaded_register(instruction) && instruction->access ? PUSHED_VARIABLE
                                                                       : PUSHED_VALUE;
        }
        reg = input_register(instruction);
        index = unit_index_of(node_unit(graph, visit->node), load);
    }
    return PUSHED_SAVE;
}

static void push(Walk *walk, Visit *visit, const Item *item, Pushed what) {
    VECTOR_PUSH(walk->lint->arena, &walk->pushes, (Push){item, visit->top, what});
    visit->top = walk->pushes.count - 1;
    visit->depth++;
}

static void pull(Walk *walk, Visit *visit, const Item *item) {
    if (visit->top && moves_stack(item))
        VECTOR_PUSH(walk->lint->arena, &walk->pulled, walk->pushes.at[visit->top].item);
    visit->top = walk->pushes.at[visit->top].below;
    if (--visit->depth < visit->lowest) {
        visit->lowest = visit->depth;
        visit->too_deep = visit->node;
        visit->jumped_first = visit->has_jumped;
    }
}

// False if the depth after the node cannot be told.
static bool run_node(Walk *walk, Visit *visit) {
    const Graph *graph = walk->graph;
    NodeId node = visit->node;
    for (int32_t i = 0; i < graph->nodes.at[node].pushes; i++)
        push(walk, visit, node_last_item(graph, graph->nodes.at[node].block), PUSHED_SAVE);
    if (!node_is_code(graph, node))
        return node_is_virtual(graph, node) || node_block(graph, node)->kind != BLOCK_DATA ||
               skip_at(graph, node).instruction;
    const Block *block = node_block(graph, node);
    uint32_t count =
        block->is_intricate && turns_of(graph, node) != STACK_SIZE ? block->end - block->first : 0;
    uint32_t steps = count * (turns_of(graph, node) ? turns_of(graph, node) : 1);
    for (uint32_t step = 0; count && step < steps; step++) {
        uint32_t i = block->first + step % count;
        const Item *item = node_item(graph, node, i);
        if (item->kind == ITEM_STACK_FIX ||
            (moves_stack(item) && item_is_patched(graph, node, item)))
            return false;
        if (moves_stack(item) && instruction_of(item)->pushes < 0) {
            pull(walk, visit, item);
        } else if (moves_stack(item)) {
            push(walk, visit, item, classify_push(graph, visit, i));
        }
    }
    walk->takes_back[node] |= count && visit->lowest == 0;
    visit->has_jumped |= node_ends_in(graph, node, OP_JMP);
    visit->changed |= graph->nodes.at[node].callee ? REGS_ALL : block->changes;
    return !block->sets_stack;
}

static void arrive(Walk *walk, Visit visit, uint32_t from, NodeId node) {
    uint32_t count = 0;
    for (uint32_t at = walk->last_visit[node]; at; at = walk->visits.at[at].earlier, count++)
        if (walk->visits.at[at].depth == visit.depth)
            return;
    if (count >= MOST_DEPTHS_AT_NODE) {
        VECTOR_PUSH(walk->lint->arena, &walk->growths, from);
        return;
    }
    visit.node = node;
    visit.from = from;
    visit.earlier = walk->last_visit[node];
    walk->last_visit[node] = walk->visits.count;
    VECTOR_PUSH(walk->lint->arena, &walk->visits, visit);
}

static void add_root(Walk *walk, NodeId node) {
    add_if_unseen(walk->lint->arena, node, walk->is_root, &walk->roots);
}

// Keeps the state after a visit's items, as a visit to no node.
static void add_exit(Walk *walk, Visit after, uint32_t from) {
    after.node = NO_NODE;
    after.from = from;
    VECTOR_PUSH(walk->lint->arena, &walk->exits, walk->visits.count);
    VECTOR_PUSH(walk->lint->arena, &walk->visits, after);
}

// To be safe, the graph lets a call come back if its callee has any code that cannot be followed,
// even after that has set the stack anew, as the handler of an error does.
static bool is_dead_end(const Walk *walk, NodeId node) {
    RoutineId callee = walk->lint->file->flow.nodes.at[node].callee;
    return callee && node_is_code(walk->graph, node) && node_ends_in(walk->graph, node, OP_JSR) &&
           walk->manners[walk->graph->nodes.at[node].callee] == MANNERS_PLAIN &&
           !lint_contracts(walk->lint)->of_routines[callee].can_return;
}

// In `pla / ora mask / bne done / other: pla`, the branch is likely always taken.
static bool skips_other_pull(const Graph *graph, NodeId node, NodeId next) {
    if (next != node + 1 || !node_is_code(graph, node) || !node_is_code(graph, next) ||
        !node_ends_in(graph, node, OP_BNE) || group_members(&graph->predecessors, next).count < 2)
        return false;
    const Item *first = node_first_item(graph, next);
    return moves_stack(first) && instruction_of(first)->pushes < 0 &&
           !is_meant_to_fall(graph, node);
}

static void follow(Walk *walk, uint32_t at) {
    const Graph *graph = walk->graph;
    Visit visit = walk->visits.at[at];
    NodeId node = visit.node, callee = graph->nodes.at[node].callee;
    if (node_has(graph, node, NODE_RESTART) || node_doubt(graph, node).kind == DOUBT_STRAY_TARGET) {
        walk->hides_depth |= visit.depth != 0;
        return;
    }
    if (!run_node(walk, &visit) || is_dead_end(walk, node) ||
        (callee && !node_is_virtual(graph, node) && walk->manners[callee] == MANNERS_SHIFTS)) {
        walk->hides_depth |= visit.depth != 0;
        walk->is_lost |= node_is_code(graph, node) && node_has(graph, node, NODE_CAN_RETURN) &&
                         !is_dead_end(walk, node) && (visit.depth || visit.lowest);
        return;
    }
    if (is_jump(graph, node)) {
        if (!visit.depth && !visit.lowest)
            VECTOR_PUSH(walk->lint->arena, &walk->tails, at);
        else
            arrive(walk, visit, at, callee);
        return;
    }
    if (node_has(graph, node, NODE_RETURNS)) {
        walk->hides_depth |= visit.depth && node_has(graph, node, NODE_INDIRECT);
        add_exit(walk, visit, at);
        return;
    }
    if (node_is_code(graph, node) && node_block(graph, node)->has_rts) // it is a jump
        for (int i = 0; i < RETURN_ADDRESS_SIZE; i++)
            pull(walk, &visit, node_last_item(graph, node));
    FOR_SUCCESSORS (next, graph, node)
        if ((next != node || !turns_of(graph, node)) &&
            (visit.top || !skips_other_pull(graph, node, next)))
            arrive(walk, visit, at, next);
}

// A jump with nothing pushed leads to code that is judged apart, unless this walk gets there with
// other depths too.
static void walk_from(Walk *walk, NodeId root) {
    FOR_EACH (visit, &walk->visits)
        walk->last_visit[visit->node] = 0;
    walk->visits.count = walk->pushes.count = 1;
    walk->exits.count = walk->growths.count = walk->tails.count = walk->pulled.count = 0;
    walk->is_lost = walk->hides_depth = false;
    arrive(walk, (Visit){0}, 0, root);
    for (uint32_t at = 1; at < walk->visits.count && at < MOST_VISITS;) {
        for (; at < walk->visits.count && at < MOST_VISITS; at++)
            if (walk->visits.at[at].node)
                follow(walk, at);
        FOR_EACH (tail, &walk->tails) {
            NodeId target = walk->graph->nodes.at[walk->visits.at[*tail].node].callee;
            if (walk->last_visit[target])
                arrive(walk, walk->visits.at[*tail], *tail, target);
        }
    }
}

static NodeId exit_node(const Walk *walk, const Visit *exit) {
    return walk->visits.at[exit->from].node;
}

// It has pulled its return address, and goes back to it with another depth.
static bool shifts_stack(const Walk *walk, const Visit *exit) {
    if (exit->lowest > -RETURN_ADDRESS_SIZE)
        return false;
    if (node_has(walk->graph, exit_node(walk, exit), NODE_FOREIGN))
        return exit->depth != -RETURN_ADDRESS_SIZE;
    return exit->depth && exit->depth >= exit->lowest + RETURN_ADDRESS_SIZE;
}

static bool leaves_stack_shifted(Walk *walk, NodeId entry) {
    walk_from(walk, entry);
    FOR_EACH (exit, &walk->exits)
        if (shifts_stack(walk, &walk->visits.at[*exit]))
            return true;
    return false;
}

// A routine that does nothing to the stack before it jumps to one that shifts it, shifts it too.
static void mark_shifter(Walk *walk, NodeId entry) {
    const Graph *graph = walk->graph;
    walk->manners[entry] = MANNERS_SHIFTS;
    Members sites = calls_to(graph, entry);
    FOR_EACH (site, &sites)
        if (is_jump(graph, *site) &&
            graph->nodes.at[*site].block == routine_of(graph, *site)->entry &&
            !node_block(graph, *site)->is_intricate)
            walk->manners[routine_of(graph, *site)->entry] = MANNERS_SHIFTS;
}

static void find_manners(Walk *walk) {
    const Graph *graph = walk->graph;
    uint8_t *of_routine = ARENA_ARRAY(walk->lint->arena, uint8_t, graph->routines.count);
    for (uint32_t component = 0; component < graph->component_count; component++)
        FOR_GROUP (routine, &graph->component_routines, component) {
            uint8_t *most = &of_routine[*routine];
            FOR_GROUP (node, &graph->routine_nodes, *routine) {
                uint8_t own = is_jump(graph, *node) ? of_routine[callee_routine(graph, *node)]
                                                    : (uint8_t)manners_of_node(graph, *node);
                *most = own > *most ? own : *most;
            }
            NodeId entry = graph->routines.at[*routine].entry;
            if (walk->manners[entry] != MANNERS_SHIFTS)
                walk->manners[entry] = *most;
            if (*most == MANNERS_LOOKS && leaves_stack_shifted(walk, entry))
                mark_shifter(walk, entry);
        }
}

// True if code that nothing leads to comes after the node, and pulls.
static bool strands_a_pull(const Walk *walk, NodeId node) {
    const Graph *graph = walk->graph;
    int32_t depth = 0;
    if (node_is_virtual(graph, node) || node_block(graph, node + 1)->named)
        return false;
    for (NodeId next = node + 1; node_is_code(graph, next) && next - node < MOST_STRANDED_NODES;
         next++)
        FOR_ITEMS (item, graph, next)
            if (moves_stack(item) && (depth += instruction_of(item)->pushes) < 0)
                return true;
    return false;
}

static bool may_be_address(const Walk *walk, const Visit *exit, uint32_t top) {
    const Push *low = &walk->pushes.at[top], *high = &walk->pushes.at[low->below];
    NodeId node = exit_node(walk, exit);
    if (!top || !low->below || low->item == high->item ||
        instruction_of(low->item)->mnemonic == OP_PHP ||
        instruction_of(high->item)->mnemonic == OP_PHP)
        return false;
    if (low->what >= PUSHED_ADDRESS && high->what >= PUSHED_ADDRESS)
        return true;
    if ((low->what == PUSHED_HALF && high->what == PUSHED_VARIABLE) ||
        (high->what == PUSHED_HALF && low->what == PUSHED_VARIABLE))
        return false;
    FOR_EACH (pulled, &walk->pulled)
        if (*pulled == low->item)
            return false;
    if (strands_a_pull(walk, node))
        return false;
    const Item *last = node_last_item(walk->graph, node);
    return low->what != PUSHED_SAVE || high->what != PUSHED_SAVE || !last || low->item + 1 == last;
}

// 1 if the return has too much on the stack, -1 if too little, 0 if it may be meant.
static int judge_exit(const Walk *walk, const Visit *exit, NodeId root) {
    const Graph *graph = walk->graph;
    NodeId node = exit_node(walk, exit);
    int32_t depth = exit->depth;
    if (node_has(graph, node, NODE_FOREIGN)) {
        // An entry of a table that is no label says nothing of what its code expects.
        if (node_has(graph, root, NODE_CAN_RTI) || node_block(graph, node)->has_rts)
            return 0;
        return depth == -1 && exit->lowest == -1
                   ? -1
                   : depth == 1 && !exit->lowest && !node_has(graph, node, NODE_INDIRECT);
    }
    if (!depth || shifts_stack(walk, exit) ||
        (node_is_virtual(graph, node) && node_has(graph, node, NODE_DECLARED)))
        return 0;
    if (!node_has(graph, node, NODE_RTI))
        return depth < 0 ? -(depth % 2 || turns_of(graph, exit->too_deep))
                         : !may_be_address(walk, exit, exit->top);
    if (depth < 0 && vectors_of(graph, root))
        return -(depth != -(int32_t)describe_vectors(vectors_of(graph, root)).pushed);
    if (depth < 0) // an unknown ROM may have pushed A, or all three
        return -(depth != -SAVED_BY_ROM && (depth != -1 || walk->pushes.count > 1));
    const Push *top = &walk->pushes.at[exit->top];
    bool has_flags = instruction_of(top->item)->mnemonic == OP_PHP || top->what != PUSHED_SAVE;
    if (depth == 1)
        return !(has_flags && node_last_item(graph, node) == top->item + 1);
    return depth < INTERRUPT_FRAME_SIZE || walk->pushes.at[top->below].what < PUSHED_ADDRESS;
}

static void show_path(const Walk *walk, uint32_t end, NodeId goal, NodeId root) {
    const Graph *graph = walk->graph;
    Indexes path = {0};
    for (uint32_t at = end; at; at = walk->visits.at[at].from)
        if (node_is_code(graph, walk->visits.at[at].node) && walk->visits.at[at].node)
            VECTOR_PUSH(walk->lint->arena, &path, walk->visits.at[at].node);
    uint32_t shown = 0;
    int32_t depth = 0;
    for (uint32_t i = path.count; i-- > 0 && shown < MOST_STEPS_SHOWN;) {
        NodeId node = path.at[i];
        int32_t before = depth;
        FOR_ITEMS (item, graph, node)
            if (moves_stack(item) && shown++ < MOST_STEPS_SHOWN)
                add_culprit(walk->lint, item->where, "this %s makes the depth %d",
                            mnemonic_name(instruction_of(item)->mnemonic),
                            depth += instruction_of(item)->pushes);
        const Item *last = node_last_item(graph, node);
        if (turns_of(graph, node) && depth != before)
            add_step(walk->lint, last->where, "the %u turns of this loop make it %d",
                     turns_of(graph, node),
                     depth = before + (depth - before) * (int32_t)turns_of(graph, node));
        NodeId next = i ? path.at[i - 1] : goal;
        if (next && next != node + 1 && last && item_is_instruction(last) &&
            instruction_of(last)->flow == FLOW_BRANCH && shown++ < MOST_STEPS_SHOWN)
            add_step(walk->lint, last->where, "this branch is taken");
    }
    add_step(walk->lint, NOWHERE, "the depth counts from the start of '%s'",
             node_name(graph, root));
}

static void report_exit(const Walk *walk, const Visit *exit, NodeId root) {
    NodeId node = exit_node(walk, exit);
    uint32_t bytes = (uint32_t)abs(exit->depth);
    add_finding(walk->lint, WARN_STACK_BALANCE, node_block(walk->graph, node)->unit,
                node_location(walk->graph, node), "this %s with %u byte%s %s",
                node_is_virtual(walk->graph, node) ? "leaves" : "returns", bytes, plural(bytes),
                exit->depth > 0 ? "still on the stack" : "more pulled than pushed");
    show_path(walk, exit->from, NO_NODE, root);
}

// The visit at which the path first comes back to a node with another depth, or 0. A loop with no
// call may be meant to fill the stack's page, or to empty it.
static uint32_t find_leaking_loop(const Walk *walk, uint32_t end, uint32_t *start) {
    const Visit *visits = walk->visits.at;
    uint32_t found = 0;
    for (uint32_t at = end; at; at = visits[at].from) {
        bool calls = false;
        for (uint32_t back = visits[at].from; back && visits[at].earlier;
             back = visits[back].from) {
            calls |= node_is_code(walk->graph, visits[back].node) &&
                     walk->graph->nodes.at[visits[back].node].callee;
            if (visits[back].node != visits[at].node)
                continue;
            if (calls) {
                found = at;
                *start = back;
            }
            break;
        }
    }
    return found;
}

// Of a loop that makes the stack deeper by one while none makes it shallower by one, or the other
// way round: the visit that closes it, or 0. Only a path's first turn of any loop counts.
static uint32_t find_lone_loop(const Walk *walk, uint32_t *start) {
    const Visit *visits = walk->visits.at;
    bool *has_turned = ARENA_ARRAY(walk->lint->arena, bool, walk->visits.count);
    uint32_t starts[2] = {0}, ends[2] = {0}; // of one that pulls, and one that pushes
    for (uint32_t at = 1; at < walk->visits.count; at++) {
        has_turned[at] = has_turned[visits[at].from];
        if (has_turned[at] || !visits[at].node || !visits[at].earlier)
            continue;
        uint32_t back = visits[at].from;
        while (back && visits[back].node != visits[at].node)
            back = visits[back].from;
        has_turned[at] = back;
        int32_t change = back ? visits[at].depth - visits[back].depth : 0;
        if (abs(change) == 1 && !ends[change > 0]) {
            starts[change > 0] = back;
            ends[change > 0] = at;
        }
    }
    ARENA_RELEASE(walk->lint->arena, has_turned, walk->visits.count);
    *start = starts[0] + starts[1];
    return ends[0] && ends[1] ? 0 : ends[0] + ends[1];
}

static void report_loop(const Walk *walk, uint32_t start, uint32_t again, NodeId root) {
    const Visit *visits = walk->visits.at;
    NodeId node = visits[visits[again].from].node;
    int32_t change = visits[again].depth - visits[start].depth;
    add_finding(walk->lint, WARN_STACK_BALANCE, node_block(walk->graph, node)->unit,
                node_location(walk->graph, node),
                "each turn of this loop %s %d byte%s more than it %s",
                change > 0 ? "pushes" : "pulls", abs(change), plural((size_t)abs(change)),
                change > 0 ? "pulls" : "pushes");
    show_path(walk, visits[again].from, NO_NODE, root);
}

static bool has_exit_at(const Walk *walk, int32_t depth) {
    FOR_EACH (at, &walk->exits)
        if (walk->visits.at[*at].depth == depth)
            return true;
    return false;
}

// Two bytes too few pass for a return address that is dropped. But beside a level path and one with
// two too many, they show a word that is pushed and pulled under one condition.
static bool may_pull_word(const Walk *walk, int32_t excess) {
    return excess == ADDRESS_SIZE && has_exit_at(walk, -excess) && has_exit_at(walk, 0);
}

static void report_growth(const Walk *walk, NodeId root) {
    uint32_t start = 0, again = find_leaking_loop(walk, walk->growths.at[0], &start);
    int32_t change = walk->visits.at[again].depth - walk->visits.at[start].depth;
    if (again && !may_pull_word(walk, change))
        report_loop(walk, start, again, root);
}

// Code that no jsr is seen to call may be entered with something on the stack. And a routine that
// drops its return address may go on to pull what its caller has pushed.
static bool is_surely_too_deep(const Walk *walk, const Visit *exit, NodeId root) {
    if (exit->depth < -1 && !node_has(walk->graph, exit_node(walk, exit), NODE_RTI) &&
        !turns_of(walk->graph, exit->too_deep))
        return false;
    if (walk->ways_in[root] == CALLED)
        return true;
    NodeId first = root + (node_block(walk->graph, root)->kind == BLOCK_ENTRY);
    return !walk->takes_back[exit->too_deep] && !exit->jumped_first &&
           (walk->ways_in[root] == NOT_SEEN || exit->too_deep != first || walk->pushes.count > 1);
}

static WayIn find_way_in(const Walk *walk, NodeId root) {
    const Graph *graph = walk->graph;
    WayIn way = node_has(graph, root, NODE_CAN_RTI) || root == graph->entry ? CALLED : NOT_SEEN;
    Members sites = calls_to(graph, root);
    FOR_EACH (site, &sites) {
        if (node_is_code(graph, *site) && walk->is_real[*site])
            return CALLED;
        if (node_has(graph, *site, NODE_RESTART))
            way = JUMPED_TO;
    }
    return way;
}

// The later of two visits to one node whose depths differ by one, or 0. Where a path pulls too
// much, the two may be told apart again by the same condition.
static uint32_t find_meeting(const Walk *walk) {
    const Visit *visits = walk->visits.at;
    uint32_t found = 0;
    for (uint32_t at = 1; at < walk->visits.count; at++) {
        if (visits[at].lowest < 0)
            return 0;
        if (!found && visits[at].node && visits[at].earlier &&
            node_is_code(walk->graph, visits[at].node) &&
            abs(visits[at].depth - visits[visits[at].earlier].depth) == 1)
            found = at;
    }
    return found;
}

static void report_meeting(const Walk *walk, uint32_t at, NodeId root) {
    const Visit *one = &walk->visits.at[at], *other = &walk->visits.at[one->earlier];
    const Visit *deep = one->depth > other->depth ? one : other;
    add_finding(walk->lint, WARN_STACK_BALANCE, node_block(walk->graph, one->node)->unit,
                node_first_item(walk->graph, one->node)->where,
                "two paths meet here, with the stack %d and %d deep", deep->depth - 1, deep->depth);
    show_path(walk, deep->from, deep->node, root);
}

static void judge_root(Walk *walk, NodeId root) {
    walk_from(walk, root);
    const Visit *over = NULL, *under = NULL;
    FOR_EACH (at, &walk->exits) {
        const Visit *exit = &walk->visits.at[*at];
        int error = judge_exit(walk, exit, root);
        over = error > 0 && (!over || (exit->depth == 1 && over->depth > 1)) ? exit : over;
        under = error < 0 && (!under || exit->depth > under->depth) ? exit : under;
    }
    bool grows = false, shrinks = false;
    FOR_EACH (at, &walk->growths)
        if (walk->visits.at[*at].depth)
            *(walk->visits.at[*at].depth > 0 ? &grows : &shrinks) = true;
    bool is_one_over = over && over->depth == 1;
    bool is_one_under = under && (under->depth == -1 || turns_of(walk->graph, under->too_deep));
    if ((over || grows) && (under || shrinks)) {
        // Pushes and pulls under one condition err by as much to either side.
        uint32_t start = 0, again = walk->growths.count ? find_lone_loop(walk, &start) : 0;
        if (again)
            report_loop(walk, start, again, root);
        else if (is_one_over && !walk->growths.count && !has_exit_at(walk, -1))
            report_exit(walk, over, root);
        else if (is_one_under && !shrinks && !has_exit_at(walk, 1) &&
                 is_surely_too_deep(walk, under, root))
            report_exit(walk, under, root);
        return;
    }
    if ((walk->is_lost && !is_one_over && !is_one_under) ||
        (over && may_pull_word(walk, over->depth)))
        return;
    if (over || (under && is_surely_too_deep(walk, under, root)))
        report_exit(walk, over ? over : under, root);
    else if (walk->growths.count)
        report_growth(walk, root);
    else if (!walk->hides_depth && find_meeting(walk))
        report_meeting(walk, find_meeting(walk), root);
}

static void judge_roots(Walk *walk) {
    const Graph *graph = walk->graph;
    FOR_EACH (call, &graph->calls)
        if (!is_jump(graph, *call) || !graph->nodes.at[*call].block)
            add_root(walk, graph->nodes.at[*call].callee);
    FOR_EACH (node, &graph->anytime)
        add_root(walk, *node);
    FOR_EACH (root, &walk->roots)
        walk->ways_in[*root] = (uint8_t)find_way_in(walk, *root);
    // The first round finds the other roots, and which pulls have a push.
    Indexes unbalanced = {0};
    bool *is_level = ARENA_ARRAY(walk->lint->arena, bool, graph->nodes.count); // by all walks to it
    for (uint32_t i = 0; i < walk->roots.count; i++) {
        NodeId root = walk->roots.at[i];
        if (!walk->is_real[root] || node_proc(graph, root)->flags & PROC_CLEANSTACK)
            continue;
        walk_from(walk, root);
        FOR_EACH (tail, &walk->tails) {
            NodeId target = graph->nodes.at[walk->visits.at[*tail].node].callee;
            if (walk->last_visit[target])
                continue;
            if (walk->ways_in[target] != CALLED)
                walk->ways_in[target] = walk->ways_in[root] == CALLED ? CALLED : JUMPED_TO;
            add_root(walk, target);
        }
        FOR_EACH (visit, &walk->visits)
            is_level[visit->node] = true;
        bool is_unbalanced =
            walk->is_lost || walk->hides_depth || walk->growths.count || find_meeting(walk);
        FOR_EACH (exit, &walk->exits)
            is_unbalanced |= walk->visits.at[*exit].depth != 0;
        if (is_unbalanced)
            VECTOR_PUSH(walk->lint->arena, &unbalanced, root);
    }
    FOR_EACH (root, &unbalanced) {
        judge_root(walk, *root);
        FOR_EACH (visit, &walk->visits)
            is_level[visit->node] = false;
    }
    for (RoutineId routine = 1; routine < graph->routines.count; routine++) {
        bool is_doubtful = false;
        FOR_GROUP (node, &graph->routine_nodes, routine)
            is_doubtful |= node_is_code(graph, *node) && walk->is_real[*node] && !is_level[*node];
        if (is_doubtful)
            check_partners(walk->lint, routine, walk->is_real);
    }
}

const uint8_t *check_balance(Lint *lint, const bool *is_real) {
    uint32_t count = lint->graph->nodes.count;
    Walk walk = {lint,
                 lint->graph,
                 .manners = ARENA_ARRAY(lint->arena, uint8_t, count),
                 .ways_in = ARENA_ARRAY(lint->arena, uint8_t, count),
                 .last_visit = ARENA_ARRAY(lint->arena, uint32_t, count),
                 .is_root = ARENA_ARRAY(lint->arena, bool, count),
                 .takes_back = ARENA_ARRAY(lint->arena, bool, count),
                 .is_real = is_real};
    VECTOR_PUSH(lint->arena, &walk.visits, (Visit){0});
    VECTOR_PUSH(lint->arena, &walk.pushes, (Push){0});
    list_predecessors(lint->graph);
    find_manners(&walk);
    if (lint_wants(lint, WARN_STACK_BALANCE))
        judge_roots(&walk);
    return walk.manners;
}
