// The loop of a run: let the devices catch up, run the processor to their next event, and see
// whether anything has ended the run.
#include "run65/program/run.h"

#include "run65/program/modules.h"

#include "common/inlining.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_SLICE = 1 << 22 // cycles between looks at the clock
};

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// What the program has written comes out too, as a run that never ends will be killed.
static void show_progress(Run *run) {
    if (run->machine->output)
        fflush(run->machine->output);
    double now = seconds_now();
    if (!run->shows_progress || now - run->began < 1 || now - run->progress_shown < 0.2)
        return;
    run->progress_shown = now;
    // The cursor goes back, so that whatever comes next writes over this.
    fprintf(stderr, "\033[Krun65: %" PRIu64 " million cycles", run->machine->core.cycles / 1000000);
    if (run->machine->type->has_frames)
        fprintf(stderr, ", %u frames", run->machine->frames);
    fputs("\r", stderr);
}

static void clear_progress(Run *run) {
    if (run->progress_shown > 0)
        fputs("\033[K", stderr);
    run->progress_shown = 0;
}

static void tell_of_write(void *context, uint16_t address, Cell cell) {
    Run *run = context;
    FOR_EACH (observer, &run->observers)
        if (observer->written)
            observer->written(observer->self, run, address, cell);
}

static void tell_of_read(void *context, Cell cell) {
    Run *run = context;
    FOR_EACH (observer, &run->observers)
        if (observer->read)
            observer->read(observer->self, run, cell);
}

void run_init(Run *run, Machine *machine, Debuggee *program, const RunOptions *options) {
    *run = (Run){
        .arena = machine->arena,
        .diagnostics = machine->diagnostics,
        .options = options,
        .machine = machine,
        .program = program,
        .transition_steps = find_transition_steps(program),
        .cycle_limit = options->cycle_limit ? options->cycle_limit : NEVER,
        .shows_progress =
            isatty(STDERR_FILENO) && !options->traces && !machine->diagnostics->sink->wants_json,
        .began = seconds_now(),
    };
    run->step.address = machine->core.pc;
    run->step.cell = cell_at(&machine->core, machine->core.pc);
    call_stack_init(&run->calls, &machine->core);
    machine->core.watcher = tell_of_write;
    machine->core.read_watcher = tell_of_read;
    machine->core.watcher_context = run;
}

void run_observe(Run *run, Observer observer) {
    VECTOR_PUSH(run->arena, &run->observers, observer);
}

void run_fault(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(run->arena, format, arguments);
    va_end(arguments);
    clear_progress(run);
    if (run->machine->output)
        fflush(run->machine->output);
    report_at_line(run->diagnostics, report_error,
                   source_line_at(run->program, run->step.cell, run->step.address), text);
    run->end = RUN_FAULTED;
}

void run_backtrace(Run *run) {
    const Step *step = &run->step;
    if (item_in_cell(run->program, step->cell) == NO_ITEM &&
        loaded_line_at(run->program, step->address) == NO_ROUTINE_INDEX)
        report_note(run->diagnostics, NOWHERE, "at $%04X, after %" PRIu64 " cycles", step->address,
                    run->machine->core.cycles);
    else
        report_note(run->diagnostics, NOWHERE, "in '%s', at $%04X, after %" PRIu64 " cycles",
                    name_of_routine_at(run->program, step->cell, step->address), step->address,
                    run->machine->core.cycles);
    note_backtrace(run->diagnostics, run->program, &run->calls);
}

static bool can_be_woken(const Machine *machine) {
    const Core *core = &machine->core;
    InterruptSet armed = machine->type->armed ? machine->type->armed(machine) : 0;
    bool has_irq = armed & INTERRUPT_IRQ || core->irq_lines;
    return armed & INTERRUPT_NMI || core->nmi_is_pending ||
           (has_irq && (core->is_waiting || !(core->p & P_IRQ_MASK)));
}

// Returns the time of the devices' next event.
static uint64_t catch_up(Run *run) {
    Machine *machine = run->machine;
    const MachineType *type = machine->type;
    uint64_t next = type->advance ? type->advance(machine) : NEVER;
    while (run->frames_seen < machine->frames && run->end == RUN_GOING) {
        run->frames_seen++;
        FOR_EACH (observer, &run->observers)
            if (observer->frame_ended)
                observer->frame_ended(observer->self, run);
    }
    while (run->next_input < run->input.count &&
           run->input.at[run->next_input].frame <= machine->frames) {
        type->take_input(machine, &run->input.at[run->next_input++]);
        next = type->advance ? type->advance(machine) : NEVER;
    }
    return next;
}

OUT_OF_LINE static void follow_transition(Run *run, TransitionStep step) {
    if (step.ends) {
        show_phase(run->program, step.to);
        run->phases_seen |= PHASE_BIT(step.to);
    }
    FOR_EACH (observer, &run->observers)
        if (observer->transition)
            observer->transition(observer->self, run, step);
    if (step.begins)
        show_phase(run->program, NO_PHASE);
}

void run_show_step(Run *run) {
    if (run->transition_steps && run->step.kind == STEP_INSTRUCTION) {
        ItemNumber item = item_in_cell(run->program, run->step.cell);
        TransitionStep step = item == NO_ITEM ? (TransitionStep){0} : run->transition_steps[item];
        if (step.begins || step.ends)
            follow_transition(run, step);
        if (run->end == RUN_FAULTED)
            return;
    }
    if (run->program->modules)
        note_step_for_modules(run->program);
    call_stack_follow(&run->calls, &run->step, &run->machine->core);
    FOR_EACH (observer, &run->observers) {
        if (observer->step)
            observer->step(observer->self, run, &run->step);
        if (run->end == RUN_FAULTED)
            return;
    }
}

