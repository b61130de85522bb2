#include "run65/checks/values/temporaries.h"

#include <string.h>

struct Temporary {
    const PlacedUnit *unit;
    Cell cell;
    uint32_t first_byte;
    bool is_pinned; // so the program may also mean it by a number
    bool is_pointed_at;
    bool is_inferred; // a variable to its author, who may share it with a handler
};

struct Store {
    uint64_t interrupt_began; // 0 outside any
    Cell site, handler;
    uint16_t site_address, handler_address;
    Name name;         // NO_NAME unless the byte is that temporary's
    Name aimed_at;     // otherwise, what its address was made from
    uint8_t interrupt; // CallFrameKind
    PhaseNumber phase;
    bool is_indirect;
    bool is_made;
    bool follows_temporary; // one has written this cell
};

struct PrivateByte {
    Shadow shadow;
    uint64_t read_in; // the last interrupt that read a value from before it began
    Cell overrun;     // the store whose value an interrupt replaced unread, or NO_CELL
    Cell site;
    uint64_t interrupt_began;
    uint8_t value;
    bool is_written;
    bool is_rerun; // that interrupt made the same store
};

struct StaleRead {
    Cell site;
    Name name;
    uint16_t site_address, address;
    uint32_t offset;
    bool is_direct;
    PhaseNumber phase;
    const PlacedUnit *transient; // that had ended; or NULL, and then it is the temporary `name`
    Store culprit;
    CallStack calls;
};

Name name_in_item(const Temporaries *temporaries, ItemNumber item) {
    const Debuggee *program = temporaries->run->program;
    const Indexes *referents = &program->file->referents;
    if (item >= referents->count || referents->at[item] == NO_ITEM)
        return NO_NAME;
    Name name = temporaries->name_of_unit[program->unit_of_item[referents->at[item]]];
    return name ? name : OTHER_NAME;
}

const PlacedUnit *temporary_named(const Temporaries *temporaries, Name name) {
    return temporaries->by_name.at[name].unit;
}

static void list_temporaries(Temporaries *temporaries) {
    Run *run = temporaries->run;
    const LinkedFile *file = run->program->file;
    while (temporaries->by_name.count < FIRST_TEMPORARY)
        VECTOR_PUSH(run->arena, &temporaries->by_name, (Temporary){0});
    Cell first = NO_CELL, end = 0;
    for (UnitId id = 1; id < file->units.count && temporaries->by_name.count <= UINT16_MAX; id++) {
        const PlacedUnit *unit = &file->units.at[id];
        Cell cell = run->program->cell_of_item[unit->first_item];
        if (unit->kind != UNIT_TEMPORARY || !unit->kept ||
            (uint64_t)cell + unit->size > run->machine->ram_count ||
            unit->size > MAX_UNIT_SIZE - temporaries->byte_count)
            continue;
        temporaries->name_of_unit[id] = (Name)temporaries->by_name.count;
        VECTOR_PUSH(run->arena, &temporaries->by_name,
                    (Temporary){unit, cell, temporaries->byte_count, unit->flags & UNIT_PINNED,
                                .is_pointed_at = unit->is_owned,
                                .is_inferred = unit->flags & UNIT_SCRATCH});
        if (unit->flags & UNIT_SCRATCH && unit->address < ZERO_PAGE_END)
            temporaries->scratch_names[unit->address] = temporaries->name_of_unit[id];
        temporaries->byte_count += unit->size;
        first = cell < first ? cell : first;
        end = cell + unit->size > end ? cell + unit->size : end;
    }
    temporaries->first_cell = first;
    temporaries->cell_count = end > first ? end - first : 0;
}

static void classify_temporaries(Temporaries *temporaries) {
    const Debuggee *program = temporaries->run->program;
    FOR_EACH (unit, &program->file->units)
        FOR_EACH (item, &unit->items) {
            ItemNumber number = unit->first_item + (uint32_t)(item - unit->items.at);
            if (!item_accesses_memory(item))
                temporaries->by_name.at[name_in_item(temporaries, number)].is_pointed_at = true;
        }
    FOR_EACH (variable, &program->file->variables)
        if (variable->is_inferred && variable->item < program->item_count)
            temporaries->by_name
                .at[temporaries->name_of_unit[program->unit_of_item[variable->item]]]
                .is_inferred = true;
}

