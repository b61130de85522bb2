// A .let changes only its target, so the flags after it are those from before it. But whoever
// writes
//
//     .let [count] = [count] - 1
//     bne @again
//
// means the flags of the result. Nothing tells the two apart, so a branch on N or Z that can be
// reached from a .let with that flag unchanged is refused.
#include "ld65x/analysis/registers/registers.h"

typedef struct {
    CodePoint point;
    bool is_in_call; // that the search has entered, so its return is followed from the call
} Lead;

typedef struct {
    const Liveness *liveness;
    const Graph *graph;
    RegisterSet flag;
    VECTOR(Lead) leads;
    // By node, twice for the two values of is_in_call: the last search that came to its start. One
    // that finds nothing is continued by the next, which spares that one the same ground.
    uint32_t *visited;
    uint32_t *returned_from; // likewise by routine
    uint32_t search;
    Relays relays;
    const Item *test;
    const Proc *promiser; // whose `returns:` stands for the test
} Searcher;

static bool is_written_let(const Item *item) {
    return item->kind == ITEM_LET && !(item->flags & ITEM_GENERATED);
}

// Edges through these are guesses.
static bool is_speculative(const Graph *graph, NodeId node) {
    return node_is_virtual(graph, node) &&
           (!graph->nodes.at[node].block ||
            node_has(graph, node, NODE_FOREIGN | NODE_IMPRECISE | NODE_CALLBACK | NODE_RESTART));
}

static void visit(Searcher *searcher, NodeId node, bool is_in_call) {
    const Graph *graph = searcher->graph;
    uint32_t *visited = &searcher->visited[2 * node + is_in_call];
    if (*visited != searcher->search && !is_speculative(graph, node) &&
        live_before(searcher->liveness, node) & searcher->flag)
        VECTOR_PUSH(graph->arena, &searcher->leads,
                    (Lead){{node, node_block(graph, node)->first}, is_in_call});
    *visited = searcher->search;
}

static void go_on_after(Searcher *searcher, NodeId node, bool is_in_call) {
    const Graph *graph = searcher->graph;
    RoutineId routine = graph->nodes.at[node].routine;
    FOR_SUCCESSORS (next, graph, node)
        visit(searcher, next, is_in_call);
    if (is_in_call || !node_has(graph, node, NODE_RETURNS) || node_has(graph, node, NODE_RTI) ||
        searcher->returned_from[routine] == searcher->search)
        return;
    searcher->returned_from[routine] = searcher->search;
    const Proc *proc = specs_at(graph, graph->routines.at[routine].entry);
    if (proc && proc->returns & searcher->flag && has_unknown_callers(graph, routine))
        searcher->promiser = proc;
    FOR_GROUP (site, &graph->call_sites, routine)
        if (!is_speculative(graph, *site) && live_after(searcher->liveness, *site) & searcher->flag)
            VECTOR_PUSH(graph->arena, &searcher->leads, (Lead){{*site, UINT32_MAX}, false});
}

// The flag goes on from the plp of a php.
static void follow_push(Searcher *searcher, Lead lead) {
    if (!searcher->relays.at)
        searcher->relays = find_relays(searcher->graph, VISIBLE_READS);
    FOR_EACH (relay, &searcher->relays)
        if (relay->from.node == lead.point.node && relay->from.item == lead.point.item &&
            searcher->visited[2 * searcher->graph->nodes.count + relay->to.node] !=
                searcher->search) {
            searcher->visited[2 * searcher->graph->nodes.count + relay->to.node] = searcher->search;
            VECTOR_PUSH(searcher->graph->arena, &searcher->leads,
                        (Lead){{relay->to.node, relay->to.item + 1}, lead.is_in_call});
        }
}

// An item of UINT32_MAX stands for the place after the node's callee.
static void follow(Searcher *searcher, Lead lead) {
    const Graph *graph = searcher->graph;
    NodeId node = lead.point.node;
    bool has_returned = lead.point.item == UINT32_MAX;
    const Block *block = node_block(graph, node);
    for (; node_is_code(graph, node) && lead.point.item < block->end; lead.point.item++) {
        const Item *item = &graph->program->units.at[block->unit].items.at[lead.point.item];
        Effect effect = plain_effect(searcher->liveness, node, lead.point.item);
        if (effect.reads & searcher->flag && instruction_of(item)->mnemonic == OP_PHP)
            follow_push(searcher, lead);
        else if (effect.reads & searcher->flag && instruction_of(item)->flow != FLOW_BREAK)
            searcher->test = item;
        // A later .let gets the error by its own search.
        if (searcher->test || effect.kills & searcher->flag || is_written_let(item))
            return;
    }
    if (!has_returned && needed_by_callee(searcher->liveness, node) & searcher->flag)
        visit(searcher, graph->nodes.at[node].callee, true);
    if (has_returned || passes_through_callee(searcher->liveness, node) & searcher->flag)
        go_on_after(searcher, node, lead.is_in_call);
}

static void report(const Searcher *searcher, NodeId let) {
    const Graph *graph = searcher->graph;
    Diagnostics *diagnostics = graph->link->diagnostics;
    char flag = searcher->flag == FLAG_Z ? 'Z' : 'N';
    if (searcher->test)
        report_error(diagnostics, searcher->test->where,
                     "this tests %c after a .let, and could mean its result or what went before",
                     flag);
    else
        report_error(diagnostics, searcher->promiser->where,
                     "'%s' returns %c after a .let, and could mean its result or what went before",
                     proc_name(graph->program, searcher->promiser), flag);
    report_note(diagnostics, node_location(graph, let), "the .let is here");
    report_note(diagnostics, NOWHERE,
                "for its result, test the target with %s or load it; otherwise set the flag after "
                "the .let",
                searcher->flag == FLAG_Z ? "'.when TARGET == 0'" : "'.when TARGET >= $80'");
}

static void check_flag(Searcher *searcher, RegisterSet flag) {
    const Graph *graph = searcher->graph;
    searcher->flag = flag;
    searcher->search++;
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        const Item *last = graph->nodes.at[node].routine ? node_last_item(graph, node) : NULL;
        if (!last || !is_written_let(last) || !(live_after(searcher->liveness, node) & flag))
            continue;
        if (!searcher->visited) {
            searcher->visited = ARENA_ARRAY(graph->arena, uint32_t, 3 * (size_t)graph->nodes.count);
            searcher->returned_from = ARENA_ARRAY(graph->arena, uint32_t, graph->routines.count);
        }
        go_on_after(searcher, node, false);
        while (searcher->leads.count && !searcher->test && !searcher->promiser)
            follow(searcher, searcher->leads.at[--searcher->leads.count]);
        if (!searcher->test && !searcher->promiser)
            continue;
        report(searcher, node);
        searcher->test = NULL;
        searcher->promiser = NULL;
        searcher->leads.count = 0;
        searcher->search++;
        if (graph->link->diagnostics->error_count > MAX_ERRORS_SHOWN)
            return;
    }
}

void check_flags_after_lets(const Liveness *visible) {
    Searcher searcher = {visible, .graph = visible->graph};
    check_flag(&searcher, FLAG_Z);
    if (!link_has_failed(visible->graph->link))
        check_flag(&searcher, FLAG_N);
}
