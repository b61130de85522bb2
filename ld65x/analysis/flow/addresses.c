// Finds where the program treats code as data. Both ways of doing so change where control may go:
//
//     .word handler     ; the address escapes, so an indirect jump may lead there
//     sta patch+1       ; the instruction is patched, so its operand is not what the source says
#include "ld65x/analysis/flow/mentions.h"
#include "ld65x/program/exports.h"

typedef struct {
    Graph *graph;
    BlockId block;
    const Item *item;
    const uint8_t *uses; // by block, when first needed
    NodeId *data_ends;   // by block; made when first needed
} Scan;

static bool file_exports(const Graph *graph, NodeId node, const char *name) {
    SymbolId symbol = find_export(graph->link, name);
    return symbol && graph->program->symbols.at[symbol].file == node_unit(graph, node)->file;
}

// True if this use of the code by cc65's library is how a C program starts: it names the start-up
// code, or it is the start-up code or callmain that names main. No interrupt comes that way.
static bool starts_c_program(const Scan *scan, NodeId code) {
    const Graph *graph = scan->graph;
    if (file_exports(graph, code, "__STARTUP__") && node_unit(graph, code)->flags & UNIT_DECODED)
        return true;
    return (code == node_of_label(graph, find_export(graph->link, "_main")) ||
            code == node_of_label(graph, find_export(graph->link, "callmain"))) &&
           (file_exports(graph, scan->block, "callmain") ||
            file_exports(graph, scan->block, "__STARTUP__"));
}

static void take(Scan *scan, NodeId code) {
    Graph *graph = scan->graph;
    bool is_unseen = node_is_opaque(graph, scan->block) || scan->item->flags & ITEM_OTHER_CODE ||
                     scan->item->kind == ITEM_OTHER_OPERAND;
    graph->nodes.at[code].flags |= !is_unseen ? NODE_ADDRESS_TAKEN
                                   : starts_c_program(scan, code)
                                       ? NODE_C_MAIN
                                       : NODE_ADDRESS_TAKEN | NODE_UNSEEN_USE;
    uint32_t slot =
        node_slot(graph, scan->block, unit_index_of(node_unit(graph, scan->block), scan->item));
    VECTOR_PUSH(graph->arena, &graph->escapes,
                (Escape){scan->block, code, scan->item->where, slot, false});
}

// True if the block could be one row of a jump table. The jumps that loops and .let generate
// cannot.
static bool ends_like_row(const Graph *graph, BlockId id) {
    const Block *block = &graph->blocks.blocks.at[id];
    uint32_t last = block_last_instruction(graph->program, block);
    if (last == block->end)
        return false;
    const Item *item = &graph->program->units.at[block->unit].items.at[last];
    Flow flow = instruction_of(item)->flow;
    return flow == FLOW_RETURN || (flow == FLOW_JUMP && !(item->flags & ITEM_GENERATED));
}

// Unnamed code after a jump, like the rows of a table of jmps, is reached by adding to the label.
static void take_with_followers(Scan *scan, NodeId code) {
    const Graph *graph = scan->graph;
    take(scan, code);
    if (is_from_c(graph->link, node_block(graph, code)->unit))
        return;
    NodeId row = code + (node_block(graph, code)->kind == BLOCK_ENTRY);
    for (; node_is_code(graph, row) && ends_like_row(graph, row); row++) {
        const Block *next = node_block(graph, row + 1);
        if (next->kind != BLOCK_CODE || next->named)
            break;
        take(scan, row + 1);
    }
    // So are the procs of a row that is tied for that reason.
    const LinkedUnit *units = graph->link->units;
    UnitId id = node_block(graph, code)->unit;
    while (units[id = units[id].falls_into].held.kind == DOUBT_STRIDE &&
           blocks_cover(&graph->blocks, id))
        take(scan, block_of(&graph->blocks, id, 0));
}

static Landing land(const Graph *graph, const Symbol *label, int64_t distance) {
    return find_landing(&graph->program->units.at[label->unit], label->unit, label->item, distance);
}

static void patch(Graph *graph, const Symbol *label, int32_t distance, bool indexed) {
    Landing landing = land(graph, label, distance);
    if (!landing.unit)
        return;
    const Unit *unit = &graph->program->units.at[landing.unit];
    uint32_t item = skip_notes(unit, landing.item);
    NodeId node = block_of(&graph->blocks, landing.unit, item);
    if (item < unit->items.count && find_skip(unit, item).instruction)
        graph->patches[slot_of(&graph->blocks, landing.unit, item)] |= PATCHED_OPCODE;
    if (item == unit->items.count || !node_is_code(graph, node))
        return;
    if (item > 0 && unit->items.at[item].kind == ITEM_DISPLACEMENT) {
        item--;
        landing.skew = 2;
    }
    graph->patches[slot_of(&graph->blocks, landing.unit, item)] |=
        landing.skew ? PATCHED_OPERAND : PATCHED_OPCODE;
    graph->has_patches = true;
    graph->has_patched_opcodes |= !landing.skew;
    if (indexed || !landing.skew || !distance_is_final(unit, label->item, item))
        doubt_node(graph, node, DOUBT_PATCHED_CODE, unit->items.at[item].where);
}

