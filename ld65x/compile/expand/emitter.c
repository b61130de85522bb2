// The costs are those of operands in zero page, with one byte of each staying in A.
#include "ld65x/compile/expand/emitter.h"

#include <string.h>

Emitter trial_of(const Emitter *emitter) {
    Emitter trial = *emitter;
    trial.is_dry = true;
    trial.cost = (Cost){0};
    return trial;
}

float total_cost(const Emitter *emitter) {
    return emitter->cost.bytes + emitter->worth * emitter->cost.cycles;
}

void charge(Emitter *emitter, float bytes, float cycles) {
    emitter->cost.bytes += bytes;
    emitter->cost.cycles += cycles * emitter->runs;
}

void charge_arithmetic(Emitter *emitter, unsigned width) {
    charge(emitter, (float)(7 * width) - 4, (float)(10 * width) - 5);
}

static Number build(Emitter *emitter, IrOp op, unsigned width, Number a, Number b) {
    ValueId operands[] = {a.id, b.id};
    uint32_t count = b.width ? 2 : 1;
    return (Number){
        emitter->is_dry ? NO_VALUE : ir_add(&emitter->builder, op, width, operands, count), width};
}

Number emit_constant(Emitter *emitter, unsigned width, uint64_t number) {
    return (Number){
        emitter->is_dry ? NO_VALUE : ir_constant(emitter->builder.function, width, number), width};
}

Number emit_free(Emitter *emitter, IrOp op, Number a, Number b) {
    return build(emitter, op, IR_OPS[op].classes & IR_IS_COMPARISON ? 1 : a.width, a, b);
}

Number emit_resized(Emitter *emitter, Number a, unsigned width, bool is_signed) {
    if (width == a.width)
        return a;
    IrOp op = width < a.width ? IR_TRUNCATE : is_signed ? IR_EXTEND_SIGNED : IR_EXTEND;
    return build(emitter, op, width, a, (Number){0});
}

static Number shift_freely(Emitter *emitter, IrOp op, Number a, unsigned count) {
    return count ? emit_free(emitter, op, a, emit_constant(emitter, 1, count)) : a;
}

Number emit_slice(Emitter *emitter, Number a, unsigned first, unsigned count) {
    return emit_resized(emitter, shift_freely(emitter, IR_SHIFT_RIGHT, a, 8 * first), count, false);
}

Number emit_joined(Emitter *emitter, Number low, Number high) {
    if (!low.width)
        return high;
    unsigned width = low.width + high.width;
    high = emit_resized(emitter, high, width, false);
    high = shift_freely(emitter, IR_SHIFT_LEFT, high, 8 * low.width);
    return emit_free(emitter, IR_OR, emit_resized(emitter, low, width, false), high);
}

Number emit_operation(Emitter *emitter, IrOp op, Number a, Number b) {
    if (IR_OPS[op].classes & IR_IS_COMPARISON)
        charge(emitter, (float)(4 * a.width) - 2, (float)(5 * a.width) - 3);
    else
        charge_arithmetic(emitter, a.width);
    return emit_free(emitter, op, a, b);
}

Number emit_with(Emitter *emitter, IrOp op, Number a, uint64_t constant) {
    return emit_operation(emitter, op, a, emit_constant(emitter, a.width, constant));
}

Number emit_shift(Emitter *emitter, IrOp op, Number a, unsigned count) {
    unsigned bytes = count / 8, bits = count % 8;
    float moved = (float)(a.width - least_of(bytes, a.width));
    // Many bits one way are a byte that way and a few bits back.
    float steps = (float)least_of(bits, 10 - bits);
    float sign = op == IR_SHIFT_RIGHT_SIGNED ? 2 : 0;
    if (moved > 0)
        charge(emitter, steps * (2 * moved - 1 + sign), steps * (5 * moved - 3 + sign));
    if (moved > 1 && bits)
        charge(emitter, 2 * moved - 2, 3 * moved - 3);
    return shift_freely(emitter, op, a, count);
}

Number emit_negated(Emitter *emitter, Number a) {
    charge(emitter, 2, 2);
    return emit_operation(emitter, IR_SUBTRACT, emit_constant(emitter, a.width, 0), a);
}

Number emit_is_negative(Emitter *emitter, Number a) {
    Number top = emit_slice(emitter, a, a.width - 1, 1);
    return emit_with(emitter, IR_LESS_SIGNED, top, 0);
}

static Number load_entry(Emitter *emitter, const Operand *bytes, unsigned count, Number index) {
    Number table = {.width = POINTER_WIDTH};
    if (emitter->is_dry) {
        unsigned sharers = ask_for_table(emitter->tables, emitter->site, bytes, count);
        // Frequencies are guesses, so a large table has to pay with a margin.
        float size = (float)count * (1 + (float)count / 128);
        charge(emitter, size / (float)sharers + 4, 6);
    } else {
        table.id = ir_address(emitter->builder.function, POINTER_WIDTH,
                              table_with(emitter->tables, bytes, count));
    }
    if (emitter->asks_for_table)
        *emitter->asks_for_table = true;
    Number offset = emit_resized(emitter, index, POINTER_WIDTH, false);
    return build(emitter, IR_LOAD, 1, emit_free(emitter, IR_ADD, table, offset), (Number){0});
}

