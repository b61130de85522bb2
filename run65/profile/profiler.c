// --profile: gives each step's cycles to its instruction, to the chain of calls that led there, and
// to the frame of the picture. A jump into another routine counts as a call that never returns. A
// handler begins a chain of its own, so what it interrupts is not charged for it.
#include "run65/profile/profiler.h"

#include "common/sort.h"
#include "common/text.h"
#include "run65/profile/observers.h"

#include <inttypes.h>

enum {
    SHARES_KEPT = 12, // of a frame
    ROUTINES_SHOWN = 10,
};

static uint32_t site_at(const Profiler *profiler, const Machine *machine, Cell cell,
                        uint16_t address) {
    ItemNumber item = item_in_cell(profiler->program, cell);
    if (item != NO_ITEM)
        return item;
    uint32_t loaded = loaded_line_at(profiler->program, address);
    if (loaded != NO_ROUTINE_INDEX) {
        uint32_t first = profiler->program->item_count;
        profiler->sites[first + loaded].routine =
            first + loaded_line(profiler->program, loaded)->routine;
        return first + loaded;
    }
    return cell - machine->system.first < machine->system.count ? profiler->system_site
                                                                : profiler->stray_site;
}

static void follow_frames(Whereabouts *now, const CallStack *calls) {
    uint32_t kept = calls->depth - calls->has_begun;
    for (uint32_t i = now->depth < kept ? now->depth : kept; i < calls->depth; i++) {
        Level *level = &now->levels[i];
        uint8_t kind = calls->frames[i].kind;
        if (i && kind != FRAME_IRQ && kind != FRAME_NMI) {
            level->node = level[-1].node;
            level->site = level[-1].site;
            level->context = level[-1].context;
            level->operation = JSR;
            level->addressing = ABS;
        } else {
            *level = (Level){.node = NO_CALLER, .context = i};
        }
        level->routine = NO_ROUTINE_INDEX;
        level->is_in_nmi = kind == FRAME_NMI || (i && level[-1].is_in_nmi);
    }
    now->depth = calls->depth;
}

static void enter_routine(Profiler *profiler, Level *level, uint32_t routine) {
    bool is_computed =
        level->operation == RTS || level->addressing == IND || level->addressing == IAX;
    level->node = follow_transfer(&profiler->tree, (Transfer){level->node, level->site, routine},
                                  is_computed);
    level->routine = routine;
}

static void count_in_frame(Profiler *profiler, const Level *level, ProfileCost cost) {
    if (!cost.idle && cost.cycles) {
        if (!profiler->frame_busy[level->routine])
            VECTOR_PUSH(profiler->arena, &profiler->frame_routines, level->routine);
        profiler->frame_busy[level->routine] += cost.cycles;
    } else if (cost.idle && !level->context) {
        uint64_t work = profiler->total.cycles - profiler->work_began;
        profiler->longest_work = work > profiler->longest_work ? work : profiler->longest_work;
        profiler->work_began = profiler->total.cycles + cost.cycles;
        profiler->has_waited = true;
    }
}

