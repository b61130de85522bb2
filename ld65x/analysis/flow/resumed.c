// Finds the switches that go by a return address. A generator's `yield` pulls its own and keeps it
// in a variable, and other code later pushes that and returns to it. But a routine that reads the
// text after its jsr pulls and keeps the address too, and that must cost nothing.
//
// So we follow each byte that is taken from under a routine's own pushes to where it is stored. It
// is captured only if other code reads it from there, and uses it as a place to go to.
#include "common/semantics.h"
#include "common/sort.h"
#include "ld65x/analysis/flow/carriers.h"
#include "ld65x/analysis/flow/switches.h"

enum {
    LONGEST_OWN_TRAIL = 64,
    LONGEST_RESUMING_TRAIL = 16,
    INDEX_SLACK = 2, // a loop may fill `buffer,x` and empty `buffer-1,x`
};

// A byte of memory that may hold part of a return address.
typedef struct {
    NodeId source;
    ByteKey key;
    bool may_be_moved;   // to another variable, before it is used
    bool may_be_fetched; // by a helper that returns it
} Keeping;

typedef VECTOR(Keeping) Keepings;

typedef enum {
    UNASKED,
    LEADS_NOWHERE,
    FETCHES,
    RESUMES,
} Verdict;

// An instruction that reads a byte which its block has not just written.
typedef struct {
    ByteKey key;
    NodeId node;
    uint32_t item;
    Verdict verdict;
    Keepings copies;
} Reader;

typedef struct {
    Graph *graph;
    Trail trail;
    const NodeId *origin_of;
    bool *sees_s; // by origin: its region has a tsx or a txs
    bool *is_own; // by slot: it reads back what its routine has kept
    VECTOR(Reader) readers;
    Indexes by_key;

    // What the last trail found.
    Keepings stores;
    Indexes read_back; // slots
    Indexes transfers; // nodes that go to the address
    bool leaves_otherwise;
    bool is_result;  // some return has it in a register
    bool is_pointer; // something is read through it
} Finder;

// True of `lda $0101,x` after a tsx, unless it counts past the return address to an argument.
static bool names_return_address(const Finder *finder, NodeId node, const Item *item) {
    const Node *at = &finder->graph->nodes.at[node];
    int32_t offset = item->operand.addend - STACK_PAGE;
    return item_is_indexed(item) && !item->operand.symbol && offset >= 0 && offset < STACK_SIZE &&
           offset <= RETURN_ADDRESS_SIZE + at->peak_depth && !(item->flags & ITEM_GENERATED) &&
           finder->sees_s[finder->origin_of[node]];
}

static void follow_items(Finder *finder, Waypoint *step, NodeId source) {
    const Graph *graph = finder->graph;
    for (uint32_t i = step->item; i < end_of_items(graph, step->node); i++) {
        const Item *item = node_item(graph, step->node, i);
        ByteKey key = accessed_key(graph->link, item);
        if (key == BEHIND_A_POINTER) {
            ByteKey pointer = key_of_operand(graph->link, item->operand);
            finder->is_pointer |= is_carried_in(&step->carriers, pointer) ||
                                  is_carried_in(&step->carriers, pointer + 1);
        }
        if (is_carried_in(&step->carriers, key))
            VECTOR_PUSH(graph->arena, &finder->read_back, node_slot(graph, step->node, i));
        if (!carry(graph->link, &step->carriers, item, true) ||
            instruction_of(item)->access != ACCESS_WRITE)
            continue;
        if (names_return_address(finder, step->node, item)) {
            VECTOR_PUSH(graph->arena, &finder->transfers, step->node);
            step->is_marked = true;
        } else {
            VECTOR_PUSH(graph->arena, &finder->stores, (Keeping){source, .key = key});
        }
    }
}

