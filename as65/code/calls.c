// Call statements, such as `draw ([n], 8)`. The code that loads the arguments depends on the
// callee, which may be in another file, so we only record them and leave a placeholder for the
// linker. The entry and exit code of procs gets placeholders in the same way.
#include "as65/assembler.h"

Item late_item(const Assembler *as, ItemKind kind, Mnemonic mnemonic, Mode mode) {
    InstructionId id = as->code.encodings.ids[mnemonic][mode];
    return (Item){.where = as->code.statement.where,
                  .size = INSTRUCTIONS[id].size,
                  .instruction = id,
                  .kind = (uint8_t)kind};
}

void append_prologue(Assembler *as, UnitId unit) {
    emit_into(as, unit, late_item(as, ITEM_PROLOGUE, OP_NOP, MODE_IMPLIED));
    append_execregs(as, unit);
}

void append_exit(Assembler *as, const Proc *proc, ItemFlags flags) {
    Item item =
        late_item(as, ITEM_EXIT, proc->flags & PROC_INTERRUPT ? OP_RTI : OP_RTS, MODE_IMPLIED);
    item.flags = flags;
    append_execregs(as, proc->unit);
    emit_into(as, proc->unit, item);
}

// `byte`, `word` and register pairs such as `ax` are not reserved, so the next token decides:
// `byte[n]` is memory, but `byte+1` is an expression.
static bool location_follows(Assembler *as) {
    if (!register_pair_form(as, as->token))
        return true;
    TokenKind next = peek_line(as)->at[1].kind;
    return next == TOKEN_COMMA || next == TOKEN_CLOSE || next <= TOKEN_NEWLINE;
}

Item parse_call_argument(Assembler *as) {
    Location where = as->token.where;
    bool is_value = accept(as, TOKEN_HASH) || !location_follows(as);
    Item note = is_value ? (Item){0} : parse_location(as);
    if (note.flags & ITEM_BY_VALUE)
        FAIL(as, where, "an argument is indexed by X or Y; load the index into one of those");
    if (note.form != ARGUMENT_VALUE)
        return note;
    Value value = parse_real_expression(as);
    if (is_real(value))
        return constant_note(as, value, where);
    return (Item){.operand = operand_of(as, value), .where = where, .kind = ITEM_ARGUMENT};
}

// The operand stays the name, and is not folded to a number, so that its specs can be found.
void assemble_call(Assembler *as, Reference name) {
    begin_noted_statement(as);
    Items *arguments = &as->code.arguments;
    arguments->count = 0;
    use_reference(as, name);
    expect(as, TOKEN_OPEN, "'('");
    while (!looking_at(as, TOKEN_CLOSE) && !at_line_end(as)) {
        if (arguments->count)
            expect(as, TOKEN_COMMA, "',' or ')'");
        Item argument = parse_call_argument(as);
        VECTOR_PUSH(as->arena, arguments, argument);
    }
    expect(as, TOKEN_CLOSE, "')'");
    if (looking_at(as, TOKEN_COMMA))
        fail_unknown_word(as, (Token){TOKEN_NAME, false, name.name, name.where});
    expect_line_end(as);

    Item call = late_item(as, ITEM_CALL, OP_JSR, MODE_ABS);
    call.where = name.where;
    call.operand.symbol = entry_in_scope(as, name.scope, name.name);
    UnitId unit = current_unit(as);
    emit_notes_for(as, unit, FLOW_CALL, call.operand.symbol != NO_ENTRY);
    append_execregs(as, unit);
    FOR_EACH (argument, arguments)
        emit_into(as, unit, *argument);
    emit_into(as, unit, call);
}

bool call_follows(Assembler *as) {
    const Token *next = peek_line(as)->at;
    while (next[1].kind == TOKEN_MEMBER && next[2].kind > TOKEN_NEWLINE)
        next += 2;
    return next[1].kind == TOKEN_OPEN;
}
