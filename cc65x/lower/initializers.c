// The initialiser of an automatic variable: its constant bytes first, and then its expressions.
#include "cc65x/lower/body.h"

enum {
    MOST_BYTES_STORED = 8, // one by one; a loop is shorter for more
    BYTES_PER_STORE = 5,   // of code, against 1 in a table that is copied
};

static void store_constant(Body *body, ValueId address, const uint8_t *bytes, uint32_t size) {
    uint64_t value = 0;
    for (uint32_t i = size; i--;)
        value = value << 8 | bytes[i];
    BUILD(body, IR_STORE, 0, address, number(body, size, value));
}

static void set_bytes(Body *body, ValueId address, const uint8_t *bytes, uint32_t size) {
    if (size <= MOST_BYTES_STORED) {
        if (size)
            store_constant(body, address, bytes, size);
        return;
    }
    uint32_t nonzero = 0;
    for (uint32_t i = 0; i < size; i++)
        nonzero += bytes[i] != 0;
    ValueId count = number(body, POINTER_WIDTH, size);
    if (nonzero * BYTES_PER_STORE > size) {
        SymbolId table = literal_label(body->lowering, bytes, size, body->builder.where);
        BUILD(body, IR_MOVE, 0, address, address_of_symbol(body, table, NULL), count);
        return;
    }
    BUILD(body, IR_FILL, 0, address, number(body, 1, 0), count);
    for (uint32_t i = 0; i < size; i++)
        if (bytes[i])
            store_constant(body, add_offset(body, address, (int32_t)i), bytes + i, 1);
}

// A number in a small variable is stored as the member that it is, and may then become a value.
static bool is_stored_alone(const InitialPart *part, const Initializer *whole) {
    return !part->bit_width && (part->kind == PART_EXPRESSION ||
                                (part->kind == PART_NUMBER && whole->size <= MOST_BYTES_STORED));
}

void initialize_local(Body *body, const Entity *variable) {
    const Initializer *initializer = variable->initializer;
    if (!initializer)
        return;
    ValueId home = home_of(body, variable);
    uint8_t *image = constant_image(body->lowering->arena, initializer);
    uint32_t done = 0;
    FOR_EACH (part, &initializer->parts) {
        if (!is_stored_alone(part, initializer) || !part->size)
            continue;
        set_bytes(body, add_offset(body, home, (int32_t)done), image + done, part->offset - done);
        done = part->offset + part->size;
    }
    set_bytes(body, add_offset(body, home, (int32_t)done), image + done, initializer->size - done);
    ARENA_RELEASE(body->lowering->arena, image, initializer->size);

    FOR_EACH (part, &initializer->parts) {
        const Type *type = qualified(body->lowering->arena, part->type,
                                     variable->type->qualifiers & QUALIFIER_VOLATILE);
        Lvalue member = {add_offset(body, home, (int32_t)part->offset), type, part->bit_offset,
                         part->bit_width};
        if (part->kind == PART_EXPRESSION)
            lower_into(body, member, part->expression);
        else if (is_stored_alone(part, initializer))
            store_lvalue(body, member, number(body, part->size, part->number));
    }
}

SymbolId constant_table(Body *body, const Entity *variable) {
    const Initializer *initializer = variable->initializer;
    SymbolId *table = &body->tables[variable->number];
    if (*table || !initializer || !initializer->size || type_is_scalar(variable->type) ||
        !(variable->type->qualifiers & QUALIFIER_CONST) || type_is_volatile(variable->type))
        return *table;
    FOR_EACH (part, &initializer->parts)
        if (part->kind == PART_EXPRESSION)
            return NO_SYMBOL;
    uint8_t *image = constant_image(body->lowering->arena, initializer);
    *table = literal_label(body->lowering, image, initializer->size, variable->where);
    ARENA_RELEASE(body->lowering->arena, image, initializer->size);
    return *table;
}
