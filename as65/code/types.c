// Parses the names of types. None is reserved: `u8` is a type only where nothing else could stand,
// or where the program has not given that name a meaning.
#include "as65/assembler.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The number in `u16` or `bcd6`; -1 if the token is no such word.
static long number_in_name(const Assembler *as, Token token) {
    if (token.kind != TOKEN_NAME)
        return -1;
    const char *text = text_of(as, token.value);
    size_t letters = strncasecmp(text, "bcd", 3) == 0 ? 3 : *text && strchr("uiUI", *text);
    size_t digits = strspn(text + letters, "0123456789");
    bool is_type = letters && (digits || letters == 3) && digits <= 2 && !text[letters + digits];
    return is_type ? strtol(text + letters, NULL, 10) : -1;
}

bool number_type_follows(const Assembler *as) {
    return as->native && number_in_name(as, as->token) >= 0;
}

TypeCode parse_number_type(Assembler *as) {
    Token word = as->token;
    long number = number_in_name(as, word);
    if (number < 0)
        fail_wanting(as, "a type, such as u8, i16, u8.8 or bcd6");
    char letter = (char)(*text_of(as, word.value) | 0x20);
    advance_token(as);
    if (letter == 'b') {
        if (number % 2 || number < 2 || number > 2L * MAX_NUMBER_SIZE)
            FAIL(as, word.where, "write bcd2, bcd4, bcd6 or bcd8, for that many digits");
        return type_code((NumberType){(uint8_t)(number / 2), .is_decimal = true});
    }
    long fraction = accept(as, TOKEN_MEMBER)
                        ? expect(as, TOKEN_NUMBER, "the number of bits after the point").value
                        : 0;
    long bits = number + fraction;
    if (bits % 8 || bits < 8 || bits > 8L * MAX_NUMBER_SIZE || fraction > MAX_FRACTION_BITS)
        FAIL(as, word.where,
             "a type has 8, 16, 24 or 32 bits in all, and at most %d after the point, as in u16 or "
             "i8.8",
             MAX_FRACTION_BITS);
    return type_code(
        (NumberType){(uint8_t)(bits / 8), (uint8_t)fraction, .is_signed = letter == 'i'});
}

static bool record_follows(const Assembler *as) {
    return looking_at(as, TOKEN_NAME) &&
           scope_at(as, find_visible_scope(as, as->symbols.scope, as->token.value))->is_record;
}

// Where a size could stand too. `Name.member` is one.
bool variable_type_follows(Assembler *as) {
    if (!as->native || !looking_at(as, TOKEN_NAME) ||
        find_visible(as, as->symbols.scope, as->token.value))
        return false;
    if (!record_follows(as) && !number_type_follows(as))
        return false;
    const Token *next = peek_line(as)->at + 1;
    return next[0].kind != TOKEN_MEMBER || next[1].kind == TOKEN_NUMBER;
}

static ScopeId parse_record(Assembler *as) {
    const Token *next = peek_line(as)->at + 1;
    if (looking_at(as, TOKEN_NAME) ? next[0].kind == TOKEN_MEMBER && next[1].kind == TOKEN_NUMBER
                                   : !looking_at(as, TOKEN_MEMBER))
        fail_wanting(as, "a type, such as u8, i16, u8.8, bcd6 or the name of a .struct");
    Reference name = parse_reference(as);
    ScopeId record = find_referenced_scope(as, name);
    if (scope_at(as, record)->is_record)
        return record;
    report_error(as->diagnostics, name.where, "'%s' is not a type", text_of(as, name.name));
    report_note(
        as->diagnostics, NOWHERE,
        "write one such as u8, i16, u8.8 or bcd6, or the name of a .struct above this line");
    abandon_line(as);
}

VariableType parse_variable_type(Assembler *as) {
    if (!as->native)
        FAIL(as, as->code.statement.where, "types are not part of ca65's syntax; write .res");
    VariableType type = {0};
    if (number_type_follows(as) && !record_follows(as))
        type.number = parse_number_type(as);
    else
        type.record = parse_record(as);
    if (accept(as, TOKEN_OPEN_BRACKET)) {
        type.length = parse_bounded(as, "the length of an array", 1, MAX_ELEMENTS);
        expect(as, TOKEN_CLOSE_BRACKET, "']'");
        if (looking_at(as, TOKEN_OPEN_BRACKET))
            FAIL(as, as->token.where,
                 "an array has one dimension; multiply the lengths, and write [name,(y * 4 + x)]");
    }
    return type;
}

uint32_t variable_type_size(const Assembler *as, VariableType type) {
    uint64_t size = type.record ? scope_at(as, type.record)->extent : number_type(type.number).size;
    size *= type.length ? type.length : 1;
    return size > MAX_UNIT_SIZE ? MAX_UNIT_SIZE + 1 : (uint32_t)size;
}

// A constant has a type only if it is real, or too large for a word.
Item constant_note(Assembler *as, Value value, Location where) {
    Item note = {.where = where, .kind = ITEM_ARGUMENT};
    NumberType type = {.size = MAX_NUMBER_SIZE};
    int64_t units = value.number;
    if (is_real(value)) {
        units = scale_constant(as, value, REAL_FRACTION_BITS, where);
        type.fraction = units % 256 ? REAL_FRACTION_BITS : REAL_FRACTION_BITS - 8;
        units = rescaled(units, REAL_FRACTION_BITS, type.fraction);
        note.flags = ITEM_EXACT;
    } else if (value.base || value_fits(units, 2, true)) {
        note.operand = operand_of(as, value);
        note.flags = as->native && value.tree_low ? ITEM_INEXACT : 0;
        return note;
    }
    if (!value_fits(units, MAX_NUMBER_SIZE, true))
        FAIL(as, where, "this constant does not fit in 32 bits");
    type.is_signed = units < 0;
    note.type = type_code(type);
    note.operand.addend = (int32_t)units;
    return note;
}
