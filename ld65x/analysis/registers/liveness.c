// Which registers and flags hold a value that may yet be read? Calls are matched to returns, so
// that what one caller needs does not become live in another. First we find, for each node, what
// the rest of its routine needs and what passes through to its return; callers apply those two as a
// summary. Then, from callers to callees, we find what is live after each routine.
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/analysis/registers/registers.h"

enum {
    MOST_RELAY_ROUNDS = 8,
    // What a task may hand to the one that it resumes.
    HANDED_OVER = REGS_AXY | FLAG_C | FLAG_V,
};

RegisterSet passes_through_callee(const Liveness *liveness, NodeId node) {
    NodeId callee = liveness->graph->nodes.at[node].callee;
    return callee ? liveness->passes[callee] | liveness->calls[node].preserves : REGS_ALL;
}

static RegisterSet omitted_registers(const Graph *graph, NodeId node) {
    const Item *last = node_last_item(graph, node);
    if (!last || last->kind != ITEM_CALL)
        return 0;
    const Block *block = node_block(graph, node);
    Parameters omitted = omitted_parameters(graph->link, block->unit, block->end - 1);
    RegisterSet registers = 0;
    FOR_EACH (parameter, &omitted)
        registers |= place_register(parameter->low) | place_register(parameter->high);
    return registers;
}

// A proc that reads an optional parameter asks nothing of a caller that leaves it out.
RegisterSet needed_by_callee(const Liveness *liveness, NodeId node) {
    return liveness->needs[liveness->graph->nodes.at[node].callee] &
           (RegisterSet)~liveness->calls[node].omitted;
}

static RegisterSet from_successors(const Graph *graph, const RegisterSet *sets, NodeId node) {
    RegisterSet all = 0;
    FOR_SUCCESSORS (next, graph, node)
        all |= sets[next];
    return all;
}

static RegisterSet passes_after(const Liveness *liveness, NodeId node) {
    if (node_has(liveness->graph, node,
                 liveness->caution >= ASSUME_WORST ? NODE_RETURNS | NODE_MAY_RETURN : NODE_RETURNS))
        return REGS_ALL;
    return from_successors(liveness->graph, liveness->passes, node);
}

static bool update_summary(Liveness *liveness, NodeId node) {
    const Graph *graph = liveness->graph;
    Effect effect = liveness->effects[node];
    RegisterSet unwritten = (RegisterSet)~effect.kills;
    RegisterSet through = passes_through_callee(liveness, node);
    RegisterSet later = needed_by_callee(liveness, node) |
                        (from_successors(graph, liveness->needs, node) & through);
    RegisterSet needs = effect.reads | (later & unwritten);
    RegisterSet passes = passes_after(liveness, node) & through & unwritten;
    bool changed = needs != liveness->needs[node] || passes != liveness->passes[node];
    liveness->needs[node] = needs;
    liveness->passes[node] = passes;
    return changed;
}

// A choice of targets may have thousands of successors, so it waits until all else has settled.
static void summarize(Liveness *liveness) {
    const Graph *graph = liveness->graph;
    Indexes pending = {0}, waiting = {0};
    for (uint32_t component = graph->component_count; component-- > 0;)
        FOR_GROUP (routine, &graph->component_routines, component)
            append_members(graph->arena, &pending, group_members(&graph->routine_nodes, *routine));
    bool *visited = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    while (pending.count || waiting.count) {
        NodeId node = pending.count ? pending.at[--pending.count] : waiting.at[--waiting.count];
        visited[node] = true;
        if (!update_summary(liveness, node))
            continue;
        Members dependents[] = {group_members(&graph->predecessors, node), calls_to(graph, node)};
        for (size_t i = 0; i < COUNT_OF(dependents); i++)
            FOR_EACH (dependent, &dependents[i])
                if (visited[*dependent]) {
                    visited[*dependent] = false;
                    bool waits =
                        node_is_virtual(graph, *dependent) && !graph->nodes.at[*dependent].callee;
                    Indexes *list = waits ? &waiting : &pending;
                    VECTOR_PUSH(graph->arena, list, *dependent);
                }
    }
}

RegisterSet live_before(const Liveness *liveness, NodeId node) {
    RoutineId routine = liveness->graph->nodes.at[node].routine;
    return liveness->needs[node] | (liveness->passes[node] & liveness->at_return[routine]);
}

RegisterSet live_after(const Liveness *liveness, NodeId node) {
    const Graph *graph = liveness->graph;
    return from_successors(graph, liveness->needs, node) |
           (passes_after(liveness, node) & liveness->at_return[graph->nodes.at[node].routine]);
}

RegisterSet live_at_call(const Liveness *liveness, NodeId node) {
    return needed_by_callee(liveness, node) |
           (live_after(liveness, node) & passes_through_callee(liveness, node));
}

