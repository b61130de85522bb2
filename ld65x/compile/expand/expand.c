// First each site is priced in every way that suits it, then the routines are chosen, and then the
// sites are built.
#include "ld65x/compile/expand/expand.h"

#include "ld65x/compile/expand/calls.h"
#include "ld65x/compile/expand/choice.h"
#include "ld65x/compile/expand/rows.h"
#include "ld65x/compile/expand/switches.h"
#include "ld65x/program/exports.h"

#define OP(op) ((uint64_t)1 << (op))
#define DIVISIONS (OP(IR_DIVIDE) | OP(IR_DIVIDE_SIGNED))
#define REMAINDERS (OP(IR_REMAINDER) | OP(IR_REMAINDER_SIGNED))
#define SHIFTS (OP(IR_SHIFT_LEFT) | OP(IR_SHIFT_RIGHT) | OP(IR_SHIFT_RIGHT_SIGNED))
#define COPIES (OP(IR_MOVE) | OP(IR_FILL))
#define FLOATS (OP(IR_FLOAT_TO_INTEGER + 1) - OP(IR_FLOAT_ADD))

static const struct {
    uint64_t ops;
    Way *way;
    unsigned variants;
} WAYS[] = {
    {OP(IR_MULTIPLY), multiply_by_shifts, 1},
    {OP(IR_MULTIPLY), multiply_by_bits, 1},
    {DIVISIONS, divide_by_constant, 1},
    {SHIFTS, shift_in_line, 1},
    {SHIFTS, shift_in_loop, 2},
    {OP(IR_MULTIPLY) | DIVISIONS | SHIFTS, look_up_result, 1},
    {OP(IR_MULTIPLY) | OP(IR_SHIFT_LEFT), look_up_rows, 1},
    {OP(IR_FLOAT_EQUAL) | OP(IR_FLOAT_LESS) | OP(IR_FLOAT_LESS_EQUAL), compare_float_bits, 1},
    {COPIES, copy_in_line, 1},
    {COPIES, copy_in_sweep, SWEEP_VARIANTS},
    {COPIES, copy_in_loop, 1},
};

typedef struct {
    Site site;
    FunctionId function;
    ValueId value;     // where its code goes
    float worth, load; // of a cycle, and of all that it takes, in bytes
    uint32_t number;   // from 1; 0 for a switch
    bool asks_for_table;
    uint32_t rival; // an earlier division of the same dividend, as an index plus 1
} Job;

typedef VECTOR(Job) Jobs;

typedef struct {
    Compilation *compilation;
    Arena *arena;
    Tables *tables;
    Scales scales;
    Jobs jobs, switches; // those of a function stand together
    OptionLists options; // by job
} Expansion;

static bool is_among(IrOp op, uint64_t ops) {
    return op < 64 && ops >> op & 1;
}

static bool needs_expanding(const IrFunction *function, const IrValue *value) {
    if (!is_among(value->op, SHIFTS))
        return is_among(value->op,
                        OP(IR_MULTIPLY) | DIVISIONS | REMAINDERS | FLOATS | COPIES | OP(IR_SWITCH));
    // A loop may be shorter than a long shift by a constant, and a table quicker.
    const IrValue *count = ir_value(function, value->operands[1]);
    return count->op != IR_CONSTANT ||
           (count->number % 8 > 2 && (value->width > 2 || stride_of(function, value)));
}

static Emitter emitter_at(Expansion *expansion, const Job *job, BlockId block) {
    IrFunction *function = function_at(expansion->compilation, job->function)->ir;
    return (Emitter){.compilation = expansion->compilation,
                     .tables = expansion->tables,
                     .scales = &expansion->scales,
                     .site = job->number,
                     .builder = {function, block, ir_value(function, job->value)->where},
                     .worth = job->worth,
                     .runs = 1};
}

