#include "ld65x/generate/statements/terms.h"

#include "ld65x/input/resolve/widths.h"

#include <sys/param.h>

static uint32_t operand_width(const Link *link, const Item *note, bool is_typed) {
    Operand value = note->operand;
    if (note->form != ARGUMENT_VALUE)
        return MAX(argument_width(note), 1);
    if (value.symbol)
        return value.part || (operand_is_zero_page(link, value) && !value.addend) ? 1 : 2;
    if (!is_typed && (value.addend < INT16_MIN || value.addend > UINT16_MAX))
        report_error(link->diagnostics, note->where, "%d does not fit in a word", value.addend);
    return value.addend < INT8_MIN || value.addend > UINT8_MAX ? 2 : 1;
}

NumberType type_of_operand(const Term *operand) {
    return operand->note->type ? number_type(operand->note->type)
                               : (NumberType){.size = (uint8_t)operand->width};
}

typedef struct {
    const Link *link;
    Arguments notes; // those that are left
    bool is_typed;
    unsigned target_fraction;
} Reader;

static Term *new_term(const Reader *reader, const Item *note) {
    Term *term = ARENA_NEW(reader->link->arena, Term);
    *term = (Term){note, .is_typed = reader->is_typed};
    if (note->kind != ITEM_ARGUMENT)
        return term;
    term->width = operand_width(reader->link, note, reader->is_typed);
    term->quantity = is_plain_number(term) ? quantity_of_constant(constant_units(note),
                                                                  number_type(note->type).fraction)
                                           : quantity_of_type(type_of_operand(term));
    return term;
}

static void measure_operation(const Reader *reader, Term *term) {
    Operator op = operator_of(term);
    const Term *left = term->left, *right = term->right ? term->right : left;
    term->width = MAX(left->width, right->width);
    if (!reader->is_typed || operator_is_logical(op))
        return;
    term->quantity =
        operator_compares(op)
            ? either_quantity(left->quantity, right->quantity)
            : quantity_of_operation(op, left->quantity, right->quantity, reader->target_fraction);
    term->width = quantity_width(term->quantity);
}

static Term *take_term(Reader *reader);

// Its value does not depend on the target.
static const Term *take_index(Reader *reader) {
    Reader inner = {reader->link, reader->notes, .is_typed = true};
    const Term *index = take_term(&inner);
    reader->notes = inner.notes;
    return index;
}

// Takes the notes from the end, as that is where the root is.
static Term *take_term(Reader *reader) {
    const Item *note = &reader->notes.at[--reader->notes.count];
    if (note->kind == ITEM_OPERATOR && note->op == OPERATOR_INDEX) {
        const Term *index = take_index(reader);
        Term *element = take_term(reader);
        element->index = index;
        return element;
    }
    Term *term = new_term(reader, note);
    if (note->kind == ITEM_OPERATOR && !tested_flag(note)) {
        term->right = operator_is_binary(operator_of(term)) ? take_term(reader) : NULL;
        term->left = take_term(reader);
        measure_operation(reader, term);
    }
    return term;
}

const Term *build_terms(const Generator *generator, Arguments notes, const Term **target) {
    Reader reader = {generator->link, notes, .is_typed = formula_is_typed(notes)};
    if (!target)
        return notes.count ? take_term(&reader) : NULL;
    Term *first = new_term(&reader, notes.at);
    reader.target_fraction = first->quantity.fraction;
    const Term *value = take_term(&reader);
    first->index = notes.at->flags & ITEM_BY_VALUE ? take_index(&reader) : NULL;
    *target = first;
    return value;
}

bool is_plain_number(const Term *term) {
    const Item *note = term->note;
    return note->kind == ITEM_ARGUMENT && note->form == ARGUMENT_VALUE && !note->operand.symbol;
}
