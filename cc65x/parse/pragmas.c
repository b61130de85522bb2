// The pragmas of cc65 that choose segments and characters. The lexer sets their tokens aside, and
// they are obeyed between declarations and statements.
#include "cc65x/parse/parser.h"

#include <string.h>

static const char *const USUAL_SEGMENTS[SEGMENT_KIND_COUNT] = {"CODE", "RODATA", "DATA", "BSS"};

static bool take_word(Parser *p, const char *word) {
    bool is_there = next_is(p, TOKEN_NAME) && strcmp(name_of(p, p->token), word) == 0;
    p->token += is_there;
    return is_there;
}

// "pop" | ("push" ",")? string-literal
static void choose_segment(Parser *p, const Pragma *pragma) {
    SegmentChoice *choice = &p->segments[pragma->kind];
    if (take_word(p, "pop")) {
        if (choice->pushed.count)
            choice->name = choice->pushed.at[--choice->pushed.count];
        else
            ERROR(p, pragma->where, "no segment has been pushed");
        return;
    }
    if (take_word(p, "push")) {
        expect_token(p, ',');
        VECTOR_PUSH(p->arena, &choice->pushed, choice->name);
    }
    const char *name = plain_string(p);
    if (!*name)
        ERROR(p, pragma->where, "the name of the segment is empty");
    choice->name = strcmp(name, USUAL_SEGMENTS[pragma->kind]) != 0 ? name : NULL;
}

static uint8_t character_code(Parser *p) {
    const Node *code = constant_expression(p, "a character's code");
    if (!is_error(code) && code->integer > UINT8_MAX)
        ERROR(p, code->where, "a character's code must be from 0 to 255");
    return (uint8_t)code->integer;
}

// constant-expression "," constant-expression
static void map_character(Parser *p) {
    uint8_t character = character_code(p);
    expect_token(p, ',');
    p->charmap[character] = character_code(p);
    p->is_remapped[character] = p->has_charmap = true;
}

// string-literal
static void promise_zeropage(Parser *p, const Pragma *pragma) {
    const char *name = plain_string(p);
    Entity *variable = p->meanings[names_find(&p->source.names, name, strlen(name))].linked;
    if (variable && !entity_is_function(variable))
        variable->attributes.is_zeropage = true;
    else
        ERROR(p, pragma->where, "no variable of that name has been declared");
}

static void pragma_arguments(Parser *p, void *which) {
    const Pragma *pragma = which;
    expect_token(p, '(');
    if (pragma->kind == PRAGMA_CHARMAP)
        map_character(p);
    else if (pragma->kind == PRAGMA_ZPSYM)
        promise_zeropage(p, pragma);
    else
        choose_segment(p, pragma);
    expect_token(p, ')');
    take(p, ';');
    if (!next_is(p, TOKEN_END))
        expected(p, "the end of the line");
}

void obey_pragmas(Parser *p) {
    const CToken *next = p->token;
    uint32_t position = (uint32_t)(next - p->source.tokens.at);
    while (p->diagnostics->error_count <= MAX_ERRORS_SHOWN &&
           p->pragmas_obeyed < p->source.pragmas.count &&
           p->source.pragmas.at[p->pragmas_obeyed].position <= position) {
        Pragma *pragma = &p->source.pragmas.at[p->pragmas_obeyed++];
        if (pragma->position < position && !has_failed(p))
            ERROR(p, pragma->where, "this pragma must stand between declarations or statements");
        Surroundings surroundings = p->in;
        p->in.function = NULL; // which rules out statement expressions
        p->token = &p->source.pragma_tokens.at[pragma->first_argument];
        completes(p, pragma_arguments, pragma);
        p->in = surroundings;
        p->token = next;
    }
}

void give_chosen_segment(Parser *p, Entity *entity) {
    Attributes *attributes = &entity->attributes;
    if (entity->is_automatic || attributes->section || attributes->has_address ||
        attributes->is_zeropage)
        return;
    PragmaKind kind = entity_is_function(entity)                   ? PRAGMA_CODE
                      : entity->type->qualifiers & QUALIFIER_CONST ? PRAGMA_RODATA
                      : entity->initializer                        ? PRAGMA_DATA
                                                                   : PRAGMA_BSS;
    attributes->section = p->segments[kind].name;
}
