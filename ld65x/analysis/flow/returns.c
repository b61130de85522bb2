// Gives a jsr the successors that it really has, where its callee moves or drops the return
// address; see rehearsal.h. The callee stays a callee, so its effects lie on the path:
//
//     jsr switch      calls switch, whose last jump counts as its return,
//     .word a, b      and goes on at a or b with the stack as it was
//
// The callee's code is then no longer in doubt. That holds only if each way into that code has been
// rehearsed, so a routine's calls are resolved all together or not at all.
#include "ld65x/analysis/flow/rehearsal.h"
#include "ld65x/analysis/flow/targets.h"

enum {
    LONGEST_LEAD_IN = 4, // in blocks
};

typedef struct {
    Graph *graph;
    Rehearsal rehearsal;
    const uint8_t *uses; // by block
    uint32_t *ways_in;   // by node: the edges and calls that lead to it
    uint32_t *claimed;   // by block: how many of its escapes only lead to a resolved call
    bool *is_pointed_at; // by node: its address is taken
    bool *seen;          // by node; all false between uses

    // Of the routine in hand.
    Memberships successors; // a site, and where it goes on; NO_NODE if it returns
    Memberships callbacks;  // a site, and what is called for it
    Indexes exits, handling, helpers, passed, stops;
    Indexes tabled; // code, once for each entry that nothing else can read
    bool only_switches;
} Resolver;

static bool is_plain_call(const Graph *graph, NodeId site) {
    return node_is_code(graph, site) && node_is_code(graph, graph->nodes.at[site].callee) &&
           node_last_item(graph, site) && node_last_item(graph, site)->kind == ITEM_INSTRUCTION &&
           node_ends_in(graph, site, OP_JSR) && !node_has(graph, site, NODE_IMPRECISE);
}

static void survey(Resolver *resolver) {
    Graph *graph = resolver->graph;
    uint32_t count = graph->blocks.blocks.count;
    resolver->claimed = ARENA_ARRAY(graph->arena, uint32_t, count);
    resolver->ways_in = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count);
    resolver->seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    resolver->rehearsal.stage = make_stage(graph);
    resolver->uses = resolver->rehearsal.stage.uses;
    resolver->is_pointed_at = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    for (NodeId node = 1; node < count; node++)
        resolver->is_pointed_at[node] = node_has(graph, node, NODE_ADDRESS_TAKEN);
    // A number most likely equals the address of such a routine by chance.
    FOR_EACH (escape, &graph->escapes)
        resolver->is_pointed_at[escape->code] = false;
    FOR_EACH (escape, &graph->escapes)
        resolver->is_pointed_at[escape->code] |=
            escape->slot || (graph->is_relied_on && !escape->is_in_record);
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        resolver->ways_in[graph->nodes.at[node].callee]++;
        FOR_SUCCESSORS (next, graph, node)
            resolver->ways_in[next]++;
    }
}

static void add_successor(Resolver *resolver, NodeId site, NodeId next) {
    VECTOR_PUSH(resolver->graph->arena, &resolver->successors, (Membership){site, next});
}

// The code that an entry leads to, by a jump or by an rts; or NO_NODE.
static NodeId code_of_entry(const Graph *graph, const Item *entry, int32_t bias) {
    NodeId code = node_of_label(graph, entry->operand.symbol);
    return entry->kind == ITEM_VALUE && entry->size == 2 && entry->operand.part == PART_WHOLE &&
                   entry->operand.addend == -bias && code && node_is_code(graph, code)
               ? code
               : NO_NODE;
}

// The code at an address in the site's own unit, and so in its bank; or NO_NODE.
static NodeId code_at_number(const Graph *graph, NodeId site, uint32_t address) {
    UnitId id = node_block(graph, site)->unit;
    const Unit *unit = node_unit(graph, site);
    FOR_EACH (fixed, &graph->fixed) {
        uint32_t distance = address - fixed->address;
        if (fixed->unit != id || distance >= fixed->size)
            continue;
        Landing landing = find_landing(unit, id, fixed->item, distance);
        NodeId code = block_of(&graph->blocks, id, landing.item);
        if (landing.unit && node_is_code(graph, code) &&
            node_has(graph, code, NODE_ADDRESS_TAKEN) &&
            node_offset(graph, code) == unit_offset_of(unit, fixed->item) + distance)
            return code;
    }
    return NO_NODE;
}

