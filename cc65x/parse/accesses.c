// The operators that reach an object: & * [] . and ->.
#include "cc65x/parse/parser.h"

Node *make_address(Parser *p, Location where, Node *operand) {
    if (is_error(operand))
        return operand;
    if (!is_lvalue(operand))
        return bad_node(p, where, "'&' needs a variable or a function, not a value");
    if (bit_field_width(operand))
        return bad_node(p, where, "the bit-field '%s' has no address", operand->member->name);
    const Entity *entity = entity_at_root(operand);
    if (entity && entity->is_register)
        return bad_node(p, where, "'%s' is declared 'register', so it has no address",
                        entity->name);
    return address_of(p, operand, pointer_to(p->arena, operand->type), where);
}

Node *make_dereference(Parser *p, Location where, Node *operand) {
    Node *pointer = value_of(p, operand);
    if (is_error(pointer))
        return pointer;
    if (pointer->type->kind != TYPE_POINTER)
        return bad_node(p, where, "'*' needs a pointer, not '%s'", SPELLED(p, pointer->type));
    return new_node(p, NODE_DEREFERENCE, pointer->type->target, where, pointer, NULL);
}

Node *make_subscript(Parser *p, const CToken *bracket, Node *array, Node *index) {
    array = value_of(p, array);
    index = value_of(p, index);
    if (is_error(array) || is_error(index))
        return error_node(p, bracket->where);
    bool is_reversed = index->type->kind == TYPE_POINTER && type_is_integer(array->type);
    if (!is_reversed && array->type->kind != TYPE_POINTER)
        return bad_node(p, bracket->where, "'[]' needs an array or a pointer, not '%s'",
                        SPELLED(p, array->type));
    if ((is_reversed ? index : array)->type->target->kind == TYPE_FUNCTION)
        return bad_node(p, bracket->where, "'[]' cannot take a function");
    if (!is_reversed && !type_is_integer(index->type))
        return bad_node(p, index->where, "an index must be an integer, not '%s'",
                        SPELLED(p, index->type));
    return make_dereference(p, bracket->where, make_binary(p, NODE_ADD, bracket, array, index));
}

Node *make_member(Parser *p, const CToken *symbol, Node *operand, const CToken *name) {
    bool is_arrow = symbol->kind == TOKEN_ARROW;
    const Type *type = operand->type;
    if (is_error(operand))
        return operand;
    bool leads_to_record =
        type->target && type->kind != TYPE_FUNCTION && type_is_record(type->target);
    if (is_arrow ? !leads_to_record : !type_is_record(type)) {
        ERROR(p, symbol->where, "'%s' needs %sa struct or a union, not '%s'", is_arrow ? "->" : ".",
              is_arrow ? "a pointer to " : "", SPELLED(p, type));
        if (leads_to_record || type_is_record(type))
            NOTE(p, NOWHERE, "did you mean '%s'?", is_arrow ? "." : "->");
        return error_node(p, symbol->where);
    }
    Node *node = is_arrow ? make_dereference(p, symbol->where, operand) : operand;
    for (;;) {
        const RecordMember *member = member_named(p, node->type, name);
        if (!member || member->type->kind == TYPE_ERROR)
            return error_node(p, name->where);
        if (node->type->kind == TYPE_UNION && holds_function_pointer(member->type))
            FOR_EACH (other, &node->type->tag->members)
                note_pun(p, other->type, member->type);
        type = qualified(p->arena, member->type, node->type->qualifiers);
        node = new_node(p, NODE_MEMBER, type, name->where, node, NULL);
        node->member = member;
        if (member->name)
            return node;
    }
}

bool is_modifiable(Parser *p, const Node *lvalue, Location where) {
    const Type *type = lvalue->type;
    if (is_error(lvalue))
        return false;
    const char *name = lvalue->kind == NODE_ENTITY   ? lvalue->entity->name
                       : lvalue->kind == NODE_MEMBER ? lvalue->member->name
                                                     : NULL;
    const char *reason = !is_lvalue(lvalue)                   ? "is a value, not a variable"
                         : type->kind == TYPE_ARRAY           ? "is an array"
                         : type->kind == TYPE_FUNCTION        ? "is a function"
                         : !type_is_complete(type)            ? "has an incomplete type"
                         : type->qualifiers & QUALIFIER_CONST ? "is const"
                         : type_is_record(type) && type->tag->has_const_member
                             ? "has a const member"
                             : NULL;
    if (reason && name)
        ERROR(p, where, "cannot assign to '%s', which %s", name, reason);
    else if (reason)
        ERROR(p, where, "cannot assign to this: it %s", reason);
    return !reason;
}
