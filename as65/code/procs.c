// .proc, .endproc and .return. In native syntax a proc is a unit of its own, which the linker can
// move or drop, and it gets a return if control can reach its end. In ca65 syntax it stays where it
// is, as a range of its segment, unless it asks for a place.
#include "as65/assembler.h"

static bool asks_for_place(Placement placement) {
    return placement.flags & (UNIT_PINNED | UNIT_TEST) || placement.align || placement.within ||
           placement.segment;
}

static EntryId define_entry(Assembler *as, Reference name, bool is_exported) {
    EntryId label = define_label(as, name);
    emit_here(as, (Item){.where = name.where, .kind = ITEM_ENTRY});
    if (is_exported)
        export_entry(as, label, intern_string(as, qualified_name(as, label)), name.where);
    return label;
}

// Only `then` may lead into a proc that has specs and stays in place.
static void check_not_fallen_into(Assembler *as, Reference name) {
    Position here = current_position(as);
    const FallThrough *last =
        as->code.fall_throughs.count ? &VECTOR_LAST(&as->code.fall_throughs) : NULL;
    if (!runs_into(unit_at(as, here.unit), here.item) ||
        (last && last->end.unit == here.unit && last->end.item == here.item))
        return;
    report_error(as->diagnostics, name.where, "the code before '%s' falls into it",
                 text_of(as, name.name));
    report_note(as->diagnostics, NOWHERE, "end that code with a jump, or with '.endproc then %s'",
                text_of(as, name.name));
}

static bool is_declaration(Assembler *as) {
    const Tokens *line = peek_line(as);
    FOR_EACH (token, line)
        if (spelled(as, *token, "imported") && (token == line->at || token[-1].kind != TOKEN_COLON))
            return true;
    return false;
}

// Without an address it is an import, unless this very file defines it.
static void declare_proc(Assembler *as, Reference name, Specs specs) {
    if (specs.placement.flags & UNIT_PINNED) {
        specs.proc.symbol =
            define_address(as, name,
                           specs.placement.is_relative ? specs.placement.relative
                                                       : number_value(specs.placement.address));
        if (specs.is_exported)
            export_entry(as, specs.proc.symbol, name.name, name.where);
    } else {
        specs.proc.symbol = obtain_entry(as, name.scope, name.name, name.where);
        Entry *entry = entry_at(as, specs.proc.symbol);
        entry->flags = (entry->flags | ENTRY_GLOBAL) & (uint16_t)~ENTRY_REPORTED;
        entry->flags |= specs.library ? ENTRY_QUALIFIED : 0;
    }
    if (specs.library)
        check_library_declaration(as, &specs, name.where);
    VECTOR_PUSH(as->arena, &as->code.declarations, specs);
    index_proc(as, specs.proc.symbol, &specs);
    VECTOR_LAST(&as->code.blocks).items_before = as->code.item_count + 1;
}

static void begin_proc_in_place(Assembler *as, Reference name, const Proc *proc) {
    const Proc *outer = &as->object.procs.at[as->code.proc];
    if (outer->unit == current_unit(as) &&
        (proc_needs_entry_code(&as->object, outer) || proc_needs_exit_code(&as->object, outer)))
        FAIL(as, name.where, "a proc cannot lie in the midst of one that has entry or exit code");
    if (!(proc->flags & PROC_PLAIN_SCOPE))
        check_not_fallen_into(as, name);
}

