// Goes through the function, each value after its operands, and builds its bytes.
#include "ld65x/compile/bytes/splitter.h"
#include "ld65x/compile/ssa/ssa.h"

#include <string.h>

void remember_bytes(Splitter *splitter, ValueId source, const Multibyte *wide) {
    splitter->bytes[source] = ARENA_ARRAY(splitter->arena, ValueId, wide->count);
    memcpy(splitter->bytes[source], wide->at, wide->count * sizeof *wide->at);
    for (unsigned i = 0; i < wide->count && group_members(&splitter->shifts, source).count; i++) {
        while (splitter->shifted.count <= wide->at[i])
            VECTOR_PUSH(splitter->arena, &splitter->shifted, NO_VALUE);
        splitter->shifted.at[wide->at[i]] = source;
    }
}

static ValueId byte_of_floating(Splitter *splitter, const IrValue *value, unsigned i) {
    IrFunction *function = splitter->builder.ir.function;
    Operand address = value->address;
    Part part = value->width == 1 && address.part ? address.part : i ? PART_HIGH : PART_LOW;
    switch (value->op) {
    case IR_CONSTANT: return ir_constant(function, 1, value->number >> 8 * i);
    case IR_ADDRESS:
        return ir_address(function, 1, (Operand){address.symbol, address.addend, (uint8_t)part});
    case IR_SLOT: return ir_slot_address(function, address.symbol, address.addend, part);
    case IR_PARAMETER:
        for (uint32_t before = 0; before < value->index; before++)
            i += splitter->source->parameters.at[before].width;
        return ir_parameter(function, i);
    default: // An undefined value is 0, so that no temporary is read before it is written.
        return ir_constant(function, 1, 0);
    }
}

Multibyte bytes_of(Splitter *splitter, ValueId source) {
    source = ir_resolve(splitter->source, source);
    const IrValue *value = ir_value(splitter->source, source);
    Multibyte wide = {.count = value->width};
    for (unsigned i = 0; i < wide.count; i++)
        wide.at[i] = splitter->bytes[source] ? splitter->bytes[source][i]
                                             : byte_of_floating(splitter, value, i);
    return wide;
}

static void append_bytes(Splitter *splitter, Indexes *operands, ValueId source) {
    Multibyte wide = bytes_of(splitter, source);
    for (unsigned i = 0; i < wide.count; i++)
        VECTOR_PUSH(splitter->arena, operands, wide.at[i]);
}

static Multibyte split_call(Splitter *splitter, ValueId id) {
    const IrValue *source = ir_value(splitter->source, id);
    ByteBuilder *builder = &splitter->builder;
    ValueId callee = constant_address(splitter, source->operands[0]);
    Indexes operands = {0};
    if (callee)
        VECTOR_PUSH(splitter->arena, &operands, callee);
    for (uint32_t i = callee != NO_VALUE; i < source->operand_count; i++)
        append_bytes(splitter, &operands, source->operands[i]);
    ValueId call = ir_add(&builder->ir, IR_CALL, 1, operands.at, operands.count);
    ir_value(builder->ir.function, call)->index = id;
    ir_value(builder->ir.function, call)->flags = source->flags & IR_PURE_CALL;
    VECTOR_RELEASE(splitter->arena, &operands);

    Convention convention = convention_of_call(splitter->compilation, splitter->id, id);
    Multibyte result = {.count = source->width};
    for (unsigned i = 0; i < result.count; i++) {
        if (i >= convention.results.count) {
            result.at[i] = byte_constant(builder, 0);
        } else if (convention.results.at[i].in & ~REGS_AXY) {
            result.at[i] = IR_BUILD(&builder->ir, IR_CARRY, 1, call);
            bound_byte(builder, result.at[i], (ByteBounds){1, 1});
        } else {
            result.at[i] = IR_BUILD(&builder->ir, IR_RESULT, 1, call);
            ir_value(builder->ir.function, result.at[i])->index = i;
        }
    }
    return result;
}

static void split_terminator(Splitter *splitter, const IrValue *value) {
    if (value->op == IR_BRANCH) {
        split_branch(splitter, value);
        return;
    }
    Multibyte operand =
        value->operand_count ? bytes_of(splitter, value->operands[0]) : (Multibyte){0};
    ValueId id = ir_add(&splitter->builder.ir, value->op, 0, operand.at, operand.count);
    if (value->op == IR_RETURN)
        ir_value(splitter->builder.ir.function, id)->index = value->index;
    if (value->op == IR_DISPATCH)
        ir_value(splitter->builder.ir.function, id)->cases =
            ir_copy_of(splitter->builder.ir.function->arena, value).cases;
}

