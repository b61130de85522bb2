// ld65x links objects into a program.
//
// The link is a list of passes, in three parts. The first reads the program and improves it. The
// second makes its code and places it, and may take several rounds: see program/decisions.h. The
// third makes the last changes, checks the result and writes it.
//
// A *unit* is what is kept or dropped, and placed. *Loose* code stands outside any proc or section.
// A *chain* is a row of units that fall into one another or are tied, and so move as one. A *pin*
// is a unit with a fixed address. The *layout* puts *segments* of units into memory *areas*.
#include "common/arguments.h"
#include "ld65x/analysis/analysis.h"
#include "ld65x/analysis/modules/modules.h"
#include "ld65x/analysis/neighbours/neighbours.h"
#include "ld65x/analysis/packing/uses.h"
#include "ld65x/analysis/reachability/prune.h"
#include "ld65x/analysis/sizes/sizes.h"
#include "ld65x/compile/compile.h"
#include "ld65x/generate/banks/thunks.h"
#include "ld65x/generate/generate.h"
#include "ld65x/generate/nesting/nesting.h"
#include "ld65x/generate/timing/timing.h"
#include "ld65x/input/layout/reader.h"
#include "ld65x/input/modules/setup.h"
#include "ld65x/input/options.h"
#include "ld65x/input/phases/transitions.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/read/tests.h"
#include "ld65x/input/resolve/resolve.h"
#include "ld65x/ld65x.h"
#include "ld65x/lint/lint.h"
#include "ld65x/optimise/optimise.h"
#include "ld65x/output/conclude/conclusions.h"
#include "ld65x/output/dump/dump.h"
#include "ld65x/output/emit/emit.h"
#include "ld65x/output/o65/module.h"
#include "ld65x/place/banks/assign.h"
#include "ld65x/place/free_memory.h"
#include "ld65x/place/modules.h"
#include "ld65x/place/phases.h"
#include "ld65x/place/place.h"
#include "ld65x/place/verify/verify.h"
#include "ld65x/program/editor.h"
#include "ld65x/program/exports.h"
#include "ld65x/program/heat.h"
#include "ld65x/program/options.h"
#include "ld65x/program/packing.h"
#include "ld65x/program/passes.h"
#include "ld65x/program/scratch.h"
#include "ld65x/program/tuning.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    void (*run)(Link *);
    const char *summary;
    bool (*is_needed)(const Link *); // NULL for always
    bool explains_overflow;          // it runs after that error too, as a map helps to mend it
} Pass;

static bool optimises(const Link *link) {
    return link->options->optimises;
}

static bool promotes(const Link *link) {
    return optimises(link) || has_c(link);
}

static bool lints(const Link *link) {
    return link->options->lints;
}

static bool keeps_tests(const Link *link) {
    return link->options->keeps_tests;
}

static bool has_profile(const Link *link) {
    return link->heat;
}

static bool declares_scratch(const Link *link) {
    return link->options->scratch.count || link->inputs->item_kinds & KIND_BIT(ITEM_SCRATCH);
}

static bool has_operands(const Link *link) {
    return link->inputs->item_kinds & KIND_BIT(ITEM_ARGUMENT);
}

static bool has_nested_calls(const Link *link) {
    return link->has_nested_calls;
}

static bool has_scratch(const Link *link) {
    return link->scratch;
}

static bool has_promoted(const Link *link) {
    return has_decided_any(&link->decisions, PROMOTED);
}

static bool has_generator(const Link *link) {
    return link->generator;
}

static bool has_windows(const Link *link) {
    return link->layout->windows.count;
}

// Banks are assigned to whole chains, so that pass makes the ties.
static bool has_indexes(const Link *link) {
    return link->neighbours && link->neighbours->indexed.count && !has_windows(link);
}

static bool switches_banks(const Link *link) {
    return has_windows(link) || link->inputs->item_kinds & KIND_BIT(ITEM_WITH);
}

static bool has_delays(const Link *link) {
    return link->inputs && link->inputs->item_kinds & KIND_BIT(ITEM_DELAY);
}

static bool has_phases(const Link *link) {
    return link->phases;
}

static bool mentions_packing(const Link *link) {
    return find_export(link, UNPACK) || has_packed_sections(link);
}

static bool has_packing(const Link *link) {
    return link->packing;
}

static bool has_modules(const Link *link) {
    return link->linkage;
}

static bool writes_module(const Link *link) {
    return link->linkage && link->linkage->written;
}

