// The IR of an object's functions, as one stream of numbers of 7 bits to the byte. Operands and
// lines are stored as distances, so that most take one byte.
#include "common/elf/object_tables.h"

#include "common/ir/verify.h"

enum {
    MORE_FOLLOWS = 0x80,
    DIGIT_BITS = 7,
    WORD_BYTES = sizeof(uint32_t),
};

typedef struct {
    ElfWriter *elf;
    const uint32_t *symbol_index;
    Indexes words;
    uint32_t size; // in bytes
    Location last;
} Encoder;

static void put(Encoder *encoder, uint64_t number) {
    do {
        uint32_t byte = number % MORE_FOLLOWS | (number >= MORE_FOLLOWS ? MORE_FOLLOWS : 0);
        if (encoder->size % WORD_BYTES == 0)
            VECTOR_PUSH(encoder->elf->arena, &encoder->words, 0);
        VECTOR_LAST(&encoder->words) |= byte << 8 * (encoder->size++ % WORD_BYTES);
        number >>= DIGIT_BITS;
    } while (number);
}

// 0, -1, 1, -2... become 0, 1, 2, 3...
static void put_distance(Encoder *encoder, uint32_t from, uint32_t to) {
    uint32_t distance = to - from;
    put(encoder, distance << 1 ^ (0 - (distance >> 31)));
}

static void put_location(Encoder *encoder, Location where) {
    put_distance(encoder, encoder->last.origin, where.origin);
    put_distance(encoder, encoder->last.line_and_column, where.line_and_column);
    encoder->last = where;
}

static void put_name(Encoder *encoder, const char *name) {
    put(encoder, name && *name ? writer_shared_string(encoder->elf, name) : NO_STRING);
}

static void put_blocks(Encoder *encoder, BlockId from, const Indexes *list) {
    put(encoder, list->count);
    FOR_EACH (id, list)
        put_distance(encoder, from, *id);
}

static void put_floating(Encoder *encoder, const IrValue *value) {
    if (value->op == IR_CONSTANT) {
        put(encoder, value->number);
    } else if (value->op == IR_PARAMETER) {
        put(encoder, value->index);
    } else if (value->op != IR_UNDEFINED) {
        SymbolId id = value->address.symbol;
        put(encoder, value->op == IR_ADDRESS ? encoder->symbol_index[id] : id);
        put_distance(encoder, 0, (uint32_t)value->address.addend);
        put(encoder, value->address.part);
    }
}

static void put_value(Encoder *encoder, const IrValue *value, ValueId id) {
    put(encoder, value->op);
    put(encoder, value->width | (uint32_t)value->flags << 4);
    if (ir_is(value, IR_IS_FLOATING)) {
        put_floating(encoder, value);
        return;
    }
    put_location(encoder, value->where);
    if (IR_OPS[value->op].operand_count < 0)
        put(encoder, value->operand_count);
    for (uint32_t i = 0; i < value->operand_count; i++)
        put_distance(encoder, id, value->operands[i]);
    if (value->op != IR_SWITCH)
        return;
    put(encoder, value->cases->count);
    FOR_EACH (entry, value->cases) {
        put(encoder, entry->number);
        put(encoder, entry->successor);
    }
}

// The function is compact, so a block's values need no list.
static void put_function(Encoder *encoder, const IrFunction *function) {
    put(encoder, encoder->symbol_index[function->symbol]);
    put_location(encoder, function->where);
    put(encoder, function->result_width);
    put(encoder, function->level);
    put(encoder, function->cpu);
    put(encoder, function->flags);
    put(encoder, function->parameters.count);
    FOR_EACH (parameter, &function->parameters) {
        put_name(encoder, parameter->name);
        put(encoder, parameter->width);
    }
    put(encoder, function->slots.count - 1);
    for (const IrSlot *slot = function->slots.at + 1; slot <= &VECTOR_LAST(&function->slots);
         slot++) {
        put_name(encoder, slot->name);
        put_location(encoder, slot->where);
        put(encoder, slot->size);
        put(encoder, slot->align);
        put(encoder, slot->flags);
    }
    put(encoder, function->values.count - 1);
    for (ValueId id = 1; id < function->values.count; id++)
        put_value(encoder, ir_value(function, id), id);
    put(encoder, function->blocks.count - 1);
    for (BlockId id = ENTRY_BLOCK; id < function->blocks.count; id++) {
        put(encoder, ir_block(function, id)->code.count);
        put_blocks(encoder, id, &ir_block(function, id)->successors);
        put_blocks(encoder, id, &ir_block(function, id)->predecessors);
    }
}

