// Takes the calls out of a formula, from left to right. A call may change memory, so what stands to
// its left is read into a temporary first. A condition is cut at each && or || that has a call in
// it, so that the call is made only if it is needed.
#include "common/expression.h"
#include "common/ir/procs.h"
#include "ld65x/generate/nesting/nesting.h"
#include "ld65x/generate/nesting/rewriter.h"

typedef struct {
    Rewriter *out;
    const Item *items; // of the unit
    const Indexes *result_labels;
    Indexes *callees; // of the calls that the unit will have
    Item index;       // of the target, where the value reads that again
} Unnester;

static const Item *root_of(Arguments notes) {
    return &notes.at[notes.count - 1];
}

static uint32_t operand_count(const Item *note) {
    if (note->kind != ITEM_OPERATOR || tested_flag(note))
        return 0;
    if (note_calls(note))
        return note->argument_count + 1U;
    return note->op == OPERATOR_INDEX || operator_is_binary(note->op) ? 2 : 1;
}

// Takes the last whole formula off the end of `notes`.
static Arguments take_last(Arguments *notes) {
    uint32_t end = notes->count;
    for (uint32_t due = 1; due; due--)
        due += operand_count(&notes->at[--notes->count]);
    return (Arguments){notes->at + notes->count, end - notes->count};
}

static Values split(Arena *arena, Arguments notes) {
    Values values = {0};
    while (notes.count) {
        Arguments last = take_last(&notes);
        VECTOR_PUSH(arena, &values, last);
    }
    for (uint32_t i = 0; i < values.count / 2; i++) {
        Arguments first = values.at[i];
        values.at[i] = values.at[values.count - 1 - i];
        values.at[values.count - 1 - i] = first;
    }
    return values;
}

static void add(const Unnester *unnester, Items *notes, Item note) {
    VECTOR_PUSH(unnester->out->link->arena, notes, note);
}

static Item operator_note(const Item *near, uint32_t op) {
    return (Item){.op = op, .where = near->where, .kind = ITEM_OPERATOR};
}

static void flatten(Unnester *unnester, Arguments notes, bool call_follows, Items *flat);

static void check_string(const Link *link, const Item *note, const Parameter *parameter) {
    const Symbol *label = note->form == ARGUMENT_VALUE ? operand_label(link, note->operand) : NULL;
    if (label && parameter && parameter_width(parameter) == 1 && is_string_unit(link, label->unit))
        report_error(
            link->diagnostics, note->where,
            "a string passes its address, but the parameter is a byte; a character is written 'c'");
}

// Unless it is marked ITEM_PASSED, a .let will take it to its parameter.
static Item single_argument(Rewriter *out, const Proc *callee, uint32_t index, Item operand,
                            bool call_follows) {
    const Link *link = out->link;
    const Parameter *parameter = written_parameter(&link->program, callee, index);
    bool is_wide = parameter && parameter_is_wide(parameter);
    check_string(link, &operand, parameter);
    if (is_wide && note_is_in_memory(&operand) && !argument_width(&operand)) {
        operand.type = parameter->type;
        operand.form |= width_of_type(operand.type);
    }
    if (is_wide)
        check_argument(&link->program, callee, &operand, index, link->diagnostics);
    if (call_follows && note_is_in_memory(&operand))
        operand = write_early_read(out, operand, parameter ? parameter_width(parameter) : 1);
    bool is_passed = is_wide ? passes_in_parts(link, parameter, &operand)
                             : !needs_conversion(parameter, &operand);
    operand.flags =
        is_passed ? operand.flags | ITEM_PASSED : operand.flags & ~(ItemFlags)ITEM_PASSED;
    return operand;
}

