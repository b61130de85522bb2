#include "ld65x/compile/core/conventions.h"

#include "common/ir/procs.h"
#include "common/specs.h"

enum {
    USED = 1,
    USED_AS_POINTER = 2,
    INDEXES_ARRAY = 4,
    INDEXES_POINTER = 8,
};

static void hand_in_memory(Compilation *compilation, Handovers *bytes, StorageId storage,
                           uint32_t count) {
    Storage *home = &compilation->storage.at[storage];
    home->size = count > home->size ? count : home->size;
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(compilation->arena, bytes, (Handover){.storage = storage, .offset = i});
}

static void hand_in_register(Compilation *compilation, Handovers *bytes, RegisterSet reg) {
    VECTOR_PUSH(compilation->arena, bytes, (Handover){.in = reg});
}

// Returns how many of the bytes are left for memory.
static uint32_t hand_in_ax(Compilation *compilation, Handovers *bytes, uint32_t width) {
    uint32_t count = width < STANDARD_REGISTER_BYTES ? width : STANDARD_REGISTER_BYTES;
    for (uint32_t i = 0; i < count; i++)
        hand_in_register(compilation, bytes, i ? REG_X : REG_A);
    return width - count;
}

static StorageId shared_argument(Compilation *compilation, uint32_t position) {
    Indexes *shared = &compilation->conventions->shared_arguments;
    while (shared->count <= position) {
        const char *name = arena_format(compilation->arena, "(argument %u)", shared->count + 1);
        StorageId storage = add_storage(compilation, (Storage){.name = name});
        VECTOR_PUSH(compilation->arena, shared, storage);
    }
    return shared->at[position];
}

static StorageId own_storage(Compilation *compilation, FunctionId id, const char *name) {
    return add_storage(compilation,
                       (Storage){name, function_at(compilation, id)->ir->where, id, .size = 0});
}

static void name_storage(Compilation *compilation, StorageId storage, SymbolId label) {
    if (label)
        VECTOR_PUSH(compilation->arena, &compilation->conventions->labels,
                    (Membership){storage, label});
}

bool takes_stack(const Compilation *compilation, FunctionId id) {
    const Proc *proc = function_proc(compilation, id);
    return proc->flags & PROC_KEEPSTACK && has_stack_arguments(&compilation->link->program, proc);
}

static void choose_standard(Compilation *compilation, FunctionId id) {
    Function *function = function_at(compilation, id);
    const Proc *proc = function_proc(compilation, id);
    const IrFunction *ir = function->ir;
    Convention *convention = &function->convention;
    bool shares =
        !takes_stack(compilation, id) && (function->is_address_taken || function->is_pointed_at);
    Parameters specs = proc_parameters(&compilation->link->program, proc);
    for (uint32_t i = 0, spec = 0; i < ir->parameters.count; i++) {
        const IrParameter *parameter = &ir->parameters.at[i];
        if (!i && parameter->width <= STANDARD_REGISTER_BYTES) {
            hand_in_ax(compilation, &convention->arguments, parameter->width);
        } else {
            StorageId storage = shares ? shared_argument(compilation, i)
                                       : own_storage(compilation, id, parameter->name);
            hand_in_memory(compilation, &convention->arguments, storage, parameter->width);
            if (spec < specs.count && function->is_visible)
                name_storage(compilation, storage, specs.at[spec].low.address.symbol);
        }
        spec += (parameter->width + 1U) / 2;
    }
    uint32_t rest = hand_in_ax(compilation, &convention->results, ir->result_width);
    if (!rest)
        return;
    StorageId storage =
        shares ? compilation->conventions->shared_result : own_storage(compilation, id, "result");
    hand_in_memory(compilation, &convention->results, storage, rest);
    if (function->is_visible)
        name_storage(compilation, storage, result_label(compilation->conventions->routines, proc));
}

static void note_use(const IrFunction *ir, ValueId id, uint8_t use, uint8_t *uses) {
    if (ir_value(ir, id)->op == IR_PARAMETER)
        uses[ir_value(ir, id)->index] |= use;
}

