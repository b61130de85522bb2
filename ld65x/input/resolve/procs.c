// The code for a call statement depends on the callee's specs, which may be in another file, or
// only in a declaration, as for a routine in ROM. This finds them for each call and checks its
// arguments. It also checks that each declaration agrees with its definition.
#include "ld65x/input/resolve/resolve.h"

#include "common/modules.h"
#include "common/specs.h"
#include "ld65x/input/resolve/fold.h"
#include "ld65x/program/editor.h"

#include <string.h>

// The declaration of a symbol, or of the one that it is an alias of. A circle of aliases is
// reported elsewhere.
static ProcId declaration_of(const Link *link, SymbolId id) {
    const Object *program = &link->program;
    for (uint32_t steps = 0; !link->declarations[id] && steps < program->symbols.count; steps++) {
        const Symbol *symbol = &program->symbols.at[id];
        const Expression *value = &program->expressions.at[symbol->expression];
        if (symbol->kind != SYMBOL_EXPRESSION || value->op != EXPR_SYMBOL)
            break;
        id = value->left;
    }
    return link->declarations[id];
}

void note_declared_callees(Link *link) {
    link->declarations = ARENA_ARRAY(link->arena, ProcId, link->program.symbols.count);
    for (ProcId id = 1; id < link->program.procs.count; id++)
        if (link->program.procs.at[id].flags & PROC_IMPORTED)
            link->declarations[link->program.procs.at[id].symbol] = id;
    for (UnitId id = 1; id < link->program.units.count; id++) {
        const Items *items = &link->program.units.at[id].items;
        if (!(link->program.units.at[id].kinds & (KIND_BIT(ITEM_CALL) | KIND_BIT(ITEM_OPERATOR))))
            continue;
        FOR_EACH (item, items) {
            if (item->kind != ITEM_CALL && !(item->flags & ITEM_CALLEE))
                continue;
            VECTOR_PUSH(link->arena, &link->units[id].calls, (uint32_t)(item - items->at));
            VECTOR_PUSH(link->arena, &link->units[id].callees,
                        declaration_of(link, item->operand.symbol));
        }
    }
}

// Writes into each ITEM_ENTRY which proc it begins. Inner procs come later in the table, so they
// overwrite the outer ones.
static void number_entries(Link *link) {
    for (ProcId id = 1; id < link->program.procs.count; id++) {
        const Proc *proc = &link->program.procs.at[id];
        const Item *items = link->program.units.at[proc->unit].items.at;
        for (uint32_t i = proc->first_item; i < proc->end_item; i++)
            if (items[i].kind == ITEM_ENTRY)
                reform_item(link, proc->unit, &items[i],
                            (Item){.proc = id,
                                   .where = items[i].where,
                                   .flags = items[i].flags,
                                   .kind = ITEM_ENTRY});
    }
}

ProcId definition_at(const Link *link, Operand address) {
    const Symbol *label = operand_label(link, address);
    if (!label || address.addend)
        return NO_PROC;
    const Items *items = &link->program.units.at[label->unit].items;
    if (label->item == items->count || items->at[label->item].kind != ITEM_ENTRY)
        return NO_PROC;
    ProcId id = entry_proc(&items->at[label->item]);
    return link->program.procs.at[id].flags & PROC_PLAIN_SCOPE ? NO_PROC : id;
}

// A library file gives a pinned variable as its number, and another by the name that it exports.
static bool same_place(const Object *program, Place a, Place b) {
    if (a.kind != PLACE_MEMORY || b.kind != PLACE_MEMORY)
        return a.kind == b.kind;
    uint32_t left, right;
    if (fixed_address_of(program, a.address, &left) && fixed_address_of(program, b.address, &right))
        return left == right;
    if (symbols_coincide(program, a.address.symbol, b.address.symbol))
        a.address.symbol = b.address.symbol;
    return operands_are_equal(a.address, b.address);
}

// A constant is then passed as the same bytes as without a type.
static bool is_plain_integer(const Parameter *parameter) {
    return !number_type(parameter->type).fraction && !number_type(parameter->type).is_decimal;
}