void define_proc(Assembler *as, Reference name, const Specs *specs) {
    Proc proc = specs->proc;
    proc.flags |= as->native && as->options->checks && !as->code.other ? PROC_CHECKED : 0;
    proc.flags |= as->code.is_compiled ? PROC_COMPILED : 0;
    if (as->native || asks_for_place(specs->placement))
        begin_block_unit(as, UNIT_PROC, specs->placement);
    else
        begin_proc_in_place(as, name, &proc);
    Position start = current_position(as);
    begin_measuring(as);
    proc.symbol = define_entry(as, name, specs->is_exported);
    proc.unit = start.unit;
    proc.first_item = start.item;
    store_parameters(as, &proc, specs);
    index_proc(as, proc.symbol, specs);

    Block *block = &VECTOR_LAST(&as->code.blocks);
    block->label = proc.symbol;
    block->is_exported = specs->is_exported;
    block->proc = as->code.proc = object_add_proc(&as->object, proc);
    if (block->unit)
        unit_at(as, block->unit)->owner = block->proc;
    if (specs->is_exported)
        export_from_module(as, proc.symbol, name.where);
    if (proc_needs_entry_code(&as->object, &proc))
        append_prologue(as, proc.unit);
    define_parameters(as, block->proc);
}

// Parameters may name what the proc defines, so its scope opens before its specs are read.
static void assemble_proc(Assembler *as) {
    if (!as->native && at_line_end(as) && !as->code.statement.name.name) {
        assemble_scope(as); // so it is to ca65
        return;
    }
    open_block(as, BLOCK_PROC);
    Reference name = as->code.statement.name;
    if (!name.name)
        name = reference_to(as, expect(as, TOKEN_NAME, "the name of the proc"));
    Width width = parse_width(as);
    bool has_specs = !at_line_end(as);
    bool declares = has_specs && is_declaration(as);
    EntryId label = declares ? NO_ENTRY : check_undefined(as, name);
    suppress_errors_for(as, name);
    open_block_scope(as, declares ? NO_NAME : name.name, name.where);
    as->code.proc_scope = as->symbols.scope;
    set_scope_width(as, width);
    as->symbols.cheap_owner = label;
    as->symbols.cheap_scope = NO_SCOPE;

    Specs specs = {.proc = {.where = name.where,
                            .group = "",
                            .depends = "",
                            .flags = has_specs || as->native ? 0 : PROC_PLAIN_SCOPE},
                   .library = declares ? enclosing_library(as) : NO_PART};
    parse_specs(as, &specs);
    if (declares)
        declare_proc(as, name, specs);
    else
        define_proc(as, name, &specs);
    if (width && label)
        entry_at(as, label)->width = (uint8_t)width;
}

// Gives a proc whose first line was faulty a scope, or its names would clash with outer ones.
void recover_proc_scope(Assembler *as) {
    const Block *block = enclosing_block(as, BLOCK_PROC);
    if (!block || block != &VECTOR_LAST(&as->code.blocks))
        return;
    if (!block->scope)
        open_block_scope(as, NO_NAME, NOWHERE);
    as->symbols.scope = as->code.proc_scope = block->scope;
}

static void return_at_end(Assembler *as, const Block *block) {
    const Proc *proc = &as->object.procs.at[block->proc];
    if (proc->flags & PROC_PLAIN_SCOPE || !end_is_reachable(as, proc))
        return;
    if (as->native && proc_needs_exit_code(&as->object, proc)) {
        append_exit(as, proc, ITEM_GENERATED);
        return;
    }
    bool returns = (as->native || block->kind == BLOCK_TEST) && !(proc->flags & PROC_NAKED);
    if (returns && as->code.other && current_unit(as) == proc->unit) {
        emit_other_return(as);
        return;
    }
    if (returns && !as->code.other) {
        Item item = return_item(as);
        item.flags |= ITEM_GENERATED;
        emit_into(as, proc->unit, item);
        return;
    }
    report_error(as->diagnostics, as->code.statement.where, "the %sproc '%s' can run off its end",
                 proc->flags & PROC_NAKED ? "naked " : "", qualified_name(as, block->label));
    report_note(as->diagnostics, NOWHERE,
                "end it with a return or a jump, write .unreachable, or say '.endproc then NAME'");
}

static void report_other_exit(Assembler *as, Location where, const char *what, const char *cure) {
    report_error(as->diagnostics, where,
                 "%s would skip the exit code that the proc's specs call for", what);
    report_note(as->diagnostics, NOWHERE, "%s; or make the proc naked and write that code yourself",
                cure);
}

