#include "ld65x/input/resolve/widths.h"

#include "common/flow.h"
#include "common/formulas.h"
#include "ld65x/program/editor.h"

static void close_width(Link *link, UnitId unit, const Item *item, bool is_zero_page) {
    InstructionId narrow = instruction_narrowed(item->instruction);
    Item closed = *item;
    closed.kind = ITEM_INSTRUCTION;
    if (narrow != NO_INSTRUCTION && is_zero_page) {
        closed.instruction = narrow;
        closed.size = INSTRUCTIONS[narrow].size;
    }
    reform_item(link, unit, item, closed);
}

// A program that patches an operand counts on both of its bytes being there.
static void keep_patched_width(Link *link, Operand stored) {
    const Symbol *label = operand_label(link, stored);
    if (!label || !stored.addend)
        return;
    const Unit *unit = &link->program.units.at[label->unit];
    if (!unit_may_hold(unit, ITEM_OPEN_WIDTH))
        return;
    Landing landing = find_landing(unit, label->unit, label->item, stored.addend);
    if (landing.skew && unit->items.at[landing.item].kind == ITEM_OPEN_WIDTH)
        close_width(link, label->unit, &unit->items.at[landing.item], false);
}

bool operand_is_zero_page(const Link *link, Operand operand) {
    if (operand.part != PART_WHOLE)
        return true;
    if (!operand.symbol)
        return operand.addend >= 0 && operand.addend <= UINT8_MAX;
    return link->program.symbols.at[operand.symbol].flags & SYMBOL_ZEROPAGE &&
           operand.addend >= -UINT8_MAX && operand.addend <= UINT8_MAX;
}

void close_widths(Link *link) {
    FOR_EACH (unit, &link->program.units)
        FOR_EACH (item, &unit->items)
            if (item_is_instruction(item) && INSTRUCTIONS[item->instruction].access & ACCESS_WRITE)
                keep_patched_width(link, item->operand);
    FOR_EACH (parameter, &link->program.parameters) {
        keep_patched_width(link, parameter->low.address);
        keep_patched_width(link, parameter->high.address);
    }
    for (UnitId id = 1; id < link->program.units.count; id++) {
        const Unit *unit = &link->program.units.at[id];
        if (!unit_may_hold(unit, ITEM_OPEN_WIDTH))
            continue;
        FOR_EACH (item, &unit->items)
            if (item->kind == ITEM_OPEN_WIDTH)
                close_width(link, id, item, operand_is_zero_page(link, item->operand));
    }
    update_offsets(link);
}

// Where no type is recorded, as in cc65's objects, a label on one byte or two says as much.
static DeclaredType type_of_label(const Link *link, const Symbol *label) {
    const Items *items = &link->program.units.at[label->unit].items;
    bool is_code = label->item < items->count && (item_is_instruction(&items->at[label->item]) ||
                                                  items->at[label->item].kind == ITEM_ENTRY);
    if (label->type || is_code || label->size < 1 || label->size > 2)
        return (DeclaredType)label->type;
    return type_of_space(label->size);
}

static void settle_imported_width(Link *link, UnitId id, uint32_t index) {
    const Unit *unit = &link->program.units.at[id];
    const Item *note = &unit->items.at[index];
    unsigned source = note->form & ARGUMENT_SOURCE;
    const Symbol *label = operand_label(link, note->operand);
    int32_t offset = note->operand.addend;
    if (!label || source < ARGUMENT_MEMORY || source > ARGUMENT_MEMORY_Y ||
        (label->file == unit->file && (label->type || offset || source != ARGUMENT_MEMORY)))
        return;
    Referent referent = {type_of_label(link, label),
                         offset,
                         .is_negative = label->flags & SYMBOL_NEGATIVE,
                         .declared_at = label->where,
                         .number = label->number,
                         .length = symbol_length(label)};
    reform_item(link, id, note, settle_width(link->diagnostics, unit, index, referent));
}

void settle_imported_widths(Link *link, UnitId id) {
    const Unit *unit = &link->program.units.at[id];
    Location faulty = NOWHERE; // the target of a += is there twice
    for (uint32_t i = 0; i < unit->items.count; i++) {
        const Item *item = &unit->items.at[i];
        unsigned errors = link->diagnostics->error_count;
        if (item_has_formula(item))
            check_wide_constants(link->diagnostics, formula_of(unit, i));
        if (item->kind != ITEM_ARGUMENT ||
            (faulty.origin && locations_are_equal(item->where, faulty)))
            continue;
        settle_imported_width(link, id, i);
        faulty = link->diagnostics->error_count > errors ? item->where : faulty;
        if (!(item->flags & ITEM_WIDTH_DUE) || argument_width(item) ||
            link->diagnostics->error_count > errors)
            continue;
        faulty = item->where;
        report_error(link->diagnostics, item->where,
                     "this is imported, and its definition gives it no width");
        report_note(link->diagnostics, NOWHERE,
                    "write byte[...], word[...] or a type, as in i8[...]");
    }
}
