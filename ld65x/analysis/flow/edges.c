// Gives each basic block its successors and its callee. That is easy for `bne loop`. But 6502 code
// also jumps through pointers, patches its own jumps and runs into data. There this adds every edge
// that might exist, and marks the code as imprecise.
#include "common/inlining.h"
#include "common/specs.h"
#include "ld65x/analysis/flow/dispatch.h"
#include "ld65x/analysis/flow/graph.h"
#include "ld65x/analysis/flow/taken.h"
#include "ld65x/analysis/flow/targets.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/options.h"

#include <string.h>

enum {
    RESET_VECTOR = 0xfffc,
    BRANCH_REACH = 130,
    LONGEST_OPERAND = 2,
};

typedef struct {
    Graph *graph;
    Targets targets;
    Dispatches dispatches;
    Indexes declared;
} Connector;

// A proc that jumps to its own name loops, and does not run its entry code again. A transition
// abandons the stack.
static inline void add_jump(Graph *graph, NodeId from, NodeId to) {
    const Block *target = node_block(graph, to);
    if (graph->link->phases && is_way_into_phase(graph, to)) {
        graph->nodes.at[to + 1].flags |= NODE_SETS_STACK;
        to = add_virtual_node(graph, from, NODE_RESTART, to);
    } else if (target->kind == BLOCK_ENTRY && !node_is_virtual(graph, to) &&
               target->proc == node_block(graph, from)->proc) {
        const Item *after_entry = node_last_item(graph, ++to);
        to += after_entry && after_entry->kind == ITEM_PROLOGUE;
    }
    add_edge(graph, from, to);
}

static NodeId add_choice(Graph *graph, NodeId source, const Indexes *targets) {
    NodeId choice = add_virtual_node(graph, source, 0, NO_NODE);
    FOR_EACH (target, targets)
        add_edge(graph, choice, *target);
    if (targets->count == 0)
        add_edge(graph, choice, add_foreign_node(graph, source));
    return choice;
}

// A callee's stack depth counts from its own call, so each target of a call gets one.
static NodeId add_dispatch(Graph *graph, NodeId source, bool is_called, Indexes *targets) {
    FOR_EACH (target, targets)
        if (is_called)
            *target = add_virtual_node(graph, source, NODE_TAIL_CALL | NODE_RETURNS, *target);
    NodeId choice = add_choice(graph, source, targets);
    VECTOR_PUSH(graph->arena, &graph->dispatches, choice);
    return choice;
}

// Lists in `declared` where the .calls before an instruction lead. False if it has none.
static bool list_declared(Connector *connector, NodeId source, uint32_t index, bool is_called) {
    Graph *graph = connector->graph;
    Indexes *targets = &connector->declared;
    targets->count = 0;
    Dispatch *dispatch = find_dispatch(&connector->dispatches, source, index);
    if (!dispatch)
        return false;
    if (!dispatch->shared) {
        declared_targets(&connector->targets, source, index, CALLS_IN_COMMON, targets);
        if (is_worth_sharing(dispatch, targets->count))
            dispatch->shared = add_dispatch(graph, source, is_called, targets);
    }
    if (dispatch->shared) {
        Doubt doubt = node_doubt(graph, graph->nodes.at[dispatch->shared].block);
        if (doubt.kind == DOUBT_STRAY_TARGET)
            doubt_node(graph, source, doubt.kind, node_location(graph, source));
        targets->count = 0;
        VECTOR_PUSH(graph->arena, targets, dispatch->shared);
    }
    declared_targets(&connector->targets, source, index, CALLS_OF_ITS_OWN, targets);
    return true;
}

static NodeId undeclared_destination(Graph *graph, NodeId source, uint32_t index) {
    UnitId unit = node_block(graph, source)->unit;
    const Item *item = &graph->program->units.at[unit].items.at[index];
    Mode mode = instruction_of(item)->mode;
    if (mode == MODE_RELATIVE || mode == MODE_ZP_RELATIVE)
        return add_scatter(graph, source, unit, index, BRANCH_REACH);
    if (mode == MODE_ABS_INDIRECT && !item->operand.symbol && item->operand.addend == RESET_VECTOR)
        return add_virtual_node(graph, source, NODE_RESTART, graph->entry);
    return add_indirect_node(graph, source);
}

