// Structs, unions and enums: their tags, their members and their layout.
#include "cc65x/parse/parser.h"

#include <string.h>
#include <sys/param.h>

// A member as it is written. The layout waits for the attributes after the closing brace.
typedef struct {
    RecordMember member;
    bool is_bit_field, is_packed;
    uint32_t alignment; // that its own attribute asks for
} DeclaredMember;

typedef VECTOR(DeclaredMember) DeclaredMembers;

// ---- Tags

static Type *new_tagged_type(Parser *p, TypeKind kind, const CToken *name, Location where) {
    Type *type = ARENA_NEW(p->arena, Type);
    type->kind = kind;
    type->size = kind == TYPE_INT ? basic_type(kind)->size : 0;
    type->tag = ARENA_NEW(p->arena, Tag);
    *type->tag = (Tag){name ? name_of(p, name) : NULL, where, .number = p->tag_count++};
    if (name)
        bind_name(p, (Binding){BINDING_TAG, name->name, .where = where, .type = type});
    return type;
}

// The type that `struct name` means here. A definition, or the tag alone before a semicolon, hides
// one of an outer scope. An enum's kind is TYPE_INT.
static const Type *tagged_type(Parser *p, TypeKind kind, Attributes *attributes) {
    Location where = p->token++->where;
    attribute_specifiers(p, attributes);
    const CToken *name = next_is(p, '{') ? NULL : expect_name(p, "a name or '{'");
    const Binding *known = name ? p->meanings[name->name].tag : NULL;
    bool defines = next_is(p, '{');
    where = name ? name->where : where;
    if (!known || ((defines || next_is(p, ';')) && known->scope != p->in.scope))
        return new_tagged_type(p, kind, name, where);
    Tag *tag = known->type->tag;
    if (kind == TYPE_INT ? type_is_record(known->type) : known->type->kind != kind) {
        ERROR(p, where, "'%s' is already the tag of '%s'", tag->name, SPELLED(p, known->type));
    } else if (defines && (tag->is_complete || tag->is_being_defined)) {
        ERROR(p, where, "'%s' is already defined", SPELLED(p, known->type));
    } else {
        tag->where = defines ? where : tag->where;
        return known->type;
    }
    NOTE(p, tag->where, "that is here");
    return defines ? new_tagged_type(p, kind, NULL, where) : basic_type(TYPE_ERROR);
}

// ---- Finding members

// One table serves all structs, so that a look-up does not depend on how many members there are.
typedef struct {
    uint32_t tag;
    NameId name;
} MemberKey;

static void index_member(Parser *p, const Tag *tag, const RecordMember *member, uint32_t index) {
    if (!member->name) {
        FOR_EACH (inner, &member->type->tag->members)
            index_member(p, tag, inner, index);
        return;
    }
    MemberKey key = {tag->number, names_find(&p->source.names, member->name, strlen(member->name))};
    if (names_intern(&p->member_keys, (const char *)&key, sizeof key) <= p->member_indexes.count)
        ERROR(p, member->where, "there is already a member '%s'", member->name);
    else
        VECTOR_PUSH(p->arena, &p->member_indexes, index);
}

const RecordMember *member_named(Parser *p, const Type *record, const CToken *name) {
    const Tag *tag = record->tag;
    MemberKey key = {tag->number, name->name};
    NameId id = names_find(&p->member_keys, (const char *)&key, sizeof key);
    if (id != NO_NAME)
        return &tag->members.at[p->member_indexes.at[id - 1]];
    if (p->meanings[name->name].is_excused)
        return NULL;
    ERROR(p, name->where, "'%s' %s no member '%s'", SPELLED(p, unqualified(p->arena, record)),
          tag->is_complete ? "has" : "is incomplete here, so it has", name_of(p, name));
    Suggestion suggestion = {.wanted = name_of(p, name)};
    FOR_EACH (member, &tag->members)
        if (member->name)
            suggestion_consider(&suggestion, member->name);
    if (suggestion.best)
        NOTE(p, NOWHERE, "did you mean '%s'?", suggestion.best);
    return NULL;
}

