#include "map65/object/facts.h"

#include <string.h>

bool size_is_estimate(const Unit *unit) {
    FOR_EACH (item, &unit->items)
        if (item_is_late(item) || item_is_optional_check(item))
            return true;
    return false;
}

SegmentSums sum_segments(const Report *report) {
    SegmentSums sums = {0};
    sums.capacity = report->object->units.count;
    sums.at = ARENA_ARRAY(report->arena, SegmentSum, sums.capacity);
    NameTable names;
    names_init(&names, report->arena);
    for (UnitId id = 1; id < report->object->units.count; id++) {
        const Unit *unit = &report->object->units.at[id];
        if (unit->kind == UNIT_SEGMENT && !unit->size)
            continue;
        uint32_t index = names_intern(&names, unit->segment, strlen(unit->segment)) - 1;
        if (index == sums.count)
            sums.at[sums.count++].name = unit->segment;
        SegmentSum *sum = &sums.at[index];
        sum->size += unit->size;
        sum->is_estimate |= size_is_estimate(unit);
        VECTOR_PUSH(report->arena, &sum->units, id);
    }
    return sums;
}

const Indexes *procs_by_unit(const Report *report) {
    const Object *object = report->object;
    Indexes *procs = ARENA_ARRAY(report->arena, Indexes, object->units.count);
    for (ProcId id = 1; id < object->procs.count; id++)
        VECTOR_PUSH(report->arena, &procs[object->procs.at[id].unit], id);
    return procs;
}

const Proc *own_proc(const Object *object, const Indexes *procs, UnitId id) {
    bool is_proc = object->units.at[id].kind == UNIT_PROC && procs[id].count;
    return is_proc ? &object->procs.at[procs[id].at[0]] : NULL;
}

Strings list_cpus(const Report *report) {
    Strings names = {0};
    for (unsigned cpu = CPU_6502; cpu <= LAST_CPU; cpu <<= 1)
        if (report->object->files.at[0].cpus & cpu)
            VECTOR_PUSH(report->arena, &names, cpu_name(cpu));
    return names;
}

Position position_of(const Object *object, const Symbol *symbol) {
    int32_t addend = 0;
    if (symbol->kind == SYMBOL_EXPRESSION) {
        const Expression *nodes = object->expressions.at, *node = &nodes[symbol->expression];
        if (node->op == EXPR_ADD && nodes[node->right].op == EXPR_NUMBER) {
            addend = (int32_t)nodes[node->right].left;
            node = &nodes[node->left];
        }
        if (node->op == EXPR_SYMBOL)
            symbol = &object->symbols.at[node->left];
    }
    if (symbol->kind != SYMBOL_LABEL)
        return (Position){0};
    const Unit *unit = &object->units.at[symbol->unit];
    return (Position){unit, (int64_t)unit_offset_of(unit, symbol->item) + addend};
}
