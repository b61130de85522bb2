// Parses one line: its labels, then an assignment, an instruction, a call, a macro or a directive.
// A label need not always have a colon, so what a first word is can depend on what follows it.
#include "as65/assembler.h"

static bool cpu_has(const Encodings *encodings, const Word *word) {
    if (word->form == FORM_ACCUMULATOR)
        return encodings->ids[word->code][MODE_ACCUMULATOR] != NO_INSTRUCTION;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (encodings->ids[word->code][mode] != NO_INSTRUCTION)
            return true;
    return false;
}

// The top three bits of a branch's opcode are its condition. 0 for any other word.
uint8_t long_branch_bit(const Assembler *as, NameId name) {
    const Word *word = word_of(as, name);
    if (word->form != FORM_LONG_BRANCH)
        return 0;
    InstructionId branch = as->code.encodings.ids[word->code][MODE_RELATIVE];
    return (uint8_t)(1 << (INSTRUCTIONS[branch].opcode >> 5));
}

// Every CPU has it.
bool is_universal_mnemonic(const Word *word) {
    return word->form == FORM_PLAIN && word->code <= OP_TYA;
}

bool is_instruction(const Assembler *as, NameId name) {
    const Word *word = word_of(as, name);
    if (as->code.cpu == CPU_NONE)
        return false;
    if (word->form == FORM_LONG_BRANCH)
        return as->code.long_branches & long_branch_bit(as, name);
    if (as->code.other)
        return other_cpu_has(as->code.other, name_of(as, name));
    if (is_universal_mnemonic(word))
        return true;
    if (as->is_newer && as->code.cpu == CPU_65C02 && (word->code == OP_WAI || word->code == OP_STP))
        return false;
    return word->form != FORM_NONE && cpu_has(&as->code.encodings, word);
}

// To ca65 the long branches are macros.
bool is_packaged_branch(const Assembler *as, NameId name) {
    return !as->native && as->code.long_branches & long_branch_bit(as, name);
}

// A macro may stand in for an instruction that the CPU lacks, or for one of those that are added.
bool may_be_macro(const Assembler *as, NameId name) {
    return word_of(as, name)->form == FORM_LONG_BRANCH ||
           as->features & FEATURE_UBIQUITOUS_IDENTS || !is_instruction(as, name);
}

// The first CPU that has such an instruction, or CPU_NONE.
static Cpu find_cpu_with(Assembler *as, NameId name) {
    const Word *word = word_of(as, name);
    for (Cpu cpu = CPU_6502; cpu <= LAST_CPU; cpu <<= 1) {
        Encodings encodings;
        encodings_init(&encodings, cpu_of_rows(cpu));
        if (cpu != as->code.cpu &&
            (cpu & OTHER_CPUS ? other_cpu_has(obtain_other_cpu(as, cpu), name_of(as, name))
                              : word->form != FORM_NONE && cpu_has(&encodings, word)))
            return cpu;
    }
    return CPU_NONE;
}

static void note_cpu_with(Assembler *as, NameId name) {
    Cpu cpu = find_cpu_with(as, name);
    if (cpu)
        report_note(as->diagnostics, NOWHERE, "the %s has it: use --cpu %s or .setcpu \"%s\"",
                    cpu_name(cpu), cpu_name(cpu), cpu_name(cpu));
}

static void suggest_statement(Assembler *as, Token unknown) {
    Suggestion suggestion = {.wanted = text_of(as, unknown.value)};
    for (NameId name = 1; name < as->text.words.count; name++) {
        const Word *word = word_of(as, name);
        if (word->directive ||
            (unknown.kind == TOKEN_NAME && (word->macro || is_instruction(as, name))))
            suggestion_consider(&suggestion, text_of(as, name));
    }
    note_suggestion(as, &suggestion);
}

static bool names_proc(const Assembler *as, NameId name) {
    EntryId id = find_visible(as, as->symbols.scope, name);
    FOR_EACH (proc, &as->object.procs)
        if (id && proc->symbol == id)
            return true;
    FOR_EACH (specs, &as->code.declarations)
        if (specs->proc.symbol == id)
            return true;
    return false;
}

