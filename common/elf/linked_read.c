// Reads a linked ELF file back into a LinkedFile. The tables refer to one another by index, so they
// are read in an order in which each index can be checked as it is met.
#include "common/elf/linked_file.h"

#include "common/elf/item_records.h"

static int32_t area_index(ElfReader *reader, int32_t area) {
    bool inside = area >= NO_AREA && area < (int64_t)reader->tables[TABLE_AREAS].count;
    return reader_require(reader, inside, "a memory area is missing") ? area : NO_AREA;
}

static void require_range(ElfReader *reader, uint32_t start, uint32_t size) {
    reader_require(reader, size <= UINT32_MAX - start, "an address is out of range");
}

static PlacedArea read_area(ElfReader *reader, const AreaRecord *record) {
    require_range(reader, record->start, record->size);
    require_range(reader, record->file_offset, record->file_size);
    reader_require(reader, record->storage < AREA_STORAGE_COUNT, "a memory area is malformed");
    return (PlacedArea){
        .name = reader_string(reader, record->name),
        .start = record->start,
        .size = record->size,
        .last = record->last,
        .is_zero_page = record->is_zero_page,
        .read_only = record->read_only,
        .is_video = record->is_video,
        .storage = (uint8_t)record->storage,
        .file_offset = record->file_offset,
        .file_size = record->file_size,
    };
}

static PlacedSegment read_segment(ElfReader *reader, const SegmentRecord *record) {
    return (PlacedSegment){
        .name = reader_string(reader, record->name),
        .area = area_index(reader, record->area),
        .load_area = area_index(reader, record->load_area),
        .address = record->address,
        .load_address = record->load_address,
        .size = record->size,
    };
}

static const uint8_t *find_bytes(ElfReader *reader, const PlacementRecord *record) {
    GElf_Shdr header = reader_section_header(reader, record->section);
    if (!record->section || header.sh_type == SHT_NOBITS)
        return NULL;
    Records bytes = reader_section(reader, record->section, SHT_PROGBITS, 1);
    uint32_t offset = record->address - (uint32_t)header.sh_addr;
    bool inside = offset < bytes.count && record->size <= bytes.count - offset;
    return reader_require(reader, inside, "a unit lies outside its section")
               ? (const uint8_t *)bytes.at + offset
               : NULL;
}

static bool holds_its_bytes(const PlacedUnit *unit, const Item *item) {
    if (item_is_note(item))
        return item->size == 0;
    if (item->kind == ITEM_LONG_BRANCH && INSTRUCTIONS[item->instruction].mode != MODE_RELATIVE)
        return false;
    if (item->kind == ITEM_DISPLACEMENT)
        return unit->bytes && item->size == 1;
    return !item_is_instruction(item) || (unit->bytes && item->size <= LONG_BRANCH_SIZE);
}

static void read_items(ElfReader *reader, Arena *arena, PlacedUnit *unit, uint32_t count) {
    expect_items(reader, arena, &unit->items, count);
    uint64_t offset = 0;
    for (uint32_t i = 0; i < count && !reader->fault; i++) {
        Item item = {.offset = (uint32_t)offset};
        take_item_record(reader, &item);
        reader_require(reader,
                       item.kind < ITEM_KIND_COUNT &&
                           (!item_is_instruction(&item) || INSTRUCTIONS[item.instruction].cpus),
                       "an item is of an unknown kind");
        reader_require(reader, reader->fault || holds_its_bytes(unit, &item),
                       "an instruction is of the wrong size");
        offset += item.size;
        VECTOR_PUSH(arena, &unit->items, item);
    }
    reader_require(reader, offset == (unit->kept ? unit->size : 0),
                   "a unit's items do not fill it");
}

