// Puts delays into the generated program, where the branches of conditions can be seen too.
//
// A padded stretch gets one on the quicker side of each branch, and one for the rest at its end. If
// others come to the branch's target too, the branch is reversed, so that both sides are its own:
//
//     bcc skip        becomes         bcs stay
//                                     (delay)
//                                     jmp skip
//                             stay    (delay)
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/frozen/frozen.h"
#include "ld65x/analysis/stretches.h"
#include "ld65x/generate/timing/delay.h"
#include "ld65x/generate/timing/timing.h"
#include "ld65x/program/linkage.h"

enum {
    TAKEN,
    NOT_TAKEN,
    LONGEST_STRAIGHT_DELAY = 64, // in bytes, where a loop cannot be used
    REVERSED_TAKEN = 2,          // the cycles that a reversed branch adds to each side
    REVERSED_NOT_TAKEN = 1,
    SHAKE_BYTES = 4,
};

// A delay that belongs to an adjustment.
typedef struct {
    uint32_t cycles, adjustment, side;
    Location where;
} Pause;

typedef struct {
    Pause before;   // after the item's labels
    Pause sides[2]; // of a branch; or the first takes the place of an ITEM_DELAY
    uint32_t adjustment;
} ItemPlan;

typedef struct {
    Link *link;
    const Graph *graph;
    const Liveness *liveness;
    const bool *is_measured; // by slot
    Editor editor;

    UnitId id;
    const Unit *unit;
    ItemPlan *plans;   // by item
    RegisterSet *live; // by item: before it
} Inserter;

static Adjustment *adjustment_at(const Inserter *inserter, uint32_t index) {
    return &inserter->link->tuning->adjustments.at[index];
}

static uint32_t adjust(const Inserter *inserter, uint32_t item) {
    Tuning *tuning = inserter->link->tuning;
    const uint32_t place[] = {inserter->id, item};
    uint32_t index = names_intern(&tuning->places, (const char *)place, sizeof place);
    while (tuning->adjustments.count <= index)
        VECTOR_PUSH(inserter->link->arena, &tuning->adjustments, (Adjustment){0});
    return inserter->plans[item].adjustment = index;
}

static NodeId node_at(const Inserter *inserter, uint32_t item) {
    return block_of(&inserter->graph->blocks, inserter->id, item);
}

// What cannot be followed exactly may need anything.
static bool is_followed(const Graph *graph, NodeId node) {
    return node_is_code(graph, node) && graph->nodes.at[node].routine &&
           !node_has(graph, node, NODE_IMPRECISE) &&
           !(node_proc(graph, node)->flags & PROC_SELFMODIFY);
}

static RegisterSet live_at_node(const Inserter *inserter, NodeId node) {
    return is_followed(inserter->graph, node) ? live_before(inserter->liveness, node) : REGS_ALL;
}

static void find_live_registers(Inserter *inserter) {
    const Graph *graph = inserter->graph;
    uint32_t count = inserter->unit->items.count;
    inserter->live = ARENA_ARRAY(graph->arena, RegisterSet, count);
    RegisterSet live = REGS_ALL;
    for (uint32_t i = count; i-- > 0;) {
        NodeId node = node_at(inserter, i);
        if (i + 1 == node_block(graph, node)->end && is_followed(graph, node))
            live = live_at_call(inserter->liveness, node);
        Effect effect = item_effect(graph, node, i);
        live = (live & (RegisterSet)~effect.kills) | effect.reads;
        inserter->live[i] = is_followed(graph, node) ? live : REGS_ALL;
    }
}

static bool is_measured(const Inserter *inserter, uint32_t item) {
    return inserter->is_measured[slot_of(&inserter->graph->blocks, inserter->id, item)];
}

// The branch's target, if it lies ahead within the stretch and nothing else leads there; or 0.
static uint32_t private_target(const Inserter *inserter, uint32_t branch, uint32_t end) {
    Operand operand = inserter->unit->items.at[branch].operand;
    const Symbol *label = operand_label(inserter->link, operand);
    if (!label || operand.addend || label->unit != inserter->id || label->item <= branch + 1 ||
        label->item >= end || is_measured(inserter, label->item))
        return 0;
    NodeId node = node_at(inserter, label->item);
    Members from = group_members(&inserter->graph->predecessors, node);
    bool is_private =
        from.count == 1 && from.at[0] == node_at(inserter, branch) &&
        node_is_code(inserter->graph, node) &&
        inserter->graph->nodes.at[node].routine == inserter->graph->nodes.at[from.at[0]].routine &&
        !node_has(inserter->graph, node, NODE_EXPORTED | NODE_ADDRESS_TAKEN);
    return is_private ? label->item : 0;
}

// A delay's size may push a branch across a page, which calls for a delay that pulls it back. So an
// adjustment that keeps turning round is shaken: it tries other sizes, and in the end more cycles.
static uint32_t shake_of(const Adjustment *adjustment) {
    return adjustment->is_hopeless ? 0 : adjustment->turns / 2;
}

