// The conversions that C makes by itself, and casts.
#include "cc65x/parse/parser.h"

enum {
    INT_BITS = 16
};

static bool points_to_function(const Type *type) {
    return type->kind == TYPE_POINTER && type->target->kind == TYPE_FUNCTION;
}

// Pointers to two such functions are called alike.
static bool have_like_parameters(const Type *a, const Type *b) {
    if (a->parameter_count != b->parameter_count || a->is_variadic != b->is_variadic ||
        type_is_record(a->target) != type_is_record(b->target))
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (type_size(a->parameters[i].type) != type_size(b->parameters[i].type))
            return false;
    return true;
}

bool holds_function_pointer(const Type *type) {
    type = innermost_element(type);
    return points_to_function(type) || (type_is_record(type) && type->tag->has_function_pointer);
}

void note_pun(Parser *p, const Type *written, const Type *read) {
    written = innermost_element(written);
    read = innermost_element(read);
    if (points_to_function(written) && points_to_function(read))
        p->unit->casts_functions |= !have_like_parameters(written->target, read->target);
    else if (holds_function_pointer(read))
        p->unit->casts_functions |= !type_is_record(written) || written->tag != read->tag;
}

// As for malloc and memset, through which a struct keeps its type.
static bool is_record_as_bytes(const Type *record, const Type *bytes) {
    return type_is_record(innermost_element(record)) && type_size(bytes) <= 1;
}

static Node *new_conversion(Parser *p, Node *value, const Type *type, Location where) {
    const Type *from = value->type;
    if (points_to_function(type) && value->kind != NODE_INTEGER) {
        note_pun(p, from, type);
    } else if (type->kind == TYPE_POINTER && from->kind == TYPE_POINTER &&
               value->kind != NODE_INTEGER && !is_record_as_bytes(from->target, type->target) &&
               !is_record_as_bytes(type->target, from->target)) {
        note_pun(p, from->target, type->target);
        note_pun(p, type->target, from->target);
    }
    return fold(p, new_node(p, NODE_CONVERT, type, where, value, NULL));
}

// A signed result that does not fit has no meaning in any case.
Node *wrapped(Parser *p, Node *value) {
    const Type *type = value->type;
    if (!type->precision || type_is_signed(type))
        return value;
    Node *mask =
        integer_node(p, type, cut_to_width(UINT64_MAX, type->precision, false), value->where);
    return fold(p, new_node(p, NODE_AND, type, value->where, value, mask));
}

Node *convert(Parser *p, Node *value, const Type *type) {
    bool is_same = type->kind == value->type->kind &&
                   (type->kind != TYPE_POINTER || type->target == value->type->target);
    if (is_same || is_error(value))
        return value;
    return wrapped(p, new_conversion(p, value, unqualified(p->arena, type), value->where));
}

static void note_address_taken(Parser *p, Entity *entity) {
    if (p->in.is_unevaluated)
        return;
    entity->is_address_taken = true;
    if (entity->is_string && !entity->is_defined) {
        entity->is_defined = entity->is_referenced = true;
        add_static(p, entity);
    }
}

Node *address_of(Parser *p, Node *lvalue, const Type *pointer, Location where) {
    if (lvalue->kind == NODE_DEREFERENCE)
        return new_conversion(p, lvalue->left, pointer, where);
    const Node *root = lvalue;
    uint64_t offset = 0;
    for (; root->kind == NODE_MEMBER; root = root->left)
        offset += root->member->offset;
    if (root->kind == NODE_DEREFERENCE && root->left->kind == NODE_INTEGER)
        return integer_node(p, pointer, root->left->integer + offset, where);
    Entity *entity = entity_at_root(root);
    if (entity)
        note_address_taken(p, entity);
    return new_node(p, NODE_ADDRESS, pointer, where, lvalue, NULL);
}

Node *value_of(Parser *p, Node *node) {
    const Type *type = node->type;
    if (node->kind < NODE_ENTITY || node->kind > NODE_MEMBER)
        return node;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION) {
        const Type *target = type->kind == TYPE_ARRAY ? type->target : type;
        return address_of(p, node, pointer_to(p->arena, target), node->where);
    }
    if (type->kind == TYPE_VOID)
        return convert(p, address_of(p, node, pointer_to(p->arena, type), node->where), type);
    if (!type_is_complete(type))
        return bad_node(p, node->where, "'%s' is incomplete here", SPELLED(p, type));
    warn_if_outside_array(p, node);
    Node *load = new_node(p, NODE_LOAD, unqualified(p->arena, type), node->where, node, NULL);
    load->has_effects |= (type->qualifiers & QUALIFIER_VOLATILE) ||
                         (type_is_record(type) && type->tag->has_volatile_member);
    return load;
}

// As in gcc, a bit-field that is too wide for an int is an integer of just its own width.
const Type *promoted_type_of(Parser *p, const Node *node) {
    const Type *type = node->type;
    unsigned width = bit_field_width(node);
    if (!width || width == type->size * 8)
        return type->precision ? type : promoted_type(type);
    if (width <= INT_BITS)
        return basic_type(width < INT_BITS || type_is_signed(type) ? TYPE_INT : TYPE_UNSIGNED);
    Type *narrow = ARENA_NEW(p->arena, Type);
    *narrow = *promoted_type(type);
    narrow->precision = (uint8_t)width;
    return narrow;
}

// The wider comes out higher, and of two that are as wide the unsigned one.
static unsigned rank_of(const Type *type) {
    if (type_is_float(type))
        return UINT8_MAX + type->kind;
    return 2 * (type->precision ? type->precision : type->size * 8) + !type_is_signed(type);
}

