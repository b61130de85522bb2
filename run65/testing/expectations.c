#include "run65/testing/expectations.h"

#include "common/expectations.h"

#include <string.h>

enum {
    SIDE_BYTES = SHOWN_RIGHT_HIGH + 1
};

// The latest comparison or flag.
struct Evidence {
    const Item *note;
    uint8_t bytes[SIDE_BYTES]; // by Shown
    bool is_word;
    uint8_t p;
    bool has_failed;
};

static const char *spell_side(Arena *arena, const Evidence *evidence, Shown low) {
    unsigned value = evidence->bytes[low] | (unsigned)evidence->bytes[low + 1] << 8;
    return arena_format(arena, "$%0*X (%u)", evidence->is_word ? 4 : 2, value, value);
}

static const char *spell_evidence(Arena *arena, const Evidence *evidence) {
    if (shown_by(evidence->note) == SHOWN_COMPARISON)
        return arena_format(arena, "left is %s, right is %s",
                            spell_side(arena, evidence, SHOWN_LEFT_LOW),
                            spell_side(arena, evidence, SHOWN_RIGHT_LOW));
    unsigned flag = detail_shown_by(evidence->note) * FLAG_C;
    const char *name = flag == FLAG_C ? "C" : flag == FLAG_Z ? "Z" : flag == FLAG_N ? "N" : "V";
    unsigned bit = flag == FLAG_C   ? P_CARRY
                   : flag == FLAG_Z ? P_ZERO
                   : flag == FLAG_N ? P_NEGATIVE
                                    : P_OVERFLOW;
    return arena_format(arena, "%s is %s", name, evidence->p & bit ? "set" : "clear");
}

bool report_expectation(const Evidence *evidence, Run *run) {
    if (!evidence->has_failed)
        return false;
    if (location_column(evidence->note->where))
        report_error(run->diagnostics, evidence->note->where, ".expect failed: %s",
                     spell_evidence(run->arena, evidence));
    else if (shown_by(evidence->note) == SHOWN_COMPARISON) // C's EXPECT has no columns
        report_error(run->diagnostics, evidence->note->where, "the expectation failed: %s",
                     spell_evidence(run->arena, evidence));
    else
        report_error(run->diagnostics, evidence->note->where, "the expectation failed");
    const Debuggee *program = run->program;
    UnitId unit = program->unit_of_item[item_in_cell(program, run->step.cell)];
    if (!(program->file->units.at[unit].flags & UNIT_TEST)) // but in one of the test's own procs
        run_backtrace(run);
    return true;
}

static void watch_step(void *self, Run *run, const Step *step) {
    if (step->kind != STEP_INSTRUCTION || step->opcode != OPCODE_NOP || run->end)
        return;
    ItemNumber nop = item_in_cell(run->program, step->cell);
    const Item *note = nop == NO_ITEM || !nop ? NULL : item_numbered(run->program, nop - 1);
    if (!note || note->kind != ITEM_SHOW)
        return;
    Evidence *evidence = self;
    Shown shown = shown_by(note);
    if (shown <= SHOWN_RIGHT_HIGH) {
        evidence->bytes[shown] = step->a;
        evidence->is_word |= shown == SHOWN_LEFT_HIGH;
    } else if (shown != SHOWN_FAILURE) {
        *evidence = (Evidence){note, .p = step->p};
    } else if (evidence->note) {
        evidence->has_failed = true;
        run->end = RUN_PAUSED;
    }
}

static void *save(void *self, Run *run, void *earlier) {
    return memcpy(earlier ? earlier : ARENA_NEW(run->arena, Evidence), self, sizeof(Evidence));
}

static void restore(void *self, Run *run, const void *saved) {
    (void)run;
    memcpy(self, saved, sizeof(Evidence));
}

Evidence *observe_expectations(Run *run) {
    Evidence *evidence = ARENA_NEW(run->arena, Evidence);
    run_observe(run, (Observer){evidence, .step = watch_step, .save = save, .restore = restore});
    return evidence;
}