// The first block from here on that is no data.
static NodeId end_of_data(Scan *scan, NodeId node) {
    const Graph *graph = scan->graph;
    if (!scan->data_ends) {
        scan->data_ends = ARENA_ARRAY(graph->arena, NodeId, graph->blocks.blocks.count);
        for (NodeId id = graph->blocks.blocks.count; id-- > 1;)
            scan->data_ends[id] =
                node_block(graph, id)->kind == BLOCK_DATA ? scan->data_ends[id + 1] : id;
    }
    return scan->data_ends[node];
}

// Code for another CPU may run on into ours, however it is entered.
static void take_what_follows(Scan *scan, NodeId other_code) {
    NodeId end = end_of_data(scan, other_code);
    if (node_is_code(scan->graph, end) && end != end_of_data(scan, scan->block))
        take(scan, end);
}

static bool take_if_code(Scan *scan, const Symbol *label, int64_t distance) {
    Landing landing = land(scan->graph, label, distance);
    if (!landing.unit || landing.skew)
        return false;
    NodeId node = block_of(&scan->graph->blocks, landing.unit, landing.item);
    if (node_is_code(scan->graph, node) && !is_data_proc(scan->graph, node))
        take_with_followers(scan, node);
    else if (node_is_other_code(scan->graph, node))
        take_what_follows(scan, node);
    return true;
}

// `states-2` is for an index that counts from 1, and has nothing to do with the code before that.
static bool is_base_of_table(const Graph *graph, const Symbol *label, int32_t distance) {
    const Unit *unit = &graph->program->units.at[label->unit];
    uint32_t first = skip_notes(unit, label->item);
    return !graph->is_relied_on && distance < 0 && first < unit->items.count &&
           unit->items.at[first].kind == ITEM_VALUE && unit->items.at[first].operand.symbol;
}

// `f-1` is an address for rts to go to. Any other address inside an instruction may be that too,
// or a pointer to patch it through.
static void take_address(Scan *scan, const Symbol *label, int32_t distance) {
    if (is_base_of_table(scan->graph, label, distance) ||
        take_if_code(scan, label, distance == -1 ? 0 : distance))
        return;
    take_if_code(scan, label, (int64_t)distance + 1);
    patch(scan->graph, label, distance, false);
}

static uint8_t uses_of(Scan *scan, NodeId block) {
    if (!scan->uses)
        scan->uses = find_block_uses(scan->graph);
    return scan->uses[block];
}

// True if the item in hand adds to the code's low byte, or takes a high byte that has no low one.
static bool is_base_of_sum(Scan *scan, NodeId code) {
    const Item *item = scan->item, *last = node_last_item(scan->graph, scan->block);
    if (!item_is_instruction(item) || !node_is_code(scan->graph, code) ||
        is_from_c(scan->graph->link, node_block(scan->graph, code)->unit))
        return false;
    if (item->operand.part == PART_HIGH)
        return !(uses_of(scan, code) & BLOCK_LOW_BYTE_IS_TAKEN);
    if (instruction_of(item)->mnemonic == OP_LDA)
        do
            item += item < last;
        while (item < last && instruction_of(item)->mnemonic == OP_CLC);
    return instruction_of(item)->mnemonic == OP_ADC || instruction_of(item)->mnemonic == OP_ORA;
}

// Distances such as `second-first` are mere numbers by now. So a sum may be meant for any code in
// reach that nothing names or runs into, and for each row of a table of jumps.
static void take_summed(Scan *scan, NodeId base) {
    const Graph *graph = scan->graph;
    bool is_row = true;
    for (NodeId node = base + 1; node_block(graph, node)->kind != BLOCK_END &&
                                 node_offset(graph, node) < node_offset(graph, base) + PAGE_BYTES;
         node++) {
        is_row &= node_items(graph, node - 1).count == 1 && node_ends_in(graph, node - 1, OP_JMP);
        if (!node_is_code(graph, node) || node == graph->entry || is_data_proc(graph, node) ||
            !node_block(graph, node)->named)
            continue;
        if ((is_row && node_items(graph, node).count == 1 && node_ends_in(graph, node, OP_JMP)) ||
            (!(uses_of(scan, node) & BLOCK_IS_MENTIONED) &&
             (!node_is_code(graph, node - 1) || ends_like_row(graph, node - 1))))
            take(scan, node);
    }
}

