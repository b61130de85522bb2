// The first step towards live ranges: lists what each item does to each temporary. `sta tmp+1`
// kills the value of one byte, `sta tmp,x` may write any byte and kills none, and `lda #<tmp` lets
// the address escape, which is refused without .own. The temporaries are then cut into slices, and
// each such mention becomes a use of the slices that it touches.
#include "common/specs.h"
#include "common/text.h"
#include "ld65x/analysis/memory/pointers.h"
#include "ld65x/analysis/temporaries/indexes.h"
#include "ld65x/analysis/temporaries/scratch.h"

enum {
    WHOLE = UINT32_MAX
};

// A use before the temporary is sliced.
typedef struct {
    TemporaryId temporary;
    NodeId node;
    uint32_t item;
    uint32_t offset; // or WHOLE
    Location where;
    uint8_t effects;
} Mention;

// The last time that a temporary's address was taken under .own.
typedef struct {
    ProcId proc;
    bool for_whole_proc;
    Operand operand;
    bool has_named_owner; // by any .own so far
    bool has_high_byte;   // that too has been taken
} Claim;

typedef struct {
    LiveRanges *ranges;
    const Graph *graph;
    const Object *program;
    VECTOR(Mention) mentions;
    Memberships cuts;
    Memberships holders;
    Claim *claims; // by temporary
    VECTOR(Taking) takings;
    Indexes neighbours;
    NodeId node;
    const Unit *unit;
    uint32_t item;
} Scan;

static const Item *current_item(const Scan *scan) {
    return &scan->unit->items.at[scan->item];
}

static ProcId current_proc(const Scan *scan) {
    ProcId proc = node_block(scan->graph, scan->node)->proc;
    return proc || scan->unit->kind != UNIT_SECTION ? proc : scan->unit->owner;
}

static bool passes_masked_argument(const Scan *scan, TemporaryId id, uint8_t effects) {
    const LiveRanges *ranges = scan->ranges;
    return node_has(scan->graph, scan->node, NODE_MASKED) && effects & USE_WRITES &&
           current_item(scan)->flags & ITEM_GENERATED &&
           !ranges->link->units[ranges->temporaries.at[id].unit].is_generated;
}

static void mention(Scan *scan, TemporaryId id, uint32_t offset, uint8_t effects) {
    RoutineId routine = scan->graph->nodes.at[scan->node].routine;
    if (!routine)
        return; // dead code
    // If the routine is imprecise, we can't tell what runs next. So no store in it may be taken to
    // kill a value, and its temporaries stay live throughout.
    if (passes_masked_argument(scan, id, effects)) {
        effects |= USE_MASKED;
    } else if (scan->graph->routines.at[routine].doubt.kind) {
        add_doubt(&scan->ranges->link->units[scan->ranges->temporaries.at[id].unit].held,
                  scan->graph->routines.at[routine].doubt);
        effects &= (uint8_t)~USE_KILLS;
        VECTOR_PUSH(scan->ranges->arena, &scan->holders, (Membership){id, routine});
    }
    VECTOR_PUSH(scan->ranges->arena, &scan->mentions,
                (Mention){id, scan->node, scan->item, offset, current_item(scan)->where, effects});
    if (offset != WHOLE && scan->ranges->temporaries.at[id].size > LARGEST_BYTEWISE)
        VECTOR_PUSH(scan->ranges->arena, &scan->cuts, (Membership){id, offset});
}

static void hold_in_proc(Scan *scan, TemporaryId id, ProcId proc) {
    RoutineId last = NO_ROUTINE;
    FOR_GROUP (node, &scan->ranges->proc_nodes, proc) {
        RoutineId routine = scan->graph->nodes.at[*node].routine;
        if (routine && routine != last)
            VECTOR_PUSH(scan->ranges->arena, &scan->holders, (Membership){id, last = routine});
    }
}

static void own_forever(const Scan *scan, Temporary *temporary, DoubtKind kind) {
    temporary->owned = true;
    make_exclusive(scan->ranges, temporary, (Doubt){kind, current_item(scan)->where});
}

