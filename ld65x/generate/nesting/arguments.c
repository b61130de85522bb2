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
    return parameter ? new_intermediate(rewriter, written_width(parameter), parameter->type)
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
    const Object *program = &passing->rewriter->link->program;
    return passing->fills_all ? parameter_of_argument(program, passing->callee, index)
                              : written_parameter(program, passing->callee, index);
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

bool passes_in_parts(const Link *link, const Parameter *parameter, const Item *operand) {
    if (operand->form == ARGUMENT_VALUE)
        return !operand->operand.symbol;
    unsigned source = operand->form & ARGUMENT_SOURCE;
    return argument_width(operand) == written_width(parameter) &&
           !needs_conversion(parameter, operand) && source != ARGUMENT_INDIRECT_Y &&
           !(operand->form & ARGUMENT_ZEROPAGE) && !may_read_chip(link, (Arguments){operand, 1});
}

// The low word of what a wide parameter gets, or the rest. A type keeps the stride of an array.
static Item part_of_argument(const Link *link, const Parameter *parameter, Item whole,
                             bool is_upper) {
    uint32_t size = is_upper ? written_width(parameter) - 2 : 2;
    Item part = argument_for(parameter, &whole);
    part.flags |= is_upper ? ITEM_UPPER : 0;
    if (whole.form == ARGUMENT_VALUE) {
        uint32_t bytes = (uint32_t)part.operand.addend >> (is_upper ? 16 : 0);
        part.operand.addend = (int32_t)(bytes & (size == 1 ? UINT8_MAX : UINT16_MAX));
        return part;
    }
    part.operand.addend += is_upper ? 2 * (int32_t)argument_stride(&link->program, &whole) : 0;
    part.type = type_code((NumberType){.size = (uint8_t)size});
    part.form = (ArgumentForm)((whole.form & ~ARGUMENT_WIDTH) | width_of_type(part.type));
    return part;
}

Items write_arguments(Rewriter *rewriter, const Proc *callee, const Values *values,
                      ItemFlags flags) {
    const Link *link = rewriter->link;
    Items wholes = pass((Passing){rewriter, callee, values, .flags = flags}), operands = {0};
    for (uint32_t i = 0; i < wholes.count; i++) {
        const Parameter *parameter = written_parameter(&link->program, callee, i);
        bool is_wide = parameter && parameter_is_wide(parameter);
        VECTOR_PUSH(link->arena, &operands,
                    is_wide ? part_of_argument(link, parameter, wholes.at[i], false)
                            : wholes.at[i]);
        if (is_wide)
            VECTOR_PUSH(link->arena, &operands,
                        part_of_argument(link, parameter, wholes.at[i], true));
    }
    return operands;
}

// As a .let must have it to move the same bytes as a call statement would.
static Item as_bytes(Item operand, const Parameter *parameter) {
    operand.flags &= ~(ItemFlags)ITEM_BARE;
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
