// A function that ends by calling itself becomes a loop. So does one that then only adds something
// to the result, or multiplies it: the loop gathers those in an *accumulator*.
#include "common/ir/graph.h"
#include "ld65x/compile/whole/graft.h"
#include "ld65x/compile/whole/improve.h"

enum {
    MOST_JUMPS = 4
};

typedef struct {
    ValueId call;
    ValueId combination; // the operation on its result, or NO_VALUE
} TailCall;

typedef VECTOR(TailCall) TailCalls;

static bool can_accumulate(IrOp op) {
    return op == IR_ADD || op == IR_MULTIPLY || op == IR_AND || op == IR_OR || op == IR_XOR;
}

// True if the end of the block leads straight to a return of that value.
static bool returns_next(const IrFunction *function, BlockId block, ValueId result) {
    for (unsigned jumps = 0; jumps < MOST_JUMPS; jumps++) {
        const IrValue *last = ir_value(function, ir_terminator(function, block));
        if (last->op != IR_JUMP)
            return last->op == IR_RETURN && (!last->operand_count || last->operands[0] == result);
        BlockId next = ir_block(function, block)->successors.at[0];
        uint32_t way = ir_predecessor_index(function, next, block);
        ValueId incoming = result;
        FOR_EACH (id, &ir_block(function, next)->code) {
            const IrValue *value = ir_value(function, *id);
            if (value->op == IR_PHI && value->operands[way] == incoming)
                result = *id;
            else if (value->op != IR_PHI && !ir_is(value, IR_IS_TERMINATOR))
                return false;
        }
        block = next;
    }
    return false;
}

static TailCall tail_call_in(const Compilation *compilation, FunctionId self, BlockId block,
                             const uint32_t *uses) {
    const IrFunction *function = function_at(compilation, self)->ir;
    const Indexes *code = &ir_block(function, block)->code;
    uint32_t at = code->count - 1;
    while (at && ir_is(ir_value(function, code->at[at - 1]), IR_IS_PURE))
        at--;
    TailCall tail = {.call = at ? code->at[at - 1] : NO_VALUE};
    const IrValue *call = ir_value(function, tail.call);
    if (call->op != IR_CALL || direct_callee(compilation, function, call) != self ||
        !call_suits(function, call, function) || uses[tail.call] > 1)
        return (TailCall){0};
    for (; at < code->count - 1; at++) {
        const IrValue *value = ir_value(function, code->at[at]);
        if (can_accumulate(value->op) && uses[code->at[at]] == 1 &&
            (value->operands[0] == tail.call || value->operands[1] == tail.call))
            tail.combination = code->at[at];
    }
    ValueId result = tail.combination ? tail.combination : tail.call;
    return returns_next(function, block, result) && (function->result_width || !tail.combination)
               ? tail
               : (TailCall){0};
}

static bool has_escaping_slot(Arena *arena, const Compilation *compilation,
                              const IrFunction *function) {
    const Aliases *aliases = find_aliases(arena, compilation, function);
    for (SlotId slot = 1; slot < function->slots.count; slot++)
        if (origin_escapes(aliases, (Provenance){ORIGIN_SLOT, slot}))
            return true;
    return false;
}

// Returns a phi for each parameter, and last one for the accumulator, if `op` is not IR_DELETED.
static ValueId *make_header(Arena *arena, IrFunction *function, IrOp op, BlockId *header) {
    BlockId body = free_entry(function);
    ValueId old_count = function->values.count;
    IrBuilder builder = start_block(function, 1, function->where);
    *header = builder.block;
    ValueId *phis = ARENA_ARRAY(arena, ValueId, function->parameters.count + 1);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const IrParameter *parameter = &function->parameters.at[i];
        phis[i] = IR_BUILD(&builder, IR_PHI, parameter->width, ir_parameter(function, i));
        ir_value(function, phis[i])->name = parameter->name;
    }
    for (ValueId id = 1; id < old_count; id++) {
        IrValue *value = ir_value(function, id);
        for (uint32_t i = 0; i < value->operand_count; i++)
            if (ir_value(function, value->operands[i])->op == IR_PARAMETER)
                value->operands[i] = phis[ir_value(function, value->operands[i])->index];
    }
    if (op) {
        ValueId neutral = ir_constant(function, function->result_width,
                                      op == IR_AND ? UINT64_MAX : op == IR_MULTIPLY);
        phis[function->parameters.count] =
            IR_BUILD(&builder, IR_PHI, function->result_width, neutral);
    }
    build_jump(&builder, body);
    builder.block = ENTRY_BLOCK;
    build_jump(&builder, *header);
    return phis;
}

static void jump_to_header(IrFunction *function, TailCall tail, BlockId header,
                           const ValueId *phis) {
    IrValue call = *ir_value(function, tail.call);
    for (uint32_t i = 1; i < call.operand_count; i++)
        ir_add_operand(function, phis[i - 1], call.operands[i]);
    ValueId total = phis[function->parameters.count];
    if (total) {
        if (tail.combination) {
            ValueId *operands = ir_value(function, tail.combination)->operands;
            operands[operands[1] == tail.call] = total;
        }
        ir_add_operand(function, total, tail.combination ? tail.combination : total);
    }
    if (call.width)
        ir_replace(function, tail.call, ir_undefined(function, call.width));
    else
        ir_delete(function, tail.call);
    const Indexes *successors = &ir_block(function, call.block)->successors;
    if (successors->count)
        ir_remove_edge(function, call.block, successors->at[0]);
    IrBuilder builder = reopen_block(function, call.block);
    build_jump(&builder, header);
}

static void make_loop(Arena *arena, IrFunction *function, const TailCalls *tails, IrOp op) {
    BlockId header;
    const ValueId *phis = make_header(arena, function, op, &header);
    FOR_EACH (tail, tails)
        jump_to_header(function, *tail, header, phis);
    for (BlockId block = ENTRY_BLOCK; op && block < function->blocks.count; block++) {
        if (!ir_block(function, block)->code.count)
            continue;
        IrValue last = *ir_value(function, ir_terminator(function, block));
        if (last.op != IR_RETURN)
            continue;
        IrBuilder builder = reopen_block(function, block);
        ValueId total = IR_BUILD(&builder, op, function->result_width,
                                 phis[function->parameters.count], last.operands[0]);
        IR_BUILD(&builder, IR_RETURN, 0, total);
    }
    ir_tidy(function);
}

static bool loop_in_function(Program *program, FunctionId id) {
    IrFunction *function = function_at(program->compilation, id)->ir;
    const uint32_t *uses = ir_count_uses(program->arena, function);
    TailCalls tails = {0};
    IrOp op = IR_DELETED;
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        if (!ir_block(function, block)->code.count)
            continue;
        TailCall tail = tail_call_in(program->compilation, id, block, uses);
        IrOp own = ir_value(function, tail.combination)->op;
        if (!tail.call || (own && op && own != op))
            continue;
        op = own ? own : op;
        VECTOR_PUSH(program->arena, &tails, tail);
    }
    if (!tails.count || has_escaping_slot(program->arena, program->compilation, function))
        return false;
    make_loop(program->arena, function, &tails, op);
    mark_stale(program, id);
    return true;
}

bool loop_tail_calls(Program *program) {
    bool has_changed = false;
    FOR_FUNCTIONS (id, program->compilation) {
        const Function *function = function_at(program->compilation, id);
        if (function->cycle && may_be_optimised(function->ir))
            has_changed |= loop_in_function(program, id);
    }
    return has_changed;
}
