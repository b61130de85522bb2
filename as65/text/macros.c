// .macro, .define, .function and .repeat. Each records a body of tokens, in which the names of
// parameters are replaced by placeholders once, so that replaying it compares no names.
#include "as65/assembler.h"

#include <stdlib.h>
#include <string.h>

static uint32_t index_of(const Indexes *names, NameId name) {
    uint32_t index = 0;
    while (index < names->count && names->at[index] != name)
        index++;
    return index;
}

static void add_name(Assembler *as, Indexes *names, Token name) {
    if (names->count == MAX_PARAMETERS)
        FATAL(as, name.where, "a macro has more than %d parameters or local names", MAX_PARAMETERS);
    VECTOR_PUSH(as->arena, names, name.value);
}

// A function has no use for registers, so x may be one of its parameters.
static void add_parameter(Assembler *as, const Macro *macro, Indexes *parameters) {
    TokenKind kind = macro->scope && token_is_register(as->token) ? as->token.kind : TOKEN_NAME;
    Token name = expect(as, kind, "the name of a parameter");
    if (index_of(parameters, name.value) < parameters->count)
        FAIL(as, name.where, "there are two parameters named '%s'", text_of(as, name.value));
    add_name(as, parameters, name);
    index_parameter(as, macro, name);
}

static void parse_parameters(Assembler *as, const Macro *macro, Indexes *parameters) {
    do
        add_parameter(as, macro, parameters);
    while (accept(as, TOKEN_COMMA));
}

// A default may use the parameters before it.
static void parse_default(Assembler *as, TokenList *defaults, const Indexes *parameters) {
    while (defaults->ends.count + 1 < parameters->count)
        VECTOR_PUSH(as->arena, &defaults->ends, defaults->tokens.count);
    uint32_t first = defaults->tokens.count;
    as->text.is_verbatim = true;
    advance_token(as);
    if (at_line_end(as) || looking_at(as, TOKEN_COMMA))
        fail_wanting(as, "a default argument after the '='");
    collect_argument(as, defaults, TOKEN_COMMA);
    as->text.is_verbatim = false;
    for (uint32_t i = first; i < defaults->tokens.count; i++) {
        Token *token = &defaults->tokens.at[i];
        uint32_t index =
            token->kind == TOKEN_NAME ? index_of(parameters, token->value) : UINT32_MAX;
        if (index < parameters->count - 1)
            *token = (Token){TOKEN_PARAMETER, true, index, token->where};
    }
}

static void parse_macro_parameters(Assembler *as, Macro *macro, Indexes *parameters) {
    do {
        add_parameter(as, macro, parameters);
        if (looking_at(as, TOKEN_EQUAL) && as->native)
            parse_default(as, &macro->defaults, parameters);
    } while (accept(as, TOKEN_COMMA));
}

static void record(Assembler *as, Tokens *body) {
    if (body->count == MAX_BODY_TOKENS)
        FATAL(as, as->code.statement.where, "this body is longer than %d tokens", MAX_BODY_TOKENS);
    VECTOR_PUSH(as->arena, body, as->token);
}

static void record_locals(Assembler *as, Indexes *locals) {
    do {
        advance_with_defines(as);
        if (!token_is_name(as->token)) {
            report_error(as->diagnostics, as->token.where, "expected a name for .local");
            skip_line(as);
            return;
        }
        add_name(as, locals, as->token);
        advance_with_defines(as);
    } while (looking_at(as, TOKEN_COMMA));
}

// Records lines up to the directive that closes the block, and moves past that.
static void record_body(Assembler *as, Tokens *body, Indexes *locals) {
    Role opener = as->text.unwanted_body;
    Role closer = opener == ROLE_MACRO ? ROLE_ENDMACRO : ROLE_ENDREPEAT;
    bool nests = as->native || opener == ROLE_REPEAT;
    as->text.unwanted_body = ROLE_NONE;
    for (uint32_t depth = 0;;) {
        advance_with_defines(as);
        if (looking_at(as, TOKEN_END))
            FATAL(as, as->code.statement.where, "this %s has no %s",
                  opener == ROLE_MACRO ? ".macro" : ".repeat",
                  opener == ROLE_MACRO ? ".endmacro" : ".endrepeat");
        Role role = role_of(as, as->token);
        // To the later ca65, an .endmacro counts only at the start of a line.
        if (role == ROLE_ENDMACRO && as->is_newer && body->count &&
            VECTOR_LAST(body).kind != TOKEN_NEWLINE)
            role = ROLE_NONE;
        if (role == closer && depth == 0)
            break;
        if (role == ROLE_LOCAL && locals && depth == 0)
            record_locals(as, locals);
        depth += (uint32_t)((nests && role == opener) - (role == closer));
        record(as, body);
    }
    // A label may stand before the closing directive.
    as->token.kind = TOKEN_NEWLINE;
    if (body->count && VECTOR_LAST(body).kind != TOKEN_NEWLINE)
        record(as, body);
    advance_token(as);
}

