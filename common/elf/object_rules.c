#include "common/elf/object_rules.h"

#include "common/formulas.h"
#include "common/landing.h"
#include "common/specs.h"
#include "common/zx0.h"

static bool size_is_within(const Item *item, uint32_t least, uint32_t most) {
    return item->size >= least && item->size <= most;
}

static bool long_branch_is_sound(const Item *item, const Instruction *instruction) {
    if (instruction->flow != FLOW_BRANCH || instruction->mode != MODE_RELATIVE)
        return false;
    return item_is_late(item) ? size_is_within(item, 1, LONG_BRANCH_SIZE)
                              : item->size == SHORT_BRANCH_SIZE || item->size == LONG_BRANCH_SIZE;
}

static bool stands_for(ItemKind kind, const Instruction *instruction) {
    Mnemonic mnemonic = instruction->mnemonic;
    switch (kind) {
    case ITEM_CALL: return mnemonic == OP_JSR;
    case ITEM_EXIT: return mnemonic == OP_RTS || mnemonic == OP_RTI;
    case ITEM_TEST:
        return mnemonic == OP_BNE || (mnemonic == OP_JMP && instruction->mode == MODE_ABS);
    case ITEM_DISPATCH: return mnemonic == OP_JMP && instruction->mode == MODE_ABS_INDIRECT;
    case ITEM_LET: return mnemonic == OP_STA && instruction->mode == MODE_ABS;
    default: return mnemonic == OP_NOP && instruction->mode == MODE_IMPLIED;
    }
}

// An item that stands for code still to be generated holds an instruction of the same control flow.
static bool placeholder_is_sound(const Item *item) {
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    return stands_for(item->kind, instruction) && instruction->cpus &&
           item->size == (item_is_optional_check(item) ? 0 : instruction->size);
}

static bool shape_is_sound(const Item *item) {
    const Instruction *instruction = &INSTRUCTIONS[item->instruction];
    if ((item->flags & ITEM_FIXED_SIZE && item->kind != ITEM_LONG_BRANCH) ||
        (item->flags & ITEM_OPTIONAL && item->kind != ITEM_CHECK) ||
        (item->flags & ITEM_OTHER_CODE && item->kind != ITEM_BYTES && item->kind != ITEM_VALUE))
        return false;
    switch (item->kind) {
    case ITEM_INSTRUCTION:
        return instruction->cpus &&
               item->size + (instruction->mode == MODE_ZP_RELATIVE) == instruction->size;
    case ITEM_DISPLACEMENT: return item->size == 1;
    case ITEM_BYTES:
    case ITEM_RESERVE: return true;
    case ITEM_VALUE: return size_is_within(item, 1, 4);
    case ITEM_OPEN_WIDTH:
        return instruction_narrowed(item->instruction) != NO_INSTRUCTION &&
               size_is_within(item, 1, instruction->size);
    case ITEM_LONG_BRANCH: return long_branch_is_sound(item, instruction);
    case ITEM_ALIGN: return item->fill <= UINT8_MAX && size_is_within(item, 1, MAX_ALIGNMENT);
    case ITEM_CALL:
    case ITEM_PROLOGUE:
    case ITEM_EXIT:
    case ITEM_TEST:
    case ITEM_LET:
    case ITEM_DISPATCH:
    case ITEM_WITH:
    case ITEM_END_WITH:
    case ITEM_DELAY:
    case ITEM_EXPECT:
    case ITEM_CHECK: return placeholder_is_sound(item);
    default: return item_is_note(item) && !item_is(item, KIND_LINKERS_OWN) && item->size == 0;
    }
}

const char *item_shape_fault(const Item *item) {
    if (item->kind >= ITEM_KIND_COUNT || item->flags & ~ITEM_OBJECT_FLAGS)
        return "an item is of an unknown kind";
    return shape_is_sound(item) ? NULL : "an item's kind, instruction and size disagree";
}

static bool argument_is_sound(const Item *item) {
    unsigned source = item->form & ARGUMENT_SOURCE;
    unsigned rest = item->form & ~(unsigned)ARGUMENT_SOURCE;
    if (item->flags & ITEM_BY_VALUE && source != ARGUMENT_MEMORY_X)
        return false;
    if (source >= ARGUMENT_A)
        return !item->operand.symbol && rest <= ARGUMENT_HIGH &&
               (!item->type || number_type(item->type).size == (rest ? 2 : 1));
    bool may_be_zero_page = source <= ARGUMENT_MEMORY_X && !(rest & ARGUMENT_ABSOLUTE);
    return !rest || (source != ARGUMENT_VALUE && !(rest & ARGUMENT_HIGH) &&
                     (may_be_zero_page || !(rest & ARGUMENT_ZEROPAGE)));
}

