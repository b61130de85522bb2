// Initialisers. Designators may go back and forth, and a later value replaces an earlier one, so
// the values are first gathered in a tree of the object's shape. Reading that off gives the parts
// in order.
#include "cc65x/parse/parser.h"

#include <sys/param.h>

enum {
    MAX_IMPLIED_ELEMENTS = 1 << 22 // in a file
};

// What is known of an object or a part of one: a value for the whole, or its children.
typedef struct Slot {
    Node *value;
    VECTOR(struct Slot) children; // by element or member; a union has one at most
    uint32_t union_member;
} Slot;

// The place that the next value goes to, in one aggregate.
typedef struct {
    Slot *slot;
    const Type *type;
    uint32_t index;
} Cursor;

// From the aggregate of the braces down to the innermost one whose braces were left out. Only the
// last gets new children, so the others' slots stay where they are.
typedef VECTOR(Cursor) Cursors;

static void braced_initializer(Parser *p, Slot *slot, const Type *type, unsigned bit_width);

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type_is_record(type);
}

static bool is_past_end(const Cursor *cursor) {
    const Type *type = cursor->type;
    if (type->kind == TYPE_ARRAY)
        return type->has_length && cursor->index >= type->length;
    return cursor->index >= type->tag->members.count;
}

static void advance(Cursor *cursor) {
    cursor->index = cursor->type->kind == TYPE_UNION ? UINT32_MAX : cursor->index + 1;
}

static const RecordMember *member_at(const Cursor *cursor) {
    return type_is_record(cursor->type) ? &cursor->type->tag->members.at[cursor->index] : NULL;
}

static const Type *type_at(const Cursor *cursor) {
    return member_at(cursor) ? member_at(cursor)->type : cursor->type->target;
}

static void imply_elements(Parser *p, uint32_t count) {
    p->implied_elements += count;
    if (p->implied_elements > MAX_IMPLIED_ELEMENTS)
        past_limit(p, p->token->where, "designators skip or repeat too many elements",
                   MAX_IMPLIED_ELEMENTS);
}

static Slot *slot_at(Parser *p, const Cursor *cursor) {
    Slot *slot = cursor->slot;
    uint32_t index = cursor->index;
    if (cursor->type->kind == TYPE_UNION) {
        slot->children.count = slot->union_member == index ? slot->children.count : 0;
        slot->union_member = index;
        index = 0;
    } else if (cursor->type->kind == TYPE_ARRAY &&
               (index + 1ULL) * MAX(type_size(cursor->type->target), 1) > MAX_OBJECT_SIZE) {
        past_limit(p, p->token->where, "this array has too many bytes", MAX_OBJECT_SIZE);
    }
    if (index > slot->children.count)
        imply_elements(p, index - slot->children.count);
    while (slot->children.count <= index)
        VECTOR_PUSH(p->arena, &slot->children, (Slot){0});
    return &slot->children.at[index];
}

// Makes a slot ready for values of its parts. A string keeps its characters; as in gcc, the value
// of a whole struct is forgotten.
static Cursor opened(Parser *p, Slot *slot, const Type *type) {
    const Node *whole = slot->value;
    Cursor cursor = {slot, type, 0};
    slot->value = NULL;
    if (!whole || !is_string(whole))
        return cursor;
    const uint8_t *bytes = whole->entity->initializer->parts.at->bytes;
    for (; cursor.index < whole->type->length && !is_past_end(&cursor); cursor.index++) {
        uint64_t code = 0;
        for (uint32_t i = 0; i < type->target->size; i++)
            code |= (uint64_t)*bytes++ << 8 * i;
        slot_at(p, &cursor)->value = integer_node(p, type->target, code, whole->where);
    }
    cursor.index = 0;
    return cursor;
}

static void descend(Parser *p, Cursors *cursors) {
    const Cursor *outer = &VECTOR_LAST(cursors);
    Cursor inner = opened(p, slot_at(p, outer), type_at(outer));
    VECTOR_PUSH(p->arena, cursors, inner);
}

static bool takes_string(const Type *type, const Node *node) {
    return is_string(node) && type->kind == TYPE_ARRAY && type_is_integer(type->target) &&
           type->target->kind != TYPE_BOOL && type->target->size == node->type->target->size;
}

