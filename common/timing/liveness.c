// Finds the cells that can still affect the time at each step, by a backward liveness analysis. The
// search forgets the others, so that paths which differ only in those meet again; without that,
// each `if` would double the paths. To miss a cell makes the answer less precise, but never wrong.
#include "common/timing/timer.h"

static bool names_variable(const Step *step) {
    Mode mode = step->instruction->mode;
    return step->variable && !step->is_patched && step->instruction->access &&
           (mode == MODE_ZP || mode == MODE_ABS);
}

static int32_t area_named(const Timer *timer, const Step *step) {
    return timer->file->units.at[step->variable].area;
}

int cell_of_operand(const Timer *timer, const Step *step) {
    for (uint32_t i = 0; i < timer->variables.count && names_variable(step); i++)
        if (timer->variables.at[i].address == step->operand &&
            timer->variables.at[i].area == area_named(timer, step))
            return FIRST_VARIABLE + (int)i;
    return -1;
}

static CellSet operand_cells(const Timer *timer, const Step *step) {
    int cell = cell_of_operand(timer, step);
    return cell < 0 ? 0 : (CellSet)1 << cell;
}

// Gives the operand a cell, if there is room. Temporaries that share an address are one variable.
static void follow_operand(Timer *timer, const Step *step) {
    if (names_variable(step) && cell_of_operand(timer, step) < 0 &&
        timer->variables.count + timer->bounds.count < CELL_COUNT - FIRST_VARIABLE)
        VECTOR_PUSH(timer->arena, &timer->variables,
                    (Variable){step->operand, area_named(timer, step), true});
    int cell = cell_of_operand(timer, step);
    const PlacedUnit *unit = &timer->file->units.at[step->variable];
    if (cell >= 0 && (unit->kind != UNIT_TEMPORARY || unit->flags & UNIT_PINNED || unit->is_owned))
        timer->variables.at[cell - FIRST_VARIABLE].is_private = false;
}

// What goes on the stack is always followed, as it may be a return address.
static bool is_always_needed(const Step *step) {
    const Instruction *instruction = step->instruction;
    return instruction->flow == FLOW_BRANCH || instruction->pushes > 0 ||
           instruction->mnemonic == OP_TXS ||
           (instruction->access & ACCESS_WRITE && step_names_stack(step));
}

static CellSet live_before(Timer *timer, const Step *step, CellSet after) {
    const Instruction *instruction = step->instruction;
    bool stores = instruction->access & ACCESS_WRITE;
    CellSet writes = instruction->writes | (stores ? operand_cells(timer, step) : 0);
    CellSet live = after & ~writes;
    if (after & writes || is_always_needed(step)) {
        live |= instruction->reads;
        if (instruction->access & ACCESS_READ) {
            follow_operand(timer, step);
            live |= operand_cells(timer, step);
        }
    }
    if (instruction->page_penalty || step->stalls.count || (stores && after >> FIRST_VARIABLE))
        live |= index_of_mode(instruction->mode);
    return live | (step_is_slower_in_decimal(step) ? FLAG_D : 0);
}

static CellSet live_on_way(const Timer *timer, const Step *from, StepId to) {
    const Step *step = &timer->steps.at[to];
    return timer->bounds.count ? step->live & ~loops_entered(timer, from, step) : step->live;
}

// Updates one step, and returns true if anything grew. Calls are not told apart: a return is taken
// to lead to the step after any call.
static bool update(Timer *timer, Step *step, CellSet *after_calls) {
    Flow flow = step->instruction ? step->instruction->flow : FLOW_NEXT;
    if (step->summary)
        flow = flow == FLOW_JUMP ? FLOW_RETURN : FLOW_NEXT;
    CellSet after = flow == FLOW_RETURN ? *after_calls : 0, known_before = *after_calls;
    if (flow == FLOW_CALL)
        *after_calls |= live_on_way(timer, step, step->next);
    else
        after |= live_on_way(timer, step, step->next);
    FOR_EACH (target, &step->targets)
        after |= live_on_way(timer, step, *target);
    CellSet live = step->instruction ? live_before(timer, step, after) : after;
    live |= step->rounds_cell ? (CellSet)1 << step->rounds_cell : 0;
    bool has_grown = live & ~step->live || *after_calls != known_before;
    step->live |= live;
    return has_grown;
}

void find_live_cells(Timer *timer) {
    CellSet after_calls = 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (StepId id = timer->steps.count - 1; id >= FIRST_STEP; id--)
            has_grown |= update(timer, &timer->steps.at[id], &after_calls);
    }
}
