// Calls, with their arguments laid out as common/ir/ir.h says; and `asm` statements, which are
// calls too.
#include "cc65x/lower/body.h"

#include <string.h>

static bool calls_library(const Node *call, const char *link_name) {
    const Entity *function = call->call.function;
    return function && !function->is_defined && strcmp(link_name_of(function), link_name) == 0;
}

// Those of memcpy or memset, unless the program has declared something else by that name.
static bool has_block_arguments(const Node *call) {
    for (uint32_t i = 0; i < call->call.argument_count; i++) {
        const Type *type = call->call.arguments[i]->type;
        if (type_size(type) != POINTER_WIDTH || !type_is_scalar(type))
            return false;
    }
    return call->call.argument_count == 3 && type_size(call->type) == POINTER_WIDTH;
}

static ValueId lower_block_operation(Body *body, const Node *call, IrOp op) {
    ValueId operands[3];
    for (uint32_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = lower_value(body, call->call.arguments[i]);
    body->builder.where = call->where;
    if (op == IR_FILL)
        operands[1] = resize_value(body, operands[1], 1, false);
    ir_add(&body->builder, op, 0, operands, COUNT_OF(operands));
    return operands[0];
}

// A large struct gives the address of a copy, which the callee may change.
static ValueId lower_argument(Body *body, const Node *argument) {
    if (!is_large(argument->type))
        return lower_value(body, argument);
    Lvalue held = scratch_memory(body, argument->type);
    lower_into(body, held, argument);
    return held.address;
}

// All calls in a function share one slot, so nothing goes there until the last argument that may
// hold a call has been worked out.
static ValueId lower_variable_arguments(Body *body, Node *const *arguments, uint32_t count) {
    uint32_t size = 0, early = 0;
    for (uint32_t i = 0; i < count; i++) {
        size += type_size(arguments[i]->type);
        early = arguments[i]->has_effects ? i + 1 : early;
    }
    if (size > MAX_OBJECT_SIZE)
        report_error(body->lowering->diagnostics, arguments[0]->where,
                     "these arguments have more than %d bytes", MAX_OBJECT_SIZE);
    ValueId values[MAX_PARAMETERS];
    for (uint32_t i = 0; i < early; i++)
        values[i] = lower_argument(body, arguments[i]);
    if (!size)
        return number(body, POINTER_WIDTH, 0);
    if (!body->argument_slot)
        body->argument_slot =
            ir_new_slot(body->function, (IrSlot){"", body->builder.where, size, .align = 1});
    IrSlot *slot = &body->function->slots.at[body->argument_slot];
    slot->size = slot->size > size ? slot->size : size;
    ValueId start = ir_slot_address(body->function, body->argument_slot, 0, PART_WHOLE);
    for (uint32_t i = 0, offset = 0; i < count; offset += type_size(arguments[i++]->type)) {
        Lvalue place = {add_offset(body, start, (int32_t)offset), .type = arguments[i]->type};
        if (i < early)
            store_lvalue(body, place, values[i]);
        else
            lower_into(body, place, arguments[i]);
    }
    return start;
}

// A call that saw no prototype goes by one that comes later in the file.
static const Type *type_of_callee(const Node *call) {
    const Type *type = call->left->type->target;
    const Entity *function = call->call.function;
    return !type->has_prototype && function && function->type->is_variadic &&
                   function->type->parameter_count <= call->call.argument_count
               ? function->type
               : type;
}

ValueId lower_call(Body *body, const Node *node, ValueId result) {
    if (calls_library(node, C_LIBRARY_PREFIX "memcpy") && has_block_arguments(node))
        return lower_block_operation(body, node, IR_MOVE);
    if (calls_library(node, C_LIBRARY_PREFIX "memset") && has_block_arguments(node))
        return lower_block_operation(body, node, IR_FILL);
    if (calls_library(node, C_LIBRARY_PREFIX "setjmp") || calls_library(node, "setjmp"))
        body->function->flags |= FUNCTION_CALLS_SETJMP;

    const Entity *callee = node->call.function;
    const Type *type = type_of_callee(node);
    ValueId operands[MAX_PARAMETERS + 3];
    uint32_t count = 0;
    operands[count++] = callee
                            ? address_of_symbol(body, symbol_to_call(body->lowering, callee), NULL)
                            : lower_value(body, node->left);
    if (is_large(node->type))
        operands[count++] = result = result ? result : scratch_memory(body, node->type).address;
    uint32_t named = type->is_variadic ? type->parameter_count : node->call.argument_count;
    for (uint32_t i = 0; i < named; i++) {
        operands[count] = lower_argument(body, node->call.arguments[i]);
        count += operands[count] != NO_VALUE;
    }
    if (type->is_variadic)
        operands[count++] = lower_variable_arguments(body, node->call.arguments + named,
                                                     node->call.argument_count - named);
    body->builder.where = node->where;
    unsigned width = is_large(node->type) ? 0 : type_size(node->type);
    ValueId call = ir_add(&body->builder, IR_CALL, width, operands, count);
    if (callee && callee->attributes.is_noreturn)
        end_block(body, IR_UNREACHABLE, NO_VALUE);
    return width ? call : result;
}

ValueId lower_va_arg(Body *body, const Node *node) {
    Lvalue list = lower_lvalue(body, node->left);
    ValueId next = load_lvalue(body, list);
    store_lvalue(body, list, add_offset(body, next, (int32_t)type_size(node->type)));
    return load_lvalue(body, (Lvalue){next, .type = node->type});
}

void lower_trap(Body *body) {
    Symbol abort = {C_LIBRARY_PREFIX "abort", body->builder.where, .kind = SYMBOL_IMPORT};
    SymbolId symbol = object_add_symbol(body->lowering->object, abort);
    BUILD(body, IR_CALL, 0, address_of_symbol(body, symbol, NULL));
    end_block(body, IR_UNREACHABLE, NO_VALUE);
}

// False unless the name is that of an automatic variable, of which the assembly has a copy.
static bool find_copy(Body *body, const AsmName *name, Lvalue *variable, Lvalue *copied) {
    const Entity *entity = name->entity;
    SymbolId temporary =
        entity && entity->is_automatic ? temporary_in_assembly(body->lowering, entity) : NO_SYMBOL;
    if (!temporary)
        return false;
    *variable = (Lvalue){home_of(body, entity), .type = entity->type};
    *copied = (Lvalue){address_of_symbol(body, temporary, NULL), .type = entity->type};
    return variable->address != copied->address;
}

void lower_asm(Body *body, const AsmText *text) {
    Lowering *lowering = body->lowering;
    SymbolId statement = next_asm_statement(lowering, (AsmStatement){text, body->entity});
    Lvalue variable, copied;
    FOR_EACH (name, &text->names) {
        if (name->entity && !name->entity->is_automatic && name->entity->is_defined)
            symbol_of(lowering, name->entity);
        if (find_copy(body, name, &variable, &copied))
            copy_lvalue(body, copied, variable);
    }
    if (!statement)
        return;
    BUILD(body, IR_CALL, 0, address_of_symbol(body, statement, NULL));
    FOR_EACH (name, &text->names)
        if (find_copy(body, name, &variable, &copied) &&
            asm_may_write(lowering, statement, temporary_in_assembly(lowering, name->entity)))
            copy_lvalue(body, variable, copied);
}
