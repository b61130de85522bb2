// Parses what is computed at run time, as in `.when [lives] > MAX - 1`, into postfix order for the
// linker: [lives], MAX - 1, >. The grammar is that of expressions, with memory, registers and flags
// as further factors. A part that has none of those is folded to a constant here.
#include "common/formulas.h"
#include "as65/assembler.h"

typedef enum {
    TERM_CONSTANT, // its note is reserved, and filled in once it can be folded no further
    TERM_VALUE,
    TERM_TRUTH,
    TERM_CALL, // a value, unless it stands where a condition must; its note is the operator
} TermKind;

typedef struct {
    TermKind kind;
    Value constant;
    uint32_t note;
    Location where;
    bool is_literal; // a constant of nothing but numbers, outside any macro
    bool has_hash;   // a constant with a '#' in it
} Term;

static const struct {
    const char *word;
    RegisterSet flag;
    bool is_set;
} FLAG_WORDS[] = {
    {"eq", FLAG_Z, true}, {"ne", FLAG_Z, false}, {"cs", FLAG_C, true}, {"cc", FLAG_C, false},
    {"mi", FLAG_N, true}, {"pl", FLAG_N, false}, {"vs", FLAG_V, true}, {"vc", FLAG_V, false},
};

// The last place is kept free, for the operator that negates a condition.
void add_note(Assembler *as, Item note) {
    if (as->code.arguments.count + 1 >= MAX_FORMULA_TERMS)
        FAIL(as, note.where, "this has more than %d operands and operators", MAX_FORMULA_TERMS - 1);
    VECTOR_PUSH(as->arena, &as->code.arguments, note);
}

void add_operator(Assembler *as, uint32_t op, Location where) {
    add_note(as, (Item){.op = op, .where = where, .kind = ITEM_OPERATOR});
}

static Term constant_term(Assembler *as, Value value, Location where) {
    add_note(as, (Item){.where = where, .form = ARGUMENT_VALUE, .kind = ITEM_ARGUMENT});
    return (Term){TERM_CONSTANT, value, as->code.arguments.count - 1, .where = where};
}

static void require_value(Assembler *as, Term term) {
    if (term.kind == TERM_TRUTH)
        FAIL(as, term.where, "expected a value, not a condition");
    if (term.kind != TERM_CONSTANT)
        return;
    Item *note = &as->code.arguments.at[term.note];
    Location where = note->where;
    *note = constant_note(as, term.constant, term.where);
    note->where = note->type ? term.where : where;
    if (!as->native || is_real(term.constant))
        return;
    note->flags |= term.constant.base && !term.has_hash ? ITEM_BARE : 0;
    VECTOR_PUSH(as->arena, &as->code.constants, term.constant);
}

static void require_truth(Assembler *as, Term term) {
    if (term.kind == TERM_CALL)
        as->code.arguments.at[term.note].op = OPERATOR_TEST_CALL;
    if (term.kind == TERM_TRUTH || term.kind == TERM_CALL)
        return;
    report_error(as->diagnostics, term.where, "expected a flag or a comparison");
    report_note(as->diagnostics, NOWHERE,
                "the flags are eq ne cc cs mi pl vc vs; to test a value, add '!= 0'");
    abandon_line(as);
}

// These words are free to be symbols too; what follows them decides.
static TokenKind kind_after(Assembler *as) {
    return peek_line(as)->at[1].kind;
}

static bool accept_flag(Assembler *as) {
    for (size_t i = 0; i < COUNT_OF(FLAG_WORDS); i++) {
        if (!spelled(as, as->token, FLAG_WORDS[i].word))
            continue;
        TokenKind next = kind_after(as);
        if (next > TOKEN_NEWLINE && next != TOKEN_CLOSE && next != TOKEN_AND && next != TOKEN_OR)
            return false;
        add_operator(as, FIRST_FLAG_TEST + FLAG_WORDS[i].flag, as->token.where);
        if (!FLAG_WORDS[i].is_set)
            add_operator(as, EXPR_NOT, as->token.where);
        advance_token(as);
        return true;
    }
    return false;
}

// Memory or registers; with the form ARGUMENT_VALUE if neither comes next.
Item parse_location(Assembler *as) {
    if (cast_follows(as))
        return parse_cast(as);
    Token first = as->token;
    unsigned pair = register_pair_form(as, first), form = width_named(as, first);
    if (form && kind_after(as) == TOKEN_OPEN_BRACKET)
        advance_token(as);
    if (accept(as, TOKEN_OPEN_BRACKET))
        return parse_memory(as, (Item){.where = first.where, .form = (ArgumentForm)form});
    if (token_is_register(first)) {
        form = ARGUMENT_A + (unsigned)(first.kind - TOKEN_A);
        advance_token(as);
    } else if (pair && kind_after(as) != TOKEN_MEMBER) {
        form = pair;
        advance_token(as);
    } else {
        form = ARGUMENT_VALUE;
    }
    return (Item){.where = first.where, .form = (ArgumentForm)form, .kind = ITEM_ARGUMENT};
}

