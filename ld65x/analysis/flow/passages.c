#include "ld65x/analysis/flow/passages.h"

#include "common/specs.h"
#include "ld65x/analysis/flow/mentions.h"

#include <string.h>

enum {
    MOST_STEPS = 4 * LARGEST_TRAMPOLINE, // in blocks
};

typedef struct {
    Stage *stage;
    const Passageway *way;
    Members lead_in;
    Passage *passage;
    Indexes closed; // the calls that may return without the jump
} Run;

static void forget_registers(State *state, RegisterSet registers) {
    for (int i = 0; i < 8; i++)
        if (registers >> i & 1)
            state->registers[i] = (Value){0};
}

static void set_place(Stage *stage, State *state, Place place, Value value) {
    if (place_register(place))
        *held_in(state, place_register(place)) = value;
    else if (place_is_memory(place))
        write_cell(stage, state, key_of_operand(stage->graph->link, place.address), value);
}

static Value value_of_argument(const Graph *graph, const Item *argument, uint32_t byte) {
    return item_uses_value(argument) ? value_of_operand(graph, argument->operand, byte)
                                     : (Value){0};
}

static void pass_arguments(Stage *stage, State *state) {
    const Graph *graph = stage->graph;
    const Block *block = node_block(graph, state->node);
    const Proc *callee =
        &graph->program->procs.at[callee_of(graph->link, block->unit, block->end - 1)];
    Arguments arguments = call_arguments(node_unit(graph, state->node), block->end - 1);
    stage->has_failed |= proc_count_parameter(graph->program, callee) != NULL;
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Parameter *parameter = parameter_of_argument(graph->program, callee, i);
        if (!parameter)
            continue;
        set_place(stage, state, parameter->low, value_of_argument(graph, &arguments.at[i], 0));
        set_place(stage, state, parameter->high, value_of_argument(graph, &arguments.at[i], 1));
    }
}

// True if it is a byte or a word like those that have no type.
static bool holds_plain_bytes(const Object *program, const Item *note) {
    NumberType type = number_type(note->type);
    return type.size <= 2 && !type.fraction && !type.is_decimal && !type.is_signed &&
           argument_stride(program, note) == 1;
}

// Only `.let [variable] = constant` is followed.
static void run_let(Stage *stage, State *state, uint32_t index) {
    const Graph *graph = stage->graph;
    const Item *let = node_item(graph, state->node, index), *target = let;
    while (index-- > 0 && (target[-1].kind == ITEM_ARGUMENT || target[-1].kind == ITEM_OPERATOR))
        target--;
    ArgumentForm source = target->form & ARGUMENT_SOURCE, width = target->form & ARGUMENT_WIDTH;
    if (source != ARGUMENT_MEMORY || !holds_plain_bytes(graph->program, target) ||
        (target + 2 == let && !holds_plain_bytes(graph->program, target + 1))) {
        if (source < ARGUMENT_A)
            memset(state->cells, 0, sizeof state->cells);
        return;
    }
    ByteKey key = key_of_operand(graph->link, target->operand);
    const Item *value = target + 2 == let ? target + 1 : target;
    write_cell(stage, state, key, value_of_argument(graph, value, 0));
    if (width == ARGUMENT_WORD || (!width && object_around(graph, key).end != key + 1))
        write_cell(stage, state, key + 1, value_of_argument(graph, value, 1));
}

static void run_item(Stage *stage, State *state, uint32_t index) {
    const Graph *graph = stage->graph;
    const Item *item = node_item(graph, state->node, index);
    const Instruction *instruction = instruction_of(item);
    stage->has_failed |= item->kind == ITEM_STACK_FIX;
    if (!item_is_instruction(item) || item->kind == ITEM_PROLOGUE)
        return;
    if (item_is_generated_later(item)) {
        forget_registers(state, REGS_ALL);
        if (item->kind == ITEM_CALL)
            pass_arguments(stage, state);
        else if (item->kind == ITEM_LET)
            run_let(stage, state, index);
    } else if (instruction->flow != FLOW_NEXT) {
        stage->has_failed |= instruction->flow == FLOW_RETURN_FROM_INTERRUPT;
    } else if (item_is_patched(graph, state->node, item)) {
        forget_registers(state, instruction->writes);
        stage->has_failed |= instruction->access & ACCESS_WRITE;
    } else {
        run_instruction(stage, state, item, node_slot(graph, state->node, index));
    }
}

static bool is_in_caller(const State *state) {
    return state->lead_in && !state->open_calls;
}

// What cannot be followed in the caller's own code only costs what was known before it.
static void run_items(Stage *stage, State *state) {
    const Graph *graph = stage->graph;
    for (uint32_t i = node_block(graph, state->node)->first;
         i < end_of_items(graph, state->node) && !stage->has_failed; i++) {
        run_item(stage, state, i);
        if (stage->has_failed && is_in_caller(state)) {
            *state = (State){.node = state->node, .lead_in = state->lead_in};
            stage->has_failed = false;
        }
    }
}

// The caller's return address is that of a call by no node.
static NodeId enter(const Run *run, State *state) {
    FOR_VALUES(value, state)
    if (value->kind == HEIGHT)
        *value = (Value){0};
    for (int i = 0; i < MOST_CELLS; i++)
        if (state->cells[i].key && !run->way->is_steady(run->way->context, state->cells[i].key))
            state->cells[i] = (Cell){0};
    memset(state->stack, 0, sizeof state->stack);
    state->height = 0;
    state->lead_in = state->node = NO_NODE;
    open_call(run->stage, state);
    return run->way->entry;
}

static Value pull_address(Stage *stage, State *state, Value *high) {
    Value low = pull_value(stage, state);
    *high = pull_value(stage, state);
    return low;
}

