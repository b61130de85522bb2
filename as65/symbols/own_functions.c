// .function, and the .cond that ends its recursion. The body is kept as tokens and parsed at each
// call, like a .define's. But each argument is worked out once, and stands in it as a single token.
#include "as65/assembler.h"

enum {
    NESTING_PER_CALL = 8 // what a call may use without counting towards the limit on nesting
};

// Passes over an expression and stops at the ',' or ')' after it. Nothing in it is worked out.
static void skip_alternative(Assembler *as) {
    uint32_t depth = 0, count = 0;
    for (advance_with_defines(as); !at_line_end(as); advance_with_defines(as), count++) {
        if (!depth && (looking_at(as, TOKEN_COMMA) || looking_at(as, TOKEN_CLOSE)))
            break;
        depth += (uint32_t)(looking_at(as, TOKEN_OPEN) - looking_at(as, TOKEN_CLOSE));
    }
    if (!count)
        fail_wanting(as, "an expression");
}

Value parse_cond(Assembler *as) {
    bool condition = parse_constant(as) != 0;
    Value value = {0};
    for (int position = 0; position < 2; position++) {
        if (!looking_at(as, TOKEN_COMMA))
            fail_wanting(as, "',': write .cond(condition, if_true, if_false)");
        if (condition == (position == 0)) {
            advance_token(as);
            value = parse_real_expression(as);
        } else {
            skip_alternative(as);
        }
    }
    return value;
}

static void parse_argument(Assembler *as, TokenList *list) {
    Token token = as->token;
    if (!accept(as, TOKEN_STRING)) {
        Value value = parse_real_expression(as);
        token.kind = TOKEN_ARGUMENT;
        token.value = as->symbols.arguments.count;
        VECTOR_PUSH(as->arena, &as->symbols.arguments, value);
    }
    VECTOR_PUSH(as->arena, &list->tokens, token);
    VECTOR_PUSH(as->arena, &list->ends, list->tokens.count);
}

// Stops at the ')'.
static TokenList *parse_argument_list(Assembler *as, const Macro *function, Location where) {
    TokenList *list = take_list(as);
    advance_token(as);
    for (bool more = !looking_at(as, TOKEN_CLOSE); more; more = accept(as, TOKEN_COMMA))
        parse_argument(as, list);
    if (!looking_at(as, TOKEN_CLOSE))
        fail_wanting(as, "',' or ')'");
    if (list->ends.count != function->parameters.count)
        FAIL(as, where, "'%s' takes %u argument%s, not %u", text_of(as, function->name),
             function->parameters.count, function->parameters.count == 1 ? "" : "s",
             list->ends.count);
    return list;
}

// The name has been read, and '(' is at hand. The body ends with a ')' in place of the call's.
Value parse_own_function(Assembler *as, Token name) {
    Symbols *symbols = &as->symbols;
    const Macro *function = word_of(as, name.value)->function;
    uint32_t argument_count = symbols->arguments.count, real_count = symbols->reals.count;
    nest(as);
    TokenList *arguments = parse_argument_list(as, function, name.where);
    uint32_t nesting = --as->nesting;
    ScopeId scope = symbols->scope;
    if (symbols->call_depth == MAX_FUNCTION_DEPTH)
        FATAL(as, name.where, "functions call one another more than %d deep; end '%s' with .cond",
              MAX_FUNCTION_DEPTH, text_of(as, name.value));
    if (!symbols->call_depth++)
        symbols->calling_scope = scope;
    as->nesting -= nesting < NESTING_PER_CALL ? nesting : NESTING_PER_CALL;
    symbols->scope = function->scope;
    Frame *frame = push_frame(as, FRAME_INLINE, &function->body, arguments);
    frame->macro = function;
    frame->invocation = name;
    advance_token(as);
    Value value = parse_real_expression(as);
    symbols->scope = scope;
    symbols->call_depth--;
    symbols->arguments.count = argument_count;
    as->nesting = nesting;
    value = keep_only(as, value, real_count);
    if (!accept(as, TOKEN_CLOSE))
        fail_wanting(as, "an operator or the end of the function");
    return value;
}

// After an error, which may have been in a call.
void recover_calls(Assembler *as) {
    if (as->symbols.call_depth)
        as->symbols.scope = as->symbols.calling_scope;
    as->symbols.call_depth = as->symbols.arguments.count = 0;
}