// A disassembly may have left its entries as plain bytes.
static bool add_numbers(Resolver *resolver, NodeId site, const Item *entries, int32_t bias) {
    if (entries->kind != ITEM_BYTES || entries->size % 2)
        return false;
    const uint8_t *bytes = node_unit(resolver->graph, site)->bytes.at + entries->first_byte;
    for (uint32_t i = 0; i < entries->size; i += 2) {
        NodeId code = code_at_number(resolver->graph, site,
                                     (uint32_t)((bytes[i] | bytes[i + 1] << 8) + bias));
        if (!code)
            return false;
        add_successor(resolver, site, code);
    }
    return true;
}

// The table goes on as long as its words are addresses of code. Whatever follows must have a label,
// or it might be one more entry. After a label that the program uses, entries may have other uses.
static bool add_table(Resolver *resolver, NodeId site, int32_t bias) {
    const Graph *graph = resolver->graph;
    bool is_private = true;
    NodeId table = site + 1;
    for (; node_is_data(graph, table); table++) {
        const Item *first = node_items(graph, table).at;
        if (table > site + 1 && node_block(graph, table)->named && first && first->size &&
            (resolver->uses[table] || first->size != 2) && !code_of_entry(graph, first, bias))
            break;
        is_private &= !resolver->uses[table];
        FOR_ITEMS (entry, graph, table) {
            NodeId code = code_of_entry(graph, entry, bias);
            if (!entry->size)
                continue;
            if (resolver->uses[table] & BLOCK_IS_WRITTEN ||
                (!code && !add_numbers(resolver, site, entry, bias)))
                return false;
            if (!code)
                continue;
            add_successor(resolver, site, code);
            if (is_private)
                VECTOR_PUSH(graph->arena, &resolver->tabled, code);
        }
    }
    return table > site + 1;
}

// The call must come back just after data, and no piece of that may change its size.
static bool add_skip(Resolver *resolver, NodeId site, uint32_t bytes) {
    const Graph *graph = resolver->graph;
    NodeId next = site + 1;
    while (node_is_data(graph, next))
        next++;
    if (!node_is_code(graph, next) ||
        node_offset(graph, next) - node_offset(graph, site + 1) != bytes ||
        !distance_is_final(node_unit(graph, site), node_block(graph, site + 1)->first,
                           node_block(graph, next)->first))
        return false;
    add_successor(resolver, site, next);
    return true;
}

// An address among the arguments is there for this call alone.
static void claim_arguments(Resolver *resolver, NodeId site, NodeId target) {
    const Graph *graph = resolver->graph;
    uint32_t i = 0;
    BISECT(i, graph->escapes.count, graph->escapes.at[i].by < site);
    for (; i < graph->escapes.count; i++) {
        Escape escape = graph->escapes.at[i];
        if (escape.by != site &&
            (escape.by != site + 1 || !node_is_data(graph, escape.by) || resolver->uses[escape.by]))
            break;
        if (escape.code == target && !may_be_chance(graph, &escape))
            VECTOR_PUSH(graph->arena, &resolver->tabled, target);
    }
}

static void add_all(const Graph *graph, Indexes *all, const Indexes *more) {
    FOR_EACH (node, more)
        VECTOR_PUSH(graph->arena, all, *node);
}

