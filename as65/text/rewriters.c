// Functions that work on tokens before they are parsed: .left and .mid pick some out of a list, and
// .concat and .ident make a string or a name. The result takes the place of the closing
// parenthesis.
#include "as65/assembler.h"
#include "common/modules.h"

#include <string.h>

static void require_close(Assembler *as) {
    if (!looking_at(as, TOKEN_CLOSE))
        fail_wanting(as, "')'");
}

// The linker defines the import, as a label on the alias in ASCII.
static void name_alias(Assembler *as, Token function) {
    Token alias = expect(as, TOKEN_NAME, "the alias of a module");
    require_close(as);
    NameId name =
        intern_string(as, arena_format(as->arena, ALIAS_LABEL "%s", text_of(as, alias.value)));
    EntryId id = obtain_entry(as, TOP_SCOPE, name, alias.where);
    if (entry_at(as, id)->kind == ENTRY_UNDEFINED)
        make_import(as, id);
    as->token = (Token){TOKEN_NAME, function.indented, name, function.where};
}

static int64_t parse_count(Assembler *as) {
    int64_t count = parse_constant(as);
    expect(as, TOKEN_COMMA, "','");
    return count < 0 ? 0 : count;
}

static int64_t at_most(int64_t number, int64_t most) {
    return number < most ? number : most;
}

static void pick_tokens(Assembler *as, Rewriter rewriter, Token function) {
    int64_t first = rewriter == REWRITE_MID ? parse_count(as) : 0;
    int64_t count = parse_count(as);
    TokenList *list = take_list(as);
    collect_argument(as, list, TOKEN_CLOSE);
    require_close(as);
    int64_t total = list->tokens.count;
    first = at_most(first, total);
    count = at_most(count, total - first);
    Tokens picked = {.count = (uint32_t)count};
    if (count) {
        picked.at = list->tokens.at + (rewriter == REWRITE_RIGHT ? total - count : first);
        picked.at->indented = function.indented;
    }
    push_frame(as, FRAME_INLINE, &picked, list);
    advance_with_defines(as);
}

void append_text(Assembler *as, Bytes *text, const char *more, size_t length) {
    if (text->count + length > MAX_STRING_LENGTH)
        FATAL(as, as->token.where, "this string is longer than %d bytes", MAX_STRING_LENGTH);
    charge_expansion(as, length);
    bytes_append(as->arena, text, more, (uint32_t)length);
}

static void append_string(Assembler *as, Bytes *text, const char *more) {
    append_text(as, text, more, strlen(more));
}

static void make_string(Assembler *as, Rewriter rewriter, Token function) {
    Bytes text = {0}, raw = {0};
    VECTOR_RESERVE(as->arena, &text, 1);
    if (rewriter == REWRITE_STRING) {
        if (!token_is_name(as->token) && !looking_at(as, TOKEN_MEMBER))
            append_string(as, &text,
                          arena_format(as->arena, "%lld", (long long)parse_constant(as)));
        for (; token_is_name(as->token) || looking_at(as, TOKEN_MEMBER); advance_token(as))
            append_string(as, &text,
                          looking_at(as, TOKEN_MEMBER) ? "::" : shown_name(as, as->token.value));
    } else if (rewriter == REWRITE_SPRINTF) {
        parse_sprintf(as, &text);
    } else {
        do {
            NameId string = expect(as, TOKEN_STRING, "a string").value;
            const Name *piece = name_of(as, string);
            for (uint32_t i = 0; i < piece->length; i++)
                if (is_raw_byte(as, string, i))
                    mark_raw_byte(as, &raw, text.count + i);
            append_text(as, &text, piece->text, piece->length);
        } while (accept(as, TOKEN_COMMA));
    }
    require_close(as);
    NameId string = intern_with_raw(as, &text, &raw);
    as->token = (Token){TOKEN_STRING, function.indented, string, function.where};
}

static bool is_valid_name(const Assembler *as, const Name *name) {
    for (uint32_t i = 0; i < name->length; i++) {
        char c = name->text[i];
        bool is_dot_allowed = i ? as->native : as->features & FEATURE_LEADING_DOT_IN_IDENTIFIERS;
        if (!is_name_start(c) && c != '@' && (i || c != as->text.cheap_mark) &&
            !(c == '.' && is_dot_allowed) && !(i && (is_digit(c) || c == '$' || c == '#')))
            return false;
    }
    return name->length > 0;
}

static void make_name(Assembler *as, Token function) {
    NameId name = string_without_raw(as, expect(as, TOKEN_STRING, "a string").value);
    require_close(as);
    if (!is_valid_name(as, name_of(as, name)))
        FAIL(as, function.where, "'%s' is not a valid name", text_of(as, name));
    if (as->features & FEATURE_IGNORE_CASE)
        name = upper_case(as, name);
    TokenKind kind = text_of(as, name)[0] == as->text.cheap_mark ? TOKEN_CHEAP_NAME : TOKEN_NAME;
    as->token = (Token){(uint8_t)kind, function.indented, name, function.where};
}

void rewrite(Assembler *as) {
    Token function = as->token;
    Rewriter rewriter = word_of(as, function.value)->code;
    nest(as);
    advance_token(as);
    expect(as, TOKEN_OPEN, "'('");
    if (rewriter == REWRITE_IDENT)
        make_name(as, function);
    else if (rewriter == REWRITE_MODNAME)
        name_alias(as, function);
    else if (rewriter == REWRITE_LEFT || rewriter == REWRITE_MID || rewriter == REWRITE_RIGHT)
        pick_tokens(as, rewriter, function);
    else
        make_string(as, rewriter, function);
    as->nesting--;
}
