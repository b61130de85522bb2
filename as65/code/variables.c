// Typed variables and tables. Each is a section of its own, with labels such as `enemy.px` and
// `enemy.px.hi` for its members and their bytes. An array is a column for each byte of its
// elements, so that X or Y can hold the number of an element.
#include "as65/assembler.h"

#include <string.h>

typedef VECTOR(Value) Values;

typedef struct {
    Reference name;      // of the whole
    uint32_t length;     // 0 unless it is, or is within, an array
    const Value *values; // of a table
} Layout;

static const char *const BYTE_NAMES[MAX_NUMBER_SIZE] = {"lo", "hi", "b2", "b3"};

static EntryId add_label(Assembler *as, const Layout *layout, const char *path, VariableType type) {
    Reference name = layout->name;
    name.name = intern_string(as, arena_format(as->arena, "%s%s", text_of(as, name.name), path));
    EntryId label =
        *path ? define_member_label(as, name, current_position(as)) : define_label(as, name);
    DeclaredType numbers = layout->length ? TYPE_COLUMNS : TYPE_NUMBER;
    DeclaredType records = layout->length ? TYPE_RECORD_COLUMNS : TYPE_RECORD;
    VECTOR_PUSH(
        as->arena, &as->code.units.at[current_unit(as)].variables,
        (Variable){label, path, type.record ? records : numbers, type.number, layout->length});
    return label;
}

static Value byte_of(Assembler *as, Value value, unsigned byte) {
    if (byte > 1 || !value.base)
        value = combine(as, EXPR_SHIFT_RIGHT, value, number_value(8 * (int64_t)byte));
    return apply(as, byte == 1 && value.base ? EXPR_HIGH_BYTE : EXPR_LOW_BYTE, value);
}

static void emit_column(Assembler *as, const Layout *layout, unsigned byte) {
    if (!layout->values)
        emit_reserve(as, layout->length ? layout->length : 1);
    for (uint32_t i = 0; layout->values && i < layout->length; i++)
        emit_value(as, byte_of(as, layout->values[i], byte), 1, layout->name.where);
}

// The name of a byte is in the object only if it is used, so that maps stay short.
static void lay_out_bytes(Assembler *as, const Layout *layout, const char *path, unsigned size) {
    VariableType one_byte = {.number = type_code((NumberType){.size = 1})};
    for (unsigned byte = 0; byte < size; byte++) {
        const char *name = arena_format(as->arena, "%s.%s", path, BYTE_NAMES[byte]);
        EntryId label = size > 1 ? add_label(as, layout, name, one_byte) : NO_ENTRY;
        emit_column(as, layout, byte);
        if (!label)
            continue;
        size_label(as, label);
        entry_at(as, label)->flags |= ENTRY_UNLISTED;
    }
}

static EntryId lay_out(Assembler *as, Layout layout, const char *path, VariableType type) {
    layout.length = type.length ? type.length : layout.length;
    EntryId label = add_label(as, &layout, path, type);
    const Scope *record = scope_at(as, type.record);
    for (uint32_t i = record->first_field; i < record->end_field; i++) {
        const RecordField *field = &as->code.fields.at[i];
        if (field->record == type.record)
            lay_out(as, layout, arena_format(as->arena, "%s.%s", path, text_of(as, field->name)),
                    field->type);
    }
    lay_out_bytes(as, &layout, path, number_type(type.number).size);
    size_label(as, label);
    return label;
}

_Noreturn static void fail_member(Assembler *as, const RecordField *field, const char *cure) {
    report_error(as->diagnostics, as->code.statement.where,
                 "the member '%s' cannot be part of this variable", text_of(as, field->name));
    report_note(as->diagnostics, field->where, "%s", cure);
    abandon_line(as);
}

