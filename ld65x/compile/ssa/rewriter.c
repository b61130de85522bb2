#include "ld65x/compile/ssa/rewriter.h"

#include "ld65x/compile/ssa/patterns.h"

enum {
    DEEPEST_MAKE = 8
};

void start_rewriter(Rewriter *rewriter, Arena *arena, const Compilation *compilation,
                    IrFunction *function) {
    uint32_t count = function->values.count;
    *rewriter = (Rewriter){.arena = arena,
                           .compilation = compilation,
                           .function = function,
                           .graph = ir_graph(arena, function),
                           .builder = {.function = function},
                           .uses = {ir_count_uses(arena, function), count, count}};
}

bool is_used_once(const Rewriter *rewriter, ValueId id) {
    return id >= rewriter->uses.count || rewriter->uses.at[id] <= 1;
}

ValueId drop_instruction(Rewriter *rewriter, ValueId id) {
    ir_delete(rewriter->function, id);
    return id;
}

static void replace(Rewriter *rewriter, ValueId old, ValueId with) {
    with = ir_resolve(rewriter->function, with);
    while (rewriter->uses.count <= with)
        VECTOR_PUSH(rewriter->arena, &rewriter->uses, 0);
    uint32_t *uses = rewriter->uses.at;
    const IrValue *value = ir_value(rewriter->function, old);
    for (uint32_t i = 0; i < value->operand_count; i++)
        uses[with] -= uses[with] && ir_resolve(rewriter->function, value->operands[i]) == with;
    uses[with] += uses[old];
    ir_replace(rewriter->function, old, with);
}

static void move_phis_first(Rewriter *rewriter, Indexes *code, Indexes *spare) {
    uint32_t count = 0;
    spare->count = 0;
    FOR_EACH (id, code)
        if (ir_value(rewriter->function, *id)->op == IR_PHI)
            code->at[count++] = *id;
        else
            VECTOR_PUSH(rewriter->arena, spare, *id);
    FOR_EACH (id, spare)
        code->at[count++] = *id;
}

ValueId build_at_end(Rewriter *rewriter, BlockId block) {
    Indexes *code = &ir_block(rewriter->function, block)->code;
    rewriter->builder.block = block;
    return code->at[--code->count];
}

static void cut_phi_operands(Rewriter *rewriter, ValueId id) {
    IrFunction *function = rewriter->function;
    IrValue phi = *ir_value(function, id);
    for (uint32_t i = 0; i < phi.operand_count; i++) {
        ValueId terminator =
            build_at_end(rewriter, ir_block(function, phi.block)->predecessors.at[i]);
        rewriter->builder.where = ir_value(function, terminator)->where;
        phi.operands[i] = make_resized(rewriter, phi.operands[i], phi.width);
        ir_put(&rewriter->builder, terminator);
    }
}

void rewrite_blocks(Rewriter *rewriter, Rewrite *rewrite, void *context) {
    IrFunction *function = rewriter->function;
    Indexes old = {0};
    FOR_EACH (block, &rewriter->graph.order) {
        Indexes *code = &ir_block(function, *block)->code;
        old.count = 0;
        FOR_EACH (id, code)
            VECTOR_PUSH(rewriter->arena, &old, *id);
        code->count = 0;
        rewriter->builder.block = *block;
        bool has_new_phis = false;
        FOR_EACH (id, &old) {
            rewriter->builder.where = ir_value(function, *id)->where;
            ValueId result = rewrite(context, *id);
            rewriter->changed |= result != NO_VALUE;
            if (result && result != *id) {
                has_new_phis |= ir_value(function, *id)->op == IR_PHI;
                replace(rewriter, *id, result);
            } else {
                ir_put(&rewriter->builder, *id);
            }
        }
        if (has_new_phis)
            move_phis_first(rewriter, code, &old);
    }
    FOR_EACH (phi, &rewriter->narrow_phis)
        cut_phi_operands(rewriter, *phi);
    rewriter->narrow_phis.count = 0;
}

ValueId make(Rewriter *rewriter, IrOp op, unsigned width, ValueId a, ValueId b) {
    IrFunction *function = rewriter->function;
    Operation operation = {op, width, ir_resolve(function, a), ir_resolve(function, b)};
    if ((op == IR_TRUNCATE || is_extension(op)) && width == width_of(function, a))
        return operation.a;
    ValueId simpler = NO_VALUE;
    if (rewriter->depth < DEEPEST_MAKE) {
        rewriter->depth++;
        simpler = simpler_operation(rewriter, operation);
        rewriter->depth--;
    }
    if (simpler)
        return simpler;
    return ir_add(&rewriter->builder, op, width, (ValueId[]){operation.a, operation.b}, b ? 2 : 1);
}

ValueId make_by_number(Rewriter *rewriter, IrOp op, ValueId a, uint64_t number) {
    unsigned width = width_of(rewriter->function, a);
    ValueId b = ir_constant(rewriter->function, is_shift(op) ? 1 : width, number);
    return make(rewriter, op, IR_OPS[op].classes & IR_IS_COMPARISON ? 1 : width, a, b);
}

ValueId make_resized(Rewriter *rewriter, ValueId value, unsigned width) {
    IrOp op = width < width_of(rewriter->function, value) ? IR_TRUNCATE : IR_EXTEND;
    return make(rewriter, op, width, value, NO_VALUE);
}

ValueId make_bytes_from(Rewriter *rewriter, ValueId value, unsigned first, unsigned width) {
    if (first)
        value = make_by_number(rewriter, IR_SHIFT_RIGHT, value, (uint64_t)first * 8);
    return make_resized(rewriter, value, width);
}

ValueId make_repeated(Rewriter *rewriter, ValueId byte, unsigned width) {
    ValueId low = make_resized(rewriter, byte, width), whole = low;
    for (uint64_t i = 1; i < width; i++)
        whole = make(rewriter, IR_OR, width, whole,
                     make_by_number(rewriter, IR_SHIFT_LEFT, low, i * 8));
    return whole;
}

ValueId make_narrow(Rewriter *rewriter, ValueId id, IrOp op, unsigned width) {
    IrFunction *function = rewriter->function;
    IrValue value = *ir_value(function, id);
    ValueId narrow;
    if (op == IR_PHI) {
        narrow = ir_add(&rewriter->builder, op, width, value.operands, value.operand_count);
        VECTOR_PUSH(rewriter->arena, &rewriter->narrow_phis, narrow);
    } else {
        ValueId a = make_resized(rewriter, value.operands[0], width);
        ValueId b =
            is_shift(op) ? value.operands[1] : make_resized(rewriter, value.operands[1], width);
        narrow = make(rewriter, op, IR_OPS[op].classes & IR_IS_COMPARISON ? 1 : width, a, b);
    }
    IrValue *made = ir_value(function, narrow);
    if (!made->name && !ir_is(made, IR_IS_FLOATING))
        made->name = value.name;
    return narrow;
}
