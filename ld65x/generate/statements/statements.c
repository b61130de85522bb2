// Generates the code of all statements that have formulas. It goes through each unit from top to
// bottom, carrying what is known of the registers, so that a statement can use what the code before
// it left.
//
// A statement must seem to change nothing but its target, so it keeps the registers and flags that
// later code reads. Where that code cannot be seen, it keeps X and Y, and any value that the
// program has loaded and not yet used, since that can only be meant for the unseen code.
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/generate/builder/job.h"
#include "ld65x/generate/checks/checks.h"
#include "ld65x/generate/generate.h"
#include "ld65x/generate/moves/writer.h"
#include "ld65x/generate/statements/coder.h"
#include "ld65x/program/target.h"

// What is known on leaving a block.
typedef struct {
    Known fallen, taken;
    NodeId target; // of `taken`, if that differs
    RegisterSet unused;
} Departure;

typedef struct {
    Generator *generator;
    Workshop *workshops;   // by ContextId
    Departure *departures; // by node, from `first`
    NodeId first;
    bool has_decimal_mode;
    const bool *means_decimal; // by node: D must be left as it is
    Workshop **task_workshops; // by the routine where a task begins, if there are switches
    const uint32_t *labels;    // how many, by node
    const Site *run_end;       // those before it have their code
} Walker;

static void push_or_pull_cells(Coder *coder, const CellList *cells, bool pushes, RegisterSet live) {
    if (!cells->count)
        return;
    Job job = job_begin(coder->generator, coder->site, live);
    for (uint32_t i = 0; i < cells->count; i++) {
        Operand cell = cells->at[pushes ? i : cells->count - 1 - i];
        if (pushes)
            job_deliver(&job, (Place){.kind = PLACE_STACK}, job_read(&job, cell));
        else
            job_deliver(&job, (Place){cell, PLACE_MEMORY}, job_pull(&job));
    }
    Plan plan = job_solve(&job);
    job_emit(&job, &plan, pushes ? (int32_t)cells->count : -(int32_t)cells->count);
    coder->known = (Known){0};
}

typedef struct {
    const Item *piece;
    const Term *formula;
    Run run; // of a .let or a choice
    RegisterSet live_before, live_after;
    RegisterSet must_keep;
    RegisterSet reads;
    CellList pushed_cells;
} Statement;

static void begin(Coder *coder, const Statement *statement) {
    push_or_pull_cells(coder, &statement->pushed_cells, true, statement->live_before);
    if (coder->taken.pushes_flags)
        emit_implied(coder, OP_PHP);
    if (coder->taken.pushes_a)
        emit_implied(coder, OP_PHA);
}

static void end(Coder *coder, const Statement *statement) {
    if (coder->known.is_dead)
        return;
    if (coder->taken.pushes_a)
        emit_implied(coder, OP_PLA);
    if (coder->taken.pushes_flags)
        emit_implied(coder, OP_PLP);
    push_or_pull_cells(coder, &statement->pushed_cells, false, statement->live_after);
}

// A check is not to change the rest of the program, so it leaves the index registers as they are.
static RegisterSet kept_registers(const Coder *coder, const Statement *statement) {
    bool is_check = statement->piece->kind == ITEM_CHECK || statement->piece->kind == ITEM_EXPECT;
    return (coder->must_keep | (is_check ? REG_X | REG_Y : 0)) &
           (coder->taken.pushes_a ? REG_X | REG_Y : REGS_AXY);
}

static void write_test(Coder *coder, const Statement *statement, Label *target) {
    if (!coder->taken.pushes_a && !coder->taken.pushes_flags && !statement->pushed_cells.count) {
        branch_on(coder, statement->formula, true, kept_registers(coder, statement), target);
        return;
    }
    Label other = new_code_label();
    branch_on(coder, statement->formula, false, kept_registers(coder, statement), &other);
    end(coder, statement);
    jump(coder, target);
    put_label(coder, &other);
    end(coder, statement);
}

static void write_check(Coder *coder, const Statement *statement) {
    Label passed = new_code_label();
    branch_on(coder, statement->formula, true, kept_registers(coder, statement), &passed);
    if (!coder->known.is_dead) {
        emit_failure(coder->generator, coder->site, statement->piece->reason);
        coder->known = (Known){0};
        coder->written |= FLAGS_BUT_D; // as the handler may return
        coder->needed.pushes_a |= (statement->must_keep & REG_A) != 0;
    }
    put_label(coder, &passed);
    end(coder, statement);
}

