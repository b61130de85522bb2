// One call of run65: finds the program's files, loads its machine, sets the observers that the
// options ask for, runs it, and prints what was asked for at the end.
#include "common/arguments.h"
#include "run65/boot.h"
#include "run65/checks/checks.h"
#include "run65/checks/repeats/everywhere.h"
#include "run65/checks/values/values.h"
#include "run65/machines/machines.h"
#include "run65/peek.h"
#include "run65/profile/observers.h"
#include "run65/program/modules.h"
#include "run65/run65.h"
#include "run65/testing/testing.h"
#include "run65/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

// The trace comes first, so that it shows the step at which a check stops the run.
static void add_observers(Run *run) {
    if (run->options->traces)
        observe_trace(run);
    if (run->options->profile)
        observe_profile(run);
    if (run->options->coverage)
        observe_coverage(run);
    if (run->options->checks) {
        observe_checks(run);
        observe_values(run);
    }
}

static int run_as_asked(Run *run) {
    if (run->options->tests)
        return run_tests(run);
    if (is_linked_for_tests(run->program->file)) {
        report_error(run->diagnostics, NOWHERE,
                     "'%s' was linked with --test, so it runs only with run65 --test",
                     run->options->path);
        return EXIT_BAD_INPUT;
    }
    const RunOptions *options = run->options;
    Cancelling cancelling;
    if ((options->profile || options->coverage) && !options->interrupts_everywhere) {
        catch_cancelling(&cancelling);
        run->cancelling = &cancelling;
    }
    run_and_repeat(repeater_create(run));
    if (run->cancelling)
        release_cancelling(run->cancelling);
    run->cancelling = NULL;
    return run_conclude(run);
}

static bool read_input(InputScript *script, const char *path, const MachineType *type,
                       Diagnostics *diagnostics) {
    Contents contents;
    if (read_text_file(diagnostics->arena, path, &contents))
        return read_input_script(script, contents, path, type->buttons, type->has_keyboard,
                                 diagnostics);
    report_error(diagnostics, NOWHERE, "cannot read '%s': %s", path, read_failure(errno));
    return false;
}

static int run_loaded(Machine *machine, const Boot *boot, const RunOptions *options) {
    Diagnostics *diagnostics = machine->diagnostics;
    if (options->cpu != NOT_GIVEN)
        machine->core.model = (CoreModel)options->cpu;
    if (options->start != NOT_GIVEN)
        machine->core.pc = (uint16_t)options->start;
    Debuggee program;
    debuggee_init(&program, boot->file, machine);
    follow_modules(&program, machine, options->path);
    Run *run = ARENA_NEW(machine->arena, Run);
    run_init(run, machine, &program, options);
    run->input = *boot->input;
    Peeks peeks = {0};
    if (!find_peeks(&peeks, run))
        return EXIT_BAD_INPUT;
    add_observers(run);
    if (diagnostics->error_count)
        return EXIT_BAD_INPUT;

    int status = run_as_asked(run);

    if (options->screen != NOT_GIVEN)
        machine->type->show(machine, (ScreenPart)options->screen, standard_output(diagnostics));
    if (options->prints_cycles)
        fprintf(standard_output(diagnostics), "%" PRIu64 " cycles\n",
                machine->core.cycles - machine->uncounted_cycles);
    print_peeks(&peeks, run);
    unsigned errors_of_run = diagnostics->error_count;
    FOR_EACH (observer, &run->observers)
        if (observer->finish)
            observer->finish(observer->self, run);
    finish_standard_output(diagnostics);
    return !status && diagnostics->error_count > errors_of_run ? EXIT_BAD_INPUT : status;
}

// What the options ask for and the machine lacks, or NULL.
static const char *lack_of(const MachineType *type, const RunOptions *options) {
    if (options->frames && !type->has_frames)
        return "has no frames to count; '-x' limits the cycles";
    if (options->input && !type->take_input)
        return "has no buttons or keys for '--input'";
    if (options->rom_folder && !type->takes_roms)
        return "takes no '--rom'";
    if (options->screen != NOT_GIVEN && !type->show)
        return "has no screen to print";
    if (options->argument_count > 1 && !type->takes_arguments)
        return "passes no arguments to its program, and only one file can be run";
    return NULL;
}

static int load_and_run(Boot *boot, const RunOptions *options, Diagnostics *diagnostics) {
    const MachineType *type =
        options->machine ? machine_named(options->machine) : machine_for(boot);
    if (!type) {
        report_error(diagnostics, NOWHERE, "cannot tell which machine '%s' is for", boot->path);
        report_note(diagnostics, NOWHERE, "name one with --machine, or give a bare image --load");
        return EXIT_BAD_INPUT;
    }
    if (lack_of(type, options))
        return report_usage_error(diagnostics, "the machine '%s' %s", type->name,
                                  lack_of(type, options));
    InputScript *script = ARENA_NEW(diagnostics->arena, InputScript);
    if (options->input && !read_input(script, options->input, type, diagnostics))
        return EXIT_BAD_INPUT;
    boot->input = script;
    Machine machine = {
        .type = type,
        .arena = diagnostics->arena,
        .diagnostics = diagnostics,
        .input = stdin,
        .output = options->screen == NOT_GIVEN ? standard_output(diagnostics) : NULL,
    };
    if (!type->load(&machine, boot))
        return EXIT_BAD_INPUT;
    int status = run_loaded(&machine, boot, options);
    if (type->unload)
        type->unload(&machine);
    return status;
}

static int run_command(Diagnostics *diagnostics, int argc, char **argv) {
    RunOptions options;
    int status;
    if (!read_run_options(&options, argc, argv, diagnostics, &status))
        return status;
    if (options.profile && options.coverage && strcmp(options.profile, options.coverage) == 0)
        return report_usage_error(diagnostics, "'--profile' and '--coverage' name the same file");
    Boot boot;
    Elf *elf = NULL;
    status = read_boot(&boot, &elf, &options, diagnostics)
                 ? load_and_run(&boot, &options, diagnostics)
                 : EXIT_BAD_INPUT;
    diagnostics_flush(diagnostics);
    elf_end(elf);
    return status;
}

int run65_run(int argc, char **argv, Sink *sink) {
    return call_program("run65", run_command, argc, argv, sink);
}
