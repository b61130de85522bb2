#include "ld65x/analysis/flow/targets.h"

#include "ld65x/input/read/inputs.h"

#include "common/specs.h"
#include "ld65x/program/linkage.h"

#include <stdlib.h>

NodeId add_foreign_node(Graph *graph, NodeId source) {
    return add_virtual_node(graph, source, NODE_FOREIGN | NODE_RETURNS, NO_NODE);
}

NodeId add_indirect_node(Graph *graph, NodeId source) {
    return add_virtual_node(graph, source,
                            NODE_FOREIGN | NODE_INDIRECT | NODE_TAIL_CALL | NODE_RETURNS, NO_NODE);
}

void retire_choice(Graph *graph, NodeId choice) {
    if (node_is_virtual(graph, choice))
        FOR_SUCCESSORS (next, graph, choice)
            if (node_has(graph, next, NODE_INDIRECT))
                graph->nodes.at[next].flags = 0;
}

NodeId add_scatter(Graph *graph, NodeId source, UnitId id, uint32_t item, uint32_t reach) {
    uint32_t middle = unit_offset_of(&graph->program->units.at[id], item);
    NodeId scatter = add_virtual_node(graph, source, 0, NO_NODE);
    doubt_node(graph, scatter, DOUBT_STRAY_TARGET, node_location(graph, source));
    doubt_node(graph, source, DOUBT_STRAY_TARGET, node_location(graph, source));
    NodeId node = block_of(&graph->blocks, id, item);
    while (node_block(graph, node)->first > 0 && node_offset(graph, node) + reach > middle)
        node--;
    for (; node_block(graph, node)->kind != BLOCK_END && node_offset(graph, node) <= middle + reach;
         node++) {
        if (!node_is_code(graph, node))
            continue;
        doubt_node(graph, node, DOUBT_STRAY_TARGET, node_location(graph, source));
        add_edge(graph, scatter, node);
    }
    return scatter;
}

NodeId end_of_table(const Graph *graph, NodeId table) {
    NodeId end = table + 1;
    while (node_block(graph, end)->kind == BLOCK_DATA && !node_block(graph, end)->named)
        end++;
    return graph->table_ends && graph->table_ends[table] ? graph->table_ends[table] : end;
}

void table_targets(const Graph *graph, NodeId table, Indexes *found) {
    NodeId end = end_of_table(graph, table);
    uint32_t i = 0;
    BISECT(i, graph->escapes.count, graph->escapes.at[i].by < table);
    for (; i < graph->escapes.count && graph->escapes.at[i].by < end; i++) {
        // What else opaque code mentions may be entered at any moment, and may be a handler.
        NodeId code = graph->escapes.at[i].code;
        if (!node_is_opaque(graph, table) || node_has(graph, code, NODE_C_MAIN))
            VECTOR_PUSH(graph->arena, found, code);
    }
}

static NodeId data_target(Graph *graph, NodeId source, NodeId data) {
    if (node_is_other_code(graph, data) ||
        (node_is_code(graph, data + 1) &&
         node_offset(graph, data + 1) - node_offset(graph, data) <= LONGEST_OPCODE_TRICK))
        return data;
    Indexes mentioned = {0};
    table_targets(graph, data, &mentioned);
    NodeId foreign = add_foreign_node(graph, source);
    return mentioned.count ? add_callback_loop(graph, source, foreign, &mentioned) : foreign;
}

static NodeId position_target(Graph *graph, NodeId source, UnitId id, uint32_t item,
                              int32_t distance) {
    const Unit *unit = &graph->program->units.at[id];
    Landing landing = find_landing(unit, id, item, distance);
    if (!landing.unit) {
        doubt_node(graph, source, DOUBT_STRAY_TARGET, node_location(graph, source));
        return add_indirect_node(graph, source);
    }
    NodeId node = block_of(&graph->blocks, id, landing.item);
    if (node_block(graph, node)->kind == BLOCK_DATA)
        return data_target(graph, source, node);
    if (landing.skew || node_block(graph, node)->first != landing.item ||
        !distance_is_final(unit, item, landing.item))
        return add_scatter(graph, source, id, item, (uint32_t)abs(distance) + 2);
    return node;
}

