// Parses the `[...]` of statements and arguments. The width of `[hero+Hero.gold]` comes from a name
// in it that may not be defined yet, so the terms of the address are kept until the end of the
// file; finish/operand_widths.c goes on from there.
#include "as65/assembler.h"

#include <string.h>

static Value parse_summand(Assembler *as, bool is_subtracted) {
    bool is_name = token_is_name(as->token) || looking_at(as, TOKEN_MEMBER);
    Value value = parse_factor(as);
    is_name &= BINARY[as->token.kind].level != LEVEL_PRODUCT && !is_subtracted;
    EntryId name = is_name ? VECTOR_LAST(&as->symbols.mentions) : NO_ENTRY;
    value = continue_product(as, value);
    Value term = is_subtracted && !value.base ? number_value(wrapping_product(value.number, -1))
                 : is_subtracted              ? apply(as, EXPR_NEGATE, value)
                                              : value;
    VECTOR_PUSH(as->arena, &as->code.summands, (Summand){term, name});
    return value;
}

// Parses further terms. If another operator follows them, the address is no sum, and its terms are
// dropped.
static Value continue_sum(Assembler *as, Value sum, uint32_t first_summand) {
    while (looking_at(as, TOKEN_PLUS) || looking_at(as, TOKEN_MINUS)) {
        bool subtracts = looking_at(as, TOKEN_MINUS);
        advance_token(as);
        sum = combine(as, subtracts ? EXPR_SUBTRACT : EXPR_ADD, sum, parse_summand(as, subtracts));
    }
    if (BINARY[as->token.kind].level)
        as->code.summands.count = first_summand;
    return continue_expression(as, sum);
}

static bool index_value_follows(Assembler *as) {
    return looking_at(as, TOKEN_OPEN_BRACKET) || looking_at(as, TOKEN_OPEN) ||
           looking_at(as, TOKEN_A) || width_named(as, as->token) || cast_follows(as);
}

// What follows the '[' and any prefix, up to the ']', or to an index that is neither X nor Y.
// Returns the source of the form.
static unsigned parse_address(Assembler *as, Value *address, ItemFlags *flags) {
    uint32_t first = as->code.summands.count;
    if (looking_at(as, TOKEN_OPEN_BRACKET))
        fail_wanting(as, "an address; what a pointer leads to is [(pointer),y]");
    bool is_enclosed = accept(as, TOKEN_OPEN);
    *address = continue_sum(as, parse_summand(as, false), first);
    if (is_enclosed) {
        expect(as, TOKEN_CLOSE, "')'; the only indirect argument is [(pointer),y]");
        if (looking_at(as, TOKEN_CLOSE_BRACKET))
            FAIL(as, as->token.where, "expected ',y'; the only indirect argument is [(pointer),y]");
        is_enclosed = looking_at(as, TOKEN_COMMA);
        if (BINARY[as->token.kind].level == LEVEL_PRODUCT)
            as->code.summands.count = first;
        *address = continue_sum(as, continue_product(as, *address), first);
    }
    unsigned source = ARGUMENT_MEMORY;
    if (accept(as, TOKEN_COMMA)) {
        if (!is_enclosed && index_value_follows(as)) {
            *flags |= ITEM_BY_VALUE;
            return ARGUMENT_MEMORY_X;
        }
        source = looking_at(as, TOKEN_X) ? ARGUMENT_MEMORY_X
                 : is_enclosed           ? ARGUMENT_INDIRECT_Y
                                         : ARGUMENT_MEMORY_Y;
        expect(
            as, source == ARGUMENT_MEMORY_X ? TOKEN_X : TOKEN_Y,
            is_enclosed
                ? "'y'"
                : "'x' or 'y'; other indexes are written [name+3], [name,[i]] or [name,(value)]");
        if (BINARY[as->token.kind].level)
            fail_wanting(as, "']'; write [name+1,x], or put the index in parentheses");
    }
    if (looking_at(as, TOKEN_OPEN_BRACKET))
        fail_wanting(
            as, "']'; an element is written [name,x] or [name+3], and its member [name.member,x]");
    expect(as, TOKEN_CLOSE_BRACKET, "']'");
    return source;
}

// The parameter at an address that the rest of a [...] names, if it is one of the proc around.
static const Parameter *named_parameter(Assembler *as) {
    Token name = as->token;
    if (name.kind != TOKEN_NAME || peek_line(as)->at[1].kind != TOKEN_CLOSE_BRACKET ||
        find_visible(as, as->symbols.scope, name.value) !=
            find_visible(as, as->code.proc_scope, name.value))
        return NULL;
    Parameters parameters = proc_parameters(&as->object, &as->object.procs.at[as->code.proc]);
    FOR_EACH (parameter, &parameters)
        if (parameter->low.kind == PLACE_MEMORY &&
            strcmp(parameter->name, text_of(as, name.value)) == 0)
            return parameter;
    return NULL;
}