static void own(Scan *scan, TemporaryId id, const Item *note) {
    Temporary *temporary = &scan->ranges->temporaries.at[id];
    NodeId named = node_of_label(scan->graph, note->operand.symbol);
    const Symbol *symbol = &scan->program->symbols.at[note->operand.symbol];
    ProcId proc = note->operand.symbol ? node_block(scan->graph, named)->proc : current_proc(scan);
    temporary->owned = true;
    if (proc)
        hold_in_proc(scan, id, proc);
    else if (named || symbol->kind != SYMBOL_LABEL) // not a dropped proc, which never runs
        own_forever(scan, temporary, DOUBT_OWNED_BY_NO_PROC);
    scan->claims[id] = (Claim){
        current_proc(scan), !note->operand.symbol, current_item(scan)->operand,
        scan->claims[id].has_named_owner || note->operand.symbol, scan->claims[id].has_high_byte};
}

// One .own is enough for a proc, and for the two halves of an address.
static bool is_claimed(const Scan *scan, TemporaryId id) {
    const Claim *claim = &scan->claims[id];
    Operand operand = current_item(scan)->operand;
    if (!scan->ranges->temporaries.at[id].owned || claim->proc != current_proc(scan))
        return false;
    return claim->for_whole_proc ||
           (claim->operand.symbol == operand.symbol && claim->operand.part != operand.part);
}

static void take_address(Scan *scan, TemporaryId id) {
    const Item *items = scan->unit->items.at;
    bool owned = false;
    for (uint32_t i = scan->item; i-- > 0 && item_is_note(&items[i]);) {
        if (items[i].kind == ITEM_OWN) {
            own(scan, id, &items[i]);
            owned = true;
        }
    }
    if (scan->ranges->temporaries.at[id].is_from_c) {
        if (!is_claimed(scan, id))
            own(scan, id, &(Item){.kind = ITEM_OWN});
        mention(scan, id, WHOLE, USE_SETS);
        return;
    }
    if (owned || is_claimed(scan, id)) {
        VECTOR_PUSH(
            scan->ranges->arena, &scan->takings,
            (Taking){scan->node, scan->item, .target = scan->ranges->temporaries.at[id].unit});
        scan->claims[id].has_high_byte |= current_item(scan)->operand.part == PART_HIGH;
        if (!scan->claims[id].has_named_owner)
            mention(scan, id, WHOLE, USE_SETS); // from here on, a pointer may write it
        return;
    }
    scan->ranges->temporaries.at[id].reported = true;
    Diagnostics *diagnostics = scan->ranges->link->diagnostics;
    report_error(diagnostics, current_item(scan)->where,
                 "this takes the address of the temporary '%s', whose bytes are shared",
                 temporary_unit(scan->ranges, &scan->ranges->temporaries.at[id])->name);
    report_note(diagnostics, NOWHERE,
                "put .own before it to keep it whole while this proc runs, or .own NAME, ... while "
                "those procs do");
}

static void access_bytes(Scan *scan, TemporaryId id, int64_t offset, uint32_t count,
                         uint8_t effects) {
    const Temporary *temporary = &scan->ranges->temporaries.at[id];
    if (offset >= 0 && offset + count <= temporary->size) {
        for (uint32_t i = 0; i < count; i++)
            mention(scan, id, (uint32_t)offset + i, effects);
        return;
    }
    const Unit *unit = temporary_unit(scan->ranges, temporary);
    Diagnostics *diagnostics = scan->ranges->link->diagnostics;
    report_error(diagnostics, current_item(scan)->where,
                 "offset %lld is outside the temporary '%s', which has %u byte%s",
                 (long long)(offset < 0 || offset >= unit->size ? offset : offset + count - 1),
                 unit->name, unit->size, plural(unit->size));
    report_note(diagnostics, unit->where,
                "declared here; its neighbours in memory may be anything");
}

static void note_naming(const Scan *scan, Temporary *temporary) {
    ProcId proc = current_proc(scan);
    temporary->widely_named |= !proc || (temporary->sole_proc && temporary->sole_proc != proc);
    temporary->sole_proc = temporary->widely_named ? NO_PROC : proc;
}