// Without `ranges`, only constants and extensions tell anything.
static Range range_of_operand(const IrFunction *function, const Ranges *ranges, ValueId id,
                              BlockId block) {
    const IrValue *value = ir_value(function, id);
    if (value->op == IR_CONSTANT)
        return exact_range(value->width, value->number);
    if (ranges)
        return range_in(ranges, id, block);
    if (value->op != IR_EXTEND && value->op != IR_EXTEND_SIGNED)
        return full_range(value->width);
    Range narrow = full_range(ir_value(function, value->operands[0])->width);
    return range_of_operation(value->op, value->width, narrow, narrow);
}

// Lesser is better as the right operand. A routine of floats leaves its result in the place of the
// left one, so that should be the latest.
static unsigned rank_of(const IrFunction *function, const Site *site, unsigned operand) {
    Range range = site->ranges[operand];
    ValueId id = site->operands[operand].id;
    if (range_is_exact(range))
        return 0;
    if (is_among(site->op, FLOATS))
        return is_among(ir_value(function, id)->op, FLOATS) ? id : 1;
    return least_of(bits_in(range.high), 8 * signed_width(range));
}

static Site site_of(const IrFunction *function, const Ranges *ranges, ValueId id) {
    const IrValue *value = ir_value(function, id);
    Site site = {.op = value->op, .width = value->width, .flags = value->flags & IR_VOLATILE};
    for (uint32_t i = 0; i < value->operand_count; i++) {
        site.operands[i] =
            (Number){value->operands[i], ir_value(function, value->operands[i])->width};
        site.ranges[i] = range_of_operand(function, ranges, value->operands[i], value->block);
    }
    if (ir_is(value, IR_IS_COMMUTATIVE) &&
        rank_of(function, &site, 0) < rank_of(function, &site, 1)) {
        Site unswapped = site;
        for (unsigned i = 0; i < 2; i++) {
            site.operands[i] = unswapped.operands[!i];
            site.ranges[i] = unswapped.ranges[!i];
        }
    }
    if (is_among(site.op, REMAINDERS)) {
        site.op = site.op == IR_REMAINDER ? IR_DIVIDE : IR_DIVIDE_SIGNED;
        site.remainder = id;
    } else {
        site.result = id;
    }
    return site;
}

// Lets an earlier division of the same operands give this one's value too.
static bool joins_rival(Expansion *expansion, const IrFunction *function, const IrGraph *graph,
                        const Job *job) {
    enum {
        MOST_RIVALS = 8
    };
    const Site *site = &job->site;
    uint32_t index = site->width <= MAX_WIDTH / 2 ? job->rival : 0;
    for (unsigned tried = 0; index && expansion->jobs.at && tried < MOST_RIVALS; tried++) {
        Job *rival = &expansion->jobs.at[index - 1];
        ValueId *place = site->result ? &rival->site.result : &rival->site.remainder;
        if (!*place && rival->site.op == site->op &&
            rival->site.operands[1].id == site->operands[1].id &&
            ir_dominates(graph, ir_value(function, rival->value)->block,
                         ir_value(function, job->value)->block)) {
            *place = job->value;
            return true;
        }
        index = rival->rival;
    }
    return false;
}

static bool has_sites(const IrFunction *function) {
    FOR_EACH (block, &function->blocks)
        FOR_EACH (id, &block->code)
            if (needs_expanding(function, ir_value(function, *id)))
                return true;
    return false;
}