// The members must have types, and lie one after another.
static void check_members(Assembler *as, ScopeId id, bool is_in_array) {
    const Scope *record = scope_at(as, id);
    int64_t offset = 0;
    nest(as);
    for (uint32_t i = record->first_field; i < record->end_field; i++) {
        const RecordField *field = &as->code.fields.at[i];
        if (field->record != id)
            continue;
        if (!field->type.number && !field->type.record)
            fail_member(as, field, "declare it with .var and a type");
        if (field->type.length && is_in_array)
            fail_member(as, field, "an array cannot hold arrays; give it a .var of its own");
        if (field->type.record)
            check_members(as, field->type.record, is_in_array);
        offset = field->offset == offset ? offset + variable_type_size(as, field->type) : INT32_MIN;
    }
    as->nesting--;
    if (!offset || offset != record->extent)
        FAIL(as, as->code.statement.where,
             "'%s' must have named members that follow one another; or else reserve it with .tag",
             text_of(as, record->name));
}

static EntryId define_laid_out(Assembler *as, Layout layout, Placement placement, VariableType type,
                               bool is_temporary) {
    uint32_t most = placement.flags & UNIT_ZEROPAGE ? UINT8_MAX + 1 : UINT16_MAX;
    if (variable_type_size(as, type) > most)
        FAIL(as, layout.name.where, "this is larger than %u bytes", most);
    if (type.record)
        check_members(as, type.record, type.length);
    begin_named_section(as, layout.name, placement, is_temporary);
    EntryId label = lay_out(as, layout, "", type);
    end_section(as);
    return label;
}

EntryId define_typed(Assembler *as, Reference name, Placement placement, VariableType type,
                     bool is_temporary) {
    return define_laid_out(as, (Layout){.name = name}, placement, type, is_temporary);
}

static Reference own_name(Assembler *as) {
    Statement statement = as->code.statement;
    if (!statement.name.name)
        FAIL(as, statement.where, "write the name first: NAME %s TYPE", statement.directive->name);
    suppress_errors_for(as, statement.name);
    return statement.name;
}

static void assemble_var(Assembler *as) {
    Reference name = own_name(as);
    Placement placement = {.flags = directive_variant(as)};
    VariableType type = parse_variable_type(as);
    if (looking_at(as, TOKEN_EQUAL) || looking_at(as, TOKEN_COMMA))
        FAIL(as, as->token.where,
             "a variable has no first value; set it with .let, or write .table for constants");
    parse_placements(as, &placement);
    define_typed(as, name, placement, type, false);
}

// Of a value that is known only later.
static void assert_fits(Assembler *as, Value value, NumberType type, Location where) {
    Value fits = combine(as, EXPR_AND,
                         combine(as, EXPR_GREATER_EQUAL, value, number_value(type_least(type))),
                         combine(as, EXPR_LESS_EQUAL, value, number_value(type_most(type))));
    const char *message =
        arena_format(as->arena, "this does not fit: %s", type_bounds_text(type).text);
    VECTOR_PUSH(as->arena, &as->code.assertions,
                (PendingAssertion){.assertion = {operand_of(as, fits), message, where,
                                                 .unit = enclosing_unit(as)}});
}

// Returns its bytes.
static Value parse_element(Assembler *as, NumberType type, uint32_t index) {
    Location where = as->token.where;
    Value value = parse_real_expression(as);
    int64_t units;
    if (!is_real(value) && !type.fraction && !type.is_decimal && resolve(as, value).base) {
        assert_fits(as, value, type, where);
        return value;
    }
    units = scale_constant(as, value, type.fraction, where);
    if (units < type_least(type) || units > type_most(type))
        FAIL(as, where, "element %u is %.10g, but %s", index,
             (double)units / (double)rescaled(1, 0, type.fraction), type_bounds_text(type).text);
    return number_value(stored_number(type, units));
}

// The tokens of the expression are read once for each element, with its number in place of the
// name.
static void compute_elements(Assembler *as, VariableType type, Values *values) {
    NameId counter =
        expect(as, TOKEN_NAME, "a name for the index; a list of values takes no [length]").value;
    as->text.is_verbatim = true;
    expect(as, TOKEN_COMMA, "',' and the value of each element");
    Tokens written = {0};
    for (; !at_line_end(as); advance_token(as))
        VECTOR_PUSH(as->arena, &written, as->token);
    VECTOR_PUSH(as->arena, &written, as->token);
    as->text.is_verbatim = false;
    uint32_t depth = as->text.frames.count;
    for (uint32_t i = 0; i < type.length; i++) {
        TokenList *list = take_list(as);
        FOR_EACH (token, &written) {
            bool counts = token->kind == TOKEN_NAME && token->value == counter &&
                          (token == written.at || token[-1].kind != TOKEN_MEMBER);
            VECTOR_PUSH(as->arena, &list->tokens,
                        counts ? (Token){TOKEN_NUMBER, true, i, token->where} : *token);
        }
        push_frame(as, FRAME_INLINE, &list->tokens, list);
        advance_token(as);
        Value value = parse_element(as, number_type(type.number), i);
        VECTOR_PUSH(as->arena, values, value);
        if (looking_at(as, TOKEN_COMMA))
            FAIL(as, as->token.where, "a list of values takes no [length]");
        expect_line_end(as);
        while (as->text.frames.count > depth)
            pop_frame(as);
    }
}

