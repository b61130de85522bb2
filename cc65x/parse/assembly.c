// The text of `asm`, and the names of C that it mentions.
#include "cc65x/parse/parser.h"

#include <string.h>

static Meanings *meanings_as_operand(Parser *p, const char *word, size_t length) {
    Meanings *meanings = &p->meanings[names_find(&p->source.names, word, length)];
    return meanings->ordinary && meanings->ordinary->kind != BINDING_TYPEDEF ? meanings : NULL;
}

// To the assembler such a word is a register, so C's name is written with an underscore.
static void add_name(Parser *p, AsmText *assembly, const char *word, size_t length) {
    Meanings *meanings = meanings_as_operand(p, word, length);
    if (!meanings && *word == '_' && is_register_name(word + 1, length - 1))
        meanings = meanings_as_operand(p, word + 1, 1);
    if (!meanings || meanings->last_assembly == assembly)
        return;
    meanings->last_assembly = assembly;
    const Binding *binding = meanings->ordinary;
    Entity *entity = binding->entity;
    if (entity)
        entity->is_named_in_asm = entity->is_mentioned = entity->is_referenced = true;
    VECTOR_PUSH(p->arena, &assembly->names,
                (AsmName){arena_string(p->arena, word, length), entity, (int64_t)binding->value});
}

static void refuse_if_ambiguous(Parser *p, char letter, Location where) {
    if (!meanings_as_operand(p, &letter, 1))
        return;
    ERROR(p, where, "'%c' is a register, and also a name in C", letter);
    NOTE(p, NOWHERE, "write '_%c' for that name, or '%c' for the register", letter, letter ^ 0x20);
}

static void find_names(Parser *p, AsmText *assembly) {
    uint32_t line = 0;
    char before = '\n', opener = 0; // of the comment or the quotation, if this is in one
    for (const char *at = assembly->text; *at; at++) {
        const char *word = at;
        while (is_word_character(*at) && is_word_character(at[1]))
            at++;
        if (is_register_name(word, (size_t)(at - word) + 1)) {
            if (!opener && !strchr(",:.@", before) && at[1] != ':')
                refuse_if_ambiguous(p, *at, assembly->lines.at[line]);
        } else if (is_word_character(*at)) {
            add_name(p, assembly, word, (size_t)(at - word) + 1);
        } else if (*at == '\n' || (*at == opener && opener != ';')) {
            line += *at == '\n';
            opener = 0;
        } else if (!opener && strchr("\"';", *at)) {
            opener = *at;
        }
        if (*at != ' ' && *at != '\t')
            before = *at;
    }
}

// asm-text: "asm" ("volatile" | "inline")* "(" string-literal ":"* ")"
AsmText *asm_text(Parser *p) {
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
    find_names(p, assembly);
    return assembly;
}

// With the end of the line.
static void add_line(Parser *p, AsmText *text, const char *line) {
    bytes_append(p->arena, &text->joined, line, (uint32_t)strcspn(line, "\n"));
    bytes_append(p->arena, &text->joined, "\n", 2);
    text->joined.count--;
    text->text = (const char *)text->joined.at;
}

static bool lists_name(const AsmText *text, const char *name) {
    FOR_EACH (known, &text->names)
        if (strcmp(known->name, name) == 0)
            return true;
    return false;
}

// Programs for cc65 have a statement for each instruction. Those count on the registers and the
// labels of their neighbours, so C must do nothing between them.
bool join_asm_texts(Parser *p, AsmText *text, const AsmText *more) {
    if (more->lines.count != 1 || (text->lines.count != 1 && !text->joined.count))
        return false;
    if (!text->joined.count)
        add_line(p, text, text->text);
    add_line(p, text, more->text);
    VECTOR_PUSH(p->arena, &text->lines, more->lines.at[0]);
    FOR_EACH (name, &more->names)
        if (!lists_name(text, name->name))
            VECTOR_PUSH(p->arena, &text->names, *name);
    return true;
}
