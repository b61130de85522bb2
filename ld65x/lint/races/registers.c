// A handler must leave A, X and Y as it found them. This follows the three values that it is
// entered with through transfers, the stack, variables and patched operands, and looks at each exit
// whether they are back in their places. A call counts as its contract says.
//
// Behind a ROM some of the values are on the stack already, and the ROM's exits pull them. A loss
// matters only if the interrupted code needs the register, which an idle loop does not.
#include "ld65x/lint/races/races.h"

enum {
    REGISTER_COUNT = 3,
    DEEPEST_STACK = 48,
    MOST_SAVES = 6,
    APPLE_IRQ = 0x03fe,
    APPLE_SAVED_A = 0x45, // the monitor keeps A there
};

// These pull Y, X and A, and return from the interrupt: the C64's, then Atari's.
static const uint16_t ROM_EXITS[] = {0xea31, 0xea7e, 0xea81, 0xfebc, 0xe45f, 0xe462};

typedef struct {
    RegisterSet was; // the register that had it on entry, or 0
    Point from;      // what put it here
} Content;

typedef struct {
    Content registers[REGISTER_COUNT];
    RegisterSet stack[DEEPEST_STACK];
    int32_t depth;
    struct {
        ByteUse store;
        RegisterSet was;
    } saves[MOST_SAVES];
} State;

typedef struct {
    Race *race;
    const Races *races;
    VectorFacts vector;
    State **states; // by node, as it is entered
    Indexes pending;
} Walk;

static void put(State *state, RegisterSet registers, Content content) {
    for (int i = 0; i < REGISTER_COUNT; i++)
        if (registers >> i & 1 && (content.was || state->registers[i].was))
            state->registers[i] = content;
}

static RegisterSet saved_at(const State *state, uint16_t address) {
    for (int i = 0; i < MOST_SAVES; i++)
        if (state->saves[i].was && state->saves[i].store.address == address)
            return state->saves[i].was;
    return 0;
}

static void save(State *state, ByteUse store, RegisterSet was) {
    int free = MOST_SAVES;
    for (int i = MOST_SAVES; i--;) {
        if (state->saves[i].store.address == store.address)
            state->saves[i].was = 0;
        free = state->saves[i].was ? free : i;
    }
    if (was && free < MOST_SAVES) {
        state->saves[free].store = store;
        state->saves[free].was = was;
    }
}

// False if the stack can no longer be followed.
static bool run_instruction(const Races *races, State *state, Point at) {
    const Instruction *instruction = instruction_at(races, at);
    bool copies = operation_of(instruction) == OPERATION_COPY;
    RegisterSet input = copies ? input_register(instruction) & REGS_AXY : 0;
    RegisterSet was = input ? state->registers[register_number(input)].was : 0;
    if (instruction->flow != FLOW_NEXT)
        return true;
    if (instruction->mnemonic == OP_TXS || state->depth + instruction->pushes < 0 ||
        state->depth + instruction->pushes > DEEPEST_STACK)
        return false;
    if (instruction->pushes > 0)
        state->stack[state->depth++] = was;
    else if (instruction->pushes < 0)
        was = state->stack[--state->depth];
    else if (is_direct(instruction) && instruction->access & ACCESS_WRITE)
        save(state, (ByteUse){at, operand_at(races, at), .access = ACCESS_WRITE}, was);
    else if (copies && is_direct(instruction))
        was = saved_at(state, operand_at(races, at));
    else if (copies && instruction->mode == MODE_IMMEDIATE)
        was = saved_at(state, (uint16_t)(address_at(races, at) + 1));
    put(state, instruction->writes, (Content){was, at});
    return true;
}

static bool run_items(const Races *races, State *state, NodeId node) {
    FOR_POINTS (at, races, node)
        if (!run_instruction(races, state, at))
            return false;
    return true;
}

static Point last_of(const Races *races, NodeId node) {
    NodeId block = races->graph->nodes.at[node].block;
    return (Point){block,
                   block_last_instruction(races->graph->program, node_block(races->graph, node))};
}

