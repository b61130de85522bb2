// The table of operations, and how functions, values and blocks are made.
#include "common/ir/ir.h"

#include <string.h>

enum {
    SHORT_LIST = 8,
    PURE = IR_IS_PURE,
    COMMUTES = IR_IS_PURE | IR_IS_COMMUTATIVE,
    COMPARES = IR_IS_PURE | IR_IS_COMPARISON,
};

const IrOpFacts IR_OPS[IR_OP_COUNT] = {
    [IR_DELETED] = {"deleted", 0, 0},
    [IR_CONSTANT] = {"constant", 0, IR_IS_FLOATING},
    [IR_UNDEFINED] = {"undefined", 0, IR_IS_FLOATING},
    [IR_ADDRESS] = {"address", 0, IR_IS_FLOATING},
    [IR_SLOT] = {"slot", 0, IR_IS_FLOATING},
    [IR_PARAMETER] = {"parameter", 0, IR_IS_FLOATING},
    [IR_COPY] = {"copy", 1, PURE},
    [IR_PHI] = {"phi", -1, 0},
    [IR_ADD] = {"add", 2, COMMUTES},
    [IR_SUBTRACT] = {"subtract", 2, PURE},
    [IR_MULTIPLY] = {"multiply", 2, COMMUTES},
    [IR_DIVIDE] = {"divide", 2, PURE},
    [IR_DIVIDE_SIGNED] = {"divide_signed", 2, PURE},
    [IR_REMAINDER] = {"remainder", 2, PURE},
    [IR_REMAINDER_SIGNED] = {"remainder_signed", 2, PURE},
    [IR_AND] = {"and", 2, COMMUTES},
    [IR_OR] = {"or", 2, COMMUTES},
    [IR_XOR] = {"xor", 2, COMMUTES},
    [IR_SHIFT_LEFT] = {"shift_left", 2, PURE},
    [IR_SHIFT_RIGHT] = {"shift_right", 2, PURE},
    [IR_SHIFT_RIGHT_SIGNED] = {"shift_right_signed", 2, PURE},
    [IR_EQUAL] = {"equal", 2, COMPARES | COMMUTES},
    [IR_NOT_EQUAL] = {"not_equal", 2, COMPARES | COMMUTES},
    [IR_LESS] = {"less", 2, COMPARES},
    [IR_NOT_LESS] = {"not_less", 2, COMPARES},
    [IR_LESS_SIGNED] = {"less_signed", 2, COMPARES},
    [IR_NOT_LESS_SIGNED] = {"not_less_signed", 2, COMPARES},
    [IR_TRUNCATE] = {"truncate", 1, PURE},
    [IR_EXTEND] = {"extend", 1, PURE},
    [IR_EXTEND_SIGNED] = {"extend_signed", 1, PURE},
    [IR_FLOAT_ADD] = {"float_add", 2, COMMUTES},
    [IR_FLOAT_SUBTRACT] = {"float_subtract", 2, PURE},
    [IR_FLOAT_MULTIPLY] = {"float_multiply", 2, COMMUTES},
    [IR_FLOAT_DIVIDE] = {"float_divide", 2, PURE},
    [IR_FLOAT_EQUAL] = {"float_equal", 2, COMMUTES},
    [IR_FLOAT_LESS] = {"float_less", 2, PURE},
    [IR_FLOAT_LESS_EQUAL] = {"float_less_equal", 2, PURE},
    [IR_FLOAT_FROM_UNSIGNED] = {"float_from_unsigned", 1, PURE},
    [IR_FLOAT_FROM_SIGNED] = {"float_from_signed", 1, PURE},
    [IR_FLOAT_TO_INTEGER] = {"float_to_integer", 1, PURE},
    [IR_LOAD] = {"load", 1, IR_READS_MEMORY},
    [IR_STORE] = {"store", 2, IR_WRITES_MEMORY},
    [IR_MOVE] = {"move", 3, IR_READS_MEMORY | IR_WRITES_MEMORY},
    [IR_FILL] = {"fill", 3, IR_WRITES_MEMORY},
    [IR_CALL] = {"call", -1, IR_READS_MEMORY | IR_WRITES_MEMORY},
    [IR_JUMP] = {"jump", 0, IR_IS_TERMINATOR},
    [IR_BRANCH] = {"branch", 1, IR_IS_TERMINATOR},
    [IR_SWITCH] = {"switch", 1, IR_IS_TERMINATOR},
    [IR_RETURN] = {"return", -1, IR_IS_TERMINATOR},
    [IR_UNREACHABLE] = {"unreachable", 0, IR_IS_TERMINATOR},
    [IR_DISPATCH] = {"dispatch", 1, IR_IS_TERMINATOR},
    [IR_SCALE] = {"scale", 2, PURE},
    [IR_ADD_CARRY] = {"add_carry", 3, COMMUTES},
    [IR_SUBTRACT_CARRY] = {"subtract_carry", 3, PURE},
    [IR_SIGNED_DIFFERENCE] = {"signed_difference", 3, PURE},
    [IR_ROTATE_LEFT] = {"rotate_left", 2, PURE},
    [IR_ROTATE_RIGHT] = {"rotate_right", 2, PURE},
    [IR_CARRY] = {"carry", 1, PURE},
    [IR_INCREMENT_IF_ZERO] = {"increment_if_zero", 2, PURE},
    [IR_DECREMENT_IF_ZERO] = {"decrement_if_zero", 2, PURE},
    [IR_DECREMENT_IF_NEGATIVE] = {"decrement_if_negative", 2, PURE},
    [IR_LOAD_INDEXED] = {"load_indexed", 2, IR_READS_MEMORY},
    [IR_STORE_INDEXED] = {"store_indexed", 3, IR_WRITES_MEMORY},
    [IR_LOAD_INDIRECT] = {"load_indirect", 3, IR_READS_MEMORY},
    [IR_STORE_INDIRECT] = {"store_indirect", 4, IR_WRITES_MEMORY},
    [IR_RESULT] = {"result", 1, PURE},
};

