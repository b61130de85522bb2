// A call through a pointer hands over all but a first word in memory that only this link knows, so
// another module would look in the wrong place. Where the link meets modules, such a call packs its
// arguments into a block of its own instead, passes the block's address, and finds a wide result at
// its start. The address of a function that needs this is that of a thunk, which unpacks them.
#include "common/ir/procs.h"
#include "ld65x/compile/core/conventions.h"
#include "ld65x/compile/core/references.h"
#include "ld65x/compile/whole/calls.h"
#include "ld65x/compile/whole/lending.h"
#include "ld65x/compile/whole/whole.h"
#include "ld65x/program/editor.h"

#include <sys/param.h>

typedef struct {
    Compilation *compilation;
    SymbolId *thunks; // by FunctionId, of those that there were before
    uint32_t count;
} Packer;

static bool needs_block(uint32_t arguments, unsigned first_width, unsigned result_width) {
    return arguments > 1 || MAX(first_width, result_width) > STANDARD_REGISTER_BYTES;
}

static unsigned width_in_registers(unsigned result_width) {
    return result_width <= STANDARD_REGISTER_BYTES ? result_width : 0;
}

static SymbolId add_thunk(Compilation *compilation, FunctionId id) {
    const IrFunction *model = function_at(compilation, id)->ir;
    IrFunction *ir = ir_new_function(compilation->arena, model->symbol, model->where);
    ir->level = model->level;
    ir->cpu = model->cpu;
    ir->result_width = (uint8_t)width_in_registers(model->result_width);
    VECTOR_PUSH(ir->arena, &ir->parameters, (IrParameter){"block", POINTER_WIDTH});
    IrBuilder builder = {ir, ENTRY_BLOCK, model->where};
    ValueId block = ir_parameter(ir, 0);
    ValueId *operands = ARENA_ARRAY(compilation->arena, ValueId, model->parameters.count + 1);
    operands[0] = ir_address(ir, POINTER_WIDTH, (Operand){.symbol = model->symbol});
    for (uint32_t i = 0, offset = 0; i < model->parameters.count; i++) {
        ValueId address = offset ? IR_BUILD(&builder, IR_ADD, POINTER_WIDTH, block,
                                            ir_constant(ir, POINTER_WIDTH, offset))
                                 : block;
        operands[i + 1] = IR_BUILD(&builder, IR_LOAD, model->parameters.at[i].width, address);
        offset += model->parameters.at[i].width;
    }
    ValueId result =
        ir_add(&builder, IR_CALL, model->result_width, operands, model->parameters.count + 1);
    if (model->result_width > ir->result_width)
        IR_BUILD(&builder, IR_STORE, 0, block, result);
    ir_add(&builder, IR_RETURN, 0, &result, ir->result_width > 0);
    add_function(
        compilation, ir,
        arena_format(compilation->link->arena, "%s.(pointer)", function_at(compilation, id)->name));
    return ir->symbol;
}

static void add_thunks(const Packer *packer) {
    Compilation *compilation = packer->compilation;
    for (FunctionId id = 1; id < packer->count; id++) {
        const Function *function = function_at(compilation, id);
        const IrFunction *ir = function->ir;
        if (!ir || !function->is_address_taken || is_entered_otherwise(compilation, id) ||
            !needs_block(ir->parameters.count,
                         ir->parameters.count ? ir->parameters.at[0].width : 0, ir->result_width))
            continue;
        if (!function->is_pointed_at) {
            packer->thunks[id] = add_thunk(compilation, id);
            continue;
        }
        report_error(compilation->link->diagnostics, ir->where,
                     "with modules, only C can take the address of '%s', as it takes or returns "
                     "more than one value of 2 bytes",
                     function->name);
        report_note(compilation->link->diagnostics, NOWHERE,
                    "keep the pointer in a variable of C, and read that in assembly");
    }
}