static Multibyte split_conversion(Splitter *splitter, const IrValue *value) {
    ByteBuilder *builder = &splitter->builder;
    Multibyte wide = bytes_of(splitter, value->operands[0]);
    ValueId fill = value->op == IR_EXTEND_SIGNED ? byte_sign(builder, wide.at[wide.count - 1])
                                                 : byte_constant(builder, 0);
    while (wide.count < value->width)
        wide.at[wide.count++] = fill;
    wide.count = value->width;
    return wide;
}

// What a shift by this distance shifts; or NO_VALUE if it is no such shift.
static ValueId shifted_by(const IrFunction *source, ValueId id, IrOp op, unsigned distance) {
    const IrValue *shift = ir_value(source, id);
    return shift->op == op && byte_number(source, shift->operands[1]) == (int)distance
               ? shift->operands[0]
               : NO_VALUE;
}

// A bit that is joined to a value shifted by one comes in through the carry. False if it is not so.
static bool shift_bit_in(Splitter *splitter, ValueId shift, ValueId bit, Multibyte *result) {
    const IrFunction *source = splitter->source;
    ByteBuilder *builder = &splitter->builder;
    unsigned top = ir_value(source, shift)->width * 8U - 1;
    ValueId left = shifted_by(source, shift, IR_SHIFT_LEFT, 1);
    ValueId right = shifted_by(source, shift, IR_SHIFT_RIGHT, 1);
    ValueId giver = shifted_by(source, bit, left ? IR_SHIFT_RIGHT : IR_SHIFT_LEFT, top);
    Multibyte from = bytes_of(splitter, giver ? giver : bit);
    ValueId carry = from.at[0];
    if (left && giver)
        carry = byte_top_bit(builder, from.at[from.count - 1]);
    else if (right && giver)
        carry = byte_rotate(builder, IR_ROTATE_RIGHT, carry, byte_constant(builder, 0)).carry;
    else if (!left || !is_fresh_carry(builder, &from))
        return false;
    *result = bytes_of(splitter, left ? left : right);
    rotate_all(builder, left ? IR_ROTATE_LEFT : IR_ROTATE_RIGHT, result, carry);
    return true;
}

// A checksum often rotates and then adds. The bit that falls out is added as the carry.
static bool add_rotated(Splitter *splitter, ValueId rotation, ValueId term, Multibyte *result) {
    const IrFunction *source = splitter->source;
    const IrValue *join = ir_value(source, rotation);
    if ((join->op != IR_OR && join->op != IR_XOR && join->op != IR_ADD) || !splitter->ranges ||
        splitter->uses[rotation] > 1 || join->block != splitter->builder.ir.block)
        return false;
    for (unsigned side = 0; side < 2; side++) {
        ValueId whole = shifted_by(source, join->operands[side], IR_SHIFT_LEFT, 1);
        if (!whole || whole != shifted_by(source, join->operands[!side], IR_SHIFT_RIGHT,
                                          join->width * 8U - 1))
            continue;
        ByteBuilder *builder = &splitter->builder;
        Multibyte doubled = bytes_of(splitter, whole);
        ValueId carry = rotate_all(builder, IR_ROTATE_LEFT, &doubled, byte_constant(builder, 0));
        *result = wide_add_in_chain(builder, doubled, bytes_of(splitter, term), carry);
        return true;
    }
    return false;
}

static Multibyte split_shift(Splitter *splitter, ValueId id, Multibyte a, unsigned distance) {
    ByteBuilder *builder = &splitter->builder;
    IrOp op = ir_value(splitter->source, id)->op;
    Multibyte result = wide_shift(builder, op, a, distance);
    bool is_byte = splitter->is_cut[id] ||
                   (result.count == 2 && byte_number(builder->ir.function, result.at[1]) == 0);
    ValueId low =
        op != IR_SHIFT_LEFT && is_byte ? low_byte_of_shift(builder, a, distance) : NO_VALUE;
    if (low) {
        bound_byte(builder, low, byte_bounds(builder, result.at[0]));
        result.at[0] = low;
    }
    return result;
}