// A step is marked once the value has been stored over the return address. A callee that is given
// it in a register is followed too, but not back.
static void follow_address(Finder *finder, Waypoint first, uint32_t limit) {
    const Graph *graph = finder->graph;
    Trail *trail = &finder->trail;
    finder->stores.count = finder->read_back.count = finder->transfers.count = 0;
    finder->leaves_otherwise = finder->is_result = finder->is_pointer = false;
    begin_trail(trail, first, limit);
    for (uint32_t i = 0; i < trail->steps.count; i++) {
        Waypoint step = trail->steps.at[i];
        follow_items(finder, &step, first.node);
        const Node *node = &graph->nodes.at[step.node];
        ByteKey pointer = key_of_destination(graph, step.node);
        bool jumps_to_it = pointer && (is_carried_in(&step.carriers, pointer) ||
                                       is_carried_in(&step.carriers, pointer + 1));
        bool returns = node->flags & NODE_RETURNS || node_ends_in(graph, step.node, OP_RTS);
        if (returns && step.calls[0])
            continue;
        finder->is_result |= returns && step.carriers.registers;
        if (node->callee && step.carriers.registers && !step.calls[0])
            extend_trail(
                trail,
                (Waypoint){.carriers.registers = step.carriers.registers, .calls = {step.node}},
                node->callee);
        if (jumps_to_it)
            VECTOR_PUSH(graph->arena, &finder->read_back,
                        node_slot(graph, step.node, node_block(graph, step.node)->end - 1));
        if (jumps_to_it ||
            (returns && step.carriers.stacked & (node_ends_in(graph, step.node, OP_RTI) ? 7 : 3))) {
            VECTOR_PUSH(graph->arena, &finder->transfers, node->block);
        } else if (returns || node->flags & NODE_RESTART) {
            finder->leaves_otherwise |= !step.is_marked && !step.calls[0];
        } else {
            const Proc *specs = node->callee ? specs_at(graph, node->callee) : NULL;
            step.carriers.registers &= !node->callee ? REGS_AXY : specs ? specs->preserves : 0;
            FOR_SUCCESSORS (next, graph, step.node)
                extend_trail(trail, step, next);
        }
    }
}

static Waypoint after_load(const Graph *graph, NodeId node, uint32_t index) {
    RegisterSet loaded = instruction_of(node_item(graph, node, index))->writes & REGS_AXY;
    return (Waypoint){node, index + 1, .carriers.registers = loaded};
}

static void follow_sources(Finder *finder, NodeId node, Keepings *kept) {
    const Graph *graph = finder->graph;
    int32_t depth = graph->nodes.at[node].least_depth;
    for (uint32_t i = end_of_items(graph, node); i-- > node_block(graph, node)->first;) {
        const Item *item = node_item(graph, node, i);
        if (item->kind != ITEM_INSTRUCTION)
            continue;
        const Instruction *instruction = instruction_of(item);
        if (instruction->flow == FLOW_RETURN && !node_has(graph, node, NODE_RETURNS))
            depth += RETURN_ADDRESS_SIZE;
        bool is_source = instruction->pushes < 0 ? depth < 0 && !(item->flags & ITEM_GENERATED)
                                                 : instruction->access == ACCESS_READ &&
                                                       names_return_address(finder, node, item);
        depth -= instruction->pushes;
        if (!is_source)
            continue;
        follow_address(finder, after_load(graph, node, i), LONGEST_OWN_TRAIL);
        FOR_EACH (slot, &finder->read_back)
            finder->is_own[*slot] |= !finder->leaves_otherwise;
        FOR_EACH (store, &finder->stores)
            VECTOR_PUSH(graph->arena, kept,
                        (Keeping){node, store->key, finder->leaves_otherwise,
                                  finder->leaves_otherwise && !finder->is_pointer &&
                                      store->key != BEHIND_A_POINTER});
    }
}

static bool is_just_written(const Graph *graph, NodeId node, uint32_t index, ByteKey key) {
    enum {
        MOST_ITEMS = 32
    };
    for (uint32_t i = index; i-- > node_block(graph, node)->first && index - i < MOST_ITEMS;) {
        const Item *item = node_item(graph, node, i);
        if (instruction_of(item)->access == ACCESS_WRITE && !item_is_indexed(item) &&
            key != BEHIND_A_POINTER && accessed_key(graph->link, item) == key)
            return true;
    }
    return false;
}

static uint64_t reader_key(const void *readers, uint32_t index) {
    return ((const Reader *)readers)[index].key;
}

// A load whose operand is patched reads that operand.
static void list_readers(Finder *finder) {
    const Graph *graph = finder->graph;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        uint32_t end = finder->origin_of[node] ? end_of_items(graph, node) : 0;
        for (uint32_t i = node_block(graph, node)->first; i < end; i++) {
            const Item *item = node_item(graph, node, i);
            if (item->kind != ITEM_INSTRUCTION)
                continue;
            ByteKey key = i + 1 == end ? key_of_destination(graph, node) : NO_BYTE;
            if (instruction_of(item)->mode == MODE_IMMEDIATE && item_is_patched(graph, node, item))
                key = key_of_patch(graph, node, item);
            else if (loaded_register(instruction_of(item)))
                key = accessed_key(graph->link, item);
            if (!key || finder->is_own[node_slot(graph, node, i)] ||
                is_just_written(graph, node, i, key))
                continue;
            VECTOR_PUSH(graph->arena, &finder->by_key, finder->readers.count);
            VECTOR_PUSH(graph->arena, &finder->readers, (Reader){key, node, .item = i});
        }
    }
    sort_by_key(graph->arena, &finder->by_key, reader_key, finder->readers.at);
}