static void attempt(Coder *coder, const Statement *statement, Label *target) {
    coder->site->code.count = coder->site->labels.count = 0;

    begin(coder, statement);
    if (statement->piece->kind == ITEM_TEST && !statement->run.count) {
        write_test(coder, statement, target);
    } else if (statement->piece->kind == ITEM_CHECK) {
        write_check(coder, statement);
    } else if (statement->piece->kind == ITEM_EXPECT) {
        write_expectation(coder, statement->formula, kept_registers(coder, statement));
        end(coder, statement);
    } else if (statement->run.count == 1 &&
               suits_decimal_mode(coder->generator, coder->site, statement->run.at[0])) {
        write_in_decimal_mode(coder, statement->run.at[0]);
        end(coder, statement);
    } else {
        write_fragment(coder, lower_run, &statement->run, kept_registers(coder, statement), NULL);
        end(coder, statement);
    }

    coder->needed.pushes_flags |= (coder->written & statement->must_keep & ~REGS_AXY) != 0;
}

// True if the last attempt did without something that it needed.
static bool learn(const Coder *coder, Statement *statement, Precautions *taken) {
    Precautions needed = coder->needed;
    bool is_lacking =
        needed.pushes_a > taken->pushes_a || needed.pushes_flags > taken->pushes_flags;
    *taken = needed;
    const Graph *graph = coder->generator->graph;
    NodeId node = coder->site->node;
    if (!is_lacking && coder->used_cells.count && preempted_task(graph, node) &&
        routine_switches(graph, graph->nodes.at[node].routine) & SWITCH_IN_TWO_TASKS) {
        report_error(graph->link->diagnostics, statement->piece->where,
                     "two tasks may run this at once, and it needs memory for intermediate values");
        report_note(graph->link->diagnostics, node_location(graph, graph->switches->preemption),
                    "this switches between them; give each task its own copy of the code");
        return false;
    }
    uint32_t pushed = statement->pushed_cells.count;
    if (coder->site->context == NO_CONTEXT)
        FOR_EACH (cell, &coder->used_cells)
            list_cell(coder->generator->arena, &statement->pushed_cells, *cell);
    if (statement->pushed_cells.count <= MAX_STACK_ARGUMENT_BYTES / 2)
        return is_lacking || statement->pushed_cells.count > pushed;
    report_error(
        coder->generator->link->diagnostics, statement->piece->where,
        "an interrupt may re-enter this, and its intermediate values are too many for the stack");
    return false;
}

static Statement describe(const Walker *walker, const Site *site, RegisterSet unused) {
    const Generator *generator = walker->generator;
    Effect effect = item_effect(generator->graph, site->node, site->item);
    RegisterSet visible = live_after(generator->visible, site->node);
    Statement statement = {.piece = site_item(generator, site),
                           .live_after = live_after(generator->liveness, site->node),
                           .reads = effect.reads};
    RegisterSet may_spoil = effect.borrows & (RegisterSet) ~(visible | unused);
    statement.must_keep =
        statement.live_after & REGS_TRACKED & (RegisterSet) ~(effect.kills | may_spoil);
    statement.live_before = effect.reads | statement.must_keep;
    statement.must_keep |=
        walker->has_decimal_mode && walker->means_decimal[site->node] ? FLAG_D : 0;
    return statement;
}

static void read_formula(const Generator *generator, const Site *site, Statement *statement) {
    Arguments notes = formula_of(&generator->link->program.units.at[site->unit], site->item);
    statement->formula = build_terms(generator, notes, NULL);
    // The jump into a .while repeats the formula of its test.
    if (INSTRUCTIONS[statement->piece->instruction].flow != FLOW_JUMP)
        check_formula(generator->link, NULL, statement->formula);
}

// A run keeps what its last statement must, but for the registers that it sets.
static Statement describe_run(Walker *walker, const Site *first, RegisterSet unused) {
    const Generator *generator = walker->generator;
    Run run = find_run(generator, first, walker->labels);
    Effect all = {0};
    for (uint32_t i = 0; i < run.count; i++) {
        check_formula(generator->link, run.at[i].target, run.at[i].value);
        Effect effect = item_effect(generator->graph, first[i].node, first[i].item);
        all.reads |= effect.reads;
        all.kills |= effect.kills;
        if (i)
            unused = (RegisterSet)((unused & ~effect.reads) | (effect.kills & REGS_AXY));
    }
    walker->run_end = first + run.count;
    Statement statement = describe(walker, walker->run_end - 1, unused);
    statement.run = run;
    statement.must_keep &= (RegisterSet)~all.kills;
    statement.live_before |= all.reads;
    return statement;
}

// The label must not pass for a table's row, even if no branch is made to it.
static void mark_target(const Generator *generator, const Site *site) {
    SymbolId label = site_item(generator, site)->operand.symbol;
    generator->link->program.symbols.at[label].flags |= SYMBOL_STRUCTURAL;
}

