#include "ld65x/compile/far.h"

#include "ld65x/program/layout.h"
#include "ld65x/program/target.h"

typedef struct {
    Compilation *compilation;
    IrFunction *ir;
    IrBuilder builder;
    const SymbolId *banks; // by SymbolId: the one whose value is its bank
} Lowerer;

static bool is_far(const IrFunction *ir, ValueId id) {
    return ir_value(ir, id)->width == FAR_POINTER_WIDTH;
}

static ValueId join(Lowerer *lowerer, Operand address) {
    IrFunction *ir = lowerer->ir;
    IrBuilder *builder = &lowerer->builder;
    ValueId near =
        IR_BUILD(builder, IR_EXTEND, FAR_POINTER_WIDTH, ir_address(ir, POINTER_WIDTH, address));
    if (!lowerer->banks[address.symbol])
        return near;
    Operand number = {lowerer->banks[address.symbol], .part = PART_LOW};
    ValueId bank = IR_BUILD(builder, IR_EXTEND, FAR_POINTER_WIDTH, ir_address(ir, 1, number));
    return IR_BUILD(builder, IR_OR, FAR_POINTER_WIDTH, near,
                    IR_BUILD(builder, IR_SHIFT_LEFT, FAR_POINTER_WIDTH, bank,
                             ir_constant(ir, 1, (uint64_t)8 * POINTER_WIDTH)));
}

// Each is made at the entry, from where it reaches all its uses.
static void join_addresses(Lowerer *lowerer) {
    IrFunction *ir = lowerer->ir;
    ValueId count = ir->values.count;
    ValueId *joined = ARENA_ARRAY(lowerer->compilation->arena, ValueId, count);
    Indexes code = ir_take_code(ir, ENTRY_BLOCK);
    lowerer->builder = (IrBuilder){ir, ENTRY_BLOCK, ir->where};
    for (ValueId id = 1; id < count; id++)
        if (ir_value(ir, id)->op == IR_ADDRESS && is_far(ir, id))
            joined[id] = join(lowerer, ir_value(ir, id)->address);
    FOR_EACH (id, &code)
        ir_put(&lowerer->builder, *id);
    ir_substitute(ir, joined, count);
}

static void call_routine(Lowerer *lowerer, ValueId access, const char *name, ValueId last) {
    IrFunction *ir = lowerer->ir;
    IrValue old = *ir_value(ir, access);
    ValueId operands[4] = {ir_address(
        ir, POINTER_WIDTH, (Operand){.symbol = runtime_routine(lowerer->compilation, name)})};
    uint32_t count = 1;
    for (uint32_t i = 0; i < old.operand_count; i++)
        operands[count++] = old.operands[i];
    if (last)
        operands[count++] = last;
    ValueId call = ir_add(&lowerer->builder, IR_CALL, old.width, operands, count);
    if (old.width)
        ir_replace(ir, access, call);
    else
        ir_delete(ir, access);
}

static void lower_access(Lowerer *lowerer, ValueId id) {
    IrFunction *ir = lowerer->ir;
    IrValue access = *ir_value(ir, id);
    uint32_t pointers = access.op == IR_MOVE ? 2 : 1;
    bool reads_bank = lowerer->compilation->link->layout->windows.count &&
                      (access.op == IR_LOAD || access.op == IR_MOVE) &&
                      is_far(ir, access.operands[pointers - 1]);
    for (uint32_t i = 0; i < pointers - reads_bank; i++)
        if (is_far(ir, access.operands[i]))
            access.operands[i] =
                IR_BUILD(&lowerer->builder, IR_TRUNCATE, POINTER_WIDTH, access.operands[i]);
    if (!reads_bank)
        return;
    if (access.op == IR_MOVE)
        call_routine(lowerer, id, FAR_MOVE, NO_VALUE);
    else if (access.width == 1)
        call_routine(lowerer, id, FAR_BYTE, NO_VALUE);
    else
        call_routine(lowerer, id, FAR_LOAD, ir_constant(ir, 1, access.width - 1U));
}

static void lower_function(Lowerer *lowerer) {
    IrFunction *ir = lowerer->ir;
    join_addresses(lowerer);
    for (BlockId block = 1; block < ir->blocks.count; block++) {
        Indexes code = ir_take_code(ir, block);
        FOR_EACH (id, &code) {
            IrOp op = ir_value(ir, *id)->op;
            lowerer->builder = (IrBuilder){ir, block, ir_value(ir, *id)->where};
            if (op == IR_LOAD || op == IR_STORE || op == IR_MOVE || op == IR_FILL)
                lower_access(lowerer, *id);
            ir_put(&lowerer->builder, *id);
        }
    }
    ir_compact(ir);
}

void lower_far_accesses(Compilation *compilation) {
    const Link *link = compilation->link;
    SymbolId *banks = ARENA_ARRAY(compilation->arena, SymbolId, link->program.symbols.count);
    FOR_EACH (bank, &link->far_banks)
        banks[bank->group] = bank->member;
    FOR_EACH (ir, &link->program.functions)
        if (ir_has_far_values(*ir))
            lower_function(&(Lowerer){compilation, *ir, .banks = banks});
}
