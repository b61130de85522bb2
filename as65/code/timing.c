// .delay, which the linker turns into code, and .bound, which becomes a note at the top of the loop
// that follows: just after the next label, be that written or made for a .while or its kin.
#include "as65/assembler.h"

// With 0 cycles it asks for the padding of the stretch that has just begun.
void emit_delay(Assembler *as, uint32_t cycles) {
    Item delay = late_item(as, ITEM_DELAY, OP_NOP, MODE_IMPLIED);
    delay.cycles = cycles;
    emit_into(as, current_unit(as), delay);
}

static void assemble_delay(Assembler *as) {
    Location where = as->token.where;
    uint32_t cycles = parse_bounded(as, "the number of cycles", 0, MAX_DELAY);
    if (cycles == 1)
        FAIL(as, where,
             "no code takes 1 cycle; add it to another .delay, or write a: before an operand in "
             "zero page");
    if (cycles)
        emit_delay(as, cycles);
}

static void report_lack_of_loop(Assembler *as, Location where) {
    report_error(as->diagnostics, where,
                 ".bound must stand before a .while, .loop or .for, or before the label that a "
                 "loop goes back to");
}

static void assemble_bound(Assembler *as) {
    if (as->code.bound.cycles)
        report_lack_of_loop(as, as->code.bound.where);
    as->code.bound = (Item){.cycles = parse_bounded(as, "the number of rounds", 1, MAX_ROUNDS),
                            .where = as->code.statement.where,
                            .kind = ITEM_BOUND};
    as->code.bound_unit = current_unit(as);
}

// A .bound is waiting, and a label has just been placed.
void attach_bound(Assembler *as, Position label) {
    if (label.unit != as->code.bound_unit || label.item != unit_at(as, label.unit)->items.count)
        return;
    emit_into(as, label.unit, as->code.bound);
    as->code.bound.cycles = 0;
}

// Finds the notes that no later operand leads back to.
static void check_bounds_in(Assembler *as, UnitId id) {
    const Items *items = &unit_at(as, id)->items;
    bool *is_named = ARENA_ARRAY(as->arena, bool, items->count + 1);
    for (uint32_t i = items->count; i-- > 0;) {
        const Item *item = &items->at[i];
        if (item->kind == ITEM_BOUND && !is_named[i])
            report_lack_of_loop(as, item->where);
        const Entry *label = entry_at(as, resolve(as, entry_value(item->operand.symbol)).base);
        if (label->kind == ENTRY_LABEL && label->position.unit == id)
            is_named[label->position.item] = true;
    }
}

void check_loop_bounds(Assembler *as) {
    if (as->code.bound.cycles)
        report_lack_of_loop(as, as->code.bound.where);
    for (UnitId id = 1; as->code.bound_unit && id < as->object.units.count; id++)
        check_bounds_in(as, id);
}

const Directive TIMING_DIRECTIVES[] = {
    {".bound", assemble_bound, 0, ROLE_NOTE},
    {".delay", assemble_delay, 0, ROLE_NONE},
    {0},
};