void fail_unknown_word(Assembler *as, Token token) {
    const Word *word = word_of(as, token.value);
    const char *text = text_of(as, token.value);
    if (looking_at(as, TOKEN_INVALID) && !word->form && as->token.value <= PROBLEM_NOT_TEXT)
        fail_wanting(as, "an operand"); // the odd character is the likelier cause
    if (word->form != FORM_NONE && as->code.cpu == CPU_NONE) {
        report_error(as->diagnostics, token.where, "'%s' needs a CPU, and none is selected", text);
    } else if (word->form == FORM_LONG_BRANCH) {
        report_error(as->diagnostics, token.where, "'%s' needs .macpack longbranch", text);
    } else if (word->form != FORM_NONE) {
        report_error(as->diagnostics, token.where, "the %s has no instruction '%s'",
                     cpu_name(as->code.cpu), text);
        note_cpu_with(as, token.value);
    } else {
        report_error(as->diagnostics, token.where, "'%s' is not an instruction or a macro", text);
        if (names_proc(as, token.value)) {
            report_note(as->diagnostics, NOWHERE, "a call needs parentheses, as in '%s ()'", text);
            abandon_line(as);
        }
        note_cpu_with(as, token.value);
        suggest_statement(as, token);
        if (at_line_end(as) || looking_at(as, TOKEN_DIRECTIVE) ||
            (looking_at(as, TOKEN_NAME) && is_instruction(as, as->token.value)))
            report_note(as->diagnostics, NOWHERE, "if it is a label, write '%s:'", text);
    }
    abandon_line(as);
}

void assemble_directive(Assembler *as, Reference name) {
    Token token = as->token;
    const Directive *directive = word_of(as, token.value)->directive;
    if (!directive) {
        report_error(as->diagnostics, token.where, "unknown directive '%s'",
                     text_of(as, token.value));
        suggest_statement(as, token);
        abandon_line(as);
    }
    as->code.statement = (Statement){directive, token.where, name};
    Role role = directive->role;
    if (role != ROLE_NOTE && (role < ROLE_IF || role > ROLE_ENDIF))
        begin_noted_statement(as);
    if (role == ROLE_LITERAL)
        advance_literally(as);
    else if (role < ROLE_IF || role > ROLE_ENDIF) // conditionals move on by themselves
        advance_token(as);
    directive->assemble(as);
}

static void assemble_assignment(Assembler *as, Reference name) {
    bool is_variable = looking_at(as, TOKEN_DIRECTIVE);
    bool is_address = looking_at(as, TOKEN_ASSIGN);
    suppress_errors_for(as, name);
    advance_token(as);
    Value value = parse_real_expression(as);
    if (is_variable && as->code.loop_depth)
        VECTOR_PUSH(as->arena, &as->code.settings, name);
    if (is_variable)
        define_variable(as, name, value);
    else if (is_address)
        define_address(as, name, value);
    else
        define_value(as, name, value);
}

// The word that was just read is an instruction or a macro. True if what follows makes it a name
// that is being defined after all, as in `inc = 1`.
static bool is_redefined_as_label(const Assembler *as, Token word) {
    bool is_macro = word_of(as, word.value)->macro;
    if (looking_at(as, TOKEN_DIRECTIVE))
        return as->native;
    if (!looking_at(as, TOKEN_COLON) && !looking_at(as, TOKEN_EQUAL) &&
        !looking_at(as, TOKEN_ASSIGN))
        return false;
    return as->native || (!is_macro && (as->features & FEATURE_UBIQUITOUS_IDENTS));
}

static bool may_omit_colon(Assembler *as, Token word) {
    if (looking_at(as, TOKEN_DIRECTIVE) && as->native)
        return true;
    if (word.indented || !(as->native || as->features & FEATURE_LABELS_WITHOUT_COLONS))
        return false;
    // Before anything else the word is more likely a misspelt instruction.
    if (token_is_name(as->token))
        return word_of(as, as->token.value)->macro || word_of(as, as->token.value)->form ||
               is_instruction(as, as->token.value) || call_follows(as);
    return at_line_end(as) || looking_at(as, TOKEN_DIRECTIVE);
}

// Whether the directive at hand takes the word before it as its own name.
static bool names_directive(const Assembler *as, bool has_colon) {
    if (role_of(as, as->token) != ROLE_NAMED)
        return false;
    if (as->native || !spelled(as, as->token, ".proc"))
        return true;
    return !has_colon && !(as->features & FEATURE_LABELS_WITHOUT_COLONS);
}

// Under leading_dot_in_identifiers an added directive is read as a name, since `.loop` is a likely
// label. It is the directive after all where no label or assignment begins with it.
static void restore_added_directive(Assembler *as) {
    if (!looking_at(as, TOKEN_NAME) || !word_of(as, as->token.value)->is_added ||
        word_of(as, as->token.value)->macro ||
        (!as->token.indented && as->features & FEATURE_LABELS_WITHOUT_COLONS))
        return;
    Token next = peek_line(as)->at[1];
    if (next.kind != TOKEN_COLON && next.kind != TOKEN_EQUAL && next.kind != TOKEN_ASSIGN &&
        !spelled(as, next, ".set"))
        as->token.kind = TOKEN_DIRECTIVE;
}

