#include "run65/program/program.h"

#include "run65/program/modules.h"

#include <string.h>

// Code under .org runs outside its area, wherever a copy to that address would land.
static Cell cell_of_address(const Machine *machine, const PlacedUnit *unit, const PlacedArea *area,
                            uint32_t address) {
    if (address >= CORE_MEMORY_SIZE || (area && !is_seen_by_cpu(area)))
        return NO_CELL;
    Cell cell = address;
    if (machine->type->cell_of && area && address - area->start < area->size)
        cell = machine->type->cell_of(machine, area, address);
    else if (address - machine->beneath_chips.first < machine->beneath_chips.count)
        cell = unit->bytes ? address : NO_CELL; // mere space may stand for the chips' registers
    else if (machine->type->cell_of &&
             written_cell_at(&machine->core, (uint16_t)address) != NO_CELL)
        cell = written_cell_at(&machine->core, (uint16_t)address);
    else if (machine->type->cell_of)
        cell = cell_at(&machine->core, (uint16_t)address);
    return cell < machine->cell_count ? cell : NO_CELL;
}

static void place_unit(Debuggee *program, const Machine *machine, UnitId id) {
    const LinkedFile *file = program->file;
    const PlacedUnit *unit = &file->units.at[id];
    const PlacedArea *area = unit->area == NO_AREA ? NULL : &file->areas.at[unit->area];
    for (uint32_t i = 0; i <= unit->items.count; i++) {
        ItemNumber item = unit->first_item + i;
        uint32_t address = placed_address(file, (ItemRef){id, i});
        program->cell_of_item[item] = cell_of_address(machine, unit, area, address);
        if (unit->kind == UNIT_TEMPORARY || i == unit->items.count)
            continue;
        for (uint32_t at = address; at - address < unit->items.at[i].size && at < CORE_MEMORY_SIZE;
             at++) {
            Cell cell = cell_of_address(machine, unit, area, at);
            if (cell != NO_CELL && (unit->bytes || program->item_of_cell[cell] == NO_ITEM))
                program->item_of_cell[cell] = item;
        }
    }
}

// Of several labels in one place, that of the proc itself says most.
static bool says_more(const Symbol *label, const Symbol *other) {
    return label && label->value == other->value && !strpbrk(label->name, ".@:") &&
           strpbrk(other->name, ".@:");
}

static void place_labels(Debuggee *program) {
    const LinkedFile *file = program->file;
    FOR_EACH (symbol, &file->symbols) {
        if (symbol->kind != SYMBOL_LABEL || symbol->unit == NO_UNIT || !*symbol->name)
            continue;
        const Symbol **label =
            &program->label_of_item[item_number(file, (ItemRef){symbol->unit, symbol->item})];
        if (!*label || says_more(symbol, *label))
            *label = symbol;
    }
}