static bool stores_directly(const Instruction *instruction) {
    return instruction->access & ACCESS_WRITE && instruction->mode < MODE_ZP_INDIRECT;
}

static void scan_label(Scan *scan, SymbolId id, int32_t distance, bool exact) {
    const Symbol *label = &scan->graph->program->symbols.at[id];
    if (!blocks_cover(&scan->graph->blocks, label->unit) ||
        unit_is_opaque(scan->graph->program, label->unit))
        return;
    const Instruction *instruction = instruction_of(scan->item);
    if (scan->item->kind == ITEM_OTHER_OPERAND) {
        take_if_code(scan, label, distance);
    } else if (item_uses_value(scan->item)) {
        take_address(scan, label, distance);
        if (is_base_of_sum(scan, node_of_label(scan->graph, id)))
            take_summed(scan, node_of_label(scan->graph, id));
    } else if (!stores_directly(instruction)) {
        // Code that is read by index is being copied, to run where we cannot see it called.
        if (distance == 0 || distance == -1)
            take_if_code(scan, label, 0);
    } else {
        bool indexed = instruction->mode != MODE_ZP && instruction->mode != MODE_ABS;
        patch(scan->graph, label, distance, indexed || !exact);
        scan->graph->stores_to_code_label |=
            node_is_code(scan->graph, node_of_label(scan->graph, id));
    }
}

static bool may_take_or_patch(const Item *item) {
    const Instruction *instruction = instruction_of(item);
    bool reads_by_index = instruction->access == ACCESS_READ &&
                          (instruction->mode == MODE_ABS_X || instruction->mode == MODE_ABS_Y);
    return item_uses_value(item) ||
           (item->kind == ITEM_OTHER_OPERAND && item->use == OTHER_BRANCH) ||
           (item_is_instruction(item) && (stores_directly(instruction) || reads_by_index));
}

// If the opcode is patched, as when a `bit` becomes a `jsr`, its operand may be a target.
static void take_if_rewritten(Scan *scan, uint32_t slot) {
    const Graph *graph = scan->graph;
    const Symbol *label = operand_label(graph->link, scan->item->operand);
    if (graph->patches[slot] & PATCHED_OPCODE && label &&
        instruction_of(scan->item)->flow == FLOW_NEXT && blocks_cover(&graph->blocks, label->unit))
        take_if_code(scan, label, scan->item->operand.addend);
}

static void scan_item(Scan *scan) {
    Operand operand = scan->item->operand;
    if (scan->graph->program->symbols.at[operand.symbol].kind == SYMBOL_LABEL) {
        scan_label(scan, operand.symbol, operand.addend, true);
        return;
    }
    Members labels = labels_of(scan->graph->link, operand, true);
    FOR_EACH (label, &labels)
        scan_label(scan, *label, 0, false);
}

static void scan_unit(Scan *scan, UnitId id) {
    const Graph *graph = scan->graph;
    const Unit *unit = &graph->program->units.at[id];
    FOR_EACH (item, &unit->items) {
        if (!item->operand.symbol)
            continue;
        scan->item = item;
        scan->block = block_of(&graph->blocks, id, unit_index_of(unit, item));
        if (may_take_or_patch(item))
            scan_item(scan);
        if (graph->has_patched_opcodes)
            take_if_rewritten(scan, slot_of(&graph->blocks, id, unit_index_of(unit, item)));
    }
}

// A parameter may be the operand of an instruction, which call statements then patch.
static void patch_place(Graph *graph, Place place) {
    const Symbol *label =
        place.kind == PLACE_MEMORY ? operand_label(graph->link, place.address) : NULL;
    if (label && blocks_cover(&graph->blocks, label->unit))
        patch(graph, label, place.address.addend, false);
}

void find_code_addresses(Graph *graph) {
    graph->patches = ARENA_ARRAY(graph->arena, uint8_t, graph->blocks.slot_count);
    FOR_EACH (parameter, &graph->program->parameters) {
        patch_place(graph, parameter->low);
        patch_place(graph, parameter->high);
    }
    FOR_EACH (remote, &graph->remote_patches)
        patch(graph, &graph->program->symbols.at[remote->label], remote->distance, remote->is_open);
    // A patch may come later in the program than its instruction, which takes a second scan to see.
    Scan scan = {.graph = graph};
    for (int scans = 0; scans < 1 + graph->has_patched_opcodes; scans++) {
        graph->escapes.count = 0;
        for (UnitId id = 1; id < graph->program->units.count; id++)
            if (blocks_cover(&graph->blocks, id))
                scan_unit(&scan, id);
    }
}
