#include "ld65x/generate/banks/needs.h"

#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/switches.h"

// Who needs a bank. What a caller needs after one call is nothing to the routine's other callers.
enum {
    BY_OWN_CODE = 1,
    BY_CALLER = 2,
};

static const Logical SOME_BANK = {ANY_BANK, .is_reached = true};
static const Logical NO_BANK = {NO_AREA, true, true};

static bool is_surely(Logical logical, int32_t bank) {
    return logical.bank == bank && !logical.may_be_none;
}

static bool ends_in_kind(const Graph *graph, NodeId node, ItemKind kind) {
    const Item *last = node_last_item(graph, node);
    return last && last->kind == kind;
}

int32_t bank_of_with(const Link *link, const Window *window, const Item *with) {
    const Symbol *label = operand_label(link, with->operand);
    if (!label)
        return window == link->layout->windows.at && !with->operand.symbol ? ANY_BANK : NO_AREA;
    int32_t bank = bank_of_unit(link, label->unit);
    return window_of(link->layout, bank) == window ? bank : NO_AREA;
}

bool closes_with(const Needs *needs, NodeId node) {
    return ends_in_kind(needs->graph, node, ITEM_END_WITH) &&
           needs->withs[node] != needs->withs[node + 1];
}

// At the top of `node`, were `with` the .with round it.
static Logical logical_within(const Needs *needs, NodeId node, NodeId with) {
    const Graph *graph = needs->graph;
    int32_t bank = with ? bank_of_with(graph->link, needs->window, node_last_item(graph, with))
                        : home_of(needs, node);
    return bank == NO_AREA ? needs->outer[node] : (Logical){bank, .is_reached = true};
}

Logical logical_bank(const Needs *needs, NodeId node) {
    return logical_within(needs, node, needs->withs[node]);
}

// The bank of the label that the block's last instruction leads to, or NO_AREA.
static int32_t bank_of_target(const Needs *needs, NodeId site) {
    const Item *transfer = direct_transfer(needs->graph, site);
    return transfer ? needs->homes[operand_label(needs->graph->link, transfer->operand)->unit]
                    : NO_AREA;
}

static NodeId landing_of(const Graph *graph, NodeId successor) {
    bool is_call = node_is_virtual(graph, successor) &&
                   node_has(graph, successor, NODE_TAIL_CALL | NODE_RESTART);
    return is_call && graph->nodes.at[successor].callee ? graph->nodes.at[successor].callee
                                                        : successor;
}

// True of the edges of a jump or a branch to another unit, other than the one that goes straight
// on.
static bool is_taken_edge(const Graph *graph, NodeId site, NodeId successor) {
    const Item *transfer = direct_transfer(graph, site);
    return transfer && !graph->nodes.at[site].callee && landing_of(graph, successor) != site + 1;
}

NodeId call_of_site(const Graph *graph, NodeId site) {
    if (graph->nodes.at[site].callee)
        return site;
    FOR_SUCCESSORS (next, graph, site)
        if (is_taken_edge(graph, site, next) && landing_of(graph, next) != next)
            return next;
    return NO_NODE;
}

// The logical banks, forwards.

static void arrive(Needs *needs, NodeId node, Logical logical, Indexes *pending) {
    Logical *known = &needs->outer[node], joined = logical;
    if (known->is_reached) {
        joined.may_be_none |= known->may_be_none;
        if (known->bank != NO_AREA && logical.bank != known->bank)
            joined.bank = logical.bank == NO_AREA ? known->bank : ANY_BANK;
        if (joined.bank == known->bank && joined.may_be_none == known->may_be_none)
            return;
    }
    *known = joined;
    VECTOR_PUSH(needs->graph->arena, pending, node);
}

// By routine: it may leave a bank mapped that the program itself has selected.
static const bool *find_selecting_routines(const Needs *needs) {
    const Graph *graph = needs->graph;
    Indexes select = {0};
    NodeId entry = node_of_label(graph, needs->window->select.symbol);
    VECTOR_PUSH(graph->arena, &select, graph->nodes.at[entry].routine);
    return find_transitive_callers(graph, &select, false);
}

