#include "ld65x/compile/ssa/terminators.h"

uint32_t successor_for(const IrValue *terminator, uint64_t number) {
    if (!ir_has_cases(terminator))
        return !number;
    FOR_EACH (one, terminator->cases)
        if (one->number == number)
            return one->successor;
    return 0;
}

void keep_only_successor(IrFunction *function, BlockId block, uint32_t successor) {
    const Indexes *successors = &ir_block(function, block)->successors;
    for (uint32_t i = successors->count; i-- > 0;)
        if (i != successor)
            ir_remove_edge(function, block, successors->at[i]);
    IrValue *terminator = ir_value(function, ir_terminator(function, block));
    *terminator = (IrValue){.op = IR_JUMP, .block = block, .where = terminator->where};
}

void merge_successors(IrFunction *function, BlockId block, uint32_t from, uint32_t into) {
    Indexes *successors = &ir_block(function, block)->successors;
    if (successors->count == 2) {
        keep_only_successor(function, block, into);
        return;
    }
    const IrValue *terminator = ir_value(function, ir_terminator(function, block));
    BlockId gone = successors->at[from];
    if (from == 0) { // the default stays first
        successors->at[0] = successors->at[into];
        successors->at[into] = gone;
        from = into;
        into = 0;
    }
    ir_remove_edge(function, block, gone);
    uint32_t kept = 0;
    FOR_EACH (one, terminator->cases) {
        uint32_t successor = one->successor == from ? into : one->successor;
        if (successor || terminator->op == IR_DISPATCH)
            terminator->cases->at[kept++] = (IrCase){one->number, successor - (successor > from)};
    }
    terminator->cases->count = kept;
}

void swap_successors(IrFunction *function, ValueId branch) {
    IrValue *value = ir_value(function, branch);
    BlockId *successors = ir_block(function, value->block)->successors.at;
    BlockId first = successors[0];
    successors[0] = successors[1];
    successors[1] = first;
    if (value->flags & (IR_LIKELY | IR_UNLIKELY))
        value->flags ^= IR_LIKELY | IR_UNLIKELY;
}
