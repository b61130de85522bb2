// The control-flow graph and the call graph of the whole program, on which the other analyses work.
//
// A node is a basic block. It runs its items, then calls its callee if it has one, and then goes on
// to a successor or returns. A virtual node has no items. It stands for what the source does not
// show: a choice among targets, foreign code (a ROM's, or cc65's unless -O has decoded it), or
// whoever runs the program.
//
// Assembly need not keep to procs, so the graph finds its own routines: the nodes that are reached
// through one entry node only. A jump to another routine is a tail call, so shared tails and procs
// that fall through need no special case. Routines that can all reach each other form a component,
// and components are numbered callees first. A context is the main program or one interrupt.
//
// Where the flow or the stack cannot be followed exactly, the graph gets every edge that might
// exist, and the code is marked imprecise, with a doubt that says why.
#ifndef LD65X_ANALYSIS_FLOW_GRAPH_H
#define LD65X_ANALYSIS_FLOW_GRAPH_H

#include "common/flow.h"
#include "common/specs.h"
#include "ld65x/analysis/numbers/numbers.h"
#include "ld65x/program/link.h"

typedef uint32_t NodeId; // the nodes of blocks come first, and have their BlockId
typedef uint32_t RoutineId;
typedef uint32_t ContextId;
typedef uint16_t Guards; // a bit for each guard of a context; see guards.c
typedef struct Inferences Inferences;
typedef struct Heights Heights;
typedef struct Switches Switches;
typedef struct ValueSolver ValueSolver;
enum {
    NO_NODE = 0,
    NO_ROUTINE = 0,
    NO_CONTEXT = 0,
    MAIN_CONTEXT = 1,
    LAST_GUARD = 1 << 15,
    ENDLESS = 1 << 24,       // a stack depth, or its negative, that has no bound
    WIDEST_VARIABLE = 4,     // a base below this may be an offset, as in `ldx #variable / lda 1,x`
    LARGEST_TRAMPOLINE = 96, // in nodes; larger code is not looked into
};

enum {
    NODE_RETURNS = 1 << 0,
    NODE_MAY_RETURN = 1 << 1, // assumed for safety only, so no warning rests on it
    NODE_RTI = 1 << 2,
    NODE_TAIL_CALL = 1 << 3, // the call pushes no return address
    NODE_RESTART = 1 << 4,   // the call abandons the stack: only live values follow it
    NODE_CALLBACK = 1 << 5,  // the call is made from inside the routine's first callee
    NODE_FOREIGN = 1 << 6,   // stands for code that is not in the graph
    NODE_INDIRECT = 1 << 7,  // foreign, or any code whose address is taken
    NODE_IMPRECISE = 1 << 8, // it has a doubt: its flow or its stack cannot be followed exactly
    NODE_MAY_DROP = 1 << 9,  // may remove its return address
    NODE_DECLARED = 1 << 10, // .calls vouches for what is on the stack here
    NODE_ADDRESS_TAKEN = 1 << 11, // its address is used as a value
    NODE_NAMED = 1 << 12,         // by .calls
    NODE_ORIGIN = 1 << 13,        // called, or entered from outside: stack depths count from here
    NODE_CAN_RETURN = 1 << 14,    // some chain of successors returns
    NODE_CAN_RTI = 1 << 15,
    NODE_SETS_STACK = 1 << 16,   // ends in txs of a constant
    NODE_REENTRANT = 1 << 17,    // in an interrupt that may itself be interrupted here
    NODE_MASKED = 1 << 18,       // no interrupt occurs during the call
    NODE_DISPUTED = 1 << 19,     // the declarations of its address disagree
    NODE_LEAVES = 1 << 20,       // by rts, or by a jump to an origin
    NODE_PULLS_RETURN = 1 << 21, // surely pulls more than has been pushed
    NODE_EXPORTED = 1 << 22,     // by a module, so it has callers that cannot be seen
    NODE_FORGETS = 1 << 23,      // in another module: no register gets past it as it was
    NODE_COMES_BACK = 1 << 24,   // may enter an export by a way that the graph does not show
    NODE_TO_EXPORT = 1 << 25,    // a jmp of a module's table; the export says what is promised
    NODE_UNSEEN_USE = 1 << 26,   // opaque code refers to it, so no .calls accounts for it
    NODE_REHEARSED = 1 << 30,    // each call shows what it does with the return address
    NODE_C_MAIN = 1 << 27,       // cc65's start-up code calls it as the main program
    NODE_INHERITS = 1 << 28,     // an origin whose depths go on from those of the jumps to it
    NODE_USES_TABLE = 1 << 29,   // its return address is a table's, so nothing can resume there
};