void put_functions(ElfWriter *writer, const Object *object, const uint32_t *symbol_index) {
    if (!object->functions.count)
        return;
    Encoder encoder = {.elf = writer, .symbol_index = symbol_index};
    put(&encoder, object->functions.count);
    FOR_EACH (function, &object->functions) {
        Arena *scratch = arena_create_within(writer->arena);
        IrFunction *copy = ir_clone_function(scratch, *function);
        ir_compact(copy);
        put_function(&encoder, copy);
        arena_destroy(scratch);
    }
    writer_add_table(writer, TABLE_FUNCTIONS, encoder.words.at, encoder.words.count);
}

typedef struct {
    ElfReader *elf;
    Object *object;
    const uint32_t *words;
    uint32_t position, size; // in bytes
    Location last;
    uint32_t *mentioned_by; // a function's number from 1, by the file's number of a symbol
    bool *has_body;         // by the file's number of a unit
} Decoder;

static bool require(Decoder *decoder, bool holds) {
    return reader_require(decoder->elf, holds, "a function of C is malformed");
}

static uint64_t take(Decoder *decoder, uint64_t most) {
    uint64_t number = 0;
    for (unsigned shift = 0; require(decoder, decoder->position < decoder->size && shift < 64);
         shift += DIGIT_BITS) {
        uint32_t at = decoder->position++;
        uint8_t byte = (uint8_t)(decoder->words[at / WORD_BYTES] >> 8 * (at % WORD_BYTES));
        number |= (uint64_t)(byte % MORE_FOLLOWS) << shift;
        if (byte < MORE_FOLLOWS)
            return require(decoder, number <= most) ? number : 0;
    }
    return 0;
}

static uint32_t take_word(Decoder *decoder) {
    return (uint32_t)take(decoder, UINT32_MAX);
}

static uint8_t take_byte(Decoder *decoder) {
    return (uint8_t)take(decoder, UINT8_MAX);
}

// Of things that take at least a byte each, so a damaged count cannot use up the memory.
static uint32_t take_count(Decoder *decoder) {
    return decoder->elf->fault ? 0 : (uint32_t)take(decoder, decoder->size - decoder->position);
}

static uint32_t take_distance(Decoder *decoder, uint32_t from) {
    uint32_t number = take_word(decoder);
    return from + (number >> 1 ^ (0 - (number & 1)));
}

static Location take_location(Decoder *decoder) {
    decoder->last.origin = take_distance(decoder, decoder->last.origin);
    decoder->last.line_and_column = take_distance(decoder, decoder->last.line_and_column);
    return reader_location(decoder->elf, decoder->last);
}

static const char *take_name(Decoder *decoder) {
    StringId id = take_word(decoder);
    return id == NO_STRING ? "" : reader_string(decoder->elf, id);
}

static void take_blocks(Decoder *decoder, BlockId from, Indexes *list) {
    for (uint32_t left = take_count(decoder); left; left--)
        VECTOR_PUSH(decoder->object->arena, list, take_distance(decoder, from));
}

static void take_floating(Decoder *decoder, const IrFunction *function, IrValue *value) {
    if (value->op == IR_CONSTANT) {
        value->number = take(decoder, UINT64_MAX);
    } else if (value->op == IR_PARAMETER) {
        value->index = take_word(decoder);
        if (value->index < function->parameters.count)
            value->name = function->parameters.at[value->index].name;
    } else if (value->op != IR_UNDEFINED) {
        uint32_t id = take_word(decoder);
        value->address.symbol =
            value->op == IR_SLOT ? id : reader_id(decoder->elf, TABLE_SYMBOLS, id);
        value->address.addend = (int32_t)take_distance(decoder, 0);
        value->address.part = take_byte(decoder);
        if (value->op == IR_ADDRESS && value->address.symbol)
            require(decoder, decoder->mentioned_by[id] == decoder->object->functions.count + 1);
    }
}

static void take_value(Decoder *decoder, IrFunction *function) {
    ValueId id = function->values.count;
    uint8_t op = (uint8_t)take(decoder, IR_FIRST_UNSTORED - 1);
    uint32_t bits = (uint32_t)take(decoder, IR_FIRST_UNSTORED_FLAG * 16 - 1);
    VECTOR_PUSH(function->arena, &function->values,
                (IrValue){.op = op, .width = bits % 16, .flags = (IrFlags)(bits >> 4)});
    IrValue *value = ir_value(function, id);
    if (ir_is(value, IR_IS_FLOATING)) {
        take_floating(decoder, function, value);
        return;
    }
    value->where = take_location(decoder);
    int8_t count = IR_OPS[op].operand_count;
    for (uint32_t left = count < 0 ? take_count(decoder) : (uint32_t)count; left; left--)
        ir_add_operand(function, id, take_distance(decoder, id));
    if (op != IR_SWITCH)
        return;
    value->cases = ARENA_NEW(function->arena, IrCases);
    for (uint32_t left = take_count(decoder); left; left--) {
        IrCase entry = {.number = take(decoder, UINT64_MAX)};
        entry.successor = take_word(decoder);
        VECTOR_PUSH(function->arena, value->cases, entry);
    }
}