static SymbolId thunk_at(const Packer *packer, Operand address) {
    FunctionId id = function_named(packer->compilation, address.symbol);
    return id < packer->count ? packer->thunks[id] : NO_SYMBOL;
}

static void point_at_thunks(const Packer *packer, IrFunction *ir, ValueId user) {
    for (uint32_t i = ir_value(ir, user)->op == IR_CALL; i < ir_value(ir, user)->operand_count;
         i++) {
        IrValue value = *ir_value(ir, ir_value(ir, user)->operands[i]);
        if (value.op != IR_ADDRESS || !thunk_at(packer, value.address))
            continue;
        value.address.symbol = thunk_at(packer, value.address);
        ValueId address = ir_address(ir, value.width, value.address);
        ir_value(ir, user)->operands[i] = address;
    }
}

static bool is_packed(const IrFunction *ir, ValueId id) {
    const IrValue *call = ir_value(ir, id);
    Operand callee;
    return call->op == IR_CALL && !find_callee(ir, id, &callee) &&
           needs_block(call->operand_count - 1,
                       call->operand_count > 1 ? ir_value(ir, call->operands[1])->width : 0,
                       call->width);
}

static void pack_call(IrBuilder *builder, ValueId id) {
    IrFunction *ir = builder->function;
    IrValue call = *ir_value(ir, id);
    builder->where = call.where;
    SlotId slot = ir_new_slot(ir, (IrSlot){"", call.where, .align = 1});
    uint32_t size = 0;
    for (uint32_t i = 1; i < call.operand_count; i++) {
        IR_BUILD(builder, IR_STORE, 0, ir_slot_address(ir, slot, (int32_t)size, PART_WHOLE),
                 call.operands[i]);
        size += ir_value(ir, call.operands[i])->width;
    }
    ir->slots.at[slot].size = MAX(size, call.width);
    ValueId block = ir_slot_address(ir, slot, 0, PART_WHOLE);
    ValueId result =
        IR_BUILD(builder, IR_CALL, width_in_registers(call.width), call.operands[0], block);
    if (call.width > STANDARD_REGISTER_BYTES)
        result = IR_BUILD(builder, IR_LOAD, call.width, block);
    if (call.width)
        ir_replace(ir, id, result);
    else
        ir_delete(ir, id);
}

// Returns true if it has packed a call.
static bool rewrite_function(const Packer *packer, IrFunction *ir) {
    bool has_packed = false;
    for (BlockId block = ENTRY_BLOCK; block < ir->blocks.count; block++) {
        Indexes code = ir_take_code(ir, block);
        IrBuilder builder = {ir, block, ir->where};
        FOR_EACH (id, &code) {
            point_at_thunks(packer, ir, *id);
            if (!is_packed(ir, *id)) {
                ir_put(&builder, *id);
                continue;
            }
            check_pointed_assembly(packer->compilation, ir, ir_value(ir, *id));
            pack_call(&builder, *id);
            has_packed = true;
        }
    }
    ir_tidy(ir);
    return has_packed;
}

void pack_pointer_calls(Compilation *compilation) {
    Link *link = compilation->link;
    if (!meets_modules(link))
        return;
    find_calls(compilation);
    list_pointed_places(compilation);
    uint32_t count = compilation->functions.count;
    Packer packer = {compilation, ARENA_ARRAY(compilation->arena, SymbolId, count), count};
    add_thunks(&packer);
    bool has_changed = compilation->functions.count > count;
    for (FunctionId id = 1; id < count; id++)
        if (function_at(compilation, id)->ir)
            has_changed |= rewrite_function(&packer, function_at(compilation, id)->ir);
    FOR_EACH (global, &compilation->globals)
        FOR_EACH (item, &link->program.units.at[global->unit].items) {
            Operand operand = item->operand;
            operand.symbol = thunk_at(&packer, operand);
            if (operand.symbol)
                reform_operand(link, global->unit, item, operand);
        }
    if (has_changed)
        find_calls(compilation);
}
