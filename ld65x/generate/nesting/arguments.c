// An argument that is computed becomes a .let. Its target is the parameter itself, unless another
// argument has yet to read what is there; then it is a temporary, which the call passes.
#include "ld65x/analysis/registers/registers.h"
#include "ld65x/generate/builder/overlap.h"
#include "ld65x/generate/nesting/rewriter.h"

static bool may_read_chip(const Link *link, Arguments notes) {
    static const Mode MODES[] = {[ARGUMENT_MEMORY] = MODE_ABS,
                                 [ARGUMENT_MEMORY_X] = MODE_ABS_X,
                                 [ARGUMENT_MEMORY_Y] = MODE_ABS_Y,
                                 [ARGUMENT_INDIRECT_Y] = MODE_ZP_INDIRECT_Y};
    FOR_EACH (note, &notes) {
        if (!note_is_in_memory(note))
            continue;
        Operand last = note->operand;
        last.addend += argument_width(note) > 1 ? (int32_t)argument_width(note) - 1 : 0;
        Mode mode = MODES[note->form & ARGUMENT_SOURCE];
        if (may_be_hardware(link, note->operand, mode) || may_be_hardware(link, last, mode))
            return true;
    }
    return false;
}

// Only two temporaries, or one and any other label, are known to lie apart.
static bool may_read_byte(const Link *link, const Item *note, Operand byte) {
    const Symbol *read = operand_label(link, note->operand), *written = operand_label(link, byte);
    return !read || !written || read->unit == written->unit || !names_temporary(link, byte) ||
           link->program.units.at[written->unit].flags & UNIT_PINNED ||
           (note->form & ARGUMENT_SOURCE) == ARGUMENT_INDIRECT_Y;
}

static bool may_read_parameter(const Link *link, Arguments notes, const Parameter *parameter) {
    FOR_EACH (note, &notes) {
        if (argument_registers(note) &
            (place_register(parameter->low) | place_register(parameter->high)))
            return true;
        if (note_is_in_memory(note) && place_is_memory(parameter->low) &&
            may_read_byte(link, note, parameter->low.address))
            return true;
    }
    return false;
}

// As the target of a .let. False if none can name it.
static bool parameter_note(const Rewriter *rewriter, const Parameter *parameter, Item *note) {
    if (place_register(parameter->low)) {
        *note = register_note(rewriter, place_register(parameter->low),
                              place_register(parameter->high));
        note->type = parameter->type;
        return true;
    }
    Operand next = parameter->low.address;
    next.addend++;
    *note =
        memory_note(rewriter, parameter->low.address, parameter_width(parameter), parameter->type);
    return place_is_memory(parameter->low) &&
           !may_read_chip(rewriter->link, (Arguments){note, 1}) &&
           (!parameter->high.kind || operands_are_equal(next, parameter->high.address));
}

Item new_argument(const Rewriter *rewriter, const Parameter *parameter) {
    return parameter ? new_intermediate(rewriter, parameter_width(parameter), parameter->type)
                     : new_intermediate(rewriter, 1, UNTYPED);
}

Item write_early_read(Rewriter *rewriter, Item operand, uint32_t default_size) {
    uint32_t size = argument_width(&operand) ? argument_width(&operand) : default_size;
    Item copy = new_intermediate(rewriter, size, operand.type);
    if (!argument_width(&operand))
        operand.form |= copy.form & ARGUMENT_WIDTH;
    write_copy(rewriter, copy, operand);
    copy.form = ARGUMENT_MEMORY | (operand.form & ARGUMENT_WIDTH);
    copy.flags = operand.flags & (ITEM_NEGATIVE | ITEM_EXACT | ITEM_PASSED);
    copy.where = operand.where;
    return copy;
}

typedef struct {
    Rewriter *rewriter;
    const Proc *callee;
    const Values *values;
    ItemFlags flags;
    Items operands;
    bool fills_all;          // even single operands go to their parameters
    const bool *is_left_out; // by argument, with that
    bool *is_done;           // by argument: it has been read
} Passing;

static const Parameter *parameter_at(const Passing *passing, uint32_t index) {
    return parameter_of_argument(&passing->rewriter->link->program, passing->callee, index);
}

static bool is_computed(const Passing *passing, uint32_t index) {
    Arguments value = passing->values->at[index];
    return passing->fills_all || value.count > 1 || !(value.at->flags & ITEM_PASSED);
}

