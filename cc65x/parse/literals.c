// The values of numbers, character constants and strings.
#include "cc65x/parse/parser.h"

#include "common/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAST_ASCII = 0x7f,
    LAST_UNICODE = 0x10ffff,
    FIRST_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    LAST_SURROGATE = 0xdfff,
    NO_DIGIT = 99,
};

static unsigned digit_value(char c) {
    if (is_digit(c))
        return (unsigned)(c - '0');
    return isxdigit((uint8_t)c) ? (unsigned)((c | 0x20) - 'a' + 10) : NO_DIGIT;
}

static Node *bad_number(Parser *p, const CToken *token, const char *suffix) {
    size_t length = (size_t)(token->text + token->length - suffix);
    if (length && length <= 3 && (memchr(suffix, 'i', length) || memchr(suffix, 'j', length)))
        return bad_node(p, token->where, "complex numbers are not supported");
    return bad_node(p, token->where, "'%s' is not a valid number", token_text(p, token));
}

static Node *floating_constant(Parser *p, const CToken *token, bool is_hexadecimal) {
    const char *text = arena_string(p->arena, token->text, token->length);
    char *suffix;
    float value = strtof(text, &suffix);
    char letter = (char)tolower((uint8_t)*suffix);
    if ((letter && (suffix[1] || (letter != 'f' && letter != 'l'))) ||
        (is_hexadecimal && !strpbrk(text, "pP")))
        return bad_number(p, token, token->text + (suffix - text));
    if (isinf(value) && !p->in.is_dead)
        give_warning(p, WARN_OVERFLOW, token->where,
                     "%s is too large for 32 bits of floating point", token_text(p, token));
    TypeKind kind = letter == 'f' ? TYPE_FLOAT : letter ? TYPE_LONG_DOUBLE : TYPE_DOUBLE;
    return float_node(p, basic_type(kind), value, token->where);
}

// The first type from `kind` on that holds the value. Signed and unsigned ones take turns.
static const Type *type_of_integer(uint64_t value, TypeKind kind, bool may_be_signed,
                                   bool may_be_unsigned) {
    for (; kind < TYPE_UNSIGNED_LONG_LONG; kind++) {
        const Type *type = basic_type(kind);
        bool is_signed = type_is_signed(type);
        if ((is_signed ? may_be_signed : may_be_unsigned) &&
            !(value >> (type->size * 8 - is_signed)))
            return type;
    }
    return basic_type(TYPE_UNSIGNED_LONG_LONG);
}

static Node *integer_constant(Parser *p, const CToken *token, const char *digits, unsigned base) {
    const char *at = digits, *end = token->text + token->length;
    uint64_t value = 0;
    bool is_too_large = false;
    for (; at < end && digit_value(*at) < base; at++)
        is_too_large |= __builtin_mul_overflow(value, base, &value) ||
                        __builtin_add_overflow(value, digit_value(*at), &value);
    const char *suffix = at;
    bool is_unsigned = at < end && (*at | 0x20) == 'u';
    at += is_unsigned;
    TypeKind kind = TYPE_INT;
    if (at < end && (*at | 0x20) == 'l') {
        kind = at + 1 < end && at[1] == at[0] ? TYPE_LONG_LONG : TYPE_LONG;
        at += kind == TYPE_LONG ? 1 : 2;
    }
    if (!is_unsigned && at < end && (*at | 0x20) == 'u') {
        is_unsigned = true;
        at++;
    }
    if (at < end || suffix == digits)
        return bad_number(p, token, suffix);
    if (is_too_large)
        return bad_node(p, token->where, "%s does not fit in 64 bits", token_text(p, token));
    const Type *type = type_of_integer(value, kind, !is_unsigned, is_unsigned || base != 10);
    return integer_node(p, type, value, token->where);
}

Node *number_constant(Parser *p) {
    const CToken *token = p->token++;
    const char *text = token->text;
    int prefix = text[0] == '0' && token->length > 1 ? text[1] | 0x20 : 0;
    for (uint32_t i = 0; i < token->length; i++)
        if (text[i] == '.' || (text[i] | 0x20) == (prefix == 'x' ? 'p' : 'e'))
            return floating_constant(p, token, prefix == 'x');
    if (prefix == 'x' || prefix == 'b')
        return integer_constant(p, token, text + 2, prefix == 'x' ? 16 : 2);
    return integer_constant(p, token, text, text[0] == '0' ? 8 : 10);
}

// Turns the text between quotes into the elements of an array.
typedef struct {
    Parser *p;
    const Type *element;
    bool is_for_target; // rather than Unicode
    Bytes bytes;
    Location where;
    bool has_complained;
} Encoder;

static void complain(Encoder *encoder, const char *message) {
    if (!encoder->has_complained)
        ERROR(encoder->p, encoder->where, "%s", message);
    encoder->has_complained = true;
}

static void put_element(Encoder *encoder, uint32_t value) {
    for (uint32_t i = 0; i < encoder->element->size; i++)
        VECTOR_PUSH(encoder->p->arena, &encoder->bytes, (uint8_t)(value >> 8 * i));
}