// A callback comes from inside its caller's callee, which may be in any bank.
static Logical logical_at_callee(const Needs *needs, NodeId node) {
    int32_t target = bank_of_target(needs, node);
    if (target != NO_AREA)
        return (Logical){target, .is_reached = true};
    bool is_callback = node_has(needs->graph, node, NODE_CALLBACK);
    return is_callback && needs->graph->nodes.at[node].block ? SOME_BANK
                                                             : logical_bank(needs, node);
}

static void find_logical_banks(Needs *needs) {
    const Graph *graph = needs->graph;
    const bool *selects = find_selecting_routines(needs);
    Indexes pending = {0};
    for (ContextId id = MAIN_CONTEXT; id < graph->contexts.count; id++)
        arrive(needs, graph->contexts.at[id].root, id == MAIN_CONTEXT ? NO_BANK : SOME_BANK,
               &pending);
    FOR_EACH (node, &graph->anytime)
        arrive(needs, *node, SOME_BANK, &pending);
    while (pending.count) {
        NodeId node = pending.at[--pending.count], callee = graph->nodes.at[node].callee;
        if (callee)
            arrive(needs, callee, logical_at_callee(needs, node), &pending);
        Logical onward = logical_within(needs, node, NO_NODE);
        if (callee && selects[callee_routine(graph, node)] && home_of(needs, node) == NO_AREA &&
            graph->nodes.at[node].block)
            onward = SOME_BANK;
        FOR_SUCCESSORS (next, graph, node)
            arrive(needs, next, onward, &pending);
    }
}

// Gates.

bool is_private_row(const Needs *needs, NodeId node, const Item *item) {
    const Symbol *label = &needs->graph->program->symbols.at[item->operand.symbol];
    return item->kind == ITEM_VALUE && item->flags & ITEM_GENERATED &&
           home_of(needs, node) == needs->homes[label->unit];
}

bool can_be_wrapped(const Needs *needs, NodeId entry) {
    const Graph *graph = needs->graph;
    return node_has(graph, entry, NODE_ORIGIN) && node_has(graph, entry, NODE_CAN_RETURN) &&
           routine_of(graph, entry)->entry == entry &&
           !(needs->manners[graph->nodes.at[entry].routine] & ~ENDS_ABROAD);
}

// True if the way from a node into banked code is no direct one, and may find another bank mapped.
static bool enters_from_afar(const Needs *needs, NodeId from, NodeId to) {
    const Graph *graph = needs->graph;
    if (home_of(needs, to) == NO_AREA || needs->passages[from].site ||
        !node_has(graph, to, NODE_ADDRESS_TAKEN) || !needs->outer[from].is_reached)
        return false;
    if (to == graph->nodes.at[from].callee)
        return !is_surely(logical_at_callee(needs, from), home_of(needs, to));
    return !is_taken_edge(graph, from, to) &&
           !is_surely(logical_bank(needs, from), home_of(needs, to));
}

// Code that no .calls names may be entered in ways that the graph lacks, unless it seems data.
static bool *find_entered_from_afar(const Needs *needs) {
    const Graph *graph = needs->graph;
    bool *is_entered = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        NodeId callee = graph->nodes.at[node].callee;
        is_entered[callee] |= callee && enters_from_afar(needs, node, callee);
        FOR_SUCCESSORS (next, graph, node)
            is_entered[next] |= enters_from_afar(needs, node, next);
    }
    FOR_EACH (node, &graph->anytime)
        is_entered[*node] |= home_of(needs, *node) != NO_AREA && !needs->is_copied[*node] &&
                             (!ends_data(graph, *node) || graph->switches);
    return is_entered;
}

static void refuse_gate(const Needs *needs, NodeId code, Location where, const char *why) {
    const Graph *graph = needs->graph;
    const Link *link = graph->link;
    report_error(link->diagnostics, where,
                 "this takes the address of code in %s, which may not be mapped when it is used, "
                 "and %s",
                 link->layout->areas.at[home_of(needs, code)].name, why);
    report_note(link->diagnostics, node_unit(graph, code)->where,
                "put %s in the fixed bank; or give each place a label, and name it with .calls",
                unit_title(link, node_block(graph, code)->unit));
}