static void set_value(Parser *p, Slot *slot, const Type *type, unsigned bit_width, Node *node) {
    if (takes_string(type, node)) {
        if (type->has_length && node->type->length - 1 > type->length)
            give_warning(p, WARN_EXCESS_INITIALIZERS, node->where, "the string is cut to fit '%s'",
                         SPELLED(p, type));
    } else if (type->kind == TYPE_ARRAY && !is_error(node)) {
        node = bad_node(p, node->where, "'%s' needs an initialiser in braces", SPELLED(p, type));
    } else {
        node = as_assigned(p, node, type, (ValueUse){USE_INITIALIZATION, .bit_width = bit_width});
    }
    *slot = (Slot){.value = node};
}

// initializer: assignment-expression | braced-initializer
static void whole_initializer(Parser *p, Slot *slot, const Type *type, unsigned bit_width) {
    if (next_is(p, '{'))
        braced_initializer(p, slot, type, bit_width);
    else
        set_value(p, slot, type, bit_width, assignment_expression(p));
}

static void skip_initializer(Parser *p) {
    whole_initializer(p, &(Slot){0}, basic_type(TYPE_ERROR), 0);
}

static uint32_t array_index(Parser *p, const Type *array, uint32_t least) {
    const Node *index = constant_expression(p, "an index in an initialiser");
    if (is_error(index))
        abandon(p);
    if (index->integer < least ||
        index->integer >= (array->has_length ? array->length : MAX_OBJECT_SIZE)) {
        ERROR(p, index->where, "the index %s is out of range", integer_text(p, index));
        abandon(p);
    }
    return (uint32_t)index->integer;
}

static void member_designator(Parser *p, Cursors *cursors, const CToken *name) {
    for (;; descend(p, cursors)) {
        Cursor *cursor = &VECTOR_LAST(cursors);
        const RecordMember *member = member_named(p, cursor->type, name);
        if (!member || member->type->kind == TYPE_ERROR)
            abandon(p);
        cursor->index = (uint32_t)(member - cursor->type->tag->members.at);
        if (member->name)
            return;
    }
}

// designation: ("[" constant-expression ("..." constant-expression)? "]" | "." identifier)+ "="
//            | identifier ":"
// Returns how many elements after the designated one get the same value.
static uint32_t designation(Parser *p, Cursors *cursors) {
    uint32_t repeats = 0;
    cursors->count = 1;
    for (bool is_first = true; is_first || next_is(p, '[') || next_is(p, '.'); is_first = false) {
        const Type *type = is_first ? cursors->at->type : type_at(&VECTOR_LAST(cursors));
        if (next_is(p, '[') ? type->kind != TYPE_ARRAY : !type_is_record(type)) {
            ERROR(p, p->token->where, "'%s' has no %s", SPELLED(p, type),
                  next_is(p, '[') ? "elements" : "members");
            abandon(p);
        }
        if (repeats)
            unsupported(p, p->token->where, "designators after a range");
        if (!is_first)
            descend(p, cursors);
        if (take(p, '[')) {
            uint32_t index = VECTOR_LAST(cursors).index = array_index(p, type, 0);
            repeats = take(p, TOKEN_ELLIPSIS) ? array_index(p, type, index) - index : 0;
            expect_token(p, ']');
        } else if (take(p, '.')) {
            member_designator(p, cursors, expect_name(p, "the name of a member"));
        } else {
            member_designator(p, cursors, p->token);
            p->token += 2;
            return 0;
        }
    }
    expect_token(p, '=');
    return repeats;
}

static bool starts_designation(const Parser *p) {
    return next_is(p, '[') || next_is(p, '.') ||
           (next_is(p, TOKEN_NAME) && p->token[1].kind == ':');
}

static Slot copy_of_slot(Parser *p, const Slot *slot) {
    if (slot->value && slot->value->has_effects)
        unsupported(p, slot->value->where, "side effects in the value of a range");
    Slot copy = {.value = slot->value, .union_member = slot->union_member};
    imply_elements(p, 1);
    FOR_EACH (child, &slot->children) {
        Slot child_copy = copy_of_slot(p, child);
        VECTOR_PUSH(p->arena, &copy.children, child_copy);
    }
    return copy;
}

static void repeat_element(Parser *p, Cursor *cursor, uint32_t repeats) {
    while (repeats--) {
        Slot copy = copy_of_slot(p, slot_at(p, cursor));
        advance(cursor);
        *slot_at(p, cursor) = copy;
    }
}

