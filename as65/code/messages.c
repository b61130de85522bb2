// Directives by which the source prints messages of its own: .out, .warning, .error, .fatal and
// .assert.
#include "as65/assembler.h"

// What these count as, towards the limit on expansion.
enum {
    TOKENS_PER_MESSAGE = 200,
    TOKENS_PER_ASSERTION = 20,
};

static const char *parse_message(Assembler *as) {
    return text_of(as, expect(as, TOKEN_STRING, "a message in quotes").value);
}

static void assemble_out(Assembler *as) {
    const char *message = parse_message(as);
    charge_expansion(as, TOKENS_PER_MESSAGE);
    if (!as->with_tests) // which has printed it
        print_line(as, message);
}

static void assemble_warning(Assembler *as) {
    const char *message = parse_message(as);
    charge_expansion(as, TOKENS_PER_MESSAGE);
    report_warning(as->diagnostics, WARN_USER, as->code.statement.where, "%s", message);
}

static void assemble_error(Assembler *as) {
    report_error(as->diagnostics, as->code.statement.where, "%s", parse_message(as));
}

static void assemble_fatal(Assembler *as) {
    assemble_error(as);
    abandon_source(as);
}

// It is checked at the end of the file, or else by the linker.
static void assemble_assert(Assembler *as) {
    Assertion assertion = {.condition = operand_of(as, parse_expression(as)),
                           .message = "assertion failed",
                           .where = as->code.statement.where,
                           .unit = enclosing_unit(as)};
    expect(as, TOKEN_COMMA, "', error' or ', warning'");
    bool is_for_linker = spelled(as, as->token, "ldwarning") || spelled(as, as->token, "lderror");
    assertion.is_warning =
        accept_word(as, "warning") || accept_word(as, "warn") || accept_word(as, "ldwarning");
    if (!assertion.is_warning && !accept_word(as, "error") && !accept_word(as, "lderror"))
        fail_unknown_option(as, "action", "warning error ldwarning lderror");
    if (accept(as, TOKEN_COMMA))
        assertion.message = parse_message(as);
    charge_expansion(as, TOKENS_PER_ASSERTION);
    VECTOR_PUSH(as->arena, &as->code.assertions,
                (PendingAssertion){assertion, is_for_linker, false});
}

const Directive MESSAGE_DIRECTIVES[] = {
    {".out", assemble_out, 0, ROLE_MEMBER},       {".warning", assemble_warning, 0, ROLE_MEMBER},
    {".error", assemble_error, 0, ROLE_MEMBER},   {".fatal", assemble_fatal, 0, ROLE_MEMBER},
    {".assert", assemble_assert, 0, ROLE_MEMBER}, {0},
};