static void consider_address(Needs *needs, const bool *is_entered, NodeId node, const Item *item) {
    const Graph *graph = needs->graph;
    NodeId code = code_named_by(graph, node, item);
    if (!code && item_uses_value(item)) {
        Members labels = labels_of(graph->link, item->operand, true);
        FOR_EACH (label, &labels) {
            NodeId named = code_landed_on(graph, *label, item->operand);
            if (named && is_entered[named])
                refuse_gate(needs, named, item->where, "it computes with that address");
        }
    }
    if (!code || home_of(needs, code) == NO_AREA || needs->has_gate[code] ||
        is_private_row(needs, node, item) || unit_may_hold(node_unit(graph, code), ITEM_ORG))
        return;
    bool is_patched_jump = !item_uses_value(item);
    if (!is_entered[code] && !is_patched_jump)
        return;
    needs->has_gate[code] = true;
    needs->gate_restores[code] = !node_has(graph, code, NODE_NAMED) || is_patched_jump;
    if (has_rows(graph, code))
        refuse_gate(needs, code, item->where, "the program may add to that address");
    else if (needs->is_copied[code])
        refuse_gate(needs, code, item->where, "the code may be read there as well as run");
    else if (ends_data(graph, code))
        refuse_gate(needs, code, item->where, "it may be meant as the end of the data before it");
}

static void find_gates(Needs *needs) {
    const Graph *graph = needs->graph;
    const bool *is_entered = find_entered_from_afar(needs);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        FOR_ITEMS (item, graph, node)
            if (item->operand.symbol)
                consider_address(needs, is_entered, node, item);
}

// Passages, and the routines that stray.

static void find_sites(Needs *needs) {
    const Graph *graph = needs->graph;
    for (NodeId node = 1; node < graph->nodes.count; node++)
        needs->passages[node].to = NO_AREA;
    for (NodeId site = 1; site < graph->blocks.blocks.count; site++) {
        if (!graph->nodes.at[site].routine || !direct_transfer(graph, site))
            continue;
        int32_t to = bank_of_target(needs, site);
        NodeId call = call_of_site(graph, site);
        Passage *passage = &needs->passages[call ? call : site];
        passage->site = site;
        passage->to = is_surely(logical_bank(needs, site), to) ? NO_AREA : to;
    }
}

static bool runs_once_at_a_time(const Graph *graph, NodeId node) {
    FOR_GROUP (call, &graph->routine_calls, graph->nodes.at[node].routine)
        if (is_recursive_call(graph, *call))
            return false;
    return is_only_for_main(routine_of(graph, node));
}

static bool can_restore(const Needs *needs, NodeId call) {
    const Graph *graph = needs->graph;
    NodeId callee = graph->nodes.at[call].callee, site = needs->passages[call].site;
    if (!site)
        return needs->has_gate[callee] && needs->passages[call].to != NO_AREA &&
               can_be_wrapped(needs, callee);
    const Item *transfer = direct_transfer(graph, site);
    if (site != call)
        return can_be_wrapped(needs, callee) && !node_has(graph, call, NODE_RESTART) &&
               !graph->nodes.at[site].least_depth && !graph->nodes.at[site].exit_depth &&
               (transfer->kind == ITEM_LONG_BRANCH ? item_is_late(transfer)
                                                   : !item_is_relative(transfer));
    uint8_t manners = needs->manners[callee_routine(graph, call)];
    if (manners & HANDLES_RETURN)
        return false;
    if (manners &
        RETURNS_AGAIN) // the bank that it found must outlast the call, in a byte of its own
        return logical_bank(needs, call).bank != ANY_BANK || runs_once_at_a_time(graph, call);
    // The bank that it found can't go on top of the arguments, so it goes under them, or into a
    // byte of its own.
    return !(manners & TAKES_STACK) || logical_bank(needs, call).bank != ANY_BANK ||
           !may_be_reentered(graph, call) ||
           count_stacked_arguments(graph, needs->manners, call).after >= 0;
}