FLATTENED static void run_observed(Run *run) {
    Core *core = &run->machine->core;
    bool was_idle = core->is_idle;
    do {
        bool goes_on = core_record_step(core, &run->step);
        run_show_step(run);
        if (!goes_on || run->end != RUN_GOING || core->is_idle > was_idle)
            return;
        was_idle = core->is_idle;
    } while (core->cycles < core->deadline);
}

static void run_slice(Run *run, uint64_t deadline) {
    Core *core = &run->machine->core;
    core->deadline = deadline > core->cycles ? deadline : core->cycles + 1;
    if (run->observers.count || run->transition_steps) {
        run_observed(run);
    } else {
        core_run(core);
        run->step.address = core->opcode_address;
        run->step.cell = cell_at(core, core->opcode_address);
    }
}

static void notice_stop(Run *run) {
    Machine *machine = run->machine;
    if (run->end != RUN_GOING || machine->core.state == CORE_RUNNING)
        return;
    if (machine->has_exited) {
        run->end = RUN_EXITED;
        return;
    }
    run_fault(run, "%s", machine->fault ? machine->fault : core_fault(&machine->core).text);
    run_backtrace(run);
    if (machine->core.state == CORE_BAD_OPCODE)
        report_note(run->diagnostics, NOWHERE, "if it is meant, give --cpu 6502x or --cpu 65c02");
}

// A routine that the machine plays takes no time, so one that was called in time still runs.
static void reach_limit(Run *run) {
    Core *core = &run->machine->core;
    if (core->is_trapped[core->pc >> 8]) {
        run_slice(run, 0);
        notice_stop(run);
    }
    if (run->end == RUN_GOING)
        run->end = RUN_AT_LIMIT;
}

RunEnd run_until_end(Run *run) {
    Machine *machine = run->machine;
    Core *core = &machine->core;
    uint64_t shown_at = 0;
    for (run->end = RUN_GOING; run->end == RUN_GOING;) {
        uint64_t deadline = catch_up(run);
        notice_stop(run);
        if (run->end != RUN_GOING)
            break;
        if (run->options->frames && machine->frames >= run->options->frames) {
            run->end = RUN_HAD_FRAMES;
        } else if (core->is_idle && !can_be_woken(machine)) {
            run->end = RUN_IDLE;
        } else if (core->cycles >= run->cycle_limit) {
            reach_limit(run);
        } else if (run->cancelling && is_cancelled(run->cancelling, core->cycles)) {
            run->end = RUN_CANCELLED;
        } else if (machine->output && ferror(machine->output)) {
            run->end = RUN_LOST_OUTPUT;
        } else {
            deadline = deadline < run->cycle_limit ? deadline : run->cycle_limit;
            uint64_t longest = core->cycles + LONGEST_SLICE;
            run_slice(run, deadline < longest ? deadline : longest);
            notice_stop(run);
        }
        if (core->cycles - shown_at >= LONGEST_SLICE) {
            shown_at = core->cycles;
            show_progress(run);
        }
    }
    clear_progress(run);
    return run->end;
}

void run_save(Run *run, SavedRun *saved) {
    machine_save(run->machine, &saved->machine);
    saved->calls = run->calls;
    saved->phase = run->program->phase;
    saved->phases_seen = run->phases_seen;
    saved->frames_seen = run->frames_seen;
    saved->next_input = run->next_input;
    while (saved->observers.count < run->observers.count)
        VECTOR_PUSH(run->arena, &saved->observers, NULL);
    for (uint32_t i = 0; i < run->observers.count; i++) {
        const Observer *observer = &run->observers.at[i];
        if (observer->save)
            saved->observers.at[i] = observer->save(observer->self, run, saved->observers.at[i]);
    }
}

void run_restore(Run *run, const SavedRun *saved) {
    machine_restore(run->machine, &saved->machine);
    run->calls = saved->calls;
    show_phase(run->program, saved->phase);
    run->phases_seen = saved->phases_seen;
    run->frames_seen = saved->frames_seen;
    run->next_input = saved->next_input;
    for (uint32_t i = 0; i < saved->observers.count; i++) {
        const Observer *observer = &run->observers.at[i];
        if (observer->restore)
            observer->restore(observer->self, run, saved->observers.at[i]);
    }
}

// As `$C012 (forever, game.s:40)`.
static const char *spell_place(const Run *run) {
    const Debuggee *program = run->program;
    const Step *step = &run->step;
    const char *name = name_of_place(program, step->cell, step->address);
    Location where = location_of_cell(program, step->cell);
    if (where.origin == NO_ORIGIN)
        return arena_format(run->arena, "$%04X", step->address);
    return arena_format(run->arena, "$%04X (%s%s%s:%u)", step->address, *name == '$' ? "" : name,
                        *name == '$' ? "" : ", ", program->file->origins.at[where.origin].path,
                        location_line(where));
}

int run_conclude(Run *run) {
    if (run->machine->output)
        fflush(run->machine->output);
    switch (run->end) {
    case RUN_EXITED: return run->machine->exit_status;
    case RUN_FAULTED: return EXIT_FAULT;
    case RUN_IDLE:
        report_remark(run->diagnostics, "stopped at %s, which %s", spell_place(run),
                      run->machine->core.is_waiting ? "waits for an interrupt that cannot come"
                                                    : "jumps to itself");
        return 0;
    case RUN_CANCELLED:
        report_remark(run->diagnostics, "cancelled at %s", spell_place(run));
        return EXIT_CANCELLED;
    case RUN_AT_LIMIT:
        run_fault(run, "the program is still running at the limit of %" PRIu64 " cycles",
                  run->cycle_limit);
        run_backtrace(run);
        run->end = RUN_AT_LIMIT;
        return EXIT_AT_LIMIT;
    default: return 0;
    }
}
