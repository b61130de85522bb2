// The parser's entry point, its scopes, and how it goes on after an error.
#include "cc65x/parse/parser.h"

#include "common/text.h"

#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_QUOTED = 40
};

static const struct {
    const char *name;
    TypeKind kind;
} BUILT_IN_TYPES[] = {
    {"u8", TYPE_UNSIGNED_CHAR}, {"u16", TYPE_UNSIGNED}, {"u32", TYPE_UNSIGNED_LONG},
    {"i8", TYPE_SIGNED_CHAR},   {"i16", TYPE_INT},      {"i32", TYPE_LONG},
};

const char *token_text(Parser *p, const CToken *token) {
    const char *text = arena_string(p->arena, token->text, MIN(token->length, LONGEST_QUOTED));
    return arena_format(p->arena, "%s%s", printable(p->arena, text),
                        token->length > LONGEST_QUOTED ? "..." : "");
}

void abandon(Parser *p) {
    longjmp(*p->in.recovery, 1);
}

static void report_expected(Parser *p, Location where, const char *what) {
    if (next_is(p, TOKEN_END))
        ERROR(p, where, "expected %s at the end of the file", what);
    else
        ERROR(p, where, "expected %s before '%s'", what, token_text(p, p->token));
    p->has_given_up |= next_is(p, TOKEN_END);
}

void expected(Parser *p, const char *what) {
    report_expected(p, p->token->where, what);
    abandon(p);
}

void unsupported(Parser *p, Location where, const char *what) {
    ERROR(p, where, "%s are not supported", what);
    abandon(p);
}

void past_limit(Parser *p, Location where, const char *what, unsigned limit) {
    ERROR(p, where, "%s; the limit is %u", what, limit);
    p->has_given_up = true;
    abandon(p);
}

// What is missing at the end of a line is shown there. A semicolon is then taken as read.
void expect_token(Parser *p, char punctuator) {
    if (take(p, punctuator))
        return;
    const CToken *last = p->token - 1;
    const char what[] = {'\'', punctuator, '\'', 0};
    uint32_t line = location_line(last->where), column = location_column(last->where);
    if (last->where.origin == p->token->where.origin && line == location_line(p->token->where) &&
        !next_is(p, TOKEN_END) && !(punctuator == ';' && next_is(p, '}')))
        expected(p, what);
    report_expected(p, location_at(last->where.origin, line, column ? column + last->length : 0),
                    what);
    if (punctuator != ';' || p->has_given_up)
        abandon(p);
}

const CToken *expect_name(Parser *p, const char *what) {
    if (!next_is(p, TOKEN_NAME))
        expected(p, what);
    return p->token++;
}

const CToken *after_brackets(const CToken *open) {
    const CToken *token = open;
    for (int depth = 0; token->kind != TOKEN_END && (depth > 0 || token == open); token++)
        depth += (token->kind == '(') - (token->kind == ')');
    return token;
}

void enter_scope(Parser *p) {
    p->in.scope++;
}

static Binding **place_of_binding(Parser *p, const Binding *binding) {
    Meanings *meanings = &p->meanings[binding->name];
    return binding->kind == BINDING_TAG ? &meanings->tag : &meanings->ordinary;
}

static void drop_inner_bindings(Parser *p) {
    while (p->bindings.count && VECTOR_LAST(&p->bindings)->scope > p->in.scope) {
        const Binding *binding = p->bindings.at[--p->bindings.count];
        *place_of_binding(p, binding) = binding->hidden;
    }
}

void leave_scope(Parser *p) {
    p->in.scope--;
    drop_inner_bindings(p);
}

Binding *bind_name(Parser *p, Binding binding) {
    Binding *made = ARENA_NEW(p->arena, Binding), **place = place_of_binding(p, &binding);
    *made = binding;
    made->scope = p->in.scope;
    made->hidden = *place;
    VECTOR_PUSH(p->arena, &p->bindings, made);
    return *place = made;
}

// A name may hold a dollar or any character beyond ASCII, and so these slips make one.
static void explain_odd_name(Parser *p, const char *name) {
    if (name[0] == '$' && name[1] && !name[1 + strspn(name + 1, "0123456789abcdefABCDEF")])
        NOTE(p, NOWHERE, "in C that number is 0x%s", name + 1);
    while (*name && (uint8_t)*name <= INT8_MAX)
        name++;
    if (*name)
        NOTE(p, NOWHERE, "it has a character beyond ASCII, which may look like a blank or a quote");
}

void suggest_name(Parser *p, const CToken *name) {
    if (suggest_header(p, name_of(p, name)))
        return;
    Suggestion suggestion = {.wanted = name_of(p, name)};
    FOR_EACH (binding, &p->bindings)
        if ((*binding)->kind != BINDING_TAG)
            suggestion_consider(&suggestion, p->source.names.names.at[(*binding)->name].text);
    if (suggestion.best)
        NOTE(p, NOWHERE, "did you mean '%s'?", suggestion.best);
    else
        explain_odd_name(p, name_of(p, name));
}