static void put_utf8(Encoder *encoder, uint32_t code) {
    unsigned more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    put_element(encoder, 0xff80U >> more | code >> 6 * more);
    while (more--)
        put_element(encoder, 0x80 | (code >> 6 * more & 0x3f));
}

static bool is_mapped(const Encoder *encoder) {
    return encoder->is_for_target && encoder->p->has_charmap;
}

static void put_character(Encoder *encoder, uint32_t code) {
    uint32_t size = encoder->element->size;
    if (code <= LAST_ASCII) {
        Parser *p = encoder->p;
        p->is_in_text[code] |= encoder->is_for_target && !p->is_remapped[code];
        put_element(encoder, is_mapped(encoder) ? p->charmap[code] : code);
    } else if (size == 1 && is_mapped(encoder)) {
        complain(encoder, arena_format(encoder->p->arena,
                                       "the target's character set has no U+%04X; write the code "
                                       "of the character that you want, as in \\x5c",
                                       code));
    } else if (size == 1) {
        put_utf8(encoder, code);
    } else if (size == 2 && code > UINT16_MAX) {
        put_element(encoder, FIRST_SURROGATE + ((code - 0x10000) >> 10));
        put_element(encoder, LOW_SURROGATE + (code & 0x3ff));
    } else {
        put_element(encoder, code);
    }
}

// An octal or hexadecimal escape gives a code as it is, and \u or \U a character.
static const char *numeric_escape(Encoder *encoder, const char *at) {
    char letter = *at;
    bool is_universal = letter == 'u' || letter == 'U';
    unsigned base = is_digit(letter) ? 8 : 16, count = 0;
    unsigned most = base == 8 ? 3 : letter == 'u' ? 4 : letter == 'U' ? 8 : UINT32_MAX;
    uint64_t value = 0;
    for (at += base == 16; count < most && digit_value(*at) < base; at++, count++)
        if (value <= UINT32_MAX)
            value = value * base + digit_value(*at);
    if (!count || (is_universal && count < most))
        complain(encoder, "an escape sequence lacks digits");
    else if (!is_universal && value >> 8 * encoder->element->size)
        complain(encoder, "an escape sequence is too large for its type");
    else if (!is_universal)
        put_element(encoder, (uint32_t)value);
    else if (value > LAST_UNICODE || (value >= FIRST_SURROGATE && value <= LAST_SURROGATE))
        complain(encoder, "an escape sequence names no character");
    else
        put_character(encoder, (uint32_t)value);
    return at;
}

static const char *source_character(Encoder *encoder, const char *at) {
    size_t length = (uint8_t)*at <= LAST_ASCII ? 1 : utf8_length(at);
    if (!length) {
        if (is_mapped(encoder) || encoder->element->size > 1)
            complain(encoder, "this text is neither ASCII nor UTF-8");
        put_element(encoder, (uint8_t)*at);
        return at + 1;
    }
    uint32_t code = (uint8_t)*at & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((uint8_t)at[i] & 0x3f);
    put_character(encoder, code);
    return at + length;
}

static const char *escape_sequence(Encoder *encoder, const char *at) {
    static const char LETTERS[] = "abfnrtve\\'\"?", MEANINGS[] = "\a\b\f\n\r\t\v\033\\'\"?";
    if (digit_value(*at) < 8 || *at == 'x' || *at == 'u' || *at == 'U')
        return numeric_escape(encoder, at);
    const char *letter = memchr(LETTERS, *at, sizeof LETTERS - 1);
    if (letter) {
        put_character(encoder, (uint8_t)MEANINGS[letter - LETTERS]);
        return at + 1;
    }
    if (!encoder->has_complained)
        give_warning(encoder->p, WARN_UNKNOWN_ESCAPE_SEQUENCE, encoder->where,
                     "unknown escape sequence '\\%c'", isprint((uint8_t)*at) ? *at : '?');
    return source_character(encoder, at);
}

static const char *next_character(Encoder *encoder, const char *at) {
    return *at == '\\' ? escape_sequence(encoder, at + 1) : source_character(encoder, at);
}

static size_t prefix_length(const CToken *token) {
    return strcspn(token->text, "\"'");
}

static void encode(Encoder *encoder, const CToken *first, const CToken *end) {
    for (const CToken *token = first; token < end; token++) {
        const char *at = token->text + prefix_length(token) + 1;
        encoder->where = token->where;
        while (at < token->text + token->length - 1)
            at = next_character(encoder, at);
    }
}

// u8, u and U ask for Unicode, so only plain and L text is in the target's character set.
static Encoder encoder_for(Parser *p, const CToken *token) {
    int prefix = prefix_length(token) == 1 ? token->text[0] : '"';
    TypeKind kind = prefix == 'L'   ? TYPE_INT
                    : prefix == 'u' ? TYPE_UNSIGNED
                    : prefix == 'U' ? TYPE_UNSIGNED_LONG
                                    : TYPE_CHAR;
    bool is_unicode = (token->text[0] | 0x20) == 'u';
    return (Encoder){p, basic_type(kind), .is_for_target = !is_unicode};
}

