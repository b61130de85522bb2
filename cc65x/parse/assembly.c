// The text of `asm`, and the names of C that it mentions.
#include "cc65x/parse/parser.h"

static void add_name(Parser *p, AsmText *assembly, const char *word, size_t length) {
    NameId id = names_find(&p->source.names, word, length);
    Meanings *meanings = &p->meanings[id];
    const Binding *binding = meanings->ordinary;
    if (!binding || binding->kind == BINDING_TYPEDEF || meanings->last_assembly == assembly)
        return;
    meanings->last_assembly = assembly;
    Entity *entity = binding->entity;
    if (entity)
        entity->is_named_in_asm = entity->is_mentioned = entity->is_referenced = true;
    VECTOR_PUSH(p->arena, &assembly->names,
                (AsmName){p->source.names.names.at[id].text, entity, (int64_t)binding->value});
}

// asm-text: "asm" ("volatile" | "inline")* "(" string-literal ":"* ")"
const AsmText *asm_text(Parser *p) {
    p->token++;
    while (take(p, KEYWORD_VOLATILE) || take(p, KEYWORD_INLINE))
        continue;
    if (next_is(p, KEYWORD_GOTO))
        unsupported(p, p->token->where, "'asm goto' statements");
    expect_token(p, '(');
    AsmText *assembly = ARENA_NEW(p->arena, AsmText);
    assembly->where = p->token->where;
    read_lines_of_text(p, assembly);
    // gcc's list of what is changed says nothing new: the assembler sees that for itself.
    unsigned colons = 0;
    while (colons < 3 && take(p, ':'))
        colons++;
    while (colons == 3 && (take(p, TOKEN_STRING) || take(p, ',')))
        continue;
    if (next_is(p, ',') || (colons && !next_is(p, ')'))) {
        ERROR(p, p->token->where, "operands of 'asm' are not supported");
        NOTE(p, NOWHERE, "the text can name variables and functions, as in asm(\"inc count\")");
        abandon(p);
    }
    expect_token(p, ')');
    for (const char *at = assembly->text; *at;) {
        const char *word = at;
        while (is_word_character(*at))
            at++;
        if (at == word)
            at++;
        else
            add_name(p, assembly, word, (size_t)(at - word));
    }
    return assembly;
}