IrFunction *ir_new_function(Arena *arena, SymbolId symbol, Location where) {
    IrFunction *function = ARENA_NEW(arena, IrFunction);
    *function = (IrFunction){.arena = arena, .symbol = symbol, .where = where};
    VECTOR_PUSH(arena, &function->values, (IrValue){0});
    VECTOR_PUSH(arena, &function->slots, (IrSlot){.name = ""});
    VECTOR_PUSH(arena, &function->blocks, (IrBlock){0});
    ir_new_block(function);
    return function;
}

static void *duplicate(Arena *arena, const void *memory, size_t size) {
    return size ? memcpy(arena_alloc(arena, size), memory, size) : NULL;
}

// Gives a copy of a vector elements of its own.
#define DETACH(arena, vector)                                                                      \
    ((vector)->capacity = (vector)->count,                                                         \
     (vector)->at = duplicate(arena, (vector)->at, sizeof *(vector)->at * (vector)->count))

// A long list has room up to the next power of two, so that one which grows seldom moves.
static ValueId *copy_operands(Arena *arena, const ValueId *operands, uint32_t count,
                              uint32_t needed) {
    if (!needed)
        return NULL;
    size_t room = needed < SHORT_LIST ? needed : SHORT_LIST;
    while (room < needed)
        room *= 2;
    ValueId *copy = ARENA_ARRAY(arena, ValueId, room);
    return count ? memcpy(copy, operands, sizeof(ValueId) * count) : copy;
}

IrValue ir_copy_of(Arena *arena, const IrValue *value) {
    IrValue copy = *value;
    copy.operands =
        copy_operands(arena, value->operands, value->operand_count, value->operand_count);
    if (ir_has_cases(value) && value->cases) {
        copy.cases = duplicate(arena, value->cases, sizeof(IrCases));
        DETACH(arena, copy.cases);
    }
    return copy;
}

IrFunction *ir_clone_function(Arena *arena, const IrFunction *function) {
    IrFunction *clone = duplicate(arena, function, sizeof *function);
    clone->arena = arena;
    clone->interned = NULL;
    DETACH(arena, &clone->parameters);
    DETACH(arena, &clone->values);
    DETACH(arena, &clone->blocks);
    DETACH(arena, &clone->slots);
    FOR_EACH (value, &clone->values)
        *value = ir_copy_of(arena, value);
    FOR_EACH (block, &clone->blocks) {
        DETACH(arena, &block->code);
        DETACH(arena, &block->successors);
        DETACH(arena, &block->predecessors);
    }
    return clone;
}

BlockId ir_new_block(IrFunction *function) {
    VECTOR_PUSH(function->arena, &function->blocks, (IrBlock){.frequency = 1});
    return function->blocks.count - 1;
}

SlotId ir_new_slot(IrFunction *function, IrSlot slot) {
    slot.name = slot.name ? slot.name : "";
    VECTOR_PUSH(function->arena, &function->slots, slot);
    return function->slots.count - 1;
}

// A hash table of the floating values. One that has since been replaced just no longer matches.
struct IrInterned {
    ValueId *ids;
    uint32_t count, capacity;
};

static uint64_t key_of(const IrValue *value) {
    switch (value->op) {
    case IR_CONSTANT: return value->number;
    case IR_ADDRESS:
    case IR_SLOT: return (uint64_t)value->address.symbol << 32 | (uint32_t)value->address.addend;
    case IR_PARAMETER: return value->index;
    default: return 0;
    }
}

