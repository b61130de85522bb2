// Moves and fills, as loads and stores. "Copy" stands for both: a fill copies one byte everywhere.
#include "ld65x/compile/expand/ways.h"

enum {
    TO,
    FROM,
    COUNT,
    PAGE = 256,
    MOST_IN_LINE = 32,
    MOST_STRIPES = 32,
};

static const IrValue *resolved(const Emitter *emitter, ValueId id) {
    const IrFunction *function = emitter->builder.function;
    return ir_value(function, ir_resolve(function, id));
}

static bool is_fixed(const IrValue *address) {
    return address->op == IR_CONSTANT || address->op == IR_ADDRESS || address->op == IR_SLOT;
}

// True of what an instruction reaches without a pointer, with an index of its own if `indexed`.
static bool is_direct(const Emitter *emitter, Number address, bool indexed) {
    const IrValue *value = resolved(emitter, address.id);
    if (indexed || value->op != IR_ADD)
        return is_fixed(value);
    const IrValue *index = resolved(emitter, value->operands[1]);
    return is_fixed(resolved(emitter, value->operands[0])) && index->op == IR_EXTEND &&
           resolved(emitter, index->operands[0])->width == 1;
}

// Folds the offset into a constant, where the address has one.
static ValueId moved_address(Emitter *emitter, ValueId address, unsigned offset) {
    IrFunction *function = emitter->builder.function;
    IrValue value = *resolved(emitter, address);
    if (!offset)
        return address;
    if (value.op == IR_CONSTANT)
        return ir_constant(function, POINTER_WIDTH, value.number + offset);
    value.address.addend += (int32_t)offset;
    if (value.op == IR_ADDRESS)
        return ir_address(function, POINTER_WIDTH, value.address);
    if (value.op == IR_SLOT)
        return ir_slot_address(function, value.address.symbol, value.address.addend, PART_WHOLE);
    ValueId operands[] = {address, ir_constant(function, POINTER_WIDTH, offset)};
    for (unsigned i = 0; i < 2 && value.op == IR_ADD; i++)
        if (is_fixed(resolved(emitter, value.operands[i]))) {
            operands[i] = moved_address(emitter, value.operands[i], offset);
            operands[!i] = value.operands[!i];
            break;
        }
    return ir_add(&emitter->builder, IR_ADD, POINTER_WIDTH, operands, 2);
}

// The index has the width 0 if there is none.
static ValueId address_of_byte(Emitter *emitter, Number base, unsigned offset, Number index) {
    bool direct = is_direct(emitter, base, index.width);
    charge(emitter, direct || !index.width ? 3 : 2, direct ? 4.5F : index.width ? 5.5F : 7);
    if (emitter->is_dry)
        return NO_VALUE;
    Number address = {moved_address(emitter, base.id, offset), POINTER_WIDTH};
    if (index.width)
        address =
            emit_free(emitter, IR_ADD, address, emit_resized(emitter, index, POINTER_WIDTH, false));
    return address.id;
}

static void copy_byte(Emitter *emitter, const Site *site, unsigned offset, Number index) {
    IrBuilder *builder = &emitter->builder;
    ValueId byte = site->operands[FROM].id;
    if (site->op == IR_MOVE)
        byte = address_of_byte(emitter, site->operands[FROM], offset, index);
    if (site->op == IR_MOVE && !emitter->is_dry) {
        byte = IR_BUILD(builder, IR_LOAD, 1, byte);
        ir_value(builder->function, byte)->flags = site->flags;
    }
    ValueId to = address_of_byte(emitter, site->operands[TO], offset, index);
    if (!emitter->is_dry) {
        ValueId store = IR_BUILD(builder, IR_STORE, 0, to, byte);
        ir_value(builder->function, store)->flags = site->flags;
    }
}