// A routine of one block is run, as it may save or restore for its caller.
static bool run_call(const Races *races, State *state, NodeId call) {
    const Graph *graph = races->graph;
    NodeId callee = graph->nodes.at[call].callee;
    if (node_is_code(graph, callee) && node_ends_in(graph, callee, OP_RTS))
        return run_items(races, state, callee);
    if (node_has(graph, callee, NODE_MAY_DROP))
        return false;
    put(state, changed_registers(races, callee), (Content){0, last_of(races, call)});
    return true;
}

// Paths that meet at different depths are a loop that pushes or pulls, or else a fault of another
// kind. The first to come counts.
static void arrive(Walk *walk, NodeId node, const State *state) {
    State *old = walk->states[node];
    bool has_changed = !old;
    if (!old)
        *(old = walk->states[node] = ARENA_NEW(walk->race->arena, State)) = *state;
    if (old->depth != state->depth)
        return;
    for (int i = 0; i < REGISTER_COUNT; i++) {
        Content *content = &old->registers[i];
        if (content->was && content->was != state->registers[i].was) {
            *content = (Content){0, state->registers[i].was == 1 << i ? content->from
                                                                      : state->registers[i].from};
            has_changed = true;
        }
    }
    for (int i = 0; i < old->depth; i++) {
        has_changed |= old->stack[i] & ~state->stack[i];
        old->stack[i] &= state->stack[i];
    }
    for (int i = 0; i < MOST_SAVES; i++) {
        RegisterSet was = saved_at(state, old->saves[i].store.address);
        has_changed |= old->saves[i].was & ~was;
        old->saves[i].was &= was;
    }
    if (has_changed)
        VECTOR_PUSH(walk->race->arena, &walk->pending, node);
}

static void run_node(Walk *walk, NodeId node) {
    const Graph *graph = walk->races->graph;
    State state = *walk->states[node];
    NodeId callee = graph->nodes.at[node].callee;
    if (node_has(graph, node, NODE_FOREIGN | NODE_RESTART) || !run_items(walk->races, &state, node))
        return;
    if (callee && node_has(graph, node, NODE_TAIL_CALL))
        arrive(walk, callee, &state);
    else if (!callee || run_call(walk->races, &state, node))
        FOR_SUCCESSORS (next, graph, node)
            arrive(walk, next, &state);
}

// Runs a node, and the ROM's code after it. False unless the handler ends there, in a known way.
static bool run_exit(const Walk *walk, NodeId node, State *state) {
    const Races *races = walk->races;
    *state = *walk->states[node];
    if (node_is_code(races->graph, node))
        return node_ends_in(races->graph, node, OP_RTI) && run_items(races, state, node) &&
               !state->depth;
    if (!node_has(races->graph, node, NODE_FOREIGN) ||
        node_has(races->graph, node, NODE_INDIRECT) ||
        !node_ends_in(races->graph, races->graph->nodes.at[node].block, OP_JMP))
        return false;
    Point jump = last_of(races, node);
    for (size_t i = 0; i < COUNT_OF(ROM_EXITS); i++)
        if (operand_at(races, jump) == ROM_EXITS[i] && state->depth == REGISTER_COUNT)
            for (; state->depth; state->depth--)
                state->registers[state->depth - 1] =
                    (Content){state->stack[state->depth - 1], jump};
    if (walk->vector.address == APPLE_IRQ)
        state->registers[0].was = REG_A;
    return !state->depth && walk->vector.address;
}

static bool loops_back(const Races *races, NodeId node) {
    FOR_SUCCESSORS (next, races->graph, node)
        if (next == node)
            return true;
    return false;
}

// An instruction of the interrupted code that needs the register. Its node is NO_NODE if none does.
// Start-up code switches the interrupt on when none is due, so the rest of that block is safe.
static Point find_need(Race *race, RegisterSet lost, NodeId goal) {
    const Races *races = race->races;
    FOR_EACH (node, &race->victim->nodes)
        FOR_POINTS (at, races, *node)
            if (instruction_at(races, at)->reads & lost && instruction_at(races, at)->pushes <= 0 &&
                lint_covers(races->lint, unit_at(races, at)) && is_exposed(race, at, goal) &&
                !(switches_on(races, *node) && !loops_back(races, *node)))
                return at;
    return (Point){0};
}

