// Parses an instruction's operand and picks its opcode. How the operand is written, its *shape*,
// leaves up to two addressing modes: `lda n,x` is zero page or absolute, by the width of n.
#include "as65/assembler.h"

static const struct {
    Mode narrow, wide;
    const char *spelling;
    bool may_be_negative; // an index wraps round, so table-1,x works for a table at address 0
} SHAPES[] = {
    [SHAPE_NONE] = {MODE_IMPLIED, MODE_ACCUMULATOR, NULL, false},
    [SHAPE_ACCUMULATOR] = {MODE_ACCUMULATOR, MODE_ACCUMULATOR, "a", false},
    [SHAPE_IMMEDIATE] = {MODE_IMMEDIATE, MODE_IMMEDIATE, "#value", true},
    [SHAPE_DIRECT] = {MODE_ZP, MODE_ABS, "address", false},
    [SHAPE_X] = {MODE_ZP_X, MODE_ABS_X, "address,x", true},
    [SHAPE_Y] = {MODE_ZP_Y, MODE_ABS_Y, "address,y", true},
    [SHAPE_INDIRECT] = {MODE_ZP_INDIRECT, MODE_ABS_INDIRECT, "(address)", false},
    [SHAPE_X_INDIRECT] = {MODE_ZP_X_INDIRECT, MODE_ABS_X_INDIRECT, "(address,x)", true},
    [SHAPE_INDIRECT_Y] = {MODE_ZP_INDIRECT_Y, MODE_ZP_INDIRECT_Y, "(address),y", false},
};

static Shape parse_index(Assembler *as) {
    if (!accept(as, TOKEN_COMMA))
        return SHAPE_DIRECT;
    if (accept(as, TOKEN_X))
        return SHAPE_X;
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
    if (has_x)
        expect(as, TOKEN_X, "'x'; indexing by y is written (address),y");
    expect(as, is_bracket ? TOKEN_CLOSE_BRACKET : TOKEN_CLOSE, is_bracket ? "']'" : "')'");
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
        expect(as, TOKEN_Y, "'y'");
        return SHAPE_INDIRECT_Y;
    }
    if (!may_be_expression)
        fail_wanting(as, "',y' or the end of the line after an indirect address");
    *value = continue_expression(as, *value);
    return parse_index(as);
}

typedef enum {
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
    if (spelled(as, name, "f"))
        FAIL(as, name.where,
             "'f:' would force a far address, which this CPU lacks; give the operand another name");
    Value operand = label_at(as, position_to_name(as, name.where));
    operand.number++;
    define_address(as, reference_to(as, name), operand);
    advance_token(as);
    if (at_line_end(as) || looking_at(as, TOKEN_A))
        fail_wanting(as, "the operand that this names");
    return NAME_OF_OPERAND;
}

static Value parse_branch_target(Assembler *as) {
    Value value;
    return parse_first_name(as, &value) == NAME_IN_OPERAND ? value : parse_expression(as);
}

static Shape parse_operand(Assembler *as, Value *value, Width *forced) {
    if (at_line_end(as))
        return SHAPE_NONE;
    if (accept(as, TOKEN_A))
        return SHAPE_ACCUMULATOR;
    if (accept(as, TOKEN_HASH)) {
        *value = parse_sized(as, 1);
        return SHAPE_IMMEDIATE;
    }
    if (accept(as, TOKEN_FORCE_ABSOLUTE))
        *forced = WIDTH_ABSOLUTE;
    else if (accept(as, TOKEN_FORCE_ZEROPAGE))
        *forced = WIDTH_ZEROPAGE;
    if (*forced && as->native && looking_at(as, TOKEN_HASH))
        fail_wanting(as,
                     "an address; an operand that is patched needs a name other than a, f or z");
    TokenKind opener = as->features & FEATURE_BRACKET_AS_INDIRECT ? TOKEN_OPEN_BRACKET : TOKEN_OPEN;
    if (looking_at(as, opener))
        return parse_indirection(as, value);
    *value = parse_expression(as);
    return parse_index(as);
}

