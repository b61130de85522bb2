// The bytes of an instruction don't tell a reader of the linked file everything. `jsr $8000` may
// mean one of several banks, and `lda #0` may be patched while the program runs. So for each item
// we record its referent, the item that its operand names, and any traits: that it is patched or
// relocated, stalls the CPU, or leads to declared targets or out of the program.
#include "common/inlining.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/flow/dispatch.h"
#include "ld65x/analysis/flow/inferred.h"
#include "ld65x/analysis/flow/targets.h"
#include "ld65x/output/conclude/conclusions.h"
#include "ld65x/output/o65/module.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/target.h"

typedef struct {
    const Link *link;
    Graph *graph;
    LinkedFile *file;
    Targets targets;
    Dispatches dispatches; // each shares the number of traits up to its first jump's last
    ItemNumber *firsts;    // by UnitId: the number of its first item, or NO_ITEM
    bool *is_swept;  // by address: a store by index into code may reach it. NULL if there is none.
    bool has_traits; // an instruction may be patched or relocated, stall, or fail a check
    Indexes scratch;

    UnitId id; // with `index`, the item in hand
    const Unit *unit;
    uint32_t index;
    ItemNumber number;
} Describer;

static ItemNumber number_of(const Describer *describer, UnitId unit, uint32_t item) {
    ItemNumber first = describer->firsts[unit];
    return first == NO_ITEM ? NO_ITEM : first + item;
}

// Marks each address that a store such as `sta code,x` may patch. The flow graph marks only the
// item that the store names.
static void sweep_from(Describer *describer, const Item *store) {
    const Link *link = describer->link;
    Members labels = labels_of(link, store->operand, true);
    FOR_EACH (label, &labels) {
        if (!node_is_code(describer->graph, node_of_label(describer->graph, *label)))
            continue;
        if (!describer->is_swept)
            describer->is_swept = ARENA_ARRAY(link->arena, bool, ADDRESS_SPACE);
        int64_t first = operand_value(link, store->operand).number;
        for (int i = 0; i <= (item_is_indexed(store) ? UINT8_MAX : 0); i++)
            describer->is_swept[(uint16_t)(first + i)] = true;
    }
}

// A store whose target is not plainly one label: it is indexed, or has a computed address.
static bool is_vague_store(const Link *link, const Item *item) {
    if (!item_is_instruction(item))
        return false;
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    return instruction->access & ACCESS_WRITE && instruction->mode < MODE_ZP_INDIRECT &&
           (item_is_indexed(item) || !operand_label(link, item->operand));
}

static void add_trait(const Describer *describer, TraitKind kind, uint32_t value) {
    VECTOR_PUSH(describer->link->arena, &describer->file->traits,
                (Trait){describer->number, kind, value});
}

// PATCHED_OPERAND and PATCHED_OPCODE.
static unsigned find_patches(const Describer *describer, const Item *item) {
    const Graph *graph = describer->graph;
    uint32_t slot = slot_of(&graph->blocks, describer->id, describer->index);
    ProcId proc = node_block(graph, graph->blocks.block_of_slot[slot])->proc;
    unsigned patches = graph->patches[slot];
    if (graph->program->procs.at[proc].flags & PROC_SELFMODIFY)
        patches |= PATCHED_OPCODE;
    if (!describer->is_swept)
        return patches;
    uint32_t address = item_address(describer->link, describer->id, describer->index);
    for (uint32_t i = 0; i < INSTRUCTIONS[item->instruction].size; i++)
        if (describer->is_swept[(uint16_t)(address + i)])
            patches |= i ? PATCHED_OPERAND : PATCHED_OPCODE;
    return patches;
}

// The slot of a module that is linked apart stands for code that is not here.
static bool is_seen_code(const Describer *describer, UnitId unit) {
    const Graph *graph = describer->graph;
    return blocks_cover(&graph->blocks, unit) && describer->firsts[unit] != NO_ITEM &&
           !node_is_in_slot(graph, block_of(&graph->blocks, unit, 0));
}

// Finds the item at a numeric address. That is certain only within the same run of pinned or .org
// code as the jump, since other banks may have the same address.
static Landing find_address(const Describer *describer, uint32_t address) {
    const Unit *unit = describer->unit;
    uint32_t here = item_address(describer->link, describer->id, describer->index);
    FOR_EACH (code, &describer->graph->fixed)
        if (code->unit == describer->id && here - code->address < code->size &&
            address - code->address <= code->size &&
            unit->items.at[describer->index].offset - unit_offset_of(unit, code->item) < code->size)
            return find_landing(unit, code->unit, code->item, address - code->address);
    return (Landing){0};
}