static PlacedUnit read_unit(ElfReader *reader, Arena *arena, const PlacementRecord *record) {
    reader_require(reader, record->kind < UNIT_KIND_COUNT, "a unit is of an unknown kind");
    require_range(reader, record->address, record->size);
    require_range(reader, record->load_address, record->size);
    PlacedUnit unit = {
        .name = reader_string(reader, record->name),
        .segment = reader_string(reader, record->segment),
        .source = reader_string(reader, record->source),
        .where = reader_location(reader, record->where),
        .bytes = find_bytes(reader, record),
        .size = record->size,
        .area = area_index(reader, record->area),
        .load_area = area_index(reader, record->load_area),
        .address = record->address,
        .load_address = record->load_address,
        .file_offset = record->file_offset,
        .moves_by = record->moves_by,
        .falls_into = reader_id(reader, TABLE_PLACEMENTS, record->falls_into),
        .kept_by = reader_id(reader, TABLE_PLACEMENTS, record->kept_by),
        .kept_at = reader_location(reader, record->kept_at),
        .interrupt = reader_optional_string(reader, record->interrupt),
        .is_owned = record->is_owned,
        .changes = (RegisterSet)record->changes,
        .kind = (uint8_t)record->kind,
        .flags = record->flags & ~(UnitFlags)(PLACEMENT_UNREACHED | PLACEMENT_OPAQUE),
        .is_unreached = record->flags & PLACEMENT_UNREACHED,
        .is_opaque = record->flags & PLACEMENT_OPAQUE,
        .kept = record->kept,
    };
    *(record->flags & PLACEMENT_HELD ? &unit.held_reason : &unit.shares_reason) =
        reader_optional_string(reader, record->shares_reason);
    read_items(reader, arena, &unit, record->item_count);
    return unit;
}

static Symbol read_symbol(ElfReader *reader, const LinkedFile *file, const Elf32_Sym *entry,
                          const LabelRecord *record) {
    ItemNumber item = record->item;
    bool has_item = item != NO_ITEM && reader_require(reader, item && item < file->referents.count,
                                                      "a label is out of range");
    ItemRef ref = has_item ? locate_item(file, item) : (ItemRef){0};
    return (Symbol){
        .name = reader_string(reader, entry->st_name),
        .where = reader_location(reader, record->where),
        .unit = ref.unit,
        .item = ref.item,
        .value = (int32_t)entry->st_value,
        .size = entry->st_size,
        .kind = has_item && record->is_label ? SYMBOL_LABEL : SYMBOL_CONSTANT,
        .flags = (ELF32_ST_BIND(entry->st_info) == STB_GLOBAL ? SYMBOL_EXPORTED : 0) |
                 (record->is_equate ? SYMBOL_EQUATE : 0) |
                 (entry->st_other & STO_MOS_ZEROPAGE ? SYMBOL_ZEROPAGE : 0),
    };
}

static void read_symbols(ElfReader *reader, Arena *arena, LinkedFile *file) {
    const Records *labels = &reader->tables[TABLE_LABELS];
    const Elf32_Sym *entries = reader->symbols.at;
    if (!reader_require(reader, labels->count + 1 == reader->symbols.count, "symbols are missing"))
        return;
    for (uint32_t i = 0; i < labels->count; i++) {
        Symbol symbol =
            read_symbol(reader, file, &entries[i + 1], (const LabelRecord *)labels->at + i);
        VECTOR_PUSH(arena, &file->symbols, symbol);
    }
}

static void read_summary(ElfReader *reader, LinkedFile *file) {
    const SummaryRecord *summary = reader->tables[TABLE_SUMMARY].at;
    if (!reader_require(reader,
                        reader->tables[TABLE_SUMMARY].count == 1 &&
                            summary->stack_depth >= UNBOUNDED_DEPTH,
                        "its summary is malformed"))
        return;
    file->failed = summary->failed;
    file->is_first_format = reader->header.version == 1;
    file->cpus = (CpuSet)reader->header.cpus;
    file->entry = reader_id(reader, TABLE_PLACEMENTS, summary->entry);
    file->entry_address = reader->entry;
    file->stack_depth = summary->stack_depth;
    file->zero_page_bound = summary->zero_page_bound;
    FOR_EACH_RECORD (const TargetRecord, record, reader, TABLE_TARGET)
        file->target = reader_string(reader, record->name);
    FOR_EACH_RECORD (const OpeningRecord, record, reader, TABLE_OBSTACLE)
        file->stack_obstacle = reader_string(reader, record->reason);
}