_Noreturn static void fail_no_mode(Assembler *as, Token mnemonic, Shape shape, Width forced) {
    const char *name = mnemonic_name(word_of(as, mnemonic.value)->code);
    if (shape == SHAPE_NONE)
        FAIL(as, mnemonic.where, "'%s' needs an operand", name);
    report_error(as->diagnostics, mnemonic.where, "the %s has no '%s %s%s'", cpu_name(as->code.cpu),
                 name, (const char *[]){"", "z:", "a:"}[forced], SHAPES[shape].spelling);
    if (shape == SHAPE_INDIRECT)
        report_note(as->diagnostics, NOWHERE,
                    "parentheses around a whole operand mean indirection");
    abandon_line(as);
}

static Item instruction_item(InstructionId id, Operand operand, Location where) {
    return (Item){.operand = operand,
                  .where = where,
                  .size = INSTRUCTIONS[id].size,
                  .instruction = id,
                  .kind = ITEM_INSTRUCTION};
}

// For the shapes that have no width to choose.
static void emit_single_form(Assembler *as, Token mnemonic, const InstructionId *forms, Shape shape,
                             Value value, Width forced) {
    InstructionId id = forms[SHAPES[shape].narrow];
    id = id == NO_INSTRUCTION ? forms[SHAPES[shape].wide] : id;
    if (id == NO_INSTRUCTION || forced == WIDTH_ABSOLUTE)
        fail_no_mode(as, mnemonic, shape, forced);
    ItemFlags flags = as->native && SHAPES[shape].may_be_negative ? ITEM_SIGNED : 0;
    emit_opcode(as, ITEM_INSTRUCTION, id, value, mnemonic.where)->flags = flags;
}

static void emit_either_width(Assembler *as, Token mnemonic, const InstructionId *forms,
                              Shape shape, Value value, Width forced) {
    InstructionId narrow = forced == WIDTH_ABSOLUTE ? NO_INSTRUCTION : forms[SHAPES[shape].narrow];
    InstructionId wide = forced == WIDTH_ZEROPAGE ? NO_INSTRUCTION : forms[SHAPES[shape].wide];
    if (narrow == NO_INSTRUCTION && wide == NO_INSTRUCTION)
        fail_no_mode(as, mnemonic, shape, forced);

    bool has_choice = narrow != NO_INSTRUCTION && wide != NO_INSTRUCTION;
    Width width = has_choice               ? operand_width(as, value)
                  : wide == NO_INSTRUCTION ? WIDTH_ZEROPAGE
                                           : WIDTH_ABSOLUTE;
    InstructionId id = width == WIDTH_ZEROPAGE ? narrow : wide;
    ItemKind kind = width == WIDTH_UNKNOWN ? ITEM_OPEN_WIDTH : ITEM_INSTRUCTION;
    Item *item = emit_opcode(as, kind, id, value, mnemonic.where);
    if (!as->native)
        return;
    item->flags =
        (has_choice ? ITEM_FREE_WIDTH : 0) | (SHAPES[shape].may_be_negative ? ITEM_SIGNED : 0);
    if (item->operand.symbol && INSTRUCTIONS[id].access & ACCESS_WRITE && shape <= SHAPE_Y)
        VECTOR_PUSH(as->arena, &as->code.stores, item->operand);
}

static void emit_ordinary(Assembler *as, Token mnemonic, const InstructionId *forms, Shape shape,
                          Value value, Width forced) {
    if (shape < SHAPE_DIRECT || shape == SHAPE_INDIRECT_Y)
        emit_single_form(as, mnemonic, forms, shape, value, forced);
    else
        emit_either_width(as, mnemonic, forms, shape, value, forced);
}

static void assemble_ordinary(Assembler *as, Token mnemonic, const InstructionId *forms) {
    Value value = {0};
    Width forced = WIDTH_UNKNOWN;
    FirstName first = parse_first_name(as, &value);
    Shape shape = first == NAME_IN_OPERAND ? parse_index(as) : parse_operand(as, &value, &forced);
    // What is written there says nothing of what will be stored.
    if (first == NAME_OF_OPERAND && !forced && SHAPES[shape].wide != SHAPES[shape].narrow &&
        shape >= SHAPE_DIRECT && forms[SHAPES[shape].wide] != NO_INSTRUCTION)
        forced = WIDTH_ABSOLUTE;
    emit_ordinary(as, mnemonic, forms, shape, value, forced);
}

static Operand parse_address(Assembler *as) {
    return operand_of(as, parse_expression(as));
}