static bool add_site(Resolver *resolver, NodeId site) {
    const Graph *graph = resolver->graph;
    const Ending *ending = rehearse_call(&resolver->rehearsal, site);
    if (!ending || ((ending->switches || ending->leaves || ending->goes_to.count) &&
                    proc_needs_exit_code(graph->program, node_proc(graph, site))))
        return false;
    FOR_EACH (bytes, &ending->skips)
        if (!add_skip(resolver, site, *bytes))
            return false;
    if (ending->switches && ending->goes_to.count)
        return false;
    if (ending->switches &&
        !add_table(resolver, site, node_ends_in(graph, ending->exits.at[0], OP_RTS)))
        return false;
    resolver->only_switches &= !ending->skips.count && !ending->leaves && !ending->stops.count;
    FOR_EACH (next, &ending->goes_to)
        add_successor(resolver, site, *next);
    if (ending->leaves)
        add_successor(resolver, site, NO_NODE);
    FOR_EACH (target, &ending->callbacks) {
        VECTOR_PUSH(graph->arena, &resolver->callbacks, (Membership){site, *target});
        claim_arguments(resolver, site, *target);
    }
    add_all(graph, &resolver->exits, &ending->exits);
    add_all(graph, &resolver->handling, &ending->exits);
    add_all(graph, &resolver->handling, &ending->handling);
    add_all(graph, &resolver->helpers, &ending->helpers);
    add_all(graph, &resolver->passed, &ending->passed);
    FOR_EACH (stop, &ending->stops)
        add_once(&resolver->rehearsal.stage, &resolver->stops, *stop);
    return ending->skips.count || ending->switches || ending->leaves || ending->goes_to.count;
}

// True if only the rehearsed calls lead to the code that handles the return address.
static bool is_closed(Resolver *resolver, Members sites) {
    const Graph *graph = resolver->graph;
    Indexes body = {0}, shared = {0}, inner = {0};
    FOR_EACH (site, &sites)
        flood(graph, graph->nodes.at[*site].callee, FOLLOW_JUMPS, resolver->seen, &body);
    FOR_EACH (helper, &resolver->helpers)
        flood(graph, *helper, FOLLOW_JUMPS, resolver->seen, &body);
    FOR_EACH (node, &body) {
        VECTOR_PUSH(graph->arena, &inner, graph->nodes.at[*node].callee);
        FOR_SUCCESSORS (next, graph, *node)
            VECTOR_PUSH(graph->arena, &inner, next);
    }
    FOR_EACH (site, &sites)
        if (!resolver->seen[*site])
            VECTOR_PUSH(graph->arena, &inner, graph->nodes.at[*site].callee);
    FOR_EACH (node, &body)
        resolver->seen[*node] = false;
    FOR_EACH (node, &inner)
        resolver->ways_in[*node]--;
    FOR_EACH (node, &body)
        if (resolver->ways_in[*node] || resolver->is_pointed_at[*node] ||
            node_has(graph, *node, NODE_C_MAIN) || *node == graph->entry)
            flood(graph, *node, FOLLOW_JUMPS, resolver->seen, &shared);
    FOR_EACH (node, &inner)
        resolver->ways_in[*node]++;
    bool is = true;
    FOR_EACH (node, &resolver->handling)
        is &= !resolver->seen[*node];
    FOR_EACH (node, &shared)
        resolver->seen[*node] = false;
    VECTOR_RELEASE(graph->arena, &inner);
    return is;
}

// The jump led through a choice to any code whose address is taken.
static void make_return(Graph *graph, NodeId exit) {
    FOR_SUCCESSORS (choice, graph, exit)
        retire_choice(graph, choice);
    cut_edges(graph, exit);
    graph->nodes.at[exit].flags |= NODE_RETURNS;
}

// A jump must end all the paths that reach it. What lies beyond has not been rehearsed, so its
// edge is hidden from is_closed, and then counts as a way in from outside.
static bool is_closed_up_to_stops(Resolver *resolver, Members sites) {
    Graph *graph = resolver->graph;
    Indexes edges = {0};
    bool is = true;
    FOR_EACH (stop, &resolver->stops) {
        FOR_EACH (passed, &resolver->passed)
            is &= *passed != *stop;
        VECTOR_PUSH(graph->arena, &edges, graph->nodes.at[*stop].first_edge);
        graph->nodes.at[*stop].first_edge = 0;
    }
    is = is && is_closed(resolver, sites);
    for (uint32_t i = 0; i < edges.count; i++)
        graph->nodes.at[resolver->stops.at[i]].first_edge = edges.at[i];
    return is;
}

