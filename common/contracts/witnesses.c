// A set says that a routine writes or reads a variable, and a person wants to see where. These
// searches go breadth first, so that the path is short, and enter only the callees whose contracts
// promise an answer.
#include "common/contracts/solver.h"

// Where a search stands. One that has entered a callee never returns from it, as the callee's
// contract has already told what gets past it.
enum {
    AFTER_CALL = 1,
    IN_CALLEE = 2,
    PLACES_PER_NODE = 4,
};

typedef struct {
    uint32_t node, place;
    uint32_t parent;  // an index into the queue
    WitnessStep step; // that led here; its `node` is 0 for a plain edge
} Visit;

struct WitnessFinder {
    ContractSolver *solver;
    bool *is_seen; // by node and place
    VECTOR(Visit) queue;
};

static WitnessFinder *begin_search(ContractSolver *solver) {
    if (!solver->witnesses) {
        solver->witnesses = ARENA_NEW(solver->arena, WitnessFinder);
        solver->witnesses->solver = solver;
        solver->witnesses->is_seen =
            ARENA_ARRAY(solver->arena, bool, (size_t)solver->flow->nodes.count *PLACES_PER_NODE);
    }
    WitnessFinder *finder = solver->witnesses;
    FOR_EACH (visit, &finder->queue)
        finder->is_seen[visit->node * PLACES_PER_NODE + visit->place] = false;
    finder->queue.count = 0;
    return finder;
}

static void enqueue(WitnessFinder *finder, Visit visit) {
    bool *is_seen = &finder->is_seen[visit.node * PLACES_PER_NODE + visit.place];
    if (!*is_seen)
        VECTOR_PUSH(finder->solver->arena, &finder->queue, visit);
    *is_seen = true;
}

static WitnessStep step_at(const ContractSolver *solver, WitnessKind kind, uint32_t id,
                           uint32_t routine) {
    const FlowNode *node = flow_node(solver, id);
    ItemNumber item = node->item + (node->item_count ? node->item_count - 1 : 0);
    return (WitnessStep){kind, id, item, .routine = routine};
}

static Witness trace_back(const WitnessFinder *finder, uint32_t index, WitnessStep last) {
    const LinkedFile *file = finder->solver->file;
    Witness witness = {0};
    VECTOR_PUSH(finder->solver->arena, &witness, last);
    for (; index; index = finder->queue.at[index].parent)
        if (finder->queue.at[index].step.node)
            VECTOR_PUSH(finder->solver->arena, &witness, finder->queue.at[index].step);
    for (uint32_t i = 0, j = witness.count - 1; i < j; i++, j--) {
        WitnessStep swapped = witness.at[i];
        witness.at[i] = witness.at[j];
        witness.at[j] = swapped;
    }
    FOR_EACH (step, &witness)
        step->where = step->item == NO_ITEM ? NOWHERE : item_location(file, step->item);
    return witness;
}

static void enter_callee(WitnessFinder *finder, uint32_t index, uint32_t callee) {
    const ContractSolver *solver = finder->solver;
    enqueue(finder, (Visit){solver->flow->routines.at[callee].entry, IN_CALLEE, index,
                            step_at(solver, WITNESS_CALL, finder->queue.at[index].node, callee)});
}

static void go_on(WitnessFinder *finder, uint32_t index) {
    Visit visit = finder->queue.at[index];
    Members successors = followed_successors(finder->solver, visit.node);
    FOR_EACH (next, &successors)
        enqueue(finder, (Visit){*next, visit.place & IN_CALLEE, .parent = index});
}

Witness witness_write(const Contracts *contracts, uint32_t routine, VariableId id) {
    ContractSolver *solver = contracts->solver;
    WitnessFinder *finder = begin_search(solver);
    bool lasts = set_has(contracts->of_routines[routine].changes, id);
    enqueue(finder, (Visit){solver->flow->routines.at[routine].entry, .place = IN_CALLEE});
    uint32_t unknown = UINT32_MAX; // shown only if no instruction can be
    for (uint32_t index = 0; index < finder->queue.count; index++) {
        uint32_t here = finder->queue.at[index].node;
        const FlowNode *node = flow_node(solver, here);
        for (ItemNumber item = node->item; item - node->item < node->item_count; item++)
            if (effect_writes(&solver->effects[item], id))
                return trace_back(
                    finder, index,
                    (WitnessStep){WITNESS_ACCESS, here, item, .routine = node->routine});
        if (unknown == UINT32_MAX &&
            (may_touch_unseen(contracts, here, id) ||
             (id < FIRST_IN_MEMORY && foreign_writes(solver, node) >> id & 1)))
            unknown = index;
        uint32_t callee = followed_callee(solver, node);
        const Contract *contract = &contracts->of_routines[callee];
        if (callee && !(node->flags & FLOW_NODE_RESTARTS) &&
            set_has(lasts ? contract->changes : contract->writes, id))
            enter_callee(finder, index, callee);
        go_on(finder, index);
    }
    if (unknown == UINT32_MAX)
        return (Witness){0};
    uint32_t here = finder->queue.at[unknown].node;
    return trace_back(finder, unknown,
                      step_at(solver, WITNESS_UNKNOWN, here, flow_node(solver, here)->routine));
}

