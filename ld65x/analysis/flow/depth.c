// The stack has 256 bytes, and it wraps in silence. This finds how deep it can get. The program's
// depth is a sum of layers: the main program from its start-up code on, and on top of that each
// interrupt that can be under way at once. heights.h says how much each of them pushes.
#include "common/text.h"
#include "ld65x/analysis/flow/heights.h"
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/input/handlers.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/phases.h"

#include <string.h>

typedef struct {
    NodeId way;    // where its code begins; NO_NODE if that pushes nothing
    int32_t frame; // what is pushed before that
    NodeId opener; // if that is ENDLESS: where the handler lets itself in again
} Layer;

typedef VECTOR(Layer) Layers;

enum {
    MAX_CALLS_SHOWN = 12,
    SAVED_BY_ROM = 3, // A, X and Y
};

typedef struct {
    const Graph *graph;
    const Heights *heights;
    const int32_t *saved; // by component, if there is any interrupt
    bool *seen;           // by node, if a handler has a cli; all false between uses
    Layers layers;
} Lister;

static int32_t saved_at(const Graph *graph, const int32_t *saved, NodeId entry) {
    return entry ? saved[routine_of(graph, entry)->component] : 0;
}

// How many registers a ROM has pushed before it calls a handler. The handler shows that by pulling
// them before its rti, or by leaving through the ROM.
static int32_t saved_under(const Graph *graph, const int32_t *saved, NodeId id) {
    const Node *node = &graph->nodes.at[id];
    if (node->flags & NODE_FOREIGN)
        return SAVED_BY_ROM;
    int32_t pulled = node->least_depth < 0 && node->least_depth > -ENDLESS ? -node->least_depth : 0;
    if (node->flags & NODE_RTI)
        return pulled;
    if (!(node->flags & (NODE_TAIL_CALL | NODE_CALLBACK)) || !node->callee)
        return 0;
    return deeper(saved_at(graph, saved, node->callee), pulled);
}

static const int32_t *find_saved_registers(const Graph *graph) {
    int32_t *saved = ARENA_ARRAY(graph->arena, int32_t, graph->component_count);
    for (uint32_t component = 0; component < graph->component_count; component++)
        FOR_GROUP (routine, &graph->component_routines, component)
            FOR_GROUP (node, &graph->routine_nodes, *routine)
                saved[component] = deeper(saved[component], saved_under(graph, saved, *node));
    return saved;
}

static Layer interrupt_at(const Lister *lister, NodeId way) {
    return (Layer){way,
                   .frame = INTERRUPT_FRAME_SIZE + saved_at(lister->graph, lister->saved, way)};
}

static int32_t size_of(const Lister *lister, Layer layer) {
    return layer.frame + height_of(lister->heights, layer.way);
}

static Layer deeper_layer(const Lister *lister, Layer layer, Layer other) {
    return !layer.way || size_of(lister, other) > size_of(lister, layer) ? other : layer;
}

// What the start-up code has on the stack when it calls the entry.
static int32_t depth_at_entry(const Graph *graph) {
    int32_t depth = 0;
    for (NodeId site = routine_of(graph, graph->entry)->arrivals[0].site;
         site && graph->nodes.at[site].block; site = routine_of(graph, site)->arrivals[0].site)
        depth = add_depths(depth,
                           graph->nodes.at[site].exit_depth +
                               (node_has(graph, site, NODE_TAIL_CALL) ? 0 : RETURN_ADDRESS_SIZE));
    return depth;
}

// The ways in from outside follow one another. A restart begins with an empty stack, and a
// transition with that of the entry.
static void add_main_program(Lister *lister) {
    const Graph *graph = lister->graph;
    Layer deepest = {.way = graph->entry};
    uint32_t root = graph->nodes.at[graph->contexts.at[MAIN_CONTEXT].root].routine;
    bool starts_tests = false;
    FOR_GROUP (call, &graph->routine_calls, root) {
        NodeId callee = graph->nodes.at[*call].callee;
        starts_tests |= callee == graph->entry && graph->link->test_driver;
        deepest = deeper_layer(lister, deepest, (Layer){.way = callee});
    }
    FOR_EACH (start, &lister->heights->fresh_starts) {
        bool keeps_frame = is_way_into_phase(graph, routine_of(graph, *start)->entry) &&
                           graph->link->phases->keeps_stack;
        deepest = deeper_layer(lister, deepest,
                               (Layer){*start, .frame = keeps_frame ? depth_at_entry(graph) : 0});
    }
    VECTOR_PUSH(graph->arena, &lister->layers, deepest);
    // run65 enters the tests in place of `main`, on top of what the program's own start-up pushed.
    if (starts_tests)
        VECTOR_PUSH(graph->arena, &lister->layers, (Layer){.way = graph->entry});
}