static void describe_direct_target(const Describer *describer) {
    const Link *link = describer->link;
    const Unit *units = link->program.units.at;
    Operand operand = transfer_operand(describer->unit, describer->index);
    const Symbol *label = operand_label(link, operand);
    Landing landing =
        label ? find_landing(&units[label->unit], label->unit, label->item, operand.addend)
              : find_address(describer, (uint32_t)operand_value(link, operand).number);
    if (landing.skew || !is_seen_code(describer, landing.unit)) {
        add_trait(describer, landing.skew ? TRAIT_LEADS_ASTRAY : TRAIT_LEADS_OUT, 0);
        return;
    }
    // Only a label can tell the place before a .cycles from that after it.
    if (!label || operand.addend)
        landing.item = skip_notes(&units[landing.unit], landing.item);
    describer->file->referents.at[describer->number] =
        number_of(describer, landing.unit, landing.item);
}

// True if a .calls table has an entry that is not the program's own code, such as a routine in ROM.
// The flow graph leaves those out.
static bool names_table_with_gaps(const Graph *graph, const Item *note) {
    NodeId table = node_of_label(graph, note->operand.symbol);
    for (NodeId node = table; table && node_block(graph, node)->kind == BLOCK_DATA &&
                              (node == table || !node_block(graph, node)->named);
         node++) {
        const Block *block = node_block(graph, node);
        for (uint32_t i = block->first; i < block->end; i++) {
            const Item *entry = &graph->program->units.at[block->unit].items.at[i];
            if (entry->size && entry->kind != ITEM_ALIGN &&
                !node_is_code(graph, node_of_label(graph, entry->operand.symbol)))
                return true;
        }
    }
    return false;
}

// Leaves the targets in `scratch`. True if one of them is not the program's own code.
static bool describe_targets(Describer *describer, NodeId source, CallsPart part) {
    const Graph *graph = describer->graph;
    Indexes *nodes = &describer->scratch;
    nodes->count = 0;
    declared_targets(&describer->targets, source, describer->index, part, nodes);
    bool leads_out = false;
    FOR_EACH (node, nodes) {
        const Block *block = node_block(graph, *node);
        if (node_is_virtual(graph, *node) || !is_seen_code(describer, block->unit))
            leads_out = true;
        else
            add_trait(describer, TRAIT_TARGET, number_of(describer, block->unit, block->first));
    }
    return leads_out;
}

// A list that may not be all would only mislead the timer and run65.
static void describe_inferred_targets(const Describer *describer, NodeId source) {
    const Graph *graph = describer->graph;
    const Inference *inference = inference_at(graph, source);
    if (!is_inferred_jump(graph, source) || inference->leads_out || !graph->is_relied_on)
        return;
    FOR_EACH (target, &inference->targets)
        if (!is_seen_code(describer, node_block(graph, *target)->unit))
            return;
    FOR_EACH (target, &inference->targets) {
        const Block *block = node_block(graph, *target);
        add_trait(describer, TRAIT_TARGET, number_of(describer, block->unit, block->first));
    }
}

static void describe_declared_targets(Describer *describer) {
    Graph *graph = describer->graph;
    NodeId source = block_of(&graph->blocks, describer->id, describer->index);
    Dispatch *dispatch = find_dispatch(&describer->dispatches, source, describer->index);
    if (!dispatch) {
        describe_inferred_targets(describer, source);
        return;
    }
    bool leads_out = describe_targets(describer, source, CALLS_OF_ITS_OWN);
    if (dispatch->shared) {
        Trait last = describer->file->traits.at[dispatch->shared - 1];
        add_trait(describer, TRAIT_SAME_TARGETS, last.item);
        if (leads_out || last.kind != TRAIT_TARGET)
            add_trait(describer, TRAIT_LEADS_OUT, 0);
        return;
    }
    leads_out |= describe_targets(describer, source, CALLS_IN_COMMON) || !describer->scratch.count;
    const Item *items = describer->unit->items.at;
    for (uint32_t i = describer->index; i-- > 0 && item_is_note(&items[i]);)
        leads_out |= items[i].kind == ITEM_CALLS && names_table_with_gaps(graph, &items[i]);
    if (leads_out)
        add_trait(describer, TRAIT_LEADS_OUT, 0);
    if (is_worth_sharing(dispatch, describer->scratch.count))
        dispatch->shared = describer->file->traits.count;
}

