// A function as a whole: its parameters, its end, and the proc that stands for it in the object.
#include "cc65x/lower/body.h"

#include "common/ir/procs.h"

static ValueId add_parameter(const Body *body, const char *name, unsigned width) {
    IrFunction *function = body->function;
    VECTOR_PUSH(function->arena, &function->parameters, (IrParameter){name, (uint8_t)width});
    return ir_parameter(function, function->parameters.count - 1);
}

static void receive_parameter(Body *body, const Entity *parameter) {
    const Type *type = parameter->type;
    if (!type_size(type))
        return;
    ValueId value = add_parameter(body, parameter->name ? parameter->name : "",
                                  is_large(type) ? POINTER_WIDTH : type_size(type));
    if (is_large(type) && !parameter->is_named_in_asm)
        body->homes[parameter->number] = value;
    else
        store_lvalue(body, (Lvalue){home_of(body, parameter), .type = type}, value);
}

static void receive_parameters(Body *body) {
    const Type *type = body->entity->type;
    if (is_large(type->target))
        body->result_address = add_parameter(body, "", POINTER_WIDTH);
    else
        body->function->result_width = (uint8_t)type_size(type->target);
    FOR_EACH (parameter, &body->entity->definition->parameters)
        receive_parameter(body, *parameter);
    if (type->is_variadic)
        body->variable_arguments = add_parameter(body, "", POINTER_WIDTH);
}

static IrFunction *lower_function(Lowering *lowering, const Entity *entity, SymbolId label) {
    const FunctionDefinition *definition = entity->definition;
    const Attributes *attributes = &entity->attributes;
    IrFunction *function = ir_new_function(lowering->arena, label, entity->where);
    function->level = (uint8_t)lowering->options->level;
    function->cpu = (uint8_t)lowering->options->cpu;
    function->flags = (attributes->is_noinline ? FUNCTION_NOINLINE : 0U) |
                      (attributes->is_always_inline ? FUNCTION_ALWAYS_INLINE : 0U) |
                      (entity->is_inline ? FUNCTION_INLINE : 0U) |
                      (attributes->is_noreturn ? FUNCTION_NORETURN : 0U);
    Body body = {
        .lowering = lowering,
        .entity = entity,
        .function = function,
        .builder = {function, ENTRY_BLOCK, entity->where},
        .homes = ARENA_ARRAY(lowering->arena, ValueId, definition->locals.count),
        .tables = ARENA_ARRAY(lowering->arena, SymbolId, definition->locals.count),
        .labels = ARENA_ARRAY(lowering->arena, BlockId, definition->label_count),
    };
    receive_parameters(&body);
    lower_statement(&body, definition->body);
    lower_statement(&body, &(Stmt){.kind = STMT_RETURN, .where = definition->end});
    ir_compact(function);
    return function;
}

static void check_function(const Lowering *lowering, const Entity *entity,
                           const IrFunction *function) {
    const Attributes *attributes = &entity->attributes;
    bool has_parameters = function->parameters.count;
    const char *fault = NULL;
    if (attributes->is_interrupt && (attributes->is_phase || attributes->is_exported))
        fault = "an interrupt handler cannot begin a phase, or be a module's export";
    else if (attributes->is_phase && has_parameters)
        fault = "a phase has no parameters, as a transition passes none";
    else if (attributes->test && (attributes->is_interrupt || attributes->is_exported))
        fault = "a test cannot be an interrupt handler, or a module's export";
    else if (attributes->is_exported && entity->linkage != LINKAGE_EXTERNAL)
        fault = "a module's export cannot be static";
    if (fault)
        report_error(lowering->diagnostics, entity->where, "%s", fault);
}

static void export_from_module(Lowering *lowering, const Entity *entity, SymbolId label,
                               ProcId proc) {
    if (lowering->part) {
        VECTOR_PUSH(lowering->arena, &lowering->object->exports,
                    (ModuleExport){lowering->part, label, proc});
    } else if (lowering->is_assembled || !lowering->tree->assembly.count) {
        report_error(lowering->diagnostics, entity->where,
                     "'%s' is exported, but this file is part of no module", entity->name);
        report_note(lowering->diagnostics, NOWHERE, "write MODULE(alias), from <chain65.h>");
    }
}

void define_function(Lowering *lowering, const Entity *entity, SymbolId label) {
    const Attributes *attributes = &entity->attributes;
    IrFunction *function = lower_function(lowering, entity, label);
    check_function(lowering, entity, function);
    Unit unit = unit_for(lowering, entity, "CODE");
    unit.flags |= attributes->test ? UNIT_TEST : 0U;
    Proc proc = {.flags = (attributes->is_interrupt ? PROC_INTERRUPT : 0U) |
                          (attributes->is_phase ? PROC_PHASE : 0U) |
                          (attributes->is_exported ? PROC_KEEPSTACK : 0U),
                 .group = attributes->interrupt_group};
    ProcId id = add_proc_for_function(lowering->object, function, unit, proc);
    VECTOR_PUSH(lowering->arena, &lowering->object->functions, function);
    if (attributes->is_exported)
        export_from_module(lowering, entity, label, id);
}
