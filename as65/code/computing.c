// .let and .dispatch.
#include "as65/assembler.h"
#include "common/formulas.h"

enum {
    MAX_DISPATCH = 256,
    MAX_WORD_TABLE = 128, // that twice A can index
};

static void assemble_let(Assembler *as) {
    Item target = parse_location(as);
    unsigned source = target.instruction & ARGUMENT_SOURCE;
    unsigned high = (unsigned)(target.instruction & ARGUMENT_HIGH) / ARGUMENT_HIGH_A;
    if (source == ARGUMENT_VALUE)
        fail_expecting(as, "a register, or memory as in [name]");
    if (high && source == ARGUMENT_A + high - 1)
        FAIL(as, target.where, "one register cannot hold both bytes");
    expect(as, TOKEN_EQUAL, "'='");
    as->code.arguments.count = 0;
    VECTOR_PUSH(as->arena, &as->code.arguments, target);
    parse_run_time_value(as);

    Item store = late_item(as, ITEM_LET, OP_STA, MODE_ABS);
    if (source == ARGUMENT_MEMORY)
        store.operand = target.operand;
    emit_with_formula(as, &as->code.arguments, store);
    // An instruction whose operand it patches keeps its width.
    for (int byte = 0; byte <= (target.instruction & ARGUMENT_WORD ? 1 : 0); byte++) {
        if (as->native && store.operand.symbol)
            VECTOR_PUSH(as->arena, &as->code.stores, store.operand);
        store.operand.addend = (int32_t)wrapping_sum(store.operand.addend, 1);
    }
}

static void emit_generated(Assembler *as, Mnemonic mnemonic, Mode mode, EntryId label) {
    Item item = late_item(as, ITEM_INSTRUCTION, mnemonic, mode);
    item.operand.symbol = label;
    item.flags = ITEM_GENERATED;
    append_item(as, current_unit(as), item);
}

static EntryId add_table_label(Assembler *as) {
    return add_entry(as, (Entry){.where = as->code.statement.where});
}

// Each entry is part(target + offset).
static void emit_table(Assembler *as, EntryId label, const Items *targets, Part part, int offset) {
    define_target(as, label, current_position(as));
    FOR_EACH (target, targets) {
        Value value =
            combine(as, EXPR_ADD, entry_value(target->operand.symbol), number_value(offset));
        if (part != PART_WHOLE)
            value = apply(as, part == PART_LOW ? EXPR_LOW_BYTE : EXPR_HIGH_BYTE, value);
        append_item(as, current_unit(as),
                    (Item){operand_of(as, value), target->where, .size = part == PART_WHOLE ? 2 : 1,
                           .kind = ITEM_VALUE, .flags = ITEM_GENERATED});
    }
}

static void emit_jump_to(Assembler *as, const Items *targets, Mnemonic mnemonic, Mode mode,
                         EntryId table) {
    FOR_EACH (target, targets)
        append_item(as, current_unit(as), *target);
    emit_generated(as, mnemonic, mode, table);
}

static void dispatch_by_jump(Assembler *as, const Items *targets) {
    EntryId table = add_table_label(as);
    emit_generated(as, OP_ASL, MODE_ACCUMULATOR, NO_ENTRY);
    emit_generated(as, OP_TAX, MODE_IMPLIED, NO_ENTRY);
    emit_jump_to(as, targets, OP_JMP, MODE_ABS_X_INDIRECT, table);
    emit_table(as, table, targets, PART_WHOLE, 0);
}

// This needs no pointer, so it works in ROM and in any context.
static void dispatch_by_return(Assembler *as, const Items *targets) {
    EntryId low = add_table_label(as), high = add_table_label(as);
    emit_generated(as, OP_TAX, MODE_IMPLIED, NO_ENTRY);
    emit_generated(as, OP_LDA, MODE_ABS_X, high);
    emit_generated(as, OP_PHA, MODE_IMPLIED, NO_ENTRY);
    emit_generated(as, OP_LDA, MODE_ABS_X, low);
    emit_generated(as, OP_PHA, MODE_IMPLIED, NO_ENTRY);
    emit_jump_to(as, targets, OP_RTS, MODE_IMPLIED, NO_ENTRY);
    emit_table(as, low, targets, PART_LOW, -1);
    emit_table(as, high, targets, PART_HIGH, -1);
}

static void assemble_dispatch(Assembler *as) {
    Items targets = {0};
    do {
        if (targets.count == MAX_DISPATCH)
            FAIL(as, as->token.where, "A can count to %d labels at most", MAX_DISPATCH);
        Item note = parse_note(as, ITEM_CALLS);
        note.flags = ITEM_GENERATED;
        VECTOR_PUSH(as->arena, &targets, note);
    } while (accept(as, TOKEN_COMMA));
    expect_line_end(as);
    check_dispatch(as, targets.count);
    if (targets.count <= MAX_WORD_TABLE &&
        as->code.encodings.ids[OP_JMP][MODE_ABS_X_INDIRECT] != NO_INSTRUCTION)
        dispatch_by_jump(as, &targets);
    else
        dispatch_by_return(as, &targets);
    append_item(as, current_unit(as),
                (Item){.where = as->code.statement.where, .kind = ITEM_UNREACHABLE});
}

const Directive COMPUTING_DIRECTIVES[] = {
    {".let", assemble_let, 0, ROLE_NONE},
    {".dispatch", assemble_dispatch, 0, ROLE_NONE},
    {0},
};
