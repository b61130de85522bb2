// A beam search over the blocks, in their order. A *plan* has chosen, for each block so far, the
// state that it begins in and the one that it ends in. Its cost is theirs, and that of the code
// that each edge needs to lead from one to the other. A block is *open* while an edge of it is not
// yet paid for, and two plans that agree on the open blocks have the same future.
//
// Any end can be led to any beginning, so every plan gives right code.
#include "ld65x/compile/select/search.h"

#include <stdlib.h>

enum {
    MEMORY = 32,          // a plan's choices for older blocks are final
    MOST_PHIS = 16,       // of a loop, that are looked at
    MOST_INHERITED = 3,   // predecessors whose states a block tries to begin in
    SMALL_PROGRAM = 6000, // values, up to which the search does all that it can
};

static const float DIRTY_RISK = 0.45F, ROUND_RISK = 0.2F, HELD_GAIN = 0.3F; // in spills

typedef struct {
    uint32_t width, entries, exits, plans;
} Effort;

typedef struct {
    State state;
    float cost;
    float risk; // what it is likely to cost later
    uint32_t entry;
} Exit;

typedef struct {
    State state;
    uint32_t first_exit, end_exit;
} Entry;

typedef struct {
    VECTOR(Entry) entries;
    VECTOR(Exit) exits;
    Edge *edges;                   // by successor
    VECTOR(const Edge *) arrivals; // from earlier blocks, the busiest first
    Indexes closed_exits;          // blocks whose last forward edge leads here
    Indexes closed_entries;        // blocks whose last backward edge leaves from here
    bool is_gone_back_to, goes_forward;
    uint32_t final; // its exit, once all plans agree
    uint32_t width;
} Node;

typedef struct {
    float cost, risk;
    uint64_t future;        // a hash of its choices for the open blocks
    uint16_t exits[MEMORY]; // a ring, by position
} Plan;

// A plan with one more choice.
typedef struct {
    uint32_t plan;
    State entry;
    uint32_t exit;
    float cost, risk, rank;
    uint64_t future;
    uint64_t likeness; // the same for plans that differ only outside the loop in hand
} Proposal;

typedef VECTOR(Plan) Plans;
typedef VECTOR(Proposal) Proposals;

typedef struct {
    Walk *walk;
    const Selector *selector;
    Node *nodes; // by BlockId
    uint32_t position;
    BlockId block;
    Effort effort;
    Plans plans, next_plans;
    Proposals starts, proposals;
    States states;
} Planner;

// Searches have budgets, so that a large program costs no more for each value than a middling one.
static Effort effort_for(const Selector *selector, BlockId block) {
    static const Effort EFFORTS[] = {{1, 1, 1, 1},  {2, 2, 2, 2},    {3, 3, 2, 4},
                                     {6, 8, 4, 12}, {12, 24, 6, 32}, {16, 40, 8, 64}};
    if (selector->ir->level == LEVEL_NONE)
        return EFFORTS[0];
    uint32_t size = selector->compilation->size;
    int level = size < SMALL_PROGRAM       ? 4
                : size < 3 * SMALL_PROGRAM ? 3
                : size < 6 * SMALL_PROGRAM ? 2
                                           : 1;
    return EFFORTS[level + (selector->graph.loop[block] != NO_LOOP)];
}

static uint64_t hash_of(uint64_t a, uint64_t b) {
    uint64_t mixed = (a * 0x9e3779b97f4a7c15U + b + 1) * 0xd6e8feb86659fd93U;
    return mixed ^ mixed >> 29;
}

static uint64_t hash_of_state(uint64_t seed, const State *state) {
    return hash_of(hash_of(seed, (uint64_t)state->holds[A] << 32 | state->holds[X]),
                   (uint64_t)(state->holds[Y] * 32 + state->dirty * 4U + state->carry) << 32 |
                       state->tested);
}

static const Exit *exit_of(const Planner *planner, const Plan *plan, BlockId block) {
    uint32_t position = planner->selector->graph.position[block];
    const Node *node = &planner->nodes[block];
    return &node->exits.at[position + MEMORY <= planner->position ? node->final
                                                                  : plan->exits[position % MEMORY]];
}

static const State *entry_of(const Planner *planner, const Plan *plan, BlockId block) {
    return &planner->nodes[block].entries.at[exit_of(planner, plan, block)->entry].state;
}

