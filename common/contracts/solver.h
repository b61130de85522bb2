// What the files of this folder share.
#ifndef COMMON_CONTRACTS_SOLVER_H
#define COMMON_CONTRACTS_SOLVER_H

#include "common/contracts/contracts.h"

#include <string.h>

enum {
    REGS_FLAGS = REGS_ALL & ~REGS_AXY,
    REGS_UNKNOWN_CODE = REGS_ALL & ~FLAG_D, // what it is taken to change, at best
};

typedef struct SaveFinder SaveFinder;
typedef struct WitnessFinder WitnessFinder;
typedef struct Namer Namer;

// A Contract's sets, while they may still change.
typedef struct {
    uint64_t *reads, *writes, *changes, *kills, *live_out;
    uint64_t *lives; // a set for each of its nodes, or NULL until it is asked for
    bool is_recursive;
    bool is_in_interrupt; // some handler leads to it
} Summary;

struct ContractSolver {
    Arena *arena;
    Contracts *contracts;
    const LinkedFile *file;
    const FlowGraph *flow;
    bool assumes_worst;
    uint32_t words;
    ItemEffect *effects;
    const Item **items; // by node: its first
    Contract *of_routines;
    Summary *summaries;
    Groups routine_nodes;
    Groups call_sites;   // by routine
    Groups predecessors; // by node
    uint32_t *ranks;     // by node: its place among those of its routine
    uint64_t *everything;
    uint64_t *exposed; // to unknown code: all but the scratch bytes that the linker could follow
    uint64_t *shared;  // memory that some context reads before it writes it
    uint64_t *awaited; // and that some interrupt does

    uint64_t *rows, *spare; // scratch: a set for each node of the largest routine, and one more
    bool *is_pending;       // scratch, by node
    SaveFinder *saves;
    WitnessFinder *witnesses; // or NULL
    Namer *namer;             // or NULL
};

// variables.c: sets the variables, and the effects of all items.
void find_variables(ContractSolver *solver);

// saves.c. The first gives what a routine has changed as it returns, and false if it never does.
// The second marks its saves, and adds to `reads` what it saves and also uses.
SaveFinder *create_save_finder(ContractSolver *solver);
bool find_changed(SaveFinder *finder, uint32_t routine, uint64_t *changed);
void mark_saves(SaveFinder *finder, uint32_t routine, uint64_t *reads);

static inline const FlowNode *flow_node(const ContractSolver *solver, uint32_t node) {
    return &solver->flow->nodes.at[node];
}

// True if it stands for sim65's exit, after which nothing runs.
bool node_exits(const LinkedFile *file, const FlowNode *node);

// True if execution comes to empty space in RAM. The program has copied code there, which we cannot
// see.
static inline bool is_copied_code(const ContractSolver *solver, const FlowNode *node) {
    if ((node->flags & (FLOW_NODE_MAY_RETURN | FLOW_NODE_VIRTUAL)) != FLOW_NODE_MAY_RETURN ||
        node->item == NO_ITEM || node->item + node->item_count == 0)
        return false;
    // The node at the end of a unit has no item of its own.
    ItemRef last = locate_item(solver->file, node->item + node->item_count - 1);
    return !solver->file->units.at[last.unit].bytes;
}

// True if execution comes to a table whose first byte serves as an rts.
static inline bool is_rts_in_data(const ContractSolver *solver, const FlowNode *node) {
    if (!(node->flags & FLOW_NODE_MAY_RETURN) || !node->item_count)
        return false;
    ItemRef ref = locate_item(solver->file, node->item);
    const PlacedUnit *unit = &solver->file->units.at[ref.unit];
    return unit->bytes && unit->items.at[ref.item].size &&
           !item_is_instruction(&unit->items.at[ref.item]) &&
           INSTRUCTIONS[unit->bytes[placed_offset(unit, ref.item)]].mnemonic == OP_RTS;
}

static inline bool node_returns(const ContractSolver *solver, const FlowNode *node) {
    if (solver->assumes_worst && node->flags & FLOW_NODE_FOREIGN && node_exits(solver->file, node))
        return false;
    return node->flags & (FLOW_NODE_RETURNS | (solver->assumes_worst ? FLOW_NODE_MAY_RETURN : 0)) ||
           is_copied_code(solver, node) || is_rts_in_data(solver, node);
}

// A jump that cannot be followed calls all that it might lead to, which only the worst case wants.
static inline uint32_t followed_callee(const ContractSolver *solver, const FlowNode *node) {
    return !solver->assumes_worst &&
                   (node->flags & FLOW_NODE_INDIRECT || is_rts_in_data(solver, node))
               ? 0
               : node->callee;
}

// Likewise, only the worst case goes on through a table.
static inline Members followed_successors(const ContractSolver *solver, uint32_t node) {
    return !solver->assumes_worst && is_rts_in_data(solver, flow_node(solver, node))
               ? (Members){0}
               : flow_successors(solver->flow, node);
}

static inline bool call_comes_back(const ContractSolver *solver, const FlowNode *node) {
    return !(node->flags & FLOW_NODE_RESTARTS) &&
           (solver->of_routines[node->callee].can_return || node->flags & FLOW_NODE_FOREIGN);
}

static inline bool node_may_do_anything(const ContractSolver *solver, const FlowNode *node) {
    return solver->assumes_worst && node->flags & (FLOW_NODE_FOREIGN | FLOW_NODE_IMPRECISE) &&
           !node_exits(solver->file, node);
}

static inline RegisterSet foreign_reads(const FlowNode *node) {
    return (RegisterSet)(node->flags >> FLOW_NODE_READS_SHIFT);
}

static inline RegisterSet foreign_writes(const ContractSolver *solver, const FlowNode *node) {
    return node->flags & FLOW_NODE_FOREIGN || is_copied_code(solver, node)
               ? REGS_UNKNOWN_CODE & (RegisterSet) ~(node->flags >> FLOW_NODE_KEEPS_SHIFT)
               : 0;
}

static inline void copy_set(const ContractSolver *solver, uint64_t *to, VariableSet from) {
    memcpy(to, from, solver->words * sizeof *to);
}

static inline void clear_set(const ContractSolver *solver, uint64_t *set) {
    memset(set, 0, solver->words * sizeof *set);
}

// True if that added something.
static inline bool unite_sets(const ContractSolver *solver, uint64_t *to, VariableSet from) {
    uint64_t added = 0;
    for (uint32_t i = 0, words = solver->words; i < words; i++) {
        added |= from[i] & ~to[i];
        to[i] |= from[i];
    }
    return added;
}

static inline void subtract_set(const ContractSolver *solver, uint64_t *to, VariableSet from) {
    for (uint32_t i = 0, words = solver->words; i < words; i++)
        to[i] &= ~from[i];
}

static inline void set_add_range(uint64_t *set, VariableRange range) {
    for (VariableId id = range.first; id < range.end; id++)
        set_add(set, id);
}

// Banks sort after plain memory.
static inline uint64_t memory_key(int32_t bank, uint32_t address) {
    return (uint64_t)(bank - NO_AREA) << 32 | address;
}

#endif