// A choice keeps what any of its statements must, if that is still needed at its end.
static void take_in_choice(Walker *walker, const Site *first, Statement *statement,
                           RegisterSet unused) {
    const Generator *generator = walker->generator;
    const Run *run = &statement->run;
    statement->run = find_choice(generator, first, statement->formula, walker->labels);
    for (uint32_t i = 1; i < run->count; i += 2) {
        check_formula(generator->link, run->at[i].target, run->at[i].value);
        mark_target(generator, first + i - 1);
        Statement arm = describe(walker, first + i, unused);
        statement->live_after = arm.live_after;
        statement->live_before |= arm.live_before;
        statement->must_keep = (statement->must_keep & (arm.live_after | FLAG_D)) | arm.must_keep;
        walker->run_end = first + run->count;
    }
}

// A CMOS CPU clears D when it takes an interrupt, so none is left over there.
static bool may_be_decimal(const Walker *walker, const Site *site) {
    const Generator *generator = walker->generator;
    return walker->has_decimal_mode &&
           (site_is_cmos(generator, site) ? walker->means_decimal : generator->decimal)[site->node];
}

// Tasks that preempt each other do not nest, so pushing the cells cannot keep them apart.
static Workshop *workshop_of(const Walker *walker, const Site *site) {
    RoutineId task = preempted_task(walker->generator->graph, site->node);
    if (!task)
        return &walker->workshops[site->context];
    if (!walker->task_workshops[task])
        walker->task_workshops[task] = ARENA_NEW(walker->generator->arena, Workshop);
    return walker->task_workshops[task];
}

static Departure write_statement(Walker *walker, Site *site, Known known, RegisterSet unused) {
    Generator *generator = walker->generator;
    if (site < walker->run_end)
        return (Departure){.fallen = known};
    bool is_let = site_item(generator, site)->kind == ITEM_LET;
    Statement statement =
        is_let ? describe_run(walker, site, unused) : describe(walker, site, unused);
    if (!is_let && statement.piece->kind != ITEM_DISPATCH)
        read_formula(generator, site, &statement);
    if (statement.piece->kind == ITEM_TEST &&
        INSTRUCTIONS[statement.piece->instruction].flow != FLOW_JUMP)
        take_in_choice(walker, site, &statement, unused);
    Coder start = {generator,
                   site,
                   workshop_of(walker, site),
                   known,
                   statement.must_keep,
                   statement.run.count ? &statement.run : NULL,
                   .may_be_decimal = may_be_decimal(walker, site)};
    start.known.spoiled = 0;
    start.shows = statement.piece->kind == ITEM_EXPECT;
    if (start.shows)
        start.taken = (Precautions){.pushes_a = true, .pushes_flags = true};
    if (statement.piece->kind == ITEM_DISPATCH) {
        write_dispatch(&start, statement.must_keep);
        return (Departure){.target = NO_NODE};
    }
    Coder coder;
    Label target;
    do {
        start.needed = start.taken;
        coder = start;
        target = new_code_label();
        target.operand = statement.piece->operand;
        if (INSTRUCTIONS[statement.piece->instruction].flow != FLOW_JUMP)
            attempt(&coder, &statement, &target);
        else if (!statement.formula || !is_surely_true(&coder, statement.formula))
            jump(&coder, &target);
    } while (learn(&coder, &statement, &start.taken));
    if (statement.piece->kind == ITEM_CHECK ||
        coder.shows) // so that the rest is the same without it
        return (Departure){0};
    if (statement.run.count)
        return (Departure){.fallen = coder.known};
    mark_target(generator, site);
    return (Departure){coder.known, target.known,
                       .target = node_of_label(generator->graph, target.operand.symbol)};
}

// Meets what the predecessors know. There is only one pass, so nothing is known at the top of a
// loop; nor after a call, or where unseen code may enter.
static Known known_on_arrival(const Walker *walker, NodeId node) {
    const Graph *graph = walker->generator->graph;
    Known known = {.is_dead = true};
    if (routine_of(graph, node)->entry == node ||
        node_has(graph, node, NODE_ADDRESS_TAKEN | NODE_IMPRECISE))
        return (Known){0};
    Members predecessors = group_members(&graph->predecessors, node);
    FOR_EACH (from, &predecessors) {
        if (*from < walker->first || *from >= node || graph->nodes.at[*from].callee)
            return (Known){0};
        const Departure *departure = &walker->departures[*from - walker->first];
        if (departure->target == node)
            known = meet(known, &departure->taken);
        if (departure->target != node || *from + 1 == node)
            known = meet(known, &departure->fallen);
    }
    return known.is_dead ? (Known){0} : known;
}

