// Follows each step, and hands the few that matter to the checks.
#include "run65/checks/checks.h"

#include "common/inlining.h"
#include "run65/checks/checker.h"

static OpcodeFacts describe_opcode(Opcode opcode) {
    static const uint8_t MOVERS[] = {BRK, JSR, RTI, RTS, TXS, TAS, LAS, PHA,
                                     PHP, PHX, PHY, PLA, PLP, PLX, PLY};
    static const uint8_t STORES[] = {STA, STX, STY, STZ, SAX, SHA, SHX, SHY, ASL, LSR, ROL, ROR,
                                     INC, DEC, TRB, TSB, RMB, SMB, DCP, ISC, RLA, RRA, SLO, SRE};
    bool is_branch = opcode.addressing == REL || opcode.operation == BBX;
    OpcodeFacts facts = {
        .most_cycles = (uint8_t)(opcode.cycles + (is_branch ? 2 : 0)),
        .stores = opcode.addressing > REL && IS_AMONG(opcode.operation, STORES),
        .moves_stack = IS_AMONG(opcode.operation, MOVERS),
    };
    describe_registers(&facts, opcode);
    return facts;
}

static inline void follow_store(Checker *checker, uint16_t address, Cell cell, SlotKind kind) {
    CheckState *now = &checker->now;
    if (address / STACK_BYTES == 1 || cell - CORE_STACK < STACK_BYTES)
        now->stack.slots[address % STACK_BYTES] = (uint8_t)kind;
    if (!innermost_call(checker)->is_in_interrupt)
        checker->stored_at[cell] = checker->serial;
    else if (checker->stored_at[cell] > now->untimed_until)
        now->untimed_until = checker->stored_at[cell];
    if ((checker->marks[cell] & (MARK_CODE | MARK_PATCHED)) == MARK_CODE)
        notice_store_to_code(checker, cell);
}

static void follow_played_store(void *self, Run *run, uint16_t address, Cell cell) {
    (void)run;
    follow_store(self, address, cell, SLOT_PUSHED);
}

static bool is_call(const CallFrame *frame) {
    return frame->kind == FRAME_CALL;
}

// Whether the step has led straight back to where the frame was made.
static bool returns_to(const Checker *checker, const CallFrame *frame) {
    uint16_t length = is_call(frame) ? JMP_SIZE : frame->kind == FRAME_BRK ? 2 : 0;
    return checker->core->pc == (uint16_t)(frame->site + length);
}

static bool is_return(const Step *step) {
    return step->kind == STEP_INSTRUCTION && (step->operation == RTS || step->operation == RTI);
}

// The time of an interrupt is taken off the clocks, as the map has none of it.
static void end_interrupt(Checker *checker, const WatchedCall *call, bool is_judged) {
    CheckState *now = &checker->now;
    now->epoch += !is_judged;
    now->counted = call->start.counted - call->entry_cycles;
    now->in_interrupts = checker->core->cycles - (call->start.elapsed - call->entry_cycles);
}

// Only a call that returns to its caller is judged. True if the step was such a return.
static bool end_calls(Checker *checker, const Step *step) {
    const CallStack *stack = &checker->run->calls;
    CheckState *now = &checker->now;
    uint32_t depth = stack->depth - stack->has_begun + stack->ended_count;
    bool has_returned =
        stack->ended_count == 1 && !stack->has_begun && returns_to(checker, &stack->ended[0]);
    for (uint32_t i = 0; i < stack->ended_count && depth <= MAX_CALL_FRAMES; i++, depth--) {
        const CallFrame *frame = &stack->ended[i];
        WatchedCall *call = &now->calls[depth - 1], *caller = call - 1;
        bool is_judged =
            has_returned && call->began == frame->began && call->start.epoch == now->epoch;
        if (now->stretch_count)
            leave_stretches(checker, depth, is_judged && is_return(step));
        if (is_judged && call->promiser && !has_faulted(checker))
            check_promise(checker, call, frame->kind);
        if (is_judged && call->routine && !has_faulted(checker))
            check_bounds(checker, call);
        caller->excused |= call->excused;
        if (!is_call(frame)) {
            end_interrupt(checker, call, is_judged);
        } else if (!call->has_left_link && call->deepest > caller->deepest) {
            caller->deepest = call->deepest;
            caller->deepest_cell = call->deepest_cell;
        }
    }
    return has_returned;
}