// ---- Structs and unions

static bool is_flexible(const Type *type) {
    return type->kind == TYPE_ARRAY && !type->has_length;
}

static void bit_field(Parser *p, DeclaredMember *declared) {
    RecordMember *member = &declared->member;
    const Node *width = constant_expression(p, "the width of a bit-field");
    const Type *type = member->type;
    unsigned most = type->kind == TYPE_BOOL ? 1 : type->size * 8, least = member->name ? 1 : 0;
    declared->is_bit_field = true;
    member->type = basic_type(TYPE_ERROR);
    if (is_error(width) || type->kind == TYPE_ERROR)
        return;
    if (!type_is_integer(type)) {
        ERROR(p, member->where, "a bit-field must be an integer, not '%s'", SPELLED(p, type));
    } else if (width->integer < least || width->integer > most) {
        ERROR(p, width->where, "a bit-field of '%s' has from %u to %u bits, not %s",
              SPELLED(p, type), least, most, integer_text(p, width));
    } else {
        // An enum with no negative value needs no bit for a sign.
        if (type->tag && !type->tag->has_negative_value && type->kind == TYPE_INT)
            type = qualified(p->arena, basic_type(TYPE_UNSIGNED), type->qualifiers);
        member->type = type;
        member->bit_width = (uint8_t)width->integer;
    }
}

// struct-declarator: declarator | declarator? ":" constant-expression
static DeclaredMember struct_declarator(Parser *p, const Specifiers *specifiers) {
    Declarator declarator = {.where = p->token->where, .type = specifiers->type};
    if (!next_is(p, ':'))
        full_declarator(p, specifiers, DECLARATOR_NAMED, &declarator);
    const Type *type = declarator.type;
    const char *name = declarator.name ? name_of(p, declarator.name) : NULL;
    DeclaredMember declared = {.member = {.name = name, .where = declarator.where, .type = type}};
    if (take(p, ':')) {
        bit_field(p, &declared);
        attribute_specifiers(p, &declarator.attributes);
    } else if (!type_is_complete(type) && !is_flexible(type)) {
        ERROR(p, declarator.where, "the member '%s' has the %s type '%s'", name,
              type->kind == TYPE_FUNCTION ? "function" : "incomplete", SPELLED(p, type));
        declared.member.type = basic_type(TYPE_ERROR);
    }
    if (type->qualifiers & QUALIFIER_FAR)
        ERROR(p, declarator.where, "a member cannot be '__far' by itself");
    refuse_placement(p, &declarator.attributes, declarator.where, "a member");
    declared.alignment = declarator.attributes.alignment;
    declared.is_packed = declarator.attributes.is_packed;
    return declared;
}

// struct-declaration: specifier-qualifier-list (struct-declarator ("," struct-declarator)*)? ";"
//                   | static_assert-declaration | ";"
static void struct_declaration(Parser *p, void *result) {
    DeclaredMembers *members = result;
    if (take(p, ';'))
        return;
    if (next_is(p, KEYWORD_STATIC_ASSERT)) {
        static_assert_declaration(p);
        return;
    }
    Specifiers specifiers;
    specifier_qualifier_list(p, &specifiers);
    const Type *type = specifiers.type;
    if (!next_is(p, ';')) {
        do {
            DeclaredMember member = struct_declarator(p, &specifiers);
            VECTOR_PUSH(p->arena, members, member);
        } while (take(p, ','));
    } else if (type_is_record(type) && specifiers.defines_tag && !type->tag->name) {
        VECTOR_PUSH(p->arena, members,
                    (DeclaredMember){.member = {.where = specifiers.where, .type = type},
                                     .alignment = specifiers.attributes.alignment});
    } else if (!specifiers.defines_tag && type->kind != TYPE_ERROR) {
        ERROR(p, specifiers.where, "this member has no name");
    }
    expect_token(p, ';');
}

static uint64_t rounded_up(uint64_t value, uint64_t unit) {
    return (value + unit - 1) / unit * unit;
}

