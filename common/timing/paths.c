// Searches all paths through the code, and finds the quickest and the slowest. A path is made of
// segments: each is a machine and the steps that it runs up to the next branch, jump, call or
// return. Paths that reach the same step with the same machine share the rest, so the segments form
// a graph, which is searched depth first. A counted loop unrolls, as its counter differs in each
// round. A cycle in the graph is a loop that is not known to end. A .bound gives its loop a
// counter, and a path that would exceed it does not count.
#include "common/timing/timer.h"

#include <string.h>

typedef uint32_t SegmentId;
enum {
    PATH_END = 0,
    FIRST_SEGMENT = 1,
    MAX_CLUES = 10,
};

typedef struct {
    SegmentId to;
    uint64_t least, most; // cycles, from the start of the segment that it leaves
    bool is_taken;
} Edge;

typedef enum {
    SEGMENT_NEW,
    SEGMENT_OPEN, // on the path in hand
    SEGMENT_DEAD, // no path through it ends
    SEGMENT_TIMED,
} SegmentState;

typedef struct {
    Cycles cycles; // to the end of the path
    StepId first, last;
    uint32_t first_edge, edge_count;
    SegmentState state;
} PathSegment;

typedef struct {
    Timer *timer;
    NameTable machines; // numbers the segments
    VECTOR(PathSegment) segments;
    VECTOR(Edge) edges;
} PathGraph;

// A step and a machine, as bytes that are equal only if those are.
typedef struct {
    StepId step;
    uint16_t height, s;
    Fact facts[CELL_COUNT + PAGE_BYTES]; // the cells that are live at the step, then the stack
} Key;

static SegmentId segment_at(PathGraph *graph, StepId step, const Machine *machine) {
    Key key;
    key.step = step;
    key.height = machine->height;
    key.s = machine->s;
    uint32_t count = 0;
    for (CellSet live = graph->timer->steps.at[step].live; live; live &= live - 1)
        key.facts[count++] = machine->cells[__builtin_ctzll(live)];
    memcpy(key.facts + count, machine->stack, machine->height * sizeof(Fact));
    count += machine->height;
    graph->timer->work += count + 1;
    SegmentId id = names_intern(&graph->machines, (const char *)&key,
                                offsetof(Key, facts) + count * sizeof(Fact));
    if (id == graph->segments.count)
        VECTOR_PUSH(graph->timer->arena, &graph->segments, (PathSegment){.first = step});
    return id;
}

static void restore_machine(const PathGraph *graph, SegmentId id, Machine *machine) {
    Key key;
    memcpy(&key, graph->machines.names.at[id].text, graph->machines.names.at[id].length);
    memset(machine->cells, 0, sizeof machine->cells);
    const Fact *fact = key.facts;
    for (CellSet live = graph->timer->steps.at[key.step].live; live; live &= live - 1)
        machine->cells[__builtin_ctzll(live)] = *fact++;
    memcpy(machine->stack, fact, key.height * sizeof(Fact));
    machine->height = key.height;
    machine->s = (uint8_t)key.s;
    machine->touches_old_stack = false;
}

// Makes the first segment.
static void graph_init(PathGraph *graph, Timer *timer) {
    *graph = (PathGraph){.timer = timer};
    names_init(&graph->machines, timer->arena);
    VECTOR_PUSH(timer->arena, &graph->segments, (PathSegment){.state = SEGMENT_TIMED});
    Machine machine = {0};
    if (!timer->stretch.may_be_decimal)
        machine.cells[register_number(FLAG_D)] = number_fact(0);
    segment_at(graph, FIRST_STEP, &machine);
}

typedef struct {
    const Timer *timer;
    const Step *step;
    const Step *call; // to which it returns
    Machine machine;
    Cycles cycles;
    uint32_t work;
    Clues *clues; // if they are wanted
    Arena *clue_arena;
} Runner;

