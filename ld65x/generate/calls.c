// Expands a call statement. For `draw #5, row` that may be:
//
//     lda #5          ; before: push any spills, and move the arguments to their parameters
//     ldx row
//     jsr draw        ; after: drop stacked arguments, and pull the spills
//
// Each half is a parallel move, which must keep the registers and flags that are live. This file
// only states what goes where; moves/ finds the instructions.
#include "ld65x/analysis/flow/stack_reach.h"
#include "ld65x/generate/builder/job.h"
#include "ld65x/generate/generate.h"
#include "ld65x/input/resolve/widths.h"

typedef struct {
    Generator *generator;
    Site *site;
    const Object *program;
    const Proc *callee;
    Arguments arguments;
} Call;

Operand byte_of_constant(const Link *link, Operand value, uint32_t byte, uint32_t width) {
    if (!value.symbol)
        return (Operand){.addend = (int32_t)((uint32_t)value.addend >> 8 * byte & UINT8_MAX)};
    if (value.part != PART_WHOLE || width == 1)
        return byte ? (Operand){0} : value;
    if (byte && operand_is_zero_page(link, value) && value.addend == 0)
        return (Operand){0};
    value.part = byte ? PART_HIGH : PART_LOW;
    return value;
}

// The low byte of an argument, or with `byte` 1 the high one.
static ByteId argument_byte(Job *job, const Item *argument, uint32_t byte, uint32_t width) {
    unsigned source = argument->form & ARGUMENT_SOURCE;
    unsigned high = (argument->form & ARGUMENT_HIGH) / ARGUMENT_HIGH_A;
    Operand operand = argument->operand;
    if (byte && argument_width(argument) == 1)
        return job_constant(job, (Operand){0});
    if (source == ARGUMENT_VALUE)
        return job_constant(job, byte_of_constant(job->generator->link, operand, byte, width));
    if (source >= ARGUMENT_A)
        return (ByteId)(OLD_A + (byte ? high - 1 : source - ARGUMENT_A));
    return job_read_memory(job, argument_memory(job->generator->link, argument, byte));
}

// The high byte is pushed first, so that a word on the stack is in the usual order.
static void pass_argument(Job *job, const Parameter *parameter, const ByteId *value) {
    uint32_t width = parameter_width(parameter);
    for (uint32_t i = 0; i < width; i++) {
        uint32_t byte = parameter->low.kind == PLACE_STACK ? width - 1 - i : i;
        job_deliver(job, byte ? parameter->high : parameter->low, value[byte]);
    }
}

// Arguments are read from left to right, and pushed from right to left.
static void pass_arguments(const Call *call, Job *job) {
    ByteId values[MAX_ARGUMENTS][2];
    int32_t optional = 0;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const Parameter *parameter = parameter_of_argument(call->program, call->callee, i);
        uint32_t width = parameter_width(parameter);
        for (uint32_t byte = 0; byte < width; byte++)
            values[i][byte] = argument_byte(job, &call->arguments.at[i], byte, width);
        optional += parameter->role == PARAMETER_OPTIONAL;
        if (parameter->low.kind != PLACE_STACK)
            pass_argument(job, parameter, values[i]);
    }
    for (uint32_t i = call->arguments.count; i-- > 0;) {
        const Parameter *parameter = parameter_of_argument(call->program, call->callee, i);
        if (parameter->low.kind == PLACE_STACK)
            pass_argument(job, parameter, values[i]);
    }
    if (proc_count_parameter(call->program, call->callee))
        job_deliver(job, (Place){.kind = PLACE_A},
                    job_constant(job, (Operand){.addend = optional}));
}

// Tells the analysis that the temporary of an omitted parameter holds no value before this call,
// and moves the statement's notes down to the jsr.
static void emit_notes(const Call *call) {
    Parameters omitted =
        omitted_parameters(call->generator->link, call->site->unit, call->site->item);
    FOR_EACH (parameter, &omitted)
        if (parameter->low.kind > PLACE_MEMORY)
            emit_item(call->generator, call->site,
                      (Item){.kind = ITEM_FRESH, .operand = parameter->low.address});
    Arguments notes = site_notes(call->generator, call->site);
    FOR_EACH (note, &notes)
        if (note->kind == ITEM_CALLS || note->kind == ITEM_MASKED)
            VECTOR_PUSH(call->generator->arena, &call->site->code, *note);
}