static void *filled_array(Arena *arena, uint32_t count) {
    return memset(ARENA_ARRAY(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

// Each phase has what is resident, and its own units.
static void place_phases(Debuggee *program, const Machine *machine) {
    const LinkedFile *file = program->file;
    const ItemNumber *resident = program->cells_by_phase[NO_PHASE] = program->item_of_cell;
    for (PhaseNumber phase = 0; phase < file->phases.count; phase++) {
        program->cells_by_phase[phase] =
            memcpy(ARENA_ARRAY(program->arena, ItemNumber, machine->cell_count), resident,
                   machine->cell_count * sizeof *resident);
        show_phase(program, phase);
        FOR_EACH (id, &program->phased_units)
            if (is_in_memory(program, &file->units.at[*id]))
                place_unit(program, machine, *id);
    }
    show_phase(program, NO_PHASE);
}

void debuggee_init(Debuggee *program, const LinkedFile *file, const Machine *machine) {
    Arena *arena = machine->arena;
    uint32_t count = file ? file->referents.count : 0;
    *program = (Debuggee){
        .arena = arena,
        .file = file ? file : ARENA_NEW(arena, LinkedFile),
        .has_file = file != NULL,
        .item_of_cell = filled_array(arena, machine->cell_count),
        .cell_count = machine->cell_count,
        .item_count = count,
        .cell_of_item = filled_array(arena, count),
        .unit_of_item = ARENA_ARRAY(arena, UnitId, count),
        .routine_of_item = filled_array(arena, count),
        .label_of_item = ARENA_ARRAY(arena, const Symbol *, count),
    };
    file = program->file;
    place_labels(program);
    for (uint32_t i = file->routines.count; i--;)
        if (file->routines.at[i].item != NO_ITEM)
            program->routine_of_item[file->routines.at[i].item] = i;
    for (UnitId id = 1; id < file->units.count; id++) {
        const PlacedUnit *unit = &file->units.at[id];
        program->unit_of_item[unit->first_item] = id;
        for (ItemNumber item = unit->first_item + 1; item <= unit->first_item + unit->items.count;
             item++) {
            program->unit_of_item[item] = id;
            if (program->routine_of_item[item] == NO_ROUTINE_INDEX)
                program->routine_of_item[item] = program->routine_of_item[item - 1];
            if (!program->label_of_item[item] ||
                says_more(program->label_of_item[item - 1], program->label_of_item[item]))
                program->label_of_item[item] = program->label_of_item[item - 1];
        }
        if (unit->kept && unit->phases)
            VECTOR_PUSH(arena, &program->phased_units, id);
        else if (unit->kept)
            place_unit(program, machine, id);
    }
    place_phases(program, machine);
}

uint32_t code_key(const Debuggee *program, Cell cell) {
    ItemNumber item = item_in_cell(program, cell);
    bool is_phased = item != NO_ITEM && program->file->units.at[program->unit_of_item[item]].phases;
    return is_phased ? 1 + program->cell_count + item : (Cell)(cell + 1);
}

const Item *item_numbered(const Debuggee *program, ItemNumber item) {
    if (item == NO_ITEM)
        return NULL;
    const PlacedUnit *unit = &program->file->units.at[program->unit_of_item[item]];
    return item - unit->first_item < unit->items.count ? &unit->items.at[item - unit->first_item]
                                                       : NULL;
}

Location location_of_cell(const Debuggee *program, Cell cell) {
    const Item *item = item_numbered(program, item_in_cell(program, cell));
    if (!item)
        return NOWHERE;
    Location in_c = c_line_of(program->file, item_in_cell(program, cell));
    return in_c.origin ? in_c : item->where;
}

SourceLine source_line_at(const Debuggee *program, Cell cell, uint16_t address) {
    uint32_t loaded = item_in_cell(program, cell) == NO_ITEM ? loaded_line_at(program, address)
                                                             : NO_ROUTINE_INDEX;
    const LoadedLine *line = loaded == NO_ROUTINE_INDEX ? NULL : loaded_line(program, loaded);
    return line && line->file
               ? (SourceLine){&line->file->origins, line->where}
               : (SourceLine){&program->file->origins, location_of_cell(program, cell)};
}

void report_at_line(Diagnostics *diagnostics, Reporter *report, SourceLine line, const char *text) {
    const Origins *own = diagnostics->origins;
    diagnostics->origins = line.origins;
    report(diagnostics, line.where, "%s", text);
    diagnostics->origins = own;
}

const char *name_of_place(const Debuggee *program, Cell cell, uint16_t address) {
    ItemNumber item = item_in_cell(program, cell);
    const Symbol *label = item == NO_ITEM ? NULL : program->label_of_item[item];
    Cell labelled = label ? cell_of_symbol(program, label) : NO_CELL;
    if (labelled > cell || !label)
        return arena_format(program->arena, "$%04X", address);
    return labelled == cell ? label->name
                            : arena_format(program->arena, "%s+%u", label->name, cell - labelled);
}

const char *name_of_routine_at(const Debuggee *program, Cell cell, uint16_t address) {
    ItemNumber item = item_in_cell(program, cell);
    uint32_t loaded = item == NO_ITEM ? loaded_line_at(program, address) : NO_ROUTINE_INDEX;
    if (loaded != NO_ROUTINE_INDEX)
        return loaded_line(program, loaded)->name;
    uint32_t routine = item == NO_ITEM ? NO_ROUTINE_INDEX : program->routine_of_item[item];
    return routine == NO_ROUTINE_INDEX ? name_of_place(program, cell, address)
                                       : program->file->routines.at[routine].name;
}

const Symbol *symbol_named(const Debuggee *program, const char *name) {
    const Symbol *found = NULL;
    FOR_EACH (symbol, &program->file->symbols)
        if (strcmp(symbol->name, name) == 0 && (!found || symbol->flags & SYMBOL_EXPORTED))
            found = symbol;
    return found;
}

Cell cell_of_symbol(const Debuggee *program, const Symbol *symbol) {
    if (symbol->kind != SYMBOL_LABEL || symbol->unit == NO_UNIT)
        return NO_CELL;
    return program->cell_of_item[item_number(program->file, (ItemRef){symbol->unit, symbol->item})];
}