static void add_clue(const Runner *runner, Location where, ClueKind kind) {
    FOR_EACH (clue, runner->clues)
        if (clue->kind == kind && locations_are_equal(clue->where, where))
            return;
    if (runner->clues->count < MAX_CLUES)
        VECTOR_PUSH(runner->clue_arena, runner->clues, (Clue){where, kind});
}

static Cycles cycles_after_step(const Runner *runner, bool is_taken) {
    Cost cost = cost_of_step(runner->step, &runner->machine, is_taken);
    if (runner->clues && cost.has_clue)
        add_clue(runner, runner->step->item->where, cost.clue);
    return (Cycles){runner->cycles.least + cost.cycles.least,
                    runner->cycles.most + cost.cycles.most};
}

// A callee that runs through the stretch's start or end doesn't end the path, unless it has dropped
// its return address.
static bool is_at_end(const Runner *runner) {
    const Step *step = runner->step;
    return step->is_boundary && (!step->position.is_in_call || !is_in_call(&runner->machine));
}

static void enter_loops(const Timer *timer, const Step *from, StepId to, Machine *machine) {
    if (!timer->bounds.count)
        return;
    for (CellSet cells = loops_entered(timer, from, &timer->steps.at[to]); cells;
         cells &= cells - 1)
        machine->cells[__builtin_ctzll(cells)] = (Fact){0};
}

// False if its .bound allows no more.
static bool begin_round(const Step *step, Machine *machine) {
    Fact *rounds = &machine->cells[step->rounds_cell];
    *rounds = (Fact){FACT_ROUNDS, (rounds->value + 1U) & MAX_FACT};
    return rounds->value <= step->operand;
}

// Stops at the segment's last step, which it does not run.
static Refusal run_straight(Runner *runner, const PathGraph *graph, SegmentId id) {
    const Timer *timer = runner->timer;
    restore_machine(graph, id, &runner->machine);
    for (runner->step = &timer->steps.at[graph->segments.at[id].first]; !is_at_end(runner);
         runner->step = &timer->steps.at[runner->step->next]) {
        const Step *step = runner->step;
        if (step->refusal || !step->next ||
            (step->instruction && step->instruction->flow != FLOW_NEXT))
            return step->refusal;
        if (step->rounds_cell && !begin_round(step, &runner->machine))
            return NOT_REFUSED;
        enter_loops(timer, step, step->next, &runner->machine);
        runner->cycles = cycles_after_step(runner, false);
        runner->work++;
        Refusal refusal =
            step->instruction ? execute_step(timer, step, &runner->machine) : NOT_REFUSED;
        if (refusal)
            return refusal;
    }
    return NOT_REFUSED;
}

// A return comes from its call, for all that loops care.
static SegmentId segment_after(PathGraph *graph, const Runner *runner, StepId to) {
    if (!graph->timer->bounds.count)
        return segment_at(graph, to, &runner->machine);
    Machine machine = runner->machine;
    enter_loops(graph->timer, runner->call ? runner->call : runner->step, to, &machine);
    return segment_at(graph, to, &machine);
}

// NO_STEP ends the path.
static void add_edge(PathGraph *graph, const Runner *runner, StepId to, bool is_taken) {
    Cycles cycles = is_taken || to ? cycles_after_step(runner, is_taken) : runner->cycles;
    SegmentId segment = to ? segment_after(graph, runner, to) : PATH_END;
    VECTOR_PUSH(graph->timer->arena, &graph->edges,
                (Edge){segment, cycles.least, cycles.most, is_taken});
}

// Follows each way that a branch may go. On either, its flag is known from then on.
static void branch(PathGraph *graph, Runner *runner) {
    const Step *step = runner->step;
    const Instruction *instruction = step->instruction;
    Fact untested = {0};
    Fact *flag = instruction->reads ? &runner->machine.cells[register_number(instruction->reads)]
                                    : &untested;
    Fact before = *flag;
    graph->timer->forks += !is_number(before);
    for (int is_taken = 0; is_taken <= 1; is_taken++) {
        *flag = number_fact(is_taken == branches_if_set(instruction));
        if (!is_number(before) || before.value == flag->value)
            add_edge(graph, runner, is_taken ? step->targets.at[0] : step->next, is_taken);
    }
}

