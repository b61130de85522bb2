// Writes a LinkedFile as an ELF executable. Other tools see ordinary sections and symbols, with a
// section for each run of neighbouring units. Ours read the tables, which keep the units apart.
#include "common/elf/linked_file.h"

#include "common/elf/item_records.h"
#include "common/inlining.h"

#include <string.h>

typedef struct {
    ElfWriter elf;
    const LinkedFile *file;
    PlacementRecord *placements; // by UnitId
} LinkedWriter;

static PlacementRecord put_unit(ElfWriter *elf, const PlacedUnit *unit) {
    const Items items = unit->items; // a copy, which storing a record cannot change
    FOR_EACH (item, &items)
        put_item_record(elf, item, false);
    PlacementRecord record = {
        .where = unit->where,
        .kind = unit->kind,
        .flags = unit->flags | (unit->is_unreached ? PLACEMENT_UNREACHED : 0) |
                 (unit->is_opaque ? PLACEMENT_OPAQUE : 0) |
                 (unit->held_reason ? PLACEMENT_HELD : 0),
        .kept = unit->kept,
        .item_count = unit->items.count,
        .size = unit->size,
        .area = unit->area,
        .load_area = unit->load_area,
        .address = unit->address,
        .load_address = unit->load_address,
        .file_offset = unit->file_offset,
        .moves_by = unit->moves_by,
        .falls_into = unit->falls_into,
        .kept_by = unit->kept_by,
        .is_owned = unit->is_owned,
        .kept_at = unit->kept_at,
        .changes = unit->changes,
    };
    record.name = writer_string(elf, unit->name);
    record.segment = writer_shared_string(elf, unit->segment);
    record.source = writer_shared_string(elf, unit->source);
    record.shares_reason =
        writer_shared_string(elf, unit->held_reason ? unit->held_reason : unit->shares_reason);
    record.interrupt = writer_shared_string(elf, unit->interrupt);
    return record;
}

// Whether a unit carries on the section that began with `first` and so far has `size` bytes.
static bool continues(const PlacedUnit *first, uint32_t size, const PlacedUnit *unit) {
    uint32_t offset = unit->address - first->address;
    if (unit->area != first->area || !unit->bytes != !first->bytes ||
        unit->phases != first->phases || strcmp(unit->segment, first->segment) != 0)
        return false;
    return unit->bytes ? offset == size && unit->load_address - first->load_address == offset
                       : offset <= size;
}

static void extend(const LinkedWriter *writer, Elf32_Shdr *header, UnitId id) {
    const LinkedFile *file = writer->file;
    const PlacedUnit *unit = &file->units.at[id];
    uint32_t end = unit->address - header->sh_addr + unit->size;
    if (header->sh_size < end)
        header->sh_size = end;
    header->sh_flags |= section_flags_of(&unit->items, unit->flags);
    if (unit->area != NO_AREA && file->areas.at[unit->area].read_only)
        header->sh_flags &= ~(uint32_t)SHF_WRITE;
}

// A section is a run of neighbouring units of one segment.
static void put_sections(LinkedWriter *writer) {
    ElfWriter *elf = &writer->elf;
    Indexes order = units_in_address_order(elf->arena, writer->file);
    const PlacedUnit *first = NULL;
    Bytes bytes = {0};
    FOR_EACH (id, &order) {
        const PlacedUnit *unit = &writer->file->units.at[*id];
        if (!unit->size)
            continue;
        if (!first || !continues(first, VECTOR_LAST(&elf->sections).header.sh_size, unit)) {
            Elf32_Shdr header = {
                .sh_name = writer->placements[*id].segment,
                .sh_type = unit->bytes ? SHT_PROGBITS : SHT_NOBITS,
                .sh_addr = unit->address,
                .sh_addralign = 1,
            };
            uint32_t load_address = unit->bytes ? unit->load_address : unit->address;
            writer_add_section(elf, (Section){header, .load_address = load_address});
            first = unit;
            bytes = (Bytes){0};
        }
        Section *section = &VECTOR_LAST(&elf->sections);
        extend(writer, &section->header, *id);
        bytes_append(elf->arena, &bytes, unit->bytes, unit->bytes ? unit->size : 0);
        section->data = bytes.at;
        writer->placements[*id].section = elf->sections.count - 1;
    }
}

