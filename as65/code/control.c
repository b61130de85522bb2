// Structured control flow. .when and the loops become branches to unnamed labels, and the linker
// generates the comparisons. .cycles and .with are here too, as they nest with them.
//     .while cs / body / .endwhile   becomes   jmp test / top: body / test: bcs top
#include "as65/assembler.h"
#include "common/formulas.h"

// Makes the label at its first use. It is marked as reported, so that a block that is never closed
// gives no second error for its undefined label.
static Operand target(Assembler *as, EntryId *label) {
    if (!*label)
        *label = add_entry(as, (Entry){.where = as->code.statement.where, .flags = ENTRY_REPORTED});
    return (Operand){.symbol = *label};
}

void define_target(Assembler *as, EntryId label, Position position) {
    if (!label)
        return;
    entry_at(as, label)->kind = ENTRY_LABEL;
    entry_at(as, label)->position = position;
    as->symbols.epoch++;
    uint32_t *labelled_end = &as->code.units.at[position.unit].labelled_end;
    *labelled_end = position.item >= *labelled_end ? position.item + 1 : *labelled_end;
    if (as->code.bound.cycles)
        attach_bound(as, position);
}

void define_here(Assembler *as, EntryId *label) {
    define_target(as, *label, current_position(as));
    *label = NO_ENTRY;
}

void branch_if(Assembler *as, const Items *condition, bool sense, EntryId *label) {
    uint32_t count = condition->count;
    for (;
         condition->at[count - 1].kind == ITEM_OPERATOR && condition->at[count - 1].op == EXPR_NOT;
         count--)
        sense = !sense;
    bool is_flag = count == 1;
    Item branch = is_flag
                      ? late_item(as, ITEM_LONG_BRANCH,
                                  branch_mnemonic(tested_flag(condition->at), sense), MODE_RELATIVE)
                      : late_item(as, ITEM_TEST, OP_BNE, MODE_RELATIVE);
    branch.operand = target(as, label);
    branch.flags = ITEM_GENERATED;
    Items formula = {0};
    for (uint32_t i = 0; i < count && !is_flag; i++)
        VECTOR_PUSH(as->arena, &formula, condition->at[i]);
    if (!is_flag && !sense)
        VECTOR_PUSH(as->arena, &formula,
                    (Item){.op = EXPR_NOT, .where = branch.where, .kind = ITEM_OPERATOR});
    emit_with_formula(as, &formula, branch);
}

// Emits a jump, which the linker leaves out if it can prove that the condition is true there.
static void jump_unless_sure(Assembler *as, const Items *condition, EntryId *label) {
    Item jump = late_item(as, ITEM_TEST, OP_JMP, MODE_ABS);
    jump.operand = target(as, label);
    jump.flags = ITEM_GENERATED;
    emit_with_formula(as, condition, jump);
}

// In doubt, control can arrive.
static bool is_reachable(Assembler *as) {
    Position here = current_position(as);
    const Unit *unit = unit_at(as, here.unit);
    while (here.item && (item_is_timing(&unit->items.at[here.item - 1]) ||
                         unit->items.at[here.item - 1].kind == ITEM_BOUND))
        here.item--;
    if (!here.item || as->code.units.at[here.unit].labelled_end > here.item)
        return true;
    const Item *last = &unit->items.at[here.item - 1];
    return last->kind != ITEM_UNREACHABLE &&
           (!item_is_instruction(last) || runs_into(unit, here.item));
}

void emit_jump(Assembler *as, EntryId *label) {
    if (is_reachable(as))
        jump_unless_sure(as, &(Items){0}, label);
}

static bool is_loop(BlockKind kind) {
    return kind >= BLOCK_WHILE && kind <= BLOCK_LOOP;
}

static bool is_control(const Block *block) {
    return block->kind >= BLOCK_WHEN && block->kind <= BLOCK_LOOP;
}

_Noreturn static void fail_in_block(Assembler *as, const Block *block) {
    if (block)
        report_note(as->diagnostics, block->where, "the %s began here",
                    BLOCK_WORDS[block->kind].opener);
    abandon_line(as);
}

Block *open_control_block(Assembler *as, BlockKind kind) {
    Block *block = open_block(as, kind);
    block->segment = as->code.segment;
    block->first_setting = as->code.settings.count;
    block->line_depth = as->text.line_depth;
    as->code.loop_depth += is_loop(kind);
    return block;
}

static void note_tested_names(Assembler *as, Block *block) {
    FOR_EACH (id, &as->symbols.mentions)
        VECTOR_PUSH(as->arena, &block->tested, entry_at(as, *id)->name);
}

// Records the names in a test, if it is made of constants only. One that also reads registers or
// memory, or that a .repeat or a macro made, may have a good reason to use a .set variable.
static void note_if_constant(Assembler *as, Block *block) {
    FOR_EACH (note, &as->code.arguments)
        if (tested_flag(note) || note_calls(note) ||
            (note->kind == ITEM_ARGUMENT && note->form != ARGUMENT_VALUE))
            return;
    if (block->line_depth == as->text.line_depth)
        note_tested_names(as, block);
}