static void count_step(void *self, Run *run, const Step *step) {
    if (run->machine->is_repeat)
        return;
    Profiler *profiler = self;
    Whereabouts *now = &profiler->now;
    const Core *core = &run->machine->core;
    bool interrupts = step->kind == STEP_IRQ || step->kind == STEP_NMI;
    if (interrupts) // which costs the handler's first instruction
        follow_frames(now, &run->calls);
    Level *level = &now->levels[now->depth - 1];
    uint32_t index =
        step->kind == STEP_PLAYED ? profiler->system_site
        : step->kind == STEP_WAIT
            ? level->site
            : site_at(profiler, run->machine, interrupts ? cell_at(core, core->pc) : step->cell,
                      interrupts ? core->pc : step->address);
    Site *site = &profiler->sites[index];
    if (site->routine != level->routine)
        enter_routine(profiler, level, site->routine);
    level->site = index;
    level->operation = step->kind == STEP_INSTRUCTION ? step->operation : NOP;
    level->addressing = step->kind == STEP_INSTRUCTION ? step->addressing : IMP;

    ProfileCost cost = {.cycles = core->cycles - now->clock};
    now->clock = core->cycles;
    Waiter *waiter = &now->levels[level->context].waiter;
    follow_waiting(waiter, step, core, cost.cycles, level->context, profiler->is_flag);
    cost.instructions = step->kind == STEP_INSTRUCTION && cost.cycles;
    cost.idle = waiter->is_waiting && !interrupts ? cost.cycles : 0;
    site->taken += cost.instructions && is_conditional_branch(step) && was_taken(step, core);
    count_in_frame(profiler, level, cost);
    add_cost(&site->cost, cost);
    add_cost(&profiler->tree.nodes.at[level->node].cost, cost);
    add_cost(&profiler->total, cost);
    if (!interrupts && (run->calls.has_begun || run->calls.depth != now->depth))
        follow_frames(now, &run->calls);
}

// On the NES a frame begins with the only time at which the picture can be changed, so the program
// must be waiting by then. Elsewhere it picks its own line to start from, and has a frame's time.
static bool is_late(Profiler *profiler, const Machine *machine, uint64_t length) {
    const Whereabouts *now = &profiler->now;
    if (strcmp(machine->type->name, "nes") == 0)
        return !now->levels[0].waiter.is_waiting || now->levels[now->depth - 1].is_in_nmi;
    if (profiler->total.cycles - profiler->work_began <= length)
        return profiler->longest_work > length;
    profiler->work_began += length;
    return true;
}

static uint64_t descending(const void *cycles, uint32_t routine) {
    return ~((const uint64_t *)cycles)[routine];
}

static void end_frame(void *self, Run *run) {
    if (run->machine->is_repeat)
        return;
    Profiler *profiler = self;
    Profile *profile = &profiler->profile;
    uint64_t length = profiler->total.cycles - profiler->before_frame.cycles;
    uint64_t idle = profiler->total.idle - profiler->before_frame.idle;
    ProfileFrame frame = {length - idle, idle, is_late(profiler, run->machine, length),
                          .first_share = profile->shares.count};
    sort_by_key(run->arena, &profiler->frame_routines, descending, profiler->frame_busy);
    FOR_EACH (routine, &profiler->frame_routines) {
        if (frame.share_count < SHARES_KEPT) {
            VECTOR_PUSH(run->arena, &profile->shares,
                        (FrameShare){*routine, profiler->frame_busy[*routine]});
            frame.share_count++;
        }
        profiler->frame_busy[*routine] = 0;
    }
    VECTOR_PUSH(run->arena, &profile->frames, frame);
    profiler->frame_routines.count = 0;
    profiler->longest_work = 0;
    profiler->before_frame = profiler->total;
}

static void *save_whereabouts(void *self, Run *run, void *earlier) {
    Whereabouts *saved = earlier ? earlier : ARENA_NEW(run->arena, Whereabouts);
    *saved = ((const Profiler *)self)->now;
    return saved;
}

static void restore_whereabouts(void *self, Run *run, const void *saved) {
    (void)run;
    ((Profiler *)self)->now = *(const Whereabouts *)saved;
}

static void print_frames(Run *run, const Profile *profile) {
    uint32_t late = 0, worst = 0;
    for (uint32_t i = 0; i < profile->frames.count; i++) {
        late += profile->frames.at[i].is_late;
        worst = profile->frames.at[i].busy > profile->frames.at[worst].busy ? i : worst;
    }
    if (profile->frames.count)
        report_remark(run->diagnostics,
                      "%u frame%s, %u late; the busiest is frame %u, with %" PRIu64 " cycles",
                      profile->frames.count, plural(profile->frames.count), late, worst,
                      profile->frames.at[worst].busy);
}