typedef struct {
    int32_t least, most;
} Depth;

typedef struct {
    BlockId block; // itself; or for a virtual node the block that gave rise to it, if any
    uint32_t flags;
    uint32_t first_edge;
    NodeId callee;
    RoutineId routine;
    uint32_t doubt;      // its number in Graph.doubts, from 1
    ProcId declared;     // the specs of foreign code
    int32_t pushes;      // a virtual node's: what a trampoline has left on the stack
    int32_t least_depth; // the fewest bytes on the stack after its items, since the last origin
    int32_t exit_depth;  // the most
    int32_t peak_depth;  // the most during them
} Node;

typedef struct {
    NodeId to;
    uint32_t next;
} Edge;

// How a context gets to a routine.
typedef struct {
    ContextId context;
    NodeId site; // the call, or NO_NODE at the context's root
} Arrival;

enum {
    MASKED_BY_MAIN = 1,
    MASKED_BY_HANDLER = 2,
};

typedef struct {
    NodeId entry;
    uint32_t component;
    Doubt doubt;          // of its first imprecise node; with one, the routine is imprecise
    bool is_shared;       // a re-entrant export reaches it, which any context may call
    bool is_side_entered; // code with no visible caller reaches it, and that may be a handler
    bool comes_back;      // it leads to a node with NODE_COMES_BACK
    bool is_lent;         // a module may reach it through a pointer
    uint8_t masked;       // who reaches it through a .masked call; `arrivals` leaves those out
    ContextId masking_handler;
    Arrival arrivals[2]; // from the first two contexts that reach it
    NodeId anytime;      // code that may be entered at any moment and that reaches this
} Routine;

typedef struct {
    NodeId root; // virtual: calls each way into the context, over and over
    NodeId handler;
    int32_t instances; // how many runs of it may be on the stack at once, or ENDLESS
} Context;

// A code address that is used as a value, as in `.word handler`, and so may be jumped to later.
typedef struct {
    BlockId by;
    NodeId code;
    Location where;
    uint32_t slot;     // of the item; 0 if it is spelled as a number
    bool is_in_record; // its halves are numbers that are stored by an index, as for a sprite
} Escape;

// The region of an origin is what it leads to without a call or another origin on the way.
typedef struct {
    const NodeId *origin_of;         // by node: one that leads to it, or NO_NODE
    const bool *is_tangled;          // by origin: another leads to some of the same nodes
    const bool *jumps_to_origin;     // by origin: its region does
    Indexes all;                     // the origins, in order
    uint32_t node_count, edge_count; // of the graph that these were found in
} Regions;

enum {
    PATCHED_OPERAND = 1,
    PATCHED_OPCODE = 2,
};

// Where a store lands in code by a pointer or an index; see values/patches.h.
typedef struct {
    SymbolId label;
    int32_t distance;
    bool is_open; // or anywhere after that
} RemotePatch;

typedef VECTOR(RemotePatch) RemotePatches;

// A txs takes S back from a variable, so what follows it runs at the depth of a tsx.
typedef struct {
    NodeId capture, restore;
    int32_t pushes; // from the start of `capture` to its tsx
} Comeback;