// These tables are looked up by binary search, so their keys must ascend.
static void require_key(ElfReader *reader, uint32_t key, uint32_t *previous, uint32_t end) {
    reader_require(reader, key >= *previous && key < end, "a table is out of order or of range");
    *previous = key;
}

static void take_operands(ElfReader *reader, Arena *arena, LinkedFile *file, uint32_t item_count) {
    reader_require(reader, reader->tables[TABLE_REFERENTS].count == item_count,
                   "operands are missing");
    FOR_EACH_RECORD (const ItemNumber, item, reader, TABLE_REFERENTS) {
        reader_require(reader, *item < item_count || *item == NO_ITEM, "an operand is malformed");
        VECTOR_PUSH(arena, &file->referents, *item);
    }
    uint32_t previous = 0;
    FOR_EACH_RECORD (const OrgNote, note, reader, TABLE_ORG_NOTES) {
        require_key(reader, note->item, &previous, item_count);
        VECTOR_PUSH(arena, &file->org_notes, *note);
    }
    previous = 0;
    FOR_EACH_RECORD (const CompiledLine, line, reader, TABLE_C_LINES) {
        require_key(reader, line->first, &previous, item_count);
        VECTOR_PUSH(arena, &file->c_lines,
                    (CompiledLine){line->first, line->end, reader_location(reader, line->where)});
    }
    previous = 0;
    FOR_EACH_RECORD (const Trait, trait, reader, TABLE_TRAITS) {
        require_key(reader, trait->item, &previous, item_count);
        reader_require(reader,
                       trait->kind < TRAIT_KIND_COUNT &&
                           (trait->kind != TRAIT_TARGET || trait->value < item_count) &&
                           (trait->kind != TRAIT_SAME_TARGETS || trait->value < trait->item),
                       "an operand is malformed");
        VECTOR_PUSH(arena, &file->traits, *trait);
    }
}

static PlacedRoutine read_routine(ElfReader *reader, const RoutineRecord *record) {
    reader_require(reader,
                   record->kind < ROUTINE_KIND_COUNT && record->stack_depth >= UNBOUNDED_DEPTH &&
                       (record->item == NO_ITEM) == (record->kind >= ROUTINE_OUTSIDE),
                   "a routine is malformed");
    return (PlacedRoutine){
        .name = reader_string(reader, record->name),
        .specs = reader_string(reader, record->specs),
        .where = reader_location(reader, record->where),
        .item = record->item,
        .address = record->address,
        .size = record->size,
        .stack_depth = record->stack_depth,
        .changes = (RegisterSet)record->changes,
        .preserves = (RegisterSet)record->preserves,
        .kind = (uint8_t)record->kind,
        .is_handler = record->is_handler,
        .may_be_decimal = record->may_be_decimal,
    };
}

static void take_routines(ElfReader *reader, Arena *arena, LinkedFile *file, uint32_t item_count) {
    uint32_t previous = 0;
    FOR_EACH_RECORD (const RoutineRecord, record, reader, TABLE_ROUTINES) {
        if (record->item == NO_ITEM)
            previous = NO_ITEM;
        else
            require_key(reader, record->item, &previous, item_count);
        VECTOR_PUSH(arena, &file->routines, read_routine(reader, record));
    }
    previous = 0;
    FOR_EACH_RECORD (const RoutineCall, record, reader, TABLE_CALLS) {
        require_key(reader, record->from, &previous, file->routines.count);
        reader_require(reader, record->to < file->routines.count, "a call is malformed");
        VECTOR_PUSH(arena, &file->calls,
                    (RoutineCall){record->from, record->to, reader_location(reader, record->where),
                                  record->is_jump});
    }
}