// Only small variables are followed byte by byte. An access outside one is in code that never runs.
static bool is_vague_access_by_c(const Scan *scan, TemporaryId id) {
    const Temporary *temporary = &scan->ranges->temporaries.at[id];
    const Item *item = current_item(scan);
    if (!temporary->is_from_c || !operand_label(scan->ranges->link, item->operand))
        return false;
    int64_t offset = operand_offset(scan->ranges->link, item->operand);
    return item_is_indexed(item) || temporary->size > LARGEST_BYTEWISE || offset < 0 ||
           offset >= temporary->size;
}

static void access(Scan *scan, TemporaryId id) {
    const Item *item = current_item(scan);
    if (is_vague_access_by_c(scan, id)) {
        const Instruction *instruction = instruction_of(item);
        Access kind = mode_reads_pointer(instruction->mode) ? ACCESS_READ : instruction->access;
        mention(scan, id, WHOLE,
                (kind & ACCESS_READ ? USE_READS : 0) |
                    (kind & ACCESS_WRITE ? USE_WRITES | USE_SETS : 0));
        return;
    }
    Reach reach = item_reach(scan->ranges->graph, scan->node, item);
    uint8_t effects = reach.access & ACCESS_READ ? USE_READS : 0;
    if (reach.access & ACCESS_WRITE)
        effects |= USE_WRITES | USE_SETS;
    if (reach.kind == REACH_EXACT && !reach.is_indexed) {
        access_bytes(scan, id, reach.first, reach.width,
                     effects & USE_WRITES ? effects | USE_KILLS : effects);
        return;
    }
    mention(scan, id, WHOLE, effects);
    scan->neighbours.count = 0;
    if (reach.kind != REACH_UNKNOWN)
        check_index(scan->ranges, scan->node, item, reach, &scan->neighbours);
    FOR_EACH (neighbour, &scan->neighbours) {
        note_naming(scan, &scan->ranges->temporaries.at[*neighbour]);
        mention(scan, *neighbour, WHOLE, effects);
    }
}

static void scan_label(Scan *scan, SymbolId label) {
    const Symbol *symbol = &scan->program->symbols.at[label];
    TemporaryId id = scan->ranges->temporary_of_unit[symbol->unit];
    if (!id)
        return;
    const Item *item = current_item(scan);
    Temporary *temporary = &scan->ranges->temporaries.at[id];
    temporary->start =
        (Operand){label, -(int32_t)label_offset(scan->ranges->link, symbol), PART_WHOLE};
    note_naming(scan, temporary);
    if (item->kind == ITEM_FRESH)
        mention(scan, id, WHOLE, USE_WRITES | USE_KILLS | USE_SETS);
    else if (scan->program->files.at[scan->unit->file].is_opaque)
        own_forever(scan, temporary, DOUBT_OPAQUE_USE);
    else if (item->flags & ITEM_OTHER_CODE || item->kind == ITEM_OTHER_OPERAND)
        own_forever(scan, temporary, DOUBT_OTHER_CPU);
    else if (item_accesses_memory(item))
        access(scan, id);
    else
        take_address(scan, id);
}

static void read_place(Scan *scan, Place place) {
    const Symbol *label = operand_label(scan->ranges->link, place.address);
    TemporaryId id = label ? scan->ranges->temporary_of_unit[label->unit] : NO_TEMPORARY;
    if (id)
        access_bytes(scan, id, operand_offset(scan->ranges->link, place.address), 1, USE_READS);
}

// Foreign code reads its parameters where we cannot see it.
static void scan_foreign_call(Scan *scan, const Item *item) {
    const Link *link = scan->ranges->link;
    FOR_EACH (id, &link->fixed_procs) {
        Parameters parameters = proc_parameters(scan->program, &scan->program->procs.at[*id]);
        if (link->proc_addresses[*id].addend != item->operand.addend)
            continue;
        FOR_EACH (parameter, &parameters) {
            read_place(scan, parameter->low);
            read_place(scan, parameter->high);
        }
    }
}

static void scan_scratch(Scan *scan) {
    const LiveRanges *ranges = scan->ranges;
    ScratchUse use = find_scratch_use(ranges, scan->node, current_item(scan));
    FOR_BYTES(address, &use.addresses)
    mention(scan, (TemporaryId)(scratch_at(ranges, address) - ranges->temporaries.at), 0,
            use.effects);
}

