// Does to shadows what each instruction does to values, and judges each use of garbage.
#include "run65/checks/values/values.h"

#include "common/inlining.h"
#include "run65/checks/values/temporaries.h"

#include <string.h>

typedef struct {
    Shadow a, x, y;
    Cause negative, overflow, zero, carry;
} Registers;

// What changes in a run.
typedef struct {
    Registers registers;
    Shadow *memory; // by cell plus one, so that NO_CELL has a sound one
    History history;
} SavedValues;

typedef struct {
    Registers registers;
    Shadow *memory;
    Temporaries temporaries;
    Run *run;
    bool *was_reported; // by code_key
} Values;

typedef enum {
    USE_IN_DECISION,
    USE_IN_ADDRESS,
} Use;

static const Shadow SOUND = {0};

static Shadow *shadow_in(const Values *values, Cell cell) {
    return &values->memory[(Cell)(cell + 1)];
}

// The name of a variable that is defined by its number. Of several, none can be told to be it.
static const Symbol *constant_for(const LinkedFile *file, uint16_t address) {
    const Symbol *found = NULL;
    FOR_EACH (symbol, &file->symbols) {
        if (symbol->kind == SYMBOL_LABEL || symbol->value != address || !*symbol->name)
            continue;
        if (found)
            return NULL;
        found = symbol;
    }
    return found;
}

static void describe_origin(const Values *values, Cause cause, const char **name, Location *where) {
    const Debuggee *program = values->run->program;
    uint32_t index = cause & CAUSE_INDEX;
    if (cause >= CAUSE_UNWRITTEN_TEMPORARY) {
        const PlacedUnit *unit = cause >= CAUSE_ENDED
                                     ? &program->file->units.at[index]
                                     : temporary_named(&values->temporaries, (Name)index);
        *name = arena_format(program->arena, "'%s'", unit->name);
        *where = unit->where;
        return;
    }
    const Core *core = &values->run->machine->core;
    uint16_t address = (uint16_t)index;
    for (unsigned page = CORE_PAGES; page--;)
        if (index - written_cell_at(core, (uint16_t)(page << 8)) < 0x100 &&
            core->write_pages[page] != NO_CELL)
            address = (uint16_t)(page << 8 | (index & 0xff));
    const char *place = name_of_place(program, index, address);
    *name = *place == '$' ? place : arena_format(program->arena, "'%s'", place);
    *where = location_of_cell(program, index);
    const Symbol *constant = *place == '$' ? constant_for(program->file, address) : NULL;
    if (constant)
        *name = arena_format(program->arena, "%s ('%s')", place, constant->name);
}

// These look at a byte before they first write it, and are right whatever they find.
static bool expects_garbage(const Run *run) {
    Location where = location_of_cell(run->program, run->step.cell);
    const char *path = where.origin ? run->program->file->origins.at[where.origin].path : "";
    return strcmp(path, "runtime/targets/any-watch.s") == 0 ||
           strcmp(path, "modload/bind.inc") == 0 || strcmp(path, "modload/demand.inc") == 0;
}

OUT_OF_LINE static void use_garbage(Values *values, Cause cause, Use use) {
    Run *run = values->run;
    bool *was_reported = &values->was_reported[code_key(run->program, run->step.cell)];
    if (cause >= CAUSE_STALE_READ) {
        report_stale_read(&values->temporaries, cause);
    } else if (!*was_reported && run->end != RUN_FAULTED) {
        *was_reported = true;
        if (expects_garbage(run))
            return;
        const char *name;
        Location where;
        describe_origin(values, cause, &name, &where);
        report_plain_warning(run->diagnostics, location_of_cell(run->program, run->step.cell),
                             "%s depends on %s, which was never written",
                             use == USE_IN_DECISION ? "a branch" : "an address", name);
        if (where.origin)
            report_note(run->diagnostics, where, "%s is declared here", name);
        run_backtrace(run);
        diagnostics_flush(run->diagnostics);
    }
}

// Once it is reported the value counts as sound, so that one cause does not fill the screen.
static void decide_on(Values *values, Cause *flag) {
    if (*flag)
        use_garbage(values, *flag, USE_IN_DECISION);
    *flag = 0;
}

static Name use_in_address(Values *values, Shadow *shadow) {
    if (shadow->cause) {
        use_garbage(values, shadow->cause, USE_IN_ADDRESS);
        *shadow = computed_from(*shadow, SOUND, 0);
    }
    return shadow->name;
}

