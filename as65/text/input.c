// The stream of tokens, drawn from a stack of files and expansions.
//
// Nothing is read ahead of the current token. So a frame that is pushed at the end of a line
// supplies the next line, and a directive takes effect before the text after it is lexed.
#include "as65/assembler.h"

#include <string.h>

void charge_expansion(Assembler *as, uint64_t tokens) {
    as->text.expanded_tokens += tokens;
    if (as->text.expanded_tokens > MAX_EXPANDED_TOKENS)
        FATAL(as, as->code.statement.where,
              "macros, .repeat and .include expand to more than %d tokens", MAX_EXPANDED_TOKENS);
}

TokenList *take_list(Assembler *as) {
    TokenList *list = as->text.spare_lists;
    if (!list)
        return ARENA_NEW(as->arena, TokenList);
    as->text.spare_lists = list->next_spare;
    list->tokens.count = list->ends.count = 0;
    return list;
}

void release_list(Assembler *as, TokenList *list) {
    list->next_spare = as->text.spare_lists;
    as->text.spare_lists = list;
}

static void start_replay(Assembler *as, Frame *frame, const Tokens *tokens) {
    charge_expansion(as, tokens->count + 1);
    if (tokens->count) {
        frame->next = tokens->at;
        frame->end = tokens->at + tokens->count;
    }
}

static void find_lexer(Text *text) {
    bool is_file = text->frames.count && VECTOR_LAST(&text->frames).kind == FRAME_FILE;
    text->lexer = is_file ? &VECTOR_LAST(&text->frames).lexer : NULL;
}

// The frame takes the list over.
Frame *push_frame(Assembler *as, FrameKind kind, const Tokens *tokens, TokenList *list) {
    Text *text = &as->text;
    if (text->frames.count - text->include_depth >= MAX_EXPANSION_DEPTH)
        FATAL(as, as->token.where, "macros nest more than %d deep; does one invoke itself forever?",
              MAX_EXPANSION_DEPTH);
    text->include_depth += kind == FRAME_FILE;
    text->line_depth += kind != FRAME_INLINE;
    VECTOR_PUSH(as->arena, &text->frames,
                (Frame){.kind = kind,
                        .list = list,
                        .argument_count = list ? list->ends.count : 0,
                        .condition_count = text->conditions.count});
    find_lexer(text);
    if (tokens)
        start_replay(as, &VECTOR_LAST(&text->frames), tokens);
    return &VECTOR_LAST(&text->frames);
}

// Moves the newest frame below the macros and repeats that are under way, so they end first.
void postpone_frame(Assembler *as) {
    Frame *frames = as->text.frames.at, frame = VECTOR_LAST(&as->text.frames);
    uint32_t index = as->text.frames.count - 1;
    for (; index && frames[index - 1].kind != FRAME_FILE; index--)
        frames[index] = frames[index - 1];
    frames[index] = frame;
    find_lexer(&as->text);
}

void pop_frame(Assembler *as) {
    const Frame *frame = &as->text.frames.at[--as->text.frames.count];
    find_lexer(&as->text);
    as->text.include_depth -= frame->kind == FRAME_FILE;
    as->text.line_depth -= frame->kind != FRAME_INLINE;
    if (frame->is_exited && as->text.conditions.count > frame->condition_count)
        as->text.conditions.count = frame->condition_count;
    if (frame->list)
        release_list(as, frame->list);
}

// Starts on an argument, with its first token in place of the parameter. False if it is empty.
static bool begin_argument(Assembler *as, Frame *frame, Token *parameter) {
    const TokenList *list = frame->list;
    uint32_t index = parameter->value;
    if (index >= list->ends.count)
        return false;
    uint32_t start = index ? list->ends.at[index - 1] : 0, end = list->ends.at[index];
    if (start == end)
        return false;
    charge_expansion(as, end - start);
    bool indented = parameter->indented;
    *parameter = list->tokens.at[start];
    parameter->indented = indented;
    frame->next_in_argument = list->tokens.at + start + 1;
    frame->argument_end = list->tokens.at + end;
    return true;
}

// The mark begins with a '#', which no written name can have.
NameId numbered_name(Assembler *as, NameId name, const char *mark, uint32_t number) {
    Bytes *text = &as->text.scratch;
    text->count = 0;
    bytes_append(as->arena, text, text_of(as, name), name_of(as, name)->length);
    bytes_append(as->arena, text, mark, (uint32_t)strlen(mark));
    char digits[sizeof "4294967295"];
    char *first = digits + sizeof digits;
    for (uint32_t rest = number; rest; rest /= 10)
        *--first = (char)('0' + rest % 10);
    bytes_append(as->arena, text, first, (uint32_t)(digits + sizeof digits - first));
    charge_expansion(as, text->count);
    return intern(as, (const char *)text->at, text->count);
}

// Makes a .local name unique by adding the origin of the expansion.
static void rename_local(Assembler *as, const Frame *frame, Token *token) {
    token->value = numbered_name(as, token->value, "#", frame->origin);
    token->kind =
        word_of(as, token->value)->token == TOKEN_CHEAP_NAME ? TOKEN_CHEAP_NAME : TOKEN_NAME;
    word_of(as, token->value)->is_macro_local = true;
}

// A macro's tokens lie in its expansion. A .define's lie where it was used.
static void relocate(const Frame *frame, Token *token) {
    if (frame->kind == FRAME_INLINE) {
        token->where = frame->invocation.where;
        token->indented = frame->invocation.indented || frame->next - 1 != frame->macro->body.at;
    } else if (token->where.origin == frame->macro->origin) {
        token->where.origin = frame->origin;
    }
}