static bool are_the_same(const IrValue *a, const IrValue *b) {
    if (a->op != b->op || a->width != b->width)
        return false;
    return a->op == IR_ADDRESS || a->op == IR_SLOT ? operands_are_equal(a->address, b->address)
                                                   : key_of(a) == key_of(b);
}

static ValueId *place_of(const IrFunction *function, const IrValue *value) {
    const IrInterned *table = function->interned;
    uint64_t hash = key_of(value);
    hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + (uint64_t)(value->op * 16 + value->width);
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    for (uint32_t i = (uint32_t)(hash >> 32);; i++) {
        ValueId *place = &table->ids[i & (table->capacity - 1)];
        if (!*place || are_the_same(ir_value(function, *place), value))
            return place;
    }
}

static void rebuild_table(IrFunction *function) {
    if (!function->interned)
        function->interned = ARENA_NEW(function->arena, IrInterned);
    IrInterned *table = function->interned;
    if (table->ids)
        ARENA_RELEASE(function->arena, table->ids, table->capacity);
    table->count = 0;
    FOR_EACH (value, &function->values)
        table->count += ir_is(value, IR_IS_FLOATING);
    // The room pays for this walk of all the values.
    table->capacity = 16;
    while (table->capacity < table->count * 4 + function->values.count / 4)
        table->capacity *= 2;
    table->ids = ARENA_ARRAY(function->arena, ValueId, table->capacity);
    for (ValueId id = function->values.count; id-- > 1;)
        if (ir_is(ir_value(function, id), IR_IS_FLOATING))
            *place_of(function, ir_value(function, id)) = id;
}

ValueId ir_intern(IrFunction *function, IrValue value) {
    if (!function->interned || function->interned->count * 2 >= function->interned->capacity)
        rebuild_table(function);
    ValueId *place = place_of(function, &value);
    if (!*place) {
        *place = function->values.count;
        function->interned->count++;
        VECTOR_PUSH(function->arena, &function->values, value);
    }
    return *place;
}

void ir_forget_interned(IrFunction *function) {
    if (function->interned)
        function->interned->count = function->interned->capacity;
}

ValueId ir_constant(IrFunction *function, unsigned width, uint64_t number) {
    return ir_intern(function, (IrValue){.op = IR_CONSTANT,
                                         .width = (uint8_t)width,
                                         .number = number & width_mask(width)});
}

ValueId ir_undefined(IrFunction *function, unsigned width) {
    return ir_intern(function, (IrValue){.op = IR_UNDEFINED, .width = (uint8_t)width});
}

ValueId ir_address(IrFunction *function, unsigned width, Operand address) {
    if (!address.symbol)
        return ir_constant(function, width,
                           (uint64_t)(int64_t)address.addend >> (address.part == PART_HIGH) * 8);
    return ir_intern(function,
                     (IrValue){.op = IR_ADDRESS, .width = (uint8_t)width, .address = address});
}

ValueId ir_slot_address(IrFunction *function, SlotId slot, int32_t offset, Part part) {
    return ir_intern(function, (IrValue){.op = IR_SLOT,
                                         .width = part == PART_WHOLE ? POINTER_WIDTH : 1,
                                         .address = {slot, offset, (uint8_t)part}});
}

ValueId ir_parameter(IrFunction *function, uint32_t index) {
    return ir_intern(function, (IrValue){.op = IR_PARAMETER,
                                         .width = function->parameters.at[index].width,
                                         .index = index,
                                         .name = function->parameters.at[index].name});
}

ValueId ir_add(IrBuilder *builder, IrOp op, unsigned width, const ValueId *operands,
               uint32_t count) {
    IrFunction *function = builder->function;
    IrValue value = {.operands = copy_operands(function->arena, operands, count, count),
                     .operand_count = count,
                     .op = (uint8_t)op,
                     .width = (uint8_t)width,
                     .where = builder->where};
    if (ir_has_cases(&value))
        value.cases = ARENA_NEW(function->arena, IrCases);
    VECTOR_PUSH(function->arena, &function->values, value);
    ir_put(builder, function->values.count - 1);
    return function->values.count - 1;
}

void ir_put(IrBuilder *builder, ValueId existing) {
    IrFunction *function = builder->function;
    ir_value(function, existing)->block = builder->block;
    VECTOR_PUSH(function->arena, &ir_block(function, builder->block)->code, existing);
}

Indexes ir_take_code(IrFunction *function, BlockId block) {
    Indexes code = ir_block(function, block)->code;
    ir_block(function, block)->code = (Indexes){0};
    return code;
}

void ir_add_operand(IrFunction *function, ValueId value, ValueId operand) {
    IrValue *user = ir_value(function, value);
    uint32_t count = user->operand_count;
    if (count < SHORT_LIST || !(count & (count - 1)))
        user->operands = copy_operands(function->arena, user->operands, count, count + 1);
    user->operands[user->operand_count++] = operand;
}
