// Modules and their library files. Each .module block is a part of its module, and a scope at the
// top of the file wherever it stands, since a library file may be included anywhere.
#include "common/modules.h"
#include "as65/assembler.h"

#include <string.h>

// A unit belongs to one module, so the open units of all segments end where a module begins or
// ends.
static void enter_part(Assembler *as, PartId part) {
    as->code.part = part;
    as->code.unit = NO_UNIT;
    FOR_EACH (segment, &as->code.segments) {
        segment->stretch_count += segment->unit != NO_UNIT;
        segment->unit = NO_UNIT;
    }
}

static void open_module_scope(Assembler *as, Token alias) {
    ScopeId scope = find_inner_scope(as, TOP_SCOPE, alias.value);
    bool is_known = false;
    FOR_EACH (part, &as->object.parts)
        is_known |= part->alias == text_of(as, alias.value);
    as->symbols.scope = is_known ? scope : TOP_SCOPE;
    if (!is_known)
        open_block_scope(as, alias.value, alias.where);
}

static void assemble_module(Assembler *as) {
    Block *block = open_block(as, BLOCK_MODULE);
    Token alias = expect(as, TOKEN_NAME, "the alias of the module");
    ModulePart part = {.alias = text_of(as, alias.value),
                       .where = alias.where,
                       .is_library = accept_word(as, "imported")};
    if (strlen(part.alias) > MAX_MODULE_TEXT)
        FAIL(as, alias.where, "an alias has at most %d bytes", MAX_MODULE_TEXT);
    if (strcmp(part.alias, "modload") == 0)
        FAIL(as, alias.where, "'modload' is the name of the loader");
    if (!part.is_library && as->code.blocks.count > 1)
        FAIL(as, block->where, "a module cannot be inside a proc, a scope or another module");
    if (as->object.parts.count > MAX_MODULE_PARTS)
        FATAL(as, block->where, "the source has more than %d modules", MAX_MODULE_PARTS);
    open_module_scope(as, alias);
    block->part = as->object.parts.count;
    block->items_before = as->code.item_count;
    block->label = as->symbols.cheap_owner;
    VECTOR_PUSH(as->arena, &as->object.parts, part);
    if (!part.is_library)
        enter_part(as, block->part);
}

static void assemble_endmodule(Assembler *as) {
    Block block = *innermost_block(as, BLOCK_MODULE);
    close_block(as);
    if (!block.part)
        return;
    if (!as->object.parts.at[block.part].is_library) {
        enter_part(as, NO_PART);
        return;
    }
    // The @names around a library file carry on after it.
    as->symbols.cheap_owner = block.label;
    as->symbols.cheap_scope = NO_SCOPE;
    if (block.items_before != as->code.item_count)
        FAIL(as, block.where, "an imported module holds declarations, and no code or data");
}

static PartId enclosing_part(const Assembler *as) {
    const Block *block = enclosing_block(as, BLOCK_MODULE);
    return block ? block->part : NO_PART;
}

PartId enclosing_library(const Assembler *as) {
    PartId part = enclosing_part(as);
    return as->object.parts.at[part].is_library ? part : NO_PART;
}

// The blocks that hold one module's code share their properties. A library file has its own.
static bool share_properties(const Assembler *as, PartId a, PartId b) {
    const ModulePart *parts = as->object.parts.at;
    return a == b ||
           (parts[a].alias == parts[b].alias && !parts[a].is_library && !parts[b].is_library);
}

// NULL if this file has not given it so far.
static const Property *find_property(const Assembler *as, PartId id, PropertyKind kind) {
    FOR_EACH (property, &as->object.properties)
        if (property->kind == kind && share_properties(as, property->part, id))
            return property;
    return NULL;
}

bool module_has(const Assembler *as, PropertyKind kind) {
    const Property *property = as->code.part ? find_property(as, as->code.part, kind) : NULL;
    return property && property->value;
}

static void parse_pieces(Assembler *as, Bytes *text) {
    do {
        if (looking_at(as, TOKEN_STRING)) {
            const Name *piece = name_of(as, expect(as, TOKEN_STRING, "a string").value);
            bytes_append(as->arena, text, piece->text, piece->length);
        } else {
            uint8_t byte = (uint8_t)parse_bounded(as, "a character", 1, UINT8_MAX);
            VECTOR_PUSH(as->arena, text, byte);
        }
    } while (text->count <= MAX_MODULE_TEXT && accept(as, TOKEN_COMMA));
}