static void assemble_table(Assembler *as) {
    Reference name = own_name(as);
    Location where = as->token.where;
    VariableType type = parse_variable_type(as);
    if (type.record)
        FAIL(as, where, "a table holds numbers; write one for each member");
    Placement placement = {0};
    while (parse_placement(as, &placement, false))
        continue;
    expect(as, TOKEN_COMMA, "',' and the values");
    Values values = {0};
    if (type.length)
        compute_elements(as, type, &values);
    while (!type.length && (!values.count || accept(as, TOKEN_COMMA))) {
        if (values.count == MAX_ELEMENTS)
            FAIL(as, as->token.where, "a table has at most %d elements", MAX_ELEMENTS);
        Value value = parse_element(as, number_type(type.number), values.count);
        VECTOR_PUSH(as->arena, &values, value);
    }
    type.length = values.count;
    if (!placement.segment && as->code.segment == SEGMENT_BSS)
        placement.segment = SEGMENT_CODE;
    define_laid_out(as, (Layout){name, .values = values.at}, placement, type, false);
}

const Variable *typed_variable_at(const Assembler *as, EntryId label) {
    const Entry *entry = entry_at(as, label);
    if (entry->kind != ENTRY_LABEL)
        return NULL;
    FOR_EACH (variable, &as->code.units.at[entry->position.unit].variables)
        if (variable->label == label)
            return variable;
    return NULL;
}

// A variable takes the names of its members and bytes with it.
void export_members(Assembler *as) {
    for (uint32_t i = 0, count = as->symbols.exports.count; i < count; i++) {
        Export export = as->symbols.exports.at[i];
        Value value = entry_at(as, export.entry)->kind == ENTRY_VALUE
                          ? entry_at(as, export.entry)->value
                          : entry_value(export.entry);
        const Variable *whole =
            value.number || value.part ? NULL : typed_variable_at(as, value.base);
        if (!whole)
            continue;
        size_t length = strlen(whole->path);
        FOR_EACH (member, &as->code.units.at[entry_at(as, whole->label)->position.unit].variables) {
            if (strncmp(member->path, whole->path, length) != 0 || member->path[length] != '.')
                continue;
            const char *name =
                arena_format(as->arena, "%s%s", text_of(as, export.name), member->path + length);
            export_entry(as, member->label, intern_string(as, name), export.where);
        }
    }
}

// Makes an import of an undefined name such as `enemy.px`, if `enemy` is one.
bool import_member(Assembler *as, EntryId id) {
    Entry *entry = entry_at(as, id);
    if (!as->native || !entry->name || !word_of(as, entry->name)->is_path ||
        entry->flags & ENTRY_REPORTED)
        return false;
    const char *path = text_of(as, entry->name);
    NameId first = names_find(&as->text.names, path, strcspn(path, "."));
    const Entry *whole = entry_at(as, first ? find_visible(as, entry->scope, first) : NO_ENTRY);
    // The members of a scope or a proc of this file are all known.
    if (whole->kind > ENTRY_IMPORT || find_visible_scope(as, entry->scope, first))
        return false;
    entry->width = whole->width;
    make_import(as, id);
    return true;
}

const Directive VARIABLE_DIRECTIVES[] = {
    {".var", assemble_var, 0, ROLE_NAMED},
    {".zvar", assemble_var, UNIT_ZEROPAGE, ROLE_NAMED},
    {".table", assemble_table, 0, ROLE_NAMED},
    {0},
};
