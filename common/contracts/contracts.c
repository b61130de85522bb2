// Sums up each routine, callees first, and then carries liveness down from the callers. Recursion
// needs no special case: every summary starts at its most hopeful, and a routine is looked at again
// whenever one that it depends on has changed.
#include "common/contracts/solver.h"
#include "common/sort.h"

uint64_t *new_variable_set(const Contracts *contracts) {
    return ARENA_ARRAY(contracts->solver->arena, uint64_t, contracts->words);
}

VariableId next_in_set(const Contracts *contracts, VariableSet set, VariableId from) {
    for (; from < contracts->variables.count; from = (from | (SET_WORD_BITS - 1)) + 1) {
        uint64_t rest = set[from / SET_WORD_BITS] >> from % SET_WORD_BITS;
        if (rest)
            return from + (uint32_t)__builtin_ctzll(rest);
    }
    return NO_VARIABLE;
}

bool node_exits(const LinkedFile *file, const FlowNode *node) {
    enum {
        SIM65_EXIT = 0xfff9
    };
    if (node->flags & (FLOW_NODE_INDIRECT | FLOW_NODE_IMPRECISE) || node->item == NO_ITEM)
        return false;
    ItemRef ref = locate_item(file, node->item + (node->item_count ? node->item_count - 1 : 0));
    const Items *items = &file->units.at[ref.unit].items;
    return ref.item < items->count && item_is_instruction(&items->at[ref.item]) &&
           INSTRUCTIONS[items->at[ref.item].instruction].mode == MODE_ABS &&
           placed_operand(file, ref) == SIM65_EXIT;
}

bool is_interrupt_context(const LinkedFile *file, uint32_t routine) {
    const FlowGraph *flow = &file->flow;
    if (!(flow->routines.at[routine].flags & FLOW_ROUTINE_IS_CONTEXT))
        return false;
    FOR_EACH (node, &flow->nodes) {
        uint32_t row = node->routine == routine ? flow->routines.at[node->callee].row : NO_OWNER;
        if (row != NO_OWNER && file->routines.at[row].is_handler)
            return true;
    }
    return false;
}

// A backward walk finds what is wanted at each point: what is read later, or is wanted at the
// return and not written on the way.
typedef enum {
    COUNT_NO_READS,
    COUNT_TRUE_READS, // not those of saves
    COUNT_ALL_READS,
} Counting;

static void pass_item(const ItemEffect *effect, Counting counting, uint64_t *wanted) {
    wanted[0] &= ~(uint64_t)effect->writes;
    for (VariableId id = effect->written.first; id < effect->written.end && !effect->is_weak; id++)
        set_remove(wanted, id);
    if (counting == COUNT_NO_READS || (counting == COUNT_TRUE_READS && effect->is_save))
        return;
    wanted[0] |= effect->reads;
    set_add_range(wanted, effect->read);
}

static void pass_call(const ContractSolver *solver, const FlowNode *node, Counting counting,
                      uint64_t *wanted) {
    uint32_t callee = followed_callee(solver, node);
    if (callee && !call_comes_back(solver, node))
        clear_set(solver, wanted);
    else if (callee && !(node->flags & FLOW_NODE_FOREIGN) && !node_may_do_anything(solver, node))
        subtract_set(solver, wanted, solver->summaries[callee].kills);
    if (!solver->assumes_worst)
        wanted[0] &= ~(uint64_t)foreign_writes(solver, node);
    if (counting == COUNT_NO_READS)
        return;
    wanted[0] |= foreign_reads(node);
    if (callee)
        unite_sets(solver, wanted, solver->summaries[callee].reads);
    if (node_may_do_anything(solver, node))
        unite_sets(solver, wanted, solver->exposed);
}

static uint64_t *row_of(const ContractSolver *solver, uint64_t *rows, uint32_t node) {
    return rows + (size_t)solver->ranks[node] * solver->words;
}

// `at_return` may be NULL for nothing.
static void find_wanted_after(const ContractSolver *solver, uint32_t node, uint64_t *rows,
                              VariableSet at_return, uint64_t *wanted) {
    if (at_return && node_returns(solver, flow_node(solver, node)))
        copy_set(solver, wanted, at_return);
    else
        clear_set(solver, wanted);
    Members successors = followed_successors(solver, node);
    FOR_EACH (next, &successors)
        unite_sets(solver, wanted, row_of(solver, rows, *next));
}