static void add_member(Parser *p, Tag *tag, RecordMember member) {
    const Type *element = member.type;
    unsigned depth = 1;
    for (; element->kind == TYPE_ARRAY; depth++)
        element = element->target;
    const Tag *inner = type_is_record(element) ? element->tag : &(Tag){0};
    tag->has_const_member |= (element->qualifiers & QUALIFIER_CONST) || inner->has_const_member;
    tag->has_volatile_member |=
        (element->qualifiers & QUALIFIER_VOLATILE) || inner->has_volatile_member;
    tag->has_pointer_member |= element->kind == TYPE_POINTER || inner->has_pointer_member;
    tag->has_function_pointer |= holds_function_pointer(element);
    if (depth + inner->depth > MAX_NESTING)
        past_limit(p, member.where, "this type is nested too deeply", MAX_NESTING);
    tag->depth = MAX(tag->depth, (uint16_t)(depth + inner->depth));
    const uint32_t facts[] = {tag->fingerprint,
                              inner->fingerprint,
                              member.name ? names_hash(member.name, strlen(member.name)) : 0,
                              member.offset * 8 + member.bit_offset,
                              member.bit_width,
                              type_size(member.type),
                              element->kind};
    tag->fingerprint = names_hash((const char *)facts, sizeof facts);
    index_member(p, tag, &member, tag->members.count);
    VECTOR_PUSH(p->arena, &tag->members, member);
}

// Nothing needs alignment unless it asks, so a bit-field starts at the next free bit, and any other
// member, or a bit-field of no width, at the next free byte.
static void lay_out(Parser *p, const Type *type, const DeclaredMembers *members, bool is_packed) {
    Tag *tag = type->tag;
    uint64_t bits = 0;
    FOR_EACH (declared, members) {
        RecordMember member = declared->member;
        uint32_t alignment = is_packed || declared->is_packed ? 1 : type_alignment(member.type);
        alignment = MAX(alignment, declared->alignment);
        tag->alignment = MAX(tag->alignment, alignment);
        uint64_t start = type->kind == TYPE_UNION ? 0 : bits;
        if (!member.bit_width || declared->alignment)
            start = rounded_up(start, (uint64_t)alignment * 8);
        bits = MAX(
            bits, start + (declared->is_bit_field ? member.bit_width : type_size(member.type) * 8));
        member.offset = (uint32_t)(start / 8);
        member.bit_offset = (uint8_t)(start % 8);
        if (is_flexible(member.type) &&
            (type->kind == TYPE_UNION || declared != &VECTOR_LAST(members)))
            ERROR(p, member.where, "only the last member of a struct can be an array of no length");
        if (member.name || !declared->is_bit_field)
            add_member(p, tag, member);
    }
    uint64_t size = rounded_up(rounded_up(bits, 8) / 8, MAX(tag->alignment, 1));
    if (size > MAX_OBJECT_SIZE)
        ERROR(p, tag->where, "'%s' has too many bytes; the limit is %d", SPELLED(p, type),
              MAX_OBJECT_SIZE);
    tag->size = size > MAX_OBJECT_SIZE ? 1 : (uint32_t)size;
}

// struct-or-union-specifier: ("struct" | "union") (identifier? "{" struct-declaration* "}"
//                                                  | identifier)
const Type *struct_or_union_specifier(Parser *p, Specifiers *specifiers) {
    Attributes attributes = {0};
    const Type *type =
        tagged_type(p, next_is(p, KEYWORD_UNION) ? TYPE_UNION : TYPE_STRUCT, &attributes);
    if (!take(p, '{'))
        return type;
    specifiers->defines_tag = type->tag->is_being_defined = true;
    DeclaredMembers members = {0};
    while (!take(p, '}'))
        parse_or_skip(p, struct_declaration, &members);
    attribute_specifiers(p, &attributes);
    refuse_placement(p, &attributes, type->tag->where, "a struct or a union");
    type->tag->alignment = attributes.alignment;
    lay_out(p, type, &members, attributes.is_packed);
    VECTOR_RELEASE(p->arena, &members);
    type->tag->is_complete = true;
    return type;
}

