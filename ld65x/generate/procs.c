// The prologue and epilogue of a proc. They save and restore the registers that it promises to
// preserve, but only those that it changes and a caller needs. With `cleanstack` the epilogue also
// removes the arguments. Each saved register goes to memory or to the stack; we price every mix of
// the two, and take the cheapest.
//
// A proc with optional parameters gets their count in A. On top of the return address it pushes a
// copy of that count if the epilogue needs one, the count again if the stack is its declared place,
// and then the saved registers.
#include "ld65x/analysis/flow/interrupts.h"
#include "ld65x/analysis/flow/switches.h"
#include "ld65x/generate/builder/job.h"
#include "ld65x/generate/checks/checks.h"
#include "ld65x/generate/generate.h"
#include "ld65x/generate/moves/writer.h"

enum {
    FIRST_ARGUMENT = STACK_PAGE + 3,
    LONGEST_COPIED_EXIT = 8,
};

typedef enum {
    SAVE_ON_STACK,
    SAVE_IN_TEMPORARY,
    SAVE_IN_LOAD, // in the operand of the `lda #` that restores it
} Memory;

typedef struct {
    Generator *generator;
    const Object *program;
    ProcId id;
    const Proc *proc;
    const Parameter *count;
    VECTOR(Site *) entries, exits;
    RegisterSet live; // after the return
    RegisterSet saved;
    RegisterSet in_memory;
    Memory memory;
    Mode mode;
    SymbolId places[REGISTER_COUNT];
    Ticket ticket;
    StackedBytes stacked;
    VectorFacts vector; // of a handler in C
} Frame;

static bool removes_varying_bytes(const Frame *frame) {
    return frame->proc->flags & PROC_CLEANSTACK &&
           proc_has_optional_stack(frame->program, frame->proc);
}

static bool count_is_on_stack(const Frame *frame) {
    return frame->count && frame->count->low.kind == PLACE_STACK &&
           !(frame->proc->flags & PROC_NAKED);
}

static uint32_t stacked_registers(const Frame *frame) {
    return (uint32_t)__builtin_popcount(frame->saved & ~frame->in_memory);
}

static uint32_t entry_pushes(const Frame *frame) {
    if (frame->proc->flags & PROC_NAKED)
        return 0;
    return stacked_registers(frame) + removes_varying_bytes(frame) + count_is_on_stack(frame);
}

static Job entry_job(const Frame *frame, Site *site) {
    Job job = job_begin(frame->generator, site, live_after(frame->generator->liveness, site->node));
    if (removes_varying_bytes(frame))
        job_deliver(&job, (Place){.kind = PLACE_STACK}, OLD_A);
    if (frame->count)
        job_deliver(&job, frame->count->low, OLD_A);
    for (int reg = IN_A; reg < REGISTER_COUNT; reg++) {
        Operand place = {frame->places[reg], frame->memory == SAVE_IN_LOAD, PART_WHOLE};
        if (frame->in_memory & 1 << reg)
            job_add_store(&job, frame->mode, place, (ByteId)(OLD_A + reg));
        else if (frame->saved & 1 << reg)
            job_deliver(&job, (Place){.kind = PLACE_STACK}, (ByteId)(OLD_A + reg));
    }
    return job;
}

// The arguments lie under the return address, which is pulled and then pushed again.
static void remove_fixed_arguments(const Frame *frame, Job *job) {
    uint32_t bytes = proc_fixed_stack_bytes(frame->program, frame->proc);
    if (!(frame->proc->flags & PROC_CLEANSTACK) || removes_varying_bytes(frame) || bytes == 0)
        return;
    ByteId low = job_pull(job);
    ByteId high = job_pull(job);
    job_pull_junk(job, bytes);
    job_deliver(job, (Place){.kind = PLACE_STACK}, high);
    job_deliver(job, (Place){.kind = PLACE_STACK}, low);
    job->problem->terms.keeps_return = true;
}