typedef struct {
    Link *link;
    Arena *arena;
    const Object *program;
    Blocks blocks;
    VECTOR(Node) nodes;
    VECTOR(Edge) edges;
    VECTOR(Doubt) doubts;
    NodeId entry;
    NodeId check_failed; // if there are checks
    UnitId late_unit;    // the lists of modules, whose items come after the graph is built
    bool is_relied_on;   // for temporaries, generated code or a time; else it only informs

    VECTOR(Escape) escapes; // in block order
    uint8_t *patches;       // by slot
    RemotePatches remote_patches;
    bool has_patches, has_patched_opcodes;
    bool stores_to_code_label; // wherever that lands
    bool has_indirect_jumps;
    Indexes trampolines;       // the first node of each `.calls` that stands before a direct target
    Indexes spare_ways;        // they lead to the targets of a trampoline that no caller picks
    Indexes dispatches;        // the nodes that many jumps share; see dispatch.h
    Indexes tables;            // the data that a .calls names
    const BlockId *table_ends; // by such a block, where not 0; or NULL. See values/tables.h.
    Inferences *inferences;    // or NULL; see inferred.h
    FixedCodes fixed;
    Indexes resets;     // the code in the reset vectors
    Indexes numbered;   // the nodes that the program names by number
    uint16_t *turns;    // by block: how often a loop of that block alone runs, or 0; or NULL
    Indexes unwindings; // see switches.h
    Switches *switches; // or NULL; see switches.h
    VECTOR(Comeback) comebacks;

    VECTOR(Context) contexts;
    Indexes handlers;
    uint32_t *vectors;    // by block: those that hold its address, or NULL; see interrupts.h
    uint8_t *nesting;     // by node, if there are handlers; see interrupts.h
    Guards *guards;       // likewise: those that it lies behind
    Indexes anytime;      // address-taken code that no .calls names, and last check_failed
    Indexes side_entries; // code that nothing leads to, other than the start

    Regions regions;
    VECTOR(Routine) routines;
    Indexes calls;             // the nodes that have a callee
    Groups predecessors;       // by node; see list_predecessors
    Groups routine_nodes;      // by routine
    Groups routine_calls;      // by routine: those of its nodes that have a callee
    Groups routine_returns;    // by routine
    Groups call_sites;         // by routine, restarts included
    Groups component_routines; // by component
    Groups component_callees;  // by component, without itself
    uint32_t component_count;
    uint32_t *lowest_reached; // by component: nothing that it reaches has a lower number

    ValueSolver *values;              // NULL until values/values.h is first asked
    const uint8_t *largest_constants; // by SymbolId; likewise for values/constants.h
} Graph;

void build_graph(Graph *graph, Link *link, Arena *arena, RemotePatches remote_patches,
                 const BlockId *table_ends);

// Its passes, in their order.
void find_code_addresses(Graph *graph);
void find_numbered_code(Graph *graph);
void find_resets(Graph *graph);
void connect_blocks(Graph *graph);
void resolve_returns(Graph *graph); // a step of connect_blocks
void infer_targets(Graph *graph);
void discount_chance_numbers(Graph *graph);
void resolve_trampolines(Graph *graph);
void connect_modules(Graph *graph);
void find_ways_in(Graph *graph);
void check_ways_round_exits(const Graph *graph);
void follow_stack(Graph *graph);
void connect_indirect_transfers(Graph *graph);
void form_routines(Graph *graph);
void order_components(Graph *graph);
void assign_contexts(Graph *graph);
void mark_module_routines(Graph *graph);
void check_dropped_returns(const Graph *graph);

// What a node's pushes and pulls do to the stack, counted from where it begins.
typedef struct {
    int32_t peak, at_end, after_call;
} StackUse;

StackUse find_stack_use(const Graph *graph, NodeId node);

typedef struct {
    Doubt doubt;
    Location call; // that a jump back leaves waiting
} StackObstacle;

int32_t worst_stack_depth(const Graph *graph, const Heights *heights);         // or UNBOUNDED_DEPTH
StackObstacle find_stack_obstacle(const Graph *graph, const Heights *heights); // if unbounded
void warn_of_stack_depth(const Graph *graph, const Heights *heights);

// What makes up a depth that has a bound, from the bottom of the stack.
typedef struct {
    NodeId node; // NO_NODE for code that the graph does not show
    StackStepKind kind;
    int32_t depth;
} DepthStep;

typedef VECTOR(DepthStep) DepthSteps;
DepthSteps list_depth_steps(const Graph *graph, const Heights *heights);

// By node: how many loops it runs in, those of its deepest chain of callers included.
const uint32_t *find_loop_depths(const Graph *graph);