static bool uses_modules(const Link *link) {
    return link->linkage && !link->linkage->written;
}

#define PASS(...)                                                                                  \
    { .name = __VA_ARGS__ }

static const Pass BEFORE_ROUNDS[] = {
    PASS("layout", read_layout, "read the layout"),
    PASS("read", read_inputs, "read the objects, and what is needed of archives"),
    PASS("constructors", add_constructor_tables, "make the tables of constructors"),
    PASS("modules", set_up_modules, "add the jump tables and slots of modules"),
    PASS("tests", add_test_driver, "make the entry that leads to each test", keeps_tests),
    PASS("phases", declare_phases, "add the way into each phase", mentions_phases),
    PASS("order", order_units, "put the units in link order"),
    PASS("resolve", resolve_symbols, "resolve names, and settle the widths of operands"),
    PASS("strings", share_strings, "keep one of each string that statements hold", has_operands),
    PASS("unnest", unnest_calls, "take calls out of formulas, and formulas out of calls",
         has_operands),
    PASS("check-calls", check_calls, "check the arguments of each call statement"),
    PASS("compile", compile_program, "make the code of C", has_c),
    PASS("transitions", lead_transitions, "lead each transition to its way in", has_phases),
    PASS("profile", match_profile, "find the counts of each line, under --profile", has_profile),
    PASS("prune", prune_units, "drop what no root reaches"),
    PASS("begin", begin_with_first_phase, "number the phases, and start by the first", has_phases),
    PASS("pack", pack_sections, "check the uses of packed sections, and pack them",
         mentions_packing),
    PASS("check-modules", check_module_use, "refuse calls between modules that cannot work"),
    PASS("keep", keep_registers, "save what the calls in formulas must not change",
         has_nested_calls),
    PASS("inline", inline_procs, "put a copy of each inline proc in place of its calls",
         has_inline_procs),
    PASS("optimise", optimise_program, "rewrite the written code, under -O", optimises),
    PASS("scratch", declare_scratch, "list the scratch bytes of the old code", declares_scratch),
    PASS("plan", plan_code, "find where code is to be generated, and what is live there"),
    PASS("save", prepare_banks, "keep the program, in case a bank overflows", has_windows),
};

static const Pass ROUND[] = {
    PASS("generate", generate_code, "generate the code of statements, entries and exits"),
    PASS("delay", insert_delays, "make the code of .delay, and pad stretches", has_delays),
    PASS("assign", assign_banks, "choose the bank of each unit", has_windows),
    PASS("thunks", add_thunks, "make the code that switches banks", switches_banks),
    PASS("locate", locate_scratch, "find which variables lie in those bytes", has_scratch),
    PASS("analyse", analyze_program, "find the lives of temporaries and the stack's depth"),
    PASS("spill", spill_temporaries, "decide what recursive calls keep on the stack",
         has_generator),
    PASS("tie", tie_indexed_neighbours, "chain the units that an index runs across", has_indexes),
    PASS("divide", divide_into_phases, "find what each phase brings in", has_phases),
    PASS("place", place_program, "give units their addresses, and branches their sizes"),
    PASS("demote", demote_scratch, "decide what generated code gives up zero page", has_generator),
    PASS("review", review_banks, "decide to leave more room in a bank that overflows", has_windows),
};

static const Pass AFTER_ROUNDS[] = {
    PASS("release", release_generator, "free what only the rounds needed", has_generator),
    PASS("check-branches", check_grown_branches, "refuse code that counts on a branch's size"),
    PASS("promote", promote_temporaries, "move temporaries to zero page, for C or -O", promotes),
    PASS("place-promoted", place_units, "place again after that", has_promoted),
    PASS("count-savings", count_promotion_savings, "count the bytes that it saved", has_promoted),
    PASS("bind", bind_modules, "give the calls to modules their final form", has_modules),
    PASS("align-module", align_module, "find the alignment that a module needs", writes_module),
    PASS("lengthen", lengthen_unrelocatable_branches, "lengthen branches that loading would break",
         writes_module),
    PASS("place-bound", place_units, "place again after binding", has_modules),
    PASS("pack-phases", pack_phases, "pack the phases, and place again", has_phases),
    PASS("heap", make_room_for_heap, "find the memory left for malloc and recursion", has_c),
    PASS("free-memory", make_room_for_modules, "find the memory left for modules", uses_modules),
    PASS("check-room", check_room, "report what did not fit"),
    PASS("verify", verify_link, "check the placement and the assertions"),
    PASS("check-unpacking", check_unpacking, "check where unpack writes", has_packing),
    PASS("encode", encode_units, "make the bytes", .explains_overflow = true),
    PASS("store-phases", store_phases, "store the bytes that phases bring in", has_phases),
    PASS("check-tables", check_bank_tables, "check the tables that select banks", has_windows),
    PASS("check-windows", check_windows, "check the bank that each access sees", has_windows),
    PASS("check-banks", check_banks, "check references between banks"),
    PASS("relocations", list_relocations, "list what a module's loader must relocate"),
    PASS("conclude", draw_conclusions, "gather what map65 shows", .explains_overflow = true),
    PASS("tune", tune_delays, "link again if a delay takes the wrong time", has_delays),
    PASS("check-cycles", check_cycles, "check the timed stretches"),
    PASS("lint", lint_program, "look for mistakes, under --lint", lints),
    PASS("write", write_files, "write the files", .explains_overflow = true),
};