// Returns the label that the word has turned out to be, or NO_ENTRY once the statement is done.
static EntryId assemble_word(Assembler *as) {
    Token word = as->token;
    bool is_operation = word.kind == TOKEN_NAME &&
                        (word_of(as, word.value)->macro || is_instruction(as, word.value));
    advance_token(as);
    if (is_operation && !is_redefined_as_label(as, word)) {
        begin_noted_statement(as);
        if (word_of(as, word.value)->macro && may_be_macro(as, word.value))
            expand_macro(as, word);
        else if (as->code.other)
            assemble_other_instruction(as, word);
        else
            assemble_instruction(as, word);
        return NO_ENTRY;
    }
    Reference name = finish_reference(as, word);
    if (looking_at(as, TOKEN_EQUAL) || looking_at(as, TOKEN_ASSIGN) ||
        (looking_at(as, TOKEN_DIRECTIVE) && spelled(as, as->token, ".set"))) {
        assemble_assignment(as, name);
        return NO_ENTRY;
    }
    if (looking_at(as, TOKEN_OPEN) && word_of(as, name.name)->form == FORM_NONE) {
        assemble_call(as, name);
        return NO_ENTRY;
    }
    bool has_colon = accept(as, TOKEN_COLON);
    if (as->features & FEATURE_LEADING_DOT_IN_IDENTIFIERS)
        restore_added_directive(as);
    if (names_directive(as, has_colon)) {
        assemble_directive(as, name);
        return NO_ENTRY;
    }
    if (!has_colon && !may_omit_colon(as, word))
        fail_unknown_word(as, (Token){TOKEN_NAME, false, name.name, word.where});
    EntryId label = define_label(as, name);
    if (!has_colon && at_line_end(as) && as->native)
        VECTOR_PUSH(as->arena, &as->symbols.bare_labels, label);
    return label;
}

static void assemble_pc_assignment(Assembler *as) {
    if (!(as->features & FEATURE_PC_ASSIGNMENT))
        FAIL(as, as->token.where, "'* =' needs .feature pc_assignment; it is the same as .org");
    advance_token(as);
    expect(as, TOKEN_EQUAL, "'='");
    assemble_org(as);
}

static void assemble_statement(Assembler *as) {
    as->code.statement.where = as->token.where;
    switch (as->token.kind) {
    case TOKEN_NEWLINE: break;
    case TOKEN_DIRECTIVE: assemble_directive(as, (Reference){0}); break;
    case TOKEN_STAR:
    case TOKEN_DOLLAR: assemble_pc_assignment(as); break;
    case TOKEN_FORCE_ABSOLUTE:
    case TOKEN_FORCE_ZEROPAGE:
    case TOKEN_FORCE_FAR:
        FAIL(as, as->token.where, "'%s:' forces the width of an operand, and cannot be a label",
             text_of(as, as->token.value));
    default: fail_wanting(as, "a label, an instruction, a macro or a directive");
    }
}

// A label's size is that of its line, which has just ended.
void size_label(Assembler *as, EntryId label) {
    Entry *entry = entry_at(as, label);
    entry->extent = unit_at(as, entry->position.unit)->items.count;
    entry->flags |= ENTRY_SIZED;
}

static void assemble_labelled(Assembler *as) {
    as->code.statement.where = as->token.where;
    if (as->features & FEATURE_LEADING_DOT_IN_IDENTIFIERS)
        restore_added_directive(as);
    if (!token_is_name(as->token) && !looking_at(as, TOKEN_MEMBER)) {
        assemble_statement(as);
        return;
    }
    EntryId label = assemble_word(as);
    if (!label)
        return;
    // Natively a size of 0 is not claimed for a label whose data follows it, or comes from a macro.
    bool has_size =
        !as->native ||
        !(at_line_end(as) || (looking_at(as, TOKEN_NAME) && word_of(as, as->token.value)->macro));
    nest(as);
    assemble_labelled(as);
    as->nesting--;
    if (has_size)
        size_label(as, label);
}

void begin_line(Assembler *as) {
    as->symbols.line_start = as->symbols.entries.count;
    as->symbols.nodes.count = as->symbols.kept_nodes;
    as->symbols.reals.count = as->symbols.kept_reals;
}

void assemble_line(Assembler *as) {
    if (looking_at(as, TOKEN_NEWLINE))
        return;
    as->code.run_is_open = false;
    as->code.statement.where = as->token.where;
    if (as->code.notes.count)
        expire_notes(as, as->text.line_depth);
    if (as->code.in_record) {
        assemble_member(as);
        return;
    }
    if (accept(as, TOKEN_COLON))
        define_unnamed_label(as, as->code.statement.where);
    assemble_labelled(as);
}
