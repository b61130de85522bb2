// Builds the timer's flow graph: a step for each item that the stretch may reach, and where it
// leads. What cannot be timed, such as a jump to unknown code, is only marked, since no path may
// get there.
#include "common/timing/timer.h"

static const PlacedUnit *unit_of(const Timer *timer, UnitId id) {
    return &timer->file->units.at[id];
}

static ItemRef ref_of(const Step *step) {
    return (ItemRef){step->position.unit, step->position.item};
}

static StepId step_at(Timer *timer, Position position, const Item *from) {
    StepId id = names_intern(&timer->positions, (const char *)&position, sizeof position);
    const Items *items = &unit_of(timer, position.unit)->items;
    if (id == timer->steps.count)
        VECTOR_PUSH(timer->arena, &timer->steps,
                    (Step){position, .item = position.item < items->count
                                                 ? &items->at[position.item]
                                                 : from});
    return id;
}

static void add_target(Timer *timer, Step *step, ItemNumber item) {
    ItemRef ref = locate_item(timer->file, item);
    bool is_in_call = step->position.is_in_call || step->instruction->flow == FLOW_CALL;
    StepId target = step_at(timer, (Position){ref.unit, ref.item, is_in_call}, step->item);
    VECTOR_PUSH(timer->arena, &step->targets, target);
}

static const Summary *summary_at(const Timer *timer, ItemNumber item) {
    const LinkedFile *file = timer->file;
    if (!timer->summaries || item == NO_ITEM)
        return NULL;
    uint32_t routine = first_routine_from(file, item);
    bool is_there = routine < file->routines.count && file->routines.at[routine].item == item;
    return is_there && timer->summaries[routine].timing ? &timer->summaries[routine] : NULL;
}

static void add_listed_targets(Timer *timer, Step *step, Traits traits) {
    if (timer->steps.count + timer->target_count + traits.count > timer->most_steps) {
        step->refusal = REFUSED_TOO_LONG;
        return;
    }
    timer->target_count += traits.count;
    FOR_EACH (trait, &traits)
        if (trait->kind == TRAIT_TARGET)
            add_target(timer, step, trait->value);
}

static void add_declared_targets(Timer *timer, Step *step, Traits traits) {
    add_listed_targets(timer, step, traits);
    FOR_EACH (trait, &traits)
        if (trait->kind == TRAIT_SAME_TARGETS) {
            add_listed_targets(timer, step, traits_of(timer->file, trait->value));
            break;
        }
}

static void add_targets(Timer *timer, Step *step, ItemNumber referent, Traits traits) {
    Mode mode = step->instruction->mode;
    bool is_relative = mode == MODE_RELATIVE || mode == MODE_ZP_RELATIVE;
    bool is_direct = is_relative || (mode == MODE_ABS && !step->is_patched);
    if (is_direct && !is_relative && (step->instruction->flow == FLOW_CALL || timer->is_thrifty))
        step->summary = summary_at(timer, referent);
    if (step->summary) {
        step->refusal = step->summary->timing->refusal;
        return;
    }
    if ((is_relative || mode == MODE_ABS) && referent != NO_ITEM)
        add_target(timer, step, referent);
    uint32_t undeclared = step->targets.count;
    if (!is_direct)
        add_declared_targets(timer, step, traits);
    if (step->refusal)
        return;
    if (is_relative && step->is_patched)
        step->refusal = REFUSED_PATCHED;
    else if (is_direct ? !undeclared : mode != MODE_IMPLIED && step->targets.count == undeclared)
        step->refusal = REFUSED_INDIRECT;
}

static bool has_org_notes(const LinkedFile *file, UnitId id) {
    FOR_EACH (note, &file->org_notes)
        if (note->item - file->units.at[id].first_item < file->units.at[id].items.count)
            return true;
    return false;
}

// The unit of RAM that the operand names, or NO_UNIT. Only there does a load give back what was
// stored: a fixed address may be a chip's, and a store into ROM changes nothing.
static UnitId variable_of(const Timer *timer, const Step *step, ItemNumber referent) {
    if (referent == NO_ITEM || !step->instruction->access || step_names_stack(step))
        return NO_UNIT;
    UnitId id = locate_item(timer->file, referent).unit;
    const PlacedUnit *unit = unit_of(timer, id);
    bool is_ram = unit->kind == UNIT_TEMPORARY ||
                  (!(unit->flags & UNIT_PINNED) && unit->area != NO_AREA &&
                   !timer->file->areas.at[unit->area].read_only && !has_org_notes(timer->file, id));
    bool is_inside = step->operand - unit->address < unit->size;
    return is_ram && (is_inside || item_is_indexed(step->item)) ? id : NO_UNIT;
}

