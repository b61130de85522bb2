// Unit tests beside the code: `.test "name"` ... `.endtest`, and `.expect` between them.
//
// A test must leave no trace in a program that is linked without it. But its lines can change much
// around them: which names are used, a .set variable, the CPU, where `:+` leads. So a source that
// has tests is assembled twice, once passing over them, and the object holds both results.
#include "as65/assembler.h"

#include <ctype.h>

enum {
    MAX_TEST_NAME = 200 // in bytes
};

// The label of a test is `test "name"`, which no source can spell, and so every view shows it. It
// must stay on one line.
static NameId test_label(Assembler *as, Token name) {
    const Name *text = name_of(as, name.value);
    if (!text->length || text->length > MAX_TEST_NAME)
        FAIL(as, name.where, "the name of a test must have from 1 to %d bytes", MAX_TEST_NAME);
    const char *spelling = "";
    for (uint32_t i = 0; i < text->length; i++) {
        unsigned char byte = (unsigned char)text->text[i];
        spelling = byte == '\n'    ? arena_format(as->arena, "%s\\n", spelling)
                   : iscntrl(byte) ? arena_format(as->arena, "%s\\x%02x", spelling, byte)
                                   : arena_format(as->arena, "%s%c", spelling, byte);
    }
    NameId label = intern_string(as, arena_format(as->arena, TEST_PREFIX "%s\"", spelling));
    word_of(as, label)->is_path = false; // whatever dots it has
    return label;
}

static void check_not_nested(Assembler *as) {
    const Block *test = &VECTOR_LAST(&as->code.blocks);
    for (const Block *outer = test; outer-- != as->code.blocks.at;) {
        if (outer->kind == BLOCK_SCOPE || outer->kind == BLOCK_MODULE)
            continue;
        report_error(as->diagnostics, test->where, "a test cannot stand inside a %s",
                     BLOCK_WORDS[outer->kind].opener);
        report_note(as->diagnostics, outer->where, "it began here; write %s before the test",
                    BLOCK_WORDS[outer->kind].closer);
        abandon_line(as);
    }
}

static void check_name_is_new(Assembler *as, Reference name) {
    EntryId earlier = entry_in_scope(as, name.scope, name.name);
    if (!earlier)
        return;
    report_error(as->diagnostics, name.where, "this file already has a %s", text_of(as, name.name));
    report_note(as->diagnostics, entry_at(as, earlier)->where, "the first is here");
    abandon_line(as);
}

static void skip_test(Assembler *as) {
    while (!looking_at(as, TOKEN_END) && !spelled(as, as->token, ".endtest"))
        advance_literally(as);
    skip_line(as);
}

static void assemble_test(Assembler *as) {
    if (as->with_tests) {
        skip_test(as);
        return;
    }
    Block *block = open_block(as, BLOCK_TEST);
    block->conditions = as->text.conditions.count;
    block->outer_cheap_owner = as->symbols.cheap_owner;
    NameId scope = intern_string(as, arena_format(as->arena, "__test%u", ++as->code.test_count));
    open_block_scope(as, scope, block->where);
    as->code.proc_scope = as->symbols.scope;
    check_not_nested(as);

    Token text = expect(as, TOKEN_STRING, "the name of the test, in quotes");
    Reference name = {test_label(as, text), TOP_SCOPE, .where = text.where};
    check_name_is_new(as, name);
    Specs specs = {.proc = {.where = name.where, .group = "", .depends = ""},
                   .placement.flags = UNIT_TEST};
    if (accept_word(as, "in")) {
        expect(as, TOKEN_COLON, "':'");
        specs.placement.segment = obtain_segment(as, parse_segment_name(as), WIDTH_UNKNOWN);
    }
    define_proc(as, name, &specs);
}

// Passing over a test expands no macro and follows no conditional, so its end must be in plain
// sight.
static void assemble_endtest(Assembler *as) {
    Block block = *innermost_block(as, BLOCK_TEST);
    Location where = as->code.statement.where;
    if (where.origin != block.where.origin || as->text.conditions.count != block.conditions) {
        report_error(as->diagnostics, where,
                     ".endtest must be in the same file, macro and .if as its .test");
        report_note(as->diagnostics, block.where, "the .test began here");
    }
    if (block.proc)
        finish_proc(as, &block, false);
    close_block(as);
    as->symbols.cheap_owner = block.outer_cheap_owner;
    as->symbols.cheap_scope = NO_SCOPE;
}

static void assemble_expect(Assembler *as) {
    if (!enclosing_block(as, BLOCK_TEST) && !as->options->inline_assembly) {
        report_error(as->diagnostics, as->code.statement.where, ".expect is outside any test");
        report_note(as->diagnostics, NOWHERE,
                    "put it between .test and .endtest, or write .check in the program itself");
        abandon_line(as);
    }
    parse_condition(as);
    emit_with_formula(as, &as->code.arguments, late_item(as, ITEM_EXPECT, OP_NOP, MODE_IMPLIED));
}

const Directive TEST_DIRECTIVES[] = {
    {".test", assemble_test, 0, ROLE_NONE},
    {".endtest", assemble_endtest, 0, ROLE_NONE},
    {".expect", assemble_expect, 0, ROLE_NONE},
    {0},
};
