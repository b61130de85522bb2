// Parses an instruction's operand. How that is written, its *shape*, leaves a choice of addressing
// modes: `lda n,x` is zero page, absolute or far, by the width of n.
#include "as65/assembler.h"
#include "common/other_cpus.h"

const ShapeFacts SHAPES[SHAPE_COUNT] = {
    [SHAPE_NONE] = {{MODE_IMPLIED, MODE_ACCUMULATOR, NO_MODE}, false, NULL},
    [SHAPE_ACCUMULATOR] = {{MODE_ACCUMULATOR, MODE_ACCUMULATOR, NO_MODE}, false, "a"},
    [SHAPE_IMMEDIATE] = {{MODE_IMMEDIATE, MODE_IMMEDIATE, NO_MODE}, true, "#value"},
    [SHAPE_DIRECT] = {{MODE_ZP, MODE_ABS, MODE_FAR}, false, "address"},
    [SHAPE_X] = {{MODE_ZP_X, MODE_ABS_X, MODE_FAR_X}, true, "address,x"},
    [SHAPE_Y] = {{MODE_ZP_Y, MODE_ABS_Y, NO_MODE}, true, "address,y"},
    [SHAPE_INDIRECT] = {{MODE_ZP_INDIRECT, MODE_ABS_INDIRECT, NO_MODE}, false, "(address)"},
    [SHAPE_X_INDIRECT] = {{MODE_ZP_X_INDIRECT, MODE_ABS_X_INDIRECT, NO_MODE}, true, "(address,x)"},
    [SHAPE_INDIRECT_Y] = {{MODE_ZP_INDIRECT_Y, NO_MODE, NO_MODE}, false, "(address),y"},
    [SHAPE_STACK] = {{MODE_STACK, NO_MODE, NO_MODE}, false, "offset,s"},
    [SHAPE_STACK_INDIRECT_Y] = {{MODE_STACK_INDIRECT_Y, NO_MODE, NO_MODE}, false, "(offset,s),y"},
    [SHAPE_INDIRECT_Z] = {{MODE_ZP_INDIRECT_Z, NO_MODE, NO_MODE}, false, "(address),z"},
    [SHAPE_FAR_INDIRECT] = {{MODE_ZP_FAR_INDIRECT, MODE_ABS_FAR_INDIRECT, NO_MODE},
                            false,
                            "[address]"},
    [SHAPE_FAR_INDIRECT_Y] = {{MODE_ZP_FAR_INDIRECT_Y, NO_MODE, NO_MODE}, false, "[address],y"},
    [SHAPE_FAR_INDIRECT_Z] = {{MODE_ZP_FAR_INDIRECT_Z, NO_MODE, NO_MODE}, false, "[address],z"},
};

// The further registers of other CPUs are no reserved words.
static bool accept_register(Assembler *as, const char *name) {
    return as->code.other && accept_word(as, name);
}

static bool accept_stack_pointer(Assembler *as) {
    return accept_register(as, "s") || accept_register(as, "sp");
}

static Shape parse_index(Assembler *as) {
    if (!accept(as, TOKEN_COMMA))
        return SHAPE_DIRECT;
    if (accept(as, TOKEN_X))
        return SHAPE_X;
    if (accept_stack_pointer(as))
        return SHAPE_STACK;
    expect(as, TOKEN_Y, "'x' or 'y'");
    return SHAPE_Y;
}

// Natively, the parentheses may turn out to be only the start of an expression.
static Shape parse_indirection(Assembler *as, Value *value) {
    bool is_bracket = looking_at(as, TOKEN_OPEN_BRACKET);
    Location where = as->token.where;
    advance_token(as);
    *value = parse_factor(as);
    // A macro puts parentheses round whatever its argument is.
    bool is_needless = looking_at(as, TOKEN_CLOSE) && !as->object.origins.at[where.origin].macro;
    *value = continue_expression(as, *value);
    bool has_x = accept(as, TOKEN_COMMA);
    bool has_s = has_x && accept_stack_pointer(as);
    if (has_x && !has_s)
        expect(as, TOKEN_X, "'x'; indexing by y is written (address),y");
    expect(as, is_bracket ? TOKEN_CLOSE_BRACKET : TOKEN_CLOSE, is_bracket ? "']'" : "')'");
    if (has_s) {
        expect(as, TOKEN_COMMA, "',y'");
        expect(as, TOKEN_Y, "'y'");
        return SHAPE_STACK_INDIRECT_Y;
    }
    if (has_x || at_line_end(as))
        return has_x ? SHAPE_X_INDIRECT : SHAPE_INDIRECT;
    bool may_be_expression = as->native && !is_bracket;
    if (accept(as, TOKEN_COMMA)) {
        if (may_be_expression && is_needless && looking_at(as, TOKEN_X) &&
            operand_width(as, *value) != WIDTH_ABSOLUTE)
            FAIL(as, where,
                 "there is no mode (address),x; write (address),y or (address,x), or leave out the "
                 "parentheses");
        if (may_be_expression && accept(as, TOKEN_X))
            return SHAPE_X;
        if (may_be_expression && accept_stack_pointer(as))
            return SHAPE_STACK;
        if (accept_register(as, "z"))
            return SHAPE_INDIRECT_Z;
        expect(as, TOKEN_Y, "'y'");
        return SHAPE_INDIRECT_Y;
    }
    if (!may_be_expression)
        fail_wanting(as, "',y' or the end of the line after an indirect address");
    *value = continue_expression(as, *value);
    return parse_index(as);
}