static void print_summary(Run *run, const Profile *profile) {
    uint64_t *own = ARENA_ARRAY(run->arena, uint64_t, profile->routines.count);
    uint64_t *all = ARENA_ARRAY(run->arena, uint64_t, profile->routines.count);
    uint64_t *calls = ARENA_ARRAY(run->arena, uint64_t, profile->routines.count);
    FOR_EACH (path, &profile->paths) {
        own[path->routine] += path->busy;
        all[path->routine] += path->busy;
    }
    FOR_EACH (call, &profile->calls) {
        all[call->from] += busy_cycles(call->cost);
        calls[call->to] += call->count;
    }
    Indexes order = {0};
    for (uint32_t i = 0; i < profile->routines.count; i++)
        if (own[i])
            VECTOR_PUSH(run->arena, &order, i);
    sort_by_key(run->arena, &order, descending, own);
    uint64_t busy = busy_cycles(profile->total);
    report_remark(run->diagnostics, "%" PRIu64 " cycles: %" PRIu64 " busy, %" PRIu64 " idle",
                  profile->total.cycles, busy, profile->total.idle);
    print_frames(run, profile);
    report_remark(run->diagnostics, "%12s %6s %12s %9s  routine", "own", "share", "with callees",
                  "calls");
    for (uint32_t i = 0; i < order.count && i < ROUTINES_SHOWN; i++) {
        uint32_t id = order.at[i];
        report_remark(run->diagnostics, "%12" PRIu64 " %5.1f%% %12" PRIu64 " %9s  %s", own[id],
                      100.0 * (double)own[id] / (double)busy, all[id],
                      calls[id] ? arena_format(run->arena, "%" PRIu64, calls[id]) : "-",
                      profile->routines.at[id].name);
    }
}

static void finish_profile(void *self, Run *run) {
    Profiler *profiler = self;
    // A program that never waits keeps no time that it could be late for.
    FOR_EACH (frame, &profiler->profile.frames)
        frame->is_late &= profiler->has_waited;
    gather_profile(profiler);
    Outputs outputs = outputs_of_run(run);
    FILE *stream = outputs_open(&outputs, run->options->profile);
    if (!stream)
        return;
    write_callgrind(stream, &profiler->profile, run->options->path, run->arena);
    if (outputs_commit(&outputs))
        print_summary(run, &profiler->profile);
}

// Where the linker could see no routines, as in cc65's objects, each label begins one.
static uint32_t start_of_routine(const Debuggee *program, ItemNumber item) {
    const PlacedUnit *unit = &program->file->units.at[program->unit_of_item[item]];
    if (program->routine_of_item[item] != NO_ROUTINE_INDEX && !unit->is_opaque)
        return program->file->routines.at[program->routine_of_item[item]].item;
    const Symbol *label = program->label_of_item[item];
    return unit->first_item + (label ? label->item : 0);
}

void observe_profile(Run *run) {
    Profiler *profiler = ARENA_NEW(run->arena, Profiler);
    const Debuggee *program = profiler->program = run->program;
    profiler->arena = profiler->tree.arena = run->arena;
    profiler->system_site = program->item_count + (program->modules ? MOST_LOADED_LINES : 0);
    profiler->stray_site = profiler->system_site + 1;
    profiler->sites = ARENA_ARRAY(run->arena, Site, profiler->stray_site + 1);
    profiler->frame_busy = ARENA_ARRAY(run->arena, uint64_t, profiler->stray_site + 1);
    for (uint32_t i = 0; i <= profiler->stray_site; i++)
        profiler->sites[i].routine = i < program->item_count ? start_of_routine(program, i) : i;
    profiler->now.depth = 1;
    profiler->now.levels[0] = (Level){.node = NO_CALLER, .routine = NO_ROUTINE_INDEX};
    run_observe(run, (Observer){profiler, .step = count_step, .frame_ended = end_frame,
                                .save = save_whereabouts, .restore = restore_whereabouts,
                                .finish = finish_profile});
}
