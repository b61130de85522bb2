#include "ld65x/generate/banks/bridge.h"

// Other procs keep only what a caller reads, but a naked one keeps its promise whoever asks. So
// what it preserves, it and the callees that leave that alone must go on keeping.
static const RegisterSet *find_promised(const Link *link) {
    const Graph *graph = analyzed_graph(link);
    const RegisterSet *changes = analyzed_changes(link)->by_routine;
    RegisterSet *promised = ARENA_ARRAY(graph->arena, RegisterSet, graph->routines.count);
    Indexes pending = {0};
    for (RoutineId routine = 1; routine < graph->routines.count; routine++) {
        const Proc *specs = specs_at(graph, graph->routines.at[routine].entry);
        promised[routine] = specs && specs->flags & PROC_NAKED ? specs->preserves : 0;
        if (promised[routine])
            VECTOR_PUSH(graph->arena, &pending, routine);
    }
    while (pending.count) {
        RoutineId routine = pending.at[--pending.count];
        FOR_GROUP (call, &graph->routine_calls, routine) {
            RoutineId callee = callee_routine(graph, *call);
            RegisterSet gained =
                promised[routine] & (RegisterSet) ~(changes[callee] | promised[callee]);
            promised[callee] |= gained;
            if (gained)
                VECTOR_PUSH(graph->arena, &pending, callee);
        }
    }
    return promised;
}

// The first whose units may move to the banks; or else that of `select`.
static uint32_t find_fixed_segment(const Link *link, const Window *window) {
    const Layout *layout = link->layout;
    if (first_banked_segment(layout) != NO_SEGMENT)
        return first_banked_segment(layout);
    const Symbol *select = operand_label(link, window->select);
    uint32_t segment = select ? segment_to_place_in(link, select->unit) : NO_SEGMENT;
    if (segment == NO_SEGMENT)
        report_error(link->diagnostics, window->where,
                     "the thunks of '%s' have no segment; give one outside it 'banked = yes'",
                     window->name);
    return segment;
}

// By node: the block that ends in the innermost .with round it, of those that switch this window.
static NodeId *find_withs(const Graph *graph, const Window *window) {
    NodeId *withs = ARENA_ARRAY(graph->arena, NodeId, graph->nodes.count);
    Indexes open = {0};
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++) {
        const Item *last = node_last_item(graph, node);
        withs[node] = open.count ? VECTOR_LAST(&open) : NO_NODE;
        if (last && last->kind == ITEM_WITH)
            VECTOR_PUSH(graph->arena, &open,
                        bank_of_with(graph->link, window, last) == NO_AREA ? withs[node] : node);
        else if (last && last->kind == ITEM_END_WITH && open.count)
            open.count--;
        else if (node_block(graph, node)->kind == BLOCK_END)
            open.count = 0;
    }
    // A choice of targets, or a tail call, stands where its block does.
    for (NodeId node = 1; node < graph->nodes.count; node++)
        FOR_SUCCESSORS (next, graph, node)
            if (node_is_virtual(graph, next) && withs[node])
                withs[next] = withs[node];
    return withs;
}

Bridge *open_bridge(Link *link, const Window *window) {
    const Graph *graph = analyzed_graph(link);
    if (link_has_failed(link))
        return NULL;
    Bridge *bridge = ARENA_NEW(graph->arena, Bridge);
    bridge->needs = find_bank_needs(link, window, find_withs(graph, window));
    open_switcher(&bridge->switcher, link, window);
    bridge->editor = open_editor(link, arena_create_within(link->arena));
    bridge->liveness = analyzed_liveness(link, ASSUME_WORST);
    bridge->promised = find_promised(link);
    bridge->fixed = find_fixed_segment(link, window);
    return bridge;
}

static void move_index(const Editor *editor, UnitId unit, uint32_t *item) {
    if (unit < editor->unit_count && editor->units[unit])
        *item = index_after_edits(editor, unit, *item);
}

// The editor's notes are wanted after the commit has dropped the facts, so it has its own arena.
void commit_bridge(Link *link, Editor editor) {
    if (editor.has_edits) {
        commit_edits(&editor);
        FOR_EACH (call, &link->far_calls)
            move_index(&editor, call->unit, &call->item);
        for (uint32_t i = 0; link->generator && i < link->generator->sites.count; i++) {
            Site *site = &link->generator->sites.at[i];
            if (site->is_call)
                move_index(&editor, site->unit, &site->call);
        }
    }
    arena_destroy(editor.arena);
}

Operand add_bank_cell(Bridge *bridge, NodeId site) {
    const Graph *graph = bridge->needs.graph;
    Link *link = graph->link;
    Unit unit = {arena_format(link->arena, "%s.(bank)", node_name(graph, site)),
                 .where = node_location(graph, site), .owner = node_block(graph, site)->proc,
                 .file = node_unit(graph, site)->file, .kind = UNIT_TEMPORARY};
    StorageKind storage =
        has_storage(link, STORAGE_ABSOLUTE) ? STORAGE_ABSOLUTE : STORAGE_ZERO_PAGE;
    LinkedUnit linked = {
        .kept_by = node_block(graph, site)->unit, .kept_at = unit.where, .is_generated = true};
    return (Operand){.symbol = add_labelled_space(link, unit, 1, storage, linked)};
}