// Code whose address is taken is mostly called, so only the deepest counts as an interrupt. An NMI
// can come on top of an IRQ, so a second counts too if it looks like a handler.
static void add_taken_code(Lister *lister) {
    const Graph *graph = lister->graph;
    Layer first = {0}, second = {0};
    FOR_EACH (way, &graph->anytime)
        if (*way != graph->check_failed)
            first = deeper_layer(lister, first, interrupt_at(lister, *way));
    FOR_EACH (way, &graph->anytime)
        if (*way != graph->check_failed && *way != first.way &&
            interrupt_at(lister, *way).frame > INTERRUPT_FRAME_SIZE)
            second = deeper_layer(lister, second, interrupt_at(lister, *way));
    Layer found[] = {first, second, {graph->check_failed, .frame = INTERRUPT_FRAME_SIZE}};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        if (found[i].way)
            VECTOR_PUSH(graph->arena, &lister->layers, found[i]);
}

// The CPU starts with IRQs masked.
static bool may_take_irq(const Graph *graph) {
    FOR_KEPT (id, graph->link)
        FOR_EACH (item, &graph->program->units.at[*id].items) {
            if (item->kind != ITEM_INSTRUCTION || item->flags & ITEM_GENERATED)
                continue;
            Mnemonic mnemonic = instruction_of(item)->mnemonic;
            if (mnemonic == OP_CLI || mnemonic == OP_PLP || mnemonic == OP_BRK)
                return true;
        }
    return false;
}

// A handler that one table has twice is taken to serve both the NMI and the IRQ.
static void add_shared_handler(Lister *lister) {
    const Graph *graph = lister->graph;
    const Escape *escapes = graph->escapes.at;
    Layer shared = {0};
    for (uint32_t i = 1; i < graph->escapes.count; i++)
        for (uint32_t j = i < 2 ? 0 : i - 2; j < i; j++)
            if (escapes[j].code == escapes[i].code && node_is_data(graph, escapes[i].by) &&
                node_is_data(graph, escapes[j].by) &&
                node_has(graph, escapes[i].code, NODE_CAN_RTI))
                shared = deeper_layer(lister, shared, interrupt_at(lister, escapes[i].code));
    if (shared.way && may_take_irq(graph))
        VECTOR_PUSH(graph->arena, &lister->layers, shared);
}

// What a handler does with interrupts allowed again.
typedef struct {
    NodeId cli;   // or NO_NODE
    bool is_long; // it has a loop or a call of a ROM, so nothing bounds its time
} Opening;

static bool may_take_long(const Graph *graph, NodeId node) {
    NodeId callee = nested_callee(graph, node);
    bool loops =
        is_recursive_call(graph, node) ||
        (callee && node_has(graph, callee, NODE_FOREIGN) && !node_has(graph, node, NODE_TAIL_CALL));
    FOR_SUCCESSORS (next, graph, node)
        loops |= next <= node && !node_is_virtual(graph, next);
    return loops;
}

static Opening find_opening(const Lister *lister, NodeId handler) {
    const Graph *graph = lister->graph;
    Opening opening = {0};
    Indexes found = {0};
    add_if_unseen(graph->arena, handler, lister->seen, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        NodeId node = found.at[i];
        if (!opening.cli && node_ends_in(graph, node, OP_CLI))
            opening.cli = node;
        opening.is_long |= node_has(graph, node, NODE_REENTRANT) && may_take_long(graph, node);
        add_if_unseen(graph->arena, nested_callee(graph, node), lister->seen, &found);
        if (!leaves_stack(lister->heights, node))
            FOR_SUCCESSORS (next, graph, node)
                add_if_unseen(graph->arena, next, lister->seen, &found);
    }
    FOR_EACH (node, &found)
        lister->seen[*node] = false;
    VECTOR_RELEASE(graph->arena, &found);
    return opening;
}

