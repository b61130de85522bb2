// The code by which an .expect shows run65 what it compares; see common/expectations.h.
#include "common/expectations.h"
#include "ld65x/generate/statements/coder.h"

static void show(Coder *coder, Shown shown, unsigned detail, Location where) {
    if (coder->known.is_dead)
        return;
    emit_item(coder->generator, coder->site, show_note(shown, detail));
    VECTOR_LAST(&coder->site->code).where = where;
    emit_implied(coder, OP_NOP);
}

// The low two bytes of each side, and the verdict.
typedef struct {
    const Term *comparison;
    Operand sides[2][2], truth;
} Findings;

static void keep_in_cell(Lowering *lowering, Operand cell, ValueId byte) {
    Mode mode = narrowest_mode(lowering->generator->link, cell, MODE_ABS);
    write_byte(lowering, (MemoryByte){cell, .mode = mode}, NO_VALUE, byte);
}

static void lower_findings(Lowering *lowering, const void *what) {
    const Findings *findings = what;
    ValueId sides[2], truth = lower_comparison(lowering, findings->comparison, sides);
    for (int side = 0; side < 2; side++)
        for (unsigned i = 0; i < 2 && findings->sides[side][i].symbol; i++)
            keep_in_cell(lowering, findings->sides[side][i],
                         byte_of_value(lowering, sides[side], i));
    keep_in_cell(lowering, findings->truth, truth);
    finish_lowering(lowering, NO_VALUE);
}

void show_and_branch(Coder *coder, const Term *comparison, bool sense, RegisterSet kept,
                     Label *label) {
    Findings findings = {comparison, .truth = new_cell(coder)};
    unsigned width = comparison->width > 1 ? 2 : 1;
    for (unsigned i = 0; i < 2 * width; i++)
        findings.sides[i / width][i % width] = new_cell(coder);
    write_fragment(coder, lower_findings, &findings, kept, NULL);
    emit_implied(coder, OP_PHA);
    show(coder, SHOWN_COMPARISON, operator_of(comparison), comparison->note->where);
    for (unsigned i = 0; i < 2 * width; i++) {
        emit_on_cell(coder, OP_LDA, findings.sides[i / width][i % width]);
        show(coder, (i < width ? SHOWN_LEFT_LOW : SHOWN_RIGHT_LOW) + i % width, 0,
             comparison->note->where);
    }
    emit_implied(coder, OP_PLA);
    emit_on_cell(coder, OP_LSR, findings.truth);
    branch(coder, FLAG_C, sense, label);
}

void show_flag(Coder *coder, const Item *note) {
    show(coder, SHOWN_FLAG, tested_flag(note) / FLAG_C, note->where);
}

void write_expectation(Coder *coder, const Term *condition, RegisterSet kept) {
    Label passed = new_code_label();
    branch_on(coder, condition, true, kept, &passed);
    show(coder, SHOWN_FAILURE, 0, site_item(coder->generator, coder->site)->where);
    put_label(coder, &passed);
}