static bool operand_is_sound(const Item *item) {
    Operand operand = item->operand;
    switch (item->kind) {
    case ITEM_ALIGN: return !operand.symbol && item->alignment && item->alignment <= MAX_ALIGNMENT;
    case ITEM_BOUND: return !operand.symbol && item->cycles && item->cycles <= MAX_ROUNDS;
    case ITEM_DELAY: return !operand.symbol && item->cycles != 1 && item->cycles <= MAX_DELAY;
    case ITEM_CYCLES:
    case ITEM_END_CYCLES:
    case ITEM_ORG: return !operand.symbol;
    case ITEM_CALL: return operand.symbol && !operand.addend && operand.part == PART_WHOLE;
    case ITEM_TEST:
    case ITEM_FRESH: return operand.symbol;
    case ITEM_ARGUMENT: return argument_is_sound(item);
    case ITEM_EXECREG:
        return operand.symbol || (operand.addend >= NO_EXECREG && operand.addend <= UINT8_MAX);
    case ITEM_PROLOGUE:
    case ITEM_TRANSITION:
    case ITEM_END_WITH:
    case ITEM_DISPATCH:
    case ITEM_OPERATOR:
    case ITEM_CHECK:
    case ITEM_EXPECT:
    case ITEM_EXIT: return !operand.symbol;
    default: return true;
    }
}

// An argument or an operator must be followed by another, or by the statement that it is for.
static bool is_followed_up(const Unit *unit, const Item *note) {
    if (note == &VECTOR_LAST(&unit->items))
        return false;
    ItemKind next = note[1].kind;
    return next == ITEM_ARGUMENT || next == ITEM_OPERATOR || item_has_formula(note + 1) ||
           next == ITEM_CALL ||
           ((next == ITEM_DISPATCH || next == ITEM_WITH) && note->kind == ITEM_ARGUMENT);
}

static bool is_callee_of_formula(const Unit *unit, const Item *note) {
    uint32_t statement = skip_notes(unit, unit_index_of(unit, note));
    if (note->kind != ITEM_ARGUMENT || note->form != ARGUMENT_VALUE || !note->operand.symbol ||
        statement == unit->items.count)
        return false;
    ItemKind kind = unit->items.at[statement].kind;
    return (kind == ITEM_CALL || kind == ITEM_LET || kind == ITEM_TEST || kind == ITEM_EXPECT) &&
           formula_has_call(formula_of(unit, statement));
}

static bool is_followed_by_jump(const Unit *unit, const Item *note) {
    return note != &VECTOR_LAST(&unit->items) && note[1].kind == ITEM_INSTRUCTION &&
           INSTRUCTIONS[note[1].instruction].opcode == OPCODE_JMP;
}

// A .with has a label, or one argument.
static const char *withs_fault(const Unit *unit) {
    uint32_t open = 0;
    for (uint32_t i = 0; unit_may_hold(unit, ITEM_WITH) && i < unit->items.count; i++) {
        const Item *item = &unit->items.at[i];
        if (item->kind == ITEM_END_WITH && !open--)
            return "a .with has no start";
        if (item->kind != ITEM_WITH)
            continue;
        open++;
        Arguments notes = formula_of(unit, i);
        if (notes.count > 1 || (notes.count && item->operand.symbol))
            return "a .with is malformed";
    }
    return open || (unit_may_hold(unit, ITEM_END_WITH) && !unit_may_hold(unit, ITEM_WITH))
               ? "a .with lacks its start or its end"
               : NULL;
}

// Also adds the number of prologues and exits to `late_pieces`.
static const char *items_fault(const Unit *unit, uint32_t *late_pieces) {
    bool displacement_is_due = false;
    uint32_t open_stretches = 0;
    FOR_EACH (item, &unit->items) {
        if (!operand_is_sound(item))
            return "an operand does not suit its item";
        if ((item->kind == ITEM_ARGUMENT || item->kind == ITEM_OPERATOR) &&
            !is_followed_up(unit, item))
            return "an argument has no call";
        if (item_has_formula(item) && !formula_is_sound(unit, (uint32_t)(item - unit->items.at)))
            return "a formula is malformed";
        if (item->kind == ITEM_CALL && !call_is_sound(unit, unit_index_of(unit, item)))
            return "a call is malformed";
        if (item->flags & ITEM_CALLEE && !is_callee_of_formula(unit, item))
            return "a call is malformed";
        if (item->kind == ITEM_DISPATCH &&
            !dispatch_is_sound(unit, (uint32_t)(item - unit->items.at)))
            return "a dispatch is malformed";
        if (item->kind == ITEM_TRANSITION && !is_followed_by_jump(unit, item))
            return "a transition has no jump";
        if (item_asks_for_padding(item) && (item == unit->items.at || item[-1].kind != ITEM_CYCLES))
            return "padding has no timed stretch";
        open_stretches += item->kind == ITEM_CYCLES;
        if (item->kind == ITEM_END_CYCLES && !open_stretches--)
            return "a timed stretch has no start";
        *late_pieces += item->kind == ITEM_PROLOGUE || item->kind == ITEM_EXIT;
        if (item->kind == ITEM_OWN)
            continue;
        if (displacement_is_due != (item->kind == ITEM_DISPLACEMENT))
            return "a bit branch and its displacement are apart";
        displacement_is_due = item->kind == ITEM_INSTRUCTION &&
                              INSTRUCTIONS[item->instruction].mode == MODE_ZP_RELATIVE;
    }
    const char *fault = withs_fault(unit);
    if (fault)
        return fault;
    if (open_stretches)
        return "a timed stretch has no end";
    return displacement_is_due ? "a bit branch has no displacement" : NULL;
}

