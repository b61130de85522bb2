#include "ld65x/compile/core/references.h"

#include "common/specs.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/layout.h"
#include "ld65x/program/linkage.h"
#include "ld65x/program/target.h"

void list_units_of(const Link *link, Arena *arena, Operand operand, Indexes *found) {
    const Symbol *symbols = link->program.symbols.at;
    if (symbols[operand.symbol].kind == SYMBOL_LABEL) {
        VECTOR_PUSH(arena, found, symbols[operand.symbol].unit);
    } else if (operand.symbol) {
        Members labels = labels_of(link, operand, false);
        FOR_EACH (label, &labels)
            VECTOR_PUSH(arena, found, symbols[*label].unit);
    }
}

void list_named_units(const Link *link, Arena *arena, UnitId id, Indexes *found) {
    const Unit *unit = &link->program.units.at[id];
    FOR_EACH (item, &unit->items)
        if (item->operand.symbol && link->program.symbols.at[item->operand.symbol].unit != id)
            list_units_of(link, arena, item->operand, found);
    list_units_of(link, arena, (Operand){.symbol = unit->then}, found);
}

void mark_reached_units(const Link *link, Arena *arena, Indexes *pending, bool *marks) {
    while (pending->count) {
        UnitId id = pending->at[--pending->count];
        if (!marks[id])
            list_named_units(link, arena, id, pending);
        marks[id] = true;
    }
}

static bool may_be_root(const Link *link, const Unit *unit) {
    if (unit->kind == UNIT_SEGMENT || unit->flags & (UNIT_ROOT | UNIT_PINNED))
        return true;
    if (is_support_file(link, unit->file) || unit->kind == UNIT_TEMPORARY)
        return false;
    if (unit->flags & UNIT_FROM_C)
        return unit->flags & UNIT_SEGMENT_NAMED || is_video_segment(link, unit->segment);
    return !(link->program.procs.at[unit->owner].flags & PROC_SPLICED);
}

Indexes list_possible_roots(const Link *link, Arena *arena) {
    const Object *program = &link->program;
    Indexes roots = {0};
    for (UnitId id = 1; id < program->units.count; id++)
        if (may_be_root(link, &program->units.at[id]))
            VECTOR_PUSH(arena, &roots, id);
    list_units_of(link, arena, (Operand){.symbol = link->entry}, &roots);
    list_units_of(link, arena, (Operand){.symbol = find_export(link, CHECK_FAILED)}, &roots);
    FOR_EACH (symbol, &link->required)
        list_units_of(link, arena, (Operand){.symbol = *symbol}, &roots);
    FOR_EACH (window, &link->layout->windows) {
        const Operand used[] = {window->select, window->current, window->latch, window->table};
        for (size_t i = 0; i < COUNT_OF(used); i++)
            list_units_of(link, arena, used[i], &roots);
    }
    FOR_EACH (assertion, &program->assertions)
        if (!assertion->unit)
            list_units_of(link, arena, assertion->condition, &roots);
    FOR_EACH (parameter, &program->parameters)
        if (parameter->low.kind == PLACE_MEMORY) {
            list_units_of(link, arena, parameter->low.address, &roots);
            list_units_of(link, arena, parameter->high.address, &roots);
        }
    return roots;
}

FunctionId function_of_unit(const Compilation *compilation, UnitId id) {
    const Object *program = &compilation->link->program;
    const Unit *unit = &program->units.at[id];
    return unit->kind == UNIT_PROC
               ? function_named(compilation, program->procs.at[unit->owner].symbol)
               : NO_FUNCTION;
}

// By a pointer, by a patched operand, or by an address that it has pushed.
static bool may_jump_indirectly(const Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    const Item *before = NULL;
    FOR_EACH (item, &unit->items) {
        if (!item_is_instruction(item) || item->kind == ITEM_DISPATCH)
            continue;
        const Instruction *instruction = instruction_of(item);
        const Symbol *label = operand_label(link, item->operand);
        bool patches = label && instruction->access & ACCESS_WRITE && label->unit == id &&
                       label->item < unit->items.count &&
                       item_is_instruction(&unit->items.at[label->item]);
        if (patches || (instruction->flow == FLOW_JUMP && mode_reads_pointer(instruction->mode)) ||
            (instruction->flow == FLOW_RETURN && before && instruction_of(before)->pushes > 0))
            return true;
        before = item;
    }
    return false;
}

// A slot leads to the exports here that its library file names. The loader may run any module.
static void enter_modules(const Link *link, Arena *arena, const bool *is_seen, Indexes *pending,
                          Callbacks *callbacks) {
    const Linkage *linkage = link->linkage;
    callbacks->enters_module |= linkage->lists && is_seen[linkage->lists];
    FOR_EACH (slot, &linkage->ways) {
        if (!slot->slot || !is_seen[slot->slot])
            continue;
        callbacks->enters_module = true;
        const bool *depends = modules_reached_by(link, arena, slot);
        FOR_EACH (way, &linkage->ways) {
            UnitId unit = link->program.symbols.at[way->label].unit;
            if (way->module && !way->slot && depends[way->module] && !is_seen[unit])
                VECTOR_PUSH(arena, pending, unit);
        }
    }
}

Callbacks find_callbacks(const Compilation *compilation, Arena *arena, SymbolId assembly) {
    const Link *link = compilation->link;
    Callbacks callbacks = {0};
    bool *is_seen = ARENA_ARRAY(arena, bool, link->program.units.count);
    Indexes pending = {0};
    list_units_of(link, arena, (Operand){.symbol = assembly}, &pending);
    while (pending.count) {
        UnitId id = pending.at[--pending.count];
        FunctionId function = function_of_unit(compilation, id);
        if (!is_seen[id] && function)
            VECTOR_PUSH(arena, &callbacks.functions, function);
        if (!is_seen[id] && !is_from_c(link, id)) {
            callbacks.jumps_indirectly |= may_jump_indirectly(link, id);
            list_named_units(link, arena, id, &pending);
        }
        is_seen[id] = true;
        if (!pending.count && link->linkage)
            enter_modules(link, arena, is_seen, &pending, &callbacks);
    }
    ARENA_RELEASE(arena, is_seen, link->program.units.count);
    VECTOR_RELEASE(arena, &pending);
    return callbacks;
}
