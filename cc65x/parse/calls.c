// Calls, and how their arguments meet the parameters.
#include "cc65x/parse/parser.h"

#include "common/text.h"

typedef VECTOR(Node *) Nodes;

// argument-expression-list: (assignment-expression ("," assignment-expression)*)?
static Nodes argument_expression_list(Parser *p) {
    Nodes arguments = {0};
    if (next_is(p, ')'))
        return arguments;
    do {
        if (arguments.count == MAX_PARAMETERS)
            past_limit(p, p->token->where, "this call has too many arguments", MAX_PARAMETERS);
        Node *argument = assignment_expression(p);
        VECTOR_PUSH(p->arena, &arguments, argument);
    } while (take(p, ','));
    return arguments;
}

// A call by name does not count as taking the function's address.
static Node *pointer_to_callee(Parser *p, Node *callee, Entity **function) {
    bool is_named = callee->kind == NODE_ENTITY && entity_is_function(callee->entity);
    *function = is_named ? callee->entity : NULL;
    if (is_named && !callee->type->has_prototype) {
        assume_library_prototype(p, callee->entity);
        callee->type = callee->entity->type;
    }
    if (is_named)
        return new_node(p, NODE_ADDRESS, pointer_to(p->arena, callee->type), callee->where, callee,
                        NULL);
    Node *pointer = value_of(p, callee);
    if (is_error(pointer) ||
        (pointer->type->kind == TYPE_POINTER && pointer->type->target->kind == TYPE_FUNCTION))
        return pointer;
    return bad_node(p, callee->where, "cannot call '%s', which is not a function",
                    SPELLED(p, callee->type));
}

static bool has_right_count(Parser *p, const Node *call, const Type *type) {
    uint32_t wanted = type->parameter_count, given = call->call.argument_count;
    const Entity *function = call->call.function;
    if (!type->has_prototype || given == wanted || (given > wanted && type->is_variadic))
        return true;
    ERROR(p, call->where, "%s takes %s%u argument%s, not %u",
          function ? arena_format(p->arena, "'%s'", function->name) : "this function",
          type->is_variadic ? "at least " : "", wanted, plural(wanted), given);
    if (function && !function->is_implicit)
        NOTE(p, function->where, "it is declared here");
    return false;
}

// "(" argument-expression-list ")"
Node *function_call(Parser *p, Node *callee) {
    expect_token(p, '(');
    Nodes arguments = argument_expression_list(p);
    expect_token(p, ')');
    Entity *function;
    Node *pointer = pointer_to_callee(p, callee, &function);
    if (is_error(pointer))
        return pointer;
    if (function && function->attributes.is_interrupt && !p->in.is_unevaluated) {
        ERROR(p, callee->where, "cannot call '%s', which is an interrupt handler", function->name);
        NOTE(p, NOWHERE, "move its code into a function that both call");
        return error_node(p, callee->where);
    }
    const Type *type = pointer->type->target;
    Node *call = new_node(p, NODE_CALL, type->target, callee->where, pointer, NULL);
    call->has_effects = true;
    call->call.function = function;
    call->call.arguments = arguments.at;
    call->call.argument_count = arguments.count;
    p->unit->casts_functions |= !function && !type->has_prototype && arguments.count;
    if (!has_right_count(p, call, type))
        return error_node(p, call->where);
    if (call->type->kind != TYPE_VOID && !type_is_complete(call->type))
        return bad_node(p, call->where, "this returns '%s', which is incomplete",
                        SPELLED(p, call->type));
    bool is_sound = !is_error(call);
    for (uint32_t i = 0; i < arguments.count; i++) {
        ValueUse use = {USE_ARGUMENT, .position = i + 1, .function = function};
        arguments.at[i] = i < type->parameter_count
                              ? as_assigned(p, arguments.at[i], type->parameters[i].type, use)
                              : as_argument(p, arguments.at[i]);
        add_operand(p, call, arguments.at[i]);
        is_sound &= !is_error(arguments.at[i]);
    }
    if (!is_sound)
        return error_node(p, call->where);
    if (function && function->attributes.format != FORMAT_NONE)
        check_format(p, call);
    return call;
}
