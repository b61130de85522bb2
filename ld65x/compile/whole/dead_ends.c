// Nothing runs after a call of a function that has no return, whether or not its source says so.
#include "ld65x/compile/core/effects.h"
#include "ld65x/compile/whole/improve.h"

static bool cut_block(const Compilation *compilation, IrFunction *function, BlockId block) {
    const Indexes *code = &ir_block(function, block)->code;
    for (uint32_t i = 0; i + 1 < code->count; i++) {
        const IrValue *call = ir_value(function, code->at[i]);
        if (call->op != IR_CALL || ir_value(function, code->at[i + 1])->op == IR_UNREACHABLE ||
            !effects_of_call(compilation, function, code->at[i])->never_returns)
            continue;
        IrBuilder builder = {function, block, call->where};
        ir_split_block(function, block, i + 1);
        ir_add(&builder, IR_UNREACHABLE, 0, NULL, 0);
        return true;
    }
    return false;
}

bool cut_dead_ends(Program *program) {
    bool has_changed = false;
    FOR_FUNCTIONS (id, program->compilation) {
        IrFunction *function = function_at(program->compilation, id)->ir;
        BlockId count = function->blocks.count;
        bool is_cut = false;
        for (BlockId block = ENTRY_BLOCK; block < count && may_be_optimised(function); block++)
            is_cut |= cut_block(program->compilation, function, block);
        if (is_cut) {
            ir_tidy(function);
            mark_stale(program, id);
        }
        has_changed |= is_cut;
    }
    return has_changed;
}
