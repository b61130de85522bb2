#include "run65/testing/testing.h"

#include "common/printer.h"
#include "run65/checks/repeats/everywhere.h"
#include "run65/testing/expectations.h"
#include "run65/testing/stopwatch.h"
#include "run65/testing/tap.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_CYCLE_LIMIT = 20000000, // of each test: about twenty seconds of a real machine
    MOST_OUTPUT = 1 << 16,          // likewise, in bytes
};

typedef struct {
    const PlacedUnit *unit;
    ItemNumber call;
} Test;

typedef struct {
    Run *run;
    VECTOR(Test) tests;
    Cell goals[2]; // the run pauses before the instruction in either; each may be NO_CELL
    Evidence *evidence;
    Stopwatch *stopwatch;
    Repeater *repeater; // NULL during start-up
    SavedRun started;
    Tap tap;
    // Messages wait here, as they belong after the line that says that their test has failed.
    DiagnosticPrinter printer;
    FILE *messages;
    char *text;
    size_t length;
} Tester;

// The program may begin with other code of the linker's, which leads there. NULL if it has none.
static const PlacedUnit *find_driver(const LinkedFile *file) {
    FOR_EACH (unit, &file->units)
        if (unit->kind == UNIT_PROC && !unit->where.origin && strcmp(unit->name, TEST_DRIVER) == 0)
            return unit;
    return NULL;
}

bool is_linked_for_tests(const LinkedFile *file) {
    return file->entry && find_driver(file);
}

static void list_tests(Tester *tester) {
    const Debuggee *program = tester->run->program;
    const LinkedFile *file = program->file;
    const PlacedUnit *driver = find_driver(file);
    for (uint32_t i = 0; i + 1 < driver->items.count; i++) {
        ItemNumber call = driver->first_item + i, callee = file->referents.at[call];
        const PlacedUnit *unit =
            &file->units.at[callee == NO_ITEM ? NO_UNIT : program->unit_of_item[callee]];
        if (unit->flags & UNIT_TEST && strlen(unit->name) > strlen(TEST_PREFIX))
            VECTOR_PUSH(tester->run->arena, &tester->tests, (Test){unit, call});
    }
}

static bool is_at_goal(const Tester *tester) {
    const Core *core = &tester->run->machine->core;
    Cell cell = cell_at(core, core->pc);
    return cell != NO_CELL && (cell == tester->goals[0] || cell == tester->goals[1]);
}

static void pause_at_goal(void *self, Run *run, const Step *step) {
    (void)step;
    if (!run->end && is_at_goal(self))
        run->end = RUN_PAUSED;
}

// False after reporting how it ended instead.
static bool run_to_goal(Tester *tester, const char *what) {
    Run *run = tester->run;
    const Machine *machine = run->machine;
    uint64_t limit = run->options->cycle_limit ? run->options->cycle_limit : DEFAULT_CYCLE_LIMIT;
    run->cycle_limit = machine->core.cycles + limit;
    tap_allow_comments(&tester->tap, run->options->traces ? UINT64_MAX : MOST_OUTPUT);
    switch (tester->repeater ? run_and_repeat(tester->repeater) : run_until_end(run)) {
    case RUN_PAUSED: return true;
    case RUN_LOST_OUTPUT:
    case RUN_FAULTED: return false;
    case RUN_EXITED:
        run_fault(run, "%s ended the program, with status %d", what, machine->exit_status);
        break;
    case RUN_IDLE: run_fault(run, "%s hangs in a jump to itself", what); break;
    case RUN_HAD_FRAMES: run_fault(run, "%s has not ended in the frames of --frames", what); break;
    default:
        run_fault(run, "%s has not ended after %llu cycles", what, (unsigned long long)limit);
        report_note(run->diagnostics, NOWHERE, "if it needs more, raise the limit with -x");
    }
    run_backtrace(run);
    return false;
}

static void print_messages(Tester *tester) {
    diagnostics_flush(tester->run->diagnostics);
    tester->run->diagnostics->error_count = 0; // so that those of later tests are shown too
    fflush(tester->messages);
    tap_allow_comments(&tester->tap, UINT64_MAX);
    fwrite(tester->text, 1, tester->length, tester->tap.comments);
    rewind(tester->messages);
}

static bool is_referred_to(const LinkedFile *file, ItemNumber item) {
    FOR_EACH (referent, &file->referents)
        if (*referent == item)
            return true;
    return false;
}

