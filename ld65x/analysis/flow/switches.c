// Finds the switches that go by the stack pointer, and spreads all switches to their callers. Each
// tsx is followed forwards. A txs that only such trails reach, with that S, is the routine's own
// affair. Any other txs of a variable resumes something.
#include "ld65x/analysis/flow/switches.h"

#include "common/specs.h"
#include "ld65x/analysis/flow/carriers.h"
#include "ld65x/analysis/flow/taken.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/target.h"

enum {
    LONGEST_TRAIL = 256,
    LONGEST_START_UP = 32,
    MOST_UNWINDINGS = 32, // each costs a look at the whole program
    // What the trails have found at a node.
    VISITED = 1,
    READS_S = 2,
    KEEPS_S = 4,     // the S that it reads goes to memory, or to other code
    GETS_OWN_S = 8,  // its txs does
    GETS_OTHER = 16, // on some path it does not
    SWAPS = 32,      // from its tsx a trail returns on another stack
};

typedef struct {
    Graph *graph;
    Trail trail;
    uint8_t *found; // by node
    NodeId preemption;
    bool is_used; // on this trail, as an index or by a txs; if not, S may be a result
} Finder;

void mark_switch(Graph *graph, NodeId node, uint8_t marks) {
    if (!graph->switches) {
        graph->switches = ARENA_NEW(graph->arena, Switches);
        graph->switches->of_node = ARENA_ARRAY(graph->arena, uint8_t, graph->blocks.blocks.count);
    }
    if (!node_is_virtual(graph, node))
        graph->switches->of_node[node] |= marks;
}

static bool sets_stack_to_variable(const Graph *graph, NodeId node) {
    return !node_is_virtual(graph, node) && node_block(graph, node)->sets_stack &&
           !node_has(graph, node, NODE_SETS_STACK) &&
           !(node_last_item(graph, node)->flags & ITEM_GENERATED) && !node_is_support(graph, node);
}

// A scheduler's helper may put another task's S in the place of the one that was stored.
static void forget_what_callee_stores(const Graph *graph, NodeId callee, Carriers *carriers) {
    enum {
        MOST_NODES = 64
    };
    NodeId nodes[MOST_NODES] = {callee};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = node_block(graph, nodes[next])->first;
             i < end_of_items(graph, nodes[next]); i++) {
            const Item *item = node_item(graph, nodes[next], i);
            if (item_is_instruction(item) && instruction_of(item)->access & ACCESS_WRITE)
                set_carrier(carriers, accessed_key(graph->link, item), false);
        }
        NodeId more = graph->nodes.at[nodes[next]].callee;
        for (uint32_t edge = graph->nodes.at[nodes[next]].first_edge; more || edge;) {
            uint32_t known = 0;
            while (known < count && nodes[known] != more)
                known++;
            if (more && known == count && count < MOST_NODES)
                nodes[count++] = more;
            more = graph->edges.at[edge].to;
            edge = graph->edges.at[edge].next;
        }
    }
}

// By another tsx, or from its own operand, where S was stored.
static bool loads_own_s(const Graph *graph, const Waypoint *step, const Item *item) {
    if (instruction_of(item)->mnemonic == OP_TSX)
        return !step->is_marked;
    return instruction_of(item)->mode == MODE_IMMEDIATE &&
           is_carried_in(&step->carriers, key_of_patch(graph, step->node, item));
}

// The step is marked while the stack is another's. True if it lets the value out.
static bool follow_step(Finder *finder, Waypoint *step) {
    const Graph *graph = finder->graph;
    bool is_kept = false;
    for (uint32_t i = step->item; i < end_of_items(graph, step->node); i++) {
        const Item *item = node_item(graph, step->node, i);
        // Tasks whose stacks differ in one bit of S need not store it.
        is_kept |= step->carriers.registers & REG_A && item->kind == ITEM_INSTRUCTION &&
                   instruction_of(item)->mnemonic == OP_EOR && (uint8_t)~item->operand.addend;
        bool is_result = carry(graph->link, &step->carriers, item, true);
        if (item->kind == ITEM_INSTRUCTION && loads_own_s(graph, step, item))
            step->carriers.registers |= instruction_of(item)->writes & REGS_AXY;
        is_kept |= is_result && instruction_of(item)->access & ACCESS_WRITE;
        finder->is_used |= item_is_indexed(item) || node_block(graph, step->node)->sets_stack;
        if (i + 1 < end_of_items(graph, step->node) || !sets_stack_to_variable(graph, step->node))
            continue;
        finder->found[step->node] |= is_result ? GETS_OWN_S : GETS_OTHER;
        step->is_marked = !is_result;
        step->carriers.registers = 0;
    }
    is_kept |=
        node_has(graph, step->node, NODE_RETURNS) && step->carriers.registers && !finder->is_used;
    NodeId callee = graph->nodes.at[step->node].callee;
    if (callee) {
        const Proc *specs = specs_at(graph, callee);
        is_kept |= step->carriers.registers != 0 && step->node == finder->trail.steps.at[0].node;
        step->carriers.registers &= specs ? specs->preserves : 0;
        forget_what_callee_stores(graph, callee, &step->carriers);
    }
    return is_kept;
}