bool as_table_entry(const IrFunction *function, ValueId id, TableEntry *entry) {
    const IrValue *value = ir_value(function, ir_resolve(function, id));
    bool is_address = value->op == IR_ADDRESS && value->width == POINTER_WIDTH &&
                      value->address.part == PART_WHOLE;
    *entry = is_address ? (TableEntry){(uint64_t)value->address.addend, value->address.symbol}
                        : (TableEntry){.number = value->number};
    return is_address || value->op == IR_CONSTANT;
}

static Operand byte_of(TableEntry entry, unsigned place) {
    if (entry.symbol)
        return (Operand){entry.symbol, (int32_t)entry.number, place ? PART_HIGH : PART_LOW};
    return (Operand){.addend = (uint8_t)(entry.number >> 8 * place)};
}

Number emit_lookup(Emitter *emitter, unsigned width, Number index, unsigned first,
                   const TableEntry *entries, unsigned count) {
    enum {
        MOST_PADDING = 4
    };
    unsigned padding = first <= MOST_PADDING ? first : 0;
    if (first != padding)
        index = emit_with(emitter, IR_SUBTRACT, index, first);
    charge(emitter, 1, 2);
    Number result = {0};
    for (unsigned place = 0; place < width; place++) {
        Operand bytes[UINT8_MAX + 1];
        memset(bytes, 0, (padding + 1) * sizeof *bytes);
        bool varies = false;
        for (unsigned i = 0; i < count; i++) {
            bytes[padding + i] = byte_of(entries[i], place);
            varies |= entries[i].symbol || bytes[padding + i].addend != bytes[padding].addend;
        }
        result = emit_joined(emitter, result,
                             varies ? load_entry(emitter, bytes, padding + count, index)
                                    : emit_constant(emitter, 1, (uint8_t)bytes[padding].addend));
    }
    return result;
}

void give(Emitter *emitter, ValueId old, Number with) {
    if (!emitter->is_dry && old)
        ir_replace(emitter->builder.function, old, with.id);
}

// The block that follows the stretch takes over the successors.
static Stretch open_stretch(Emitter *emitter, float runs) {
    Stretch stretch = {.runs = emitter->runs};
    emitter->runs *= runs;
    if (emitter->is_dry)
        return stretch;
    IrFunction *function = emitter->builder.function;
    BlockId block = emitter->builder.block;
    stretch.after = ir_split_block(function, block, ir_block(function, block)->code.count);
    stretch.first = ir_new_block(function);
    ir_block(function, stretch.first)->frequency = ir_block(function, block)->frequency * runs;
    return stretch;
}

// Branches if there is a test, and else jumps to `to`. The code goes on in `next`.
static void leave_block(Emitter *emitter, Number test, BlockId to, BlockId otherwise,
                        BlockId next) {
    if (emitter->is_dry)
        return;
    IrBuilder *builder = &emitter->builder;
    ir_add(builder, test.width ? IR_BRANCH : IR_JUMP, 0, &test.id, test.width ? 1 : 0);
    ir_add_edge(builder->function, builder->block, to);
    if (test.width)
        ir_add_edge(builder->function, builder->block, otherwise);
    builder->block = next;
}

Stretch begin_when(Emitter *emitter, Number test, float share) {
    charge(emitter, 2, 2.5F);
    Stretch when = open_stretch(emitter, share);
    leave_block(emitter, test, when.first, when.after, when.first);
    return when;
}

void end_when(Emitter *emitter, Stretch when) {
    leave_block(emitter, (Number){0}, when.after, NO_BLOCK, when.after);
    emitter->runs = when.runs;
}

Number emit_either(Emitter *emitter, Number skipped, Number changed) {
    return build(emitter, IR_PHI, skipped.width, skipped, changed);
}

Number emit_negated_when(Emitter *emitter, Number test, Number a) {
    Stretch when = begin_when(emitter, test, 0.5F);
    Number negated = emit_negated(emitter, a);
    end_when(emitter, when);
    return emit_either(emitter, a, negated);
}

Stretch begin_loop(Emitter *emitter, float repeats) {
    Stretch loop = open_stretch(emitter, repeats);
    leave_block(emitter, (Number){0}, loop.first, NO_BLOCK, loop.first);
    return loop;
}

Number emit_variable(Emitter *emitter, Number initial) {
    charge(emitter, 2, 0);
    return build(emitter, IR_PHI, initial.width, initial, (Number){0});
}

void set_next(Emitter *emitter, Number variable, Number next) {
    if (!emitter->is_dry)
        ir_add_operand(emitter->builder.function, variable.id, next.id);
}

void repeat_while(Emitter *emitter, Stretch loop, Number test) {
    charge(emitter, 2, 3);
    leave_block(emitter, test, loop.first, loop.after, loop.after);
    emitter->runs = loop.runs;
}
