#include "ld65x/generate/builder/job.h"

#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/moves/writer.h"
#include "ld65x/program/options.h"

Job job_begin(Generator *generator, Site *site, RegisterSet live) {
    const Proc *proc = &generator->link->program.procs.at[site_proc(generator, site)];
    Problem *problem = &generator->problem;
    problem->sources.count = problem->stores.count = problem->pulls.count = problem->pushes.count =
        0;
    generator->sources.count = generator->targets.count = 0;
    problem->terms = (Terms){.cmos = site_is_cmos(generator, site),
                             .fewest_bytes = generator->link->options->fewest_bytes,
                             .spare_stack = proc->flags & PROC_SAVESTACK,
                             .decimal = generator->decimal[site->node],
                             .flags = live & FLAGS_BUT_D};
    for (int reg = IN_A; reg < REGISTER_COUNT; reg++)
        problem->terms.wanted[reg] = live & 1 << reg ? (ByteId)(OLD_A + reg) : NO_BYTE;
    Job job = {.generator = generator, .site = site, .problem = problem};
    while (problem->sources.count < FIRST_SOURCE)
        job_add_source(&job, (Source){.mode = MODE_IMPLIED}, (Operand){0});
    return job;
}

ByteId job_add_source(Job *job, Source source, Operand operand) {
    VECTOR_PUSH(job->generator->arena, &job->problem->sources, source);
    VECTOR_PUSH(job->generator->arena, &job->generator->sources, operand);
    return (ByteId)(job->problem->sources.count - 1);
}

static ByteId find_or_add_source(Job *job, Source source, Operand operand) {
    for (uint32_t byte = FIRST_SOURCE; byte < job->problem->sources.count; byte++) {
        const Source *known = &job->problem->sources.at[byte];
        if (known->mode == source.mode && known->by_next_y == source.by_next_y &&
            !source.only_once && operands_are_equal(job->generator->sources.at[byte], operand))
            return (ByteId)byte;
    }
    return job_add_source(job, source, operand);
}

ByteId job_constant(Job *job, Operand value) {
    if (!value.symbol)
        value.addend &= UINT8_MAX;
    Source source = {.mode = MODE_IMMEDIATE, .is_zero = !value.symbol && !value.addend};
    return find_or_add_source(job, source, value);
}

ByteId job_read_memory(Job *job, MemoryByte memory) {
    bool may_be_chip = may_be_hardware(job->generator->link, memory.address, memory.mode);
    Source source = {.mode = (uint8_t)memory.mode,
                     .by_next_y = memory.by_next_y,
                     .only_once = may_be_chip,
                     .is_in_turn = may_be_chip && memory.mode != MODE_ZP_INDIRECT_Y};
    return find_or_add_source(job, source, memory.address);
}

ByteId job_read(Job *job, Operand variable) {
    Mode mode = narrowest_mode(job->generator->link, variable, MODE_ABS);
    return job_read_memory(job, (MemoryByte){variable, .mode = mode});
}

void job_add_store(Job *job, Mode mode, Operand address, ByteId byte) {
    VECTOR_PUSH(job->generator->arena, &job->problem->stores, (Store){.byte = byte, .mode = mode});
    VECTOR_PUSH(job->generator->arena, &job->generator->targets, address);
}

void job_deliver(Job *job, Place place, ByteId byte) {
    const Source *source = &job->problem->sources.at[byte];
    bool is_there = (source->mode == MODE_ZP || source->mode == MODE_ABS) && !source->only_once &&
                    operands_are_equal(job->generator->sources.at[byte], place.address);
    if (place.kind == PLACE_STACK)
        VECTOR_PUSH(job->generator->arena, &job->problem->pushes, byte);
    else if (place_register(place))
        job->problem->terms.wanted[place.kind - PLACE_A] = byte;
    else if (place_is_memory(place) && !is_there)
        job_add_store(job, narrowest_mode(job->generator->link, place.address, MODE_ABS),
                      place.address, byte);
}

void job_pull_junk(Job *job, uint32_t count) {
    while (count--)
        VECTOR_PUSH(job->generator->arena, &job->problem->pulls, NO_BYTE);
}

ByteId job_pull(Job *job) {
    ByteId byte = job_add_source(job, (Source){.mode = MODE_IMPLIED}, (Operand){0});
    VECTOR_PUSH(job->generator->arena, &job->problem->pulls, byte);
    return byte;
}

// The sources that a store to `target` may overwrite, as a set of ByteIds.
static uint64_t bytes_spoiled_by(const Job *job, Operand target) {
    uint64_t spoiled = 0;
    for (uint32_t byte = FIRST_SOURCE; byte < job->problem->sources.count; byte++)
        if (may_overlap(job->generator, target, job->generator->sources.at[byte],
                        job->problem->sources.at[byte].mode))
            spoiled |= byte_bit(byte);
    return spoiled;
}