// The map counts a handler as often as it can see it nest, but timing may nest it further.
static bool is_nested(const CallStack *stack) {
    bool is_nmi = stack->frames[stack->depth - 1].kind == FRAME_NMI;
    for (uint32_t i = 1; i + 1 < stack->depth; i++)
        if (!is_call(&stack->frames[i]) && (stack->frames[i].kind == FRAME_NMI) == is_nmi)
            return true;
    return false;
}

static void begin_call(Checker *checker, const Step *step, Cell entry) {
    const CallStack *stack = &checker->run->calls;
    const CallFrame *frame = &stack->frames[stack->depth - 1];
    CheckState *now = &checker->now;
    WatchedCall *call = innermost_call(checker);
    const WatchedCall *caller = call - 1;
    uint32_t routine = entry == NO_CELL ? 0 : checker->routine_at[entry];
    bool is_foreign = !(marks_of(checker, entry) & MARK_CODE);
    if (!is_call(frame) && caller->is_in_interrupt)
        now->untimed_until = checker->serial; // stores in handlers have no serials
    *call = (WatchedCall){
        .start = present_moment(checker),
        .began = frame->began,
        .entry_cycles = step->cycles,
        .routine = routine && !is_foreign ? &checker->file->routines.at[routine - 1] : NULL,
        .depth = now->stack.depth,
        .deepest = now->stack.depth,
        .deepest_cell = step->cell,
        .registers = {step->a, step->x, step->y},
        .is_in_interrupt = caller->is_in_interrupt || !is_call(frame),
        .has_left_link = is_foreign,
        .is_off_map = caller->is_off_map || is_foreign || (!is_call(frame) && is_nested(stack)),
    };
}

// The first instruction of a long branch that has grown skips the second.
static bool skips_own_jump(const Checker *checker, const Step *step) {
    const Item *item = item_numbered(checker->program, item_in_cell(checker->program, step->cell));
    return item && item->kind == ITEM_LONG_BRANCH && item->size == LONG_BRANCH_SIZE;
}

// A branch may lead to the very next instruction, so where it arrives does not tell.
static bool is_taken(const Step *branch) {
    static const uint8_t FLAGS[] = {P_NEGATIVE, P_OVERFLOW, P_CARRY, P_ZERO};
    if (branch->operation == BBX)
        return (branch->accesses[0].value >> (branch->opcode >> 4 & 7) & 1) == branch->opcode >> 7;
    return !(branch->p & FLAGS[branch->opcode >> 6]) == !(branch->opcode & 0x20);
}

static Passage passage_of(const Checker *checker, const Step *step) {
    if (step->kind != STEP_INSTRUCTION)
        return BY_COMPUTING;
    switch (step->operation) {
    case BIF: return is_taken(step) && !skips_own_jump(checker, step) ? BY_JUMPING : BY_FALLING;
    case BBX: return is_taken(step) ? BY_JUMPING : BY_FALLING;
    case BRA:
    case JSR: return BY_JUMPING;
    case JMP: return step->addressing == ABS ? BY_JUMPING : BY_COMPUTING;
    case BRK:
    case RTI:
    case RTS: return BY_COMPUTING;
    default: return BY_FALLING;
    }
}