static void describe_transfer(Describer *describer, const Item *item, bool is_patched) {
    const Link *link = describer->link;
    Mode mode = INSTRUCTIONS[item->instruction].mode;
    Flow flow = INSTRUCTIONS[item->instruction].flow;
    if (link->has_checks && operands_are_equal(item->operand, link->check_failed) &&
        (flow == FLOW_CALL || flow == FLOW_JUMP)) {
        add_trait(describer, TRAIT_FAILS_A_CHECK, 0);
        return;
    }
    bool is_direct =
        mode == MODE_RELATIVE || mode == MODE_ZP_RELATIVE || (mode == MODE_ABS && !is_patched);
    // A patched jump may run before it is patched. So its written target counts too, if that is a
    // name and not a placeholder such as $FFFF.
    if (is_direct || (mode == MODE_ABS && item->operand.symbol &&
                      *link->program.symbols.at[item->operand.symbol].name))
        describe_direct_target(describer);
    else if (mode == MODE_ABS)
        describer->file->referents.at[describer->number] = NO_ITEM;
    if (!is_direct)
        describe_declared_targets(describer);
}

// Records the stores that may halt the CPU, as one that starts DMA does. An indexed store is tried
// with every index, unless its base is in RAM.
static void describe_stalls(const Describer *describer, const Item *item) {
    const Link *link = describer->link;
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    if (!(instruction->access & ACCESS_WRITE) || instruction->size != JMP_SIZE)
        return;
    uint32_t base = (uint32_t)operand_value(link, item->operand).number;
    bool is_indexed = item_is_indexed(item) && !is_known_ram(link, base, base);
    for (uint32_t index = 0; index < (is_indexed ? PAGE_BYTES : 1U); index++) {
        Stall stall = stall_at(link, base + index);
        if (stall)
            add_trait(describer, TRAIT_STALLS, stall + PAGE_BYTES * index);
    }
}

static void describe_instruction(Describer *describer, const Item *item) {
    unsigned patches = describer->has_traits ? find_patches(describer, item) : 0;
    if (patches & PATCHED_OPERAND)
        add_trait(describer, TRAIT_PATCHED_OPERAND, 0);
    if (patches & PATCHED_OPCODE)
        add_trait(describer, TRAIT_PATCHED_OPCODE, 0);
    uint32_t step = relocation_step(describer->link, describer->id, item);
    if (step)
        add_trait(describer, TRAIT_RELOCATED, step);
    describe_stalls(describer, item);
    if (INSTRUCTIONS[item->instruction].flow != FLOW_NEXT)
        describe_transfer(describer, item, patches & PATCHED_OPERAND);
}

// An object of cc65's names its own labels by their distance from the start of their segment, so
// what is meant is where that lands.
static ItemNumber referent_of(const Describer *describer, const Item *item, const Symbol *label) {
    const Object *program = &describer->link->program;
    if (!*label->name && item->operand.addend && unit_is_opaque(program, describer->id)) {
        Landing landing = find_landing(&program->units.at[label->unit], label->unit, label->item,
                                       item->operand.addend);
        if (landing.unit)
            return number_of(describer, landing.unit, landing.item);
    }
    return number_of(describer, label->unit, label->item);
}

OUT_OF_LINE static void describe_item(Describer *describer, const Item *item, ItemNumber first) {
    describer->index = unit_index_of(describer->unit, item);
    describer->number = first + describer->index;
    const Link *link = describer->link;
    LinkedFile *file = describer->file;
    const Symbol *label = &link->program.symbols.at[item->operand.symbol];
    if (label->kind == SYMBOL_LABEL && item->size)
        file->referents.at[describer->number] = referent_of(describer, item, label);
    if (item->kind == ITEM_ORG || item->kind == ITEM_RELOC)
        VECTOR_PUSH(
            link->arena, &file->org_notes,
            (OrgNote){describer->number, item_address(link, describer->id, describer->index + 1)});
    else if (item_is_timing(item) || item->kind == ITEM_BOUND)
        add_trait(describer, TRAIT_CYCLES, item->cycles);
    else if (item->kind == ITEM_CALLS && !item->operand.symbol && !item->operand.addend)
        add_trait(describer, TRAIT_CALLS_HERE, 0);
    else if (item->flags & ITEM_UNBOUND_CALL)
        add_trait(describer, TRAIT_LEADS_OUT, 0);
    else if (item_is_instruction(item) && is_seen_code(describer, describer->id))
        describe_instruction(describer, item);
}