static void scan_item(Scan *scan) {
    const Item *item = current_item(scan);
    Operand operand = item->operand;
    const Symbol *symbol = &scan->program->symbols.at[operand.symbol];
    if (item->kind == ITEM_FRESH && (symbol->kind != SYMBOL_LABEL ||
                                     scan->program->units.at[symbol->unit].kind != UNIT_TEMPORARY))
        report_error(scan->ranges->link->diagnostics, item->where,
                     ".fresh needs a temporary, declared with .ztemp or .temp");
    if (scan->ranges->link->scratch)
        scan_scratch(scan);
    if (item->kind != ITEM_FRESH && item_is_note(item))
        return;
    if (!operand.symbol) {
        if (item_is_instruction(item) && !item_accesses_memory(item) &&
            instruction_of(item)->mode == MODE_ABS)
            scan_foreign_call(scan, item);
        return;
    }
    if (symbol->kind == SYMBOL_LABEL) {
        scan_label(scan, operand.symbol);
        return;
    }
    Members labels = labels_of(scan->ranges->link, operand, true);
    FOR_EACH (label, &labels)
        scan_label(scan, *label);
}

static void add_slice(LiveRanges *ranges, TemporaryId id, uint32_t offset, uint32_t end) {
    if (end > offset)
        VECTOR_PUSH(ranges->arena, &ranges->slices, (Slice){id, offset, end - offset});
}

static void cut_large(LiveRanges *ranges, TemporaryId id, uint32_t size, Indexes named) {
    sort_indexes(&named);
    uint32_t done = 0;
    FOR_EACH (offset, &named) {
        if (*offset < done)
            continue;
        add_slice(ranges, id, done, *offset);
        done = *offset + 1;
        add_slice(ranges, id, *offset, done);
    }
    add_slice(ranges, id, done, size);
}

// Cuts small temporaries byte by byte, and large ones around each offset in `cuts`.
static void cut_slices(LiveRanges *ranges, Memberships *cuts) {
    Groups named = groups_build(ranges->arena, cuts, ranges->temporaries.count);
    for (TemporaryId id = 1; id < ranges->temporaries.count; id++) {
        Temporary *temporary = &ranges->temporaries.at[id];
        uint32_t size = temporary->size;
        temporary->first_slice = ranges->slices.count;
        if (size > LARGEST_BYTEWISE)
            cut_large(
                ranges, id, size,
                (Indexes){named.members + named.starts[id], group_members(&named, id).count, 0});
        else
            for (uint32_t offset = 0; offset < size; offset++)
                add_slice(ranges, id, offset, offset + 1);
        temporary->end_slice = ranges->slices.count;
    }
}

static SliceId slice_at(const LiveRanges *ranges, const Temporary *temporary, uint32_t offset) {
    SliceId next = temporary->first_slice + 1;
    BISECT(next, temporary->end_slice, ranges->slices.at[next].offset <= offset);
    return next - 1;
}

static void add_uses(LiveRanges *ranges, const Mention *mention, uint32_t writes_before) {
    const Temporary *temporary = &ranges->temporaries.at[mention->temporary];
    bool whole = mention->offset == WHOLE;
    SliceId first = whole ? temporary->first_slice : slice_at(ranges, temporary, mention->offset);
    for (SliceId slice = first; slice < (whole ? temporary->end_slice : first + 1); slice++) {
        if (mention->effects & USE_WRITES) {
            VECTOR_PUSH(ranges->arena, &ranges->writes, ranges->uses.count);
            ranges->first_write[mention->node + 1]++;
        }
        Use use = {slice,         mention->node,  mention->item,
                   writes_before, mention->where, mention->effects};
        VECTOR_PUSH(ranges->arena, &ranges->uses, use);
    }
}

static void slice_mentions(LiveRanges *ranges, Scan *scan) {
    uint32_t node_count = ranges->graph->nodes.count;
    ranges->first_write = ARENA_ARRAY(ranges->arena, uint32_t, node_count + 1);
    VECTOR_RESERVE(ranges->arena, &ranges->uses, scan->mentions.count);
    FOR_EACH (mention, &scan->mentions)
        add_uses(ranges, mention, ranges->writes.count);
    VECTOR_RELEASE(ranges->arena, &scan->mentions);
    for (NodeId node = 1; node <= node_count; node++)
        ranges->first_write[node] += ranges->first_write[node - 1];

    Memberships by_slice = {0};
    VECTOR_RESERVE(ranges->arena, &by_slice, ranges->uses.count);
    for (uint32_t use = 0; use < ranges->uses.count; use++)
        VECTOR_PUSH(ranges->arena, &by_slice, (Membership){ranges->uses.at[use].slice, use});
    ranges->slice_uses = groups_build(ranges->arena, &by_slice, ranges->slices.count);
}

