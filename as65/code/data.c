// Directives that make data or reserve space, such as .byte, .word, .res and .align. Strings go
// through the target's character set. The type of each line is kept, so that `[name]` has a width.
#include "as65/assembler.h"
#include "common/text.h"

#include <string.h>

enum {
    HIGH_BIT = 0x80,
    SIZE_BITS = 7,
    ADDRESS = 8, // in a variant, beside the size, so that .match tells .addr from .word
};

// Whether this is a UTF-8 character that the target would show as several others. We trust the
// source if it may have spelt the bytes with escapes, or has a .charmap for the first of them.
static bool lacks_character(const Assembler *as, const char *text) {
    Charset charset = as->options->target->charset;
    if (!as->native || charset == CHARSET_ASCII || as->features & FEATURE_STRING_ESCAPES ||
        utf8_length(text) < 2)
        return false;
    uint8_t stock[UINT8_MAX + 1];
    fill_charmap(stock, charset);
    return as->code.charmap[(uint8_t)*text] == stock[(uint8_t)*text];
}

uint8_t translate_character(Assembler *as, const char *text, Location where) {
    if ((uint8_t)*text > INT8_MAX && lacks_character(as, text))
        FAIL(as, where,
             "target %s would show '%.*s' as %zu other characters; write its code as a number",
             as->options->target->name, (int)utf8_length(text), text, utf8_length(text));
    return as->code.charmap[(uint8_t)*text];
}

DeclaredType type_of_bytes(uint32_t count) {
    return count == 1 ? TYPE_BYTE : count == 2 ? TYPE_BYTE_PAIR : TYPE_BYTES;
}

static bool holds_bytes(DeclaredType type) {
    return type >= TYPE_BYTE && type <= TYPE_BYTE_PAIR;
}

static bool holds_words(DeclaredType type) {
    return type == TYPE_WORD || type == TYPE_WORDS;
}

// Records the type of the line of data that began at `start`. If it has no label and follows a line
// of the same sort, bytes or words, it continues the table of that line.
void declare_data(Assembler *as, Position start, DeclaredType type, bool is_negative) {
    UnitState *unit = &as->code.units.at[start.unit];
    DataLine line = {{start.item, unit_at(as, start.unit)->items.count},
                     unit->data.count,
                     (uint8_t)type,
                     .is_negative = is_negative};
    if (line.items.first == line.items.end)
        return;
    VECTOR_PUSH(as->arena, &unit->data, line);
    DataLine *added = &VECTOR_LAST(&unit->data), *last = line.table ? added - 1 : NULL;
    if (!last || last->items.end != start.item || unit->labelled_end > start.item)
        return;
    bool adds_words = holds_words(last->type) && holds_words(type);
    if (adds_words)
        last->type = added->type = TYPE_WORDS;
    if (adds_words || (holds_bytes(last->type) && holds_bytes(type)))
        added->table = last->table;
}

static uint32_t bytes_since(const Assembler *as, Position start) {
    const Unit *unit = unit_at(as, start.unit);
    return unit->size - unit_offset_of(unit, start.item);
}

bool value_fits(int64_t number, uint32_t size, bool is_signed) {
    int64_t limit = (int64_t)1 << (8 * size);
    return number < limit && number >= (is_signed ? -limit / 2 : 0);
}

// Parses a value for so many bytes. Under force_range it is cut to fit.
Value parse_sized(Assembler *as, uint32_t size) {
    Value value = parse_expression(as);
    if (!(as->features & FEATURE_FORCE_RANGE))
        return value;
    if (size == 1)
        return value.part ? value : apply(as, EXPR_LOW_BYTE, value);
    if (entry_at(as, value.base)->kind < ENTRY_VALUE)
        return value; // most likely an address, which the linker must see as one
    return combine(as, EXPR_BIT_AND, value, number_value(((int64_t)1 << (8 * size)) - 1));
}

void emit_value(Assembler *as, Value value, uint32_t size, Location where) {
    bool is_signed = as->native || size == 4 || as->features & FEATURE_FORCE_RANGE;
    if (value.base || !value_fits(value.number, size, is_signed)) {
        emit_here(as, (Item){.operand = operand_of(as, value),
                             .where = where,
                             .size = size,
                             .kind = ITEM_VALUE,
                             .flags = is_signed ? ITEM_SIGNED : 0});
        return;
    }
    uint8_t *bytes = emit_bytes(as, size);
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)((uint64_t)value.number >> (8 * i));
}