static void find_sites(Expansion *expansion, FunctionId id) {
    const Function *owner = function_at(expansion->compilation, id);
    IrFunction *function = owner->ir;
    ir_tidy(function);
    if (!has_sites(function))
        return;
    Arena *scratch = arena_create_within(expansion->arena);
    IrGraph graph = ir_graph(scratch, function);
    ir_estimate_frequencies(function, &graph);
    const Ranges *ranges = function->level == LEVEL_NONE
                               ? NULL
                               : find_ranges(scratch, expansion->compilation, function, &graph);
    const Rows *rows = NULL;
    uint32_t *last_division = ARENA_ARRAY(scratch, uint32_t, function->values.count); // by dividend
    FOR_EACH (block, &graph.order) {
        float worth = worth_of_cycle(owner, ir_block(function, *block)->frequency);
        FOR_EACH (value, &ir_block(function, *block)->code) {
            if (!needs_expanding(function, ir_value(function, *value)))
                continue;
            Job job = {site_of(function, ranges, *value), id, *value, .worth = worth};
            if (ranges && stride_of(function, ir_value(function, *value))) {
                rows = rows ? rows
                            : find_rows(scratch, expansion->compilation, function, &graph, ranges);
                describe_rows(rows, &job.site);
            }
            Emitter emitter = emitter_at(expansion, &job, *block);
            if (is_among(job.site.op, FLOATS))
                simplify_float(&emitter, &job.site);
            if (is_among(job.site.op, DIVISIONS)) {
                job.rival = last_division[job.site.operands[0].id];
                if (joins_rival(expansion, function, &graph, &job))
                    continue;
                last_division[job.site.operands[0].id] = expansion->jobs.count + 1;
            }
            Jobs *list = job.site.op == IR_SWITCH ? &expansion->switches : &expansion->jobs;
            VECTOR_PUSH(expansion->arena, list, job);
        }
    }
    arena_destroy(scratch);
}

static bool price(Expansion *expansion, Job *job, Option *option) {
    Emitter emitter = emitter_at(expansion, job, NO_BLOCK);
    emitter.is_dry = true;
    bool asks = false;
    emitter.asks_for_table = &asks;
    Site site = job->site;
    site.variant = option->variant;
    bool suits = option->way(&emitter, &site);
    option->cost = total_cost(&emitter);
    option->cycles = emitter.cost.cycles;
    job->asks_for_table |= asks;
    return suits && !(asks && expansion->compilation->is_in_assembly);
}

// The best way in line, and each routine that could be better than that.
static OptionList options_of(Expansion *expansion, Job *job) {
    Option in_line = {0};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        for (unsigned k = 0; is_among(job->site.op, WAYS[i].ops) && k < WAYS[i].variants; k++) {
            Option option = {.way = WAYS[i].way, .variant = k};
            if (price(expansion, job, &option) && (!in_line.way || option.cost < in_line.cost))
                in_line = option;
        }
    }
    OptionList options = {0};
    if (in_line.way)
        VECTOR_PUSH(expansion->arena, &options, in_line);
    for (unsigned i = 0; i < ROUTINE_COUNT; i++) {
        Option option = {.way = use_routine, .variant = i, .routine = (RoutineSet)1 << i};
        if (ROUTINES[i].op == family_of(job->site.op) &&
            (!expansion->compilation->is_in_assembly || can_be_copied(&ROUTINES[i])) &&
            price(expansion, job, &option) && (!in_line.way || option.cost < in_line.cost))
            VECTOR_PUSH(expansion->arena, &options, option);
    }
    return options;
}

// A rough count of the bytes of code.
static float size_of_program(const Compilation *compilation) {
    float size = 500;
    FOR_EACH (function, &compilation->functions)
        for (BlockId id = 1; function->ir && id < function->ir->blocks.count; id++)
            size += 3 * (float)ir_block(function->ir, id)->code.count;
    return size;
}

// Frequencies are guesses, and would make slow operations seem worth any number of bytes. But those
// of one family can at most take all of the program's time, and a share of the time is taken to be
// worth as great a share of the size.
static void price_jobs(Expansion *expansion) {
    float most = size_of_program(expansion->compilation), loads[IR_OP_COUNT] = {0};
    FOR_EACH (job, &expansion->jobs) {
        job->number = expansion->options.count + 1;
        OptionList options = options_of(expansion, job);
        VECTOR_PUSH(expansion->arena, &expansion->options, options);
        job->load = job->worth * best_option(&options, ~(RoutineSet)0)->cycles;
        loads[family_of(job->site.op)] += job->load < most ? job->load : most;
    }
    OptionList *options = expansion->options.at;
    FOR_EACH (job, &expansion->jobs) {
        float load = loads[family_of(job->site.op)];
        float share = (job->load > most ? most / job->load : 1) * (load > most ? most / load : 1);
        // Only now is it known how many sites would share a table.
        if (share < 1 || job->asks_for_table) {
            job->worth *= share;
            VECTOR_RELEASE(expansion->arena, options);
            *options = options_of(expansion, job);
        }
        options++;
    }
}

