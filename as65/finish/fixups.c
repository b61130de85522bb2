// An operand may name something that is defined further down. At the end of the source this
// resolves each one again, checks that it fits and that branches reach, and gives it its symbol in
// the object. Assertions are checked here too, unless only the linker can.
#include "as65/assembler.h"
#include "common/elf/relocations.h"

OUT_OF_LINE static void report_misfit(Assembler *as, const Item *item, int64_t number,
                                      uint32_t size) {
    static const char *const SIZE_NAMES[] = {NULL, "a byte", "a word", "three bytes", "four bytes"};
    bool is_address =
        item->kind != ITEM_VALUE && INSTRUCTIONS[item->instruction].mode != MODE_IMMEDIATE;
    if (is_address && number >= 0) {
        report_error(as->diagnostics, item->where, "the address $%04llX is %s",
                     (unsigned long long)number, size == 1 ? "not in zero page" : "past $FFFF");
        return;
    }
    report_error(as->diagnostics, item->where, "%lld does not fit in %s", (long long)number,
                 is_address ? "an address" : SIZE_NAMES[size]);
    if (!is_address && number < 0 && value_fits(number, size, true))
        report_note(as->diagnostics, NOWHERE, "negative values need .feature force_range");
    else if (!is_address && size == 1)
        report_note(as->diagnostics, NOWHERE, "'<' takes the low byte and '>' the high byte");
}

static bool is_branch(const Item *item) {
    return item->kind == ITEM_DISPLACEMENT ||
           (item_is_instruction(item) && INSTRUCTIONS[item->instruction].mode == MODE_RELATIVE);
}

bool distance_of_branch(const Assembler *as, Position position, Value target, int64_t *distance) {
    const Item *item = &unit_at(as, position.unit)->items.at[position.item];
    if (item_is_late(item) || !known_displacement(as, position, target, distance))
        return false;
    *distance -= item->size;
    return true;
}

static void check_branch(Assembler *as, Position position, const Item *item) {
    int64_t distance;
    if (item->size == LONG_BRANCH_SIZE ||
        !distance_of_branch(as, position, operand_value(item->operand), &distance) ||
        (distance >= INT8_MIN && distance <= INT8_MAX))
        return;
    report_error(as->diagnostics, item->where,
                 "the branch target is %lld bytes away; a branch reaches from -128 to 127",
                 (long long)distance);
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    if (item->kind != ITEM_INSTRUCTION)
        report_note(as->diagnostics, NOWHERE, "branch on the opposite condition around a jmp");
    else if (instruction->flow == FLOW_JUMP)
        report_note(as->diagnostics, NOWHERE, "write jmp");
    else
        report_note(as->diagnostics, NOWHERE, "write j%s, which grows to reach it%s",
                    mnemonic_name(instruction->mnemonic) + 1,
                    as->code.long_branches ? "" : " (after .macpack longbranch)");
}

// A number that a note names keeps its entry, since a note with no symbol means something else.
static void fix_note(Assembler *as, Item *note) {
    Value value = resolve(as, operand_value(note->operand));
    if (value.base)
        note->operand = operand_of(as, value);
    else if (note->kind != ITEM_CALLS)
        report_error(as->diagnostics, note->where, "expected the name of a %s, not a number",
                     note->kind == ITEM_FRESH ? "temporary" : "proc");
}

static void fix_operand(Assembler *as, Position position, Item *item) {
    if (!item->operand.symbol && (uint32_t)item->operand.addend <= UINT8_MAX && !is_branch(item))
        return; // fits anywhere
    Value value = resolve(as, operand_value(item->operand));
    uint32_t size = item->kind == ITEM_VALUE ? item->size : is_branch(item) ? 2 : item->size - 1;
    int64_t number;
    if (size && known_number(as, value, &number) &&
        !value_fits(number, size, item->flags & ITEM_SIGNED))
        report_misfit(as, item, number, size);
    if (item->operand.symbol != value.base) {
        value = value.base ? narrow_value(as, value) : number_value(value.number);
        item->operand = (Operand){value.base, (int32_t)value.number, (uint8_t)value.part};
    }
    if (is_branch(item))
        check_branch(as, position, item);
}