static bool is_possible(int64_t cycles) {
    return cycles == 0 || cycles >= 2;
}

// Finds the least that can be added to the two sides, so that the taken one gains the difference.
static void plan_branch(Inserter *inserter, uint32_t index, uint32_t rest, uint32_t end) {
    uint32_t id = adjust(inserter, index), target = private_target(inserter, index, end);
    Adjustment *adjustment = adjustment_at(inserter, id);
    adjustment->stretch = rest;
    int64_t taken = adjustment->cycles > 0 ? adjustment->cycles : 0;
    int64_t not_taken = taken - adjustment->cycles;
    uint32_t extra = shake_of(adjustment) / SHAKE_BYTES;
    for (taken += extra, not_taken += extra;; taken++, not_taken++) {
        adjustment->is_reversed =
            extra || !is_possible(taken) || !is_possible(not_taken) || (taken && !target);
        if (!adjustment->is_reversed ||
            (is_possible(taken - REVERSED_TAKEN) && is_possible(not_taken - REVERSED_NOT_TAKEN)))
            break;
    }
    ItemPlan *plan = &inserter->plans[index];
    Location where = inserter->unit->items.at[index].where;
    taken -= adjustment->is_reversed ? REVERSED_TAKEN : 0;
    not_taken -= adjustment->is_reversed ? REVERSED_NOT_TAKEN : 0;
    plan->sides[NOT_TAKEN] = (Pause){(uint32_t)not_taken, id, NOT_TAKEN, where};
    if (adjustment->is_reversed)
        plan->sides[TAKEN] = (Pause){(uint32_t)taken, id, TAKEN, where};
    else if (taken)
        inserter->plans[target].before = (Pause){(uint32_t)taken, id, TAKEN, where};
}

static bool can_be_padded(const Inserter *inserter, uint32_t index) {
    const Item *item = &inserter->unit->items.at[index];
    return item_is_instruction(item) && instruction_of(item)->flow == FLOW_BRANCH &&
           instruction_of(item)->mode == MODE_RELATIVE && !(item->flags & ITEM_ALWAYS) &&
           !is_measured(inserter, index);
}

// Before the .endcycles; or else before the last instruction, if paths end by that.
static uint32_t place_of_rest(const Inserter *inserter, uint32_t start, uint32_t end) {
    const Item *items = inserter->unit->items.at;
    uint32_t last = end - 1;
    while (item_is_note(&items[last]))
        last--;
    Flow flow = item_is_instruction(&items[last]) ? instruction_of(&items[last])->flow : FLOW_NEXT;
    const Symbol *label = operand_label(inserter->link, items[last].operand);
    bool stays = label && label->unit == inserter->id && label->item > start && label->item <= end;
    if (flow == FLOW_NEXT || flow == FLOW_CALL || stays)
        return end;
    for (NodeId node = node_at(inserter, last) + 1; node <= node_at(inserter, end); node++)
        FOR_GROUP (from, &inserter->graph->predecessors, node)
            if (*from >= node_at(inserter, start) && *from < node_at(inserter, last))
                return end;
    uint32_t first = node_block(inserter->graph, node_at(inserter, last))->first;
    while (last > first && item_is_note(&items[last - 1]) && !item_is_timing(&items[last - 1]))
        last--;
    return last;
}

// A stretch within it keeps its own time.
static void plan_stretch(Inserter *inserter, uint32_t start) {
    const Item *items = inserter->unit->items.at;
    uint32_t end = end_of_stretch(items, start), id = adjust(inserter, start + 1);
    adjustment_at(inserter, id)->stretch = id;
    for (uint32_t i = start + 2; i < end; i++)
        if (items[i].kind == ITEM_CYCLES)
            i = end_of_stretch(items, i);
        else if (can_be_padded(inserter, i))
            plan_branch(inserter, i, id, end);
    uint32_t place = place_of_rest(inserter, start, end);
    Pause *rest = &inserter->plans[place].before;
    uint32_t cycles = rest->cycles + (uint32_t)adjustment_at(inserter, id)->cycles;
    if (!is_measured(inserter, place))
        *rest = (Pause){cycles, id, TAKEN, items[end].where};
}

// A module may be loaded anywhere.
static bool knows_pages(const Inserter *inserter) {
    const Unit *unit = inserter->unit;
    return !inserter->link->linkage || !inserter->link->linkage->written ||
           unit->align % PAGE_BYTES == 0 || (unit->within && PAGE_BYTES % unit->within == 0);
}

