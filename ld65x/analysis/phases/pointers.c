// Finds each place where a value may be used as an address, or passes out of sight, and asks where
// that value comes from; see origins.h.
#include "ld65x/analysis/phases/origins.h"

#include "ld65x/analysis/flow/switches.h"
#include "ld65x/program/options.h"

typedef struct {
    Inquiry inquiry;
    const bool *is_exposed; // by UnitId: code that cannot be followed may read it
} Finder;

static const bool *find_exposed_units(const Link *link, Arena *arena) {
    bool *is_exposed = ARENA_ARRAY(arena, bool, link->program.units.count);
    FOR_KEPT (id, link) {
        if (!unit_is_opaque(&link->program, *id))
            continue;
        is_exposed[*id] = true;
        FOR_EACH (item, &link->program.units.at[*id].items) {
            Members labels = labels_of(link, item->operand, true);
            FOR_EACH (label, &labels)
                is_exposed[link->program.symbols.at[*label].unit] = true;
        }
    }
    return is_exposed;
}

// What the source names by its address may be a chip's or the system's, but for free zero page.
static bool is_seen_from_outside(const Link *link, Reach reach) {
    enum {
        FIRST_FREE = 2 // sim65 looks for its arguments below
    };
    const Unit *unit = &link->program.units.at[reach.unit];
    if (reach.unit && (unit->kind == UNIT_TEMPORARY || !(unit->flags & UNIT_PINNED)))
        return false;
    uint32_t address = (uint32_t)(unit->address + reach.first);
    const Target *target = has_start_up(link->options) ? link->options->target : NULL;
    return address >= ZERO_PAGE_END ||
           (target && (extent_holds(target->system_zero_page, address) ||
                       (address < FIRST_FREE && !target->is_cartridge)));
}

static void look_at_store(Finder *finder, Moment at, const Item *item) {
    Graph *graph = finder->inquiry.graph;
    bool has_pointer =
        ask_pointer(&finder->inquiry, at,
                    (Usage){.flags = USED_IN_THIS_PHASE | USED_TO_STORE, .where = item->where});
    Reach reach = item_reach(graph, at.node, item);
    Usage use = {.where = item->where};
    begin_use(&finder->inquiry, at, has_pointer ? WAY_STORED : WAY_OTHER);
    if (has_pointer || reach.kind == REACH_UNKNOWN ||
        (address_in_frame(graph->link, item) &&
         (depth_in_frame(graph, at) < 0 || !(item->flags & ITEM_GENERATED))) ||
        finder->is_exposed[reach.unit])
        use.flags = USED_UNSEEN;
    else if (is_seen_from_outside(graph->link, reach) && !node_is_support(graph, at.node) &&
             !address_in_frame(graph->link, item) &&
             !node_selects_banks(graph, routine_of(graph, at.node)->entry))
        use.phases = NEEDED_OUTSIDE;
    ask_stored_value(&finder->inquiry, at, use);
}

static void look_at_instruction(Finder *finder, Moment at, const Item *item) {
    Inquiry *inquiry = &finder->inquiry;
    const Graph *graph = inquiry->graph;
    const Instruction *instruction = instruction_of(item);
    Usage use = {.flags = USED_IN_THIS_PHASE, .where = item->where};
    begin_use(inquiry, at, instruction->flow == FLOW_NEXT ? WAY_ACCESS : WAY_JUMP);
    if (instruction->access & ACCESS_WRITE)
        look_at_store(finder, at, item);
    else
        ask_pointer(inquiry, at, use);
    begin_use(inquiry, at, WAY_OTHER);
    if (instruction->pushes > 0 &&
        routine_switches(graph, graph->nodes.at[at.node].routine) & SWITCH_SUSPENDS)
        ask_stored_value(inquiry, at, (Usage){.flags = USED_UNSEEN, .where = item->where});
    // A return is a jump too, if it takes what was pushed.
    bool is_rti = instruction->flow == FLOW_RETURN_FROM_INTERRUPT;
    if ((is_rti || instruction->flow == FLOW_RETURN) &&
        (graph->nodes.at[at.node].peak_depth > 0 || graph->nodes.at[at.node].exit_depth > 0 ||
         node_has(graph, at.node, NODE_IMPRECISE) || !node_has(graph, at.node, NODE_RETURNS)))
        ask_stack(inquiry, at, is_rti ? 2 : 1, use);
}