// Marks the node as imprecise. It keeps its first doubt.
void doubt_node(Graph *graph, NodeId node, DoubtKind kind, Location where);
Doubt node_doubt(const Graph *graph, NodeId node);

NodeId add_virtual_node(Graph *graph, NodeId source, uint32_t flags, NodeId callee);
void cut_edges(Graph *graph, NodeId node);
void list_predecessors(Graph *graph);    // of a finished graph; a plain program never needs them
Groups list_ways_to(const Graph *graph); // by node: its predecessors and its calls, so far
const Regions *find_regions(Graph *graph);
bool *find_entered(const Graph *graph); // by node: some edge or call leads to it

// A routine that calls `first` if there is one, and then the targets in any order and number.
NodeId add_callback_loop(Graph *graph, NodeId source, NodeId first, const Indexes *targets);

enum {
    FOLLOW_JUMPS = 0,
    FOLLOW_CALLS = 1,
};

// Marks all that `start` leads to in `seen`, and lists the newly marked nodes in `found`.
void flood(const Graph *graph, NodeId start, int follow, bool *seen, Indexes *found);

// False only if no component in `sorted` can be reached from `component`.
bool may_reach(const Graph *graph, uint32_t component, Members sorted);

// By routine: it is one of `routines`, or leads to one by calls. The list is used up.
const bool *find_transitive_callers(const Graph *graph, Indexes *routines, bool with_restarts);

// Grows the set of bits that each routine has in `summaries` by what its callees' sets mean for it.
// Restarts pass on nothing.
typedef uint8_t Inheritance(const Graph *graph, NodeId call, uint8_t of_callee);
void spread_to_callers(const Graph *graph, uint8_t *summaries, Inheritance *inherit);

// True if it is the target's own code, and not the user's.
bool node_is_support(const Graph *graph, NodeId node);

// The target's own code does not hand the addresses of its parts to the program.
static inline bool stays_in_support(const Graph *graph, const Escape *escape) {
    return node_is_support(graph, escape->by) && node_is_support(graph, escape->code);
}

// True if it begins the proc that selects a window's bank. Thunks call that, in any context.
bool node_selects_banks(const Graph *graph, NodeId node);

// True if it stands for an export of a module that is linked apart.
bool node_is_in_slot(const Graph *graph, NodeId node);

// NULL for a virtual or empty node.
const Item *node_last_item(const Graph *graph, NodeId node);

// The block's last instruction before item `end` that writes one of the registers, or NULL.
const Item *find_last_write(const Graph *graph, NodeId node, uint32_t end, RegisterSet registers);

// True of the entry of a proc that holds only data, as ca65's sources use them for tables.
bool is_data_proc(const Graph *graph, NodeId node);

bool is_reset_code(const Graph *graph, NodeId node);

bool has_patched_opcode(const Graph *graph, NodeId node);

// The specs that hold for callers of a routine's entry node, or NULL.
const Proc *specs_at(const Graph *graph, NodeId entry);

// Appends the nodes through which the program enters a proc, be it defined or declared.
void find_entries(const Graph *graph, ProcId id, Indexes *entries);

// For messages: the node's last line; and the name of its proc, or else of the label before it.
Location node_location(const Graph *graph, NodeId node);
const char *node_name(const Graph *graph, NodeId node);

// Adds a note for each call on the way from a context's root to a routine.
void explain_arrival(const Graph *graph, RoutineId routine, ContextId context);
const char *interrupt_name(const Graph *graph, ContextId context);
const char *context_name(const Graph *graph, ContextId context);

// `edge` is an index, so the body may add nodes and edges.
#define FOR_EDGES(edge, graph, node)                                                               \
    for (uint32_t(edge) = (graph)->nodes.at[node].first_edge; (edge);                              \
         (edge) = (graph)->edges.at[edge].next)