// The call that the bytes on the stack from `at` return from; or UINT32_MAX.
static NodeId call_at(const State *state, int32_t at) {
    return at >= 0 && is_inner_return(state->stack[at + 1], state->stack[at]) ? state->stack[at].id
                                                                              : UINT32_MAX;
}

static void note_stack(const Run *run, const State *state) {
    Passage *passage = run->passage;
    NodeId call = state->open_calls > 1 ? call_at(state, state->height - RETURN_ADDRESS_SIZE) : 0;
    int32_t kept = state->height - RETURN_ADDRESS_SIZE * (int32_t)state->open_calls;
    passage->is_regular &=
        state->open_calls <= 2 && kept >= 0 && call_at(state, 0) == NO_NODE && call != UINT32_MAX &&
        (!passage->targets.count || (call == passage->call && kept == passage->kept));
    passage->call = call;
    passage->kept = kept;
    uint32_t calls = 0;
    for (int32_t at = 0; at + 1 < state->height; at++) {
        passage->is_regular &= state->stack[at].kind != LABEL_HIGH; // the target may return there
        if (call_at(state, at) == UINT32_MAX)
            continue;
        calls += call_at(state, at) != NO_NODE;
        add_once(run->stage, &passage->open, call_at(state, at));
    }
    run->stage->has_failed |= calls + 1 != state->open_calls;
}

static void arrive(const Run *run, State *state) {
    Stage *stage = run->stage;
    const Graph *graph = stage->graph;
    const Item *jump = node_last_item(graph, state->node);
    ByteKey pointer = key_of_destination(graph, state->node);
    Value low = read_cell(state, pointer), high = read_cell(state, pointer + 1);
    if (!pointer)
        low = pull_address(stage, state, &high);
    if (graph->nodes.at[state->node].callee)
        open_call(stage, state);
    note_stack(run, state);
    Mode mode = instruction_of(jump)->mode;
    bool is_plain = mode != MODE_ABS_X_INDIRECT &&
                    (mode != MODE_ABS_INDIRECT || !item_is_patched(graph, state->node, jump));
    add_once(stage, &run->passage->targets,
             is_plain ? code_at_halves(graph, low, high, !pointer) : NO_NODE);
}

// These functions return the node to go on with, or NO_NODE if the path has ended.
static NodeId go_on(const Run *run, State *state, NodeId from) {
    const Graph *graph = run->stage->graph;
    if (is_in_caller(state))
        return run->lead_in.at[--state->lead_in - 1];
    const Edge *first = &graph->edges.at[graph->nodes.at[from].first_edge];
    if (!first->next)
        return first->to;
    // Each way takes a step, so a jump through a large table need not be tried.
    uint32_t ways = 0;
    for (const Edge *edge = first; edge->next; edge = &graph->edges.at[edge->next])
        if (++ways >= MOST_STEPS) {
            run->stage->has_failed = true;
            return NO_NODE;
        }
    forget_registers(state, REGS_ALL & ~REGS_AXY);
    FOR_SUCCESSORS (next, graph, from)
        postpone(run->stage, *state, next, true);
    return NO_NODE;
}

static NodeId run_return(Run *run, State *state) {
    Stage *stage = run->stage;
    Value high, low = pull_address(stage, state, &high);
    stage->has_failed |= !is_inner_return(low, high);
    if (stage->has_failed)
        return NO_NODE;
    state->open_calls--;
    run->passage->may_bypass |= !low.id;
    if (!state->lead_in)
        add_once(stage, &run->closed, low.id);
    return low.id ? go_on(run, state, low.id) : NO_NODE;
}

static NodeId run_node(Run *run, State *state) {
    Stage *stage = run->stage;
    const Graph *graph = stage->graph;
    NodeId node = state->node, callee = graph->nodes.at[node].callee;
    stage->has_failed |=
        node_has(graph, node, NODE_IMPRECISE | NODE_REHEARSED | NODE_INDIRECT | NODE_MAY_RETURN) ||
        (callee && node_is_virtual(graph, node)) || (node == run->way->jump && state->lead_in);
    run_items(stage, state);
    if (stage->has_failed)
        return NO_NODE;
    if (is_in_caller(state) && state->lead_in == 1)
        return enter(run, state);
    if (node == run->way->jump) {
        arrive(run, state);
        return NO_NODE;
    }
    if (callee) {
        open_call(stage, state);
        return callee;
    }
    if (node_has(graph, node, NODE_FOREIGN))
        forget_registers(state, REGS_ALL);
    if (node_has(graph, node, NODE_RETURNS))
        return run_return(run, state);
    if (node_ends_in(graph, node, OP_RTS))
        pull_address(stage, state, &(Value){0});
    return go_on(run, state, node);
}

bool rehearse_passage(Stage *stage, const Passageway *way, Members lead_in, Passage *passage) {
    Run run = {stage, way, lead_in, passage, .closed = {0}};
    passage->targets.count = passage->open.count = 0;
    passage->may_bypass = false;
    passage->is_regular = true;
    stage->keeps_numbers = true;
    clear_stage(stage);
    State first = {.lead_in = lead_in.count};
    NodeId start = lead_in.count ? lead_in.at[lead_in.count - 1] : enter(&run, &first);
    postpone(stage, first, start, false);
    uint32_t steps = 0;
    for (uint32_t i = 0; i < stage->states.count && !stage->has_failed; i++)
        for (State state = stage->states.at[i]; state.node && !stage->has_failed;) {
            state.node = run_node(&run, &state);
            stage->has_failed |= ++steps > MOST_STEPS;
        }
    FOR_EACH (call, &run.closed)
        passage->is_regular &= !*call || *call != passage->call;
    VECTOR_RELEASE(stage->graph->arena, &run.closed);
    return !stage->has_failed && passage->targets.count;
}
