// Marks the cells before a run, and answers questions about the linked file's items.
//
// The marks describe the program as it was linked. But RAM may come to hold something else, such as
// an overlay or a module. That is not followed as it happens: a check that is about to fire first
// asks whether memory still holds what it speaks of.
#include "run65/checks/checker.h"

#include <string.h>

enum {
    NEIGHBOURS = 8,     // the items on each side that are compared
    BYTES_COMPARED = 8, // of each
};

static const char CHECK_FAILED[] = "check_failed";

ItemNumber first_with_bytes(const Debuggee *program, ItemNumber item) {
    for (const Item *at; (at = item_numbered(program, item)); item++)
        if (at->size)
            return item;
    return NO_ITEM;
}

const Item *find_note(const Debuggee *program, ItemNumber item, int direction, ItemKind kind) {
    for (const Item *at; (at = item_numbered(program, item)) && !at->size;
         item += (ItemNumber)direction)
        if (at->kind == kind)
            return at;
    return NULL;
}

Cell cell_of_note(const Debuggee *program, const PlacedUnit *unit, uint32_t note) {
    while (note > 0 && !unit->items.at[note].size)
        note--;
    Cell cell = program->cell_of_item[unit->first_item + note];
    return cell == NO_CELL ? NO_CELL : cell + unit->items.at[note].size;
}

const uint8_t *linked_bytes(const Debuggee *program, ItemNumber item) {
    const Item *at = item_numbered(program, item);
    const uint8_t *bytes = at ? program->file->units.at[program->unit_of_item[item]].bytes : NULL;
    return bytes ? bytes + at->offset : NULL;
}

const Trait *find_trait(const LinkedFile *file, ItemNumber item, TraitKind kind) {
    Traits traits = item == NO_ITEM ? (Traits){0} : traits_of(file, item);
    FOR_EACH (trait, &traits)
        if (trait->kind == kind)
            return trait;
    return NULL;
}

// Data around it may be variables, so only the item itself and instructions are compared.
static bool item_is_present(const Checker *checker, ItemNumber number, Likeness likeness) {
    const Item *item = item_numbered(checker->program, number);
    const uint8_t *bytes = linked_bytes(checker->program, number);
    Cell cell = checker->program->cell_of_item[number];
    uint32_t size = likeness == SAME_OPCODES ? 1 : item->size;
    for (uint32_t i = 0; bytes && cell != NO_CELL && i < size && i < BYTES_COMPARED; i++)
        if (cell + i < checker->run->machine->cell_count &&
            checker->core->memory[cell + i] != bytes[i] &&
            !(checker->marks[cell + i] & MARK_PATCHED))
            return false;
    return true;
}

bool is_as_linked(const Checker *checker, Cell cell, Likeness likeness) {
    const Debuggee *program = checker->program;
    ItemNumber number = item_in_cell(program, cell);
    if (number == NO_ITEM)
        return false;
    for (int direction = -1; direction <= 1; direction += 2) {
        ItemNumber other = number;
        const Item *item;
        for (int i = 0; i <= NEIGHBOURS && (item = item_numbered(program, other));
             i++, other += (ItemNumber)direction)
            if ((other == number || item_is_instruction(item)) &&
                !item_is_present(checker, other, likeness))
                return false;
    }
    return true;
}

// Only the cells that are the item's own, as units may overlap.
static void mark_bytes(Checker *checker, ItemNumber number, uint32_t from, uint32_t to,
                       Marks marks) {
    Cell first = checker->program->cell_of_item[number];
    for (Cell cell = first + from; cell < first + to && cell < checker->run->machine->cell_count;
         cell++)
        if (checker->program->item_of_cell[cell] == number)
            checker->marks[cell] |= marks;
}

static bool is_timed_for_other_cpu(const Checker *checker, const Item *item) {
    Opcode nmos = NMOS_OPCODES[(uint8_t)item->instruction];
    Opcode cmos = CMOS_OPCODES[(uint8_t)item->instruction];
    return (item->instruction >= CMOS_PAGE) != (checker->core->model == CORE_65C02) &&
           (nmos.cycles != cmos.cycles || nmos.operation == ADC || nmos.operation == SBC);
}

static void mark_item(Checker *checker, const PlacedUnit *unit, uint32_t index) {
    const Item *item = &unit->items.at[index];
    ItemNumber number = unit->first_item + index;
    Cell note =
        item->kind == ITEM_UNREACHABLE ? cell_of_note(checker->program, unit, index) : NO_CELL;
    if (note < checker->run->machine->cell_count)
        checker->marks[note] |= MARK_UNREACHABLE;
    if (!item->size || checker->program->cell_of_item[number] == NO_CELL)
        return;
    if (item_is_instruction(item) || item->kind == ITEM_DISPLACEMENT || item_pads_with_nops(item))
        mark_bytes(checker, number, 0, item->size, MARK_CODE);
    else if ((item->kind == ITEM_BYTES || item->kind == ITEM_VALUE) &&
             !(item->flags & ITEM_UNBOUND_CALL))
        mark_bytes(checker, number, 0, item->size, MARK_DATA);
    if (!item_is_instruction(item) || !unit->bytes)
        return;
    mark_label(checker, number);
    if (is_timed_for_other_cpu(checker, item))
        mark_bytes(checker, number, 0, 1, MARK_OTHER_CPU);
    if (find_note(checker->program, number - 1, -1, ITEM_CALLS))
        mark_bytes(checker, number, 0, 1, MARK_CALLS);
}