static Interference read_interference(ElfReader *reader, const LinkedFile *file,
                                      const Interference *record) {
    uint32_t others =
        record->kind == INTERFERENCE_OVERWRITE ? file->units.count : file->routines.count;
    reader_require(reader, record->kind < INTERFERENCE_KIND_COUNT && record->other < others,
                   "a witness is malformed");
    return (Interference){reader_id(reader, TABLE_PLACEMENTS, record->temporary), record->kind,
                          record->other, reader_location(reader, record->where)};
}

static void take_linked_modules(ElfReader *reader, Arena *arena, LinkedFile *file) {
    FOR_EACH_RECORD (const ModuleRecord, record, reader, TABLE_MODULES) {
        reader_require(reader, record->role < MODULE_ROLE_COUNT && record->mode < CALL_MODE_COUNT,
                       "a module is malformed");
        VECTOR_PUSH(arena, &file->modules,
                    (PlacedModule){
                        reader_string(reader, record->alias), reader_string(reader, record->name),
                        reader_string(reader, record->copyright), record->version, record->address,
                        record->export_count, (uint8_t)record->role, (uint8_t)record->mode});
    }
    FOR_EACH_RECORD (const ModuleCallRecord, record, reader, TABLE_MODULE_CALLS) {
        reader_require(reader, record->module && record->unit && record->mode < CALL_MODE_COUNT,
                       "a call to a module is malformed");
        VECTOR_PUSH(arena, &file->module_calls,
                    (ModuleCall){reader_string(reader, record->name),
                                 reader_id(reader, TABLE_MODULES, record->module) - 1,
                                 record->number, reader_id(reader, TABLE_PLACEMENTS, record->unit),
                                 record->address, reader_location(reader, record->where),
                                 (uint8_t)record->mode});
    }
}

static bool variable_is_sound(const LinkedFile *file, const VariableRecord *record) {
    if (!file->is_optimised || !record->item || record->item >= file->referents.count ||
        (record->owner != NO_OWNER && record->owner >= file->routines.count))
        return false;
    const PlacedUnit *unit = &file->units.at[locate_item(file, record->item).unit];
    return unit->kept &&
           (unit->kind == UNIT_TEMPORARY || !(record->is_inferred || record->is_promoted));
}

static void take_variable_tables(ElfReader *reader, Arena *arena, LinkedFile *file) {
    FOR_EACH_RECORD (const SavingsRecord, record, reader, TABLE_SAVINGS) {
        reader_require(reader, !file->is_optimised, "its savings are malformed");
        file->is_optimised = true;
        file->bytes_saved = record->bytes_saved;
    }
    FOR_EACH_RECORD (const OpeningRecord, record, reader, TABLE_OPENING)
        file->opening = reader_string(reader, record->reason);
    FOR_EACH_RECORD (const VariableRecord, record, reader, TABLE_VARIABLES) {
        reader_require(reader, variable_is_sound(file, record), "a variable is malformed");
        PlacedVariable variable = {
            .name = reader_string(reader, record->name),
            .where = reader_location(reader, record->where),
            .item = record->item,
            .owner = record->owner,
            .refusal = reader_optional_string(reader, record->refusal),
            .refused_at = reader_location(reader, record->refused_at),
            .is_inferred = record->is_inferred,
            .is_promoted = record->is_promoted,
        };
        VECTOR_PUSH(arena, &file->variables, variable);
    }
}

static void take_demands(ElfReader *reader, Arena *arena, LinkedFile *file) {
    FOR_EACH_RECORD (const DemandRecord, record, reader, TABLE_DEMANDS) {
        reader_require(reader,
                       record->kind < DEMAND_KIND_COUNT && record->item &&
                           record->item < file->referents.count &&
                           file->units.at[locate_item(file, record->item).unit].kept,
                       "a demand is malformed");
        Demand demand = {
            .name = reader_string(reader, record->name),
            .member = reader_optional_string(reader, record->member),
            .where = reader_location(reader, record->where),
            .item = record->item,
            .kind = (DemandKind)record->kind,
        };
        VECTOR_PUSH(arena, &file->demands, demand);
    }
}