void skip_unwanted_body(Assembler *as) {
    if (as->text.unwanted_body == ROLE_NONE)
        return;
    TokenList *list = take_list(as);
    record_body(as, &list->tokens, NULL);
    release_list(as, list);
    skip_line(as);
}

static void insert_placeholders(Assembler *as, Macro *macro, const Indexes *parameters) {
    macro->parameters = *parameters;
    uint32_t inner_macros = 0;
    FOR_EACH (token, &macro->body) {
        Role role = as->native ? role_of(as, *token) : ROLE_NONE;
        inner_macros += (uint32_t)((role == ROLE_MACRO) - (role == ROLE_ENDMACRO));
        if (token->kind == TOKEN_FUNCTION && !inner_macros &&
            word_of(as, token->value)->code == FUNCTION_PARAMCOUNT)
            token->kind = TOKEN_PARAMETER_COUNT;
        if (!token_is_name(*token) && !token_is_register(*token))
            continue;
        if (macro->scope && token != macro->body.at && token[-1].kind == TOKEN_MEMBER)
            continue;
        uint32_t index = index_of(parameters, token->value);
        if (index < parameters->count)
            index_use(as, NO_ENTRY, macro->indexed + 1 + index, token->where);
        if (index < parameters->count)
            *token = (Token){TOKEN_PARAMETER, token->indented, index, token->where};
        else if (index_of(&macro->locals, token->value) < macro->locals.count)
            token->kind = TOKEN_MACRO_LOCAL;
    }
}

// Reads the name that the current token is, without moving on.
static NameId macro_name(Assembler *as) {
    bool may_have_dot = as->features & FEATURE_LEADING_DOT_IN_IDENTIFIERS;
    if (!looking_at(as, TOKEN_NAME) && !(may_have_dot && looking_at(as, TOKEN_DIRECTIVE)))
        fail_wanting(as, "the name of a macro");
    return as->token.value;
}

static Macro *begin_macro(Assembler *as, NameKind kind) {
    NameId name = macro_name(as);
    const Word *word = word_of(as, name);
    if (word->macro || word->define)
        FAIL(as, as->token.where, "there is already a macro named '%s'", text_of(as, name));
    Macro *macro = ARENA_NEW(as->arena, Macro);
    *macro = (Macro){.name = name,
                     .origin = as->code.statement.where.origin,
                     .indexed = index_name(as, name, kind, as->token.where)};
    return macro;
}

static void assemble_macro(Assembler *as) {
    as->text.unwanted_body = ROLE_MACRO;
    Macro *macro = begin_macro(as, NAME_OF_MACRO);
    if (!may_be_macro(as, macro->name))
        FAIL(as, as->token.where,
             "'%s' is an instruction; a macro of that name needs .feature ubiquitous_idents",
             text_of(as, macro->name));
    advance_token(as);
    Indexes parameters = {0};
    if (!at_line_end(as))
        parse_macro_parameters(as, macro, &parameters);
    expect_line_end(as);
    record_body(as, &macro->body, &macro->locals);
    insert_placeholders(as, macro, &parameters);
    mark_own_names(as, &macro->body);
    word_of(as, macro->name)->macro = macro;
}

static void assemble_define(Assembler *as) {
    while (looking_at(as, TOKEN_REWRITER))
        rewrite(as);
    Macro *macro = begin_macro(as, NAME_OF_FUNCTION);
    Indexes parameters = {0};
    as->text.is_verbatim = true;
    advance_token(as);
    if (accept(as, TOKEN_OPEN) && !accept(as, TOKEN_CLOSE)) {
        parse_parameters(as, macro, &parameters);
        expect(as, TOKEN_CLOSE, "')'");
    }
    for (; !at_line_end(as); advance_token(as))
        record(as, &macro->body);
    as->text.is_verbatim = false;
    insert_placeholders(as, macro, &parameters);
    word_of(as, macro->name)->define = macro;
}