// Fills `rows` with what is wanted as each node begins, and returns the entry's.
static uint64_t *walk_back(const ContractSolver *solver, uint32_t routine, Counting counting,
                           VariableSet at_return, uint64_t *rows) {
    Members nodes = group_members(&solver->routine_nodes, routine);
    memset(rows, 0, (size_t)nodes.count * solver->words * sizeof *rows);
    FOR_EACH (id, &nodes)
        solver->is_pending[*id] = true;
    for (uint32_t i = nodes.count, again = 0; i > 0 || again > 0;) {
        if (i == 0) {
            i = again;
            again = 0;
        }
        uint32_t id = nodes.at[--i];
        if (!solver->is_pending[id])
            continue;
        solver->is_pending[id] = false;
        const FlowNode *node = flow_node(solver, id);
        find_wanted_after(solver, id, rows, at_return, solver->spare);
        pass_call(solver, node, counting, solver->spare);
        for (uint32_t item = node->item_count; item-- > 0;)
            pass_item(&solver->effects[node->item + item], counting, solver->spare);
        if (!unite_sets(solver, row_of(solver, rows, id), solver->spare))
            continue;
        FOR_GROUP (earlier, &solver->predecessors, id) {
            solver->is_pending[*earlier] = true;
            if (solver->ranks[*earlier] >= i && solver->ranks[*earlier] >= again)
                again = solver->ranks[*earlier] + 1;
        }
    }
    return row_of(solver, rows, solver->flow->routines.at[routine].entry);
}

// Each of these brings a part of a routine's summary up to date, and says whether that changed it.
typedef bool Update(ContractSolver *solver, uint32_t routine, uint64_t *scratch);

static bool update_writes(ContractSolver *solver, uint32_t routine, uint64_t *writes) {
    Contract *contract = &solver->of_routines[routine], before = *contract;
    FOR_GROUP (id, &solver->routine_nodes, routine) {
        const FlowNode *node = flow_node(solver, *id);
        for (uint32_t i = 0; i < node->item_count; i++) {
            const ItemEffect *effect = &solver->effects[node->item + i];
            writes[0] |= effect->writes;
            set_add_range(writes, effect->written);
            contract->pointers |= effect->unknown;
        }
        writes[0] |= foreign_writes(solver, node);
        if (node_may_do_anything(solver, node))
            unite_sets(solver, writes, solver->exposed);
        if (!contract->unknown && node->flags & (FLOW_NODE_FOREIGN | FLOW_NODE_IMPRECISE))
            contract->unknown = *id;
        uint32_t callee = followed_callee(solver, node);
        if (!callee || node->flags & FLOW_NODE_RESTARTS)
            continue;
        unite_sets(solver, writes, solver->summaries[callee].writes);
        contract->pointers |= solver->of_routines[callee].pointers;
        if (!contract->unknown)
            contract->unknown = solver->of_routines[callee].unknown;
    }
    return unite_sets(solver, solver->summaries[routine].writes, writes) ||
           contract->unknown != before.unknown || contract->pointers != before.pointers;
}

static bool update_changes(ContractSolver *solver, uint32_t routine, uint64_t *changed) {
    if (!find_changed(solver->saves, routine, changed))
        return false;
    changed[0] &= ~(uint64_t)(RegisterSet)(solver->flow->routines.at[routine].flags >>
                                           FLOW_ROUTINE_KEEPS_SHIFT);
    bool is_news = !solver->of_routines[routine].can_return;
    solver->of_routines[routine].can_return = true;
    return unite_sets(solver, solver->summaries[routine].changes, changed) || is_news;
}

static bool update_kills(ContractSolver *solver, uint32_t routine, uint64_t *kills) {
    Summary *summary = &solver->summaries[routine];
    if (!solver->of_routines[routine].can_return)
        return false;
    copy_set(solver, kills, summary->changes);
    subtract_set(solver, kills,
                 walk_back(solver, routine, COUNT_NO_READS, summary->changes, solver->rows));
    uint64_t lost = 0;
    for (uint32_t i = 0; i < solver->words; i++) {
        lost |= summary->kills[i] & ~kills[i];
        summary->kills[i] &= kills[i];
    }
    return lost;
}