// Callers pass a count in A, wherever in memory the entry code then puts it.
static bool same_parameter(const Object *program, const Parameter *a, const Parameter *b) {
    return a->role == b->role && a->is_upper == b->is_upper &&
           (a->type == b->type || (is_plain_integer(a) && is_plain_integer(b))) &&
           ((a->role == PARAMETER_COUNT && place_is_memory(a->low) && place_is_memory(b->low)) ||
            (same_place(program, a->low, b->low) && same_place(program, a->high, b->high)));
}

// Only what callers rely on counts.
static const char *difference(const Link *link, const Proc *a, const Proc *b) {
    const Object *program = &link->program;
    Parameters left = proc_parameters(program, a), right = proc_parameters(program, b);
    if (left.count != right.count)
        return "the number of parameters";
    for (uint32_t i = 0, number = 0; i < left.count; i++) {
        number += !left.at[i].is_upper;
        if (!same_parameter(program, &left.at[i], &right.at[i]))
            return arena_format(link->arena, "parameter %u", number);
    }
    uint32_t flags = a->flags ^ b->flags;
    bool has_stack = proc_fixed_stack_bytes(program, a) || proc_has_optional_stack(program, a);
    if (a->returns != b->returns || flags & PROC_HAS_RETURNS)
        return "'returns'";
    if (flags & PROC_INTERRUPT)
        return "'interrupt'";
    if (a->preserves != b->preserves)
        return "'preserve'";
    return has_stack && flags & PROC_CLEANSTACK ? "'cleanstack'" : NULL;
}

// The pinned proc that a declaration at a numeric address stands for. Banks share addresses, so the
// name must be the same too.
static ProcId pinned_definition(const Link *link, const Proc *declared, Operand address) {
    const Object *program = &link->program;
    for (ProcId id = 1; id < program->procs.count && !address.symbol; id++) {
        const Proc *proc = &program->procs.at[id];
        const Unit *unit = &program->units.at[proc->unit];
        if (unit->flags & UNIT_PINNED && unit->address == (uint32_t)address.addend &&
            proc->first_item == 0 && !(proc->flags & PROC_PLAIN_SCOPE) &&
            strcmp(proc_name(program, proc), proc_name(program, declared)) == 0)
            return id;
    }
    return NO_PROC;
}

static void check_declaration(const Link *link, ProcId id) {
    const Object *program = &link->program;
    const Proc *declared = &program->procs.at[id];
    ProcId definition = definition_at(link, link->proc_addresses[id]);
    if (!definition)
        definition = pinned_definition(link, declared, link->proc_addresses[id]);
    const char *what =
        definition ? difference(link, declared, &program->procs.at[definition]) : NULL;
    if (!what)
        return;
    report_error(link->diagnostics, declared->where,
                 "this declaration of '%s' disagrees with its definition in %s",
                 proc_name(program, declared), what);
    report_note(link->diagnostics, program->procs.at[definition].where,
                "it is defined here; .import alone needs no specs");
}

static void fold_specs(Link *link) {
    FOR_EACH (parameter, &link->program.parameters) {
        parameter->low.address = fold_operand(link, parameter->low.address);
        parameter->high.address = fold_operand(link, parameter->high.address);
    }
    link->proc_addresses = ARENA_ARRAY(link->arena, Operand, link->program.procs.count);
    for (ProcId id = 1; id < link->program.procs.count; id++) {
        const Proc *proc = &link->program.procs.at[id];
        link->proc_addresses[id] = fold_operand(link, (Operand){.symbol = proc->symbol});
        if (proc->flags & PROC_IMPORTED && !link->proc_addresses[id].symbol)
            VECTOR_PUSH(link->arena, &link->fixed_procs, id);
    }
}

