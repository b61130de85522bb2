// The operands and the target of a formula, as loads and stores of slots. The back end takes two
// slots to be apart, and keeps volatile accesses in their order. So an access is made volatile if
// it may be to a chip, whose registers must be read once each and in the order written; or if it
// may overlap one that is named in another way.
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/statements/lowering.h"

#include <stdlib.h>

bool runs_alone(const Generator *generator) {
    return generator->graph->contexts.count <= MAIN_CONTEXT + 1 && !generator->graph->switches;
}

bool is_unshared(const Generator *generator, Operand variable) {
    return runs_alone(generator) || names_temporary(generator->link, variable);
}

bool may_read_chip(const Link *link, const Term *term) {
    if (!term || !is_leaf(term))
        return term && (may_read_chip(link, term->left) || may_read_chip(link, term->right));
    if (may_read_chip(link, term->index))
        return true;
    unsigned source = term->note->form & ARGUMENT_SOURCE;
    if (term->note->kind != ITEM_ARGUMENT || source == ARGUMENT_VALUE || source >= ARGUMENT_A)
        return false;
    MemoryByte first = argument_memory(link, term->note, 0);
    MemoryByte last = argument_memory(link, term->note, term->width - 1);
    return may_be_hardware(link, first.address, first.mode) ||
           may_be_hardware(link, last.address, last.mode);
}

static bool is_direct(MemoryByte byte) {
    return byte.mode == MODE_ZP || byte.mode == MODE_ABS;
}

static bool is_near(Operand one, Operand other) {
    return one.symbol == other.symbol && one.part == other.part &&
           llabs((int64_t)one.addend - other.addend) < MIDDLE_OF_SLOT;
}

static uint32_t flags_of_slot(MemoryByte byte) {
    return byte.mode == MODE_ZP_X ? SLOT_ZEROPAGE | SLOT_WRAPS
           : byte.mode == MODE_ZP ? SLOT_ZEROPAGE
                                  : 0;
}

static SlotId find_slot(const Lowering *lowering, MemoryByte byte) {
    for (SlotId id = 1; id <= lowering->slots.count; id++)
        if (is_near(lowering->slots.at[id - 1].address, byte.address) &&
            lowering->slots.at[id - 1].column == byte.column &&
            lowering->builder.function->slots.at[id].flags == flags_of_slot(byte))
            return id;
    return NO_SLOT;
}

static int32_t offset_in_slot(const Lowering *lowering, SlotId slot, Operand address) {
    return MIDDLE_OF_SLOT + (address.addend - lowering->slots.at[slot - 1].address.addend);
}

static ValueId address_of(Lowering *lowering, MemoryByte byte, ValueId index) {
    IrFunction *function = lowering->builder.function;
    SlotId slot = find_slot(lowering, byte);
    if (!slot) {
        slot =
            ir_new_slot(function, (IrSlot){"", .size = UINT16_MAX, .flags = flags_of_slot(byte)});
        VECTOR_PUSH(lowering->arena, &lowering->slots,
                    (Neighbourhood){byte.address, .is_zeropage = flags_of_slot(byte), byte.column});
    }
    ValueId base =
        ir_slot_address(function, slot, offset_in_slot(lowering, slot, byte.address), PART_WHOLE);
    return is_direct(byte) ? base
                           : lowered_operation(lowering, IR_ADD, base,
                                               resized_value(lowering, index, POINTER_WIDTH));
}

static void note_access(Lowering *lowering, MemoryByte byte, ValueId access, bool is_written) {
    if (may_be_hardware(lowering->generator->link, byte.address, byte.mode))
        ir_value(lowering->builder.function, access)->flags |= IR_VOLATILE;
    VECTOR_PUSH(lowering->arena, &lowering->accesses,
                (ByteAccess){byte, access, .is_written = is_written});
}

static ValueId register_at_start(Lowering *lowering, int number) {
    return lowering->known->has_value & 1 << number
               ? lowered_number(lowering, 1, lowering->known->values[number])
               : ir_parameter(lowering->builder.function, (uint32_t)number);
}

ValueId read_register(Lowering *lowering, int number) {
    return lowering->registers[number] ? lowering->registers[number]
                                       : register_at_start(lowering, number);
}

