// Addresses, and reading and writing what lies there.
#include "cc65x/lower/body.h"

ValueId resize_value(Body *body, ValueId value, unsigned width, bool is_signed) {
    const IrValue *old = ir_value(body->function, value);
    if (old->width == width)
        return value;
    if (old->op == IR_CONSTANT)
        return number(body, width,
                      is_signed ? (uint64_t)signed_number(old->number, old->width) : old->number);
    IrOp extension = is_signed ? IR_EXTEND_SIGNED : IR_EXTEND;
    return BUILD(body, width < old->width ? IR_TRUNCATE : extension, width, value);
}

ValueId add_offset(Body *body, ValueId address, int32_t offset) {
    IrValue base = *ir_value(body->function, address);
    if (!offset)
        return address;
    if (base.op == IR_CONSTANT)
        return number(body, base.width, base.number + (uint64_t)(int64_t)offset);
    if (base.op != IR_ADDRESS && base.op != IR_SLOT)
        return BUILD(body, IR_ADD, base.width, address,
                     number(body, base.width, (uint64_t)(int64_t)offset));
    base.address.addend = (base.address.addend + offset) % ADDRESS_SPACE;
    return ir_intern(body->function, base);
}

ValueId address_of_symbol(const Body *body, SymbolId symbol, const Type *type) {
    bool is_far = type && type->qualifiers & QUALIFIER_FAR;
    return ir_address(body->function, is_far ? FAR_POINTER_WIDTH : POINTER_WIDTH,
                      (Operand){.symbol = symbol});
}

static ValueId new_slot(const Body *body, IrSlot slot) {
    slot.size += !slot.size;
    slot.align += !slot.align;
    return ir_slot_address(body->function, ir_new_slot(body->function, slot), 0, PART_WHOLE);
}

// Assembly gets a copy of a variable, unless a pointer could tell the two apart.
static bool lives_in_assembly(const Entity *variable) {
    return variable->is_named_in_asm && (variable->is_address_taken || is_large(variable->type) ||
                                         type_is_volatile(variable->type));
}

ValueId home_of(Body *body, const Entity *variable) {
    ValueId *home = &body->homes[variable->number];
    if (*home)
        return *home;
    SymbolId temporary =
        lives_in_assembly(variable) ? temporary_in_assembly(body->lowering, variable) : NO_SYMBOL;
    if (temporary)
        return *home = address_of_symbol(body, temporary, NULL);
    const Initializer *initializer = variable->initializer;
    uint32_t flags = (variable->attributes.is_zeropage ? SLOT_ZEROPAGE : 0U) |
                     (type_has_pointer(variable->type) ? 0U : SLOT_NUMBERS);
    return *home =
               new_slot(body, (IrSlot){variable->name ? variable->name : "", variable->where,
                                       initializer ? initializer->size : type_size(variable->type),
                                       variable->attributes.alignment, flags});
}

// A small slot is likely to become a value, so only large ones are used again.
Lvalue scratch_memory(Body *body, const Type *type) {
    Arena *arena = body->lowering->arena;
    IrSlot wanted = {"", body->builder.where, type_size(type), .align = type_alignment(type)};
    type = unqualified(arena, type);
    if (!is_large(type))
        return (Lvalue){new_slot(body, wanted), .type = type};
    if (body->busy_scratch_slots == body->scratch_slots.count) {
        SlotId added = ir_new_slot(body->function, wanted);
        VECTOR_PUSH(arena, &body->scratch_slots, added);
    }
    SlotId id = body->scratch_slots.at[body->busy_scratch_slots++];
    IrSlot *slot = &body->function->slots.at[id];
    slot->size = slot->size > wanted.size ? slot->size : wanted.size;
    slot->align = slot->align > wanted.align ? slot->align : wanted.align;
    return (Lvalue){ir_slot_address(body->function, id, 0, PART_WHOLE), .type = type};
}

static ValueId flag_access(const Body *body, ValueId access, const Type *type) {
    if (type_is_volatile(type))
        ir_value(body->function, access)->flags |= IR_VOLATILE;
    return access;
}

static ValueId load_bytes(Body *body, Lvalue from, unsigned width) {
    return flag_access(body, BUILD(body, IR_LOAD, width, from.address), from.type);
}

static void store_bytes(Body *body, Lvalue to, ValueId value) {
    flag_access(body, BUILD(body, IR_STORE, 0, to.address, value), to.type);
}