OUT_OF_LINE static NodeId find_destination(Connector *connector, NodeId source, uint32_t index) {
    Graph *graph = connector->graph;
    UnitId id = node_block(graph, source)->unit;
    const Unit *unit = &graph->program->units.at[id];
    Mode mode = INSTRUCTIONS[unit->items.at[index].instruction].mode;
    Operand operand = transfer_operand(unit, index);
    bool indirect = mode == MODE_ABS_INDIRECT || mode == MODE_ABS_X_INDIRECT;
    graph->has_indirect_jumps |= indirect;
    bool patched = patches_at(graph, id, index) & PATCHED_OPERAND;

    Indexes *targets = &connector->declared;
    bool declared = list_declared(connector, source, index, !indirect && !patched);
    if (!indirect && !patched) {
        if (unit->items.at[index].kind == ITEM_CALL)
            connector->targets.callee = callee_of(graph->link, id, index);
        NodeId direct = direct_target(&connector->targets, source, operand);
        connector->targets.callee = NO_PROC;
        if (!declared)
            return direct;
        NodeId loop = add_callback_loop(graph, source, direct, targets);
        VECTOR_PUSH(graph->arena, &graph->trampolines, loop);
        return loop;
    }
    if (!declared)
        VECTOR_PUSH(graph->arena, targets, undeclared_destination(graph, source, index));
    // A patched operand may be used as it was written, unless it is a mere placeholder.
    if (!indirect && operand.symbol && graph->program->symbols.at[operand.symbol].name[0] != '\0')
        VECTOR_PUSH(graph->arena, targets, direct_target(&connector->targets, source, operand));
    return add_choice(graph, source, targets);
}

// Nearly every transfer goes straight to a label in code, with no note and no patch.
static inline NodeId destination(Connector *connector, NodeId source, uint32_t index) {
    const Graph *graph = connector->graph;
    UnitId id = node_block(graph, source)->unit;
    const Item *item = &graph->program->units.at[id].items.at[index];
    Mode mode = instruction_of(item)->mode;
    NodeId named = node_of_label(graph, item->operand.symbol);
    bool is_plain = ((mode == MODE_ABS) | (mode == MODE_RELATIVE)) &&
                    item->kind == ITEM_INSTRUCTION && !item->operand.addend &&
                    item->operand.part == PART_WHOLE && !(index && item_is_note(item - 1)) &&
                    !patches_at(graph, id, index);
    return is_plain && node_is_code(graph, named) ? named
                                                  : find_destination(connector, source, index);
}

OUT_OF_LINE static void connect_return(Connector *connector, NodeId node, uint32_t index,
                                       uint32_t flags) {
    Graph *graph = connector->graph;
    if (list_declared(connector, node, index, false))
        add_edge(graph, node, add_choice(graph, node, &connector->declared));
    else
        graph->nodes.at[node].flags |= flags;
}

static bool is_masked(const Graph *graph, NodeId node, uint32_t index) {
    const Item *items = node_unit(graph, node)->items.at;
    while (index-- > 0 && item_is_note(&items[index]))
        if (items[index].kind == ITEM_MASKED)
            return true;
    return false;
}

static void connect_instruction(Connector *connector, NodeId node, uint32_t index, Flow flow) {
    Graph *graph = connector->graph;
    if (node_unit(graph, node)->items.at[index].flags & ITEM_HIDDEN)
        return;
    if (flow == FLOW_BRANCH || flow == FLOW_JUMP) {
        add_jump(graph, node, destination(connector, node, index));
    } else if (flow == FLOW_CALL || flow == FLOW_BREAK) {
        NodeId callee =
            flow == FLOW_CALL ? destination(connector, node, index) : add_foreign_node(graph, node);
        graph->nodes.at[node].callee = callee;
        graph->nodes.at[node].flags |= is_masked(graph, node, index) ? NODE_MASKED : 0;
    } else if (flow == FLOW_RETURN) {
        connect_return(connector, node, index, NODE_RETURNS);
    } else if (flow == FLOW_RETURN_FROM_INTERRUPT) {
        connect_return(connector, node, index, NODE_RETURNS | NODE_RTI);
    }
}