static void write_pause(Inserter *inserter, DelayWriter *writer, Pause pause, RegisterSet live) {
    if (!pause.cycles)
        return;
    Link *link = inserter->link;
    DelayOrder order = {pause.cycles, adjustment_at(inserter, pause.adjustment)->leads[pause.side],
                        live & REGS_TRACKED,
                        writer->encodings.ids[OP_PHX][MODE_IMPLIED] != NO_INSTRUCTION,
                        knows_pages(inserter)};
    Delay delay = plan_delay(order);
    uint32_t shake = shake_of(adjustment_at(inserter, pause.adjustment)) % SHAKE_BYTES;
    if (shake) {
        order.lead = (delay.inner ? delay.top : delay.bytes) + shake;
        delay = plan_delay(order);
    }
    if (!order.may_loop && delay.bytes > LONGEST_STRAIGHT_DELAY) {
        report_error(link->diagnostics, pause.where,
                     "a delay of %u cycles needs a loop, which may cross a page once the module is "
                     "loaded; give its proc within:256",
                     pause.cycles);
        return;
    }
    writer->where = pause.where;
    SymbolId top = write_delay(writer, &delay);
    if (top)
        VECTOR_PUSH(link->arena, &link->tuning->loops,
                    (DelayLoop){order, pause.adjustment, pause.side, top});
}

static void write_branch(Inserter *inserter, DelayWriter *writer, uint32_t index) {
    const ItemPlan *plan = &inserter->plans[index];
    const Item *item = &inserter->unit->items.at[index];
    Items *code = &writer->code->items;
    uint32_t branch = code->count;
    if (adjustment_at(inserter, plan->adjustment)->is_reversed) {
        const Symbol *label =
            item->operand.addend ? NULL : operand_label(inserter->link, item->operand);
        NodeId target = label ? node_of_label(inserter->graph, item->operand.symbol) : NO_NODE;
        writer->where = item->where;
        write_op(writer, INSTRUCTIONS[branch_inverted(item->instruction)].mnemonic, MODE_RELATIVE,
                 (Operand){0});
        write_pause(inserter, writer, plan->sides[TAKEN],
                    target ? live_at_node(inserter, target) : REGS_ALL);
        write_op(writer, OP_JMP, MODE_ABS, item->operand);
        SymbolId stay = write_label(writer);
        code->at[branch].operand.symbol = stay;
    } else {
        VECTOR_PUSH(inserter->editor.arena, code, *item);
    }
    write_pause(inserter, writer, plan->sides[NOT_TAKEN], inserter->live[index + 1]);
}

static void write_item(Inserter *inserter, uint32_t index, Cpu cpu) {
    const ItemPlan *plan = &inserter->plans[index];
    const Item *item = &inserter->unit->items.at[index];
    DelayWriter writer = {&inserter->editor,
                          .code = replace_item(&inserter->editor, inserter->id, index)};
    encodings_init(&writer.encodings, cpu);
    write_pause(inserter, &writer, plan->before, inserter->live[index]);
    if (plan->adjustment && adjustment_at(inserter, plan->adjustment)->stretch)
        adjustment_at(inserter, plan->adjustment)->mark = write_label(&writer);
    if (item->kind == ITEM_DELAY)
        write_pause(inserter, &writer, plan->sides[TAKEN], inserter->live[index]);
    else if (plan->adjustment)
        write_branch(inserter, &writer, index);
    else
        VECTOR_PUSH(inserter->editor.arena, &writer.code->items, *item);
}

static void insert_in_unit(Inserter *inserter) {
    const Items *items = &inserter->unit->items;
    inserter->plans = ARENA_ARRAY(inserter->graph->arena, ItemPlan, items->count);
    find_live_registers(inserter);
    Cpu cpu = CPU_6502;
    for (uint32_t i = 0; i < items->count; i++) {
        const Item *item = &items->at[i];
        if (item_is_instruction(item))
            cpu = item->instruction >= CMOS_PAGE ? CPU_65SC02 : CPU_6502;
        if (item_asks_for_padding(item))
            plan_stretch(inserter, i - 1);
        else if (item->kind == ITEM_DELAY)
            inserter->plans[i].sides[TAKEN] =
                (Pause){item->cycles, adjust(inserter, i), TAKEN, item->where};
        if (inserter->plans[i].adjustment || inserter->plans[i].before.cycles)
            write_item(inserter, i, cpu);
    }
}

void insert_delays(Link *link) {
    const Graph *graph = analyzed_graph(link);
    if (link_has_failed(link))
        return;
    link->tuning->loops.count = 0;
    FOR_EACH (adjustment, &link->tuning->adjustments)
        adjustment->mark = adjustment->stretch = 0;
    Inserter inserter = {link, graph, analyzed_liveness(link, ASSUME_WORST),
                         find_measured_items(graph), .editor = open_editor(link, graph->arena)};
    FOR_KEPT (id, link) {
        inserter.id = *id;
        inserter.unit = &link->program.units.at[*id];
        if (blocks_cover(&graph->blocks, *id) && unit_may_hold(inserter.unit, ITEM_DELAY))
            insert_in_unit(&inserter);
    }
    commit_edits(&inserter.editor);
}
