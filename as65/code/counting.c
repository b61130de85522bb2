// The .for loop. Its last value may be the last that the counter can hold, so it tests before it
// steps:
//     counter = first / jmp body / top: counter += step / body: ... / counter + step <= last? top
// X and Y between constant bounds step first, and compare with the value that they wrap round to.
#include "as65/assembler.h"
#include "common/formulas.h"

#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    Items notes;
    bool is_number;
    int64_t number;
} Bound;

static Bound parse_bound(Assembler *as) {
    Bound bound = {0};
    as->code.arguments.count = 0;
    Value value = parse_run_time_value(as, &bound.is_number);
    refuse_calls(as, "a bound of .for, which is worked out more than once,");
    bound.is_number = bound.is_number && !is_real(value) && try_constant(as, value, &bound.number);
    FOR_EACH (note, &as->code.arguments)
        VECTOR_PUSH(as->arena, &bound.notes, *note);
    return bound;
}

static Item parse_step(Assembler *as) {
    Location where = as->token.where;
    if (!accept_word(as, ".step"))
        return constant_note(as, number_value(1), where);
    where = as->token.where;
    Value value = parse_real_expression(as);
    Item step = constant_note(
        as, is_real(value) ? value : number_value(scale_constant(as, value, 0, where)), where);
    if (!step.operand.addend && !is_real(value) && resolve(as, value).tree_low)
        FAIL(as, where, "this quotient of integers is 0; write a real number, as in 1/4.0");
    if (!step.operand.addend)
        FAIL(as, where, "a step of 0 would never end; write .loop");
    return step;
}

static void add_notes(Assembler *as, const Items *notes) {
    FOR_EACH (note, notes)
        add_note(as, *note);
}

// Begins a formula.
static void add_first(Assembler *as, Item note) {
    as->code.arguments.count = 0;
    add_note(as, note);
}

static Items kept_formula(Assembler *as) {
    Items kept = {0};
    FOR_EACH (note, &as->code.arguments)
        VECTOR_PUSH(as->arena, &kept, *note);
    return kept;
}

static void add_sum(Assembler *as, Item counter, Item step) {
    add_note(as, counter);
    add_note(as, step);
    add_operator(as, EXPR_ADD, step.where);
}

static void add_bound_test(Assembler *as, const Bound *last, Item step, ItemFlags flags) {
    add_notes(as, &last->notes);
    add_operator(as, constant_units(&step) > 0 ? EXPR_LESS_EQUAL : EXPR_GREATER_EQUAL,
                 last->notes.at[0].where);
    VECTOR_LAST(&as->code.arguments).flags = ITEM_EXACT | flags;
}

static bool counts_bytes(Item counter, const Bound *first, const Bound *last, Item step) {
    return (counter.form == ARGUMENT_X || counter.form == ARGUMENT_Y) && !counter.type &&
           first->is_number && last->is_number && value_fits(first->number, 1, false) &&
           value_fits(last->number, 1, false) && !step.type &&
           llabs(step.operand.addend) <= UINT8_MAX &&
           (last->number - first->number) * step.operand.addend >= 0;
}

static int64_t last_reached(const Bound *first, const Bound *last, int64_t by) {
    return first->number + (last->number - first->number) / by * by;
}

static void plan_byte_loop(Assembler *as, Block *loop, Item counter, const Bound *first,
                           const Bound *last, Item step) {
    int64_t by = step.operand.addend;
    int64_t after = last_reached(first, last, by) + by;
    add_first(as, counter);
    add_note(as, counter);
    add_note(as, constant_note(as, number_value(llabs(by)), step.where));
    add_operator(as, by > 0 ? EXPR_ADD : EXPR_SUBTRACT, step.where);
    loop->step = kept_formula(as);
    // The step itself sets N, which then tells the end.
    bool ends_by_sign = (after < 0 || after > INT8_MAX) && (uint8_t)after > INT8_MAX &&
                        after - by <= INT8_MAX && first->number + by <= INT8_MAX;
    counter.type = ends_by_sign ? type_code((NumberType){.size = 1, .is_signed = true}) : UNTYPED;
    add_first(as, counter);
    add_note(as, constant_note(as, number_value(ends_by_sign ? 0 : (uint8_t)after), step.where));
    add_operator(as, ends_by_sign ? EXPR_GREATER_EQUAL : EXPR_NOT_EQUAL, step.where);
    loop->condition = kept_formula(as);
}