static Shape parse_far_indirection(Assembler *as, Value *value) {
    *value = parse_expression(as);
    expect(as, TOKEN_CLOSE_BRACKET, "']'");
    if (!accept(as, TOKEN_COMMA))
        return SHAPE_FAR_INDIRECT;
    if (accept_register(as, "z"))
        return SHAPE_FAR_INDIRECT_Z;
    expect(as, TOKEN_Y, "'y'");
    return SHAPE_FAR_INDIRECT_Y;
}

typedef enum {
    FORCES_FAR,
    NO_NAME_FIRST,
    NAME_OF_OPERAND,
    NAME_IN_OPERAND,
} FirstName;

// `lda colour:#0` defines colour as the address of the operand. Only after a name has been read
// does it show whether it is such a one. If not, this parses the rest of its expression.
static FirstName parse_first_name(Assembler *as, Value *value) {
    Token name = as->token;
    if (!token_is_name(name) || !as->native)
        return NO_NAME_FIRST;
    advance_token(as);
    if (looking_at(as, TOKEN_UNNAMED_AHEAD) || looking_at(as, TOKEN_UNNAMED_BEHIND))
        FAIL(as, as->token.where, "write a blank after the ':' of an operand's name");
    if (!looking_at(as, TOKEN_COLON)) {
        *value = require_integer(as, continue_real_expression(as, finish_named_factor(as, name)),
                                 name.where);
        return NAME_IN_OPERAND;
    }
    if (spelled(as, name, "f") && as->code.cpu == CPU_65816 && accept(as, TOKEN_COLON))
        return FORCES_FAR;
    if (spelled(as, name, "f"))
        FAIL(as, name.where,
             "'f:' would force a far address, which this CPU lacks; give the operand another name");
    if (as->code.cpu == CPU_45GS02)
        FAIL(as, name.where,
             "an operand cannot be named on the 45gs02, whose opcodes vary in length");
    Value operand = label_at(as, position_to_name(as, name.where));
    operand.number++;
    define_address(as, reference_to(as, name), operand);
    advance_token(as);
    if (at_line_end(as) || looking_at(as, TOKEN_A))
        fail_wanting(as, "the operand that this names");
    return NAME_OF_OPERAND;
}

Value parse_branch_target(Assembler *as) {
    Value value;
    return parse_first_name(as, &value) == NAME_IN_OPERAND ? value : parse_expression(as);
}

static Shape parse_shape(Assembler *as, Value *value, Width *forced, uint32_t immediate_size) {
    if (at_line_end(as))
        return SHAPE_NONE;
    if (accept(as, TOKEN_A))
        return SHAPE_ACCUMULATOR;
    if (accept(as, TOKEN_HASH)) {
        *value = parse_sized(as, immediate_size);
        return SHAPE_IMMEDIATE;
    }
    if (accept(as, TOKEN_FORCE_ABSOLUTE))
        *forced = WIDTH_ABSOLUTE;
    else if (accept(as, TOKEN_FORCE_ZEROPAGE))
        *forced = WIDTH_ZEROPAGE;
    else if (accept(as, TOKEN_FORCE_FAR))
        *forced = WIDTH_FAR;
    if (*forced && as->native && looking_at(as, TOKEN_HASH))
        fail_wanting(as,
                     "an address; an operand that is patched needs a name other than a, f or z");
    TokenKind opener = as->features & FEATURE_BRACKET_AS_INDIRECT ? TOKEN_OPEN_BRACKET : TOKEN_OPEN;
    if (looking_at(as, opener))
        return parse_indirection(as, value);
    if (as->code.other && accept(as, TOKEN_OPEN_BRACKET))
        return parse_far_indirection(as, value);
    *value = parse_expression(as);
    return parse_index(as);
}

WrittenOperand parse_operand(Assembler *as, uint32_t immediate_size) {
    WrittenOperand operand = {0};
    FirstName first = parse_first_name(as, &operand.value);
    operand.forced = first == FORCES_FAR ? WIDTH_FAR : WIDTH_UNKNOWN;
    operand.is_named = first == NAME_OF_OPERAND;
    operand.shape = first == NAME_IN_OPERAND
                        ? parse_index(as)
                        : parse_shape(as, &operand.value, &operand.forced, immediate_size);
    return operand;
}

void fail_no_mode(Assembler *as, Token mnemonic, Shape shape, Width forced) {
    const char *name = text_of(as, mnemonic.value);
    if (shape == SHAPE_NONE)
        FAIL(as, mnemonic.where, "'%s' needs an operand", name);
    report_error(as->diagnostics, mnemonic.where, "the %s has no '%s %s%s'", cpu_name(as->code.cpu),
                 name, (const char *[]){"", "z:", "a:", "f:"}[forced], SHAPES[shape].spelling);
    if (shape == SHAPE_INDIRECT)
        report_note(as->diagnostics, NOWHERE,
                    "parentheses around a whole operand mean indirection");
    abandon_line(as);
}