static bool may_come_back(const Graph *graph, NodeId call) {
    NodeId callee = graph->nodes.at[call].callee;
    return node_has(graph, callee, NODE_CAN_RETURN) || node_is_virtual(graph, callee) ||
           routine_switches(graph, callee_routine(graph, call));
}

// A block with a far edge inside its routine, or a call that may leave another bank mapped.
static bool leaves_astray(const Needs *needs, NodeId node) {
    const Graph *graph = needs->graph;
    const Passage *passage = &needs->passages[node];
    NodeId callee = graph->nodes.at[node].callee;
    if (node_has(graph, node, NODE_RESTART))
        return false;
    if (callee && passage->is_crossing && !passage->can_restore)
        return may_come_back(graph, node);
    if (!callee && passage->to != NO_AREA)
        return true;
    FOR_SUCCESSORS (next, graph, node)
        if (needs->has_gate[next] && enters_from_afar(needs, node, next))
            return true;
    return false;
}

static void mark_stray(Needs *needs, RoutineId routine, Indexes *pending) {
    if (!needs->strays[routine])
        VECTOR_PUSH(needs->graph->arena, pending, routine);
    needs->strays[routine] = true;
}

static void spread_strays(Needs *needs, Indexes *pending) {
    const Graph *graph = needs->graph;
    while (pending->count)
        FOR_GROUP (call, &graph->call_sites, pending->at[--pending->count]) {
            needs->passages[*call].is_crossing = true;
            if (leaves_astray(needs, *call))
                mark_stray(needs, graph->nodes.at[*call].routine, pending);
        }
}

static void find_strays(Needs *needs) {
    const Graph *graph = needs->graph;
    FOR_EACH (call, &graph->calls) {
        Passage *passage = &needs->passages[*call];
        NodeId callee = graph->nodes.at[*call].callee;
        if (needs->has_gate[callee] && enters_from_afar(needs, *call, callee))
            passage->to = home_of(needs, callee);
        passage->is_crossing = passage->to != NO_AREA;
        passage->can_restore = can_restore(needs, *call);
    }
    Indexes pending = {0};
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        RoutineId routine = graph->nodes.at[node].routine;
        if (routine && (leaves_astray(needs, node) || needs->manners[routine] & CHANGES_STACKS))
            mark_stray(needs, routine, &pending);
    }
    spread_strays(needs, &pending);
    // The jump that leads to a callback is not in the graph.
    bool has_stray_callback = false;
    FOR_EACH (call, &graph->calls)
        has_stray_callback |= node_has(graph, *call, NODE_CALLBACK) &&
                              graph->nodes.at[*call].block && leaves_astray(needs, *call);
    for (NodeId node = 1; has_stray_callback && node < graph->nodes.count; node++)
        if (node_has(graph, node, NODE_INDIRECT) && graph->nodes.at[node].routine)
            mark_stray(needs, graph->nodes.at[node].routine, &pending);
    spread_strays(needs, &pending);
}

// What is needed, backwards.

static bool may_see_window(const Needs *needs, const Item *item) {
    const Link *link = needs->graph->link;
    if (!item_accesses_memory(item))
        return false;
    if (operands_are_equal(item->operand, needs->window->current))
        return instruction_of(item)->access & ACCESS_READ;
    Mode mode = instruction_of(item)->mode;
    if (mode_reads_pointer(mode) && instruction_of(item)->access)
        return true;
    Members labels = labels_of(link, item->operand, true);
    FOR_EACH (label, &labels)
        if (needs->homes[link->program.symbols.at[*label].unit] != NO_AREA)
            return true;
    uint32_t first = (uint32_t)item->operand.addend;
    Extent reach = {first, first + (item_is_indexed(item) ? PAGE_BYTES : 1)};
    const Area *bank = &link->layout->areas.at[needs->window->banks.at[0]];
    return !labels.count && (item->operand.symbol || extents_overlap(reach, area_extent(bank)));
}