void find_temporaries(Temporaries *temporaries, Run *run) {
    Arena *arena = run->arena;
    *temporaries = (Temporaries){
        run, .name_of_unit = ARENA_ARRAY(arena, Name, run->program->file->units.count + 1),
        .store_count = 1};
    list_temporaries(temporaries);
    if (temporaries->cell_count || run->transition_steps)
        temporaries->stale_read_of_code =
            ARENA_ARRAY(arena, uint32_t, code_key_count(run->program));
    if (!temporaries->cell_count)
        return;
    classify_temporaries(temporaries);
    temporaries->store_of_cell = ARENA_ARRAY(arena, uint32_t, temporaries->cell_count);
    FOR_EACH (each, &temporaries->by_name)
        for (uint32_t i = 0; each->unit && i < each->unit->size; i++) {
            uint32_t *store = &temporaries->store_of_cell[each->cell + i - temporaries->first_cell];
            *store = *store ? *store : temporaries->store_count++;
        }
    temporaries->history.stores = ARENA_ARRAY(arena, Store, temporaries->store_count);
    temporaries->history.bytes = ARENA_ARRAY(arena, PrivateByte, temporaries->byte_count);
}

void copy_history(const Temporaries *temporaries, History *to, const History *from) {
    if (!temporaries->cell_count)
        return;
    if (!to->stores) {
        to->stores = ARENA_ARRAY(temporaries->run->arena, Store, temporaries->store_count);
        to->bytes = ARENA_ARRAY(temporaries->run->arena, PrivateByte, temporaries->byte_count);
    }
    memcpy(to->stores, from->stores, temporaries->store_count * sizeof *to->stores);
    memcpy(to->bytes, from->bytes, temporaries->byte_count * sizeof *to->bytes);
    to->last_return = from->last_return;
}

const CallFrame *current_interrupt(const CallStack *calls) {
    for (uint32_t i = calls->depth; i-- > 1;)
        if (calls->frames[i].kind >= FRAME_IRQ)
            return &calls->frames[i];
    return NULL;
}

static bool lies_in(const Temporaries *temporaries, Name name, Cell cell) {
    const Temporary *temporary = &temporaries->by_name.at[name];
    return name >= FIRST_TEMPORARY && cell - temporary->cell < temporary->unit->size;
}

// The temporary that the access means, or NO_NAME. Code that came to its place in some way that
// loses shadows still has its item. An operand that names none means the old code's scratch byte.
static Name name_of_access(const Temporaries *temporaries, Route route, const BusAccess *access) {
    Cell cell = access->cell;
    if (lies_in(temporaries, route.low, cell))
        return route.low;
    if (lies_in(temporaries, route.high, cell))
        return route.high;
    if (lies_in(temporaries, route.index, cell))
        return route.index;
    const Run *run = temporaries->run;
    Name name = route.is_indirect
                    ? NO_NAME
                    : name_in_item(temporaries, item_in_cell(run->program, run->step.cell));
    if (!route.is_indirect && access->address < ZERO_PAGE_END && !lies_in(temporaries, name, cell))
        name = temporaries->scratch_names[access->address];
    return lies_in(temporaries, name, cell) ? name : NO_NAME;
}

static Store *last_store(const Temporaries *temporaries, Cell cell) {
    return &temporaries->history.stores[temporaries->store_of_cell[cell - temporaries->first_cell]];
}

static PrivateByte *private_byte(const Temporaries *temporaries, Name name, Cell cell) {
    const Temporary *temporary = &temporaries->by_name.at[name];
    return &temporaries->history.bytes[temporary->first_byte + cell - temporary->cell];
}

void write_shared_byte(Temporaries *temporaries, const BusAccess *access, Route route,
                       Shadow shadow) {
    const Run *run = temporaries->run;
    const Step *step = &run->step;
    const CallFrame *interrupt = current_interrupt(&run->calls);
    Name name = name_of_access(temporaries, route, access);
    Store *store = last_store(temporaries, access->cell);
    *store = (Store){.site = step->cell,
                     .site_address = step->address,
                     .name = name,
                     .aimed_at = route.low > route.high ? route.low : route.high,
                     .phase = run->program->phase,
                     .is_indirect = route.is_indirect,
                     .is_made = true,
                     .follows_temporary = store->follows_temporary || name};
    if (interrupt) {
        store->interrupt_began = interrupt->began;
        store->interrupt = interrupt->kind;
        store->handler = interrupt->entry_cell;
        store->handler_address = interrupt->entry;
    }
    if (!name)
        return;
    PrivateByte *byte = private_byte(temporaries, name, access->cell);
    if (byte->interrupt_began != store->interrupt_began || !byte->is_written) {
        bool is_blind = byte->is_written && interrupt && byte->read_in != interrupt->began;
        byte->overrun = is_blind ? byte->site : NO_CELL;
        byte->is_rerun = false;
    }
    byte->is_rerun |= byte->overrun == step->cell;
    byte->shadow = shadow;
    byte->site = step->cell;
    byte->interrupt_began = store->interrupt_began;
    byte->value = access->value;
    byte->is_written = true;
}