// The body gets a ')' of its own, which must be the first that closes nothing.
static void record_expression(Assembler *as, Tokens *body) {
    uint32_t depth = 0;
    for (; !at_line_end(as); advance_token(as)) {
        if (looking_at(as, TOKEN_INVALID) || (!depth && looking_at(as, TOKEN_CLOSE)))
            fail_wanting(as, "the end of the line");
        depth += (uint32_t)(looking_at(as, TOKEN_OPEN) - looking_at(as, TOKEN_CLOSE));
        record(as, body);
    }
    if (depth || !body->count)
        fail_wanting(as, depth ? "')'" : "an expression");
    record(as, body);
    VECTOR_LAST(body).kind = TOKEN_CLOSE;
}

static void assemble_function(Assembler *as) {
    if (!as->native)
        FAIL(as, as->code.statement.where, "ca65's syntax has no .function; write a .define");
    Token name = expect(as, TOKEN_NAME, "the name of a function");
    if (word_of(as, name.value)->function)
        FAIL(as, name.where, "there is already a function named '%s'", text_of(as, name.value));
    Macro *function = ARENA_NEW(as->arena, Macro);
    *function = (Macro){.name = name.value,
                        .indexed = index_name(as, name.value, NAME_OF_FUNCTION, name.where),
                        .scope = as->symbols.scope};
    Indexes parameters = {0};
    expect(as, TOKEN_OPEN, "'(': write .function name(first, second) = expression");
    if (!looking_at(as, TOKEN_CLOSE))
        parse_parameters(as, function, &parameters);
    expect(as, TOKEN_CLOSE, "',' or ')'");
    as->text.is_verbatim = true;
    expect(as, TOKEN_EQUAL, "'=' and an expression");
    record_expression(as, &function->body);
    as->text.is_verbatim = false;
    insert_placeholders(as, function, &parameters);
    word_of(as, name.value)->function = function;
}

static void assemble_deletion(Assembler *as) {
    while (looking_at(as, TOKEN_REWRITER))
        rewrite(as);
    Word *word = word_of(as, macro_name(as));
    const Macro **macro = directive_variant(as) == FRAME_MACRO ? &word->macro : &word->define;
    if (!*macro && macro == &word->macro && is_packaged_branch(as, as->token.value))
        as->code.long_branches ^= long_branch_bit(as, as->token.value);
    else if (!*macro)
        FAIL(as, as->token.where, "there is no %s named '%s'",
             directive_variant(as) == FRAME_MACRO ? ".macro" : ".define",
             text_of(as, as->token.value));
    FOR_EACH (frame, &as->text.frames)
        if (*macro && frame->macro == *macro && !as->native)
            FAIL(as, as->token.where, "'%s' cannot be deleted while it is being expanded",
                 text_of(as, as->token.value));
    *macro = NULL;
    advance_token(as);
}

static int compare_origins(const void *wanted, const void *names) {
    OriginId left = *(const OriginId *)wanted, right = ((const LocalNames *)names)->origin;
    return (left > right) - (left < right);
}

// The name's text, but in ca65 syntax a local name that rename_local has made is spelt as ca65
// would. It numbers a macro's from the last.
const char *shown_name(const Assembler *as, NameId name) {
    if (as->native || !word_of(as, name)->is_macro_local)
        return text_of(as, written_name(as, name));
    const char *text = text_of(as, name), *mark = strrchr(text, '#');
    OriginId origin = (OriginId)strtoul(mark + 1, NULL, 10);
    const LocalNames *names = bsearch(&origin, as->text.local_names.at, as->text.local_names.count,
                                      sizeof *names, compare_origins);
    NameId written = names_find(&as->text.names, text, (size_t)(mark - text));
    return arena_format(as->arena, "%.*sLOCAL-MACRO_SYMBOL-%04X",
                        word_of(as, name)->token == TOKEN_CHEAP_NAME, text,
                        names->end - 1 - index_of(&names->macro->locals, written));
}