static const char *spell(RegisterSet set) {
    static const char *const NAMES[] = {"",  "A",       "X",       "A and X",
                                        "Y", "A and Y", "X and Y", "A, X and Y"};
    return NAMES[set & REGS_AXY];
}

// Returns the registers that it has reported.
static RegisterSet report_losses(Race *race, const State *state, Point exit, RegisterSet known) {
    const Races *races = race->races;
    RegisterSet lost = 0;
    Point needs[REGISTER_COUNT] = {{0}};
    for (int i = 0; i < REGISTER_COUNT; i++) {
        Content content = state->registers[i];
        if (content.was != 1 << i && !(known >> i & 1))
            needs[i] = find_need(race, (RegisterSet)(1 << i), content.from.node);
        lost |= (RegisterSet)(needs[i].node ? 1 << i : 0);
    }
    for (int i = 0, count = 0; i < REGISTER_COUNT; i++) {
        if (!needs[i].node)
            continue;
        Content content = state->registers[i];
        Point at = content.from.node ? content.from : exit;
        const char *name = spell((RegisterSet)(1 << i));
        if (!count++)
            add_finding(races->lint, WARN_INTERRUPT_REGISTER, unit_at(races, at),
                        item_at(races, at)->where, "%s changes %s and does not restore %s",
                        side_name(races, race->handler), spell(lost),
                        lost & (lost - 1) ? "them" : "it");
        else if (!content.was)
            add_culprit(races->lint, item_at(races, at)->where, "%s is changed here", name);
        if (content.was)
            add_culprit(races->lint, item_at(races, at)->where, "%s gets what was in %s", name,
                        spell(content.was));
        else if (instruction_at(races, at)->flow == FLOW_CALL)
            add_way_to_write(races, at.node, (RegisterSet)(1 << i));
        add_step(races->lint, item_at(races, needs[i])->where,
                 "'%s' may be interrupted here, where it needs %s",
                 routine_name(races, needs[i].node), name);
    }
    if (lost)
        add_culprit(races->lint, item_at(races, exit)->where, "the interrupt ends here");
    return lost;
}

static State state_on_entry(VectorFacts vector) {
    State state = {.depth = vector.pushed};
    for (int i = 0; i < REGISTER_COUNT; i++)
        state.registers[i].was = state.stack[i] = (RegisterSet)(1 << i);
    if (vector.address == APPLE_IRQ)
        state.registers[0].was = 0;
    if (vector.address == APPLE_IRQ || !vector.address)
        save(&state, (ByteUse){.address = APPLE_SAVED_A}, REG_A);
    return state;
}

// Behind an unknown ROM, what the handler pulls before its rti shows what that has pushed.
static VectorFacts find_vector(const Race *race) {
    const Graph *graph = race->races->graph;
    Vectors vectors = vectors_of(graph, race->handler->entry);
    VectorFacts vector = describe_vectors(vectors);
    FOR_EACH (exit, &race->handler->exits)
        if (!vectors && graph->nodes.at[*exit].exit_depth == -REGISTER_COUNT)
            vector.pushed = REGISTER_COUNT;
    return vector;
}

void check_saved_registers(Race *race) {
    const Races *races = race->races;
    Walk walk = {race, races, find_vector(race),
                 .states = ARENA_ARRAY(race->arena, State *, races->graph->nodes.count)};
    if (walk.vector.is_called)
        return;
    State state = state_on_entry(walk.vector);
    arrive(&walk, race->handler->entry, &state);
    for (uint32_t i = 0; i < walk.pending.count; i++)
        run_node(&walk, walk.pending.at[i]);
    RegisterSet known = 0;
    FOR_EACH (node, &race->handler->nodes) {
        if (!walk.states[*node] || !run_exit(&walk, *node, &state))
            continue;
        known |= report_losses(race, &state, last_of(races, *node), known);
        for (int i = 0; i < MOST_SAVES; i++)
            if (state.saves[i].was)
                VECTOR_PUSH(race->arena, &race->register_saves, state.saves[i].store.address);
    }
}