static void check_arrival(Checker *checker, const Step *step, Cell to, bool has_returned) {
    Arrival arrival = {passage_of(checker, step), step->cell, to, checker->core->pc};
    const CallFrame *ended = &checker->run->calls.ended[0];
    if (has_returned) {
        arrival.passage = is_call(ended) || ended->kind == FRAME_BRK ? BY_FALLING : BY_RESUMING;
        arrival.from = ended->site_cell;
    }
    Marks left = step->kind == STEP_INSTRUCTION ? marks_of(checker, step->cell) : 0;
    Marks reached = marks_of(checker, to);
    if (left & MARK_OTHER_CPU)
        notice_other_cpu(checker, step);
    if (reached & MARK_CHECK_FAILED) { // the map has no path that fails a run-time check
        checker->now.epoch++;
        innermost_call(checker)->is_off_map = true;
    }
    if (left & MARK_LABEL)
        check_label(checker, step);
    if (left & MARK_CALLS && !has_returned && !has_faulted(checker))
        check_targets(checker, step, arrival);
    if (arrival.passage == BY_RESUMING || step->kind == STEP_WAIT)
        return;
    if (!(reached & MARK_CODE) || (left & MARK_OUTWARD && arrival.passage != BY_FALLING))
        innermost_call(checker)->has_left_link = innermost_call(checker)->is_off_map = true;
    if (reached & MARK_UNREACHABLE && !has_faulted(checker))
        check_unreachable(checker, arrival);
    if (!(reached & MARK_CODE) && !has_faulted(checker))
        check_leaving_code(checker, step, arrival);
    if (reached & MARK_STRETCH && !has_faulted(checker))
        pass_stretch_boundary(checker, arrival);
    if (reached & MARK_ROUND && !has_faulted(checker))
        count_round(checker, arrival);
    if (reached & MARK_PROMISE)
        take_promise(checker, to);
    if (reached & MARK_ENTRY && arrival.passage != BY_FALLING && !checker->run->calls.has_begun)
        checker->now.stack.at_entry = checker->now.stack.depth;
}

static bool needs_arrival(Marks left, Marks reached) {
    return (left & MARKS_ON_LEAVING) | (reached & MARKS_ON_ARRIVAL) |
           ((left ^ reached) & MARKS_OF_KIND);
}

// The steps that move S, or begin or end a call.
OUT_OF_LINE static void follow_calls(Checker *checker, const Step *step, Cell to) {
    const CallStack *stack = &checker->run->calls;
    int64_t depth = checker->now.stack.depth;
    if (has_faulted(checker) || checker->core->state == CORE_BAD_OPCODE)
        return;
    check_stack(checker, step);
    if (step->kind == STEP_INSTRUCTION && step->operation == BRK && !has_faulted(checker))
        check_break(checker, step);
    if (has_faulted(checker))
        return;
    bool has_returned = stack->ended_count && end_calls(checker, step);
    if (stack->ended_count && checker->now.breached)
        hand_breaches_up(checker);
    if (stack->has_begun)
        begin_call(checker, step, to);
    Marks left = step->kind == STEP_INSTRUCTION ? marks_of(checker, step->cell) : 0;
    if (needs_arrival(left, marks_of(checker, to)) && !has_faulted(checker))
        check_arrival(checker, step, to, has_returned);
    if (checker->now.stack.depth <= depth || has_faulted(checker))
        return;
    WatchedCall *call = innermost_call(checker);
    if (checker->now.stack.depth > call->deepest) {
        call->deepest = checker->now.stack.depth;
        call->deepest_cell = step->cell;
    }
    if (!call->is_off_map)
        check_program_depth(checker);
}

// The map counts the target of a shared trampoline under the caller that chose it. So the call that
// jumps there has no bounds of its own.
OUT_OF_LINE static void follow_computed_jump(Checker *checker, Cell from, Cell to) {
    const Debuggee *program = checker->program;
    ItemNumber jump = item_in_cell(program, from), target = item_in_cell(program, to);
    if (jump == NO_ITEM || target == NO_ITEM)
        return;
    uint32_t left = program->routine_of_item[jump], reached = program->routine_of_item[target];
    if (left == reached)
        return;
    RoutineCalls calls =
        left == NO_ROUTINE_INDEX ? (RoutineCalls){0} : calls_from(checker->file, left);
    FOR_EACH (call, &calls)
        if (call->to == reached)
            return;
    WatchedCall *call = innermost_call(checker);
    call->has_left_link = true;
    // Only native code can be asked to name the targets of a computed address.
    if (checker->file->units.at[program->unit_of_item[jump]].flags & UNIT_CA65)
        call->is_off_map = true;
}