static bool is_in_use(const Job *job, Operand execreg) {
    if (holds_a_value(job->generator, execreg))
        return true;
    for (uint32_t slot = 0; slot < job->problem->terms.scratch_count; slot++)
        if (names_address(job->generator, execreg, job->execregs[slot], MODE_ZP))
            return true;
    FOR_EACH (target, &job->generator->targets)
        if (may_overlap(job->generator, execreg, *target, MODE_ABS))
            return true;
    for (uint32_t byte = FIRST_SOURCE; byte < job->problem->sources.count; byte++)
        if (names_address(job->generator, execreg, job->generator->sources.at[byte],
                          job->problem->sources.at[byte].mode))
            return true;
    return false;
}

// The bytes of .execregs belong to the main program, so an interrupt handler gets temporaries. Code
// that several contexts run gets no scratch.
static void choose_scratch(Job *job) {
    Terms *terms = &job->problem->terms;
    Arguments notes = site_notes(job->generator, job->site);
    terms->scratch_count = 0;
    terms->scratch_mode = MODE_ZP;
    FOR_EACH (note, &notes) {
        if (!item_names_execreg(note) || job->site->context != MAIN_CONTEXT)
            continue;
        job->has_execregs = true;
        if (terms->scratch_count < MAX_SCRATCH && !is_in_use(job, note->operand))
            job->execregs[terms->scratch_count++] = note->operand;
    }
    StorageKind storage = available_storage(job->generator, site_proc(job->generator, job->site));
    if (job->has_execregs || !job->site->context || storage == STORAGE_NONE)
        return;
    terms->scratch_count = MAX_SCRATCH;
    terms->scratch_mode = storage == STORAGE_ZERO_PAGE ? MODE_ZP : MODE_ABS;
}

Plan job_solve(Job *job) {
    for (uint32_t i = 0; i < job->problem->stores.count; i++)
        job->problem->stores.at[i].spoils = bytes_spoiled_by(job, job->generator->targets.at[i]);
    choose_scratch(job);
    return solve(&job->generator->solver, job->problem);
}

static Operand scratch_operand(const Job *job, uint32_t slot) {
    if (job->has_execregs)
        return job->execregs[slot];
    Generator *generator = job->generator;
    ScratchPool *pool = &generator->pool;
    ProcId proc = site_proc(generator, job->site);
    if (proc ? pool->proc != proc || pool->context != job->site->context : pool->site != job->site)
        *pool = (ScratchPool){.proc = proc, .context = job->site->context, .site = job->site};
    if (!pool->bytes[slot])
        pool->bytes[slot] =
            add_temporary(generator, job->site, available_storage(generator, proc), "scratch");
    return (Operand){.symbol = pool->bytes[slot]};
}

static Operand step_operand(const Job *job, const Step *step) {
    switch ((OperandKind)step->kind) {
    case OPERAND_SOURCE: return job->generator->sources.at[step->value];
    case OPERAND_STORE: return job->generator->targets.at[step->value];
    case OPERAND_SCRATCH: return scratch_operand(job, step->value);
    default: return (Operand){.addend = (int32_t)step->value};
    }
}

// True if Y may be 255 at the site: false only if its basic block has loaded another number.
static bool y_may_be_last(const Job *job) {
    const Graph *graph = job->generator->graph;
    const Item *load = find_last_write(graph, job->site->node, job->site->item, REG_Y);
    return !load || instruction_of(load)->mode != MODE_IMMEDIATE || load->operand.symbol ||
           (uint8_t)load->operand.addend == UINT8_MAX ||
           item_is_patched(graph, job->site->node, load);
}

static void emit_step(const Job *job, const Step *step) {
    Generator *generator = job->generator;
    Site *site = job->site;
    Operand operand = step_operand(job, step);
    if (step->kind == OPERAND_SOURCE && job->problem->sources.at[step->value].by_next_y &&
        y_may_be_last(job)) {
        if (INSTRUCTIONS[VECTOR_LAST(&site->code).instruction].mnemonic != OP_INY)
            emit_op(generator, site, OP_TYA, MODE_IMPLIED, (Operand){0}); // sets Z from Y
        emit_by_next_y(generator, site, step->instruction, operand);
        return;
    }
    if (INSTRUCTIONS[step->instruction].mode == MODE_IMMEDIATE && operand.symbol) {
        if (job->problem->sources.at[step->value].only_once) {
            // The entry code patches this load, whose label the operand stood in for.
            emit_label(generator, site, operand.symbol);
            operand = (Operand){0};
        } else {
            // An address that is passed is owned by the caller, and by whoever .own names.
            Arguments notes = site_notes(generator, site);
            emit_item(generator, site, (Item){.kind = ITEM_OWN});
            FOR_EACH (note, &notes)
                if (note->kind == ITEM_OWN && note->operand.symbol)
                    emit_item(generator, site, *note);
        }
    }
    emit_instruction(generator, site, step->instruction, operand);
}

void job_emit(Job *job, const Plan *plan, int32_t pushes) {
    FOR_EACH (step, &plan->steps) {
        emit_step(job, step);
        pushes -= INSTRUCTIONS[step->instruction].pushes;
    }
    if (pushes)
        emit_item(job->generator, job->site, (Item){.kind = ITEM_STACK_FIX, .pushes = pushes});
}