// In a proc that needs exit code, a written return becomes the placeholder for that code.
// check_single_exit later makes sure that it was the last instruction.
OUT_OF_LINE bool accept_written_exit(Assembler *as, Token mnemonic) {
    const Proc *proc = &as->object.procs.at[as->code.proc];
    if (!as->code.proc || !proc_needs_exit_code(&as->object, proc) ||
        current_unit(as) != proc->unit)
        return false;
    if (word_of(as, mnemonic.value)->code == OP_RTI && !(proc->flags & PROC_INTERRUPT))
        report_other_exit(as, mnemonic.where, "this rti", "give the proc the spec 'interrupt'");
    as->code.statement.where = mnemonic.where;
    append_exit(as, proc, 0);
    return true;
}

static void check_single_exit(Assembler *as, const Proc *proc, bool has_then) {
    if (has_then)
        report_other_exit(as, as->code.statement.where, "falling into another proc",
                          "call that one instead");
    const Items *items = &unit_at(as, proc->unit)->items;
    const Item *written = NULL;
    for (const Item *item = items->at + proc->first_item; item < items->at + items->count; item++) {
        if (!item_is_instruction(item))
            continue;
        if (written)
            report_other_exit(as, written->where, "this return", "write .return");
        written = item->kind == ITEM_EXIT && !(item->flags & ITEM_GENERATED) ? item : NULL;
    }
}

static void emit_return(Assembler *as, const Proc *proc) {
    if (proc->unit && proc_needs_exit_code(&as->object, proc))
        append_exit(as, proc, ITEM_GENERATED);
    else if (as->code.other)
        emit_other_return(as);
    else
        emit_here(as, return_item(as));
}

// Conditional returns lead to the proc's last instruction if that is its return, and else to its
// end. Where the end does not return, they get an rts that other paths jump over.
static void define_exit(Assembler *as, const Block *block, bool has_then) {
    const Proc *proc = &as->object.procs.at[block->proc];
    Position end = end_of_unit(as, proc->unit);
    const Items *items = &unit_at(as, proc->unit)->items;
    const Item *last = &VECTOR_LAST(items);
    if (last->kind == ITEM_EXIT || (last->kind == ITEM_INSTRUCTION && last[-1].kind != ITEM_CALLS &&
                                    INSTRUCTIONS[last->instruction].mnemonic == OP_RTS)) {
        for (end.item--; items->at[end.item - 1].kind == ITEM_EXECREG;)
            end.item--;
        define_target(as, block->exit, end);
    } else if (as->native && !has_then && !(proc->flags & PROC_NAKED)) {
        define_target(as, block->exit, end);
    } else if (current_unit(as) != proc->unit) {
        report_error(as->diagnostics, as->code.statement.where,
                     "a proc with a conditional .return must end in its own segment");
    } else {
        EntryId after = NO_ENTRY;
        emit_jump(as, &after);
        define_target(as, block->exit, current_position(as));
        emit_return(as, proc);
        define_target(as, after, current_position(as));
    }
}

void finish_proc(Assembler *as, const Block *block, bool has_then) {
    Proc *proc = &as->object.procs.at[block->proc];
    if (proc_needs_exit_code(&as->object, proc))
        check_single_exit(as, proc, has_then);
    if (block->exit)
        define_exit(as, block, has_then);
    if (!has_then)
        return_at_end(as, block);
    proc->end_item = unit_at(as, proc->unit)->items.count;
    entry_at(as, block->label)->extent = proc->end_item;
    entry_at(as, block->label)->flags |= ENTRY_SIZED;
}

