// Which accesses to single bytes may touch the same one.
#include "ld65x/compile/core/effects.h"
#include "ld65x/compile/select/selector.h"

void survey_memory(Selector *selector) {
    const IrFunction *ir = selector->ir;
    selector->slots = ARENA_ARRAY(selector->arena, StorageId, ir->slots.count);
    selector->is_slot_pointed = ARENA_ARRAY(selector->arena, bool, ir->slots.count);
    FOR_EACH (value, &ir->values) {
        if (value->op == IR_ADDRESS && value->width == 1)
            VECTOR_PUSH(selector->arena, &selector->pointed_symbols, value->address.symbol);
        if (value->op != IR_SLOT)
            continue;
        SlotId id = value->address.symbol;
        const IrSlot *slot = &ir->slots.at[id];
        selector->is_slot_pointed[id] |= value->width == 1 || selector->surroundings;
        if (!selector->slots[id])
            selector->slots[id] =
                add_storage(selector->compilation,
                            (Storage){slot->name && *slot->name ? slot->name : NULL, slot->where,
                                      selector->id, slot->size ? slot->size : 1, slot->align,
                                      .slot = id, .needs_zeropage = slot->flags & SLOT_ZEROPAGE,
                                      .holds_numbers = slot->flags & SLOT_NUMBERS});
    }
    sort_indexes(&selector->pointed_symbols);
}

Site site_of_constant(const Selector *selector, ValueId constant) {
    const IrValue *value = value_at(selector, constant);
    Site site = {value->address, TARGET_OPERAND,
                 .mode = value->width == 1 ? MODE_IMMEDIATE : MODE_ABS};
    if (value->op == IR_CONSTANT) {
        site.operand = (Operand){.addend = (int32_t)value->number};
    } else if (value->op == IR_SLOT) {
        site.target = TARGET_STORAGE;
        site.operand.symbol = selector->slots[value->address.symbol];
        site.is_zeropage = selector->ir->slots.at[value->address.symbol].flags & SLOT_ZEROPAGE;
    } else if (value->width > 1) {
        site.is_zeropage = lies_in_zeropage(selector->compilation, value->address.symbol);
    }
    return site;
}

static GlobalId global_at(const Selector *selector, const IrValue *address) {
    return address->op == IR_ADDRESS ? global_named(selector->compilation, address->address.symbol)
                                     : NO_GLOBAL;
}

static bool may_be_pointed_at(const Selector *selector, const IrValue *address) {
    if (address->op == IR_SLOT)
        return selector->is_slot_pointed[address->address.symbol];
    GlobalId id = global_at(selector, address);
    const Global *global = &selector->compilation->globals.at[id];
    if (!id || global->escapes || global->is_visible)
        return true;
    Members pointed = {selector->pointed_symbols.at, selector->pointed_symbols.count};
    uint32_t found = first_not_below(pointed, address->address.symbol);
    return found < pointed.count && pointed.at[found] == address->address.symbol;
}

static ValueId index_of(const IrValue *access) {
    return access->op == IR_LOAD_INDEXED || access->op == IR_STORE_INDEXED ? access->operands[1]
                                                                           : NO_VALUE;
}

// Takes the constant steps off an index, and gives their sum.
static uint8_t peel_index(const Selector *selector, ValueId *index) {
    unsigned sum = 0;
    for (int depth = 0; depth < MAX_WIDTH && value_at(selector, *index)->op == IR_ADD; depth++) {
        sum += (unsigned)byte_number(selector->ir, value_at(selector, *index)->operands[1]);
        *index = value_at(selector, *index)->operands[0];
    }
    if (byte_number(selector->ir, *index) >= 0) {
        sum += (unsigned)byte_number(selector->ir, *index);
        *index = NO_VALUE;
    }
    return (uint8_t)sum;
}

static bool pointers_may_meet(const Selector *selector, const IrValue *one, const IrValue *other) {
    ValueId left = one->operands[2], right = other->operands[2];
    return one->operands[0] != other->operands[0] || one->operands[1] != other->operands[1] ||
           peel_index(selector, &left) == peel_index(selector, &right) || left != right;
}

// As that of an array of words is.
static bool is_even(const Selector *selector, ValueId index) {
    const IrValue *value = value_at(selector, index);
    return !index ||
           (value->op == IR_ROTATE_LEFT && byte_number(selector->ir, value->operands[1]) == 0);
}

static bool may_meet(const Selector *selector, const IrValue *one, const IrValue *other) {
    const IrValue *left = value_at(selector, one->operands[0]);
    const IrValue *right = value_at(selector, other->operands[0]);
    if (has_pointer(selector, one))
        return has_pointer(selector, other) ? pointers_may_meet(selector, one, other)
                                            : may_be_pointed_at(selector, right);
    if (has_pointer(selector, other))
        return may_be_pointed_at(selector, left);
    if (left->op == right->op && left->op != IR_CONSTANT &&
        left->address.symbol == right->address.symbol)
        return index_of(one) == index_of(other)
                   ? left->address.addend == right->address.addend
                   : !((left->address.addend ^ right->address.addend) & 1 &&
                       is_even(selector, index_of(one)) && is_even(selector, index_of(other)));
    if (left->op == IR_SLOT || right->op == IR_SLOT)
        return false;
    return !global_at(selector, left) && !global_at(selector, right)
               ? true
               : (!global_at(selector, left) && may_be_pointed_at(selector, right)) ||
                     (!global_at(selector, right) && may_be_pointed_at(selector, left));
}

// A write to a chip may start a transfer or switch a bank.
static bool may_disturb(const Selector *selector, const IrValue *write, const IrValue *access) {
    if (!is_store(write))
        return false;
    const IrValue *address = value_at(selector, write->operands[0]);
    bool is_chip = write->flags & IR_VOLATILE && address->op != IR_SLOT;
    return is_chip || may_meet(selector, write, access);
}

bool must_keep_order(const Selector *selector, const IrValue *one, const IrValue *other) {
    if (one->op == IR_CALL || other->op == IR_CALL)
        return true;
    if (!(is_load(one) || is_store(one)) || !(is_load(other) || is_store(other)))
        return false;
    return one->flags & other->flags & IR_VOLATILE || may_disturb(selector, one, other) ||
           may_disturb(selector, other, one);
}

bool may_touch(const Selector *selector, const IrValue *instruction, const IrValue *access,
               bool counts_reads) {
    if (instruction->op != IR_CALL)
        return may_disturb(selector, instruction, access) ||
               (counts_reads && is_load(instruction) && may_meet(selector, instruction, access));
    const IrValue *address = value_at(selector, access->operands[0]);
    const Compilation *compilation = selector->compilation;
    if (instruction->flags & IR_PURE_CALL)
        return false;
    if (address->op == IR_SLOT)
        return may_be_pointed_at(selector, address);
    GlobalId global = global_at(selector, address);
    const Effects *effects = effects_of_call(
        compilation, function_at(compilation, selector->id)->ir, instruction->index);
    return !global || counts_reads || touches_global(compilation, &effects->writes, global);
}