static bool resolve_calls(Resolver *resolver, Members sites, bool stops_early) {
    Graph *graph = resolver->graph;
    resolver->rehearsal.stops_early = stops_early;
    resolver->passed.count = resolver->stops.count = 0;
    resolver->successors.count = resolver->callbacks.count = resolver->tabled.count = 0;
    resolver->exits.count = resolver->handling.count = resolver->helpers.count = 0;
    resolver->only_switches = true;
    FOR_EACH (site, &sites)
        if (node_is_support(graph, graph->nodes.at[*site].callee) || !add_site(resolver, *site))
            return false;
    return resolver->handling.count && is_closed_up_to_stops(resolver, sites);
}

// What has been proved. The graph changes only at the end, so that all runs see the same one.
typedef struct {
    Memberships successors, callbacks;
    Indexes exits;
} Changes;

static void accept(Resolver *resolver, Changes *changes) {
    Graph *graph = resolver->graph;
    FOR_EACH (pair, &resolver->successors)
        VECTOR_PUSH(graph->arena, &changes->successors, *pair);
    FOR_EACH (pair, &resolver->callbacks)
        VECTOR_PUSH(graph->arena, &changes->callbacks, *pair);
    add_all(graph, &changes->exits, &resolver->exits);
    FOR_EACH (node, &resolver->handling)
        graph->nodes.at[*node].flags |=
            NODE_REHEARSED | (resolver->only_switches ? NODE_USES_TABLE : 0);
    FOR_EACH (code, &resolver->tabled)
        resolver->claimed[*code]++;
}

static void apply(Resolver *resolver, const Changes *changes) {
    Graph *graph = resolver->graph;
    FOR_EACH (exit, &changes->exits)
        make_return(graph, *exit);
    FOR_EACH (pair, &changes->successors)
        cut_edges(graph, pair->group);
    NodeId *last_site = ARENA_ARRAY(graph->arena, NodeId, graph->blocks.blocks.count);
    FOR_EACH (pair, &changes->successors) {
        NodeId site = pair->group, next = pair->member;
        if (last_site[next] != site)
            add_edge(graph, site,
                     next ? next : add_virtual_node(graph, site, NODE_RETURNS, NO_NODE));
        last_site[next] = site;
    }
    Indexes targets = {0};
    FOR_EACH (pair, &changes->callbacks) {
        VECTOR_PUSH(graph->arena, &targets, pair->member);
        if (pair != &VECTOR_LAST(&changes->callbacks) && pair[1].group == pair->group)
            continue;
        NodeId loop =
            add_callback_loop(graph, pair->group, graph->nodes.at[pair->group].callee, &targets);
        VECTOR_PUSH(graph->arena, &graph->trampolines, loop);
        graph->nodes.at[pair->group].callee = loop;
        targets.count = 0;
    }
    // Code whose address is taken only for these calls is as good as named by a .calls.
    uint32_t *escapes = ARENA_ARRAY(graph->arena, uint32_t, graph->blocks.blocks.count);
    FOR_EACH (escape, &graph->escapes)
        escapes[escape->code] += !may_be_chance(graph, escape);
    FOR_EACH (escape, &graph->escapes)
        if (escapes[escape->code] && escapes[escape->code] == resolver->claimed[escape->code])
            graph->nodes.at[escape->code].flags |= NODE_NAMED;
}

// True if the block pulls two bytes that it has not pushed.
static bool pulls_an_address(const Graph *graph, NodeId node) {
    int32_t depth = 0;
    FOR_ITEMS (item, graph, node)
        if (item->kind == ITEM_INSTRUCTION && instruction_of(item)->mnemonic != OP_PLP &&
            (depth += instruction_of(item)->pushes) <= -RETURN_ADDRESS_SIZE)
            return true;
    return false;
}