const Type *common_arithmetic_type(Parser *p, const Node *left, const Node *right) {
    const Type *a = promoted_type_of(p, left), *b = promoted_type_of(p, right);
    return rank_of(a) >= rank_of(b) ? a : b;
}

Node *as_condition(Parser *p, Node *node) {
    Node *value = value_of(p, node);
    if (type_is_float(value->type))
        return fold(p, new_node(p, NODE_NOT_EQUAL, basic_type(TYPE_INT), value->where, value,
                                float_node(p, value->type, 0, value->where)));
    if (type_is_scalar(value->type) || is_error(value))
        return value;
    return bad_node(p, value->where, "a condition must be a number or a pointer, not '%s'",
                    SPELLED(p, value->type));
}

Node *as_argument(Parser *p, Node *node) {
    Node *value = value_of(p, node);
    if (value->type->kind == TYPE_VOID)
        return bad_node(p, value->where, "an argument cannot be void");
    return convert(p, value, promoted_argument_type(promoted_type_of(p, value)));
}

// Such as "argument 1 of 'puts' converts 'int' to 'const char *'".
static const char *describe(Parser *p, ValueUse use, const Type *from, const Type *to,
                            const char *verb) {
    static const char *const USES[] = {"the assignment", "the initialiser", "the return"};
    const char *subject = use.kind != USE_ARGUMENT ? USES[use.kind]
                          : use.function           ? arena_format(p->arena, "argument %u of '%s'",
                                                                  use.position, use.function->name)
                                         : arena_format(p->arena, "argument %u", use.position);
    return arena_format(p->arena, "%s %s '%s' to '%s'", subject, verb, SPELLED(p, from),
                        SPELLED(p, unqualified(p->arena, to)));
}

static bool differ_only_in_sign(const Type *a, const Type *b) {
    if (!type_is_integer(a) || !type_is_integer(b) || a->kind == TYPE_BOOL || b->kind == TYPE_BOOL)
        return false;
    return a->size == b->size &&
           (a->size != 2 || (a->kind <= TYPE_UNSIGNED_SHORT) == (b->kind <= TYPE_UNSIGNED_SHORT));
}

static void check_pointer_assignment(Parser *p, const Node *value, const Type *type, ValueUse use) {
    const Type *from = value->type->target, *to = type->target;
    unsigned lost = from->qualifiers & ~to->qualifiers;
    bool agree = from->kind == TYPE_VOID || to->kind == TYPE_VOID ||
                 unqualified_types_are_compatible(from, to);
    if (lost & QUALIFIER_FAR) {
        ERROR(p, value->where, "%s, which loses the bank",
              describe(p, use, value->type, type, "converts"));
    } else if (!agree && !differ_only_in_sign(from, to)) {
        give_warning(p, WARN_INCOMPATIBLE_POINTER_TYPES, value->where,
                     "%s, which points to another type",
                     describe(p, use, value->type, type, "converts"));
    } else if (lost & (QUALIFIER_CONST | QUALIFIER_VOLATILE)) {
        give_warning(p, WARN_DISCARDED_QUALIFIERS, value->where, "%s, which drops '%s'",
                     describe(p, use, value->type, type, "converts"),
                     lost & QUALIFIER_CONST ? "const" : "volatile");
    } else if (!agree && type_is_signed(from) != type_is_signed(to)) {
        give_warning(p, WARN_POINTER_SIGN, value->where, "%s, whose target differs in sign",
                     describe(p, use, value->type, type, "converts"));
    }
}

Node *as_assigned(Parser *p, Node *node, const Type *type, ValueUse use) {
    Node *value = value_of(p, node);
    const Type *from = value->type;
    if (is_error(value) || type->kind == TYPE_ERROR)
        return error_node(p, value->where);
    bool from_pointer = from->kind == TYPE_POINTER, to_pointer = type->kind == TYPE_POINTER;
    if (type_is_arithmetic(from) && type_is_arithmetic(type)) {
        warn_if_constant_changes(p, value, type, use.bit_width);
    } else if (from_pointer && to_pointer) {
        check_pointer_assignment(p, value, type, use);
    } else if ((from_pointer && type_is_integer(type)) || (to_pointer && type_is_integer(from))) {
        if (to_pointer ? !is_null_pointer_constant(value) : type->kind != TYPE_BOOL)
            give_warning(p, WARN_INT_CONVERSION, value->where, "%s without a cast",
                         describe(p, use, from, type, "converts"));
    } else if (!type_is_record(type) || !unqualified_types_are_compatible(from, type)) {
        return bad_node(p, value->where, "%s", describe(p, use, from, type, "cannot convert"));
    }
    return convert(p, value, type);
}

Node *make_cast(Parser *p, Node *node, const Type *type, Location where) {
    Node *value = value_of(p, node);
    const Type *from = value->type;
    if (is_error(value) || type->kind == TYPE_ERROR)
        return error_node(p, where);
    if (type_is_record(type) && unqualified_types_are_compatible(from, type))
        return value;
    if (type->kind == TYPE_UNION)
        return bad_node(p, where, "casts to a union are not supported");
    if (type->kind != TYPE_VOID && (!type_is_scalar(type) || !type_is_scalar(from) ||
                                    (type_is_float(type) && from->kind == TYPE_POINTER) ||
                                    (type_is_float(from) && type->kind == TYPE_POINTER)))
        return bad_node(p, where, "cannot cast '%s' to '%s'", SPELLED(p, from), SPELLED(p, type));
    return new_conversion(p, value, unqualified(p->arena, type), where);
}