static void note_address(const IrFunction *ir, ValueId address, uint8_t *uses) {
    const IrValue *sum = ir_value(ir, address);
    note_use(ir, sum->op == IR_ADD ? sum->operands[0] : address, USED_AS_POINTER, uses);
    if (sum->op != IR_ADD || ir_value(ir, sum->operands[1])->op != IR_EXTEND)
        return;
    const IrValue *base = ir_value(ir, sum->operands[0]);
    bool is_array = ir_is(base, IR_IS_FLOATING) && base->op != IR_PARAMETER;
    note_use(ir, ir_value(ir, sum->operands[1])->operands[0],
             is_array ? INDEXES_ARRAY : INDEXES_POINTER, uses);
}

// By parameter.
static const uint8_t *find_uses(Arena *arena, const IrFunction *ir) {
    uint8_t *uses = ARENA_ARRAY(arena, uint8_t, ir->parameters.count + 1);
    FOR_EACH (block, &ir->blocks)
        FOR_EACH (id, &block->code) {
            const IrValue *value = ir_value(ir, *id);
            for (uint32_t i = 0; i < value->operand_count; i++)
                note_use(ir, value->operands[i], USED, uses);
            if (value->op == IR_LOAD || value->op == IR_STORE)
                note_address(ir, value->operands[0], uses);
        }
    return uses;
}

static RegisterSet take_register(RegisterSet *free, unsigned wanted) {
    unsigned fitting = *free & wanted;
    RegisterSet reg = (RegisterSet)(fitting & -fitting);
    *free &= (RegisterSet)~reg;
    return reg;
}

// By parameter: its register, or for a word REG_A | REG_X; or 0. Indexes choose first, then other
// bytes. A word is mostly computed a byte at a time through A, and used from memory. So registers
// only save bytes for it, those of each caller's stores.
static const RegisterSet *assign_registers(Arena *arena, const Function *function) {
    const IrFunction *ir = function->ir;
    const uint8_t *uses = find_uses(arena, ir);
    RegisterSet *chosen = ARENA_ARRAY(arena, RegisterSet, ir->parameters.count + 1);
    RegisterSet free = REGS_AXY;
    for (uint32_t i = 0; i < ir->parameters.count; i++)
        if (ir->parameters.at[i].width == 1 && uses[i] & (INDEXES_ARRAY | INDEXES_POINTER))
            chosen[i] = take_register(&free, uses[i] & INDEXES_POINTER ? REG_Y : REG_X | REG_Y);
    for (uint32_t i = 0; i < ir->parameters.count; i++)
        if (ir->parameters.at[i].width == 1 && uses[i] && !chosen[i])
            chosen[i] = take_register(&free, REGS_AXY);
    bool is_hot = worth_of_cycle(function, 1) >= 1;
    for (uint32_t i = 0; i < ir->parameters.count; i++)
        if (ir->parameters.at[i].width == 2 && uses[i] && !(is_hot && uses[i] & USED_AS_POINTER) &&
            free & REG_A && free & REG_X) {
            chosen[i] = REG_A | REG_X;
            free &= REG_Y;
        }
    return chosen;
}

static void choose_own(Compilation *compilation, FunctionId id) {
    Function *function = function_at(compilation, id);
    const IrFunction *ir = function->ir;
    Convention *convention = &function->convention;
    const RegisterSet *chosen = assign_registers(compilation->arena, function);
    for (uint32_t i = 0; i < ir->parameters.count; i++) {
        const IrParameter *parameter = &ir->parameters.at[i];
        if (!chosen[i])
            hand_in_memory(compilation, &convention->arguments,
                           own_storage(compilation, id, parameter->name), parameter->width);
        else if (parameter->width == 1)
            hand_in_register(compilation, &convention->arguments, chosen[i]);
        else
            hand_in_ax(compilation, &convention->arguments, parameter->width);
    }
    if (ir->result_width <= STANDARD_REGISTER_BYTES)
        hand_in_ax(compilation, &convention->results, ir->result_width);
    else
        hand_in_memory(compilation, &convention->results, own_storage(compilation, id, "result"),
                       ir->result_width);
}