static Job exit_job(const Frame *frame, Site *site) {
    Job job = job_begin(frame->generator, site, frame->live);
    for (int reg = IN_Y; reg >= IN_A; reg--) {
        bool patched = frame->memory == SAVE_IN_LOAD;
        Source source = {.mode = patched ? MODE_IMMEDIATE : (uint8_t)frame->mode,
                         .only_once = patched};
        if (frame->in_memory & 1 << reg)
            job.problem->terms.wanted[reg] =
                job_add_source(&job, source, (Operand){.symbol = frame->places[reg]});
        else if (frame->saved & 1 << reg)
            job.problem->terms.wanted[reg] = job_pull(&job);
    }
    job_pull_junk(&job, count_is_on_stack(frame));
    remove_fixed_arguments(frame, &job);
    return job;
}

// The last exit. The others jump to its code, or have a copy of it.
static Site *home_exit(const Frame *frame) {
    return VECTOR_LAST(&frame->exits);
}

static uint64_t price(const Frame *frame) {
    Job exit = exit_job(frame, home_exit(frame));
    uint64_t cost = job_solve(&exit).cost;
    FOR_EACH (site, &frame->entries) {
        Job entry = entry_job(frame, *site);
        cost += job_solve(&entry).cost;
    }
    return cost;
}

typedef struct {
    ContextId context;
    bool is_reentrant;
    // It reaches its return address, or beyond, by a pull or a tsx. A push at its entry would shift
    // what it finds there.
    bool reads_callers_stack;
    bool may_be_suspended;
    bool hands_on_stack; // other code takes up its S, and returns as if nothing had been pushed
} Survey;

static Survey survey_proc(const Frame *frame) {
    Generator *generator = frame->generator;
    const Graph *graph = generator->graph;
    const Proc *proc = frame->proc;
    NodeId first = block_of(&graph->blocks, proc->unit, proc->first_item);
    Survey survey = {.is_reentrant = proc->flags & PROC_RECURSIVE};
    bool is_first = true;
    for (NodeId node = first; node < block_of(&graph->blocks, proc->unit, proc->end_item); node++) {
        if (!graph->nodes.at[node].routine)
            continue;
        ContextId context = sole_context(generator, node);
        survey.context = is_first || survey.context == context ? context : NO_CONTEXT;
        is_first = false;
        if (node_block(graph, node)->kind == BLOCK_ENTRY)
            survey.is_reentrant |= generator->is_cyclic[routine_of(graph, node)->component];
        survey.may_be_suspended |= may_be_suspended(graph, graph->nodes.at[node].routine);
        survey.hands_on_stack |=
            routine_switches(graph, graph->nodes.at[node].routine) & SWITCH_MOVES_ITS_S &&
            !(proc->flags & PROC_INTERRUPT);
        survey.reads_callers_stack |=
            analyzed_stack_reaches(generator->link)[graph->nodes.at[node].routine] > 0;
    }
    survey.is_reentrant |=
        !survey.context || (survey.may_be_suspended && !survey.reads_callers_stack);
    return survey;
}

// A reentrant proc must use the stack. For any other, zero page is the best memory, and then
// patching the code. Each subset of the saved registers is priced there.
static void choose_saves(Frame *frame, const Survey *survey) {
    StorageKind storage = available_storage(frame->generator, frame->id);
    frame->mode = storage == STORAGE_ZERO_PAGE ? MODE_ZP : MODE_ABS;
    if (survey->is_reentrant)
        frame->memory = SAVE_ON_STACK;
    else if (storage != STORAGE_ZERO_PAGE && is_writable(frame->generator, home_exit(frame)))
        frame->memory = SAVE_IN_LOAD;
    else
        frame->memory = storage == STORAGE_NONE ? SAVE_ON_STACK : SAVE_IN_TEMPORARY;
    if (frame->memory == SAVE_ON_STACK || !frame->saved)
        return;
    uint64_t best_cost = UINT64_MAX;
    RegisterSet best = frame->saved;
    for (RegisterSet set = 0; set <= REGS_AXY && !survey->reads_callers_stack; set++) {
        frame->in_memory = set;
        uint64_t cost = set & ~frame->saved ? UINT64_MAX : price(frame);
        if (cost < best_cost) {
            best_cost = cost;
            best = set;
        }
    }
    frame->in_memory = best;
}