// An interrupt may come after a cli, so what follows it is not the same run of code.
static void follow_s(Finder *finder, NodeId source, uint32_t item) {
    const Graph *graph = finder->graph;
    Trail *trail = &finder->trail;
    begin_trail(trail, (Waypoint){source, item + 1, .carriers.registers = REG_X}, LONGEST_TRAIL);
    finder->is_used = false;
    for (uint32_t i = 0; i < trail->steps.count; i++) {
        Waypoint step = trail->steps.at[i];
        finder->found[step.node] |= VISITED;
        finder->found[source] |= follow_step(finder, &step) ? READS_S | KEEPS_S : READS_S;
        if (step.is_marked && finder->found[source] & KEEPS_S &&
            node_has(graph, step.node, NODE_RETURNS)) {
            finder->found[source] |= SWAPS;
            if (node_has(graph, source, NODE_CAN_RTI))
                finder->preemption = source;
        }
        if (node_has(graph, source, NODE_CAN_RTI) && node_ends_in(graph, step.node, OP_CLI) &&
            !step.is_marked)
            continue;
        FOR_SUCCESSORS (next, graph, step.node)
            extend_trail(trail, step, next);
    }
}

// An error exit may be a label of the very routine that saved S, to which its callees jump.
static void find_side_entrances(Finder *finder) {
    const Graph *graph = finder->graph;
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes entered = {0};
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        seen[node] |= !(finder->found[node] & VISITED) || finder->found[node] & READS_S;
        FOR_SUCCESSORS (next, graph, node)
            if (!(finder->found[node] & VISITED) && finder->found[next] & VISITED)
                VECTOR_PUSH(graph->arena, &entered, next);
    }
    Indexes reached = {0};
    FOR_EACH (node, &entered)
        flood(graph, *node, FOLLOW_JUMPS, seen, &reached);
    FOR_EACH (node, &reached)
        finder->found[*node] |= GETS_OTHER;
}

// What the code after a node goes on to, without calls.
typedef struct {
    bool calls, returns_plainly;
    NodeId reset; // a txs of a constant
} Sequel;

static Sequel survey_sequel(Finder *finder, NodeId start) {
    const Graph *graph = finder->graph;
    Trail *trail = &finder->trail;
    Sequel sequel = {0};
    begin_trail(trail, (Waypoint){.node = start}, LONGEST_TRAIL);
    for (uint32_t i = 0; i < trail->steps.count; i++) {
        NodeId node = trail->steps.at[i].node;
        sequel.calls |= nested_callee(graph, node) || node_has(graph, node, NODE_INDIRECT);
        sequel.returns_plainly |= node_has(graph, node, NODE_RETURNS) &&
                                  node_ends_in(graph, node, OP_RTS) &&
                                  node_last_item(graph, node)->kind != ITEM_EXIT;
        if (!sequel.reset && node_has(graph, node, NODE_SETS_STACK))
            sequel.reset = node;
        FOR_SUCCESSORS (next, graph, node)
            extend_trail(trail, (Waypoint){0}, next);
    }
    return sequel;
}

static void doubt_switch(Graph *graph, NodeId node) {
    doubt_node(graph, node, DOUBT_STACK_SWITCH, node_location(graph, node));
    graph->nodes.at[node].flags |= NODE_MAY_RETURN | NODE_MAY_DROP;
}

// What is called after the txs does not run inside the callers, so like a restart it closes no
// cycle of calls. True if it may end in an rts that knows nothing of exit code.
static bool mark_restore(Finder *finder, NodeId node, bool has_capture) {
    Graph *graph = finder->graph;
    Sequel sequel = survey_sequel(finder, node);
    bool returns = node_has(graph, node, NODE_CAN_RETURN);
    uint32_t edge = graph->nodes.at[node].first_edge;
    NodeId next = graph->edges.at[edge].to;
    if (returns)
        doubt_switch(graph, node);
    if (has_capture)
        mark_switch(graph, node, SWITCH_RESTORES_S | SWITCH_RESUMES);
    bool goes_on_in_place = node_has(graph, node, NODE_CAN_RTI) ||
                            proc_needs_exit_code(graph->program, node_proc(graph, node));
    if (!next || (returns && (!has_capture || !sequel.calls || goes_on_in_place)))
        return sequel.returns_plainly;
    NodeId restart = add_virtual_node(graph, node, NODE_RESTART, next);
    graph->edges.at[edge].to = restart;
    if (returns)
        mark_switch(graph, next, SWITCH_RESUMES);
    return sequel.returns_plainly;
}

