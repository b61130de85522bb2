// .struct, .union and .enum make no bytes. Their lines define constants: offsets, or successive
// values.
#include "as65/assembler.h"

static const struct {
    const char *directive;
    uint32_t size;
    DeclaredType one, several;
} MEMBER_TYPES[] = {
    {".byte", 1, TYPE_BYTE, TYPE_BYTES},
    {".byt", 1, TYPE_BYTE, TYPE_BYTES},
    {".word", 2, TYPE_WORD, TYPE_WORDS},
    {".addr", 2, TYPE_WORD, TYPE_WORDS},
    {".dbyt", 2, TYPE_HIGH_FIRST, TYPE_HIGH_FIRST},
    {".faraddr", 3, TYPE_TRIPLES, TYPE_TRIPLES},
    {".dword", 4, TYPE_LONGS, TYPE_LONGS},
};

typedef struct {
    uint32_t size;
    DeclaredType type;
    VariableType typed; // what it is in a variable, if it can be in one
} Space;

static void assemble_record(Assembler *as) {
    BlockKind kind = directive_variant(as);
    // The members of a nameless one count on from those around it.
    int64_t offset =
        as->code.in_record && at_line_end(as) ? VECTOR_LAST(&as->code.blocks).offset : 0;
    open_block(as, kind)->offset = offset;
    if (at_line_end(as))
        return;
    Token name = expect(as, TOKEN_NAME, "a name");
    open_block_scope(as, name.value, name.where);
    scope_at(as, as->symbols.scope)->first_field = as->code.fields.count;
}

// A union's members all lie at its start.
static void add_space(Assembler *as, int64_t size) {
    Block *record = &VECTOR_LAST(&as->code.blocks);
    if (record->kind == BLOCK_STRUCT) {
        record->offset += size;
        size += record->size;
    }
    if (size > MAX_UNIT_SIZE)
        FAIL(as, as->code.statement.where, "a struct cannot be larger than %d bytes",
             MAX_UNIT_SIZE);
    if (size > record->size)
        record->size = size;
}

static void assemble_end_of_record(Assembler *as) {
    Block record = *innermost_block(as, directive_variant(as));
    close_block(as);
    if (record.kind == BLOCK_ENUM)
        return;
    if (record.field) {
        entry_at(as, record.field)->extent = (uint32_t)record.size;
        entry_at(as, record.field)->flags |= ENTRY_SIZED;
    }
    if (record.scope) {
        Scope *scope = scope_at(as, record.scope);
        scope->extent = (uint32_t)record.size;
        scope->has_size = scope->is_record = true;
        scope->end_field = as->code.fields.count;
        scope->has_wide_member = record.has_wide_member;
    }
    if (!as->code.in_record)
        return;
    VECTOR_LAST(&as->code.blocks).has_wide_member |= record.has_wide_member;
    add_space(as, record.size);
}

static Space parse_tag(Assembler *as) {
    Reference name = parse_reference(as);
    ScopeId id = find_referenced_scope(as, name);
    const Scope *scope = scope_at(as, id);
    if (!scope->is_record)
        FAIL(as, name.where, "'%s' is not a finished .struct or .union", text_of(as, name.name));
    DeclaredType bytes = scope->extent > 2 ? TYPE_SPACE : type_of_bytes(scope->extent);
    return (Space){scope->extent, scope->has_wide_member ? TYPE_RECORD : bytes, .typed.record = id};
}

static void assemble_tag(Assembler *as) {
    Space space = parse_tag(as);
    if (!space.size)
        return;
    Position start = current_position(as);
    emit_reserve(as, space.size);
    declare_data(as, start, space.type, false);
}

static Space parse_typed_member(Assembler *as) {
    Location where = as->token.where;
    VariableType type = parse_variable_type(as);
    if (type.length && number_type(type.number).size != 1)
        FAIL(as, where,
             "an array in a structure must be of single bytes; declare it with a .var of its own");
    DeclaredType numbers = type.length ? TYPE_COLUMNS : TYPE_NUMBER;
    return (Space){variable_type_size(as, type), type.record ? TYPE_RECORD : numbers, type};
}

