// The body of a .for must leave X or Y as it found it. It may change the register and put it back,
// by the stack, a variable or the opposite step. So this runs the body and its callees on rough
// values, which say only how a register stands to the counter, and tells what cannot be the same.
#include "common/semantics.h"
#include "ld65x/analysis/registers/registers.h"

#include <string.h>

// The set of what a register may hold. It is empty where no path has come yet.
typedef uint8_t Standing;
enum {
    KEPT = 1,
    RAISED = 2,
    LOWERED = 4,
    LOST = 8,    // it owes nothing to the counter
    UNSURE = 16, // it may be the counter again
};

enum {
    MAX_CALL_DEPTH = 16
};

typedef struct {
    Standing counter, a;
    bool is_copied; // to somewhere other than A
    LostCounter change;
} State;

struct CounterSearch {
    const Liveness *liveness;
    State *in_loop;      // by node, before it
    State *in_callee[2]; // likewise, for X and for Y
    State *summaries[2]; // by routine, as it returns
};

typedef struct {
    CounterSearch *search;
    const Graph *graph;
    RegisterSet reg;
    State *states;
    NodeId first, test; // of the loop; NO_NODE in a callee
    unsigned depth;
} Run;

const Item *counter_in(const Unit *unit, uint32_t index) {
    Arguments notes = formula_of(unit, index);
    return item_has_formula(&unit->items.at[index]) && notes.count && note_is_counter(notes.at)
               ? notes.at
               : NULL;
}

static bool starts_loop(const Unit *unit, uint32_t index) {
    const Item *counter = counter_in(unit, index);
    return counter && unit->items.at[index].kind == ITEM_LET && !note_is_counter(counter + 1);
}

static Standing moved(Standing before, Standing way) {
    Standing opposite = way ^ (RAISED | LOWERED);
    return (Standing)((before & (LOST | UNSURE)) | (before & (KEPT | way) ? way : 0) |
                      (before & opposite ? UNSURE : 0));
}

static Standing from_elsewhere(const State *state) {
    return state->is_copied ? UNSURE : LOST;
}

// RAISED or LOWERED, if that is all that it does to its register; or 0.
static Standing way_of(const Item *item) {
    const Instruction *instruction = instruction_of(item);
    bool is_small = instruction->mode == MODE_IMMEDIATE && !item->operand.symbol &&
                    item->operand.addend > 0 && item->operand.addend <= INT8_MAX;
    switch (instruction->mnemonic) {
    case OP_INX:
    case OP_INY:
    case OP_ASL: return RAISED;
    case OP_DEX:
    case OP_DEY:
    case OP_LSR: return LOWERED;
    case OP_ADC: return is_small ? RAISED : 0;
    case OP_SBC: return is_small ? LOWERED : 0;
    default: return 0;
    }
}

static void run_instruction(const Run *run, NodeId node, const Item *item, State *state) {
    const Instruction *instruction = instruction_of(item);
    RegisterSet input = input_register(instruction), output = instruction->writes & REGS_AXY;
    bool is_related = input & run->reg || (input & REG_A && state->a != LOST);
    Standing source = input == run->reg ? state->counter : state->a, result = from_elsewhere(state);
    if (is_related && way_of(item))
        result = moved(source, way_of(item));
    else if (is_related)
        result = loaded_register(instruction) ? source : UNSURE;
    else if (!input && instruction->mode == MODE_IMMEDIATE &&
             !item_is_patched(run->graph, node, item))
        result = LOST;
    state->is_copied |=
        is_related && (instruction->access & ACCESS_WRITE || instruction->pushes ||
                       output & ~(run->reg | REG_A) || instruction->mnemonic == OP_TXS);
    state->a = output & REG_A ? result : state->a;
    state->counter = output & run->reg ? result : state->counter;
}

// As a value, and not as an index.
static bool note_reads(const Item *note, RegisterSet reg) {
    return note->kind == ITEM_ARGUMENT && (note->form & ARGUMENT_SOURCE) >= ARGUMENT_A &&
           argument_registers(note) & reg;
}