// A value with no braces goes to the first thing inside that can take it.
static void element_initializer(Parser *p, Cursors *cursors) {
    Node *node = next_is(p, '{') ? NULL : assignment_expression(p);
    for (; !is_past_end(&VECTOR_LAST(cursors)); descend(p, cursors)) {
        Cursor *cursor = &VECTOR_LAST(cursors);
        const Type *type = type_at(cursor);
        unsigned bit_width = member_at(cursor) ? member_at(cursor)->bit_width : 0;
        if (!node)
            braced_initializer(p, slot_at(p, cursor), type, bit_width);
        else if (!is_aggregate(type) || takes_string(type, node) ||
                 (type_is_record(type) && unqualified_types_are_compatible(type, node->type)))
            set_value(p, slot_at(p, cursor), type, bit_width, node);
        else
            continue;
        return;
    }
    if (node && (node->kind != NODE_INTEGER || node->integer)) // {0} suits all
        give_warning(p, WARN_EXCESS_INITIALIZERS, node->where, "'%s' has no room for this value",
                     SPELLED(p, VECTOR_LAST(cursors).type));
}

// char s[] = {"text"}
static bool is_string_in_braces(const Parser *p, const Type *type) {
    const CToken *token = p->token;
    while (token->kind == TOKEN_STRING)
        token++;
    return token != p->token && type->kind == TYPE_ARRAY && type_is_integer(type->target) &&
           (token->kind == '}' || token->kind == ',');
}

// initializer-list: (designation? initializer ("," designation? initializer)* ","?)?
static void initializer_list(Parser *p, Slot *slot, const Type *type) {
    Cursors cursors = {0};
    VECTOR_PUSH(p->arena, &cursors, (Cursor){slot, type, 0});
    for (bool has_warned = false; !next_is(p, '}');) {
        uint32_t repeats = starts_designation(p) ? designation(p, &cursors) : 0;
        if (is_past_end(&VECTOR_LAST(&cursors))) {
            has_warned =
                has_warned || give_warning(p, WARN_EXCESS_INITIALIZERS, p->token->where,
                                           "'%s' has no room for this value", SPELLED(p, type));
            skip_initializer(p);
        } else {
            uint32_t designated = cursors.count;
            element_initializer(p, &cursors);
            cursors.count = repeats ? designated : cursors.count;
            repeat_element(p, &VECTOR_LAST(&cursors), repeats);
            for (advance(&VECTOR_LAST(&cursors));
                 cursors.count > 1 && is_past_end(&VECTOR_LAST(&cursors));
                 advance(&VECTOR_LAST(&cursors)))
                cursors.count--;
        }
        if (!take(p, ','))
            break;
    }
    VECTOR_RELEASE(p->arena, &cursors);
}

// The braces round a scalar or a string, or round what has a type that is in error.
static void single_initializer(Parser *p, Slot *slot, const Type *type, unsigned bit_width) {
    for (uint32_t count = 0; !next_is(p, '}'); count++) {
        if (type->kind == TYPE_ERROR && starts_designation(p) && has_failed(p))
            abandon(p);
        if (count == 1 && type->kind != TYPE_ERROR)
            give_warning(p, WARN_EXCESS_INITIALIZERS, p->token->where,
                         "'%s' has no room for this value", SPELLED(p, type));
        if (count)
            skip_initializer(p);
        else
            whole_initializer(p, slot, type, bit_width);
        if (!take(p, ','))
            break;
    }
}

// braced-initializer: "{" initializer-list "}"
static void braced_initializer(Parser *p, Slot *slot, const Type *type, unsigned bit_width) {
    nest(p);
    expect_token(p, '{');
    *slot = (Slot){0};
    if (is_aggregate(type) && !is_string_in_braces(p, type))
        initializer_list(p, slot, type);
    else
        single_initializer(p, slot, type, bit_width);
    expect_token(p, '}');
    unnest(p);
}

// ---- From the tree to parts

typedef struct {
    Parser *p;
    const Entity *variable;
    Initializer *result;
} Flattener;

static void add_part(Flattener *flattener, InitialPart part) {
    if (part.kind != PART_NUMBER || part.number)
        VECTOR_PUSH(flattener->p->arena, &flattener->result->parts, part);
}