// Whether the text of a property is a list such as `"a", 10, "b"`, and not bare words. Only in a
// library file may such a list have no string at all.
static bool is_list_of_pieces(Assembler *as) {
    bool is_list = enclosing_library(as) && looking_at(as, TOKEN_NUMBER);
    const Tokens *line = peek_line(as);
    FOR_EACH (token, line) {
        is_list |=
            token->kind == TOKEN_STRING && (token == line->at || token[-1].kind == TOKEN_COMMA);
        if (token->kind == TOKEN_NUMBER && token->value > UINT8_MAX)
            return looking_at(as, TOKEN_STRING);
    }
    return is_list;
}

// A macro keeps its lines as tokens, and of those only words keep their spelling.
static void parse_words(Assembler *as, Bytes *text) {
    for (; !at_line_end(as); advance_token(as)) {
        if (!looking_at(as, TOKEN_NAME) && !token_is_register(as->token))
            FAIL(as, as->token.where, "in a macro, a text of more than words needs quotes");
        if (text->count)
            VECTOR_PUSH(as->arena, text, ' ');
        const Name *word = name_of(as, as->token.value);
        bytes_append(as->arena, text, word->text, word->length);
    }
}

static void take_rest_of_line(Assembler *as, const char *rest, Bytes *text) {
    rest += strspn(rest, " \t");
    size_t length = strcspn(rest, ";\r\n\x1a");
    while (length && is_blank(rest[length - 1]))
        length--;
    bytes_append(as->arena, text, rest, (uint32_t)length);
    skip_line(as);
}

// `rest` is the file's text after the property's name, or NULL in a macro.
static const char *parse_text(Assembler *as, const char *rest) {
    Bytes text = {0};
    Location where = as->token.where;
    bool is_as_written = rest && as->text.lexer; // and not the value of a .define
    if (at_line_end(as) ||
        (rest && rest[strspn(rest, " \t")] == '"' && !looking_at(as, TOKEN_STRING)))
        fail_wanting(as, "a text");
    if (is_list_of_pieces(as))
        parse_pieces(as, &text);
    else if (is_as_written)
        take_rest_of_line(as, rest, &text);
    else
        parse_words(as, &text);
    if (text.count > MAX_MODULE_TEXT)
        FAIL(as, where, "this text has more than %d bytes", MAX_MODULE_TEXT);
    VECTOR_PUSH(as->arena, &text, 0);
    if (strlen((const char *)text.at) != text.count - 1)
        FAIL(as, where, "this text holds a zero byte");
    return (const char *)text.at;
}

static bool parse_choice(Assembler *as, const char *no, const char *yes) {
    if (accept_word(as, yes))
        return true;
    if (!accept_word(as, no))
        fail_wanting(as, arena_format(as->arena, "'%s' or '%s'", yes, no));
    return false;
}

static CallMode parse_call_mode(Assembler *as) {
    CallMode mode = looking_at(as, TOKEN_NAME) ? call_mode_named(text_of(as, as->token.value))
                                               : CALL_BY_DEFAULT;
    if (!mode)
        fail_wanting(as, "'fixed', 'direct', 'table' or 'dynamic'");
    advance_token(as);
    return mode;
}

static bool parse_flag(Assembler *as) {
    return at_line_end(as) || parse_choice(as, "off", "on");
}

// `relocatable` is a keyword only if the program has no symbol of that name.
static bool accept_relocatable(Assembler *as) {
    return looking_at(as, TOKEN_NAME) && !find_visible(as, as->symbols.scope, as->token.value) &&
           (accept_word(as, "relocatable") || accept_word(as, "relocable"));
}

static void parse_value(Assembler *as, Property *property, const char *rest) {
    const PropertyRule *rule = &PROPERTIES[property->kind];
    if (property->kind <= PROPERTY_COPYRIGHT)
        property->text = parse_text(as, rest);
    else if (property->kind == PROPERTY_LOADABLE)
        property->value = parse_choice(as, "inline", "loadable");
    else if (property->kind == PROPERTY_LINK)
        property->value = parse_call_mode(as);
    else if (property->kind >= PROPERTY_ON_LOAD)
        property->text = text_of(as, expect(as, TOKEN_NAME, "the name of an export").value);
    else if (rule->spec || property->kind == PROPERTY_DISCARDABLE)
        property->value = parse_flag(as);
    else if (property->kind != PROPERTY_ADDRESS || !accept_relocatable(as))
        property->value = parse_bounded(as, arena_format(as->arena, "the %s", rule->name),
                                        rule->least, rule->most);
}

