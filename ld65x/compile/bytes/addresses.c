// Loads and stores, in the addressing modes of the 6502. The CPU adds an index of one byte for
// nothing, so a sum that serves as an address is often not computed, or only in its high byte.
#include "ld65x/compile/bytes/splitter.h"

void survey_accesses(Splitter *splitter) {
    const IrFunction *source = splitter->source;
    FOR_EACH (block, &splitter->graph.order) {
        FOR_EACH (id, &ir_block(source, *block)->code) {
            const IrValue *value = ir_value(source, *id);
            uint8_t width = value->op == IR_LOAD    ? value->width
                            : value->op == IR_STORE ? ir_value(source, value->operands[1])->width
                                                    : NOT_ONLY_ACCESSED;
            for (uint32_t i = 0; i < value->operand_count; i++, width = NOT_ONLY_ACCESSED) {
                uint8_t *widest = &splitter->widest_access[ir_resolve(source, value->operands[i])];
                *widest = width > *widest ? width : *widest;
            }
        }
    }
}

static ValueId displaced(IrFunction *function, const IrValue *address, int32_t offset) {
    Operand operand = address->address;
    operand.addend += offset;
    if (address->op == IR_CONSTANT)
        return ir_constant(function, POINTER_WIDTH, address->number + (uint64_t)offset);
    if (address->op == IR_SLOT)
        return ir_slot_address(function, operand.symbol, operand.addend, PART_WHOLE);
    return ir_address(function, POINTER_WIDTH, operand);
}

ValueId constant_address(Splitter *splitter, ValueId source) {
    const IrValue *value = ir_value(splitter->source, ir_resolve(splitter->source, source));
    bool is_constant = value->op == IR_CONSTANT || value->op == IR_ADDRESS || value->op == IR_SLOT;
    return is_constant ? displaced(splitter->builder.ir.function, value, 0) : NO_VALUE;
}

static Addressing plain_addressing(Splitter *splitter, ValueId source) {
    Addressing addressing = {constant_address(splitter, source),
                             .index = byte_constant(&splitter->builder, 0)};
    if (!addressing.base) {
        Multibyte pointer = bytes_of(splitter, source);
        addressing.low = pointer.at[0];
        addressing.high = pointer.at[1];
    }
    return addressing;
}

static Addressing addressing_of(Splitter *splitter, ValueId source) {
    Addressing chosen = splitter->addressing[ir_resolve(splitter->source, source)];
    return chosen.index ? chosen : plain_addressing(splitter, source);
}

// Y must not wrap between the bytes of one access.
static bool leaves_room(const Splitter *splitter, ValueId index, unsigned width) {
    return byte_bounds(&splitter->builder, index).most + width - 1 <= UINT8_MAX;
}

// The sum of a constant address, perhaps indexed, and an offset that leaves it one.
static Addressing offset_constant(Splitter *splitter, Addressing base, Multibyte offset) {
    IrFunction *function = splitter->builder.ir.function;
    int low = byte_number(function, offset.at[0]), high = byte_number(function, offset.at[1]);
    if (base.base && low >= 0 && high >= 0) {
        IrValue address = *ir_value(function, base.base);
        return (Addressing){displaced(function, &address, (int16_t)(high << 8 | low)),
                            .index = base.index};
    }
    if (base.base && high == 0 && byte_number(function, base.index) == 0)
        return (Addressing){base.base, .index = offset.at[0]};
    return (Addressing){0};
}

// One operand's low byte goes to Y, and the pointer has the other's with the sum of the high bytes.
static Addressing offset_pointer(Splitter *splitter, Multibyte base, Multibyte offset,
                                 unsigned width) {
    ByteBuilder *builder = &splitter->builder;
    if (!leaves_room(splitter, offset.at[0], width))
        return (Addressing){0};
    ValueId high = byte_add(builder, base.at[1], offset.at[1], byte_constant(builder, 0)).byte;
    return (Addressing){.low = base.at[0], .high = high, .index = offset.at[0]};
}