bool has_unknown_callers(const Graph *graph, RoutineId routine) {
    NodeId entry = graph->routines.at[routine].entry;
    if (node_has(graph, entry, NODE_EXPORTED) || entry == graph->check_failed ||
        is_way_into_phase(graph, entry) || node_selects_banks(graph, entry))
        return true;
    if (node_has(graph, entry, NODE_TO_EXPORT))
        return false;
    if (node_has(graph, entry, NODE_ADDRESS_TAKEN) &&
        (!node_has(graph, entry, NODE_NAMED) || node_block(graph, entry)->kind == BLOCK_ENTRY))
        return true;
    Members sites = group_members(&graph->call_sites, routine);
    FOR_EACH (site, &sites)
        if (!graph->nodes.at[*site].block)
            return true;
    return sites.count == 0 && graph->nodes.at[entry].block;
}

// What callers that we cannot see may read after the routine.
static RegisterSet promised_to_strangers(const Liveness *liveness, RoutineId routine) {
    const Graph *graph = liveness->graph;
    const Proc *proc =
        &graph->program->procs.at[node_block(graph, graph->routines.at[routine].entry)->proc];
    if (liveness->caution != PLAIN_READS && routine_switches(graph, routine) & SWITCH_RESUMES)
        return liveness->caution == VISIBLE_READS ? HANDED_OVER : REGS_ALL;
    if (liveness->caution == PLAIN_READS || !has_unknown_callers(graph, routine))
        return 0;
    RegisterSet unstated = liveness->caution == DISTRUST_SPECS ? REGS_ALL & ~REGS_AXY : 0;
    return proc->flags & PROC_HAS_RETURNS || liveness->caution == VISIBLE_READS
               ? proc->preserves | proc->returns | unstated
               : REGS_ALL;
}

static void spread_to_callees(Liveness *liveness) {
    const Graph *graph = liveness->graph;
    Indexes pending = {0};
    for (uint32_t component = 0; component < graph->component_count; component++)
        append_members(graph->arena, &pending,
                       group_members(&graph->component_routines, component));
    bool *visited = ARENA_ARRAY(graph->arena, bool, graph->routines.count);
    while (pending.count) {
        RoutineId routine = pending.at[--pending.count];
        visited[routine] = true;
        FOR_GROUP (node, &graph->routine_nodes, routine) {
            NodeId entry = nested_callee(graph, *node);
            RoutineId callee = graph->nodes.at[entry].routine;
            RegisterSet live =
                entry ? live_after(liveness, *node) & liveness->calls[*node].answers_for : 0;
            live |= entry ? liveness->calls[*node].results : 0;
            if (!(live & ~liveness->at_return[callee]))
                continue;
            liveness->at_return[callee] |= live;
            if (visited[callee])
                VECTOR_PUSH(graph->arena, &pending, callee);
            visited[callee] = false;
        }
    }
}

// Exit code brings back what the proc promised and changed, so its body need not keep that.
static RegisterSet restored_at(const Liveness *liveness, NodeId node) {
    const Graph *graph = liveness->graph;
    const Item *last = node_last_item(graph, node);
    if (!last || last->kind != ITEM_EXIT)
        return 0;
    ProcId id = node_block(graph, node)->proc;
    const Proc *proc = &graph->program->procs.at[id];
    RegisterSet flags = proc->flags & PROC_INTERRUPT ? REGS_ALL & ~REGS_AXY : 0;
    return flags | (proc->preserves & liveness->changes->by_proc[id]);
}

Effect plain_effect(const Liveness *liveness, NodeId node, uint32_t index) {
    const Graph *graph = liveness->graph;
    Effect effect = item_effect(graph, node, index);
    if (liveness->idle)
        effect.reads &= (RegisterSet)~liveness->idle[node_slot(graph, node, index)];
    return effect;
}

// Goes on to the end of the point's block, and takes what is written there out of `open`.
static RegisterSet read_from(const Liveness *liveness, CodePoint point, RegisterSet *open) {
    RegisterSet read = 0;
    for (uint32_t i = point.item; *open && i < node_block(liveness->graph, point.node)->end; i++) {
        Effect effect = plain_effect(liveness, point.node, i);
        read |= effect.reads & *open;
        *open &= (RegisterSet) ~(effect.reads | effect.kills);
    }
    return read;
}

// What the relay's start must have, for what is live after its end.
static RegisterSet carried_by(const Liveness *liveness, const Relay *relay) {
    const Instruction *end =
        instruction_of(node_item(liveness->graph, relay->to.node, relay->to.item));
    CodePoint after = {relay->to.node, relay->to.item + 1};
    RegisterSet open = end->mnemonic == OP_BIT ? FLAG_Z : end->writes;
    RegisterSet live = read_from(liveness, after, &open);
    live |=
        live_at_call(liveness, after.node) & open & (RegisterSet)~restored_at(liveness, after.node);
    return end->mnemonic == OP_PLP ? live : live ? REGS_AXY : 0;
}