// Its tokens, or none if the list is too short.
static ItemRange argument_range(const TokenList *list, uint32_t index) {
    if (index >= list->ends.count)
        return (ItemRange){0};
    return (ItemRange){index ? list->ends.at[index - 1] : 0, list->ends.at[index]};
}

static void copy_argument(Assembler *as, TokenList *to, const TokenList *from, uint32_t index) {
    ItemRange range = argument_range(from, index);
    charge_expansion(as, range.end - range.first);
    for (uint32_t i = range.first; i < range.end; i++) {
        Token token = from->tokens.at[i];
        if (token.kind == TOKEN_PARAMETER)
            copy_argument(as, to, to, token.value);
        else
            add_to_arguments(as, to, token);
    }
}

static TokenList *fill_in_defaults(Assembler *as, const Macro *macro, TokenList *given) {
    TokenList *list = take_list(as);
    for (uint32_t i = 0; i < macro->parameters.count; i++) {
        ItemRange range = argument_range(given, i);
        copy_argument(as, list, range.first == range.end ? &macro->defaults : given, i);
        VECTOR_PUSH(as->arena, &list->ends, list->tokens.count);
    }
    release_list(as, given);
    return list;
}

void expand_macro(Assembler *as, Token name) {
    const Macro *macro = word_of(as, name.value)->macro;
    index_use(as, NO_ENTRY, macro->indexed, name.where);
    TokenList *arguments = take_list(as);
    for (bool more = !at_line_end(as); more; more = accept(as, TOKEN_COMMA)) {
        if (arguments->ends.count == macro->parameters.count)
            FAIL(as, as->token.where, "too many arguments: '%s' takes %u", text_of(as, name.value),
                 macro->parameters.count);
        collect_argument(as, arguments, TOKEN_COMMA);
    }
    expect_line_end(as);
    if (as->object.origins.count > MAX_EXPANSIONS)
        FATAL(as, name.where, "macros are invoked more than %d times", MAX_EXPANSIONS);
    Origin expansion = as->object.origins.at[macro->origin];
    expansion.macro = text_of(as, macro->name);
    expansion.parent = name.where;
    OriginId origin = object_add_origin(&as->object, expansion);
    if (macro->locals.count) {
        uint32_t start = as->text.local_names.count ? VECTOR_LAST(&as->text.local_names).end : 0;
        VECTOR_PUSH(as->arena, &as->text.local_names,
                    (LocalNames){macro, origin, start + macro->locals.count});
    }
    uint32_t argument_count = arguments->ends.count;
    if (macro->defaults.ends.count)
        arguments = fill_in_defaults(as, macro, arguments);
    Frame *frame = push_frame(as, FRAME_MACRO, &macro->body, arguments);
    frame->argument_count = argument_count;
    frame->macro = macro;
    frame->origin = origin;
}

// The token that ends the arguments has been read, and is to come again after the expansion.
// `f(1)+2` looks like a call and a sum, but the argument runs to the end: it is `(1)+2`.
static void check_not_like_call(Assembler *as, Token name, const Tokens *arguments) {
    const Token *first = arguments->at;
    if (!as->native || !arguments->count || first->kind != TOKEN_OPEN ||
        first->where.origin != name.where.origin ||
        first->where.line_and_column !=
            name.where.line_and_column + name_of(as, name.value)->length)
        return;
    uint32_t depth = 0;
    FOR_EACH (token, arguments) {
        depth += (uint32_t)((token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE));
        if (depth)
            continue;
        if (token != &VECTOR_LAST(arguments) && BINARY[token[1].kind].level) {
            report_error(as->diagnostics, name.where,
                         "the arguments of '%s' do not end at their ')', as it is a .define",
                         text_of(as, name.value));
            report_note(as->diagnostics, NOWHERE,
                        "put the last argument in braces, as in 'f {1} + 2'");
        }
        return;
    }
}

static void collect_define_arguments(Assembler *as, const Macro *macro, TokenList *arguments) {
    nest(as);
    advance_token(as);
    for (uint32_t i = 0; i < macro->parameters.count; i++) {
        if (i > 0)
            expect(as, TOKEN_COMMA, "',' and another argument for the .define");
        if (at_line_end(as))
            fail_wanting(as, "an argument for the .define");
        collect_argument(as, arguments, TOKEN_COMMA);
    }
    as->nesting--;
    TokenList *rest = take_list(as);
    VECTOR_PUSH(as->arena, &rest->tokens, as->token);
    push_frame(as, FRAME_INLINE, &rest->tokens, rest);
}