// Such a proc promises by its specs not to run off its end, whatever it patches.
static bool ends_proc_with_exit_code(const Graph *graph, NodeId node) {
    const Proc *proc = node_proc(graph, node);
    return node_block(graph, node)->end >= proc->end_item &&
           proc_needs_exit_code(graph->program, proc);
}

// The CPU returns from a brk past the byte that follows it.
static bool is_signature(const Graph *graph, NodeId node) {
    return node_is_data(graph, node) && node_is_code(graph, node + 1) &&
           node_offset(graph, node + 1) == node_offset(graph, node) + 1;
}

static void connect_code(Connector *connector, NodeId node) {
    Graph *graph = connector->graph;
    const Block *block = node_block(graph, node);
    uint32_t last = block_last_instruction(graph->program, block);
    Flow flow = FLOW_NEXT;
    if (last < block->end) {
        flow = INSTRUCTIONS[graph->program->units.at[block->unit].items.at[last].instruction].flow;
        connect_instruction(connector, node, last, flow);
    }
    bool rewritten = node_has(graph, node, NODE_IMPRECISE) && has_patched_opcode(graph, node);
    if (rewritten)
        graph->nodes.at[node].flags |= NODE_MAY_RETURN;
    if ((rewritten && !ends_proc_with_exit_code(graph, node)) || flow == FLOW_NEXT ||
        flow == FLOW_BRANCH || flow == FLOW_CALL || flow == FLOW_BREAK)
        add_jump(graph, node, node + 1 + (flow == FLOW_BREAK && is_signature(graph, node + 1)));
}

// A callee may move its return address on, so that code with no other way in is reached:
//
//         jsr find
//         jmp failed      ; skipped on success
//         sta found
typedef struct {
    Graph *graph;
    bool *entered, *seen; // made when first needed
    const bool *is_idle;  // or NULL; see find_idle_tables
    uint32_t node_count;  // that `seen` has room for
    Indexes found;
} Skips;

// True if the node reads the stack pointer, or pulls more than `depth` says has been pushed.
static bool reads_stack(const Graph *graph, NodeId node, int32_t *depth) {
    FOR_ITEMS (item, graph, node) {
        const Instruction *instruction = instruction_of(item);
        if (!item_is_instruction(item) || item->flags & ITEM_GENERATED ||
            instruction->flow != FLOW_NEXT)
            continue;
        *depth += instruction->pushes;
        if (instruction->mnemonic == OP_TSX || *depth < 0)
            return true;
    }
    return false;
}

static bool may_move_return_address(Skips *skips, NodeId callee) {
    const Graph *graph = skips->graph;
    if (skips->node_count < graph->nodes.count) {
        skips->node_count = 2 * graph->nodes.count;
        skips->seen = ARENA_ARRAY(graph->arena, bool, skips->node_count);
    }
    skips->found.count = 0;
    flood(graph, callee, FOLLOW_JUMPS, skips->seen, &skips->found);
    bool may = false;
    int32_t depth = 0;
    FOR_EACH (node, &skips->found) {
        skips->seen[*node] = false;
        may = may || (node_is_code(graph, *node) && reads_stack(graph, *node, &depth));
    }
    return may;
}

// The byte is no instruction to the analyses of registers, so it is imprecise; but its routine is
// not. -O must leave what is skipped as it is.
static bool connect_skip(Skips *skips, NodeId node) {
    Graph *graph = skips->graph;
    Skip skip = skip_at(graph, node);
    NodeId callee = graph->nodes.at[node - 1].callee; // whose argument the byte may be
    if (!skip.instruction || (callee && may_move_return_address(skips, callee)))
        return false;
    NodeId landing = block_of(&graph->blocks, node_block(graph, node)->unit, skip.landing);
    if (node_block(graph, landing)->first != skip.landing || graph->link->options->optimises)
        return false;
    graph->nodes.at[node].flags |= NODE_IMPRECISE;
    add_edge(graph, node, landing);
    return true;
}