// Returns its last byte, or NULL if it is empty.
static uint8_t *assemble_string(Assembler *as, bool translate) {
    Token string = as->token;
    if (string.kind != TOKEN_STRING)
        fail_wanting(as, "a string");
    const Name *text = name_of(as, string.value);
    uint8_t *bytes = text->length ? emit_bytes(as, text->length) : NULL;
    for (uint32_t i = 0; i < text->length; i++)
        bytes[i] = translate && !is_raw_byte(as, string.value, i)
                       ? translate_character(as, text->text + i, string.where)
                       : (uint8_t)text->text[i];
    uint8_t *last = bytes ? bytes + text->length - 1 : NULL;
    advance_token(as);
    return last;
}

// True if it is known to be negative.
static bool assemble_value(Assembler *as, uint32_t size) {
    Location where = as->token.where;
    Value value = parse_sized(as, size);
    emit_value(as, value, size, where);
    return !value.base && value.number < 0;
}

static void assemble_bytes(Assembler *as) {
    Position start = current_position(as);
    bool has_text = false, is_negative = false;
    do {
        has_text |= looking_at(as, TOKEN_STRING);
        if (looking_at(as, TOKEN_STRING))
            assemble_string(as, directive_variant(as));
        else
            is_negative |= assemble_value(as, 1);
    } while (accept(as, TOKEN_COMMA));
    uint32_t count = bytes_since(as, start);
    declare_data(as, start, has_text && count > 1 ? TYPE_BYTES : type_of_bytes(count), is_negative);
}

bool lists_bytes(const Directive *directive) {
    return directive && directive->assemble == assemble_bytes;
}

static void assemble_values(Assembler *as) {
    Position start = current_position(as);
    uint32_t size = directive_variant(as) & SIZE_BITS;
    do {
        Location where = as->token.where;
        if (directive_variant(as) & ADDRESS && as->code.cpu == CPU_65816) // within its bank
            emit_value(as, apply(as, EXPR_LOW_WORD, parse_expression(as)), size, where);
        else
            assemble_value(as, size);
    } while (accept(as, TOKEN_COMMA));
    DeclaredType words = bytes_since(as, start) == 2 ? TYPE_WORD : TYPE_WORDS;
    declare_data(as, start, size == 2 ? words : size == 3 ? TYPE_TRIPLES : TYPE_LONGS, false);
}

static void assemble_parts(Assembler *as) {
    do {
        Location where = as->token.where;
        emit_value(as, apply(as, directive_variant(as), parse_expression(as)), 1, where);
    } while (accept(as, TOKEN_COMMA));
}

// Like ca65, this looks only at what turns out to be a number.
void require_word(Assembler *as, Value value, Location where) {
    Value excess = combine(as, EXPR_SHIFT_RIGHT, value, number_value(16));
    Assertion assertion = {.condition = operand_of(as, apply(as, EXPR_NOT, excess)),
                           .message = "this does not fit in a word",
                           .where = where};
    VECTOR_PUSH(as->arena, &as->code.assertions,
                (PendingAssertion){assertion, .is_for_assembler = true});
}

static void assemble_dbyt(Assembler *as) {
    Position start = current_position(as);
    do {
        Location where = as->token.where;
        Value value = parse_sized(as, 2);
        if (!value.base && !value_fits(value.number, 2, as->native))
            FAIL(as, where, "%lld does not fit in a word", (long long)value.number);
        if (value.base && !as->native && !(as->features & FEATURE_FORCE_RANGE))
            require_word(as, value, where);
        emit_value(as, apply(as, EXPR_HIGH_BYTE, value), 1, where);
        emit_value(as, apply(as, EXPR_LOW_BYTE, value), 1, where);
    } while (accept(as, TOKEN_COMMA));
    declare_data(as, start, TYPE_HIGH_FIRST, false);
}

static void assemble_asciiz(Assembler *as) {
    do
        assemble_string(as, true);
    while (accept(as, TOKEN_COMMA));
    *emit_bytes(as, 1) = 0;
}

static void assemble_asciih(Assembler *as) {
    for (;;) {
        Location where = as->token.where;
        uint8_t *last = assemble_string(as, true);
        if (accept(as, TOKEN_COMMA))
            continue;
        if (!last)
            FAIL(as, where, ".asciih needs a last character to mark");
        *last |= HIGH_BIT;
        return;
    }
}