static void compute(Passing *passing, uint32_t index) {
    Rewriter *rewriter = passing->rewriter;
    const Parameter *parameter = parameter_at(passing, index);
    if (passing->fills_all && passing->is_left_out[index])
        return;
    Item target;
    bool is_direct = parameter && parameter_note(rewriter, parameter, &target);
    passing->is_done[index] = true;
    for (uint32_t i = 0; i < passing->values->count && is_direct; i++)
        is_direct = passing->is_done[i] ||
                    !may_read_parameter(rewriter->link, passing->values->at[i], parameter);
    if (!is_direct)
        target = new_argument(rewriter, parameter);
    if (passing->fills_all) // a call only moves bytes, where a .let would convert them
        target.type = passing->values->at[index].at->type;
    target.flags |= note_is_in_memory(&target) ? 0 : passing->flags;
    write_let(rewriter, target, passing->values->at[index]);
    passing->operands.at[index] = target;
}

// Arithmetic needs A, so the argument that goes there comes last, unless it may read a chip.
static bool comes_last(const Passing *passing, uint32_t index) {
    const Parameter *parameter = parameter_at(passing, index);
    return parameter &&
           (place_register(parameter->low) | place_register(parameter->high)) & REG_A &&
           !may_read_chip(passing->rewriter->link, passing->values->at[index]);
}

static Items pass(Passing passing) {
    Rewriter *rewriter = passing.rewriter;
    const Link *link = rewriter->link;
    const Values *values = passing.values;
    passing.is_done = ARENA_ARRAY(link->arena, bool, values->count + 1);
    uint32_t chips_end = 0; // after the last computed argument that may read a chip
    for (uint32_t i = 0; i < values->count; i++) {
        VECTOR_PUSH(link->arena, &passing.operands, *values->at[i].at);
        chips_end =
            is_computed(&passing, i) && may_read_chip(link, values->at[i]) ? i + 1 : chips_end;
    }
    for (uint32_t i = 0; i < values->count; i++) {
        const Parameter *parameter = parameter_at(&passing, i);
        if (is_computed(&passing, i)) {
            if (!comes_last(&passing, i))
                compute(&passing, i);
        } else if (i < chips_end && may_read_chip(link, values->at[i])) {
            passing.operands.at[i] = write_early_read(rewriter, *values->at[i].at,
                                                      parameter ? parameter_width(parameter) : 1);
            passing.is_done[i] = true;
        }
    }
    for (uint32_t i = 0; i < values->count; i++)
        if (is_computed(&passing, i) && !passing.is_done[i])
            compute(&passing, i);
    return passing.operands;
}

Items write_arguments(Rewriter *rewriter, const Proc *callee, const Values *values,
                      ItemFlags flags) {
    return pass((Passing){rewriter, callee, values, .flags = flags});
}

// As a .let must have it to move the same bytes as a call statement would.
static Item as_bytes(Item operand, const Parameter *parameter) {
    if (note_is_in_memory(&operand) && !argument_width(&operand))
        operand.form |= parameter_width(parameter) == 1 ? ARGUMENT_BYTE : ARGUMENT_WORD;
    if (argument_width(&operand) != 2 || !note_is_in_memory(&operand))
        operand.type = UNTYPED;
    return operand;
}

static void write_byte(Rewriter *rewriter, Place place, Item whole, int32_t offset) {
    whole.operand.addend += offset;
    if (place.kind)
        write_copy(rewriter,
                   place_is_memory(place) ? memory_note(rewriter, place.address, 1, UNTYPED)
                                          : register_note(rewriter, place_register(place), 0),
                   memory_note(rewriter, whole.operand, 1, UNTYPED));
}

void write_parameters(Rewriter *rewriter, const Proc *callee, Arguments arguments,
                      const bool *is_left_out) {
    Link *link = rewriter->link;
    Parameters parameters = proc_parameters(&link->program, callee);
    Item *operands = ARENA_ARRAY(link->arena, Item, arguments.count + 1);
    Values values = {0};
    for (uint32_t i = 0; i < arguments.count; i++) {
        operands[i] = as_bytes(arguments.at[i], &parameters.at[i]);
        VECTOR_PUSH(link->arena, &values, (Arguments){&operands[i], 1});
    }
    Items held =
        pass((Passing){rewriter, callee, &values, .fills_all = true, .is_left_out = is_left_out});
    for (uint32_t i = 0; i < held.count; i++) {
        const Symbol *label = operand_label(link, held.at[i].operand);
        if (is_left_out[i] || !label || !link->units[label->unit].is_intermediate)
            continue;
        write_byte(rewriter, parameters.at[i].low, held.at[i], 0);
        write_byte(rewriter, parameters.at[i].high, held.at[i], 1);
    }
}