static void return_to_callers(WitnessFinder *finder, uint32_t index, VariableId id) {
    const ContractSolver *solver = finder->solver;
    uint32_t routine = flow_node(solver, finder->queue.at[index].node)->routine;
    if (!set_has(solver->summaries[routine].live_out, id))
        return;
    FOR_GROUP (site, &solver->call_sites, routine) {
        const FlowNode *call = flow_node(solver, *site);
        if (!(call->flags & FLOW_NODE_RESTARTS))
            enqueue(finder, (Visit){*site, AFTER_CALL, index,
                                    step_at(solver, WITNESS_RETURN, *site, call->routine)});
    }
}

// True if the value gets past the node's callee.
static bool follow_into_call(WitnessFinder *finder, uint32_t index, VariableId id) {
    const ContractSolver *solver = finder->solver;
    const FlowNode *node = flow_node(solver, finder->queue.at[index].node);
    uint32_t callee = followed_callee(solver, node);
    if (!callee)
        return id >= FIRST_IN_MEMORY || !(foreign_writes(solver, node) >> id & 1);
    if (set_has(solver->summaries[callee].reads, id))
        enter_callee(finder, index, callee);
    return call_comes_back(solver, node) && !set_has(solver->summaries[callee].kills, id);
}

static Witness find_read(ContractSolver *solver, Visit start, ItemNumber from, VariableId id,
                         bool counts_saves) {
    WitnessFinder *finder = begin_search(solver);
    // It is not marked as seen, since a loop may lead back to the items before `from`.
    VECTOR_PUSH(solver->arena, &finder->queue, start);
    for (uint32_t index = 0; index < finder->queue.count; index++) {
        Visit visit = finder->queue.at[index];
        const FlowNode *node = flow_node(solver, visit.node);
        if (!(visit.place & AFTER_CALL)) {
            ItemNumber item = index || !node->item_count ? node->item : from;
            for (; item - node->item < node->item_count; item++) {
                const ItemEffect *effect = &solver->effects[item];
                if (effect_reads(effect, id) && (counts_saves || !effect->is_save))
                    return trace_back(
                        finder, index,
                        (WitnessStep){WITNESS_ACCESS, visit.node, item, .routine = node->routine});
                if (effect_kills(effect, id))
                    break;
            }
            if (item - node->item < node->item_count)
                continue;
            if (may_touch_unseen(solver->contracts, visit.node, id) ||
                (id < FIRST_IN_MEMORY && foreign_reads(node) >> id & 1))
                return trace_back(finder, index,
                                  step_at(solver, WITNESS_UNKNOWN, visit.node, node->routine));
            if (!follow_into_call(finder, index, id))
                continue;
        }
        go_on(finder, index);
        if (node_returns(solver, node) && !(visit.place & IN_CALLEE))
            return_to_callers(finder, index, id);
    }
    return (Witness){0};
}

// A value that is saved and used later has only its save to show.
static Witness find_best_read(ContractSolver *solver, Visit start, ItemNumber from, VariableId id) {
    Witness witness = find_read(solver, start, from, id, false);
    return witness.count ? witness : find_read(solver, start, from, id, true);
}

Witness witness_read(const Contracts *contracts, uint32_t routine, VariableId id) {
    uint32_t entry = contracts->file->flow.routines.at[routine].entry;
    return find_best_read(contracts->solver, (Visit){entry, .place = IN_CALLEE},
                          flow_node(contracts->solver, entry)->item, id);
}

Witness witness_next_read(const Contracts *contracts, uint32_t node, ItemNumber item,
                          VariableId id) {
    return find_best_read(contracts->solver,
                          (Visit){node, .place = item == NO_ITEM ? AFTER_CALL : 0}, item, id);
}