void expand_define(Assembler *as) {
    Token invocation = as->token;
    const Macro *macro = word_of(as, invocation.value)->define;
    TokenList *arguments = take_list(as);
    if (macro->parameters.count) {
        collect_define_arguments(as, macro, arguments);
        check_not_like_call(as, invocation, &arguments->tokens);
    }
    Frame *frame = push_frame(as, FRAME_INLINE, &macro->body, arguments);
    frame->macro = macro;
    frame->invocation = invocation;
    as->text.last_define = invocation.where;
}

static void assemble_exitmacro(Assembler *as) {
    expect_line_end(as);
    uint32_t depth = as->text.frames.count;
    while (depth && as->text.frames.at[depth - 1].kind != FRAME_MACRO)
        depth--;
    if (!depth)
        FAIL(as, as->code.statement.where, ".exitmacro is outside any macro");
    Frame *macro = &as->text.frames.at[depth - 1];
    macro->next = macro->end;
    macro->is_exited = true;
    // ca65 lets a .repeat in the macro run to its end first.
    while (as->native && as->text.frames.count > depth)
        pop_frame(as);
}

static void assemble_repeat(Assembler *as) {
    as->text.unwanted_body = ROLE_REPEAT;
    uint32_t count = parse_bounded(as, "the count of .repeat", 0, MAX_EXPANDED_TOKENS);
    NameId counter = NO_NAME;
    IndexedId indexed = 0;
    if (accept(as, TOKEN_COMMA)) {
        Token name = expect(as, TOKEN_NAME, "a name for the counter");
        counter = name.value;
        indexed = index_name(as, counter, NAME_OF_PARAMETER, name.where);
    }
    expect_line_end(as);
    TokenList *body = take_list(as);
    record_body(as, &body->tokens, NULL);
    expect_line_end(as);
    FOR_EACH (token, &body->tokens)
        if (token->kind == TOKEN_NAME && token->value == counter) {
            index_use(as, NO_ENTRY, indexed, token->where);
            token->kind = TOKEN_ROUND;
        }
    mark_own_names(as, &body->tokens);
    if (!count) {
        release_list(as, body);
        return;
    }
    Frame *frame = push_frame(as, FRAME_REPEAT, &body->tokens, body);
    frame->round_count = count;
    frame->invocation = as->token;
}

static void assemble_stray(Assembler *as) {
    const Directive *directive = as->code.statement.directive;
    FAIL(as, as->code.statement.where, "%s is outside any %s", directive->name,
         directive->role == ROLE_ENDREPEAT ? ".repeat" : ".macro");
}

const Directive MACRO_DIRECTIVES[] = {
    {".macro", assemble_macro, 0, ROLE_MACRO},
    {".mac", assemble_macro, 0, ROLE_MACRO},
    {".endmacro", assemble_stray, 0, ROLE_ENDMACRO},
    {".endmac", assemble_stray, 0, ROLE_ENDMACRO},
    {".exitmacro", assemble_exitmacro, 0, ROLE_MEMBER},
    {".exitmac", assemble_exitmacro, 0, ROLE_MEMBER},
    {".local", assemble_stray, 0, ROLE_LOCAL},
    {".delmacro", assemble_deletion, FRAME_MACRO, ROLE_LITERAL},
    {".delmac", assemble_deletion, FRAME_MACRO, ROLE_LITERAL},
    {".define", assemble_define, 0, ROLE_LITERAL},
    {".undefine", assemble_deletion, FRAME_INLINE, ROLE_LITERAL},
    {".undef", assemble_deletion, FRAME_INLINE, ROLE_LITERAL},
    {".repeat", assemble_repeat, 0, ROLE_REPEAT},
    {".endrepeat", assemble_stray, 0, ROLE_ENDREPEAT},
    {".endrep", assemble_stray, 0, ROLE_ENDREPEAT},
    {0},
};

const Directive FUNCTION_DIRECTIVES[] = {
    {".function", assemble_function, 0, ROLE_MEMBER},
    {0},
};