static Term parse_above(Assembler *as, Level floor, bool wants_truth);
static Term parse_formula_factor(Assembler *as, bool wants_truth);

static Term apply_unary(Assembler *as, Operator op, Term term, Location where) {
    if (term.kind == TERM_CONSTANT)
        return (Term){TERM_CONSTANT,   apply(as, op, term.constant),
                      term.note,       where,
                      term.is_literal, term.has_hash};
    require_value(as, term);
    if (op == EXPR_BANK_BYTE)
        FAIL(as, where, "a run-time value has no third byte");
    bool takes_byte = op == EXPR_LOW_BYTE || op == EXPR_HIGH_BYTE;
    if (takes_byte) {
        require_value(as,
                      constant_term(as, number_value(op == EXPR_LOW_BYTE ? UINT8_MAX : 8), where));
        op = op == EXPR_LOW_BYTE ? EXPR_BIT_AND : EXPR_SHIFT_RIGHT;
    }
    add_operator(as, op, where);
    VECTOR_LAST(&as->code.arguments).flags = takes_byte ? ITEM_TAKES_BYTE : 0;
    return (Term){.kind = TERM_VALUE, .where = where};
}

// As in C, and unlike in expressions, '!' takes only the comparison after it.
static Term parse_compound(Assembler *as, bool wants_truth) {
    Token first = as->token;
    advance_token(as);
    if (first.kind == TOKEN_NOT) {
        require_truth(as, parse_above(as, LEVEL_AND, true));
        add_operator(as, EXPR_NOT, first.where);
        return (Term){.kind = TERM_TRUTH, .where = first.where};
    }
    if (first.kind == TOKEN_OPEN) {
        Term term = parse_above(as, LEVEL_NONE, wants_truth);
        expect(as, TOKEN_CLOSE, "')'");
        return term;
    }
    Term term = parse_formula_factor(as, false);
    return UNARY[first.kind] ? apply_unary(as, UNARY[first.kind], term, first.where) : term;
}

static bool is_as_written(const Assembler *as, Location where) {
    Location define = as->text.last_define;
    return as->text.line_depth == as->text.include_depth &&
           (define.origin != where.origin || location_line(define) != location_line(where));
}

static Term parse_constant_term(Assembler *as, Location where) {
    bool is_literal = is_as_written(as, where) &&
                      (looking_at(as, TOKEN_NUMBER) || looking_at(as, TOKEN_CHARACTER));
    Term term = constant_term(as, parse_real_factor(as), where);
    term.is_literal = is_literal;
    return term;
}

// As in `i8(f (x))`.
static bool cast_call_follows(Assembler *as) {
    if (!cast_follows(as))
        return false;
    const Token *next = peek_line(as)->at + 1;
    next += next->kind == TOKEN_MEMBER ? 2 : 0;
    return next->kind == TOKEN_OPEN && token_is_name(next[1]) && next[2].kind != TOKEN_CLOSE;
}

static Term parse_call_term(Assembler *as, Location where) {
    TypeCode type = cast_follows(as) ? parse_number_type(as) : UNTYPED;
    if (type && (!accept(as, TOKEN_OPEN) || !formula_call_follows(as)))
        fail_wanting(as,
                     "registers or a call, as in i8(a) or i8(f ()); memory is written i8[name]");
    nest(as);
    parse_formula_call(as, type);
    as->nesting--;
    if (type)
        expect(as, TOKEN_CLOSE, "')'");
    return (Term){.kind = type ? TERM_VALUE : TERM_CALL,
                  .note = as->code.arguments.count - 1,
                  .where = where};
}