static bool has_ended(Shadow shadow) {
    return shadow.cause >= CAUSE_ENDED && shadow.cause < CAUSE_STALE_READ;
}

static Shadow load(Values *values, const BusAccess *access, Route route) {
    Shadow shadow = *shadow_in(values, access->cell);
    if (has_ended(shadow))
        return note_ended_read(&values->temporaries, access, shadow.cause);
    return holds_temporary(&values->temporaries, access->cell)
               ? read_shared_byte(&values->temporaries, access, route, shadow)
               : shadow;
}

// Entry code saves a register whatever it holds, in a byte of .execregs or in an operand.
static bool is_saving_register(const Run *run) {
    ItemNumber number = item_in_cell(run->program, run->step.cell);
    if (number == NO_ITEM)
        return false;
    const Item *item = item_numbered(run->program, number);
    const PlacedUnit *unit = &run->program->file->units.at[run->program->unit_of_item[number]];
    return item->flags & ITEM_GENERATED && locations_are_equal(item->where, unit->where);
}

// A stale value is used if it goes to a device. One in a variable may only be parked there by a
// handler or by entry code, or be the unfilled rest of a buffer or of a byte; otherwise that is a
// use too.
OUT_OF_LINE static void store_stale(Values *values, const BusAccess *access, Shadow shadow) {
    const Temporaries *temporaries = &values->temporaries;
    if (access->cell == NO_CELL ||
        (access->purpose == FOR_OPERAND && access->address >> 8 != CORE_STACK >> 8 &&
         !holds_temporary(temporaries, access->cell) && shadow.garbage == UINT8_MAX &&
         is_direct_stale_read(temporaries, shadow.cause) &&
         !current_interrupt(&values->run->calls) && !is_saving_register(values->run)))
        report_stale_read(temporaries, shadow.cause);
}

static void store(Values *values, const BusAccess *access, Route route, Shadow shadow) {
    if (shadow.cause >= CAUSE_STALE_READ)
        store_stale(values, access, shadow);
    if (access->cell == NO_CELL)
        return;
    *shadow_in(values, access->cell) = shadow;
    if (holds_temporary(&values->temporaries, access->cell))
        write_shared_byte(&values->temporaries, access, route, shadow);
}

static Shadow *operand_byte(const Values *values, const Step *step, unsigned offset) {
    bool is_in_page = (step->address & 0xff) + offset <= 0xff && step->cell != NO_CELL;
    return shadow_in(values, is_in_page ? step->cell + offset
                                        : cell_at(&values->run->machine->core,
                                                  (uint16_t)(step->address + offset)));
}

// For the two bytes of a pointer or a return address.
static Route load_address(Values *values, const BusAccess *accesses, Route route) {
    Shadow low = load(values, &accesses[0], route), high = load(values, &accesses[1], route);
    return (Route){use_in_address(values, &low), use_in_address(values, &high),
                   .is_indirect = true};
}

static Route find_route(Values *values, const Step *step) {
    Registers *r = &values->registers;
    Route route = {.low = use_in_address(values, operand_byte(values, step, 1))};
    if (step->size > 2)
        route.high = use_in_address(values, operand_byte(values, step, 2));
    switch (step->addressing) {
    case ZPX:
    case ABX: route.index = use_in_address(values, &r->x); return route;
    case IZY: route = load_address(values, step->accesses, route); // fall through
    case ZPY:
    case ABY: route.index = use_in_address(values, &r->y); return route;
    case IZX:
    case IAX: route.index = use_in_address(values, &r->x); // fall through
    case IZP:
    case IND: return load_address(values, step->accesses, route);
    default: return route;
    }
}

static Shadow tested(Registers *r, Shadow shadow, unsigned value) {
    r->negative = r->zero = 0;
    if (shadow.cause) {
        r->negative = cause_in_bits(shadow, 0x80);
        r->zero = cause_of_zero_test(shadow, value);
    }
    return shadow;
}

static void compare(Registers *r, Shadow left, unsigned left_value, Shadow right,
                    unsigned right_value) {
    r->negative = r->zero = r->carry = 0;
    if (!left.cause && !right.cause)
        return;
    Shadow either = computed_from(left, right, left.garbage | right.garbage);
    r->negative = either.cause;
    r->zero = cause_of_zero_test(either, left_value ^ right_value);
    bool is_settled = (left_value & (uint8_t)~left.garbage) >= (right_value | right.garbage) ||
                      (left_value | left.garbage) < (right_value & (uint8_t)~right.garbage);
    r->carry = is_settled ? 0 : either.cause;
}