static void check_step(void *self, Run *run, const Step *step) {
    Checker *checker = self;
    const OpcodeFacts *facts = &checker->facts[step->opcode];
    Cell to = cell_at(checker->core, checker->core->pc);
    checker->now.counted += step->cycles;
    if (step->kind != STEP_INSTRUCTION) {
        if (step->kind == STEP_PLAYED)
            checker->now.breached = 0;
        follow_calls(checker, step, to);
        return;
    }
    if (step->cycles > facts->most_cycles)
        discount_stolen_cycles(checker, step);
    if (checker->now.breached & (facts->reads | facts->writes))
        check_breaches(checker, step);
    if (facts->stores && step->access_count) {
        const BusAccess *store = &step->accesses[step->access_count - 1];
        if (store->cell != NO_CELL)
            follow_store(checker, store->address, store->cell, SLOT_STORED);
        else
            check_lost_store(checker, store);
    }
    if (facts->moves_stack | run->calls.ended_count)
        follow_calls(checker, step, to);
    else if (needs_arrival(marks_of(checker, step->cell), marks_of(checker, to)) &&
             !has_faulted(checker))
        check_arrival(checker, step, to, false);
    if (!run->calls.ended_count && (step->addressing >= IND || step->operation == RTS ||
                                    marks_of(checker, step->cell) & MARK_CALLS))
        follow_computed_jump(checker, step->cell, to);
}

// Code that the system calls may already have changed a transient variable.
static void check_brought_in(Checker *checker) {
    const Debuggee *program = checker->program;
    FOR_EACH (id, &program->phased_units) {
        const PlacedUnit *unit = &checker->file->units.at[*id];
        Cell cell = program->cell_of_item[unit->first_item];
        if (!is_in_memory(program, unit) || !unit->bytes || unit->flags & UNIT_TRANSIENT ||
            (uint64_t)cell + unit->size > program->cell_count ||
            memcmp(checker->core->memory + cell, unit->bytes, unit->size) == 0)
            continue;
        run_fault(checker->run, "phase '%s' has been brought in, but '%s' is not as it was linked",
                  checker->file->phases.at[program->phase].name, unit->name);
        report_note(checker->run->diagnostics, NOWHERE,
                    "something has overwritten the stored phase, or its file is damaged");
        return;
    }
}

// The map's times and depths leave out a path that makes a transition.
static void follow_transition(void *self, Run *run, TransitionStep step) {
    (void)run;
    Checker *checker = self;
    checker->now.epoch++;
    checker->now.stretch_count = 0;
    checker->now.left_code_at = NO_CELL;
    show_marks(checker, step.ends ? step.to : NO_PHASE);
    if (step.ends)
        check_brought_in(checker);
}

static void *save_checks(void *self, Run *run, void *earlier) {
    CheckState *copy = earlier ? earlier : ARENA_NEW(run->arena, CheckState);
    *copy = ((const Checker *)self)->now;
    return copy;
}

static void restore_checks(void *self, Run *run, const void *saved) {
    ((Checker *)self)->now = *(const CheckState *)saved;
    FOR_EACH (bound, &((Checker *)self)->bounds)
        bound->rounds = 0;
    show_marks(self, run->program->phase);
}

void observe_checks(Run *run) {
    const Machine *machine = run->machine;
    Checker *checker = ARENA_NEW(run->arena, Checker);
    checker->run = run;
    checker->core = &machine->core;
    checker->program = run->program;
    checker->file = run->program->file;
    checker->opcodes = machine->core.model == CORE_65C02 ? CMOS_OPCODES : NMOS_OPCODES;
    for (size_t i = 0; i < COUNT_OF(checker->facts); i++)
        checker->facts[i] = describe_opcode(checker->opcodes[i]);
    checker->stored_at = ARENA_ARRAY(run->arena, uint32_t, machine->cell_count);
    checker->now.left_code_at = NO_CELL;
    begin_marks(checker);
    begin_stack(checker);
    Cell start = cell_at(checker->core, checker->core->pc);
    checker->now.calls[0].is_off_map = !(marks_of(checker, start) & MARK_CODE);
    run_observe(run, (Observer){checker, check_step, follow_played_store, .save = save_checks,
                                .restore = restore_checks, .transition = follow_transition});
}