// ---- Enums

typedef struct {
    int64_t lowest;   // at most 0
    uint64_t highest; // at least 0
} ValueRange;

// The first integer type from `kind` on that holds them all, or TYPE_ERROR.
static const Type *type_for_range(ValueRange range, TypeKind kind) {
    for (; kind <= TYPE_UNSIGNED_LONG_LONG; kind++) {
        const Type *type = basic_type(kind);
        bool is_signed = type_is_signed(type);
        uint64_t largest = UINT64_MAX >> (64 - type->size * 8 + is_signed);
        if (range.highest <= largest && range.lowest >= (is_signed ? (int64_t)~largest : 0))
            return type;
    }
    return basic_type(TYPE_ERROR);
}

// enumerator: identifier ("=" constant-expression)?
// It is an int, or as in gcc the first wider type that holds its value.
static ValueRange enumerator(Parser *p, ValueRange next) {
    const CToken *name = expect_name(p, "the name of an enumerator");
    attribute_specifiers(p, &(Attributes){0});
    ValueRange value = next;
    if (take(p, '=')) {
        const Node *given = constant_expression(p, "the value of an enumerator");
        value = is_negative(given) ? (ValueRange){.lowest = (int64_t)given->integer}
                                   : (ValueRange){.highest = given->integer};
    } else if (next.lowest && next.highest) {
        ERROR(p, name->where, "the value of '%s' does not fit in 64 bits", name_of(p, name));
        abandon(p);
    }
    if (is_free_to_declare(p, name))
        bind_name(p, (Binding){BINDING_ENUMERATOR, name->name, .where = name->where,
                               .type = type_for_range(value, TYPE_INT),
                               .value = value.highest | (uint64_t)value.lowest});
    return value;
}

static ValueRange enumerator_list(Parser *p) {
    ValueRange all = {0}, next = {0};
    do {
        ValueRange value = enumerator(p, next);
        all = (ValueRange){MIN(all.lowest, value.lowest), MAX(all.highest, value.highest)};
        next = value.lowest                 ? (ValueRange){.lowest = value.lowest + 1}
               : value.highest < UINT64_MAX ? (ValueRange){.highest = value.highest + 1}
                                            : (ValueRange){-1, UINT64_MAX};
    } while (take(p, ',') && !next_is(p, '}'));
    return all;
}

// enum-specifier: "enum" (identifier? "{" enumerator ("," enumerator)* ","? "}" | identifier)
const Type *enum_specifier(Parser *p, Specifiers *specifiers) {
    Attributes attributes = {0};
    uint32_t first_new_tag = p->tag_count;
    const Type *type = tagged_type(p, TYPE_INT, &attributes);
    if (!take(p, '{'))
        return type;
    Tag *tag = type->tag;
    Binding *binding =
        tag->name ? p->meanings[names_find(&p->source.names, tag->name, strlen(tag->name))].tag
                  : NULL;
    specifiers->defines_tag = tag->is_being_defined = true;
    ValueRange range = enumerator_list(p);
    expect_token(p, '}');
    attribute_specifiers(p, &attributes);
    refuse_placement(p, &attributes, tag->where, "an enum");
    TypeKind least = !attributes.is_packed ? TYPE_INT
                     : range.lowest        ? TYPE_SIGNED_CHAR
                                           : TYPE_UNSIGNED_CHAR;
    Type *complete = ARENA_NEW(p->arena, Type);
    *complete = *type_for_range(range, least);
    if (complete->kind == TYPE_ERROR)
        ERROR(p, tag->where, "no integer type holds all values of this enum");
    else if (complete->kind != TYPE_INT && tag->number < first_new_tag)
        ERROR(p, tag->where, "this enum is not an int, so it must be defined before it is named");
    complete->tag = tag;
    complete->alignment = attributes.alignment;
    tag->is_complete = true;
    tag->has_negative_value = range.lowest;
    if (binding)
        binding->type = complete;
    return complete;
}