static bool has_visible_caller(const Graph *graph, const Indexes *entries) {
    FOR_EACH (entry, entries) {
        if (node_has(graph, *entry, NODE_EXPORTED))
            return false;
        FOR_GROUP (site, &graph->call_sites, graph->nodes.at[*entry].routine)
            if (graph->nodes.at[*site].block)
                return true;
    }
    return false;
}

// Callers fill a proc's parameters, so unlike its other temporaries they hold a value at its entry.
static void mark_parameters(LiveRanges *ranges, const Proc *proc, const Indexes *entries) {
    const Object *program = &ranges->link->program;
    Parameters parameters = proc_parameters(program, proc);
    FOR_EACH (parameter, &parameters) {
        const Place places[] = {parameter->low, parameter->high};
        for (size_t i = 0; i < COUNT_OF(places) && parameter->role != PARAMETER_COUNT; i++) {
            TemporaryId id =
                ranges->temporary_of_unit[program->symbols.at[places[i].address.symbol].unit];
            if (!id)
                continue;
            ranges->temporaries.at[id].widely_named = true;
            ranges->temporaries.at[id].is_parameter = true;
            ranges->temporaries.at[id].comes_from_outside |=
                !has_visible_caller(ranges->graph, entries);
        }
    }
}

// The program may have a pinned temporary of its own there. Then others stay off the byte.
static void find_foreign_bytes(LiveRanges *ranges, TemporaryId *foreign) {
    bool is_pinned[ZERO_PAGE_END] = {false};
    for (TemporaryId id = 1; id < ranges->temporaries.count; id++) {
        Temporary *temporary = &ranges->temporaries.at[id];
        const Unit *unit = temporary_unit(ranges, temporary);
        if (temporary->is_scratch)
            continue;
        if (temporary->is_foreign) {
            foreign[unit->address] = id;
            temporary->exclusive = ranges->link->units[temporary->unit].unshared.kind;
            if (is_pinned[unit->address])
                ranges->occupied->bytes[unit->address] |= BYTE_HELD;
        } else {
            mark_if_pinned(unit, is_pinned);
        }
    }
}

// Notes what procs' specs say: which temporaries are parameters, and which foreign code works in.
static void apply_specs(LiveRanges *ranges, Memberships *holders) {
    const Graph *graph = ranges->graph;
    TemporaryId foreign[ZERO_PAGE_END] = {NO_TEMPORARY};
    find_foreign_bytes(ranges, foreign);
    Indexes entries = {0};
    for (ProcId id = 1; id < graph->program->procs.count; id++) {
        const Proc *proc = &graph->program->procs.at[id];
        bool uses_any = proc_uses_any(proc);
        entries.count = 0;
        if (proc->parameter_count || uses_any)
            find_entries(graph, id, &entries);
        if (entries.count)
            mark_parameters(ranges, proc, &entries);
        for (uint32_t address = 0; address < ZERO_PAGE_END && uses_any; address++) {
            if (!foreign[address] || !proc_uses(proc, address))
                continue;
            FOR_EACH (entry, &entries)
                VECTOR_PUSH(ranges->arena, holders,
                            (Membership){foreign[address], graph->nodes.at[*entry].routine});
        }
    }
}