static bool update_reads(ContractSolver *solver, uint32_t routine, uint64_t *reads) {
    Summary *summary = &solver->summaries[routine];
    if (!solver->assumes_worst && solver->of_routines[routine].can_return &&
        memcmp(summary->writes, summary->changes, solver->words * sizeof *reads) != 0)
        mark_saves(solver->saves, routine, reads);
    unite_sets(solver, reads, walk_back(solver, routine, COUNT_TRUE_READS, NULL, solver->rows));
    return unite_sets(solver, summary->reads, reads);
}

static void settle_upwards(ContractSolver *solver, const Indexes *order, Update *update) {
    bool *is_current = ARENA_ARRAY(solver->arena, bool, solver->flow->routines.count);
    uint64_t *scratch = new_variable_set(solver->contracts);
    for (bool is_busy = true; is_busy;) {
        is_busy = false;
        FOR_EACH (routine, order) {
            if (is_current[*routine])
                continue;
            is_current[*routine] = is_busy = true;
            clear_set(solver, scratch);
            if (update(solver, *routine, scratch))
                FOR_GROUP (site, &solver->call_sites, *routine)
                    is_current[flow_node(solver, *site)->routine] = false;
        }
    }
}

static void pass_liveness_down(ContractSolver *solver, uint32_t routine, bool *is_current) {
    VariableSet live_out = solver->summaries[routine].live_out;
    bool is_walked = false;
    FOR_GROUP (id, &solver->routine_nodes, routine) {
        const FlowNode *node = flow_node(solver, *id);
        uint32_t callee = followed_callee(solver, node);
        if (!callee || node->flags & FLOW_NODE_RESTARTS)
            continue;
        if (!is_walked)
            walk_back(solver, routine, COUNT_ALL_READS, live_out, solver->rows);
        is_walked = true;
        find_wanted_after(solver, *id, solver->rows, live_out, solver->spare);
        if (node_may_do_anything(solver, node))
            unite_sets(solver, solver->spare, solver->exposed);
        if (unite_sets(solver, solver->summaries[callee].live_out, solver->spare))
            is_current[callee] = false;
    }
}

static void mark_interrupt(ContractSolver *solver, uint32_t root) {
    Indexes pending = {0};
    unite_sets(solver, solver->awaited, solver->summaries[root].reads);
    VECTOR_PUSH(solver->arena, &pending, root);
    while (pending.count) {
        uint32_t routine = pending.at[--pending.count];
        if (solver->summaries[routine].is_in_interrupt)
            continue;
        solver->summaries[routine].is_in_interrupt = true;
        FOR_GROUP (id, &solver->routine_nodes, routine) {
            const FlowNode *node = flow_node(solver, *id);
            if (followed_callee(solver, node) && !(node->flags & FLOW_NODE_RESTARTS))
                VECTOR_PUSH(solver->arena, &pending, node->callee);
        }
    }
    VECTOR_RELEASE(solver->arena, &pending);
}

static void settle_liveness(ContractSolver *solver, const Indexes *order) {
    FOR_EACH (routine, order) {
        uint32_t flags = solver->flow->routines.at[*routine].flags;
        Summary *summary = &solver->summaries[*routine];
        summary->live_out[0] |= (RegisterSet)(flags >> FLOW_ROUTINE_RETURNS_SHIFT);
        if (is_interrupt_context(solver->file, *routine))
            mark_interrupt(solver, *routine);
        else if (solver->assumes_worst && flags & (FLOW_ROUTINE_IS_OPEN | FLOW_ROUTINE_IS_CONTEXT))
            unite_sets(solver, summary->live_out, solver->exposed);
        if (flags & FLOW_ROUTINE_IS_CONTEXT)
            unite_sets(solver, solver->shared, summary->reads);
    }
    solver->shared[0] &= ~(uint64_t)REGS_ALL;
    solver->awaited[0] &= ~(uint64_t)REGS_ALL;
    bool *is_current = ARENA_ARRAY(solver->arena, bool, solver->flow->routines.count);
    for (bool is_busy = true; is_busy;) {
        is_busy = false;
        for (uint32_t i = order->count; i-- > 0;) {
            if (is_current[order->at[i]])
                continue;
            is_current[order->at[i]] = is_busy = true;
            pass_liveness_down(solver, order->at[i], is_current);
        }
    }
}