static const char *unit_fault(const Object *object, UnitId id, uint32_t *late_pieces) {
    const Unit *unit = &object->units.at[id];
    if (!unit->align || unit->align > MAX_ALIGNMENT || unit->within > ADDRESS_SPACE ||
        unit->address >= MAX_UNIT_SIZE)
        return "a unit's address or alignment is out of range";
    if (unit->kind == UNIT_SEGMENT && (unit->flags & UNIT_PINNED || unit->within))
        return "loose code asks for a place";
    if (unit->kind != UNIT_PROC && unit->then)
        return "a unit falls into a proc, but is not one";
    if (unit->kind != UNIT_PROC && unit->flags & UNIT_TEST)
        return "a test is not a proc";
    if (unit->kind != UNIT_SECTION && unit->flags & UNIT_TRANSIENT)
        return "a transient unit is not a section";
    if (unit->kind != UNIT_SECTION && unit->flags & UNIT_FAR)
        return "a far unit is not a section";
    if (unit->flags & UNIT_PACKED &&
        (unit->kind != UNIT_SECTION || unit->flags & UNIT_NOT_PACKED ||
         unit->kinds & ~PACKED_KINDS || !unit->size || unit->size > ZX0_MAX_SIZE))
        return "a unit cannot be packed";
    if (unit->kind == UNIT_TEMPORARY && unit->kinds & ~KIND_BIT(ITEM_RESERVE))
        return "a temporary holds data";
    const Proc *owner = &object->procs.at[unit->owner];
    if (unit->kind == UNIT_PROC && owner->unit != id)
        return "a proc has no record";
    return unit_is_plain(unit) ? NULL : items_fault(unit, late_pieces);
}

static const char *proc_fault(const Object *object, const Proc *proc) {
    const Unit *unit = &object->units.at[proc->unit];
    const Symbol *label = &object->symbols.at[proc->symbol];
    if (proc->flags & (PROC_TRANSITION | PROC_SAVES_SHARED))
        return "a proc has a flag that is the linker's own";
    if (proc->flags & PROC_IMPORTED)
        return proc->symbol && !proc->unit && !proc->first_item && !proc->end_item
                   ? NULL
                   : "a declaration is malformed";
    if (proc->first_item >= proc->end_item || proc->end_item > unit->items.count ||
        unit->items.at[proc->first_item].kind != ITEM_ENTRY || unit->kind == UNIT_TEMPORARY)
        return "a proc's range is malformed";
    if (label->kind != SYMBOL_LABEL || label->unit != proc->unit || label->item != proc->first_item)
        return "a proc's label is not at its start";
    return NULL;
}

static bool has_entry_between(const Unit *unit, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end && unit_may_hold(unit, ITEM_ENTRY); i++)
        if (unit->items.at[i].kind == ITEM_ENTRY)
            return true;
    return false;
}

// Within a unit, procs come in the order in which they begin, and each lies inside or after those
// before it. `open` holds, by unit, the last proc seen; `outer`, by proc, the one around it.
static const char *nesting_fault(const Object *object, UnitId first_unit, ProcId first_proc) {
    const Proc *procs = object->procs.at;
    ProcId *open = ARENA_ARRAY(object->arena, ProcId, object->units.count - first_unit);
    ProcId *outer = ARENA_ARRAY(object->arena, ProcId, object->procs.count - first_proc);
    uint32_t *covered = ARENA_ARRAY(object->arena, uint32_t, object->units.count - first_unit);
    for (ProcId id = first_proc; id < object->procs.count; id++) {
        const Proc *proc = &procs[id];
        if (!proc->unit)
            continue;
        uint32_t slot = proc->unit - first_unit;
        ProcId around = open[slot];
        if (around && procs[around].first_item >= proc->first_item)
            return "procs are out of order";
        while (around && procs[around].end_item <= proc->first_item)
            around = outer[around - first_proc];
        if (around && (procs[around].end_item < proc->end_item ||
                       proc_needs_entry_code(object, &procs[around]) ||
                       proc_needs_exit_code(object, &procs[around])))
            return "two procs overlap";
        if (has_entry_between(&object->units.at[proc->unit], covered[slot], proc->first_item))
            return "an entry is outside any proc";
        if (!around)
            covered[slot] = proc->end_item;
        outer[id - first_proc] = around;
        open[slot] = id;
    }
    for (UnitId id = first_unit; id < object->units.count; id++) {
        const Unit *unit = &object->units.at[id];
        if (has_entry_between(unit, covered[id - first_unit], unit->items.count))
            return "an entry is outside any proc";
    }
    return NULL;
}