static void mark_capture(Finder *finder, NodeId node, bool meets_plain_rts) {
    Graph *graph = finder->graph;
    bool swaps = finder->found[node] & SWAPS;
    mark_switch(graph, node,
                SWITCH_RETURNS_LATE | SWITCH_SAVES_S | (swaps ? SWITCH_SUSPENDS : 0) |
                    (swaps || meets_plain_rts ? SWITCH_MOVES_ITS_S : 0));
    NodeId reset = survey_sequel(finder, node).reset;
    if (!reset)
        return;
    doubt_switch(graph, reset);
    mark_switch(graph, reset, SWITCH_RESTORES_S | SWITCH_RESUMES);
    mark_switch(graph, reset + 1, SWITCH_BEGINS_TASK);
}

static void follow_every_tsx(Finder *finder) {
    const Graph *graph = finder->graph;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!node_block(graph, node)->is_intricate || node_is_support(graph, node))
            continue;
        for (uint32_t i = node_block(graph, node)->first; i < end_of_items(graph, node); i++) {
            const Item *item = node_item(graph, node, i);
            if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->mnemonic == OP_TSX &&
                !(item->flags & ITEM_GENERATED))
                follow_s(finder, node, i);
        }
    }
}

// Tasks that always yield at the same depth need keep no S: each sets the other's, and returns.
static void find_fixed_switches(Graph *graph) {
    Finder finder = {graph, .trail.graph = graph};
    Indexes switches = {0};
    bool differ = false;
    Operand first = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        if (!node_has(graph, node, NODE_SETS_STACK) || !node_has(graph, node, NODE_CAN_RETURN))
            continue;
        Sequel sequel = survey_sequel(&finder, node);
        if (sequel.calls || !sequel.returns_plainly)
            continue;
        Operand value = find_last_write(graph, node, node_block(graph, node)->end, REG_X)->operand;
        first = switches.count ? first : value;
        differ |= !operands_are_equal(value, first);
        VECTOR_PUSH(graph->arena, &switches, node);
    }
    for (uint32_t i = 0; differ && i < switches.count; i++) {
        doubt_switch(graph, switches.at[i]);
        mark_switch(graph, switches.at[i], SWITCH_RETURNS_LATE | SWITCH_RESUMES);
    }
}

static int32_t pushes_before(const Graph *graph, NodeId node, const Item *end) {
    int32_t pushes = 0;
    for (const Item *item = node_first_item(graph, node); item < end; item++)
        pushes += item->kind == ITEM_STACK_FIX ? item->pushes
                  : item_is_instruction(item)  ? instruction_of(item)->pushes
                                               : 0;
    return pushes;
}

// Lists the nodes that store S in the variable which the txs takes it from. False if anything else
// stores there by name, or one of them goes on with another stack.
static bool list_comebacks(const Finder *finder, NodeId restore) {
    Graph *graph = finder->graph;
    const Item *load = find_last_write(graph, restore, node_block(graph, restore)->end, REG_X);
    if (!load || instruction_of(load)->mnemonic != OP_LDX || item_is_indexed(load) ||
        !instruction_of(load)->access || item_is_patched(graph, restore, load))
        return false;
    ByteKey variable = accessed_key(graph->link, load);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        for (uint32_t i = node_block(graph, node)->first; i < end_of_items(graph, node); i++) {
            const Item *item = node_item(graph, node, i);
            if (!writes_directly(item) || accessed_key(graph->link, item) != variable)
                continue;
            const Item *source = find_last_write(graph, node, i, REG_X);
            if (instruction_of(item)->mnemonic != OP_STX || !source ||
                instruction_of(source)->mnemonic != OP_TSX || finder->found[node] & SWAPS ||
                assumed_turns_of(graph, node))
                return false;
            VECTOR_PUSH(graph->arena, &graph->comebacks,
                        (Comeback){node, restore, pushes_before(graph, node, source)});
        }
    return true;
}