// Returns the most nodes that a routine has.
static uint32_t index_graph(ContractSolver *solver) {
    const FlowGraph *flow = solver->flow;
    Arena *arena = solver->arena;
    Memberships members = {0}, calls = {0}, edges = {0};
    uint32_t *sizes = ARENA_ARRAY(arena, uint32_t, flow->routines.count), largest = 1;
    for (uint32_t id = 1; id < flow->nodes.count; id++) {
        const FlowNode *node = flow_node(solver, id);
        if (!node->routine)
            continue;
        solver->ranks[id] = sizes[node->routine]++;
        largest = sizes[node->routine] > largest ? sizes[node->routine] : largest;
        VECTOR_PUSH(arena, &members, (Membership){node->routine, id});
        uint32_t callee = followed_callee(solver, node);
        if (callee)
            VECTOR_PUSH(arena, &calls, (Membership){callee, id});
        if (callee &&
            flow->routines.at[callee].component == flow->routines.at[node->routine].component)
            solver->summaries[node->routine].is_recursive = true;
        Members successors = flow_successors(flow, id);
        FOR_EACH (next, &successors)
            VECTOR_PUSH(arena, &edges, (Membership){*next, id});
    }
    solver->routine_nodes = groups_build(arena, &members, flow->routines.count);
    solver->call_sites = groups_build(arena, &calls, flow->routines.count);
    solver->predecessors = groups_build(arena, &edges, flow->nodes.count);
    return largest;
}

static void create_sets(ContractSolver *solver, uint32_t largest_routine) {
    Contracts *contracts = solver->contracts;
    solver->words = contracts->words = contracts->variables.count / SET_WORD_BITS + 1;
    solver->everything = new_variable_set(contracts);
    set_add_range(solver->everything, (VariableRange){0, contracts->variables.count});
    solver->exposed = new_variable_set(contracts);
    copy_set(solver, solver->exposed, solver->everything);
    FOR_EACH (unit, &solver->file->units) {
        VariableId id = unit->flags & UNIT_SCRATCH && !unit->shares_reason
                            ? variable_with_address(contracts, unit->address, NO_AREA)
                            : NO_VARIABLE;
        if (id != NO_VARIABLE)
            set_remove(solver->exposed, id);
    }
    solver->shared = new_variable_set(contracts);
    solver->awaited = new_variable_set(contracts);
    solver->spare = new_variable_set(contracts);
    solver->rows = ARENA_ARRAY(solver->arena, uint64_t, (size_t)largest_routine * solver->words);
    for (uint32_t id = 0; id < solver->flow->routines.count; id++) {
        Summary *summary = &solver->summaries[id];
        Contract *contract = &solver->of_routines[id];
        contract->reads = summary->reads = new_variable_set(contracts);
        contract->writes = summary->writes = new_variable_set(contracts);
        contract->changes = summary->changes = new_variable_set(contracts);
        contract->kills = summary->kills = new_variable_set(contracts);
        contract->live_out = summary->live_out = new_variable_set(contracts);
        copy_set(solver, summary->kills, solver->everything);
    }
}

// Where the flow cannot be followed exactly, any store of the routine may be skipped.
static void weaken_stores(const ContractSolver *solver, uint32_t routine) {
    bool is_imprecise = false;
    FOR_GROUP (id, &solver->routine_nodes, routine)
        is_imprecise |= flow_node(solver, *id)->flags & FLOW_NODE_IMPRECISE;
    FOR_GROUP (id, &solver->routine_nodes, routine) {
        const FlowNode *node = flow_node(solver, *id);
        for (uint32_t i = 0; is_imprecise && i < node->item_count; i++)
            solver->effects[node->item + i].is_weak = true;
    }
}

static uint64_t component_key(const void *flow, uint32_t routine) {
    return ((const FlowGraph *)flow)->routines.at[routine].component;
}

