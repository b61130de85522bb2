#include "ld65x/compile/emit/splice.h"

#include "ld65x/program/copier.h"
#include "ld65x/program/editor.h"

struct Splicer {
    Link *link;
    Groups labels;     // by unit, of the statements
    bool *stays_whole; // by unit: a copy would not do, as its labels are named from elsewhere
    SymbolId *copies;  // by label
};

static bool is_statement(const Object *program, UnitId id) {
    const Unit *unit = &program->units.at[id];
    return unit->kind == UNIT_PROC && program->procs.at[unit->owner].flags & PROC_SPLICED;
}

static void note_mention(Splicer *splicer, SymbolId symbol, UnitId by) {
    const Object *program = &splicer->link->program;
    UnitId home = program->symbols.at[symbol].unit;
    bool is_call = by && program->units.at[by].flags & UNIT_FROM_C;
    splicer->stays_whole[home] |= home != by && !is_call;
}

Splicer *new_splicer(Compilation *compilation) {
    Arena *arena = compilation->arena;
    const Object *program = &compilation->link->program;
    Splicer *splicer = ARENA_NEW(arena, Splicer);
    Memberships labels = {0};
    for (SymbolId id = 1; id < program->symbols.count; id++)
        if (program->symbols.at[id].kind == SYMBOL_LABEL &&
            is_statement(program, program->symbols.at[id].unit))
            VECTOR_PUSH(arena, &labels, (Membership){program->symbols.at[id].unit, id});
    if (!labels.count)
        return splicer;
    *splicer = (Splicer){compilation->link, groups_build(arena, &labels, program->units.count),
                         ARENA_ARRAY(arena, bool, program->units.count),
                         ARENA_ARRAY(arena, SymbolId, program->symbols.count)};
    FOR_EACH (node, &program->expressions)
        if (node->op == EXPR_SYMBOL)
            note_mention(splicer, node->left, NO_UNIT);
    for (UnitId id = 1; id < program->units.count; id++)
        FOR_EACH (item, &program->units.at[id].items)
            note_mention(splicer, item->operand.symbol, id);
    return splicer;
}

bool splice(Splicer *splicer, const Writer *writer, ProcId id) {
    Link *link = writer->link;
    const Proc *proc = &link->program.procs.at[id];
    if (!(proc->flags & PROC_SPLICED) || splicer->stays_whole[proc->unit])
        return false;
    Members labels = group_members(&splicer->labels, proc->unit);
    Copier copier = begin_copy(link, proc->unit, writer->unit, labels, splicer->copies);
    const Unit *statement = &link->program.units.at[proc->unit];
    LinkedUnit *linked = &link->units[writer->unit];
    const Unit *unit = written_unit(writer);
    FOR_EACH (label, &labels) {
        Symbol *copy = &link->program.symbols.at[splicer->copies[*label]];
        copy->item += unit->items.count - (copy->item > 0); // the entry is left out
    }
    const Item *last = &VECTOR_LAST(&statement->items);
    bool returns = last->kind == ITEM_INSTRUCTION && last->flags & ITEM_GENERATED &&
                   instruction_of(last)->flow == FLOW_RETURN;
    for (uint32_t i = 1; i < statement->items.count - returns; i++) {
        Item item = copy_item(&copier, statement->items.at[i]);
        if (item.kind == ITEM_CALL) {
            VECTOR_PUSH(link->arena, &linked->calls, unit->items.count);
            VECTOR_PUSH(link->arena, &linked->callees, callee_of(link, proc->unit, i));
        }
        append_item(link, writer->unit, item);
    }
    link->units[proc->unit].unlisted = true;
    return true;
}