static void make_places(Frame *frame) {
    static const char *const ROLES[] = {"saved a", "saved x", "saved y"};
    Site *site = home_exit(frame);
    StorageKind storage = available_storage(frame->generator, frame->id);
    for (int reg = IN_A; reg < REGISTER_COUNT; reg++)
        if (frame->in_memory & 1 << reg)
            frame->places[reg] = frame->memory == SAVE_IN_LOAD
                                     ? add_code_label(frame->generator, site)
                                     : add_temporary(frame->generator, site, storage, ROLES[reg]);
}

static ArgumentBytes describe_arguments(const Frame *frame) {
    Parameters parameters = proc_parameters(frame->program, frame->proc);
    ArgumentBytes bytes = {.fixed = proc_fixed_stack_bytes(frame->program, frame->proc),
                           .width = parameter_width(&VECTOR_LAST(&parameters)),
                           .repeats = VECTOR_LAST(&parameters).low.kind == PLACE_STACK};
    for (const Parameter *optional = frame->count + 1; optional <= &VECTOR_LAST(&parameters);
         optional++)
        if ((optional->low.kind == PLACE_STACK) != bytes.repeats)
            VECTOR_PUSH(frame->generator->arena, &bytes.exceptions,
                        (uint32_t)(optional - frame->count));
    return bytes;
}

// A handler in C returns as the ROM that leads to it expects.
static void emit_return(const Frame *frame, Site *site) {
    static const Mnemonic UNDOING[] = {OP_PLA, OP_TAY, OP_PLA, OP_TAX, OP_PLA};
    Generator *generator = frame->generator;
    if (frame->vector.exit) {
        emit_op(generator, site, OP_JMP, MODE_ABS, (Operand){.addend = frame->vector.exit});
    } else if (frame->vector.is_called) {
        emit_op(generator, site, OP_RTS, MODE_IMPLIED, (Operand){0});
    } else {
        for (size_t i = COUNT_OF(UNDOING) + 1 - (size_t)2 * frame->vector.pushed;
             i < COUNT_OF(UNDOING); i++)
            emit_op(generator, site, UNDOING[i], MODE_IMPLIED, (Operand){0});
        emit_instruction(generator, site, site_item(generator, site)->instruction, (Operand){0});
    }
}

static void generate_exit(const Frame *frame, Site *site) {
    Generator *generator = frame->generator;
    Job job = exit_job(frame, site);
    Plan plan = job_solve(&job);
    if (removes_varying_bytes(frame)) {
        Writer writer = writer_for(&generator->solver, &job.problem->terms);
        ArgumentBytes bytes = describe_arguments(frame);
        write_all(&writer, &plan);
        write_variable_drop(&writer, &bytes);
        plan = writer.plan;
    }
    pull_stacked_bytes(generator, site, &frame->stacked);
    emit_watch(generator, site, frame->ticket.at_exit, frame->ticket.key);
    job_emit(&job, &plan, -(int32_t)entry_pushes(frame));
    emit_return(frame, site);
}

// A .return has its own copy of the exit where that is no longer than a jump, or short and faster.
static void generate_exits(const Frame *frame) {
    Generator *generator = frame->generator;
    Site *home = home_exit(frame);
    generate_exit(frame, home);
    uint32_t size = 0;
    FOR_EACH (item, &home->code)
        size += item->size;
    bool copies = home->labels.count == 0 &&
                  size <= (generator->problem.terms.fewest_bytes ? JMP_SIZE : LONGEST_COPIED_EXIT);
    SymbolId label =
        copies || frame->exits.count == 1 ? NO_SYMBOL : add_code_label(generator, home);
    if (label)
        VECTOR_PUSH(generator->arena, &home->labels, (CodeLabel){label, 0});
    FOR_EACH (site, &frame->exits) {
        if (*site != home && copies)
            generate_exit(frame, *site);
        else if (*site != home)
            emit_op(generator, *site, OP_JMP, MODE_ABS, (Operand){.symbol = label});
    }
}