static void add(Registers *r, Shadow operand, unsigned sum) {
    r->a = tested(r, shadow_of_sum(shadow_of_sum(r->a, operand), shadow_of_flag(r->carry, 1)), sum);
    r->carry = r->overflow = r->a.cause;
}

static Shadow shifted(Registers *r, Operation operation, Shadow shadow, unsigned result) {
    bool is_left = operation == ASL || operation == ROL;
    Shadow in =
        shadow_of_flag(operation == ROL || operation == ROR ? r->carry : 0, is_left ? 1 : 0x80);
    r->carry = cause_in_bits(shadow, is_left ? 0x80 : 1);
    unsigned garbage = is_left ? shadow.garbage * 2U : shadow.garbage / 2U;
    return tested(r, computed_from(shadow, in, garbage | in.garbage), result);
}

static Shadow counted(Registers *r, Shadow shadow, unsigned result) {
    return tested(r, shadow_of_sum(shadow, SOUND), result);
}

static Shadow shadow_of_flags(const Registers *r) {
    Cause cause = graver(graver(r->negative, r->overflow), graver(r->zero, r->carry));
    return (Shadow){.garbage = (r->negative ? P_NEGATIVE : 0) | (r->overflow ? P_OVERFLOW : 0) |
                               (r->zero ? P_ZERO : 0) | (r->carry ? P_CARRY : 0),
                    .cause = cause};
}

static void set_flags(Registers *r, Shadow shadow) {
    r->negative = cause_in_bits(shadow, P_NEGATIVE);
    r->overflow = cause_in_bits(shadow, P_OVERFLOW);
    r->zero = cause_in_bits(shadow, P_ZERO);
    r->carry = cause_in_bits(shadow, P_CARRY);
}

// The return address, and then the flags if there is a third.
static void push_frame(Values *values, const Step *step) {
    for (uint32_t i = 0; i < step->access_count && step->accesses[i].is_write; i++)
        store(values, &step->accesses[i], (Route){0},
              i < 2 ? SOUND : shadow_of_flags(&values->registers));
}

static void return_from_interrupt(Values *values, const Step *step) {
    const Run *run = values->run;
    set_flags(&values->registers, load(values, &step->accesses[0], (Route){0}));
    load_address(values, &step->accesses[1], (Route){0});
    for (uint32_t i = 0; i < run->calls.ended_count; i++)
        if (run->calls.ended[i].site == run->machine->core.pc)
            values->temporaries.history.last_return = run->machine->core.cycles;
}

// An instruction with its operand: in memory, immediate, or A.
typedef struct {
    const Step *step;
    const BusAccess *last; // the write, if there is one
    Route route;
    Shadow shadow;
    unsigned value;
} Work;

static void put_result(Values *values, const Work *work, Shadow shadow) {
    if (work->step->addressing == ACC)
        values->registers.a = shadow;
    else
        store(values, work->last, work->route, shadow);
}

// These are rare, so all that they change is garbage if anything that they may read is.
OUT_OF_LINE static void follow_undocumented(Values *values, Work work) {
    Registers *r = &values->registers;
    Operation operation = work.step->operation;
    Shadow operand = shadow_of_sum(work.shadow, SOUND), with_a = shadow_of_sum(operand, r->a);
    unsigned a = values->run->machine->core.a;
    // clang-format off
    switch (operation) {
    case SKP: case JAM: break;
    case LAX: case LAS: r->a = r->x = tested(r, work.shadow, a); break;
    case LXA: r->a = r->x = tested(r, shadow_of_and(r->a, work.step->a, operand, work.value), a); break;
    case SAX: put_result(values, &work, shadow_of_and(r->a, work.step->a, r->x, work.step->x)); break;
    case SHA: case SHX: case SHY: case TAS: put_result(values, &work, SOUND); break;
    case AXS: r->x = shadow_of_and(r->a, work.step->a, r->x, work.step->x);
              compare(r, r->x, work.step->a & work.step->x, operand, work.value);
              r->x = shadow_of_sum(r->x, operand); break;
    case ANC: case ANE: case ALR: case ARR:
        r->a = tested(r, shadow_of_and(r->a, work.step->a, operand, work.value), a);
        r->carry = operation == ANE ? r->carry : r->negative;
        if (operation == ALR || operation == ARR)
            r->a = shifted(r, LSR, r->a, a);
        break;
    case USB: add(r, operand, a); break;
    case DCP: put_result(values, &work, operand);
              compare(r, r->a, a, operand, work.last->value); break;
    case ISC: put_result(values, &work, operand); add(r, operand, a); break;
    case RRA: operand = shifted(r, ROR, work.shadow, 0);
              put_result(values, &work, operand); add(r, operand, a); break;
    default:
        operand = shifted(r, operation == SLO ? ASL : operation == RLA ? ROL : LSR, work.shadow, 0);
        put_result(values, &work, operand);
        r->a = tested(r, computed_from(with_a, operand, r->a.garbage | operand.garbage), a);
    }
    // clang-format on
}