static bool promise_the_same(const Object *program, const Proc *a, const Proc *b) {
    return a->preserves == b->preserves && a->returns == b->returns &&
           !((a->flags ^ b->flags) & (PROC_HAS_RETURNS | PROC_CLEANSTACK)) &&
           proc_parameter_registers(program, a) == proc_parameter_registers(program, b) &&
           proc_fixed_stack_bytes(program, a) == proc_fixed_stack_bytes(program, b);
}

// Other files' declarations say nothing of a call by the target's own code. If they did, a routine
// that is only called before the entry would claim the zero page that it uses for good.
static bool may_follow(const Graph *graph, NodeId source, const Proc *proc) {
    return !node_is_support(graph, source) ||
           graph->program->symbols.at[proc->symbol].file == node_unit(graph, source)->file;
}

// A call statement has its own declaration. A plain jsr goes by all those of its address.
static NodeId add_declared_node(const Targets *targets, NodeId source, uint32_t address) {
    Graph *graph = targets->graph;
    NodeId id = add_foreign_node(graph, source);
    Node *node = &graph->nodes.at[id];
    const Proc *procs = graph->program->procs.at;
    node->declared = targets->callee;
    FOR_EACH (proc, &graph->link->fixed_procs) {
        if (targets->callee || (uint32_t)graph->link->proc_addresses[*proc].addend != address ||
            !may_follow(graph, source, &procs[*proc]))
            continue;
        if (!node->declared)
            node->declared = *proc;
        else if (!promise_the_same(graph->program, &procs[node->declared], &procs[*proc]))
            node->flags |= NODE_DISPUTED;
    }
    if (node->declared)
        node->flags |= NODE_ORIGIN;
    return id;
}

// In a cartridge of many banks, `jsr $8123` hits the data of most. Data may name hundreds of
// routines, so all such jumps into one large table share the nodes that the first of them made.
static NodeId fixed_target(Targets *targets, NodeId source, const FixedCode *code, int32_t distance,
                           NodeId hit) {
    const uint32_t few = 16;
    Graph *graph = targets->graph;
    if (targets->into_data && targets->into_data[hit])
        return targets->into_data[hit];
    uint32_t before = graph->nodes.count;
    NodeId node = position_target(graph, source, code->unit, code->item, distance);
    if (graph->nodes.count - before <= few || !node_is_data(graph, hit))
        return node;
    if (!targets->into_data)
        targets->into_data = ARENA_ARRAY(graph->arena, NodeId, graph->blocks.blocks.count);
    return targets->into_data[hit] = node;
}

// Foreign code; or ours, where that is known to lie at the address.
static NodeId address_target(Targets *targets, NodeId source, uint32_t address) {
    Graph *graph = targets->graph;
    Indexes ours = {0};
    FOR_EACH (code, &graph->fixed) {
        if (address - code->address >= code->size)
            continue;
        int32_t distance = (int32_t)(address - code->address);
        Landing landing =
            find_landing(&graph->program->units.at[code->unit], code->unit, code->item, distance);
        NodeId hit = block_of(&graph->blocks, code->unit, landing.item);
        // Further on in a segment, what hits no block of code is meant for another bank or a ROM.
        if (code->follows &&
            !(node_is_code(graph, hit) && node_offset(graph, hit) == (uint32_t)distance))
            continue;
        VECTOR_PUSH(graph->arena, &graph->numbered, hit);
        NodeId node = fixed_target(targets, source, code, distance, hit);
        VECTOR_PUSH(graph->arena, &ours, node);
    }
    NodeId foreign = add_declared_node(targets, source, address);
    return ours.count ? add_callback_loop(graph, source, foreign, &ours) : foreign;
}