static void note_arrival(Planner *planner, const Edge *edge) {
    Node *node = &planner->nodes[edge->to];
    VECTOR_PUSH(planner->selector->arena, &node->arrivals, edge);
    const Edge **all = node->arrivals.at;
    uint32_t place = node->arrivals.count - 1;
    while (place && all[(place > MOST_INHERITED ? MOST_INHERITED : place) - 1]->frequency <
                        edge->frequency) {
        uint32_t above = (place > MOST_INHERITED ? MOST_INHERITED : place) - 1;
        all[place] = all[above];
        all[place = above] = edge;
    }
}

static void describe_block(Planner *planner, BlockId id) {
    const Selector *selector = planner->selector;
    const uint32_t *position = selector->graph.position;
    const IrBlock *block = ir_block(selector->ir, id);
    Node *node = &planner->nodes[id];
    node->edges = ARENA_ARRAY(selector->arena, Edge, block->successors.count);
    BlockId last = id;
    for (uint32_t i = 0; i < block->successors.count; i++) {
        BlockId to = block->successors.at[i];
        node->edges[i] = describe_edge(selector, id, i);
        if (position[to] > position[id])
            note_arrival(planner, &node->edges[i]);
        last = position[to] > position[last] ? to : last;
    }
    node->goes_forward = last != id;
    if (node->goes_forward)
        VECTOR_PUSH(selector->arena, &planner->nodes[last].closed_exits, id);
    last = id;
    FOR_EACH (from, &block->predecessors)
        last = position[*from] > position[last] ? *from : last;
    node->is_gone_back_to = last != id;
    if (node->is_gone_back_to)
        VECTOR_PUSH(selector->arena, &planner->nodes[last].closed_entries, id);
}

static float cost_of_edge(Planner *planner, const Edge *edge, const State *exit,
                          const State *entry) {
    const Selector *selector = planner->selector;
    planner->walk->search.trail.count = 1;
    Path path = cross_edge(&planner->walk->search, edge, exit, entry);
    if (!path.last || ir_block(selector->ir, edge->from)->successors.count == 1)
        return path.cost;
    // Its code needs a block of its own, which may need a jump.
    bool goes_back = selector->graph.position[edge->to] <= selector->graph.position[edge->from];
    return path.cost + (goes_back ? 0.8F : 0.6F) * (JMP_SIZE + 3 * edge->worth);
}

static void add_state(Planner *planner, State state) {
    FOR_EACH (known, &planner->states)
        if (states_are_equal(known, &state))
            return;
    VECTOR_PUSH(planner->selector->arena, &planner->states, state);
}

// The states that this block might begin in, under one plan.
static void list_states(Planner *planner, const Plan *plan, const States *for_loop) {
    const Selector *selector = planner->selector;
    const Node *node = &planner->nodes[planner->block];
    planner->states.count = 0;
    if (!node->arrivals.count)
        add_state(planner, state_at_start(selector));
    FOR_EACH (state, for_loop)
        add_state(planner, *state);
    if (for_loop->count || !node->arrivals.count)
        return;
    State common = {0};
    for (uint32_t i = 0; i < node->arrivals.count && i < MOST_INHERITED; i++) {
        const Edge *edge = node->arrivals.at[i];
        State state = inherit_state(selector, edge, &exit_of(planner, plan, edge->from)->state);
        for (Register which = A; which < REGISTER_COUNT; which++)
            if (!i || common.holds[which] == state.holds[which])
                hold(&common, which, state.holds[which],
                     (common.dirty | state.dirty) & register_bit(which));
            else
                hold(&common, which, NO_VALUE, false);
        common.carry = !i || common.carry == state.carry ? state.carry : CARRY_UNKNOWN;
        add_state(planner, state);
    }
    if (ir_block(selector->ir, planner->block)->predecessors.count == 1)
        return;
    if (node->is_gone_back_to || node->arrivals.count > MOST_INHERITED)
        common.carry = CARRY_UNKNOWN;
    FOR_EACH (state, &planner->states)
        state->carry = common.carry;
    add_state(planner, common);
    add_state(planner, (State){.carry = common.carry});
    if (planner->effort.entries > 2)
        suggest_phi_entries(selector, planner->block, &common, &planner->states);
}

// True of a variable of the loop in hand, which may stay in its register all the way round.
static bool goes_round(const Planner *planner, ValueId id) {
    const Selector *selector = planner->selector;
    LoopId loop = selector->graph.loop[planner->block];
    if (!loop)
        return false;
    const ValueId *code = ir_block(selector->ir, selector->graph.loops.at[loop].header)->code.at;
    for (uint32_t i = 0; i < MOST_PHIS && value_at(selector, code[i])->op == IR_PHI; i++)
        if (selector->values[code[i]].class == selector->values[id].class)
            return true;
    return false;
}