static void list_temporaries(LiveRanges *ranges) {
    const Object *program = &ranges->link->program;
    ranges->temporary_of_unit = ARENA_ARRAY(ranges->arena, TemporaryId, program->units.count);
    VECTOR_PUSH(ranges->arena, &ranges->temporaries, (Temporary){0});
    for (UnitId id = 1; id < program->units.count; id++) {
        const Unit *unit = &program->units.at[id];
        const LinkedUnit *linked = &ranges->link->units[id];
        if (unit->kind != UNIT_TEMPORARY || !(linked->kept || linked->is_scratch))
            continue;
        if (unit->size > ADDRESS_SPACE)
            report_error(ranges->link->diagnostics, unit->where,
                         "the temporary '%s' is larger than the 64 KB that the CPU can address",
                         unit->name);
        ranges->temporary_of_unit[id] = ranges->temporaries.count;
        VECTOR_PUSH(ranges->arena, &ranges->temporaries,
                    (Temporary){.unit = id,
                                .size = unit->size,
                                .widely_named = linked->is_handed_over,
                                .is_from_c = unit->flags & UNIT_FROM_C,
                                .is_foreign = linked->is_foreign || linked->is_scratch,
                                .is_scratch = linked->is_scratch,
                                .is_inferred = linked->is_inferred,
                                .exclusive = linked->is_inferred && linked->unshared.kind,
                                .reported = linked->is_inferred || linked->is_scratch});
    }
}

// A temporary whose address may be used while no owner runs shares with nothing. No pointer can do
// without the high byte, or in zero page the low one, so only that is followed.
static void keep_escaped(const Scan *scan) {
    LiveRanges *ranges = scan->ranges;
    Cells cells;
    find_cells(&cells, ranges->graph);
    Tracker *tracker = new_tracker(ranges->graph, &cells);
    for (TemporaryId id = 1; id < ranges->temporaries.count; id++) {
        uint32_t count = group_members(&ranges->holders, id).count;
        sort_indexes(&(Indexes){ranges->holders.members + ranges->holders.starts[id], count, 0});
    }
    FOR_EACH (listed, &scan->takings) {
        Taking taking = *listed;
        TemporaryId id = ranges->temporary_of_unit[taking.target];
        Temporary *temporary = &ranges->temporaries.at[id];
        Part part = node_item(scan->graph, taking.node, taking.item)->operand.part;
        bool is_idle = temporary_unit(ranges, temporary)->flags & UNIT_ZEROPAGE
                           ? part == PART_HIGH
                           : part == PART_LOW && scan->claims[id].has_high_byte;
        if (temporary->exclusive || is_idle)
            continue;
        taking.owners = group_members(&ranges->holders, id);
        taking.has_named_owner = scan->claims[id].has_named_owner;
        taking.emptied_by = temporary->sole_proc;
        Fate fate = follow_address(tracker, taking);
        if (fate.escape.kind)
            make_exclusive(ranges, temporary, fate.escape);
        check_pointer(ranges, node_item(scan->graph, taking.node, taking.item), fate.furthest);
    }
}

void find_uses(LiveRanges *ranges, Graph *graph, Occupied *occupied) {
    *ranges = (LiveRanges){
        .graph = graph, .occupied = occupied, .link = graph->link, .arena = graph->arena};
    list_temporaries(ranges);
    if (ranges->temporaries.count == 1)
        return;
    list_predecessors(graph);
    Memberships members = {0};
    VECTOR_RESERVE(ranges->arena, &members, graph->blocks.blocks.count);
    for (NodeId node = 1; node < graph->blocks.blocks.count; node++)
        if (node_block(graph, node)->proc)
            VECTOR_PUSH(ranges->arena, &members, (Membership){node_block(graph, node)->proc, node});
    ranges->proc_nodes = groups_build(ranges->arena, &members, graph->program->procs.count);

    Scan scan = {.ranges = ranges, .graph = graph, .program = graph->program};
    apply_specs(ranges, &scan.holders);
    if (ranges->link->scratch)
        close_unseen_scratch(ranges);
    scan.claims = ARENA_ARRAY(ranges->arena, Claim, ranges->temporaries.count);
    for (scan.node = 1; scan.node < graph->blocks.blocks.count; scan.node++) {
        const Block *block = node_block(graph, scan.node);
        scan.unit = &graph->program->units.at[block->unit];
        for (scan.item = block->first; scan.item < block->end; scan.item++)
            scan_item(&scan);
    }
    cut_slices(ranges, &scan.cuts);
    slice_mentions(ranges, &scan);
    ranges->holders = groups_build(ranges->arena, &scan.holders, ranges->temporaries.count);
    if (scan.takings.count && !link_has_failed(ranges->link))
        keep_escaped(&scan);
    ARENA_RELEASE(ranges->arena, scan.claims, ranges->temporaries.count);
}