static bool places_are_sound(const Object *object, const Proc *proc, const Parameter *parameter) {
    Place low = parameter->low;
    Place high = parameter->high;
    bool halves_agree =
        !high.kind || (place_register(low) ? place_register(high) : high.kind == low.kind);
    const Symbol *label = &object->symbols.at[low.address.symbol];
    bool has_temporary =
        label->kind == SYMBOL_LABEL && object->units.at[label->unit].kind == UNIT_TEMPORARY;
    return low.kind && halves_agree &&
           (parameter_is_wide(parameter)
                ? high.kind && !place_register(low) && parameter->role == PARAMETER_REQUIRED
                : written_width(parameter) == parameter_width(parameter)) &&
           (parameter->role != PARAMETER_COUNT || !high.kind) &&
           (low.kind <= PLACE_MEMORY || has_temporary || proc->flags & PROC_IMPORTED) &&
           (!parameter->stack_symbol ||
            object->symbols.at[parameter->stack_symbol].kind == SYMBOL_STACK);
}

static bool continues(const Parameter *wide, const Parameter *upper) {
    return upper->is_upper && !upper->type && upper->role == wide->role &&
           upper->low.kind == wide->low.kind && parameter_width(upper) == written_width(wide) - 2;
}

// The required ones come first; then, if at all, one count and some optional ones.
static bool parameters_are_sound(const Object *object, const Proc *proc) {
    Parameters parameters = proc_parameters(object, proc);
    ParameterRole last = PARAMETER_REQUIRED;
    const Parameter *wide = NULL; // that awaits its upper part
    FOR_EACH (parameter, &parameters) {
        if (wide ? !continues(wide, parameter) : parameter->is_upper)
            return false;
        wide = parameter_is_wide(parameter) ? parameter : NULL;
        bool is_in_turn = (parameter->role == PARAMETER_OPTIONAL) == (last != PARAMETER_REQUIRED);
        if (!is_in_turn || !places_are_sound(object, proc, parameter))
            return false;
        last = parameter->role;
    }
    return !wide && last != PARAMETER_COUNT && parameters.count <= MAX_ARGUMENTS &&
           proc_fixed_stack_bytes(object, proc) <= MAX_STACK_ARGUMENT_BYTES;
}

// Checks that each entry which needs a prologue has one, and counts off the proc's prologues and
// exits.
static bool late_pieces_are_sound(const Object *object, const Proc *proc, uint32_t *unclaimed) {
    bool has_prologues = proc_needs_entry_code(object, proc);
    bool has_exits = proc_needs_exit_code(object, proc);
    const Item *items = object->units.at[proc->unit].items.at;
    for (uint32_t i = proc->first_item; i < proc->end_item && (has_prologues || has_exits); i++) {
        bool prologue_is_due = has_prologues && items[i].kind == ITEM_ENTRY;
        if (prologue_is_due && (i + 1 == proc->end_item || items[i + 1].kind != ITEM_PROLOGUE))
            return false;
        *unclaimed -= prologue_is_due || (has_exits && items[i].kind == ITEM_EXIT);
    }
    return true;
}

// The file has `late_pieces` prologues and exits, each of which must belong to a proc that needs
// it.
static const char *specs_fault(const Object *object, ProcId first_proc, uint32_t late_pieces) {
    for (ProcId id = first_proc; id < object->procs.count; id++) {
        const Proc *proc = &object->procs.at[id];
        if (!parameters_are_sound(object, proc))
            return "a proc's parameters are malformed";
        if (!late_pieces_are_sound(object, proc, &late_pieces))
            return "an entry has no prologue";
    }
    return late_pieces ? "entry or exit code belongs to no proc" : NULL;
}

const char *file_fault(const Object *object, UnitId first_unit, ProcId first_proc) {
    const char *fault = NULL;
    uint32_t late_pieces = 0;
    for (UnitId id = first_unit; id < object->units.count && !fault; id++)
        fault = unit_fault(object, id, &late_pieces);
    for (ProcId id = first_proc; id < object->procs.count && !fault; id++)
        fault = proc_fault(object, &object->procs.at[id]);
    fault = fault ? fault : nesting_fault(object, first_unit, first_proc);
    return fault ? fault : specs_fault(object, first_proc, late_pieces);
}