// Builds the jobs of one block, from this one on, and returns the index of the next.
static uint32_t build_block(Expansion *expansion, uint32_t next, RoutineSet routines) {
    const Job *jobs = expansion->jobs.at;
    FunctionId owner = jobs[next].function;
    IrFunction *function = function_at(expansion->compilation, owner)->ir;
    IrBuilder builder = {.function = function,
                         .block = ir_value(function, jobs[next].value)->block};
    Indexes code = ir_take_code(function, builder.block);
    FOR_EACH (id, &code) {
        if (next == expansion->jobs.count || jobs[next].function != owner ||
            jobs[next].value != *id) {
            ir_put(&builder, *id);
            continue;
        }
        const Option *option = best_option(&expansion->options.at[next], routines);
        Emitter emitter = emitter_at(expansion, &jobs[next], builder.block);
        Site site = jobs[next++].site;
        site.variant = option->variant;
        option->way(&emitter, &site);
        builder.block = emitter.builder.block;
        if (!site.width)
            ir_delete(function, *id);
    }
    return next;
}

static bool is_linked(const Link *link, const Routine *routine) {
    SymbolId label = find_export(link, routine->name);
    return label && link->units[link->program.symbols.at[label].unit].kept;
}

// A fragment sees no other statement. So it pays nothing for a routine that C has linked. Unless C
// has settled how to divide, it pays only a share for that, which is slow enough to matter
// anywhere.
static void price_routines(const Compilation *compilation, float prices[ROUTINE_COUNT]) {
    static const float SHARE = 0.125F;
    bool c_divides = false;
    for (unsigned i = 0; i < ROUTINE_COUNT; i++) {
        bool is_free = compilation->is_in_assembly && is_linked(compilation->link, &ROUTINES[i]);
        prices[i] = is_free ? 0 : (float)ROUTINES[i].bytes;
        c_divides |= is_free && ROUTINES[i].op == IR_DIVIDE;
    }
    for (unsigned i = 0; i < ROUTINE_COUNT && compilation->is_in_assembly && !c_divides; i++)
        prices[i] *= ROUTINES[i].op == IR_DIVIDE ? SHARE : 1;
}

void expand_operations(Compilation *compilation) {
    Expansion expansion = {.compilation = compilation,
                           .arena = arena_create_within(compilation->arena)};
    names_init(&expansion.scales.goals, expansion.arena);
    expansion.tables = start_tables(expansion.arena, compilation);
    for (FunctionId id = 1; id < compilation->functions.count; id++)
        if (function_at(compilation, id)->ir)
            find_sites(&expansion, id);
    price_jobs(&expansion);
    float prices[ROUTINE_COUNT] = {0};
    if (expansion.jobs.count)
        price_routines(compilation, prices);
    RoutineSet routines = choose_routines(&expansion.options, prices);
    for (uint32_t next = 0; next < expansion.jobs.count;)
        next = build_block(&expansion, next, routines);
    FOR_EACH (job, &expansion.switches) {
        IrFunction *function = function_at(compilation, job->function)->ir;
        Emitter emitter = emitter_at(&expansion, job, ir_value(function, job->value)->block);
        expand_switch(expansion.arena, &emitter, job->site.ranges[0]);
    }
    FOR_EACH (function, &compilation->functions)
        if (function->ir)
            ir_tidy(function->ir);
    arena_destroy(expansion.arena);
}