static void follow_bit_instruction(Values *values, const Work *work) {
    Registers *r = &values->registers;
    const Step *step = work->step;
    unsigned bit = 1U << (step->opcode >> 4 & 7);
    Shadow shadow = work->shadow;
    if (step->operation == BBX) {
        decide_on(values, &(Cause){cause_in_bits(shadow, bit)});
        return;
    }
    if (step->operation == RMB || step->operation == SMB) {
        put_result(values, work, computed_from(shadow, SOUND, shadow.garbage & ~bit));
        return;
    }
    r->zero = cause_of_zero_test(shadow_of_and(r->a, step->a, shadow, work->value),
                                 step->a & work->value);
    if (step->operation != BIT) {
        unsigned value = step->operation == TSB ? ~work->value : work->value;
        put_result(values, work, shadow_of_and(r->a, ~(unsigned)step->a, shadow, value));
    } else if (step->addressing != IMM) {
        r->negative = cause_in_bits(shadow, P_NEGATIVE);
        r->overflow = cause_in_bits(shadow, P_OVERFLOW);
    }
}

static void follow_with_operand(Values *values, const Step *step, const Core *core) {
    Registers *r = &values->registers;
    Work work = {step, step->accesses, .shadow = r->a, .value = step->a};
    unsigned result = core->a;
    if (step->addressing == IMM) {
        work.shadow = *operand_byte(values, step, 1);
        work.value = step->operand;
    } else if (step->addressing != ACC) {
        work.route = find_route(values, step);
        if (step->operation == JMP)
            return;
        const BusAccess *first = &step->accesses[work.route.is_indirect ? 2 : 0];
        work.last = &step->accesses[step->access_count - 1];
        work.value = first->value;
        result = work.last->value;
        if (!first->is_write)
            work.shadow = load(values, first, work.route);
    }
    Shadow m = work.shadow;
    // clang-format off
    switch (step->operation) {
    case LDA: r->a = tested(r, m, work.value); break;
    case LDX: r->x = tested(r, m, work.value); break;
    case LDY: r->y = tested(r, m, work.value); break;
    case STA: store(values, work.last, work.route, r->a); break;
    case STX: store(values, work.last, work.route, r->x); break;
    case STY: store(values, work.last, work.route, r->y); break;
    case STZ: store(values, work.last, work.route, SOUND); break;
    case AND: r->a = tested(r, shadow_of_and(r->a, step->a, m, work.value), core->a); break;
    case ORA: r->a = tested(r, shadow_of_and(r->a, ~(unsigned)step->a, m, ~work.value), core->a); break;
    case EOR: r->a = tested(r, computed_from(r->a, m, r->a.garbage | m.garbage), core->a); break;
    case ADC: case SBC: add(r, m, core->a); break;
    case CMP: compare(r, r->a, step->a, m, work.value); break;
    case CPX: compare(r, r->x, step->x, m, work.value); break;
    case CPY: compare(r, r->y, step->y, m, work.value); break;
    case INC: case DEC: put_result(values, &work, counted(r, m, result)); break;
    case ASL: case ROL: case LSR: case ROR:
        put_result(values, &work, shifted(r, step->operation, m, result)); break;
    case BIT: case BBX: case RMB: case SMB: case TRB: case TSB:
        follow_bit_instruction(values, &work); break;
    case JSR: push_frame(values, step); break;
    case NOP: break;
    default: follow_undocumented(values, work);
    }
    // clang-format on
}