static RegisterSet unused_on_arrival(const Walker *walker, NodeId node) {
    const Graph *graph = walker->generator->graph;
    const Proc *proc = specs_at(graph, node);
    RegisterSet unused = proc ? proc_parameter_registers(graph->program, proc) : 0;
    Members predecessors = group_members(&graph->predecessors, node);
    FOR_EACH (from, &predecessors) {
        if (*from < walker->first || *from >= node)
            continue;
        NodeId callee = graph->nodes.at[*from].callee;
        if (!callee)
            unused |= walker->departures[*from - walker->first].unused;
        else if (specs_at(graph, callee))
            unused |= specs_at(graph, callee)->returns & REGS_AXY;
    }
    return unused;
}

// Updates the set of registers that were loaded and not yet used. A branch on N or Z uses the
// register that set them. A carry counts only if clc or sec set it, and a step of X or Y is no
// load.
static RegisterSet unused_after(const Item *item, Effect effect, const Known *known,
                                RegisterSet unused) {
    Mnemonic mnemonic = INSTRUCTIONS[item->instruction].mnemonic;
    unused &= (RegisterSet) ~(effect.reads | effect.kills);
    if (effect.reads & (FLAG_N | FLAG_Z))
        unused &= (RegisterSet)~known->tested_registers;
    bool sets_carry = item_is_instruction(item) && (mnemonic == OP_CLC || mnemonic == OP_SEC);
    bool counts = item_is_instruction(item) && effect.reads & effect.kills & (REG_X | REG_Y);
    return unused | (counts ? 0 : effect.kills & (sets_carry ? FLAG_C : REGS_AXY));
}

// A unit that runs into this one may end in a `.byte $2c`, which takes two bytes for its operand.
static bool may_be_skipped(const Link *link, UnitId id, const Item *item) {
    const Items *before = &link->program.units.at[link->units[id].falls_from].items;
    uint32_t end = item->offset < POINTER_WIDTH ? before->count : 0;
    while (end && !before->at[end - 1].size)
        end--;
    return end && !item_is_instruction(&before->at[end - 1]);
}

static Departure walk_block(Walker *walker, NodeId node) {
    Generator *generator = walker->generator;
    const Graph *graph = generator->graph;
    const Block *block = node_block(graph, node);
    bool is_seen = block->kind == BLOCK_CODE && !node_has(graph, node, NODE_IMPRECISE) &&
                   !(graph->program->procs.at[block->proc].flags & PROC_SELFMODIFY);
    Departure departure = {.target = NO_NODE};
    if (is_seen)
        departure.fallen = known_on_arrival(walker, node);
    Known *known = &departure.fallen;
    RegisterSet unused = unused_on_arrival(walker, node);
    for (uint32_t i = block->first; i < block->end; i++) {
        const Item *item = &graph->program->units.at[block->unit].items.at[i];
        bool is_patched = graph->patches[slot_of(&graph->blocks, block->unit, i)];
        if (item->kind == ITEM_CHECK && check_is_left_out(generator, block->unit, i))
            break;
        if (item->kind != ITEM_CHECK)
            unused = unused_after(item, item_effect(graph, node, i), known, unused);
        if (item_is_statement(item)) {
            departure =
                write_statement(walker, find_site(generator, block->unit, i), *known, unused);
            break;
        }
        if (item_is_generated_later(item) || !is_seen ||
            may_be_skipped(generator->link, block->unit, item))
            *known = (Known){0};
        else if (item_is_instruction(item))
            observe(generator, known, item->instruction, is_patched ? NULL : &item->operand);
        if (item_is_instruction(item) && generator->decimal[node] &&
            INSTRUCTIONS[item->instruction].reads & FLAG_D)
            known->tested_registers = 0;
    }
    departure.unused = unused;
    return departure;
}

void generate_formulas(Generator *generator) {
    const Graph *graph = generator->graph;
    if (!generator->visible)
        return;
    Walker walker = {generator,
                     ARENA_ARRAY(generator->arena, Workshop, graph->contexts.count),
                     .has_decimal_mode = has_decimal_mode(generator->link),
                     .means_decimal = analyzed_decimal_mode(generator->link, false).after,
                     .labels = count_labels(generator),
                     .run_end = generator->sites.at};
    if (graph->switches)
        walker.task_workshops = ARENA_ARRAY(generator->arena, Workshop *, graph->routines.count);
    for (UnitId id = 1; id < generator->written_units; id++) {
        if (!generator->link->units[id].has_formulas || !blocks_cover(&graph->blocks, id))
            continue;
        NodeId end = block_of(&graph->blocks, id, graph->program->units.at[id].items.count);
        walker.first = block_of(&graph->blocks, id, 0);
        walker.departures = ARENA_ARRAY(generator->arena, Departure, end - walker.first);
        for (NodeId node = walker.first; node < end; node++)
            walker.departures[node - walker.first] = walk_block(&walker, node);
    }
}