static void fix_item(Assembler *as, Position position, Item *item) {
    if (item->kind == ITEM_CALL || item->flags & ITEM_CALLEE)
        item->operand.symbol = callee_entry(as, item->operand.symbol);
    else if (item->kind == ITEM_ARGUMENT || item->kind == ITEM_EXECREG ||
             item->kind == ITEM_SCRATCH || item->kind == ITEM_OTHER_OPERAND)
        item->operand = operand_of(as, resolve(as, operand_value(item->operand)));
    else if (!item_is_note(item))
        fix_operand(as, position, item);
    else if (item->operand.symbol)
        fix_note(as, item);
    if (item->operand.symbol)
        item->operand.symbol = symbol_for(as, item->operand.symbol);
}

FLATTENED OUT_OF_LINE static void fix_unit(Assembler *as, UnitId id) {
    const Items items = unit_at(as, id)->items;
    for (Position position = {.unit = id}; position.item < items.count; position.item++) {
        Item *item = &items.at[position.item];
        item->flags &= ~(ItemFlags)ITEM_FREE_WIDTH;
        if (item_is_complete_instruction(item) || item->kind == ITEM_BYTES ||
            item->kind == ITEM_RESERVE || item->kind == ITEM_OPERATOR || item->kind == ITEM_ALIGN)
            continue;
        if (item->kind == ITEM_ORG || item->kind == ITEM_RELOC)
            position.org_end = item->kind == ITEM_ORG ? position.item + 1 : 0;
        else
            fix_item(as, position, item);
    }
}

static void check_assertion(Assembler *as, PendingAssertion pending) {
    Assertion assertion = pending.assertion;
    Value condition = resolve(as, operand_value(assertion.condition));
    if (condition.base ? pending.is_for_assembler : condition.number != 0)
        return;
    assertion.condition = operand_of(as, condition);
    assertion.condition.symbol = symbol_for(as, assertion.condition.symbol);
    if (condition.base || pending.is_for_linker)
        VECTOR_PUSH(as->arena, &as->object.assertions, assertion);
    else if (assertion.is_warning)
        report_warning(as->diagnostics, WARN_USER, assertion.where, "%s", assertion.message);
    else
        report_error(as->diagnostics, assertion.where, "%s", assertion.message);
}

static bool starts_proc(const Assembler *as, Position position) {
    const Items *items = &unit_at(as, position.unit)->items;
    return position.item < items->count && items->at[position.item].kind == ITEM_ENTRY;
}

static void check_fall_through(Assembler *as, const FallThrough *fall) {
    Value target = resolve(as, fall->target);
    const Entry *entry = entry_at(as, target.base);
    Unit *unit = unit_at(as, fall->end.unit);
    bool is_proc = entry->kind == ENTRY_LABEL && starts_proc(as, entry->position);
    if (entry->kind == ENTRY_UNDEFINED) {
        report_undefined(as, target.base);
    } else if (target.number || target.part || (!is_proc && entry->kind != ENTRY_IMPORT)) {
        report_error(as->diagnostics, fall->where, "'then' must name a proc");
    } else if (fall->is_unit) {
        unit->then = symbol_for(as, target.base);
    } else if (!is_proc || entry->position.unit != fall->end.unit ||
               unit_offset_of(unit, entry->position.item) != unit_offset_of(unit, fall->end.item)) {
        report_error(as->diagnostics, fall->where,
                     "this proc stays in place, so the one that it falls into must come next");
    }
}

void fix_up(Assembler *as) {
    finish_execregs(as);
    for (UnitId id = 1; id < as->object.units.count; id++)
        fix_unit(as, id);
    FOR_EACH (pending, &as->code.assertions)
        check_assertion(as, *pending);
    FOR_EACH (fall, &as->code.fall_throughs)
        check_fall_through(as, fall);
}