static void put_units(LinkedWriter *writer) {
    uint32_t count = writer->file->units.count;
    size_t item_count = 0;
    for (UnitId id = 1; id < count; id++)
        item_count += writer->file->units.at[id].items.count;
    expect_item_records(&writer->elf, item_count);
    writer->placements = ARENA_ARRAY(writer->elf.arena, PlacementRecord, count);
    for (UnitId id = 1; id < count; id++)
        writer->placements[id] = put_unit(&writer->elf, &writer->file->units.at[id]);
    put_sections(writer);
    writer_add_table(&writer->elf, TABLE_PLACEMENTS, writer->placements + 1, count - 1);
}

// A label under .org has a value outside its section.
static uint32_t section_of_symbol(const LinkedWriter *writer, const Symbol *symbol) {
    uint32_t section = writer->placements[symbol->unit].section;
    const Elf32_Shdr *header = &writer->elf.sections.at[section].header;
    bool inside = section && (uint32_t)symbol->value - header->sh_addr <= header->sh_size;
    return inside ? section : SHN_ABS;
}

FLATTENED static void put_symbols(LinkedWriter *writer) {
    const LinkedFile *file = writer->file;
    LabelRecord *records = ARENA_ARRAY(writer->elf.arena, LabelRecord, file->symbols.count);
    LabelRecord *next = records;
    VECTOR_RESERVE(writer->elf.arena, &writer->elf.symbols, file->symbols.count);
    for (int global = 0; global <= 1; global++) {
        FOR_EACH (symbol, &file->symbols) {
            if (symbol_is_global(symbol) != global)
                continue;
            writer_add_symbol(&writer->elf, symbol, &file->units.at[symbol->unit].items,
                              section_of_symbol(writer, symbol), (uint32_t)symbol->value);
            *next++ = (LabelRecord){
                .item = symbol->unit ? item_number(file, (ItemRef){symbol->unit, symbol->item})
                                     : NO_ITEM,
                .where = symbol->where,
                .is_label = symbol->kind == SYMBOL_LABEL,
                .is_equate = (symbol->flags & SYMBOL_EQUATE) != 0,
            };
        }
    }
    writer_add_table(&writer->elf, TABLE_LABELS, records, file->symbols.count);
}

static void put_areas(ElfWriter *elf, const LinkedFile *file) {
    AreaRecord *records = ARENA_ARRAY(elf->arena, AreaRecord, file->areas.count), *next = records;
    FOR_EACH (area, &file->areas)
        *next++ = (AreaRecord){
            .name = writer_string(elf, area->name),
            .start = area->start,
            .size = area->size,
            .last = area->last,
            .is_zero_page = area->is_zero_page,
            .read_only = area->read_only,
            .is_video = area->is_video,
            .storage = area->storage,
            .file_offset = area->file_offset,
            .file_size = area->file_size,
        };
    writer_add_table(elf, TABLE_AREAS, records, file->areas.count);
}

static void put_segments(ElfWriter *elf, const LinkedFile *file) {
    SegmentRecord *records = ARENA_ARRAY(elf->arena, SegmentRecord, file->segments.count);
    SegmentRecord *next = records;
    FOR_EACH (segment, &file->segments)
        *next++ = (SegmentRecord){
            .name = writer_shared_string(elf, segment->name),
            .area = segment->area,
            .load_area = segment->load_area,
            .address = segment->address,
            .load_address = segment->load_address,
            .size = segment->size,
        };
    writer_add_table(elf, TABLE_SEGMENTS, records, file->segments.count);
}

static void put_routines(ElfWriter *writer, const LinkedFile *file) {
    RoutineRecord *records = ARENA_ARRAY(writer->arena, RoutineRecord, file->routines.count);
    RoutineRecord *next = records;
    FOR_EACH (routine, &file->routines) {
        *next = (RoutineRecord){
            .where = routine->where,
            .kind = routine->kind,
            .item = routine->item,
            .address = routine->address,
            .size = routine->size,
            .stack_depth = routine->stack_depth,
            .changes = routine->changes,
            .preserves = routine->preserves,
            .is_handler = routine->is_handler,
            .may_be_decimal = routine->may_be_decimal,
        };
        next->name = writer_string(writer, routine->name);
        next++->specs = writer_shared_string(writer, routine->specs);
    }
    writer_add_table(writer, TABLE_ROUTINES, records, file->routines.count);
}