Node *character_constant(Parser *p) {
    const CToken *token = p->token++;
    Encoder encoder = encoder_for(p, token);
    encode(&encoder, token, token + 1);
    uint32_t size = encoder.element->size, count = encoder.bytes.count / size;
    if (encoder.has_complained)
        return error_node(p, token->where);
    if (!count)
        return bad_node(p, token->where, "a character constant is empty");
    if (count > (size == 1 ? 2 : 1) || (count > 1 && (uint8_t)token->text[1] > LAST_ASCII))
        return bad_node(p, token->where, "%s does not fit in one character", token_text(p, token));
    if (count > 1)
        give_warning(p, WARN_MULTICHAR, token->where, "%s has two characters",
                     token_text(p, token));
    uint64_t value = 0;
    for (uint32_t i = 0; i < encoder.bytes.count; i++)
        value = size == 1 ? value << 8 | encoder.bytes.at[i]
                          : value | (uint64_t)encoder.bytes.at[i] << 8 * i;
    return integer_node(p, size == 1 ? basic_type(TYPE_INT) : encoder.element, value, token->where);
}

// It joins the unit when its address is taken, which that of an array's initialiser never is.
static Entity *string_entity(Encoder *encoder, Location where) {
    Parser *p = encoder->p;
    put_element(encoder, 0);
    uint32_t size = encoder->bytes.count;
    if (size > MAX_OBJECT_SIZE)
        past_limit(p, where, "this string has too many bytes", MAX_OBJECT_SIZE);
    const Type *type = array_of(p->arena, encoder->element, true, size / encoder->element->size);
    InitialPart *part = ARENA_NEW(p->arena, InitialPart);
    *part =
        (InitialPart){PART_BYTES, where, .size = size, .type = type, .bytes = encoder->bytes.at};
    Initializer *contents = ARENA_NEW(p->arena, Initializer);
    *contents = (Initializer){size, {part, 1, 1}};
    Entity *string = new_entity(p, NULL, type, where);
    string->is_string = true;
    string->initializer = contents;
    return string;
}

static const char *ascii_of(Parser *p, const CToken *first, const CToken *end, bool is_checked) {
    Encoder encoder = {p, basic_type(TYPE_CHAR), .has_complained = is_checked};
    encode(&encoder, first, end);
    put_element(&encoder, 0);
    return (const char *)encoder.bytes.at;
}

// string-literal+
Node *string_literal(Parser *p) {
    const CToken *first = p->token, *prefixed = first;
    for (; next_is(p, TOKEN_STRING); p->token++) {
        size_t length = prefix_length(p->token);
        if (length && prefix_length(prefixed) && memcmp(prefixed->text, p->token->text, 2) != 0)
            ERROR(p, p->token->where, "strings with different prefixes cannot be joined");
        if (length)
            prefixed = p->token;
    }
    Encoder encoder = encoder_for(p, prefixed);
    encode(&encoder, first, p->token);
    Entity *string = string_entity(&encoder, first->where);
    if (encoder.element->size == 1)
        string->ascii = is_mapped(&encoder) ? ascii_of(p, first, p->token, true)
                                            : (const char *)encoder.bytes.at;
    return entity_node(p, string, first->where);
}

const char *plain_string(Parser *p) {
    const CToken *first = p->token;
    if (!next_is(p, TOKEN_STRING))
        expected(p, "a string");
    while (take(p, TOKEN_STRING))
        continue;
    return ascii_of(p, first, p->token, false);
}

void read_lines_of_text(Parser *p, AsmText *assembly) {
    const CToken *token = p->token;
    assembly->text = plain_string(p);
    Encoder encoder = {p, basic_type(TYPE_CHAR), .has_complained = true};
    for (; token < p->token; token++) {
        const char *at = token->text + prefix_length(token) + 1;
        while (at < token->text + token->length - 1) {
            uint32_t column = location_column(token->where);
            column += column ? (uint32_t)(at - token->text) : 0;
            if (!encoder.bytes.count || VECTOR_LAST(&encoder.bytes) == '\n')
                VECTOR_PUSH(p->arena, &assembly->lines,
                            location_at(token->where.origin, location_line(token->where), column));
            at = next_character(&encoder, at);
        }
    }
}

Entity *string_of_text(Parser *p, const char *text, Location where) {
    const Type *element = qualified(p->arena, basic_type(TYPE_CHAR), QUALIFIER_CONST);
    Encoder encoder = {p, element, .is_for_target = true, .where = where};
    for (const char *at = text; *at;)
        at = source_character(&encoder, at);
    Entity *string = string_entity(&encoder, where);
    string->ascii = text;
    return string;
}

CharsetSet find_wrong_charsets(const Parser *p) {
    uint8_t own[UINT8_MAX + 1], other[UINT8_MAX + 1];
    CharsetSet wrong = 0;
    fill_charmap(own, p->charset);
    for (Charset charset = 0; charset <= LAST_CHARSET; charset++) {
        fill_charmap(other, charset);
        for (unsigned code = 0; code <= LAST_ASCII; code++)
            if (p->is_in_text[code] && own[code] != other[code])
                wrong |= (CharsetSet)(1U << charset);
    }
    return wrong;
}