static void mark_resume(Graph *graph, NodeId node) {
    doubt_node(graph, node, DOUBT_STACK_SWITCH, node_location(graph, node));
    mark_switch(graph, node, SWITCH_RETURNS_LATE | SWITCH_RESUMES);
}

static void judge_reader(Finder *finder, Reader *reader) {
    Graph *graph = finder->graph;
    if (instruction_of(node_item(graph, reader->node, reader->item))->flow != FLOW_NEXT) {
        mark_resume(graph, reader->node);
        reader->verdict = RESUMES;
        return;
    }
    follow_address(finder, after_load(graph, reader->node, reader->item), LONGEST_RESUMING_TRAIL);
    reader->verdict = finder->transfers.count ? RESUMES
                      : finder->is_result     ? FETCHES
                                              : LEADS_NOWHERE;
    FOR_EACH (node, &finder->transfers)
        mark_resume(graph, *node);
    FOR_EACH (store, &finder->stores)
        if (store->key != BEHIND_A_POINTER)
            VECTOR_PUSH(graph->arena, &reader->copies, *store);
}

static bool is_resumed(Finder *finder, Keeping kept) {
    const Indexes *by_key = &finder->by_key;
    uint32_t i = 0;
    BISECT(i, by_key->count, finder->readers.at[by_key->at[i]].key < kept.key - INDEX_SLACK);
    bool is = false;
    for (; i < by_key->count && finder->readers.at[by_key->at[i]].key <= kept.key + INDEX_SLACK;
         i++) {
        Reader *reader = &finder->readers.at[by_key->at[i]];
        if (reader->key != kept.key &&
            !item_is_indexed(node_item(finder->graph, reader->node, reader->item)))
            continue;
        if (reader->verdict == UNASKED)
            judge_reader(finder, reader);
        bool is_fetched = reader->verdict == FETCHES && kept.may_be_fetched;
        if (is_fetched)
            mark_switch(finder->graph, reader->node, SWITCH_RETURNS_LATE);
        is |= reader->verdict == RESUMES || is_fetched;
        FOR_EACH (copy, &reader->copies)
            is |= kept.may_be_moved && is_resumed(finder, *copy);
    }
    return is;
}

static uint64_t keeping_key(const void *keepings, uint32_t index) {
    const Keeping *keeping = (const Keeping *)keepings + index;
    return (keeping->key * 2 + keeping->may_be_moved) * 2 + keeping->may_be_fetched;
}

// Each byte is asked about once, however many routines keep their return address there.
static void mark_captures(Finder *finder, const Keepings *kept) {
    Graph *graph = finder->graph;
    Indexes order = {0};
    for (uint32_t i = 0; i < kept->count; i++)
        VECTOR_PUSH(graph->arena, &order, i);
    sort_by_key(graph->arena, &order, keeping_key, kept->at);
    bool is_captured = false;
    FOR_EACH (index, &order) {
        if (index == order.at || keeping_key(kept->at, *index) != keeping_key(kept->at, index[-1]))
            is_captured = is_resumed(finder, kept->at[*index]);
        if (is_captured)
            mark_switch(graph, kept->at[*index].source, SWITCH_RETURNS_LATE);
    }
}

bool reads_s(const Graph *graph, NodeId node) {
    if (!node_block(graph, node)->is_intricate || !(node_block(graph, node)->changes & REG_X))
        return false;
    FOR_ITEMS (item, graph, node)
        if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->mnemonic == OP_TSX)
            return true;
    return false;
}

void find_resumed_returns(Graph *graph) {
    Indexes lookers = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if ((reads_s(graph, node) || node_has(graph, node, NODE_MAY_DROP)) &&
            !node_is_support(graph, node) && !node_has(graph, node, NODE_USES_TABLE))
            VECTOR_PUSH(graph->arena, &lookers, node);
    if (!lookers.count)
        return;
    Finder finder = {graph,
                     {.graph = graph},
                     find_regions(graph)->origin_of,
                     .sees_s = ARENA_ARRAY(graph->arena, bool, graph->nodes.count),
                     .is_own = ARENA_ARRAY(graph->arena, bool, graph->blocks.slot_count)};
    FOR_EACH (node, &lookers)
        finder.sees_s[finder.origin_of[*node]] |=
            reads_s(graph, *node) || node_block(graph, *node)->sets_stack;
    Keepings kept = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (finder.origin_of[node] && !node_is_support(graph, node) &&
            !node_has(graph, node, NODE_USES_TABLE) &&
            (finder.sees_s[finder.origin_of[node]] || node_has(graph, node, NODE_MAY_DROP)))
            follow_sources(&finder, node, &kept);
    if (!kept.count)
        return;
    list_readers(&finder);
    mark_captures(&finder, &kept);
}