static float risk_of(const Planner *planner, const State *state) {
    float risk = 0;
    for (Register which = A; which < REGISTER_COUNT; which++) {
        ValueId id = state->holds[which];
        if (!id || register_holding(state, id) != which)
            continue;
        risk -= HELD_GAIN;
        if (state->dirty & register_bit(which))
            risk += goes_round(planner, id) ? ROUND_RISK : DIRTY_RISK;
    }
    return risk * cost_of_spill(planner->selector->blocks[planner->block].worth);
}

static int compare_ranks(const void *one, const void *other) {
    const Proposal *left = one, *right = other;
    if (left->rank != right->rank)
        return left->rank < right->rank ? -1 : 1;
    return (left->future > right->future) - (left->future < right->future);
}

static void propose_starts(Planner *planner) {
    const Selector *selector = planner->selector;
    const Node *node = &planner->nodes[planner->block];
    LoopId loop = selector->graph.loop[planner->block];
    States for_loop = {0};
    if (loop && selector->graph.loops.at[loop].header == planner->block &&
        selector->ir->level != LEVEL_NONE) {
        for_loop = suggest_loop_entries(selector, loop, planner->effort.entries);
        if (planner->plans.count > planner->effort.exits)
            planner->plans.count = planner->effort.exits;
    }
    planner->starts.count = 0;
    for (uint32_t i = 0; i < planner->plans.count; i++) {
        const Plan *plan = &planner->plans.at[i];
        Proposal start = {i, .risk = plan->risk, .future = plan->future};
        FOR_EACH (block, &node->closed_exits) {
            start.risk -= exit_of(planner, plan, *block)->risk;
            start.future ^= hash_of_state(*block, &exit_of(planner, plan, *block)->state);
        }
        list_states(planner, plan, &for_loop);
        FOR_EACH (state, &planner->states) {
            start.entry = *state;
            start.cost = plan->cost;
            FOR_EACH (edge, &node->arrivals)
                start.cost += cost_of_edge(planner, *edge,
                                           &exit_of(planner, plan, (*edge)->from)->state, state);
            start.rank = start.cost + start.risk + risk_of(planner, state);
            VECTOR_PUSH(selector->arena, &planner->starts, start);
        }
    }
    qsort(planner->starts.at, planner->starts.count, sizeof(Proposal), compare_ranks);
}

// NULL once the budget is spent.
static const Entry *walk_from(Planner *planner, const State *state) {
    Arena *arena = planner->selector->arena;
    Node *node = &planner->nodes[planner->block];
    FOR_EACH (entry, &node->entries)
        if (states_are_equal(&entry->state, state))
            return entry;
    if (node->entries.count == planner->effort.entries)
        return NULL;
    const Beam *beam = walk_block(planner->walk, state);
    Entry entry = {*state, .first_exit = node->exits.count};
    for (const Path *path = beam->paths;
         path < beam->paths + beam->count && path < beam->paths + planner->effort.exits; path++)
        VECTOR_PUSH(arena, &node->exits,
                    (Exit){path->state, path->cost,
                           node->goes_forward ? risk_of(planner, &path->state) : 0,
                           node->entries.count});
    entry.end_exit = node->exits.count;
    VECTOR_PUSH(arena, &node->entries, entry);
    return &VECTOR_LAST(&node->entries);
}

// What it may cost to get back what the loop's header expects in X and Y.
static float debt_to_header(const Planner *planner, const State *header, const State *exit) {
    const Selector *selector = planner->selector;
    float spills = 0;
    for (Register which = X; which < REGISTER_COUNT; which++) {
        ValueId wanted = header->holds[which];
        if (wanted && selector->values[wanted].class != selector->values[exit->holds[which]].class)
            spills++;
    }
    return spills * cost_of_spill(selector->blocks[planner->block].worth);
}