bool find_callee(const IrFunction *caller, ValueId call, Operand *address) {
    const IrValue *target = ir_value(caller, ir_value(caller, call)->operands[0]);
    *address = target->op == IR_ADDRESS    ? target->address
               : target->op == IR_CONSTANT ? (Operand){.addend = (int32_t)target->number}
                                           : (Operand){0};
    return target->op == IR_ADDRESS || target->op == IR_CONSTANT;
}

static bool is_in_ax(const Handovers *bytes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (i >= bytes->count || i >= STANDARD_REGISTER_BYTES ||
            bytes->at[i].in != (i ? REG_X : REG_A))
            return false;
    return true;
}

static void refuse_pointer(const Compilation *compilation, const IrValue *call, const Proc *proc,
                           const char *name) {
    report_error(compilation->link->diagnostics, call->where,
                 "this may lead to '%s', whose specs do not suit a call through a pointer",
                 name ? name : proc_name(&compilation->link->program, proc));
    report_note(compilation->link->diagnostics, proc->where,
                "point at a function of C that calls it");
}

// A proc with as many bytes of parameters may be meant, and would look for them elsewhere.
static void check_pointee(Compilation *compilation, const IrFunction *ir, const IrValue *call,
                          Operand address, const char *name) {
    const Object *program = &compilation->link->program;
    const AssemblyRoutine *routine = routine_at(compilation->conventions->routines, address);
    const Proc *proc = &program->procs.at[routine->proc];
    Parameters parameters = proc_parameters(program, proc);
    uint32_t bytes = 0, taken = 0;
    for (uint32_t i = 1; i < call->operand_count; i++)
        bytes += ir_value(ir, call->operands[i])->width;
    FOR_EACH (parameter, &parameters)
        taken += parameter_width(parameter);
    if (taken == bytes && call->width <= routine->convention.results.count &&
        (call->operand_count > 2 || !is_in_ax(&routine->convention.arguments, bytes) ||
         !is_in_ax(&routine->convention.results, call->width)))
        refuse_pointer(compilation, call, proc, name);
}

void check_pointed_assembly(Compilation *compilation, const IrFunction *ir, const IrValue *call) {
    if (targets_of_call(compilation, call)->is_complete)
        return;
    FOR_EACH (label, &compilation->assembly_named_by_c)
        check_pointee(compilation, ir, call, (Operand){.symbol = *label}, NULL);
    FOR_EACH (place, &compilation->conventions->pointed_places) {
        const Symbol *symbol = &compilation->link->program.symbols.at[*place];
        check_pointee(compilation, ir, call, (Operand){.addend = symbol->value}, symbol->name);
    }
}

static void check_call_by_pointer(Compilation *compilation, const IrFunction *ir,
                                  const IrValue *call) {
    const Targets *targets = targets_of_call(compilation, call);
    FOR_EACH (id, &targets->functions)
        if (takes_stack(compilation, *id))
            refuse_pointer(compilation, call, function_proc(compilation, *id), NULL);
    check_pointed_assembly(compilation, ir, call);
}

static void check_calls_of_assembly(Compilation *compilation, const IrFunction *ir) {
    FOR_EACH (block, &ir->blocks)
        FOR_EACH (id, &block->code) {
            const IrValue *call = ir_value(ir, *id);
            Operand address;
            if (call->op != IR_CALL || direct_callee(compilation, ir, call))
                continue;
            if (find_callee(ir, *id, &address))
                check_assembly_call(compilation->conventions->routines, ir, *id, address);
            else
                check_call_by_pointer(compilation, ir, call);
        }
}