static void assemble_endproc(Assembler *as) {
    Block block = *innermost_block(as, BLOCK_PROC);
    if (block.items_before && block.items_before != as->code.item_count + 1) {
        report_error(as->diagnostics, block.where, "a declaration has no body");
        report_note(as->diagnostics, NOWHERE,
                    "put .endproc on the next line, or leave out 'imported'");
    }
    if (!block.proc) { // a declaration, or its first line was faulty
        close_block(as);
        skip_line(as);
        return;
    }
    const Proc *proc = &as->object.procs.at[block.proc];
    if (!block.unit && as->code.segments.at[block.segment].unit != proc->unit)
        report_error(as->diagnostics, as->code.statement.where,
                     "a proc that asks for a place cannot be inside one that stays in place");
    bool has_then = accept_word(as, "then");
    finish_proc(as, &block, has_then);
    close_block(as);
    if (has_then) {
        Location where = as->token.where;
        Value target = use_reference(as, parse_reference(as));
        VECTOR_PUSH(
            as->arena, &as->code.fall_throughs,
            (FallThrough){end_of_unit(as, proc->unit), target, where, block.unit != NO_UNIT});
    }
}

static Block *proc_around(Assembler *as) {
    Block *block = enclosing_proc(as);
    const Statement *statement = &as->code.statement;
    if (!block)
        FAIL(as, statement->where, "%s is outside any proc", statement->directive->name);
    if (block->proc && current_unit(as) != as->object.procs.at[block->proc].unit)
        FAIL(as, statement->where, "%s is outside the proc's own code", statement->directive->name);
    return block;
}

static void assemble_return(Assembler *as) {
    Block *block = proc_around(as);
    const Proc *proc = &as->object.procs.at[block->proc];
    if (proc->flags & PROC_INTERRUPT && proc->flags & PROC_NAKED)
        FAIL(as, as->code.statement.where, "a naked handler has no exit; write its own way out");
    if (at_line_end(as)) {
        emit_return(as, proc);
        return;
    }
    parse_condition(as);
    branch_if(as, &as->code.arguments, true, &block->exit);
}

// `.entry e` in the proc p defines e in the scope around p, and p.e as a second name for it.
static void assemble_entry(Assembler *as) {
    const Block *block = proc_around(as);
    if (block->kind == BLOCK_TEST)
        FAIL(as, as->code.statement.where, "a test has no other entry than its start");
    Reference inner = reference_to(as, expect(as, TOKEN_NAME, "the name of the entry")),
              outer = inner;
    outer.scope = block->outer_scope;
    EntryId label = define_entry(as, outer, block->is_exported);
    if (block->is_exported)
        export_from_module(as, label, outer.where);
    if (block->proc && proc_needs_entry_code(&as->object, &as->object.procs.at[block->proc]))
        append_prologue(as, current_unit(as));
    if (inner.scope != outer.scope) {
        EntryId same = define_value(as, inner, entry_value(label));
        entry_at(as, same)->flags |= ENTRY_UNLISTED;
    }
}

// The linker leads the jump to code of its own, which brings in the phase.
static void assemble_transition(Assembler *as) {
    if (at_line_end(as))
        FAIL(as, as->code.statement.where, "expected the name of a phase");
    Item jump = late_item(as, ITEM_INSTRUCTION, OP_JMP, MODE_ABS);
    jump.operand = operand_of(as, use_reference(as, parse_reference(as)));
    expect_line_end(as);
    UnitId unit = current_unit(as);
    emit_into(as, unit, (Item){.where = jump.where, .kind = ITEM_TRANSITION});
    emit_into(as, unit, jump);
}

static void assemble_alias(Assembler *as) {
    Reference name = reference_to(as, expect(as, TOKEN_NAME, "the new name"));
    if (name.scope == as->code.proc_scope)
        name.scope = scope_at(as, name.scope)->parent;
    suppress_errors_for(as, name);
    expect(as, TOKEN_EQUAL, "'=' and the old name");
    define_address(as, name, use_reference(as, parse_reference(as)));
}

const Directive PROC_DIRECTIVES[] = {
    {".proc", assemble_proc, 0, ROLE_NAMED},   {".endproc", assemble_endproc, 0, ROLE_NONE},
    {".endp", assemble_endproc, 0, ROLE_NONE}, {".return", assemble_return, 0, ROLE_NONE},
    {".entry", assemble_entry, 0, ROLE_NONE},  {".transition", assemble_transition, 0, ROLE_NONE},
    {".alias", assemble_alias, 0, ROLE_NONE},  {0},
};