static void mark_traits(Checker *checker) {
    FOR_EACH (trait, &checker->file->traits) {
        const Item *item = item_numbered(checker->program, trait->item);
        if (!item || checker->program->cell_of_item[trait->item] == NO_CELL)
            continue;
        if (trait->kind == TRAIT_PATCHED_OPERAND || trait->kind == TRAIT_PATCHED_OPCODE)
            mark_bytes(checker, trait->item, trait->kind == TRAIT_PATCHED_OPERAND, item->size,
                       MARK_PATCHED);
        else if (trait->kind == TRAIT_LEADS_OUT || trait->kind == TRAIT_LEADS_ASTRAY)
            mark_bytes(checker, trait->item, 0, item->size, MARK_OUTWARD);
        else if (trait->kind == TRAIT_TARGET)
            mark_bytes(checker, trait->item, 0, 1, MARK_CALLS);
    }
}

static void mark_routines(Checker *checker) {
    const Debuggee *program = checker->program;
    const LinkedFile *file = checker->file;
    for (uint32_t i = 0; i < file->routines.count; i++) {
        const PlacedRoutine *routine = &file->routines.at[i];
        ItemNumber first = first_with_bytes(program, routine->item);
        Cell cell = first == NO_ITEM ? NO_CELL : program->cell_of_item[first];
        if (cell == NO_CELL || program->item_of_cell[cell] != first || checker->routine_at[cell])
            continue;
        checker->routine_at[cell] = i + 1;
        if (strcmp(routine->name, CHECK_FAILED) == 0)
            checker->marks[cell] |= MARK_CHECK_FAILED;
        if ((program->unit_of_item[first] == file->entry &&
             routine->address == file->entry_address) ||
            (file->phases.count && first == first_with_bytes(program, file->phases.at[0].entry)))
            checker->marks[cell] |= MARK_ENTRY;
    }
}

// Run-time checks take time, so the linker lets the stretches of such a program be wrong.
static bool has_run_time_checks(const LinkedFile *file) {
    FOR_EACH (routine, &file->routines)
        if (strcmp(routine->name, CHECK_FAILED) == 0)
            return true;
    return false;
}

static PhaseMarks mark_cells(Checker *checker) {
    Arena *arena = checker->run->arena;
    const LinkedFile *file = checker->file;
    uint32_t cell_count = checker->run->machine->cell_count;
    checker->marks = ARENA_ARRAY(arena, Marks, cell_count);
    checker->meant = ARENA_ARRAY(arena, Cell, cell_count);
    checker->routine_at = ARENA_ARRAY(arena, uint32_t, cell_count);
    checker->stretch_at = NULL;
    bool is_timed = !has_run_time_checks(file);
    for (UnitId id = 1; id < file->units.count; id++) {
        const PlacedUnit *unit = &file->units.at[id];
        if (unit->is_opaque || unit->kind == UNIT_TEMPORARY ||
            !is_in_memory(checker->program, unit))
            continue;
        for (uint32_t i = 0; i < unit->items.count; i++)
            mark_item(checker, unit, i);
        mark_bounds(checker, unit);
        if (is_timed && !(unit->flags & UNIT_TEST)) // a test fails by its own stretches
            mark_stretches(checker, id);
    }
    mark_traits(checker);
    mark_routines(checker);
    mark_promises(checker);
    return (PhaseMarks){checker->marks, checker->meant, checker->routine_at, checker->stretch_at};
}

void show_marks(Checker *checker, PhaseNumber phase) {
    PhaseMarks *shown = &checker->by_phase[phase];
    if (!shown->marks)
        *shown = mark_cells(checker);
    checker->marks = shown->marks;
    checker->meant = shown->meant;
    checker->routine_at = shown->routine_at;
    checker->stretch_at = shown->stretch_at;
}

void begin_marks(Checker *checker) {
    Arena *arena = checker->run->arena;
    const LinkedFile *file = checker->file;
    checker->is_rewritten = ARENA_ARRAY(arena, bool, file->units.count);
    checker->is_excused = ARENA_ARRAY(arena, bool, file->routines.count);
    checker->timings = ARENA_ARRAY(arena, const Timing *, file->routines.count);
    checker->surveyor = surveyor_create(arena, file);
    list_bounds(checker);
    show_marks(checker, NO_PHASE);
}