static Property parse_property(Assembler *as) {
    Property property = {.text = "", .where = as->token.where, .part = enclosing_part(as)};
    const char *rest = as->text.lexer ? as->text.lexer->next : NULL;
    if (accept_word(as, "keepstack")) {
        property.kind = PROPERTY_CLEANSTACK;
        property.value = !parse_flag(as);
        return property;
    }
    while (property.kind < PROPERTY_KIND_COUNT && !accept_word(as, PROPERTIES[property.kind].name))
        property.kind++;
    if (property.kind == PROPERTY_KIND_COUNT)
        fail_unknown_option(as, "property of a module",
                            "name copyright version type address link cleanstack keepstack "
                            "savestack rom debug discardable on_load on_unload");
    parse_value(as, &property, rest);
    return property;
}

static bool has_procs(const Assembler *as, PartId part) {
    FOR_EACH (specs, &as->code.declarations)
        if (specs->library == part)
            return true;
    FOR_EACH (proc, &as->object.procs)
        if (share_properties(as, unit_at(as, proc->unit)->part, part))
            return true;
    return false;
}

static void assemble_moduleprop(Assembler *as) {
    if (!enclosing_block(as, BLOCK_MODULE))
        FAIL(as, as->code.statement.where, ".moduleprop is outside any module");
    Property property = parse_property(as);
    const char *name = PROPERTIES[property.kind].name;
    const Property *known = find_property(as, property.part, property.kind);
    if (known && (known->value != property.value || strcmp(known->text, property.text) != 0)) {
        report_error(as->diagnostics, property.where, "the module is given two values for '%s'",
                     name);
        report_note(as->diagnostics, known->where, "the other is here");
    } else if (!known && property.part && PROPERTIES[property.kind].spec &&
               has_procs(as, property.part)) {
        FAIL(as, property.where, "'%s' must stand before the procs that inherit it", name);
    } else if (!known && property.part) {
        VECTOR_PUSH(as->arena, &as->object.properties, property);
    }
}

static bool has_stack_parameter(const Specs *specs) {
    FOR_EACH (parameter, &specs->parameters)
        if (parameter->low.kind == PLACE_STACK && parameter->role != PARAMETER_COUNT)
            return true;
    return false;
}

// A declaration inside a module's code is of something else, like a ROM routine.
void inherit_specs(const Assembler *as, Specs *specs) {
    uint32_t *flags = &specs->proc.flags;
    PartId part = *flags & PROC_IMPORTED ? specs->library : as->code.part;
    if (!part || *flags & PROC_PLAIN_SCOPE)
        return;
    for (PropertyKind kind = PROPERTY_CLEANSTACK; kind <= PROPERTY_DEBUG; kind++) {
        const Property *property = find_property(as, part, kind);
        if (property && property->value &&
            (kind != PROPERTY_CLEANSTACK ||
             (has_stack_parameter(specs) && !(*flags & PROC_KEEPSTACK))))
            *flags |= PROPERTIES[kind].spec;
    }
}

void export_from_module(Assembler *as, EntryId label, Location where) {
    const char *name = qualified_name(as, label);
    if (!as->code.part || !as->code.proc)
        return;
    if (strchr(name, '.') != strrchr(name, '.'))
        FAIL(as, where, "a module's export must stand directly in it, not in a proc or a scope");
    VECTOR_PUSH(as->arena, &as->object.exports,
                (ModuleExport){as->code.part, label, as->code.proc});
}

// The declarations in a library file are numbered in order, to match the module's exports. One that
// is no export would shift the numbers of those after it.
void check_library_declaration(Assembler *as, const Specs *specs, Location where) {
    if (as->code.blocks.at[as->code.blocks.count - 2].kind != BLOCK_MODULE)
        FAIL(as, where, "a module's export must stand directly in it, not in a proc or a scope");
    FOR_EACH (other, &as->code.declarations) {
        if (other->library != specs->library || other->proc.symbol != specs->proc.symbol)
            continue;
        report_error(as->diagnostics, where, "'%s' is declared twice",
                     qualified_name(as, specs->proc.symbol));
        report_note(as->diagnostics, other->proc.where, "the other is here");
        return;
    }
}

// An import that is never used asks for nothing, so only the parts that are called get linked.
static void assemble_modload(Assembler *as) {
    for (size_t i = 0; i < LOADER_CALL_COUNT; i++) {
        EntryId id = obtain_entry(as, TOP_SCOPE, intern_string(as, LOADER_CALLS[i].name),
                                  as->code.statement.where);
        if (entry_at(as, id)->kind == ENTRY_UNDEFINED)
            make_import(as, id);
    }
}

const Directive MODULE_DIRECTIVES[] = {
    {".module", assemble_module, 0, ROLE_NONE},
    {".endmodule", assemble_endmodule, 0, ROLE_NONE},
    {".moduleprop", assemble_moduleprop, 0, ROLE_NONE},
    {".modload", assemble_modload, 0, ROLE_NONE},
    {0},
};
