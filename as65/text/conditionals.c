// .if and its kin. A test that fails to parse leaves out all branches, so no more errors follow.
#include "as65/assembler.h"

typedef enum {
    TEST_VALUE,
    TEST_BLANK,
    TEST_CONSTANT,
    TEST_DEFINED,
    TEST_REFERENCED,
    TEST_CPU,
    TEST_NEGATED = 16,
    CPU_SHIFT = 5, // in a variant, the CPU lies above the test
} Test;

static bool parse_is_blank(Assembler *as) {
    bool is_empty = at_line_end(as);
    skip_line(as);
    return is_empty;
}

static bool parse_test(Assembler *as, Test test) {
    switch (test) {
    case TEST_VALUE: return parse_constant(as) != 0;
    case TEST_BLANK: return parse_is_blank(as);
    case TEST_CONSTANT: return parse_is_constant(as);
    case TEST_DEFINED: return parse_is_defined(as);
    case TEST_REFERENCED: return parse_is_referenced(as);
    default: return as->code.cpu == directive_variant(as) >> CPU_SHIFT;
    }
}

static void decide(Assembler *as) {
    unsigned variant = directive_variant(as);
    as->text.is_skipping = VECTOR_LAST(&as->text.conditions).is_decided = true;
    advance_token(as);
    bool holds = parse_test(as, variant % TEST_NEGATED) != ((variant & TEST_NEGATED) != 0);
    VECTOR_LAST(&as->text.conditions).is_decided = holds;
    as->text.is_skipping = !holds;
}

static void assemble_if(Assembler *as) {
    if (as->text.conditions.count == MAX_CONDITION_DEPTH)
        FATAL(as, as->token.where, "conditionals nest more than %d deep", MAX_CONDITION_DEPTH);
    VECTOR_PUSH(as->arena, &as->text.conditions, (Condition){.where = as->token.where});
    decide(as);
}

static Condition *innermost_condition(Assembler *as) {
    if (!as->text.conditions.count) {
        bool is_in_when = as->code.blocks.count && VECTOR_LAST(&as->code.blocks).kind == BLOCK_WHEN;
        FAIL(as, as->token.where, "%s has no .if%s", as->code.statement.directive->name,
             is_in_when ? "; a .when has .elsewhen, .otherwise and .endwhen" : "");
    }
    return &VECTOR_LAST(&as->text.conditions);
}

static Condition *begin_branch(Assembler *as) {
    Condition *condition = innermost_condition(as);
    as->text.is_skipping = condition->is_decided;
    if (condition->has_else) {
        report_error(as->diagnostics, as->token.where, "this .if has had its .else");
        report_note(as->diagnostics, condition->where, "it began here");
        abandon_line(as);
    }
    return condition;
}

static void assemble_elseif(Assembler *as) {
    if (begin_branch(as)->is_decided)
        skip_line(as);
    else
        decide(as);
}

static void assemble_else(Assembler *as) {
    Condition *condition = begin_branch(as);
    condition->has_else = condition->is_decided = true;
    advance_token(as);
}

static void assemble_endif(Assembler *as) {
    innermost_condition(as);
    as->text.conditions.count--;
    advance_token(as);
}

// Stops at the .elseif, .else or .endif that belongs to the innermost conditional.
void skip_to_next_branch(Assembler *as) {
    for (uint32_t depth = 0; !looking_at(as, TOKEN_END);) {
        advance_literally(as);
        const Macro *define =
            looking_at(as, TOKEN_NAME) ? word_of(as, as->token.value)->define : NULL;
        if (define && !define->parameters.count)
            expand_define(as);
        Role role = role_of(as, as->token);
        if (depth == 0 && (role == ROLE_ELSE || role == ROLE_ENDIF))
            break;
        depth += (uint32_t)((role == ROLE_IF) - (role == ROLE_ENDIF));
    }
    as->text.is_skipping = false;
}

const Directive CONDITIONAL_DIRECTIVES[] = {
    {".if", assemble_if, TEST_VALUE, ROLE_IF},
    {".ifblank", assemble_if, TEST_BLANK, ROLE_IF},
    {".ifnblank", assemble_if, TEST_BLANK | TEST_NEGATED, ROLE_IF},
    {".ifconst", assemble_if, TEST_CONSTANT, ROLE_IF},
    {".ifnconst", assemble_if, TEST_CONSTANT | TEST_NEGATED, ROLE_IF},
    {".ifdef", assemble_if, TEST_DEFINED, ROLE_IF},
    {".ifndef", assemble_if, TEST_DEFINED | TEST_NEGATED, ROLE_IF},
    {".ifref", assemble_if, TEST_REFERENCED, ROLE_IF},
    {".ifnref", assemble_if, TEST_REFERENCED | TEST_NEGATED, ROLE_IF},
    {".ifp02", assemble_if, TEST_CPU | CPU_6502 << CPU_SHIFT, ROLE_IF},
    {".ifp02x", assemble_if, TEST_CPU | CPU_6502X << CPU_SHIFT, ROLE_IF},
    {".ifpsc02", assemble_if, TEST_CPU | CPU_65SC02 << CPU_SHIFT, ROLE_IF},
    {".ifpc02", assemble_if, TEST_CPU | CPU_65C02 << CPU_SHIFT, ROLE_IF},
    {".ifpwc02", assemble_if, TEST_CPU | CPU_W65C02 << CPU_SHIFT, ROLE_IF},
    {".ifpdtv", assemble_if, TEST_CPU | CPU_6502DTV << CPU_SHIFT, ROLE_IF},
    {".ifp816", assemble_if, TEST_CPU | CPU_65816 << CPU_SHIFT, ROLE_IF},
    {".ifp6280", assemble_if, TEST_CPU | CPU_HUC6280 << CPU_SHIFT, ROLE_IF},
    {".ifpm740", assemble_if, TEST_CPU | CPU_M740 << CPU_SHIFT, ROLE_IF},
    {".ifpce02", assemble_if, TEST_CPU | CPU_65CE02 << CPU_SHIFT, ROLE_IF},
    {".ifp4510", assemble_if, TEST_CPU | CPU_4510 << CPU_SHIFT, ROLE_IF},
    {".ifp45gs02", assemble_if, TEST_CPU | CPU_45GS02 << CPU_SHIFT, ROLE_IF},
    {".ifpsweet16", assemble_if, TEST_CPU | CPU_SWEET16 << CPU_SHIFT, ROLE_IF},
    {".elseif", assemble_elseif, TEST_VALUE, ROLE_ELSE},
    {".else", assemble_else, 0, ROLE_ELSE},
    {".endif", assemble_endif, 0, ROLE_ENDIF},
    {0},
};