static RegisterSet *idle_reads(const Liveness *liveness, CodePoint point) {
    return &liveness->idle[node_slot(liveness->graph, point.node, point.item)];
}

static void count_reads_anew(Liveness *liveness, const Relays *relays) {
    NodeId last = NO_NODE;
    FOR_EACH (relay, relays) {
        NodeId node = relay->from.node;
        RegisterSet open = REGS_ALL;
        if (node != last && liveness->effects[node].kills != REGS_ALL)
            liveness->effects[node].reads = read_from(
                liveness, (CodePoint){node, node_block(liveness->graph, node)->first}, &open);
        last = node;
    }
}

// True if some relay has proved to be needed. With `gives_up` all do.
static bool wake_relays(const Liveness *liveness, const Relays *relays, bool gives_up) {
    bool any = false;
    for (uint32_t i = relays->count; i-- > 0;) {
        RegisterSet *idle = idle_reads(liveness, relays->at[i].from);
        RegisterSet woken = gives_up ? REGS_ALL : carried_by(liveness, &relays->at[i]);
        any |= (*idle & woken) != 0;
        *idle &= (RegisterSet)~woken;
    }
    return any;
}

// A call in a formula will have whatever is live saved around it, so all passes through.
static void describe_nested_call(Liveness *liveness, NodeId node) {
    const Graph *graph = liveness->graph;
    const Item *last = node_last_item(graph, node);
    if (!last || last->kind != ITEM_CALL || !(last->flags & ITEM_NESTED))
        return;
    const Block *block = node_block(graph, node);
    const Proc *proc =
        &graph->program->procs.at[callee_of(graph->link, block->unit, block->end - 1)];
    liveness->calls[node].preserves = REGS_ALL;
    liveness->calls[node].omitted |= proc_parameter_registers(graph->program, proc);
    liveness->calls[node].results = proc->returns;
}

static void describe_node(Liveness *liveness, NodeId node) {
    const Graph *graph = liveness->graph;
    liveness->effects[node] = node_effect(graph, node, liveness->caution);
    if (liveness->caution == VISIBLE_READS && node_switches(graph, node) & SWITCH_RESUMES)
        liveness->effects[node].reads |= HANDED_OVER & (RegisterSet)~liveness->effects[node].kills;
    liveness->effects[node].kills |= restored_at(liveness, node);
    NodeId callee = graph->nodes.at[node].callee;
    const Proc *specs = callee ? specs_at(graph, callee) : NULL;
    liveness->calls[node].preserves = specs ? specs->preserves : 0;
    // Whoever reads what a proc with `returns:` changed and does not return is told so at that
    // call.
    bool stops_blame = liveness->caution == PLAIN_READS && specs && specs->flags & PROC_HAS_RETURNS;
    liveness->calls[node].answers_for = stops_blame ? specs->returns : REGS_ALL;
    if (liveness->caution != DISTRUST_SPECS)
        liveness->calls[node].omitted = omitted_registers(graph, node);
    else if (node_has(graph, node, NODE_FOREIGN | NODE_FORGETS))
        liveness->effects[node].reads = REGS_ALL;
    describe_nested_call(liveness, node);
}

void find_liveness(Liveness *liveness, const Graph *graph, const Changes *changes,
                   Caution caution) {
    uint32_t count = graph->nodes.count;
    *liveness =
        (Liveness){.graph = graph,
                   .changes = changes,
                   .caution = caution,
                   .effects = ARENA_ARRAY(graph->arena, Effect, count),
                   .calls = ARENA_ARRAY(graph->arena, CallTerms, count),
                   .needs = ARENA_ARRAY(graph->arena, RegisterSet, count),
                   .passes = ARENA_ARRAY(graph->arena, RegisterSet, count),
                   .at_return = ARENA_ARRAY(graph->arena, RegisterSet, graph->routines.count)};
    for (NodeId node = 1; node < count; node++)
        if (graph->nodes.at[node].routine)
            describe_node(liveness, node);
    for (RoutineId routine = 1; routine < graph->routines.count; routine++)
        liveness->at_return[routine] = promised_to_strangers(liveness, routine);
    Relays relays = caution < ASSUME_WORST ? find_relays(graph, caution) : (Relays){0};
    // Every relay is idle at first, and live sets only grow, so each round goes on from the last.
    if (relays.count)
        liveness->idle = ARENA_ARRAY(graph->arena, RegisterSet, graph->blocks.slot_count);
    FOR_EACH (relay, &relays) {
        const Instruction *start =
            instruction_of(node_item(graph, relay->from.node, relay->from.item));
        *idle_reads(liveness, relay->from) =
            start->mnemonic == OP_BIT ? REG_A : start->reads & REGS_TRACKED;
    }
    unsigned rounds = 0;
    do {
        count_reads_anew(liveness, &relays);
        summarize(liveness);
        spread_to_callees(liveness);
    } while (wake_relays(liveness, &relays, ++rounds == MOST_RELAY_ROUNDS));
}
