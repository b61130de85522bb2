// Refuses operands that cannot mean what they seem to: offsets that count bytes of generated code,
// parameters that do not fit their place, and stack parameters without an index.
#include "ld65x/generate/generator.h"
#include "ld65x/read_ahead.h"

// True if it names one byte, to read, to write or to go to.
static bool names_one_address(const Item *item) {
    if (item->kind == ITEM_ARGUMENT)
        return (item->instruction & ARGUMENT_SOURCE) == ARGUMENT_MEMORY;
    if (!item_is_instruction(item))
        return item->kind == ITEM_DISPLACEMENT;
    return !item_uses_value(item) && !item_is_indexed(item);
}

// An optional check makes way.
static bool is_obstacle(const Item *item) {
    return item_is_generated_later(item) && !item_is_optional_check(item);
}

// The generated piece that lies between a label and the offset from it, or that a store would hit.
static const Item *piece_in_the_way(const Unit *unit, uint32_t label, int64_t distance,
                                    bool stores) {
    const Item *items = unit->items.at;
    int64_t target = unit_offset_of(unit, label) + distance;
    for (uint32_t i = label; i < unit->items.count && items[i].offset < target + stores; i++)
        if (is_obstacle(&items[i]))
            return &items[i];
    for (uint32_t i = label; i > 0 && unit_offset_of(unit, i) > target; i--)
        if (is_obstacle(&items[i - 1]))
            return &items[i - 1];
    return NULL;
}

static bool check_offset(const Link *link, Operand operand, bool stores, Location where) {
    const Symbol *label = operand_label(link, operand);
    if (!label || (!operand.addend && !stores))
        return true;
    const Unit *unit = &link->program.units.at[label->unit];
    const Item *piece =
        unit_is_plain(unit) ? NULL : piece_in_the_way(unit, label->item, operand.addend, stores);
    if (!piece)
        return true;
    report_error(link->diagnostics, where,
                 "this address lies in or beyond code that the linker generates");
    report_note(link->diagnostics, piece->where,
                "that code is here; put a label on the instruction that you mean");
    return false;
}

static void check_item(const Link *link, const Item *item) {
    if (!item->operand.symbol || !names_one_address(item))
        return;
    const Symbol *symbol = &link->program.symbols.at[item->operand.symbol];
    bool stores =
        item_is_instruction(item) && INSTRUCTIONS[item->instruction].access & ACCESS_WRITE;
    if (symbol->kind != SYMBOL_STACK) {
        check_offset(link, item->operand, stores, item->where);
        return;
    }
    report_error(link->diagnostics, item->where, "'%s' is on the stack, so it needs an index",
                 symbol->name);
    report_note(link->diagnostics, NOWHERE, "write tsx first, and ',x' after the name");
}

// NULL if the place is sound.
static const char *place_fault(const Link *link, const Proc *proc, Operand address) {
    const Symbol *label = operand_label(link, address);
    if (!label || address.addend <= 0)
        return NULL;
    const Unit *unit = &link->program.units.at[label->unit];
    Landing landing = find_landing(unit, label->unit, label->item, address.addend);
    uint32_t item = landing.unit ? skip_notes(unit, landing.item) : unit->items.count;
    if (item == unit->items.count)
        return unit->kind == UNIT_SECTION && !(unit->flags & UNIT_PINNED)
                   ? "runs past the end of its section"
                   : NULL;
    bool hits_opcode = !landing.skew && item_is_instruction(&unit->items.at[item]);
    return hits_opcode && !(proc->flags & PROC_SELFMODIFY) ? "would overwrite the next opcode"
                                                           : NULL;
}

static void check_parameter(const Link *link, const Proc *proc, const Parameter *parameter) {
    const Place places[] = {parameter->low, parameter->high};
    for (size_t i = 0; i < COUNT_OF(places) && places[i].kind == PLACE_MEMORY; i++) {
        if (!check_offset(link, places[i].address, true, parameter->where))
            return;
        const char *fault = place_fault(link, proc, places[i].address);
        if (!fault)
            continue;
        report_error(link->diagnostics, parameter->where, "this parameter %s", fault);
        report_note(link->diagnostics, NOWHERE,
                    "a word needs two bytes in a row, or two addresses, as in 16:@high+1,@low+1");
        return;
    }
}

void check_operands(const Link *link) {
    FOR_EACH (id, &link->order) {
        read_ahead_of_unit(link, *id, OWN_ITEMS | NEAR_SYMBOLS);
        const Items *items = &link->program.units.at[*id].items;
        for (uint32_t i = 0; i < items->count && link->units[*id].kept; i++)
            check_item(link, &items->at[i]);
    }
    FOR_EACH (proc, &link->program.procs) {
        Parameters parameters = proc_parameters(&link->program, proc);
        FOR_EACH (parameter, &parameters)
            check_parameter(link, proc, parameter);
    }
}