// An expression over labels may lead anywhere in their units.
static NodeId computed_target(Targets *targets, NodeId source, Operand operand) {
    Graph *graph = targets->graph;
    Members labels = labels_of(graph->link, operand, true);
    NodeId choice = add_virtual_node(graph, source, 0, NO_NODE);
    add_edge(graph, choice, add_foreign_node(graph, source));
    FOR_EACH (id, &labels) {
        const Symbol *label = &graph->program->symbols.at[*id];
        if (node_is_code(graph, node_of_label(graph, *id)))
            add_edge(graph, choice, add_scatter(graph, source, label->unit, label->item, 0x10000));
    }
    return choice;
}

NodeId direct_target(Targets *targets, NodeId source, Operand operand) {
    Graph *graph = targets->graph;
    if (!operand.symbol)
        return address_target(targets, source, (uint32_t)operand.addend);
    if (!node_of_label(graph, operand.symbol) || operand.part != PART_WHOLE)
        return computed_target(targets, source, operand);
    const Symbol *label = &graph->program->symbols.at[operand.symbol];
    return position_target(graph, source, label->unit, label->item, operand.addend);
}

void nodes_around(const Graph *graph, NodeId source, bool taken_only, Indexes *found) {
    const Block *home = node_block(graph, source);
    const Proc *proc = &graph->program->procs.at[home->proc];
    NodeId node = block_of(&graph->blocks, home->unit, home->proc ? proc->first_item : 0);
    for (; node_block(graph, node)->kind != BLOCK_END; node++) {
        const Block *block = node_block(graph, node);
        if (home->proc && block->first >= proc->end_item)
            break;
        if (block->kind == BLOCK_CODE && (!taken_only || node_has(graph, node, NODE_ADDRESS_TAKEN)))
            VECTOR_PUSH(graph->arena, found, node);
    }
}

// Code that is written as bytes is made for one address, so it is pinned. A text seldom is.
static bool lists_binaries(const Graph *graph, NodeId table) {
    bool has_entry = false;
    FOR_ITEMS (item, graph, table) {
        NodeId entry = node_of_label(graph, item->operand.symbol);
        if (item->size && (!entry || !node_is_data(graph, entry) ||
                           !(node_unit(graph, entry)->flags & UNIT_PINNED)))
            return false;
        has_entry |= item->size;
    }
    return has_entry;
}

static void named_table_targets(Graph *graph, NodeId source, NodeId table, const Item *note,
                                Indexes *found) {
    uint32_t before = found->count;
    VECTOR_PUSH(graph->arena, &graph->tables, table);
    table_targets(graph, table, found);
    if (found->count == before && lists_binaries(graph, table))
        VECTOR_PUSH(graph->arena, found, add_foreign_node(graph, source));
    if (found->count > before)
        return;
    report_error(graph->link->diagnostics, note->where,
                 "'%s' is neither code nor a table of code addresses",
                 graph->program->symbols.at[note->operand.symbol].name);
    report_note(graph->link->diagnostics, NOWHERE,
                "there is none before the next label; name the procs that this may lead to");
}

// If the code is the first row of a table of jumps, the other rows are targets too.
static void code_targets(const Graph *graph, NodeId code, Indexes *found) {
    VECTOR_PUSH(graph->arena, found, code);
    if (!node_is_code(graph, code))
        return;
    NodeId row = code + 1 + (node_block(graph, code)->kind == BLOCK_ENTRY);
    for (; node_is_code(graph, row) && node_has(graph, row, NODE_ADDRESS_TAKEN) &&
           !node_block(graph, row)->named;
         row++)
        VECTOR_PUSH(graph->arena, found, row);
}

