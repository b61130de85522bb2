// `.cycles` promises how long a stretch of code takes. That depends on addresses, as crossing a
// page costs a cycle, so it can be checked only now. The timer counts; this compares, and explains.
#include "ld65x/analysis/stretches.h"
#include "ld65x/place/verify/verify.h"
#include "ld65x/program/tuning.h"

static const struct {
    const char *fault, *cure;
} REFUSALS[] = {
    [REFUSED_LOOP] = {"this loop has no known count",
                      "count from a constant that is loaded after the .cycles, in a register or a "
                      "temporary; or give its most rounds with .bound"},
    [REFUSED_RECURSION] = {"this call is recursive", "write it as a loop that counts"},
    [REFUSED_UNSEEN_CODE] = {"this may lead to code that the linker cannot see",
                             "end the stretch before it"},
    [REFUSED_DATA] = {"a path gets to bytes here that are not an instruction",
                      "write them as instructions, or write .unreachable where no path goes on"},
    [REFUSED_OTHER_CPU] = {"this is code for another CPU, whose timing is not known",
                           "end the stretch before it"},
    [REFUSED_INDIRECT] = {"where this leads is not known",
                          "name its targets with .calls, directly before it"},
    [REFUSED_PATCHED] = {"the program may rewrite this instruction",
                         "time each form of it by itself"},
    [REFUSED_INSTRUCTION] = {"there is no telling when the program goes on after this",
                             "end the stretch before it"},
    [REFUSED_STALL] = {"this may write to a chip that stops the CPU for a while",
                       "begin the stretch after it"},
    [REFUSED_STACK] = {"the stack cannot be followed past this",
                       "pull what is pushed, and in a callee give txs only a value from tsx"},
    [REFUSED_NO_PATH] = {"no path gets to the end of the stretch",
                         "look for an .unreachable that is reached, or a .bound that is too small"},
    [REFUSED_TOO_LONG] = {"there are too many rounds and paths to follow",
                          "time the inner loops by themselves"},
};

static const char *const CLUES[] = {
    [CLUE_TAKEN] = "takes the branch here",
    [CLUE_NOT_TAKEN] = "does not take the branch here",
    [CLUE_TARGET] = "jumps to here",
    [CLUE_RETURNS] = "ends with this return",
    [CLUE_STARTS_AGAIN] = "ends by coming back to the start",
    [CLUE_CROSSES] = "crosses a page here",
    [CLUE_MAY_CROSS] = "may or may not cross a page here",
    [CLUE_MAY_BE_DECIMAL] = "may or may not be in decimal mode here",
    [CLUE_DMA] = "waits 513 or 514 cycles for sprite DMA here",
    [CLUE_MAY_DMA] = "may or may not wait for sprite DMA here",
};

// Run-time checks take time and move code, but they never make a program an error.
static void complain(const Link *link, Location where, const char *text) {
    if (link->has_checks)
        report_warning(link->diagnostics, WARN_CHECKED_CYCLES, where, "with run-time checks, %s",
                       text);
    else
        report_error(link->diagnostics, where, "%s", text);
}

static const char *spell_cycles(const Link *link, Cycles cycles) {
    unsigned long long least = cycles.least, most = cycles.most;
    return least == most ? arena_format(link->arena, "%llu", least)
                         : arena_format(link->arena, "%llu to %llu", least, most);
}

static void explain_path(const Link *link, const char *path, const Clues *clues) {
    FOR_EACH (clue, clues)
        report_note(link->diagnostics, clue->where, "%s %s", path, CLUES[clue->kind]);
}

static void report_mismatch(const Link *link, const Item *start, Cycles wanted,
                            const Timing *timing) {
    Cycles found = timing->cycles;
    complain(link, start->where,
             arena_format(link->arena, "this stretch takes %s cycles, not %s",
                          spell_cycles(link, found), spell_cycles(link, wanted)));
    if (found.least == found.most) {
        explain_path(link, "it", &timing->slowest);
        return;
    }
    if (found.least < wanted.least)
        explain_path(link, "the fastest path", &timing->fastest);
    if (found.most > wanted.most)
        explain_path(link, "the slowest path", &timing->slowest);
}

static bool is_padded(const Link *link, UnitId id, uint32_t start) {
    for (uint32_t i = 1; i < link->tuning->adjustments.count; i++) {
        const Adjustment *rest = &link->tuning->adjustments.at[i];
        const Symbol *mark = &link->program.symbols.at[rest->mark];
        if (rest->stretch == i && mark->unit == id && mark->item == start + 1)
            return true;
    }
    return false;
}

static const char *why_padding_failed(Cycles found, Cycles wanted) {
    if (found.least != found.most)
        return "padding evens out only the stretch's own branches, and no loop's count, indexed "
               "read, "
               "callee, or code whose bytes are counted; a callee can have a .cycles pad of its "
               "own";
    if (found.most > wanted.most)
        return "that is the least at which its paths are even, as the padding of a branch may cost "
               "the slowest path up to 4 cycles";
    return found.most + 1 == wanted.most ? "no code takes 1 cycle; write a: before an operand in "
                                           "zero page, or allow a cycle more"
                                         : "the padding does not settle; end the stretch where all "
                                           "its paths meet, and give its proc within:256";
}

static void check_stretch(const Link *link, UnitId id, Stretch stretch) {
    const Item *items = link->conclusions->units.at[stretch.unit].items.at;
    const Item *start = &items[stretch.start];
    Cycles wanted = {start->cycles, items[stretch.end].cycles};
    Timing timing = time_stretch(link->arena, link->conclusions, stretch);
    // A test is about one path, which run65 times. So it is wrong here only if every path is.
    if (link->conclusions->units.at[stretch.unit].flags & UNIT_TEST &&
        (timing.refusal ||
         (timing.cycles.least <= wanted.most && timing.cycles.most >= wanted.least)))
        return;
    if (timing.refusal) {
        complain(
            link, timing.refused_at,
            arena_format(link->arena, "cannot count cycles: %s", REFUSALS[timing.refusal].fault));
        report_note(link->diagnostics, start->where, "the .cycles began here");
        report_note(link->diagnostics, NOWHERE, "%s", REFUSALS[timing.refusal].cure);
    } else if (timing.cycles.least < wanted.least || timing.cycles.most > wanted.most) {
        report_mismatch(link, start, wanted, &timing);
        if (is_padded(link, id, stretch.start))
            report_note(link->diagnostics, NOWHERE, "%s",
                        why_padding_failed(timing.cycles, wanted));
    }
}

void check_cycles(Link *link) {
    FOR_EACH (id, &link->order) {
        Stretches stretches = stretches_of(link, *id);
        FOR_EACH (stretch, &stretches)
            check_stretch(link, *id, *stretch);
    }
}