// Returns the bytes of arguments on the stack.
static uint32_t generate_before(const Call *call) {
    Site *site = call->site;
    bool is_imprecise = node_has(call->generator->graph, site->node, NODE_IMPRECISE);
    Job job =
        job_begin(call->generator, site,
                  is_imprecise ? REGS_ALL : live_at_call(call->generator->liveness, site->node));
    FOR_EACH (spill, &site->spills)
        job_deliver(&job, (Place){.kind = PLACE_STACK}, job_read(&job, *spill));
    pass_arguments(call, &job);
    Plan plan = job_solve(&job);
    job_emit(&job, &plan, (int32_t)job.problem->pushes.count);
    return job.problem->pushes.count - site->spills.count;
}

// A spill would shift what a callee expects to find under its return address.
static void check_spills_are_unseen(const Call *call) {
    Generator *generator = call->generator;
    if (reach_past_call(generator->graph, analyzed_stack_reaches(generator->link),
                        call->site->node) <= 0)
        return;
    report_error(generator->link->diagnostics, site_item(generator, call->site)->where,
                 "this recursive call has to push temporaries, but its callee counts its way to "
                 "what was pushed before");
    report_note(generator->link->diagnostics, NOWHERE,
                "pass those bytes as parameters, as in 8:stack:name");
}

// A callee that reads the data after its jsr finds it by the return address, so nothing may be put
// between the two.
static void check_no_data_follows(const Call *call) {
    const Graph *graph = call->generator->graph;
    NodeId next = call->site->node + 1;
    if (!node_is_data(graph, next) || !node_has(graph, next, NODE_IMPRECISE) ||
        analyzed_stack_reaches(call->generator->link)[callee_routine(graph, next - 1)] <= 0)
        return;
    report_error(
        graph->link->diagnostics, site_item(call->generator, call->site)->where,
        "the code that clears the stack would come between this call and the data after it");
    report_note(graph->link->diagnostics, NOWHERE,
                "make the proc cleanstack, or write the pushes, the jsr and the pulls yourself");
}

static void generate_after(const Call *call, uint32_t stacked) {
    Site *site = call->site;
    if (stacked + site->spills.count == 0)
        return;
    if (site->spills.count)
        check_spills_are_unseen(call);
    // Noted at once, so that the analysis knows which bytes the pulls after it take.
    if (stacked && call->callee->flags & PROC_CLEANSTACK) {
        emit_item(call->generator, site,
                  (Item){.kind = ITEM_STACK_FIX, .pushes = -(int32_t)stacked});
        stacked = 0;
    }
    Job job = job_begin(call->generator, site, live_after(call->generator->liveness, site->node));
    job_pull_junk(&job, stacked);
    for (uint32_t i = site->spills.count; i-- > 0;)
        job_deliver(&job, (Place){site->spills.at[i], PLACE_MEMORY}, job_pull(&job));
    Plan plan = job_solve(&job);
    if (plan.steps.count)
        check_no_data_follows(call);
    job_emit(&job, &plan, -(int32_t)(stacked + site->spills.count));
}

void generate_calls(Generator *generator) {
    const Object *program = &generator->link->program;
    FOR_EACH (site, &generator->sites) {
        if (!site->is_call)
            continue;
        Call call = {generator, site, program,
                     &program->procs.at[callee_of(generator->link, site->unit, site->item)],
                     call_arguments(&program->units.at[site->unit], site->item)};
        uint32_t stacked = generate_before(&call);
        emit_notes(&call);
        site->call = site->code.count;
        const Item *statement = site_item(generator, site);
        emit_instruction(generator, site, statement->instruction, statement->operand);
        generate_after(&call, stacked);
    }
}