static void assemble_bit_branch(Assembler *as, InstructionId id, Location where) {
    accept(as, TOKEN_FORCE_ZEROPAGE);
    Item item = instruction_item(id, parse_address(as), where);
    item.size = 2;
    expect(as, TOKEN_COMMA, "',' and the branch's target");
    emit_here(as, item);
    Operand target = parse_address(as); // as in ca65, a * in it is the address of its own byte
    emit_here(as, (Item){.operand = target, .where = where, .size = 1, .kind = ITEM_DISPLACEMENT});
}

// In native syntax the size is known now if the target is behind us, and is otherwise left to the
// linker. ca65's macro is short only for a label behind it, and reaches one byte less than it
// could.
static void assemble_long_branch(Assembler *as, InstructionId id, Location where) {
    bool is_number = looking_at(as, TOKEN_NUMBER);
    Value target = parse_expression(as);
    Item item = instruction_item(id, operand_of(as, target), where);
    item.kind = ITEM_LONG_BRANCH;
    int64_t distance = 0;
    bool is_known = known_displacement(as, current_position(as), target, &distance);
    distance -= SHORT_BRANCH_SIZE;
    if (!as->native) {
        item.flags = ITEM_FIXED_SIZE;
        item.size =
            is_known && !is_number && distance > INT8_MIN ? SHORT_BRANCH_SIZE : LONG_BRANCH_SIZE;
    } else if (is_known && distance < 0) {
        item.flags = ITEM_FIXED_SIZE;
        item.size = distance >= INT8_MIN ? SHORT_BRANCH_SIZE : LONG_BRANCH_SIZE;
    }
    emit_here(as, item);
}

static bool is_return(Mnemonic mnemonic) {
    return mnemonic == OP_RTS || mnemonic == OP_RTI;
}

void assemble_instruction(Assembler *as, Token mnemonic) {
    const Word *word = word_of(as, mnemonic.value);
    const InstructionId *forms = as->code.encodings.ids[word->code];
    Location where = mnemonic.where;
    if (is_return(word->code) && accept_written_exit(as, mnemonic))
        return;
    if (word->form == FORM_LONG_BRANCH)
        assemble_long_branch(as, forms[MODE_RELATIVE], where);
    else if (word->form == FORM_ACCUMULATOR)
        emit_here(as, instruction_item(forms[MODE_ACCUMULATOR], (Operand){0}, where));
    else if (forms[MODE_RELATIVE] != NO_INSTRUCTION)
        emit_opcode(as, ITEM_INSTRUCTION, forms[MODE_RELATIVE], parse_branch_target(as), where);
    else if (forms[MODE_ZP_RELATIVE] != NO_INSTRUCTION)
        assemble_bit_branch(as, forms[MODE_ZP_RELATIVE], where);
    else
        assemble_ordinary(as, mnemonic, forms);
}

// For the fast path: false if assemble_instruction treats this mnemonic and shape specially, as it
// does a branch to `#1` or an rts with an operand.
bool is_parsed_as_usual(const Assembler *as, Mnemonic mnemonic, Shape shape) {
    if (as->code.encodings.ids[mnemonic][MODE_RELATIVE] != NO_INSTRUCTION)
        return shape == SHAPE_DIRECT;
    return shape == SHAPE_NONE || !is_return(mnemonic);
}

// The rest of assemble_instruction, once such an operand has been read.
void assemble_parsed(Assembler *as, Token mnemonic, Shape shape, Value value) {
    Mnemonic code = word_of(as, mnemonic.value)->code;
    const InstructionId *forms = as->code.encodings.ids[code];
    if (shape == SHAPE_DIRECT && forms[MODE_RELATIVE] != NO_INSTRUCTION)
        emit_opcode(as, ITEM_INSTRUCTION, forms[MODE_RELATIVE], value, mnemonic.where);
    else if (shape != SHAPE_NONE || !is_return(code) || !accept_written_exit(as, mnemonic))
        emit_ordinary(as, mnemonic, forms, shape, value, WIDTH_UNKNOWN);
}

Item return_item(const Assembler *as) {
    return instruction_item(as->code.encodings.ids[OP_RTS][MODE_IMPLIED], (Operand){0},
                            as->code.statement.where);
}
