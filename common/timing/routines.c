// Times every routine of a program, callees first.
//
// It is most precise to follow a callee like any other code, so that what its caller passes counts.
// But that takes time in the square of the program's size, or worse. So a callee that was costly to
// time is replaced by its summary, and if the paths are still too many, every callee is.
// All routines draw their steps from one allowance, which grows with the program. Once half of it
// is gone, the timer turns thrifty, and follows no routine that has a summary.
#include "common/timing/timer.h"

enum {
    COSTLY_STEPS = 2000,
    COSTLY_WORK = 20000,
    THRIFTY_STEPS = 40,              // what is costly to a thrifty timer
    ALLOWANCE = LARGE_LIMIT(400000), // of steps; each routine adds to it
    FIRST_WORK = LARGE_LIMIT(50000),
    TOTAL_WORK = LARGE_LIMIT(50000000), // after which no attempt may take more than the first
    HASTY_WORK = LARGE_LIMIT(500000),   // the same, for routines that are timed on demand
    WORK_PER_STEP = 20,                 // of listing it and finding its live cells
    CYCLE_BITS = 40,                    // so that no sum overflows
};

struct Surveyor {
    const LinkedFile *file;
    Timing *timings;
    Summary *all, *costly; // by routine
    uint64_t work, total_work;
    uint32_t steps_left;
    Arena *arena;
};

// The callees for which a summary stands, in each attempt at a routine.
typedef enum {
    COSTLY_CALLEES,
    ALL_CALLEES,
    NO_CALLEES,
} Attempt;

static void add_stores(const Timer *timer, const Step *step, Summary *summary) {
    for (size_t i = 0; step->summary && i < COUNT_OF(summary->stores); i++)
        summary->stores[i] |= step->summary->stores[i];
    const PlacedUnit *unit = &timer->file->units.at[step->variable];
    if (unit->kind != UNIT_TEMPORARY || !(step->instruction->access & ACCESS_WRITE))
        return;
    for (uint32_t i = 0; i < unit->size && i < PAGE_BYTES; i++) {
        uint8_t low = (uint8_t)(unit->address + i);
        summary->stores[low / 64] |= (uint64_t)1 << low % 64;
    }
}

static bool was_costly(const Timer *timer, const Timing *timing, bool is_first_try) {
    if (timer->steps.count > (timer->is_thrifty ? THRIFTY_STEPS : COSTLY_STEPS))
        return true;
    return timing->refusal ? timing->refusal == REFUSED_TOO_LONG
                           : !is_first_try || timer->work > COSTLY_WORK;
}

static void summarize(Surveyor *surveyor, const Timer *timer, uint32_t index, bool is_costly) {
    const PlacedRoutine *routine = &surveyor->file->routines.at[index];
    const Timing *timing = &surveyor->timings[index];
    Summary summary = {0};
    if (timing->refusal ? is_costly : !timer->touches_old_stack) {
        summary = (Summary){timing, routine->changes & (RegisterSet)~routine->preserves, {0}};
        FOR_EACH (step, &timer->steps)
            if (step->instruction)
                add_stores(timer, step, &summary);
    }
    surveyor->all[index] = summary;
    surveyor->costly[index] = is_costly ? summary : (Summary){0};
}

static bool is_thrifty(const Surveyor *surveyor) {
    return surveyor->steps_left < ALLOWANCE / 2;
}

// Times a routine once. True if a callee's time was taken from its summary. An attempt without
// summaries replaces the earlier result only if it succeeds.
static bool try_timing(Surveyor *surveyor, uint32_t index, Attempt attempt) {
    const PlacedRoutine *routine = &surveyor->file->routines.at[index];
    ItemRef start = locate_item(surveyor->file, routine->item);
    const Summary *summaries[] = {surveyor->costly, surveyor->all, NULL};
    bool is_first = attempt == COSTLY_CALLEES;
    uint32_t longest = surveyor->total_work < MAX_WORK ? (uint32_t)surveyor->total_work : MAX_WORK;
    surveyor->all[index] = attempt == ALL_CALLEES ? (Summary){0} : surveyor->all[index];
    Timer timer = {surveyor->file,
                   arena_create_within(surveyor->arena),
                   (Stretch){start.unit, start.item, NO_END, routine->may_be_decimal},
                   summaries[attempt],
                   .most_work =
                       is_first || surveyor->work > surveyor->total_work ? FIRST_WORK : longest,
                   .most_steps = surveyor->steps_left,
                   .is_thrifty = is_thrifty(surveyor)};
    Timing timing = run_timer(&timer, NULL);
    uint32_t steps = timer.steps.count + timer.target_count;
    surveyor->steps_left -= steps < surveyor->steps_left ? steps : surveyor->steps_left;
    if (timing.cycles.most >> CYCLE_BITS)
        timing = (Timing){REFUSED_TOO_LONG, .refused_at = routine->where};
    if (attempt != NO_CALLEES || !timing.refusal) {
        surveyor->timings[index] = timing;
        summarize(surveyor, &timer, index, was_costly(&timer, &timing, is_first));
    }
    surveyor->work += timer.work + (uint64_t)timer.steps.count * WORK_PER_STEP;
    bool stepped_over = false;
    FOR_EACH (step, &timer.steps)
        stepped_over |= step->summary && !step->refusal;
    arena_destroy(timer.arena);
    return stepped_over;
}