// Catches a run-time loop whose test depends on a variable that .set changes in its body. The body
// is assembled once, so that variable has the same value in every iteration.
static void check_loop_variables(Assembler *as, const Block *loop) {
    as->code.loop_depth--;
    for (uint32_t i = loop->first_setting; i < as->code.settings.count; i++) {
        Reference variable = as->code.settings.at[i];
        FOR_EACH (name, &loop->tested) {
            if (*name != variable.name)
                continue;
            report_error(as->diagnostics, loop->where,
                         "this loop runs when the program does, but '%s' changes only while it is "
                         "assembled",
                         text_of(as, *name));
            report_note(as->diagnostics, variable.where,
                        "it is set here; count in a register or a temporary, or use .repeat");
            return;
        }
    }
}

// The block that the current directive continues or closes. A closing directive of the wrong kind
// is an error, but still closes the block, so that no more errors follow.
Block *own_block(Assembler *as, BlockKind kind, bool closes) {
    const Statement *statement = &as->code.statement;
    Block *block = as->code.blocks.count ? &VECTOR_LAST(&as->code.blocks) : NULL;
    if (block && block->kind == kind && block->segment == as->code.segment)
        return block;
    if (!block || !is_control(block)) {
        report_error(as->diagnostics, statement->where, "%s has no %s%s%s",
                     statement->directive->name, BLOCK_WORDS[kind].opener, block ? " in this " : "",
                     block ? BLOCK_WORDS[block->kind].opener : "");
        fail_in_block(as, block);
    }
    if (block->kind == kind)
        report_error(as->diagnostics, statement->where, "%s is in another segment than its %s",
                     statement->directive->name, BLOCK_WORDS[kind].opener);
    else
        report_error(as->diagnostics, statement->where, "expected %s, not %s",
                     BLOCK_WORDS[block->kind].closer, statement->directive->name);
    if (closes)
        close_block(as);
    fail_in_block(as, block);
}

static void assemble_when(Assembler *as) {
    Block *block = open_control_block(as, BLOCK_WHEN);
    parse_condition(as);
    note_if_constant(as, block);
    branch_if(as, &as->code.arguments, false, &block->next_test);
}

static Block *begin_next_branch(Assembler *as) {
    Block *block = own_block(as, BLOCK_WHEN, false);
    if (block->has_otherwise) {
        report_error(as->diagnostics, as->code.statement.where,
                     "nothing can follow .otherwise but .endwhen");
        fail_in_block(as, block);
    }
    emit_jump(as, &block->end);
    define_here(as, &block->next_test);
    return block;
}

static void assemble_elsewhen(Assembler *as) {
    Block *block = begin_next_branch(as);
    parse_condition(as);
    branch_if(as, &as->code.arguments, false, &block->next_test);
}

static void assemble_otherwise(Assembler *as) {
    begin_next_branch(as)->has_otherwise = true;
}

static void assemble_endwhen(Assembler *as) {
    Block *block = own_block(as, BLOCK_WHEN, true);
    define_here(as, &block->next_test);
    define_here(as, &block->end);
    close_block(as);
}

void define_loop_top(Assembler *as, Block *loop) {
    define_target(as, target(as, &loop->top).symbol, current_position(as));
}

void close_loop(Assembler *as, Block *loop) {
    define_here(as, &loop->end);
    check_loop_variables(as, loop);
    close_block(as);
}

// The test stands after the body, where each round then takes one branch and no jump.
static void assemble_while(Assembler *as) {
    Block *block = open_control_block(as, BLOCK_WHILE);
    parse_condition(as);
    note_tested_names(as, block);
    FOR_EACH (note, &as->code.arguments)
        VECTOR_PUSH(as->arena, &block->condition, *note);
    jump_unless_sure(as, &block->condition, &block->next_test);
    define_loop_top(as, block);
}

static void assemble_endwhile(Assembler *as) {
    Block *block = own_block(as, BLOCK_WHILE, true);
    define_here(as, &block->next_test);
    as->code.statement.where = block->where;
    if (block->top)
        branch_if(as, &block->condition, true, &block->top);
    close_loop(as, block);
}

static void assemble_loop(Assembler *as) {
    Block *block = open_control_block(as, BLOCK_LOOP);
    define_loop_top(as, block);
}

static void assemble_endloop(Assembler *as) {
    Block *block = own_block(as, BLOCK_LOOP, true);
    define_target(as, block->next_test, entry_at(as, block->top)->position);
    emit_jump(as, &block->top);
    close_loop(as, block);
}

static void assemble_until(Assembler *as) {
    Block block = *own_block(as, BLOCK_LOOP, true);
    close_block(as);
    define_here(as, &block.next_test);
    parse_condition(as);
    branch_if(as, &as->code.arguments, false, &block.top);
    define_here(as, &block.end);
    note_tested_names(as, &block);
    check_loop_variables(as, &block);
}