static void propose_exit(Planner *planner, Proposal proposal, uint32_t index) {
    const Selector *selector = planner->selector;
    const IrGraph *graph = &selector->graph;
    BlockId block = planner->block;
    const Node *node = &planner->nodes[block];
    const Exit *exit = &node->exits.at[index];
    Plan *plan = &planner->plans.at[proposal.plan];
    plan->exits[planner->position % MEMORY] = (uint16_t)index;
    proposal.exit = index;
    proposal.cost += exit->cost;
    proposal.risk += exit->risk;
    for (uint32_t i = 0; i < ir_block(selector->ir, block)->successors.count; i++)
        if (graph->position[node->edges[i].to] <= planner->position)
            proposal.cost += cost_of_edge(planner, &node->edges[i], &exit->state,
                                          entry_of(planner, plan, node->edges[i].to));
    if (node->goes_forward)
        proposal.future ^= hash_of_state(block, &exit->state);
    if (node->is_gone_back_to)
        proposal.future ^= hash_of_state(~(uint64_t)block, &proposal.entry);
    FOR_EACH (header, &node->closed_entries)
        proposal.future ^= hash_of_state(~(uint64_t)*header, entry_of(planner, plan, *header));
    proposal.rank = proposal.cost + proposal.risk;
    proposal.likeness = proposal.future;

    const IrLoop *loop = &graph->loops.at[graph->loop[block]];
    if (graph->loop[block] && planner->position + 1 < loop->end) {
        const State *header = entry_of(planner, plan, loop->header);
        proposal.rank += debt_to_header(planner, header, &exit->state);
        proposal.likeness = hash_of_state(hash_of_state(0, header), &exit->state);
    }
    VECTOR_PUSH(selector->arena, &planner->proposals, proposal);
}

static void keep_best(Planner *planner) {
    Proposals *all = &planner->proposals;
    qsort(all->at, all->count, sizeof(Proposal), compare_ranks);
    uint32_t kept = 0, oldest = (planner->position + 1) % MEMORY;
    planner->next_plans.count = 0;
    FOR_EACH (proposal, all) {
        Plan plan = planner->plans.at[proposal->plan];
        bool has_like = false;
        for (uint32_t i = 0; i < kept && !has_like; i++)
            has_like =
                all->at[i].future == proposal->future || all->at[i].likeness == proposal->likeness;
        if (has_like || (kept && plan.exits[oldest] != planner->next_plans.at[0].exits[oldest]))
            continue;
        plan.cost = proposal->cost - (kept ? all->at[0].cost : proposal->cost);
        plan.risk = proposal->risk;
        plan.future = proposal->future;
        plan.exits[planner->position % MEMORY] = (uint16_t)proposal->exit;
        VECTOR_PUSH(planner->selector->arena, &planner->next_plans, plan);
        all->at[kept++] = *proposal;
        if (kept == planner->effort.plans)
            break;
    }
    Plans old = planner->plans;
    planner->plans = planner->next_plans;
    planner->next_plans = old;
}

static void plan_block(Planner *planner) {
    planner->effort = effort_for(planner->selector, planner->block);
    planner->nodes[planner->block].width = planner->effort.width;
    enter_block(planner->walk, planner->block, planner->effort.width);
    propose_starts(planner);
    planner->proposals.count = 0;
    FOR_EACH (start, &planner->starts) {
        const Entry *entry = walk_from(planner, &start->entry);
        for (uint32_t i = entry ? entry->first_exit : 0; entry && i < entry->end_exit; i++)
            propose_exit(planner, *start, i);
    }
    keep_best(planner);
}

Passage *choose_passages(Walk *walk) {
    const Selector *selector = walk->search.selector;
    const Indexes *order = &selector->graph.order;
    Planner planner = {walk, selector,
                       .nodes = ARENA_ARRAY(selector->arena, Node, selector->ir->blocks.count)};
    FOR_EACH (block, order)
        describe_block(&planner, *block);
    VECTOR_PUSH(selector->arena, &planner.plans, (Plan){0});
    VECTOR_PUSH(selector->arena, &walk->search.trail, (Footprint){0});
    for (uint32_t position = 0; position < order->count + MEMORY; position++) {
        if (position >= MEMORY)
            planner.nodes[order->at[position - MEMORY]].final =
                planner.plans.at[0].exits[position % MEMORY];
        if (position < order->count) {
            planner.position = position;
            planner.block = order->at[position];
            plan_block(&planner);
        }
    }
    Passage *passages = ARENA_ARRAY(selector->arena, Passage, selector->ir->blocks.count);
    FOR_EACH (block, order) {
        const Node *node = &planner.nodes[*block];
        const Exit *exit = &node->exits.at[node->final];
        passages[*block] = (Passage){node->entries.at[exit->entry].state, exit->state, node->width};
    }
    return passages;
}
