// Statements that compute while the program runs: .let, .dispatch and .check, with .breakpoint. The
// first three become their operands and a placeholder, for which the linker generates the code.
#include "as65/assembler.h"
#include "common/formulas.h"

// A check that only --checks asks for has size 0 here, so that the option changes no distance that
// the source can measure.
static void emit_check(Assembler *as, const Items *condition, CheckReason reason) {
    bool is_optional =
        !(as->object.procs.at[as->code.proc].flags & PROC_DEBUG) && !module_has(as, PROPERTY_DEBUG);
    Item check = late_item(as, ITEM_CHECK, OP_NOP, MODE_IMPLIED);
    check.reason = reason;
    if (is_optional) {
        check.size = 0;
        check.flags = ITEM_OPTIONAL;
    }
    if (!is_optional || as->options->checks)
        emit_with_formula(as, condition, check);
}

static void assemble_check(Assembler *as) {
    parse_condition(as);
    refuse_calls(as, "a .check, which may be left out,");
    emit_check(as, &as->code.arguments, CHECK_CONDITION);
}

static void assemble_breakpoint(Assembler *as) {
    emit_here(as, (Item){.where = as->code.statement.where, .kind = ITEM_BREAKPOINT});
}

Item parse_target(Assembler *as) {
    Item target = parse_location(as);
    unsigned source = target.form & ARGUMENT_SOURCE;
    unsigned high = (unsigned)(target.form & ARGUMENT_HIGH) / ARGUMENT_HIGH_A;
    if (source == ARGUMENT_VALUE)
        fail_wanting(as, "a register, or memory as in [name]");
    if (high && source == ARGUMENT_A + high - 1)
        FAIL(as, target.where, "one register cannot hold both bytes");
    return target;
}

void emit_let(Assembler *as, const Items *formula) {
    Item target = formula->at[0], store = late_item(as, ITEM_LET, OP_STA, MODE_ABS);
    if ((target.form & ARGUMENT_SOURCE) == ARGUMENT_MEMORY)
        store.operand = target.operand;
    emit_with_formula(as, formula, store);
    // An instruction whose operand it patches keeps its width.
    for (int byte = 0; byte <= (argument_width(&target) == 2); byte++) {
        if (as->native && store.operand.symbol)
            VECTOR_PUSH(as->arena, &as->code.stores, store.operand);
        store.operand.addend = (int32_t)wrapping_sum(store.operand.addend, 1);
    }
}

// `target += value` is `target = target + (value)`, but an index is worked out only once.
static void assemble_let(Assembler *as) {
    Item target = parse_target(as);
    as->code.arguments.count = 0;
    add_note(as, target);
    if (awaits_index(&target)) {
        parse_index_value(as);
        target.flags |= ITEM_AS_TARGET;
    }
    Token sign = as->token;
    Operator op = BINARY[sign.kind].op;
    bool is_compound = operator_computes(op);
    if (is_compound) {
        advance_token(as);
        add_note(as, target);
    }
    expect(as, TOKEN_EQUAL, is_compound ? "'=', as in += 1" : "'='");
    parse_run_time_value(as, NULL);
    expect_line_end(as);
    if (is_compound)
        add_operator(as, op, sign.where);
    emit_let(as, &as->code.arguments);
}

// Each label is recorded twice: as a .calls note, which tells the analysis where the jump may lead,
// and as an argument, from which the linker builds the table.
static void assemble_dispatch(Assembler *as) {
    Items notes = {0};
    do {
        if (notes.count == MAX_DISPATCH)
            FAIL(as, as->token.where, "A can count to %d labels at most", MAX_DISPATCH);
        Item note = parse_note(as, ITEM_CALLS);
        note.flags = ITEM_GENERATED;
        VECTOR_PUSH(as->arena, &notes, note);
    } while (accept(as, TOKEN_COMMA));
    expect_line_end(as);
    Location where = as->code.statement.where;
    Item in_range[] = {
        {.where = where, .form = ARGUMENT_A, .kind = ITEM_ARGUMENT},
        {.operand.addend = (int32_t)notes.count, .where = where, .kind = ITEM_ARGUMENT},
        {.op = EXPR_LESS, .where = where, .kind = ITEM_OPERATOR},
    };
    if (notes.count <= UINT8_MAX)
        emit_check(as, &(Items){.at = in_range, .count = COUNT_OF(in_range)}, CHECK_DISPATCH);
    UnitId unit = current_unit(as);
    FOR_EACH (note, &notes)
        emit_into(as, unit, *note);
    FOR_EACH (note, &notes)
        emit_into(as, unit,
                  (Item){.operand = note->operand, .where = note->where, .kind = ITEM_ARGUMENT});
    emit_into(as, unit, late_item(as, ITEM_DISPATCH, OP_JMP, MODE_ABS_INDIRECT));
    emit_into(as, unit, (Item){.where = where, .kind = ITEM_UNREACHABLE});
}

const Directive COMPUTING_DIRECTIVES[] = {
    {".let", assemble_let, 0, ROLE_NONE},
    {".dispatch", assemble_dispatch, 0, ROLE_NONE},
    {".check", assemble_check, 0, ROLE_NONE},
    {".breakpoint", assemble_breakpoint, 0, ROLE_NOTE},
    {0},
};