// As way_of, for `.let x = x + 1`.
static Standing way_of_let(Arguments notes, RegisterSet reg) {
    if (notes.count != 4 || notes.at[0].form != notes.at[1].form || !note_reads(notes.at + 1, reg))
        return 0;
    const Item *step = notes.at + 2, *sum = notes.at + 3;
    if (step->kind != ITEM_ARGUMENT || step->form != ARGUMENT_VALUE || step->operand.symbol ||
        step->operand.addend <= 0 || step->operand.addend > INT8_MAX || sum->kind != ITEM_OPERATOR)
        return 0;
    return sum->op == EXPR_ADD ? RAISED : sum->op == EXPR_SUBTRACT ? LOWERED : 0;
}

static void run_statement(const Run *run, NodeId node, uint32_t index, State *state) {
    const Unit *unit = node_unit(run->graph, node);
    const Item *item = &unit->items.at[index];
    Effect effect = item_effect(run->graph, node, index);
    const Item *counter = counter_in(unit, index);
    if (item->kind == ITEM_TEST ||
        (counter && !starts_loop(unit, index) && argument_registers(counter) == run->reg))
        return;
    bool is_let = item->kind == ITEM_LET, is_call = item->kind == ITEM_CALL;
    Arguments notes = is_let ? formula_of(unit, index) : call_arguments(unit, index);
    Standing way = is_let ? way_of_let(notes, run->reg) : 0;
    RegisterSet related = run->reg | (state->a != LOST ? REG_A : 0);
    bool is_related = !is_let && !is_call && effect.reads & related;
    for (uint32_t i = is_let; i < notes.count; i++)
        is_related |= note_reads(notes.at + i, related);
    state->is_copied |= is_related && !way;
    RegisterSet changes = effect.kills | lasting_changes(effect);
    if (changes & REG_A)
        state->a = from_elsewhere(state);
    if (!(changes & run->reg))
        return;
    if (way)
        state->counter = moved(state->counter, way);
    else if (counter || (is_call && effect.kills & ~effect.reads & run->reg))
        state->counter = LOST;
    else
        state->counter = is_let ? from_elsewhere(state) : UNSURE;
}

static State run_from(Run *run, NodeId entry);

static State summary_of(const Run *caller, NodeId callee) {
    const Graph *graph = caller->graph;
    State unknown = {UNSURE, UNSURE, .is_copied = true};
    if (caller->depth == MAX_CALL_DEPTH || routine_of(graph, callee)->doubt.kind ||
        routine_of(graph, callee)->entry != callee)
        return unknown;
    bool is_y = caller->reg == REG_Y;
    State *summary = &caller->search->summaries[is_y][graph->nodes.at[callee].routine];
    if (!summary->counter) {
        *summary = unknown; // for recursive calls
        Run run = {caller->search, graph, caller->reg, caller->search->in_callee[is_y],
                   .depth = caller->depth + 1};
        State result = run_from(&run, callee);
        *summary = result.counter ? result : unknown;
    }
    return *summary;
}

// For a callee that changes the register, and leaves `inner` there. One that does so only at times
// may say so by a flag, and one with `returns:` has a warning of its own.
static Standing changed_by_call(const Run *run, NodeId node, Standing inner, const State *state) {
    const Liveness *liveness = run->search->liveness;
    NodeId callee = nested_callee(run->graph, node);
    const Proc *proc = specs_at(run->graph, callee);
    if (node_is_virtual(run->graph, callee) ||
        (proc && proc->flags & PROC_HAS_RETURNS && !(proc->returns & run->reg)))
        return UNSURE;
    if (!((liveness->needs[callee] | passes_through_callee(liveness, node)) & run->reg))
        return LOST;
    if (inner == RAISED || inner == LOWERED)
        return moved(state->counter, inner);
    return inner == LOST ? from_elsewhere(state) : UNSURE;
}

static void run_call(const Run *run, NodeId node, NodeId callee, State *state) {
    const Liveness *liveness = run->search->liveness;
    RegisterSet changes = visible_changes(run->graph, liveness->changes, callee);
    RegisterSet needs = liveness->needs[callee];
    State inner = (needs | changes) & run->reg ? summary_of(run, callee) : (State){KEPT, .a = LOST};
    state->is_copied |= state->a != LOST && (needs & REG_A || changes & run->reg);
    if (changes & run->reg)
        state->counter = changed_by_call(run, node, inner.counter, state);
    state->is_copied |= needs & run->reg && inner.is_copied;
    if (changes & REG_A)
        state->a |= state->is_copied || (needs & run->reg && inner.a != LOST) ? UNSURE : LOST;
}

static void note_change(State *state, Standing before, LostCounter change) {
    if (state->counter & ~before & (RAISED | LOWERED | LOST))
        state->change = change;
}