// Puts in what a placeholder stands for. False if that is nothing.
static bool substitute(Assembler *as, Frame *frame, Token *token) {
    switch (token->kind) {
    case TOKEN_PARAMETER: return begin_argument(as, frame, token);
    case TOKEN_MACRO_LOCAL: rename_local(as, frame, token); break;
    case TOKEN_OWN_NAME: respell_own_name(as, frame, token); break;
    case TOKEN_PARAMETER_COUNT:
    case TOKEN_ROUND:
        token->value = token->kind == TOKEN_ROUND ? frame->round : frame->argument_count;
        token->kind = TOKEN_NUMBER;
        break;
    default: break;
    }
    return true;
}

OUT_OF_LINE static void list_if_line_begins(Assembler *as, const Frame *frame) {
    bool is_first = frame->next == (frame->macro ? frame->macro->body : frame->list->tokens).at;
    if (frame->next->kind != TOKEN_NEWLINE && (is_first || frame->next[-1].kind == TOKEN_NEWLINE))
        list_expanded_line(as, frame, is_first && frame->macro);
}

static bool replay(Assembler *as, Frame *frame, Token *token) {
    if (frame->next_in_argument != frame->argument_end) {
        *token = *frame->next_in_argument++;
        return true;
    }
    for (;;) {
        if (frame->next == frame->end) {
            if (++frame->round >= frame->round_count)
                return false;
            frame->expansion = 0;
            start_replay(as, frame, &frame->list->tokens);
            continue;
        }
        if (as->listing.has_expansions && frame->kind != FRAME_INLINE)
            list_if_line_begins(as, frame);
        *token = *frame->next++;
        if (frame->macro)
            relocate(frame, token);
        if (substitute(as, frame, token))
            return true;
    }
}

void advance_literally(Assembler *as) {
    while (as->text.frames.count) {
        Frame *frame = &VECTOR_LAST(&as->text.frames);
        if (frame->kind == FRAME_FILE
                ? lex_fast_path(as, &frame->lexer) || lex(as, &frame->lexer, &as->token)
                : replay(as, frame, &as->token))
            return;
        if (as->listing.has_ca65_form && frame->kind == FRAME_FILE)
            list_file_end(as, &frame->lexer);
        pop_frame(as);
    }
    as->token.kind = TOKEN_END;
}

static inline void expand_defines(Assembler *as) {
    while (as->token.kind == TOKEN_NAME && word_of(as, as->token.value)->define) {
        expand_define(as);
        advance_literally(as);
    }
}

void advance_with_defines(Assembler *as) {
    advance_literally(as);
    expand_defines(as);
}

OUT_OF_LINE static void advance_in_full(Assembler *as) {
    if (!as->text.lexer || !lex(as, as->text.lexer, &as->token))
        advance_literally(as);
    expand_defines(as);
    while (as->token.kind == TOKEN_REWRITER && !as->text.is_verbatim)
        rewrite(as);
}

FLATTENED OUT_OF_LINE void advance_token(Assembler *as) {
    if (!as->text.lexer || !lex_fast_path(as, as->text.lexer))
        advance_in_full(as);
}

void skip_line(Assembler *as) {
    while (!at_line_end(as))
        advance_literally(as);
}

void add_to_arguments(Assembler *as, TokenList *list, Token token) {
    if (list->tokens.count == MAX_ARGUMENT_TOKENS)
        FATAL(as, as->token.where, "these arguments are longer than %d tokens",
              MAX_ARGUMENT_TOKENS);
    VECTOR_PUSH(as->arena, &list->tokens, token);
}

// ca65's functions are parted at their commas, like any other tokens.
static bool keeps_its_arguments(const Assembler *as, Token name) {
    if (name.kind == TOKEN_NAME)
        return word_of(as, name.value)->function;
    return name.kind == TOKEN_FUNCTION && as->native &&
           word_of(as, name.value)->code >= FIRST_NATIVE_FUNCTION;
}

// Adds the tokens up to the terminator or the line's end, or else those between { and }.
void collect_argument(Assembler *as, TokenList *list, TokenKind terminator) {
    bool is_braced = accept(as, TOKEN_OPEN_BRACE);
    uint32_t first = list->tokens.count;
    uint32_t depth = 0; // ca65 ends at the first }
    while (!at_line_end(as) &&
           (depth || !looking_at(as, is_braced ? TOKEN_CLOSE_BRACE : terminator))) {
        if (is_braced && as->native)
            depth +=
                (uint32_t)(looking_at(as, TOKEN_OPEN_BRACE) - looking_at(as, TOKEN_CLOSE_BRACE));
        else if (depth || (looking_at(as, TOKEN_OPEN) && list->tokens.count > first &&
                           keeps_its_arguments(as, VECTOR_LAST(&list->tokens))))
            depth += (uint32_t)(looking_at(as, TOKEN_OPEN) - looking_at(as, TOKEN_CLOSE));
        add_to_arguments(as, list, as->token);
        advance_token(as);
    }
    if (is_braced)
        expect(as, TOKEN_CLOSE_BRACE, "'}'");
    VECTOR_PUSH(as->arena, &list->ends, list->tokens.count);
}

const Tokens *peek_line(Assembler *as) {
    TokenList *list = take_list(as);
    for (; !at_line_end(as); advance_token(as))
        VECTOR_PUSH(as->arena, &list->tokens, as->token);
    VECTOR_PUSH(as->arena, &list->tokens, as->token);
    push_frame(as, FRAME_INLINE, &list->tokens, list);
    advance_literally(as);
    return &list->tokens;
}