// `named` is the item that the unit's list of calls has for it.
static void write_call(Unnester *unnester, const Item *named, Arguments notes, Item call) {
    Rewriter *out = unnester->out;
    Link *link = out->link;
    ProcId id = callee_of(link, out->unit, (uint32_t)(named - unnester->items));
    const Proc *callee = &link->program.procs.at[id];
    Values values = split(link->arena, notes);
    for (uint32_t i = 0; i < values.count; i++) {
        const Parameter *parameter = written_parameter(&link->program, callee, i);
        Arguments value = values.at[i];
        const Item *rest = value.at + value.count;
        bool call_follows =
            formula_has_call((Arguments){rest, (uint32_t)(notes.at + notes.count - rest)});
        Items flat = {0};
        if (value.count > 1)
            flatten(unnester, value, false, &flat);
        else
            add(unnester, &flat, single_argument(out, callee, i, *value.at, call_follows));
        if (value.count > 1 && call_follows) {
            Item target = new_argument(out, parameter);
            write_let(out, target, notes_of(&flat));
            target.flags |= ITEM_PASSED;
            flat.count = 0;
            add(unnester, &flat, target);
        }
        values.at[i] = notes_of(&flat);
    }
    Items operands = write_arguments(out, callee, &values, call.flags & ITEM_NESTED);
    write_statement_item(out, notes_of(&operands), call);
    VECTOR_PUSH(link->arena, unnester->callees, id);
}

// Where a proc leaves its value: in registers, and then at its label `result`.
typedef struct {
    RegisterSet registers[3];
    uint32_t register_count;
    SymbolId label;
    uint32_t size;
    TypeCode type;
} Result;

static Result find_result(const Unnester *unnester, const Proc *proc) {
    const Object *program = &unnester->out->link->program;
    Result result = {.label = proc->unit ? find_result_label(program, unnester->result_labels, proc)
                                         : NO_SYMBOL};
    for (unsigned one = REG_A; one <= REG_Y; one <<= 1)
        if (proc->returns & one)
            result.registers[result.register_count++] = (RegisterSet)one;
    const Symbol *label = &program->symbols.at[result.label];
    if (label->kind != SYMBOL_LABEL)
        result.label = NO_SYMBOL;
    result.size = result.register_count + (result.label ? label->size : 0);
    if (!result.register_count && label->type == TYPE_NUMBER)
        result.type = label->number;
    return result;
}

static bool check_result(const Link *link, const Item *named, const Proc *proc, Result result,
                         bool is_test) {
    const char *fault = NULL, *cure = NULL;
    RegisterSet flag = flag_of_result(proc), flags = proc->returns & (RegisterSet)~REGS_AXY;
    if (!result.size && !flag) {
        fault = flags ? "returns several flags" : "has no result";
        cure = flags ? "call it in a statement of its own, and then test eq, mi or vs"
                     : "say where the result is, as in returns:a or returns:c, or leave it at a "
                       "label 'result' with a size";
    } else if (result.size > MAX_NUMBER_SIZE) {
        fault = "returns more than 4 bytes";
        cure = "call it in a statement of its own, and then read the result";
    } else if (is_test && result.size && flags && flag != FLAG_C) {
        fault = "returns both a value and a flag";
        cure = "compare the value, as in '!= 0', or call it in a statement of its own and test the "
               "flag";
    } else if (named->type && number_type(named->type).size != (result.size ? result.size : 1)) {
        fault = "returns another number of bytes than this type has";
        cure = "give a type that is as wide as the result";
    }
    if (!fault)
        return true;
    report_error(link->diagnostics, named->where, "%s %s",
                 proc->symbol ? arena_format(link->arena, "'%s'", proc_name(&link->program, proc))
                              : "code with no specs",
                 fault);
    report_note(link->diagnostics, proc->where, "%s", cure);
    return false;
}

static void write_capture(Rewriter *out, Item whole, uint32_t offset, Item source) {
    whole.operand.addend += (int32_t)offset;
    source.flags |= ITEM_NESTED;
    write_copy(out, memory_note(out, whole.operand, argument_width(&source), source.type), source);
}

static Item write_captures(Rewriter *out, Result result) {
    Item whole = new_intermediate(out, result.size, result.type);
    const RegisterSet *registers = result.registers;
    if (result.register_count)
        write_capture(out, whole, 0, register_note(out, registers[0], registers[1]));
    if (registers[2])
        write_capture(out, whole, 2, register_note(out, registers[2], 0));
    if (result.size > result.register_count)
        write_capture(out, whole, result.register_count,
                      memory_note(out, (Operand){.symbol = result.label},
                                  result.size - result.register_count, result.type));
    return whole;
}