static void put_linked_modules(ElfWriter *writer, const LinkedFile *file) {
    VECTOR(ModuleRecord) modules = {0};
    FOR_EACH (module, &file->modules) {
        ModuleRecord record = {.version = module->version,
                               module->address,
                               module->export_count,
                               module->role,
                               module->mode};
        record.alias = writer_string(writer, module->alias);
        record.name = writer_string(writer, module->name);
        record.copyright = writer_string(writer, module->copyright);
        VECTOR_PUSH(writer->arena, &modules, record);
    }
    writer_add_table(writer, TABLE_MODULES, modules.at, modules.count);

    VECTOR(ModuleCallRecord) calls = {0};
    FOR_EACH (call, &file->module_calls)
        VECTOR_PUSH(writer->arena, &calls,
                    (ModuleCallRecord){writer_shared_string(writer, call->name), call->module + 1,
                                       call->number, call->unit, call->address, call->where,
                                       call->mode});
    writer_add_table(writer, TABLE_MODULE_CALLS, calls.at, calls.count);
}

// A file has these tables only if it was linked with -O.
static void put_reason(ElfWriter *writer, Table table, const char *reason) {
    if (!reason)
        return;
    OpeningRecord *record = ARENA_NEW(writer->arena, OpeningRecord);
    record->reason = writer_shared_string(writer, reason);
    writer_add_table(writer, table, record, 1);
}

static void put_variable_tables(ElfWriter *writer, const LinkedFile *file) {
    if (!file->is_optimised)
        return;
    SavingsRecord *savings = ARENA_NEW(writer->arena, SavingsRecord);
    savings->bytes_saved = file->bytes_saved;
    writer_add_table(writer, TABLE_SAVINGS, savings, 1);
    put_reason(writer, TABLE_OPENING, file->opening);

    VECTOR(VariableRecord) records = {0};
    FOR_EACH (variable, &file->variables) {
        VariableRecord record = {
            .where = variable->where,
            .item = variable->item,
            .owner = variable->owner,
            .is_inferred = variable->is_inferred,
            .is_promoted = variable->is_promoted,
            .refused_at = variable->refused_at,
        };
        record.name = writer_string(writer, variable->name);
        record.refusal = writer_shared_string(writer, variable->refusal);
        VECTOR_PUSH(writer->arena, &records, record);
    }
    writer_add_table(writer, TABLE_VARIABLES, records.at, records.count);
}

static void put_demands(ElfWriter *writer, const LinkedFile *file) {
    VECTOR(DemandRecord) records = {0};
    FOR_EACH (demand, &file->demands) {
        DemandRecord record = {.item = demand->item, .kind = demand->kind, .where = demand->where};
        record.name = writer_shared_string(writer, demand->name);
        record.member = writer_shared_string(writer, demand->member);
        VECTOR_PUSH(writer->arena, &records, record);
    }
    writer_add_table(writer, TABLE_DEMANDS, records.at, records.count);
}

static void put_phases(ElfWriter *writer, const LinkedFile *file) {
    if (!file->phases.count)
        return;
    VECTOR(PhaseRecord) phases = {0};
    FOR_EACH (phase, &file->phases)
        VECTOR_PUSH(writer->arena, &phases,
                    (PhaseRecord){writer_string(writer, phase->name), phase->entry, phase->way_in});
    writer_add_table(writer, TABLE_PHASES, phases.at, phases.count);

    PresenceRecord *records = ARENA_ARRAY(writer->arena, PresenceRecord, file->units.count);
    for (UnitId id = 1; id < file->units.count; id++) {
        const PlacedUnit *unit = &file->units.at[id];
        records[id] =
            (PresenceRecord){{(uint32_t)unit->needed_in, (uint32_t)(unit->needed_in >> 32)},
                             {(uint32_t)unit->phases, (uint32_t)(unit->phases >> 32)},
                             writer_shared_string(writer, unit->residence)};
    }
    writer_add_table(writer, TABLE_PRESENCES, records + 1, file->units.count - 1);
}

