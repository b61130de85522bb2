// Parses expressions by precedence climbing, with ca65's precedence. values.c folds the result.
#include "as65/assembler.h"

const BinaryOperator BINARY[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = {LEVEL_OR, EXPR_OR},
    [TOKEN_AND] = {LEVEL_AND, EXPR_AND},
    [TOKEN_XOR] = {LEVEL_AND, EXPR_XOR},
    [TOKEN_EQUAL] = {LEVEL_COMPARISON, EXPR_EQUAL},
    [TOKEN_NOT_EQUAL] = {LEVEL_COMPARISON, EXPR_NOT_EQUAL},
    [TOKEN_LESS] = {LEVEL_COMPARISON, EXPR_LESS},
    [TOKEN_LESS_EQUAL] = {LEVEL_COMPARISON, EXPR_LESS_EQUAL},
    [TOKEN_GREATER] = {LEVEL_COMPARISON, EXPR_GREATER},
    [TOKEN_GREATER_EQUAL] = {LEVEL_COMPARISON, EXPR_GREATER_EQUAL},
    [TOKEN_PLUS] = {LEVEL_SUM, EXPR_ADD},
    [TOKEN_MINUS] = {LEVEL_SUM, EXPR_SUBTRACT},
    [TOKEN_BAR] = {LEVEL_SUM, EXPR_BIT_OR},
    [TOKEN_STAR] = {LEVEL_PRODUCT, EXPR_MULTIPLY},
    [TOKEN_SLASH] = {LEVEL_PRODUCT, EXPR_DIVIDE},
    [TOKEN_MOD] = {LEVEL_PRODUCT, EXPR_MODULO},
    [TOKEN_AMPERSAND] = {LEVEL_PRODUCT, EXPR_BIT_AND},
    [TOKEN_CARET] = {LEVEL_PRODUCT, EXPR_BIT_XOR},
    [TOKEN_SHIFT_LEFT] = {LEVEL_PRODUCT, EXPR_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT] = {LEVEL_PRODUCT, EXPR_SHIFT_RIGHT},
};

const uint8_t UNARY[TOKEN_KIND_COUNT] = {
    [TOKEN_MINUS] = EXPR_NEGATE,      [TOKEN_TILDE] = EXPR_COMPLEMENT, [TOKEN_LESS] = EXPR_LOW_BYTE,
    [TOKEN_GREATER] = EXPR_HIGH_BYTE, [TOKEN_CARET] = EXPR_BANK_BYTE,
};

static Value parse_operators_above(Assembler *as, Value left, Level floor);

// `!` binds loosest, so it takes all that follows. Whoever knows another language reads `!a && b`
// the other way. Macros are let be, since those of ca65's packages count on it.
static Value parse_negation(Assembler *as) {
    Location where = expect(as, TOKEN_NOT, "'!'").where;
    Value value = parse_operators_above(as, parse_real_factor(as), LEVEL_AND);
    if (BINARY[as->token.kind].level && as->native && !as->object.origins.at[where.origin].macro)
        FAIL(as, where,
             "this 'not' would cover all that follows it; write (!a) && b, or !(a && b)");
    return apply(as, EXPR_NOT, continue_expression(as, value));
}

// Whatever holds a further factor or expression.
static Value parse_compound(Assembler *as) {
    Operator unary = UNARY[as->token.kind];
    if (looking_at(as, TOKEN_FUNCTION))
        return parse_function(as);
    if (unary) {
        advance_token(as);
        return apply(as, unary, parse_real_factor(as));
    }
    if (accept(as, TOKEN_PLUS))
        return parse_real_factor(as);
    if (looking_at(as, TOKEN_NOT))
        return parse_negation(as);
    if (as->native && looking_at(as, TOKEN_OPEN_BRACKET))
        fail_wanting(as, "a value that is known at build time; memory is read only by statements "
                         "such as .let and .when, and no function takes it");
    expect(as, TOKEN_OPEN, "an expression");
    Value value = parse_real_expression(as);
    expect(as, TOKEN_CLOSE, "')'");
    return value;
}

Value finish_named_factor(Assembler *as, Token first) {
    if (looking_at(as, TOKEN_OPEN) && first.kind == TOKEN_NAME &&
        word_of(as, first.value)->function)
        return parse_own_function(as, first);
    return use_real_reference(as, finish_reference(as, first));
}

OUT_OF_LINE static Value value_of_literal(Assembler *as, Token token) {
    return real_value(as, real_from_decimal(text_of(as, token.value)), token.where);
}

Value parse_real_factor(Assembler *as) {
    Token token = as->token;
    Value value;
    switch (token.kind) {
    case TOKEN_NAME:
    case TOKEN_CHEAP_NAME:
    case TOKEN_MEMBER: advance_token(as); return finish_named_factor(as, token);
    case TOKEN_REAL: value = value_of_literal(as, token); break;
    case TOKEN_ARGUMENT: value = as->symbols.arguments.at[token.value]; break;
    case TOKEN_NUMBER: value = number_value(token.value); break;
    case TOKEN_CHARACTER: value = number_value(as->code.charmap[token.value]); break;
    case TOKEN_STRING:
        if (name_of(as, token.value)->length != 1 || !(as->features & FEATURE_LOOSE_CHAR_TERM))
            FAIL(as, token.where, "expected a number, not a string; a character is written 'c'");
        value = number_value(as->code.charmap[(uint8_t)*text_of(as, token.value)]);
        break;
    case TOKEN_STAR:
    case TOKEN_DOLLAR:
        value = label_at(as, as->code.statement.name.name ? position_to_name(as, token.where)
                                                          : current_position(as));
        break;
    case TOKEN_UNNAMED_AHEAD:
    case TOKEN_UNNAMED_BEHIND: value = use_unnamed_label(as, token); break;
    default:
        nest(as);
        value = parse_compound(as);
        as->nesting--;
        return value;
    }
    advance_token(as);
    return value;
}

Value parse_factor(Assembler *as) {
    Location where = as->token.where;
    return require_integer(as, parse_real_factor(as), where);
}

static Value parse_operators_above(Assembler *as, Value left, Level floor) {
    while (BINARY[as->token.kind].level > floor) {
        BinaryOperator binary = BINARY[as->token.kind];
        Location where = as->token.where;
        advance_token(as);
        Value right = parse_operators_above(as, parse_real_factor(as), binary.level);
        left = is_real(left) || is_real(right) ? combine_reals(as, binary.op, left, right, where)
                                               : combine(as, binary.op, left, right);
    }
    return left;
}

// Parses the rest of a product whose first factor has been read, up to a sign or anything looser.
Value continue_product(Assembler *as, Value first) {
    Location where = as->token.where;
    return require_integer(as, parse_operators_above(as, first, LEVEL_SUM), where);
}

// Parses the rest of an expression whose first factor has been read.
Value continue_real_expression(Assembler *as, Value first) {
    return BINARY[as->token.kind].level ? parse_operators_above(as, first, LEVEL_NONE) : first;
}

Value continue_expression(Assembler *as, Value first) {
    Location where = as->token.where;
    return require_integer(as, continue_real_expression(as, first), where);
}

Value parse_real_expression(Assembler *as) {
    return continue_real_expression(as, parse_real_factor(as));
}

Value parse_expression(Assembler *as) {
    Location where = as->token.where;
    return require_integer(as, parse_real_expression(as), where);
}