static void time_routine(Surveyor *surveyor, uint32_t index) {
    Timing *timing = &surveyor->timings[index];
    if (surveyor->file->routines.at[index].item == NO_ITEM) {
        timing->refusal = REFUSED_UNSEEN_CODE;
        return;
    }
    surveyor->steps_left += THRIFTY_STEPS + surveyor->file->routines.at[index].size;
    if (is_thrifty(surveyor)) {
        try_timing(surveyor, index, ALL_CALLEES);
        return;
    }
    bool stepped_over = try_timing(surveyor, index, COSTLY_CALLEES);
    if (timing->refusal == REFUSED_TOO_LONG)
        stepped_over = try_timing(surveyor, index, ALL_CALLEES);
    // A summary may lose the count of a loop around the call, as when the callee saves it by hand.
    if (timing->refusal == REFUSED_LOOP && stepped_over &&
        surveyor->work < surveyor->total_work / 2)
        try_timing(surveyor, index, NO_CALLEES);
}

// A postorder of the call graph: callees come before their callers, except in recursion.
static Indexes list_callees_first(Arena *arena, const LinkedFile *file) {
    uint32_t *calls_done = ARENA_ARRAY(arena, uint32_t, file->routines.count);
    bool *is_begun = ARENA_ARRAY(arena, bool, file->routines.count);
    Indexes path = {0}, order = {0};
    for (uint32_t root = 0; root < file->routines.count; root++) {
        if (!is_begun[root])
            VECTOR_PUSH(arena, &path, root);
        while (path.count) {
            uint32_t routine = VECTOR_LAST(&path);
            RoutineCalls calls = calls_from(file, routine);
            is_begun[routine] = true;
            if (calls_done[routine] == calls.count) {
                VECTOR_PUSH(arena, &order, routine);
                path.count--;
                continue;
            }
            uint32_t callee = calls.at[calls_done[routine]++].to;
            if (!is_begun[callee])
                VECTOR_PUSH(arena, &path, callee);
        }
    }
    return order;
}

Surveyor *surveyor_create(Arena *arena, const LinkedFile *file) {
    uint32_t count = file->routines.count;
    Surveyor *surveyor = ARENA_NEW(arena, Surveyor);
    *surveyor = (Surveyor){file,
                           ARENA_ARRAY(arena, Timing, count),
                           ARENA_ARRAY(arena, Summary, count),
                           ARENA_ARRAY(arena, Summary, count),
                           .total_work = HASTY_WORK,
                           .steps_left = ALLOWANCE,
                           .arena = arena};
    return surveyor;
}

const Timing *time_on_demand(Surveyor *surveyor, uint32_t routine) {
    time_routine(surveyor, routine);
    return &surveyor->timings[routine];
}

const Timing *time_routines(Arena *arena, const LinkedFile *file) {
    Surveyor *surveyor = surveyor_create(arena, file);
    surveyor->total_work = TOTAL_WORK;
    Indexes order = list_callees_first(arena, file);
    FOR_EACH (routine, &order)
        time_routine(surveyor, *routine);
    return surveyor->timings;
}

const char *cause_of_refusal(Refusal refusal) {
    static const char *const CAUSES[REFUSAL_COUNT] = {
        [REFUSED_LOOP] = "a loop",
        [REFUSED_RECURSION] = "recursion",
        [REFUSED_UNSEEN_CODE] = "outside code",
        [REFUSED_DATA] = "data that runs",
        [REFUSED_OTHER_CPU] = "code for another CPU",
        [REFUSED_INDIRECT] = "an unknown target",
        [REFUSED_PATCHED] = "patched code",
        [REFUSED_INSTRUCTION] = "a halt or a brk",
        [REFUSED_STALL] = "a chip that stops the CPU",
        [REFUSED_STACK] = "a change of stack",
        [REFUSED_NO_PATH] = "no return",
        [REFUSED_TOO_LONG] = "too many paths",
    };
    return CAUSES[refusal];
}