// True if the code after the txs only returns, or joins that of the capture.
static bool joins_capture(Finder *finder, NodeId restore, NodeId capture) {
    const Graph *graph = finder->graph;
    bool *is_own = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes own = {0};
    is_own[restore] = true; // so that the capture's code does not lead through the txs
    flood(graph, capture, FOLLOW_JUMPS, is_own, &own);
    Trail *trail = &finder->trail;
    begin_trail(trail, (Waypoint){.node = restore + 1}, LONGEST_TRAIL);
    bool is_plain = true;
    for (uint32_t i = 0; i < trail->steps.count && is_plain; i++) {
        NodeId node = trail->steps.at[i].node;
        if (is_own[node] && node != restore)
            continue;
        is_plain = node_is_code(graph, node) && !graph->nodes.at[node].callee &&
                   !node_block(graph, node)->is_intricate && i + 1 < LONGEST_TRAIL;
        FOR_SUCCESSORS (next, graph, node)
            extend_trail(trail, (Waypoint){0}, next);
    }
    ARENA_RELEASE(graph->arena, is_own, graph->nodes.count);
    return is_plain;
}

// Where a capture goes on to set up another stack, the two would be counted as one.
static void follow_restore(Finder *finder, NodeId restore) {
    Graph *graph = finder->graph;
    uint32_t first = graph->comebacks.count;
    bool is_known = list_comebacks(finder, restore);
    if (is_known && graph->comebacks.count == first + 1 &&
        joins_capture(finder, restore, graph->comebacks.at[first].capture)) {
        VECTOR_PUSH(graph->arena, &graph->unwindings, restore);
        return;
    }
    for (uint32_t i = first; is_known && i < graph->comebacks.count; i++)
        is_known = !survey_sequel(finder, graph->comebacks.at[i].capture).reset;
    if (!is_known)
        graph->comebacks.count = first;
}

bool comes_back_to_saved_s(const Graph *graph, NodeId node) {
    FOR_EACH (comeback, &graph->comebacks)
        if (comeback->restore == node)
            return true;
    return false;
}

bool is_unwinding(const Graph *graph, NodeId node) {
    FOR_EACH (known, &graph->unwindings)
        if (*known == node)
            return true;
    return false;
}

// The searches leave out the linker's own code, of which only this keeps a way back.
static void mark_setjmp(Graph *graph) {
    NodeId node = node_of_label(graph, find_export(graph->link, SETJMP));
    if (node)
        mark_switch(graph, node, SWITCH_RETURNS_LATE);
}

void find_stack_switches(Graph *graph) {
    mark_setjmp(graph);
    find_fixed_switches(graph);
    Indexes setters = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (sets_stack_to_variable(graph, node))
            VECTOR_PUSH(graph->arena, &setters, node);
    if (!setters.count)
        return;
    Finder finder = {
        graph, {.graph = graph}, .found = ARENA_ARRAY(graph->arena, uint8_t, graph->nodes.count)};
    follow_every_tsx(&finder);
    find_side_entrances(&finder);
    Indexes captures = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (finder.found[node] & KEEPS_S)
            VECTOR_PUSH(graph->arena, &captures, node);
    FOR_EACH (node, &setters)
        if (setters.count <= MOST_UNWINDINGS)
            follow_restore(&finder, *node);
    bool meets_plain_rts = false;
    FOR_EACH (node, &setters)
        if ((finder.found[*node] & (GETS_OWN_S | GETS_OTHER)) != GETS_OWN_S)
            meets_plain_rts |= mark_restore(&finder, *node, captures.count);
    if (!graph->switches)
        return;
    FOR_EACH (node, &captures)
        mark_capture(&finder, *node, meets_plain_rts);
    graph->switches->preemption = finder.preemption;
}

static uint8_t inherited_switches(const Graph *graph, NodeId call, uint8_t of_callee) {
    bool is_written_jump = node_has(graph, call, NODE_TAIL_CALL) && graph->nodes.at[call].block;
    return of_callee & (SWITCH_INHERITED | (is_written_jump ? SWITCH_MOVES_ITS_S : 0));
}

// Code that can return, in a program with an indirect jump, is more likely a target of that.
static Indexes list_tasks(const Graph *graph) {
    Indexes tasks = {0};
    bool has_hub = some_node_has(graph, NODE_INDIRECT);
    VECTOR_PUSH(graph->arena, &tasks, graph->contexts.at[MAIN_CONTEXT].root);
    FOR_EACH (node, &graph->anytime)
        if (!has_hub || !node_has(graph, *node, NODE_CAN_RETURN))
            VECTOR_PUSH(graph->arena, &tasks, *node);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (node_switches(graph, node) & SWITCH_BEGINS_TASK &&
            routine_of(graph, node)->entry == node)
            VECTOR_PUSH(graph->arena, &tasks, node);
    return tasks;
}