static void put_far_calls(ElfWriter *writer, const LinkedFile *file) {
    VECTOR(FarCallRecord) records = {0};
    FOR_EACH (call, &file->far_calls)
        VECTOR_PUSH(writer->arena, &records,
                    (FarCallRecord){writer_shared_string(writer, call->callee), call->site,
                                    call->thunk, (uint32_t)(call->to + 1), call->cycles,
                                    call->is_least, call->kind});
    if (records.count)
        writer_add_table(writer, TABLE_FAR_CALLS, records.at, records.count);
}

static void put_packing(ElfWriter *writer, const LinkedFile *file) {
    VECTOR(PackedRecord) records = {0};
    for (UnitId id = 1; id < file->units.count; id++)
        if (file->units.at[id].unpacked_size)
            VECTOR_PUSH(writer->arena, &records,
                        (PackedRecord){id, file->units.at[id].unpacked_size});
    if (records.count)
        writer_add_table(writer, TABLE_PACKED, records.at, records.count);
    if (!file->crunched_checksum)
        return;
    CrunchedRecord *crunched = ARENA_NEW(writer->arena, CrunchedRecord);
    *crunched = (CrunchedRecord){file->crunched_checksum};
    writer_add_table(writer, TABLE_CRUNCHED, crunched, 1);
}

static void put_flow_graph(ElfWriter *writer, const FlowGraph *flow) {
    writer_add_table(writer, TABLE_FLOW_NODES, flow->nodes.at, flow->nodes.count);
    writer_add_table(writer, TABLE_FLOW_EDGES, flow->successors.at, flow->successors.count);
    writer_add_table(writer, TABLE_FLOW_ROUTINES, flow->routines.at, flow->routines.count);
    writer_add_table(writer, TABLE_INDEX_BOUNDS, flow->bounds.at, flow->bounds.count);
    writer_add_table(writer, TABLE_RAM, flow->ram.at, flow->ram.count);
}

bool linked_file_write(const LinkedFile *file, Outputs *outputs, const char *path) {
    LinkedWriter writer = {.file = file};
    ElfWriter *elf = &writer.elf;
    writer_init(elf, outputs->arena, ET_EXEC);
    elf->cpus = file->cpus;
    elf->entry = file->entry_address;
    put_units(&writer);
    put_symbols(&writer);
    put_areas(elf, file);
    put_segments(elf, file);
    writer_add_table(elf, TABLE_REFERENTS, file->referents.at, file->referents.count);
    writer_add_table(elf, TABLE_ORG_NOTES, file->org_notes.at, file->org_notes.count);
    writer_add_table(elf, TABLE_TRAITS, file->traits.at, file->traits.count);
    put_routines(elf, file);
    writer_add_table(elf, TABLE_CALLS, file->calls.at, file->calls.count);
    writer_add_table(elf, TABLE_INTERFERENCES, file->interferences.at, file->interferences.count);
    put_linked_modules(elf, file);
    put_variable_tables(elf, file);
    put_reason(elf, TABLE_OBSTACLE, file->stack_obstacle);
    put_demands(elf, file);
    put_phases(elf, file);
    put_far_calls(elf, file);
    put_packing(elf, file);
    put_flow_graph(elf, &file->flow);
    TargetRecord target = {writer_shared_string(elf, file->target)};
    if (file->target)
        writer_add_table(elf, TABLE_TARGET, &target, 1);
    if (file->c_lines.count)
        writer_add_table(elf, TABLE_C_LINES, file->c_lines.at, file->c_lines.count);
    if (file->stack_steps.count)
        writer_add_table(elf, TABLE_STACK_STEPS, file->stack_steps.at, file->stack_steps.count);
    SummaryRecord summary = {file->failed, file->entry, file->stack_depth, file->zero_page_bound};
    writer_add_table(elf, TABLE_SUMMARY, &summary, 1);
    writer_add_common_tables(elf, NULL, &file->origins);
    return writer_finish(elf, outputs, path);
}