// The initialiser of a compound literal or a const struct, which gcc takes as a constant.
static const Initializer *constant_record(const Node *value) {
    const Node *source = value->kind == NODE_LOAD ? value->left : NULL;
    if (!source || (source->kind != NODE_LITERAL && source->kind != NODE_ENTITY))
        return NULL;
    const Entity *entity = source->entity;
    bool is_const = entity->type->qualifiers == QUALIFIER_CONST && !entity->is_automatic;
    return (!entity->name || is_const) && entity->initializer &&
                   entity->initializer->size == type_size(value->type)
               ? entity->initializer
               : NULL;
}

static void add_value(Flattener *flattener, InitialPart part, Node *value) {
    Parser *p = flattener->p;
    bool is_automatic = flattener->variable->is_automatic;
    const Initializer *copied =
        !is_automatic && type_is_record(part.type) ? constant_record(value) : NULL;
    part.where = value->where;
    if (is_error(value))
        return;
    if (is_automatic && value->kind != NODE_INTEGER && value->kind != NODE_FLOAT) {
        part.kind = PART_EXPRESSION;
        part.expression = value;
        add_part(flattener, part);
    } else if (copied) {
        imply_elements(p, copied->parts.count);
        FOR_EACH (each, &copied->parts) {
            InitialPart inner = *each;
            inner.offset += part.offset;
            if (inner.kind == PART_EXPRESSION)
                add_value(flattener, inner, inner.expression);
            else
                add_part(flattener, inner);
        }
    } else if (evaluate_constant(p, value, &part)) {
        add_part(flattener, part);
    } else {
        ERROR(p, value->where, "the initialiser of a static variable must be a constant");
    }
}

static uint32_t length_given(const Slot *slot) {
    return slot->value && is_string(slot->value) ? slot->value->type->length : slot->children.count;
}

static void flatten(Flattener *flattener, Slot *slot, const Type *type, InitialPart place) {
    Parser *p = flattener->p;
    place.type = unqualified(p->arena, type);
    place.size = type_size(type);
    if (type->kind == TYPE_ARRAY && !type->has_length) { // a flexible array member
        place.size = length_given(slot) * type_size(type->target);
        flattener->result->size = MAX(flattener->result->size, place.offset + place.size);
    }
    if (slot->value && is_string(slot->value)) {
        const InitialPart *text = slot->value->entity->initializer->parts.at;
        add_part(flattener,
                 (InitialPart){PART_BYTES, text->where, place.offset, MIN(text->size, place.size),
                               .type = place.type, .bytes = text->bytes});
    } else if (slot->value) {
        add_value(flattener, place, slot->value);
    }
    for (uint32_t i = 0; i < slot->children.count; i++) {
        Cursor cursor = {slot, type, i + slot->union_member};
        const RecordMember *member = member_at(&cursor);
        const Type *inner = type_at(&cursor);
        Slot *child = &slot->children.at[i];
        if (inner->kind == TYPE_ARRAY && !inner->has_length && length_given(child) &&
            (flattener->variable->is_automatic || type != flattener->variable->type)) {
            ERROR(p, flattener->variable->where,
                  "only a static struct that is in no other can fill an array of no length");
            continue;
        }
        InitialPart inner_place = {
            .offset = place.offset + (member ? member->offset : i * type_size(inner)),
            .bit_offset = member ? member->bit_offset : 0,
            .bit_width = member ? member->bit_width : 0,
        };
        if (child->value || child->children.count)
            flatten(flattener, child, inner, inner_place);
    }
    VECTOR_RELEASE(p->arena, &slot->children);
}

void initializer(Parser *p, Entity *variable) {
    const Type *type = variable->type;
    bool lacks_length = type->kind == TYPE_ARRAY && !type->has_length;
    if (!lacks_length && !type_is_complete(type)) {
        complete_variable(p, variable);
        type = variable->type;
    }
    Slot slot = {0};
    whole_initializer(p, &slot, type, 0);
    if (lacks_length)
        type = array_of(p->arena, type->target, true, length_given(&slot));
    variable->type = type;
    Initializer *result = ARENA_NEW(p->arena, Initializer);
    result->size = type_size(type);
    flatten(&(Flattener){p, variable, result}, &slot, type, (InitialPart){0});
    if (result->size > MAX_OBJECT_SIZE)
        past_limit(p, variable->where, "this variable has too many bytes", MAX_OBJECT_SIZE);
    variable->initializer = result;
}
