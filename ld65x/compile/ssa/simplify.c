// Simplification of each instruction by its operands alone: constants are folded, the rules of
// algebra.c and comparisons.c are applied, and what constant data holds takes the place of a load.
#include "ld65x/compile/ssa/patterns.h"
#include "ld65x/compile/ssa/rewriter.h"
#include "ld65x/compile/ssa/ssa.h"
#include "ld65x/compile/ssa/terminators.h"

enum {
    LONGEST_MOVE_AS_VALUE = 4
};

// Numbers, or else a whole address or one part of it.
static ValueId initial_value(Rewriter *rewriter, GlobalId global, uint32_t offset, unsigned width) {
    Operand low = initial_byte(rewriter->compilation, global, offset);
    if (low.symbol && width == 1 && low.part != PART_WHOLE)
        return ir_address(rewriter->function, 1, low);
    if (low.symbol && width == POINTER_WIDTH && low.part == PART_LOW) {
        Operand high = initial_byte(rewriter->compilation, global, offset + 1);
        return operands_are_equal(high, (Operand){low.symbol, low.addend, PART_HIGH})
                   ? ir_address(rewriter->function, width,
                                (Operand){low.symbol, low.addend, PART_WHOLE})
                   : NO_VALUE;
    }
    uint64_t number = 0;
    for (unsigned i = 0; i < width; i++) {
        Operand byte = initial_byte(rewriter->compilation, global, offset + i);
        if (byte.symbol)
            return NO_VALUE;
        number |= (uint64_t)(uint8_t)byte.addend << 8 * i;
    }
    return ir_constant(rewriter->function, width, number);
}

static ValueId simpler_load(Rewriter *rewriter, ValueId from, unsigned width) {
    const IrValue *address = resolved(rewriter->function, from);
    if (address->op != IR_ADDRESS || address->width < POINTER_WIDTH)
        return NO_VALUE;
    GlobalId id = global_named(rewriter->compilation, address->address.symbol);
    const Global *global = id ? &rewriter->compilation->globals.at[id] : NULL;
    uint32_t offset = (uint32_t)address->address.addend;
    if (!global || !global->is_constant || offset > global->size || width > global->size - offset)
        return NO_VALUE;
    return initial_value(rewriter, id, offset, width);
}

static ValueId simpler_block_operation(Rewriter *rewriter, ValueId id, const IrValue *value) {
    const IrFunction *function = rewriter->function;
    ValueId to = operand_of(function, id, 0), from = operand_of(function, id, 1);
    if (is_the_number(function, value->operands[2], 0) || (value->op == IR_MOVE && to == from))
        return drop_instruction(rewriter, id);
    if (!is_number(function, value->operands[2]) ||
        number_of(function, value->operands[2]) > LONGEST_MOVE_AS_VALUE)
        return NO_VALUE;
    unsigned width = (unsigned)number_of(function, value->operands[2]);
    ValueId stored = value->op == IR_FILL ? make_repeated(rewriter, from, width)
                                          : simpler_load(rewriter, from, width);
    if (!stored)
        stored = IR_BUILD(&rewriter->builder, IR_LOAD, width, from);
    IR_BUILD(&rewriter->builder, IR_STORE, 0, to, stored);
    return drop_instruction(rewriter, id);
}

// A branch tests against 0 by itself.
static ValueId simpler_branch(Rewriter *rewriter, ValueId id) {
    IrFunction *function = rewriter->function;
    ValueId before = operand_of(function, id, 0);
    ValueId tested = before;
    if (!ir_is(ir_value(function, tested), IR_IS_COMPARISON)) {
        Operation test = {IR_NOT_EQUAL, 1, tested,
                          ir_constant(function, width_of(function, tested), 0)};
        ValueId simpler = simpler_operation(rewriter, test);
        tested = simpler ? simpler : tested;
    }
    IrOp op = op_of(function, tested);
    if ((op == IR_EQUAL || op == IR_NOT_EQUAL) &&
        is_the_number(function, operand_of(function, tested, 1), 0)) {
        if (op == IR_EQUAL)
            swap_successors(function, id);
        tested = operand_of(function, tested, 0);
    }
    ir_value(function, id)->operands[0] = tested;
    return tested == before ? NO_VALUE : id;
}

static ValueId simpler_switch(Rewriter *rewriter, ValueId id) {
    IrFunction *function = rewriter->function;
    const IrCases *cases = ir_value(function, id)->cases;
    if (cases->count != 1 || !cases->at[0].successor ||
        ir_block(function, rewriter->builder.block)->successors.count != 2)
        return NO_VALUE;
    ValueId differs =
        make_by_number(rewriter, IR_NOT_EQUAL, operand_of(function, id, 0), cases->at[0].number);
    IrValue *value = ir_value(function, id);
    value->op = IR_BRANCH;
    value->cases = NULL;
    value->operands[0] = differs;
    simpler_branch(rewriter, id);
    return id;
}

static ValueId simpler_instruction(void *context, ValueId id) {
    Rewriter *rewriter = context;
    IrFunction *function = rewriter->function;
    IrValue value = *ir_value(function, id);
    if (value.flags & IR_VOLATILE)
        return NO_VALUE;
    switch (value.op) {
    case IR_LOAD: return simpler_load(rewriter, value.operands[0], value.width);
    case IR_STORE:
        return op_of(function, value.operands[1]) == IR_UNDEFINED ? drop_instruction(rewriter, id)
                                                                  : NO_VALUE;
    case IR_MOVE:
    case IR_FILL: return simpler_block_operation(rewriter, id, &value);
    case IR_BRANCH: return simpler_branch(rewriter, id);
    case IR_SWITCH: return simpler_switch(rewriter, id);
    default: break;
    }
    if (value.op < IR_ADD || value.op > IR_FLOAT_TO_INTEGER)
        return NO_VALUE;
    return simpler_operation(rewriter,
                             (Operation){(IrOp)value.op, value.width, operand_of(function, id, 0),
                                         operand_of(function, id, 1)});
}

bool simplify(const Compilation *compilation, IrFunction *function) {
    Arena *scratch = arena_create_within(function->arena);
    Rewriter rewriter;
    start_rewriter(&rewriter, scratch, compilation, function);
    rewrite_blocks(&rewriter, simpler_instruction, &rewriter);
    arena_destroy(scratch);
    if (rewriter.changed)
        ir_tidy(function);
    return rewriter.changed;
}