static void follow_implied(Values *values, const Step *step, const Core *core) {
    Registers *r = &values->registers;
    const BusAccess *stack = step->accesses;
    const Route unnamed = {0};
    // clang-format off
    switch (step->operation) {
    case INX: case DEX: r->x = counted(r, r->x, core->x); break;
    case INY: case DEY: r->y = counted(r, r->y, core->y); break;
    case TAX: r->x = tested(r, r->a, core->x); break;
    case TAY: r->y = tested(r, r->a, core->y); break;
    case TXA: r->a = tested(r, r->x, core->a); break;
    case TYA: r->a = tested(r, r->y, core->a); break;
    case TSX: r->x = tested(r, SOUND, core->x); break;
    case TXS: use_in_address(values, &r->x); break;
    case CLC: case SEC: r->carry = 0; break;
    case CLV: r->overflow = 0; break;
    case PHA: store(values, stack, unnamed, r->a); break;
    case PHX: store(values, stack, unnamed, r->x); break;
    case PHY: store(values, stack, unnamed, r->y); break;
    case PHP: store(values, stack, unnamed, shadow_of_flags(r)); break;
    case PLA: r->a = tested(r, load(values, stack, unnamed), core->a); break;
    case PLX: r->x = tested(r, load(values, stack, unnamed), core->x); break;
    case PLY: r->y = tested(r, load(values, stack, unnamed), core->y); break;
    case PLP: set_flags(r, load(values, stack, unnamed)); break;
    case RTS: load_address(values, stack, unnamed); break;
    case RTI: return_from_interrupt(values, step); break;
    case BRK: push_frame(values, step); break;
    default: break;
    }
    // clang-format on
}

// Which registers a played routine reads is not known. It is taken to use an A that it leaves as it
// was, or exits with, and to leave nothing but sound values.
OUT_OF_LINE static void follow_other_step(Values *values, const Step *step) {
    const Run *run = values->run;
    Registers *r = &values->registers;
    if (step->kind == STEP_IRQ || step->kind == STEP_NMI)
        push_frame(values, step);
    if (step->kind != STEP_PLAYED)
        return;
    const Core *core = &run->machine->core;
    bool ends_interrupt = run->calls.ended_count && run->calls.ended[0].kind >= FRAME_BRK;
    if (r->a.cause >= CAUSE_STALE_READ && core->a == step->a && !ends_interrupt &&
        !current_interrupt(&run->calls))
        report_stale_read(&values->temporaries, r->a.cause);
    *r = (Registers){.a.name = core->a == step->a ? r->a.name : NO_NAME,
                     .x.name = core->x == step->x ? r->x.name : NO_NAME,
                     .y.name = core->y == step->y ? r->y.name : NO_NAME};
}

FLATTENED static void follow_step(void *self, Run *run, const Step *step) {
    Values *values = self;
    Registers *r = &values->registers;
    const Core *core = &run->machine->core;
    if (step->kind != STEP_INSTRUCTION) {
        follow_other_step(values, step);
    } else if (step->operation == BIF) {
        Cause *const flags[] = {&r->negative, &r->overflow, &r->carry, &r->zero};
        if (r->negative | r->overflow | r->carry | r->zero)
            decide_on(values, flags[step->opcode >> 6]);
    } else if (core->state == CORE_BAD_OPCODE) {
        return;
    } else if (step->addressing == IMP) {
        follow_implied(values, step, core);
    } else if (step->addressing != REL) {
        follow_with_operand(values, step, core);
    }
}

static void follow_played_write(void *self, Run *run, uint16_t address, Cell cell) {
    Values *values = self;
    Name name = name_in_item(&values->temporaries, item_in_cell(run->program, cell));
    store(values, &(BusAccess){cell, .address = address}, (Route){.is_indirect = true},
          (Shadow){.name = name});
}

// A system reads pinned memory of its own accord, as when it scrolls the screen.
static void follow_played_read(void *self, Run *run, Cell cell) {
    Values *values = self;
    Cause cause = shadow_in(values, cell)->cause;
    if (has_ended(*shadow_in(values, cell)) &&
        !(run->program->file->units.at[cause & CAUSE_INDEX].flags & UNIT_PINNED))
        cause = note_ended_read(&values->temporaries, &(BusAccess){.cell = cell}, cause).cause;
    if (cause >= CAUSE_STALE_READ)
        report_stale_read(&values->temporaries, cause);
}

static void *save_values(void *self, Run *run, void *earlier) {
    const Values *values = self;
    SavedValues *saved = earlier;
    if (!saved) {
        saved = ARENA_NEW(run->arena, SavedValues);
        saved->memory = ARENA_ARRAY(run->arena, Shadow, run->machine->ram_count);
    }
    saved->registers = values->registers;
    memcpy(saved->memory, shadow_in(values, 0), run->machine->ram_count * sizeof(Shadow));
    copy_history(&values->temporaries, &saved->history, &values->temporaries.history);
    return saved;
}