static Multibyte split_binary(Splitter *splitter, ValueId id) {
    ByteBuilder *builder = &splitter->builder;
    const IrValue *value = ir_value(splitter->source, id);
    Multibyte joined;
    if ((value->op == IR_OR || value->op == IR_XOR || value->op == IR_ADD) &&
        (shift_bit_in(splitter, value->operands[0], value->operands[1], &joined) ||
         shift_bit_in(splitter, value->operands[1], value->operands[0], &joined)))
        return joined;
    if (value->op == IR_ADD &&
        (add_rotated(splitter, value->operands[0], value->operands[1], &joined) ||
         add_rotated(splitter, value->operands[1], value->operands[0], &joined)))
        return joined;
    Multibyte a = bytes_of(splitter, value->operands[0]),
              b = bytes_of(splitter, value->operands[1]);
    switch (value->op) {
    case IR_ADD:
        if (value->width == POINTER_WIDTH)
            choose_addressing(splitter, id);
        return wide_add(builder, a, b);
    case IR_SUBTRACT: return wide_subtract(builder, a, b);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_SIGNED:
        return split_shift(splitter, id, a, (unsigned)byte_number(builder->ir.function, b.at[0]));
    case IR_AND:
    case IR_OR:
    case IR_XOR:
        for (unsigned i = 0; i < a.count; i++)
            a.at[i] = byte_logic(builder, value->op, a.at[i], b.at[i]);
        return a;
    default: return (Multibyte){{wide_compare(builder, value->op, a, b)}, 1};
    }
}

static Multibyte split_value(Splitter *splitter, ValueId id) {
    const IrValue *value = ir_value(splitter->source, id);
    Multibyte wide = {0};
    if (ir_is(value, IR_IS_TERMINATOR)) {
        split_terminator(splitter, value);
        return wide;
    }
    switch (value->op) {
    case IR_PHI:
        while (wide.count < value->width)
            wide.at[wide.count++] = ir_add(&splitter->builder.ir, IR_PHI, 1, NULL, 0);
        return wide;
    case IR_LOAD: return split_load(splitter, value);
    case IR_STORE: split_store(splitter, value); return wide;
    case IR_CALL: return split_call(splitter, id);
    case IR_SCALE:
        return (Multibyte){
            {byte_scaled(&splitter->builder, bytes_of(splitter, value->operands[0]).at[0],
                         ir_value(splitter->source, value->operands[1])->number)},
            1};
    case IR_TRUNCATE:
    case IR_EXTEND:
    case IR_EXTEND_SIGNED: return split_conversion(splitter, value);
    default: return split_binary(splitter, id);
    }
}

// A range may hold only in its value's block, so it says nothing of bytes older than `first_new`.
static void apply_range(Splitter *splitter, Multibyte *wide, Range range, ValueId first_new) {
    ByteBuilder *builder = &splitter->builder;
    for (unsigned i = 0; i < wide->count; i++) {
        uint8_t zeros = (uint8_t)(range.zeros >> 8 * i), ones = (uint8_t)(range.ones >> 8 * i);
        uint64_t most = range.high >> 8 * i;
        const IrValue *byte = ir_value(builder->ir.function, wide->at[i]);
        if ((zeros | ones) == UINT8_MAX)
            wide->at[i] = byte_constant(builder, ones);
        else if (wide->at[i] >= first_new && (byte->block || byte->op == IR_PARAMETER))
            bound_byte(builder, wide->at[i],
                       (ByteBounds){(uint8_t)~zeros, most > UINT8_MAX ? UINT8_MAX : (uint8_t)most});
    }
}

static void split_block(Splitter *splitter, BlockId block) {
    IrFunction *function = splitter->builder.ir.function;
    splitter->builder.ir.block = block;
    FOR_EACH (id, &ir_block(splitter->source, block)->code) {
        const IrValue *value = ir_value(splitter->source, *id);
        if (splitter->bytes[*id]) // a branch before it has done that
            continue;
        ValueId first_new = function->values.count;
        splitter->builder.ir.where = value->where;
        Multibyte wide = split_value(splitter, *id);
        for (unsigned i = 0; i < wide.count; i++) {
            IrValue *byte = ir_value(function, wide.at[i]);
            if (byte->block && !byte->name)
                byte->name = value->name;
            if (value->op == IR_PHI)
                VECTOR_PUSH(splitter->arena, &splitter->phis, (BytePhi){wide.at[i], *id, i});
        }
        if (splitter->ranges && wide.count)
            apply_range(splitter, &wide, range_of(splitter->ranges, *id), first_new);
        if (wide.count)
            remember_bytes(splitter, *id, &wide);
    }
}

