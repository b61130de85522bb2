// Picks the opcode of an instruction of the 6502 or the 65C02, and makes its item.
#include "as65/assembler.h"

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
    InstructionId id = forms[SHAPES[shape].modes[0]];
    id = id == NO_INSTRUCTION && shape == SHAPE_NONE ? forms[MODE_ACCUMULATOR] : id;
    if (id == NO_INSTRUCTION || forced >= WIDTH_ABSOLUTE)
        fail_no_mode(as, mnemonic, shape, forced);
    ItemFlags flags = as->native && SHAPES[shape].may_be_negative ? ITEM_SIGNED : 0;
    if (as->native && shape == SHAPE_IMMEDIATE && !value.base && counts_records(value))
        flags |= ITEM_RECORD_STEP;
    emit_opcode(as, ITEM_INSTRUCTION, id, value, mnemonic.where)->flags = flags;
}

static void emit_either_width(Assembler *as, Token mnemonic, const InstructionId *forms,
                              Shape shape, Value value, Width forced) {
    InstructionId narrow =
        forced == WIDTH_ABSOLUTE ? NO_INSTRUCTION : forms[SHAPES[shape].modes[0]];
    InstructionId wide = forced == WIDTH_ZEROPAGE ? NO_INSTRUCTION : forms[SHAPES[shape].modes[1]];
    if ((narrow == NO_INSTRUCTION && wide == NO_INSTRUCTION) || forced == WIDTH_FAR)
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

// The 6502 takes both bytes of the pointer in `jmp (p)` from one page. The later ca65 makes an
// error of what is otherwise the linker's warning.
void require_pointer_in_page(Assembler *as, Value pointer, Location where) {
    if (!as->is_newer || as->options->relaxes_checks ||
        !(as->code.cpu & (CPU_6502 | CPU_6502X | CPU_6502DTV)))
        return;
    Value is_safe =
        combine(as, EXPR_NOT_EQUAL, apply(as, EXPR_LOW_BYTE, pointer), number_value(UINT8_MAX));
    Assertion assertion = {.condition = operand_of(as, is_safe),
                           .message = "this pointer crosses a page, which the 6502's jmp does not",
                           .where = where,
                           .unit = enclosing_unit(as)};
    VECTOR_PUSH(as->arena, &as->code.assertions, (PendingAssertion){.assertion = assertion});
}

static void emit_ordinary(Assembler *as, Token mnemonic, const InstructionId *forms, Shape shape,
                          Value value, Width forced) {
    if (shape == SHAPE_INDIRECT)
        require_pointer_in_page(as, value, mnemonic.where);
    if (shape < SHAPE_DIRECT || shape == SHAPE_INDIRECT_Y)
        emit_single_form(as, mnemonic, forms, shape, value, forced);
    else
        emit_either_width(as, mnemonic, forms, shape, value, forced);
}

static void assemble_ordinary(Assembler *as, Token mnemonic, const InstructionId *forms) {
    WrittenOperand operand = parse_operand(as, 1);
    Shape shape = operand.shape;
    if (word_of(as, mnemonic.value)->code == OP_BRK && operand.forced < WIDTH_ABSOLUTE &&
        (shape == SHAPE_IMMEDIATE || shape == SHAPE_DIRECT)) { // the byte that its handler may read
        emit_here(as, instruction_item(forms[MODE_IMPLIED], (Operand){0}, mnemonic.where));
        emit_value(as, operand.value, 1, mnemonic.where);
        return;
    }
    // What is written there says nothing of what will be stored.
    if (operand.is_named && !operand.forced && shape >= SHAPE_DIRECT && shape != SHAPE_INDIRECT_Y &&
        forms[SHAPES[shape].modes[1]] != NO_INSTRUCTION)
        operand.forced = WIDTH_ABSOLUTE;
    emit_ordinary(as, mnemonic, forms, shape, operand.value, operand.forced);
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
bool is_short_long_branch(Assembler *as, Value target, bool is_number, bool *is_settled) {
    int64_t distance = 0;
    bool is_known = known_displacement(as, current_position(as), target, &distance);
    distance -= SHORT_BRANCH_SIZE;
    *is_settled = !as->native || (is_known && distance < 0);
    return *is_settled && is_known &&
           (as->native ? distance >= INT8_MIN : !is_number && distance > INT8_MIN);
}

static void assemble_long_branch(Assembler *as, InstructionId id, Location where) {
    bool is_number = looking_at(as, TOKEN_NUMBER), is_settled;
    Value target = parse_expression(as);
    Item item = instruction_item(id, operand_of(as, target), where);
    item.kind = ITEM_LONG_BRANCH;
    if (!is_short_long_branch(as, target, is_number, &is_settled) && is_settled)
        item.size = LONG_BRANCH_SIZE;
    item.flags = is_settled ? ITEM_FIXED_SIZE : 0;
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
    return shape == SHAPE_NONE || !(is_return(mnemonic) || mnemonic == OP_BRK);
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