// The compiler dumps its own passes, if it runs.
static bool is_dumped(const Link *link, const Pass *pass) {
    const char *name = link->options->dump_after;
    return strcmp(name, pass->name) == 0 ||
           (pass->run == compile_program && !has_c(link) && is_compiler_pass(name));
}

// `round` counts from 1, and is 0 outside the rounds.
static void run_pass(Link *link, const Pass *pass, unsigned round) {
    const Options *options = link->options;
    if (link_has_failed(link) && !(link->overflowed && pass->explains_overflow))
        return;
    if (!pass->is_needed || pass->is_needed(link)) {
        double start = begin_timing(link);
        pass->run(link);
        end_timing(link, pass->name, start);
    }
    if (options->dump_after && is_dumped(link, pass) && !link_has_failed(link)) {
        FILE *stream = standard_output(link->diagnostics);
        fprintf(stream, "%s; after %s", round > 1 ? "\n" : "", options->dump_after);
        if (round)
            fprintf(stream, ", round %u", round);
        fputc('\n', stream);
        dump_program(link, stream);
    }
}

// All but the last, which writes the files.
static void run_passes(Link *link) {
    for (size_t i = 0; i < COUNT_OF(BEFORE_ROUNDS); i++)
        run_pass(link, &BEFORE_ROUNDS[i], 0);

    // A pass that decides something ends its round. A round that decides nothing is the last.
    for (unsigned round = 1;; round++) {
        uint32_t decided = link->decisions.count;
        for (size_t i = 0; i < COUNT_OF(ROUND) && link->decisions.count == decided; i++)
            run_pass(link, &ROUND[i], round);
        if (link->decisions.count == decided || link_has_failed(link))
            break;
        restore_program(link);
    }

    for (size_t i = 0; i + 1 < COUNT_OF(AFTER_ROUNDS) && !link->tuning->has_changed; i++)
        run_pass(link, &AFTER_ROUNDS[i], 0);
}

// Keeps the messages of a link that may yet be given up. They last as long as their arena.
typedef struct {
    Sink sink;
    const Link *link;
    Sink *outer;
    bool is_repeat; // so what is not held has been said
    VECTOR(const Diagnostic *) held;
} HoldingSink;

static void hold_message(Sink *sink, const Diagnostic *diagnostic) {
    HoldingSink *holder = sink->context;
    if (holder->link->heat || has_delays(holder->link))
        VECTOR_PUSH(holder->link->arena, &holder->held, diagnostic);
    else if (!holder->is_repeat)
        holder->outer->receive(holder->outer, diagnostic);
}

typedef enum {
    LINK_WRITTEN,
    LINK_FAILED,
    LINK_GIVEN_UP, // it followed a profile and found an error, so it said and wrote nothing
    LINK_MISTIMED, // it is to be attempted again, and has likewise said and written nothing
} Outcome;