static void split_parameters(Splitter *splitter) {
    for (ValueId id = 1; splitter->ranges && id < splitter->source->values.count; id++) {
        if (ir_value(splitter->source, id)->op == IR_PARAMETER) {
            Multibyte wide = bytes_of(splitter, id);
            apply_range(splitter, &wide, range_of(splitter->ranges, id), NO_VALUE);
            remember_bytes(splitter, id, &wide);
        }
    }
}

static void complete_phis(Splitter *splitter) {
    FOR_EACH (phi, &splitter->phis) {
        const IrValue *source = ir_value(splitter->source, phi->source);
        for (uint32_t i = 0; i < source->operand_count; i++)
            ir_add_operand(splitter->builder.ir.function, phi->byte,
                           bytes_of(splitter, source->operands[i]).at[phi->place]);
    }
}

static void survey_uses(Splitter *splitter) {
    const IrFunction *source = splitter->source;
    splitter->is_cut = ARENA_ARRAY(splitter->arena, bool, source->values.count);
    if (!splitter->ranges)
        return;
    splitter->uses = ir_count_uses(splitter->arena, source);
    FOR_EACH (value, &source->values)
        if (value->op == IR_TRUNCATE && value->width == 1)
            splitter->is_cut[value->operands[0]] = splitter->uses[value->operands[0]] == 1;
}

// With the same slots, blocks and edges, and no code.
static IrFunction *empty_copy(Arena *arena, const IrFunction *source) {
    IrFunction *function = ir_new_function(arena, source->symbol, source->where);
    function->level = source->level;
    function->cpu = source->cpu;
    function->counts = source->counts;
    function->result_width = source->result_width;
    FOR_EACH (parameter, &source->parameters)
        for (unsigned i = 0; i < parameter->width; i++)
            VECTOR_PUSH(arena, &function->parameters, (IrParameter){parameter->name, 1});
    for (SlotId id = 1; id < source->slots.count; id++)
        ir_new_slot(function, source->slots.at[id]);
    for (BlockId id = ENTRY_BLOCK; id < source->blocks.count; id++) {
        IrBlock *block = ir_block(function, id == ENTRY_BLOCK ? id : ir_new_block(function));
        FOR_EACH (successor, &ir_block(source, id)->successors)
            VECTOR_PUSH(arena, &block->successors, *successor);
        FOR_EACH (predecessor, &ir_block(source, id)->predecessors)
            VECTOR_PUSH(arena, &block->predecessors, *predecessor);
    }
    return function;
}

IrFunction *split_into_bytes(Arena *arena, Compilation *compilation, FunctionId id) {
    IrFunction *source = function_at(compilation, id)->ir;
    ir_tidy(source);
    Arena *scratch = arena_create_within(arena);
    IrFunction *function = empty_copy(arena, source);
    IrGraph graph = ir_graph(scratch, source);
    if (source->level != LEVEL_NONE) {
        rebase_sums(scratch, source, &graph);
        order_terms(scratch, source);
    }
    uint32_t count = source->values.count;
    Splitter splitter = {compilation,
                         id,
                         scratch,
                         source,
                         graph,
                         .builder = {.ir = {.function = function}, .arena = scratch},
                         .bytes = ARENA_ARRAY(scratch, ValueId *, count),
                         .addressing = ARENA_ARRAY(scratch, Addressing, count),
                         .widest_access = ARENA_ARRAY(scratch, uint8_t, count)};
    splitter.ranges = source->level == LEVEL_NONE
                          ? NULL
                          : find_ranges(scratch, compilation, source, &splitter.graph);
    ir_estimate_frequencies(source, &graph);
    survey_uses(&splitter);
    survey_accesses(&splitter);
    survey_far_indexes(&splitter);
    survey_shifts(&splitter);
    split_parameters(&splitter);
    FOR_EACH (block, &splitter.graph.order)
        split_block(&splitter, *block);
    complete_phis(&splitter);
    add_early_exits(&splitter);
    remove_dead_code(function);
    if (splitter.ranges && join_lone_bits(scratch, function))
        remove_dead_code(function);
    arena_destroy(scratch);
    if (clean_flow(function))
        remove_dead_code(function);
    ir_compact(function);
    return function;
}
