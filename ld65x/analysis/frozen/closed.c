// May -O change code that was written by hand? Its author may count on more than its results:
//
//         inc $d020               lda routines,x      ; $0340, $0348, ...
//         cmp #0      ; 2 cycles  sta vector
//         dec $d020               jmp (vector)
//
// A byte saved anywhere moves all that follows, and so can spoil an address that is known by
// number, or put a branch across a page. No rule for single instructions can be safe against that.
// So we ask whether the whole program is closed: that it cannot tell the time, and cannot tell
// where anything lies. It is if it talks to no chip, takes no interrupt, and reaches code and data
// only by their labels.
#include "ld65x/analysis/frozen/frozen.h"
#include "ld65x/analysis/memory/reach.h"
#include "ld65x/program/layout.h"

#include <string.h>

enum {
    LAST_PAGE = 0xff00 // where a ROM or a simulator has its exit
};

typedef struct {
    Graph *graph;
    bool *is_seen;      // by node
    bool *has_returned; // by routine
    Indexes pending;
} Prover;

static bool only_leaves(const Graph *graph, NodeId node, uint32_t first) {
    for (uint32_t i = first; i < node_block(graph, node)->end; i++) {
        const Item *item = node_item(graph, node, i);
        if (item_is_instruction(item) && instruction_of(item)->flow != FLOW_JUMP &&
            instruction_of(item)->flow != FLOW_RETURN)
            return false;
    }
    return true;
}

static void add_sequels(Prover *prover, NodeId node) {
    const Graph *graph = prover->graph;
    FOR_SUCCESSORS (next, graph, node)
        add_if_unseen(graph->arena, next, prover->is_seen, &prover->pending);
}

static bool is_users(const Graph *graph, NodeId node) {
    return graph->nodes.at[node].block && !node_is_support(graph, node);
}

// Queues what runs once the node's routine has returned.
static void add_returns(Prover *prover, NodeId node) {
    const Graph *graph = prover->graph;
    Indexes routines = {0};
    VECTOR_PUSH(graph->arena, &routines, graph->nodes.at[node].routine);
    while (routines.count) {
        RoutineId routine = routines.at[--routines.count];
        if (prover->has_returned[routine])
            continue;
        prover->has_returned[routine] = true;
        FOR_GROUP (site, &graph->call_sites, routine) {
            if (!is_users(graph, *site))
                continue;
            add_sequels(prover, *site);
            if (node_has(graph, *site, NODE_RETURNS))
                VECTOR_PUSH(graph->arena, &routines, graph->nodes.at[*site].routine);
        }
    }
}

// True if the program does nothing after the item but return, or stop in a loop. That is how it
// gives its result, and no time can be told from it. What has been seen has passed, or else the
// proof is over.
static bool is_last_act(Prover *prover, NodeId node, uint32_t index) {
    const Graph *graph = prover->graph;
    for (uint32_t first = index + 1;; first = node_block(graph, node)->first) {
        if (!node_is_virtual(graph, node) && !only_leaves(graph, node, first))
            return false;
        add_sequels(prover, node);
        if (node_has(graph, node, NODE_RETURNS))
            add_returns(prover, node);
        if (!prover->pending.count)
            return true;
        node = prover->pending.at[--prover->pending.count];
        if (graph->nodes.at[node].callee)
            return false;
    }
}

// A fixed address may be a chip's, and a layout may lay a segment of its own over a chip.
static bool may_be_chip(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    const Segment *segment = segment_named(link->layout, unit->segment);
    return unit->flags & UNIT_PINNED || link->units[id].org_items.count ||
           !(unit->kind == UNIT_TEMPORARY || (segment && segment_is_stored(segment)) ||
             strcmp(unit->segment, "BSS") == 0 || strcmp(unit->segment, "ZEROPAGE") == 0);
}

// Where the data that a label names ends, as an offset in its unit.
static uint32_t end_of_data(const Graph *graph, SymbolId label) {
    NodeId node = node_of_label(graph, label);
    if (!node)
        return graph->program->units.at[graph->program->symbols.at[label].unit].size;
    for (NodeId first = node; node_block(graph, node)->kind == BLOCK_DATA; node++)
        if (node != first && node_block(graph, node)->named)
            break;
    return node_offset(graph, node);
}

// An index that depends on data may run from one variable into the next, which -O could take away.
// A table or a temporary is never parted, and is trusted to be large enough.
static bool stays_inside(const Graph *graph, Reach reach) {
    const Unit *unit = &graph->program->units.at[reach.unit];
    bool is_variable = unit->kind != UNIT_TEMPORARY && unit_only_reserves(unit);
    int64_t start = unit_offset_of(unit, graph->program->symbols.at[reach.label].item);
    int64_t end = end_of_data(graph, reach.label), last = reach.end - reach.width;
    if (reach.kind == REACH_OPEN)
        return !is_variable && end > start;
    if (is_variable && !reach.is_indexed) // the cells know what a plain offset leads across
        return reach.first >= 0 && last < unit->size;
    return reach.first >= start && last < end;
}