// The last value is worked out in each round, when A holds something else.
static void check_last(Assembler *as, const Bound *last) {
    FOR_EACH (note, &last->notes)
        if (note->kind == ITEM_ARGUMENT && ((note->form & ARGUMENT_SOURCE) == ARGUMENT_A ||
                                            (note->form & ARGUMENT_HIGH) == ARGUMENT_HIGH_A))
            FAIL(as, note->where,
                 "the last value is read again after each round; store A in a variable first");
}

// Between numbers it is known now whether there is any round.
static void skip_if_empty(Assembler *as, Block *loop, const Bound *first, const Bound *last,
                          Item step, bool has_step) {
    if (!first->is_number || !last->is_number) {
        as->code.arguments.count = 0;
        add_notes(as, &first->notes);
        add_bound_test(as, last, step, 0);
        branch_if(as, &as->code.arguments, false, &loop->end);
    } else if (constant_units(&step) > 0 ? first->number > last->number
                                         : first->number < last->number) {
        if (!has_step && first->number > last->number + 1)
            FAIL(as, loop->where,
                 "this would count up from %lld to %lld; add .step -1, or .step 1 for no round",
                 (long long)first->number, (long long)last->number);
        emit_jump(as, &loop->end);
    }
}

static void assemble_for(Assembler *as) {
    Block *loop = open_control_block(as, BLOCK_FOR);
    Item counter = parse_target(as);
    if (awaits_index(&counter))
        FAIL(as, counter.where, "a counter is indexed by X or Y; count in a variable");
    expect(as, TOKEN_EQUAL, "'='");
    Bound first = parse_bound(as);
    if (!accept_word(as, ".to"))
        fail_wanting(as, ".to and the last value");
    Bound last = parse_bound(as);
    check_last(as, &last);
    bool has_step = !at_line_end(as);
    Item step = parse_step(as);
    expect_line_end(as);
    if (!counter.type && (counter.form & ARGUMENT_SOURCE) >= ARGUMENT_A &&
        constant_units(&step) % rescaled(1, 0, number_type(step.type).fraction))
        FAIL(as, step.where, "a register counts in integers; count in a variable such as a u8.8");

    skip_if_empty(as, loop, &first, &last, step, has_step);
    bool is_short = counts_bytes(counter, &first, &last, step);
    counter.flags |= counter.form == ARGUMENT_X || counter.form == ARGUMENT_Y ? ITEM_COUNTER : 0;
    add_first(as, counter);
    add_notes(as, &first.notes);
    if (is_short)
        as->code.arguments.at[0].operand.addend =
            (int32_t)MAX(first.number, last_reached(&first, &last, step.operand.addend));
    as->code.arguments.at[0].flags |= is_short ? 0 : ITEM_EXACT;
    emit_let(as, &as->code.arguments);
    if (is_short) {
        plan_byte_loop(as, loop, counter, &first, &last, step);
        define_loop_top(as, loop);
        return;
    }
    counter.flags |= ITEM_EXACT;
    as->code.arguments.count = 0;
    add_sum(as, counter, step);
    add_bound_test(as, &last, step, ITEM_ENDS_FOR);
    loop->condition = kept_formula(as);
    EntryId body = NO_ENTRY;
    emit_jump(as, &body);
    define_loop_top(as, loop);
    add_first(as, counter);
    add_sum(as, counter, step);
    emit_let(as, &as->code.arguments);
    define_here(as, &body);
}

static void assemble_endfor(Assembler *as) {
    Block *loop = own_block(as, BLOCK_FOR, true);
    define_here(as, &loop->next_test);
    as->code.statement.where = loop->where;
    if (loop->step.count)
        emit_let(as, &loop->step);
    if (loop->top)
        branch_if(as, &loop->condition, true, &loop->top);
    close_loop(as, loop);
}

static void assemble_stray_clause(Assembler *as) {
    FAIL(as, as->code.statement.where,
         "%s belongs on the line of a .for, as in .for x = 0 .to 14 .step 2",
         as->code.statement.directive->name);
}

const Directive COUNTING_DIRECTIVES[] = {
    {".for", assemble_for, 0, ROLE_NONE},
    {".endfor", assemble_endfor, 0, ROLE_NONE},
    {".to", assemble_stray_clause, 0, ROLE_NONE},
    {".step", assemble_stray_clause, 1, ROLE_NONE},
    {0},
};