static ValueId load_byte(Lowering *lowering, MemoryByte byte, ValueId index) {
    ValueId load = IR_BUILD(&lowering->builder, IR_LOAD, 1, address_of(lowering, byte, index));
    note_access(lowering, byte, load, false);
    return load;
}

ValueId read_byte(Lowering *lowering, MemoryByte byte, ValueId index) {
    const IrFunction *function = lowering->builder.function;
    for (uint32_t i = lowering->accesses.count; i-- > 0;) {
        const ByteAccess *earlier = &lowering->accesses.at[i];
        if (!earlier->is_written || !operands_are_equal(earlier->byte.address, byte.address))
            continue;
        // A store in another block may not have run.
        const IrValue *store = ir_value(function, earlier->value);
        return store->block == lowering->builder.block ? store->operands[1]
                                                       : load_byte(lowering, byte, index);
    }
    for (int number = IN_A; number < REGISTER_COUNT && is_direct(byte) && byte.address.symbol;
         number++) {
        if (!operands_are_equal(lowering->known->copy_of[number], byte.address))
            continue;
        if (lowering->kept & 1 << number || lowering->known->has_value & 1 << number) {
            lowering->could_reuse = true;
            if (lowering->reuses_kept)
                return register_at_start(lowering, number);
        }
    }
    FOR_EACH (earlier, &lowering->accesses) {
        const IrValue *load = ir_value(function, earlier->value);
        if (earlier->byte.mode != byte.mode ||
            !operands_are_equal(earlier->byte.address, byte.address) || earlier->index != index ||
            earlier->is_written || load->flags & IR_VOLATILE)
            continue;
        bool is_tested =
            load->block == lowering->test_block && is_unshared(lowering->generator, byte.address);
        lowering->could_reuse |= is_tested;
        if (load->block == lowering->builder.block || (is_tested && lowering->reuses_kept))
            return earlier->value;
    }
    ValueId load = load_byte(lowering, byte, index);
    VECTOR_LAST(&lowering->accesses).index = index;
    return load;
}

void write_byte(Lowering *lowering, MemoryByte byte, ValueId index, ValueId value) {
    ValueId store =
        IR_BUILD(&lowering->builder, IR_STORE, 0, address_of(lowering, byte, index), value);
    note_access(lowering, byte, store, true);
}

ValueId access_among(Lowering *lowering, const Item *note, Extent bytes, ValueId index,
                     ValueId stored) {
    const Link *link = lowering->generator->link;
    ValueId first = address_of(lowering, argument_memory(link, note, bytes.start), NO_VALUE);
    ValueId address =
        lowered_operation(lowering, IR_ADD, first, resized_value(lowering, index, POINTER_WIDTH));
    if (!stored)
        return IR_BUILD(&lowering->builder, IR_LOAD, 1, address);
    ValueId store = IR_BUILD(&lowering->builder, IR_STORE, 0, address, stored);
    for (unsigned i = bytes.start; i < bytes.end; i++)
        note_access(lowering, argument_memory(link, note, i), store, true);
    return NO_VALUE;
}

static MemoryByte half_of_pointer(Operand pointer, int32_t half) {
    pointer.addend = !pointer.symbol && pointer.addend + half == ZERO_PAGE_END && half
                         ? 0
                         : pointer.addend + half;
    return (MemoryByte){pointer, .mode = MODE_ZP};
}

// The CPU reads the pointer for each access, and that is no read of a chip.
static ValueId load_half(Lowering *lowering, Operand pointer, int32_t half) {
    ValueId load = load_byte(lowering, half_of_pointer(pointer, half), NO_VALUE);
    ir_value(lowering->builder.function, load)->flags = 0;
    VECTOR_LAST(&lowering->accesses).is_of_pointer = true;
    return load;
}