static Term parse_formula_factor(Assembler *as, bool wants_truth) {
    Location where = as->token.where;
    TokenKind kind = as->token.kind;
    if (UNARY[kind] || kind == TOKEN_NOT || kind == TOKEN_OPEN || kind == TOKEN_PLUS) {
        nest(as);
        Term term = parse_compound(as, wants_truth);
        as->nesting--;
        return term;
    }
    if (accept(as, TOKEN_HASH)) {
        Term term = parse_constant_term(as, where);
        term.has_hash = true;
        return term;
    }
    if (wants_truth && accept_flag(as))
        return (Term){.kind = TERM_TRUTH, .where = where};
    if (string_follows(as))
        return constant_term(as, parse_string_address(as), where);
    if (cast_call_follows(as) || formula_call_follows(as))
        return parse_call_term(as, where);
    Item location = parse_location(as);
    if (location.form == ARGUMENT_VALUE)
        return parse_constant_term(as, where);
    add_note(as, location);
    if (awaits_index(&location)) {
        parse_index_value(as);
        add_operator(as, OPERATOR_INDEX, where);
    }
    return (Term){.kind = TERM_VALUE, .where = where};
}

// `==` and `!=` are two tokens each.
static BinaryOperator operator_at_hand(const Assembler *as) {
    return looking_at(as, TOKEN_NOT) ? BINARY[TOKEN_NOT_EQUAL] : BINARY[as->token.kind];
}

static void skip_operator(Assembler *as) {
    TokenKind kind = as->token.kind;
    if (kind == TOKEN_XOR)
        FAIL(as, as->token.where, "conditions are joined by &&, || and !");
    advance_token(as);
    if (kind == TOKEN_NOT)
        expect(as, TOKEN_EQUAL, "'=' after '!'");
    else if (kind == TOKEN_EQUAL)
        accept(as, TOKEN_EQUAL);
}

static Term join(Assembler *as, Operator op, Term left, Term right, Location where) {
    if (operator_computes(op) && left.kind == TERM_CONSTANT && right.kind == TERM_CONSTANT) {
        as->code.arguments.count--;
        left.constant = combine(as, op, left.constant, right.constant);
        left.is_literal &= right.is_literal;
        left.has_hash |= right.has_hash;
        return left;
    }
    void (*require)(Assembler *, Term) = operator_is_logical(op) ? require_truth : require_value;
    require(as, left);
    require(as, right);
    add_operator(as, op, where);
    if (operator_compares(op) && (left.is_literal || right.is_literal))
        VECTOR_LAST(&as->code.arguments).is_on_literal = true;
    return (Term){.kind = operator_computes(op) ? TERM_VALUE : TERM_TRUTH, .where = left.where};
}

static Term parse_above(Assembler *as, Level floor, bool wants_truth) {
    Term left = parse_formula_factor(as, wants_truth);
    for (BinaryOperator op; (op = operator_at_hand(as)).level > floor;) {
        Location where = as->token.where;
        skip_operator(as);
        left = join(as, op.op, left, parse_above(as, op.level, operator_is_logical(op.op)), where);
    }
    return left;
}

// Its names are left in symbols.mentions.
void parse_condition(Assembler *as) {
    as->code.arguments.count = as->symbols.mentions.count = 0;
    as->symbols.lists_mentions = true;
    require_truth(as, parse_above(as, LEVEL_NONE, true));
    as->symbols.lists_mentions = false;
    expect_line_end(as);
}

// It goes after what code.arguments holds already. Returns its value, if it is a constant.
Value parse_run_time_value(Assembler *as, bool *is_constant) {
    Term term = parse_above(as, LEVEL_NONE, false);
    require_value(as, term);
    if (is_constant)
        *is_constant = term.kind == TERM_CONSTANT;
    return term.constant;
}

static bool only_adds_and_multiplies(const Items *notes, uint32_t first) {
    for (const Item *note = notes->at + first; note < notes->at + notes->count; note++)
        if (note->kind == ITEM_OPERATOR && note->op != EXPR_ADD && note->op != EXPR_SUBTRACT &&
            note->op != EXPR_MULTIPLY)
            return false;
    return true;
}

// The rest of `[name,[i]]`, after the comma. The last note is that of the name.
void parse_index_value(Assembler *as) {
    Item array = VECTOR_LAST(&as->code.arguments);
    uint32_t first = as->code.arguments.count;
    as->code.constants.count = 0;
    nest(as);
    parse_run_time_value(as, NULL);
    as->nesting--;
    if (only_adds_and_multiplies(&as->code.arguments, first))
        FOR_EACH (constant, &as->code.constants)
            note_record_step(as, array.operand.symbol, *constant, array.where);
    expect(as, TOKEN_CLOSE_BRACKET, "']'");
}

void emit_with_formula(Assembler *as, const Items *formula, Item piece) {
    UnitId unit = current_unit(as);
    emit_notes_for(as, unit, FLOW_NEXT, true);
    FOR_EACH (note, formula)
        emit_into(as, unit, *note);
    emit_into(as, unit, piece);
}
