// A call through a pointer that has few targets becomes a call of each by name, after a test of the
// pointer. Then they can be inlined, and recursion through them needs no hardware stack.
#include "ld65x/compile/whole/graft.h"
#include "ld65x/compile/whole/improve.h"

enum {
    MOST_TESTED = 3,
    MOST_TESTED_IN_CYCLE = 6,
};

static bool should_be_direct(const Compilation *compilation, const Function *caller,
                             const IrValue *call) {
    static const float LEAST_WORTH = 1;
    const Targets *targets = call->op == IR_CALL ? targets_of_call(compilation, call) : NULL;
    if (!targets || !targets->is_complete || !targets->functions.count ||
        targets->functions.count > MOST_TESTED || direct_callee(compilation, caller->ir, call) ||
        ir_value(caller->ir, call->operands[0])->width != POINTER_WIDTH)
        return false;
    FOR_EACH (id, &targets->functions)
        if (!call_suits(caller->ir, call, function_at(compilation, *id)->ir))
            return false;
    return targets->functions.count == 1 ||
           worth_of_cycle(caller, ir_block(caller->ir, call->block)->frequency) >= LEAST_WORTH;
}

// NO_FUNCTION, as the last of the targets, stands for a call that still goes through the pointer.
static void make_direct(const Compilation *compilation, IrFunction *function, ValueId id,
                        const Indexes *targets) {
    IrValue call = *ir_value(function, id);
    ValueId pointer = call.operands[0];
    BlockId rest = cut_at(function, id);
    float share = ir_block(function, rest)->frequency / (float)targets->count;
    IrBuilder builder = {function, call.block, call.where};
    IrBuilder join = start_block(function, ir_block(function, rest)->frequency, call.where);
    ValueId result = call.width ? ir_add(&join, IR_PHI, call.width, NULL, 0) : NO_VALUE;
    FOR_EACH (target, targets) {
        const IrFunction *callee = function_at(compilation, *target)->ir;
        call.operands[0] =
            callee ? ir_address(function, POINTER_WIDTH, (Operand){.symbol = callee->symbol})
                   : pointer;
        IrBuilder way = builder;
        if (target != &VECTOR_LAST(targets)) {
            way = start_block(function, share, call.where);
            IrBuilder next = start_block(function, share, call.where);
            build_branch(&builder, IR_BUILD(&builder, IR_EQUAL, 1, pointer, call.operands[0]),
                         way.block, next.block);
            builder = next;
        }
        ValueId direct = ir_add(&way, IR_CALL, call.width, call.operands, call.operand_count);
        ir_value(function, direct)->index = callee ? 0 : call.index;
        if (result)
            ir_add_operand(function, result, direct);
        build_jump(&way, join.block);
    }
    build_jump(&join, rest);
    if (result)
        ir_replace(function, id, result);
}

bool make_calls_direct(Program *program) {
    const Compilation *compilation = program->compilation;
    bool has_changed = false;
    FOR_FUNCTIONS (caller, compilation) {
        const Function *function = function_at(compilation, caller);
        ValueId count = function->ir->values.count;
        for (ValueId id = count; may_be_optimised(function->ir) && id-- > 1;)
            if (should_be_direct(compilation, function, ir_value(function->ir, id)))
                make_direct(compilation, function->ir, id,
                            &targets_of_call(compilation, ir_value(function->ir, id))->functions);
        if (count == function->ir->values.count)
            continue;
        ir_tidy(function->ir);
        mark_stale(program, caller);
        has_changed = true;
    }
    return has_changed;
}

// Lists the targets in the caller's cycle, and leaves the call with the others. It lists none if
// they are too many, or if the pointer may lead to them by way of other code.
static Indexes take_inner_targets(Arena *arena, Compilation *compilation, const Function *caller,
                                  IrValue *call) {
    Indexes inner = {0};
    const Targets *targets = call->op == IR_CALL ? targets_of_call(compilation, call) : NULL;
    if (!targets || targets->assembly.count || targets->runs_more ||
        ir_is(ir_value(caller->ir, call->operands[0]), IR_IS_FLOATING) ||
        ir_value(caller->ir, call->operands[0])->width != POINTER_WIDTH)
        return inner;
    Targets others = *targets;
    others.functions = (Indexes){0};
    FOR_EACH (id, &targets->functions) {
        const Function *callee = function_at(compilation, *id);
        if (callee->cycle != caller->cycle)
            VECTOR_PUSH(compilation->arena, &others.functions, *id);
        else if (inner.count < MOST_TESTED_IN_CYCLE && call_suits(caller->ir, call, callee->ir))
            VECTOR_PUSH(arena, &inner, *id);
        else
            return (Indexes){0};
    }
    if (inner.count && (others.functions.count || !others.is_complete)) {
        VECTOR_PUSH(arena, &inner, NO_FUNCTION);
        call->index = compilation->targets.count;
        VECTOR_PUSH(compilation->arena, &compilation->targets, others);
    }
    return inner;
}

void make_recursion_direct(Arena *arena, Compilation *compilation) {
    FOR_FUNCTIONS (caller, compilation) {
        const Function *function = function_at(compilation, caller);
        if (!function->cycle || function->ir->flags & FUNCTION_CALLS_SETJMP)
            continue;
        for (ValueId id = function->ir->values.count; id-- > 1;) {
            Indexes inner =
                take_inner_targets(arena, compilation, function, ir_value(function->ir, id));
            if (inner.count)
                make_direct(compilation, function->ir, id, &inner);
        }
        ir_tidy(function->ir);
    }
}