static Space parse_member_type(Assembler *as) {
    if (accept_word(as, ".var"))
        return parse_typed_member(as);
    if (accept_word(as, ".tag"))
        return parse_tag(as);
    if (accept_word(as, ".res")) {
        uint32_t size = parse_bounded(as, "the size", 0, MAX_UNIT_SIZE);
        return (Space){size, .type = type_of_space(size)};
    }
    for (size_t i = 0; i < COUNT_OF(MEMBER_TYPES); i++) {
        if (!accept_word(as, MEMBER_TYPES[i].directive))
            continue;
        uint32_t count = at_line_end(as) ? 1 : parse_bounded(as, "the count", 0, MAX_UNIT_SIZE);
        DeclaredType type = count == 1 ? MEMBER_TYPES[i].one : MEMBER_TYPES[i].several;
        NumberType number = {
            .size = count == 1 && type != TYPE_HIGH_FIRST ? (uint8_t)MEMBER_TYPES[i].size : 0};
        return (Space){count * MEMBER_TYPES[i].size,
                       type == TYPE_BYTES ? type_of_bytes(count) : type,
                       .typed.number = type_code(number)};
    }
    fail_wanting(as, "the member's type, such as .byte, .word, .res or .tag");
}

static bool at_inner_directive(const Assembler *as) {
    return role_of(as, as->token) >= ROLE_MEMBER;
}

static void assemble_field(Assembler *as, EntryId field) {
    if (at_inner_directive(as)) {
        uint32_t depth = as->code.blocks.count;
        assemble_directive(as, (Reference){0});
        if (as->code.blocks.count > depth)
            VECTOR_LAST(&as->code.blocks).field = field;
        return;
    }
    if (accept_word(as, ".org")) {
        uint32_t offset = parse_bounded(as, "the address of .org", 0, MAX_UNIT_SIZE - 1);
        VECTOR_LAST(&as->code.blocks).offset = offset;
        return;
    }
    Space space = parse_member_type(as);
    int64_t offset = VECTOR_LAST(&as->code.blocks).offset;
    add_space(as, space.size);
    VECTOR_LAST(&as->code.blocks).has_wide_member |=
        space.type > TYPE_BYTE_PAIR && space.type != TYPE_SPACE;
    if (field) {
        VECTOR_PUSH(as->arena, &as->code.typed_names,
                    (TypedName){field, space.type, space.typed.number});
        const Entry *entry = entry_at(as, field);
        VECTOR_PUSH(
            as->arena, &as->code.fields,
            (RecordField){as->symbols.scope, entry->name, entry->where, offset, space.typed});
        entry_at(as, field)->extent = space.size;
        entry_at(as, field)->flags |= ENTRY_SIZED;
    }
}

static void assemble_enumerator(Assembler *as, Reference name) {
    bool is_given = accept(as, TOKEN_EQUAL);
    Value value = is_given ? parse_expression(as) : VECTOR_LAST(&as->code.blocks).next;
    define_value(as, name, value);
    Value step = number_value(1);
    if (!as->native && is_given && (value.base || value.number))
        step = attach_computed_tree(as, step); // ca65 keeps those that follow as sums
    VECTOR_LAST(&as->code.blocks).next =
        attach_definition_tree(as, combine(as, EXPR_ADD, value, step));
}

void assemble_member(Assembler *as) {
    Token name = as->token;
    const Block *record = &VECTOR_LAST(&as->code.blocks);
    if (name.kind != TOKEN_NAME && !(as->native && record->scope && token_is_register(name))) {
        if (record->kind == BLOCK_ENUM && !at_inner_directive(as))
            fail_wanting(as, "a name or .endenum");
        assemble_field(as, NO_ENTRY);
        return;
    }
    advance_token(as);
    if (word_of(as, name.value)->macro) {
        expand_macro(as, name);
    } else if (record->kind == BLOCK_ENUM) {
        assemble_enumerator(as, reference_to(as, name));
    } else {
        accept(as, TOKEN_COLON);
        EntryId field = define_value(as, reference_to(as, name), number_value(record->offset));
        if (!at_line_end(as) || !as->native)
            assemble_field(as, field);
    }
}

const Directive RECORD_DIRECTIVES[] = {
    {".struct", assemble_record, BLOCK_STRUCT, ROLE_MEMBER},
    {".union", assemble_record, BLOCK_UNION, ROLE_MEMBER},
    {".enum", assemble_record, BLOCK_ENUM, ROLE_NONE},
    {".endstruct", assemble_end_of_record, BLOCK_STRUCT, ROLE_MEMBER},
    {".endunion", assemble_end_of_record, BLOCK_UNION, ROLE_MEMBER},
    {".endenum", assemble_end_of_record, BLOCK_ENUM, ROLE_MEMBER},
    {".tag", assemble_tag, 0, ROLE_NONE},
    {0},
};