static DoubtKind doubt_of_data(const Graph *graph, NodeId node) {
    return node_is_other_code(graph, node) ? DOUBT_OTHER_CPU : DOUBT_RUNS_INTO_DATA;
}

// ca65's sources often put a table in a .proc. Its entry leads into the data, but that is no way on
// to the code behind it. By block: it is such data, and nothing leads there or to the data before.
static const bool *find_idle_tables(const Graph *graph) {
    bool *entered = find_entered(graph);
    bool *is_idle = ARENA_ARRAY(graph->arena, bool, graph->blocks.blocks.count);
    bool may_run = true;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        bool begins_table = is_data_proc(graph, node - 1);
        if (node_block(graph, node)->kind == BLOCK_END)
            may_run = true;
        else if (!node_is_data(graph, node) && !is_data_proc(graph, node))
            may_run = false;
        else
            may_run |= begins_table ? node_block(graph, node)->named
                                    : entered[node] || node == graph->entry;
        may_run |= node_is_data(graph, node) && node_is_other_code(graph, node);
        is_idle[node] = begins_table && !may_run && !graph->link->linkage;
    }
    return is_idle;
}

// Execution runs into data. The bytes may be skipped, or be an opcode that swallows the next
// instruction, or return.
static void connect_data(Skips *skips, NodeId node) {
    Graph *graph = skips->graph;
    if (connect_skip(skips, node))
        return;
    graph->nodes.at[node].flags |= NODE_MAY_RETURN;
    doubt_node(graph, node, doubt_of_data(graph, node), node_location(graph, node));
    Indexes mentioned = {0};
    table_targets(graph, node, &mentioned);
    if (mentioned.count) {
        NodeId loop = add_callback_loop(graph, node, NO_NODE, &mentioned);
        graph->nodes.at[node].callee = loop;
    }
    if (skips->is_idle && skips->is_idle[node])
        return;
    uint32_t end = node_offset(graph, node + 1);
    for (NodeId next = node + 1;; next++) {
        if (node_offset(graph, next) > end + LONGEST_OPERAND)
            break;
        doubt_node(graph, next, doubt_of_data(graph, node), node_location(graph, node));
        add_jump(graph, node, next);
        if (node_block(graph, next)->kind > BLOCK_ENTRY)
            break;
    }
}

// The first loose code of a segment, or the first that comes after a unit.
static UnitId loose_unit_after(const Graph *graph, const char *segment, UnitId id) {
    const Unit *units = graph->program->units.at;
    bool is_later = !id;
    FOR_EACH (next, &graph->link->order) {
        if (is_later && units[*next].kind == UNIT_SEGMENT && blocks_cover(&graph->blocks, *next) &&
            strcmp(units[*next].segment, segment) == 0)
            return *next;
        is_later |= *next == id;
    }
    return NO_UNIT;
}

// Loose code runs on into the next file's, and from the last into the next segment of its area.
static UnitId next_loose_unit(const Graph *graph, UnitId id) {
    const Unit *unit = &graph->program->units.at[id];
    const Layout *layout = graph->link->layout;
    if (unit->kind != UNIT_SEGMENT)
        return NO_UNIT;
    UnitId next = loose_unit_after(graph, unit->segment, id);
    uint32_t own = find_segment(layout, unit->segment);
    for (uint32_t i = own + 1; !next && own != NO_SEGMENT && i < layout->segments.count; i++) {
        const Segment *segment = &layout->segments.at[i];
        if (segment->run != layout->segments.at[own].run)
            continue;
        if (!segment_is_stored(segment) || segment->start.expression || segment->offset.expression)
            break;
        next = loose_unit_after(graph, segment->name, NO_UNIT);
    }
    return next;
}