// A target's start-up code goes on to the linker's entry, and the program's own to `main`. Where
// nothing leads to either, no start-up can be told from the rest of the program.
static bool start_up(Tester *tester) {
    const Debuggee *program = tester->run->program;
    ItemNumber entry = find_driver(program->file)->first_item;
    const Symbol *main = symbol_named(program, "main");
    main = main ? main : symbol_named(program, "_main");
    tester->goals[0] = program->cell_of_item[entry];
    tester->goals[1] = main ? cell_of_symbol(program, main) : NO_CELL;
    bool has_goal = tester->goals[1] != NO_CELL || is_referred_to(program->file, entry);
    return !has_goal || is_at_goal(tester) || run_to_goal(tester, "the start-up code");
}

static bool is_mapped(const Run *run, ItemNumber item) {
    const LinkedFile *file = run->program->file;
    uint16_t address = (uint16_t)placed_address(file, locate_item(file, item));
    return cell_at(&run->machine->core, address) == run->program->cell_of_item[item];
}

static bool run_test(Tester *tester, const Test *test) {
    Run *run = tester->run;
    const LinkedFile *file = run->program->file;
    run_restore(run, &tester->started);
    if (!is_mapped(run, test->call) || !is_mapped(run, test->unit->first_item)) {
        report_error(run->diagnostics, test->unit->where,
                     "this test lies in a bank that is not mapped after start-up");
        report_note(run->diagnostics, NOWHERE,
                    "write in:SEGMENT after its name, and let it switch to the bank that it tests");
        return false;
    }
    run->machine->core.pc = (uint16_t)placed_address(file, locate_item(file, test->call));
    tester->goals[0] = run->program->cell_of_item[test->call + 1];
    tester->goals[1] = NO_CELL;
    stopwatch_begin_test(tester->stopwatch, run, test->unit);
    return run_to_goal(tester, "the test") && !report_expectation(tester->evidence, run) &&
           !report_stretch(tester->stopwatch, run);
}

// Returns whether all have passed.
static bool run_each(Tester *tester) {
    fprintf(tester->tap.output, "1..%u\n", tester->tests.count);
    bool has_started = start_up(tester);
    print_messages(tester);
    if (!has_started) {
        tap_allow_comments(&tester->tap, 0);
        fputs("Bail out! The start-up code has failed.\n", tester->tap.output);
        return false;
    }
    run_save(tester->run, &tester->started);
    tester->repeater = repeater_create(tester->run);
    uint32_t number = 0, failures = 0;
    FOR_EACH (test, &tester->tests) {
        bool has_passed = run_test(tester, test);
        const char *name = test->unit->name + strlen(TEST_PREFIX);
        tap_result(&tester->tap, has_passed, ++number, name, strlen(name) - 1);
        print_messages(tester);
        failures += !has_passed;
    }
    if (failures)
        fprintf(tester->tap.comments, "%u of %u failed\n", failures, number);
    return !failures;
}

// All that the run prints meanwhile becomes comments. Tests have no input, as one would use it up.
static bool run_with_comments(Tester *tester) {
    Run *run = tester->run;
    Sink *sink = run->diagnostics->sink;
    printer_open(&tester->printer, tester->messages, tester->tap.comments);
    run->diagnostics->sink = &tester->printer.sink;
    run->machine->input = NULL;
    run->machine->output = tester->tap.comments;
    bool have_passed = run_each(tester);
    run->machine->output = NULL;
    run->diagnostics->sink = sink;
    printer_close(&tester->printer);
    return have_passed;
}

int run_tests(Run *run) {
    Tester *tester = ARENA_NEW(run->arena, Tester);
    tester->run = run;
    bool is_linked = is_linked_for_tests(run->program->file);
    if (is_linked)
        list_tests(tester);
    if (!tester->tests.count) {
        report_error(run->diagnostics, NOWHERE, "'%s' has no tests", run->options->path);
        report_note(
            run->diagnostics, NOWHERE,
            is_linked
                ? "no file that was linked has a .test; to test all of an archive, link its objects"
                : "only ld65x --test keeps them");
        return EXIT_BAD_INPUT;
    }
    tester->evidence = observe_expectations(run);
    tester->stopwatch = observe_stretches(run);
    run_observe(run, (Observer){tester, .step = pause_at_goal});

    bool have_passed = false;
    tester->messages = open_memstream(&tester->text, &tester->length);
    if (tester->messages && tap_open(&tester->tap, standard_output(run->diagnostics))) {
        have_passed = run_with_comments(tester);
        tap_close(&tester->tap);
    } else {
        report_error(run->diagnostics, NOWHERE, "cannot run the tests: %s", strerror(errno));
    }
    if (tester->messages)
        fclose(tester->messages);
    free(tester->text);
    return have_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