static PhaseSet read_phase_set(ElfReader *reader, const LinkedFile *file, const uint32_t *words) {
    PhaseSet set = (PhaseSet)words[1] << 32 | words[0];
    return reader_require(reader, !(set >> file->phases.count), "a phase is missing") ? set : 0;
}

static void take_phases(ElfReader *reader, Arena *arena, LinkedFile *file) {
    uint32_t count = reader->tables[TABLE_PHASES].count, items = file->referents.count;
    if (!reader_require(reader,
                        count <= MOST_PHASES && reader->tables[TABLE_PRESENCES].count ==
                                                    (count ? file->units.count - 1 : 0),
                        "its phases are malformed"))
        return;
    FOR_EACH_RECORD (const PhaseRecord, record, reader, TABLE_PHASES) {
        reader_require(
            reader, record->entry < items && (record->way_in < items || record->way_in == NO_ITEM),
            "its phases are malformed");
        VECTOR_PUSH(
            arena, &file->phases,
            (PlacedPhase){reader_string(reader, record->name), record->entry, record->way_in});
    }
    PlacedUnit *unit = file->units.at;
    FOR_EACH_RECORD (const PresenceRecord, record, reader, TABLE_PRESENCES) {
        (++unit)->needed_in = read_phase_set(reader, file, record->needed_in);
        unit->phases = read_phase_set(reader, file, record->phases);
        unit->residence = reader_optional_string(reader, record->residence);
    }
}

static void take_packing(ElfReader *reader, LinkedFile *file) {
    FOR_EACH_RECORD (const PackedRecord, record, reader, TABLE_PACKED)
        if (reader_require(reader, record->placement && record->placement < file->units.count,
                           "a packed section is out of range"))
            file->units.at[record->placement].unpacked_size = record->unpacked_size;
    FOR_EACH_RECORD (const CrunchedRecord, record, reader, TABLE_CRUNCHED)
        file->crunched_checksum = record->checksum;
}

static void take_far_calls(ElfReader *reader, Arena *arena, LinkedFile *file) {
    FOR_EACH_RECORD (const FarCallRecord, record, reader, TABLE_FAR_CALLS) {
        if (!reader_require(reader,
                            record->site && record->site < file->referents.count && record->thunk &&
                                record->thunk < file->units.count &&
                                record->to <= file->areas.count && record->kind < FAR_KIND_COUNT,
                            "a far call is malformed"))
            return;
        VECTOR_PUSH(arena, &file->far_calls,
                    (PlacedFarCall){reader_string(reader, record->callee), record->site,
                                    record->thunk, (int32_t)record->to - 1, record->cycles,
                                    record->is_least, record->kind});
    }
}

static void take_stack_steps(ElfReader *reader, Arena *arena, LinkedFile *file) {
    FOR_EACH_RECORD (const StackStep, step, reader, TABLE_STACK_STEPS) {
        bool has_item = step->item && step->item < file->referents.count;
        if (!reader_require(
                reader,
                step->kind < STACK_STEP_KIND_COUNT &&
                    (step->item == NO_ITEM ||
                     (has_item && file->units.at[locate_item(file, step->item).unit].kept)),
                "a step of the stack is malformed"))
            return;
        VECTOR_PUSH(arena, &file->stack_steps, *step);
    }
}

static bool node_has_its_items(const LinkedFile *file, const FlowNode *node) {
    if (node->item == NO_ITEM)
        return !node->item_count;
    if (node->item >= file->referents.count)
        return false;
    ItemRef ref = locate_item(file, node->item);
    return node->item_count <= file->units.at[ref.unit].items.count - ref.item;
}