// `stored` is NO_VALUE for a read.
static ValueId go_through(Lowering *lowering, Operand pointer, ValueId index, ValueId stored) {
    ValueId low = load_half(lowering, pointer, 0);
    ValueId base = with_higher_byte(lowering, low, load_half(lowering, pointer, 1));
    ValueId address =
        lowered_operation(lowering, IR_ADD, base, resized_value(lowering, index, POINTER_WIDTH));
    ValueId access = stored ? IR_BUILD(&lowering->builder, IR_STORE, 0, address, stored)
                            : IR_BUILD(&lowering->builder, IR_LOAD, 1, address);
    note_access(lowering, (MemoryByte){pointer, .mode = MODE_ZP_INDIRECT_Y}, access, stored);
    return stored ? NO_VALUE : access;
}

static void step_page(Lowering *lowering, Operand pointer, IrOp op) {
    ValueId page = lowered_operation(lowering, op, load_half(lowering, pointer, 1),
                                     lowered_number(lowering, 1, 1));
    IR_BUILD(&lowering->builder, IR_STORE, 0,
             address_of(lowering, half_of_pointer(pointer, 1), NO_VALUE), page);
}

// If Y wraps round on the way to a later byte, that is in the next page. So the pointer is stepped
// up for the moment, which needs no room in zero page.
static ValueId access_behind(Lowering *lowering, Operand pointer, unsigned offset, ValueId stored) {
    ValueId y = read_register(lowering, IN_Y);
    const IrValue *known = ir_value(lowering->builder.function, y);
    bool stays = !offset || (known->op == IR_CONSTANT && known->number + offset <= UINT8_MAX);
    ValueId distance = lowered_number(lowering, 1, offset);
    ValueId index = offset ? lowered_operation(lowering, IR_ADD, y, distance) : y;
    if (stays)
        return go_through(lowering, pointer, index, stored);
    Fork fork =
        fork_on(lowering, lowered_operation(lowering, IR_NOT_LESS, index, distance), IR_LIKELY);
    ValueId near = go_through(lowering, pointer, index, stored);
    lowering->builder.block = fork.arms[1];
    step_page(lowering, pointer, IR_ADD);
    ValueId far = go_through(lowering, pointer, index, stored);
    step_page(lowering, pointer, IR_SUBTRACT);
    return join_arms(lowering, fork, near, far);
}

// A known index is not folded into the address, as the analysis knows the operand as it is written.
ValueId access_memory(Lowering *lowering, const Item *note, unsigned offset, ValueId index,
                      ValueId stored) {
    MemoryByte byte = argument_memory(lowering->generator->link, note, offset);
    if (byte.mode == MODE_ZP_INDIRECT_Y)
        return access_behind(lowering, byte.address, offset, stored);
    if (!(note->flags & ITEM_BY_VALUE))
        index = is_direct(byte) ? NO_VALUE
                                : ir_parameter(lowering->builder.function,
                                               byte.mode == MODE_ABS_Y ? IN_Y : IN_X);
    if (stored)
        write_byte(lowering, byte, index, stored);
    return stored ? NO_VALUE : read_byte(lowering, byte, index);
}

static int register_of_byte(const Item *note, unsigned offset) {
    return offset ? (note->form & ARGUMENT_HIGH) / ARGUMENT_HIGH_A - 1
                  : (note->form & ARGUMENT_SOURCE) - ARGUMENT_A;
}

ValueId read_operand(Lowering *lowering, const Term *operand, ValueId index) {
    const Item *note = operand->note;
    unsigned source = note->form & ARGUMENT_SOURCE;
    Operand address = note->operand;
    if (source == ARGUMENT_VALUE && !address.symbol)
        return lowered_number(lowering, operand->width, (uint64_t)address.addend);
    if (source == ARGUMENT_VALUE) {
        address.part = operand->width == 1 && !address.part ? PART_LOW : address.part;
        return ir_address(lowering->builder.function, operand->width, address);
    }
    ValueId whole = NO_VALUE;
    for (unsigned i = 0; i < operand->width; i++)
        whole = with_higher_byte(lowering, whole,
                                 source >= ARGUMENT_A
                                     ? read_register(lowering, register_of_byte(note, i))
                                     : access_memory(lowering, note, i, index, NO_VALUE));
    return whole;
}