static bool uses_bank(const Needs *needs, NodeId node) {
    const Graph *graph = needs->graph;
    if (home_of(needs, node) != NO_AREA || node_has(graph, node, NODE_FOREIGN))
        return true;
    if (!node_is_code(graph, node))
        return false;
    FOR_ITEMS (item, graph, node)
        if (may_see_window(needs, item) ||
            (graph->has_patches && item_is_patched(graph, node, item)))
            return true;
    return false;
}

typedef struct {
    Needs *needs;
    Indexes pending;
    bool *is_needed_after; // by routine
} Spreader;

static void need_before(Spreader *spreader, NodeId node, uint8_t by) {
    if (by & ~spreader->needs->before[node])
        VECTOR_PUSH(spreader->needs->graph->arena, &spreader->pending, node);
    spreader->needs->before[node] |= by;
}

static void need_at_returns(Spreader *spreader, RoutineId routine) {
    if (!spreader->is_needed_after[routine] && !spreader->needs->strays[routine])
        VECTOR_PUSH(spreader->needs->graph->arena, &spreader->pending,
                    spreader->needs->graph->nodes.count + routine);
    spreader->is_needed_after[routine] = true;
}

// Putting back a known bank meets the need. Putting back the one that was found passes it on.
static void need_after(Spreader *spreader, NodeId node, uint8_t by) {
    Needs *needs = spreader->needs;
    const Graph *graph = needs->graph;
    if (!(by & ~needs->after[node]))
        return;
    needs->after[node] |= by;
    const Passage *passage = &needs->passages[node];
    NodeId callee = nested_callee(graph, node), with = needs->withs[node];
    if (closes_with(needs, node)) {
        if (bank_after_with(needs, node) == ANY_BANK)
            need_before(spreader, with, by);
    } else if (callee && passage->is_crossing) {
        needs->gate_restores[callee] |= !passage->site;
        if (passage->can_restore && (!passage->site || bank_to_restore(needs, node) == ANY_BANK))
            need_before(spreader, node, by);
    } else {
        if (callee)
            need_at_returns(spreader, graph->nodes.at[callee].routine);
        need_before(spreader, node, by);
    }
}

// True if the bank that `to` needs is not the one that is mapped at the end of `from`.
static bool switches_between(const Needs *needs, NodeId from, NodeId to) {
    const Graph *graph = needs->graph;
    const Passage *passage = &needs->passages[from];
    if (ends_in_kind(graph, from, ITEM_WITH))
        return bank_of_with(graph->link, needs->window, node_last_item(graph, from)) != NO_AREA;
    return (passage->to != NO_AREA && is_taken_edge(graph, from, to)) ||
           enters_from_afar(needs, from, to);
}

static void spread_need(Spreader *spreader, NodeId node) {
    Needs *needs = spreader->needs;
    const Graph *graph = needs->graph;
    FOR_GROUP (before, &graph->predecessors, node)
        if (!switches_between(needs, *before, node))
            need_after(spreader, *before, needs->before[node]);
    Members calls = needs->before[node] & BY_OWN_CODE ? calls_to(graph, node) : (Members){0};
    FOR_EACH (call, &calls)
        if (needs->passages[*call].to == NO_AREA && !enters_from_afar(needs, *call, node))
            need_before(spreader, *call, BY_OWN_CODE);
}

static void find_needed(Needs *needs) {
    const Graph *graph = needs->graph;
    Spreader spreader = {needs, {0}, ARENA_ARRAY(graph->arena, bool, graph->routines.count)};
    for (NodeId node = 1; node < graph->nodes.count; node++)
        if (graph->nodes.at[node].routine && uses_bank(needs, node))
            need_before(&spreader, node, BY_OWN_CODE);
    for (ContextId id = MAIN_CONTEXT + 1; id < graph->contexts.count; id++)
        need_at_returns(&spreader, graph->nodes.at[graph->contexts.at[id].root].routine);
    FOR_EACH (node, &graph->anytime)
        if (!needs->has_gate[*node])
            need_at_returns(&spreader, graph->nodes.at[*node].routine);
    while (spreader.pending.count) {
        uint32_t next = spreader.pending.at[--spreader.pending.count];
        if (next < graph->nodes.count)
            spread_need(&spreader, next);
        else
            FOR_GROUP (node, &graph->routine_returns, next - graph->nodes.count)
                need_after(&spreader, *node, BY_CALLER);
    }
}