// True if the instruction needs only its label as its referent, given that none has traits. This is
// the common case, and describe_unit handles it directly for speed.
static bool goes_by_its_label(const Describer *describer, const Item *item, const Symbol *label) {
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    return (instruction->flow == FLOW_NEXT) |
           (((instruction->mode == MODE_ABS) | (instruction->mode == MODE_RELATIVE)) &
            !item->operand.addend & (item->operand.part == PART_WHOLE) &
            (label->unit == describer->id || is_seen_code(describer, label->unit)));
}

static void describe_unit(Describer *describer, UnitId id) {
    const Link *link = describer->link;
    const Unit *unit = &link->program.units.at[id];
    ItemNumber first = describer->firsts[id];
    if (first == NO_ITEM)
        return;
    describer->id = id;
    describer->unit = unit;
    if (describer->has_traits) {
        FOR_EACH (item, &unit->items)
            describe_item(describer, item, first);
        return;
    }
    FOR_EACH (item, &unit->items) {
        const Symbol *label = &link->program.symbols.at[item->operand.symbol];
        if (item->kind == ITEM_BYTES || (item->kind == ITEM_INSTRUCTION && !item->operand.symbol &&
                                         INSTRUCTIONS[item->instruction].flow == FLOW_NEXT))
            continue;
        if (item->kind == ITEM_INSTRUCTION && label->kind == SYMBOL_LABEL &&
            goes_by_its_label(describer, item, label))
            describer->file->referents.at[first + unit_index_of(unit, item)] =
                number_of(describer, label->unit, label->item);
        else
            describe_item(describer, item, first);
    }
}

static void sweep_from_vague_stores(Describer *describer) {
    const Link *link = describer->link;
    FOR_EACH (id, &link->order)
        if (link->units[*id].kept)
            FOR_EACH (item, &link->program.units.at[*id].items)
                if (item->operand.symbol && is_vague_store(link, item))
                    sweep_from(describer, item);
}

// The coverage of tests has to show all that they leave out, which is what the linker drops.
static void describe_dropped_proc(Describer *describer, UnitId id) {
    const Link *link = describer->link;
    const Unit *unit = &link->program.units.at[id];
    const PlacedUnit *placed = &describer->file->units.at[link->units[id].concluded_id];
    if (!link->units[id].concluded_id || placed->kept || unit->kind != UNIT_PROC)
        return;
    describer->number = placed->first_item;
    OriginId origin = written_location(&link->program.origins, unit->where).origin;
    FOR_EACH (item, &unit->items) {
        Location where = written_location(&link->program.origins, item->where);
        if (item_is_instruction(item) && item->kind != ITEM_PROLOGUE && where.origin == origin)
            add_trait(describer,
                      INSTRUCTIONS[item->instruction].flow == FLOW_BRANCH &&
                              !(item->flags & ITEM_ALWAYS)
                          ? TRAIT_DROPPED_BRANCH
                          : TRAIT_DROPPED_CODE,
                      location_line(where));
    }
}

void conclude_operands(const Link *link, LinkedFile *file) {
    Describer describer = {link, analyzed_graph(link), file, .is_swept = NULL};
    describer.targets.graph = describer.graph;
    describer.dispatches.graph = describer.graph;
    uint32_t node_count = describer.graph->nodes.count, count = number_items(file);
    describer.firsts = ARENA_ARRAY(link->arena, ItemNumber, link->program.units.count);
    for (UnitId id = 0; id < link->program.units.count; id++)
        describer.firsts[id] = concluded_item(link, file, id, 0);
    VECTOR_RESERVE(link->arena, &file->referents, count);
    file->referents.count = count;
    ItemNumber *referents = file->referents.at;
    for (uint32_t i = 0; i < count; i++)
        referents[i] = NO_ITEM;
    if (describer.graph->stores_to_code_label)
        sweep_from_vague_stores(&describer);
    describer.has_traits = describer.graph->has_patches || describer.is_swept || link->linkage ||
                           link->has_checks || may_stall(link);
    FOR_EACH (proc, &link->program.procs)
        describer.has_traits |= (proc->flags & PROC_SELFMODIFY) != 0;
    FOR_EACH (id, &link->order) {
        describe_unit(&describer, *id);
        if (link->test_driver)
            describe_dropped_proc(&describer, *id);
    }
    // Asking for targets again has made nodes that nothing leads to, and that no fact has room for.
    describer.graph->nodes.count = node_count;
}