// Returns the operand that has the result. A flag arrives as 0 or 1 in A.
static Item write_nested_call(Unnester *unnester, Arguments notes) {
    Rewriter *out = unnester->out;
    Link *link = out->link;
    const Item *named = notes.at;
    const Proc *proc =
        &link->program.procs.at[callee_of(link, out->unit, (uint32_t)(named - unnester->items))];
    Result result = find_result(unnester, proc);
    bool is_test = root_of(notes)->op == OPERATOR_TEST_CALL;
    if (!check_result(link, named, proc, result, is_test))
        return new_intermediate(out, 1, UNTYPED);
    Item call = item_like(out, ITEM_CALL, OP_JSR, MODE_ABS);
    call.operand = named->operand;
    call.where = named->where;
    call.flags = ITEM_NESTED;
    if (!result.size || (is_test && flag_of_result(proc))) {
        call.flags |= ITEM_GIVES_FLAG;
        result = (Result){{REG_A}, 1, .size = 1};
    }
    link->has_nested_calls = true;
    write_call(unnester, named, (Arguments){notes.at + 1, notes.count - 2}, call);
    Item value = write_captures(out, result);
    value.where = named->where;
    value.type = named->type ? named->type : value.type;
    return value;
}

// Of `[name,[i]]`, whose notes have no call.
static Item write_early_element(Rewriter *out, Arguments notes) {
    Item copy = new_intermediate(out, argument_width(notes.at) ? argument_width(notes.at) : 1,
                                 notes.at->type);
    write_let(out, copy, notes);
    copy.flags = ITEM_EXACT | (notes.at->flags & ITEM_NEGATIVE);
    return copy;
}

// Writes the calls of a formula, and adds what is left of it to `flat`.
static void flatten(Unnester *unnester, Arguments notes, bool call_follows, Items *flat) {
    Rewriter *out = unnester->out;
    Item root = *root_of(notes);
    Items element = {0};
    if (note_calls(&root)) {
        add(unnester, flat, write_nested_call(unnester, notes));
        if (root.op == OPERATOR_TEST_CALL) {
            add(unnester, flat, number_note(out, 0));
            add(unnester, flat, operator_note(&root, EXPR_NOT_EQUAL));
        }
    } else if (call_follows && root.flags & ITEM_AS_TARGET) {
        root.flags &= ~(ItemFlags)ITEM_AS_TARGET;
        Item parts[] = {root, unnester->index, operator_note(&root, OPERATOR_INDEX)};
        add(unnester, flat, write_early_element(out, (Arguments){parts, COUNT_OF(parts)}));
    } else if (root.kind == ITEM_ARGUMENT) {
        add(unnester, flat,
            call_follows && note_is_in_memory(&root) ? write_early_read(out, root, 1) : root);
    } else if (root.op == OPERATOR_INDEX) {
        Items *into = call_follows ? &element : flat;
        add(unnester, into, *notes.at);
        flatten(unnester, (Arguments){notes.at + 1, notes.count - 2}, false, into);
        add(unnester, into, root);
        if (call_follows)
            add(unnester, flat, write_early_element(out, notes_of(&element)));
    } else {
        Values operands = split(out->link->arena, (Arguments){notes.at, notes.count - 1});
        FOR_EACH (operand, &operands)
            flatten(unnester, *operand,
                    call_follows ||
                        (operand != &VECTOR_LAST(&operands) && formula_has_call(operand[1])),
                    flat);
        add(unnester, flat, root);
    }
}

// Jumps to `target` if the condition is as `sense` says.
static void write_branch(Unnester *unnester, Arguments notes, bool sense, Operand target) {
    Rewriter *out = unnester->out;
    const Item *root = root_of(notes);
    if (!formula_has_call(notes) || !operator_is_logical(root->op)) {
        Items flat = {0};
        flatten(unnester, notes, false, &flat);
        if (!sense)
            add(unnester, &flat, operator_note(root, EXPR_NOT));
        Item test = out->statement;
        test.operand = target;
        write_statement_item(out, notes_of(&flat), test);
        return;
    }
    Arguments first = {notes.at, notes.count - 1};
    if (root->op == EXPR_NOT) {
        write_branch(unnester, first, !sense, target);
        return;
    }
    bool decides = root->op == EXPR_OR; // the outcome of the first operand that ends the matter
    Operand past = decides == sense ? target : (Operand){.symbol = unplaced_label(out)};
    Arguments second = take_last(&first);
    write_branch(unnester, first, decides, past);
    write_branch(unnester, second, sense, target);
    if (decides != sense)
        put_label_here(out, past.symbol);
}