void choose_addressing(Splitter *splitter, ValueId sum) {
    const IrValue *value = ir_value(splitter->source, sum);
    Addressing *chosen = &splitter->addressing[sum];
    ValueId base = value->operands[0], offset = value->operands[1];
    for (int order = 0; order < 2 && !chosen->index; order++)
        *chosen = offset_constant(splitter, addressing_of(splitter, order ? offset : base),
                                  bytes_of(splitter, order ? base : offset));
    unsigned width = splitter->widest_access[sum];
    if (chosen->index || !width || width == NOT_ONLY_ACCESSED)
        return;

    const IrFunction *function = splitter->builder.ir.function;
    Multibyte left = bytes_of(splitter, base), right = bytes_of(splitter, offset);
    bool is_swapped = byte_number(function, left.at[1]) == 0;
    if (!is_swapped && byte_number(function, right.at[1]) != 0) {
        // In a loop, the low byte of a constant is put into the pointer beforehand. Elsewhere it is
        // cheaper in Y.
        bool is_looped = splitter->graph.loop[value->block];
        if (constant_address(splitter, offset))
            is_swapped = is_looped || width > 1;
        else if (constant_address(splitter, base))
            is_swapped = !is_looped && width == 1;
    }
    *chosen = is_swapped ? offset_pointer(splitter, right, left, width)
                         : offset_pointer(splitter, left, right, width);
}

// Chips lie at addresses that are numbers, and many programs forget to call them volatile.
static IrFlags flags_of_access(const Splitter *splitter, const IrValue *access, ValueId base) {
    const IrValue *address = ir_value(splitter->builder.ir.function, base);
    GlobalId global = address->op == IR_ADDRESS
                          ? global_named(splitter->compilation, address->address.symbol)
                          : NO_GLOBAL;
    if (address->op == IR_CONSTANT ||
        (global && splitter->compilation->globals.at[global].is_shared))
        return IR_VOLATILE;
    return access->flags & IR_VOLATILE;
}

// `stored` is NO_VALUE for a load.
static ValueId access_byte(Splitter *splitter, const IrValue *access, Addressing at, int offset,
                           ValueId stored) {
    ByteBuilder *builder = &splitter->builder;
    IrFunction *function = builder->ir.function;
    ValueId operands[4] = {at.low, at.high};
    uint32_t count = 0;
    IrOp op;
    if (!at.base) {
        op = stored ? IR_STORE_INDIRECT : IR_LOAD_INDIRECT;
        for (operands[2] = at.index; offset > 0; offset--)
            operands[2] = byte_step(builder, operands[2], 1);
        count = 3;
    } else {
        IrValue base = *ir_value(function, at.base);
        operands[count++] = displaced(function, &base, offset);
        op = stored ? IR_STORE : IR_LOAD;
        if (byte_number(function, at.index) != 0) {
            op = stored ? IR_STORE_INDEXED : IR_LOAD_INDEXED;
            operands[count++] = at.index;
        }
    }
    if (stored)
        operands[count++] = stored;
    ValueId id = ir_add(&builder->ir, op, !stored, operands, count);
    ir_value(function, id)->flags = flags_of_access(splitter, access, at.base);
    return id;
}

Multibyte split_load(Splitter *splitter, const IrValue *load) {
    Addressing at = addressing_of(splitter, load->operands[0]);
    Multibyte loaded = {.count = load->width};
    for (unsigned i = 0; i < loaded.count; i++)
        loaded.at[i] = access_byte(splitter, load, at, (int)i, NO_VALUE);
    return loaded;
}

void split_store(Splitter *splitter, const IrValue *store) {
    Addressing at = addressing_of(splitter, store->operands[0]);
    Multibyte stored = bytes_of(splitter, store->operands[1]);
    for (unsigned i = 0; i < stored.count; i++)
        access_byte(splitter, store, at, (int)i, stored.at[i]);
}