static uint32_t count_takings(const Graph *graph, NodeId node, NodeId task) {
    uint32_t count = 0;
    if (node_is_code(graph, node))
        FOR_ITEMS (item, graph, node)
            count += item->operand.part != PART_HIGH && item_uses_value(item) &&
                     node_of_label(graph, item->operand.symbol) == task;
    return count;
}

// True if the code takes the task's address again, with no switch in between during which the first
// run could have ended. A loop over `spawn (walker)` does so.
static bool starts_twice(const Graph *graph, const Escape *escape, Trail *trail) {
    uint32_t count = count_takings(graph, escape->by, escape->code);
    if (count != 1)
        return count;
    begin_trail(trail, (Waypoint){.node = escape->by}, LONGEST_START_UP);
    for (uint32_t i = 0; i < trail->steps.count; i++) {
        NodeId node = trail->steps.at[i].node;
        if (routine_switches(graph, callee_routine(graph, node)) & SWITCH_INHERITED ||
            node_switches(graph, node) || node_ends_in(graph, node, OP_CLI))
            continue;
        FOR_SUCCESSORS (next, graph, node) {
            if (count_takings(graph, next, escape->code))
                return true;
            extend_trail(trail, (Waypoint){0}, next);
        }
    }
    return false;
}

// If a handler switches stacks and only one task is ever set up, main is the other. So it must not
// go on to the same code.
static bool main_joins_task(const Graph *graph, const Indexes *tasks) {
    if (!graph->switches->preemption || tasks->count != 2)
        return false;
    const Routine *task = routine_of(graph, tasks->at[1]);
    Members sites = calls_to(graph, tasks->at[1]);
    FOR_EACH (site, &sites) {
        const Item *jump = node_last_item(graph, graph->nodes.at[*site].block);
        const Routine *caller = routine_of(graph, *site);
        if (jump && node_of_label(graph, jump->operand.symbol) == task->entry &&
            caller->component != task->component && !caller->anytime &&
            caller->arrivals[0].context == MAIN_CONTEXT)
            return true;
    }
    return false;
}

static void mark_routines_of_two_tasks(const Graph *graph) {
    uint8_t *marks = graph->switches->of_routine;
    RoutineId *task_of = graph->switches->task_of =
        ARENA_ARRAY(graph->arena, RoutineId, graph->routines.count);
    bool *is_task = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes tasks = list_tasks(graph), pending = {0};
    FOR_EACH (task, &tasks)
        is_task[*task] = true;
    bool *is_started_twice = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Trail trail = {.graph = graph};
    FOR_EACH (escape, &graph->escapes)
        if (is_task[escape->code] && !is_started_twice[escape->code])
            is_started_twice[escape->code] =
                starts_twice(graph, escape, &trail) || main_joins_task(graph, &tasks);
    FOR_EACH (task, &tasks) {
        RoutineId first = graph->nodes.at[*task].routine;
        VECTOR_PUSH(graph->arena, &pending, first);
        while (pending.count) {
            RoutineId routine = pending.at[--pending.count];
            if (task_of[routine] == first || marks[routine] & SWITCH_IN_TWO_TASKS)
                continue;
            marks[routine] |= task_of[routine] || is_started_twice[*task] ? SWITCH_IN_TWO_TASKS : 0;
            task_of[routine] = first;
            FOR_GROUP (call, &graph->routine_calls, routine)
                if (!is_task[graph->nodes.at[*call].callee] &&
                    !(graph->switches->preemption && node_has(graph, *call, NODE_MASKED)))
                    VECTOR_PUSH(graph->arena, &pending, callee_routine(graph, *call));
        }
    }
}

void mark_switching_routines(Graph *graph) {
    Switches *switches = graph->switches;
    if (!switches)
        return;
    switches->of_routine = ARENA_ARRAY(graph->arena, uint8_t, graph->routines.count);
    uint8_t all = 0;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        // A capture that pulls its return address leaves its caller waiting.
        if (switches->of_node[node] == SWITCH_RETURNS_LATE && node_has(graph, node, NODE_MAY_DROP))
            switches->of_node[node] |= SWITCH_SUSPENDS;
        if (graph->nodes.at[node].routine)
            all |= switches->of_routine[graph->nodes.at[node].routine] |= switches->of_node[node];
    }
    spread_to_callers(graph, switches->of_routine, inherited_switches);
    if (all & SWITCH_SUSPENDS)
        mark_routines_of_two_tasks(graph);
    FOR_EACH (routine, &graph->routines)
        routine->is_shared |= switches->preemption != NO_NODE;
}