static void generate_entries(const Frame *frame) {
    FOR_EACH (site, &frame->entries) {
        Job job = entry_job(frame, *site);
        Plan plan = job_solve(&job);
        if (site_item(frame->generator, *site)->kind == ITEM_ENTRY)
            emit_item(frame->generator, *site, *site_item(frame->generator, *site));
        job_emit(&job, &plan, (int32_t)job.problem->pushes.count);
        emit_watch(frame->generator, *site, frame->ticket.at_entry, frame->ticket.key);
        push_stacked_bytes(frame->generator, *site, &frame->stacked, stacked_registers(frame));
        if (plan.steps.count == 0 && !frame->ticket.at_entry)
            continue;
        (*site)->after_prologue = add_code_label(frame->generator, *site);
        emit_label(frame->generator, *site, (*site)->after_prologue);
    }
}

// Gives each stack parameter's name the address that, indexed by S after the prologue, reaches it.
static void name_stack_parameters(const Frame *frame) {
    Object *program = &frame->generator->link->program;
    uint32_t next = FIRST_ARGUMENT + entry_pushes(frame);
    Parameters parameters = proc_parameters(program, frame->proc);
    FOR_EACH (parameter, &parameters) {
        uint32_t address =
            parameter == frame->count ? STACK_PAGE + 1 + stacked_registers(frame) : next;
        if (parameter->stack_symbol)
            program->symbols.at[parameter->stack_symbol].value = (int32_t)address;
        if (parameter != frame->count && parameter->low.kind == PLACE_STACK)
            next += parameter_width(parameter);
    }
}

static void find_own_sites(Frame *frame) {
    Generator *generator = frame->generator;
    const Proc *proc = frame->proc;
    frame->entries.count = frame->exits.count = 0;
    for (Site *site = find_site(generator, proc->unit, proc->first_item);
         site && site <= &VECTOR_LAST(&generator->sites) && site->unit == proc->unit &&
         site->item < proc->end_item;
         site++) {
        ItemKind kind = site_item(generator, site)->kind;
        if (site_proc(generator, site) != frame->id)
            continue;
        if (kind == ITEM_PROLOGUE || kind == ITEM_ENTRY)
            VECTOR_PUSH(generator->arena, &frame->entries, site);
        else if (kind == ITEM_EXIT || kind == ITEM_INSTRUCTION)
            VECTOR_PUSH(generator->arena, &frame->exits, site);
    }
}

// One exit's code may serve for all, so each must allow for what holds at any.
static void unify_exits(Frame *frame, ContextId context) {
    Generator *generator = frame->generator;
    bool decimal = false;
    FOR_EACH (site, &frame->exits) {
        frame->live |= live_after(generator->liveness, (*site)->node);
        decimal |= generator->decimal[(*site)->node];
    }
    FOR_EACH (site, &frame->exits) {
        generator->decimal[(*site)->node] = decimal;
        (*site)->context = context;
    }
    if (frame->proc->flags & PROC_INTERRUPT) // the ROM pushes A first, then X and Y
        frame->live = REGS_AXY & REGS_AXY << frame->vector.pushed;
}

static void report_buried_stack(const Frame *frame) {
    Diagnostics *diagnostics = frame->generator->link->diagnostics;
    const Graph *graph = frame->generator->graph;
    NodeId end = block_of(&graph->blocks, frame->proc->unit, frame->proc->end_item);
    bool pulls = false;
    for (NodeId node = graph->blocks.first_of_proc[frame->id]; node < end; node++)
        pulls |= node_has(graph, node, NODE_PULLS_RETURN);
    report_error(
        diagnostics, frame->proc->where, "'%s' %s, but its entry code has to push on top of that",
        proc_name(frame->program, frame->proc),
        pulls ? "pulls its return address" : "or a callee counts its way up the stack from a tsx");
    report_note(diagnostics, NOWHERE, "%smake it naked, and save the registers yourself",
                pulls ? "" : "name the byte as a parameter, as in 8:stack:name; or ");
}

static void report_switched_frame(const Frame *frame) {
    Diagnostics *diagnostics = frame->generator->link->diagnostics;
    report_error(
        diagnostics, frame->proc->where,
        "'%s' saves S for a switch of stacks, so its exit code may not match its entry code",
        proc_name(frame->program, frame->proc));
    report_note(
        diagnostics, NOWHERE,
        "put the specs on a proc that calls it; or make it naked, and save the registers yourself");
}

