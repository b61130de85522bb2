// Code for .dispatch, a jump through a table by the number in A. The quickest code spoils A, X and
// the flags. If the targets read some of those, slower code is chosen that keeps them.
#include "ld65x/generate/statements/coder.h"

enum {
    MOST_WORD_ROWS = 128, // that twice A can index
};

typedef struct {
    Operand low, high; // the labels of the bytes of each target less 1, for an rts
} Tables;

static Operand new_table_label(const Coder *coder) {
    return (Operand){.symbol = add_code_label(coder->generator, coder->site)};
}

static void emit_table(Coder *coder, Operand label, Part part, int32_t offset) {
    const Object *program = &coder->generator->link->program;
    Arguments targets = call_arguments(&program->units.at[coder->site->unit], coder->site->item);
    emit_label(coder->generator, coder->site, label.symbol);
    FOR_EACH (target, &targets) {
        Operand row = {target->operand.symbol,
                       (int32_t)((uint32_t)target->operand.addend + (uint32_t)offset),
                       (uint8_t)part};
        if (!row.symbol)
            row = (Operand){.addend = (int32_t)part_of(part, row.addend)};
        emit_item(coder->generator, coder->site,
                  (Item){.operand = row, .size = part == PART_WHOLE ? 2 : 1, .kind = ITEM_VALUE});
    }
}

static void emit_jump(Coder *coder, Mnemonic mnemonic, Mode mode, Operand table) {
    Arguments notes = site_notes(coder->generator, coder->site);
    FOR_EACH (note, &notes)
        if (note->kind == ITEM_CALLS)
            VECTOR_PUSH(coder->generator->arena, &coder->site->code, *note);
    emit(coder, mnemonic, mode, table);
}

static void jump_through_words(Coder *coder, RegisterSet must_keep) {
    Operand table = new_table_label(coder);
    emit_implied(coder, OP_ASL);
    emit_implied(coder, OP_TAX);
    if (must_keep & REG_A)
        emit_implied(coder, OP_LSR);
    emit_jump(coder, OP_JMP, MODE_ABS_X_INDIRECT, table);
    emit_table(coder, table, PART_WHOLE, 0);
}

static void push_by_index(Coder *coder, Tables tables, int index, RegisterSet must_keep) {
    Mode mode = index == IN_X ? MODE_ABS_X : MODE_ABS_Y;
    emit_implied(coder, index == IN_X ? OP_TAX : OP_TAY);
    emit(coder, OP_LDA, mode, tables.high);
    emit_implied(coder, OP_PHA);
    emit(coder, OP_LDA, mode, tables.low);
    emit_implied(coder, OP_PHA);
    if (must_keep & REG_A)
        emit_implied(coder, index == IN_X ? OP_TXA : OP_TYA);
}

// Keeps all registers and flags: pushes two bytes of room, saves everything above them, and stores
// the target's address into the room.
static void push_under_frame(Coder *coder, Tables tables) {
    static const Mnemonic SAVES[] = {OP_PHA, OP_PHA, OP_PHP, OP_PHA, OP_TXA,
                                     OP_PHA, OP_TYA, OP_PHA, OP_TSX};
    static const Mnemonic RESTORES[] = {OP_PLA, OP_TAY, OP_PLA, OP_TAX, OP_PLA, OP_PLP};
    enum {
        SAVED_A = STACK_PAGE + 3,
        ROOM = STACK_PAGE + 5
    };
    for (size_t i = 0; i < COUNT_OF(SAVES); i++)
        emit_implied(coder, SAVES[i]);
    emit(coder, OP_LDY, MODE_ABS_X, (Operand){.addend = SAVED_A});
    emit(coder, OP_LDA, MODE_ABS_Y, tables.low);
    emit(coder, OP_STA, MODE_ABS_X, (Operand){.addend = ROOM});
    emit(coder, OP_LDA, MODE_ABS_Y, tables.high);
    emit(coder, OP_STA, MODE_ABS_X, (Operand){.addend = ROOM + 1});
    for (size_t i = 0; i < COUNT_OF(RESTORES); i++)
        emit_implied(coder, RESTORES[i]);
}

// Pushes the target's address less 1, and runs rts. That needs no pointer, so it works in ROM and
// in any context.
static void return_to_target(Coder *coder, RegisterSet must_keep) {
    const Generator *generator = coder->generator;
    Tables tables = {new_table_label(coder), new_table_label(coder)};
    bool has_index = (must_keep & (REG_X | REG_Y)) != (REG_X | REG_Y);
    bool has_cell = coder->site->context &&
                    available_storage(generator, site_proc(generator, coder->site)) != STORAGE_NONE;
    if (must_keep & (FLAG_N | FLAG_Z) || (!has_index && !has_cell)) {
        push_under_frame(coder, tables);
    } else if (has_index) {
        push_by_index(coder, tables, must_keep & REG_X ? IN_Y : IN_X, must_keep);
    } else {
        Operand x = new_cell(coder);
        emit_on_cell(coder, OP_STX, x);
        push_by_index(coder, tables, IN_X, must_keep);
        emit_on_cell(coder, OP_LDX, x);
    }
    emit_jump(coder, OP_RTS, MODE_IMPLIED, (Operand){0});
    emit_table(coder, tables.low, PART_LOW, -1);
    emit_table(coder, tables.high, PART_HIGH, -1);
}

void write_dispatch(Coder *coder, RegisterSet must_keep) {
    const Object *program = &coder->generator->link->program;
    uint32_t rows = call_arguments(&program->units.at[coder->site->unit], coder->site->item).count;
    if (rows <= MOST_WORD_ROWS && has_instruction(coder, OP_JMP, MODE_ABS_X_INDIRECT) &&
        !(must_keep & (REG_X | FLAG_C | FLAG_N | FLAG_Z)))
        jump_through_words(coder, must_keep);
    else
        return_to_target(coder, must_keep);
}