// A handler that allows interrupts again may have one more on top of it. More than that can pile up
// only while it goes on for long, unless it has a busy flag, or waits for a handler that takes
// over.
static void add_handlers(Lister *lister, const Context *context) {
    const Graph *graph = lister->graph;
    Layer layer = interrupt_at(lister, context->root);
    int32_t open = 0;
    layer.opener = context->instances == ENDLESS ? context->handler : NO_NODE;
    FOR_GROUP (call, &graph->routine_calls, graph->nodes.at[context->root].routine) {
        NodeId handler = graph->nodes.at[*call].callee;
        Opening opening = lister->seen ? find_opening(lister, handler) : (Opening){0};
        if (!opening.cli)
            continue;
        open++;
        bool hands_over = lister->heights->drops_frames && hands_on_s(graph, opening.cli);
        if (opening.is_long && context->instances == 1 && !hands_over)
            layer.opener = opening.cli;
    }
    if (layer.opener)
        layer.frame = ENDLESS;
    for (int32_t count = layer.opener ? 1 : deeper(context->instances, 1 + open); count > 0;
         count--)
        VECTOR_PUSH(graph->arena, &lister->layers, layer);
}

static Layers list_stack_layers(const Graph *graph, const Heights *heights) {
    Lister lister = {graph, .heights = heights};
    add_main_program(&lister);
    if (graph->handlers.count || graph->anytime.count) {
        lister.saved = find_saved_registers(graph);
        if (some_node_has(graph, NODE_REENTRANT))
            lister.seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
        for (ContextId context = MAIN_CONTEXT + 1; context < graph->contexts.count; context++)
            add_handlers(&lister, &graph->contexts.at[context]);
        add_shared_handler(&lister);
        add_taken_code(&lister);
    }
    // Where the program has no handler, the target's is an rti that the graph does not show.
    Handlers handlers = target_handlers(graph->link);
    FOR_EACH (handler, &handlers)
        if (!find_export(graph->link, handler->name) &&
            (strcmp(handler->name, "irq") != 0 || may_take_irq(graph)))
            VECTOR_PUSH(graph->arena, &lister.layers, (Layer){.frame = INTERRUPT_FRAME_SIZE});
    return lister.layers;
}

int32_t worst_stack_depth(const Graph *graph, const Heights *heights) {
    if (heights->has_opaque_code)
        return UNBOUNDED_DEPTH;
    Layers layers = list_stack_layers(graph, heights);
    int32_t depth = 0;
    FOR_EACH (layer, &layers)
        depth = add_depths(depth, add_depths(height_of(heights, layer->way), layer->frame));
    return depth >= ENDLESS ? UNBOUNDED_DEPTH : depth;
}

// A handler may seem to nest only because a jump in it leads anywhere, so that is blamed last.
StackObstacle find_stack_obstacle(const Graph *graph, const Heights *heights) {
    if (heights->other_code)
        return (StackObstacle){
            .doubt = {DOUBT_DEEP_BY_OTHER_CPU, node_first_item(graph, heights->other_code)->where}};
    if (heights->has_opaque_code)
        return (StackObstacle){.doubt = {DOUBT_DEEP_BY_C, heights->opaque_at}};
    Layers layers = list_stack_layers(graph, heights);
    FOR_EACH (layer, &layers)
        if (height_of(heights, layer->way) >= ENDLESS)
            return explain_height(graph, heights, layer->way);
    FOR_EACH (layer, &layers)
        if (layer->frame >= ENDLESS)
            return (StackObstacle){
                .doubt = {DOUBT_DEEP_BY_NESTING, node_location(graph, layer->opener)}};
    return (StackObstacle){0};
}

typedef struct {
    NodeId node;
    int32_t depth; // after its pushes, and its call if it makes one
    bool is_call, begins_interrupt;
} ChainLink;

typedef VECTOR(ChainLink) Chain;

// A link is a call or a jump to another routine that adds to the depth, or the last push.
static void extend_chain(const Graph *graph, const Heights *heights, NodeId way, int32_t depth,
                         Chain *chain) {
    uint32_t first = chain->count;
    int32_t top = depth + height_of(heights, way);
    for (NodeId node = way; node; node = heights->of_node[node].next) {
        NodeId next = heights->of_node[node].next;
        if (next && next != graph->nodes.at[node].callee)
            continue;
        int32_t reached = top - height_of(heights, next);
        if (reached > depth && graph->nodes.at[node].block)
            VECTOR_PUSH(graph->arena, chain, (ChainLink){node, reached, next != NO_NODE, false});
        depth = reached;
    }
    if (first < chain->count)
        chain->at[first].begins_interrupt = first > 0;
}