bool copy_in_line(Emitter *emitter, const Site *site) {
    if (!range_is_exact(site->ranges[COUNT]) || site->ranges[COUNT].low > MOST_IN_LINE)
        return false;
    for (unsigned i = 0; i < site->ranges[COUNT].low; i++)
        copy_byte(emitter, site, i, (Number){0});
    return true;
}

// A loop over `length` bytes of each of some stripes, which takes `steps` bytes of each in a round.
typedef struct {
    unsigned stripes, length, steps;
} Sweep;

// The last stripe may overlap the one before. What is past the stripes is copied in line.
static void sweep_bytes(Emitter *emitter, const Site *site, Sweep sweep) {
    unsigned count = (unsigned)site->ranges[COUNT].low, length = sweep.length;
    unsigned rounds = length / sweep.steps;
    bool goes_down = length <= PAGE / 2 && !(site->flags & IR_VOLATILE);
    Stretch loop = begin_loop(emitter, (float)rounds);
    Number first = emit_variable(emitter, emit_constant(emitter, 1, goes_down ? length - 1 : 0));
    Number index = first, step = emit_constant(emitter, 1, goes_down ? UINT8_MAX : 1);
    for (unsigned k = 0; k < sweep.steps; k++) {
        for (unsigned i = 0; i < sweep.stripes; i++)
            copy_byte(emitter, site, least_of(i * length, count - length), index);
        index = emit_free(emitter, IR_ADD, index, step);
        charge(emitter, 1, 2);
    }
    set_next(emitter, first, index);
    if (goes_down)
        index = emit_free(emitter, IR_NOT_LESS_SIGNED, index, emit_constant(emitter, 1, 0));
    else if (length < PAGE)
        index = emit_with(emitter, IR_NOT_EQUAL, index, length);
    repeat_while(emitter, loop, index);
    for (unsigned i = sweep.stripes * length; i < count; i++)
        copy_byte(emitter, site, i, (Number){0});
}

// Each variant copies twice as much in a round as the one before: with fixed addresses by more
// stripes, and through pointers by more steps.
bool copy_in_sweep(Emitter *emitter, const Site *site) {
    unsigned count = (unsigned)site->ranges[COUNT].low, times = 1U << site->variant;
    if (!range_is_exact(site->ranges[COUNT]) || count < 2 * times)
        return false;
    Sweep sweep = {.stripes = (count + PAGE - 1) / PAGE, .steps = 1};
    if (is_direct(emitter, site->operands[TO], true) &&
        (site->op == IR_FILL || is_direct(emitter, site->operands[FROM], true))) {
        sweep.stripes *= times;
        sweep.length =
            (count + (site->flags & IR_VOLATILE ? 0 : sweep.stripes - 1)) / sweep.stripes;
    } else if (count <= PAGE) {
        sweep.steps = times;
        sweep.length = count - count % times;
    }
    if (!sweep.length || sweep.stripes > MOST_STRIPES)
        return false;
    sweep_bytes(emitter, site, sweep);
    return true;
}

// For a count that varies, but fits a byte.
bool copy_in_loop(Emitter *emitter, const Site *site) {
    Range range = site->ranges[COUNT];
    if (range.high > UINT8_MAX || range_is_exact(range))
        return false;
    Number count = emit_resized(emitter, site->operands[COUNT], 1, false);
    Stretch when = range.low ? (Stretch){0} : begin_when(emitter, count, 1);
    Stretch loop = begin_loop(emitter, (float)least_of((unsigned)range.high, 32) / 2);
    Number index = emit_variable(emitter, emit_constant(emitter, 1, 0));
    copy_byte(emitter, site, 0, index);
    Number next = emit_free(emitter, IR_ADD, index, emit_constant(emitter, 1, 1));
    set_next(emitter, index, next);
    charge(emitter, 3, 3);
    repeat_while(emitter, loop, emit_operation(emitter, IR_NOT_EQUAL, next, count));
    if (!range.low)
        end_when(emitter, when);
    return true;
}