// The name is the same, but an interrupt came during the reader's call and stored without looking.
// A handler that interrupts itself may leave word for its first run, unless it repeats that run's
// own store.
static bool was_overrun(const Temporaries *temporaries, const Store *store, const PrivateByte *byte,
                        const CallFrame *interrupt) {
    const CallStack *calls = &temporaries->run->calls;
    return byte->overrun != NO_CELL &&
           store->interrupt_began > calls->frames[calls->depth - 1].began &&
           store->interrupt_began < temporaries->history.last_return &&
           !temporaries->by_name.at[store->name].is_inferred &&
           (!interrupt || interrupt->entry_cell != store->handler || byte->is_rerun);
}

// Whether a store that does not name the temporary may be meant for it nonetheless.
static bool is_meant_for(const Temporaries *temporaries, const Store *store, Name name,
                         const PrivateByte *byte) {
    const Temporary *temporary = &temporaries->by_name.at[name];
    const Temporary *stored = &temporaries->by_name.at[store->name];
    if (store->name)
        return temporary->is_pinned && stored->is_pinned &&
               (!byte->is_written || (temporary->unit->flags | stored->unit->flags) & UNIT_SCRATCH);
    return temporary->is_pinned || !store->follows_temporary ||
           (temporary->is_pointed_at && store->is_indirect && !store->aimed_at);
}

static StaleRead *note_read(Temporaries *temporaries, const BusAccess *access, Shadow *shadow) {
    Run *run = temporaries->run;
    const Step *step = &run->step;
    uint32_t *number = &temporaries->stale_read_of_code[code_key(run->program, step->cell)];
    if (!*number) {
        VECTOR_PUSH(run->arena, &temporaries->stale_reads, ARENA_NEW(run->arena, StaleRead));
        *number = temporaries->stale_reads.count;
    }
    StaleRead *read = temporaries->stale_reads.at[*number - 1];
    read->site = step->cell;
    read->site_address = step->address;
    read->address = access->address;
    read->is_direct = step->addressing == ZPG || step->addressing == ABS;
    read->phase = run->program->phase;
    read->transient = NULL;
    read->calls.depth = run->calls.depth;
    memcpy(read->calls.frames, run->calls.frames, run->calls.depth * sizeof *run->calls.frames);
    *shadow = (Shadow){.garbage = UINT8_MAX, .cause = CAUSE_STALE_READ + *number - 1};
    return read;
}

static Shadow note_stale_read(Temporaries *temporaries, const BusAccess *access, Name name) {
    Shadow shadow;
    StaleRead *read = note_read(temporaries, access, &shadow);
    read->name = name;
    // C may copy a struct of which only a part was filled, as a loop may copy such a buffer.
    read->is_direct &= !(temporary_named(temporaries, name)->flags & UNIT_FROM_C);
    read->offset = access->cell - temporaries->by_name.at[name].cell;
    read->culprit = *last_store(temporaries, access->cell);
    return shadow;
}

Shadow note_ended_read(Temporaries *temporaries, const BusAccess *access, Cause cause) {
    const Debuggee *program = temporaries->run->program;
    Shadow shadow;
    StaleRead *read = note_read(temporaries, access, &shadow);
    read->transient = &program->file->units.at[cause & CAUSE_INDEX];
    read->offset = access->cell - program->cell_of_item[read->transient->first_item];
    return shadow;
}