// A parameter's name has the parameter's width, whatever its address was declared as.
static unsigned implied_width(Assembler *as, TypeCode *type) {
    const Parameter *parameter = named_parameter(as);
    if (!parameter)
        return 0;
    *type = parameter->type;
    if (parameter_width(parameter) == 1)
        return ARGUMENT_BYTE;
    if (parameter->is_split)
        FAIL(as, as->token.where,
             "the bytes of '%s' lie apart; load them into a pair of registers, and pass that",
             parameter->name);
    return ARGUMENT_WORD;
}

// The part of a form that `byte` or `word` gives; 0 for any other word.
unsigned width_named(const Assembler *as, Token word) {
    return spelled(as, word, "byte")   ? ARGUMENT_BYTE
           : spelled(as, word, "word") ? ARGUMENT_WORD
                                       : 0;
}

// The form of a pair such as `ax`; 0 for any other word.
unsigned register_pair_form(const Assembler *as, Token word) {
    PlaceKind high, low;
    if (!is_register_pair(as, word, &high, &low))
        return 0;
    return (ARGUMENT_A + low - PLACE_A) | ARGUMENT_HIGH_A * (1 + high - PLACE_A);
}

// Parses what follows a '[', into a note that has its place and any width or type. The address is a
// new entry, whose extent is its number in code.addresses. With ITEM_BY_VALUE, the index comes
// next.
Item parse_memory(Assembler *as, Item note) {
    Value address;
    Location where = as->token.where;
    unsigned size = accept(as, TOKEN_FORCE_ABSOLUTE)   ? ARGUMENT_ABSOLUTE
                    : accept(as, TOKEN_FORCE_ZEROPAGE) ? ARGUMENT_ZEROPAGE
                                                       : 0;
    unsigned width = note.form ? note.form : implied_width(as, &note.type);
    ItemRange summands = {.first = as->code.summands.count};
    bool was_listing = as->symbols.lists_mentions;
    as->symbols.lists_mentions = true;
    unsigned source = parse_address(as, &address, &note.flags);
    as->symbols.lists_mentions = was_listing;
    if (size == ARGUMENT_ABSOLUTE && source == ARGUMENT_INDIRECT_Y)
        FAIL(as, where, "a pointer is in zero page, so it cannot be a:");
    if (size == ARGUMENT_ZEROPAGE && source == ARGUMENT_MEMORY_Y)
        FAIL(as, where, "only X indexes within zero page, so this cannot be z:");
    summands.end = as->code.summands.count;
    note.operand.symbol = entry_for_value(as, address);
    entry_at(as, note.operand.symbol)->extent = as->code.addresses.count;
    VECTOR_PUSH(as->arena, &as->code.addresses, summands);
    note.form = (ArgumentForm)(source | width | (source == ARGUMENT_INDIRECT_Y ? 0 : size));
    note.kind = ITEM_ARGUMENT;
    return note;
}

// As in `i8[dx]`, `u8.8[(p),y]` and `i8(a)`. Before a parenthesis, a name of the program wins.
bool cast_follows(Assembler *as) {
    if (!number_type_follows(as))
        return false;
    bool is_own = find_visible(as, as->symbols.scope, as->token.value);
    const Token *next = peek_line(as)->at + 1;
    if (next[0].kind == TOKEN_MEMBER && next[1].kind == TOKEN_NUMBER)
        next += 2;
    return next->kind == TOKEN_OPEN_BRACKET || (next->kind == TOKEN_OPEN && !is_own);
}

Item parse_cast(Assembler *as) {
    Item note = {.where = as->token.where, .kind = ITEM_ARGUMENT};
    note.type = parse_number_type(as);
    if (accept(as, TOKEN_OPEN_BRACKET)) {
        note.form = width_of_type(note.type);
        return parse_memory(as, note);
    }
    expect(as, TOKEN_OPEN, "'('");
    if (looking_at(as, TOKEN_OPEN_BRACKET))
        FAIL(as, as->token.where,
             "a cast converts nothing: write i8[name] to read memory as that type, or assign the "
             "value to a variable of it");
    bool is_single = token_is_register(as->token);
    note.form = (ArgumentForm)(is_single ? ARGUMENT_A + (unsigned)(as->token.kind - TOKEN_A)
                                         : register_pair_form(as, as->token));
    if (!note.form || number_type(note.type).size != (is_single ? 1 : 2))
        FAIL(as, as->token.where,
             "expected registers as wide as the type, as in i8(a) or u8.8(ax); memory is written "
             "i8[name]");
    advance_token(as);
    expect(as, TOKEN_CLOSE, "')'");
    return note;
}
