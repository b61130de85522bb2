#include "ld65x/compile/core/assembly.h"

#include "common/ir/procs.h"
#include "common/names.h"
#include "common/specs.h"
#include "common/text.h"
#include "ld65x/input/read/inputs.h"
#include "ld65x/input/resolve/fold.h"
#include "ld65x/input/resolve/resolve.h"

#include <string.h>

enum {
    DEEPEST_CALL = 4, // that is followed to see what a routine changes
    FLAGS_OF_RESULTS = FLAG_C | FLAG_Z | FLAG_N | FLAG_V,
};

struct Routines {
    Compilation *compilation;
    const Object *program;
    NameTable addresses;
    VECTOR(AssemblyRoutine) known; // by that NameId, less 1
    Indexes declarations;          // ProcIds
    Indexes results;               // SymbolIds
};

Routines *new_routines(Compilation *compilation) {
    const Object *program = &compilation->link->program;
    Routines *routines = ARENA_NEW(compilation->arena, Routines);
    *routines = (Routines){.compilation = compilation, .program = program};
    names_init(&routines->addresses, compilation->arena);
    for (ProcId id = 1; id < program->procs.count; id++)
        if (program->procs.at[id].flags & PROC_IMPORTED)
            VECTOR_PUSH(compilation->arena, &routines->declarations, id);
    routines->results = list_result_labels(compilation->arena, program);
    return routines;
}

SymbolId result_label(const Routines *routines, const Proc *proc) {
    return find_result_label(routines->program, &routines->results, proc);
}

static ProcId find_specs(const Routines *routines, Operand address) {
    const Link *link = routines->compilation->link;
    ProcId found = definition_at(link, address);
    FOR_EACH (id, &routines->declarations)
        if (!found && operands_are_equal(link->proc_addresses[*id], address))
            found = *id;
    return found;
}

static RegisterSet changes_of_code(const Link *link, Operand address, unsigned depth);

// A program may patch its own calls, so only those of the library are followed.
static RegisterSet changes_of_item(const Link *link, UnitId id, const Item *item, unsigned depth) {
    if (item_is_note(item) || item->kind == ITEM_PROLOGUE || item->kind == ITEM_EXIT)
        return item->kind == ITEM_CALLS ? REGS_ALL : 0;
    if (item->kind != ITEM_INSTRUCTION && item->kind != ITEM_LONG_BRANCH)
        return REGS_ALL;
    const Instruction *instruction = instruction_of(item);
    const Symbol *label = operand_label(link, item->operand);
    bool is_inside = label && label->unit == id;
    if (instruction->flow == FLOW_NEXT || instruction->flow == FLOW_RETURN)
        return is_inside && instruction->access & ACCESS_WRITE ? REGS_ALL : instruction->writes;
    if (mode_reads_pointer(instruction->mode) || !label || item->operand.addend)
        return REGS_ALL;
    if (is_inside)
        return instruction->writes;
    return is_support_file(link, link->program.units.at[id].file)
               ? changes_of_code(link, item->operand, depth + 1)
               : REGS_ALL;
}

static RegisterSet changes_of_code(const Link *link, Operand address, unsigned depth) {
    const Symbol *label = operand_label(link, address);
    const Unit *unit = &link->program.units.at[label ? label->unit : NO_UNIT];
    if (!label || unit->kind != UNIT_PROC || unit->flags & UNIT_FROM_C || depth > DEEPEST_CALL ||
        link->program.procs.at[unit->owner].flags & PROC_SELFMODIFY)
        return REGS_ALL;
    RegisterSet changes = FLAGS_OF_RESULTS;
    if (unit->then)
        changes |= changes_of_code(link, (Operand){.symbol = unit->then}, depth + 1);
    for (uint32_t i = 0; i < unit->items.count && (changes & REGS_AXY) != REGS_AXY; i++)
        changes |= changes_of_item(link, label->unit, &unit->items.at[i], depth);
    return changes;
}

static StorageId storage_at(Compilation *compilation, Operand address, uint32_t size) {
    return add_storage(compilation, (Storage){.size = size, .existing = address});
}

static void add_parameter(Compilation *compilation, const Parameter *parameter, Handovers *bytes) {
    Operand next = parameter->low.address;
    next.addend++;
    bool is_word =
        place_is_memory(parameter->high) && operands_are_equal(next, parameter->high.address);
    Handover handover = {0};
    for (uint32_t i = 0; i < parameter_width(parameter); i++) {
        Place place = i ? parameter->high : parameter->low;
        if (!place_is_memory(place))
            handover = (Handover){.in = place_register(place)};
        else if (i && is_word)
            handover.offset++;
        else
            handover = (Handover){.storage = storage_at(compilation, place.address, 1U + is_word)};
        VECTOR_PUSH(compilation->arena, bytes, handover);
    }
}