static void dispatch(PathGraph *graph, const Runner *runner) {
    graph->timer->touches_old_stack |= runner->machine.touches_old_stack;
    FOR_EACH (target, &runner->step->targets)
        add_edge(graph, runner, *target, true);
}

// Follows an rts or rti, or that of a routine which is jumped to and has a summary: to after its
// call, to where .calls says, or out of the code around the stretch.
static Refusal come_back(PathGraph *graph, Runner *runner) {
    const Step *step = runner->step;
    Machine *machine = &runner->machine;
    bool is_rts = step->instruction->flow != FLOW_RETURN_FROM_INTERRUPT;
    if (!is_rts) {
        execute_step(runner->timer, step, machine);
        pull_fact(machine);
    }
    Fact low = pull_fact(machine), high = pull_fact(machine);
    if (is_rts && low.kind == FACT_RETURN_LOW && high.kind == FACT_RETURN_HIGH &&
        low.value == high.value)
        runner->call = &runner->timer->steps.at[low.value];
    if (runner->call)
        add_edge(graph, runner, runner->call->next, true);
    else if (step->targets.count)
        dispatch(graph, runner);
    else if (low.kind == FACT_EARLIER && high.kind == FACT_EARLIER && !is_in_call(machine))
        add_edge(graph, runner, NO_STEP, true);
    else
        return REFUSED_INDIRECT;
    return NOT_REFUSED;
}

static Refusal find_edges(PathGraph *graph, Runner *runner) {
    const Step *step = runner->step;
    if (is_at_end(runner)) {
        add_edge(graph, runner, NO_STEP, false);
        return NOT_REFUSED;
    }
    if (!step->instruction || step->is_failure)
        return NOT_REFUSED;
    if (step->summary) {
        apply_summary(runner->timer, step->summary, &runner->machine);
        if (step->instruction->flow == FLOW_JUMP)
            return come_back(graph, runner);
        add_edge(graph, runner, step->next, true);
        return NOT_REFUSED;
    }
    if (step->instruction->mode == MODE_IMPLIED)
        return come_back(graph, runner);
    if (step->instruction->flow == FLOW_BRANCH && step->next) {
        branch(graph, runner);
        return NOT_REFUSED;
    }
    Refusal refusal = execute_step(runner->timer, step, &runner->machine);
    dispatch(graph, runner);
    return refusal;
}

// Finds its last step and its edges. After a refusal the last step is the one at fault.
static Refusal run_segment(PathGraph *graph, SegmentId id) {
    Runner runner = {.timer = graph->timer};
    uint32_t first_edge = graph->edges.count;
    Refusal refusal = run_straight(&runner, graph, id);
    graph->timer->touches_old_stack |= runner.machine.touches_old_stack;
    refusal = refusal ? refusal : find_edges(graph, &runner);
    PathSegment *segment = &graph->segments.at[id];
    segment->last = (StepId)(runner.step - graph->timer->steps.at);
    segment->first_edge = first_edge;
    segment->edge_count = graph->edges.count - first_edge;
    graph->timer->work += runner.work + 1;
    return refusal;
}

// A choice that makes no difference to the time is no clue.
static bool is_deciding(const PathGraph *graph, const PathSegment *segment, const Edge *chosen) {
    Cycles rest = graph->segments.at[chosen->to].cycles;
    for (uint32_t i = 0; i < segment->edge_count; i++) {
        const Edge *other = &graph->edges.at[segment->first_edge + i];
        const PathSegment *next = &graph->segments.at[other->to];
        if (next->state == SEGMENT_TIMED &&
            (other->least + next->cycles.least != chosen->least + rest.least ||
             other->most + next->cycles.most != chosen->most + rest.most))
            return true;
    }
    return false;
}

