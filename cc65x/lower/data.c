// Static storage. Each variable and each literal is a section, which the linker may move or drop.
#include "cc65x/lower/lowering.h"

#include "common/zx0.h"

#include <string.h>

enum {
    MAX_STORED_BYTES = 16 << 20
};

static void put_bits(uint8_t *bytes, uint32_t first_bit, uint32_t count, uint64_t number) {
    for (uint32_t i = 0; i < count; i++)
        bytes[(first_bit + i) / 8] |= (uint8_t)((number >> i & 1) << (first_bit + i) % 8);
}

uint8_t *constant_image(Arena *arena, const Initializer *initializer) {
    uint8_t *image = arena_alloc(arena, initializer->size);
    FOR_EACH (part, &initializer->parts) {
        if (part->kind == PART_BYTES && part->size)
            memcpy(image + part->offset, part->bytes, part->size);
        else if (part->kind == PART_NUMBER)
            put_bits(image + part->offset, part->bit_offset,
                     part->bit_width ? part->bit_width : 8 * part->size, part->number);
    }
    return image;
}

static void append_bytes(Arena *arena, Unit *unit, const uint8_t *bytes, uint32_t size) {
    if (!size)
        return;
    Item item = {.where = unit->where, .size = size, .kind = ITEM_BYTES};
    item.first_byte = unit->bytes.count;
    bytes_append(arena, &unit->bytes, bytes, size);
    unit_append(arena, unit, item);
}

static Operand bank_of(Lowering *lowering, SymbolId label, Location where) {
    Object *object = lowering->object;
    ExpressionId name = object_add_expression(object, (Expression){EXPR_SYMBOL, label, 0});
    Symbol bank = {"", where, .kind = SYMBOL_EXPRESSION,
                   .expression = object_add_expression(object, (Expression){EXPR_BANK, name, 0})};
    return (Operand){.symbol = object_add_symbol(object, bank)};
}

// Any further bytes of the part are zeros.
static void append_address(Lowering *lowering, Unit *unit, const InitialPart *part) {
    AddressPiece piece = part->address.piece;
    Item item = {
        .operand = {symbol_of(lowering, part->address.base), part->address.addend, PART_WHOLE},
        .where = part->where,
        .size = piece == ADDRESS_WHOLE && part->size > 1 ? POINTER_SIZE : 1,
        .kind = ITEM_VALUE};
    if (item.size == 1)
        item.operand.part = piece == ADDRESS_HIGH_BYTE ? PART_HIGH : PART_LOW;
    unit_append(lowering->arena, unit, item);
    bool is_far = part->size > POINTER_SIZE && part->address.base->type->qualifiers & QUALIFIER_FAR;
    if (piece != ADDRESS_WHOLE || !is_far)
        return;
    item.operand = bank_of(lowering, item.operand.symbol, part->where);
    item.size = 1;
    unit_append(lowering->arena, unit, item);
}

static void append_contents(Lowering *lowering, Unit *unit, const Initializer *initializer) {
    uint8_t *image = constant_image(lowering->arena, initializer);
    FOR_EACH (part, &initializer->parts) {
        if (part->kind != PART_ADDRESS)
            continue;
        append_bytes(lowering->arena, unit, image + unit->size, part->offset - unit->size);
        append_address(lowering, unit, part);
    }
    append_bytes(lowering->arena, unit, image + unit->size, initializer->size - unit->size);
    ARENA_RELEASE(lowering->arena, image, initializer->size);
}

static bool is_zero(const InitialPart *part) {
    if (part->kind != PART_BYTES)
        return part->kind == PART_NUMBER && !part->number;
    for (uint32_t i = 0; i < part->size; i++)
        if (part->bytes[i])
            return false;
    return true;
}

static bool is_all_zeros(const Initializer *initializer) {
    FOR_EACH (part, &initializer->parts)
        if (!is_zero(part))
            return false;
    return true;
}

// A few words can ask for 64 KB of zeros, and a file of those must not use up the memory.
static bool may_store(Lowering *lowering, uint32_t size, Location where) {
    bool was_within = lowering->stored_bytes <= MAX_STORED_BYTES;
    lowering->stored_bytes += size;
    if (was_within && lowering->stored_bytes > MAX_STORED_BYTES)
        report_error(lowering->diagnostics, where, "the file has more than %d MB of data",
                     MAX_STORED_BYTES >> 20);
    return lowering->stored_bytes <= MAX_STORED_BYTES;
}

bool is_signed_byte(const Type *type) {
    return innermost_element(type)->kind == TYPE_SIGNED_CHAR;
}

DeclaredType declared_type(const Type *type) {
    if (type->kind == TYPE_FUNCTION)
        return TYPE_UNKNOWN;
    bool is_array = type->kind == TYPE_ARRAY;
    type = innermost_element(type);
    switch (type_is_record(type) ? 0 : type_size(type)) {
    case 0: return TYPE_RECORD;
    case 1: return is_array ? TYPE_BYTES : TYPE_BYTE;
    case 2: return is_array ? TYPE_WORDS : TYPE_WORD;
    case FAR_POINTER_SIZE: return TYPE_TRIPLES;
    default: return TYPE_LONGS;
    }
}

void add_labelled_unit(Lowering *lowering, Unit unit, SymbolId label, const Type *type) {
    Symbol *symbol = &lowering->object->symbols.at[label];
    unit.name = symbol->name;
    unit.flags |= UNIT_FROM_C;
    symbol->kind = SYMBOL_LABEL;
    symbol->unit = object_add_unit(lowering->object, unit);
    symbol->size = unit.size;
    symbol->type = (uint8_t)(type ? declared_type(type) : TYPE_BYTES);
    if (unit.flags & UNIT_ZEROPAGE)
        symbol->flags |= SYMBOL_ZEROPAGE;
    if (type && is_signed_byte(type))
        symbol->flags |= SYMBOL_NEGATIVE;
}