static void add_results(const Routines *routines, const Proc *proc, Handovers *bytes) {
    Compilation *compilation = routines->compilation;
    SymbolId label = proc->symbol ? result_label(routines, proc) : NO_SYMBOL;
    RegisterSet returns = proc->flags & PROC_HAS_RETURNS || label ? proc->returns : REG_A | REG_X;
    for (unsigned reg = REG_A; reg <= REG_Y; reg *= 2)
        if (returns & reg)
            VECTOR_PUSH(compilation->arena, bytes, (Handover){.in = (RegisterSet)reg});
    if (!label && flag_of_result(proc))
        VECTOR_PUSH(compilation->arena, bytes, (Handover){.in = flag_of_result(proc)});
    if (!label)
        return;
    Operand address = fold_operand(compilation->link, (Operand){.symbol = label});
    const Symbol *home = operand_label(compilation->link, address);
    int64_t room = home ? routines->program->units.at[home->unit].size -
                              operand_offset(compilation->link, address)
                        : MAX_WIDTH;
    uint32_t size = room < 0 ? 0 : room < MAX_WIDTH ? (uint32_t)room : MAX_WIDTH;
    StorageId storage = storage_at(compilation, address, size);
    for (uint32_t i = 0; i < size; i++)
        VECTOR_PUSH(compilation->arena, bytes, (Handover){.storage = storage, .offset = i});
}

static bool has_specs(const Proc *proc) {
    return proc->parameter_count || proc->flags & (PROC_HAS_RETURNS | PROC_SPLICED);
}

static AssemblyRoutine describe(const Routines *routines, Operand address) {
    Compilation *compilation = routines->compilation;
    AssemblyRoutine routine = {.proc = find_specs(routines, address)};
    const Proc *proc = &routines->program->procs.at[routine.proc];
    Convention *convention = &routine.convention;
    routine.needs_statement = has_stack_arguments(routines->program, proc) ||
                              proc_count_parameter(routines->program, proc);
    Parameters parameters = proc_parameters(routines->program, proc);
    for (uint32_t i = 0; i < parameters.count && !routine.needs_statement; i++)
        add_parameter(compilation, &parameters.at[i], &convention->arguments);
    for (unsigned reg = REG_A; reg <= REG_X && !has_specs(proc); reg *= 2)
        VECTOR_PUSH(compilation->arena, &convention->arguments, (Handover){.in = (RegisterSet)reg});
    add_results(routines, proc, &convention->results);
    convention->changes = routine.needs_statement
                              ? REGS_ALL
                              : changes_of_code(compilation->link, address, 0) & ~proc->preserves;
    FOR_EACH (result, &convention->results)
        convention->changes |= proc->flags & PROC_HAS_RETURNS ? result->in : 0;
    return routine;
}

const AssemblyRoutine *routine_at(Routines *routines, Operand address) {
    const uint32_t key[] = {address.symbol, (uint32_t)address.addend};
    NameId id = names_intern(&routines->addresses, (const char *)key, sizeof key);
    if (id > routines->known.count) {
        AssemblyRoutine routine = describe(routines, address);
        VECTOR_PUSH(routines->compilation->arena, &routines->known, routine);
    }
    return &routines->known.at[id - 1];
}

// NULL if each argument is one parameter, or several.
static const char *arguments_fault(const Routines *routines, const Proc *proc,
                                   const IrFunction *caller, const IrValue *call) {
    Arena *arena = routines->compilation->arena;
    uint32_t next = 0;
    for (uint32_t i = 1; i < call->operand_count; i++) {
        uint32_t width = ir_value(caller, call->operands[i])->width, taken = 0;
        if (!has_specs(proc) && i == 1 && width <= STANDARD_REGISTER_BYTES)
            continue;
        if (!has_specs(proc))
            return "without specs it can take only one argument, of 1 or 2 bytes";
        for (const Parameter *parameter;
             taken < width && (parameter = parameter_of_argument(routines->program, proc, next));
             next++)
            taken += parameter_width(parameter);
        if (taken != width)
            return arena_format(arena, "argument %u has %u byte%s, but the specs have %u for it", i,
                                width, plural(width), taken);
    }
    const Parameter *left = parameter_of_argument(routines->program, proc, next);
    return left && left->role == PARAMETER_REQUIRED ? "the specs have more parameters" : NULL;
}

static bool lacks_address(const Object *program, const Proc *proc) {
    Parameters parameters = proc_parameters(program, proc);
    FOR_EACH (parameter, &parameters)
        if (parameter->role != PARAMETER_COUNT && parameter->low.kind > PLACE_MEMORY &&
            !parameter->low.address.symbol)
            return true;
    return false;
}

void check_assembly_call(Routines *routines, const IrFunction *caller, ValueId id,
                         Operand address) {
    Link *link = routines->compilation->link;
    const AssemblyRoutine *routine = routine_at(routines, address);
    const Proc *proc = &link->program.procs.at[routine->proc];
    const IrValue *call = ir_value(caller, id);
    uint32_t results = routine->convention.results.count;
    const char *fault = arguments_fault(routines, proc, caller, call);
    if (!fault && call->width > results)
        fault = arena_format(link->arena, "the result has %u byte%s, but it returns %u",
                             call->width, plural(call->width), results);
    if (!fault && lacks_address(&link->program, proc))
        fault = "it is declared with a temporary parameter, but no proc defines that";
    if (!fault && proc->flags & PROC_INTERRUPT)
        fault = "it is the handler of an interrupt";
    if (!fault)
        return;
    const Symbol *label = &link->program.symbols.at[proc->symbol ? proc->symbol : address.symbol];
    report_error(link->diagnostics, call->where, "this call does not suit %s: %s",
                 *label->name ? arena_format(link->arena, "'%s'", label->name)
                              : arena_format(link->arena, "$%04X", address.addend),
                 fault);
    if (label->where.origin)
        report_note(link->diagnostics, proc->symbol ? proc->where : label->where,
                    "make this and the prototype agree; see chain65-c(7)");
}