static void apply_trait(Step *step, const Trait *trait) {
    switch (trait->kind) {
    case TRAIT_PATCHED_OPERAND: step->is_patched = true; break;
    case TRAIT_PATCHED_OPCODE: step->refusal = REFUSED_PATCHED; break;
    case TRAIT_RELOCATED: step->operand_alignment = trait->value; break;
    case TRAIT_LEADS_OUT: step->refusal = REFUSED_UNSEEN_CODE; break;
    case TRAIT_LEADS_ASTRAY: step->refusal = REFUSED_DATA; break;
    case TRAIT_FAILS_A_CHECK: step->is_failure = true; break;
    default: break;
    }
}

// For bbr and bbs, the address that they branch to.
static uint32_t operand_of(const Timer *timer, const Step *step) {
    ItemRef ref = ref_of(step);
    const Items *items = &unit_of(timer, ref.unit)->items;
    ref.item += ref.item + 1 < items->count && items->at[ref.item + 1].kind == ITEM_DISPLACEMENT;
    return placed_operand(timer->file, ref);
}

// False if it does not run on.
static bool describe_instruction(Timer *timer, Step *step) {
    const LinkedFile *file = timer->file;
    const Instruction *instruction = step->instruction = &INSTRUCTIONS[step->item->instruction];
    ItemNumber number = item_number(file, ref_of(step)), referent = file->referents.at[number];
    uint32_t moves_by = unit_of(timer, step->position.unit)->moves_by;
    step->address = placed_address(file, ref_of(step));
    step->operand = operand_of(timer, step);
    step->alignment = moves_by ? moves_by : PAGE_BYTES;
    Traits traits = traits_of(file, number);
    FOR_EACH (trait, &traits) {
        if (trait->kind == TRAIT_TARGET && VECTOR_LAST(&traits).kind == TRAIT_TARGET)
            break; // only targets are left, and there may be thousands
        apply_trait(step, trait);
        step->stalls = trait->kind == TRAIT_STALLS ? traits : step->stalls;
    }
    timer->reads_stack_pointer |= instruction->mnemonic == OP_TSX;
    if (instruction->flow >= FLOW_BREAK || instruction->mnemonic == OP_WAI)
        step->refusal = REFUSED_INSTRUCTION;
    if (step->refusal || step->is_failure)
        return false;
    if (instruction->flow == FLOW_NEXT)
        step->variable = variable_of(timer, step, referent);
    else
        add_targets(timer, step, referent, traits);
    return instruction->flow == FLOW_NEXT || instruction->flow == FLOW_CALL ||
           (instruction->flow == FLOW_BRANCH && !(step->item->flags & ITEM_ALWAYS));
}

static void describe_bound(Timer *timer, Step *step) {
    uint32_t index = 0;
    while (index < timer->bounds.count && (timer->bounds.at[index].unit != step->position.unit ||
                                           timer->bounds.at[index].item != step->position.item))
        index++;
    Traits traits = traits_of(timer->file, item_number(timer->file, ref_of(step)));
    if (index == MAX_BOUNDS || !traits.count)
        return;
    if (index == timer->bounds.count)
        VECTOR_PUSH(timer->arena, &timer->bounds, ref_of(step));
    step->rounds_cell = (uint8_t)(CELL_COUNT - 1 - index);
    step->operand = traits.at->value < MAX_ROUNDS ? traits.at->value : MAX_ROUNDS;
}

// Control enters a loop when it comes from above its .bound; or to that, from elsewhere.
CellSet loops_entered(const Timer *timer, const Step *from, const Step *to) {
    bool is_local = from->position.unit == to->position.unit &&
                    (from->next == to - timer->steps.at || !from->instruction ||
                     from->instruction->flow != FLOW_CALL);
    CellSet cells = 0;
    for (uint32_t i = 0; i < timer->bounds.count; i++) {
        ItemRef note = timer->bounds.at[i];
        if (note.unit == to->position.unit && note.item <= to->position.item &&
            (is_local ? from->position.item < note.item : note.item == to->position.item))
            cells |= (CellSet)1 << (CELL_COUNT - 1 - i);
    }
    return cells;
}

