// Gives procs, declarations and parameters their symbols, and checks the calls that can be checked.
#include "as65/assembler.h"
#include "common/formulas.h"

// Follows aliases to the entry of the proc itself. Resolving would go too far: it turns a declared
// proc at a fixed address into a number, which has no specs.
EntryId callee_entry(const Assembler *as, EntryId id) {
    for (int steps = ESTIMATE_STEPS; steps > 0; steps--) {
        const Entry *entry = entry_at(as, id);
        if (entry->kind != ENTRY_VALUE || !entry->value.base || entry->value.number ||
            entry->value.part)
            break;
        id = entry->value.base;
    }
    return id;
}

static void fix_place(Assembler *as, const Parameter *parameter, Place *place) {
    Value value = resolve(as, operand_value(place->address));
    if (!value.base && !value_fits(value.number, 2, false))
        report_error(as->diagnostics, parameter->where, "%lld is not an address",
                     (long long)value.number);
    place->address = operand_of(as, value);
    place->address.symbol = symbol_for(as, place->address.symbol);
}

static bool is_same_byte(Place a, Place b) {
    return a.kind == PLACE_MEMORY && b.kind == PLACE_MEMORY &&
           operands_are_equal(a.address, b.address);
}

static bool overlaps_earlier(const Parameter *first, const Parameter *parameter) {
    for (const Parameter *other = first; other < parameter; other++)
        if (is_same_byte(other->low, parameter->low) || is_same_byte(other->low, parameter->high) ||
            is_same_byte(other->high, parameter->low) || is_same_byte(other->high, parameter->high))
            return true;
    return is_same_byte(parameter->low, parameter->high);
}

static bool is_in_own_code(const Assembler *as, const Proc *proc, Place place) {
    const Symbol *symbol = &as->object.symbols.at[place.address.symbol];
    return symbol->kind == SYMBOL_LABEL && symbol->unit == proc->unit &&
           symbol->item >= proc->first_item && symbol->item < proc->end_item;
}

static void fix_parameters(Assembler *as, const Proc *proc) {
    for (uint32_t i = 0; i < proc->parameter_count; i++) {
        Parameter *first = &as->object.parameters.at[proc->first_parameter];
        Parameter *parameter = first + i;
        fix_place(as, parameter, &parameter->low);
        fix_place(as, parameter, &parameter->high);
        parameter->stack_symbol = entry_at(as, parameter->stack_symbol)->symbol;
        if (overlaps_earlier(first, parameter))
            report_error(as->diagnostics, parameter->where,
                         "one address is given two bytes to hold");
        if (proc->flags & PROC_ROM &&
            (is_in_own_code(as, proc, parameter->low) || is_in_own_code(as, proc, parameter->high)))
            report_error(as->diagnostics, parameter->where,
                         "a proc in ROM cannot have a parameter in its own code");
    }
}

// A declaration that nothing uses is left out, or the linker would have to resolve its import.
// Those in a library file all stay, since exports are numbered by their order. So does one at a
// label, which says what a plain call of that place uses.
static void add_declarations(Assembler *as) {
    FOR_EACH (specs, &as->code.declarations) {
        if (!entry_at(as, specs->proc.symbol)->symbol && !specs->library &&
            !specs->placement.is_relative)
            continue;
        store_parameters(as, &specs->proc, specs);
        ProcId id = object_add_proc(&as->object, specs->proc);
        if (specs->library)
            VECTOR_PUSH(as->arena, &as->object.exports,
                        (ModuleExport){specs->library, specs->proc.symbol, id});
    }
}

static void check_calls(Assembler *as) {
    const Object *object = &as->object;
    const Proc **callees = ARENA_ARRAY(as->arena, const Proc *, object->symbols.count);
    FOR_EACH (proc, &object->procs)
        if (proc->symbol && !(proc->flags & PROC_PLAIN_SCOPE))
            callees[proc->symbol] = proc;
    for (UnitId id = 1; id < object->units.count; id++) {
        const Unit *unit = unit_at(as, id);
        FOR_EACH (index, &as->code.units.at[id].late) {
            const Item *item = &unit->items.at[*index];
            if (item->kind == ITEM_CALL && callees[item->operand.symbol] &&
                !has_computed_argument(formula_of(unit, *index)))
                check_call(object, callees[item->operand.symbol], unit, *index, as->diagnostics);
        }
    }
}

// A parameter in `temp` with no name gets a temporary that nothing can read. If the program has a
// variable called `temp`, that was surely meant.
static void check_nameless_places(Assembler *as) {
    FOR_EACH (word, &as->code.nameless_places) {
        if (!find_visible(as, word->scope, word->name))
            continue;
        const char *text = text_of(as, word->name);
        report_error(as->diagnostics, word->where,
                     "here '%s' makes a new temporary, and does not mean your own '%s'", text,
                     text);
        report_note(as->diagnostics, NOWHERE,
                    "write (%s) for your variable, or %s:NAME for a temporary", text, text);
    }
}

void finish_procs(Assembler *as) {
    check_nameless_places(as);
    add_declarations(as);
    FOR_EACH (proc, &as->object.procs) {
        proc->symbol = symbol_for(as, proc->symbol);
        fix_parameters(as, proc);
    }
    FOR_EACH (export, &as->object.exports)
        export->symbol = symbol_for(as, export->symbol);
    check_calls(as);
}