static Shadow read_by_name(Temporaries *temporaries, const BusAccess *access, Name name,
                           Shadow shadow) {
    const Store *store = last_store(temporaries, access->cell);
    PrivateByte *byte = private_byte(temporaries, name, access->cell);
    const CallFrame *interrupt = current_interrupt(&temporaries->run->calls);
    if (interrupt && byte->interrupt_began != interrupt->began)
        byte->read_in = interrupt->began;
    bool is_put_back = shadow.homes & home_bit(access->cell);
    if (store->name == name)
        return !is_put_back && was_overrun(temporaries, store, byte, interrupt)
                   ? note_stale_read(temporaries, access, name)
                   : shadow;
    if (!store->is_made) {
        if (shadow.cause && !(temporary_named(temporaries, name)->flags & UNIT_SCRATCH))
            shadow.cause = CAUSE_UNWRITTEN_TEMPORARY + name;
        return shadow;
    }
    if (is_put_back && byte->is_written && byte->value == access->value)
        return byte->shadow;
    return is_meant_for(temporaries, store, name, byte)
               ? shadow
               : note_stale_read(temporaries, access, name);
}

Shadow read_shared_byte(Temporaries *temporaries, const BusAccess *access, Route route,
                        Shadow shadow) {
    Name name = name_of_access(temporaries, route, access);
    Shadow value = name ? read_by_name(temporaries, access, name, shadow) : shadow;
    value.homes = shadow.homes | home_bit(access->cell);
    return value;
}

bool is_direct_stale_read(const Temporaries *temporaries, Cause cause) {
    return temporaries->stale_reads.at[cause & CAUSE_INDEX]->is_direct;
}

static const char *describe_culprit(const Temporaries *temporaries, const StaleRead *read) {
    const Run *run = temporaries->run;
    const Store *store = &read->culprit;
    Debuggee then = debuggee_in_phase(run->program, store->phase);
    const char *text = arena_format(run->arena, "written in '%s'",
                                    name_of_routine_at(&then, store->site, store->site_address));
    if (store->name)
        text = arena_format(run->arena, "%s, as '%s'", text,
                            temporary_named(temporaries, store->name)->name);
    else if (store->aimed_at >= FIRST_TEMPORARY)
        text = arena_format(run->arena, "%s, outside '%s'", text,
                            temporary_named(temporaries, store->aimed_at)->name);
    if (store->interrupt_began)
        text =
            arena_format(run->arena, "%s, during the %s that entered '%s'", text,
                         store->interrupt == FRAME_NMI ? "NMI" : "IRQ",
                         name_of_routine_at(run->program, store->handler, store->handler_address));
    return text;
}

static void report_overwritten(const Temporaries *temporaries, const StaleRead *read,
                               Location where) {
    Run *run = temporaries->run;
    const PlacedUnit *unit = temporary_named(temporaries, read->name);
    Debuggee then = debuggee_in_phase(run->program, read->culprit.phase);
    report_error(run->diagnostics, where,
                 "the %s '%s' is read after something else wrote its byte%s at $%04X",
                 unit->flags & UNIT_SCRATCH ? "scratch" : "temporary", unit->name,
                 read->offset ? arena_format(run->arena, " %u", read->offset) : "", read->address);
    report_note(run->diagnostics, location_of_cell(&then, read->culprit.site), "it was %s",
                describe_culprit(temporaries, read));
}

static void report_ended(const Run *run, const StaleRead *read, Location where) {
    Debuggee owner =
        debuggee_in_phase(run->program, (PhaseNumber)__builtin_ctzll(read->transient->phases));
    Cell cell = owner.cell_of_item[read->transient->first_item] + read->offset;
    report_error(run->diagnostics, where, "'%s' is read after a transition has ended it",
                 name_of_place(&owner, cell, (uint16_t)(read->transient->address + read->offset)));
    report_note(run->diagnostics, location_of_cell(&owner, cell),
                "it is transient, and has not been written since");
}

void report_stale_read(const Temporaries *temporaries, Cause cause) {
    Run *run = temporaries->run;
    if (run->end == RUN_FAULTED)
        return;
    run->end = RUN_FAULTED;
    if (run->machine->output)
        fflush(run->machine->output);
    const StaleRead *read = temporaries->stale_reads.at[cause & CAUSE_INDEX];
    Debuggee then = debuggee_in_phase(run->program, read->phase);
    if (read->transient)
        report_ended(run, read, location_of_cell(&then, read->site));
    else
        report_overwritten(temporaries, read, location_of_cell(&then, read->site));
    Location use = location_of_cell(run->program, run->step.cell);
    if (run->step.cell != read->site && use.origin)
        report_note(run->diagnostics, use, "the value is used here");
    report_note(run->diagnostics, NOWHERE, "the read is in '%s'",
                name_of_routine_at(&then, read->site, read->site_address));
    note_backtrace(run->diagnostics, &then, &read->calls);
}
