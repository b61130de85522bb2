// A macro that defines @loop is expanded twice, and each `bne @loop` must mean the label of its own
// expansion. So the @names that a body defines are respelt in each expansion, or round of a
// .repeat: `@loop#07`. Arguments are not, since they are the caller's words.
//
// Each such *own name* remembers the name that it was made from. symbols/expanded_labels.c follows
// those links, for uses outside the expansion, and for an expansion that skips the definition.
#include "as65/assembler.h"

static bool is_definition(const Assembler *as, const Tokens *body, const Token *name) {
    if (name->kind != TOKEN_CHEAP_NAME || name == &VECTOR_LAST(body))
        return false;
    TokenKind before = name == body->at ? TOKEN_NEWLINE : name[-1].kind, after = name[1].kind;
    if (after == TOKEN_COLON)
        return before != TOKEN_MEMBER;
    return before == TOKEN_NEWLINE && after != TOKEN_MEMBER && after != TOKEN_OPEN &&
           !spelled(as, name[1], ".set");
}

void mark_own_names(Assembler *as, Tokens *body) {
    if (!as->native)
        return;
    bool has_any = false;
    FOR_EACH (token, body)
        if (is_definition(as, body, token))
            has_any = word_of(as, token->value)->is_being_marked = true;
    if (!has_any)
        return;
    FOR_EACH (token, body)
        if (token->kind == TOKEN_CHEAP_NAME && word_of(as, token->value)->is_being_marked &&
            (token == body->at || token[-1].kind != TOKEN_MEMBER))
            token->kind = TOKEN_OWN_NAME;
    FOR_EACH (token, body)
        if (token->kind == TOKEN_OWN_NAME)
            word_of(as, token->value)->is_being_marked = false;
}

// The leading zero keeps the number apart from that of a .local name.
void respell_own_name(Assembler *as, Frame *frame, Token *token) {
    if (!frame->expansion)
        frame->expansion = ++as->text.expansion_count;
    NameId general = token->value;
    token->kind = TOKEN_CHEAP_NAME;
    token->value = numbered_name(as, general, "#0", frame->expansion);
    word_of(as, token->value)->general = general;
}

NameId written_name(const Assembler *as, NameId name) {
    while (word_of(as, name)->general)
        name = word_of(as, name)->general;
    return name;
}