static void restore_values(void *self, Run *run, const void *copy) {
    Values *values = self;
    const SavedValues *saved = copy;
    values->registers = saved->registers;
    memcpy(shadow_in(values, 0), saved->memory, run->machine->ram_count * sizeof(Shadow));
    copy_history(&values->temporaries, &values->temporaries.history, &saved->history);
}

// Code that is copied to where it runs takes its shadows along, so they start where it is stored.
static void name_operands(Values *values, const PlacedUnit *unit) {
    const Machine *machine = values->run->machine;
    const Debuggee *program = values->run->program;
    bool is_copied = !unit->phases && unit->load_area != NO_AREA &&
                     (unit->load_area != unit->area || unit->load_address != unit->address);
    for (uint32_t i = 0; i < unit->items.count; i++) {
        const Item *item = &unit->items.at[i];
        Name name = name_in_item(&values->temporaries, unit->first_item + i);
        if (!name)
            continue;
        Cell first = program->cell_of_item[unit->first_item + i];
        uint32_t stored = unit->load_address + item->offset;
        if (is_copied ||
            placed_address(program->file, (ItemRef){(UnitId)(unit - program->file->units.at), i}) !=
                unit->address + item->offset)
            first = unit->load_area != NO_AREA && machine->type->cell_of
                        ? machine->type->cell_of(machine, &program->file->areas.at[unit->load_area],
                                                 stored)
                        : stored;
        for (uint32_t byte = item_is_instruction(item); byte < item->size; byte++)
            if ((uint64_t)first + byte < machine->cell_count)
                shadow_in(values, first + byte)->name = name;
    }
}

static void fill_shadows(Values *values, const PlacedUnit *unit, Cause cause) {
    Cell first = values->run->program->cell_of_item[unit->first_item];
    for (Cell cell = first; cell - first < unit->size && cell < values->run->machine->ram_count;
         cell++)
        *shadow_in(values, cell) = (Shadow){
            .garbage = cause ? UINT8_MAX : 0,
            .cause = cause == CAUSE_UNWRITTEN_CELL ? cause + cell : cause,
        };
}

// A transient variable holds nothing until the loader or the program writes it. What is brought in
// is as it was linked, whichever way its bytes came.
static void follow_transition(void *self, Run *run, TransitionStep step) {
    Values *values = self;
    const Debuggee *program = run->program;
    FOR_EACH (id, &program->phased_units) {
        const PlacedUnit *unit = &program->file->units.at[*id];
        if (step.begins && unit->flags & UNIT_TRANSIENT && is_in_memory(program, unit))
            fill_shadows(values, unit, CAUSE_ENDED + *id);
    }
    FOR_EACH (id, &program->phased_units) {
        const PlacedUnit *unit = &program->file->units.at[*id];
        if (!(unit->phases & PHASE_BIT(step.to)))
            continue;
        if (step.begins && !unit->bytes && run->phases_seen) {
            fill_shadows(values, unit,
                         unit->phases & run->phases_seen ? CAUSE_ENDED + *id
                                                         : CAUSE_UNWRITTEN_CELL);
        } else if (step.ends && unit->bytes) {
            fill_shadows(values, unit, 0);
            name_operands(values, unit);
        }
    }
}

void observe_values(Run *run) {
    const Machine *machine = run->machine;
    Values *values = ARENA_NEW(run->arena, Values);
    values->run = run;
    values->memory = ARENA_ARRAY(run->arena, Shadow, machine->cell_count + 1);
    values->was_reported = ARENA_ARRAY(run->arena, bool, code_key_count(run->program));
    for (Cell cell = 0; cell < machine->ram_count; cell++)
        *shadow_in(values, cell) =
            (Shadow){.garbage = UINT8_MAX, .cause = CAUSE_UNWRITTEN_CELL + cell};
    FOR_EACH (range, &machine->initialised)
        memset(shadow_in(values, range->first), 0, range->count * sizeof(Shadow));
    find_temporaries(&values->temporaries, run);
    // In a crunched program, other bytes lie where the operands will be.
    if (values->temporaries.cell_count && !run->program->file->crunched_checksum)
        FOR_EACH (unit, &run->program->file->units)
            if (unit->kept && unit->bytes && !unit->phases)
                name_operands(values, unit);
    run_observe(run, (Observer){values, follow_step, follow_played_write, .save = save_values,
                                .restore = restore_values, .read = follow_played_read,
                                .transition = follow_transition});
}