// Adds the clues that lie on the way to one of its edges.
static void collect_clues(const PathGraph *graph, SegmentId id, const Edge *edge, Arena *arena,
                          Clues *clues) {
    Runner runner = {.timer = graph->timer, .clues = clues, .clue_arena = arena};
    run_straight(&runner, graph, id);
    const Step *last = runner.step;
    if (is_at_end(&runner)) {
        if (last->position.item == graph->timer->stretch.start)
            add_clue(&runner, last->item->where, CLUE_STARTS_AGAIN);
        return;
    }
    bool is_deciding_here = is_deciding(graph, &graph->segments.at[id], edge);
    if (edge->to == PATH_END)
        add_clue(&runner, last->item->where, CLUE_RETURNS);
    else if (is_deciding_here && last->instruction->flow == FLOW_BRANCH)
        add_clue(&runner, last->item->where, edge->is_taken ? CLUE_TAKEN : CLUE_NOT_TAKEN);
    else if (is_deciding_here)
        add_clue(&runner, graph->timer->steps.at[graph->segments.at[edge->to].first].item->where,
                 CLUE_TARGET);
    cycles_after_step(&runner, edge->is_taken);
}

typedef struct {
    SegmentId segment;
    uint32_t edges_done;
} Visit;

typedef struct {
    PathGraph graph;
    VECTOR(Visit) path;
    StepId culprit;
} Search;

static Refusal open_segment(Search *search, SegmentId id) {
    PathGraph *graph = &search->graph;
    Refusal refusal = run_segment(graph, id);
    graph->segments.at[id].state = SEGMENT_OPEN;
    search->culprit = graph->segments.at[id].last;
    VECTOR_PUSH(graph->timer->arena, &search->path, (Visit){id, 0});
    return refusal || graph->timer->work <= graph->timer->most_work ? refusal : REFUSED_TOO_LONG;
}

static void close_segment(const PathGraph *graph, PathSegment *segment) {
    segment->state = SEGMENT_DEAD;
    segment->cycles = (Cycles){UINT64_MAX, 0};
    for (uint32_t i = 0; i < segment->edge_count; i++) {
        const Edge *edge = &graph->edges.at[segment->first_edge + i];
        const PathSegment *next = &graph->segments.at[edge->to];
        if (next->state == SEGMENT_DEAD)
            continue;
        segment->state = SEGMENT_TIMED;
        uint64_t least = edge->least + next->cycles.least, most = edge->most + next->cycles.most;
        segment->cycles.least = least < segment->cycles.least ? least : segment->cycles.least;
        segment->cycles.most = most > segment->cycles.most ? most : segment->cycles.most;
    }
}

// Chooses the line to blame for a cycle: of its branches and jumps, the one that goes furthest back
// in the outermost routine. A callee's steps have higher numbers than its call, so that has the
// lowest target.
static StepId find_loop(const Search *search, SegmentId again) {
    const PathGraph *graph = &search->graph;
    const Step *steps = graph->timer->steps.at;
    StepId loop = graph->segments.at[VECTOR_LAST(&search->path).segment].last, top = UINT32_MAX;
    SegmentId next = again;
    for (const Visit *visit = &VECTOR_LAST(&search->path);; visit--) {
        StepId from = graph->segments.at[visit->segment].last, to = graph->segments.at[next].first;
        Flow flow = steps[from].instruction->flow;
        if ((flow == FLOW_BRANCH || flow == FLOW_JUMP) && to < top &&
            steps[to].position.unit == steps[from].position.unit &&
            steps[to].position.item <= steps[from].position.item) {
            loop = from;
            top = to;
        }
        next = visit->segment;
        if (next == again)
            return loop;
    }
}