static void ask_place(Inquiry *inquiry, Moment at, Place place, Usage use) {
    const Link *link = inquiry->graph->link;
    const Symbol *label = operand_label(link, place.address);
    int64_t first = label ? operand_offset(link, place.address) : place.address.addend;
    if (place.kind >= PLACE_MEMORY)
        ask_memory(inquiry, at,
                   (Reach){REACH_EXACT, .unit = label ? label->unit : NO_UNIT, first, first + 1},
                   use);
}

// A module that is linked apart is foreign too, and so is what a ROM's vector leads to.
static bool leads_out_of_link(const Graph *graph, NodeId node) {
    if (!node_has(graph, node, NODE_INDIRECT))
        return node_has(graph, node, NODE_FOREIGN) ||
               (node && !node_is_virtual(graph, node) && node_is_in_slot(graph, node) &&
                node_block(graph, node)->kind == BLOCK_ENTRY);
    const Item *jump = node_last_item(graph, graph->nodes.at[node].block);
    return jump && instruction_of(jump)->mode == MODE_ABS_INDIRECT && !jump->operand.symbol &&
           is_seen_from_outside(graph->link, (Reach){.first = jump->operand.addend});
}

// Foreign code may keep an address that it is given, and store there.
static void look_at_foreign_call(Inquiry *inquiry, NodeId node, NodeId foreign) {
    const Graph *graph = inquiry->graph;
    if (!leads_out_of_link(graph, foreign))
        return;
    Moment at = {node, node_is_virtual(graph, node) ? 0 : node_block(graph, node)->end};
    Usage use = {NEEDED_OUTSIDE, .where = node_location(graph, node)};
    const Proc *specs = specs_at(graph, foreign);
    begin_use(inquiry, at, WAY_OTHER);
    // A declaration that gives the results is taken to have listed the parameters too.
    if (!specs || !(specs->parameter_count || specs->flags & PROC_HAS_RETURNS))
        ask_registers(inquiry, at, REGS_AXY, (Usage){.flags = USED_PERHAPS, .where = use.where});
    if (!specs)
        return;
    ask_registers(inquiry, at, proc_parameter_registers(graph->program, specs), use);
    Parameters parameters = proc_parameters(graph->program, specs);
    FOR_EACH (parameter, &parameters) {
        ask_place(inquiry, at, parameter->low, use);
        ask_place(inquiry, at, parameter->high, use);
    }
    uint32_t stacked = proc_has_optional_stack(graph->program, specs)
                           ? MAX_STACK_ARGUMENT_BYTES
                           : proc_fixed_stack_bytes(graph->program, specs);
    for (uint32_t depth = 0; depth < stacked; depth++)
        ask_stack(inquiry, at, depth, use);
}

Pointees find_pointees(Graph *graph, Arena *arena, const PhaseSet *running, Trail *trail) {
    Finder finder = {begin_inquiry(graph, arena, running), find_exposed_units(graph->link, arena)};
    finder.inquiry.trail = trail;
    for (NodeId node = 1; node < graph->nodes.count; node++) {
        if (!graph->nodes.at[node].routine)
            continue;
        look_at_foreign_call(&finder.inquiry, node, graph->nodes.at[node].callee);
        FOR_SUCCESSORS (next, graph, node)
            look_at_foreign_call(&finder.inquiry, node, next);
        if (node_is_code(graph, node))
            FOR_ITEMS (item, graph, node)
                if (item->kind == ITEM_INSTRUCTION)
                    look_at_instruction(
                        &finder, (Moment){node, unit_index_of(node_unit(graph, node), item)}, item);
    }
    return finish_inquiry(&finder.inquiry);
}
