// The loop over the lines of the source, and error recovery. An error deep inside the parser does a
// longjmp back to this loop, which skips the rest of that line and goes on with the next.
#include "as65/assembler.h"

enum {
    LINE_ABANDONED = 1,
    SOURCE_ABANDONED,
};

void abandon_line(Assembler *as) {
    longjmp(*as->recovery, LINE_ABANDONED);
}

void abandon_source(Assembler *as) {
    longjmp(*as->recovery, SOURCE_ABANDONED);
}

void fail_wanting(Assembler *as, const char *wanted) {
    Token token = as->token;
    if (token.kind == TOKEN_INVALID && token.value == PROBLEM_NOT_TEXT)
        FATAL(as, token.where, "%s", PROBLEM_TEXTS[token.value]);
    if (token.kind == TOKEN_INVALID)
        FAIL(as, token.where, "%s", PROBLEM_TEXTS[token.value]);
    if (token_is_register(token))
        FAIL(as, token.where, "expected %s, but '%s' is a register", wanted,
             text_of(as, token.value));
    FAIL(as, token.where, "expected %s", wanted);
}

void note_suggestion(Assembler *as, const Suggestion *suggestion) {
    if (suggestion->best)
        report_note(as->diagnostics, NOWHERE, "did you mean '%s'?", suggestion->best);
}

void fail_unknown_option(Assembler *as, const char *what, const char *choices) {
    if (looking_at(as, TOKEN_NAME))
        report_error(as->diagnostics, as->token.where, "'%s' is not a supported %s",
                     text_of(as, as->token.value), what);
    else
        report_error(as->diagnostics, as->token.where, "this is not a supported %s", what);
    report_note(as->diagnostics, NOWHERE, "there are: %s", choices);
    abandon_line(as);
}

void nest(Assembler *as) {
    if (++as->nesting > MAX_EXPRESSION_DEPTH)
        FATAL(as, as->token.where, "expressions nest more than %d deep", MAX_EXPRESSION_DEPTH);
}

static void assemble_lines(Assembler *as) {
    for (;;) {
        assemble_plain_lines(as);
        if (as->diagnostics->error_count >= MAX_ERRORS)
            abandon_source(as);
        begin_line(as);
        if (as->text.is_skipping)
            skip_to_next_branch(as);
        else
            advance_token(as);
        if (as->listing.has_ca65_form)
            begin_listed_statement(as);
        if (looking_at(as, TOKEN_END))
            return;
        if (as->debugging.is_on)
            record_line(as);
        assemble_line(as);
        expect_line_end(as);
    }
}

static void recover(Assembler *as) {
    // Names that only a faulty line uses may not have been meant as names.
    for (EntryId id = as->symbols.line_start; id < as->symbols.entries.count; id++)
        entry_at(as, id)->flags |= ENTRY_REPORTED;
    as->nesting = 0;
    as->symbols.lists_mentions = false;
    as->text.is_verbatim = false;
    recover_calls(as);
    recover_proc_scope(as);
    skip_line(as);
    skip_unwanted_body(as);
}

static void begin(Assembler *as) {
    const Options *options = as->options;
    words_init(as);
    symbols_init(as);
    segments_init(as);
    settings_init(as);
    if (as->is_newer)
        define_cpu_names(as);
    FOR_EACH (definition, &options->predefinitions)
        define_value(as,
                     (Reference){.name = intern_string(as, definition->name), .scope = TOP_SCOPE},
                     number_value(definition->value));
    if (options->inline_assembly)
        import_outer_names(as, &options->inline_assembly->names);
    open_source(as);
}

static void finish(Assembler *as) {
    if (as->text.conditions.count)
        FATAL(as, VECTOR_LAST(&as->text.conditions).where, "this .if has no .endif");
    check_blocks_closed(as);
    end_org(as);
    expire_notes(as, 0);
    bind_names(as);
    choose_addressing_modes(as);
    check_guessed_widths(as);
    check_loop_bounds(as);
    list_symbols(as);
    infer_operand_widths(as);
    fix_up(as);
    finish_procs(as);
    force_mentioned_imports(as);
    list_debug_info(as);
    list_allowances(as);
    flag_rigid_items(as);
}

// False if the source was abandoned.
static bool run_stages(Assembler *as) {
    jmp_buf recovery;
    as->recovery = &recovery;
    switch (setjmp(recovery)) {
    case 0: begin(as); break;
    case LINE_ABANDONED: recover(as); break;
    default: return false;
    }
    assemble_lines(as);
    finish(as);
    return true;
}

static void run_indexer(Assembler *as) {
    jmp_buf recovery;
    as->recovery = &recovery;
    if (!setjmp(recovery))
        hand_over_index(as);
}

void assemble(Assembler *as, const Options *options, Diagnostics *diagnostics,
              const Assembler *with_tests) {
    bool has_ca65_form = options->listing && options->is_ca65 && options->ca65_syntax;
    *as = (Assembler){
        .arena = diagnostics->arena,
        .options = options,
        .diagnostics = diagnostics,
        .with_tests = with_tests,
        .held_messages = as->held_messages,
        .text.source = with_tests ? with_tests->text.source : as->text.source,
        .native = !options->ca65_syntax,
        .is_newer = options->is_newer,
        .debugging.is_on = options->debug_info,
        .features = options->features,
        .listing = {.is_wanted = options->listing != NULL,
                    .has_ca65_form = has_ca65_form,
                    .has_expansions = has_ca65_form && options->expansions,
                    .page_length = options->page_length,
                    .level = 1,
                    .most_bytes = options->list_bytes},
    };
    object_init(&as->object, as->arena);
    for (OriginId id = 1; options->inline_origins && id < options->inline_origins->count; id++)
        object_add_origin(&as->object, options->inline_origins->at[id]);
    VECTOR_PUSH(as->arena, &as->object.files,
                (ObjectFile){.source = options->source, .is_native = as->native});
    diagnostics->origins = &as->object.origins;
    if (diagnostics->sink->receive_names && !with_tests && !options->inline_assembly)
        as->indexer = start_indexer(as->arena);
    as->is_abandoned = !run_stages(as);
    if (as->indexer)
        run_indexer(as);
    as->recovery = NULL;
}
