#include "ld65x/program/copier.h"

Copier begin_copy(Link *link, UnitId from, UnitId into, Members labels, SymbolId *copies) {
    Object *program = &link->program;
    const Unit *original = &program->units.at[from];
    Unit *unit = &program->units.at[into];
    FOR_EACH (id, &labels) {
        Symbol copy = program->symbols.at[*id];
        copy.name = *id == program->procs.at[original->owner].symbol ? "" : copy.name;
        copy.unit = into;
        copy.flags = (uint8_t)((copy.flags & ~SYMBOL_EXPORTED) | SYMBOL_STRUCTURAL);
        copies[*id] = object_add_symbol(program, copy);
    }
    Copier copier = {link, from, copies, unit->bytes.count};
    if (original->bytes.count) {
        Bytes bytes = {0}; // those of a unit may lie in its file
        if (unit->bytes.count)
            bytes_append(link->arena, &bytes, unit->bytes.at, unit->bytes.count);
        bytes_append(link->arena, &bytes, original->bytes.at, original->bytes.count);
        unit->bytes = bytes;
    }
    link->units[into].has_formulas |= link->units[from].has_formulas;
    link->units[into].has_timing |= link->units[from].has_timing;
    return copier;
}

Item copy_item(const Copier *copier, Item item) {
    if (copier->link->program.symbols.at[item.operand.symbol].unit == copier->from)
        item.operand.symbol = copier->copies[item.operand.symbol];
    if (item.kind == ITEM_BYTES)
        item.first_byte += copier->first_byte;
    return item;
}