// The loader calls the procs that the program passes to it, and those that a module names. False if
// the label stands for neither.
static bool loader_targets(Targets *targets, NodeId source, SymbolId label, Indexes *found) {
    Graph *graph = targets->graph;
    const Linkage *linkage = graph->link->linkage;
    if (!label)
        return false;
    if (label == linkage->module_label) {
        NodeId code = add_foreign_node(graph, source);
        VECTOR_PUSH(graph->arena, found, code);
        graph->nodes.at[source].flags |= NODE_COMES_BACK;
        return true;
    }
    const PassedProcs *procs =
        label == linkage->fetchers.label ? &linkage->fetchers : &linkage->streams;
    if (label != procs->label)
        return false;
    FOR_EACH (proc, &procs->seen)
        VECTOR_PUSH(graph->arena, found, direct_target(targets, source, *proc));
    if (procs->has_unseen)
        VECTOR_PUSH(graph->arena, found, add_indirect_node(graph, source));
    return true;
}

static void note_targets(Targets *targets, NodeId source, const Item *note, Indexes *found) {
    Graph *graph = targets->graph;
    Operand operand = note->operand;
    NodeId named = node_of_label(graph, operand.symbol);
    if (!operand.symbol && !operand.addend) {
        // `.calls here`: the address-taken code of this proc or unit, or else all of its code.
        uint32_t before = found->count;
        nodes_around(graph, source, true, found);
        if (found->count == before)
            nodes_around(graph, source, false, found);
    } else if (graph->link->linkage && loader_targets(targets, source, operand.symbol, found)) {
        return;
    } else if (named && node_is_data(graph, named)) {
        named_table_targets(graph, source, named, note, found);
    } else if (named || graph->program->symbols.at[operand.symbol].kind != SYMBOL_LABEL) {
        code_targets(graph, direct_target(targets, source, operand), found);
    }
}

// The notes of a .dispatch are generated, as are those of a call statement once it is spliced in.
static bool dispatches_to_data(const Graph *graph, const Item *jump, const Item *note) {
    NodeId named = node_of_label(graph, note->operand.symbol);
    if (!(note->flags & ITEM_GENERATED) || instruction_of(jump)->flow == FLOW_CALL || !named ||
        !node_is_data(graph, named))
        return false;
    report_error(graph->link->diagnostics, note->where,
                 "'%s' is data, so .dispatch cannot go there",
                 graph->program->symbols.at[note->operand.symbol].name);
    report_note(graph->link->diagnostics, NOWHERE, "list the labels; .dispatch makes the table");
    return true;
}

static bool names_table(const Graph *graph, const Item *note) {
    NodeId named = node_of_label(graph, note->operand.symbol);
    return named && node_is_data(graph, named);
}

bool declares_table(const Graph *graph, const Item *items, uint32_t index) {
    while (index-- > 0 && item_is_note(&items[index]))
        if (items[index].kind == ITEM_CALLS && names_table(graph, &items[index]))
            return true;
    return false;
}

CallsPart part_of_calls(const Graph *graph, const Item *note, bool has_table) {
    return has_table && !names_table(graph, note) ? CALLS_OF_ITS_OWN : CALLS_IN_COMMON;
}

void declared_targets(Targets *targets, NodeId source, uint32_t item, CallsPart part,
                      Indexes *found) {
    Graph *graph = targets->graph;
    const Item *items = node_unit(graph, source)->items.at;
    const Item *jump = &items[item];
    bool has_table = declares_table(graph, items, item);
    uint32_t before = found->count;
    while (item-- > 0 && item_is_note(&items[item])) {
        if (items[item].kind != ITEM_CALLS || part_of_calls(graph, &items[item], has_table) != part)
            continue;
        if (!dispatches_to_data(graph, jump, &items[item]))
            note_targets(targets, source, &items[item], found);
    }
    for (uint32_t i = before; i < found->count; i++)
        if (!node_has(graph, found->at[i], NODE_UNSEEN_USE))
            graph->nodes.at[found->at[i]].flags |= NODE_NAMED;
}