// To the graph, a longjmp may come out after any call that leads to it.
static bool may_be_jumped_out_of(const Graph *graph, NodeId call) {
    return graph->switches && !node_is_virtual(graph, call) &&
           node_has(graph, call, NODE_MAY_RETURN);
}

int32_t bank_to_restore(const Needs *needs, NodeId node) {
    const Passage *passage = &needs->passages[node];
    return needs->after[node] && passage->can_restore &&
                   (may_come_back(needs->graph, node) || may_be_jumped_out_of(needs->graph, node))
               ? logical_bank(needs, node).bank
               : NO_AREA;
}

int32_t bank_after_with(const Needs *needs, NodeId node) {
    return needs->after[node] ? logical_bank(needs, needs->withs[node]).bank : NO_AREA;
}

// A call that cannot put the bank back leaves that to the callers. Its own routine can't wait.
static void check_lost_banks(const Needs *needs) {
    const Graph *graph = needs->graph;
    FOR_EACH (handler, &graph->handlers) {
        RoutineId routine = graph->nodes.at[*handler].routine;
        if (!needs->strays[routine] || needs->manners[routine] & (ENDS_HANDLER | CHANGES_STACKS))
            continue;
        report_error(
            graph->link->diagnostics, node_unit(graph, *handler)->where,
            "the handler '%s' jumps to another bank, and no thunk can put the old one back",
            node_name(graph, *handler));
        report_note(graph->link->diagnostics, NOWHERE, "call that code with jsr instead");
    }
    FOR_EACH (call, &graph->calls) {
        if (node_is_virtual(graph, *call) || !leaves_astray(needs, *call) ||
            logical_bank(needs, *call).bank == NO_AREA ||
            !(needs->after[*call] & BY_OWN_CODE ||
              needs->manners[graph->nodes.at[*call].routine] & ENDS_HANDLER))
            continue;
        report_error(graph->link->diagnostics, node_location(graph, *call),
                     "this call may return with another bank mapped, and no thunk can put the "
                     "old one back");
        report_note(graph->link->diagnostics, NOWHERE,
                    "put the callee, and what it jumps to, in the fixed bank");
    }
}

Needs find_bank_needs(const Link *link, const Window *window, NodeId *withs) {
    Graph *graph = analyzed_graph(link);
    list_predecessors(graph);
    Arena *arena = graph->arena;
    uint32_t count = graph->nodes.count;
    Needs needs = {.graph = graph,
                   .window = window,
                   .manners = find_stack_manners(link),
                   .homes = ARENA_ARRAY(arena, int32_t, link->program.units.count),
                   .withs = withs,
                   .is_copied = find_copied_code(graph),
                   .outer = ARENA_ARRAY(arena, Logical, count),
                   .passages = ARENA_ARRAY(arena, Passage, count),
                   .has_gate = ARENA_ARRAY(arena, bool, count),
                   .gate_restores = ARENA_ARRAY(arena, bool, count),
                   .strays = ARENA_ARRAY(arena, bool, graph->routines.count),
                   .before = ARENA_ARRAY(arena, uint8_t, count),
                   .after = ARENA_ARRAY(arena, uint8_t, count)};
    for (UnitId id = 0; id < link->program.units.count; id++) {
        int32_t bank = link->units[id].kept ? bank_of_unit(link, id) : NO_AREA;
        needs.homes[id] = window_of(link->layout, bank) == window ? bank : NO_AREA;
    }
    for (NodeId node = 0; node < count; node++)
        needs.outer[node].bank = NO_AREA;
    find_logical_banks(&needs);
    find_sites(&needs);
    find_gates(&needs);
    find_strays(&needs);
    find_needed(&needs);
    check_lost_banks(&needs);
    return needs;
}