// Marks the routines that pull an address before they have pushed anything.
static void find_droppers(const Graph *graph, bool *is_suspect) {
    bool *seen = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    Indexes found = {0};
    for (NodeId site = 1; site < graph->blocks.blocks.count; site++) {
        NodeId entry = graph->nodes.at[site].callee;
        found.count = 0;
        add_if_unseen(graph->arena, entry, seen, &found);
        for (uint32_t i = 0; i < found.count; i++) {
            NodeId node = found.at[i];
            if (node_is_code(graph, node) && node_block(graph, node)->is_intricate)
                is_suspect[entry] |= pulls_an_address(graph, node);
            else
                FOR_SUCCESSORS (next, graph, node)
                    add_if_unseen(graph->arena, next, seen, &found);
        }
    }
}

// By node: data follows a call of it, or it may drop its return address. NULL if there is none.
static const bool *find_suspects(const Graph *graph) {
    bool *is_suspect = NULL, has_pulls = false;
    for (NodeId node = 1; node + 1 < graph->blocks.blocks.count; node++) {
        const Block *block = &graph->blocks.blocks.at[node];
        bool has_data = block[1].kind == BLOCK_DATA && graph->nodes.at[node].callee;
        has_pulls = has_pulls || (block->is_intricate && pulls_an_address(graph, node));
        if (!is_suspect && (has_data || has_pulls))
            is_suspect = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
        if (has_data)
            is_suspect[graph->nodes.at[node].callee] = true;
    }
    if (has_pulls)
        find_droppers(graph, is_suspect);
    return is_suspect;
}

static bool try_calls(Resolver *resolver, Members sites, Changes *changes) {
    bool is_resolved = sites.count && (resolve_calls(resolver, sites, false) ||
                                       resolve_calls(resolver, sites, true));
    if (is_resolved)
        accept(resolver, changes);
    return is_resolved;
}

// A second entry may load the index, and then run into the first. This is the last entry that one
// leads straight to, or else itself.
static NodeId shared_entry(const Graph *graph, const Groups *sites, NodeId entry) {
    NodeId last = entry, node = entry;
    for (int steps = 0; steps < LONGEST_LEAD_IN; steps++) {
        const Edge *edge = &graph->edges.at[graph->nodes.at[node].first_edge];
        if (edge->next || !edge->to || !node_is_code(graph, edge->to))
            break;
        node = edge->to;
        last = group_members(sites, node).count ? node : last;
    }
    return last;
}

void resolve_returns(Graph *graph) {
    const bool *is_suspect = graph->link->linkage ? NULL : find_suspects(graph);
    Memberships calls = {0};
    for (NodeId site = 1; is_suspect && site < graph->blocks.blocks.count; site++)
        if (is_suspect[graph->nodes.at[site].callee] && is_plain_call(graph, site))
            VECTOR_PUSH(graph->arena, &calls, (Membership){graph->nodes.at[site].callee, site});
    if (!calls.count)
        return;
    Resolver resolver = {.graph = graph};
    survey(&resolver);
    Groups sites = groups_build(graph->arena, &calls, graph->blocks.blocks.count);
    Changes changes = {0};
    Memberships left = {0};
    for (NodeId entry = 1; entry < graph->blocks.blocks.count; entry++)
        if (is_suspect[entry] && !try_calls(&resolver, group_members(&sites, entry), &changes))
            FOR_GROUP (site, &sites, entry)
                VECTOR_PUSH(graph->arena, &left,
                            (Membership){shared_entry(graph, &sites, entry), *site});
    Groups families = groups_build(graph->arena, &left, graph->blocks.blocks.count);
    for (NodeId entry = 1; entry < graph->blocks.blocks.count; entry++)
        if (group_members(&families, entry).count > group_members(&sites, entry).count)
            try_calls(&resolver, group_members(&families, entry), &changes);
    apply(&resolver, &changes);
}