static Refusal search_paths(Search *search) {
    PathGraph *graph = &search->graph;
    Refusal refusal = open_segment(search, FIRST_SEGMENT);
    while (search->path.count && !refusal) {
        Visit *visit = &VECTOR_LAST(&search->path);
        PathSegment *segment = &graph->segments.at[visit->segment];
        if (visit->edges_done == segment->edge_count) {
            close_segment(graph, segment);
            search->path.count--;
            continue;
        }
        SegmentId next = graph->edges.at[segment->first_edge + visit->edges_done++].to;
        if (graph->segments.at[next].state == SEGMENT_NEW) {
            refusal = open_segment(search, next);
        } else if (graph->segments.at[next].state == SEGMENT_OPEN) {
            search->culprit = find_loop(search, next);
            refusal = REFUSED_LOOP;
        }
    }
    return refusal || graph->segments.at[FIRST_SEGMENT].state == SEGMENT_TIMED ? refusal
                                                                               : REFUSED_NO_PATH;
}

static bool is_extreme(const PathGraph *graph, const PathSegment *segment, const Edge *edge,
                       bool is_slowest) {
    const PathSegment *next = &graph->segments.at[edge->to];
    return next->state == SEGMENT_TIMED &&
           (is_slowest ? edge->most + next->cycles.most == segment->cycles.most
                       : edge->least + next->cycles.least == segment->cycles.least);
}

static Clues trace_path(const PathGraph *graph, Arena *arena, bool is_slowest) {
    Clues clues = {0};
    for (SegmentId id = FIRST_SEGMENT; id != PATH_END;) {
        const PathSegment *segment = &graph->segments.at[id];
        const Edge *edge = &graph->edges.at[segment->first_edge];
        while (!is_extreme(graph, segment, edge, is_slowest))
            edge++;
        collect_clues(graph, id, edge, arena, &clues);
        id = edge->to;
    }
    return clues;
}

// Each branch is listed as it is first met.
static void list_forks(const PathGraph *graph, Arena *arena, Timing *timing) {
    const Timer *timer = graph->timer;
    bool *is_listed = ARENA_ARRAY(timer->arena, bool, timer->steps.count);
    FOR_EACH (segment, &graph->segments) {
        const Step *step = &timer->steps.at[segment->last];
        if (segment->edge_count != 2 || is_listed[segment->last] || step->position.is_in_call ||
            step->position.unit != timer->stretch.unit || step->instruction->flow != FLOW_BRANCH)
            continue;
        const Edge *edges = &graph->edges.at[segment->first_edge];
        const PathSegment *fallen = &graph->segments.at[edges[0].to],
                          *taken = &graph->segments.at[edges[1].to];
        if (fallen->state != SEGMENT_TIMED || taken->state != SEGMENT_TIMED)
            continue;
        is_listed[segment->last] = true;
        VECTOR_PUSH(arena, &timing->forks,
                    (Fork){step->position.item, edges[1].most + taken->cycles.most,
                           edges[0].most + fallen->cycles.most});
    }
}

Timing run_timer(Timer *timer, Arena *clues) {
    find_steps(timer);
    find_live_cells(timer);
    Search search = {0};
    graph_init(&search.graph, timer);
    Refusal refusal = search_paths(&search);
    if (refusal)
        return (Timing){refusal, .refused_at = timer->steps.at[search.culprit].item->where};
    Timing timing = {.cycles = search.graph.segments.at[FIRST_SEGMENT].cycles};
    if (clues) {
        timing.fastest = trace_path(&search.graph, clues, false);
        timing.slowest = trace_path(&search.graph, clues, true);
        list_forks(&search.graph, clues, &timing);
    }
    return timing;
}

Timing time_stretch(Arena *arena, const LinkedFile *file, Stretch stretch) {
    Timer timer = {file, arena_create_within(arena), stretch, .most_work = MAX_WORK,
                   .most_steps = MAX_WORK};
    Timing timing = run_timer(&timer, arena);
    arena_destroy(timer.arena);
    return timing;
}