// A context begins at a virtual node, from which its deepest way leads to the program's code.
static NodeId first_code_of(const Graph *graph, const Heights *heights, NodeId way) {
    for (NodeId node = way; node; node = heights->of_node[node].next)
        if (graph->nodes.at[node].block)
            return node;
    if (way)
        FOR_GROUP (call, &graph->routine_calls, graph->nodes.at[way].routine)
            if (graph->nodes.at[graph->nodes.at[*call].callee].block)
                return graph->nodes.at[*call].callee;
    return NO_NODE;
}

DepthSteps list_depth_steps(const Graph *graph, const Heights *heights) {
    Layers layers = list_stack_layers(graph, heights);
    DepthSteps steps = {0};
    int32_t depth = 0;
    FOR_EACH (layer, &layers) {
        depth += layer->frame;
        if (layer->frame)
            VECTOR_PUSH(graph->arena, &steps,
                        (DepthStep){first_code_of(graph, heights, layer->way),
                                    layer == layers.at ? STACK_STEP_KEPT : STACK_STEP_INTERRUPT,
                                    depth});
        Chain chain = {0};
        extend_chain(graph, heights, layer->way, depth, &chain);
        FOR_EACH (link, &chain) {
            bool calls = link->is_call || node_ends_in(graph, link->node, OP_JSR);
            VECTOR_PUSH(
                graph->arena, &steps,
                (DepthStep){link->node, calls ? STACK_STEP_CALL : STACK_STEP_PUSH, link->depth});
        }
        depth += height_of(heights, layer->way);
        if (depth > (steps.count ? VECTOR_LAST(&steps).depth : 0))
            VECTOR_PUSH(graph->arena, &steps, (DepthStep){NO_NODE, STACK_STEP_CALL, depth});
    }
    return steps;
}

// The middle of a long chain is left out, but for where an interrupt begins.
static void explain_chain(const Graph *graph, const Chain *chain) {
    Diagnostics *diagnostics = graph->link->diagnostics;
    uint32_t left_out = 0;
    for (uint32_t i = 0; i < chain->count; i++) {
        const ChainLink *link = &chain->at[i];
        if (i >= MAX_CALLS_SHOWN / 2 && chain->count - i > MAX_CALLS_SHOWN / 2 &&
            !link->begins_interrupt) {
            left_out++;
            continue;
        }
        if (left_out)
            report_note(diagnostics, NOWHERE, "then %u more call%s", left_out, plural(left_out));
        left_out = 0;
        report_note(diagnostics, node_location(graph, link->node), "%s'%s' %s %d",
                    link->begins_interrupt ? "in an interrupt, " : "", node_name(graph, link->node),
                    link->is_call ? "calls here, which makes" : "pushes up to here, which makes",
                    link->depth);
    }
}

void warn_of_stack_depth(const Graph *graph, const Heights *heights) {
    Layers layers = list_stack_layers(graph, heights);
    Chain chain = {0};
    int32_t depth = 0, frames = 0;
    FOR_EACH (layer, &layers) {
        extend_chain(graph, heights, layer->way, depth + layer->frame, &chain);
        depth += layer->frame + height_of(heights, layer->way);
        frames += layer->frame;
    }
    Location where = NOWHERE;
    for (uint32_t i = chain.count; i-- > 0;)
        if (chain.at[i].depth > STACK_SIZE || i == chain.count - 1)
            where = node_location(graph, chain.at[i].node);
    Diagnostics *diagnostics = graph->link->diagnostics;
    report_warning(diagnostics, WARN_STACK_DEPTH, where,
                   "the stack may grow to %d bytes, and it holds %d", graph->link->stack_depth,
                   STACK_SIZE);
    explain_chain(graph, &chain);
    if (layers.count > 1)
        report_note(diagnostics, NOWHERE, "that is with %u interrupt%s, which push%s %d bytes",
                    layers.count - 1, layers.count == 2 ? "" : "s at once",
                    layers.count == 2 ? "es" : "", frames);
}