static ValueId shift(Body *body, IrOp op, ValueId value, unsigned count) {
    return count ? BUILD(body, op, width_of(body, value), value, number(body, 1, count)) : value;
}

static uint64_t low_bits(unsigned count) {
    return count >= 8 * MAX_WIDTH ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static ValueId keep_bits(Body *body, ValueId value, uint64_t mask) {
    unsigned width = width_of(body, value);
    return (mask & width_mask(width)) == width_mask(width)
               ? value
               : BUILD(body, IR_AND, width, value, number(body, width, mask));
}

// These bits of a value, extended to its width.
static ValueId extract(Body *body, ValueId value, unsigned first, unsigned count, bool is_signed) {
    unsigned all = 8 * width_of(body, value);
    if (is_signed)
        return shift(body, IR_SHIFT_RIGHT_SIGNED,
                     shift(body, IR_SHIFT_LEFT, value, all - first - count), all - count);
    value = shift(body, IR_SHIFT_RIGHT, value, first);
    return first + count == all ? value : keep_bits(body, value, low_bits(count));
}

static unsigned bytes_of_field(Lvalue field) {
    return (field.bit_offset + field.bit_width + 7U) / 8;
}

// A field that touches more bytes than a value has is handled as two. This leaves it the low one.
static Lvalue split_field(Body *body, Lvalue *field) {
    uint8_t low_width = (uint8_t)(8 * MAX_WIDTH - field->bit_offset);
    Lvalue high = {add_offset(body, field->address, MAX_WIDTH), field->type, 0,
                   (uint8_t)(field->bit_width - low_width)};
    field->bit_width = low_width;
    return high;
}

static ValueId load_field(Body *body, Lvalue field, bool is_signed) {
    unsigned width = type_size(field.type);
    if (bytes_of_field(field) > MAX_WIDTH) {
        Lvalue high = split_field(body, &field);
        ValueId low = load_field(body, field, false);
        return BUILD(
            body, IR_OR, width, low,
            shift(body, IR_SHIFT_LEFT, load_field(body, high, is_signed), field.bit_width));
    }
    ValueId bytes = load_bytes(body, field, bytes_of_field(field));
    return resize_value(body, extract(body, bytes, field.bit_offset, field.bit_width, is_signed),
                        width, is_signed);
}

static void store_field(Body *body, Lvalue field, ValueId value) {
    if (bytes_of_field(field) > MAX_WIDTH) {
        Lvalue high = split_field(body, &field);
        store_field(body, field, value);
        store_field(body, high, shift(body, IR_SHIFT_RIGHT, value, field.bit_width));
        return;
    }
    unsigned width = bytes_of_field(field);
    uint64_t mask = low_bits(field.bit_width) << field.bit_offset;
    ValueId bits =
        shift(body, IR_SHIFT_LEFT, resize_value(body, value, width, false), field.bit_offset);
    if (mask != width_mask(width)) {
        bits = keep_bits(body, bits, mask);
        bits =
            BUILD(body, IR_OR, width, keep_bits(body, load_bytes(body, field, width), ~mask), bits);
    }
    store_bytes(body, field, bits);
}

void copy_lvalue(Body *body, Lvalue to, Lvalue from) {
    if (!is_large(to.type)) {
        store_lvalue(body, to, load_lvalue(body, from));
        return;
    }
    ValueId move = BUILD(body, IR_MOVE, 0, to.address, from.address,
                         number(body, POINTER_WIDTH, type_size(to.type)));
    flag_access(body, flag_access(body, move, to.type), from.type);
}

ValueId load_lvalue(Body *body, Lvalue from) {
    if (from.bit_width)
        return load_field(body, from, type_is_signed(from.type));
    if (!is_large(from.type))
        return type_size(from.type) ? load_bytes(body, from, type_size(from.type)) : NO_VALUE;
    if (!type_is_volatile(from.type) && width_of(body, from.address) == POINTER_WIDTH)
        return from.address;
    Lvalue held = scratch_memory(body, from.type);
    copy_lvalue(body, held, from);
    return held.address;
}

ValueId store_lvalue(Body *body, Lvalue to, ValueId value) {
    if (to.bit_width) {
        store_field(body, to, value);
        return extract(body, value, 0, to.bit_width, type_is_signed(to.type));
    }
    if (is_large(to.type))
        copy_lvalue(body, to, (Lvalue){value, .type = unqualified(body->lowering->arena, to.type)});
    else if (value)
        store_bytes(body, to, value);
    return value;
}