void emit_reserve(Assembler *as, uint32_t size) {
    if (size)
        emit_here(as,
                  (Item){.where = as->code.statement.where, .size = size, .kind = ITEM_RESERVE});
}

static int64_t parse_fill(Assembler *as) {
    Location where = as->token.where;
    int64_t fill = parse_constant(as);
    if (!value_fits(fill, 1, true))
        FAIL(as, where, "the fill value %lld does not fit in a byte", (long long)fill);
    return fill;
}

// Returns the fill value, or 0 if there is none.
static int64_t assemble_padding(Assembler *as, uint32_t size) {
    if (!accept(as, TOKEN_COMMA)) {
        emit_reserve(as, size);
        return 0;
    }
    int64_t fill = parse_fill(as);
    if (size)
        memset(emit_bytes(as, size), (uint8_t)fill, size);
    return fill;
}

static void assemble_res(Assembler *as) {
    uint32_t size = parse_bounded(as, "the size of .res", 0, MAX_UNIT_SIZE);
    Position start = size ? current_position(as) : (Position){0};
    bool is_negative = assemble_padding(as, size) < 0;
    if (size)
        declare_data(as, start, type_of_space(size), is_negative && size != 2);
}

static void raise_alignment(Assembler *as, Unit *unit, uint32_t alignment) {
    uint32_t common = unit->align;
    while (common % alignment && common <= MAX_ALIGNMENT)
        common += unit->align;
    if (common > MAX_ALIGNMENT)
        FAIL(as, as->code.statement.where, "alignments of %u and %u together exceed %d",
             unit->align, alignment, MAX_ALIGNMENT);
    unit->align = common;
}

// Whether the address is known here, at least as far as the alignment cares.
static bool known_for_alignment(Assembler *as, uint32_t alignment, int64_t *address) {
    Position here = current_position(as);
    if (as->native)
        return here.org_end && take_number(as, label_at(as, here), address);
    here.org_end = 0; // ca65 aligns the place in the segment, whatever .org says
    raise_alignment(as, unit_at(as, here.unit), alignment);
    if (!known_distance(as, (Position){.unit = here.unit}, here, address))
        return false;
    make_rigid(as, here.unit, 0, here.item);
    return true;
}

static void assemble_align(Assembler *as) {
    uint32_t alignment = parse_bounded(as, "the alignment", 1, MAX_ALIGNMENT);
    int64_t address;
    if (known_for_alignment(as, alignment, &address)) {
        uint32_t size = (uint32_t)((alignment - address % alignment) % alignment);
        if (size && as->options->warns_of_padding)
            report_warning(as->diagnostics, WARN_ALIGN_WASTE, as->code.statement.where,
                           "this alignment wastes %u byte%s", size, size == 1 ? "" : "s");
        assemble_padding(as, size);
        return;
    }
    bool has_fill = accept(as, TOKEN_COMMA);
    emit_here(as, (Item){.alignment = alignment,
                         .where = as->code.statement.where,
                         .size = 1,
                         .fill = has_fill ? (uint8_t)parse_fill(as) : 0,
                         .kind = ITEM_ALIGN,
                         .flags = has_fill ? 0 : ITEM_DEFAULT_FILL});
}

const Directive DATA_DIRECTIVES[] = {
    {".byte", assemble_bytes, true, ROLE_NONE},
    {".byt", assemble_bytes, true, ROLE_NONE},
    {".literal", assemble_bytes, false, ROLE_NONE},
    {".word", assemble_values, 2, ROLE_NONE},
    {".addr", assemble_values, 2 | ADDRESS, ROLE_NONE},
    {".faraddr", assemble_values, 3, ROLE_NONE},
    {".dword", assemble_values, 4, ROLE_NONE},
    {".dbyt", assemble_dbyt, 0, ROLE_NONE},
    {".lobytes", assemble_parts, EXPR_LOW_BYTE, ROLE_NONE},
    {".hibytes", assemble_parts, EXPR_HIGH_BYTE, ROLE_NONE},
    {".bankbytes", assemble_parts, EXPR_BANK_BYTE, ROLE_NONE},
    {".asciiz", assemble_asciiz, 0, ROLE_NONE},
    {".asciih", assemble_asciih, 0, ROLE_NONE},
    {".res", assemble_res, 0, ROLE_NONE},
    {".align", assemble_align, 0, ROLE_NONE},
    {0},
};