// The proc that is declared at a numeric address. A call through an alias arrives so, as as65 has
// already replaced the alias by its number.
static ProcId declaration_at(const Link *link, Operand address, Location call) {
    const Proc *procs = link->program.procs.at;
    ProcId found = NO_PROC;
    FOR_EACH (id, &link->fixed_procs) {
        if (!operands_are_equal(link->proc_addresses[*id], address))
            continue;
        if (found && difference(link, &procs[found], &procs[*id])) {
            report_error(link->diagnostics, call,
                         "this address has two declarations that differ; call one by its own name");
            report_note(link->diagnostics, procs[found].where, "one is here");
            report_note(link->diagnostics, procs[*id].where, "the other is here");
            break;
        }
        found = found ? found : *id;
    }
    return found;
}

static void resolve_callees(Link *link, UnitId id) {
    LinkedUnit *unit = &link->units[id];
    for (uint32_t i = 0; i < unit->calls.count; i++) {
        const Item *call = &link->program.units.at[id].items.at[unit->calls.at[i]];
        Operand target = call->operand;
        ProcId definition = definition_at(link, fold_operand(link, target));
        if (definition)
            unit->callees.at[i] = definition;
        if (!unit->callees.at[i])
            unit->callees.at[i] = declaration_of(link, target.symbol);
        if (!unit->callees.at[i])
            unit->callees.at[i] = declaration_at(link, fold_operand(link, target), call->where);
    }
}

void resolve_procs(Link *link) {
    number_entries(link);
    fold_specs(link);
    for (ProcId id = 1; id < link->program.procs.count; id++)
        if (link->program.procs.at[id].flags & PROC_IMPORTED)
            check_declaration(link, id);
    for (UnitId id = 1; id < link->program.units.count; id++)
        resolve_callees(link, id);
}

static bool lacks_its_temporaries(const Object *program, const Proc *proc) {
    Parameters parameters = proc_parameters(program, proc);
    FOR_EACH (parameter, &parameters)
        if (proc->flags & PROC_IMPORTED && parameter->role != PARAMETER_COUNT &&
            parameter->low.kind > PLACE_MEMORY)
            return true;
    return false;
}

static void note_word_arguments(Link *link, UnitId id, uint32_t call, const Proc *callee) {
    Arguments arguments = call_arguments(&link->program.units.at[id], call);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Item *argument = &arguments.at[i];
        if (argument->form == ARGUMENT_VALUE && argument->operand.symbol &&
            parameter_width(parameter_of_argument(&link->program, callee, i)) == 2)
            VECTOR_PUSH(link->arena, &link->word_arguments,
                        (WordArgument){id, argument->operand, argument->where});
    }
}

static void convert_constants(Link *link, UnitId id, uint32_t call, const Proc *callee) {
    Arguments arguments = call_arguments(&link->program.units.at[id], call);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const Parameter *parameter = parameter_of_argument(&link->program, callee, i);
        if (parameter->type && !parameter_is_wide(parameter))
            reform_item(link, id, &arguments.at[i], argument_for(parameter, &arguments.at[i]));
    }
}

static void check_statement(Link *link, UnitId id, uint32_t call, ProcId callee) {
    const Object *program = &link->program;
    const Unit *unit = &program->units.at[id];
    const Proc *proc = &program->procs.at[callee];
    Location where = unit->items.at[call].where;
    if (!callee && call_arguments(unit, call).count) {
        report_error(link->diagnostics, where, "this passes arguments to code that has no specs");
        report_note(link->diagnostics, NOWHERE,
                    "make it a proc with parameters, or declare them in a proc that is 'imported'");
    } else if (lacks_its_temporaries(program, proc)) {
        report_error(link->diagnostics, where,
                     "'%s' is declared with a temporary parameter, but no proc defines that",
                     proc_name(program, proc));
        report_note(link->diagnostics, proc->where, "give the parameter's address instead");
    } else if (callee && check_call(program, proc, unit, call, link->diagnostics)) {
        convert_constants(link, id, call, proc);
        note_word_arguments(link, id, call, proc);
    }
}

void check_calls(Link *link) {
    for (UnitId id = 1; id < link->program.units.count; id++) {
        const LinkedUnit *unit = &link->units[id];
        for (uint32_t i = 0; i < unit->calls.count; i++)
            check_statement(link, id, unit->calls.at[i], unit->callees.at[i]);
    }
}