// Other braces, of an initialiser or a type, leave the rest of a declaration to come.
static bool opens_statements(const CToken *start, const CToken *brace) {
    if (brace - start > 1 && brace[-1].kind == TOKEN_NAME)
        brace--;
    int before = brace > start ? brace[-1].kind : ';';
    return before != '=' && (before < KEYWORD_STRUCT || before > KEYWORD_ENUM);
}

// Goes from the start of a construct to the first place after the error where it can have ended.
static void skip_construct(Parser *p, const CToken *start) {
    const CToken *error = p->token, *token = start;
    int braces = 0;
    bool is_body = false, is_in_for = false; // whether the braces are those of statements
    for (int parentheses = 0; token->kind != TOKEN_END; token++) {
        int kind = token->kind;
        p->meanings[token->name].is_excused = true;
        if (kind == '}' && !braces && token >= error && token > start)
            break;
        if (kind == '{' && !braces++)
            is_body = opens_statements(start, token);
        braces -= kind == '}' && braces;
        parentheses += (kind == '(') - (kind == ')');
        is_in_for = kind == KEYWORD_FOR || (is_in_for && parentheses > 0 && kind != '{');
        bool ends = (kind == ';' && !is_in_for) || (kind == '}' && (is_body || token == start));
        if (ends && !braces && token >= error && token[1].kind != KEYWORD_ELSE) {
            token++;
            break;
        }
    }
    p->token = token;
    p->has_given_up |= token->kind == TOKEN_END;
}

bool completes(Parser *p, Rule *rule, void *result) {
    jmp_buf recovery;
    if (setjmp(recovery))
        return false;
    p->in.recovery = &recovery;
    rule(p, result);
    return true;
}

void parse_or_skip(Parser *p, Rule *rule, void *result) {
    Surroundings surroundings = p->in;
    const CToken *start = p->token;
    bool has_completed = completes(p, rule, result);
    p->in = surroundings;
    if (!has_completed) {
        drop_inner_bindings(p);
        if (!p->has_given_up)
            skip_construct(p, start);
    }
    p->has_given_up |= p->diagnostics->error_count > MAX_ERRORS_SHOWN;
    if (p->has_given_up && p->in.recovery)
        abandon(p);
}

static void declare_built_in_type(Parser *p, const char *name, const Type *type) {
    Type *named = ARENA_NEW(p->arena, Type);
    *named = *type;
    named->alias = name;
    NameId id = names_find(&p->source.names, name, strlen(name));
    if (id != NO_NAME)
        bind_name(p, (Binding){.kind = BINDING_TYPEDEF, .name = id, .type = named});
}

// external-declaration: function-definition | declaration | asm-text ";" | ";"
static void external_declaration(Parser *p, void *unused) {
    (void)unused;
    while (take(p, KEYWORD_EXTENSION))
        continue;
    if (next_is(p, KEYWORD_ASM)) {
        const AsmText *text = asm_text(p);
        VECTOR_PUSH(p->arena, &p->unit->assembly, text);
        expect_token(p, ';');
    } else if (starts_declaration(p, p->token) || next_is(p, TOKEN_NAME) || next_is(p, '*') ||
               next_is(p, '(') || starts_attribute(p, p->token)) {
        declaration(p, NULL);
    } else if (!take(p, ';')) {
        expected(p, "a declaration");
    }
}

// translation-unit: external-declaration*
const TranslationUnit *parse_translation_unit(Arena *arena, const char *text, size_t size,
                                              const ParseOptions *options, Origins *origins,
                                              Diagnostics *diagnostics) {
    Parser *p = ARENA_NEW(arena, Parser);
    p->arena = arena;
    p->diagnostics = diagnostics;
    unsigned errors_before = p->harmless_errors = diagnostics->error_count;
    p->charset = options->charset;
    p->has_charmap = p->charset != CHARSET_ASCII;
    fill_charmap(p->charmap, p->charset);
    p->unit = ARENA_NEW(arena, TranslationUnit);
    diagnostics->origins = origins;
    read_tokens(arena, text, size, options->path, origins, diagnostics, &p->source);
    if (has_failed(p))
        return NULL;
    restore_columns(arena, origins, &p->source);
    p->token = p->source.tokens.at;
    p->meanings = ARENA_ARRAY(arena, Meanings, p->source.names.names.count);
    names_init(&p->member_keys, arena);

    for (size_t i = 0; i < COUNT_OF(BUILT_IN_TYPES); i++)
        declare_built_in_type(p, BUILT_IN_TYPES[i].name, basic_type(BUILT_IN_TYPES[i].kind));
    declare_built_in_type(p, "__builtin_va_list", pointer_to(arena, basic_type(TYPE_CHAR)));
    enter_scope(p);
    for (obey_pragmas(p); !next_is(p, TOKEN_END) && !p->has_given_up; obey_pragmas(p))
        parse_or_skip(p, external_declaration, NULL);
    if (!has_failed(p))
        finish_entities(p);
    if (!has_failed(p))
        warn_of_unused_statics(p);
    p->unit->wrong_charsets = find_wrong_charsets(p);
    VECTOR_RELEASE(arena, &p->source.tokens);
    return diagnostics->error_count > errors_before ? NULL : p->unit;
}