static void take_body(Decoder *decoder, IrFunction *function) {
    for (uint32_t left = take_count(decoder); left && !decoder->elf->fault; left--)
        take_value(decoder, function);
    ValueId next = 1;
    while (next < function->values.count && ir_is(ir_value(function, next), IR_IS_FLOATING))
        next++;
    uint32_t count = take_count(decoder);
    for (BlockId id = ENTRY_BLOCK; id <= count && !decoder->elf->fault; id++) {
        IrBuilder builder = {function, id == ENTRY_BLOCK ? id : ir_new_block(function), NOWHERE};
        for (uint64_t left = take(decoder, function->values.count - next); left; left--)
            ir_put(&builder, next++);
        take_blocks(decoder, id, &ir_block(function, id)->successors);
        take_blocks(decoder, id, &ir_block(function, id)->predecessors);
    }
    require(decoder, next == function->values.count);
}

// The function must stand for a proc that has no other, and that mentions all that it names.
static void bind_to_proc(Decoder *decoder, const IrFunction *function) {
    const Object *object = decoder->object;
    const Symbol *label = &object->symbols.at[function->symbol];
    const Unit *unit = &object->units.at[label->unit];
    if (!require(decoder, label->kind == SYMBOL_LABEL && !label->item && unit->kind == UNIT_PROC &&
                              unit->flags & UNIT_FROM_C &&
                              object->procs.at[unit->owner].symbol == function->symbol))
        return;
    bool *has_body = &decoder->has_body[label->unit - decoder->elf->bases[TABLE_UNITS]];
    require(decoder, !*has_body);
    *has_body = true;
    FOR_EACH (item, &unit->items)
        if (item->operand.symbol)
            decoder->mentioned_by[item->operand.symbol - decoder->elf->bases[TABLE_SYMBOLS]] =
                object->functions.count + 1;
    uint32_t words = 0;
    FOR_EACH (parameter, &function->parameters)
        words += (parameter->width + 1U) / 2;
    require(decoder, words == object->procs.at[unit->owner].parameter_count);
}

static IrFunction *take_function(Decoder *decoder) {
    Arena *arena = decoder->object->arena;
    SymbolId symbol = reader_id(decoder->elf, TABLE_SYMBOLS, take_word(decoder));
    IrFunction *function = ir_new_function(arena, symbol, take_location(decoder));
    function->result_width = take_byte(decoder);
    function->level = take_byte(decoder);
    function->cpu = (uint8_t)take(decoder, CPU_65C02);
    require(decoder, __builtin_popcount(function->cpu) == 1);
    function->flags = (uint32_t)take(decoder, FUNCTION_STORED_FLAGS);
    for (uint32_t left = take_count(decoder); left; left--) {
        IrParameter parameter = {.name = take_name(decoder)};
        parameter.width = take_byte(decoder);
        VECTOR_PUSH(arena, &function->parameters, parameter);
    }
    for (uint32_t left = take_count(decoder); left && !decoder->elf->fault; left--) {
        IrSlot slot = {.name = take_name(decoder)};
        slot.where = take_location(decoder);
        slot.size = take_word(decoder);
        slot.align = take_word(decoder);
        slot.flags = (uint32_t)take(decoder, SLOT_ZEROPAGE | SLOT_NUMBERS);
        ir_new_slot(function, slot);
    }
    bind_to_proc(decoder, function);
    take_body(decoder, function);
    const char *fault = decoder->elf->fault ? NULL : ir_verify_stored(arena, function);
    if (fault)
        decoder->elf->fault =
            arena_format(arena, "in '%s', %s", decoder->object->symbols.at[symbol].name, fault);
    return function;
}

void take_functions(ElfReader *reader, Object *object) {
    if (reader->fault)
        return;
    const Records *table = &reader->tables[TABLE_FUNCTIONS];
    UnitId base = reader->bases[TABLE_UNITS];
    Decoder decoder = {reader, object, table->at, .size = table->count * WORD_BYTES};
    if (table->count) {
        decoder.mentioned_by = ARENA_ARRAY(object->arena, uint32_t, reader->symbols.count);
        decoder.has_body = ARENA_ARRAY(object->arena, bool, object->units.count - base);
        for (uint32_t left = take_count(&decoder); left && !reader->fault; left--) {
            IrFunction *function = take_function(&decoder);
            VECTOR_PUSH(object->arena, &object->functions, function);
        }
    }
    for (UnitId id = base + 1; id < object->units.count; id++)
        if (object->units.at[id].flags & UNIT_FROM_C && object->units.at[id].kind == UNIT_PROC)
            require(&decoder, table->count && decoder.has_body[id - base]);
}
