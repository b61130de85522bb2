// The second half of the fast path that plain_lines.h describes: assembles a line that was read.
#include "as65/code/plain_lines.h"

#include "as65/text/scanning.h"

enum {
    UNFIT_FEATURES = NAME_FEATURES | FEATURE_FORCE_RANGE | FEATURE_BRACKET_AS_INDIRECT
};

static Location further(Location where, ptrdiff_t columns) {
    where.line_and_column += (uint32_t)columns;
    return where;
}

static Reference reference_to_term(Assembler *as, PlainTerm term, Location start) {
    return reference_to(as, (Token){term.kind, true, term.value, further(start, term.offset)});
}

static Value value_of_term(Assembler *as, PlainTerm term, Location start) {
    return term.kind == TOKEN_NUMBER ? number_value(term.value)
                                     : use_real_reference(as, reference_to_term(as, term, start));
}

OUT_OF_LINE static Value apply_operators(Assembler *as, const PlainStatement *statement,
                                         Value value, Location start) {
    if (statement->prefix)
        value = apply(as, UNARY[statement->prefix], value);
    if (!statement->infix)
        return value;
    Value right = value_of_term(as, statement->right, start);
    return combine(as, BINARY[statement->infix].op, value, right);
}

static Value value_of_operand(Assembler *as, const PlainStatement *statement, Location start) {
    Value value = value_of_term(as, statement->left, start);
    return statement->prefix || statement->infix ? apply_operators(as, statement, value, start)
                                                 : value;
}

static void assemble_plain_instruction(Assembler *as, const PlainStatement *statement,
                                       Location start) {
    Value value = statement->left.kind ? value_of_operand(as, statement, start) : number_value(0);
    require_integer(as, value, further(start, statement->left.offset));
    assemble_parsed(as, (Token){TOKEN_NAME, true, statement->word, start}, statement->shape, value);
}

static void assemble_plain_bytes(Assembler *as, const PlainLine *line, const uint8_t *bytes,
                                 Location start) {
    as->code.statement = (Statement){word_of(as, line->statement.word)->directive, start, {0}};
    Position first = current_position(as);
    memcpy(emit_bytes(as, line->byte_count), bytes, line->byte_count);
    declare_data(as, first, type_of_bytes(line->byte_count), false);
}

FLATTENED OUT_OF_LINE static void assemble_plain_assignment(Assembler *as, const PlainLine *line,
                                                            Location start) {
    as->code.statement.where = start;
    Reference name = reference_to_term(as, line->name, start);
    suppress_errors_for(as, name);
    define_value(as, name, value_of_operand(as, &line->statement, start));
}

FLATTENED OUT_OF_LINE static EntryId define_plain_label(Assembler *as, const PlainLine *line,
                                                        Location start) {
    as->code.statement.where = start;
    return define_label(as, reference_to_term(as, line->name, start));
}

static void assemble_plain_line(Assembler *as, const PlainLine *line, const uint8_t *bytes,
                                Location start) {
    as->code.run_is_open = false;
    if (line->kind == PLAIN_ASSIGNMENT) {
        assemble_plain_assignment(as, line, start);
        return;
    }
    EntryId label = line->name.kind ? define_plain_label(as, line, start) : NO_ENTRY;
    Location where = further(start, line->statement_start - line->start);
    as->code.statement.where = line->kind == PLAIN_EMPTY ? as->token.where : where;
    if (line->kind == PLAIN_INSTRUCTION)
        assemble_plain_instruction(as, &line->statement, where);
    else if (line->kind == PLAIN_BYTES)
        assemble_plain_bytes(as, line, bytes, where);
    if (label && (line->kind != PLAIN_EMPTY || !as->native))
        size_label(as, label);
}

// The lexer is moved on first, so that an error finds the line finished.
static bool take_plain_line(Assembler *as, Lexer *lexer, PlainLine *line) {
    uint8_t bytes[MOST_PLAIN_BYTES];
    line->start = lexer->next;
    const char *next = read_plain_line(as, line, bytes);
    if (!next)
        return false;
    Location start = location_at(lexer->origin, lexer->line++, 1);
    ptrdiff_t length = line->end - line->start;
    as->token = (Token){TOKEN_NEWLINE, length > 0, 0, further(start, length)};
    lexer->next = lexer->line_start = next;
    begin_line(as);
    if (line->kind != PLAIN_EMPTY || line->name.kind)
        assemble_plain_line(as, line, bytes, start);
    return true;
}

FLATTENED OUT_OF_LINE static void take_plain_lines(Assembler *as, Lexer *lexer) {
    PlainLine line = {0};
    while (lexer->next < lexer->fast_end && lexer->line < MAX_LINE &&
           as->diagnostics->error_count < MAX_ERRORS && take_plain_line(as, lexer, &line))
        continue;
}

// No plain line changes any of this.
static bool may_be_plain(const Assembler *as, const Lexer *lexer) {
    return lexer->next == lexer->line_start && !as->text.is_skipping &&
           !(as->features & UNFIT_FEATURES) && as->text.cheap_mark == '@' && !as->debugging.is_on &&
           !as->code.notes.count && !as->code.in_record && as->code.cpu != CPU_NONE &&
           !as->code.other;
}

void assemble_plain_lines(Assembler *as) {
    Lexer *lexer = as->text.lexer;
    if (!lexer || !may_be_plain(as, lexer))
        return;
    size_instruction_cache(as, (size_t)(lexer->end - lexer->next));
    take_plain_lines(as, lexer);
}