Contracts *find_contracts(Arena *arena, const LinkedFile *file, Assumption assumption) {
    const FlowGraph *flow = &file->flow;
    Contracts *contracts = ARENA_NEW(arena, Contracts);
    ContractSolver *solver = ARENA_NEW(arena, ContractSolver);
    *solver = (ContractSolver){
        arena,
        contracts,
        file,
        flow,
        assumption == ASSUMING_WORST,
        .effects = ARENA_ARRAY(arena, ItemEffect, file->referents.count),
        .items = ARENA_ARRAY(arena, const Item *, flow->nodes.count),
        .of_routines = ARENA_ARRAY(arena, Contract, flow->routines.count),
        .summaries = ARENA_ARRAY(arena, Summary, flow->routines.count),
        .ranks = ARENA_ARRAY(arena, uint32_t, flow->nodes.count),
        .is_pending = ARENA_ARRAY(arena, bool, flow->nodes.count),
    };
    *contracts = (Contracts){file, .effects = solver->effects, solver->of_routines, solver};
    find_variables(solver);
    create_sets(solver, index_graph(solver));
    for (uint32_t id = 1; solver->assumes_worst && id < flow->routines.count; id++)
        weaken_stores(solver, id);
    solver->saves = create_save_finder(solver);

    Indexes order = {0};
    for (uint32_t id = 1; id < flow->routines.count; id++)
        VECTOR_PUSH(arena, &order, id);
    sort_by_key(arena, &order, component_key, flow);
    settle_upwards(solver, &order, update_writes);
    settle_upwards(solver, &order, update_changes);
    settle_upwards(solver, &order, update_kills);
    settle_upwards(solver, &order, update_reads);
    settle_liveness(solver, &order);
    return contracts;
}

bool may_touch_unseen(const Contracts *contracts, uint32_t node, VariableId id) {
    const ContractSolver *solver = contracts->solver;
    return node_may_do_anything(solver, flow_node(solver, node)) && set_has(solver->exposed, id);
}

void find_returned(const Contracts *contracts, uint32_t routine, uint64_t *returned) {
    const Contract *contract = &contracts->of_routines[routine];
    const ContractSolver *solver = contracts->solver;
    // What the main program reads at its start is not what its own routines leave later.
    VariableSet others =
        solver->summaries[routine].is_in_interrupt ? solver->shared : solver->awaited;
    for (uint32_t i = 0; i < contracts->words; i++)
        returned[i] = contract->changes[i] & (contract->live_out[i] | others[i]);
}

void find_destroyed(const Contracts *contracts, uint32_t routine, uint64_t *destroyed) {
    find_returned(contracts, routine, destroyed);
    for (uint32_t i = 0; i < contracts->words; i++)
        destroyed[i] ^= contracts->of_routines[routine].changes[i];
}

static uint64_t *lives_of(const ContractSolver *solver, uint32_t routine) {
    Summary *summary = &solver->summaries[routine];
    if (summary->lives)
        return summary->lives;
    size_t count = group_members(&solver->routine_nodes, routine).count;
    summary->lives = ARENA_ARRAY(solver->arena, uint64_t, (count ? count : 1) * solver->words);
    if (routine)
        walk_back(solver, routine, COUNT_ALL_READS, summary->live_out, summary->lives);
    return summary->lives;
}

VariableSet live_into(const Contracts *contracts, uint32_t node) {
    const ContractSolver *solver = contracts->solver;
    return row_of(solver, lives_of(solver, flow_node(solver, node)->routine), node);
}

void find_live_out(const Contracts *contracts, uint32_t node, uint64_t *live) {
    const ContractSolver *solver = contracts->solver;
    uint32_t routine = flow_node(solver, node)->routine;
    find_wanted_after(solver, node, lives_of(solver, routine), solver->summaries[routine].live_out,
                      live);
}

void find_live_at_call(const Contracts *contracts, uint32_t node, uint64_t *live) {
    find_live_out(contracts, node, live);
    pass_call(contracts->solver, flow_node(contracts->solver, node), COUNT_ALL_READS, live);
}

void step_back(const Contracts *contracts, ItemNumber item, uint64_t *live) {
    pass_item(&contracts->effects[item], COUNT_ALL_READS, live);
}