// False if it does not run on.
static bool describe_other_item(Timer *timer, Step *step) {
    const Item *item = step->item;
    if (item->kind == ITEM_BOUND) {
        describe_bound(timer, step);
    } else if (item_pads_with_nops(item)) {
        step->idle_cycles = item->size * INSTRUCTIONS[OPCODE_NOP].cycles;
    } else if (item->size && item->flags & ITEM_OTHER_CODE) {
        step->refusal = REFUSED_OTHER_CPU;
    } else if (item->size && item->kind != ITEM_DISPLACEMENT) {
        bool is_call = traits_of(timer->file, item_number(timer->file, ref_of(step))).count;
        bool is_opaque = unit_of(timer, step->position.unit)->is_opaque;
        step->refusal = is_call || is_opaque ? REFUSED_UNSEEN_CODE : REFUSED_DATA;
    }
    return !step->refusal && item->kind != ITEM_UNREACHABLE && item->kind != ITEM_TRANSITION;
}

// A stub's first jsr leads to the trampoline, which keeps all registers and does what the stub's
// own jsr and rts seem to. So it counts as a delay. False if this is no such jsr.
static bool describe_stub(const Timer *timer, Step *step) {
    if (!(step->item->flags & ITEM_HIDDEN) ||
        !(unit_of(timer, step->position.unit)->flags & UNIT_THUNK))
        return false;
    uint32_t shown = INSTRUCTIONS[OPCODE_JSR].cycles + INSTRUCTIONS[OPCODE_RTS].cycles;
    FOR_EACH (call, &timer->file->far_calls)
        if (call->thunk == step->position.unit && !call->is_least && call->cycles > shown) {
            step->idle_cycles = call->cycles - shown;
            return true;
        }
    return false;
}

static void run_off_unit(Timer *timer, Step *step) {
    const PlacedUnit *unit = unit_of(timer, step->position.unit);
    UnitId next = unit->falls_into;
    if (next && unit_of(timer, next)->address == unit->address + unit->size)
        step->next = step_at(timer, (Position){next, 0, step->position.is_in_call}, step->item);
    else
        step->refusal = REFUSED_DATA;
}

static bool is_boundary(const Timer *timer, Position position) {
    Stretch stretch = timer->stretch;
    if (position.unit != stretch.unit || stretch.end == NO_END)
        return false;
    const Item *items = unit_of(timer, stretch.unit)->items.at;
    uint32_t after_notes = stretch.end;
    while (after_notes < position.item && item_is_note(&items[after_notes]))
        after_notes++;
    return position.item == stretch.start || position.item == after_notes;
}

static void describe_step(Timer *timer, Step *step) {
    Position here = step->position, next = {here.unit, here.item + 1, here.is_in_call};
    step->is_boundary = is_boundary(timer, here);
    if (step->is_boundary && !here.is_in_call)
        return;
    if (timer->work++ > timer->most_work || timer->steps.count > timer->most_steps)
        step->refusal = REFUSED_TOO_LONG;
    else if (here.item == unit_of(timer, here.unit)->items.count)
        run_off_unit(timer, step);
    else if (describe_stub(timer, step) ||
             (item_is_instruction(step->item) ? describe_instruction(timer, step)
                                              : describe_other_item(timer, step)))
        step->next = step_at(timer, next, step->item);
}

void find_steps(Timer *timer) {
    static const Item NOTHING = {.kind = ITEM_UNREACHABLE};
    Stretch stretch = timer->stretch;
    names_init(&timer->positions, timer->arena);
    VECTOR_PUSH(timer->arena, &timer->steps, (Step){0});
    step_at(timer, (Position){stretch.unit, stretch.start + (stretch.end != NO_END), false},
            &NOTHING);
    for (StepId id = FIRST_STEP; id < timer->steps.count; id++) {
        Step step = timer->steps.at[id];
        describe_step(timer, &step);
        timer->steps.at[id] = step;
    }
}