#define FOR_SUCCESSORS(successor, graph, node)                                                     \
    for (uint32_t successor##_ = (graph)->nodes.at[node].first_edge, (successor) = NO_NODE;        \
         successor##_ && ((successor) = (graph)->edges.at[successor##_].to, true);                 \
         successor##_ = (graph)->edges.at[successor##_].next)

static inline void add_edge(Graph *graph, NodeId from, NodeId to) {
    VECTOR_PUSH(graph->arena, &graph->edges, (Edge){to, graph->nodes.at[from].first_edge});
    graph->nodes.at[from].first_edge = graph->edges.count - 1;
}

static inline void add_if_unseen(Arena *arena, NodeId node, bool *seen, Indexes *found) {
    if (node && !seen[node]) {
        seen[node] = true;
        VECTOR_PUSH(arena, found, node);
    }
}

static inline NodeId node_of_item(const Graph *graph, UnitId unit, uint32_t item) {
    if (!blocks_cover(&graph->blocks, unit))
        return NO_NODE;
    return block_of(&graph->blocks, unit, unit == graph->late_unit ? 0 : item);
}

// The node that a label stands before, or NO_NODE.
static inline NodeId node_of_label(const Graph *graph, SymbolId label) {
    const Symbol *symbol = &graph->program->symbols.at[label];
    return symbol->kind == SYMBOL_LABEL ? node_of_item(graph, symbol->unit, symbol->item) : NO_NODE;
}

static inline uint8_t patches_at(const Graph *graph, UnitId unit, uint32_t item) {
    return graph->patches[slot_of(&graph->blocks, unit, item)];
}

static inline bool node_is_virtual(const Graph *graph, NodeId node) {
    return node >= graph->blocks.blocks.count;
}

// Two bytes of data or of a record may equal an address by chance; see numbered.c.
static inline bool may_be_chance(const Graph *graph, const Escape *escape) {
    return escape->is_in_record ||
           (!escape->slot && graph->blocks.blocks.at[escape->by].kind == BLOCK_DATA);
}

static inline const Block *node_block(const Graph *graph, NodeId node) {
    BlockId block = node_is_virtual(graph, node) ? graph->nodes.at[node].block : node;
    return &graph->blocks.blocks.at[block];
}

static inline const Unit *node_unit(const Graph *graph, NodeId node) {
    return &graph->program->units.at[node_block(graph, node)->unit];
}

static inline const Proc *node_proc(const Graph *graph, NodeId node) {
    return &graph->program->procs.at[node_block(graph, node)->proc];
}

// True of the linker's code that transitions lead to.
static inline bool is_way_into_phase(const Graph *graph, NodeId node) {
    return !node_is_virtual(graph, node) && node_block(graph, node)->kind == BLOCK_ENTRY &&
           node_proc(graph, node)->flags & PROC_TRANSITION;
}

// Where its block begins in its unit.
static inline uint32_t node_offset(const Graph *graph, NodeId node) {
    return unit_offset_of(node_unit(graph, node), node_block(graph, node)->first);
}

// `index` counts from the start of the unit, as a block's `first` and `end` do.
static inline const Item *node_item(const Graph *graph, NodeId node, uint32_t index) {
    return &node_unit(graph, node)->items.at[index];
}

// Of a block that is not empty.
static inline const Item *node_first_item(const Graph *graph, NodeId node) {
    return node_item(graph, node, node_block(graph, node)->first);
}

static inline uint32_t node_slot(const Graph *graph, NodeId node, uint32_t index) {
    return slot_of(&graph->blocks, node_block(graph, node)->unit, index);
}

static inline bool writes_directly(const Item *item) {
    const Instruction *instruction = instruction_of(item);
    return item->kind == ITEM_INSTRUCTION && instruction->access & ACCESS_WRITE &&
           (instruction->mode == MODE_ZP || instruction->mode == MODE_ABS);
}

static inline bool item_is_patched(const Graph *graph, NodeId node, const Item *item) {
    return graph->patches[node_slot(graph, node, unit_index_of(node_unit(graph, node), item))];
}

static inline Arguments node_items(const Graph *graph, NodeId node) {
    const Block *block = node_block(graph, node);
    uint32_t count = block->end - block->first;
    return (Arguments){count ? node_item(graph, node, block->first) : NULL, count};
}

// Points `item` at each item of the node's block.
#define FOR_ITEMS(item, graph, node)                                                               \
    for (Arguments item##s_ = node_items(graph, node); item##s_.count; item##s_.count = 0)         \
        FOR_EACH (item, &item##s_)

static inline bool node_is_code(const Graph *graph, NodeId node) {
    return !node_is_virtual(graph, node) && graph->blocks.blocks.at[node].kind <= BLOCK_ENTRY;
}

static inline bool node_is_opaque(const Graph *graph, NodeId node) {
    return unit_is_opaque(graph->program, node_block(graph, node)->unit);
}

// It begins with code for one of OTHER_CPUS.
static inline bool node_is_other_code(const Graph *graph, NodeId node) {
    if (node_is_virtual(graph, node) || node_block(graph, node)->kind != BLOCK_DATA)
        return false;
    const Unit *unit = node_unit(graph, node);
    return unit->items.at[skip_notes(unit, node_block(graph, node)->first)].flags & ITEM_OTHER_CODE;
}

static inline bool node_is_data(const Graph *graph, NodeId node) {
    return node_block(graph, node)->kind == BLOCK_DATA && !node_is_opaque(graph, node);
}

static inline bool node_ends_in(const Graph *graph, NodeId node, Mnemonic mnemonic) {
    const Item *last = node_last_item(graph, node);
    return last && item_is_instruction(last) && instruction_of(last)->mnemonic == mnemonic;
}

static inline bool node_has(const Graph *graph, NodeId node, uint32_t any_of) {
    return graph->nodes.at[node].flags & any_of;
}

static inline bool counts_depth_afresh(const Graph *graph, NodeId node) {
    return node_has(graph, node, NODE_ORIGIN) && !node_has(graph, node, NODE_INHERITS);
}

// An edge between routines has become a tail call. This is where it led.
static inline NodeId node_behind(const Graph *graph, NodeId next) {
    const Node *node = &graph->nodes.at[next];
    return node->flags & NODE_TAIL_CALL && node->callee && !node->first_edge && !node->pushes
               ? node->callee
               : next;
}

// True if it runs the first part of a trampoline for one caller; see trampolines.c.
static inline bool calls_head(const Graph *graph, NodeId node) {
    return (graph->nodes.at[node].flags & (NODE_TAIL_CALL | NODE_DECLARED | NODE_RETURNS)) ==
           (NODE_TAIL_CALL | NODE_DECLARED);
}

static inline bool some_node_has(const Graph *graph, uint32_t any_of) {
    FOR_EACH (node, &graph->nodes)
        if (node->flags & any_of)
            return true;
    return false;
}

static inline Routine *routine_of(const Graph *graph, NodeId node) {
    return &graph->routines.at[graph->nodes.at[node].routine];
}

static inline RoutineId callee_routine(const Graph *graph, NodeId call) {
    return graph->nodes.at[graph->nodes.at[call].callee].routine;
}

static inline uint32_t callee_component(const Graph *graph, NodeId call) {
    return graph->routines.at[callee_routine(graph, call)].component;
}

// None unless it is the entry of its routine.
static inline Members calls_to(const Graph *graph, NodeId node) {
    RoutineId routine = graph->nodes.at[node].routine;
    return graph->routines.at[routine].entry == node ? group_members(&graph->call_sites, routine)
                                                     : (Members){0};
}

// True if two contexts may be running it at once, .masked calls aside.
static inline bool has_several_contexts(const Routine *routine) {
    return routine->anytime || routine->is_shared || routine->arrivals[1].context;
}

static inline bool is_only_for_main(const Routine *routine) {
    return !has_several_contexts(routine) && !routine->masked && !routine->is_side_entered &&
           routine->arrivals[0].context <= MAIN_CONTEXT;
}

// The callee, unless the call is a restart.
static inline NodeId nested_callee(const Graph *graph, NodeId node) {
    return node_has(graph, node, NODE_RESTART) ? NO_NODE : graph->nodes.at[node].callee;
}

// True if it makes a call that can lead back to it.
static inline bool is_recursive_call(const Graph *graph, NodeId node) {
    return nested_callee(graph, node) &&
           callee_component(graph, node) == routine_of(graph, node)->component;
}

#endif