static Outcome attempt_link(Diagnostics diagnostics, const Options *options, Heat *heat,
                            Tuning *tuning) {
    Sink *sink = diagnostics.sink;
    Link link = {diagnostics.arena, &diagnostics, options, .heat = heat, .tuning = tuning};
    HoldingSink holder = {{hold_message, &holder, .output = sink->output},
                          &link,
                          sink,
                          .is_repeat = tuning->has_changed};
    diagnostics.sink = &holder.sink;
    tuning->has_changed = false;
    link.facts = &(FactCache){.link = &link};
    object_init(&link.program, link.arena);
    diagnostics.origins = &link.program.origins;
    link.exports = exports_create(link.arena);

    run_passes(&link);
    bool gives_up = heat && link_has_failed(&link);
    if (!gives_up && !tuning->has_changed) {
        FOR_EACH (diagnostic, &holder.held)
            sink->receive(sink, *diagnostic);
        diagnostics.sink = sink;
        run_pass(&link, &AFTER_ROUNDS[COUNT_OF(AFTER_ROUNDS) - 1], 0);
        if (options->dump_after || options->times_passes)
            finish_standard_output(&diagnostics);
        diagnostics_flush(&diagnostics);
    }
    discard_saved_program(&link);
    drop_facts(&link);
    close_inputs(&link);
    if (tuning->has_changed)
        return LINK_MISTIMED;
    return gives_up ? LINK_GIVEN_UP : link_has_failed(&link) ? LINK_FAILED : LINK_WRITTEN;
}

// `heat` is NULL for no profile.
static Outcome link_once(Diagnostics diagnostics, const Options *options, const Heat *heat) {
    Tuning tuning = {0};
    names_init(&tuning.places, diagnostics.arena);
    for (;;) {
        Heat fresh = heat ? *heat : (Heat){0};
        Outcome outcome = attempt_link(diagnostics, options, heat ? &fresh : NULL, &tuning);
        if (outcome != LINK_MISTIMED)
            return outcome;
    }
}

// What a profile asks for may fill an area, part a branch from its target or break a `.cycles`. So
// if the link fails, it is tried without padding, and then without the profile.
static Outcome link_by_profile(Diagnostics *diagnostics, const Options *options) {
    Profile profile;
    if (!profile_read(&profile, options->profile_path, diagnostics))
        return LINK_FAILED;
    Outcome outcome = link_once(*diagnostics, options, &(Heat){&profile, .may_pad = true});
    if (outcome != LINK_GIVEN_UP)
        return outcome;
    const char *left_out = "the padding that it asks for";
    outcome = link_once(*diagnostics, options, &(Heat){&profile, .may_pad = false});
    if (outcome == LINK_GIVEN_UP) {
        left_out = "it";
        outcome = link_once(*diagnostics, options, NULL);
    }
    if (outcome == LINK_WRITTEN)
        report_remark(diagnostics, "the link failed with '%s', so it was done without %s",
                      options->profile_path, left_out);
    return outcome;
}

// Lists the passes for --dump-after=help, and refuses a name that none has.
static int check_dump_option(const Options *options, Diagnostics *diagnostics) {
    const struct {
        const Pass *at;
        size_t count;
    } parts[] = {{BEFORE_ROUNDS, COUNT_OF(BEFORE_ROUNDS)},
                 {ROUND, COUNT_OF(ROUND)},
                 {AFTER_ROUNDS, COUNT_OF(AFTER_ROUNDS)}};
    bool is_known = lists_passes(options) || is_compiler_pass(options->dump_after);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        FOR_EACH (pass, &parts[i]) {
            is_known |= strcmp(pass->name, options->dump_after) == 0;
            if (lists_passes(options))
                fprintf(standard_output(diagnostics), "%-*s%s%s\n", PASS_NAME_WIDTH, pass->name,
                        parts[i].at == ROUND ? "in each round: " : "", pass->summary);
            if (lists_passes(options) && pass->run == compile_program)
                list_compiler_passes(standard_output(diagnostics));
        }
    }
    return is_known ? EXIT_SUCCESS
                    : report_usage_error(diagnostics,
                                         "there is no pass '%s'; --dump-after=help lists them",
                                         options->dump_after);
}

static int link_program(Diagnostics *diagnostics, int argc, char **argv) {
    Options options;
    int status;
    if (!parse_options(&options, argc, argv, diagnostics, &status))
        return status;
    if (options.dump_after && check_dump_option(&options, diagnostics) != EXIT_SUCCESS)
        return EXIT_USAGE;
    if (lists_passes(&options))
        return finish_standard_output(diagnostics) ? EXIT_SUCCESS : EXIT_BAD_INPUT;

    diagnostics_flush(diagnostics);
    Outcome outcome = options.profile_path ? link_by_profile(diagnostics, &options)
                                           : link_once(*diagnostics, &options, NULL);
    return outcome == LINK_WRITTEN ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

int ld65x_run(int argc, char **argv, Sink *sink) {
    return call_program("ld65x", link_program, argc, argv, sink);
}