static void write_assignment(Unnester *unnester, Arguments notes) {
    Rewriter *out = unnester->out;
    Items flat = {0};
    add(unnester, &flat, *notes.at);
    Arguments index = {notes.at + 1, notes.count - 1};
    Arguments value = take_last(&index);
    if (index.count && formula_has_call(value)) {
        Items computed = {0};
        flatten(unnester, index, false, &computed);
        unnester->index = new_intermediate(out, 1, UNTYPED);
        unnester->index.flags = ITEM_EXACT;
        write_let(out, unnester->index, notes_of(&computed));
        add(unnester, &flat, unnester->index);
    } else if (index.count) {
        flatten(unnester, index, false, &flat);
    }
    flatten(unnester, value, false, &flat);
    write_statement_item(out, notes_of(&flat), out->statement);
}

// run65 shows the sides of a comparison that fails, so this stays one statement.
static void write_expectation(Unnester *unnester, Arguments notes) {
    Items flat = {0};
    FOR_EACH (note, &notes) {
        if (note->kind != ITEM_OPERATOR || (note->op != EXPR_AND && note->op != EXPR_OR))
            continue;
        report_error(unnester->out->link->diagnostics, note->where,
                     "an .expect with a call cannot have && or ||; write one for each comparison");
        return;
    }
    flatten(unnester, notes, false, &flat);
    write_statement_item(unnester->out, notes_of(&flat), unnester->out->statement);
}

static void write_statement(Unnester *unnester, const Item *item, Arguments notes) {
    if (item->kind == ITEM_CALL)
        write_call(unnester, item, notes, *item);
    else if (item->kind == ITEM_LET)
        write_assignment(unnester, notes);
    else if (item->kind == ITEM_EXPECT)
        write_expectation(unnester, notes);
    else if (instruction_of(item)->flow == FLOW_JUMP) // to the test of a loop, which is never sure
        write_piece(unnester->out, *item);
    else
        write_branch(unnester, notes, true, item->operand);
}

// True if a call with single operands cannot just move their bytes.
static bool converts(const Link *link, ProcId callee, Arguments notes) {
    for (uint32_t i = 0; i < notes.count; i++) {
        const Parameter *parameter =
            written_parameter(&link->program, &link->program.procs.at[callee], i);
        if (parameter &&
            (parameter_is_wide(parameter) || needs_conversion(parameter, &notes.at[i])))
            return true;
    }
    return false;
}

// Returns the callees of the calls that the unit will have.
static Indexes unnest_unit(Editor *editor, UnitId id, const Indexes *result_labels) {
    Link *link = editor->link;
    Unit unit = link->program.units.at[id];
    Indexes callees = {0};
    for (uint32_t i = 0; i < unit.items.count; i++) {
        const Item *item = &unit.items.at[i];
        if (item->kind != ITEM_CALL && !item_has_formula(item))
            continue;
        Arguments notes = formula_of(&unit, i);
        if (item->kind == ITEM_CALL
                ? has_computed_argument(notes) || converts(link, callee_of(link, id, i), notes)
                : formula_has_call(notes)) {
            Rewriter out = begin_rewrite(link, id, i);
            write_statement(&(Unnester){&out, unit.items.at, result_labels, .callees = &callees},
                            item, notes);
            replace_with_written(editor, &out, start_of_statement(&unit, i), i);
        } else if (item->kind == ITEM_CALL) {
            ProcId callee = callee_of(link, id, i);
            VECTOR_PUSH(link->arena, &callees, callee);
            for (uint32_t j = 0; j < notes.count; j++)
                check_string(
                    link, &notes.at[j],
                    parameter_of_argument(&link->program, &link->program.procs.at[callee], j));
        }
    }
    return callees;
}

void unnest_calls(Link *link) {
    Editor editor = open_editor(link, link->arena);
    Indexes result_labels = list_result_labels(link->arena, &link->program);
    for (UnitId id = 1; id < editor.unit_count; id++) {
        if (!link->units[id].calls.count)
            continue;
        Indexes callees = unnest_unit(&editor, id, &result_labels);
        link->units[id].callees = callees;
    }
    if (!editor.has_edits)
        return;
    commit_edits(&editor);
    for (UnitId id = 1; id < editor.unit_count; id++)
        if (editor.units[id])
            relist_calls(link, id);
}
