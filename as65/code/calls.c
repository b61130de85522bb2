// Call statements, such as `draw ([n], 8)`. The code that loads the arguments depends on the
// callee, which may be in another file, so we only record them and leave a placeholder for the
// linker. The entry and exit code of procs gets placeholders in the same way.
#include "as65/assembler.h"
#include "common/formulas.h"

Item late_item(Assembler *as, ItemKind kind, Mnemonic mnemonic, Mode mode) {
    require_known_cpu(as, as->code.statement.where, "statements");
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
    bool has_hash = accept(as, TOKEN_HASH), is_value = has_hash || !location_follows(as);
    Item note = is_value ? (Item){0} : parse_location(as);
    if (note.flags & ITEM_BY_VALUE)
        FAIL(as, where, "an argument is indexed by X or Y; load the index into one of those");
    if (note.form != ARGUMENT_VALUE)
        return note;
    Value value = parse_real_expression(as);
    if (is_real(value))
        return constant_note(as, value, where);
    note = (Item){.operand = operand_of(as, value), .where = where, .kind = ITEM_ARGUMENT};
    if (as->native)
        note.flags =
            (value.tree_low ? ITEM_INEXACT : 0) | (value.base && !has_hash ? ITEM_BARE : 0);
    return note;
}

// Under loose_char_term, a string of one character is that character.
bool string_follows(const Assembler *as) {
    return looking_at(as, TOKEN_STRING) &&
           (name_of(as, as->token.value)->length != 1 || !(as->features & FEATURE_LOOSE_CHAR_TERM));
}

// The string gets a section of its own, which is kept only with the code that names it.
Value parse_string_address(Assembler *as) {
    Location where = as->token.where;
    const Name *text = name_of(as, expect(as, TOKEN_STRING, "a string").value);
    Bytes bytes = {0};
    for (uint32_t i = 0; i < text->length; i++)
        VECTOR_PUSH(as->arena, &bytes, translate_character(as, text->text + i, where));
    VECTOR_PUSH(as->arena, &bytes, 0);
    current_unit(as);
    UnitId id = create_unit(as, (Unit){.name = "(string)",
                                       .segment = as->code.segments.at[SEGMENT_RODATA].name,
                                       .where = where,
                                       .bytes = bytes,
                                       .align = 1,
                                       .flags = UNIT_CONSTANT,
                                       .kind = UNIT_SECTION});
    unit_append(as->arena, unit_at(as, id),
                (Item){.where = where, .size = bytes.count, .kind = ITEM_BYTES});
    return label_at(as, (Position){.unit = id});
}

static bool is_own_function(const Assembler *as, const Token *name) {
    return name->kind == TOKEN_NAME && word_of(as, name->value)->function;
}

// True if the argument at hand has an operator and something that is only known at run time. Any
// other is an operand, or an expression of the assembler, whose operators are more.
static bool computed_argument_follows(Assembler *as) {
    const Token *first = peek_line(as)->at, *next = first;
    uint32_t depth = 0, function_depth = UINT32_MAX, brackets = 0;
    bool reads = false, has_operator = false;
    for (; next->kind > TOKEN_NEWLINE; next++) {
        TokenKind kind = next->kind;
        if (!depth && !brackets && (kind == TOKEN_COMMA || kind == TOKEN_CLOSE))
            break;
        if (kind == TOKEN_OPEN && depth < function_depth && next > first &&
            (next[-1].kind == TOKEN_FUNCTION || is_own_function(as, next - 1)))
            function_depth = depth;
        depth += (uint32_t)((kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE && depth));
        if (depth > function_depth)
            continue;
        function_depth = UINT32_MAX;
        brackets +=
            (uint32_t)((kind == TOKEN_OPEN_BRACKET) - (kind == TOKEN_CLOSE_BRACKET && brackets));
        bool is_call = token_is_name(*next) && next[1].kind == TOKEN_OPEN &&
                       !is_own_function(as, next) && !(next == first && cast_follows(as));
        bool is_index =
            brackets && kind == TOKEN_COMMA && next[1].kind != TOKEN_X && next[1].kind != TOKEN_Y;
        bool is_cast = next > first && kind == TOKEN_OPEN && next[-1].kind == TOKEN_NUMBER;
        if (is_call || is_index || (kind == TOKEN_STRING && next == first && string_follows(as)))
            return true;
        reads |= kind == TOKEN_OPEN_BRACKET || token_is_register(*next) || is_cast ||
                 (next == first && cast_follows(as));
        has_operator |= !brackets && (BINARY[kind].level || UNARY[kind] || kind == TOKEN_NOT ||
                                      (kind == TOKEN_OPEN && next == first));
    }
    return reads && has_operator;
}

// Adds the notes of each argument to code.arguments, and returns how many arguments there are.
static uint32_t parse_arguments(Assembler *as) {
    Items *notes = &as->code.arguments;
    uint32_t count = 0;
    expect(as, TOKEN_OPEN, "'('");
    for (; !looking_at(as, TOKEN_CLOSE) && !at_line_end(as); count++) {
        if (count)
            expect(as, TOKEN_COMMA, "',' or ')'");
        if (computed_argument_follows(as)) {
            parse_run_time_value(as, NULL);
            continue;
        }
        Item argument = parse_call_argument(as);
        argument.flags |= ITEM_PASSED;
        VECTOR_PUSH(as->arena, notes, argument);
    }
    expect(as, TOKEN_CLOSE, "')'");
    return count;
}

bool formula_call_follows(Assembler *as) {
    return (token_is_name(as->token) || looking_at(as, TOKEN_MEMBER)) && call_follows(as) &&
           !is_own_function(as, &as->token) && !cast_follows(as);
}

// The operand stays the name, and is not folded to a number, so that its specs can be found.
static Operand callee_named(Assembler *as, Reference name) {
    use_reference(as, name);
    return (Operand){.symbol = entry_in_scope(as, name.scope, name.name)};
}

void parse_formula_call(Assembler *as, TypeCode result) {
    Reference name = parse_reference(as);
    add_note(as, (Item){.operand = callee_named(as, name),
                        .where = name.where,
                        .flags = ITEM_CALLEE,
                        .kind = ITEM_ARGUMENT,
                        .type = result});
    uint32_t count = parse_arguments(as);
    add_operator(as, OPERATOR_CALL, name.where);
    VECTOR_LAST(&as->code.arguments).argument_count = (uint16_t)count;
}

void refuse_calls(Assembler *as, const char *what) {
    FOR_EACH (note, &as->code.arguments)
        if (note_calls(note))
            FAIL(as, note->where, "%s cannot hold a call; put the result in a variable with .let",
                 what);
}

void assemble_call(Assembler *as, Reference name) {
    begin_noted_statement(as);
    Items *arguments = &as->code.arguments;
    arguments->count = 0;
    Operand callee = callee_named(as, name);
    parse_arguments(as);
    if (!has_computed_argument((Arguments){arguments->at, arguments->count})) {
        FOR_EACH (argument, arguments)
            argument->flags &= ~(ItemFlags)ITEM_PASSED;
    } else if (arguments->count >= MAX_FORMULA_TERMS) {
        FAIL(as, name.where, "this has more than %d operands and operators", MAX_FORMULA_TERMS - 1);
    }
    if (looking_at(as, TOKEN_COMMA))
        fail_unknown_word(as, (Token){TOKEN_NAME, false, name.name, name.where});
    expect_line_end(as);

    Item call = late_item(as, ITEM_CALL, OP_JSR, MODE_ABS);
    call.where = name.where;
    call.operand = callee;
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