static void connect_end(Graph *graph, NodeId node) {
    if (node_block(graph, node)->first < node_block(graph, node)->end) {
        add_edge(graph, node, node + 1); // only notes are left
        return;
    }
    UnitId id = node_block(graph, node)->unit;
    UnitId next = graph->link->units[id].falls_into;
    if (!next) {
        graph->nodes.at[node].flags |= NODE_MAY_RETURN;
        doubt_node(graph, node, DOUBT_RUNS_OFF_END, node_location(graph, node));
        next = next_loose_unit(graph, id);
    }
    if (blocks_cover(&graph->blocks, next))
        add_edge(graph, node, block_of(&graph->blocks, next, 0));
}

static inline void enter(Graph *graph, NodeId from, NodeId node, bool *entered, Indexes *pending) {
    if (!node || node_is_virtual(graph, node) || node_is_code(graph, node))
        return;
    if (node_block(graph, node)->kind == BLOCK_DATA && !node_is_virtual(graph, from) &&
        !skip_at(graph, node).instruction)
        doubt_node(graph, from, doubt_of_data(graph, node), node_location(graph, from));
    if (!entered[node])
        VECTOR_PUSH(graph->arena, pending, node);
    entered[node] = true;
}

// Data and the ends of units get edges only where code runs into them.
static void connect_what_is_run_into(Graph *graph) {
    bool *entered = ARENA_ARRAY(graph->arena, bool, graph->blocks.blocks.count);
    Indexes pending = {0};
    Skips skips = {.graph = graph};
    enter(graph, graph->entry, graph->entry, entered, &pending);
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        enter(graph, node, graph->nodes.at[node].callee, entered, &pending);
        FOR_SUCCESSORS (next, graph, node)
            enter(graph, node, next, entered, &pending);
    }
    FOR_EACH (node, &pending)
        if (!skips.is_idle && is_data_proc(graph, *node - 1))
            skips.is_idle = find_idle_tables(graph);
    while (pending.count) {
        NodeId node = pending.at[--pending.count];
        if (node_block(graph, node)->kind == BLOCK_DATA)
            connect_data(&skips, node);
        else if (node_block(graph, node)->kind == BLOCK_END)
            connect_end(graph, node);
        FOR_SUCCESSORS (next, graph, node)
            enter(graph, node, next, entered, &pending);
    }
}

FLATTENED static void connect_all_code(Connector *connector) {
    for (NodeId node = 1; node < connector->graph->blocks.blocks.count; node++)
        if (node_is_code(connector->graph, node))
            connect_code(connector, node);
}

// A block that holds one jump or return and nothing else.
static bool is_row(const Graph *graph, NodeId node) {
    if (!node_is_code(graph, node) || node_items(graph, node).count != 1)
        return false;
    const Item *item = node_last_item(graph, node);
    if (!item_is_instruction(item))
        return false;
    Flow flow = instruction_of(item)->flow;
    return flow == FLOW_JUMP || flow == FLOW_RETURN;
}

static bool is_stranded(Skips *skips, NodeId call, NodeId node) {
    const Graph *graph = skips->graph;
    if (node_block(graph, node)->kind != BLOCK_CODE ||
        (node_block(graph, node)->named && node_has(graph, node, NODE_ADDRESS_TAKEN)) ||
        node_block(graph, node)->proc != node_block(graph, call)->proc)
        return false;
    if (!skips->entered)
        skips->entered = find_entered(graph);
    return !skips->entered[node];
}

static void connect_skipped_rows(Graph *graph) {
    Skips skips = {.graph = graph};
    for (NodeId call = 1; call < graph->blocks.blocks.count; call++) {
        NodeId callee = graph->nodes.at[call].callee;
        if (!callee || !node_is_code(graph, call))
            continue;
        for (NodeId row = call + 1; is_row(graph, row) && is_stranded(&skips, call, row + 1) &&
                                    may_move_return_address(&skips, callee);
             row++)
            add_edge(graph, call, row + 1);
    }
}

void connect_blocks(Graph *graph) {
    Connector connector = {
        .graph = graph, .targets = {.graph = graph}, .dispatches = {.graph = graph}};
    connect_all_code(&connector);
    drop_false_falls(graph);
    resolve_returns(graph);
    connect_what_is_run_into(graph);
    connect_skipped_rows(graph);
}