Unit unit_for(const Lowering *lowering, const Entity *entity, const char *segment) {
    const Attributes *attributes = &entity->attributes;
    if (attributes->has_address && attributes->is_zeropage && attributes->address > UINT8_MAX)
        report_error(lowering->diagnostics, entity->where, "$%04X is not in zero page",
                     attributes->address);
    return (Unit){
        .segment = attributes->section ? attributes->section : segment,
        .where = entity->where,
        .address = attributes->has_address ? attributes->address : 0,
        .align = attributes->alignment ? attributes->alignment : 1,
        .part = lowering->part,
        .flags = (attributes->section ? UNIT_SEGMENT_NAMED : 0U) |
                 (attributes->has_address ? UNIT_PINNED : 0U) |
                 (attributes->is_used ? UNIT_ROOT : 0U),
    };
}

static void check_variable(const Lowering *lowering, const Entity *variable, UnitFlags flags,
                           uint32_t size) {
    const char *fault = NULL;
    bool is_const = variable->type->qualifiers & QUALIFIER_CONST;
    if (flags & UNIT_FAR && (!is_const || flags & (UNIT_ZEROPAGE | UNIT_TRANSIENT)))
        fault = "__far data must be const, and cannot be zeropage or transient";
    else if (flags & UNIT_PACKED && (!is_const || flags & UNIT_NOT_PACKED))
        fault = "packed data must be const, and cannot be zeropage or transient";
    else if (flags & UNIT_ZEROPAGE && size > ZERO_PAGE_END)
        fault = "this variable is larger than zero page";
    else if (flags & UNIT_PACKED && size > ZX0_MAX_SIZE)
        fault = "this is too large to be packed";
    if (fault)
        report_error(lowering->diagnostics, variable->where, "%s", fault);
}

static bool is_constant(const Entity *variable) {
    return variable->type->qualifiers & QUALIFIER_CONST && !type_is_volatile(variable->type);
}

void define_static(Lowering *lowering, const Entity *variable, SymbolId label) {
    const Attributes *attributes = &variable->attributes;
    Initializer contents = variable->initializer ? *variable->initializer
                                                 : (Initializer){.size = type_size(variable->type)};
    contents.size += !contents.size; // even an empty struct has an address of its own
    bool is_in_rom = is_constant(variable) && !attributes->is_zeropage && !attributes->is_transient;
    bool is_zeropage = attributes->is_zeropage ||
                       (attributes->section && strcmp(attributes->section, "ZEROPAGE") == 0);
    Unit unit = unit_for(lowering, variable,
                         is_zeropage ? "ZEROPAGE"
                         : is_in_rom ? "RODATA"
                                     : "DATA");
    unit.kind = UNIT_SECTION;
    unit.flags |= (is_zeropage ? UNIT_ZEROPAGE : 0U) |
                  (attributes->is_transient ? UNIT_TRANSIENT : 0U) |
                  (type_has_pointer(variable->type) ? 0U : UNIT_NUMBERS) |
                  (variable->type->qualifiers & QUALIFIER_FAR ? UNIT_FAR : 0U);
    unit.flags |= attributes->is_packed ? UNIT_PACKED : is_constant(variable) ? UNIT_CONSTANT : 0U;
    check_variable(lowering, variable, unit.flags, contents.size);

    // A segment that the source names may be one that is stored, or one that is not. A phase
    // clears nothing but by stored zeros.
    bool only_reserves = !is_in_rom && !attributes->is_transient &&
                         (attributes->section ? !variable->initializer : is_all_zeros(&contents));
    if (only_reserves && !attributes->section && !is_zeropage)
        unit.segment = "BSS";
    if (!only_reserves && may_store(lowering, contents.size, unit.where))
        append_contents(lowering, &unit, &contents);
    else
        unit_append(lowering->arena, &unit,
                    (Item){.where = unit.where, .size = contents.size, .kind = ITEM_RESERVE});
    add_labelled_unit(lowering, unit, label, variable->type);
}

SymbolId literal_label(Lowering *lowering, const uint8_t *bytes, uint32_t size, Location where) {
    Arena *arena = lowering->arena;
    NameId id = names_find(&lowering->literals, (const char *)bytes, size);
    if (!id && !may_store(lowering, size, where))
        size = 1;
    id = id ? id : names_intern(&lowering->literals, (const char *)bytes, size);
    if (id < lowering->literal_labels.count)
        return lowering->literal_labels.at[id];
    Symbol symbol = {arena_format(arena, "(literal%u)", id), .where = where};
    SymbolId label = object_add_symbol(lowering->object, symbol);
    VECTOR_PUSH(arena, &lowering->literal_labels, label);
    Unit unit = {.segment = "RODATA",
                 .where = where,
                 .align = 1,
                 .part = lowering->part,
                 .flags = UNIT_CONSTANT,
                 .kind = UNIT_SECTION};
    append_bytes(arena, &unit, bytes, size);
    add_labelled_unit(lowering, unit, label, NULL);
    VECTOR_PUSH(arena, &lowering->object->declarations,
                (Declaration){label, where, "a literal", "", size, 1,
                              DECLARED_DEFINITION | DECLARED_CONST | DECLARED_LITERAL});
    return label;
}
