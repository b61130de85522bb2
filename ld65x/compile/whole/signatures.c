// A function whose calls are all in sight takes and returns only the bytes that matter: those that
// are used, and that are more than the extension of the others.
#include "ld65x/compile/ssa/range.h"
#include "ld65x/compile/whole/graft.h"
#include "ld65x/compile/whole/improve.h"

#include <sys/param.h>

// The new form of a parameter or a result. One of width 0 is dropped.
typedef struct {
    uint8_t width;
    bool is_signed;
} Form;

typedef struct {
    Form *parameters;
    Form result;
    bool is_fixed, changes;
} Signature;

// By ValueId: how many of its low bytes are used. Handing a parameter on in its own place is no
// use.
static uint8_t *find_used_widths(Arena *arena, const Compilation *compilation, FunctionId self) {
    const IrFunction *function = function_at(compilation, self)->ir;
    uint8_t *widths = ARENA_ARRAY(arena, uint8_t, function->values.count);
    FOR_CODE (id, function) {
        const IrValue *user = ir_value(function, *id);
        bool is_recursive =
            user->op == IR_CALL && direct_callee(compilation, function, user) == self;
        for (uint32_t i = 0; i < user->operand_count; i++) {
            const IrValue *used = ir_value(function, user->operands[i]);
            uint8_t width = user->op == IR_TRUNCATE ? user->width : used->width;
            if (!is_recursive || used->op != IR_PARAMETER || used->index + 1 != i)
                widths[user->operands[i]] = MAX(widths[user->operands[i]], width);
        }
    }
    return widths;
}

static void note_uses(const Program *program, FunctionId id, Signature *signatures) {
    const Compilation *compilation = program->compilation;
    const IrFunction *function = function_at(compilation, id)->ir;
    const uint8_t *widths = find_used_widths(program->arena, compilation, id);
    signatures[id].parameters = ARENA_ARRAY(program->arena, Form, function->parameters.count + 1);
    for (ValueId at = 1; at < function->values.count; at++) {
        const IrValue *value = ir_value(function, at);
        if (value->op == IR_PARAMETER) {
            Form *form = &signatures[id].parameters[value->index];
            form->width = MAX(form->width, widths[at]);
        }
        FunctionId callee = value->op == IR_CALL ? direct_callee(compilation, function, value) : 0;
        if (!callee)
            continue;
        Signature *called = &signatures[callee];
        called->is_fixed |= !call_suits(function, value, function_at(compilation, callee)->ir) ||
                            ir_value(function, value->operands[0])->width != POINTER_WIDTH;
        called->result.width = MAX(called->result.width, widths[at]);
    }
}

static Form narrowest(Form used, const Range *range) {
    if (!range)
        return used;
    unsigned plain = unsigned_width(*range), with_sign = signed_width(*range);
    Form fitting = {(uint8_t)MIN(plain, with_sign), with_sign < plain};
    return fitting.width < used.width ? fitting : used;
}

static void plan(const Compilation *compilation, FunctionId id, Signature *signature) {
    const Function *callee = function_at(compilation, id);
    const IrFunction *function = callee->ir;
    if (signature->is_fixed || has_unseen_callers(callee) ||
        is_entered_otherwise(compilation, id) || !may_be_optimised(function))
        return;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        Form *form = &signature->parameters[i];
        *form = narrowest(*form, callee->parameter_ranges ? &callee->parameter_ranges[i] : NULL);
        signature->changes |= form->width != function->parameters.at[i].width;
    }
    signature->result = narrowest(signature->result, callee->result_range);
    signature->changes |= signature->result.width != function->result_width;
}

static Range narrowed_range(Range range, unsigned width) {
    return width == range.width ? range : range_of_operation(IR_TRUNCATE, width, range, range);
}