// No edge leaves its routine.
static bool flow_graph_is_sound(const LinkedFile *file) {
    const FlowGraph *flow = &file->flow;
    if (!flow->nodes.count || !flow->routines.count)
        return !flow->nodes.count && !flow->routines.count;
    uint32_t edge = 0;
    FOR_EACH (node, &flow->nodes) {
        if (node->first_successor < edge || node->first_successor > flow->successors.count ||
            node->routine >= flow->routines.count || node->callee >= flow->routines.count ||
            !node_has_its_items(file, node))
            return false;
        edge = node->first_successor;
    }
    for (uint32_t id = 0; id < flow->nodes.count; id++) {
        Members successors = flow_successors(flow, id);
        FOR_EACH (next, &successors)
            if (*next >= flow->nodes.count || !flow->nodes.at[id].routine ||
                flow->nodes.at[*next].routine != flow->nodes.at[id].routine)
                return false;
    }
    for (uint32_t id = 0; id < flow->routines.count; id++) {
        const FlowRoutine *routine = &flow->routines.at[id];
        if (routine->entry >= flow->nodes.count || flow->nodes.at[routine->entry].routine != id ||
            (routine->row != NO_OWNER && routine->row >= file->routines.count))
            return false;
    }
    return !flow->nodes.at[0].routine;
}

static void take_flow_graph(ElfReader *reader, Arena *arena, LinkedFile *file) {
    FlowGraph *flow = &file->flow;
    FOR_EACH_RECORD (const FlowNode, node, reader, TABLE_FLOW_NODES)
        VECTOR_PUSH(arena, &flow->nodes, *node);
    FOR_EACH_RECORD (const uint32_t, node, reader, TABLE_FLOW_EDGES)
        VECTOR_PUSH(arena, &flow->successors, *node);
    FOR_EACH_RECORD (const FlowRoutine, routine, reader, TABLE_FLOW_ROUTINES)
        VECTOR_PUSH(arena, &flow->routines, *routine);
    uint32_t previous = 0;
    FOR_EACH_RECORD (const IndexBound, bound, reader, TABLE_INDEX_BOUNDS) {
        require_key(reader, bound->item, &previous, file->referents.count);
        reader_require(reader, bound->least <= bound->most && bound->most <= UINT8_MAX,
                       "an operand is malformed");
        VECTOR_PUSH(arena, &flow->bounds, *bound);
    }
    FOR_EACH_RECORD (const AddressRange, range, reader, TABLE_RAM) {
        reader_require(reader, range->first < range->end, "an address is out of range");
        VECTOR_PUSH(arena, &flow->ram, *range);
    }
    reader_require(reader, reader->fault || flow_graph_is_sound(file),
                   "its flow graph is malformed");
}

bool linked_file_read(LinkedFile *file, Elf *elf, const char *path, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    ElfReader reader;
    if (!reader_open(&reader, elf, ET_EXEC, path, diagnostics))
        return false;
    *file = (LinkedFile){0};
    VECTOR_PUSH(arena, &file->origins, (Origin){.path = ""});
    VECTOR_PUSH(arena, &file->units, (PlacedUnit){.name = "", .segment = "", .source = ""});
    reader_append_origins(&reader, arena, &file->origins);
    read_summary(&reader, file);
    FOR_EACH_RECORD (const AreaRecord, record, &reader, TABLE_AREAS)
        VECTOR_PUSH(arena, &file->areas, read_area(&reader, record));
    FOR_EACH_RECORD (const SegmentRecord, record, &reader, TABLE_SEGMENTS)
        VECTOR_PUSH(arena, &file->segments, read_segment(&reader, record));
    FOR_EACH_RECORD (const PlacementRecord, record, &reader, TABLE_PLACEMENTS)
        VECTOR_PUSH(arena, &file->units, read_unit(&reader, arena, record));
    uint32_t item_count = number_items(file);
    take_operands(&reader, arena, file, item_count);
    take_routines(&reader, arena, file, item_count);
    FOR_EACH_RECORD (const Interference, record, &reader, TABLE_INTERFERENCES)
        VECTOR_PUSH(arena, &file->interferences, read_interference(&reader, file, record));
    take_linked_modules(&reader, arena, file);
    take_variable_tables(&reader, arena, file);
    take_demands(&reader, arena, file);
    take_phases(&reader, arena, file);
    take_far_calls(&reader, arena, file);
    take_stack_steps(&reader, arena, file);
    take_packing(&reader, file);
    take_flow_graph(&reader, arena, file);
    read_symbols(&reader, arena, file);
    return reader_finish(&reader);
}