// In the IR they are numbers like any other.
void list_pointed_places(Compilation *compilation) {
    const Object *program = &compilation->link->program;
    Indexes *places = &compilation->conventions->pointed_places;
    places->count = 0;
    FOR_EACH (declaration, &program->declarations)
        if (declaration->flags & DECLARED_POINTED_AT)
            VECTOR_PUSH(compilation->arena, places, declaration->symbol);
}

void choose_conventions(Compilation *compilation) {
    list_pointed_places(compilation);
    compilation->conventions->shared_result =
        add_storage(compilation, (Storage){.name = "(result)"});
    compilation->conventions->surplus = add_storage(compilation, (Storage){.name = "(surplus)"});
    for (FunctionId id = 1; id < compilation->functions.count; id++) {
        Function *function = function_at(compilation, id);
        if (!function->ir)
            continue;
        function->convention.changes = REGS_ALL;
        if (function->is_visible || function->is_address_taken)
            choose_standard(compilation, id);
        else
            choose_own(compilation, id);
        check_calls_of_assembly(compilation, function->ir);
    }
}

// A call through a cast, or with no prototype, may have more bytes than its callee.
static void hand_over(Compilation *compilation, Handovers *bytes, const Handovers *callees,
                      uint32_t first, uint32_t end, uint32_t width) {
    uint32_t count = 0;
    for (; count < width && first + count < end; count++)
        VECTOR_PUSH(compilation->arena, bytes, callees->at[first + count]);
    if (count < width)
        hand_in_memory(compilation, bytes, compilation->conventions->surplus, width - count);
}

static Convention follow(Compilation *compilation, const IrFunction *caller, const IrValue *call,
                         const Convention *callees, const IrFunction *callee) {
    Convention convention = {.changes = callees->changes};
    for (uint32_t i = 0, first = 0; i + 1 < call->operand_count; i++) {
        uint32_t width = ir_value(caller, call->operands[i + 1])->width;
        uint32_t end = first + (!callee                        ? width
                                : i < callee->parameters.count ? callee->parameters.at[i].width
                                                               : 0);
        hand_over(compilation, &convention.arguments, &callees->arguments, first,
                  end < callees->arguments.count ? end : callees->arguments.count, width);
        first = end;
    }
    hand_over(compilation, &convention.results, &callees->results, 0, callees->results.count,
              call->width);
    return convention;
}

static void share_arguments(Compilation *compilation, const IrFunction *caller, const IrValue *call,
                            bool uses_registers, Handovers *bytes) {
    bytes->count = 0;
    for (uint32_t i = 0; i + 1 < call->operand_count; i++) {
        uint32_t width = ir_value(caller, call->operands[i + 1])->width;
        if (uses_registers && !i && width <= STANDARD_REGISTER_BYTES)
            hand_in_ax(compilation, bytes, width);
        else
            hand_in_memory(compilation, bytes, shared_argument(compilation, i), width);
    }
}

Convention convention_of_call(Compilation *compilation, FunctionId caller, ValueId id) {
    const IrFunction *ir = function_at(compilation, caller)->ir;
    const IrValue *call = ir_value(ir, id);
    Operand address;
    if (!find_callee(ir, id, &address)) {
        Convention convention = {.changes = REGS_ALL};
        share_arguments(compilation, ir, call, true, &convention.arguments);
        hand_in_memory(compilation, &convention.results, compilation->conventions->shared_result,
                       hand_in_ax(compilation, &convention.results, call->width));
        return convention;
    }
    const Function *callee = function_at(compilation, function_at_address(compilation, address));
    if (callee->ir) {
        Convention convention = follow(compilation, ir, call, &callee->convention, callee->ir);
        if (compilation->link->program.procs.at[callee->proc].flags & PROC_SAVES_SHARED)
            convention.changes = REGS_ALL;
        return convention;
    }
    const AssemblyRoutine *routine = routine_at(compilation->conventions->routines, address);
    Convention convention = follow(compilation, ir, call, &routine->convention, NULL);
    if (routine->needs_statement)
        share_arguments(compilation, ir, call, false, &convention.arguments);
    return convention;
}