static bool goes_through_pointer(const Item *item) {
    if (item->kind == ITEM_ARGUMENT)
        return (item->form & ARGUMENT_SOURCE) == ARGUMENT_INDIRECT_Y;
    return item->kind == ITEM_INSTRUCTION && mode_reads_pointer(instruction_of(item)->mode);
}

static DoubtKind doubt_of_access(Prover *prover, NodeId node, uint32_t index) {
    Graph *graph = prover->graph;
    const Item *item = node_item(graph, node, index);
    Reach reach = item->kind == ITEM_DISPATCH ? (Reach){0} : item_reach(graph, node, item);
    if (reach.kind == REACH_NONE ||
        (reach.kind == REACH_OPEN && is_within_c(graph, node, reach.unit) &&
         !may_be_chip(graph->link, reach.unit)))
        return NO_DOUBT;
    if (reach.kind == REACH_UNKNOWN)
        return DOUBT_OPEN_BY_OFFSET;
    if (reach.label && !may_be_chip(graph->link, reach.unit))
        return stays_inside(graph, reach) ? NO_DOUBT : DOUBT_OPEN_BY_OFFSET;
    bool is_store = item->kind == ITEM_INSTRUCTION && reach.access == ACCESS_WRITE;
    return is_store && is_last_act(prover, node, index) ? NO_DOUBT : DOUBT_OPEN_BY_NUMBER;
}

static DoubtKind doubt_of_item(Prover *prover, NodeId node, uint32_t index) {
    const Item *item = node_item(prover->graph, node, index);
    if (goes_through_pointer(item) || (item->kind == ITEM_CALLS && !(item->flags & ITEM_GENERATED)))
        return DOUBT_OPEN_BY_POINTER;
    if (!item_is_instruction(item))
        return doubt_of_access(prover, node, index);
    const Instruction *instruction = instruction_of(item);
    if (instruction->flow == FLOW_BREAK || instruction->flow == FLOW_RETURN_FROM_INTERRUPT ||
        instruction->mnemonic == OP_WAI)
        return DOUBT_OPEN_TO_INTERRUPTS;
    if (instruction->mnemonic == OP_TSX)
        return DOUBT_OPEN_BY_FLOW;
    return doubt_of_access(prover, node, index);
}

static bool is_exit(Prover *prover, NodeId foreign) {
    const Graph *graph = prover->graph;
    NodeId source = graph->nodes.at[foreign].block;
    const Item *jump = node_last_item(graph, source);
    return jump && node_ends_in(graph, source, OP_JMP) && !jump->operand.symbol &&
           jump->operand.addend >= LAST_PAGE &&
           is_last_act(prover, source, node_block(graph, source)->end - 1);
}

static Doubt doubt_of_node(Prover *prover, NodeId node) {
    const Graph *graph = prover->graph;
    const Block *block = node_block(graph, node);
    for (uint32_t i = block->first; i < block->end && node_is_code(graph, node); i++) {
        DoubtKind kind = doubt_of_item(prover, node, i);
        if (kind)
            return (Doubt){kind, node_item(graph, node, i)->where};
    }
    DoubtKind kind = node_has(graph, node, NODE_IMPRECISE | NODE_MAY_DROP) ? DOUBT_OPEN_BY_FLOW
                     : node_has(graph, node, NODE_FOREIGN) && !is_exit(prover, node)
                         ? DOUBT_OPEN_TO_OTHER_CODE
                         : NO_DOUBT;
    return (Doubt){kind, node_location(graph, node)};
}

static bool is_at_number(Place place) {
    return place.kind == PLACE_MEMORY && !place.address.symbol;
}

Doubt find_opening(Graph *graph) {
    const Object *program = graph->program;
    if (has_opaque_file(program) || graph->link->linkage)
        return (Doubt){DOUBT_OPEN_TO_OTHER_CODE, NOWHERE};
    if (graph->numbered.count)
        return (Doubt){DOUBT_OPEN_BY_NUMBER, node_location(graph, graph->numbered.at[0])};
    if (graph->handlers.count)
        return (Doubt){DOUBT_OPEN_TO_INTERRUPTS, node_location(graph, graph->handlers.at[0])};
    FOR_EACH (parameter, &program->parameters)
        if (is_at_number(parameter->low) || is_at_number(parameter->high))
            return (Doubt){DOUBT_OPEN_BY_NUMBER, NOWHERE};
    Prover prover = {graph, ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                     .has_returned = ARENA_ARRAY(graph->arena, bool, graph->routines.count)};
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        if (!is_users(graph, node))
            continue;
        Doubt doubt = doubt_of_node(&prover, node);
        if (doubt.kind)
            return doubt;
    }
    return (Doubt){NO_DOUBT, NOWHERE};
}
