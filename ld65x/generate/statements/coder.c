// The lowest level of a statement's code: instructions, labels and cells. Everything that is
// emitted passes through here, and updates what is known for the statements that follow.
#include "ld65x/generate/statements/coder.h"

static InstructionId encoding(const Coder *coder, Mnemonic mnemonic, Mode mode) {
    return site_instruction(coder->generator, coder->site, mnemonic, mode);
}

bool has_instruction(const Coder *coder, Mnemonic mnemonic, Mode mode) {
    return encoding(coder, mnemonic, mode) != NO_INSTRUCTION;
}

static void forget_all_but_decimal_flag(Coder *coder) {
    Known *known = &coder->known;
    *known = (Known){.has_value = known->has_value & FLAG_D,
                     .set_flags = known->set_flags,
                     .spoiled = REGS_ALL & ~FLAG_D};
}

void emit(Coder *coder, Mnemonic mnemonic, Mode mode, Operand operand) {
    InstructionId id = encoding(coder, mnemonic, mode);
    if (coder->known.is_dead)
        return;
    if (mode == MODE_IMMEDIATE && operand.symbol) {
        // A .own before the statement applies to each instruction of it that takes an address.
        Arguments notes = site_notes(coder->generator, coder->site);
        FOR_EACH (note, &notes)
            if (note->kind == ITEM_OWN)
                emit_item(coder->generator, coder->site, *note);
    }
    emit_instruction(coder->generator, coder->site, id, operand);
    observe(coder->generator, &coder->known, id, &operand);
    coder->written |= INSTRUCTIONS[id].writes;
    if (mnemonic == OP_JSR) {
        forget_all_but_decimal_flag(coder);
        coder->written |= coder->known.spoiled;
    }
}

void emit_implied(Coder *coder, Mnemonic mnemonic) {
    bool is_implied = has_instruction(coder, mnemonic, MODE_IMPLIED);
    emit(coder, mnemonic, is_implied ? MODE_IMPLIED : MODE_ACCUMULATOR, (Operand){0});
}

void emit_on_cell(Coder *coder, Mnemonic mnemonic, Operand cell) {
    emit(coder, mnemonic, narrowest_mode(coder->generator->link, cell, MODE_ABS), cell);
}

static Operand label_operand(const Coder *coder, Label *label) {
    if (!label->operand.symbol)
        label->operand.symbol = add_code_label(coder->generator, coder->site);
    return label->operand;
}

static void emit_branch(Coder *coder, Mnemonic mnemonic, ItemFlags flags, Label *label) {
    InstructionId id = encoding(coder, mnemonic, MODE_RELATIVE);
    emit_item(coder->generator, coder->site,
              (Item){.operand = label_operand(coder, label),
                     .size = INSTRUCTIONS[id].size,
                     .instruction = id,
                     .kind = ITEM_LONG_BRANCH,
                     .flags = flags});
}

void branch(Coder *coder, RegisterSet flag, bool is_set, Label *label) {
    if (coder->known.is_dead)
        return;
    emit_branch(coder, branch_mnemonic(flag, is_set), 0, label);
    know_flag(&coder->known, flag, is_set);
    label->known = meet(coder->known, &label->known);
    know_flag(&coder->known, flag, !is_set);
}

// Two bytes will do where a flag is known.
void jump(Coder *coder, Label *label) {
    RegisterSet flags = coder->known.has_value & (FLAG_C | FLAG_Z | FLAG_N | FLAG_V);
    RegisterSet flag = flags & (RegisterSet)-flags;
    if (coder->known.is_dead)
        return;
    if (has_instruction(coder, OP_BRA, MODE_RELATIVE)) {
        emit_branch(coder, OP_BRA, ITEM_ALWAYS, label);
    } else if (flag) {
        emit_branch(coder, branch_mnemonic(flag, coder->known.set_flags & flag), ITEM_ALWAYS,
                    label);
        emit_item(coder->generator, coder->site, (Item){.kind = ITEM_UNREACHABLE});
    } else {
        emit(coder, OP_JMP, MODE_ABS, label_operand(coder, label));
    }
    label->known = meet(coder->known, &label->known);
    coder->known.is_dead = true;
}

void put_label(Coder *coder, Label *label) {
    if (label->operand.symbol)
        emit_label(coder->generator, coder->site, label->operand.symbol);
    coder->known = meet(coder->known, &label->known);
}

void put_loop_label(Coder *coder, Label *label) {
    label_operand(coder, label);
    put_label(coder, label);
    forget_all_but_decimal_flag(coder);
}

SymbolId add_cells(const Coder *coder, const char *role, uint32_t size, bool is_pointer) {
    Generator *generator = coder->generator;
    const Site *site = coder->site;
    StorageKind storage = available_storage(generator, site_proc(generator, site));
    if (is_pointer && has_storage(generator->link, STORAGE_ZERO_PAGE))
        storage = STORAGE_ZERO_PAGE;
    if (storage == STORAGE_NONE && !link_has_failed(generator->link))
        report_error(generator->link->diagnostics, site_item(generator, site)->where,
                     "this needs room for a value, but the layout has no ZEROPAGE or BSS in RAM");
    return add_working_space(generator, site, storage ? storage : STORAGE_ABSOLUTE, role, size,
                             site->context ? UNIT_TEMPORARY : UNIT_SECTION);
}

void list_cell(Arena *arena, CellList *cells, Operand cell) {
    FOR_EACH (listed, cells)
        if (operands_are_equal(*listed, cell))
            return;
    VECTOR_PUSH(arena, cells, cell);
}

Operand new_cell(Coder *coder) {
    Workshop *workshop = coder->workshop;
    // The statements of one proc share their cells. Outside procs, each has its own.
    const Site *last = workshop->cells_site;
    ProcId proc = site_proc(coder->generator, coder->site);
    bool is_in_same_proc = last && proc && proc == site_proc(coder->generator, last);
    if (last != coder->site && coder->site->context && !is_in_same_proc)
        workshop->cells.count = 0;
    workshop->cells_site = coder->site;
    if (coder->cell_count == workshop->cells.count) {
        Operand cell = {.symbol = add_cells(coder, "value", 1, false)};
        VECTOR_PUSH(coder->generator->arena, &workshop->cells, cell);
    }
    Operand cell = workshop->cells.at[coder->cell_count++];
    list_cell(coder->generator->arena, &coder->used_cells, cell);
    return cell;
}