static State run_node(const Run *run, NodeId node) {
    const Graph *graph = run->graph;
    State state = run->states[node];
    bool is_virtual = node_is_virtual(graph, node);
    if (is_virtual &&
        (!node_has(graph, node, NODE_TAIL_CALL) || node_has(graph, node, NODE_FOREIGN)))
        return (State){UNSURE, UNSURE, .is_copied = true};
    const Block *block = node_block(graph, node);
    for (uint32_t i = block->first; i < block->end && !is_virtual; i++) {
        const Item *item = &node_unit(graph, node)->items.at[i];
        Standing before = state.counter;
        if (item_is_instruction(item) && !item_is(item, KIND_PLACEHOLDER))
            run_instruction(run, node, item, &state);
        else if (!item_is_note(item))
            run_statement(run, node, i, &state);
        note_change(&state, before, (LostCounter){item->where, NO_NODE});
    }
    NodeId callee = nested_callee(graph, node);
    Standing before = state.counter;
    const Item *last = is_virtual ? NULL : node_last_item(graph, node);
    if (callee)
        run_call(run, node, callee, &state);
    if (last)
        note_change(&state, before, (LostCounter){last->where, callee});
    return state;
}

// Returns true if that has added anything.
static bool join(State *into, State more) {
    State old = *into;
    if (more.counter & ~old.counter & (old.counter & LOST ? 0 : RAISED | LOWERED | LOST))
        into->change = more.change;
    into->counter |= more.counter;
    into->a |= more.a;
    into->is_copied |= more.is_copied;
    return into->counter != old.counter || into->a != old.a || into->is_copied != old.is_copied;
}

// Returns the state at the loop's test, or as the routine returns.
static State run_from(Run *run, NodeId entry) {
    const Graph *graph = run->graph;
    State result = {0};
    Indexes pending = {0};
    run->states[entry] = (State){KEPT, .a = LOST};
    VECTOR_PUSH(graph->arena, &pending, entry);
    while (pending.count) {
        NodeId node = pending.at[--pending.count];
        State after = node == run->first ? run->states[node] : run_node(run, node);
        if (run->test ? node == run->test : node_has(graph, node, NODE_RETURNS))
            join(&result, after);
        FOR_SUCCESSORS (next, graph, node) {
            bool is_inside = run->test ? node != run->test && next > run->first && next <= run->test
                                       : routine_of(graph, next) == routine_of(graph, entry);
            if (is_inside && join(&run->states[next], after))
                VECTOR_PUSH(graph->arena, &pending, next);
        }
    }
    VECTOR_RELEASE(graph->arena, &pending);
    return result;
}

// The node that first sets the counter, or NO_NODE.
static NodeId find_start(const Graph *graph, const Item *counter, NodeId test) {
    const Unit *unit = node_unit(graph, test);
    for (NodeId node = test; node && node_unit(graph, node) == unit; node--)
        for (uint32_t i = node_block(graph, node)->first; i < node_block(graph, node)->end; i++)
            if (starts_loop(unit, i) &&
                locations_are_equal(counter_in(unit, i)->where, counter->where))
                return node;
    return NO_NODE;
}

CounterSearch *open_counter_search(const Liveness *visible) {
    const Graph *graph = visible->graph;
    CounterSearch *search = ARENA_NEW(graph->arena, CounterSearch);
    search->liveness = visible;
    search->in_loop = ARENA_ARRAY(graph->arena, State, graph->nodes.count);
    for (size_t i = 0; i < COUNT_OF(search->summaries); i++) {
        search->in_callee[i] = ARENA_ARRAY(graph->arena, State, graph->nodes.count);
        search->summaries[i] = ARENA_ARRAY(graph->arena, State, graph->routines.count);
    }
    return search;
}

bool find_lost_counter(CounterSearch *search, const Item *counter, NodeId test, LostCounter *lost) {
    const Graph *graph = search->liveness->graph;
    Run run = {search,
               graph,
               argument_registers(counter),
               search->in_loop,
               find_start(graph, counter, test),
               .test = test};
    if (!run.first || run.first == test)
        return false;
    memset(run.states + run.first, 0, (test + 1 - run.first) * sizeof *run.states);
    State end = run_from(&run, run.first);
    *lost = end.change;
    return end.counter & LOST || (end.counter & (RAISED | LOWERED) && !(end.counter & UNSURE));
}
