// Directives that change how later lines are read: the character set, and features.
#include "as65/assembler.h"

#include <string.h>

static const struct {
    const char *name;
    Feature feature;
} FEATURES[] = {
    {"addrsize", FEATURE_ADDRSIZE},
    {"at_in_identifiers", FEATURE_AT_IN_IDENTIFIERS},
    {"bracket_as_indirect", FEATURE_BRACKET_AS_INDIRECT},
    {"c_comments", FEATURE_C_COMMENTS},
    {"dollar_in_identifiers", FEATURE_DOLLAR_IN_IDENTIFIERS},
    {"dollar_is_pc", FEATURE_DOLLAR_IS_PC},
    {"force_range", FEATURE_FORCE_RANGE},
    {"labels_without_colons", FEATURE_LABELS_WITHOUT_COLONS},
    {"leading_dot_in_identifiers", FEATURE_LEADING_DOT_IN_IDENTIFIERS},
    {"line_continuations", FEATURE_LINE_CONTINUATIONS},
    {"long_jsr_jmp_rts", FEATURE_LONG_JSR_JMP_RTS},
    {"loose_char_term", FEATURE_LOOSE_CHAR_TERM},
    {"loose_string_term", FEATURE_LOOSE_STRING_TERM},
    {"missing_char_term", FEATURE_MISSING_CHAR_TERM},
    {"org_per_seg", FEATURE_ORG_PER_SEG},
    {"pc_assignment", FEATURE_PC_ASSIGNMENT},
    {"string_escapes", FEATURE_STRING_ESCAPES},
    {"ubiquitous_idents", FEATURE_UBIQUITOUS_IDENTS},
    {"underline_in_numbers", FEATURE_UNDERLINE_IN_NUMBERS},
};

void settings_init(Assembler *as) {
    const Options *options = as->options;
    // To cc65 2.19 the cx16 has a 65c02.
    select_cpu(as, options->has_cpu || as->is_newer ? options->cpu : cpu_of_rows(options->cpu));
    as->code.long_branches = as->native ? ALL_LONG_BRANCHES : 0;
    as->text.cheap_mark = '@';
    fill_charmap(as->code.charmap, options->target->charset);
}

static void assemble_localchar(Assembler *as) {
    Token mark = expect(as, TOKEN_CHARACTER, "'@' or '?'");
    if (mark.value != '@' && mark.value != '?')
        FAIL(as, mark.where, "cheap names can begin only with '@' or '?'");
    as->text.cheap_mark = (char)mark.value;
}

static void assemble_charmap(Assembler *as) {
    uint32_t from = parse_bounded(as, "the character", 0, UINT8_MAX);
    expect(as, TOKEN_COMMA, "','");
    as->code.charmap[from] = (uint8_t)parse_bounded(as, "the code", 0, UINT8_MAX);
}

static void assemble_pushcharmap(Assembler *as) {
    charge_expansion(as, sizeof as->code.charmap);
    bytes_append(as->arena, &as->code.charmap_stack, as->code.charmap, sizeof as->code.charmap);
}

static void assemble_popcharmap(Assembler *as) {
    Bytes *stack = &as->code.charmap_stack;
    if (!stack->count)
        FAIL(as, as->code.statement.where, ".popcharmap has no .pushcharmap");
    stack->count -= (uint32_t)sizeof as->code.charmap;
    memcpy(as->code.charmap, stack->at + stack->count, sizeof as->code.charmap);
}

// 0 if there is none of that name.
Feature feature_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FEATURES); i++)
        if (strcasecmp(name, FEATURES[i].name) == 0)
            return FEATURES[i].feature;
    return 0;
}

// Parses +, -, on, off, or nothing, which is on.
bool parse_switch(Assembler *as) {
    if (accept(as, TOKEN_MINUS) || accept_word(as, "off"))
        return false;
    if (!accept(as, TOKEN_PLUS))
        accept_word(as, "on");
    return true;
}

static void switch_feature(Assembler *as, Feature feature, bool is_on) {
    as->features = is_on ? as->features | feature : as->features & ~(uint32_t)feature;
}

static void assemble_feature(Assembler *as) {
    do {
        Token name = as->token;
        if (name.kind != TOKEN_NAME)
            fail_wanting(as, "the name of a feature");
        Feature feature = feature_named(text_of(as, name.value));
        if (!feature)
            FAIL(as, name.where, "the feature '%s' is not supported", text_of(as, name.value));
        advance_token(as);
        switch_feature(as, feature, parse_switch(as));
    } while (accept(as, TOKEN_COMMA));
    as->code.unit = NO_UNIT; // org_per_seg may have changed
}

static void assemble_linecont(Assembler *as) {
    switch_feature(as, FEATURE_LINE_CONTINUATIONS, parse_switch(as));
}

static void assemble_autoimport(Assembler *as) {
    as->symbols.auto_import = parse_switch(as);
}

static void assemble_case(Assembler *as) {
    switch_feature(as, FEATURE_IGNORE_CASE, !parse_switch(as));
}

static void assemble_smart(Assembler *as) {
    switch_feature(as, FEATURE_SMART, parse_switch(as));
}

// Remarks for the object file. All that matters is that a compiler wrote the source.
static void assemble_fileopt(Assembler *as) {
    if (!looking_at(as, TOKEN_NAME))
        parse_bounded(as, "the number of the option", 0, UINT8_MAX);
    else if (accept_word(as, "compiler"))
        as->code.is_compiled = true;
    else if (!accept_word(as, "author") && !accept_word(as, "comment"))
        fail_unknown_option(as, "file option", "author comment compiler");
    expect(as, TOKEN_COMMA, "','");
    expect(as, TOKEN_STRING, "a string");
}

// With a name before it, .set is an assignment and does not get here.
static void assemble_nameless_set(Assembler *as) {
    FAIL(as, as->code.statement.where, ".set needs a name before it");
}

const Directive SETTING_DIRECTIVES[] = {
    {".localchar", assemble_localchar, 0, ROLE_NONE},
    {".charmap", assemble_charmap, 0, ROLE_NONE},
    {".pushcharmap", assemble_pushcharmap, 0, ROLE_NONE},
    {".popcharmap", assemble_popcharmap, 0, ROLE_NONE},
    {".feature", assemble_feature, 0, ROLE_NONE},
    {".linecont", assemble_linecont, 0, ROLE_NONE},
    {".autoimport", assemble_autoimport, 0, ROLE_NONE},
    {".case", assemble_case, 0, ROLE_NONE},
    {".set", assemble_nameless_set, 0, ROLE_NONE},
    {".fileopt", assemble_fileopt, 0, ROLE_NONE},
    {".fopt", assemble_fileopt, 0, ROLE_NONE},
    {".smart", assemble_smart, 0, ROLE_NONE},
    {0},
};