static void find_vector(Frame *frame) {
    const Graph *graph = frame->generator->graph;
    NodeId entry = node_of_label(graph, frame->proc->symbol);
    Vectors vectors = vectors_of(graph, entry) & ~UNTRACED_VECTOR;
    if (!vectors && node_has(graph, entry, NODE_ADDRESS_TAKEN) && has_rom_vectors(graph->link)) {
        report_error(graph->link->diagnostics, frame->proc->where,
                     "the vector of '%s' is unknown, and with it the way to return",
                     proc_name(frame->program, frame->proc));
        report_note(graph->link->diagnostics, NOWHERE, "store it in that vector by its name");
    }
    frame->vector = describe_vectors(vectors & -vectors);
    for (Vectors rest = vectors; rest; rest &= rest - 1) {
        VectorFacts other = describe_vectors(rest & -rest);
        if (other.exit != frame->vector.exit || other.pushed != frame->vector.pushed ||
            other.is_called != frame->vector.is_called) {
            report_error(
                graph->link->diagnostics, frame->proc->where,
                "'%s' may be stored at both $%04X and $%04X, whose handlers return differently",
                proc_name(frame->program, frame->proc), frame->vector.address, other.address);
            return;
        }
    }
}

static void plan_exits(Frame *frame) {
    Survey survey = survey_proc(frame);
    if (frame->proc->flags & PROC_INTERRUPT && is_from_c(frame->generator->link, frame->proc->unit))
        find_vector(frame);
    unify_exits(frame, survey.context);
    frame->saved = frame->proc->preserves &
                   analyzed_changes(frame->generator->link)->by_proc[frame->id] & frame->live;
    frame->stacked = list_stacked_bytes(frame->generator, frame->id);
    FOR_EACH (site, &frame->entries)
        if (frame->stacked.temporaries.count)
            frame->saved |= frame->stacked.has_copies ||
                                    live_after(frame->generator->liveness, (*site)->node) & REG_A
                                ? REG_A | REG_X
                                : REG_A;
    survey.is_reentrant |=
        frame->saved & REG_X && frame->stacked.temporaries.count; // to reload them
    choose_saves(frame, &survey);
    make_places(frame);
    if (survey.reads_callers_stack && entry_pushes(frame))
        report_buried_stack(frame);
    else if (survey.hands_on_stack && (frame->saved || entry_pushes(frame)))
        report_switched_frame(frame);
}

// Its rts would go astray, and it would save nothing.
static void refuse_plain_handlers(const Generator *generator) {
    const Link *link = generator->link;
    const Graph *graph = generator->graph;
    FOR_EACH (proc, &link->program.procs) {
        if (!proc->unit || !is_from_c(link, proc->unit) || !link->units[proc->unit].kept ||
            proc->flags & PROC_INTERRUPT)
            continue;
        NodeId node = node_of_label(graph, proc->symbol);
        VectorFacts vector = describe_vectors(node ? vectors_of(graph, node) : 0);
        if (!vector.address || vector.is_called || !node_has(graph, node, NODE_CAN_RETURN))
            continue;
        report_error(link->diagnostics, proc->where,
                     "'%s' is stored in the interrupt vector at $%04X, but is no handler",
                     proc_name(&link->program, proc), vector.address);
        report_note(link->diagnostics, NOWHERE, "give it __attribute__((interrupt))");
    }
}

void generate_procs(Generator *generator) {
    const Object *program = &generator->link->program;
    refuse_plain_handlers(generator);
    Frame frame = {0};
    for (ProcId id = 1; id < program->procs.count; id++) {
        const Proc *proc = &program->procs.at[id];
        if (!generator->link->units[proc->unit].kept)
            continue;
        frame = (Frame){generator,
                        program,
                        id,
                        proc,
                        proc_count_parameter(program, proc),
                        .entries = frame.entries,
                        .exits = frame.exits};
        find_own_sites(&frame);
        if (generator->checks && frame.entries.count)
            frame.ticket = issue_ticket(generator, frame.entries.at[0]);
        if (frame.exits.count) {
            plan_exits(&frame);
            generate_exits(&frame);
        }
        generate_entries(&frame);
        name_stack_parameters(&frame);
    }
}
