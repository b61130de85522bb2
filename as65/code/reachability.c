// A proc needs a return at its end only if control can get there. This decides that from the lines
// of the proc alone, and when in doubt says that it can.
#include "as65/assembler.h"

// Whether the instruction just before an item runs on into it.
bool runs_into(const Unit *unit, uint32_t item) {
    while (item-- > 0) {
        const Item *before = &unit->items.at[item];
        if (before->kind == ITEM_DISPLACEMENT)
            return true;
        if (item_is_instruction(before)) {
            Flow flow = INSTRUCTIONS[before->instruction].flow;
            return flow == FLOW_NEXT || flow == FLOW_BRANCH || flow == FLOW_CALL ||
                   flow == FLOW_BREAK;
        }
        if (before->kind == ITEM_UNREACHABLE || !item_is_note(before))
            break;
    }
    return false;
}

static bool transfers_control(const Item *item) {
    if (item->kind == ITEM_DISPLACEMENT || item->kind == ITEM_CALLS ||
        (item->kind == ITEM_OTHER_OPERAND && item->use == OTHER_BRANCH))
        return true;
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    return item_is_instruction(item) && instruction->flow != FLOW_NEXT &&
           (instruction->mode == MODE_RELATIVE || instruction->mode == MODE_ABS);
}

// Whether one of the proc's own branches, jumps or calls leads to an item or beyond it.
static bool leads_past(Assembler *as, const Proc *proc, uint32_t item) {
    const Unit *unit = unit_at(as, proc->unit);
    for (uint32_t i = proc->first_item; i < unit->items.count; i++) {
        if (!transfers_control(&unit->items.at[i]))
            continue;
        Value target = resolve(as, operand_value(unit->items.at[i].operand));
        const Entry *entry = entry_at(as, target.base);
        if (entry->kind != ENTRY_LABEL || entry->position.unit != proc->unit)
            continue;
        if (target.number >=
            (int64_t)unit_offset_of(unit, item) - unit_offset_of(unit, entry->position.item))
            return true;
    }
    return false;
}

// Data after a last jump or return is taken for tables, unless the proc branches into it.
bool end_is_reachable(Assembler *as, const Proc *proc) {
    const Unit *unit = unit_at(as, proc->unit);
    uint32_t code_end = unit->items.count;
    const Item *last = &unit->items.at[code_end - 1];
    for (; last->kind != ITEM_ENTRY && last->kind != ITEM_UNREACHABLE &&
           last->kind != ITEM_DISPLACEMENT && !item_is_instruction(last) &&
           !(last->flags & ITEM_OTHER_CODE);
         last--)
        code_end--;
    if (last->kind == ITEM_ENTRY || runs_into(unit, code_end) ||
        (last->flags & ITEM_OTHER_CODE && as->code.units.at[proc->unit].stopped_end != code_end))
        return true;
    // Anything may lead to a label at the very end. It costs a byte to assume that something does.
    uint32_t labelled_end = as->code.units.at[proc->unit].labelled_end;
    bool ends_with_label =
        labelled_end > code_end && unit_offset_of(unit, labelled_end - 1) == unit->size;
    if (ends_with_label && as->native && !(proc->flags & PROC_NAKED))
        return true;
    return leads_past(as, proc, code_end);
}