void write_target(Lowering *lowering, const Term *target, ValueId index, ValueId value) {
    for (unsigned i = 0; i < target->width; i++) {
        ValueId byte = byte_of_value(lowering, value, i);
        if ((target->note->form & ARGUMENT_SOURCE) < ARGUMENT_A) {
            access_memory(lowering, target->note, i, index, byte);
            continue;
        }
        int number = register_of_byte(target->note, i);
        lowering->registers[number] = byte;
        lowering->kept |= (RegisterSet)(1 << number);
    }
}

// An index is trusted to keep to the size that its array was declared with.
static bool keeps_apart(const Link *link, MemoryByte indexed, MemoryByte other) {
    if (indexed.column && other.column && indexed.address.symbol == other.address.symbol)
        return indexed.column != other.column;
    const Symbol *array = operand_label(link, indexed.address),
                 *label = operand_label(link, other.address);
    if (!array || !label || indexed.mode == MODE_ZP_INDIRECT_Y || is_direct(indexed) ||
        array->size <= POINTER_WIDTH || array == label || other.mode == MODE_ZP_INDIRECT_Y)
        return false;
    int64_t distance = operand_offset(link, other.address) - label_offset(link, array);
    return fixed_address(link, other.address) < 0 &&
           (array->unit != label->unit || distance >= array->size ||
            (distance < 0 && (is_direct(other) || label->size + distance <= other.address.addend)));
}

// Through a pointer, that counts too.
bool may_share_memory(const Generator *generator, MemoryByte written, MemoryByte other) {
    if (keeps_apart(generator->link, written, other) ||
        keeps_apart(generator->link, other, written))
        return false;
    if (is_direct(written))
        return may_overlap(generator, written.address, other.address, other.mode);
    return !is_direct(other) ||
           may_overlap(generator, other.address, written.address, written.mode);
}

// Within one slot, the back end can tell.
static bool may_meet(const Lowering *lowering, MemoryByte written, MemoryByte other) {
    return (written.mode == MODE_ZP_INDIRECT_Y || other.mode == MODE_ZP_INDIRECT_Y ||
            find_slot(lowering, written) != find_slot(lowering, other)) &&
           may_share_memory(lowering->generator, written, other);
}

// A target of one byte is written after all that it depends on has been read, whatever the order.
void order_overlapping_accesses(Lowering *lowering) {
    uint32_t writes = 0;
    FOR_EACH (access, &lowering->accesses)
        writes += access->is_written;
    FOR_EACH (write, &lowering->accesses) {
        for (const ByteAccess *read = lowering->accesses.at;
             writes > 1 && write->is_written && read < write; read++) {
            // A pointer is done with once the access through it is, and that is volatile.
            if (read->is_written || read->is_of_pointer ||
                !may_meet(lowering, write->byte, read->byte))
                continue;
            ir_value(lowering->builder.function, write->value)->flags |= IR_VOLATILE;
            ir_value(lowering->builder.function, read->value)->flags |= IR_VOLATILE;
        }
    }
}

static AtHand holding_of(const Lowering *lowering, Operand variable) {
    FOR_EACH (access, &lowering->accesses) {
        SlotId slot = find_slot(lowering, access->byte);
        if (variable.symbol && is_direct(access->byte) &&
            operands_are_equal(access->byte.address, variable))
            return (AtHand){true, slot, offset_in_slot(lowering, slot, variable)};
    }
    return (AtHand){0};
}

Surroundings describe_surroundings(const Lowering *lowering) {
    const Known *known = lowering->known;
    Surroundings around = {.tested_registers = known->tested_registers,
                           .known_flags = known->has_value & FLAG_C,
                           .set_flags = known->has_value & known->set_flags & FLAG_C};
    around.holdings[TESTED_HOLDING] = holding_of(lowering, known->tested);
    for (int number = IN_A; number < REGISTER_COUNT; number++) {
        around.holdings[number] = holding_of(lowering, known->copy_of[number]);
        if (around.holdings[number].is_known && known->tested_registers & 1 << number)
            around.holdings[TESTED_HOLDING] = around.holdings[number];
        if (!around.holdings[number].is_known && known->has_value & 1 << number)
            around.holdings[number] = (AtHand){true, NO_SLOT, known->values[number]};
    }
    return around;
}