// Each old parameter becomes a copy of the widened new one.
static void change_parameters(Compilation *compilation, Function *callee,
                              const Signature *signature, Arena *scratch) {
    IrFunction *function = callee->ir;
    uint32_t old_count = function->parameters.count;
    ValueId *old = ARENA_ARRAY(scratch, ValueId, old_count + 1);
    for (uint32_t i = 0; i < old_count; i++) {
        old[i] = ir_parameter(function, i);
        ir_delete(function, old[i]);
    }
    Range *ranges = ARENA_ARRAY(compilation->arena, Range, old_count + 1);
    BlockId body = free_entry(function);
    IrBuilder builder = {function, ENTRY_BLOCK, function->where};
    uint32_t count = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        IrParameter parameter = function->parameters.at[i];
        Form form = signature->parameters[i];
        if (!form.width) {
            ir_replace(function, old[i], ir_undefined(function, parameter.width));
            continue;
        }
        ranges[count] = callee->parameter_ranges
                            ? narrowed_range(callee->parameter_ranges[i], form.width)
                            : full_range(form.width);
        function->parameters.at[count] = (IrParameter){parameter.name, form.width};
        ValueId narrow = ir_parameter(function, count++);
        ir_replace(function, old[i],
                   build_resize(&builder, narrow, parameter.width, form.is_signed));
    }
    function->parameters.count = count;
    callee->parameter_ranges = ranges;
    build_jump(&builder, body);
}

static void change_result(Compilation *compilation, Function *callee, unsigned width) {
    callee->ir->result_width = (uint8_t)width;
    if (!callee->result_range || !width) {
        callee->result_range = NULL;
        return;
    }
    Range *range = ARENA_NEW(compilation->arena, Range);
    *range = narrowed_range(*callee->result_range, width);
    callee->result_range = range;
}

static void rewrite_call(IrBuilder *builder, ValueId id, const Signature *signature) {
    IrFunction *function = builder->function;
    IrValue call = *ir_value(function, id);
    uint32_t count = 1;
    for (uint32_t i = 1; i < call.operand_count; i++)
        if (signature->parameters[i - 1].width)
            call.operands[count++] =
                build_resize(builder, call.operands[i], signature->parameters[i - 1].width, false);
    Form result = signature->result;
    ValueId narrow = ir_add(builder, IR_CALL, call.width ? result.width : 0, call.operands, count);
    ir_value(function, narrow)->flags = call.flags;
    if (!call.width)
        ir_delete(function, id);
    else
        ir_replace(function, id,
                   result.width ? build_resize(builder, narrow, call.width, result.is_signed)
                                : ir_undefined(function, call.width));
}

// True if it has changed any instruction.
static bool rewrite_code(const Compilation *compilation, FunctionId self,
                         const Signature *signatures) {
    IrFunction *function = function_at(compilation, self)->ir;
    bool has_changed = false;
    for (BlockId block = ENTRY_BLOCK; block < function->blocks.count; block++) {
        Indexes code = ir_take_code(function, block);
        FOR_EACH (id, &code) {
            IrValue value = *ir_value(function, *id);
            IrBuilder builder = {function, block, value.where};
            FunctionId callee =
                value.op == IR_CALL ? direct_callee(compilation, function, &value) : 0;
            if (signatures[callee].changes) {
                rewrite_call(&builder, *id, &signatures[callee]);
                has_changed = true;
                continue;
            }
            if (value.op == IR_RETURN && signatures[self].changes && function->result_width)
                value.operands[0] =
                    build_resize(&builder, value.operands[0], function->result_width, false);
            else if (value.op == IR_RETURN && signatures[self].changes)
                ir_value(function, *id)->operand_count = 0;
            ir_put(&builder, *id);
        }
        VECTOR_RELEASE(function->arena, &code);
    }
    return has_changed;
}

void trim_signatures(Program *program) {
    Compilation *compilation = program->compilation;
    Signature *signatures = ARENA_ARRAY(program->arena, Signature, compilation->functions.count);
    FOR_FUNCTIONS (id, compilation)
        note_uses(program, id, signatures);
    FOR_FUNCTIONS (id, compilation)
        plan(compilation, id, &signatures[id]);
    FOR_FUNCTIONS (id, compilation) {
        Function *function = function_at(compilation, id);
        if (signatures[id].changes) {
            change_parameters(compilation, function, &signatures[id], program->arena);
            change_result(compilation, function, signatures[id].result.width);
        }
        if (rewrite_code(compilation, id, signatures) || signatures[id].changes) {
            ir_tidy(function->ir);
            mark_stale(program, id);
        }
    }
}