// A loop outside the proc or section around this line is out of reach.
static Block *enclosing_loop(Assembler *as) {
    const Block *innermost = as->code.blocks.count ? &VECTOR_LAST(&as->code.blocks) : NULL;
    for (uint32_t i = as->code.blocks.count; i-- > 0;) {
        Block *block = &as->code.blocks.at[i];
        if (is_loop(block->kind))
            return block;
        if (!is_control(block) && block->kind != BLOCK_SCOPE)
            break;
    }
    report_error(as->diagnostics, as->code.statement.where, "%s is outside any loop",
                 as->code.statement.directive->name);
    fail_in_block(as, innermost);
}

static void leave_for(Assembler *as, EntryId *label) {
    if (at_line_end(as)) {
        emit_jump(as, label);
        return;
    }
    parse_condition(as);
    branch_if(as, &as->code.arguments, true, label);
}

// The tests around it decide the loop too.
static void assemble_break(Assembler *as) {
    Block *loop = enclosing_loop(as);
    bool has_condition = !at_line_end(as);
    leave_for(as, &loop->end);
    if (has_condition)
        note_if_constant(as, loop);
    for (const Block *inner = loop + 1; inner <= &VECTOR_LAST(&as->code.blocks); inner++)
        if (!has_condition && inner->line_depth == loop->line_depth)
            FOR_EACH (name, &inner->tested)
                VECTOR_PUSH(as->arena, &loop->tested, *name);
}

static void assemble_continue(Assembler *as) {
    leave_for(as, &enclosing_loop(as)->next_test);
}

static void note_cycles(Assembler *as, ItemKind kind, uint32_t cycles) {
    emit_into(as, current_unit(as),
              (Item){.cycles = cycles, .where = as->code.statement.where, .kind = (uint8_t)kind});
}

static void assemble_cycles(Assembler *as) {
    Block *block = open_control_block(as, BLOCK_CYCLES);
    uint32_t least = parse_bounded(as, "the number of cycles", 0, INT32_MAX);
    block->most_cycles =
        accept(as, TOKEN_COMMA) ? parse_bounded(as, "the most cycles", least, INT32_MAX) : least;
    block->code_unit = current_unit(as);
    note_cycles(as, ITEM_CYCLES, least);
    if (!accept_word(as, "pad"))
        return;
    if (block->most_cycles != least || least > MAX_DELAY)
        FAIL(as, block->where,
             "a padded stretch has one number of cycles, up to %d; write .cycles n pad", MAX_DELAY);
    emit_delay(as, 0);
}

// In loose code, a proc would end the unit that the block began in.
static Block close_within_unit(Assembler *as, BlockKind kind, const char *what) {
    Block block = *own_block(as, kind, true);
    close_block(as);
    if (block.code_unit && block.code_unit != current_unit(as)) {
        report_error(as->diagnostics, as->code.statement.where, "%s must hold no proc", what);
        fail_in_block(as, &block);
    }
    return block;
}

static void assemble_endcycles(Assembler *as) {
    Block block = close_within_unit(as, BLOCK_CYCLES, "a timed stretch");
    note_cycles(as, ITEM_END_CYCLES, block.most_cycles);
}

// `bank` is not reserved: with nothing after it, it is a label.
static void assemble_with(Assembler *as) {
    Block *block = open_control_block(as, BLOCK_WITH);
    if (at_line_end(as))
        FAIL(as, as->code.statement.where, "expected a label, or 'bank' and a bank's number");
    Item with = late_item(as, ITEM_WITH, OP_NOP, MODE_IMPLIED);
    Token word = as->token;
    Reference name = parse_reference(as);
    bool has_number = spelled(as, word, "bank") && name.name == word.value && !at_line_end(as);
    Item number = has_number ? parse_call_argument(as) : (Item){0};
    if (!has_number)
        with.operand = operand_of(as, use_reference(as, name));
    expect_line_end(as);
    block->code_unit = current_unit(as);
    if (has_number)
        emit_into(as, block->code_unit, number);
    emit_into(as, block->code_unit, with);
}

static void assemble_endwith(Assembler *as) {
    close_within_unit(as, BLOCK_WITH, "a .with");
    emit_into(as, current_unit(as), late_item(as, ITEM_END_WITH, OP_NOP, MODE_IMPLIED));
}

const Directive CONTROL_DIRECTIVES[] = {
    {".when", assemble_when, 0, ROLE_NONE},
    {".elsewhen", assemble_elsewhen, 0, ROLE_NONE},
    {".otherwise", assemble_otherwise, 0, ROLE_NONE},
    {".endwhen", assemble_endwhen, 0, ROLE_NONE},
    {".while", assemble_while, 0, ROLE_NONE},
    {".endwhile", assemble_endwhile, 0, ROLE_NONE},
    {".loop", assemble_loop, 0, ROLE_NONE},
    {".endloop", assemble_endloop, 0, ROLE_NONE},
    {".until", assemble_until, 0, ROLE_NONE},
    {".break", assemble_break, 0, ROLE_NONE},
    {".continue", assemble_continue, 0, ROLE_NONE},
    {".cycles", assemble_cycles, 0, ROLE_NOTE},
    {".endcycles", assemble_endcycles, 0, ROLE_NOTE},
    {".with", assemble_with, 0, ROLE_NONE},
    {".endwith", assemble_endwith, 0, ROLE_NONE},
    {0},
};
